"""From a form to a line of the table's language, and from its reply to what the page says."""

from collections.abc import Iterable

from fastapi.responses import JSONResponse
from starlette.datastructures import ImmutableMultiDict

from kayo.errors import FieldError
from kayo.table.reply import Reply
from kayo.text.quoting import as_word
from kayo.text.words import Reader, Value, character_name

Form = ImmutableMultiDict[str, object]


def text_of(form: Form, name: str) -> str:
    return str(form.get(name, "")).strip()


def value_in(form: Form, name: str, reader: Reader[Value]) -> Value:
    if not text_of(form, name):
        raise FieldError(name, "Fill this in.")
    try:
        return reader(text_of(form, name))
    except ValueError as error:
        raise FieldError(name, f"This must be {error}.") from None


def name_in(form: Form, field: str) -> str:
    return value_in(form, field, character_name)


def line_of(form: Form) -> str:
    """`[actor:] line WORDS die=total... [!]`, without whatever is left blank."""
    if "fix" in form:
        return _fix_line_of(form)
    actor = text_of(form, "squad") or text_of(form, "actor")
    dice = [f"{key}={value}" for key, value in _named(form, "die").items()]
    dice.append(text_of(form, "dice"))
    parts = [f"{as_word(actor)}:" if actor else "", text_of(form, "line"), words_of(form), *dice]
    return " ".join(filter(None, [*parts, text_of(form, "overrule")]))


def words_of(form: Form, at: list[str] | None = None) -> str:
    """`object at,at name... word... key=value...`, without a `key:` that equals its `was:`."""
    was = _named(form, "was")
    words = [
        *map(as_word, _texts(form.getlist("object"))),
        ",".join(map(as_word, _texts(at or form.getlist("at")))),
        *map(as_word, _texts(form.getlist("name"))),
        *_texts(form.getlist("word")),
        *(f"{key}={as_word(it)}" for key, it in _named(form, "key").items() if it != was.get(key)),
    ]
    return " ".join(filter(None, words))


def _fix_line_of(form: Form) -> str:
    """`fix [passing] [anyway] N dieK=total... [COMMAND]`, with only what was edited."""
    was, command = _named(form, "was"), text_of(form, "command")
    edited = {key: it for key, it in _named(form, "key").items() if it != was.get(key)}
    dice = [f"{key}={''.join(shown.split())}" for key, shown in edited.items()]
    if "remove" in form:
        change = ["nothing"]
    elif dice and command == was.get("command"):
        change = dice
    else:
        change = [*dice, command]
    ways = [way for way in ("passing", "anyway") if way in form]
    return " ".join(["fix", *ways, text_of(form, "fix"), *change])


def loading_words(form: Form) -> str:
    """What would follow `load FILE`."""
    copies = text_of(form, "copies")
    return f"{words_of(form)} x{copies}" if copies else words_of(form)


def _named(form: Form, kind: str) -> dict[str, str]:
    names = [name for name in form if name.startswith(f"{kind}:") and text_of(form, name)]
    return {name.partition(":")[2]: text_of(form, name) for name in names}


def _texts(values: Iterable[object]) -> list[str]:
    return [text for value in values if (text := str(value).strip())]


def answer(text: str = "", ok: bool = True, go: str = "", **more: str) -> JSONResponse:
    """A refusal is part of play, and so is no error of HTTP's."""
    return JSONResponse({"ok": ok, "text": text, "go": go, **more})


def answer_with(reply: Reply, go: str = "") -> JSONResponse:
    return answer(reply.text, reply.ok, go if reply.ok else "")

"""From a form to a line of the table's language, and from its reply to what the page says."""

from collections.abc import Iterable

from fastapi.responses import JSONResponse
from starlette.datastructures import ImmutableMultiDict

from kayo.errors import FieldError
from kayo.games.base import Game
from kayo.table.reply import Reply, document_of
from kayo.table.views.page_words import page_document, without_commands
from kayo.text.html import Html
from kayo.text.layout import plain
from kayo.text.quoting import as_word
from kayo.text.words import Reader, Value, character_name
from kayo.web.typed_dice import dice_words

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


def line_of(form: Form, game: Game | None) -> str:
    """`[actor:] line WORDS die=total... [secret] [!]`, without whatever is left blank."""
    if "fix" in form:
        return _fix_line_of(form, game)
    actor = text_of(form, "squad") or text_of(form, "actor")
    dice = _dice_of(form, game)
    parts = [f"{as_word(actor)}:" if actor else "", text_of(form, "line"), words_of(form), *dice]
    return " ".join(filter(None, [*parts, text_of(form, "secret"), text_of(form, "overrule")]))


def _dice_of(form: Form, game: Game | None) -> list[str]:
    several = "squad" in form or len(form.getlist("at")) > 1
    typed = [(f"die:{purpose}", purpose, it) for purpose, it in _named(form, "die").items()]
    typed += [("value-of:die", purpose, it) for purpose, it in _chosen_pairs(form, "die")]
    return [
        f"{purpose}={_dice_in(field, purpose, shown, game, several)}"
        for field, purpose, shown in typed
    ]


def _dice_in(field: str, purpose: str, typed: str, game: Game | None, several: bool) -> str:
    if game is None:
        raise FieldError(field, "Choose the game first.")
    try:
        return dice_words(purpose, typed, game, several)
    except ValueError as error:
        raise FieldError(field, f"This must be {error}.") from None


def _chosen_pairs(form: Form, kind: str) -> list[tuple[str, str]]:
    """Each `value-of:` that is filled in, with the key that the `which:` beside it has chosen."""
    keys, values = form.getlist(f"which:{kind}"), form.getlist(f"value-of:{kind}")
    pairs = [(str(key), str(it).strip()) for key, it in zip(keys, values, strict=False)]
    if any(value and not key for key, value in pairs):
        raise FieldError(f"which:{kind}", "Choose what that number is for.")
    return [(key, value) for key, value in pairs if value]


def words_of(form: Form, at: list[str] | None = None) -> str:
    """`object at,at name... word... key=value...`, without a `key:` that equals its `was:`."""
    was = _named(form, "was")
    words = [
        *map(as_word, _texts(form.getlist("object"))),
        ",".join(map(as_word, _texts(at or form.getlist("at")))),
        *map(as_word, _texts(form.getlist("name"))),
        *_texts(form.getlist("word")),
        *(f"{key}={as_word(it)}" for key, it in _named(form, "key").items() if it != was.get(key)),
        *(f"{key}={as_word(it)}" for key, it in _chosen_pairs(form, "key")),
    ]
    return " ".join(filter(None, words))


def _fix_line_of(form: Form, game: Game | None) -> str:
    """`fix [passing] [anyway] N dieK=total... [COMMAND]`, with only what was edited."""
    was, command = _named(form, "was"), text_of(form, "command")
    edited = {key: it for key, it in _named(form, "key").items() if it != was.get(key)}
    purposes = _named(form, "purpose")
    dice = [
        f"{key}={_dice_in(f'key:{key}', purposes.get(key, ''), shown, game, several=False)}"
        for key, shown in edited.items()
    ]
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


def answer(text: str = "", ok: bool = True, go: str = "", **more: object) -> JSONResponse:
    """A refusal is part of play, and so is no error of HTTP's."""
    return JSONResponse({"ok": ok, "text": without_commands(text), "go": go, **more})


def answer_with(reply: Reply, go: str = "") -> JSONResponse:
    shown = page_document(document_of(reply))
    html = Html().draw(shown)
    return answer(plain(shown), reply.ok, go if reply.ok else "", html=html, entry=reply.entry)

"""From a form to a line of the table's language, and from its reply to what the page says."""

from collections.abc import Iterable

from fastapi.responses import JSONResponse
from starlette.datastructures import ImmutableMultiDict

from kayo.rules.names import as_word
from kayo.table.reply import Reply

Form = ImmutableMultiDict[str, object]


def text_of(form: Form, name: str) -> str:
    return str(form.get(name, "")).strip()


def line_of(form: Form, real: bool = True) -> str:
    """`[actor:] line at,at word... key=value... die=total... [!]`, without what is left blank.

    A `key:` that comes with a `was:` is left out too if it has not changed. Odds are not
    `real`: they are for one actor, and dice that have yet to be thrown.
    """
    actor = (text_of(form, "squad") if real else "") or text_of(form, "actor")
    words = [f"{as_word(actor)}:" * bool(actor), text_of(form, "line")]
    words.append(",".join(map(as_word, _texts(form.getlist("at")))))
    words += map(as_word, _texts(form.getlist("name")))
    words += _texts(form.getlist("word"))
    for name in form:
        kind, _, key = name.partition(":")
        value = text_of(form, name)
        if value and kind == "key" and value != text_of(form, f"was:{key}"):
            words.append(f"{key}={as_word(value)}")
        elif value and kind == "die" and real:
            words.append(f"{key}={value}")
    return " ".join(filter(None, [*words, text_of(form, "overrule")]))


def _texts(values: Iterable[object]) -> list[str]:
    return [text for value in values if (text := str(value).strip())]


def answer(text: str = "", ok: bool = True, go: str = "") -> JSONResponse:
    """A refusal is part of play, and so is no error of HTTP's."""
    return JSONResponse({"ok": ok, "text": text, "go": go})


def answer_with(reply: Reply, go: str = "") -> JSONResponse:
    return answer(reply.text, reply.ok, go * reply.ok)

"""Telling what happened, from rows that have already been filtered.

A template that begins with a newline opens a paragraph. One that begins with `{who} ` joins the
sentence before it if that has the same subject, and one that begins with a mark or a space is
tacked on to it. Any other is a sentence by itself.
"""

from collections.abc import Iterable

from kayo.formats.spelling import listed
from kayo.rules.trace import EVENT, Row
from kayo.table.game import Wording
from kayo.table.viewer import SOMEONE, VEILED

_SUBJECT = "{who} "
_MOST_CLAUSES = 3

TABLE_WORDING: Wording = {
    "remark": ("\n{0}", ""),
    "announcement": "\n{0}",
    "overruled": ("\nThe GM overrules this: {0}", "\nThe GM overrules a rule"),
    "enters": ("\n{0}", ""),
    "given": ("\n{who} now has {0}", ""),
    "taken": ("\n{who} no longer has {0}", ""),
    "removed": ("\n{who} is removed from the campaign", ""),
    "noted": ("\nNoted on {who}: {0}", ""),
    "revealed": "\n{who} comes into view",
    "set": ("\n{who} is set to {0}", ""),
    "fight-begins": "\nThe fight begins",
    "fight-ends": "\nThe fight is over",
    "joins": "\n{who} joins the fight",
    "leaves": "\n{who} leaves the fight",
    "passes": "\n{who} passes",
    "time-passes": "\nTime passes: {0}",
    "about-to-die": "\nThe wait stops there, because {who} is about to die. "
    "Give aid, or overrule the `wait` with `!`",
    "has-died": "\n{who} has died",
    "dies": "{who} dies",
}


def narrate(rows: Iterable[Row], wording: Wording) -> str:
    paragraphs: list[list[str]] = [[]]
    subject = ""
    clauses: list[str] = []

    def close_sentence() -> None:
        if clauses:
            paragraphs[-1].append(_sentence(subject, clauses))
            clauses.clear()

    for row in rows:
        template = _template(row, wording)
        if not template:
            continue
        if template.startswith("\n"):
            close_sentence()
            paragraphs.append([])
            template = template[1:]
        told = template.removeprefix(_SUBJECT).format(*row.facts, who=row.owner)
        if template[0] in ":,; " and clauses:
            clauses[-1] += told
            subject = subject if template[0] == " " else _ended(subject, clauses)
            continue
        actor = row.owner if template.startswith(_SUBJECT) else ""
        if not actor or actor != subject or len(clauses) == _MOST_CLAUSES:
            close_sentence()
        subject = actor
        clauses.append(told.lstrip(":,; "))
    close_sentence()
    return "\n".join(" ".join(sentences) for sentences in paragraphs if sentences)


def _template(row: Row, wording: Wording) -> str:
    if row.kind not in (EVENT, VEILED):
        return ""
    # A campaign may hold events that this kayo no longer tells.
    template = wording.get(row.label) or TABLE_WORDING.get(row.label, "")
    return template if isinstance(template, str) else template[row.kind == VEILED]


def _ended(subject: str, clauses: list[str]) -> str:
    """Make the clauses so far one that nothing more can join."""
    clauses[:] = [_sentence(subject, clauses)]
    return ""


def _sentence(subject: str, clauses: list[str]) -> str:
    *most, last = clauses
    joined = f"{most[0]}, and {last}" if len(most) == 1 and " and " in most[0] + last else ""
    sentence = f"{subject} {joined or listed(clauses, 'and')}".strip()
    if sentence.startswith(SOMEONE):
        sentence = sentence[0].upper() + sentence[1:]
    return sentence if sentence[-1] in ".!?" else f"{sentence}."


def paragraphs_of(rows: Iterable[Row], wording: Wording) -> list[list[Row]]:
    """The rows, sums included, that make each paragraph."""
    paragraphs: list[list[Row]] = [[]]
    for row in rows:
        if _template(row, wording).startswith("\n"):
            paragraphs.append([])
        paragraphs[-1].append(row)
    return paragraphs

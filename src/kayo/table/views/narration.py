"""Telling what happened in full sentences, from rows that have already been filtered.

A template that begins with a newline opens a paragraph, unless the one before it ends in `...`.
One that begins with `{who} ` joins the sentence before it if that has the same subject, and one
that begins with a colon or a comma ends that sentence. Any other is a sentence by itself.

Asterisks mark bad news, and in a hint backticks mark a command. `{0:charge}` gives `1 charge`
or `7 charges`, and `{0:#rank}` a name from that list. Facts are taken to the letter, except that
`{0:prose}` is a sentence of kayo's own, which has its commands in backticks, and
`{0:options}` may have words such as `stun=3`, which a page spells out.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from string import Formatter

from kayo.core.trace import EVENT, TOTAL, Row
from kayo.games.views import Wording
from kayo.table.views.visibility import SOMEONE, WITHOUT_NUMBERS
from kayo.text.documents import Document, Paragraph
from kayo.text.spans import Inline, Span, Style, Text, as_typed, authored, joined

_SUBJECT = "{who} "
RUNS_ON = "..."
_MOST_CLAUSES = 3
_MARKED = re.compile(r"(`[^`]+`|\*[^*]+\*)")
_STYLES = {"`": Style.COMMAND, "*": Style.RED}

TABLE_WORDING: Wording = {
    "remark": ("\n{0:options}", ""),
    "announcement": "\n{0}",
    "speech": "\n{0}",
    "overruled": ("\nThe GM overrules this: {0:prose}", "\nThe GM overrules a rule"),
    "enters": ("\n{0:prose}", ""),
    "given": ("\n{who} now has {0:options}", ""),
    "taken": ("\n{who} no longer has {0}", ""),
    "noted": ("\nNoted on {who}, for the GM: {0}", ""),
    "noted-openly": "\nNoted on {who}, for all to read: {0}",
    "renamed": "\n{0}",
    "new-role": "\n{who} is now {0}",
    "revealed": "\n{who} comes into view",
    "set": ("\n{who} is set to {0:options}", ""),
    "gm-effect": ("\n{who} is under the effect {0} ({1})", ""),
    "object-breaks": "{who} *breaks*",
    "placed": "{who} is at {0}",
    "typed-over-map": ("\nThe {0} was typed as {1}; the map has {2}", ""),
    "rolls-blind": "{who} rolls {0}",
    "in-vain": ("It could not have hit: {0:prose}", ""),
    "fight-begins": "\nThe fight begins",
    "fight-ends": "\nThe fight is over",
    "joins": "\n{who} joins the fight",
    "leaves": "\n{who} leaves the fight",
    "passes": "\n{who} passes",
    "time-passes": "\nTime passes: {0}",
    "about-to-die": "\nThe wait stops there, because {who} is about to die",
    "wait-stopped": ("Somebody has to give aid", ""),
    "has-died": "\n{who} has died",
    "dies": "{who} dies",
}


def narrate(rows: Iterable[Row], wording: Wording) -> Document:
    paragraphs = (sentences_of(each, wording) for each in paragraphs_of(rows, wording))
    return Document(*(Paragraph(joined(" ", sentences)) for sentences in paragraphs))


def paragraphs_of(rows: Iterable[Row], wording: Wording) -> list[list[Row]]:
    """The rows, sums included, that make each paragraph."""
    paragraphs: list[list[Row]] = [[]]
    runs_on, sums = True, list[Row]()
    for row in rows:
        template = template_of(row, wording)
        if not template:
            sums.append(row)
            continue
        opens = template.startswith("\n") and not runs_on
        # Some events are told after their sums, such as a skill roll after its target.
        leading = any(each.owner == row.owner for each in sums if each.kind == TOTAL)
        if opens and not (leading and all(each.owner != row.owner for each in paragraphs[-1])):
            paragraphs[-1] += sums
            sums = []
        if opens:
            paragraphs.append([])
        paragraphs[-1] += [*sums, row]
        runs_on, sums = template.endswith(RUNS_ON), []
    paragraphs[-1] += sums
    return paragraphs


def template_of(row: Row, wording: Wording) -> str:
    if row.kind not in (EVENT, WITHOUT_NUMBERS):
        return ""
    # A campaign may hold events that this kayo no longer tells.
    template = wording.get(row.label) or TABLE_WORDING.get(row.label, "")
    return (
        template
        if isinstance(template, str)
        else str(template[1 if row.kind == WITHOUT_NUMBERS else 0])
    )


def is_ending(row: Row, wording: Wording) -> bool:
    return template_of(row, wording).startswith((":", ","))


def sentences_of(paragraph: list[Row], wording: Wording) -> list[Text]:
    if paragraph and paragraph[0].label == "speech":
        return [Text(as_typed(str(paragraph[0].facts[0])))]
    sentences: list[_Sentence] = []
    for row in paragraph:
        template = template_of(row, wording).lstrip("\n").removesuffix(RUNS_ON)
        if not template:
            continue
        told = filled(template.removeprefix(_SUBJECT), row, wording)
        subject = row.owner if template.startswith(_SUBJECT) else ""
        last = sentences[-1] if sentences else None
        if is_ending(row, wording):
            if last:
                last.ending = Text(last.ending, told)
        elif last and last.can_take(subject):
            last.clauses.append(told)
        else:
            anonymous = row.owner == SOMEONE and template.startswith("{who}")
            anonymous = anonymous or (template.startswith("{0}") and row.facts[0] == SOMEONE)
            sentences.append(_Sentence(subject, [told], anonymous))
    return [sentence.text() for sentence in sentences]


def filled(template: str, row: Row, wording: Wording, **names: str) -> Text:
    """The marks are read before the facts go in, so that a fact cannot add any."""
    parts: list[Inline] = []
    for place, piece in enumerate(_MARKED.split(template)):
        if place % 2:
            words = Text(*_with_facts(piece[1:-1], row, wording, names))
            parts.append(Span(str(words), _STYLES[piece[0]]))
        else:
            parts += _with_facts(piece, row, wording, names)
    return Text(*parts)


def _with_facts(piece: str, row: Row, wording: Wording, names: dict[str, str]) -> Iterator[Inline]:
    for literal, name, form, _ in Formatter().parse(piece):
        yield literal
        if name is None:
            continue
        fact = str(row.facts[int(name)]) if name.isdigit() else names.get(name, row.owner)
        if not form:
            yield as_typed(fact)
        elif form == "options":
            yield fact
        elif form == "prose":
            yield authored(fact)
        elif form.startswith("#"):
            yield wording[form][int(fact)]
        else:
            yield f"{fact} {form}" if fact == "1" else f"{fact} {form}s"


@dataclass
class _Sentence:
    subject: str
    clauses: list[Text]
    anonymous: bool  # it begins with "someone", which needs a capital where a name keeps its own
    ending: Inline = ""

    def can_take(self, subject: str) -> bool:
        closed = self.ending or len(self.clauses) == _MOST_CLAUSES
        return bool(subject) and subject == self.subject and not closed

    def text(self) -> Text:
        *most, last = self.clauses
        needs_comma = len(most) > 1 or any(" and " in str(each) for each in self.clauses)
        clauses = joined(", and " if needs_comma else " and ", [joined(", ", most), last])
        text = Text(joined(" ", [Text(as_typed(self.subject)), clauses]), self.ending)
        if self.anonymous:
            text = text.capitalised()
        return text if str(text).endswith((".", "!", "?")) else Text(text, ".")

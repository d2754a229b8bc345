"""What happened, at a glance: a headline for each deed, then a line for each character affected.

    Ann hits Agent2 with burst (reaching DCV 9). Agent2 is hit 3 times.
      Agent2  -69 STUN (-45/24)  -9 BODY (1/10)  KNOCKED OUT  knocked back 4"
      Ann     -15 END (5/20)

The rows have already been filtered. Each game's `Briefs` say which events go on a line.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from kayo.core.trace import Row
from kayo.games.briefs import Briefs, Consequence
from kayo.games.views import Wording
from kayo.table.views.character_lines import CharacterLine
from kayo.table.views.narration import (
    RUNS_ON,
    filled,
    is_ending,
    narrate,
    paragraphs_of,
    sentences_of,
    template_of,
)
from kayo.table.views.visibility import SOMEONE, WITHOUT_NUMBERS
from kayo.text.documents import Document, Hint, Paragraph, Results
from kayo.text.spans import Text, joined

_SHARED = {
    "object-breaks": Consequence("*BROKEN*"),
    "dies": Consequence("*DEAD*"),
}
_SHARED_HINTS = {"wait-stopped": "`undo` goes back to give it sooner, and `!` overrules the stop."}
_SUBJECTS = ("{who} is ", "{who}'s ", "{who} ")

# An event, then any roll that was made for it, and whatever ends its sentence.
Statement = list[Row]


@dataclass
class _Section:
    """Deeds that belong together, such as a squad's shots, and all that came of them."""

    paragraphs: list[list[Row]] = field(default_factory=list)
    openers: list[Row] = field(default_factory=list)
    headlines: list[Paragraph] = field(default_factory=list)
    lines: dict[str, CharacterLine] = field(default_factory=dict)

    def actors(self) -> set[str]:
        return {row.owner for row in self.openers if row.owner}

    def goes_on_with(self, opener: Row, paragraph: list[Row]) -> bool:
        """Whether it is more of the same, or concerns somebody who has just acted."""
        named = {name for row in paragraph for name in (row.owner, *row.facts)}
        is_alike = any(row.label == opener.label for row in self.openers)
        return is_alike or not named.isdisjoint(self.actors())


def summarise(rows: Iterable[Row], wording: Wording, briefs: Briefs) -> Document:
    told = [row for row in rows if template_of(row, wording)]
    teller = _Teller(wording, replace(briefs, consequences={**_SHARED, **briefs.consequences}))
    for paragraph in paragraphs_of(told, wording):
        teller.tell(paragraph)
    return Document(*map(teller.drawn, teller.sections), *_hints(told, wording, briefs))


def _hints(rows: list[Row], wording: Wording, briefs: Briefs) -> list[Hint]:
    hints = {**_SHARED_HINTS, **briefs.hints}
    given = (filled(hints[row.label], row, wording) for row in rows if row.label in hints)
    return [Hint(text) for text in dict.fromkeys(given)]


class _Teller:
    def __init__(self, wording: Wording, briefs: Briefs) -> None:
        self._wording, self._briefs = wording, briefs
        self.sections = [_Section()]

    def tell(self, paragraph: list[Row]) -> None:
        headline, on_lines = self._sorted(self._statements(paragraph))
        if headline and not self.sections[-1].goes_on_with(headline[0][0], paragraph):
            self.sections.append(_Section())
        section = self.sections[-1]
        section.paragraphs.append(paragraph)
        if headline:
            section.openers.append(headline[0][0])
            section.headlines.append(Paragraph(joined(" ", self._headline(headline))))
        for statement in on_lines:
            first = statement[0]
            consequence = self._briefs.consequences.get(first.label, Consequence())
            name = str(self._filled(consequence.line, first))
            line = section.lines.setdefault(name, CharacterLine())
            line.add(first, consequence, self._phrase(statement, consequence))

    def drawn(self, section: _Section) -> Document:
        """What makes one sentence is already short, and so is left as that."""
        rows = [row for paragraph in section.paragraphs for row in paragraph]
        is_one_sentence = len(section.paragraphs) == 1 == len(sentences_of(rows, self._wording))
        is_an_attack = any(row.label in self._briefs.attacks for row in rows)
        lines = [(name, parts) for name, it in section.lines.items() if (parts := it.parts())]
        if (is_one_sentence and not is_an_attack) or (not section.headlines and len(lines) < 2):
            return narrate(rows, self._wording)
        actors, headings = section.actors(), self._headings()
        lines.sort(key=lambda line: (line[0] in headings, line[0] in actors))
        return Document(*section.headlines, Results(lines))

    def _headings(self) -> set[str]:
        """Of the lines that are no character's, such as the list of who heard a shot."""
        return {it.line for it in self._briefs.consequences.values() if "{" not in it.line}

    def _statements(self, paragraph: list[Row]) -> list[Statement]:
        statements: list[Statement] = []
        latest: Statement | None = None
        for row in paragraph:
            latest = self._continued_by(row, statements, latest)
            if latest is None:
                latest = []
                statements.append(latest)
            latest.append(row)
        return statements

    def _continued_by(
        self, row: Row, statements: list[Statement], latest: Statement | None
    ) -> Statement | None:
        """A cost, such as Karma, can come between a deed and its roll or its result."""
        briefs = self._briefs
        deeds = [it for it in reversed(statements) if self._takes_a_roll(it[0])]
        if row.label in briefs.consequences:
            return None
        if is_ending(row, self._wording):
            is_interrupted = latest is not None and not self._takes_a_roll(latest[0])
            return deeds[0] if deeds and is_interrupted and row.label in briefs.verdicts else latest
        if row.label in briefs.verdicts:
            return deeds[0] if deeds and deeds[0][0].label in briefs.attacks else None
        if row.label in briefs.rolls:
            undecided = (it for it in deeds if not is_ending(it[-1], self._wording))
            return next((it for it in undecided if it[0].owner == row.owner), None)
        return None

    def _takes_a_roll(self, row: Row) -> bool:
        consequence = self._briefs.consequences.get(row.label)
        return consequence is None or consequence.rolled

    def _sorted(self, statements: list[Statement]) -> tuple[list[Statement], list[Statement]]:
        """Those of the headline, and those of the lines. Once he has a line, the rest follows."""
        headline: list[Statement] = []
        on_lines: list[Statement] = []
        affected: set[str] = set()
        for statement in statements:
            first = statement[0]
            template = template_of(first, self._wording)
            follows = first.owner in affected and template.startswith(_SUBJECTS)
            if first.label in self._briefs.consequences or follows:
                on_lines.append(statement)
                affected.add(first.owner)
            elif template.strip("\n."):
                headline.append(statement)
        return headline, on_lines

    def _headline(self, statements: list[Statement]) -> Iterator[Text]:
        for is_decided, run in groupby(statements, self._is_a_decided_attack):
            if is_decided:
                yield from map(self._attack, run)
            else:
                yield from sentences_of([row for each in run for row in each], self._wording)

    def _is_a_decided_attack(self, statement: Statement) -> bool:
        first, last = statement[0], statement[-1]
        return first.label in self._briefs.attacks and last.label in self._briefs.verdicts

    def _attack(self, statement: Statement) -> Text:
        first, last = statement[0], statement[-1]
        attack, target = (str(self._filled(it, first)) for it in self._briefs.attacks[first.label])
        names = {"attacker": first.owner, "attack": attack, "target": target}
        verdict = filled(self._briefs.verdicts[last.label], last, self._wording, **names)
        if str(verdict).startswith(f"{SOMEONE} "):
            verdict = verdict.capitalised()
        return Text(joined(" ", [verdict, self._rolls(statement)]), ".")

    def _rolls(self, statement: Statement) -> Text:
        told = []
        for row in statement:
            if row.label in self._briefs.rolls:
                openly, veiled = self._briefs.rolls[row.label]
                told.append(self._filled(veiled if row.kind == WITHOUT_NUMBERS else openly, row))
        return Text("(", joined(", ", told), ")") if told else Text()

    def _phrase(self, statement: Statement, consequence: Consequence) -> Text:
        first, *rest = statement
        template = consequence.text
        has_secrets = not isinstance(self._wording.get(first.label, ""), str)
        if template is None or (first.kind == WITHOUT_NUMBERS and has_secrets):
            template = self._without_subject(first)
        endings = [self._ending(row) for row in rest if row.label not in self._briefs.rolls]
        if (consequence.text == "" and not consequence.changes) or not all(endings):
            return Text()
        return Text(joined(" ", [self._filled(template, first), self._rolls(rest)]), *endings)

    def _ending(self, row: Row) -> Text:
        template = self._briefs.endings.get(row.label, template_of(row, self._wording))
        return self._filled(template.removesuffix(RUNS_ON), row)

    def _filled(self, template: str, row: Row) -> Text:
        return filled(template, row, self._wording)

    def _without_subject(self, row: Row) -> str:
        template = template_of(row, self._wording).lstrip("\n").removesuffix(RUNS_ON)
        subject = next((it for it in _SUBJECTS if template.startswith(it)), "")
        return template.removeprefix(subject) if subject else template[:1].lower() + template[1:]

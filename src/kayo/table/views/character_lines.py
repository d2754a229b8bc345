"""One character's line in an answer: his losses added up, and then all else that befell him."""

from dataclasses import dataclass

from kayo.core.trace import EVENT, Row
from kayo.games.briefs import Change, Consequence
from kayo.text.spans import Text


@dataclass
class _Number:
    title: str
    lost: int | None = 0  # none once it has also changed by an amount that was not told
    left: int | None = None
    full: int | None = None

    def take(self, change: Change, row: Row) -> None:
        lost, self.left, self.full = (
            _fact(row, place) for place in (change.lost, change.left, change.full)
        )
        self.lost = None if self.lost is None or lost is None else self.lost + lost

    def __str__(self) -> str:
        level = f"{self.left} left" if self.full is None else f"{self.left}/{self.full}"
        if self.lost is None:
            return f"{self.title} {level}"
        loss = f"-{self.lost} {self.title}"
        return loss if self.left is None else f"{loss} ({level})"


def _fact(row: Row, place: int | None) -> int | None:
    """An entry of an earlier release may have fewer facts."""
    return None if place is None or place >= len(row.facts) else int(row.facts[place])


@dataclass(frozen=True)
class _Phrase:
    event: str
    text: Text
    yields_to: tuple[str, ...]


class CharacterLine:
    def __init__(self) -> None:
        self._numbers: dict[str, _Number] = {}
        self._phrases: list[_Phrase] = []

    def add(self, row: Row, consequence: Consequence, text: Text) -> None:
        for change in consequence.changes if row.kind == EVENT else ():
            self._numbers.setdefault(change.title, _Number(change.title)).take(change, row)
        if consequence.latest_only:
            self._phrases = [it for it in self._phrases if it.event != row.label]
        self._phrases.append(_Phrase(row.label, text, consequence.yields_to))

    def parts(self) -> list[Text]:
        events = {it.event for it in self._phrases}
        numbers = [Text(str(it)) for it in self._numbers.values() if it.lost != 0]
        phrases = [it.text for it in self._phrases if it.text and events.isdisjoint(it.yields_to)]
        return [*numbers, *dict.fromkeys(phrases)]

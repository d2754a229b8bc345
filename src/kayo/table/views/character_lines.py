"""One character's line in an answer: his losses added up, and then all else that befell him."""

from collections import Counter
from dataclasses import dataclass

from kayo.core.trace import EVENT, Row
from kayo.games.briefs import Change, Consequence
from kayo.text.spans import Text


@dataclass
class _Number:
    title: str
    lost: int | None  # none if only its level was told, as after a Recovery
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
    is_counted: bool  # it has an amount or the like, so that twice is more than once


class CharacterLine:
    def __init__(self) -> None:
        self._numbers: list[_Number] = []
        self._phrases: list[_Phrase] = []

    def add(self, row: Row, consequence: Consequence, text: Text) -> None:
        for change in consequence.changes if row.kind == EVENT else ():
            self._number_for(change).take(change, row)
        if consequence.latest_only:
            self._phrases = [it for it in self._phrases if it.event != row.label]
        is_counted = any(row.facts) and not consequence.changes
        self._phrases.append(_Phrase(row.label, text, consequence.yields_to, is_counted))

    def _number_for(self, change: Change) -> _Number:
        """Losses add up only until a new level is told, which would otherwise hide them."""
        is_level = change.lost is None
        alike = [it for it in self._numbers if it.title == change.title]
        if alike and (alike[-1].lost is None) == is_level:
            return alike[-1]
        self._numbers.append(_Number(change.title, None if is_level else 0))
        return self._numbers[-1]

    def parts(self) -> list[Text]:
        events = {it.event for it in self._phrases}
        numbers = [Text(str(it)) for it in self._numbers if it.lost != 0]
        told = [it for it in self._phrases if it.text and events.isdisjoint(it.yields_to)]
        times = Counter(it.text for it in told if it.is_counted)
        return numbers + [
            Text(text, f" ({times[text]} times)") if times[text] > 1 else text
            for text in dict.fromkeys(it.text for it in told)
        ]

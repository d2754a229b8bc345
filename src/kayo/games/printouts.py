"""What a game puts on a sheet that is printed, to be played from with a pencil."""

from collections.abc import Sequence
from dataclasses import dataclass

from kayo.text.sections import Section

_MOST_BOXES = 64


@dataclass(frozen=True)
class Tally:
    """Something that changes in play."""

    title: str
    full: int
    counts_down: bool = False  # it goes one at a time, as charges do

    @property
    def boxes(self) -> int:
        """How many there are to tick off. With none, each new amount is written down."""
        return self.full if self.counts_down and self.full <= _MOST_BOXES else 0


@dataclass(frozen=True)
class Printout:
    numbers: Section  # at the top left
    beside: list[Section]  # at the top right
    tallies: list[Tally]
    below: list[Section]  # across the page
    brief: Sequence[Section] = ()  # under those, in two columns
    charts: Sequence[Section] = ()  # last, and each on one page if it can be

"""What a game puts on a sheet that is printed, to be played from with a pencil."""

from collections.abc import Sequence
from dataclasses import dataclass

from kayo.text.sections import Section

_MOST_BOXES = 64
_LETTERS_IN_A_LINE = 100
_MOST_LINES = 80  # of its lists, on two pages in type of the usual size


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
    charts: Sequence[Section] = ()  # last, across the page

    @property
    def is_long(self) -> bool:
        """Whether it needs smaller type to have a chance of fitting on two pages."""
        rows = [row for it in (*self.below, *self.brief, *self.charts) for row in it.rows]
        letters = [sum(len(str(cell)) for cell in row) for row in rows]
        return sum(1 + count // _LETTERS_IN_A_LINE for count in letters) > _MOST_LINES

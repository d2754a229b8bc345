"""The ranks and the universal table. A rank is its place in `RANKS`."""

from dataclasses import dataclass
from typing import Final

from kayo.core.rounding import clamp

WHITE: Final = 0
GREEN: Final = 1
YELLOW: Final = 2
RED: Final = 3
COLORS: Final = ("white", "green", "yellow", "red")

# What a FEAT can need, besides a colour.
AUTOMATIC: Final = 0
IMPOSSIBLE: Final = 4
NEEDS: Final = ("automatic", "green", "yellow", "red", "impossible")

BEYOND: Final = 1_000_000  # stands for a number without limit


@dataclass(frozen=True)
class Rank:
    name: str
    abbreviation: str
    standard: int
    lowest: int
    from_roll: tuple[int, int, int]  # the lowest d100 for green, yellow and red


RANKS: Final = [
    Rank("Shift 0", "Sh0", 0, 0, (66, 95, 100)),
    Rank("Feeble", "Fe", 2, 1, (61, 91, 100)),
    Rank("Poor", "Pr", 4, 3, (56, 86, 100)),
    Rank("Typical", "Ty", 6, 5, (51, 81, 98)),
    Rank("Good", "Gd", 10, 8, (46, 76, 98)),
    Rank("Excellent", "Ex", 20, 16, (41, 71, 95)),
    Rank("Remarkable", "Rm", 30, 26, (36, 66, 95)),
    Rank("Incredible", "In", 40, 36, (31, 61, 91)),
    Rank("Amazing", "Am", 50, 46, (26, 56, 91)),
    Rank("Monstrous", "Mn", 75, 63, (21, 51, 86)),
    Rank("Unearthly", "Un", 100, 88, (16, 46, 86)),
    Rank("Shift X", "ShX", 150, 126, (11, 41, 81)),
    Rank("Shift Y", "ShY", 200, 176, (7, 41, 81)),
    Rank("Shift Z", "ShZ", 500, 351, (4, 36, 76)),
    Rank("Class 1000", "CL1000", 1000, 1000, (2, 36, 76)),
    Rank("Class 3000", "CL3000", 3000, 3000, (2, 31, 71)),
    Rank("Class 5000", "CL5000", 5000, 5000, (2, 26, 66)),
    Rank("Beyond", "B", BEYOND, BEYOND, (2, 21, 61)),
]
SHIFT_Z: Final = 13
_LOWEST: Final = [rank.lowest for rank in RANKS]


def _search_ranks(number: int) -> int:
    rank = 0
    while rank + 1 < len(_LOWEST) and _LOWEST[rank + 1] <= number:
        rank += 1
    return rank


# Every roll needs a rank or two, so those of the usual numbers are looked up.
_USUAL_RANKS: Final = [_search_ranks(number) for number in range(201)]


def rank_of(number: int) -> int:
    return _USUAL_RANKS[number] if 0 <= number < len(_USUAL_RANKS) else _search_ranks(number)


def top_number(rank: int) -> int:
    """Class 5000 and Beyond have no top, so their standard number serves."""
    return RANKS[rank].standard if rank >= len(RANKS) - 2 else RANKS[rank + 1].lowest - 1


def shifted(rank: int, shift: int) -> int:
    """`shift` is all the shifts added up, so that they are clamped only once."""
    return rank if rank > SHIFT_Z or not shift else clamp(rank + shift, 0, SHIFT_Z)


def shifted_number(number: int, shift: int) -> int:
    """The standard number of the rank that a shift leads to. With no shift it stays as it is."""
    return RANKS[shifted(rank_of(number), shift)].standard if shift else number


def lowest_roll(rank: int, color: int) -> int:
    return RANKS[rank].from_roll[color - 1] if color else 1


def color_of(rank: int, roll: int) -> int:
    green, yellow, red = RANKS[rank].from_roll
    if roll >= yellow:
        return RED if roll >= red else YELLOW
    return GREEN if roll >= green else WHITE


def needed(rank: int, intensity: int | None) -> int:
    """The colour that a FEAT needs, or that it is automatic or impossible."""
    if intensity is None:
        return GREEN
    above = rank - intensity
    if above >= 3:
        return AUTOMATIC
    return GREEN if above >= 1 else min(IMPOSSIBLE, YELLOW - above)

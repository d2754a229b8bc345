"""Searching a row of values for the one at which a side wins a given share of its fights.

A value is known by its place in the row. The search only chooses: its figures favour whichever
value was lucky, so the caller measures the chosen one again, on fresh fights.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from kayo.lab.looks import LOOKS, WIDENED
from kayo.lab.statistics import share_interval

# From a place and a number of fights: the wins, and the fights that count, in at least so many.
Measure = Callable[[int, int], tuple[int, int]]

_FIGHTS_TO_COMPARE = 96  # two values whose shares are set side by side have at least so many
_FIGHTS_IN_DOUBT = 384
_PLAINLY_MATTERS = 0.25
_MATTERS = 0.1  # the least spread of shares that is worth a GM's notice


@dataclass(frozen=True)
class Found:
    place: int  # of the value that came nearest
    shares: dict[int, float]  # of each value that was tried, in order
    in_range: bool  # the target is at that value, or between it and a neighbour
    matters: bool  # as it is taken to, if the row ends where the search begins


class Search:
    """It takes the share to rise or to fall steadily along the row."""

    def __init__(self, measure: Measure, size: int, target: float, most: int) -> None:
        """`most` is the number of fights after which a value is taken to be near enough."""
        self._measure, self._size, self._target = measure, size, target
        self._looks = [it for it in LOOKS if it <= most]
        self._shares: dict[int, float] = {}

    def run(self, start: int, stride: int, slope: int) -> Found:
        """`slope` is 1 if later values should win more, -1 if fewer, and 0 if nobody knows."""
        side = self._side_of(start)
        if not side:
            return self._found(start, True, self._matters_around(start, stride))
        ends = [start]
        for way in (-side * slope,) if slope else (1, -1):
            last = start
            for place in self._outward(start, stride, way):
                if self._side_of(place) != side:
                    return self._found(self._between(last, place, side), True, True)
                last = place
            ends.append(last)
        others = [it for it in ends if it != start]
        matters = not others or any(self._differ(start, it) for it in others)
        return self._found(min(ends, key=self._miss) if matters else start, False, matters)

    def _found(self, place: int, in_range: bool, matters: bool) -> Found:
        return Found(place, dict(sorted(self._shares.items())), in_range, matters)

    def _count(self, place: int, fights: int) -> tuple[int, int]:
        wins, counted = self._measure(place, fights)
        self._shares[place] = wins / counted if counted else 0.0
        return wins, counted

    def _share(self, place: int, fights: int) -> float:
        self._count(place, fights)
        return self._shares[place]

    def _miss(self, place: int) -> float:
        return abs(self._shares[place] - self._target)

    def _side_of(self, place: int) -> int:
        """1 if that value clearly wins too many, -1 if too few, and otherwise 0."""
        for fights in self._looks:
            wins, counted = self._count(place, fights)
            if not counted:
                return -1  # nobody wins at all
            low, high = share_interval(wins, counted, WIDENED)
            if not low <= self._target <= high:
                return 1 if low > self._target else -1
        return 0

    def _outward(self, start: int, stride: int, way: int) -> Iterator[int]:
        """In steps that double, since the far values may be slow to fight and are seldom needed."""
        place, end = start, self._size - 1 if way > 0 else 0
        while place != end:
            place = start + way * min(stride, abs(end - start))
            stride *= 2
            yield place

    def _between(self, near: int, far: int, side: int) -> int:
        """`near` is on that side of the target, and `far` is not."""
        while self._side_of(far) and abs(far - near) > 1:
            middle = (near + far) // 2
            near, far = (middle, far) if self._side_of(middle) == side else (near, middle)
        if not self._side_of(far):
            return far
        for place in (near, far):
            self._count(place, _FIGHTS_TO_COMPARE)
        return min(near, far, key=self._miss)

    def _matters_around(self, start: int, stride: int) -> bool:
        others = [*list(self._outward(start, stride, -1))[-1:], *self._outward(start, stride, 1)]
        return any(self._differ(start, it) for it in others)

    def _differ(self, one: int, other: int) -> bool:
        """A small gap in a few fights may be chance, so it gets more."""
        gap = abs(self._share(one, _FIGHTS_TO_COMPARE) - self._share(other, _FIGHTS_TO_COMPARE))
        if _MATTERS <= gap < _PLAINLY_MATTERS:
            gap = abs(self._share(one, _FIGHTS_IN_DOUBT) - self._share(other, _FIGHTS_IN_DOUBT))
        return gap >= _MATTERS

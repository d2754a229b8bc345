"""Dice that fall in every way in turn. It is compiled with the rules, whose class it extends."""

from collections.abc import Callable, Mapping

from kayo.core.dice import Dice, Reading, Throw

# In how many ways each reading of a throw comes up. Readings that act alike may be put together.
Ways = Callable[[str, Throw], Mapping[Reading, int]]


class EnumeratedDice(Dice):
    """Gives the readings of one path, and moves on to the next when told."""

    def __init__(self, ways: Ways) -> None:
        self._ways = ways
        self._wheels: list[list[tuple[Reading, int]]] = []  # what is left of each roll's readings
        self._totals: list[int] = []
        self._throws: list[tuple[str, Throw]] = []
        self._depth = 0
        self._purpose = ""

    def roll(self, purpose: str, roller: str, throw: Throw) -> Reading:
        if self._depth == len(self._wheels):
            ways = self._ways(purpose, throw)
            self._wheels.append(list(ways.items()))
            self._totals.append(sum(ways.values()))
            self._throws.append((purpose, throw))
        self._depth += 1
        self._purpose = purpose
        return self.latest_reading()

    def latest_purpose(self) -> str:
        """What the last roll so far on this path was for."""
        return self._purpose if self._depth else ""

    def thrown(self) -> list[tuple[str, Throw]]:
        """Each roll so far on this path, with what it was for."""
        return self._throws[: self._depth]

    def latest_reading(self) -> Reading:
        return self._wheels[self._depth - 1][-1][0]

    def chance(self) -> tuple[int, int]:
        ways = every = 1
        for wheel, total in zip(self._wheels, self._totals, strict=True):
            ways, every = ways * wheel[-1][1], every * total
        return ways, every

    def advance(self) -> bool:
        self._depth = 0
        while self._wheels and len(self._wheels[-1]) == 1:
            del self._wheels[-1], self._totals[-1], self._throws[-1]
        if self._wheels:
            self._wheels[-1].pop()
        return bool(self._wheels)

"""Running a rule once for each way in which its dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from copy import copy
from dataclasses import MISSING, fields
from fractions import Fraction
from functools import lru_cache
from typing import Generic, TypeVar

from kayo.core.dice import Reading
from kayo.core.state import Character, ClockT, SheetT, StandingT, State, SwitchesT
from kayo.errors import IllegalError
from kayo.lab.enumerated_dice import EnumeratedDice, Ways

MOST_DICE = 60
_MOST_PATHS = 100_000

Value = TypeVar("Value", bound=Hashable)
Chances = dict[Value, Fraction]


class TooManyOutcomesError(IllegalError):
    """The action is legal, but its odds are past a limit."""


def too_many_outcomes() -> IllegalError:
    return TooManyOutcomesError(
        "That has too many outcomes to count; ask about fewer blows or dice."
    )


class WorkLimit:
    """How much more counting may be done, in units of about half a microsecond.

    Work is counted and not timed, so that the same question always gets the same answer.
    """

    def __init__(self, units: int, within: "WorkLimit | None" = None) -> None:
        self._left = units
        self._within = within

    def spend(self, units: int) -> None:
        """Call it before the work. Work that is refused costs nothing."""
        if units > self._left:
            raise too_many_outcomes()
        if self._within is not None:
            self._within.spend(units)
        self._left -= units


def refuse_many_dice(count: int, most: int = MOST_DICE) -> None:
    if count > most:
        raise TooManyOutcomesError(f"That is over the limit of {most} dice in exact odds.")


@lru_cache(maxsize=256)
def sums(dice: int, sides: int) -> tuple[int, ...]:
    """The ways to roll each total, from the lowest up."""
    if not dice:
        return (1,)
    fewer = sums(dice - 1, sides)
    return tuple(
        sum(fewer[max(0, total - sides + 1) : total + 1]) for total in range(len(fewer) + sides - 1)
    )


def walk(run: Callable[[EnumeratedDice], Value], ways: Ways) -> Chances[Value]:
    """The chance of each thing that `run` can return. It must begin the same way each time."""
    dice, counts = EnumeratedDice(ways), defaultdict[tuple[Value, int], int](int)
    for _ in range(_MOST_PATHS):
        value = run(dice)
        count, every = dice.chance()
        counts[value, every] += count
        if not dice.advance():
            return merged((value, Fraction(n, every)) for (value, every), n in counts.items())
    raise too_many_outcomes()


def grouped(
    ways: Mapping[Reading, int], effect: Callable[[Reading], Hashable]
) -> dict[Reading, int]:
    """The first of the readings that have the same effect stands for them all."""
    first: dict[Hashable, Reading] = {}
    together: dict[Reading, int] = defaultdict(int)
    for reading, count in ways.items():
        together[first.setdefault(effect(reading), reading)] += count
    return together


def merged(weighted: Iterable[tuple[Value, Fraction]]) -> Chances[Value]:
    chances: Chances[Value] = {}
    for value, chance in weighted:
        earlier = chances.get(value)
        chances[value] = chance if earlier is None else earlier + chance
    return chances


def mean(chances: Chances[Value], measure: Callable[[Value], int]) -> Fraction:
    """With a measure that is true or false, this is the chance that it is true."""
    return sum((chance * measure(value) for value, chance in chances.items()), Fraction())


@lru_cache
def _field_names(kind: type) -> list[str]:
    return [each.name for each in fields(kind)]


def copied(plain: StandingT) -> StandingT:
    """A copy of a standing. One level is enough, since its lists and dicts hold plain values."""
    twin = copy(plain)
    kind: type = type(plain)
    for name in _field_names(kind):
        value = getattr(plain, name)
        if type(value) in (list, dict):
            setattr(twin, name, value.copy())
    return twin


def scratch(
    state: State[SwitchesT, SheetT, StandingT, ClockT], names: Iterable[str]
) -> State[SwitchesT, SheetT, StandingT, ClockT]:
    """Those characters by themselves, with no clock to say whose turn it is."""
    twin: State[SwitchesT, SheetT, StandingT, ClockT] = State(state.switches)
    twin.now = state.now
    for name in names:
        who = state.cast[name]
        standing = copied(who.standing)
        twin.cast[name] = Character(
            name, who.side, who.pc, "", who.sheet, standing, who.is_object, who.own_rules
        )
    return twin


class Copier(Generic[StandingT]):
    """Makes copies of one standing quickly, by setting only what differs from a new one."""

    def __init__(self, standing: StandingT, new: StandingT) -> None:
        kind: type = type(standing)
        self._kind: Callable[..., StandingT] = kind
        self._given = {
            each.name: getattr(standing, each.name)
            for each in fields(kind)
            if getattr(standing, each.name) != getattr(new, each.name)
            or (each.default is MISSING and each.default_factory is MISSING)
        }
        self._shared = not any(type(value) in (list, dict) for value in self._given.values())

    def copy(self) -> StandingT:
        given = self._given if self._shared else {k: copy(v) for k, v in self._given.items()}
        return self._kind(**given)

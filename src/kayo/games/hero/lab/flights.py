"""What somebody who is knocked back hits on a map, found by letting the referee send him."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

from kayo.core.dice import Reading, Throw
from kayo.core.trace import EVENT, Working
from kayo.games.hero.lab.dice import ways_of
from kayo.games.hero.lab.map_odds import on_its_map
from kayo.games.hero.lab.postures import Posture, assume
from kayo.games.hero.lab.wounds import NO_KNOCKBACK
from kayo.games.hero.rules.combat.blows import shots_fired
from kayo.games.hero.rules.combat.swing import Swing
from kayo.games.hero.rules.damage.wounding import knock_back_furthest
from kayo.games.hero.rules.maneuvers.combining import partners_of
from kayo.games.hero.rules.state import Blow, Outcome, Play, State
from kayo.lab.enumerated_dice import EnumeratedDice
from kayo.lab.enumeration import WorkLimit, too_many_outcomes, walk

_FIRST_SERIES = 10**6  # more than the dice of any impact
_MOST_ROLLS = 3  # of 3d6 on the way: to miss people, and for Breakfall
_MOST_WORK = 3_000_000
_FIGURE_WORK = 60  # what each figure on the map adds to a path, against a `WorkLimit`
_PATH_WORK = 400
_FALLS = ("short-fall", "long-fall")


class Jolt(NamedTuple):
    """One impact of a landing."""

    dice: int
    is_a_fall: bool


Series = tuple[Jolt, ...]


class Flown:
    """The flights that have been followed, and the numbers by which their landings are known."""

    def __init__(self) -> None:
        self.limit = WorkLimit(_MOST_WORK)
        self.found: dict[Hashable, dict[Series, int]] = {}
        self.bystanders: set[str] = set()  # whose numbers have decided a flight
        self._series: list[Series] = []

    def number_of(self, jolts: Series) -> int:
        if not jolts:
            return 0
        if len(jolts) == 1 and not jolts[0].is_a_fall:
            return jolts[0].dice
        if jolts not in self._series:
            self._series.append(jolts)
        return _FIRST_SERIES + self._series.index(jolts)

    def first_of(self, landing: int) -> tuple[Jolt, int]:
        """Its first impact, and the landing that is then left."""
        if landing < _FIRST_SERIES:
            return Jolt(landing, False), NO_KNOCKBACK
        first, *rest = self._series[landing - _FIRST_SERIES]
        return first, self.number_of(tuple(rest)) or NO_KNOCKBACK


def can_be_followed(state: State, swing: Swing) -> bool:
    """Whether it is one hit, which finds everybody where he is now."""
    targets = swing.action.targets
    if len(targets) != 1 or not {swing.attacker.name, *targets} <= state.places.keys():
        return False
    several = shots_fired(swing) > 1 or partners_of(swing) or swing.attack.area
    is_covered = any(it.standing.ward == targets[0] for it in state.cast.values())
    return not (several or is_covered or swing.maneuver.id == "move-through")


def _without_damage(purpose: str, throw: Throw) -> Mapping[Reading, int]:
    """What the impacts do is counted apart."""
    if purpose in ("impact", "act", "absorb"):
        return {(0 if purpose == "impact" else throw.size, 0): 1}
    return ways_of(purpose, throw)


class Flights:
    """The ways, out of `every`, of each series of impacts that one attack gives its target."""

    every = 216**_MOST_ROLLS

    def __init__(self, state: State, swing: Swing, known: Flown) -> None:
        """`state` has the map, with the attacker where he strikes from."""
        self._state, self._swing, self._name = state, swing, swing.action.targets[0]
        self.places, self.known = state.places, known
        sent = (swing.attacker.name, swing.action.wall, swing.action.to)
        self.key = (self._name, sent, *state.places.values())

    def of(self, posture: Posture, hexes: int) -> dict[Series, int]:
        """`posture` is the one that the hit has left him in."""
        asked = posture if self._state.switches.own_rules.depending else None
        is_able = not (posture.stunned or posture.out or posture.dead)
        key = (self.key, hexes, is_able, posture.flying, posture.effects, asked)
        if key not in self.known.found:
            chances = walk(lambda dice: self._fly(dice, posture, hexes), _without_damage)
            if any(self.every % it.denominator for it in chances.values()):
                raise too_many_outcomes()
            self.known.found[key] = {it: int(p * self.every) for it, p in chances.items()}
        return self.known.found[key]

    def _fly(self, dice: EnumeratedDice, posture: Posture, hexes: int) -> Series:
        self.known.limit.spend(_PATH_WORK + _FIGURE_WORK * len(self.places))
        twin, trace = on_its_map(self._state, list(self._state.cast)), Working()
        who = twin.cast[self._name]
        assume(who, posture)
        blow = Blow(self._swing.attacker.name, who.name, 0, 0, 0)
        blow.knockback = hexes * who.sheet.rules().hex
        knock_back_furthest(
            Play(twin, twin.switches, dice, trace, Outcome("")), self._swing, [blow], False
        )
        events = [it for it in trace.rows if it.kind == EVENT and it.owner == who.name]
        met = [
            it.facts[0]
            for it in events
            if it.label in ("flies-past", "slams-into", "breaks-through")
        ]
        self.known.bystanders |= {name for name in twin.cast if name in met}
        sizes = [throw.size for purpose, throw in dice.thrown() if purpose == "impact"]
        falls = any(it.label in _FALLS for it in events)  # which ends a flight
        return tuple(Jolt(size, falls and at == len(sizes)) for at, size in enumerate(sizes, 1))

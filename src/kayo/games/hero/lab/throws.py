"""The chances of each landing that a hit's knockback can give its target.

A landing is known by a number: the dice of its impact, or 0 if it only leaves him prone. On a map
it may be several impacts or a fall, and then `Flown` gives it a number.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping

from kayo.core.dice import Total
from kayo.games.hero.lab.dice import ways_of
from kayo.games.hero.lab.flights import Flights, Flown
from kayo.games.hero.lab.impacts import MOST_IMPACT_DICE, Collisions, play_with
from kayo.games.hero.lab.postures import Posture, assume
from kayo.games.hero.lab.wounds import NO_KNOCKBACK
from kayo.games.hero.rules.character.condition import incapacity
from kayo.games.hero.rules.combat.swing import Swing
from kayo.games.hero.rules.damage.knockback import (
    can_knock_back,
    hexes_that_hurt,
    impact_dice,
    knockback_dice,
)
from kayo.games.hero.rules.damage.wounding import hexes_thrown
from kayo.games.hero.rules.state import State


class Throws:
    """The ways of each landing, out of `every`, that one attack gives a target as he is now."""

    def __init__(
        self,
        state: State,
        swing: Swing,
        name: str,
        posture: Posture,
        mild: int,
        flights: Flights | None,
    ) -> None:
        """Impacts of up to `mild` dice cannot hurt him, and so are not told apart."""
        self._play, self._who = play_with(state, name, posture)
        self._swing, self._mild = swing, mild
        self._circumstances = swing.natural, swing.location
        self._rolls = ways_of("kb", Total(knockback_dice(swing, self._who)))
        self._posture, self._flights, self._share = (
            posture,
            flights,
            flights.every if flights else 1,
        )
        if flights:
            self._play.state.places = flights.places  # bracing works only on a map
        self.every = sum(self._rolls.values()) * self._share
        self._found: dict[int, dict[int, int]] = {}

    def landings(self, body_taken: int, body_rolled: int) -> Mapping[int, int]:
        switches = self._play.switches
        if body_rolled == NO_KNOCKBACK or not can_knock_back(body_rolled, body_taken, switches):
            return {NO_KNOCKBACK: self.every}
        if body_rolled not in self._found:
            swing, found = self._swing, defaultdict[int, int](int)
            swing.victim, (swing.natural, swing.location) = self._who, self._circumstances
            for (roll, _), ways in self._rolls.items():
                hexes = hexes_thrown(self._play, swing, self._who, body_rolled, roll)
                for landing, share in self._after(hexes).items():
                    found[landing] += ways * share
            self._found[body_rolled] = found
        return self._found[body_rolled]

    def _after(self, hexes: int | None) -> Mapping[int, int]:
        if not hexes:
            return {NO_KNOCKBACK if hexes is None else 0: self._share}
        if self._flights is None:
            hurting = hexes_that_hurt(hexes, self._who, self._play.switches)
            dice = impact_dice(hurting, self._swing.action.wall)
            return {dice if dice > self._mild else 0: 1}
        found: dict[int, int] = defaultdict(int)
        for jolts, ways in self._flights.of(self._posture, hexes).items():
            harmful = tuple(it for it in jolts if it.is_a_fall or it.dice > self._mild)
            found[self._flights.known.number_of(harmful)] += ways
        return found


class Landings:
    """What has been worked out about knockback, for all the choices of one question to share."""

    def __init__(self) -> None:
        self._collisions: dict[Hashable, Collisions] = {}
        self._throws: dict[Hashable, Throws] = {}
        self._mild: dict[Hashable, int] = {}
        self.flown = Flown()

    def collisions(self, state: State, name: str, posture: Posture, was_out: bool) -> Collisions:
        asked = posture if state.switches.own_rules.depending else None
        key = (name, was_out, posture.out, posture.effects, asked)
        if key not in self._collisions:
            self._collisions[key] = Collisions(state, name, posture, was_out)
        return self._collisions[key]

    def throws(
        self,
        state: State,
        swing: Swing,
        name: str,
        posture: Posture,
        was_out: bool,
        flights: Flights | None,
    ) -> Throws:
        """`posture` is the one that the hit has left him in."""
        who, maneuver, asked = state.cast[name], swing.maneuver, None
        assume(who, posture)
        if state.switches.own_rules.depending:
            asked = (posture, maneuver.id, swing.natural, swing.location)
        # Only a maneuver with a run bears on the distance, other than through the dice.
        blow = (swing.attacker.name, swing.attack, maneuver.full_move and maneuver.id)
        mild = 0 if asked else self._mild_dice(state, name, posture, was_out)
        target = (name, posture.effects, mild, knockback_dice(swing, who))
        on_the_map = flights and (flights.key, who.standing.braced, incapacity(who), posture.flying)
        key = (blow, swing.action.wall, target, asked, on_the_map)
        if key not in self._throws:
            self._throws[key] = Throws(state, swing, name, posture, mild, flights)
        return self._throws[key]

    def _mild_dice(self, state: State, name: str, posture: Posture, was_out: bool) -> int:
        """The most that cannot hurt him, whether or not he is out by the time that he lands."""
        key = (name, posture.effects, was_out)
        if key not in self._mild:
            both = [
                self.collisions(state, name, posture._replace(out=out), was_out)
                for out in (False, True)
            ]
            harmful = (n for n in range(MOST_IMPACT_DICE) if any(it.can_hurt(n + 1) for it in both))
            self._mild[key] = next(harmful, MOST_IMPACT_DICE)
        return self._mild[key]

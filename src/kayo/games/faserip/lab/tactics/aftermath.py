"""What an effect costs its victim, found by playing rounds until he is rid of it.

So a hold, a web, blindness, a corrosive and a lost power are all valued in the same way.
"""

from collections.abc import Callable
from typing import Final

from kayo.games.faserip.lab.tactics.pairs import ACTOR, TARGET, Pair
from kayo.games.faserip.rules.character.condition import HOLD, grip_on
from kayo.games.faserip.rules.character.effects import CONTROL, has_effect
from kayo.games.faserip.rules.state import Action, Character, Clock, Standing
from kayo.lab.dice import SampleDice
from kayo.lab.enumeration import copied
from kayo.lab.worth import FOR_GOOD, HELD_BACK, HINDERING, LATER

_SAMPLES: Final = 8
_ROUNDS_FOLLOWED: Final = 8
_NEXT_ROUND: Final = Action("next-round")


class Aftermath:
    def __init__(
        self, pair: Pair, standings: list[Standing], weakness_of: Callable[[Character], float]
    ) -> None:
        """`weakness_of` gives the part of a round that the victim's present effects cost him."""
        self.damage = 0.0
        self.rounds_lost = 0.0
        pair.afresh()
        usual, dice = pair.target.standing.effects, SampleDice(_SAMPLES)
        for sample in range(_SAMPLES):
            dice.begin(sample)
            pair.afresh()
            pair.actor.standing, pair.target.standing = copied(standings[0]), copied(standings[1])
            # What the hit did at once has been counted already.
            pair.target.standing.stunned_for = pair.target.standing.out_for = 0
            clock = pair.state.clock = Clock()
            clock.entered = {ACTOR: 1, TARGET: 1}
            if has_effect(pair.target, CONTROL):
                pair.tries(Action("resist", TARGET), dice)
            most = FOR_GOOD if has_effect(pair.target, CONTROL) else HELD_BACK
            weight, lost = 1.0, 0.0
            while clock.round <= _ROUNDS_FOLLOWED and pair.target.standing.effects != usual:
                clock.order.clear()
                health = pair.target.standing.health
                lost += weight * _round_lost(pair, dice, weakness_of)
                pair.tries(_NEXT_ROUND, dice)
                self.damage += weight * max(0, health - pair.target.standing.health) / _SAMPLES
                weight *= LATER
            self.rounds_lost += min(most, HINDERING * lost) / _SAMPLES
        pair.afresh()


def _round_lost(pair: Pair, dice: SampleDice, weakness_of: Callable[[Character], float]) -> float:
    victim = pair.target
    if has_effect(victim, CONTROL):
        return 2.0  # he fights for the other side
    if grip_on(victim) == HOLD:
        pair.tries(Action("escape", TARGET), dice)
        return 1.0
    return weakness_of(victim)

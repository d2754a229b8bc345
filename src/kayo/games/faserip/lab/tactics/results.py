"""Every way in which one action can turn out, found by playing it on copies."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from kayo.core.dice import Dice, Reading, Throw
from kayo.core.trace import Trace
from kayo.games.faserip.lab.odds import ways_of
from kayo.games.faserip.lab.tactics.pairs import TARGET, UNFELLED, Pair
from kayo.games.faserip.rules import referee
from kayo.games.faserip.rules.character.condition import is_out
from kayo.games.faserip.rules.character.effects import COUNTS, EDGE, TRANSFORMATION, has_effect
from kayo.games.faserip.rules.feats import ColorRoll
from kayo.games.faserip.rules.state import Action, Standing
from kayo.lab.dice import SampleDice
from kayo.lab.enumerated_dice import EnumeratedDice
from kayo.lab.enumeration import copied

NO_COLOR: Final = -1
_SAMPLES: Final = 60  # of several attacks, which have too many ways to play them all
_USUAL_ROUNDS: Final = 5


class Result(NamedTuple):
    color: int  # of its one roll to hit
    damage: int  # below 0 for Health that is given back
    rounds_lost: int
    fells: bool  # whatever Health he has
    kills: bool
    own_damage: int
    own_rounds_lost: int
    fells_himself: bool
    leaves: str  # the sorts of effect that it puts on him


class _Saves(Trace):
    """Notices the colour that a victim's save needs."""

    def __init__(self) -> None:
        super().__init__()
        self.needs = 0

    def tell(self, event: str, who: str, *facts: int | str) -> None:
        if event == "fails" and who == TARGET and isinstance(facts[0], int):
            self.needs = facts[0]


def _ways(purpose: str, throw: Throw) -> Mapping[Reading, int]:
    return (
        ways_of(False, purpose, throw) if isinstance(throw, ColorRoll) else {(_USUAL_ROUNDS, 0): 1}
    )


class Results:
    def __init__(self, pair: Pair, action: Action, defence: Action | None = None) -> None:
        self._pair = pair
        self._action = action
        self._defence = defence
        self._saves = _Saves()
        self.rank = 0  # that it is rolled on
        self.chances: dict[Result, float] = {}
        # How the two stand after one result that leaves each sort of effect.
        self.standings: dict[str, list[Standing]] = {}
        if action.attacks > 1:
            self._sample()
        else:
            self._enumerate()
        self.save_needs = self._saves.needs
        pair.afresh()

    def _sample(self) -> None:
        dice = SampleDice(_SAMPLES)
        for sample in range(_SAMPLES):
            dice.begin(sample)
            result = self._played(dice)
            self.chances[result] = self.chances.get(result, 0.0) + 1.0 / _SAMPLES

    def _enumerate(self) -> None:
        dice = EnumeratedDice(_ways)
        while True:
            result = self._played(dice)
            ways, every = dice.chance()
            self.chances[result] = self.chances.get(result, 0.0) + ways / every
            if not dice.advance():
                return

    def _played(self, dice: Dice) -> Result:
        pair = self._pair
        pair.afresh()
        actor, target = pair.actor, pair.target
        if pair.are_friends:
            target.standing.health = 1
        if self._defence is not None:
            pair.tries(self._defence, dice)
        health, before = target.standing.health, target.standing.effects
        blows = referee.perform(pair.state, self._action, dice, self._saves).blows
        color = blows[0].color if len(blows) == 1 and self._action.attacks == 1 else None
        self.rank = blows[0].rank if blows else 0
        new = [it.kind for it in target.standing.effects if it not in before]
        leaves = " ".join([it for it in new if it not in COUNTS and it != EDGE])
        if leaves and leaves not in self.standings:
            self.standings[leaves] = [copied(actor.standing), copied(target.standing)]
        return Result(
            NO_COLOR if color is None else color,
            health - target.standing.health,
            target.standing.stunned_for,
            is_out(target) or has_effect(target, TRANSFORMATION),
            target.standing.dying,
            max(0, UNFELLED - actor.standing.health)
            if actor.standing.health > UNFELLED // 2
            else 0,
            actor.standing.stunned_for,
            is_out(actor),
            leaves,
        )

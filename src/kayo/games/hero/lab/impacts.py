"""The chances of what an impact takes off, when knockback ends against something."""

from collections import defaultdict
from math import lcm

from kayo.core.dice import Dice
from kayo.core.trace import SILENT
from kayo.games.hero.lab.dice import body_counts, least_stun, ways_of
from kayo.games.hero.lab.postures import Posture, assume
from kayo.games.hero.lab.wounds import NO_KNOCKBACK, Losses, Packed, no_landing, packed
from kayo.games.hero.rules.combat.swing import EffectRoll
from kayo.games.hero.rules.damage.arithmetic import Damage, stun_threshold
from kayo.games.hero.rules.damage.effect_dice import negated_afterwards
from kayo.games.hero.rules.damage.steps import Landing, damage_as_read, steps_for
from kayo.games.hero.rules.dice_pools import STUN_AND_BODY, Pool, PoolThrow
from kayo.games.hero.rules.powers.attacks import BARE_HANDS
from kayo.games.hero.rules.protection.immunities import is_desolid
from kayo.games.hero.rules.protection.negation import classes_negated
from kayo.games.hero.rules.state import Character, Outcome, Play, State
from kayo.lab.enumeration import WorkLimit, refuse_many_dice, scratch, sums, walk

MOST_IMPACT_DICE = 150
_CALL_WORK = 12  # what asking the referee once counts for against a `WorkLimit`

_Defence = tuple[int, int]  # his PD, and how much of it is resistant


def play_with(state: State, name: str, posture: Posture) -> tuple[Play, Character]:
    """A copy of him that stays in that posture."""
    twin = scratch(state, [name])
    assume(twin.cast[name], posture)
    return Play(twin, twin.switches, Dice(), SILENT, Outcome("")), twin.cast[name]


class Collisions:
    """What the referee's steps make of an impact on one target, as he is now."""

    def __init__(self, state: State, name: str, posture: Posture, was_out: bool) -> None:
        self._play, self._who = play_with(state, name, posture)
        self._doubled = "knocked out" if was_out else ""
        self._negates = classes_negated(self._who, BARE_HANDS) > 0
        self._steps = steps_for(BARE_HANDS, None)
        self._taken: dict[tuple[_Defence, int, int], tuple[int, int]] = {}
        self._impacts: dict[int, Impact] = {}
        self.threshold = stun_threshold(self._who, None, state.switches, SILENT)
        chances = walk(self._defence, ways_of)
        self.every = lcm(*(it.denominator for it in chances.values()))
        self.defences = {defence: int(it * self.every) for defence, it in chances.items()}

    def _landing(self) -> Landing:
        landing = Landing(BARE_HANDS, self._who, EffectRoll(Pool(0), (0, 0)))
        landing.hit.doubled = self._doubled
        return landing

    def _defence(self, dice: Dice) -> _Defence:
        play = Play(self._play.state, self._play.switches, dice, SILENT, Outcome(""))
        landing = self._landing()
        for step in self._steps:
            if step.rolls:
                step.take(play, landing)
        return landing.hit.defence, landing.hit.resistant_defence

    def taken(self, defence: _Defence, pool: Pool, stun: int, body: int) -> tuple[int, int]:
        """The STUN and BODY that he loses to that roll."""
        who = self._who
        reading = stun, body
        if self._negates:
            reading = negated_afterwards(EffectRoll(pool, reading), who, BARE_HANDS, SILENT).reading
        key = (defence, *reading)
        if key not in self._taken:
            landing = self._landing()
            hit = landing.hit
            hit.damage, (hit.defence, hit.resistant_defence) = damage_as_read(reading), defence
            for step in self._steps:
                if not step.rolls and step.matters(landing):
                    step.take(self._play, landing)
            left = Damage(0, 0) if is_desolid(who) else hit.damage
            self._taken[key] = left.stun, left.body
        return self._taken[key]

    def can_hurt(self, dice: int) -> bool:
        pool = Pool(dice)
        return any(any(self.taken(it, pool, 6 * dice, 2 * dice)) for it in self.defences)

    def impact(self, dice: int, limit: WorkLimit) -> "Impact":
        if dice not in self._impacts:
            refuse_many_dice(dice, MOST_IMPACT_DICE)
            limit.spend(_CALL_WORK * 3 * dice * len(self.defences))
            self._impacts[dice] = Impact(self, dice, limit)
        return self._impacts[dice]


class Impact:
    """All that so many dice can do, in ways out of `every`.

    The STUN and the BODY that are rolled meet his defences apart, as `DamageStep.in_parts` allows.
    """

    def __init__(self, collisions: Collisions, dice: int, limit: WorkLimit) -> None:
        pool, self._dice = Pool(dice), dice
        self.every = 6**dice * collisions.every
        # For each defence: its ways, what each STUN rolled does, and what each BODY rolled does.
        self._parts = [
            (
                ways,
                {it: collisions.taken(defence, pool, it, 0)[0] for it in range(dice, 6 * dice + 1)},
                [collisions.taken(defence, pool, 0, it) for it in range(2 * dice + 1)],
            )
            for defence, ways in collisions.defences.items()
        ]
        self.least_stun = min(of_stun[dice] for _, of_stun, _ in self._parts)
        self.most_body = max(of_body[-1][1] for _, _, of_body in self._parts)
        self.body = sum(
            share * ways * body
            for share, _, of_body in self._parts
            for (_, body), ways in zip(of_body, body_counts(dice), strict=True)
        )
        self._threshold = collisions.threshold
        self.least_stuns = [
            (lost, max(stun, of_stun[least_stun(dice, body)]))
            for _, of_stun, of_body in self._parts
            for body, (stun, lost) in enumerate(of_body)
        ]
        self._body_can_add_stun = any(
            stun > of_stun[least_stun(dice, body)]
            for _, of_stun, of_body in self._parts
            for body, (stun, _) in enumerate(of_body)
        )
        plain = self._both(limit) if self._body_can_add_stun else self._stun_alone()
        self.stun = sum(stun * ways for row in plain.values() for stun, ways in row.items())
        self._losses = {self._body_can_add_stun: plain}
        self._rows: dict[tuple[bool, int], Packed] = {}

    def rows(self, with_body: bool, size: int, limit: WorkLimit) -> Packed:
        """They are far fewer without the BODY, which often cannot change anything."""
        is_joint = (with_body and self.most_body > 0) or self._body_can_add_stun
        if is_joint not in self._losses:
            self._losses[is_joint] = self._both(limit)
        if (with_body, size) not in self._rows:
            losses = self._losses[is_joint]
            limit.spend(sum(map(len, losses.values())))
            self._rows[with_body, size] = packed(
                losses, self._threshold, size, no_landing, with_body
            )
        return self._rows[with_body, size]

    def _stun_alone(self) -> Losses:
        row: dict[int, int] = defaultdict(int)
        for share, of_stun, _ in self._parts:
            for stun, ways in enumerate(sums(self._dice, 6), self._dice):
                row[of_stun[stun]] += ways * share
        return {(0, NO_KNOCKBACK): row}

    def _both(self, limit: WorkLimit) -> Losses:
        limit.spend(self._dice**3 // 6 + 4 * self._dice**2 * len(self._parts))
        rolled = ways_of("impact", PoolThrow(Pool(self._dice), STUN_AND_BODY))
        losses: Losses = defaultdict(lambda: defaultdict(int))
        for share, of_stun, of_body in self._parts:
            for (stun, body), ways in rolled.items():
                least, lost = of_body[body]
                losses[lost, NO_KNOCKBACK][max(least, of_stun[stun])] += ways * share
        return losses

"""The best that a fighter can do to somebody in this Phase, from where he stands or a step away."""

from typing import Final

from kayo.games.hero.lab.tactics.danger import Danger
from kayo.games.hero.lab.tactics.fight import Fight
from kayo.games.hero.lab.tactics.pairs import APART, FRIENDS, HELD, HOLDING
from kayo.games.hero.lab.tactics.plans import ANY_BODY, RANGED, RUN_UP, TOUCH, Plan, Prospect
from kayo.games.hero.lab.tactics.sight import BLOCKED, CLEAR, COVERED
from kayo.games.hero.rules.character.condition import (
    EVERY_TURN,
    is_dead,
    is_entangled,
    is_out,
    max_stun,
)
from kayo.games.hero.rules.character.lasting import (
    AIDED,
    CONTROLLED,
    HEALED,
    OVER_TIME,
    RECURRING,
    RESTORED,
)
from kayo.games.hero.rules.combat.maneuvers import FULL_PHASE, HALF_PHASE
from kayo.games.hero.rules.positions.aiming.measures import Region
from kayo.games.hero.rules.state import Character
from kayo.games.hero.rules.upkeep.gates.charges import charges_left
from kayo.lab.simulator import NOBODY
from kayo.lab.worth import LOST_ACTION, share

NOTHING: Final = -1e9
STUN_FOR_AN_END_SHORT: Final = 1.75  # 1d6 for 2
_WAITING_FOR_A_HAYMAKER: Final = 0.8
_PUSHING_WHILE_FRESH: Final = 0.7  # it is for desperate moments, or for a foe who shrugs off less
_STUN_TO_STAY_DOWN: Final = 20
_FRIENDS_WEIGHED: Final = 6
_A_LONG_WAY_ROUND: Final = 0.5  # what a foe behind a wall is worth, to one who has to walk


class Choice:
    """An attack or a help, and what it is worth once its cost and its risk are taken off."""

    def __init__(self, prospect: Prospect, target: int, gain: float, worth: float) -> None:
        self.prospect = prospect
        self.plan = prospect.plan
        self.target = target
        self.gain = gain  # before those are
        self.worth = worth
        self.is_out_of_reach = False  # until he has made a half move
        self.region: Region | None = None  # that an area fills
        self.at = ""  # the hex that an area is aimed at, in place of its target
        self.second_target = NOBODY  # of a plan that is spread


def fatigue(left: int, cost: int) -> float:
    """As STUN: what a shortfall burns, and a growing share of that as END runs low."""
    if cost > left:
        return STUN_FOR_AN_END_SHORT * (cost - left + 0.5 * left)
    return STUN_FOR_AN_END_SHORT * cost * min(0.5, cost / (left + 1))


class Deliberation:
    """One fighter's weighing of one Phase, or of what is left of it."""

    def __init__(self, fight: Fight, me: int, halves: int, targets: list[int]) -> None:
        self.fight = fight
        self.me = me
        self.who = fight.cast[me]
        self.halves = halves
        self.targets = targets
        self.danger = Danger(fight, me, targets)
        self.place = fight.state.places.get(self.who.name)
        standing = self.who.standing
        self.can_move = self.place is not None and not (
            standing.prone or standing.grabbed_by or standing.grabbing or is_entangled(self.who)
        )
        # What a point of his own STUN is worth.
        self.own_stun = (fight.worths[me] if fight.is_in[me] else 0.0) / max(1, standing.stun)
        self.refused: list[Choice] = []
        self.best: Choice | None = None
        self.best_shot: Choice | None = None  # that he could make from another place
        self.far_off = NOBODY  # the likeliest foe who is too far away for anything yet
        self.worth_of_closing_in = 0.0

    def weigh(self, with_the_rest: bool) -> None:
        """`with_the_rest` adds the fallen who are about to wake, and friends who need help."""
        self.best, self.best_shot = None, None
        for foe in self.targets:
            self._weigh_attacks_on(foe, self.fight.worth_to(self.me, foe), False)
        if not with_the_rest:
            return
        fight = self.fight
        side = fight.side_of[self.me]
        for foe in fight.fallen[side]:
            fallen = fight.cast[foe]
            if is_out(fallen) and fallen.standing.band <= EVERY_TURN and not is_dead(fallen):
                # Without this, a brawl of equals would never end.
                urgency = 0.15 if fallen.standing.band else 0.4
                self._weigh_attacks_on(foe, urgency * fight.worths[foe], True)
                break
        if fight.can_help[self.me]:
            friends = [
                it for it in fight.contenders if fight.side_of[it] == side and not fight.fled[it]
            ]
            for friend in sorted(friends, key=lambda it: fight.distance(self.me, it))[
                :_FRIENDS_WEIGHED
            ]:
                self._weigh_help_for(friend)

    def cost_of(self, prospect: Prospect) -> float:
        plan = prospect.plan
        own = fatigue(self.who.standing.end, plan.end) + prospect.own_harm
        return self.own_stun * min(own, 2.0 * self.who.standing.stun) + self.danger.here(
            plan.own_dcv
        )

    def can_use(self, plan: Plan, target: int) -> bool:
        if plan.time > self.halves or (
            plan.charges and charges_left(self.who, plan.action.weapon) < plan.charges
        ):
            return False
        if (
            plan.action.weapon
            and self.who.standing.dropped
            and plan.action.weapon in self.who.standing.dropped
        ):
            return False
        for refused in self.refused:
            is_the_same = (
                refused.plan.action.weapon == plan.action.weapon
                and refused.plan.style == plan.style
            )
            if is_the_same and (refused.target == target or refused.plan.is_gated):
                return False
        return True

    def offer(self, choice: Choice) -> None:
        if self.best is None or choice.worth > self.best.worth:
            self.best = choice

    def _weigh_attacks_on(self, foe: int, worth: float, is_fallen: bool) -> None:
        fight, who = self.fight, self.who
        target = fight.cast[foe]
        relation = HOLDING if who.standing.grabbing == target.name else APART
        if who.standing.grabbed_by and target.name in who.standing.grabbed_by:
            relation = HELD
        far, line, rise = 0, CLEAR, 0
        if self.place is not None:
            there = fight.state.places[target.name]
            far, line = fight.distance(self.me, foe), fight.sight.between(self.place, there)
            rise = there.height - self.place.height
        matchup, body = fight.matchup(self.me, foe, relation), fight.body_to_spare(self.me, foe)
        prospects = matchup.shortlist(fight.dcv_of(foe, self.me), far, line == COVERED, body)
        left = target.standing.stun
        # No choice can cost him less than the risk of his safest.
        least_cost = self.danger.here(matchup.best_own_dcv)
        for prospect in prospects:
            plan = prospect.plan
            if is_fallen:
                gain = worth * _worth_on_the_fallen(prospect, body)
            elif plan.swing.maneuver.grab and len(fight.teams[fight.side_of[self.me]]) < 2:
                gain = worth * _worth_of_a_lone_grab(prospect, left, matchup.pace)
            else:
                gain = worth * prospect.willingness * prospect.worth(left)
            rival = self.best_shot if plan.style == RANGED and self.can_move else self.best
            is_outdone = rival is not None and gain - least_cost <= rival.worth
            if is_outdone and (self.place is None or plan.style != TOUCH or far <= plan.reach):
                continue
            if plan.is_unusual:
                gain *= self._fitness(plan, foe)
            if (
                gain <= 0.0
                or not self.can_use(plan, foe)
                or (target.standing.effects and _is_under(target, who, plan))
            ):
                continue
            choice = Choice(prospect, foe, gain, gain - self.cost_of(prospect))
            if plan.is_spread and not self._finds_another(choice):
                continue
            if self.place is not None and relation == APART:
                self._offer_on_the_map(choice, far, line, rise, is_fallen)
            elif plan.style != RUN_UP:
                self.offer(choice)

    def _fitness(self, plan: Plan, foe: int) -> float:
        """What the moment makes of a Haymaker or a push."""
        target, who = self.fight.cast[foe], self.who
        if plan.is_delayed:
            return (
                _WAITING_FOR_A_HAYMAKER if target.standing.stunned or is_entangled(target) else 0.0
            )
        is_the_last = len(self.fight.foes[self.fight.side_of[self.me]]) < 2
        if plan.end > who.standing.end and not is_the_last:
            return 0.0  # it would burn STUN, with other foes still to face
        return _PUSHING_WHILE_FRESH if 2 * who.standing.stun > who.sheet.values["stun"] else 1.0

    def _offer_on_the_map(
        self, choice: Choice, far: int, line: int, rise: int, is_fallen: bool
    ) -> None:
        plan, profile = choice.plan, self.fight.profile(self.me)
        can_move_first = self.can_move and self.halves == FULL_PHASE and plan.time <= HALF_PHASE
        is_level = profile.flies or abs(rise) <= plan.reach
        if plan.style == RANGED:
            can_be_made = line != BLOCKED and far <= plan.range
            is_simple = can_move_first and can_be_made and not plan.is_spread
            if is_simple and (self.best_shot is None or choice.worth > self.best_shot.worth):
                self.best_shot = choice
            is_level = True
        elif plan.style == TOUCH:
            can_be_made = far <= plan.reach and line != BLOCKED
            if (
                not can_be_made
                and can_move_first
                and is_level
                and not plan.is_spread
                and not plan.is_delayed
            ):
                can_be_made = far + max(0, rise) <= plan.reach + profile.half_move
                choice.is_out_of_reach = True
                if line == BLOCKED:
                    choice.worth -= _A_LONG_WAY_ROUND * choice.gain
        else:
            run = -(-far // profile.hex) - int(plan.action.verb != "move-through")
            has_room = plan.action.amount <= run < plan.longest_run_up
            is_near = far + max(0, rise) <= profile.run
            can_be_made = can_move_first and is_level and has_room and is_near and line != BLOCKED
        if can_be_made:
            self.offer(choice)
        elif is_level and not is_fallen and plan.style != RUN_UP:
            phases = 1.0 + far / (2.0 * max(1, profile.half_move))
            if choice.gain / phases > self.worth_of_closing_in:
                self.far_off, self.worth_of_closing_in = choice.target, choice.gain / phases

    def _finds_another(self, choice: Choice) -> bool:
        """Gives a plan that is spread over two foes its second, who has to be of the same kind."""
        fight, first = self.fight, choice.target
        if fight.still_in[fight.kind_of[first]] < 2 or not fight.is_in[first]:
            return False
        furthest = (
            choice.plan.reach if choice.plan.style == TOUCH else 2 * fight.distance(self.me, first)
        )
        for other in fight.teams[fight.side_of[first]]:
            is_alike = other != first and fight.kind_of[other] == fight.kind_of[first]
            if is_alike and fight.distance(self.me, other) <= furthest:
                choice.second_target = other
                return True
        return False

    def _weigh_help_for(self, friend: int) -> None:
        fight, who = self.fight, self.who
        ward = fight.cast[friend]
        is_helped = any(
            it.kind == HEALED or (it.kind in (AIDED, RESTORED) and it.source == who.name)
            for it in ward.standing.effects
        )
        if is_helped or is_dead(ward):
            return
        left, full = ward.standing.stun, max_stun(ward, fight.state.switches)
        for plan in fight.matchup(self.me, friend, FRIENDS).plans:
            if plan.action.push or not self.can_use(plan, friend):
                continue
            prospect = plan.prospect(0)
            restored = min(-prospect.harm, full - left)
            part = (max(0.0, left + restored) - max(0, left)) / max(
                1.0, left + restored, 0.5 * full
            )
            gain = fight.worths[friend] * (
                part - (LOST_ACTION * prospect.phases if left > 0 else 0.0)
            )
            if gain <= 0.0:
                continue
            choice = Choice(prospect, friend, gain, gain - self.cost_of(prospect))
            if self.place is None or friend == self.me:
                self.offer(choice)
            else:
                there = fight.state.places[ward.name]
                line, rise = (
                    fight.sight.between(self.place, there),
                    there.height - self.place.height,
                )
                self._offer_on_the_map(choice, fight.distance(self.me, friend), line, rise, True)


def _is_under(target: Character, who: Character, plan: Plan) -> bool:
    """Whether that power of his is at work on the target already."""
    for effect in target.standing.effects:
        is_his = effect.source == who.name and effect.power == plan.action.weapon
        if is_his and effect.kind in (RECURRING, CONTROLLED, OVER_TIME):
            return True
    return False


def _worth_on_the_fallen(prospect: Prospect, body_to_spare: int) -> float:
    """He gets one plain blow. Whoever will not kill uses nothing that could."""
    plan = prospect.plan
    is_plain = len(plan.hits) == 1 and plan.style != RUN_UP and not plan.hits[0].lasting
    is_lethal = prospect.willingness < 1.0 or plan.swing.attack.killing
    if (
        not is_plain
        or plan.is_unusual
        or plan.charges
        or plan.shots > 1
        or (is_lethal and body_to_spare != ANY_BODY)
    ):
        return 0.0
    return prospect.chance * share(2.0 * prospect.harm, _STUN_TO_STAY_DOWN)


def _worth_of_a_lone_grab(prospect: Prospect, left: int, pace: float) -> float:
    """With no friend to make use of the hold, a Phase won is worth only what he can do with one."""
    phases = prospect.phases * min(1.0, pace / LOST_ACTION)
    return prospect.willingness * prospect.chance * share(prospect.harm, left, phases)

"""The best that a fighter can do to somebody in this round, from where he stands or a step away."""

from typing import Final

from kayo.core.geometry.battle_map import Place
from kayo.core.state import map_of
from kayo.core.trace import SILENT
from kayo.games.faserip.lab.tactics.fight import Fight
from kayo.games.faserip.lab.tactics.plans import Plan
from kayo.games.faserip.rules.character.condition import (
    endurance_rank,
    grip_on,
    is_dead,
    mystic_health,
)
from kayo.games.faserip.rules.character.effects import has_full_hold
from kayo.games.faserip.rules.combat.attack import LOWERING_A_KILL
from kayo.games.faserip.rules.positions.figures import lifts
from kayo.games.faserip.rules.positions.measuring import distance_between
from kayo.games.faserip.rules.positions.ranging import ranged_shift
from kayo.games.faserip.rules.state import Action
from kayo.games.faserip.rules.turns.movement import means_of_moving, speed_now
from kayo.lab.simulator import NOBODY
from kayo.lab.worth import AGAINST_HIS_CODE

_PLAIN: Final = Action("shoot")
# An overcast costs a rank of Endurance, and so -2CS from then on.
_OVERCASTING: Final = 0.5
_RISKING_A_KILL: Final = 0.7  # with a blast, to one who will not kill
_A_STEP: Final = 0.02  # what moving first takes off a choice, so that nobody moves for nothing
_HARM_TO_A_FRIEND: Final = 4.0  # against 1 for the same harm to a foe


class Choice:
    def __init__(self, plan: Plan, target: int, part: float, worth: float) -> None:
        self.plan = plan
        self.target = target
        self.part = part  # of felling the target
        self.worth = worth  # to his side, once what it costs him is taken off
        self.is_out_of_reach = False  # until he has made a half move


class Mobility:
    def __init__(self, fight: Fight, fighter: int) -> None:
        who = fight.cast[fighter]
        means = means_of_moving(fight.state, who, _PLAIN)
        self.speed = 0 if grip_on(who) else speed_now(fight.state, who, means)
        self.flies = means is not None and lifts(means)

    def can_get_to(self, start: Place, end: Place, areas: int) -> bool:
        return distance_between(start, end) <= areas and (self.flies or start.height == end.height)


class Deliberation:
    """One fighter's weighing of one round."""

    def __init__(self, fight: Fight, me: int, targets: list[int]) -> None:
        self.fight = fight
        self.me = me
        self.who = fight.cast[me]
        self.targets = targets
        self.place = fight.state.places.get(self.who.name)
        self.refused: list[Plan] = []
        self.best: Choice | None = None
        self.best_shot: Choice | None = None  # that he could make from another place
        self.far_off = NOBODY  # the likeliest foe who is too far away for anything yet
        self.worth_of_closing_in = 0.0

    def weigh(self) -> None:
        self.best = self.best_shot = None
        if self.place is None:
            for foe in self.targets:
                self.offer(self.best_against(foe, 0, 0))
            return
        mobility = Mobility(self.fight, self.me)
        for foe in self.targets:
            self._weigh_on_the_map(foe, self.place, mobility)

    def offer(self, choice: Choice | None) -> None:
        if choice is not None and (self.best is None or choice.worth > self.best.worth):
            self.best = choice

    def _weigh_on_the_map(self, foe: int, here: Place, mobility: Mobility) -> None:
        state, who, target = self.fight.state, self.who, self.fight.cast[foe]
        there = state.places[target.name]
        far, has_moved = distance_between(here, there), who.standing.half_moves > 0
        if not far or map_of(state).in_sight(here, there):
            shift = ranged_shift(state, who, Action("shoot", who.name), target, False, SILENT)
            can_charge = not has_moved and mobility.can_get_to(here, there, mobility.speed)
            shot = self.best_against(foe, far, shift, can_charge)
            self.offer(shot)
            if shot is not None and (shot.plan.is_close or shot.plan.is_a_charge):
                # He may do better still by getting away, and shooting.
                shot = self.best_against(foe, max(1, far), 0)
            if shot is not None and (self.best_shot is None or shot.worth > self.best_shot.worth):
                self.best_shot = shot
            if not far and shift:
                self.offer(self.best_against(foe, 0, 0, only_close=True))
        close = self.best_against(foe, 0, 0) if far else None
        if close is None:
            return
        if self.best_shot is not None and not Mobility(self.fight, foe).can_get_to(
            there, here, far
        ):
            close.worth -= self._risk_in_reach_of(foe, far)
        if not has_moved and mobility.can_get_to(here, there, mobility.speed // 2):
            close.is_out_of_reach, close.worth = True, close.worth - _A_STEP * abs(close.worth)
            self.offer(close)
        elif mobility.flies or here.height == there.height or not close.plan.is_close:
            worth = close.worth / (1.0 + far / max(1, mobility.speed))
            if worth > self.worth_of_closing_in:
                self.far_off, self.worth_of_closing_in = foe, worth

    def _risk_in_reach_of(self, foe: int, far: int) -> float:
        """What he stands to lose by coming down to one who could not have come up to him."""
        fight, me, left = self.fight, self.me, self.who.standing.health
        near = fight.matchup(foe, me).ranked(left)
        from_afar = [
            it for it in fight.matchup(foe, me, far).ranked(left) if not it.plan.is_a_charge
        ]
        more = (near[0].worth if near else 0.0) - (from_afar[0].worth if from_afar else 0.0)
        return fight.caution[me] * fight.worths[me] * max(0.0, more)

    def best_against(
        self, foe: int, areas: int, shift: int, can_charge: bool = False, only_close: bool = False
    ) -> Choice | None:
        fight, me = self.fight, self.me
        left, foes_worth = fight.cast[foe].standing.health, fight.worth_to(me, foe)
        own_worth = fight.worths[me] if fight.is_in[me] else 0.0
        best: Choice | None = None
        for prospect in fight.matchup(me, foe, areas, shift).ranked(left):
            plan, gain = prospect.plan, foes_worth * prospect.worth
            if (
                best is not None
                and gain <= best.worth
                and not plan.is_area
                and not fight.has_areas[me]
            ):
                break
            is_unfit = (plan.is_a_charge and not can_charge) or (only_close and not plan.is_close)
            if is_unfit or (self.refused and plan in self.refused):
                continue
            if plan.is_area:
                gain += self._others_in_its_area(plan, foe)
            gain *= self._willingness(plan, foe)
            if gain > 0.0:
                worth = gain - own_worth * (
                    plan.own_loss + plan.own_damage / self.who.standing.health
                )
                if best is None or worth > best.worth:
                    best = Choice(plan, foe, prospect.worth, worth)
        return best

    def _willingness(self, plan: Plan, foe: int) -> float:
        who, fight, part = self.who, self.fight, 1.0
        if plan.action.verb == "squeeze" and not has_full_hold(who.name, fight.cast[foe]):
            return 0.0
        if plan.casts and mystic_health(who, fight.state.switches) == 0:
            # The last rank would put him out.
            part = _OVERCASTING if endurance_rank(who) > 1 and plan.action.attacks == 1 else 0.0
        if not fight.conduct[self.me].no_kill or not (plan.may_kill or plan.is_deadly):
            return part
        can_lower = who.standing.karma >= LOWERING_A_KILL and plan.action.attacks == 1
        if not plan.is_deadly:
            return part if can_lower else part * _RISKING_A_KILL
        is_safe = can_lower and plan.most_damage < fight.cast[foe].standing.health
        return part if is_safe else part * AGAINST_HIS_CODE

    def _others_in_its_area(self, plan: Plan, foe: int) -> float:
        fight, places, total = self.fight, self.fight.state.places, 0.0
        struck = places.get(fight.cast[foe].name)
        for other, victim in enumerate(fight.cast):
            if other == foe or struck is None or places[victim.name] != struck or is_dead(victim):
                continue
            part = 0.0
            for prospect in fight.matchup(self.me, other).ranked(max(1, victim.standing.health)):
                if prospect.plan.action.power == plan.action.power:
                    part = max(part, prospect.worth)
            if other == self.me or not fight.is_foe(self.me, other):
                total -= _HARM_TO_A_FRIEND * part * max(fight.worths[other], 1.0 / len(fight.cast))
            elif fight.is_in[other]:
                total += fight.worths[other] * part
        return total

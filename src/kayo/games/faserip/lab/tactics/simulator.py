"""A fighter's round, from getting ready to the choice that he makes, and his target's answer."""

from dataclasses import replace
from typing import Final

from kayo.core.trace import SILENT
from kayo.games.faserip.lab.tactics.choices import Choice, Deliberation, Mobility
from kayo.games.faserip.lab.tactics.fight import Fight
from kayo.games.faserip.lab.tactics.moving import close_in, takes_a_better_place
from kayo.games.faserip.lab.tactics.plans import Plan, color_to_seek
from kayo.games.faserip.rules import referee
from kayo.games.faserip.rules.character.condition import (
    HOLD,
    endurance_rank,
    grip_on,
    mystic_health,
)
from kayo.games.faserip.rules.combat.attack import LOWERING_A_KILL
from kayo.games.faserip.rules.feats import least_karma
from kayo.games.faserip.rules.karma.ledger import karma_for_rolls
from kayo.games.faserip.rules.powers.magic import spell_cost
from kayo.games.faserip.rules.ranks import GREEN, YELLOW
from kayo.games.faserip.rules.state import Action
from kayo.lab.encounter import BYSTANDER, SIMPLE
from kayo.lab.simulator import NOBODY
from kayo.lab.worth import LOST_ACTION, price_of_defending

_NEXT: Final = Action("next")
_NEXT_ROUND: Final = Action("next-round")
_MOST_REFUSALS: Final = 4
_ROUNDS_OF_A_SPELL: Final = 3  # for which he expects to need it
_WORTH_THE_WALK: Final = 3.0  # times what he can do from where he is
_RANKS_FROM_DEATH: Final = 2  # at which a dying player character's friends go to him


class FaseripSimulator(Fight):
    def move_on(self) -> None:
        up = referee.is_up(self.state)
        if not up:
            self.do(_NEXT_ROUND)
        elif not self.takes_action(self.index_of[up]) and not self.is_over():
            self.do(_NEXT)

    def takes_action(self, me: int) -> bool:
        """Returns whether he has done anything, which may have left him his action."""
        who, conduct = self.cast[me], self.conduct[me]
        if who.standing.effects or not self.is_in[me]:
            self._shakes_off_control(me)
            if self.is_over() or self.is_down(me) or conduct.style == BYSTANDER:
                return False
            if grip_on(who) == HOLD:
                return self.tries_deed(me, Action("escape", who.name), "escape")
        if conduct.flee and not grip_on(who):
            leave = Action("leave", targets=[who.name])
            if self.flees(me, who.standing.health, who.sheet.health(), leave):
                return True
        targets = self.targets_of(me)
        if not self.is_in[me]:
            targets = [it for it in targets if it != me]
        if conduct.style == SIMPLE:
            return self._simply_strikes(me, targets[0])
        return self._does_his_best(Deliberation(self, me, targets))

    def _simply_strikes(self, me: int, foe: int) -> bool:
        blow = Action("blunt", self.cast[me].name, [self.cast[foe].name])
        blow.ambush = blow.blindside = self.conduct[me].ambush and not self.has_attacked[me]
        if self.tries_deed(me, blow, "blunt"):
            self.count_attack(me)
            return True
        return bool(self.state.places) and close_in(self, me, foe)

    def _shakes_off_control(self, me: int) -> None:
        """An order to fight his friends gives him one more save."""
        is_controlled = self.controller_of(me) != NOBODY
        if is_controlled and not self.has_resisted[me]:
            self.tries(Action("resist", self.cast[me].name))
        if is_controlled or self.has_resisted[me]:
            self.has_resisted[me] = self.controller_of(me) != NOBODY
            self.take_stock()

    def _does_his_best(self, thought: Deliberation) -> bool:
        me = thought.me
        is_himself = self.is_in[me]
        for _ in range(_MOST_REFUSALS):
            thought.weigh()
            best = thought.best
            worth = 0.0 if best is None else best.worth
            if is_himself and not thought.refused and self._has_better_to_do(thought, worth):
                return True
            # One who has stepped back for a shot takes it, and does not step forward again.
            is_fresh = not thought.who.standing.half_moves
            is_far_better = best is None or (
                is_fresh and thought.worth_of_closing_in > _WORTH_THE_WALK * worth
            )
            if is_far_better and thought.far_off != NOBODY and close_in(self, me, thought.far_off):
                return True
            if best is None:
                break
            if close_in(self, me, best.target) if best.is_out_of_reach else self._attacks(me, best):
                return True
            thought.refused.append(best.plan)
        return self.tries_deed(me, Action("dodge", thought.who.name), "dodge")

    def _has_better_to_do(self, thought: Deliberation, worth: float) -> bool:
        me = thought.me
        if self.has_fallen_friends(me) and self._saves_a_life(me):
            return True
        if not thought.who.sheet.powers:
            return False
        foe = thought.targets[0] if thought.best is None else thought.best.target
        if self._raises_a_power(me, foe, worth) or (self.can_heal[me] and self._heals(me, worth)):
            return True
        return takes_a_better_place(thought)

    def has_fallen_friends(self, me: int) -> bool:
        return (
            self.cast[me].pc
            and len(self.teams[self.side_of[me]]) < self.side_sizes[self.side_of[me]]
        )

    def _saves_a_life(self, me: int) -> bool:
        for friend in self.contenders:
            dying = self.cast[friend]
            is_ours = dying.pc and self.side_of[friend] == self.side_of[me]
            if is_ours and dying.standing.dying and endurance_rank(dying) <= _RANKS_FROM_DEATH:
                aid = Action("aid", self.cast[me].name, [dying.name])
                return self.tries_deed(me, aid, "aid") or (
                    self.distance(me, friend) > 0 and close_in(self, me, friend)
                )
        return False

    def _raises_a_power(self, me: int, foe: int, worth: float) -> bool:
        """A switch is free. A spell takes his action, and lasts while he can pay for it."""
        who = self.cast[me]
        for boon in self.forecasts.boons(self.profile(me), self.profile(foe)):
            name = boon.action.power
            if boon.action.verb == "cast":
                left, cost = (
                    mystic_health(who, self.state.switches),
                    spell_cost(who, who.sheet.powers[name], SILENT),
                )
                rounds = (
                    _ROUNDS_OF_A_SPELL
                    if left is None
                    else min(_ROUNDS_OF_A_SPELL, left // max(1, 2 * cost))
                )
                if self.worths[me] * rounds * boon.gain * self._round_of_danger(me, foe) <= worth:
                    continue
            if self.tries_deed(me, replace(boon.action, actor=who.name), name):
                return True
        return False

    def _round_of_danger(self, me: int, foe: int) -> float:
        attacks = self.matchup(foe, me).ranked(self.cast[me].standing.health)
        return max(LOST_ACTION, attacks[0].worth if attacks else 0.0)

    def _heals(self, me: int, worth: float) -> bool:
        for friend in self.teams[self.side_of[me]]:
            ward = self.cast[friend]
            left, full = ward.standing.health, ward.sheet.health()
            if left == full or self.distance(me, friend):
                continue
            for plan in self.matchup(me, friend).plans:
                restored = 0.0
                for result, chance in plan.results.chances.items():
                    restored += chance * min(full - left, -result.damage)
                is_better = (
                    restored > 0.0 and self.worths[friend] * restored / (left + restored) > worth
                )
                action = replace(plan.action, actor=self.cast[me].name, targets=[ward.name])
                if is_better and self.tries_deed(me, action, plan.deed):
                    return True
        return False

    def _attacks(self, me: int, choice: Choice) -> bool:
        action = self._action_for(me, choice)
        is_an_ambush = self.conduct[me].ambush and not self.has_attacked[me]
        if is_an_ambush:
            action = replace(action, ambush=True, blindside=True)
        if not self._is_routine(me, choice) and not self.is_legal(action):
            return False
        self.count_attack(me)
        if not is_an_ambush:
            self.answer(me, choice)
        self.count(me, choice.plan.deed)
        self.do(action)
        return True

    def _is_routine(self, me: int, choice: Choice) -> bool:
        """The rules allowed it to his profile, and with no map or effects nothing else bears."""
        if self.state.places or choice.plan.casts:
            return False
        if self.cast[me].standing.effects or self.cast[choice.target].standing.effects:
            return False
        return not any(it.standing.effects for it in self.state.who_may_have_powers())

    def _karma_of(self, fighter: int) -> int:
        """What he would spend. One of a squad is no story's hero, and spends none."""
        who = self.cast[fighter]
        is_free = not who.squad and self.is_in[fighter] and self.conduct[fighter].style != SIMPLE
        karma = karma_for_rolls(who) if is_free else 0
        return karma if karma and karma >= least_karma(who, SILENT) else 0

    def _action_for(self, me: int, choice: Choice) -> Action:
        """With the Karma that each of the two declares."""
        plan, who, target = choice.plan, self.cast[me], self.cast[choice.target]
        karma, sought = self._karma_of(me), 0
        spares = self.conduct[me].no_kill and plan.may_kill
        if karma:
            worth = self.worths[choice.target]
            sought = color_to_seek(
                plan, target.standing.health, worth, karma, least_karma(who, SILENT)
            )
            sought = min(sought, YELLOW) if spares else sought
        lowers = spares and who.standing.karma >= LOWERING_A_KILL
        guards = not plan.is_area and self._karma_of(choice.target) > 0
        overcasts = plan.casts and mystic_health(who, self.state.switches) == 0
        key = (
            (me * len(self.cast) + choice.target) * 32
            + sought * 8
            + lowers * 4
            + guards * 2
            + overcasts
        )
        action = plan.made.get(key)
        if action is None:
            # The map measures the range and the shifts.
            action = replace(plan.action, actor=who.name, targets=[target.name], areas=1, shifts={})
            action.karma = karma_against(plan) if guards else {}
            if sought:
                action.karma["roll"] = sought
            action.lower, action.overcast = YELLOW if lowers else None, overcasts
            plan.made[key] = action
        return action

    def answer(self, attacker: int, choice: Choice) -> None:
        """A defence costs the target his action, so it must save more than he would do with it."""
        me, plan = choice.target, choice.plan
        who, weight = self.cast[me], self.caution[me] * self.worths[me]
        if (
            who.standing.acted
            or who.standing.stunned_for
            or not weight
            or plan.action.verb == "squeeze"
        ):
            return
        price = price_of_defending(
            self._worth_of_acting(me, attacker), len(self.teams[self.side_of[me]]) > 1
        )
        if weight * choice.part <= price:
            return
        answers = self.forecasts.answers_to(plan)
        if answers and weight * choice.part * (1.0 - answers[0].lets_through) > price:
            defence = answers[0].action
            foe = [self.cast[attacker].name] if defence.targets else []
            self.tries_deed(me, replace(defence, actor=who.name, targets=foe), defence.verb)

    def _worth_of_acting(self, me: int, foe: int) -> float:
        far, places = self.distance(me, foe), self.state.places
        if far:
            mobility = Mobility(self, me)
            start, end = places[self.cast[me].name], places[self.cast[foe].name]
            far = 0 if mobility.can_get_to(start, end, mobility.speed) else far
        attacks = self.matchup(me, foe, far).ranked(self.cast[foe].standing.health)
        attacks = [it for it in attacks if not it.plan.is_a_charge] if far else attacks
        worth = self.worths[foe] * attacks[0].worth if attacks else 0.0
        foes = len(self.foes[self.side_of[me]])
        # He might have gone for somebody else.
        return worth if foes == 1 else max(worth, 0.5 * self.threats[me] / foes)


def karma_against(plan: Plan) -> dict[str, int]:
    """The colours that keep its target alive, awake and himself."""
    karma = {"kill": YELLOW if plan.is_deadly else GREEN, "stun": GREEN}
    if plan.results.save_needs:
        karma["save"] = plan.results.save_needs
    return karma

"""How a simulated FASERIP fighter chooses. Harm is weighed against the Health that is left."""

from dataclasses import replace
from typing import Final

from kayo.core.trace import SILENT
from kayo.games.faserip.lab.plans import AttackPlan, plans_for
from kayo.games.faserip.rules import referee
from kayo.games.faserip.rules.character.condition import (
    HOLD,
    endurance_rank,
    grip_on,
    is_dead,
    is_out,
    mystic_health,
)
from kayo.games.faserip.rules.character.effects import is_lost, spell_effect
from kayo.games.faserip.rules.character.sheet import SPELL, Sheet
from kayo.games.faserip.rules.house_rules import Switches
from kayo.games.faserip.rules.powers.magic import spell_cost
from kayo.games.faserip.rules.state import Action, Character, Clock, Standing, new_standing
from kayo.lab.encounter import BYSTANDER, SIMPLE, Encounter
from kayo.lab.simulator import Simulator

_NEXT: Final = Action("next")
_NEXT_ROUND: Final = Action("next-round")


class FaseripSimulator(Simulator[Switches, Sheet, Standing, Clock, Action]):
    def __init__(self, encounter: Encounter[Switches, Sheet, Standing, Clock]) -> None:
        names = [fighter.name for fighter in encounter.fighters]
        super().__init__(
            encounter,
            new_standing,
            Action("fight", targets=names),
            {"out", "dies", "wakes", "dying"},
        )
        self._shields = [_best_shield(who) for who in self.cast]
        self._plans: dict[int, list[AttackPlan]] = {}
        self._actions: list[dict[AttackPlan, dict[int, Action]]] = [{} for _ in self.cast]
        self._first_round: int = 1 if encounter.clock is None else encounter.clock.round

    def begin(self) -> None:
        pass

    def master_of(self, fighter: int) -> int:
        return -1

    def distance(self, first: int, second: int) -> int:
        return 0

    def _set_up(self) -> None:
        super()._set_up()
        self.state.map, self.state.places = None, {}

    def enemies_of(self, me: int) -> list[int]:
        return [it for it in self.contenders if self.side_of[it] != self.side_of[me]]

    def foes_of(self, me: int, most: int) -> list[int]:
        return self.foes[self.side_of[me]][:most]

    def friends_of(self, me: int, most: int) -> list[int]:
        return self.teams[self.side_of[me]][:most]

    def is_down(self, fighter: int) -> bool:
        return is_out(self.cast[fighter])

    def is_killed(self, fighter: int) -> bool:
        who = self.cast[fighter]
        return who.standing.dying or is_dead(who)

    def vigour(self, fighter: int) -> int:
        standing = self.cast[fighter].standing
        return standing.health + 10_007 * standing.stunned_for

    def length(self) -> int:
        clock = self.state.clock
        assert clock is not None
        return 12 * (clock.round - self._first_round + 1)

    def is_legal(self, action: Action) -> bool:
        return referee.refusal(self.state, action) is None

    def perform(self, action: Action) -> None:
        referee.perform(self.state, action, self.dice, self.watch)

    def move_on(self) -> None:
        up = referee.is_up(self.state)
        if not up:
            self.do(_NEXT_ROUND)
        elif not self._acts(self.index_of[up]):
            self.do(_NEXT)

    def _acts(self, me: int) -> bool:
        who, style = self.cast[me], self.conduct[me].style
        if style == BYSTANDER:
            return False
        if grip_on(who) == HOLD:
            return self.tries(Action("escape", who.name))
        foes = self.targets_of(me)
        if style == SIMPLE:
            return self.tries(Action("blunt", who.name, [self.cast[foes[0]].name]))
        best, target, worth = None, foes[0], 0.0
        for foe in foes:
            plan = self._best_plan(me, foe)
            if plan is not None and self._worth(plan, foe) > worth:
                best, target, worth = plan, foe, self._worth(plan, foe)
        if self._shield_worth(me, target) > worth:
            return self.tries(Action("cast", who.name, power=self._shields[me]))
        if best is None:
            # A gun that does more harm to him than to the foe is still better than nothing.
            last_resort = self._plans_against(me, target, False)
            best = last_resort[0] if last_resort else None
        return best is not None and self._attacks(me, best, target)

    def _attacks(self, me: int, plan: AttackPlan, target: int) -> bool:
        who, made = self.cast[me], self._actions[me].setdefault(plan, {})
        if target not in made:
            made[target] = replace(plan.action, actor=who.name, targets=[self.cast[target].name])
        action = made[target]
        if plan.casts and mystic_health(who, self.state.switches) == 0:
            action = replace(action, overcast=True)
        self.count(me, action.verb)
        if not self.is_legal(action):
            return self.tries(Action("blunt", who.name, action.targets))
        self._answer(target, me, plan)
        self.do(action)
        return True

    def _plans_against(self, me: int, foe: int, shielded: bool) -> list[AttackPlan]:
        key = 2 * (self.kind_of[me] * len(self.cast) + self.kind_of[foe]) + (1 if shielded else 0)
        found = self._plans.get(key)
        if found is None:
            name, other = self.cast[me].name, self.cast[foe].name
            shield = self._shields[foe] if shielded else ""
            found = self._plans[key] = plans_for(self.state, name, other, shield)
        return found

    def _best_plan(self, me: int, foe: int) -> AttackPlan | None:
        who, best, worth = self.cast[me], None, 0.0
        shielded = spell_effect(self.cast[foe], self._shields[foe]) is not None
        for plan in self._plans_against(me, foe, shielded):
            value = self._worth(plan, foe)
            if plan.casts and mystic_health(who, self.state.switches) == 0:
                # A rank costs -2CS from then on, and the last would put him out.
                value *= 0.5 if endurance_rank(who) > 1 and plan.action.attacks == 1 else 0.0
            if value > worth and not is_lost(who, plan.action.power):
                best, worth = plan, value
        return best

    def _worth(self, plan: AttackPlan, foe: int) -> float:
        taken = plan.harm / (1.0 + plan.backfires) / self.cast[foe].standing.health
        return taken - plan.self_defeat

    def _shield_worth(self, me: int, foe: int) -> float:
        """What a sustained spell would save over the next few rounds, if he can pay for them."""
        who, shield = self.cast[me], self._shields[me]
        if not shield or spell_effect(who, shield) is not None:
            return 0.0
        left = mystic_health(who, self.state.switches)
        cost = spell_cost(who, who.sheet.powers[shield], SILENT)
        rounds = 3 if left is None else min(3, left // max(1, 2 * cost))
        bare, screened = self._plans_against(foe, me, False), self._plans_against(foe, me, True)
        saved = (bare[0].harm if bare else 0.0) - (screened[0].harm if screened else 0.0)
        return self.caution[me] * rounds * saved / who.standing.health

    def _answer(self, me: int, attacker: int, plan: AttackPlan) -> None:
        """A defence costs his action, so it must save more than he would do with that."""
        who = self.cast[me]
        if not plan.answer or who.standing.acted or self.conduct[me].style == SIMPLE:
            return
        own = None if self.conduct[me].style == BYSTANDER else self._best_plan(me, attacker)
        cost = 0.0 if own is None else self._worth(own, attacker)
        # Defending for ever wins nothing, so it has to be well worth it.
        if self.caution[me] * plan.saved / who.standing.health > 2 * cost:
            foe = [self.cast[attacker].name] if plan.answer == "evade" else []
            self.tries(Action(plan.answer, who.name, foe))


def _best_shield(who: Character) -> str:
    best, number = "", 0
    for power in who.sheet.powers.values():
        if power.kind == SPELL and power.shield and power.sustained and power.number > number:
            best, number = power.name, power.number
    return best

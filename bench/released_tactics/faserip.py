"""A FASERIP fight in which one side chooses as release 0.1.0 did."""

from dataclasses import replace

from kayo.games.faserip.lab.tactics.choices import Choice
from kayo.games.faserip.lab.tactics.moving import close_in
from kayo.games.faserip.lab.tactics.simulator import FaseripSimulator, karma_against
from kayo.games.faserip.rules.character.condition import (
    HOLD,
    endurance_rank,
    grip_on,
    mystic_health,
)
from kayo.games.faserip.rules.combat.columns import CHARGING, WRESTLING
from kayo.games.faserip.rules.combat.swing import declared_swing
from kayo.games.faserip.rules.state import Action


class AgainstTheRelease(FaseripSimulator):
    def __init__(self, encounter):
        super().__init__(encounter)
        self.is_old = [False for _ in self.cast]  # for each fighter, whether he chooses in that way

    def old_plans(self, me, foe):
        """The best first, each with its harm in Health. A Stun or a knockout counts as some."""
        matchup = self.matchup(me, foe)
        found = []
        for plan in matchup.plans:
            swing = (
                None
                if plan.action.verb == "squeeze"
                else declared_swing(plan.pair.actor, plan.action)
            )
            if (
                swing is None
                or swing.column.reach in (CHARGING, WRESTLING)
                or swing.column.at_range
            ):
                continue
            harm = sum(
                chance
                * (
                    it.damage
                    + matchup.full_health * (1.0 if it.fells else min(1, it.rounds_lost) / 4)
                )
                for it, chance in plan.results.chances.items()
            )
            if harm > 0:
                found.append((harm, plan))
        return sorted(found, key=lambda it: -it[0])

    def weighed(self, me, foe):
        who = self.cast[me]
        for harm, plan in self.old_plans(me, foe):
            worth = harm / self.cast[foe].standing.health - plan.own_loss
            if plan.casts and mystic_health(who, self.state.switches) == 0:
                worth *= 0.5 if endurance_rank(who) > 1 and plan.action.attacks == 1 else 0.0
            yield worth, plan, foe

    def takes_action(self, me):
        who = self.cast[me]
        if not self.is_old[me] or self.controller_of(me) >= 0 or not self.is_in[me]:
            return super().takes_action(me)
        if grip_on(who) == HOLD:
            return self.tries(Action("escape", who.name))
        ranked = sorted(
            (it for foe in self.targets_of(me) for it in self.weighed(me, foe)),
            key=lambda it: -it[0],
        )
        for _, plan, foe in ranked:
            is_dry = plan.casts and mystic_health(who, self.state.switches) == 0
            action = replace(
                plan.action, actor=who.name, targets=[self.cast[foe].name], overcast=is_dry
            )
            if self._karma_of(foe) and not plan.is_area:
                action.karma = karma_against(plan)
            if self.is_legal(action):
                super().answer(
                    me, Choice(plan, foe, plan.worth(self.cast[foe].standing.health), 0.0)
                )
                self.do(action)
                return True
            if self.state.places and self.is_level_with(me, foe) and close_in(self, me, foe):
                return True
        return False

    def is_level_with(self, me, foe):
        return len({self.state.places[self.cast[it].name].height for it in (me, foe)}) == 1

    def _karma_of(self, fighter):
        return 0 if self.is_old[fighter] else super()._karma_of(fighter)

    def answer(self, attacker, choice):
        me = choice.target
        if not self.is_old[me]:
            super().answer(attacker, choice)
            return
        if self.cast[me].standing.acted or choice.plan.action.verb == "squeeze":
            return
        cost = max((worth for worth, _, _ in self.weighed(me, attacker)), default=0.0)
        answers = self.forecasts.answers_to(choice.plan)
        if answers and choice.part * (1.0 - answers[0].lets_through) > 2 * cost:
            foe = [self.cast[attacker].name] if answers[0].action.targets else []
            self.tries(replace(answers[0].action, actor=self.cast[me].name, targets=foe))

"""A fighter's Phase, from getting ready to the choice that he makes."""

from dataclasses import replace
from typing import Final

from kayo.games.hero.lab.tactics.answers import way_out
from kayo.games.hero.lab.tactics.areas import weigh_areas
from kayo.games.hero.lab.tactics.choices import NOTHING, STUN_FOR_AN_END_SHORT, Choice, Deliberation
from kayo.games.hero.lab.tactics.fight import Fight
from kayo.games.hero.lab.tactics.moving import close_in, takes_a_better_place
from kayo.games.hero.lab.tactics.pairs import HELD
from kayo.games.hero.lab.tactics.plans import AREA, RANGED, RUN_UP, TOUCH
from kayo.games.hero.lab.tactics.reacting import answer, best_answer, price_of_a_phase
from kayo.games.hero.rules.character.condition import (
    current,
    is_down,
    is_entangled,
    is_on,
    max_stun,
)
from kayo.games.hero.rules.character.lasting import is_switched_on
from kayo.games.hero.rules.combat.combat_value import halved
from kayo.games.hero.rules.combat.kept import Kept
from kayo.games.hero.rules.combat.maneuvers import FULL_PHASE
from kayo.games.hero.rules.combat.preparation import stands_plainly
from kayo.games.hero.rules.complications.rage import quarry_of
from kayo.games.hero.rules.positions.aiming.measured import measured
from kayo.games.hero.rules.state import Action, Clock, copy_of
from kayo.games.hero.rules.travel.run_ups import plan_run_up
from kayo.games.hero.rules.turns.recovery import needs_rest
from kayo.games.hero.rules.upkeep.recurring import running_attacks
from kayo.games.hero.rules.upkeep.switches import kept_up_by
from kayo.lab.encounter import BYSTANDER, SIMPLE
from kayo.lab.simulator import NOBODY

_NEXT: Final = Action("next")
_MOST_REFUSALS: Final = 4
_WORTH_STRUGGLING: Final = 0.35  # the chance of getting free
# Any damage spoils a Recovery, and resting wins nothing by itself.
_RESTING: Final = 0.5
_WORTH_THE_WALK: Final = 3.0  # times what he can do from where he is


class HeroSimulator(Fight):
    def move_on(self) -> None:
        clock = self.state.clock
        assert clock is not None
        if self.holders and self._holder_acts(clock):
            return
        if not clock.up:
            self.do(_NEXT)
            return
        me = self.index_of[clock.up]
        if not self.takes_phase(me, self.cast[me].standing.halves) and not self.is_over():
            self.do(_NEXT)

    def _holder_acts(self, clock: Clock) -> bool:
        """He has kept his action for a defence. Once no foe is left to act, he attacks with it."""
        self.holders = [it for it in self.holders if self.cast[it].standing.held]
        for me in self.holders:
            is_waiting = self.held_at == self.state.now and self._foes_to_come(me, clock)
            if not is_waiting or clock.last_call == self.cast[me].name:
                if self.takes_phase(me, self.cast[me].standing.held):
                    return True
                self.holders = [it for it in self.holders if it != me]
        return False

    def _foes_to_come(self, me: int, clock: Clock) -> list[int]:
        """Those who have yet to act in this Segment."""
        coming = [self.index_of[name] for name in [clock.up, *clock.queue] if name]
        return [it for it in coming if self.is_in[it] and self.side_of[it] != self.side_of[me]]

    def takes_phase(self, me: int, halves: int) -> bool:
        """Returns whether he has done anything that takes time."""
        who, conduct = self.cast[me], self.conduct[me]
        standing = who.standing
        if conduct.style == BYSTANDER:
            return False
        if standing.effects or not self.is_in[me]:
            self.take_stock()  # a hold on his mind may have ended without a word
            if self.is_over():
                return True
        if conduct.flee and self._flees(me):
            return True
        if who.sheet.sustained:
            self._see_to_powers(me)
        is_caught = bool(standing.grabbed_by or standing.bound_to) or (
            bool(standing.effects) and is_entangled(who)
        )
        if (
            standing.prone
            and halves == FULL_PHASE
            and not is_caught
            and self.tries(Action("stand", who.name))
        ):
            return True
        quarry = quarry_of(self.state, who) if standing.effects else ""
        targets = [self.index_of[quarry]] if quarry in self.index_of else self.targets_of(me)
        if conduct.style == SIMPLE:
            return self._simply_strikes(me, targets[0], halves)
        levels = self.readiness[me].levels
        if levels and not standing.levels:
            self.tries(Action("levels", who.name, amounts=levels))
        if standing.dropped and halves == FULL_PHASE and self.tries(Action("pick-up", who.name)):
            return True
        if standing.grabbing:
            targets = self._with_his_captive(me, targets)
        if is_caught and self._struggles(me, halves, targets):
            return True
        return self._does_his_best(me, halves, targets, not quarry and self.is_in[me])

    def _with_his_captive(self, me: int, targets: list[int]) -> list[int]:
        """He lets go of one who is out of the fight."""
        who = self.cast[me]
        held = self.index_of.get(who.standing.grabbing, NOBODY)
        if held != NOBODY and self.is_in[held]:
            return [held, *[it for it in targets if it != held]]
        self.tries(Action("release", who.name))
        return targets

    def _flees(self, me: int) -> bool:
        who = self.cast[me]
        if who.standing.grabbed_by or is_entangled(who):
            return False
        return self.flees(
            me, who.standing.stun, current(who, "stun"), Action("leave", targets=[who.name])
        )

    def _see_to_powers(self, me: int) -> None:
        who, ready = self.cast[me], self.readiness[me]
        for name in ready.powers_on:
            switch = who.sheet.sustained[name]
            if not is_on(who, name) and switch.end + switch.end_to_start <= who.standing.end:
                self.tries_deed(me, Action("power", who.name, subject=name, amount=1), name)
        if not who.standing.effects:
            return
        idle = [name for name in ready.powers_off if is_switched_on(who, name)]
        for name in running_attacks(who):
            if all(is_down(victim) for victim, _ in kept_up_by(self.state, who, name)):
                idle.append(name)
        for name in idle:
            self.tries(Action("power", who.name, subject=name))

    def _simply_strikes(self, me: int, foe: int, halves: int) -> bool:
        who = self.cast[me]
        if is_entangled(who):
            return self.tries_deed(me, Action("escape", who.name), "escape")
        blow = Action("strike", who.name, [self.cast[foe].name])
        blow.ambush = self.conduct[me].ambush and not self.has_attacked[me]
        if self.tries_deed(me, blow, "strike"):
            self.count_attack(me)
            return True
        return self.state.map is not None and close_in(self, me, foe, halves, False)

    def _struggles(self, me: int, halves: int, targets: list[int]) -> bool:
        """He tries to get free, unless he has little hope of that and can attack as he is."""
        who = self.cast[me]
        holders = [self.index_of[it] for it in who.standing.grabbed_by if it in self.index_of]
        is_held = bool(holders) and not is_entangled(who)
        found = way_out(
            self.matchup(me, holders[0], HELD) if is_held else self.matchup(me, targets[0])
        )
        if 1.0 - found.lets_through < _WORTH_STRUGGLING and not who.standing.bound_to:
            thought = Deliberation(self, me, halves, holders or targets)
            thought.weigh(False)
            if thought.best is not None and self._acts_on(thought, thought.best):
                return True
        if found.is_hopeless and is_entangled(who) and me not in self.trussed:
            self.trussed.append(me)
            self.take_stock()
            if self.is_over():
                return True
        escape = replace(found.action, actor=who.name)
        return self.tries_deed(me, escape, "escape") or self.tries_deed(
            me, Action("escape", who.name), "escape"
        )

    def _does_his_best(self, me: int, halves: int, targets: list[int], is_himself: bool) -> bool:
        """One who is enraged, or obeys another, only attacks."""
        thought = Deliberation(self, me, halves, targets)
        for _ in range(_MOST_REFUSALS):
            thought.weigh(is_himself)
            if thought.place is not None:
                weigh_areas(thought)
            best = thought.best
            worth = NOTHING if best is None else best.worth
            if is_himself and halves == FULL_PHASE and not thought.refused:
                if self._rests(thought, best) or (best is not None and self._holds(me, best)):
                    return True
                if thought.best_shot is not None and takes_a_better_place(thought, worth):
                    return True
            # Half a Phase is never spent on walking back to where he has just come from.
            is_far_better = best is None or (
                halves == FULL_PHASE and thought.worth_of_closing_in > _WORTH_THE_WALK * best.gain
            )
            would_walk = is_far_better and thought.far_off != NOBODY and thought.can_move
            if would_walk and close_in(self, me, thought.far_off, halves, False):
                return True
            if best is None:
                break
            if self._acts_on(thought, best):
                return True
            thought.refused.append(best)
        return self._bides_his_time(thought)

    def _acts_on(self, thought: Deliberation, choice: Choice) -> bool:
        me = thought.me
        if choice.is_out_of_reach:
            return close_in(self, me, choice.target, thought.halves, True)
        action = self.action_for(choice.plan, me, choice.target)
        is_an_ambush = self.conduct[me].ambush and not self.has_attacked[me]
        if is_an_ambush or choice.at or choice.second_target != NOBODY:
            action = copy_of(action)
            action.ambush, action.at = is_an_ambush, choice.at
            if choice.at:
                action.targets = []
            elif choice.second_target != NOBODY:
                action.targets = [action.targets[0], self.cast[choice.second_target].name]
        made = self._checked(me, choice, action)
        if made is None:
            return False
        self.count_attack(me)
        done = self.actions_taken
        if not is_an_ambush:
            self.answer(me, choice)
        if self.actions_taken != done:
            # A defence can take his target out of reach, or end the fight.
            made = None if self.is_over() else self._checked(me, choice, action)
        if made is not None:
            self.count(me, choice.plan.deed)
            self.do(action, made)
        return True

    def _checked(self, me: int, choice: Choice, action: Action) -> Action | None:
        """The action with all that the map says of it, or None if the rules refuse it."""
        who, plan = self.cast[me], choice.plan
        if not self.state.places:
            # The rules allowed it to his profile, and nothing else about the two is unusual.
            is_routine = (
                action.kept is not None and not plan.is_gated and stands_plainly(who.standing)
            )
            if is_routine and stands_plainly(self.cast[choice.target].standing):
                return action
        elif plan.style == RUN_UP:
            action = copy_of(action)
            action.kept = Kept()
            action.kept.route = plan_run_up(self.state, who, action)
        elif not plan.swing.maneuver.velocity:
            action = measured(self.state, action)
        return action if self.is_legal(action) else None

    def answer(self, attacker: int, choice: Choice) -> None:
        answer(self, attacker, choice)

    def _rests(self, thought: Deliberation, best: Choice | None) -> bool:
        """Takes a Recovery, if that is worth more than his best attack."""
        who, switches = thought.who, self.state.switches
        standing = who.standing
        # A reckless fighter stops only for want of END.
        missing = max_stun(who, switches) - standing.stun if self.caution[thought.me] else 0
        short = 0 if best is None else max(0, best.plan.end - standing.end)
        if best is None or (not missing and not short):
            return False
        rec = self.profile(thought.me).recovery
        regained = min(rec, missing)
        gain = (
            _RESTING
            * self.worths[thought.me]
            * (regained + STUN_FOR_AN_END_SHORT * min(rec, short))
        )
        gain /= standing.stun + 0.5 * regained
        if gain <= best.worth + thought.danger.here(best.plan.own_dcv):
            return False
        exposed = halved(self.matchup(thought.targets[0], thought.me).usual_dcv)
        is_better = gain - thought.danger.here(exposed) > best.worth
        return is_better and self.tries_deed(thought.me, Action("recover", who.name), "recover")

    def _holds(self, me: int, best: Choice) -> bool:
        """He lets a slower foe go first, if he would want to defend against him.

        Otherwise a high DEX would count against him, since nobody who has acted can abort.
        """
        clock, who = self.state.clock, self.cast[me]
        assert clock is not None
        if not clock.queue or clock.up != who.name or not self.caution[me]:
            return False
        for foe in self._foes_to_come(me, clock)[:2]:
            standing, matchup = self.cast[foe].standing, self.matchup(foe, me)
            profile = matchup.pair.profiles[0]
            is_near = self.distance(me, foe) <= profile.reach + profile.half_move
            threat = matchup.threat(
                best.plan.own_dcv, TOUCH if is_near else RANGED, self.distance(me, foe), False
            )
            if threat is None or standing.stunned or standing.aborted or threat.plan.style == AREA:
                continue
            harm = threat.worth(who.standing.stun)
            if foe == best.target:
                harm *= 1.0 - min(1.0, best.gain / self.worths[foe])  # he may be felled first
            price = max(price_of_a_phase(self, me, foe), best.gain)
            if best_answer(self, me, threat.plan, harm, price) and self.tries(
                Action("hold", who.name)
            ):
                self.holders, self.held_at = [*self.holders, me], self.state.now
                self.count(me, "hold")
                return True
        return False

    def _bides_his_time(self, thought: Deliberation) -> bool:
        """With nobody to attack, he rests if he is safe, and otherwise Dodges."""
        me, who = thought.me, thought.who
        is_tired = needs_rest(who, self.state.switches)
        exposed = halved(self.matchup(thought.targets[0], me).usual_dcv)
        if is_tired and not thought.danger.here(exposed):
            return self.tries_deed(me, Action("recover", who.name), "recover")
        if thought.danger.here(exposed):
            return self.tries_deed(me, Action("dodge", who.name), "dodge")
        return False

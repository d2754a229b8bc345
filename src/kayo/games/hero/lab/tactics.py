"""How a simulated Hero fighter chooses. Harm is weighed as a share of the STUN that is left."""

from dataclasses import replace
from typing import Final

from kayo.core.trace import SILENT
from kayo.games.hero.lab.plans import (
    ROLL_CHANCES,
    AttackPlan,
    Planner,
    chance,
    powers_worth_raising,
)
from kayo.games.hero.rules import referee, sums
from kayo.games.hero.rules.character.condition import (
    EVERY_TURN,
    current,
    current_cv,
    is_blind,
    is_dead,
    is_down,
    is_entangled,
    is_on,
    is_out,
    maneuver_of,
    max_stun,
)
from kayo.games.hero.rules.character.endurance import charges_left
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.combat.combat_value import blocking_ocv, dcv, mental_dcv
from kayo.games.hero.rules.combat.defences import block_needs
from kayo.games.hero.rules.combat.maneuvers import BASIC, Maneuver
from kayo.games.hero.rules.combat.ruled_maneuvers import added_maneuvers
from kayo.games.hero.rules.combat.stances import dcv_to_lend
from kayo.games.hero.rules.combat.to_hit import HEX_DCV
from kayo.games.hero.rules.complications.rage import quarry_of
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.rolls import dcv_hit, needed_to_hit, succeeds
from kayo.games.hero.rules.state import Action, Character, Clock, Standing, new_standing
from kayo.games.hero.rules.turns.recovery import recovery_amount
from kayo.lab.encounter import BYSTANDER, SIMPLE, Encounter
from kayo.lab.simulator import Simulator
from kayo.lab.worth import share

_WITHIN_REACH: Final = 3  # of a Sweep, an area attack or a friend
_STUN_PER_END_SHORT: Final = 1.75  # 1d6 for 2
# An abort only puts a blow off, so it has to save this many times what the Phase would have done.
_ABORT_PRICE: Final = 2.0
_NEXT: Final = Action("next")


class _Rival:
    """What one kind of fighter has worked out about another."""

    def __init__(self, plans: list[AttackPlan]) -> None:
        self.plans = plans
        self._shortlists: dict[int, list[AttackPlan]] = {}
        self._threats: dict[int, float] = {}

    def shortlist(self, against: int) -> list[AttackPlan]:
        """The hardest hitters, and the best at each own DCV, END and kind of limit."""
        found = self._shortlists.get(against)
        if found is None:
            harms = [(-plan.harm(against), at) for at, plan in enumerate(self.plans)]
            found = self._shortlists[against] = []
            for plan in [self.plans[at] for _, at in sorted(harms)]:
                if not any(_outdoes(better, plan) for better in found):
                    found.append(plan)
        return found

    def threat(self, against: int) -> float:
        """The harm of his best attack that he can keep up."""
        threat = self._threats.get(against)
        if threat is None:
            steady = [plan.harm(against) for plan in self.plans if not plan.swing.action.push]
            threat = self._threats[against] = max(steady) if steady else 0.0
        return threat


def _defences_of(who: Character) -> list[Maneuver]:
    """The maneuvers that he can abort to."""
    added = [it.id for it in added_maneuvers(who.own_rules)]
    known = [maneuver_of(who, name) for name in ["dodge", "block", *who.sheet.maneuvers, *added]]
    return [it for it in known if it.abort and not it.attack and not it.barred]


def _outdoes(better: AttackPlan, plan: AttackPlan) -> bool:
    """Whether `better`, which does more harm, leaves no other reason to choose `plan`."""
    as_free = better.time <= plan.time and (
        not (better.charged or better.gated) or better.swing.attack is plan.swing.attack
    )
    unusual = plan.area or plan.mental or better.area or better.mental or better.disables
    unusual = unusual or better.hits[0].ocv < plan.hits[0].ocv
    return better.end <= plan.end and better.own_dcv >= plan.own_dcv and as_free and not unusual


class HeroSimulator(Simulator[Switches, Sheet, Standing, Clock, Action]):
    def __init__(self, encounter: Encounter[Switches, Sheet, Standing, Clock]) -> None:
        names = [fighter.name for fighter in encounter.fighters]
        super().__init__(
            encounter,
            new_standing,
            Action("fight", targets=names),
            {"out", "dies", "wakes", "dying"},
        )
        self._levels: list[dict[str, int] | None] = [None for _ in self.cast]
        self._worth_raising = [powers_worth_raising(who.sheet) for who in self.cast]
        self._defences = [_defences_of(who) for who in self.cast]
        self._rivals: dict[int, _Rival] = {}
        self._actions: list[dict[AttackPlan, dict[int, Action]]] = [{} for _ in self.cast]
        self._began = encounter.now + int(encounter.clock is None)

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
        return is_down(self.cast[fighter])

    def is_killed(self, fighter: int) -> bool:
        return is_dead(self.cast[fighter])

    def vigour(self, fighter: int) -> int:
        standing = self.cast[fighter].standing
        return standing.stun + 101 * standing.body + 10_007 * standing.end

    def length(self) -> int:
        return self.state.now - self._began + 1

    def is_legal(self, action: Action) -> bool:
        return referee.refusal(self.state, action) is None

    def perform(self, action: Action) -> None:
        referee.perform(self.state, action, self.dice, self.watch)

    def move_on(self) -> None:
        clock = self.state.clock
        assert clock is not None
        if not clock.up or not self._takes_phase(self.index_of[clock.up]):
            self.do(_NEXT)

    def _takes_phase(self, me: int) -> bool:
        who, style = self.cast[me], self.conduct[me].style
        standing, foes = who.standing, self.foes_of(me, _WITHIN_REACH)
        if style == BYSTANDER:
            return False
        if is_entangled(who) or (style != SIMPLE and (standing.grabbed_by or standing.bound_to)):
            return self.tries(Action("escape", who.name))
        if who.sheet.sustained:
            self._raise_powers(me)
        if standing.prone and standing.halves > 1:
            return self.tries(Action("stand", who.name))
        quarry = quarry_of(self.state, who) if standing.effects else ""
        if quarry:
            return self._attacks_in_a_rage(me, self.index_of[quarry])
        if style == SIMPLE:
            return self.tries(Action("strike", who.name, [self.cast[foes[0]].name]))
        if who.sheet.all_levels() and not standing.levels:
            self.tries(Action("levels", who.name, amounts=self._levels_of(me)))
        if standing.dropped and standing.halves > 1 and self.tries(Action("pick-up", who.name)):
            return True
        return self._attacks_or_recovers(me, foes)

    def _raise_powers(self, me: int) -> None:
        who = self.cast[me]
        for name in self._worth_raising[me]:
            each = who.sheet.sustained[name]
            affordable = each.end + each.end_to_start <= who.standing.end
            if affordable and not is_on(who, name):
                self.tries(Action("power", who.name, subject=name, amount=1))

    def _attacks_in_a_rage(self, me: int, foe: int) -> bool:
        who = self.cast[me]
        best, _ = self._best_plan(me, foe, 1, who.standing.halves)
        if best is not None and self.tries(self._action(me, best, foe, [foe])):
            return True
        return self.tries(Action("strike", who.name, [self.cast[foe].name]))

    def _attacks_or_recovers(self, me: int, foes: list[int]) -> bool:
        who = self.cast[me]
        best, target, worth = None, foes[0], -1e9
        for foe in self.targets_of(me):
            plan, value = self._best_plan(me, foe, len(foes), who.standing.halves)
            if value > worth:
                best, target, worth = plan, foe, value
        stirring, plan, value = self._keeping_down(me)
        if value > worth:
            best, target, worth = plan, stirring, value
        rests = who.standing.halves > 1 and self._prefers_rest(me, target, len(foes), best, worth)
        if rests and self.tries(Action("recover", who.name)):
            return True
        if best is None:
            return False
        action = self._action(me, best, target, foes)
        self.count(me, action.verb)
        if not self.is_legal(action):
            return self.tries(Action("strike", who.name, [self.cast[target].name]))
        self._answer(me, best, target)
        self.do(action)
        return True

    def _keeping_down(self, me: int) -> tuple[int, AttackPlan | None, float]:
        """A blow on a foe who is about to wake. Without it a brawl of equals never ends."""
        who = self.cast[me]
        for foe in self.enemies_of(me):
            target = self.cast[foe]
            if is_out(target) and target.standing.band <= EVERY_TURN and not is_dead(target):
                for plan in self._rival(me, foe).shortlist(0):
                    plain = len(plan.hits) == 1 and not (plan.swing.action.push or plan.disables)
                    if (
                        plain
                        and not plan.area
                        and not plan.charged
                        and plan.end <= who.standing.end
                    ):
                        # He takes double STUN, and some 20 more will see him out for the fight.
                        urgency = 0.3 if target.standing.band else 0.6
                        return foe, plan, urgency * share(2 * plan.harm(0), 20)
        return me, None, -1e9

    def _action(self, me: int, plan: AttackPlan, target: int, foes: list[int]) -> Action:
        model, name = plan.swing.action, self.cast[me].name
        if plan.area or self._spreads(plan, target, len(foes)):
            names = [self.cast[at].name for at in [target, *(at for at in foes if at != target)]]
            return replace(
                model, actor=name, targets=names[: len(foes) if plan.area else len(plan.hits)]
            )
        made = self._actions[me].get(plan)
        if made is None:
            made = self._actions[me][plan] = {}
        if target not in made:
            targets = [self.cast[target].name] * len(model.targets)
            made[target] = replace(model, actor=name, targets=targets)
        return made[target]

    def _spreads(self, plan: AttackPlan, target: int, foes: int) -> bool:
        """Several blows go to several foes when one is about enough for the first."""
        return (
            1 < len(plan.hits) <= foes and plan.hits[0].harm > 0.7 * self.cast[target].standing.stun
        )

    def _rival(self, me: int, foe: int, stunned: bool = False) -> _Rival:
        key = 2 * (self.kind_of[me] * len(self.cast) + self.kind_of[foe]) + int(stunned)
        found = self._rivals.get(key)
        if found is None:
            found = self._rivals[key] = _Rival(self._plans(me, foe, self._levels_of(me), stunned))
        return found

    def _plans(
        self, me: int, foe: int, levels: dict[str, int], stunned: bool = False
    ) -> list[AttackPlan]:
        return Planner(self.state, self.cast[me].name, self.cast[foe].name, levels, stunned).plans()

    def _levels_of(self, me: int) -> dict[str, int]:
        """All of them on whichever use does best against his first foe, for the whole fight."""
        first = self.kind_of[me]
        found = self._levels[first]
        if found is None:
            found = self._levels[first] = self._best_levels(first)
        return found

    def _best_levels(self, me: int) -> dict[str, int]:
        who, fighter = self.cast[me], self.encounter.fighters[me]
        if fighter.standing.levels or not who.sheet.all_levels():
            return dict(fighter.standing.levels)
        first = self.enemies_of(me)[0]
        foe, theirs = self.cast[first], _Rival(self._plans(first, me, {}))
        best, worth = "ocv", -1e9
        uses = ["ocv", "dcv", "damage"]
        if self.state.switches.armor_activation:
            uses.append("weaken")
        for use in uses:
            plans = self._plans(me, first, {use: who.sheet.all_levels()})
            against = current_cv(foe, "dcv")
            for plan in [plan for plan in plans if not plan.swing.action.push]:
                value = plan.harm(against) / foe.sheet.values["stun"]
                value -= self.caution[me] * theirs.threat(plan.own_dcv) / who.sheet.values["stun"]
                if value > worth:
                    best, worth = use, value
        return {best: who.sheet.all_levels()}

    def _pressure(self, me: int, foe: int, foes: int) -> float:
        """What a point of a foe's harm weighs, over all the blows before his next Phase."""
        who = self.cast[me]
        pace = current(self.cast[foe], "spd") / max(1, current(who, "spd"))
        crowd = 1.0 if foes == 1 else max(1.0, foes / len(self.friends_of(me, foes) or [me]))
        return self.caution[me] * pace * crowd / max(1, who.standing.stun)

    def _best_plan(
        self, me: int, foe: int, foes: int, halves: int
    ) -> tuple[AttackPlan | None, float]:
        who, target, switches = self.cast[me], self.cast[foe], self.state.switches
        standing, theirs = who.standing, self._rival(foe, me)
        against = dcv(target, switches, SILENT, who.name)
        pressure = 0.0 if target.standing.stunned else self._pressure(me, foe, foes)
        disabled = is_blind(target) or is_entangled(target)
        best, worth = None, -1e9
        dcv_by_case: dict[str, int] = {}
        easy_to_aim_at = target.standing.stunned and switches.hit_locations
        for plan in self._rival(me, foe, easy_to_aim_at).shortlist(against):
            if plan.time > halves or (
                plan.charged and charges_left(who, plan.swing.attack) < len(plan.hits)
            ):
                continue
            if plan.disables and disabled:
                continue
            if plan.gated and not self.is_legal(self._action(me, plan, foe, [foe])):
                continue
            meets = against
            if plan.area:
                meets = HEX_DCV
            elif plan.mental:
                meets = mental_dcv(target, plan.swing, switches, SILENT)
            elif plan.dcv_case:
                if plan.dcv_case not in dcv_by_case:
                    dcv_by_case[plan.dcv_case] = dcv(target, switches, SILENT, who.name, plan.swing)
                meets = dcv_by_case[plan.dcv_case]
            value = plan.share_taken(meets, target.standing.stun, self._spreads(plan, foe, foes))
            value *= foes if plan.area else 1
            value -= pressure * theirs.threat(plan.own_dcv)
            value -= _fatigue(standing.end, plan.end) / standing.stun
            if value > worth:
                best, worth = plan, value
        return best, worth

    def _prefers_rest(
        self, me: int, foe: int, foes: int, plan: AttackPlan | None, worth: float
    ) -> bool:
        """Whether a Recovery is worth more than his best plan."""
        who, switches = self.cast[me], self.state.switches
        standing, rec = who.standing, recovery_amount(who, False, switches, SILENT)
        stun = min(rec, max_stun(who, switches) - standing.stun)
        short = 0 if plan is None else max(0, plan.end - standing.end)
        if not stun and not short:
            return False
        # Any damage spoils a Recovery, so it counts for only half.
        gain = 0.5 * (stun + min(rec, short) * _STUN_PER_END_SHORT) / standing.stun
        if gain <= worth:
            return False
        exposed, _ = self._values_with(who, BASIC["recover"], self.cast[foe])
        risk = self._pressure(me, foe, foes) * self._rival(foe, me).threat(exposed)
        return gain - risk > worth

    def _phase_worth(self, me: int, foe: int) -> float:
        """What an abort would cost him."""
        target = self.cast[foe]
        against = current_cv(target, "dcv")
        return _ABORT_PRICE * share(self._rival(me, foe).threat(against), target.standing.stun)

    def _can_react(self, me: int) -> bool:
        standing = self.cast[me].standing
        busy = standing.aborted or standing.stunned or standing.acted_at == self.state.now
        return (
            not busy and self.caution[me] > 0 and self.conduct[me].style not in (SIMPLE, BYSTANDER)
        )

    def _answer(self, attacker: int, plan: AttackPlan, victim: int) -> None:
        """The target may abort to a defence, or else a friend may step in."""
        if plan.area or plan.mental or self.is_down(victim):
            return
        if self._can_react(victim) and self._defends(victim, attacker, plan):
            return
        if self.state.switches.heroic_interpose:
            for friend in self.friends_of(victim, _WITHIN_REACH):
                able = friend != victim and self._can_react(friend)
                if able and self._interposes(friend, victim, attacker, plan):
                    return

    def _defends(self, me: int, attacker: int, plan: AttackPlan) -> bool:
        who, foe, switches = self.cast[me], self.cast[attacker], self.state.switches
        weight, left = self.caution[me], who.standing.stun
        expected = plan.share_taken(dcv(who, switches, SILENT, foe.name), left)
        best, gain = "", self._phase_worth(me, attacker)
        if weight * expected <= gain:
            return False
        for maneuver in self._defences[me]:
            if plan.blockable or not maneuver.block:
                against, own = self._values_with(who, maneuver, foe)
                through = self._past_block(who, own, plan, against) if maneuver.block else 1.0
                saved = weight * (expected - through * plan.share_taken(against, left))
                if saved > gain:
                    best, gain = maneuver.id, saved
        return bool(best) and self.tries(Action(best, who.name, [foe.name]))

    def _values_with(self, who: Character, maneuver: Maneuver, foe: Character) -> tuple[int, int]:
        """The DCV that he would have with that maneuver, and his OCV if it is a Block."""
        it, switches = who.standing, self.state.switches
        now = it.maneuver, it.foe, it.blocks, it.dcv_lent
        it.maneuver, it.foe, it.blocks, it.dcv_lent = maneuver.id, foe.name, 0, 0
        against = dcv(who, switches, SILENT, foe.name)
        own = blocking_ocv(who, foe, switches, SILENT) if maneuver.block else 0
        it.maneuver, it.foe, it.blocks, it.dcv_lent = now
        return against, own

    def _past_block(self, who: Character, own: int, plan: AttackPlan, against: int) -> float:
        """The share of the blows that would hit which a block at that OCV lets by."""
        theirs, switches = plan.hits[0].ocv, self.state.switches
        hits = unblocked = 0.0
        for roll in range(3, 19):
            if succeeds(roll, needed_to_hit(theirs, against)):
                hits += ROLL_CHANCES[roll]
                needs = block_needs(own, theirs, dcv_hit(theirs, roll), switches.hard_block)
                needs = sums.changed(sums.BLOCK, needs, who, plan.swing, switches, SILENT)
                unblocked += ROLL_CHANCES[roll] * (1.0 - chance(needs))
        return unblocked / hits

    def _interposes(self, me: int, victim: int, attacker: int, plan: AttackPlan) -> bool:
        who, ward, foe = self.cast[me], self.cast[victim], self.cast[attacker]
        lent, against = dcv_to_lend(who), dcv(ward, self.state.switches, SILENT, foe.name)
        left = ward.standing.stun
        saved = plan.share_taken(against, left) - plan.share_taken(against + lent, left)
        # Somebody who is nearly out is not worth a friend who is fresh.
        saved *= left / current(ward, "stun")
        cost = self._phase_worth(me, attacker)
        if saved <= cost:
            return False
        theirs = self._rival(attacker, me)
        risk = share(theirs.threat(0) - theirs.threat(against + lent), who.standing.stun)
        pays = saved - self.caution[me] * risk > cost
        return pays and self.tries(Action("interpose", who.name, [ward.name], amount=lent))


def _fatigue(left: int, cost: int) -> float:
    """As STUN: what a shortfall burns, and a growing share of that as END runs low."""
    short = max(0, cost - left)
    return _STUN_PER_END_SHORT * (short + (cost - short) * min(0.5, cost / (left + 1)))

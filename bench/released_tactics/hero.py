"""A Hero fight in which one side chooses as release 0.1.0 did."""

from dataclasses import replace

from kayo.core.trace import SILENT
from kayo.games.hero.lab.candidates import attacks_on
from kayo.games.hero.lab.tactics.choices import Choice
from kayo.games.hero.lab.tactics.moving import close_in
from kayo.games.hero.lab.tactics.plans import ANY_BODY, Prospect, chance
from kayo.games.hero.lab.tactics.simulator import HeroSimulator
from kayo.games.hero.rules.character import condition, endurance
from kayo.games.hero.rules.combat.attack import ends_after
from kayo.games.hero.rules.combat.blows import shots_fired
from kayo.games.hero.rules.combat.combat_value import blocking_ocv, dcv, mental_dcv
from kayo.games.hero.rules.combat.defences import block_needs
from kayo.games.hero.rules.combat.maneuvers import BASIC
from kayo.games.hero.rules.combat.preparation import new_blow, prepare
from kayo.games.hero.rules.combat.swing import EffectRoll, declared_swing
from kayo.games.hero.rules.combat.to_hit import HEX_DCV, autofire_hits
from kayo.games.hero.rules.damage.arithmetic import stun_threshold
from kayo.games.hero.rules.damage.effect_dice import effect_throw
from kayo.games.hero.rules.damage.steps import Landing, take_steps
from kayo.games.hero.rules.powers.attacks import DAMAGE, RESTRAIN, SENSE
from kayo.games.hero.rules.rolls import THREE_DICE_WAYS, dcv_hit, margin, needed_to_hit, succeeds
from kayo.games.hero.rules.state import Action, Outcome, Play, new_standing
from kayo.games.hero.rules.turns.phases import begin_maneuver
from kayo.lab.dice import SampleDice
from kayo.lab.enumeration import scratch
from kayo.lab.worth import share

SAMPLES = 60
WITHIN_REACH = 3  # of a Sweep or an area
STUN_FOR_AN_END = 1.75
ABORT_PRICE = 2.0


class Plan:
    """Worked out on fresh copies of the two fighters."""

    def __init__(self, state, action, levels, harms):
        state = scratch(state, [action.actor, action.targets[0]])
        who, foe = state.cast[action.actor], state.cast[action.targets[0]]
        who.standing, foe.standing = new_standing(who.sheet), new_standing(foe.sheet)
        who.standing.levels = levels
        swing = self.swing = declared_swing(who, action)
        swing.pushed = action.push
        play = Play(state, state.switches, SampleDice(SAMPLES), SILENT, Outcome(""))
        self.hits = []
        for swing.place in range(1, len(action.targets) + 1):
            prepared = prepare(swing, foe, state.switches, SILENT)
            key = (swing.attack, prepared.pool, action.aim, action.drift)
            if key not in harms:
                harms[key] = sampled_harm(play, swing, prepared, foe)
            self.hits.append((prepared.ocv, harms[key] * (1.1 if swing.maneuver.throw else 1.0)))
        self.shots = shots_fired(swing)
        self.end = endurance.attack_cost(
            swing, len(self.hits), self.shots, swing.pushed, state.switches, SILENT
        )
        self.goes_on = not ends_after(swing, False, state.switches)
        begin_maneuver(play, who, swing.maneuver, foe.name)
        who.standing.prone = swing.maneuver.fall
        self.own_dcv = dcv(who, state.switches, SILENT, foe.name)
        self._harms = {}

    def harm(self, against):
        if against not in self._harms:
            total, reached = 0.0, 1.0
            for ocv, harm in self.hits:
                needs = needed_to_hit(ocv, against)
                rolls = [it for it in THREE_DICE_WAYS if succeeds(it, needs)]
                hits = sum(
                    THREE_DICE_WAYS[it] * autofire_hits(self.shots, margin(it, needs))
                    for it in rolls
                )
                total += reached * hits / 216 * harm
                reached *= 1.0 if self.goes_on else chance(needs)
            self._harms[against] = total
        return self._harms[against]

    def share_taken(self, against, left):
        first = chance(needed_to_hit(self.hits[0][0], against))
        return first * share(self.harm(against) / first, left)


def sampled_harm(play, swing, prepared, foe):
    """STUN, with BODY and a lost Phase counted as some."""
    attack, full = swing.attack, condition.current(foe, "stun")
    threshold, total = stun_threshold(foe, swing, play.switches, SILENT), 0.0
    for sample in range(SAMPLES):
        play.dice.begin(sample)
        rolled = EffectRoll(
            prepared.pool, play.dice.roll("dmg", "", effect_throw(attack, prepared.pool))
        )
        if attack.mechanism == DAMAGE:
            blow = new_blow(prepared)
            blow.hit, blow.margin = True, sample % 6
            taken = take_steps(play, Landing(attack, foe, rolled, swing, blow))
            total += min(taken.stun, 2 * full) + taken.body * (
                1.0 if play.switches.body_saps_stun else 0.5
            )
            phases = taken.stun > threshold
        elif attack.mechanism == RESTRAIN:
            phases = rolled.reading[0] / max(
                0.5, condition.current(foe, "str") / 5 - prepared.pool.dice
            )
        else:
            phases = rolled.reading[0] * condition.current(foe, "spd") / 24
        total += min(3.0, phases) * full / 4
    return total / SAMPLES


class AgainstTheRelease(HeroSimulator):
    def __init__(self, encounter):
        super().__init__(encounter)
        self.is_old = [False for _ in self.cast]  # for each fighter, whether he chooses in that way
        self.fresh = scratch(self.state, self.state.cast)
        self.old_plans, self.new_plans, self.levels = {}, {}, {}

    def plans(self, me, foe, levels=None):
        levels = self.levels_of(me) if levels is None else levels
        key = (me, foe, tuple(levels))
        if key not in self.old_plans:
            who, harms, found = self.fresh.cast[self.cast[me].name], {}, []
            for action in attacks_on(self.fresh, who, self.cast[foe].name).values():
                swing = declared_swing(who, action)
                maneuver = swing.maneuver
                is_unsuited = (
                    maneuver.grab or maneuver.full_move or maneuver.id in ("haymaker", *BASIC)
                )
                if (
                    maneuver.strikes
                    and not is_unsuited
                    and swing.attack.mechanism in (DAMAGE, SENSE, RESTRAIN)
                ):
                    found.append(Plan(self.fresh, action, levels, harms))
            self.old_plans[key] = [it for it in found if it.hits[0][1] > 0]
        return self.old_plans[key]

    def threat(self, me, foe, against, levels=None):
        return max(
            [it.harm(against) for it in self.plans(me, foe, levels) if not it.swing.action.push],
            default=0.0,
        )

    def levels_of(self, me):
        """All of them on whichever use does best against his first foe."""
        count, first = self.cast[me].sheet.all_levels(), self.kinds_against(me)[0]
        if count and me not in self.levels:
            who, foe = (self.fresh.cast[self.cast[it].name] for it in (me, first))

            def worth(use):
                against = condition.current_cv(foe, "dcv")
                plans = [
                    it for it in self.plans(me, first, {use: count}) if not it.swing.action.push
                ]
                return max(
                    (
                        it.harm(against) / foe.sheet.values["stun"]
                        - self.threat(first, me, it.own_dcv, {}) / who.sheet.values["stun"]
                        for it in plans
                    ),
                    default=0.0,
                )

            self.levels[me] = {max(("ocv", "dcv", "damage"), key=worth): count}
        return self.levels.get(me, {})

    def takes_phase(self, me, halves):
        if not self.is_old[me] or not self.is_in[me]:
            return super().takes_phase(me, halves)
        who = self.cast[me]
        if condition.is_entangled(who) or who.standing.grabbed_by:
            return self.tries(Action("escape", who.name))
        for name, switch in who.sheet.sustained.items():
            if name in self.readiness[me].powers_on and switch.end <= who.standing.end:
                self.tries(Action("power", who.name, subject=name, amount=1))
        if who.standing.prone and halves > 1:
            return self.tries(Action("stand", who.name))
        if self.levels_of(me) and not who.standing.levels:
            self.tries(Action("levels", who.name, amounts=self.levels_of(me)))
        ranked = [it for foe in self.targets_of(me) for it in self.weighed(me, foe, halves)]
        ranked = sorted(ranked + self.keeping_down(me), key=lambda it: -it[0])
        if (
            ranked
            and halves > 1
            and self.prefers_rest(me, *ranked[0])
            and self.tries(Action("recover", who.name))
        ):
            return True
        tried = set()
        for _, plan, foe in ranked:
            sort = (foe, plan.swing.attack.name, plan.swing.maneuver.time)
            if sort not in tried:
                tried.add(sort)
                if self.makes_attack(me, plan, foe) or (
                    self.state.places
                    and halves > 1
                    and self.is_within_a_step(me, foe)
                    and close_in(self, me, foe, halves, True)
                ):
                    return True
        return bool(ranked and self.state.places) and close_in(
            self, me, ranked[0][2], halves, False
        )

    def is_within_a_step(self, me, foe):
        profile = self.profile(me)
        return profile.reach < self.distance(me, foe) <= profile.reach + profile.half_move

    def pressure(self, me, foe):
        side = self.side_of[me]
        foes = min(WITHIN_REACH, len(self.foes[side]))
        pace = self.profile(foe).speed / max(1, self.profile(me).speed)
        return pace * max(1.0, foes / len(self.teams[side])) / max(1, self.cast[me].standing.stun)

    def weighed(self, me, foe, halves):
        who, target, switches = self.cast[me], self.cast[foe], self.state.switches
        against, standing = dcv(target, switches, SILENT, who.name), who.standing
        pressure = 0.0 if target.standing.stunned else self.pressure(me, foe)
        is_disabled = condition.is_blind(target) or condition.is_entangled(target)
        threats = {}
        for plan in self.plans(me, foe):
            attack = plan.swing.attack
            is_spent = attack.charges and endurance.charges_left(who, attack) < len(plan.hits)
            if (
                plan.swing.maneuver.time > halves
                or is_spent
                or (attack.mechanism != DAMAGE and is_disabled)
            ):
                continue
            meets = mental_dcv(target, plan.swing, switches, SILENT) if attack.mental else against
            value = plan.share_taken(HEX_DCV if attack.area else meets, target.standing.stun)
            value *= min(WITHIN_REACH, len(self.foes[self.side_of[me]])) if attack.area else 1
            if plan.own_dcv not in threats:
                threats[plan.own_dcv] = self.threat(foe, me, plan.own_dcv)
            short = max(0, plan.end - standing.end)
            tiring = short + (plan.end - short) * min(0.5, plan.end / (standing.end + 1))
            yield (
                value - pressure * threats[plan.own_dcv] - STUN_FOR_AN_END * tiring / standing.stun,
                plan,
                foe,
            )

    def keeping_down(self, me):
        for foe in self.fallen[self.side_of[me]]:
            target = self.cast[foe]
            if (
                condition.is_out(target)
                and target.standing.band <= 1
                and not condition.is_dead(target)
            ):
                plain = [
                    it
                    for it in self.plans(me, foe)
                    if len(it.hits) == 1
                    and it.end <= self.cast[me].standing.end
                    and it.swing.attack.mechanism == DAMAGE
                    and not (
                        it.swing.action.push or it.swing.attack.area or it.swing.attack.charges
                    )
                ]
                if plain:
                    plan = max(plain, key=lambda it: it.harm(0))
                    return [
                        (
                            (0.3 if target.standing.band else 0.6) * share(2 * plan.harm(0), 20),
                            plan,
                            foe,
                        )
                    ]
        return []

    def prefers_rest(self, me, worth, plan, foe):
        who = self.cast[me]
        rec, standing = condition.current(who, "rec"), who.standing
        stun = min(rec, condition.max_stun(who, self.state.switches) - standing.stun)
        gain = (
            0.5
            * (stun + min(rec, max(0, plan.end - standing.end)) * STUN_FOR_AN_END)
            / standing.stun
        )
        exposed, _ = self.values_with(who, BASIC["recover"], self.cast[foe])
        return gain > 0 and gain - self.pressure(me, foe) * self.threat(foe, me, exposed) > worth

    def makes_attack(self, me, plan, foe):
        action, others = plan.swing.action, [it for it in self.foes[self.side_of[me]] if it != foe]
        if (
            1 < len(plan.hits) <= len(others) + 1
            and plan.hits[0][1] > 0.7 * self.cast[foe].standing.stun
        ):
            spread = replace(
                action, targets=[self.cast[it].name for it in [foe, *others][: len(plan.hits)]]
            )
            action = spread if self.is_legal(spread) else action
        if not self.is_legal(action):
            return False
        if self.is_in[foe] and not plan.swing.attack.area:
            super().answer(me, self.as_a_choice(me, plan, foe))
        self.tries(action)
        return True

    def as_a_choice(self, me, plan, foe):
        """The attack as today's tactics see it coming."""
        pair, action = self.matchup(me, foe).pair, plan.swing.action
        if (pair, plan) not in self.new_plans:
            named = replace(
                action, actor=pair.actor.name, targets=[pair.target.name] * len(action.targets)
            )
            self.new_plans[pair, plan] = self.forecasts.plan_for(pair, named)
        new, his_dcv = (
            self.new_plans[pair, plan],
            dcv(self.cast[foe], self.state.switches, SILENT, action.actor),
        )
        against = new.dcv_against(his_dcv) + new.penalty(self.distance(me, foe), False)
        return Choice(Prospect(new, against, ANY_BODY, True), foe, 0.0, 0.0)

    def answer(self, attacker, choice):
        me, attack = choice.target, choice.plan.swing.attack
        if not self.is_old[me]:
            super().answer(attacker, choice)
            return
        who, foe = self.cast[me], self.cast[attacker]
        busy = (
            who.standing.aborted or who.standing.stunned or who.standing.acted_at == self.state.now
        )
        if (
            busy
            or not self.is_in[me]
            or attack.area
            or attack.mental
            or self.side_of[attacker] == self.side_of[me]
        ):
            return

        def taken(against):
            return Prospect(choice.plan, against, ANY_BODY, True).worth(who.standing.stun)

        expected = taken(dcv(who, self.state.switches, SILENT, foe.name))
        own = self.threat(me, attacker, condition.current_cv(foe, "dcv"))
        best, gain = "", ABORT_PRICE * share(own, foe.standing.stun)
        for name in ["dodge", "block", *who.sheet.maneuvers] if expected > gain else []:
            maneuver = condition.maneuver_of(who, name)
            if (
                maneuver.abort
                and not maneuver.attack
                and (attack.hand_to_hand() or not maneuver.block)
            ):
                against, ocv = self.values_with(who, maneuver, foe)
                through = (
                    self.past_a_block(ocv, choice.plan.ocvs[0], against) if maneuver.block else 1.0
                )
                if expected - through * taken(against) > gain:
                    best, gain = name, expected - through * taken(against)
        if best:
            self.tries(Action(best, who.name, [foe.name]))

    def values_with(self, who, maneuver, foe):
        """The DCV that he would have with that maneuver, and his OCV if it is a Block."""
        it, switches = who.standing, self.state.switches
        now = it.maneuver, it.foe, it.blocks
        it.maneuver, it.foe, it.blocks = maneuver.id, foe.name, 0
        values = dcv(who, switches, SILENT, foe.name), blocking_ocv(who, foe, switches, SILENT)
        it.maneuver, it.foe, it.blocks = now
        return values

    def past_a_block(self, own, theirs, against):
        hits = {
            it: ways
            for it, ways in THREE_DICE_WAYS.items()
            if succeeds(it, needed_to_hit(theirs, against))
        }
        needs = {
            it: block_needs(own, theirs, dcv_hit(theirs, it), self.state.switches.hard_block)
            for it in hits
        }
        return sum(ways * (1.0 - chance(needs[it])) for it, ways in hits.items()) / sum(
            hits.values()
        )

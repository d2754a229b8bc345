"""What each attack of one fighter is likely to do to another, worked out once from the rules."""

from typing import Final

from kayo.core.dice import Reading, Throw
from kayo.core.own_rules import TARGET, WHO
from kayo.core.trace import SILENT
from kayo.games.hero.data.catalogue import MODIFIERS
from kayo.games.hero.lab.candidates import candidates
from kayo.games.hero.rules import referee, sums
from kayo.games.hero.rules.character.condition import current
from kayo.games.hero.rules.character.endurance import (
    attack_cost,
    push_needs_roll,
    push_result,
    push_target,
)
from kayo.games.hero.rules.character.lasting import switched
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.circumstances import MANEUVER, SumCircumstances
from kayo.games.hero.rules.combat.attack import ends_after
from kayo.games.hero.rules.combat.blows import shots_fired
from kayo.games.hero.rules.combat.combat_value import dcv
from kayo.games.hero.rules.combat.maneuvers import FULL_PHASE
from kayo.games.hero.rules.combat.preparation import Preparation, prepare
from kayo.games.hero.rules.combat.swing import EffectRoll, Swing, declared_swing
from kayo.games.hero.rules.combat.to_hit import autofire_hits
from kayo.games.hero.rules.damage.arithmetic import stun_threshold
from kayo.games.hero.rules.damage.effect_dice import effect_throw
from kayo.games.hero.rules.damage.steps import Landing, take_steps
from kayo.games.hero.rules.maneuvers.combining import partners_of
from kayo.games.hero.rules.powers.attacks import (
    DAMAGE,
    RESTRAIN,
    SENSE,
)
from kayo.games.hero.rules.powers.restraints import restraint_defence
from kayo.games.hero.rules.protection.immunities import obstacle
from kayo.games.hero.rules.protection.negation import after_negation
from kayo.games.hero.rules.rolls import (
    THREE_DICE_WAYS,
    margin,
    needed_to_hit,
    succeeds,
)
from kayo.games.hero.rules.senses.flash import segments_blocked
from kayo.games.hero.rules.senses.groups import SIGHT, groups_of
from kayo.games.hero.rules.senses.perceiving import targeting_groups
from kayo.games.hero.rules.state import Action, Outcome, Play, State, new_standing
from kayo.games.hero.rules.turns.phases import begin_maneuver
from kayo.games.hero.rules.upkeep.actions.switching import is_defensive
from kayo.games.hero.rules.upkeep.extra_time import phases_without_attacking, takes_a_full_phase
from kayo.games.hero.rules.upkeep.gates.concentration import concentrate
from kayo.games.hero.rules.upkeep.gates.rolls import required_rolls, required_target
from kayo.lab.dice import FightDice
from kayo.lab.enumeration import scratch
from kayo.lab.worth import share

_SAMPLES: Final = 60

_CHANCES: Final = [
    sum([ways for roll, ways in THREE_DICE_WAYS.items() if succeeds(roll, target)]) / 216
    for target in range(19)
]
ROLL_CHANCES: Final = [THREE_DICE_WAYS.get(roll, 0) / 216 for roll in range(19)]


def chance(target: int) -> float:
    """Of making a 3d6 roll."""
    return _CHANCES[max(0, min(18, target))]


def _burst(shots: int, needs: int) -> float:
    """The mean number of hits."""
    rolls = [roll for roll in range(3, 19) if succeeds(roll, needs)]
    return sum([ROLL_CHANCES[roll] * autofire_hits(shots, margin(roll, needs)) for roll in rolls])


def _hindrances(swing: Swing) -> list[str]:
    gates = [key for key in swing.attack.modifiers if MODIFIERS[key].gate]
    return [key for key in gates if key not in ("charges", "activation")]


def _dcv_case(swing: Swing) -> str:
    """Alike for attacks that a table's rules on DCV cannot tell apart, and empty if none asks."""
    facts = SumCircumstances(swing.attacker, swing, is_targets=True, hit=False)
    answers = [
        str(int(facts.holds(key, word)))
        for change in swing.attacker.own_rules.of_sum.get(sums.DCV.id, [])
        for key, words in change.conditions
        if key not in (TARGET, WHO)
        for word in words
    ]
    return "".join(answers) if "1" in answers else ""


class _SampleDice(FightDice):
    """The same whoever rolls, because copies of an NPC share whatever plan is made first."""

    def roll(self, purpose: str, roller: str, throw: Throw) -> Reading:
        return super().roll(purpose, "", throw)


def powers_worth_raising(sheet: Sheet) -> list[str]:
    """What he usually has on, and each defence, Growth or Density that takes nothing but END."""
    worth: list[str] = []
    for name, switch in sheet.sustained.items():
        power = sheet.named[name]
        is_simple = name not in sheet.slots and not _takes_effort(sheet, name)
        helps = is_defensive(sheet, name) or "str" in switch.gives
        is_wanted = switch.built_in and is_simple and helps and power.row().mechanism != "form"
        if switch.starts_on or (is_wanted and not power.has("off")):
            worth.append(name)
    return worth


def _takes_effort(sheet: Sheet, name: str) -> bool:
    gates = sheet.limited[name].modifiers if name in sheet.limited else {}
    return any(key in gates for key in ("extra-time", "concentration", "lockout"))


class PlannedBlow:
    """One blow of a plan: its OCV, and what it does on average if it lands."""

    def __init__(self, ocv: int, harm: float) -> None:
        self.ocv = ocv
        self.harm = harm  # STUN, with BODY and a lost Phase counted as some


class AttackPlan:
    def __init__(
        self, swing: Swing, hits: list[PlannedBlow], end: int, own_dcv: int, goes_on: bool
    ) -> None:
        self.swing = swing
        self.hits = hits
        self.end = end
        self.own_dcv = own_dcv
        self.goes_on = goes_on  # after a miss
        self.shots = shots_fired(swing)
        slow = takes_a_full_phase(swing.attacker, swing.attack.name)
        self.time = FULL_PHASE if slow else swing.maneuver.time
        self.area = swing.attack.area
        self.mental = swing.attack.mental
        self.blockable = swing.attack.hand_to_hand() and not self.area
        self.disables = swing.attack.mechanism in (SENSE, RESTRAIN)
        self.dcv_case = _dcv_case(swing)
        self.charged = swing.attack.charges > 0
        # Something other than its charges may keep him from using it.
        sheet, name = swing.attacker.sheet, swing.attack.name
        self.gated = name in sheet.slots or (name in sheet.limited and bool(_hindrances(swing)))

    def harm(self, against: int) -> float:
        """Against that DCV, misses counted."""
        total, reached = 0.0, 1.0
        for hit in self.hits:
            needs = needed_to_hit(hit.ocv, against)
            landing = chance(needs) if self.shots == 1 else _burst(self.shots, needs)
            total += reached * landing * hit.harm
            reached *= 1.0 if self.goes_on else chance(needs)
        return total

    def share_taken(self, against: int, left: int, spread: bool = False) -> float:
        """The mean share that it takes of the STUN a foe has `left`, against that DCV.

        If it is `spread`, each blow goes to a different foe like him, and the shares add.
        """
        first = chance(needed_to_hit(self.hits[0].ocv, against))
        each = self.hits[0].harm
        harm = self.harm(against)
        return harm / each * share(each, left) if spread else first * share(harm / first, left)


class Planner:
    """Works on fresh copies of two fighters, so that a plan holds whatever state they are in."""

    def __init__(
        self, state: State, name: str, foe: str, levels: dict[str, int], stunned: bool = False
    ) -> None:
        self._stunned = stunned  # the foe is, which makes him easier to aim at
        self._state: State = scratch(state, [name, foe])
        self._who, self._foe = self._state.cast[name], self._state.cast[foe]
        self._levels = levels
        self._harms: dict[str, float] = {}
        self._refresh()

    def _refresh(self) -> None:
        self._who.standing = new_standing(self._who.sheet)
        self._who.standing.levels = self._levels
        self._foe.standing = new_standing(self._foe.sheet)
        self._foe.standing.stunned = self._stunned
        sheet = self._foe.sheet
        raised = [it for it in powers_worth_raising(sheet) if not sheet.sustained[it].starts_on]
        self._foe.standing.effects = tuple([switched(it, True, self._foe.name) for it in raised])

    def plans(self) -> list[AttackPlan]:
        actions = candidates(self._state, self._who, self._foe.name)
        plans = [self._plan(it) for it in actions if referee.refusal(self._state, it) is None]
        return [plan for plan in plans if plan.hits[0].harm > 0]

    def _plan(self, action: Action) -> AttackPlan:
        who, switches = self._who, self._state.switches
        swing = declared_swing(who, action)
        swing.pushed = action.push
        if action.push and push_needs_roll(action, switches):
            ego = push_target(who, switches, SILENT)
            points = [push_result(action.push, roll, ego, switches)[0] for roll in range(19)]
            swing.pushed = int(sum([points[roll] * ROLL_CHANCES[roll] for roll in range(19)]))
        hits: list[PlannedBlow] = []
        for place in range(1, len(action.targets) + 1):
            swing.place = place
            hits.append(self._hit(swing))
        end = attack_cost(swing, len(hits), shots_fired(swing), swing.pushed, switches, SILENT)
        play = Play(self._state, switches, _SampleDice(0), SILENT, Outcome(""))
        begin_maneuver(play, who, swing.maneuver, self._foe.name)
        who.standing.prone = swing.maneuver.fall
        if action.weapon in who.sheet.limited:
            concentrate(play, who, who.sheet.limited[action.weapon])
        exposed = dcv(who, switches, SILENT, self._foe.name)
        self._refresh()
        return AttackPlan(swing, hits, end, exposed, not ends_after(swing, False, switches))

    def _hit(self, swing: Swing) -> PlannedBlow:
        prepared, action = prepare(swing, self._foe, self._state.switches, SILENT), swing.action
        key = f"{swing.attack!r} {prepared.pool.label()} {action.aim} {action.drift}"
        if MANEUVER in self._who.own_rules.depending:
            key += f" {swing.maneuver.id}"
        if key not in self._harms:
            self._harms[key] = self._sampled(swing, prepared) + self._linked_harm(swing)
        # Getting up again costs a foe little, but he is easier to hit until he does.
        harm = self._harms[key] * (1.1 if swing.maneuver.throw else 1.0)
        harm /= phases_without_attacking(self._who, swing.attack.name)
        return PlannedBlow(prepared.ocv, harm * self._chance_to_work(swing))

    def _chance_to_work(self, swing: Swing) -> float:
        """Of making every roll that its power needs."""
        power = self._who.sheet.limited.get(swing.attack.name)
        if power is None:
            return 1.0
        play = Play(self._state, self._state.switches, _SampleDice(0), SILENT, Outcome(""))
        works = chance(swing.attack.activation) if swing.attack.activation else 1.0
        for text in required_rolls(power):
            works *= chance(required_target(play, self._who, power, text, 0))
        return works

    def _linked_harm(self, swing: Swing) -> float:
        switches = self._state.switches
        partners = [
            it for it in partners_of(swing) if it.attack.mechanism in (DAMAGE, SENSE, RESTRAIN)
        ]
        return sum(
            [self._sampled(it, prepare(it, self._foe, switches, SILENT)) for it in partners], 0.0
        )

    def _sampled(self, swing: Swing, prepared: Preparation) -> float:
        """Every attack is tried with the same few dice, which is enough to rank them."""
        foe, switches, attack = self._foe, self._state.switches, swing.attack
        if obstacle(swing, foe):
            return 0.0
        dice, pool = _SampleDice(0), after_negation(prepared.pool, foe, attack, SILENT)
        play = Play(self._state, switches, dice, SILENT, Outcome(""))
        full, threshold = current(foe, "stun"), stun_threshold(foe, swing, switches, SILENT)
        harm = stuns = 0.0
        for sample in range(_SAMPLES):
            dice.fight = sample
            rolled = EffectRoll(pool, dice.roll("dmg", "", effect_throw(attack, pool)))
            stun = body = 0
            if attack.mechanism == DAMAGE:
                blow = prepared.new_blow()
                blow.hit, blow.margin = True, sample % 6
                taken = take_steps(play, Landing(attack, foe, rolled, swing, blow))
                stun, body = taken.stun, taken.body
            stuns += 1.0 if stun > threshold else self._phases_lost(swing, rolled)
            harm += min(stun, 2 * full) + body * (1.0 if switches.body_saps_stun else 0.5)
        return (harm + stuns * full / 4) / _SAMPLES

    def _phases_lost(self, swing: Swing, rolled: EffectRoll) -> float:
        """Roughly, to being held or blinded. A blind Phase counts as half of one."""
        foe, attack = self._foe, swing.attack
        if attack.mechanism == RESTRAIN:
            each_phase = current(foe, "str") / 5 - restraint_defence(attack, rolled)
            return min(3.0, rolled.reading[0] / max(0.5, each_phase))
        blocks_all = set(targeting_groups(foe)) <= set(groups_of(attack.subject))
        if attack.mechanism == SENSE and blocks_all:
            segments = segments_blocked(foe, attack, SIGHT, rolled, SILENT)
            return min(3.0, segments * current(foe, "spd") / 24)
        return 0.0

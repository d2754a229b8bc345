"""An attack as it is declared, and each blow of it prepared. Nothing here rolls or changes."""

from dataclasses import replace
from typing import Final

from kayo.core.effects import Effect
from kayo.core.trace import SILENT, Secretly, Trace
from kayo.games.faserip.data.catalogue import ABSORB, POWERS, TALENTS
from kayo.games.faserip.rules.character.condition import rank
from kayo.games.faserip.rules.character.effects import STORED_ENERGY, edge_against, effect_named
from kayo.games.faserip.rules.character.sheet import WEAPON, Power, new_power
from kayo.games.faserip.rules.character.talents import (
    SIGHTED,
    knows_judo,
    sorts_of_attack,
    talent_shift,
    talent_with,
)
from kayo.games.faserip.rules.circumstances import BlowFacts
from kayo.games.faserip.rules.combat.columns import (
    ATTACKS,
    BLUNT,
    CHARGING,
    MELEE,
    NO_ROLL,
    POWER_ROLLS,
    RANGED,
    Column,
)
from kayo.games.faserip.rules.combat.defences import defence_against, defence_shift
from kayo.games.faserip.rules.combat.perception import BLINDSIDING, assails_a_keen_sense
from kayo.games.faserip.rules.combat.protection import Protection, kinds_of
from kayo.games.faserip.rules.combat.wounding import Terms, add_terms, charge_terms
from kayo.games.faserip.rules.feats import column_for
from kayo.games.faserip.rules.positions.figures import is_blind_to
from kayo.games.faserip.rules.positions.ranging import areas_to, measured_range, ranged_shift
from kayo.games.faserip.rules.powers.reach import areas_beyond
from kayo.games.faserip.rules.powers.saves import sfx_of
from kayo.games.faserip.rules.powers.traits import BLOWN_ABOUT, NO_RANGE_PENALTY
from kayo.games.faserip.rules.powers.working import (
    best_with,
    number_in_use,
    powers_on,
    rank_rolled,
    shift_by_rank,
)
from kayo.games.faserip.rules.ranks import RANKS, rank_of, shifted, shifted_number
from kayo.games.faserip.rules.state import Action, Character, State
from kayo.games.faserip.rules.sums import DAMAGE, SHIFT, apply_sum

USE: Final = "use"  # the verb of any power that is not simply an attack on one column
DIVING: Final = 4
_ROUNDS_OF_STUDY: Final = {
    name: row.rounds_of_study for name, row in TALENTS.items() if row.rounds_of_study
}


class Swing:
    """What all the blows of one attack share."""

    def __init__(
        self, attacker: Character, action: Action, column: Column, power: Power | None
    ) -> None:
        self.attacker = attacker
        self.action = action
        self.column = column
        self.power = power
        self.haste = 0  # the shift for making several attacks
        self.blindsided: list[str] = []
        self.dives = False  # it is a flier's charge, straight down

    def is_area_by_nature(self) -> bool:
        return self.power is not None and self.power.is_area

    def is_area(self) -> bool:
        """One roll, or none, serves for all its targets."""
        return self.action.area or self.action.widen or self.is_area_by_nature()

    def title(self) -> str:
        if self.power is not None:
            return self.power.name
        return "fists" if self.column.id == "blunt" else self.column.id


class PreparedBlow:
    """What is known of one blow before any die is rolled."""

    def __init__(
        self, swing: Swing, target: Character, rank: int, defence: str, damage: Terms
    ) -> None:
        self.swing = swing
        self.target = target
        self.rank = rank  # that it rolls on, after every shift
        self.defence = defence  # the target's, if it is any use against this blow
        self.defence_effect = target.standing.defence_effect if defence else ""
        self.damage = damage


def power_in_use(who: Character, action: Action) -> Power | None:
    """What an absorber fires back is an energy blast, with the range of his power."""
    power = who.sheet.powers.get(action.power)
    if power is None:
        return None
    if action.verb != USE:
        # `energy with=fire-control` is that control's bolt, at the bolt's rank.
        for use, row in power.row.uses.items():
            if row.column == action.verb and not power.column:
                return power.used_as(use)
        return power
    if power.mechanism == ABSORB:
        return replace(power, row=POWERS["energy-blast"], typed_sfx=power.sfx[:1])
    return power.used_as(action.use)


def column_of(power: Power) -> Column:
    """On which it is rolled to hit."""
    if power.row.roll:
        return POWER_ROLLS[power.row.roll]
    return ATTACKS[power.column] if power.column else NO_ROLL


def declared_swing(attacker: Character, action: Action) -> Swing:
    power = power_in_use(attacker, action)
    if action.amounts.get("hurl"):
        power = new_power(action.subject, WEAPON, action.amount)
    if power is not None and action.verb in (USE, power.column):
        return Swing(attacker, action, column_of(power), power)
    return Swing(attacker, action, ATTACKS[action.verb], power)


def facts_of(swing: Swing, target: Character | None, color: int | None = None) -> BlowFacts | None:
    """For a table's own rules, if any of them has a condition."""
    if not swing.attacker.own_rules.depending:
        return None
    kinds = kinds_of(swing.column, sfx_of(swing.power))
    return BlowFacts(swing.column.id, kinds, swing.attacker, target, color)


def prepare(
    state: State, swing: Swing, target: Character, trace: Trace, unseen: int = 0
) -> PreparedBlow:
    """Each of several blows is prepared in its turn, since one can change the next.

    `unseen` is the shift for a target whom the attacker cannot see.
    """
    if state.places and is_blind_to(state, swing.attacker, target):
        trace = Secretly(trace)
    defence = defence_against(target, swing.attacker, swing.column)
    if swing.power is not None and swing.column is NO_ROLL:
        on = _intensity(state, swing, swing.power, target, trace)
    else:
        on = _attack_column(state, swing, target, defence, unseen, trace)
    called = swing.action.damage
    damage = damage_terms(state, swing) if called is None else [("as called", called)]
    return PreparedBlow(swing, target, on, defence, damage)


def _beyond_range(state: State, swing: Swing, power: Power, target: Character) -> int:
    measured = measured_range(state, swing.action, target.name)
    if measured is None:
        return areas_beyond(power, swing.action.areas)
    return 0 if power.row.near else areas_beyond(power, measured, True)


def _intensity(state: State, swing: Swing, power: Power, target: Character, trace: Trace) -> int:
    """With no roll to hit, range and the GM's shift change the rank of the power itself."""
    rank = rank_of(power.number)
    shift = trace.term("the GM's shift", swing.action.shifts.get("roll", 0))
    shift += trace.term("beyond its range", -_beyond_range(state, swing, power, target))
    trace.total(f"shift from {RANKS[rank].name}", shift, swing.attacker.name)
    return shifted(rank, shift)


def rank_to_hit(state: State, swing: Swing, trace: Trace) -> int:
    column, power = swing.column, swing.power
    if power is not None and (column.at_range or column is NO_ROLL):
        return rank_of(power.number)
    return rank_rolled(state, swing.attacker, column.ability, column.id, trace)


def _attack_column(
    state: State, swing: Swing, target: Character, defence: str, unseen: int, trace: Trace
) -> int:
    who, action, column, power = swing.attacker, swing.action, swing.column, swing.power
    base = rank_to_hit(state, swing, trace)
    sorts = sorts_of_attack(column, power)
    shift = trace.term("the GM's shift", action.shifts.get("roll", 0))
    if who.sheet.talents or power is not None:
        shift += talent_shift(who, sorts, trace, power)
    shift += trace.term("several attacks", swing.haste)
    if action.area and not swing.is_area_by_nature():
        shift += trace.term("all adjacent foes", -4)
    elif action.widen:
        shift += trace.term("a widened beam", -1)
    if swing.dives:
        shift += trace.term("a dive", DIVING)
    elif column.reach == CHARGING:
        shift += trace.term("areas charged", min(3, action.areas))
    elif column.reach == RANGED and power is not None and not power.is_carried():
        shift += trace.term("beyond its range", -_beyond_range(state, swing, power, target))
    elif column.reach == RANGED and not (SIGHTED in sorts and talent_with(who, NO_RANGE_PENALTY)):
        shift += trace.term("range", -max(0, areas_to(state, action, target.name) - 1))
    if column.reach == RANGED:
        at_an_area = action.area or swing.is_area_by_nature()
        shift += ranged_shift(state, who, action, target, at_an_area, trace)
    shift += trace.term("an ambush", int(action.ambush))
    if who.standing.effects:
        shift += trace.term("having evaded", edge_against(who, target.name))
    if unseen:
        shift += trace.term("an unseen target", unseen)
    if target.name in swing.blindsided:
        shift += trace.term("blindsiding", BLINDSIDING)
    shift += _shift_for_powers(state, swing, target, trace)
    if defence:
        shift += defence_shift(defence, target.standing.defence_effect, trace)
    return column_for(who, base, shift, trace, facts_of(swing, target), SHIFT)


def _shift_for_powers(state: State, swing: Swing, target: Character, trace: Trace) -> int:
    """Of several powers that change one's size, the first counts."""
    power, theirs, shift = swing.power, powers_on(state, target), 0
    for each in powers_on(state, swing.attacker):
        if each.power.row.to_hit:
            shift += trace.term(
                each.power.name, shift_by_rank(each.power.row.to_hit, each.power.number)
            )
            break
    for each in theirs:
        if each.power.row.to_be_hit:
            shift += trace.term(
                "the target's size", shift_by_rank(each.power.row.to_be_hit, each.power.number)
            )
            break
    if power is not None and power.sfx and theirs:
        if "wind" in power.sfx and best_with(theirs, BLOWN_ABOUT) is not None:
            shift += trace.term("wind against a gas", 2)
        if assails_a_keen_sense(power, theirs):
            shift += trace.term("an enhanced sense", 1, owner=target.name)
    return shift


def stored_energy(who: Character, action: Action) -> Effect | None:
    return effect_named(who, STORED_ENERGY, action.power) if action.verb == USE else None


def damage_terms(state: State, swing: Swing) -> Terms:
    """What adds up to its damage when it is not pulled."""
    who, power = swing.attacker, swing.power
    if swing.column.reach == CHARGING:
        return charge_terms(state, who, swing.action.areas)
    if power is None:
        return [("Strength", number_in_use(state, who, "strength"))]
    stored = stored_energy(who, swing.action)
    if stored is not None:
        return [("what he fires back", stored.strength)]
    if power.kind != WEAPON or not power.material:
        return [(power.name, shifted_number(power.number, power.row.damage_shift))]
    strength = number_in_use(state, who, "strength")
    muscle = min(strength, power.material) if swing.column.reach == MELEE else 0
    if swing.column is BLUNT and rank_of(power.material) > rank_of(strength):
        least = RANKS[rank_of(strength) + 1].lowest
        if least > power.number:
            return [("the rank above Strength", least)]
    if muscle > power.number:
        return [("Strength" if muscle == strength else "material", muscle)]
    return [(power.name, power.number)]


def full_damage(state: State, swing: Swing) -> int:
    usual = add_terms(damage_terms(state, swing), SILENT)
    names = swing.action.targets
    facts = facts_of(swing, state.cast[names[0]] if names else None)
    return apply_sum(DAMAGE, usual, swing.attacker, SILENT, facts=facts)


def damage_of(prepared: PreparedBlow, trace: Trace, color: int | None = None) -> int:
    """No effect or rule changes a number that was typed."""
    who, damage = prepared.swing.attacker, add_terms(prepared.damage, trace)
    if prepared.swing.action.damage is None:
        facts = facts_of(prepared.swing, prepared.target, color)
        damage = apply_sum(DAMAGE, damage, who, trace, facts=facts)
    return trace.total("damage", damage, who.name)


def strength_behind(state: State, swing: Swing) -> int:
    fired = swing.column.reach == RANGED and not swing.column.thrown
    if fired and swing.power is not None:
        return rank_of(swing.power.number)
    return rank_of(number_in_use(state, swing.attacker, "strength"))


def has_studied(state: State, swing: Swing, target: Character) -> bool:
    """Martial Arts D: in a fight, two rounds in it together are study enough."""
    who, clock = swing.attacker, state.clock
    rounds = [_ROUNDS_OF_STUDY[name] for name in who.sheet.talents if name in _ROUNDS_OF_STUDY]
    if not rounds or swing.column.reach == RANGED:
        return False
    if swing.action.studied or clock is None:
        return swing.action.studied
    met = max([clock.entered.get(each.name, clock.round) for each in (who, target)])
    return clock.round - met >= min(rounds)


def forces_check(
    state: State, swing: Swing, target: Character, effect: str, damage: int, met: Protection
) -> bool:
    if swing.action.limb:
        return False
    if effect == "kill":
        return damage >= met.total
    if effect not in ("slam", "stun"):
        return False
    needs_strength = state.switches.slam_needs_strength and not knows_judo(swing.attacker)
    if needs_strength and strength_behind(state, swing) < rank(target, "endurance"):
        return False
    return damage >= (met.without_armor if has_studied(state, swing, target) else met.total)

"""Why an attack, or a power that is aimed at somebody, is not allowed."""

from typing import Final

from kayo.core.refusals import Refusal
from kayo.core.rounding import ceil_div
from kayo.core.trace import SILENT
from kayo.games.faserip.data.catalogue import ABSORB, AFFLICT
from kayo.games.faserip.rules.character.condition import is_dead
from kayo.games.faserip.rules.character.effects import is_lost
from kayo.games.faserip.rules.character.sheet import SPELL, WEAPON, Power
from kayo.games.faserip.rules.combat.columns import BLUNT, MELEE, NO_ROLL, RANGED, WRESTLING, Column
from kayo.games.faserip.rules.combat.swing import (
    USE,
    Swing,
    declared_swing,
    full_damage,
    rank_to_hit,
    stored_energy,
)
from kayo.games.faserip.rules.positions import reaching
from kayo.games.faserip.rules.powers import magic
from kayo.games.faserip.rules.powers.afflicting import afflictions
from kayo.games.faserip.rules.powers.reach import YARDS_IN_AN_AREA, areas_beyond
from kayo.games.faserip.rules.powers.switching import unusable
from kayo.games.faserip.rules.powers.traits import LONG_REACH, PHASED, REFLECTS
from kayo.games.faserip.rules.powers.working import best_with, has_trait, powers_on
from kayo.games.faserip.rules.state import Action, Character, State
from kayo.games.faserip.rules.tools import objects
from kayo.games.faserip.rules.turns.rounds import absence, action_refusal, inability, restraint

# The number of the intensity that two attacks need, and that three do.
SEVERAL_ATTACKS: Final = {2: 30, 3: 50}
BARE_HANDED: Final = ("blunt", "throw-blunt", "grapple", "grab", "charge")
CAN_STRIKE_ALL: Final = ("blunt", "energy", "force")


def refusal(state: State, who: Character, action: Action) -> Refusal | None:
    swing = declared_swing(who, action)
    objection = reaching.aim_refusal(state, swing) or _count_refusal(swing)
    if objection is None and magic.needs_casting(who, swing.power):
        objection = magic.exhaustion(who, state.switches, action.overcast)
    for name in action.targets:
        objection = objection or _target_refusal(state, swing, state.cast[name])
    if objection is not None:
        return objection
    if _grapples_back(who, action):
        return inability(state, who) or restraint(who)
    return (
        _energy_refusal(swing)
        or (inability(state, who) if is_free(swing) else action_refusal(state, who))
        or _means_refusal(state, swing)
        or _reach_refusal(state, swing)
        or reaching.refusal(state, swing)
        or _pulling_refusal(state, swing)
    )


def is_free(swing: Swing) -> bool:
    """Sending back what he has reflected takes no action."""
    action = swing.action
    return action.verb == USE and swing.attacker.sheet.powers[action.power].has(REFLECTS)


def _count_refusal(swing: Swing) -> Refusal | None:
    who, action = swing.attacker, swing.action
    if who.name in action.targets and not swing.is_area_by_nature():
        return Refusal(f"{who.name} cannot be the target of that.", firm=True)
    if swing.is_area():
        if not (action.targets or action.at) or action.attacks > 1:
            return Refusal("An attack on an area is one attack; name everybody in it.", True)
        if not swing.is_area_by_nature() and swing.column.id not in CAN_STRIKE_ALL:
            return Refusal("Only a blunt, energy or force attack can strike several at once.")
        if action.widen and swing.column.reach != RANGED:
            return Refusal("Only a beam can be widened; `area` strikes all adjacent foes.")
    elif action.attacks > 1 and (swing.column is NO_ROLL or stored_energy(who, action) is not None):
        return Refusal(f"{swing.title()} takes one target at a time.", firm=True)
    elif not 1 <= len(action.targets) <= action.attacks <= max(SEVERAL_ATTACKS):
        return Refusal("A round has room for one to three attacks, each with one target.", True)
    return None


def _target_refusal(state: State, swing: Swing, target: Character) -> Refusal | None:
    power = swing.power
    afflicts = power is not None and power.mechanism == AFFLICT
    if target.is_object and afflicts:
        return Refusal(f"{target.name} is an object, and {swing.title()} works on people.", True)
    if target.is_object:
        return objects.object_refusal(target, swing.column)
    if is_dead(target):
        return Refusal(f"{target.name} is dead.")
    if power is not None and afflicts:
        objection = afflictions.refusal(swing.attacker, power, swing.action, target)
        if objection is not None:
            return objection
    return absence(state, target)


def _grapples_back(who: Character, action: Action) -> bool:
    reversal = action.verb == "grapple" and action.attacks == 1 and not action.power
    return reversal and action.targets == [who.standing.reversed_on]


def _energy_refusal(swing: Swing) -> Refusal | None:
    who, action = swing.attacker, swing.action
    absorbs = action.verb == USE and who.sheet.powers[action.power].mechanism == ABSORB
    if absorbs and stored_energy(who, action) is None:
        return Refusal(f"{who.name}'s {action.power} has nothing to fire back.", firm=True)
    return None


def _can_be_thrown(power: Power, column: Column) -> bool:
    return power.kind == WEAPON and column.id == f"throw-{power.column}"


def _means_refusal(state: State, swing: Swing) -> Refusal | None:
    who, action, column, power = swing.attacker, swing.action, swing.column, swing.power
    if _is_physical(power) and has_trait(state, who, PHASED):
        return Refusal(f"{who.name} is phasing, and cannot attack anybody's body.")
    if power is None:
        if column.id in BARE_HANDED or action.damage is not None:
            return None
        return Refusal(
            f"{who.name} has no weapon or power for {column.id}; give one, or type its `damage=`."
        )
    if action.verb != USE:
        if power.column not in (column.id, "") and not _can_be_thrown(power, column):
            return Refusal(f"{power.name} does not attack on the {column.id} column.")
        if not power.column and (power.shield or column.reach == WRESTLING):
            return Refusal(f"{power.name} is not an attack.")
    if is_lost(who, power.name):
        return Refusal(
            f"{who.name} has lost the {power.name}; `ready` takes it up again, or a `grab` if "
            "somebody has it."
        )
    return None if action.amounts.get("hurl") else unusable(who, power.name)


def _is_physical(power: Power | None) -> bool:
    if power is None:
        return True
    is_of_the_mind = "mental" in power.sfx or "emotion" in power.sfx
    return not (is_of_the_mind or power.kind == SPELL or power.row.outcome.startswith("disrupt"))


def _reach_refusal(state: State, swing: Swing) -> Refusal | None:
    who, areas, column, power = swing.attacker, swing.action.areas, swing.column, swing.power
    if areas <= 1:
        return None
    if column.reach in (MELEE, WRESTLING):
        limbs = best_with(powers_on(state, who), LONG_REACH)
        if limbs is not None and areas <= ceil_div(limbs.power.number, YARDS_IN_AN_AREA):
            return None
        return Refusal(f"{column.id} reaches only the same area; `charge` crosses more.")
    if power is None or power.is_carried() or column.reach not in (RANGED, ""):
        return None
    if power.row.near:
        return Refusal(f"{power.name} reaches no further than 1 area.")
    excess = areas_beyond(power, areas) - rank_to_hit(state, swing, SILENT)
    if excess > 0:
        return Refusal(f"{power.name} reaches no further than {areas - excess} areas.")
    return None


def _pulling_refusal(state: State, swing: Swing) -> Refusal | None:
    action, column, power = swing.action, swing.column, swing.power
    if action.color is not None and column is not BLUNT:
        paid = "; `lower=` does it to a Kill, for Karma" if "kill" in column.effects else ""
        return Refusal(f"Only a blunt attack can be pulled to a lower colour{paid}.")
    # With no weapon or power behind it, the damage of any attack but a punch is the GM's to state.
    if action.damage is None or (power is None and column is not BLUNT):
        return None
    if not column.holds_back and (power is None or power.row.outcome != "delude"):
        return Refusal("Only a blunt, energy or force attack can be pulled to less damage.")
    natural = full_damage(state, swing)
    if action.damage > natural and not column.holds_back:
        return Refusal(f"An illusion can seem to do at most its number, {natural}, at a time.")
    if action.damage > natural:
        return Refusal(f"A blow can be pulled to less than {natural}, but not raised above it.")
    return None

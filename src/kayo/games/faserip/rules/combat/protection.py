"""Body armor, force fields and blocking: what comes off a blow. Nothing here rolls."""

from typing import Final

from kayo.core.trace import Trace
from kayo.games.faserip.data.catalogue import FORM
from kayo.games.faserip.rules import sums
from kayo.games.faserip.rules.character.sheet import ARMOR, FIELD, Power
from kayo.games.faserip.rules.circumstances import BlowFacts
from kayo.games.faserip.rules.combat.columns import Column, shift_in
from kayo.games.faserip.rules.powers.traits import ARMORED, NEEDS_MATERIAL
from kayo.games.faserip.rules.powers.working import InForce, number_in_use, powers_on
from kayo.games.faserip.rules.ranks import RANKS, rank_of, shifted
from kayo.games.faserip.rules.state import Character, State

# What a blow on each column counts as, for a defence that is good only against some things.
_KINDS: Final = {
    "blunt": ("blunt", "physical"),
    "charge": ("blunt", "physical"),
    "edged": ("edged", "physical"),
    "shoot": ("shoot", "missile", "physical"),
    "throw-blunt": ("blunt", "missile", "physical"),
    "throw-edged": ("edged", "missile", "physical"),
    "force": ("force", "physical"),
    "energy": ("energy",),
}
Kinds = tuple[str, ...]


class Shield:
    """Armor or a field as it meets one blow."""

    def __init__(self, source: InForce, number: int, stops: int) -> None:
        self.source = source
        self.number = number
        self.stops = stops


class Protection:
    def __init__(self, total: int, without_armor: int, field: InForce | None) -> None:
        self.total = total
        self.without_armor = without_armor  # for Martial Arts D
        self.field = field  # if it is the field that meets the blow


def kinds_of(column: Column, sfx: Kinds) -> Kinds:
    usual: Kinds = _KINDS.get(column.id, ())
    return usual + sfx


def is_good_against(defence: Power, kinds: Kinds) -> bool:
    return any(sfx in kinds for sfx in defence.sfx)


def is_limited(power: Power) -> bool:
    """The special effect of a form, or of what also attacks, says only what it is made of."""
    return bool(power.sfx) and not power.column and power.mechanism != FORM


def shield_number(power: Power, kind: str) -> int:
    """Its number as ARMOR or as a FIELD, or -1 if it is not that."""
    if power.shield == kind:
        return power.number
    if kind != ARMOR or not power.has(ARMORED) or power.typed_shield is not None:
        return -1
    material = power.material_number()
    if not material:
        return -1 if power.has(NEEDS_MATERIAL) else power.number
    return min(power.number, material)


def _meeting(source: InForce, kind: str, kinds: Kinds) -> Shield | None:
    """One that is good only against some things takes its whole number off those."""
    power = source.power
    number = shield_number(power, kind)
    if number < 0:
        return None
    if is_limited(power):
        return Shield(source, number, number) if is_good_against(power, kinds) else None
    is_energy = kinds[:1] == ("energy",)
    less = (20 if is_energy else 0) if kind == ARMOR else (0 if is_energy else 10)
    return Shield(source, number, max(0, number - less))


def best_shield(working: list[InForce], kind: str, kinds: Kinds) -> Shield | None:
    best: Shield | None = None
    for source in working:
        shield = _meeting(source, kind, kinds)
        if shield is not None and (
            best is None
            or shield.stops > best.stops
            or (shield.stops == best.stops and shield.number > best.number)
        ):
            best = shield
    return best


def body_armor(state: State, who: Character) -> int:
    armor = best_shield(powers_on(state, who), ARMOR, _KINDS["charge"])
    return 0 if armor is None else armor.number


def block_armor(state: State, who: Character) -> int:
    if who.standing.defence != "block":
        return 0
    strength = rank_of(number_in_use(state, who, "strength"))
    return RANKS[shifted(strength, shift_in(who.standing.defence_effect))].standard


def _show(shield: Shield | None, difference: str, trace: Trace) -> None:
    if shield is not None:
        trace.term(shield.source.power.name, shield.number, owner=shield.source.owner.name)
        trace.term(difference, shield.stops - shield.number)


def protection(
    state: State,
    who: Character,
    working: list[InForce],
    column: Column,
    kinds: Kinds,
    resistance: Shield | None,
    trace: Trace,
    facts: BlowFacts | None = None,
) -> Protection:
    """A blow meets the better of his armor, with any block, and his own field.

    Another person's field adds to that. A resistance that has failed its FEAT serves as armor.
    """
    armor = best_shield(working, ARMOR, kinds)
    if resistance is not None and (armor is None or resistance.stops > armor.stops):
        armor = resistance
    field = outer = None
    if working:
        field = best_shield([it for it in working if it.owner is who], FIELD, kinds)
        outer = best_shield([it for it in working if it.owner is not who], FIELD, kinds)
    block = 0 if column.unblockable or not who.standing.defence else block_armor(state, who)
    worn = block + (0 if armor is None else armor.stops)
    screened = 0 if field is None else field.stops
    added = 0 if outer is None else outer.stops
    met = field if screened > worn or not worn else None
    _show(outer, "not energy", trace)
    if met is not None:
        _show(met, "not energy", trace)
    else:
        _show(armor, "against energy", trace)
        trace.term("block" if block else "none", block)
    if facts is None and who.own_rules.depending:
        facts = BlowFacts(column.id, kinds)
    total = sums.apply_sum(sums.ARMOR, added + max(screened, worn), who, trace, facts=facts)
    trace.total("protection", total, who.name)
    first = outer or met
    without_armor = min(total, added + max(screened, block))
    return Protection(total, without_armor, None if first is None else first.source)


def damage_taken(damage: int, stopped: int, who: Character, trace: Trace) -> int:
    taken = trace.term("damage", damage) + trace.term("protection", -stopped)
    return trace.total(
        "damage taken", taken if taken >= 0 else trace.step("at least 0", 0), who.name
    )

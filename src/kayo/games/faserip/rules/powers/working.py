"""The powers that are working on a character just now. Every rule that reads one asks here."""

from dataclasses import replace
from typing import Final

from kayo.core.trace import Trace
from kayo.games.faserip.data.catalogue import DEFENCES, FEAT, FORM, MOVE, REGENERATE
from kayo.games.faserip.rules.character.condition import number
from kayo.games.faserip.rules.character.effects import (
    COVER,
    INBORN,
    NULLIFIED,
    POWER_OFF,
    POWER_ON,
    SPELLS,
    SUPPRESSED,
    effect_named,
    is_lost,
)
from kayo.games.faserip.rules.character.sheet import FIELD, SPELL, Power
from kayo.games.faserip.rules.ranks import rank_of, shifted_number
from kayo.games.faserip.rules.state import Character, State

_LASTING: Final = frozenset([*DEFENCES, REGENERATE, FORM, MOVE])


class InForce:
    """A power that is working on somebody, and whose it is."""

    def __init__(self, power: Power, owner: Character, projected: bool = False) -> None:
        self.power = power
        self.owner = owner
        self.projected = projected


def lasts(power: Power) -> bool:
    """Whether it works on its bearer, without being aimed."""
    if power.typed_shield is not None:
        return power.typed_shield != ""
    row = power.row
    return row.mechanism in _LASTING or (row.mechanism == FEAT and bool(row.replaces or row.traits))


def is_nullified(who: Character, power: Power) -> bool:
    for effect in who.standing.effects:
        if effect.kind in (NULLIFIED, SUPPRESSED):
            is_device = power.device or power.kind == FIELD
            # He who nullifies loses his other powers, but not that one.
            is_the_cause = effect.source == who.name and effect.power == power.name
            if (power.is_inborn() if effect.subject == INBORN else is_device) and not is_the_cause:
                return True
    return False


def is_disabled(who: Character, power: Power) -> bool:
    """Lost, nullified or switched off."""
    if not who.standing.effects:
        return False
    is_off = effect_named(who, POWER_OFF, power.name) is not None
    return is_off or is_lost(who, power.name) or is_nullified(who, power)


def powers_on(state: State, who: Character) -> list[InForce]:
    """His own, the spells that have been cast on him, and whatever is held over him."""
    found: list[InForce] = []
    if not who.standing.effects and state.powered is not None and not state.powered:
        return found
    for power in who.sheet.powers.values():
        is_always_there = power.kind != SPELL and lasts(power) and not power.row.starts_off
        if is_always_there and not is_disabled(who, power):
            found.append(InForce(power, who))
    for caster in state.who_may_have_powers():
        for effect in caster.standing.effects:
            if effect.kind in SPELLS and effect.subject == who.name:
                spell = caster.sheet.powers[effect.name].used_as(effect.text)
                if lasts(spell):
                    found.append(InForce(spell, caster, caster is not who))
    for effect in who.standing.effects:
        if effect.kind == POWER_ON and not is_disabled(who, who.sheet.powers[effect.name]):
            found.append(InForce(who.sheet.powers[effect.name].used_as(effect.text), who))
        elif effect.kind == COVER and effect.source in state.cast:
            owner = state.cast[effect.source]
            held = owner.sheet.powers[effect.power]
            # The cover takes the place of that same power as its owner's own.
            found = [it for it in found if it.owner is not owner or it.power.name != held.name]
            if not is_disabled(owner, held):
                cover = replace(held.used_as(effect.text), number=effect.strength)
                found.append(InForce(cover, owner, projected=True))
    return found


def best_with(working: list[InForce], trait: str) -> InForce | None:
    best: InForce | None = None
    for each in working:
        if each.power.has(trait) and (best is None or each.power.number > best.power.number):
            best = each
    return best


def has_trait(state: State, who: Character, trait: str) -> bool:
    return best_with(powers_on(state, who), trait) is not None


def power_number(who: Character, power: Power) -> int:
    """Some powers are never less than one of his abilities, raised a rank."""
    ability = power.row.at_least
    least = shifted_number(number(who, ability), 1) if ability else 0
    return max(power.row.number or power.number, least)


def stand_in(working: list[InForce], who: Character, ability: str, use: str) -> Power | None:
    """The power that he rolls in place of that ability, if he has a better one."""
    best: Power | None = None
    for each in working:
        replaces = each.power.row.replaces
        to_beat = number(who, ability) if best is None else best.number
        if (ability in replaces or use in replaces) and each.power.number > to_beat:
            best = each.power
    return best


def number_in_use(state: State, who: Character, ability: str, use: str = "") -> int:
    working = powers_on(state, who)
    power = stand_in(working, who, ability, use) if working else None
    return number(who, ability) if power is None else power.number


def rank_rolled(state: State, who: Character, ability: str, use: str, trace: Trace) -> int:
    working = powers_on(state, who)
    power = stand_in(working, who, ability, use) if working else None
    if power is None:
        return rank_of(number(who, ability))
    trace.tell("stands-in", who.name, power.name, ability.title())
    return rank_of(power.number)


def shift_by_rank(steps: tuple[tuple[int, int], ...], rank_number: int) -> int:
    """`steps` has the shift from each rank number on."""
    shift = 0
    for least, step in steps:
        if rank_number >= least:
            shift = step
    return shift

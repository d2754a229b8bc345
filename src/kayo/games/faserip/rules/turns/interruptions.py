"""Things that a character has under way, and how they come to an end."""

from dataclasses import replace

from kayo.core.effects import Effect
from kayo.games.faserip.data.catalogue import FORM
from kayo.games.faserip.rules.character.condition import is_dead
from kayo.games.faserip.rules.character.effects import (
    AFFLICTIONS,
    BORROWED,
    CONCENTRATING,
    COUNTS,
    COVER,
    DELUSION,
    EXTRA_HEALTH,
    HOLDS,
    LOSSES,
    OWN_POWERS,
    POWER_OFF,
    POWER_ON,
    SNARE,
    SPELLS,
    STORED_ENERGY,
    effects_of_kind,
    end_effect,
    hold_by,
    is_kept_up_by,
    spell_effect,
    spells_in_force,
)
from kayo.games.faserip.rules.character.sheet import Power
from kayo.games.faserip.rules.powers.traits import SLIPPERY
from kayo.games.faserip.rules.state import Character, Play, State
from kayo.games.gm_effects import tell_of_its_end


def drop_defence(who: Character) -> None:
    standing = who.standing
    standing.defence = standing.defence_effect = standing.foe = ""
    standing.judo_shift = standing.judo_karma = 0


def held_by_him(state: State, holder: Character) -> list[Character]:
    return [
        who
        for who in state.cast.values()
        if who.standing.effects and hold_by(holder.name, who) is not None
    ]


def end_hold(play: Play, who: Character, hold: Effect) -> None:
    end_effect(who, hold)
    _end_idle_spell(play, hold)


def free_from_holds(play: Play, who: Character, holder: str = "") -> None:
    """Frees him from everybody, or only from that holder."""
    for effect in who.standing.effects:
        if effect.kind in HOLDS and holder in ("", effect.subject):
            end_hold(play, who, effect)


def let_go(play: Play, holder: Character) -> None:
    for who in held_by_him(play.state, holder):
        free_from_holds(play, who, holder.name)


def leave_melee(state: State, who: Character) -> None:
    for other in state.cast.values():
        engaged = other.standing.engaged
        if engaged:
            other.standing.engaged = [it for it in engaged if who.name not in (it, other.name)]


def break_contact(play: Play, who: Character) -> None:
    leave_melee(play.state, who)
    let_go(play, who)
    free_from_holds(play, who)


def slip_out(play: Play, who: Character, form: Power) -> None:
    """A form that nothing can hold frees him as he takes it."""
    if form.has(SLIPPERY):
        break_contact(play, who)
        for snare in effects_of_kind(who, SNARE):
            finish(play, who, snare)


def finish(play: Play, who: Character, effect: Effect) -> None:
    """Ends an effect and says so, with all that follows from its end."""
    standing, kind = who.standing, effect.kind
    end_effect(who, effect)
    if kind in SPELLS:
        play.trace.tell("spell-ends", who.name, effect.name)
    elif kind == POWER_OFF:
        play.trace.tell("power-returns", who.name, effect.name)
    elif kind == STORED_ENERGY:
        play.trace.tell("stored-energy-ends", who.name, effect.name)
    elif kind in AFFLICTIONS:
        play.trace.tell("is-free-of", who.name, AFFLICTIONS[kind])
    elif kind not in COUNTS:
        tell_of_its_end(play.trace, who.name, effect)
    if kind in SPELLS or kind == POWER_ON:
        end_kept_up(play, who, effect.name)
    elif kind == CONCENTRATING:
        end_kept_up(play, who, effect.power)
    elif kind == BORROWED:
        forget_power(play, who, effect.name)
        kept = {name: it for name, it in who.sheet.powers.items() if name != effect.name}
        who.sheet = replace(who.sheet, powers=kept)
    elif kind == EXTRA_HEALTH and standing.health > who.sheet.health():
        standing.health = who.sheet.health()
        play.trace.tell("extra-health-ends", who.name, standing.health)
    elif kind == DELUSION and effect.defence and not is_dead(who):
        standing.health = max(
            standing.health, min(who.sheet.health(), standing.health + effect.defence)
        )
        play.trace.tell("wounds-vanish", who.name, standing.health, who.sheet.health())
    _end_idle_spell(play, effect)


def keeps_up(state: State, source: Character, power: str = "") -> bool:
    """Whether anybody is under an effect that lasts while he keeps that power up."""
    for who in state.cast.values():
        for effect in who.standing.effects:
            if is_kept_up_by(effect, source.name, power):
                return True
    return False


def end_kept_up(play: Play, source: Character, power: str = "") -> None:
    """Ends all that he keeps up with that power, or with any."""
    for who in play.state.cast.values():
        for effect in who.standing.effects:
            # Ending one effect can end others.
            if is_kept_up_by(effect, source.name, power) and effect in who.standing.effects:
                if effect.kind == COVER:
                    end_effect(who, effect)
                else:
                    finish(play, who, effect)


def _end_idle_spell(play: Play, ended: Effect) -> None:
    """A spell that was kept up only for its victims ends when the last of them is free."""
    caster = play.state.cast.get(ended.source)
    spell = None if caster is None else caster.sheet.powers.get(ended.power)
    if caster is None or spell is None or spell.sustained or ended.kind in COUNTS:
        return
    if not keeps_up(play.state, caster, spell.name):
        end_spell(play, caster, spell.name)


def forget_power(play: Play, who: Character, name: str) -> None:
    """Ends whatever rests on a power that is about to leave his sheet."""
    end_spell(play, who, name)
    end_kept_up(play, who, name)
    for effect in who.standing.effects:
        if effect.name == name and (effect.kind in OWN_POWERS or effect.kind in LOSSES):
            end_effect(who, effect)


def end_spell(play: Play, who: Character, spell: str, event: str = "spell-ends") -> None:
    """Does nothing if the spell has already ended."""
    effect = spell_effect(who, spell)
    if effect is not None:
        end_effect(who, effect)
        play.trace.tell(event, who.name, spell)
        end_kept_up(play, who, spell)


def end_spells(play: Play, who: Character) -> None:
    for spell in spells_in_force(who):
        end_spell(play, who, spell)


def collapse(play: Play, who: Character) -> None:
    """Ends all that he cannot keep up while unconscious."""
    who.standing.holding = False
    drop_defence(who)
    let_go(play, who)
    end_spells(play, who)
    end_kept_up(play, who)
    for effect in effects_of_kind(who, POWER_ON):
        if effect.text or who.sheet.powers[effect.name].row.mechanism == FORM:
            finish(play, who, effect)

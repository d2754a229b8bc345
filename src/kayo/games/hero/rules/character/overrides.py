"""The GM's direct changes to a character: setting a value, taking damage off, changing a sheet."""

from typing import Final

from kayo.core.effects import Effect
from kayo.core.refusals import Refusal
from kayo.games.hero.rules.character.condition import current, death_at, is_dead, is_out, max_stun
from kayo.games.hero.rules.character.injury import (
    become_stunned,
    full_values,
    keep_wounds,
    lose,
    settle_or_die,
    start_bleeding,
)
from kayo.games.hero.rules.character.lasting import (
    ALOFT,
    AWE,
    BLEEDING,
    BLIND,
    DISABLED,
    ENTANGLED,
    FOCUS_TAKEN,
    NIGHT,
    OUT_OF_ORDER,
    POWER_OFF,
    POWER_ON,
    PREPARING,
    SUSPENDED,
    TIMED,
    WALLED,
    WORN,
    add_effect,
    blinded,
    remove_effect,
)
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.positions.figures import come_down
from kayo.games.hero.rules.senses.groups import HEARING, SIGHT
from kayo.games.hero.rules.state import Action, Character, Play, State
from kayo.games.hero.rules.turns.expiry import end_effect
from kayo.games.hero.rules.turns.interruptions import lose_haymaker, slip_holders, unbind
from kayo.games.hero.rules.upkeep.gates.focus import foci
from kayo.games.hero.rules.upkeep.switches import kept_up_by

# Conditions that only play can bring about, because they need another party or a number.
CLEARED_ONLY: Final = (
    "walled",
    "worn",
    "bleeding",
    "grabbed",
    "bound",
    "entangled",
    "disarmed",
    "holding",
    "aborted",
    "awed",
)
SWITCHED: Final = (
    "prone",
    "stunned",
    "blind",
    "deaf",
    "flying",
    "underwater",
    "out",
    "dying",
    "dead",
)


def set_refusal(state: State, action: Action) -> Refusal | None:
    for name in action.targets:
        who = state.cast[name]
        body = action.amounts.get("body", who.standing.body)
        for key in ("body", "stun", "end"):
            most = current(who, key)
            if key == "stun" and body <= current(who, "body"):
                most = max_stun(who, state.switches, body)
            if action.amounts.get(key, 0) > most:
                return Refusal(
                    f"{name}'s {key.upper()} goes up to {most}; `edit` changes the sheet.",
                    firm=True,
                )
        stun = action.amounts.get("stun", who.standing.stun)
        wakes = action.amounts.get("out") == 0 or action.amounts.get("dead") == 0
        if action.amounts.get("prone") == 0 and not wakes and (stun <= 0 or body <= death_at(who)):
            return Refusal(f"{name} cannot stand while down; set `stun=` too.", firm=True)
        if action.amounts.get("dying") == 1 and body > 0:
            return Refusal(f"{name} is dying only at BODY 0 or less; set `body=`.", firm=True)
    return None


def set_values(play: Play, action: Action) -> None:
    for name in action.targets:
        who = play.state.cast[name]
        standing, alive = who.standing, not is_dead(who)
        is_wounded = action.amounts.get("body", standing.body) < standing.body
        if is_wounded:
            standing.stabilised = False
        standing.stun = action.amounts.get("stun", standing.stun)
        standing.body = action.amounts.get("body", standing.body)
        standing.end = action.amounts.get("end", standing.end)
        standing.xp = action.amounts.get("xp", standing.xp)
        play.trace.tell("set", name, action.subject)
        if is_wounded:
            start_bleeding(play, who)
        for key, value in action.amounts.items():
            if key in SWITCHED:
                _switch(play, who, key, value == 1)
            elif key == "dark":
                _darken(who, value)
            else:
                _clear(play, who, key)
        settle_or_die(play, who, alive)


def _block_sense(who: Character, group: str, on: bool) -> None:
    effect = blinded(None, "", group)
    if on:
        add_effect(who, effect)
    else:
        remove_effect(who, BLIND, effect.subject)


def _darken(who: Character, penalty: int) -> None:
    remove_effect(who, NIGHT)
    if penalty:
        add_effect(who, Effect("in the dark", kind=NIGHT, strength=penalty))


def _switch(play: Play, who: Character, condition: str, on: bool) -> None:
    standing = who.standing
    if condition == "prone":
        standing.prone = on
    elif condition == "flying":
        standing.flying = on
        if not on:
            remove_effect(who, ALOFT)
            come_down(play.state, who)
    elif condition == "underwater":
        standing.underwater = on
    elif condition in ("blind", "deaf"):
        _block_sense(who, SIGHT if condition == "blind" else HEARING, on)
    elif condition == "dying":
        standing.stabilised = not on
    elif condition == "stunned" and on:
        become_stunned(play, who)
    elif condition == "stunned":
        standing.stunned = False
    elif condition == "out" and on != is_out(who):
        standing.stun = 0 if on else 1
    elif condition == "dead" and on != is_dead(who):
        standing.body = death_at(who) if on else 1


def _clear(play: Play, who: Character, what: str) -> None:
    standing = who.standing
    if what == "grabbed":
        slip_holders(play, who)
    elif what == "bound":
        unbind(play, who)
    elif what == "entangled":
        remove_effect(who, ENTANGLED)
    elif what in (WALLED, WORN, BLEEDING):
        kinds = [WORN, DISABLED] if what == WORN else [what]
        standing.effects = tuple([it for it in standing.effects if it.kind not in kinds])
    elif what == "disarmed":
        for name in standing.dropped:
            remove_effect(who, FOCUS_TAKEN, name)
        standing.dropped.clear()
    elif what == "holding":
        standing.held = 0
    elif what == "aborted":
        standing.aborted = False
    elif what == "awed":
        remove_effect(who, AWE)
    elif what == "charges":
        standing.charges_used.clear()
        standing.clips_used.clear()
        standing.fuel_left.clear()
    elif what == "reserves":
        standing.reserves_used.clear()


def hurt(play: Play, action: Action) -> None:
    """Exactly the amounts typed: no defence, no doubling, and nobody is Stunned."""
    for name in action.targets:
        who, amounts = play.state.cast[name], action.amounts
        end = min(who.standing.end, amounts.get("end", 0))
        who.standing.end -= end
        if "end" in amounts:
            play.trace.tell("tires", name, end, who.standing.end, current(who, "end"))
        if "stun" in amounts or "body" in amounts:
            lose(play, who, amounts.get("stun", 0), amounts.get("body", 0), "loses")


def change_sheet(play: Play, who: Character, sheet: Sheet) -> None:
    """He keeps his wounds and his tiredness, and loses what the new sheet no longer has."""
    standing, old = who.standing, who.sheet
    before, alive = full_values(who), not is_dead(who)
    for name, sustained in old.sustained.items():
        if sheet.sustained.get(name) != sustained:
            for bearer, effect in kept_up_by(play.state, who, name):
                end_effect(play, bearer, effect)
            remove_effect(who, POWER_ON, name)
            remove_effect(who, POWER_OFF, name)
    for name, armor in old.armor.items():
        if sheet.armor.get(name) != armor:
            remove_effect(who, WORN, name)
    for name in old.named:
        if name not in sheet.named:
            remove_effect(who, DISABLED, name)
    who.sheet = sheet
    keep_wounds(who, before)
    if sum(standing.levels.values()) > sheet.all_levels():
        standing.levels = {}
    _forget_missing_powers(who)
    if any(name not in sheet.attacks for name in old.attacks):
        lose_haymaker(play, who)
    settle_or_die(play, who, alive)


def _forget_missing_powers(who: Character) -> None:
    standing, sheet = who.standing, who.sheet
    names = {*sheet.named, *foci(sheet)}
    standing.dropped = [name for name in standing.dropped if name in names]
    standing.allocated = [name for name in standing.allocated if name in names]
    for used in (
        standing.charges_used,
        standing.clips_used,
        standing.fuel_left,
        standing.reserves_used,
    ):
        for name in [name for name in used if name not in names]:
            del used[name]
    for effect in standing.effects:
        is_a_mark = effect.kind in (POWER_OFF, OUT_OF_ORDER, FOCUS_TAKEN, TIMED, PREPARING)
        is_gone = is_a_mark and effect.subject not in names
        if is_gone or (effect.kind == SUSPENDED and effect.subject not in sheet.watched):
            remove_effect(who, effect.kind, effect.subject)

"""The GM's direct changes to a character: `set`, `hurt`, and a new sheet."""

from dataclasses import replace
from typing import Final

from kayo.core.refusals import Refusal
from kayo.games.faserip.rules.character.condition import (
    SHOWN_AS,
    endurance_rank,
    is_dead,
    is_drained,
    is_out,
    rank,
)
from kayo.games.faserip.rules.character.effects import (
    BORROWED,
    FALLEN_FIELD,
    LOST_WEAPON,
    SNARE,
    effect_named,
    effects_of_kind,
    end_effect,
    losses,
    put_in_force,
    spell_effects,
)
from kayo.games.faserip.rules.character.healing import forget_finished_rest
from kayo.games.faserip.rules.character.injury import (
    die,
    kill_check,
    knock_out,
    lose_health,
    start_dying,
    stop_dying,
    stun,
    wake,
)
from kayo.games.faserip.rules.character.sheet import SPELL, Sheet, mystic_pool
from kayo.games.faserip.rules.combat.taken_items import regain
from kayo.games.faserip.rules.karma.ledger import change_karma
from kayo.games.faserip.rules.powers.magic import drain
from kayo.games.faserip.rules.ranks import RANKS, rank_of
from kayo.games.faserip.rules.state import Action, Character, Play, State
from kayo.games.faserip.rules.turns.interruptions import (
    collapse,
    finish,
    forget_power,
    free_from_holds,
)

SWITCHED: Final = ("stunned", "out", "dying", "dead")
CLEARED_ONLY: Final = [
    *("held", "partial-hold", "holding", "disarmed", "field-down", "acted"),
    *dict.fromkeys(SHOWN_AS.values()),
]


def set_refusal(state: State, action: Action) -> Refusal | None:
    amounts = action.amounts
    for name in action.targets:
        who = state.cast[name]
        pool, full = mystic_pool(who.sheet, state.switches), _full_rank(who)
        if is_dead(who) and amounts.get("dead", 1) and "endurance" not in amounts:
            return Refusal(f"{name} is dead; add `dead=no`.", firm=True)
        if "mystic" in amounts and pool is None:
            return Refusal(f"{name} has no Mystic Health (mystic-health).", firm=True)
        if action.verb != "set":
            continue
        over = {
            f"Health goes up to {who.sheet.health()}": amounts.get("health", 0)
            > who.sheet.health(),
            f"Mystic Health goes up to {pool}": amounts.get("mystic", 0) > (pool or 0),
            f"Endurance goes up to {RANKS[full].name}": rank_of(amounts.get("endurance", 0)) > full,
        }
        for limit, passed in over.items():
            if passed:
                return Refusal(f"{name}'s {limit}; `edit` changes the sheet.", firm=True)
    return None


def _full_rank(who: Character) -> int:
    return rank_of(who.sheet.abilities["endurance"])


def set_values(play: Play, action: Action) -> None:
    for name in action.targets:
        who = play.state.cast[name]
        play.trace.tell("set", name, action.subject)
        for key, value in action.amounts.items():
            if key in SWITCHED:
                _switch(play, who, key, value == 1)
            elif key in CLEARED_ONLY:
                _clear(play, who, key)
            else:
                _set_number(play, who, key, value)
        settle(play, who)


def _set_number(play: Play, who: Character, key: str, value: int) -> None:
    standing = who.standing
    if key == "karma":
        change_karma(play, who, value - standing.karma, "set by the GM")
    elif key == "banked":
        change_karma(play, who, 0, f"the bank set to {value} by the GM")
        standing.banked = value
    elif key == "mystic":
        standing.mystic_spent = (mystic_pool(who.sheet, play.switches) or 0) - value
    elif key == "endurance":
        _set_endurance(who, rank_of(value))
    else:
        if value < standing.health:
            standing.hurt_at = play.state.now
        if value and not standing.health:
            standing.out_for, standing.mending_from_death = 0, False
        standing.health = value


def _set_endurance(who: Character, to: int) -> None:
    standing, down = who.standing, _full_rank(who) - to
    standing.ranks_overcast = max(0, min(standing.ranks_overcast, down))
    standing.ranks_lost = down - standing.ranks_overcast


def _switch(play: Play, who: Character, condition: str, on: bool) -> None:
    standing = who.standing
    if condition == "dead" and on != is_dead(who):
        _set_endurance(who, -1 if on else min(1, _full_rank(who)))
        if on:
            die(play, who)
    elif is_dead(who):
        return
    elif condition == "stunned":
        standing.stunned_for = 0
        if on:
            stun(play, who)
    elif condition == "dying" and on != standing.dying:
        (start_dying if on else stop_dying)(play, who)
    elif condition == "out" and on and not is_out(who):
        knock_out(play, who)
    elif condition == "out" and not on and is_out(who):
        standing.out_for = standing.stunned_for = standing.hanging_on = 0
        standing.dying = False
        _set_endurance(who, min(max(1, endurance_rank(who)), _full_rank(who)))
        wake(play, who)


def _clear(play: Play, who: Character, what: str) -> None:
    standing = who.standing
    if what in ("held", "partial-hold"):
        free_from_holds(play, who)
        for snare in effects_of_kind(who, SNARE):
            finish(play, who, snare)
    elif what in SHOWN_AS.values():
        for effect in standing.effects:
            if SHOWN_AS.get(effect.kind) == what:
                finish(play, who, effect)
    elif what in ("holding", "acted"):
        standing.holding = False
        standing.acted = standing.acted and what == "holding"
    else:
        for loss in effects_of_kind(who, LOST_WEAPON if what == "disarmed" else FALLEN_FIELD):
            regain(play, who, loss)


def settle(play: Play, who: Character) -> None:
    """Bring what follows from his numbers up to date, after the GM has changed them."""
    standing = who.standing
    pool = mystic_pool(who.sheet, play.switches)
    if pool is not None:
        standing.mystic_spent = min(standing.mystic_spent, pool)
    if is_dead(who):
        standing.health = 0
    elif not standing.health and not (standing.out_for or standing.dying or is_drained(who)):
        knock_out(play, who)
    if is_out(who):
        collapse(play, who)
    forget_finished_rest(who)


def hurt(play: Play, action: Action) -> None:
    """Exactly the amounts typed. With no attack behind it, a Kill check is made only if typed."""
    amounts = action.amounts
    for name in action.targets:
        who = play.state.cast[name]
        standing = who.standing
        play.trace.tell("new-paragraph", "")
        if "mystic" in amounts:
            drain(play, who, amounts["mystic"])
        if "health" in amounts:
            lose_health(play, who, amounts["health"])
            if not standing.health and play.dice.has("kill"):
                kill_check(play, who, deadly=False)


def change_sheet(play: Play, who: Character, sheet: Sheet) -> None:
    _follow_starting_karma(play, who, sheet)
    fit_sheet(play, who, sheet)


def _follow_starting_karma(play: Play, who: Character, sheet: Sheet) -> None:
    """Reason, Intuition and Psyche give Karma only at the start.

    An edit of them is taken to correct that start only while he has just what he began with.
    """
    standing, was, now = who.standing, who.sheet.karma(), sheet.karma()
    if now == was:
        return
    is_untouched = standing.karma == was and not standing.banked and not standing.pool
    is_stated = now != replace(who.sheet, abilities=sheet.abilities).karma()
    if is_untouched or is_stated:
        change_karma(play, who, now - was, "a change to the sheet")
        play.trace.tell("karma-follows", who.name, was, now, standing.karma)
    else:
        play.trace.tell("karma-stays", who.name, was, now, standing.karma)


def fit_sheet(play: Play, who: Character, sheet: Sheet) -> None:
    """He keeps his wounds, and loses what the new sheet no longer has."""
    standing, old, dead = who.standing, who.sheet, is_dead(who)
    for name, was in old.powers.items():
        now = sheet.powers.get(name)
        if now is None or now.row != was.row or (now.kind == SPELL) != (was.kind == SPELL):
            forget_power(play, who, name)
        elif now != was and (loan := effect_named(who, BORROWED, name)) is not None:
            # What the GM gives in the place of an absorbed power is his to keep.
            end_effect(who, loan)
    for effect in spell_effects(who):
        # Whether it is sustained, and so how it ends, may have changed.
        if sheet.powers[effect.name].sustained != old.powers[effect.name].sustained:
            spell = sheet.powers[effect.name].used_as(effect.text)
            put_in_force(who, spell, effect.subject, overcast=False)
    for loss in losses(who):
        if sheet.powers.get(loss.name) != old.powers[loss.name]:
            end_effect(who, loss)
    down = _full_rank(who) - rank(who, "endurance")
    who.sheet = sheet
    _set_endurance(who, -1 if dead else max(0, _full_rank(who) - down))
    if standing.health:
        standing.health = max(1, standing.health + sheet.health() - old.health())
    settle(play, who)

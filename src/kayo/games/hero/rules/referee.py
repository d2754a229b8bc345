"""The two ways into the rules: `refusal` says why not, and `perform` does it."""

from collections.abc import Callable
from typing import Final

from kayo.core.dice import Dice
from kayo.core.refusals import Refusal, wait_refusal
from kayo.core.trace import Trace
from kayo.games.gm_effects import END_EFFECT, PUT_EFFECT
from kayo.games.hero.rules.character import characteristics, overrides
from kayo.games.hero.rules.character.condition import is_down
from kayo.games.hero.rules.character.injury import settle
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.complications.luck import pay_for_rerolls
from kayo.games.hero.rules.complications.susceptibility import long_exposure_refusal
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.points import experience
from kayo.games.hero.rules.points.refunds import refund as refund
from kayo.games.hero.rules.powers.forms.bodies import usual_fighters as usual_fighters
from kayo.games.hero.rules.powers.forms.summoning import count_the_fight
from kayo.games.hero.rules.reactions import ask_for_reactions
from kayo.games.hero.rules.renaming import rename as rename
from kayo.games.hero.rules.state import Action, Character, Clock, Outcome, Play, State
from kayo.games.hero.rules.state import new_standing as new_standing
from kayo.games.hero.rules.tools import damage, effects, falling, objects
from kayo.games.hero.rules.turns import downtime, fight
from kayo.games.hero.rules.turns.clock import run_on
from kayo.games.hero.rules.upkeep import timekeeping
from kayo.games.hero.rules.upkeep.frameworks import misfits
from kayo.games.hero.rules.verbs.registry import verb_behind

# How one of the GM's actions is checked, and then done.
GmAction = tuple[Callable[[State, Action], Refusal | None], Callable[[Play, Action], None]]


def _always_allowed(state: State, action: Action) -> Refusal | None:
    return None


def _wait_refusal(state: State, action: Action) -> Refusal | None:
    return wait_refusal(state.clock is not None, "turn") or long_exposure_refusal(
        state, action.seconds
    )


def _set_refusal(state: State, action: Action) -> Refusal | None:
    return objects.override_refusal(state, action) or overrides.set_refusal(state, action)


def _end_the_fight(play: Play, action: Action) -> None:
    clock = play.state.clock
    assert clock is not None
    fight.end(play, action)
    count_the_fight(play, list(clock.speeds))


GM_ACTIONS: Final[dict[str, GmAction]] = {
    "fight": (fight.fight_refusal, fight.start),
    "end": (fight.needs_a_fight, _end_the_fight),
    "join": (fight.join_refusal, fight.join),
    "leave": (fight.leave_refusal, fight.leave),
    "next": (fight.pass_refusal, fight.pass_phase),
    "next-turn": (fight.needs_a_fight, fight.pass_turn),
    "wait": (_wait_refusal, downtime.wait),
    "set": (_set_refusal, overrides.set_values),
    "hurt": (objects.override_refusal, overrides.hurt),
    "damage": (damage.damage_refusal, damage.damage),
    "fall": (_always_allowed, falling.fall),
    PUT_EFFECT: (_always_allowed, effects.put_effect),
    END_EFFECT: (effects.take_off_refusal, effects.take_off),
    "award": (_always_allowed, experience.award),
    "spend": (experience.spend_refusal, experience.spend),
}


def refusal(state: State, action: Action) -> Refusal | None:
    if not action.actor:
        return GM_ACTIONS[action.verb][0](state, action)
    who = state.cast[action.actor]
    if action.weapon and action.weapon not in who.sheet.attacks:
        return Refusal(f"{who.name} has no attack {action.weapon}.", firm=True)
    verb = verb_behind(who, action)
    if verb is None:
        return Refusal(f"{who.name} has no maneuver {action.verb}.", firm=True)
    return verb.refusal(state, who, action)


def perform(state: State, action: Action, dice: Dice, trace: Trace) -> Outcome:
    """Do it, and run the clock on to the next choice."""
    play = Play(state, state.switches, dice, trace, Outcome(action.actor))
    if dice.asks_anybody():
        play.ask_for_reactions = ask_for_reactions
    idle = _is_idle(state)
    timekeeping.check_all_gates(play)
    if action.actor:
        who = state.cast[action.actor]
        verb = verb_behind(who, action)
        assert verb is not None
        verb.perform(play, who, action)
    else:
        GM_ACTIONS[action.verb][1](play, action)
    timekeeping.after_an_action(play, action)
    # A clock that has stopped for want of anyone to act stays stopped until it is told to go.
    running = not idle or action.verb in ("next", "join")
    if state.clock is not None and running and action.verb != "next-turn":
        run_on(play, state.clock)
    if play.outcome.rerolled:
        pay_for_rerolls(play)
    return play.outcome


def _is_idle(state: State) -> bool:
    clock = state.clock
    return clock is not None and not clock.up and not clock.last_call


def _play_outside_an_action(state: State, dice: Dice, trace: Trace) -> Play:
    play = Play(state, state.switches, dice, trace, Outcome(""))
    play.ask_for_reactions = ask_for_reactions
    return play


def change_sheet(state: State, who: Character, sheet: Sheet, dice: Dice, trace: Trace) -> None:
    play = _play_outside_an_action(state, dice, trace)
    if who.standing.true_sheet is not None:
        trace.tell("edits-a-form", who.name)
    overrides.change_sheet(play, who, sheet)
    timekeeping.check_all_gates(play)


def remove(state: State, gone: list[Character], dice: Dice, trace: Trace) -> None:
    play, idle = _play_outside_an_action(state, dice, trace), _is_idle(state)
    for who in gone:
        fight.remove_from_the_cast(play, who)
    timekeeping.check_all_gates(play)
    if state.clock is not None and not idle:
        run_on(play, state.clock)


def table_changed(state: State, dice: Dice, trace: Trace) -> None:
    """A switch can move a maximum or a knockout band."""
    play = _play_outside_an_action(state, dice, trace)
    for who in state.cast.values():
        settle(play, who)


def is_up(state: State) -> str:
    """Who acts when no actor is named."""
    clock = state.clock
    return "" if clock is None else clock.interrupter or clock.up or clock.last_call


def has_fallen(who: Character) -> bool:
    return not who.is_object and is_down(who)


def leads_on(who: Character, action: Action) -> bool:
    verb = verb_behind(who, action)
    return verb is not None and verb.leads_on


def cycle_of(clock: Clock) -> int:
    return clock.turn


def breaches(sheet: Sheet, switches: Switches) -> list[str]:
    return (
        characteristics.breaches(sheet.own_values(), switches) + misfits(sheet)
        if sheet.kind == characteristics.CHARACTER
        else []
    )

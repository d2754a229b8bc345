"""The two ways into the rules: `refusal` says why not, and `perform` does it."""

from collections.abc import Callable
from typing import Final

from kayo.core.dice import Dice
from kayo.core.refusals import NO_FIGHT, Refusal, start_refusal, wait_refusal
from kayo.core.trace import Trace
from kayo.games.faserip.rules.character import overrides
from kayo.games.faserip.rules.character.condition import is_out
from kayo.games.faserip.rules.character.sheet import JUDO, Sheet
from kayo.games.faserip.rules.combat.columns import DEFENCES
from kayo.games.faserip.rules.house_rules import Switches
from kayo.games.faserip.rules.karma import awards
from kayo.games.faserip.rules.positions.slams import settle
from kayo.games.faserip.rules.reactions import ask_for_reactions
from kayo.games.faserip.rules.renaming import rename as rename
from kayo.games.faserip.rules.state import Action, Character, Clock, Outcome, Play, State
from kayo.games.faserip.rules.state import new_standing as new_standing
from kayo.games.faserip.rules.tools import damage, effects, objects
from kayo.games.faserip.rules.turns import downtime, fight
from kayo.games.faserip.rules.turns.interruptions import drop_defence
from kayo.games.faserip.rules.turns.rounds import first_to_act, up_now
from kayo.games.faserip.rules.verbs.registry import VERBS
from kayo.games.gm_effects import END_EFFECT, PUT_EFFECT

# How one of the GM's actions is checked, and then done.
GmAction = tuple[Callable[[State, Action], Refusal | None], Callable[[Play, Action], None]]

_KARMA_VERBS: Final = ["stunt", "bank", "advance", "pool", "karma-prompt"]
_KEEP_A_DEFENCE: Final = [*DEFENCES, JUDO, "feat", "drop", "release", "hang-on", *_KARMA_VERBS]


def _needs_a_fight(state: State, action: Action) -> Refusal | None:
    return NO_FIGHT if state.clock is None else None


def _override_refusal(state: State, action: Action) -> Refusal | None:
    return objects.override_refusal(state, action) or overrides.set_refusal(state, action)


GM_ACTIONS: Final[dict[str, GmAction]] = {
    "fight": (lambda state, it: start_refusal(state.clock is not None, it.targets), fight.start),
    "end": (_needs_a_fight, fight.end),
    "join": (fight.join_refusal, fight.join),
    "leave": (fight.leave_refusal, fight.leave),
    "next": (fight.pass_refusal, fight.pass_action),
    "next-side": (fight.pass_refusal, fight.pass_action),
    "next-round": (_needs_a_fight, fight.next_round),
    "wait": (lambda state, _: wait_refusal(state.clock is not None, "round"), downtime.wait),
    "set": (_override_refusal, overrides.set_values),
    "hurt": (_override_refusal, overrides.hurt),
    "damage": (damage.damage_refusal, damage.damage),
    "fall": (damage.fall_refusal, damage.fall),
    PUT_EFFECT: (lambda state, _: None, effects.put_effect),
    END_EFFECT: (effects.take_off_refusal, effects.take_off),
    "award": (awards.award_refusal, awards.award),
    "spend": (awards.spend_refusal, awards.spend),
}


def refusal(state: State, action: Action) -> Refusal | None:
    if not action.actor:
        return GM_ACTIONS[action.verb][0](state, action)
    who = state.cast[action.actor]
    if action.power and action.power not in who.sheet.powers:
        return Refusal(f"{who.name} has no {action.power}.", firm=True)
    return VERBS.standard[action.verb].refusal(state, who, action)


def perform(state: State, action: Action, dice: Dice, trace: Trace) -> Outcome:
    """Do it, and move on to the next side if this one has finished."""
    play = Play(state, state.switches, dice, trace, action, Outcome(action.actor))
    if dice.asks_anybody():
        play.ask_for_reactions = ask_for_reactions
    if action.actor:
        who = state.cast[action.actor]
        VERBS.standard[action.verb].perform(play, who, action)
        # Outside a fight a defence lasts through his next action, which a dodge still hampers.
        if state.clock is None and action.verb not in _KEEP_A_DEFENCE:
            drop_defence(who)
    else:
        GM_ACTIONS[action.verb][1](play, action)
    if state.places:
        settle(play)
    _run_on(state)
    return play.outcome


def _run_on(state: State) -> None:
    if state.clock is not None:
        fight.run_on(state, state.clock)


def usual_fighters(state: State) -> list[str]:
    return [who.name for who in state.characters()]


def is_up(state: State) -> str:
    """Who acts when no actor is named."""
    clock = state.clock
    if clock is not None and clock.order:
        return first_to_act(state, clock, clock.order[0])
    up = up_now(state)
    return up[0] if up else ""


def has_fallen(who: Character) -> bool:
    return not who.is_object and is_out(who)


def leads_on(who: Character, action: Action) -> bool:
    return VERBS.standard[action.verb].leads_on


def cycle_of(clock: Clock) -> int:
    return clock.round


def _play_outside_an_action(state: State, dice: Dice, trace: Trace) -> Play:
    return Play(state, state.switches, dice, trace, Action(""), Outcome(""))


def change_sheet(state: State, who: Character, sheet: Sheet, dice: Dice, trace: Trace) -> None:
    play = _play_outside_an_action(state, dice, trace)
    overrides.change_sheet(play, who, sheet)
    settle(play)
    _run_on(state)


def refund(state: State, who: Character, sheet: Sheet) -> str:
    """What `advance` bought is not recorded, and so is not repaid."""
    return ""


def remove(state: State, gone: list[Character], dice: Dice, trace: Trace) -> None:
    for who in gone:
        fight.withdraw(_play_outside_an_action(state, dice, trace), who)
        del state.cast[who.name]
    _run_on(state)


def table_changed(state: State, dice: Dice, trace: Trace) -> None:
    """A switch can take a pool away, and a change of sides can leave one with nobody to act."""
    for who in state.cast.values():
        overrides.settle(_play_outside_an_action(state, dice, trace), who)
    _run_on(state)


def breaches(sheet: Sheet, switches: Switches) -> list[str]:
    """FASERIP has no points, so the GM alone judges a new character."""
    return []

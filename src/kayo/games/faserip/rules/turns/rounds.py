"""Who may act now, and what acting uses up: each fighter has one action in a round."""

from kayo.core.refusals import Refusal
from kayo.games.faserip.rules.character.condition import HOLD, grip_on, incapacity
from kayo.games.faserip.rules.character.effects import CONCENTRATING
from kayo.games.faserip.rules.state import Character, Clock, Play, State
from kayo.games.faserip.rules.turns.interruptions import finish


def still_to_act(state: State, clock: Clock, side: str) -> list[str]:
    return [name for name in clock.entered if _can_still_act(state.cast[name], side)]


def _can_still_act(who: Character, side: str) -> bool:
    return not who.standing.acted and who.side == side and not incapacity(who)


def first_to_act(state: State, clock: Clock, side: str) -> str:
    """The first of `still_to_act`, or nobody."""
    for name in clock.entered:
        who = state.cast[name]
        if _can_still_act(who, side):
            return name
    return ""


def up_now(state: State) -> list[str]:
    """Those of the acting side who have yet to, in any order. After the last side, any holders."""
    clock = state.clock
    if clock is None:
        return []
    if clock.order:
        return still_to_act(state, clock, clock.order[0])
    holders = [state.cast[name] for name in clock.entered if state.cast[name].standing.holding]
    return [who.name for who in holders if who.side == holders[0].side]


def absence(state: State, who: Character) -> Refusal | None:
    clock = state.clock
    if clock is None or who.name in clock.entered:
        return None
    if who.name in clock.joining:
        return Refusal(f"{who.name} is not in the fight until the next round.")
    return Refusal(f"{who.name} is not in the fight; `join` brings a character in.")


def inability(state: State, who: Character) -> Refusal | None:
    cause = incapacity(who)
    if cause == "stunned" and state.clock is None:
        return Refusal(f"{who.name} is stunned; `wait 1round` lets it pass.")
    return Refusal(f"{who.name} is {cause}.") if cause else None


def restraint(who: Character) -> Refusal | None:
    if grip_on(who) == HOLD:
        return Refusal(f"{who.name} is held, and can only `escape`.")
    return None


def timing_refusal(state: State, who: Character, defence: bool = False) -> Refusal | None:
    """A defence, like a held action, need not wait for his side."""
    clock, standing = state.clock, who.standing
    unable = inability(state, who) or absence(state, who)
    if unable is not None or clock is None or standing.holding:
        return unable
    if standing.acted:
        return Refusal(f"{who.name} has used this round's action; `next round` begins another.")
    # A side that is over may still have someone who was unable to act with it.
    if defence or who.side not in clock.order[1:]:
        return None
    return Refusal(f"Another side acts before {who.name}'s; the GM's `next side` passes for it.")


def action_refusal(state: State, who: Character, defence: bool = False) -> Refusal | None:
    return timing_refusal(state, who, defence) or restraint(who)


def spend_action(play: Play, who: Character) -> None:
    standing, is_fighting = who.standing, play.state.clock is not None
    if is_fighting:
        standing.acted, standing.holding = True, False
    standing.reversed_on = ""
    interrupt_rest(play, who)
    for effect in standing.effects:
        if effect.kind == CONCENTRATING:
            finish(play, who, effect)


def interrupt_rest(play: Play, who: Character) -> None:
    """Regeneration's count starts again. In a fight, this round is no part of the new one."""
    if who.sheet.powers:
        who.standing.rounds_at_rest = 0 if play.state.clock is None else -1


def time_cost(state: State, who: Character) -> str:
    """What a defence would use up, in words."""
    if state.clock is None:
        return "no time"
    return "the held action" if who.standing.holding else "this round's action"

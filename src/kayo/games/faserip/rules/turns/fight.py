"""Rounds and sides: initiative, starting and ending a fight, coming and going, and passing."""

from typing import Final

from kayo.core.refusals import NO_FIGHT, Refusal, entry_refusal, exit_refusal
from kayo.core.trace import Trace
from kayo.games.faserip.rules.character.condition import is_dead, is_out, number
from kayo.games.faserip.rules.character.effects import (
    EDGE,
    end_effects,
    spell_effects,
)
from kayo.games.faserip.rules.character.talents import talent_row
from kayo.games.faserip.rules.feats import D10
from kayo.games.faserip.rules.positions.figures import sink
from kayo.games.faserip.rules.powers.working import number_in_use
from kayo.games.faserip.rules.state import ROUND, Action, Character, Clock, Play, State
from kayo.games.faserip.rules.sums import INITIATIVE, ruled
from kayo.games.faserip.rules.turns.downtime import end_combat_effects, end_round, new_round
from kayo.games.faserip.rules.turns.interruptions import (
    break_contact,
    end_kept_up,
    end_spell,
    end_spells,
)
from kayo.games.faserip.rules.turns.rounds import first_to_act, up_now

# The Intuition number from which each further +1 to initiative is given.
INITIATIVE_STEPS: Final = (11, 21, 31, 41, 51, 76)

# After this many, a table's own rules are left out, since one can give every side the same total.
_MOST_TIES: Final = 2


def start(play: Play, action: Action) -> None:
    state = play.state
    clock = state.clock = Clock(entered=dict.fromkeys(action.targets, 1))
    for name in action.targets:
        end_round(state.cast[name])
    play.trace.tell("fight-begins", "")
    _roll_initiative(play, clock)


def end(play: Play, action: Action) -> None:
    play.trace.tell("fight-ends", "")
    play.state.clock = None
    for who in play.state.cast.values():
        end_round(who)
        end_combat_effects(who)
        end_spells(play, who)


def _initiative_bonus(state: State, awake: list[Character], trace: Trace) -> int:
    """A side has the bonus of its best Intuition or sense, and that of one talent."""
    keenest, intuition = awake[0], -1
    for who in awake:
        own = number_in_use(state, who, "intuition", "initiative")
        if own > intuition:
            keenest, intuition = who, own
    steps = 0
    while steps < len(INITIATIVE_STEPS) and intuition >= INITIATIVE_STEPS[steps]:
        steps += 1
    is_a_sense = trace.is_read and intuition != number(keenest, "intuition")
    label = "a keen sense" if is_a_sense else "Intuition"
    bonus = trace.term(label, steps, owner=keenest.name)
    for who in awake:
        for talent in who.sheet.talents:
            if talent_row(talent).initiative:
                return bonus + trace.term(talent, talent_row(talent).initiative, owner=who.name)
    return bonus


class _TermsOwnedBy(Trace):
    """Adds terms to another trace's open sum, as one character's."""

    def __init__(self, owner: str, whole: Trace) -> None:
        super().__init__(whole.is_read)
        self._owner = owner
        self._whole = whole

    def term(self, label: str, value: int, switch: str = "", owner: str = "") -> int:
        return self._whole.term(label, value, switch, self._owner)


def _initiative(state: State, rolled: int, awake: list[Character], ties: int, trace: Trace) -> int:
    """A roll of 1 stays 1. Otherwise the effects on everyone who is awake count."""
    total = trace.term("rolled", rolled)
    if rolled == 1 or not awake:
        return total
    total += _initiative_bonus(state, awake, trace)
    # A table's rule counts once for the side, if it holds for anybody on it.
    if INITIATIVE.id in awake[0].own_rules.of_sum and ties < _MOST_TIES:
        changes = list(dict.fromkeys([it for who in awake for it in ruled(INITIATIVE, who)]))
        total = INITIATIVE.changed(total, (), changes, trace) if changes else total
    for who in awake:
        if who.standing.effects:
            # A change is its bearer's secret, and he need not be the one who rolls.
            terms = _TermsOwnedBy(who.name, trace)
            total = INITIATIVE.changed(total, who.standing.effects, [], terms)
    return total


def _roll_initiative(play: Play, clock: Clock) -> None:
    """Sides roll in the order in which they were added to the campaign."""
    sides: dict[str, list[Character]] = {}
    for who in play.state.cast.values():
        if who.name in clock.entered:
            sides.setdefault(who.side, []).append(who)
    clock.order = _ranked(play, sides, list(sides))


def _ranked(
    play: Play, sides: dict[str, list[Character]], tied: list[str], ties: int = 0
) -> list[str]:
    if len(tied) < 2:
        return tied
    trace = play.trace
    by_total: dict[int, list[str]] = {}
    for side in tied:
        awake = [who for who in sides[side] if not is_out(who)]
        roller = (awake or sides[side])[0].name
        # The die is stored under the side's first name, so it survives a `fix` that fells him.
        total = _initiative(
            play.state, play.dice.total("init", sides[side][0].name, D10), awake, ties, trace
        )
        trace.total("side's initiative", total, roller)
        trace.tell("initiative", roller, side, total)
        by_total.setdefault(total, []).append(side)
    ranked: list[str] = []
    for total in sorted(by_total, reverse=True):
        level = by_total[total]
        ranked += level if len(level) == 1 else _ranked(play, sides, level, ties + 1)
    return ranked


def run_on(state: State, clock: Clock) -> None:
    """Stop at the first side with anyone left to act, or at the end of the round."""
    while clock.order and not first_to_act(state, clock, clock.order[0]):
        clock.order.pop(0)


def pass_refusal(state: State, action: Action) -> Refusal | None:
    if state.clock is None:
        return NO_FIGHT
    for name in action.targets:
        if name not in up_now(state) and not state.cast[name].standing.holding:
            return Refusal(f"{name} is not up, and has no action to pass.", firm=True)
    if not action.targets and not up_now(state):
        return Refusal("The round is over; `next round` begins another.", firm=True)
    return None


def pass_action(play: Play, action: Action) -> None:
    up = up_now(play.state)
    for name in action.targets or (up if action.verb == "next-side" else up[:1]):
        standing = play.state.cast[name].standing
        standing.acted, standing.holding = True, False
        play.trace.tell("passes", name)


def next_round(play: Play, action: Action) -> None:
    state = play.state
    clock = state.clock
    assert clock is not None
    clock.round += 1
    state.now += ROUND
    clock.entered |= dict.fromkeys(clock.joining, clock.round)
    clock.joining.clear()
    play.trace.tell("round-begins", "", str(clock.round))
    for who in state.cast.values():
        if who.standing.aloft:
            sink(play, who)
        end_round(who)
        new_round(play, who)
    play.trace.tell("new-paragraph", "")
    _roll_initiative(play, clock)


def _fighters(state: State) -> list[str] | None:
    clock = state.clock
    return None if clock is None else [*clock.entered, *clock.joining]


def join_refusal(state: State, action: Action) -> Refusal | None:
    dead = [name for name in action.targets if is_dead(state.cast[name])]
    return entry_refusal(_fighters(state), action.targets, dead)


def join(play: Play, action: Action) -> None:
    clock = play.state.clock
    assert clock is not None
    clock.joining += action.targets
    for name in action.targets:
        play.trace.tell("joins", name)


def leave_refusal(state: State, action: Action) -> Refusal | None:
    return exit_refusal(_fighters(state), action.targets)


def leave(play: Play, action: Action) -> None:
    for name in action.targets:
        play.trace.tell("leaves", name)
        withdraw(play, play.state.cast[name])


def withdraw(play: Play, who: Character) -> None:
    """Take him out of the fight, and out of everything that ties others to him."""
    break_contact(play, who)
    end_round(who)
    end_spells(play, who)
    end_kept_up(play, who)
    for other in play.state.cast.values():
        end_effects(other, EDGE, who.name)
        for spell in spell_effects(other):
            if spell.subject == who.name:
                end_spell(play, other, spell.name)
    clock = play.state.clock
    if clock is not None:
        clock.entered.pop(who.name, None)
        clock.joining = [name for name in clock.joining if name != who.name]

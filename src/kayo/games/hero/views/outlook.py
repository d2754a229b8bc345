"""What lies just ahead in a Hero fight: who acts next, and which reaction is best."""

from kayo.core.actions import STANDARD
from kayo.core.dice import LATER
from kayo.games.hero.rules.character.condition import current, current_cv, is_down, maneuver_of
from kayo.games.hero.rules.combat.defences import block_needs
from kayo.games.hero.rules.rolls import (
    THREE_DICE_WAYS,
    dcv_hit,
    needed_to_hit,
    succeeds,
    ways_to_succeed,
)
from kayo.games.hero.rules.state import NEVER, Character, Clock, State
from kayo.games.hero.rules.turns.order import quickness
from kayo.games.hero.rules.turns.phases import next_phase_at
from kayo.games.hero.rules.turns.time_chart import TURN, acts_in
from kayo.games.views import Upcoming

# A defensive power or a wall outlasts the blow, and nothing but a dive avoids an area.
_ALWAYS_FIRST = ("power", "shelter", "dive")
_THROWS = sum(THREE_DICE_WAYS.values())


def upcoming(state: State) -> list[Upcoming]:
    """Each fighter's next Phase. In a later Segment, a tie in DEX has yet to be rolled off."""
    clock = state.clock
    assert clock is not None
    fighters = [state.cast[name] for name in clock.speeds if not is_down(state.cast[name])]
    times = {who.name: next_phase_at(state, clock, who) for who in fighters}
    joining = [state.cast[name] for name in clock.joining if not is_down(state.cast[name])]
    times |= {who.name: _first_phase_at(state, clock, who) for who in joining}
    fighters += joining
    now = [Upcoming(name) for name in clock.queue if times.get(name) == state.now]
    later = [who for who in fighters if times[who.name] not in (state.now, NEVER)]
    later.sort(key=lambda who: (times[who.name], -quickness(who)))
    return now + [Upcoming(who.name, _segment(state, clock, times[who.name])) for who in later]


def _first_phase_at(state: State, clock: Clock, who: Character) -> int:
    """Of somebody who enters the fight with the next Segment."""
    for ahead in range(1, TURN + 1):
        if acts_in(current(who, "spd"), (clock.segment + ahead - 1) % TURN + 1):
            return state.now + ahead
    return NEVER


def _segment(state: State, clock: Clock, time: int) -> str:
    return f"Segment {(clock.segment + time - state.now - 1) % TURN + 1}"


def reaction_worth(state: State, who: Character, verb: str) -> float:
    """The chance that an attacker whose OCV equals his DCV would then fail to hit him."""
    maneuver = maneuver_of(who, verb.removeprefix(STANDARD))
    if verb.removeprefix(STANDARD) in _ALWAYS_FIRST:
        return 1
    if verb == LATER or maneuver.attack:
        return 0
    even = current_cv(who, "dcv")
    hits = 0.0
    for roll, ways in THREE_DICE_WAYS.items():
        if not succeeds(roll, needed_to_hit(even, even + maneuver.dcv)):
            continue
        own = current_cv(who, "ocv") + maneuver.ocv
        needs = block_needs(own, even, dcv_hit(even, roll), state.switches.hard_block)
        hits += ways * (1 - ways_to_succeed(needs) / _THROWS if maneuver.block else 1)
    return 1 - hits / _THROWS

"""The speed chart of a fight, a Segment at a time."""

from kayo.core.json_data import Json
from kayo.games.controls import ABORTED, DONE, DOWN, HOLDING, JOINING, UP, acting, stop
from kayo.games.hero.rules.character.condition import current, is_dead, is_out
from kayo.games.hero.rules.state import Character, Clock, State
from kayo.games.hero.rules.turns.order import quickness
from kayo.games.hero.rules.turns.phases import coming_phases
from kayo.games.hero.rules.turns.time_chart import TURN, acts_in
from kayo.games.restricted import Restricted


def track(state: State) -> list[Json]:
    """An NPC's Phases would give away his SPD, so players see only the one that is under way."""
    clock = state.clock
    assert clock is not None
    fighters = [state.cast[name] for name in clock.speeds if not is_dead(state.cast[name])]
    fighters.sort(key=lambda who: -quickness(who))
    stops = []
    for segment in range(1, TURN + 1):
        now = segment == clock.segment
        due = [who for who in fighters if acts_in(_speed(clock, who), segment)]
        acts = (
            _this_segment(state, clock, fighters)
            if now
            else [
                acting(who, _phase_status(state, clock, who, segment), public=False) for who in due
            ]
        )
        acts += _newcomers(state, clock, segment)
        # A fight opens on Segment 12, and the other eleven are then those of its first Turn.
        stops.append(stop(str(segment), now, clock.turn > 0 and segment < clock.segment, acts))
    return stops


def _newcomers(state: State, clock: Clock, segment: int) -> list[Restricted]:
    """Those who have just joined have their Phases from the next Segment on."""
    joining = [state.cast[name] for name in clock.joining]
    if segment == clock.segment:
        return [acting(who, JOINING, public=True) for who in joining]
    if clock.turn and segment < clock.segment:
        return []
    return [acting(it, "", public=False) for it in joining if acts_in(current(it, "spd"), segment)]


def _speed(clock: Clock, who: Character) -> int:
    """A change of SPD counts from the next Turn, which is the one on show as a fight opens."""
    return clock.speeds[who.name] if clock.turn else current(who, "spd")


def _this_segment(state: State, clock: Clock, fighters: list[Character]) -> list[Restricted]:
    coming = list(dict.fromkeys(filter(None, (clock.up, *clock.queue))))
    acts = []
    for who in fighters:
        if who.name in coming:
            continue
        if who.standing.held:
            acts.append(acting(who, HOLDING, public=True))
        elif not clock.turn or acts_in(clock.speeds[who.name], clock.segment):
            acts.append(acting(who, DONE, public=False))
    for name in coming:
        who, up = state.cast[name], name == clock.up
        acts.append(
            acting(who, UP if up else _phase_status(state, clock, who, clock.segment), public=up)
        )
    return acts


def _phase_status(state: State, clock: Clock, who: Character, segment: int) -> str:
    """An abort costs his next Phase, which may be in the next Turn."""
    lost = coming_phases(state, clock, who, 1) if who.standing.aborted else []
    if lost and (clock.segment + lost[0] - state.now - segment) % TURN == 0:
        return ABORTED
    if clock.turn > 0 and segment < clock.segment:
        return DONE
    return DOWN if is_out(who) else ""

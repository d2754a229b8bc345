"""Who may act now, and what acting uses up: his own Phase, a held action, or an abort."""

from kayo.core.refusals import Refusal, switched_off
from kayo.games.hero.rules.character.condition import AWED, HESITATES, awe_of, current, incapacity
from kayo.games.hero.rules.combat.maneuvers import FULL_PHASE, HALF_PHASE, Maneuver
from kayo.games.hero.rules.complications.triggers import as_his_phase_begins
from kayo.games.hero.rules.editions import EDITIONS
from kayo.games.hero.rules.powers.mental.breakout import open_held_phase
from kayo.games.hero.rules.state import NEVER, Character, Clock, Play, Precedence, State
from kayo.games.hero.rules.turns.expiry import end_phase_effects
from kayo.games.hero.rules.turns.interruptions import drop_stance, lose_aim, lose_haymaker
from kayo.games.hero.rules.turns.time_chart import TURN, acts_in


def winding_up(clock: Clock, who: Character) -> bool:
    return bool(clock.haymakers) and any(it.action.actor == who.name for it in clock.haymakers)


def has_phase(state: State, clock: Clock, who: Character) -> bool:
    """Whether he is up, or shares the place of a copy who is."""
    if clock.up == who.name:
        return who.standing.halves > 0
    if not who.squad or not clock.up or who.name not in clock.queue:
        return False
    if who.standing.aborted or awe_of(who) >= AWED or winding_up(clock, who):
        return False
    ahead = [clock.up, *clock.queue[: clock.queue.index(who.name)]]
    return all(state.cast[name].squad == who.squad for name in ahead)


def halves_available(state: State, clock: Clock, who: Character) -> int:
    if has_phase(state, clock, who):
        return who.standing.halves or _fresh_halves(who)
    return who.standing.held


def _fresh_halves(who: Character) -> int:
    return HALF_PHASE if awe_of(who) == HESITATES else FULL_PHASE


def open_phase(play: Play, clock: Clock, who: Character) -> None:
    """A Phase that an abort or a Haymaker has already spent leaves his maneuver in force."""
    clock.queue.remove(who.name)
    clock.up = who.name
    standing = who.standing
    if standing.halves:
        return
    standing.halves, standing.inches = _fresh_halves(who) if standing.effects else FULL_PHASE, 0
    if standing.effects:
        open_held_phase(play, who)
    if standing.aborted or (clock.haymakers and winding_up(clock, who)):
        return
    drop_stance(who)
    if who.sheet.of_kind:
        as_his_phase_begins(play, who)
    # Deeper awe has yet to cost him this Phase, and ends when it does.
    if standing.effects and awe_of(who) < AWED:
        end_phase_effects(play, who)


def absence(state: State, who: Character) -> Refusal | None:
    if state.clock is None or who.name in state.clock.speeds:
        return None
    if who.name in state.clock.joining:
        return Refusal(f"{who.name} is not in the fight until the next Segment.")
    return Refusal(f"{who.name} is not in the fight; `join` brings a character in.")


def inability(state: State, who: Character) -> Refusal | None:
    cause = incapacity(who)
    if cause == "Stunned" and state.clock is None:
        return Refusal(f"{who.name} is Stunned, and must `recover` first.")
    return Refusal(f"{who.name} is {cause}.") if cause else None


def timing_refusal(
    state: State, who: Character, halves: int, abort: bool = False
) -> Refusal | None:
    """Why he cannot spend that much of a Phase now. `abort` says that the action allows one."""
    clock = state.clock
    unable = inability(state, who) or absence(state, who)
    if unable is not None or clock is None:
        return unable
    available = halves_available(state, clock, who)
    if available >= max(1, halves) or (abort and who.standing.held):
        return None
    if available:
        return Refusal(f"That takes a full Phase, and {who.name} has only a half.")
    if abort:
        return _abort_refusal(state, clock, who)
    if who.standing.aborted:
        return Refusal(f"{who.name} has aborted, which spends the next Phase.")
    up = clock.up or clock.last_call
    now = f"{up} is up" if up else "Nobody is up"
    return Refusal(
        f"It is not {who.name}'s Phase. {now}, until the GM's `next` moves the clock on."
    )


def _abort_refusal(state: State, clock: Clock, who: Character) -> Refusal | None:
    standing = who.standing
    if standing.aborted:
        return Refusal(
            f"{who.name} has already aborted, and cannot again until that Phase has passed."
        )
    if standing.acted_at == state.now:
        return Refusal(f"{who.name} has used a Phase in this Segment, and so cannot abort.")
    if awe_of(who) >= AWED:
        return Refusal(f"{who.name} is awed, and has lost the Phase that an abort would spend.")
    if next_phase_at(state, clock, who) == NEVER:
        return Refusal(f"{who.name} has no Phase to abort.")
    return None


def time_cost(state: State, who: Character) -> str:
    """What a reaction would use up, in words."""
    if state.clock is None:
        return "no time"
    if has_phase(state, state.clock, who):
        return "this Phase"
    return "the held action" if who.standing.held else "the next Phase"


def spend(play: Play, who: Character, halves: int, abort: bool = False) -> None:
    """Use up time. What the GM allows out of turn uses none."""
    state, standing = play.state, who.standing
    clock = state.clock
    if clock is None:
        end_phase_effects(play, who)
        if standing.maneuver != "brace":
            drop_stance(who)
        return
    if has_phase(state, clock, who):
        if clock.up != who.name:
            clock.queue.insert(0, clock.up)
            open_phase(play, clock, who)
        standing.halves = max(0, standing.halves - halves)
        clock.interrupter = ""
    elif standing.held:
        standing.held = max(0, standing.held - halves)
        clock.interrupter = who.name if standing.held else ""
        if halves:
            play.trace.tell("uses-hold", who.name)
    elif abort and who.name in clock.speeds:
        standing.aborted = True
        play.trace.tell("aborts", who.name)
        lose_haymaker(play, who)
    if halves:
        standing.acted_at = state.now


def maneuver_refusal(state: State, who: Character, maneuver: Maneuver) -> Refusal | None:
    """Whether he has this maneuver, and the time for it."""
    return lack_of(state, who, maneuver) or timing_refusal(
        state, who, maneuver.time, maneuver.abort
    )


def lack_of(state: State, who: Character, maneuver: Maneuver) -> Refusal | None:
    if maneuver.barred:
        return Refusal(maneuver.barred)
    if maneuver.edition and maneuver.edition != who.sheet.edition:
        return Refusal(f"{maneuver.title()} is {EDITIONS[maneuver.edition].title}'s.")
    if maneuver.switch and not getattr(state.switches, maneuver.switch.replace("-", "_")):
        return switched_off(maneuver.title(), maneuver.switch)
    if maneuver.martial and maneuver.id not in who.sheet.maneuvers:
        return Refusal(
            f"{who.name} does not know {maneuver.title()}; "
            f"`give WHO maneuver {maneuver.id}` puts it on the sheet."
        )
    return None


def begin_maneuver(play: Play, who: Character, maneuver: Maneuver, foe: str) -> None:
    """Any maneuver that takes time ends the Phase, and replaces the last one's modifiers."""
    standing = who.standing
    spend(play, who, FULL_PHASE if maneuver.time else 0, maneuver.abort)
    braced = standing.maneuver == "brace" and maneuver.attack
    drop_stance(who)
    standing.maneuver, standing.foe = maneuver.id, foe
    standing.braced = braced or maneuver.id == "brace"
    if maneuver.time and not maneuver.attack:
        lose_aim(who)
    if maneuver.switch:
        play.trace.cite(maneuver.switch, who.name)
    for _, rule_id in maneuver.ruled_by:
        play.trace.cite(rule_id, who.name)


def coming_phases(state: State, clock: Clock, who: Character, count: int) -> list[int]:
    """When his next few come. A change of SPD counts from the next Turn."""
    times = [state.now] if who.name in clock.queue else []
    for ahead in range(1, 2 * TURN + 1):
        if len(times) >= count:
            break
        segment = clock.segment + ahead
        speed = clock.speeds.get(who.name, 0) if segment <= TURN else current(who, "spd")
        if acts_in(speed, (segment - 1) % TURN + 1):
            times.append(state.now + ahead)
    return times


def next_phase_at(state: State, clock: Clock, who: Character) -> int:
    """When his next Phase comes, not counting one that he has aborted."""
    lost = int(who.standing.aborted)
    times = coming_phases(state, clock, who, lost + 1)
    return times[lost] if len(times) > lost else NEVER


def put_first(play: Play, first: Character, second: Character, delayed: bool = False) -> bool:
    """Have `first` act before `second`, if their next Phases are in the same Segment."""
    state = play.state
    clock = state.clock
    if clock is None or first is second:
        return False
    at = next_phase_at(state, clock, first)
    if at == NEVER or at != next_phase_at(state, clock, second):
        return False
    precedence = Precedence(at, first.name, second.name, delayed)
    if at == state.now:
        reorder(clock.queue, precedence)
    else:
        clock.precedences.append(precedence)
    return True


def reorder(queue: list[str], precedence: Precedence) -> None:
    if precedence.first in queue and precedence.second in queue:
        early, late = queue.index(precedence.second), queue.index(precedence.first)
        if early < late and precedence.delayed:
            queue.insert(late, queue.pop(early))
        elif early < late:
            queue.insert(early, queue.pop(late))

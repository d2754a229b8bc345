"""The clock of a fight. It runs on by itself until somebody has a choice to make."""

from kayo.games.hero.rules.character.condition import (
    AWED,
    awe_of,
    current,
    incapacity,
    is_dead,
    is_in_helpless_form,
    is_out,
)
from kayo.games.hero.rules.combat.attack import land_haymaker
from kayo.games.hero.rules.combat.grabs import keep_hold
from kayo.games.hero.rules.maneuvers.held_fire import keep_firing
from kayo.games.hero.rules.moving.altitude import hover
from kayo.games.hero.rules.powers.mental.maintaining import maintain_holds
from kayo.games.hero.rules.state import NEVER, Character, Clock, Play
from kayo.games.hero.rules.turns.downtime import segment_outside_fight
from kayo.games.hero.rules.turns.expiry import end_phase_effects
from kayo.games.hero.rules.turns.interruptions import drop_stance
from kayo.games.hero.rules.turns.order import line_up, quickness
from kayo.games.hero.rules.turns.phases import open_phase, winding_up
from kayo.games.hero.rules.turns.recovery import (
    bleed,
    end_of_phase,
    end_of_segment,
    recovers_each_phase,
    take_recovery,
)
from kayo.games.hero.rules.turns.time_chart import TURN, acts_in
from kayo.games.hero.rules.upkeep import timekeeping
from kayo.games.hero.rules.upkeep.extra_time import does_nothing_else
from kayo.games.hero.rules.upkeep.keeping_up import let_all_drop


def run_on(play: Play, clock: Clock, passing_turn: int = NEVER) -> None:
    """Stop at the next choice, or after a Turn without one. All pass through `passing_turn`."""
    cast = play.state.cast
    clock.last_call = ""
    turned = False
    while True:
        passing = clock.turn == passing_turn
        if clock.up:
            who = cast[clock.up]
            if who.standing.halves and not _phase_is_lost(play, clock, who) and not passing:
                return
            close_phase(play, clock)
        elif clock.slow_actions and timekeeping.finish_one_that_is_due(play, clock):
            continue
        elif clock.queue:
            who = cast[clock.queue[0]]
            is_resumed = who.standing.halves > 0  # after a copy of his has acted in his place
            open_phase(play, clock, who)
            if not is_resumed:
                timekeeping.begin_phase(play, clock, who)
        else:
            clock.last_call = "" if passing else _lapsing_holder(play, clock)
            if clock.last_call or (turned and clock.segment == TURN):
                return
            turned = turned or clock.segment == TURN
            _end_segment(play, clock)
            _begin_segment(play, clock)


def close_phase(play: Play, clock: Clock) -> None:
    who = play.state.cast[clock.up]
    who.standing.halves = 0
    clock.up = ""
    if who.sheet.sustained or who.sheet.watched:
        timekeeping.end_phase(play, who)
    if who.standing.flying:
        hover(play, who)
    if who.standing.grabbing:
        keep_hold(play, who)
    if who.sheet.attacks:
        maintain_holds(play, who)
    end_of_phase(play, who)


def _phase_is_lost(play: Play, clock: Clock, who: Character) -> bool:
    """Play out a Phase that offers him no choice, and say whether this was one."""
    standing, trace, now = who.standing, play.trace, play.state.now
    is_fit = standing.stun > 0 and standing.body > 0 and not (standing.stunned or standing.aborted)
    if is_fit and not standing.effects and not clock.haymakers:
        return False
    untouched = standing.acted_at != now
    if is_dead(who):
        return True
    if standing.aborted:
        standing.aborted, standing.acted_at = False, now
        trace.tell("aborted-phase", who.name)
    elif is_out(who):
        if untouched:
            standing.stunned = False
            end_phase_effects(play, who)
        standing.recovering = standing.out_at != now and recovers_each_phase(who, play.switches)
    elif standing.stunned:
        if untouched and standing.hurt_at == now:
            trace.tell("still-stunned", who.name)
        elif untouched:
            standing.stunned = False
            trace.tell("shakes-it-off", who.name)
    elif standing.effects and is_in_helpless_form(who):
        return True
    elif awe_of(who) >= AWED and untouched:
        end_phase_effects(play, who)
        trace.tell("awed-phase", who.name)
    elif winding_up(clock, who):
        trace.tell("still-winding", who.name)
    elif standing.effects and does_nothing_else(who):
        trace.tell("still-readying", who.name)
    else:
        return False
    return True


def _acts_next_segment(clock: Clock, who: Character) -> bool:
    speed = current(who, "spd") if clock.segment == TURN else clock.speeds[who.name]
    return acts_in(speed, clock.segment % TURN + 1)


def _lapsing_holder(play: Play, clock: Clock) -> str:
    last, quickest = "", -1
    for name in clock.speeds:
        who = play.state.cast[name]
        if who.standing.held and _acts_next_segment(clock, who) and quickness(who) > quickest:
            last, quickest = name, quickness(who)
    return last


def _end_segment(play: Play, clock: Clock) -> None:
    state = play.state
    # One Haymaker can spoil another, so the list is looked at afresh each time.
    while clock.haymakers and clock.haymakers[0].lands_at <= state.now:
        play.trace.tell("haymaker-lands", clock.haymakers[0].action.actor)
        land_haymaker(play, clock.haymakers.pop(0))
    fighters = [state.cast[name] for name in clock.speeds]
    for who in fighters:
        if who.sheet.sustained and incapacity(who):
            let_all_drop(play, who)
        if who.standing.recovering or who.standing.maneuver == "recover":
            finish_recovering(play, who)
        if who.standing.held and _acts_next_segment(clock, who):
            who.standing.held = 0
            play.trace.tell("hold-lapses", who.name)
    state.now += 1
    post_12 = clock.segment == TURN
    if post_12:
        play.trace.tell("post-segment-12", "")
    for who in fighters:
        end_of_segment(play, who, post_12)
        if post_12 and who.standing.body <= 0:
            bleed(play, who)
    if len(fighters) < len(state.cast):
        for who in state.characters():
            if who.name not in clock.speeds:
                segment_outside_fight(play, who)
    timekeeping.after_a_segment(play, clock, post_12)


def finish_recovering(play: Play, who: Character) -> None:
    if who.standing.recovering:
        who.standing.recovering = False
        take_recovery(play, who)
    if who.standing.maneuver == "recover":
        drop_stance(who)


def _begin_segment(play: Play, clock: Clock) -> None:
    cast = play.state.cast
    clock.segment = clock.segment % TURN + 1
    clock.interrupter = ""
    if clock.segment == 1:
        clock.turn += 1
    if clock.joining or clock.segment == 1:
        for name in clock.joining + (list(clock.speeds) if clock.segment == 1 else []):
            clock.speeds[name] = current(cast[name], "spd")
        clock.joining.clear()
    for name in clock.speeds:
        if cast[name].standing.effects:
            keep_firing(play, clock, cast[name])
    line_up(play, clock)

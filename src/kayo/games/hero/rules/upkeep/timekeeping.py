"""What the clock, and a wait outside a fight, do for the powers that are running or on the way."""

from typing import Final

from kayo.core.durations import DAY, MINUTE
from kayo.core.effects import TIME
from kayo.games.hero.rules.character.condition import current, incapacity, is_dead, is_down, is_on
from kayo.games.hero.rules.character.lasting import (
    OVER_TIME,
    PREPAID,
    PREPARING,
    RECURRING,
    TIMED,
    remove_effect,
)
from kayo.games.hero.rules.combat.attack import land_haymaker
from kayo.games.hero.rules.moving.altitude import let_fliers_fall
from kayo.games.hero.rules.positions.aiming.zone_members import follow_zones
from kayo.games.hero.rules.positions.figures import match_places
from kayo.games.hero.rules.senses.zones import suffer_zones
from kayo.games.hero.rules.state import (
    NEVER,
    Action,
    Character,
    Clock,
    Haymaker,
    Play,
    SlowAction,
    State,
)
from kayo.games.hero.rules.turns.order import quickness
from kayo.games.hero.rules.turns.time_chart import TURN, acts_in
from kayo.games.hero.rules.upkeep import keeping_up
from kayo.games.hero.rules.upkeep.actions import gear, rulings_and_grants
from kayo.games.hero.rules.upkeep.actions.switching import finish_switching_on
from kayo.games.hero.rules.upkeep.extra_time import FINISHERS, is_under_way, preparation
from kayo.games.hero.rules.upkeep.gates.charges import regain_charges
from kayo.games.hero.rules.upkeep.gates.checks import working_refusal
from kayo.games.hero.rules.upkeep.gates.concentration import body_refusal
from kayo.games.hero.rules.upkeep.granting import withdraw_lapsed_grants
from kayo.games.hero.rules.upkeep.recurring import (
    attack_again,
    running_attacks,
    seconds_to_next_roll,
    suffer_over_time,
)
from kayo.games.hero.rules.upkeep.reserves import refill_reserves
from kayo.games.hero.rules.upkeep.switches import kept_up_by, switch_off

# A wait plays out this much of an attack that is kept up, and then ends it.
_LONGEST_KEPT_UP: Final = MINUTE


def check_all_gates(play: Play) -> None:
    """Anything may have changed, so each power that depends on something is looked at."""
    for who in play.state.who_may_have_powers():
        if who.sheet.watched:
            keeping_up.check_gates(play, who)
            withdraw_lapsed_grants(play, who)


def begin_phase(play: Play, clock: Clock, who: Character) -> None:
    if who.sheet.watched:
        keeping_up.check_gates(play, who)
        keeping_up.roll_for_the_phase(play, who)
    if who.sheet.sustained and who.standing.effects:
        keeping_up.recall_what_dropped(play, who)
        attack_again(play, who)
        suffer_zones(play, who)
    for slow in clock.slow_actions:
        if slow.takes_phase and slow.action.actor == who.name and slow.due <= play.state.now:
            if _finish(play, clock, slow) and slow.action.weapon:
                who.standing.halves, who.standing.acted_at = 0, play.state.now
            break
    if who.sheet.watched or who.sheet.sustained:
        check_all_gates(play)


def end_phase(play: Play, who: Character) -> None:
    # A copy who acted in another's place had no beginning to his Phase.
    if who.squad and who.standing.effects:
        attack_again(play, who)
    if who.sheet.watched:
        rulings_and_grants.keep_forcing(play, who)
    keeping_up.keep_up(play, who)


def after_an_action(play: Play, action: Action) -> None:
    check_all_gates(play)
    if play.state.places:
        match_places(play.state)
        follow_zones(play)
    if play.state.clock is None:
        let_fliers_fall(play)
    is_watched = play.state.powered is None or bool(play.state.powered)
    for name in [action.actor, *action.targets] if action.actor and is_watched else []:
        who = play.state.cast.get(name)
        if who is not None and who.sheet.watched:
            keeping_up.ask_about_conditions(play, who)


def finish_one_that_is_due(play: Play, clock: Clock) -> bool:
    """A slow action comes before any Phase at its DEX or lower. Returns whether one did."""
    state = play.state
    next_up = quickness(state.cast[clock.queue[0]]) if clock.queue else NEVER
    for slow in clock.slow_actions:
        waits_for_a_phase = slow.takes_phase and slow.action.actor in clock.queue
        if slow.due <= state.now and slow.dex >= next_up and not waits_for_a_phase:
            _finish(play, clock, slow)
            check_all_gates(play)
            return True
    return False


def _finish(play: Play, clock: Clock, slow: SlowAction) -> bool:
    """Returns whether it took effect."""
    state, action = play.state, slow.action
    clock.slow_actions = [it for it in clock.slow_actions if it is not slow]
    if not is_under_way(state, action):
        return False
    who, name = state.cast[action.actor], action.weapon or action.subject
    remove_effect(who, PREPARING, name)
    if not _can_finish(state, who, action):
        play.trace.tell("readying-lost", who.name, name)
        return False
    if action.verb != "confiscate":
        play.trace.tell("is-ready", who.name, name)
    if action.weapon:
        land_haymaker(play, Haymaker(action, slow.pushed, slow.due, slow.dice))
    elif action.verb == "power":
        finish_switching_on(play, who, action)
    elif action.verb in FINISHERS:
        FINISHERS[action.verb](play, who, action)
    elif action.verb == "confiscate":
        gear.finish_confiscating(play, who, action)
    else:
        rulings_and_grants.finish(play, who, action)
    return True


def _can_finish(state: State, who: Character, action: Action) -> bool:
    """Whether its targets are still there, and nothing has come between him and the power."""
    if any(name not in state.cast for name in action.targets):
        return False
    if action.verb == "confiscate":
        return True
    power = who.sheet.limited.get(action.weapon or action.subject)
    if power is None:
        return False
    stopped = working_refusal(state, who, power, action.targets) or body_refusal(state, who, power)
    return stopped is None or action.overruled


def after_a_segment(play: Play, clock: Clock, post_12: bool) -> None:
    """`State.now` has just moved on, and effects have been counted down."""
    has_effects = False
    for who in play.state.cast.values():
        if who.standing.effects:
            has_effects = True
            suffer_over_time(play, who)
            if who.name not in clock.speeds or is_dead(who):
                _idle_segment(play, who, clock.segment)
        if post_12 and who.standing.reserves_used:
            refill_reserves(play, who, 1)
    check_all_gates(play)
    if has_effects:
        let_fliers_fall(play)


def _costly(who: Character) -> list[str]:
    """His powers that are counted Phase by Phase even outside a fight, where he rests between."""
    prepaid = [it.subject for it in who.standing.effects if it.kind == PREPAID]
    charged = [
        name
        for name in who.sheet.sustained
        if is_on(who, name) and keeping_up.spends_a_charge_a_phase(who, name)
    ]
    return list(dict.fromkeys([*running_attacks(who), *prepaid, *charged]))


def _idle_segment(play: Play, who: Character, segment: int) -> None:
    """The Segment that has just ended, for someone who has no Phases on the clock."""
    if incapacity(who):
        keeping_up.let_all_drop(play, who, typed_too=False)
    if not acts_in(max(1, current(who, "spd")), segment):
        return
    others = [name for name in _costly(who) if name not in running_attacks(who)]
    attack_again(play, who)
    for name in others:
        keeping_up.pay_upkeep(play, who, name, 1)
    who.standing.upkeep_paid.clear()


def leave_the_fight(play: Play, who: Character) -> None:
    who.standing.upkeep_paid.clear()
    busy = preparation(who)
    if busy is not None:
        remove_effect(who, PREPARING, busy.subject)
        play.trace.tell("readying-lost", who.name, busy.subject)


def begin_waiting(play: Play) -> None:
    for who in play.state.characters():
        if incapacity(who):
            keeping_up.let_all_drop(play, who, typed_too=False)
    check_all_gates(play)


def next_stop(state: State, until: int) -> int:
    """The next second of a wait at which a power needs attention."""
    stop = until
    for who in state.cast.values():
        if is_dead(who) and not _costly(who):
            continue
        if _costly(who):
            return min(until, state.now + 1)
        for effect in who.standing.effects:
            if effect.kind == OVER_TIME:
                stop = min(stop, state.now + (seconds_to_next_roll(effect) or effect.strength))
            elif effect.kind == TIMED and effect.ends.when == TIME:
                stop = min(stop, state.now + effect.ends.seconds)
    return stop


def after_waiting(play: Play, since: int, began: int) -> None:
    """A wait that `began` then has gone on from `since` to its next stop."""
    now = play.state.now
    if now == since:
        return
    for who in play.state.cast.values():
        suffer_over_time(play, who)
        if _costly(who):
            _idle_segment(play, who, (now - 1) % TURN + 1)
            _let_go_in_a_wait(play, who, now - began)
        refill_reserves(play, who, now // TURN - since // TURN)
        if now // DAY > since // DAY:
            regain_charges(play, who, new_day=True)
    check_all_gates(play)


def _let_go_in_a_wait(play: Play, who: Character, seconds: int) -> None:
    """Nobody is deciding Phase by Phase, so he stops once his victims are down."""
    for name in _costly(who):
        victims = [
            it for it, effect in kept_up_by(play.state, who, name) if effect.kind == RECURRING
        ]
        beaten = bool(victims) and all(is_down(it) for it in victims)
        if seconds >= _LONGEST_KEPT_UP or (beaten and not keeping_up.runs_by_itself(who, name)):
            switch_off(play, who, name)

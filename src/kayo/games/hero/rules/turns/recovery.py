"""What passing time does to one character, in a fight or out of one."""

from typing import Final

from kayo.core.durations import MINUTE, MONTH
from kayo.core.trace import SILENT, Trace
from kayo.games.hero.rules import sums
from kayo.games.hero.rules.character.automatons import does_not_bleed
from kayo.games.hero.rules.character.condition import (
    EVERY_PHASE,
    EVERY_TURN,
    body_lost,
    current,
    is_dead,
    is_dying,
    is_out,
    max_stun,
    recovery_interval,
)
from kayo.games.hero.rules.character.endurance import pay
from kayo.games.hero.rules.character.injury import lose, regain_stun, settle
from kayo.games.hero.rules.complications.rage import recover_once_a_turn
from kayo.games.hero.rules.damage.bleeding import lose_blood
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.powers.adjusting.regeneration import REGENERATION, regenerate
from kayo.games.hero.rules.rolls import THREE_DICE, characteristic_roll, succeeds
from kayo.games.hero.rules.state import NEVER, Character, Play
from kayo.games.hero.rules.turns.expiry import count_down_effects, fade_effects
from kayo.games.hero.rules.turns.time_chart import TURN

_BREATH_END: Final = 5
_CON_ROLLS_FROM: Final = -21


def needs_rest(who: Character, switches: Switches) -> bool:
    return who.standing.stun < max_stun(who, switches) or who.standing.end < current(who, "end")


def recovery_amount(who: Character, post_12: bool, switches: Switches, trace: Trace) -> int:
    """The STUN and END that one Recovery gives him."""
    rec = sums.changed_alone(sums.RECOVERY, current(who, "rec"), who, None, switches, trace)
    if post_12:
        return sums.changed_alone(sums.POST_12_RECOVERY, rec, who, None, switches, trace)
    return rec


def _is_breathing(who: Character) -> bool:
    return not who.standing.holding_breath and not is_dead(who)


def can_recover(who: Character, switches: Switches, post_12: bool = False) -> bool:
    return _is_breathing(who) and recovery_amount(who, post_12, switches, SILENT) > 0


def take_recovery(play: Play, who: Character, post_12: bool = False) -> None:
    standing = who.standing
    if not _is_breathing(who) or not needs_rest(who, play.switches):
        return
    rec = recovery_amount(who, post_12, play.switches, play.trace)
    if rec <= 0:
        return
    was_out = is_out(who)
    full_stun, full_end = max_stun(who, play.switches), current(who, "end")
    standing.end = min(full_end, standing.end + rec)
    regain_stun(who, rec, play.switches)
    play.trace.tell("recovers", who.name, standing.stun, full_stun, standing.end, full_end)
    if was_out and play.switches.con_knockout:
        play.trace.cite("con-knockout", who.name)
    settle(play, who)


def recovers_each_phase(who: Character, switches: Switches) -> bool:
    return who.standing.band == EVERY_PHASE and can_recover(who, switches)


def recovers_each_turn(who: Character, switches: Switches) -> bool:
    return who.standing.band <= EVERY_TURN and can_recover(who, switches, post_12=True)


def slow_recovery_at(who: Character, switches: Switches) -> int:
    """When a character who Recovers less than once a Turn next does."""
    standing = who.standing
    if standing.band <= EVERY_TURN or not can_recover(who, switches):
        return NEVER
    _, seconds = recovery_interval(standing.band, switches)
    return standing.band_since + seconds if seconds else NEVER


def rolls_con(who: Character, switches: Switches) -> bool:
    return (
        switches.con_recovery
        and (who.pc or switches.con_recovery_who == "all")
        and who.standing.stun <= _CON_ROLLS_FROM
        and who.standing.body >= 0
        and can_recover(who, switches)
    )


def end_of_segment(play: Play, who: Character, last_of_turn: bool) -> None:
    """`State.now` has just moved on. Post-Segment 12 follows the last Segment of a Turn."""
    standing, now = who.standing, play.state.now
    if not (last_of_turn or standing.effects or standing.band or who.sheet.of_kind):
        return  # nothing below can bear on him, and most Segments are like this
    if REGENERATION in who.sheet.of_kind:
        regenerate(play, who, last_of_turn)
    count_down_effects(play, who, 1)
    if last_of_turn and play.switches.bleeding:
        lose_blood(play, who)
    due = slow_recovery_at(who, play.switches)
    recovered = due != NEVER and due <= now
    if recovered:
        standing.band_since = now
        take_recovery(play, who)
    if last_of_turn and not is_dead(who):
        _post_segment_12(play, who, recovered)
    if standing.effects and not is_dead(who):
        fade_effects(play, who, last_of_turn)


def _post_segment_12(play: Play, who: Character, recovered: bool) -> None:
    if who.standing.holding_breath:
        _breathless_turn(play, who)
    elif not recovered and who.standing.band <= EVERY_TURN:
        take_recovery(play, who, post_12=True)
    elif not recovered and rolls_con(who, play.switches):
        target = characteristic_roll(current(who, "con")) - (-who.standing.stun // 10)
        target = sums.changed_alone(sums.ROLL, target, who, None, play.switches, play.trace)
        roll = play.dice.total("con", who.name, THREE_DICE)
        made = succeeds(roll, target)
        play.trace.cite("con-recovery", who.name)
        play.trace.tell("con-roll-made" if made else "con-roll-failed", who.name, roll, target)
        if made:
            take_recovery(play, who)
    if who.standing.effects:
        recover_once_a_turn(play, who)


def drowning(who: Character, switches: Switches) -> bool:
    """Whether he is now losing BODY for want of air."""
    spared = switches.held_breath and switches.held_breath_shortfall == "none"
    return who.standing.holding_breath and is_out(who) and not spared and not is_dead(who)


def _breathless_turn(play: Play, who: Character) -> None:
    switches = play.switches
    if not switches.held_breath:
        return
    play.trace.cite("held-breath", who.name)
    play.trace.tell("breathless", who.name)
    if drowning(who, switches):
        lose(play, who, 0, 1, "drowns")
    elif switches.held_breath_shortfall == "burn":
        pay(play, who, _BREATH_END)
    else:
        pay(play, who, min(_BREATH_END, who.standing.end))


def end_of_phase(play: Play, who: Character) -> None:
    """In the base game, each Phase without air has its price."""
    if who.standing.holding_breath and not play.switches.held_breath and not is_dead(who):
        if drowning(who, play.switches):
            lose(play, who, 0, 1, "drowns")
        elif not who.standing.paid_end:
            pay(play, who, 1)
    who.standing.paid_end = False


def bleed(play: Play, who: Character) -> None:
    if is_dying(who) and not does_not_bleed(who):
        who.standing.bled_at = play.state.now
        lose(play, who, 0, 1, "bleeds")


def bleeds_at(who: Character, switches: Switches) -> int:
    """When a dying character who is not in a fight next loses BODY."""
    if not is_dying(who) or does_not_bleed(who):
        return NEVER
    return who.standing.bled_at + (MINUTE if switches.slow_dying else TURN)


def is_healing(who: Character) -> bool:
    return (
        body_lost(who) > 0 and not is_dying(who) and _is_breathing(who) and current(who, "rec") > 0
    )


def heal(play: Play, who: Character, seconds: int) -> None:
    """BODY comes back at REC a month. The fraction of a point carries over."""
    if is_healing(who):
        standing = who.standing
        points, standing.healing = divmod(standing.healing + seconds * current(who, "rec"), MONTH)
        standing.body += points
        if points and play.switches.body_saps_stun:
            play.trace.cite("body-saps-stun", who.name)
        settle(play, who)

"""Losing STUN and BODY: being Stunned, knocked out, dying and dead."""

from kayo.core.effects import UNTIL_REMOVED, Effect
from kayo.games.hero.rules.character.automatons import does_not_bleed, takes_no_stun
from kayo.games.hero.rules.character.condition import (
    band_of,
    body_lost,
    current,
    is_bleeding,
    is_dead,
    is_down,
    is_dying,
    is_out,
    max_stun,
    recovery_interval,
)
from kayo.games.hero.rules.character.lasting import BLEEDING, add_effect, remove_effect
from kayo.games.hero.rules.combat.swing import Swing
from kayo.games.hero.rules.damage.arithmetic import stun_threshold
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.state import NEVER, Character, Play
from kayo.games.hero.rules.tools.objects import wear_down
from kayo.games.hero.rules.turns.interruptions import disturb, interrupt, lose_grip, unbind


def wound(play: Play, who: Character, stun: int, body: int, swing: Swing | None) -> None:
    """Damage from one attack or collision, after defences."""
    threshold = stun_threshold(who, swing, play.switches, play.trace)
    lose(play, who, stun, body, "takes")
    if stun > threshold:
        become_stunned(play, who)


def become_stunned(play: Play, who: Character) -> None:
    who.standing.stunned = True
    if not is_dead(who):
        play.trace.tell("stunned-too" if is_out(who) else "stunned", who.name)
    interrupt(play, who)


def lose(play: Play, who: Character, stun: int, body: int, event: str) -> None:
    """Take off exactly this much, and tell it as that event."""
    standing, trace = who.standing, play.trace
    if who.is_object:
        wear_down(play, who, body)
        return
    if not stun and not body:
        trace.tell("unhurt", who.name)
        return
    alive = not is_dead(who)
    if who.sheet.rules().hits_prolong_stunning and play.state.clock is not None:
        standing.hurt_at = play.state.now
    standing.stun -= stun
    standing.body -= body
    if body:
        standing.stabilised = False
        if play.switches.body_saps_stun:
            trace.cite("body-saps-stun", who.name)
    if trace.is_read:
        _tell_of_loss(play, who, stun, body, event)
    if body and event in ("takes", "loses"):
        start_bleeding(play, who)
    if standing.effects and event != "burns":
        disturb(play, who)
    if standing.recovering:
        standing.recovering = False
        trace.tell("recovery-spoiled", who.name)
    settle_or_die(play, who, alive)


def _tell_of_loss(play: Play, who: Character, stun: int, body: int, event: str) -> None:
    standing, full_stun = who.standing, max_stun(who, play.switches)
    stun_left = min(standing.stun, full_stun)
    if body:
        left, full = standing.body, current(who, "body")
        play.trace.tell(f"{event}-body", who.name, stun, body, stun_left, full_stun, left, full)
    else:
        play.trace.tell(event, who.name, stun, stun_left, full_stun)


def start_bleeding(play: Play, who: Character) -> None:
    if not play.switches.bleeding or is_bleeding(who) or is_dead(who):
        return
    if not does_not_bleed(who) and not takes_no_stun(who):
        add_effect(who, Effect("bleeding", "", (), UNTIL_REMOVED, BLEEDING))
        play.trace.cite("bleeding", who.name)
        play.trace.tell("starts-bleeding", who.name)


def settle_or_die(play: Play, who: Character, was_alive: bool) -> None:
    if was_alive and is_dead(who):
        play.trace.tell("dies", who.name)
    settle(play, who)


def regain_stun(who: Character, stun: int, switches: Switches) -> None:
    """Whoever wakes has END equal to his STUN."""
    standing, was_out = who.standing, is_out(who)
    standing.stun = min(standing.stun + stun, max_stun(who, switches))
    if was_out and not is_out(who):
        standing.end = min(current(who, "end"), standing.stun)


def full_values(who: Character) -> tuple[int, int, int]:
    return current(who, "stun"), current(who, "body"), current(who, "end")


def keep_wounds(who: Character, before: tuple[int, int, int]) -> None:
    """His full STUN, BODY or END has changed. That alone knocks nobody out."""
    standing, awake = who.standing, not is_out(who)
    stun, body, end = full_values(who)
    standing.stun += stun - before[0]
    standing.body += body - before[1]
    standing.end = max(0, standing.end + end - before[2])
    if awake and standing.stun <= 0:
        standing.stun = 1


def settle(play: Play, who: Character) -> None:
    """Bring everything that follows from STUN and BODY up to date, whatever changed them."""
    standing = who.standing
    full_body, full_end = current(who, "body"), current(who, "end")
    if standing.body > full_body:
        standing.body = full_body
    if standing.end > full_end:
        standing.end = full_end
    standing.stun = min(standing.stun, max_stun(who, play.switches))
    if is_down(who):
        _collapse(play, who)
    if is_out(who):
        _update_knockout_band(play, who)
    elif standing.out_at != NEVER:
        standing.out_at, standing.band, standing.band_since = NEVER, 0, 0
        play.trace.tell("wakes", who.name)
    if not is_dying(who):
        standing.bled_at = NEVER
    elif standing.bled_at == NEVER:
        standing.bled_at = play.state.now
        play.trace.tell("dying", who.name)
    if standing.effects and not (play.switches.bleeding and body_lost(who)):
        remove_effect(who, BLEEDING)
    if standing.body > 0:
        standing.stabilised = False
    if standing.body == full_body:
        standing.treated, standing.healing = False, 0


def _collapse(play: Play, who: Character) -> None:
    who.standing.prone = True
    who.standing.flying = False
    interrupt(play, who)
    lose_grip(play, who)
    unbind(play, who)


def _update_knockout_band(play: Play, who: Character) -> None:
    """A band's slow Recoveries are counted from the moment of entering it."""
    standing, switches, now = who.standing, play.switches, play.state.now
    band = band_of(who, switches)
    fresh = standing.out_at == NEVER
    if not fresh and band == standing.band:
        return
    standing.band, standing.band_since = band, now
    if fresh:
        standing.out_at = now
    if is_dead(who):
        return
    if fresh:
        play.trace.tell("out", who.name)
    if switches.con_knockout:
        play.trace.cite("con-knockout", who.name)
    interval, _ = recovery_interval(band, switches)
    if band == 0:
        play.trace.tell("band-aware" if switches.con_knockout else "band-phase", who.name)
    elif interval in ("turn", "gm"):
        play.trace.tell(f"band-{interval}", who.name)
    else:
        play.trace.tell("band-slow", who.name, interval.removeprefix("1 "))

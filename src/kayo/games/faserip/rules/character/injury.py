"""Losing Health and Endurance, and the Stun and Kill checks."""

from kayo.core.durations import HOUR
from kayo.core.effects import Ends
from kayo.games.faserip.rules.character.condition import (
    endurance_rank,
    is_dead,
    is_drained,
    is_out,
    number,
    rank,
)
from kayo.games.faserip.rules.character.effects import for_rounds
from kayo.games.faserip.rules.circumstances import BlowFacts
from kayo.games.faserip.rules.combat.columns import CHECKS
from kayo.games.faserip.rules.feats import D10, called_shift, column_for, declared, feat, roll_color
from kayo.games.faserip.rules.ranks import GREEN, WHITE
from kayo.games.faserip.rules.state import NEVER, ROUND, Character, Play
from kayo.games.faserip.rules.turns.interruptions import collapse, let_go
from kayo.games.faserip.rules.turns.rounds import interrupt_rest


def endurance_column(play: Play, who: Character, purpose: str, check: str = "") -> int:
    facts = BlowFacts(check) if who.own_rules.depending else None
    return column_for(who, rank(who, "endurance"), called_shift(play, purpose), play.trace, facts)


def check_color(play: Play, who: Character, kind: str, purpose: str) -> int:
    play.trace.tell("checks", who.name, kind.title())
    return roll_color(
        play, who, endurance_column(play, who, purpose, kind), purpose, declared(play, purpose)
    )


def lose_health(play: Play, who: Character, damage: int) -> None:
    """At 0 he is out for 1-10 rounds. The Kill check belongs to whatever did it."""
    standing = who.standing
    if not damage:
        play.trace.tell("unhurt", who.name)
        return
    had = standing.health
    interrupt_rest(play, who)
    standing.health = max(0, had - damage)
    standing.hurt_at = NEVER if is_out(who) else play.state.now
    if play.trace.is_read:
        play.trace.tell("takes", who.name, damage, standing.health, who.sheet.health())
    if had and not standing.health and not standing.dying:
        knock_out(play, who)


def knock_out(play: Play, who: Character) -> None:
    rounds = roll_rounds(play, who)
    who.standing.out_for = max(who.standing.out_for, rounds + _round_is_spent(play, who))
    who.standing.hurt_at = NEVER
    play.trace.tell("out", who.name, rounds)
    collapse(play, who)


def _round_is_spent(play: Play, who: Character) -> int:
    """1 if he has had this round's action, so that what he loses begins with the next."""
    spent = play.state.clock is not None and who.standing.acted and not who.standing.holding
    return 1 if spent else 0


def stun(play: Play, who: Character, rounds: int = 1) -> None:
    standing = who.standing
    standing.stunned_for = max(standing.stunned_for, rounds + _round_is_spent(play, who))
    standing.holding, standing.reversed_on = False, ""
    let_go(play, who)


def roll_rounds(play: Play, who: Character) -> int:
    return play.dice.total("rounds", who.name, D10)


def lasting(play: Play, who: Character, rounds: int) -> Ends:
    """The end of an effect that is to hamper him for that many rounds."""
    return for_rounds(rounds + _round_is_spent(play, who))


def stun_check(play: Play, who: Character, purpose: str) -> str:
    color = check_color(play, who, "stun", purpose)
    if color == WHITE and who.standing.health:
        knock_out(play, who)
        who.standing.stunned_for = who.standing.out_for
    elif color <= GREEN:
        stun(play, who)
        play.trace.tell("stunned", who.name)
    else:
        play.trace.tell("no-effect", who.name)
    return CHECKS["stun"].effects[color]


def is_fatal(color: int, deadly: bool) -> bool:
    return color == WHITE or (color == GREEN and deadly)


def kill_check(play: Play, who: Character, deadly: bool) -> str:
    color = check_color(play, who, "kill", "kill")
    if is_fatal(color, deadly):
        start_dying(play, who)
        lose_rank(play, who)
    else:
        play.trace.tell("no-effect", who.name)
    return CHECKS["kill"].effects[color]


def start_dying(play: Play, who: Character) -> None:
    standing = who.standing
    if not standing.dying:
        play.trace.tell("dying", who.name)
    standing.dying, standing.mending_from_death = True, False
    standing.out_for, standing.hurt_at = 0, NEVER
    collapse(play, who)


def lose_rank(play: Play, who: Character) -> None:
    who.standing.ranks_lost += 1
    if is_dead(who):
        die(play, who)
        who.standing.died_at = play.state.now
    else:
        play.trace.tell("weakens", who.name, endurance_rank(who), number(who, "endurance"))


def die(play: Play, who: Character) -> None:
    standing = who.standing
    standing.dying = standing.mending_from_death = False
    standing.health = standing.out_for = standing.stunned_for = standing.hanging_on = 0
    standing.died_at = NEVER
    play.trace.tell("dies", who.name)
    collapse(play, who)


def stop_dying(play: Play, who: Character) -> None:
    standing = who.standing
    hours = play.dice.total("rounds", who.name, D10)
    standing.dying, standing.hanging_on, standing.mending_from_death = False, 0, True
    standing.out_for = hours * HOUR // ROUND
    play.trace.tell("stabilised-drained" if is_drained(who) else "stabilised", who.name, hours)


def come_round(play: Play, who: Character) -> None:
    """His time unconscious is over. From 0 Health it takes a FEAT, unless he was saved by aid."""
    standing = who.standing
    if not standing.health and not standing.mending_from_death:
        play.trace.tell("tries-to-wake", who.name)
        if not feat(play, who, endurance_column(play, who, "roll"), None, "roll", 0).success:
            knock_out(play, who)
            return
    wake(play, who)


def wake(play: Play, who: Character) -> None:
    standing = who.standing
    if not standing.health or standing.mending_from_death:
        standing.health = min(who.sheet.health(), max(1, number(who, "endurance")))
    standing.mending_from_death = False
    play.trace.tell("wakes", who.name, standing.health, who.sheet.health())

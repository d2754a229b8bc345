"""Dodging, evading, blocking, catching and Judo."""

from typing import Final

from kayo.core.refusals import Refusal, switched_off
from kayo.core.trace import Trace
from kayo.games.faserip.rules.character.condition import incapacity
from kayo.games.faserip.rules.character.effects import gain_edge
from kayo.games.faserip.rules.character.sheet import JUDO
from kayo.games.faserip.rules.character.talents import judo_mastery, knows_judo, talent_shift
from kayo.games.faserip.rules.circumstances import BlowFacts
from kayo.games.faserip.rules.combat.columns import (
    CHARGING,
    DEFENCES,
    MELEE,
    RANGED,
    WRESTLING,
    Column,
    shift_in,
)
from kayo.games.faserip.rules.combat.wounding import slam_check
from kayo.games.faserip.rules.feats import (
    column_for,
    declared,
    feat,
    roll_color,
)
from kayo.games.faserip.rules.powers.working import number_in_use, rank_rolled
from kayo.games.faserip.rules.ranks import GREEN, rank_of
from kayo.games.faserip.rules.state import Action, Character, Feat, Play, State
from kayo.games.faserip.rules.turns.interruptions import drop_defence
from kayo.games.faserip.rules.turns.rounds import action_refusal, spend_action

_CATCHING_FOR_ONESELF: Final = -3


def refusal(state: State, who: Character, action: Action) -> Refusal | None:
    if who.name in action.targets:
        return Refusal(f"That needs a foe other than {who.name}.", firm=True)
    if action.verb == "evade" and not action.targets:
        return Refusal("That needs a foe, as in `evade FOE`.", firm=True)
    if action.verb == JUDO and not state.switches.judo:
        return switched_off("`judo`", "judo")
    if action.verb == JUDO and not knows_judo(who):
        return Refusal(f"{who.name} has no Judo; `give WHO talent judo` puts it on the sheet.")
    return action_refusal(state, who, defence=True)


def declare(play: Play, who: Character, action: Action) -> None:
    """Judo is rolled when an attack comes. The others are rolled now, for the whole round."""
    standing, trace = who.standing, play.trace
    spend_action(play, who)
    drop_defence(who)
    foe = action.targets[0] if action.targets else ""
    trace.tell(f"tries-{action.verb}", who.name, foe)
    if action.verb == JUDO:
        trace.cite("judo", who.name)
        standing.judo_shift = action.shifts.get("roll", 0)
        standing.judo_karma = action.karma.get("roll", 0)
    else:
        column = DEFENCES[action.verb]
        on = column_rank(play.state, who, column, play.action.shifts.get("roll", 0), trace)
        color = roll_color(play, who, on, "roll", declared(play, "roll"))
        effect = standing.defence_effect = play.outcome.effect = column.effects[color]
        play.outcome.feat = Feat(on, GREEN, color, color >= GREEN)
        trace.tell(f"{column.id}-result", who.name, effect)
        if column.id == "evade" and shift_in(effect):
            gain_edge(who, foe, shift_in(effect))
    standing.defence, standing.foe = action.verb, foe


def column_rank(state: State, who: Character, column: Column, called: int, trace: Trace) -> int:
    """The rank on which he rolls that defence. `called` is the GM's shift."""
    base = rank_rolled(state, who, column.ability, column.id, trace)
    shift = trace.term("the GM's shift", called) + talent_shift(who, [column.id], trace)
    if column.id == "catch":
        shift += trace.term("thrown at oneself", _CATCHING_FOR_ONESELF)
    return column_for(who, base, shift, trace, BlowFacts(column.id))


def covers(defence: str, column: Column) -> bool:
    """Whether that defence is any use against that kind of attack."""
    if defence == "dodge":
        return column.reach in (RANGED, CHARGING)
    if defence == "evade":
        return column.reach in (MELEE, WRESTLING)
    if defence == "block":
        return column.reach != WRESTLING and not column.unblockable
    if defence == "catch":
        return column.thrown
    return defence == JUDO and column.reach in (MELEE, WRESTLING, CHARGING)


def defence_against(who: Character, attacker: Character, column: Column) -> str:
    standing = who.standing
    if not standing.defence:
        return ""
    aimed = standing.foe in ("", attacker.name)
    return standing.defence if aimed and covers(standing.defence, column) else ""


def defence_shift(defence: str, effect: str, trace: Trace) -> int:
    """What a defence with that result does to the attacker's roll."""
    if defence == "dodge":
        return trace.term("the dodge", shift_in(effect))
    return trace.term("a missed catch", 1 if defence == "catch" and effect == "miss" else 0)


def judo_column(state: State, who: Character, shift: int, trace: Trace) -> int:
    mastery = judo_mastery(who)
    base = rank_of(number_in_use(state, who, "strength") if mastery is None else mastery.number)
    return column_for(who, base, shift + trace.term("Judo", 1, "judo"), trace)


def throws(play: Play, who: Character, attacker: Character) -> bool:
    """Judo answers one attack, whether or not it works."""
    standing = who.standing
    shift, sought = standing.judo_shift, declared(play, "judo") or standing.judo_karma
    drop_defence(who)
    if incapacity(who) or not play.switches.judo:
        return False
    play.trace.tell("tries-throw", who.name)
    shift = play.trace.term("the GM's shift", shift + play.action.shifts.get("judo", 0))
    on = judo_column(play.state, who, shift, play.trace)
    strength = rank_of(number_in_use(play.state, attacker, "strength"))
    thrown = feat(play, who, on, strength, "judo", sought).success
    play.outcome.judo = "thrown" if thrown else "failed"
    if thrown:
        play.trace.tell("thrown", attacker.name)
        play.outcome.blows[-1].check = slam_check(play, attacker, on, "slam", play.action.wall)
    return thrown

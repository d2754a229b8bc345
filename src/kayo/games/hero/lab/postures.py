"""A defender between two blows, reduced to what the exact odds have to tell apart."""

from typing import NamedTuple

from kayo.core.effects import Effects
from kayo.core.own_rules import OwnRules
from kayo.games.hero.rules.character.condition import death_at, is_dead, is_dying, is_out
from kayo.games.hero.rules.state import Character


class Posture(NamedTuple):
    """What one blow can change in a defender that matters to the next, bar STUN, BODY and grabs."""

    stunned: bool
    out: bool
    dead: bool
    blocks: int
    block_failed: bool
    ward: str
    foe: str
    effects: Effects
    dying: bool
    prone: bool
    flying: bool


def posture_of(who: Character) -> Posture:
    it = who.standing
    return Posture(
        it.stunned, is_out(who), is_dead(who), it.blocks, it.block_failed, it.ward, it.foe,
        it.effects, is_dying(who), it.prone, it.flying,
    )  # fmt: skip


def is_asked_about(own: OwnRules, *conditions: str) -> bool:
    """Whether one of a table's own rules depends on somebody's being in such a condition."""
    changes = [change for each in own.of_sum.values() for change in each]
    words = [word for change in changes for _, words in change.conditions for word in words]
    return any(condition in word for word in words for condition in conditions)


def assume(who: Character, posture: Posture) -> None:
    it = who.standing
    it.stunned, out, dead, it.blocks, it.block_failed, it.ward, it.foe, it.effects = posture[:8]
    dying, it.prone, it.flying = posture[8:]
    it.stun = 0 if out else 1
    if dead:
        it.body = death_at(who)
    else:
        it.body = 0 if dying else 1

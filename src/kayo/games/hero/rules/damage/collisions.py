"""Damage from hitting the ground, a wall or somebody else."""

from kayo.games.hero.rules.character.injury import wound
from kayo.games.hero.rules.combat.swing import EffectRoll
from kayo.games.hero.rules.damage.effect_dice import negated_afterwards
from kayo.games.hero.rules.damage.steps import Landing, take_steps
from kayo.games.hero.rules.dice_pools import STUN_AND_BODY, PoolThrow, pool_of_halves
from kayo.games.hero.rules.powers.adjusting.absorption import absorb
from kayo.games.hero.rules.powers.attacks import BARE_HANDS
from kayo.games.hero.rules.protection.ablation import ABLATIVE, activation_roll, wear
from kayo.games.hero.rules.protection.armor import armor_value
from kayo.games.hero.rules.protection.immunities import is_desolid
from kayo.games.hero.rules.state import Character, Play


def wear_armor(play: Play, landing: Landing) -> None:
    hit, damage = landing.hit, landing.at_armor
    for armor in hit.armor:
        if armor.has(ABLATIVE):
            wear(play, hit.target, armor, armor_value(armor, hit.attack), damage.stun, damage.body)


def roll_impact(play: Play, roller: str, who: Character, dice: int) -> EffectRoll:
    pool = pool_of_halves(2 * dice)
    reading = play.dice.roll("impact", roller, PoolThrow(pool, STUN_AND_BODY))
    if play.trace.is_read:
        play.trace.tell("impact", who.name, f"{dice}d6")
        play.trace.total(f"impact of {dice}d6", reading[0], who.name)
    return EffectRoll(pool, reading)


def collide(
    play: Play, who: Character, rolled: EffectRoll, doubled: str = "", own_doing: bool = False
) -> None:
    """Normal physical damage to the whole body, with no location and no knockback."""
    if is_desolid(who):
        play.trace.tell("harmless", who.name)
        return
    landing = Landing(BARE_HANDS, who, negated_afterwards(rolled, who, BARE_HANDS, play.trace))
    landing.hit.doubled, landing.hit.is_own_doing = doubled, own_doing
    taken = take_steps(play, landing)
    wear_armor(play, landing)
    # A failed activation is told after the impact, and "which does no harm" cannot follow that.
    may_fail = any(activation_roll(who, armor) for armor in who.sheet.armor.values())
    if taken.stun or taken.body or may_fail:
        wound(play, who, taken.stun, taken.body, None)
    else:
        play.trace.tell("harmless", who.name)
    absorb(play, who, BARE_HANDS, landing.at_armor.body)

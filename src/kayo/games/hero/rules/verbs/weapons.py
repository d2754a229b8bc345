"""Which of a character's attacks a maneuver can be made with."""

from kayo.games.hero.rules.combat.maneuvers import (
    STRIKE,
    Maneuver,
)
from kayo.games.hero.rules.maneuvers.telekinesis import TELEKINETIC_MANEUVERS, is_telekinesis
from kayo.games.hero.rules.powers.attacks import ADJUST, ZONE, Attack
from kayo.games.hero.rules.state import Character

ON_THE_HELD = ("squeeze", "throw")


def helps(weapon: Attack) -> bool:
    return weapon.mechanism == ADJUST and not weapon.lowers


def weapons_for(who: Character, maneuver: Maneuver) -> list[str]:
    if maneuver.id in TELEKINETIC_MANEUVERS and maneuver.id not in ON_THE_HELD:
        return [name for name, weapon in who.sheet.attacks.items() if is_telekinesis(weapon)]
    if not _takes_a_weapon(maneuver):
        return []
    weapons = who.sheet.attacks.values()
    return [it.name for it in weapons if not helps(it) and it.mechanism != ZONE]


def _takes_a_weapon(maneuver: Maneuver) -> bool:
    bare_handed = maneuver.is_bare_handed() or maneuver.id in ON_THE_HELD
    return maneuver.strikes and not bare_handed


def usual_weapon(maneuver: Maneuver, who: Character) -> str:
    return next((name for name, it in who.sheet.attacks.items() if suits(maneuver, it)), "")


def suits(maneuver: Maneuver, weapon: Attack) -> bool:
    """Whether that is the sort of weapon that the maneuver is made for."""
    if maneuver.clubs:
        return weapon.killing and weapon.hand_to_hand()
    if maneuver.suppresses:
        return weapon.ranged and weapon.autofire > 1
    at_range = (
        maneuver.ranged or maneuver.covers or maneuver.id in ("rapid-fire", "prepared-arrows")
    )
    return at_range and weapon.ranged and not (maneuver.optional and weapon.area)


def is_within_means(maneuver: Maneuver, who: Character) -> bool:
    """An optional maneuver has a button only for those who have its edition and its weapon."""
    if maneuver.edition not in ("", who.sheet.edition):
        return False
    needs_weapon = maneuver.optional and (maneuver.ranged or maneuver.covers or maneuver.clubs)
    return not needs_weapon or bool(usual_weapon(maneuver, who))


def asks_for_a_weapon(maneuver: Maneuver, who: Character) -> bool:
    """A Strike with a weapon has a button of its own."""
    return maneuver.id != STRIKE.id and bool(weapons_for(who, maneuver))

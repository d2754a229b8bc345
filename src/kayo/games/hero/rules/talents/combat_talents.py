"""Talents that add to an attack's damage, or make it quicker."""

from dataclasses import replace
from typing import Final

from kayo.games.hero.rules.combat.maneuvers import HALF_PHASE, Maneuver
from kayo.games.hero.rules.powers.attacks import Attack
from kayo.games.hero.rules.powers.modifiers import applied_kind
from kayo.games.hero.rules.powers.power import Power
from kayo.games.hero.rules.powers.working import powers_on
from kayo.games.hero.rules.state import Character
from kayo.games.hero.rules.talents.scope import WITH, serves

DEADLY_BLOW: Final = applied_kind("deadly-blow")
WEAPON_MASTER: Final = applied_kind("weapon-master")
EXTRA_DC: Final = applied_kind("extra-dc")
RAPID_ATTACK: Final = applied_kind("rapid-attack")
TWO_WEAPON_FIGHTING: Final = applied_kind("two-weapon-fighting")
LIGHTNING_REFLEXES: Final = "lightning-reflexes"

DC_A_LEVEL: Final = 3
_DECIDED_EACH_TIME: Final = ("when", "charges", "activation", "requires")


def damage_talents(who: Character) -> list[Power]:
    return powers_on(who, DEADLY_BLOW) + powers_on(who, WEAPON_MASTER)


def must_be_named(talent: Power) -> bool:
    """Whether it is limited in a way that kayo cannot see, so that the line has to say `using=`."""
    if any(talent.has(gate) for gate in _DECIDED_EACH_TIME):
        return True
    return not talent.has(WITH) and not any(option.startswith("any") for option in talent.subject)


def fits(talent: Power, maneuver: Maneuver, attack: Attack) -> bool:
    """A bare fist is no weapon, unless the talent is `with=` its maneuver."""
    if not attack.does_body() or not (attack.name or talent.has(WITH)):
        return False
    if ("anyhth" in talent.subject and attack.ranged) or (
        "anyranged" in talent.subject and not attack.ranged
    ):
        return False
    return serves(talent, maneuver, attack)


def talents_in_use(
    who: Character, maneuver: Maneuver, attack: Attack, named: list[str]
) -> list[Power]:
    return [
        talent
        for talent in damage_talents(who)
        if fits(talent, maneuver, attack) and (talent.name in named or not must_be_named(talent))
    ]


def _has(who: Character, kind: str, maneuver: Maneuver, attack: Attack) -> bool:
    """These may be on the sheet as skills, with no roll."""
    bought = any(serves(power, maneuver, attack) for power in powers_on(who, kind))
    return bought or kind in who.sheet.skills


def fights_with_two_weapons(who: Character, maneuver: Maneuver, attack: Attack) -> bool:
    return bool(attack.name) and _has(who, TWO_WEAPON_FIGHTING, maneuver, attack)


# Copying a maneuver is slow. Each original is kept with its copy, so that its id stays its own.
_RAISED: Final[dict[tuple[int, int], tuple[Maneuver, Maneuver]]] = {}
_MOST_RAISED: Final = 1000


def with_extra_classes(who: Character, maneuver: Maneuver, attack: Attack) -> Maneuver:
    """A martial maneuver gains a die, or 5 STR, from each Extra DC."""
    if not maneuver.martial:
        return maneuver
    extra = 0
    for power in powers_on(who, EXTRA_DC):
        if serves(power, maneuver, attack) if power.has(WITH) else not maneuver.ranged:
            extra += power.levels()
    if not extra:
        return maneuver
    key = (id(maneuver), extra)
    if key not in _RAISED:
        if len(_RAISED) > _MOST_RAISED:
            _RAISED.clear()
        dice, strength = (extra, 0) if maneuver.strikes else (0, 5 * extra)
        raised = replace(maneuver, dice=maneuver.dice + dice, strength=maneuver.strength + strength)
        _RAISED[key] = maneuver, raised
    return _RAISED[key][1]


def with_rapid_attack(who: Character, maneuver: Maneuver, attack: Attack) -> Maneuver:
    """For a Sweep, Rapid Fire or Multiple Attack."""
    quick = _has(who, RAPID_ATTACK, maneuver, attack)
    return replace(maneuver, time=HALF_PHASE) if quick else maneuver


def reflexes_with(who: Character, maneuver: Maneuver, attack: Attack) -> int:
    """The Lightning Reflexes that he has only for some actions, if this is one."""
    limited = [power for power in powers_on(who, LIGHTNING_REFLEXES) if power.has(WITH)]
    return sum([power.levels() for power in limited if serves(power, maneuver, attack)])

"""Skills: the characteristic behind each, and their prices."""

from dataclasses import dataclass
from typing import Final

from kayo.games.hero.rules.rolls import characteristic_roll

UNSKILLED_ROLL: Final = 8
_BACKGROUND_ROLL: Final = 11

# fmt: off
_BASED_ON: Final = {
    "dex": [
        "acrobatics", "breakfall", "climbing", "combat-driving", "combat-piloting",
        "contortionist", "fast-draw", "lockpicking", "riding", "sleight-of-hand", "stealth",
        "teamwork",
    ],
    "int": [
        "analyze", "bugging", "computer-programming", "concealment", "criminology",
        "cryptography", "deduction", "demolitions", "disguise", "electronics",
        "forensic-medicine", "forgery", "gambling", "inventor", "lipreading", "mechanics",
        "mimicry", "navigation", "paramedics", "perception", "security-systems", "shadowing",
        "survival", "systems-operation", "tactics", "tracking", "ventriloquism", "weaponsmith",
    ],
    "pre": [
        "acting", "animal-handler", "bribery", "bureaucratics", "conversation", "high-society",
        "interrogation", "oratory", "persuasion", "seduction", "streetwise", "trading",
    ],
}
# fmt: on
CHARACTERISTIC_OF: Final = {name: key for key, names in _BASED_ON.items() for name in names}

# Knowledge, professional and science skills.
_BACKGROUND: Final = ("ks-", "ak-", "ps-", "ss-")

WITHOUT_A_ROLL: Final = {
    "autofire-skills": 5,
    "cramming": 5,
    "defense-maneuver": 3,
    "rapid-attack": 5,
    "transport-familiarity": 1,
    "two-weapon-fighting": 10,
    "weapon-familiarity": 1,
}
KNOWN_SKILLS: Final = sorted([*CHARACTERISTIC_OF, *WITHOUT_A_ROLL])


@dataclass(frozen=True)
class Skill:
    name: str
    roll: int | None
    characteristic: str = ""  # whose roll it follows
    language: bool = False
    grade: int = 1  # how many times a skill without a roll has been bought


def new_skill(name: str, values: dict[str, int], language: bool = False, based: str = "") -> Skill:
    """A skill as it is first bought. One that kayo does not know is taken to rest on INT."""
    if language or name in WITHOUT_A_ROLL:
        return Skill(name, None, language=language)
    if name.startswith(_BACKGROUND) and not based:
        return Skill(name, _BACKGROUND_ROLL)
    key = based or CHARACTERISTIC_OF.get(name, "int")
    return Skill(name, characteristic_roll(values.get(key, 10)), key)


def has_known_roll(name: str) -> bool:
    return name in CHARACTERISTIC_OF or name.startswith(_BACKGROUND)


def first_price(skill: Skill) -> int:
    if skill.roll is None:
        return 1 if skill.language else WITHOUT_A_ROLL.get(skill.name, 3)
    return 2 if skill.name.startswith(_BACKGROUND) and not skill.characteristic else 3


def step_price(skill: Skill) -> int:
    """The price of +1."""
    if skill.roll is None:
        return first_price(skill)
    return 1 if skill.name.startswith(_BACKGROUND) else 2

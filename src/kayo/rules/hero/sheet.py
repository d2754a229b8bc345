"""A character sheet. Play never changes one; editing makes a new one."""

from dataclasses import dataclass, field, replace
from typing import Final

from kayo.rules.hero.attacks import Armor, Attack
from kayo.rules.hero.characteristics import bases, costs, refigured
from kayo.rules.hero.maneuvers import Maneuver
from kayo.rules.hero.rolls import characteristic_roll
from kayo.rules.hero.skills import Skill
from kayo.rules.hero.switches import Switches

# Each power that kayo runs, and what its number measures.
POWERS: Final = {
    "growth": "levels",
    "density": "levels",
    "kb-resistance": "inches",
    "flight": "inches",
    "flash-defense": "points",
    "mental-defense": "points",
    "power-defense": "points",
    "damage-reduction": "percent",
    "physical-reduction": "percent",
    "energy-reduction": "percent",
}


@dataclass(frozen=True)
class Sheet:
    values: dict[str, int]
    spare_spd: int = 0  # tenths of SPD that were paid for before DEX rose
    attacks: dict[str, Attack] = field(default_factory=dict)
    armor: dict[str, Armor] = field(default_factory=dict)
    maneuvers: dict[str, Maneuver] = field(default_factory=dict)
    skills: dict[str, Skill] = field(default_factory=dict)
    levels: int = 0
    powers: dict[str, int] = field(default_factory=dict)
    tags: tuple[str, ...] = ()

    def power(self, name: str) -> int:
        return self.powers.get(name, 0)


def new_sheet(given: dict[str, int]) -> Sheet:
    """A sheet with these final values, and the base for every other."""
    return Sheet(bases(given) | given)


def with_values(sheet: Sheet, changes: dict[str, int]) -> Sheet:
    """The sheet with new values, which carry into figured characteristics and skill rolls."""
    values, spare_spd = refigured(sheet.values, sheet.spare_spd, changes)
    skills: dict[str, Skill] = {}
    for name, skill in sheet.skills.items():
        skills[name] = skill
        key = skill.characteristic
        if key and skill.roll is not None:
            gain = characteristic_roll(values[key]) - characteristic_roll(sheet.values[key])
            skills[name] = replace(skill, roll=max(3, skill.roll + gain))
    return replace(sheet, values=values, spare_spd=spare_spd, skills=skills)


def characteristics_cost(sheet: Sheet, switches: Switches) -> int:
    return sum(costs(sheet.values, sheet.spare_spd, switches.maxima).values())

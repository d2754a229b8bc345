"""How 6th edition differs from 5th. Whatever is not here is the same in both."""

import re
from dataclasses import dataclass
from typing import Final

from kayo.core.rounding import ceil_div


@dataclass(frozen=True)
class Edition:
    id: str
    title: str
    figured: bool  # some characteristics, and every combat value, come from others
    hex: int  # the length of one hex, in the units of its sheets and commands
    unit: str
    stun_multipliers: tuple[int, ...]  # of a killing attack, for each face of the die
    needs_resistant: bool  # without some resistant defence, none stops killing STUN
    limits_added: bool  # added DCs can be halved, and capped at double
    advantages_reduce_all: bool  # every added DC, and not only STR and velocity on a killing attack
    hardened_stops_penetrating: bool  # otherwise that takes Impenetrable
    multiple_attack: bool  # Sweep and Rapid Fire are one maneuver
    hits_prolong_stunning: bool
    range_by_base_points: bool  # and not by Active Points
    increased_range: int  # what each level of that advantage multiplies it by
    explosion_core: int  # how far from its centre an Explosion keeps its full strength
    areas_by_points: bool  # an area's size follows from its Active Points, and is not bought
    objects_have_ed: bool  # otherwise a material's PD is its DEF against everything

    def hexes(self, distance: int) -> int:
        return ceil_div(distance, self.hex)

    def spoken(self, distance: int) -> str:
        return f"{distance}{self.unit}"

    def in_own_units(self, effect: str) -> str:
        """A maneuver's effect is written for inches, such as `v/5`, and an inch is one hex."""
        if self.hex == 1:
            return effect
        scaled = re.sub(r"\bv/(\d+)", lambda it: f"v/{int(it[1]) * self.hex}", effect)
        return scaled.replace("-1 an inch", f"-1 for each {self.spoken(self.hex)}")


FIFTH: Final = "5e"
SIXTH: Final = "6e"

EDITIONS: Final = {
    FIFTH: Edition(
        FIFTH,
        "5th edition",
        figured=True,
        hex=1,
        unit='"',
        stun_multipliers=(1, 1, 2, 3, 4, 5),
        needs_resistant=True,
        limits_added=True,
        advantages_reduce_all=False,
        hardened_stops_penetrating=True,
        multiple_attack=False,
        hits_prolong_stunning=False,
        range_by_base_points=False,
        increased_range=5,
        explosion_core=0,
        areas_by_points=True,
        objects_have_ed=False,
    ),
    SIXTH: Edition(
        SIXTH,
        "6th edition",
        figured=False,
        hex=2,
        unit="m",
        stun_multipliers=(1, 1, 2, 2, 3, 3),
        needs_resistant=False,
        limits_added=False,
        advantages_reduce_all=True,
        hardened_stops_penetrating=False,
        multiple_attack=True,
        hits_prolong_stunning=True,
        range_by_base_points=True,
        increased_range=2,
        explosion_core=2,
        areas_by_points=False,
        objects_have_ed=True,
    ),
}

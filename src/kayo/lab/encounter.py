"""A fight that is ready to be fought many times: plain data that can be sent to another process."""

import os
from dataclasses import dataclass, field
from typing import Final, Generic

from kayo.core.geometry.battle_map import BattleMap, Place
from kayo.core.own_rules import OwnRules
from kayo.core.state import ClockT, SheetT, StandingT, SwitchesT

KINDS_WEIGHED: Final = 8  # of foe, in choosing a target

BALANCED: Final = "balanced"
RECKLESS: Final = "reckless"
CAREFUL: Final = "careful"
SIMPLE: Final = "simple"
BYSTANDER: Final = "bystander"
STYLES: Final = {
    BALANCED: "weighs the harm done against the harm risked",
    RECKLESS: "attacks as hard as possible, and never defends",
    CAREFUL: "counts the harm risked double",
    SIMPLE: "always makes a bare-handed Strike at the first foe, and does nothing else",
    BYSTANDER: "does nothing, is not attacked, and does not keep a side in the fight",
}


@dataclass(frozen=True)
class Conduct:
    """How the simulator plays one character."""

    style: str = BALANCED
    no_kill: bool = False
    flee: int = 0  # the percentage of his STUN or Health at which he runs away; 0 is never
    target: str = ""  # the foe whom he goes for while he can
    ambush: bool = False  # his first attack is one


@dataclass
class Fighter(Generic[SheetT, StandingT]):
    name: str
    side: str
    pc: bool
    squad: str
    sheet: SheetT
    standing: StandingT
    conduct: Conduct
    is_object: bool = False


@dataclass
class Encounter(Generic[SwitchesT, SheetT, StandingT, ClockT]):
    switches: SwitchesT
    fighters: list[Fighter[SheetT, StandingT]]
    now: int
    clock: ClockT | None  # None if each fight begins afresh
    limit: int  # the Turns or rounds after which it is a draw
    own_rules: OwnRules = field(default_factory=OwnRules)
    map: BattleMap | None = None  # with none, everybody is within everybody's reach
    places: dict[str, Place] = field(default_factory=dict)
    # Whatever is on the map and takes no part, such as an object.
    scenery: list[Fighter[SheetT, StandingT]] = field(default_factory=list)
    key: str = field(default_factory=lambda: os.urandom(16).hex())

    def sides(self) -> list[str]:
        return list(dict.fromkeys(fighter.side for fighter in self.fighters))

"""The shape that every game's state has. Each game fills it with its own types."""

from dataclasses import dataclass
from typing import Generic, TypeVar

SheetT = TypeVar("SheetT")
StandingT = TypeVar("StandingT")
SwitchesT = TypeVar("SwitchesT")
ClockT = TypeVar("ClockT")


@dataclass
class Character(Generic[SheetT, StandingT]):
    """A sheet, which play does not change, and a standing, which changes in place."""

    name: str
    side: str
    pc: bool
    squad: str  # the name that copies of one NPC share
    sheet: SheetT
    standing: StandingT


@dataclass
class State(Generic[SwitchesT, SheetT, StandingT, ClockT]):
    switches: SwitchesT
    cast: dict[str, Character[SheetT, StandingT]]
    now: int  # seconds of game time since the campaign began
    clock: ClockT | None  # None outside a fight


@dataclass
class Refusal:
    """Why an action is not allowed. A firm refusal is one that the GM cannot overrule."""

    reason: str
    firm: bool = False


def switched_off(what: str, switch: str) -> Refusal:
    return Refusal(f"{what} needs {switch}, which is off; `rule {switch} on` allows it.")

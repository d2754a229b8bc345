"""The shape that every game's state has. Each game fills it with its own types."""

from typing import Generic, TypeVar

from kayo.core.geometry.battle_map import BattleMap, Place
from kayo.core.own_rules import NO_OWN_RULES, OwnRules

SheetT = TypeVar("SheetT")
StandingT = TypeVar("StandingT")
SwitchesT = TypeVar("SwitchesT")
ClockT = TypeVar("ClockT")
OutcomeT = TypeVar("OutcomeT")


# These two are not dataclasses, because mypyc cannot compile a generic one.
class Character(Generic[SheetT, StandingT]):
    """A sheet, which play does not change, and a standing, which changes in place.

    An object, such as a door, is in the cast too, so that attacks can reach it. It never acts.
    """

    def __init__(
        self,
        name: str,
        side: str,
        pc: bool,
        squad: str,
        sheet: SheetT,
        standing: StandingT,
        is_object: bool = False,
        own_rules: OwnRules = NO_OWN_RULES,
    ) -> None:
        self.name = name
        self.side = side
        self.pc = pc
        self.squad = squad  # the name that copies of one NPC share
        self.sheet = sheet
        self.standing = standing
        self.is_object = is_object
        self.own_rules = own_rules  # the table's, for the rules that are given only a character
        # On a map he is in nobody's way, so that no path or refusal can give him away.
        self.hidden = False
        self.brought_by = ""  # from when a power adds him to the cast until the table seats him


class State(Generic[SwitchesT, SheetT, StandingT, ClockT]):
    def __init__(self, switches: SwitchesT) -> None:
        self.switches = switches
        self.cast: dict[str, Character[SheetT, StandingT]] = {}
        self.now = 0  # seconds of game time since the campaign began
        self.clock: ClockT | None = None  # None outside a fight
        self.map: BattleMap | None = None
        self.places: dict[str, Place] = {}  # of those who are on the map
        # Set by a simulator, whose cast never changes, so that a crowd slows no rule down.
        self.powered: list[Character[SheetT, StandingT]] | None = None

    def is_simulated(self) -> bool:
        return self.powered is not None

    def who_may_have_powers(self) -> list[Character[SheetT, StandingT]]:
        return list(self.cast.values()) if self.powered is None else self.powered

    def characters(self) -> list[Character[SheetT, StandingT]]:
        """The cast, without its objects."""
        return [who for who in self.cast.values() if not who.is_object]


def map_of(state: State[SwitchesT, SheetT, StandingT, ClockT]) -> BattleMap:
    """For a rule that has already found somebody on it."""
    assert state.map is not None
    return state.map


def are_placed(state: State[SwitchesT, SheetT, StandingT, ClockT], first: str, second: str) -> bool:
    return first in state.places and second in state.places

"""What the shared code knows of a game's rules for a map, and the words for a place."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic

from kayo.core.actions import ActionT
from kayo.core.geometry.battle_map import BattleMap
from kayo.core.geometry.cells import Cell, cell_name, cell_named
from kayo.core.refusals import Refusal
from kayo.core.state import Character, ClockT, SheetT, StandingT, State, SwitchesT
from kayo.text.words import unquote

NO_MAP = Refusal("There is no map; the GM's `map` makes or loads one.", firm=True)
_MOST_WAYPOINTS = 20


@dataclass(frozen=True)
class Reach:
    """Where a character can move now, and what each cell costs him."""

    half: Mapping[Cell, int] = field(default_factory=dict)  # he can still act there
    full: Mapping[Cell, int] = field(default_factory=dict)  # the rest


@dataclass(frozen=True)
class Aim:
    """What an action that is aimed at a cell would cover, if it landed there."""

    cells: list[Cell]
    caught: list[str]  # everybody in it, hidden or not


@dataclass(frozen=True)
class Zone:
    """Something that a power has put on the map, such as Darkness or a wall of force."""

    title: str
    owner: str
    cells: list[Cell]


@dataclass(frozen=True)
class MapRules(Generic[SwitchesT, SheetT, StandingT, ClockT, ActionT]):
    grid: str
    one_to_a_cell: bool
    material: Callable[[object], str]  # reads `material=`, and gives its stored name
    materials: tuple[str, ...]
    # These two are of characters who are both on the map. A distance is in the game's units.
    distance: Callable[[State[SwitchesT, SheetT, StandingT, ClockT], str, str], int]
    in_sight: Callable[[State[SwitchesT, SheetT, StandingT, ClockT], str, str], bool]
    # A distance or a height in words, given the edition.
    spoken_distance: Callable[[int, str], str]
    spoken_height: Callable[[int, str], str]
    unit: Callable[[str], str]  # of distance, in the plural, given the edition
    # The NPCs whom no player character can place, such as the invisible.
    unseen: Callable[[State[SwitchesT, SheetT, StandingT, ClockT]], set[str]]
    reach: Callable[
        [State[SwitchesT, SheetT, StandingT, ClockT], Character[SheetT, StandingT]], Reach
    ] = lambda state, who: Reach()
    aim: Callable[[State[SwitchesT, SheetT, StandingT, ClockT], ActionT], Aim | None] = (
        lambda state, action: None
    )
    zones: Callable[[State[SwitchesT, SheetT, StandingT, ClockT]], list[Zone]] = lambda state: []
    # Brings his standing up to date once the GM has put him on the map, or taken him off it.
    placed: Callable[
        [State[SwitchesT, SheetT, StandingT, ClockT], Character[SheetT, StandingT]], None
    ] = lambda state, who: None


def a_cell(value: object) -> str:
    """Reads a place such as `c5`. An action stores it by its name."""
    return cell_name(cell_named(unquote(str(value))))


def waypoints(value: object, plural: str) -> list[str]:
    """Reads the list of `via=`. `plural` is what the game calls its cells."""
    typed = unquote(str(value)).split(",")
    if len(typed) > _MOST_WAYPOINTS:
        raise ValueError(f"at most {_MOST_WAYPOINTS} {plural}")
    return [a_cell(each) for each in typed]


def cell_refusal(battle_map: BattleMap | None, cell: Cell) -> Refusal | None:
    if battle_map is None:
        return NO_MAP
    if not battle_map.has(cell):
        reason = f"{cell_name(cell)} is off the map, which runs from {battle_map.extent()}."
        return Refusal(reason, firm=True)
    return None


def place_refusal(
    state: State[SwitchesT, SheetT, StandingT, ClockT], names: list[str], cells: list[str]
) -> Refusal | None:
    """Why not all of those characters and cells are on the map. An empty cell name is skipped."""
    if state.map is None:
        return NO_MAP
    for name in names:
        if name not in state.places:
            return not_placed(name)
    for cell in filter(None, cells):
        if refusal := cell_refusal(state.map, cell_named(cell)):
            return refusal
    return None


def not_placed(name: str) -> Refusal:
    return Refusal(f"{name} is not on the map; the GM's `place` puts a figure there.", firm=True)

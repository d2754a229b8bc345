"""Which hexes an area fills, and the zones and walls that powers have left on the map.

Each is an effect on its maker. A zone's text is its shape, and its details are its Region. A
wall's details are its PD, ED, Hardened, full BODY and top, and then its hexes.
"""

from functools import lru_cache
from math import hypot
from typing import Final

from kayo.core.effects import Effect
from kayo.core.geometry import templates
from kayo.core.geometry.battle_map import BattleMap, Place
from kayo.core.geometry.cells import SIDES, Cell
from kayo.core.geometry.hexes import HEXES
from kayo.games.hero.rules.character.lasting import PLACED_WALL, PLACED_ZONE
from kayo.games.hero.rules.positions.aiming.measures import ACROSS, CONE, LINE, RADIUS, Region
from kayo.games.hero.rules.positions.figures import cells_filled
from kayo.games.hero.rules.senses.groups import groups_of
from kayo.games.hero.rules.state import Character, State

FULL_BODY: Final = 3
TOP: Final = 4
FIRST_HEX: Final = 5


def hexes_between(first: Place, second: Place, unit: int) -> int:
    """`unit` is the length of a hex, in which heights are not given."""
    steps = HEXES.distance(first.cell, second.cell)
    rise = first.height - second.height
    return int(hypot(steps, rise / unit) + 0.5) if rise else steps


def places_filled(who: Character, place: Place) -> list[Place]:
    return [Place(it, place.height) for it in cells_filled(who, place.cell)]


def cells_in_order(region: Region) -> list[Cell]:
    """Whether or not they are on the map."""
    cell = region.centre.cell
    if region.chosen:
        return [cell, *region.chosen]
    if region.shape == RADIUS:
        return HEXES.within(cell, region.size - 1)
    if region.shape == CONE:
        return templates.cone(cell, region.start, region.toward, region.size)
    if region.shape == LINE:
        return templates.line(cell, region.start, region.toward, region.size)
    if region.shape == ACROSS:
        return templates.line_across(cell, region.start, region.size)
    return [cell]


@lru_cache(maxsize=32)
def _cells(region: Region) -> frozenset[Cell]:
    return frozenset(cells_in_order(region))


def fills(region: Region, place: Place, unit: int) -> bool:
    """Walls aside. A radius is a sphere, a cone is as tall as it is wide, and the rest are flat."""
    if region.shape == RADIUS:
        return hexes_between(region.centre, place, unit) < region.size
    spread = HEXES.distance(region.centre.cell, place.cell) // 2 if region.shape == CONE else 0
    is_level = abs(place.height - region.centre.height) // unit <= spread
    return is_level and place.cell in _cells(region)


def cells_on_the_map(battle_map: BattleMap, region: Region) -> list[Cell]:
    layout = battle_map.layout
    if region.shape == RADIUS and region.size > max(layout.columns, layout.rows) // 2:
        every = [(column, row) for column in range(layout.columns) for row in range(layout.rows)]
        return [it for it in every if HEXES.distance(region.centre.cell, it) < region.size]
    return [it for it in cells_in_order(region) if battle_map.has(it)]


def as_numbers(cells: list[Cell]) -> list[int]:
    return [number for cell in cells for number in cell]


def _as_cells(numbers: tuple[int, ...]) -> list[Cell]:
    return [(numbers[at], numbers[at + 1]) for at in range(0, len(numbers) - 1, 2)]


def details_of(region: Region) -> tuple[int, ...]:
    cells = [region.centre.cell, region.start, region.toward, *region.chosen]
    return (region.size, region.centre.height, *as_numbers(cells))


def region_of(zone: Effect) -> Region:
    cells = _as_cells(zone.details[2:])
    centre = Place(cells[0], zone.details[1])
    return Region(zone.text, zone.details[0], centre, cells[1], cells[2], tuple(cells[3:]))


def on_the_map(state: State, kind: str) -> list[Effect]:
    """Every PLACED_ZONE, or every PLACED_WALL."""
    makers = (
        state.powered if state.powered is not None else [state.cast[name] for name in state.places]
    )
    return [
        it
        for who in makers
        for it in who.standing.effects
        if it.kind == kind and who.name in state.places
    ]


def cells_of_wall(wall: Effect) -> list[Cell]:
    return _as_cells(wall.details[FIRST_HEX:])


def force_wall_tops(state: State) -> dict[Cell, int]:
    """Each hex that a wall of force fills, and the height below which it does."""
    walls = on_the_map(state, PLACED_WALL)
    return {cell: wall.details[TOP] for wall in walls for cell in cells_of_wall(wall)}


def is_in_zone(state: State, zone: Effect, place: Place) -> bool:
    """A zone does not spread through walls."""
    region, unit = region_of(zone), state.cast[zone.source].sheet.rules().hex
    if state.map is None or not fills(region, place, unit):
        return False
    return state.map.in_sight(region.centre, place)


def cells_of_zone(state: State, zone: Effect) -> list[Cell]:
    region = region_of(zone)
    cells = [] if state.map is None else cells_on_the_map(state.map, region)
    return [it for it in cells if is_in_zone(state, zone, Place(it, region.centre.height))]


def places_along(start: Place, end: Place, side: int) -> list[Place]:
    """Those between the two, each at the height of the line there."""
    length, rise = HEXES.distance(start.cell, end.cell), end.height - start.height
    crossed = HEXES.cells_crossed(start.cell, end.cell, side) if length else []
    return [
        Place(it, start.height + round(rise * HEXES.distance(start.cell, it) / length))
        for it in crossed
    ]


def senses_cut_off(state: State, looker: str, start: Place, end: Place) -> list[str]:
    """The sense groups that a Darkness on that line takes from him, its two ends included."""
    lost: list[str] = []
    for zone in on_the_map(state, PLACED_ZONE):
        attack = state.cast[zone.source].sheet.attacks.get(zone.power)
        if attack is None or attack.kind != "darkness":
            continue
        is_spared = zone.source == looker and attack.has("personal-immunity")
        lines = [[start, end, *places_along(start, end, side)] for side in SIDES]
        if not is_spared and all(any(is_in_zone(state, zone, at) for at in it) for it in lines):
            lost += groups_of(attack.subject)
    return lost

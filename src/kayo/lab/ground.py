"""Where the sides start, when the GM has not placed them."""

from collections.abc import Iterator

from kayo.core.geometry.battle_map import LONGEST_SIDE, BattleMap, Place
from kayo.core.geometry.cells import Cell
from kayo.core.geometry.paths import cheapest_ways
from kayo.errors import IllegalError

ROOM_AROUND = 20  # cells of open ground beyond the sides, on every hand
FURTHEST = LONGEST_SIDE - 2 * ROOM_AROUND - 1  # cells between the sides
_ABREAST = 5
_SPACING = 2  # cells from one friend to the next, where each needs a cell of his own


def open_ground(apart: int) -> tuple[int, int]:
    """The columns and rows of a field for sides that start so many cells apart."""
    return 2 * ROOM_AROUND + 1, 2 * ROOM_AROUND + 1 + apart


def starting_cells(
    battle_map: BattleMap,
    sides: list[list[str]],
    places: dict[str, Place],
    apart: int,
    one_to_a_cell: bool,
) -> dict[str, Cell]:
    """For those who have no place. Each joins his side, and a side with none faces the others."""
    placed = [[places[name].cell for name in side if name in places] for side in sides]
    middle = (battle_map.layout.columns // 2, (battle_map.layout.rows - 1 - apart) // 2)
    first = next((cells[0] for cells in placed if cells), middle)
    taken = {place.cell for place in places.values()}
    found: dict[str, Cell] = {}
    for number, (side, cells) in enumerate(zip(sides, placed, strict=True)):
        is_facing = number % 2 == 1 or (not cells and any(placed))
        column = first[0] + number // 2 * _ABREAST * _SPACING
        front = cells[0] if cells else (column, first[1] + apart * is_facing)
        ranks = _in_ranks(front, 1 if is_facing else -1, _SPACING if one_to_a_cell else 0)
        for name, wanted in zip(side, ranks, strict=False):
            if name not in places:
                found[name] = _nearest_open(battle_map, front, wanted, taken, one_to_a_cell)
                taken.add(found[name])
    return found


def _in_ranks(front: Cell, backward: int, spacing: int) -> Iterator[Cell]:
    """From the middle of the front rank outward, and then each rank behind it."""
    number = 0
    while True:
        rank, place = divmod(number, _ABREAST)
        aside = (place + 1) // 2 * (1 if place % 2 else -1)
        yield front[0] + spacing * aside, front[1] + spacing * rank * backward
        number += 1


def _nearest_open(
    battle_map: BattleMap, front: Cell, wanted: Cell, taken: set[Cell], one_to_a_cell: bool
) -> Cell:
    """One that can be walked to from the front of his side, if there is any."""
    grid, layout = battle_map.grid, battle_map.layout

    def is_open(cell: Cell) -> bool:
        return not battle_map.is_solid(cell, battle_map.ground(cell).height)

    start = min(max(0, front[0]), layout.columns - 1), min(max(0, front[1]), layout.rows - 1)
    for steps in (grid.distance(start, wanted) + _SPACING, 2 * LONGEST_SIDE):
        reached = cheapest_ways(
            battle_map,
            start,
            lambda cell, step, barrier: (
                1 if not is_open(cell) or (barrier is None and is_open(step)) else None
            ),
            steps,
        ).costs
        free = [it for it in reached if is_open(it) and not (one_to_a_cell and it in taken)]
        if free:
            return min(free, key=lambda it: (grid.distance(it, wanted), reached[it]))
    raise IllegalError("The map has no room for everybody to start; `place` them, or enlarge it.")

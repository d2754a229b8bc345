"""Where the sides start, when the GM has not placed them."""

from collections.abc import Iterator
from math import isqrt

from kayo.core.geometry.battle_map import LONGEST_SIDE, BattleMap, Obstacle, Place
from kayo.core.geometry.cells import Cell
from kayo.core.geometry.paths import cheapest_ways
from kayo.errors import IllegalError

ROOM_AROUND = 20  # cells of open ground beyond the sides, on every hand
FURTHEST = LONGEST_SIDE - 2 * ROOM_AROUND - 1  # cells between the sides
_FEWEST_ABREAST = 5
_SPACING = 2  # cells from one friend to the next, where each needs a cell of his own


def open_ground(apart: int, sides: int = 2) -> tuple[int, int]:
    """The columns and rows of a field for sides that start so many cells apart."""
    least = 2 * ROOM_AROUND + 1
    return least + (apart if sides > 2 else 0), least + apart


def starting_cells(
    battle_map: BattleMap,
    sides: list[list[str]],
    places: dict[str, Place],
    apart: int,
    one_to_a_cell: bool,
) -> dict[str, Cell]:
    """For those who have no place. Each joins his side, and a side with none faces the others.

    Nobody is put where he could not walk to the others, unless there is no other room.
    """
    waiting = [[name for name in side if name not in places] for side in sides]
    crowd = sum(map(len, sides)) if one_to_a_cell else 1
    field = _Field(battle_map, apart + ROOM_AROUND + crowd, one_to_a_cell)
    field.taken = {place.cell for place in places.values()}
    fronts = [next((places[it].cell for it in side if it in places), None) for side in sides]
    known = [it for it in fronts if it is not None]
    found: dict[str, Cell] = {}
    for side, names, front in zip(sides, waiting, fronts, strict=True):
        if not names:
            continue
        if front is None:
            front = field.facing(known, apart) if known else field.middle(apart, crowd, len(sides))
            known.append(front)
        backward = 1 if any(it[1] < front[1] for it in known) else -1
        ranks = _in_ranks(front, backward, _SPACING if one_to_a_cell else 0, len(side))
        for name in names:
            found[name] = field.take_nearest(front, next(it for it in ranks if field.is_free(it)))
    return found


def _in_ranks(front: Cell, backward: int, spacing: int, count: int) -> Iterator[Cell]:
    """From the middle of the front rank outward, and then each rank behind it."""
    abreast, number = max(_FEWEST_ABREAST, isqrt(count) | 1), 0
    while True:
        rank, place = divmod(number, abreast)
        aside = (place + 1) // 2 * (1 if place % 2 else -1)
        yield front[0] + spacing * aside, front[1] + spacing * rank * backward
        number += 1


class _Field:
    """A map that is filling up."""

    def __init__(self, battle_map: BattleMap, steps: int, one_to_a_cell: bool) -> None:
        self._map, self._steps, self._one_to_a_cell = battle_map, steps, one_to_a_cell
        self._distance = battle_map.grid.distance
        self._walks: dict[Cell, dict[Cell, int]] = {}
        self.taken: set[Cell] = set()

    def is_free(self, cell: Cell) -> bool:
        return not (self._one_to_a_cell and cell in self.taken)

    def _is_open(self, cell: Cell) -> bool:
        return not self._map.is_solid(cell, self._map.ground(cell).height)

    def _step_cost(self, cell: Cell, step: Cell, barrier: Obstacle | None) -> int | None:
        climb = abs(self._map.ground(cell).height - self._map.ground(step).height)
        return 1 if barrier is None and climb <= 1 and self._is_open(step) else None

    def _walk_from(self, start: Cell) -> dict[Cell, int]:
        """The steps to each open cell that can be walked to."""
        if start not in self._walks:
            costs = cheapest_ways(self._map, start, self._step_cost, self._steps).costs
            self._walks[start] = {it: cost for it, cost in costs.items() if self._is_open(it)}
        return self._walks[start]

    def _anywhere(self) -> list[Cell]:
        layout = self._map.layout
        cells = ((column, row) for column in range(layout.columns) for row in range(layout.rows))
        free = [it for it in cells if self._is_open(it) and self.is_free(it)]
        if not free:
            raise IllegalError(
                "The map has no room for everybody to start; make a larger one, or put it away "
                "with `map off`."
            )
        return free

    def _around(self, start: Cell) -> list[Cell]:
        return list(filter(self.is_free, self._walk_from(start))) or self._anywhere()

    def middle(self, apart: int, crowd: int, sides: int) -> Cell:
        """For the first side. A room that is too small for everybody is passed over."""
        layout = self._map.layout
        beside = apart if sides > 2 else 0  # room for a third side
        wanted = max(0, layout.columns - 1 - beside) // 2, max(0, layout.rows - 1 - apart) // 2
        seen: set[Cell] = set()
        tried: list[Cell] = []
        for cell in sorted(self._anywhere(), key=lambda it: self._distance(it, wanted)):
            if cell not in seen:
                room = self._walk_from(cell)
                if len(room) >= _SPACING * crowd and max(room.values()) >= apart:
                    return cell
                seen.update(room)
                tried.append(cell)
        return max(tried, key=lambda it: len(self._walk_from(it)))

    def facing(self, others: list[Cell], apart: int) -> Cell:
        """As nearly as can be that far from each of the others, and for choice straight ahead."""
        (column, row), walk = others[0], self._walk_from(others[0])

        def faults(cell: Cell) -> tuple[int, ...]:
            miss = sum((self._distance(cell, it) - apart) ** 2 for it in others)
            return miss, walk.get(cell, 0), abs(cell[0] - column), row - cell[1], -cell[0]

        return min(self._around(others[0]), key=faults)

    def take_nearest(self, front: Cell, wanted: Cell) -> Cell:
        """A cell that is behind a wall from the front counts as far as the way round."""
        walk = self._walk_from(front)

        def detour(cell: Cell) -> int:
            return walk[cell] - self._distance(front, cell) if cell in walk else 0

        if wanted not in walk or detour(wanted):
            wanted = min(
                self._around(front),
                key=lambda it: (self._distance(it, wanted) + 2 * detour(it), walk.get(it, 0), it),
            )
        self.taken.add(wanted)
        return wanted

"""Flat-topped hexes, in which every second column sits half a hex lower."""

from math import ceil, floor, sqrt
from typing import Final

from kayo.core.geometry.cells import Cell, Grid, Point, gap

COLUMN_WIDTH: Final = sqrt(3) / 2
_RADIUS: Final = 1 / sqrt(3)
# A picture's walls mostly follow the lines of its squares, so no centre is put on one.
# The first centre has two names, because mypyc loses a Final tuple of floats.
_FIRST_ACROSS: Final = 0.45
_FIRST_DOWN: Final = 0.25
_CORNERS: Final = [
    (-_RADIUS / 2, -0.5),
    (_RADIUS / 2, -0.5),
    (_RADIUS, 0.0),
    (_RADIUS / 2, 0.5),
    (-_RADIUS / 2, 0.5),
    (-_RADIUS, 0.0),
]


def _axial_row(cell: Cell) -> int:
    return cell[1] - cell[0] // 2


class Hexes(Grid):
    def neighbours(self, cell: Cell) -> list[Cell]:
        column, row = cell
        upper = row - 1 + column % 2
        return [
            (column, row - 1),
            (column + 1, upper),
            (column + 1, upper + 1),
            (column, row + 1),
            (column - 1, upper + 1),
            (column - 1, upper),
        ]

    def distance(self, first: Cell, second: Cell) -> int:
        across = second[0] - first[0]
        down = second[1] - second[0] // 2 - first[1] + first[0] // 2
        return (abs(across) + abs(down) + abs(across + down)) // 2

    def steps_toward(self, start: Cell, neighbour: Cell, steps: int) -> Cell:
        """Where so many steps in that direction end."""
        across, down = neighbour[0] - start[0], _axial_row(neighbour) - _axial_row(start)
        return self.off_axes((start[0] + steps * across, _axial_row(start) + steps * down))

    def centre(self, cell: Cell) -> Point:
        column, row = cell
        return _FIRST_ACROSS + column * COLUMN_WIDTH, _FIRST_DOWN + row + column % 2 / 2

    def corners(self, cell: Cell) -> list[Point]:
        x, y = self.centre(cell)
        return [(x + across, y + down) for across, down in _CORNERS]

    def cell_at(self, point: Point) -> Cell:
        left = floor((point[0] - _FIRST_ACROSS) / COLUMN_WIDTH)
        first, second = [
            (column, round(point[1] - _FIRST_DOWN - column % 2 / 2)) for column in (left, left + 1)
        ]
        is_first = gap(point, self.centre(first)) <= gap(point, self.centre(second))
        return first if is_first else second

    def directions(self) -> list[tuple[int, int]]:
        return [(0, 1), (1, 0), (1, -1)]

    def on_axes(self, point: Point) -> Point:
        column = (point[0] - _FIRST_ACROSS) / COLUMN_WIDTH
        return column, point[1] - _FIRST_DOWN - column / 2

    def off_axes(self, centre: tuple[int, int]) -> Cell:
        return centre[0], centre[1] + centre[0] // 2

    def cells_to_cover(self, width: float, height: float) -> tuple[int, int]:
        columns = ceil((width - _FIRST_ACROSS) / COLUMN_WIDTH)
        return max(1, columns), max(1, ceil(height - _FIRST_DOWN))


HEXES: Final = Hexes("hex", "hex", "hexes")

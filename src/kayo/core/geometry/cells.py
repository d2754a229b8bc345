"""Cells, named like a spreadsheet's, and what any grid of them can answer."""

from collections.abc import Callable
from math import hypot
from typing import Final

# A column and a row, each counted from 0.
Cell = tuple[int, int]
# Across and down from the top left, in widths of a cell.
Point = tuple[float, float]
Segment = tuple[Point, Point]

# The two ways to settle a tie, for a line that runs exactly through a corner or along an edge.
SIDES: Final = (1, -1)
_TIE: Final = 1e-9
_LETTERS: Final = 26
_MOST_SHAPES: Final = 20_000
_Shapes = dict[tuple[int, int, int, int, int], list[Cell]]
_Finder = Callable[[Cell, Cell, int, int], list[Cell]]


def column_name(column: int) -> str:
    name = chr(ord("A") + column % _LETTERS)
    return name if column < _LETTERS else column_name(column // _LETTERS - 1) + name


def cell_name(cell: Cell) -> str:
    return f"{column_name(cell[0])}{cell[1] + 1}"


def cell_named(name: str) -> Cell:
    """Raises ValueError unless it is one or two letters and then a number from 1."""
    letters = name.upper().rstrip("0123456789")
    digits = name[len(letters) :]
    is_a_column = 1 <= len(letters) <= 2 and letters.isascii() and letters.isalpha()
    if not is_a_column or not 1 <= len(digits) <= 4 or not int(digits):
        raise ValueError("a column's letter and a row's number, such as C5")
    column = 0
    for letter in letters:
        column = column * _LETTERS + ord(letter) - ord("A") + 1
    return column - 1, int(digits) - 1


def is_left_of(start: Point, end: Point, point: Point, side: int) -> bool:
    """A point that is on the line counts as left of it if `side` is 1."""
    turn = (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])
    return turn > 0 if abs(turn) > _TIE else side > 0


def crossing(start: Point, end: Point, wall: Segment, side: int) -> float | None:
    """How far from `start` to `end`, from 0 to 1, a wall is met. None if it is not.

    An end that lies on the wall is always on the same side of it, so nothing slips through there.
    """
    first, second = wall
    if is_left_of(start, end, first, side) == is_left_of(start, end, second, side):
        return None
    if is_left_of(first, second, start, 1) == is_left_of(first, second, end, 1):
        return None
    across, down = second[0] - first[0], second[1] - first[1]
    before = across * (start[1] - first[1]) - down * (start[0] - first[0])
    after = across * (end[1] - first[1]) - down * (end[0] - first[0])
    return before / (before - after)


def gap(first: Point, second: Point) -> float:
    return hypot(first[0] - second[0], first[1] - second[1])


class Grid:
    """An endless grid. Its map knows which cells are on it."""

    def __init__(self, grid_id: str, noun: str, plural: str) -> None:
        self.id = grid_id
        self.noun = noun
        self.plural = plural
        self._rays: _Shapes = {}
        self._crossings: _Shapes = {}

    def neighbours(self, cell: Cell) -> list[Cell]:
        """Clockwise, from the one above."""
        raise NotImplementedError

    def distance(self, first: Cell, second: Cell) -> int:
        """The fewest steps between them."""
        raise NotImplementedError

    def centre(self, cell: Cell) -> Point:
        raise NotImplementedError

    def corners(self, cell: Cell) -> list[Point]:
        raise NotImplementedError

    def cell_at(self, point: Point) -> Cell:
        raise NotImplementedError

    def cells_to_cover(self, width: float, height: float) -> tuple[int, int]:
        """The columns and rows whose centres lie on a picture of that size."""
        raise NotImplementedError

    def directions(self) -> list[tuple[int, int]]:
        """The steps to half of a cell's neighbours, on the grid's own axes. None goes left."""
        raise NotImplementedError

    def on_axes(self, point: Point) -> Point:
        """On axes that follow the grid, so that every centre has whole coordinates."""
        raise NotImplementedError

    def off_axes(self, centre: tuple[int, int]) -> Cell:
        """The cell whose centre has those coordinates."""
        raise NotImplementedError

    def within(self, cell: Cell, steps: int) -> list[Cell]:
        column, row = cell
        box = [
            (across, down)
            for across in range(column - steps, column + steps + 1)
            for down in range(row - steps, row + steps + 1)
        ]
        return [it for it in box if self.distance(cell, it) <= steps]

    def edge_between(self, first: Cell, second: Cell) -> Segment | None:
        """None unless they share one."""
        others = self.corners(second)
        shared = [it for it in self.corners(first) if min([gap(it, at) for at in others]) < 0.001]
        return (shared[0], shared[1]) if len(shared) == 2 else None

    def ray(self, start: Cell, through: Cell, steps: int, side: int = 1) -> list[Cell]:
        """That many steps from `start`, in a straight line toward `through` and on past it."""
        return self._moved(self._rays, self._ray, start, through, steps, side)

    def _moved(
        self, known: _Shapes, find: _Finder, start: Cell, end: Cell, steps: int, side: int
    ) -> list[Cell]:
        """The pattern repeats every row and every two columns, so each shape is found only once."""
        parity = start[0] % 2
        across, down = start[0] - parity, start[1]
        key = (parity, end[0] - across, end[1] - down, steps, side)
        shape = known.get(key)
        if shape is None:
            if len(known) > _MOST_SHAPES:
                known.clear()
            shape = known[key] = find((parity, 0), (key[1], key[2]), steps, side)
        return [(column + across, row + down) for column, row in shape]

    def _ray(self, start: Cell, through: Cell, steps: int, side: int) -> list[Cell]:
        (x, y), (to_x, to_y) = self.centre(start), self.centre(through)
        length = self.distance(start, through)
        across, down = (to_x - x) / length, (to_y - y) / length
        # Moving the line a little to one side settles which cell takes a point on an edge.
        x, y = x + side * down * 1e-6, y - side * across * 1e-6
        return [self.cell_at((x + across * at, y + down * at)) for at in range(1, steps + 1)]

    def line(self, start: Cell, end: Cell, side: int = 1) -> list[Cell]:
        """The straightest of the shortest ways, without its start."""
        return [] if start == end else self.ray(start, end, self.distance(start, end), side)

    def cells_crossed(self, start: Cell, end: Cell, side: int) -> list[Cell]:
        """Every other cell through which the line between their centres passes, nearest first."""
        return self._moved(
            self._crossings, self._crossed, start, end, self.distance(start, end), side
        )

    def _crossed(self, start: Cell, end: Cell, length: int, side: int) -> list[Cell]:
        first, last = self.centre(start), self.centre(end)
        near = {it for cell in [start, *self.line(start, end)] for it in self.neighbours(cell)}
        crossed: list[Cell] = []
        for cell in near:
            if self.distance(start, cell) <= length and self.distance(cell, end) <= length:
                lefts = {is_left_of(first, last, corner, side) for corner in self.corners(cell)}
                if len(lefts) == 2 and cell != start and cell != end:
                    crossed.append(cell)
        return sorted(crossed, key=lambda it: (round(gap(first, self.centre(it)), 6), it))

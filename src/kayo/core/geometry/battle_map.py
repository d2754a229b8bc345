"""A battle map: its grid, terrain and walls. It never changes, so a change makes another."""

from functools import lru_cache
from typing import Final, NamedTuple

from kayo.core.geometry.areas import AREAS
from kayo.core.geometry.cells import SIDES, Cell, Point, Segment, cell_name, crossing, gap
from kayo.core.geometry.hexes import HEXES
from kayo.core.geometry.terrain import (
    CLEAR,
    DOOR,
    OPEN_DOOR,
    OPEN_GROUND,
    STOP_MOVEMENT,
    STOP_SIGHT,
    WALL,
    Barrier,
    Ground,
    Terrain,
)
from kayo.core.geometry.walls import Walls

GRIDS: Final = {HEXES.id: HEXES, AREAS.id: AREAS}
LONGEST_SIDE: Final = 200
MOST_SEGMENTS: Final = 20_000


class Place(NamedTuple):
    cell: Cell
    height: int = 0  # above the map's level ground, in the game's units


class Layout(NamedTuple):
    grid: str
    columns: int
    rows: int
    picture: str = ""  # its id in the campaign's file
    picture_width: float = 0.0  # in widths of a cell
    picture_height: float = 0.0
    scale: float = 1.0  # how many cells wide one of the picture's squares is


class Obstacle(NamedTuple):
    """Something that a line meets. It has a `cell` if it fills one, and otherwise a `segment`."""

    along: float  # from 0 to 1
    kind: str
    material: str
    cell: Cell | None
    segment: Segment | None


Way = tuple[Cell, Obstacle | None]


@lru_cache(maxsize=2)
def _steps_among(layout: Layout, walls: Walls) -> dict[Cell, list[Way]]:
    """The steps found so far that no terrain affects, so that they outlast a change to it."""
    return {}


class BattleMap:
    def __init__(self, layout: Layout, terrain: Terrain, walls: Walls) -> None:
        self.layout = layout
        self.terrain = terrain
        self.walls = walls  # those of a map's file, which have no material
        self.grid = GRIDS[layout.grid]
        self.is_bare = not (terrain.cells or terrain.barriers or walls.segments)
        self._steps: dict[Cell, list[Way]] = {}
        self._shared_steps = _steps_among(layout, walls)
        self._by_barriers: set[Cell] | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return BattleMap, (self.layout, self.terrain, self.walls)

    def has(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.layout.columns and 0 <= cell[1] < self.layout.rows

    def extent(self) -> str:
        return f"A1 to {cell_name((self.layout.columns - 1, self.layout.rows - 1))}"

    def ground(self, cell: Cell) -> Ground:
        return self.terrain.cells.get(cell, OPEN_GROUND)

    def is_solid(self, cell: Cell, height: int) -> bool:
        """Whether a wall, or the ground itself, fills that cell at that height."""
        ground = self.ground(cell)
        return height < ground.height or (ground.kind in STOP_MOVEMENT and not ground.height)

    def with_terrain(self, terrain: Terrain) -> "BattleMap":
        return BattleMap(self.layout, terrain, self.walls)

    def _segments_met(self, start: Point, end: Point, side: int) -> list[Obstacle]:
        found = [
            Obstacle(along, WALL, "", None, self.walls.segments[number])
            for along, number in self.walls.met(start, end, side)
        ]
        for along, number in self.terrain.index.met(start, end, side):
            barrier = self.terrain.barriers[number]
            found.append(Obstacle(along, barrier.kind, barrier.material, None, barrier.segment))
        return found

    def obstacles(self, start: Place, end: Place, side: int) -> list[Obstacle]:
        """All the terrain on the line between two places, but for their own, nearest first.

        Raised ground that the line does not clear is met as a wall, and a wall that it clears is
        not met. The line from `end` to `start` meets the same things, on the opposite `side`.
        """
        if self.is_bare or start.cell == end.cell:
            return []
        first, last = self.grid.centre(start.cell), self.grid.centre(end.cell)
        found = self._segments_met(first, last, side)
        crossed = self.grid.cells_crossed(start.cell, end.cell, side) if self.terrain.cells else []
        for cell in crossed:
            ground, centre = self.ground(cell), self.grid.centre(cell)
            along = gap(first, centre) / (gap(first, centre) + gap(centre, last))
            # Eyes are above feet, so one who stands on a roof can see over its edge.
            height = round(start.height + (end.height - start.height) * along + 0.5, 6)
            kind = ground.kind
            if height < ground.height and ground.height > min(start.height, end.height):
                kind = WALL
            elif ground.height and kind in STOP_MOVEMENT:
                kind = CLEAR
            if kind != CLEAR:
                found.append(Obstacle(along, kind, ground.material, cell, None))
        return sorted(found, key=lambda it: it.along)

    def clear_sides(self, start: Place, end: Place) -> list[int]:
        """A line along an edge is clear if either side of it is."""
        return [
            side
            for side in SIDES
            if not any(it.kind in STOP_SIGHT for it in self.obstacles(start, end, side))
        ]

    def in_sight(self, start: Place, end: Place) -> bool:
        return self.is_bare or bool(self.clear_sides(start, end))

    def barrier_between(self, start: Cell, end: Cell) -> Obstacle | None:
        """What stands between two neighbours. Where there is a choice, it is a door."""
        walls = self.walls.by_step(self.grid).get((start, end), [])
        barriers = self.terrain.index.by_step(self.grid).get((start, end), [])
        is_diagonal = self.grid is AREAS and start[0] != end[0] and start[1] != end[1]
        if not (walls or barriers):
            beside = [(start[0], end[1]), (end[0], start[1])] if is_diagonal else []
            if not beside or any(self.ground(it).kind not in STOP_MOVEMENT for it in beside):
                return None
        near = [Barrier(self.walls.segments[number], WALL, "") for number in walls]
        near += [self.terrain.barriers[number] for number in barriers]
        first, last = self.grid.centre(start), self.grid.centre(end)
        worst: list[Obstacle] = []
        for side in SIDES:
            met: list[Obstacle] = []
            for barrier in near:
                along = crossing(first, last, barrier.segment, side)
                if along is not None:
                    met.append(
                        Obstacle(along, barrier.kind, barrier.material, None, barrier.segment)
                    )
            for cell in self.grid.cells_crossed(start, end, side) if is_diagonal else []:
                ground = self.ground(cell)
                kind = ground.kind if self.has(cell) else WALL
                met.append(Obstacle(0.5, kind, ground.material, cell, None))
            stopping = [it for it in met if it.kind in STOP_MOVEMENT]
            if not stopping:
                return None
            worst.append(min(stopping, key=lambda it: (it.kind == DOOR, it.along)))
        return max(worst, key=lambda it: it.kind == DOOR)

    def steps_from(self, cell: Cell) -> list[Way]:
        """Each neighbour that is on the map, with whatever stands between."""
        steps = self._steps.get(cell)
        if steps is None:
            if self._by_barriers is None:
                self._by_barriers = {start for start, _ in self.terrain.index.by_step(self.grid)}
            # A diagonal step between areas depends on the terrain of those beside it.
            is_shared = self.grid is HEXES and cell not in self._by_barriers
            known = self._shared_steps if is_shared else self._steps
            steps = known[cell] = self._steps[cell] = known.get(cell) or self._find_steps(cell)
        return steps

    def _find_steps(self, cell: Cell) -> list[Way]:
        walls, barriers = self.walls.by_step(self.grid), self.terrain.index.by_step(self.grid)
        steps: list[Way] = []
        for step in filter(self.has, self.grid.neighbours(cell)):
            pair = cell, step
            is_open = self.grid is HEXES and pair not in walls and pair not in barriers
            steps.append((step, None if is_open else self.barrier_between(cell, step)))
        return steps

    def changed(self, obstacle: Obstacle, kind: str) -> "BattleMap":
        """With that door opened or shut, or with that wall CLEAR."""
        if obstacle.cell is not None:
            material = obstacle.material if kind in (DOOR, OPEN_DOOR) else ""
            return self.with_terrain(
                self.terrain.painted([obstacle.cell], Ground(kind, material, 0))
            )
        assert obstacle.segment is not None
        barrier = Barrier(obstacle.segment, kind, obstacle.material)
        return self.with_terrain(self.terrain.with_barrier(barrier))

    def with_hole_between(self, start: Cell, end: Cell) -> "BattleMap":
        """Without the file's walls between two neighbours, for about the width of a cell."""
        first, last = self.grid.centre(start), self.grid.centre(end)
        met = [along for side in SIDES for along, _ in self.walls.met(first, last, side)]
        segments = self.walls.segments
        for along in sorted(set(met)):
            hole = _part_way((first, last), along)
            segments = [part for it in segments for part in _outside_a_hole(it, hole)]
        return BattleMap(self.layout, self.terrain, Walls(segments)) if met else self


def _part_way(segment: Segment, along: float) -> Point:
    (x, y), (to_x, to_y) = segment
    return round(x + (to_x - x) * along, 4), round(y + (to_y - y) * along, 4)


def _outside_a_hole(segment: Segment, hole: Point) -> list[Segment]:
    """The parts of it that are more than half a cell from that point."""
    (x, y), (to_x, to_y) = segment
    length = gap(segment[0], segment[1])
    if not length:
        return []
    nearest = ((hole[0] - x) * (to_x - x) + (hole[1] - y) * (to_y - y)) / length**2
    aside = gap(_part_way(segment, nearest), hole)
    half = max(0.0, 0.25 - aside * aside) ** 0.5 / length
    begins, ends = nearest - half, nearest + half
    if not half or ends <= 0 or begins >= 1:
        return [segment]
    before = [(segment[0], _part_way(segment, begins))] if begins > 0 else []
    return before + ([(_part_way(segment, ends), segment[1])] if ends < 1 else [])


def blank_map(layout: Layout) -> BattleMap:
    return BattleMap(layout, Terrain({}, []), Walls([]))

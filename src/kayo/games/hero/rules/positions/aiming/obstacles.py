"""The walls that an attack meets on a map. The damage steps know each as an Effect."""

from typing import Final

from kayo.core.effects import UNTIL_REMOVED, Effect, with_effect, without_effect
from kayo.core.geometry.battle_map import BattleMap, Obstacle, Place
from kayo.core.geometry.cells import SIDES, cell_name
from kayo.core.geometry.terrain import CLEAR, STOP_MOVEMENT, STOP_SIGHT, WINDOW, Barrier
from kayo.games.hero.data.materials import MATERIALS
from kayo.games.hero.rules.character.lasting import PLACED_WALL
from kayo.games.hero.rules.editions import Edition
from kayo.games.hero.rules.positions.aiming.measures import Measures
from kayo.games.hero.rules.positions.aiming.regions import (
    FIRST_HEX,
    FULL_BODY,
    TOP,
    as_numbers,
    cells_of_wall,
    on_the_map,
    places_along,
)
from kayo.games.hero.rules.state import State

OF_THE_TERRAIN: Final = "terrain"  # the kind of such an Effect, which nobody bears


def material_of(obstacle: Obstacle) -> str:
    """It is empty for what cannot be broken."""
    return obstacle.material or ("glass" if obstacle.kind == WINDOW else "")


def spoken_obstacle(obstacle: Obstacle) -> str:
    where = "" if obstacle.cell is None else f" at {cell_name(obstacle.cell)}"
    return f"the {obstacle.kind}{where}"


def _how_hard(line: list[Obstacle]) -> tuple[int, int, int]:
    opaque = [it for it in line if it.kind in STOP_SIGHT]
    return len([it for it in line if not material_of(it)]), len(opaque), len(line)


def solids_between(battle_map: BattleMap, start: Place, end: Place) -> list[Obstacle]:
    """Walls, shut doors and windows, nearest first, along the easier side of the line."""
    if battle_map.is_bare:
        return []
    lines = [
        [it for it in battle_map.obstacles(start, end, side) if it.kind in STOP_MOVEMENT]
        for side in SIDES
    ]
    return min(lines, key=_how_hard)


def _barrier(battle_map: BattleMap, obstacle: Obstacle) -> Barrier:
    return next(it for it in battle_map.terrain.barriers if it.segment == obstacle.segment)


def as_a_wall(
    battle_map: BattleMap, obstacle: Obstacle, edition: Edition, measures: Measures
) -> Effect:
    """Of one that has a material. The measures keep which obstacle the Effect stands for."""
    row, cell = MATERIALS[material_of(obstacle)], obstacle.cell
    lost = _barrier(battle_map, obstacle).damage if cell is None else battle_map.ground(cell).damage
    key = str(obstacle.segment) if cell is None else cell_name(cell)
    measures.obstacles[key] = obstacle
    details = (row["pd"], row["ed" if edition.objects_have_ed else "pd"], 0)
    wall = Effect(spoken_obstacle(obstacle), "", (), UNTIL_REMOVED, OF_THE_TERRAIN, key)
    return wall._replace(strength=row["body"] - lost, details=details)


def force_walls_between(state: State, start: Place, end: Place) -> list[Effect]:
    """The `defence` of each is reused for the index, in its hexes, of the one that is met."""
    walls = on_the_map(state, PLACED_WALL)
    if not walls:
        return []
    lines: list[list[Effect]] = []
    for side in SIDES:
        met: dict[tuple[str, str, str], Effect] = {}
        for place in places_along(start, end, side):
            for wall in force_walls_at(walls, place):
                met.setdefault((wall.source, wall.name, wall.subject), wall)
        lines.append(list(met.values()))
    return min(lines, key=len)


def force_walls_at(walls: list[Effect], place: Place) -> list[Effect]:
    return [
        wall._replace(defence=cells_of_wall(wall).index(place.cell))
        for wall in walls
        if place.cell in cells_of_wall(wall) and place.height < wall.details[TOP]
    ]


def leave_body(state: State, measures: Measures, wall: Effect, body: int) -> None:
    """With no BODY left it has a hole, one hex wide."""
    if state.map is None:
        return
    if wall.kind == OF_THE_TERRAIN:
        state.map = _worn(state.map, measures.obstacles[wall.subject], body)
        return
    standing = state.cast[wall.source].standing
    if body:
        standing.effects = with_effect(standing.effects, wall._replace(strength=body, defence=0))
        return
    cells = [it for at, it in enumerate(cells_of_wall(wall)) if at != wall.defence]
    details = (*wall.details[:FIRST_HEX], *as_numbers(cells))
    rest = wall._replace(strength=wall.details[FULL_BODY], defence=0, details=details)
    effects = standing.effects
    standing.effects = with_effect(effects, rest) if cells else without_effect(effects, wall)


def _worn(battle_map: BattleMap, obstacle: Obstacle, body: int) -> BattleMap:
    if not body:
        return battle_map.changed(obstacle, CLEAR)
    terrain, lost = battle_map.terrain, MATERIALS[material_of(obstacle)]["body"] - body
    if obstacle.cell is None:
        barrier = _barrier(battle_map, obstacle)._replace(damage=lost)
        return battle_map.with_terrain(terrain.with_barrier(barrier))
    ground = battle_map.ground(obstacle.cell)._replace(damage=lost)
    return battle_map.with_terrain(terrain.painted([obstacle.cell], ground))

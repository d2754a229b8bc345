"""What hides part of a target."""

from typing import Final

from kayo.core.geometry.battle_map import Place
from kayo.core.geometry.hexes import HEXES
from kayo.core.geometry.terrain import COVER, FOLIAGE, SMOKE
from kayo.core.state import map_of
from kayo.games.hero.rules.positions.aiming.measures import Shot
from kayo.games.hero.rules.positions.aiming.regions import places_along, places_filled
from kayo.games.hero.rules.positions.figures import is_secret
from kayo.games.hero.rules.state import Character, State

_CONCEALING: Final = (SMOKE, FOLIAGE)
_FURTHEST_COVER: Final = 2  # hexes from the target, for a giant who fills one next to him


def figures_that_cover(state: State, target: str, apart_from: list[str]) -> list[Character]:
    """One who has interposed for the target gives no cover besides."""
    cell = state.places[target].cell
    placed = [
        state.cast[name]
        for name, place in state.places.items()
        if HEXES.distance(place.cell, cell) <= _FURTHEST_COVER and name not in apart_from
    ]
    return [
        who
        for who in placed
        if not is_secret(who) and not who.standing.prone and who.standing.ward != target
        if not who.is_object or who.standing.body > 0
    ]


def find_cover(
    state: State, shot: Shot, start: Place, end: Place, figures: list[Character], unit: int
) -> None:
    """Fill in the shot's cover. A line along an edge takes the side that has the least."""
    if not figures and map_of(state).is_bare:
        return
    found = [
        _cover_on_one_side(state, start, end, side, figures, unit)
        for side in map_of(state).clear_sides(start, end)
    ]
    if found and all(it.cover for it in found):
        shot.cover, shot.figure, shot.obstacle = found[0].cover, found[0].figure, found[0].obstacle


def _cover_on_one_side(
    state: State, start: Place, end: Place, side: int, figures: list[Character], unit: int
) -> Shot:
    battle_map, shot = map_of(state), Shot(0)
    line = places_along(start, end, side)
    beside = [it for it in line if HEXES.distance(it.cell, end.cell) == 1]
    is_low = {it.cell: it.height < battle_map.ground(it.cell).height + unit for it in [*line, end]}
    for obstacle in battle_map.obstacles(start, end, side):
        if obstacle.kind == COVER and any(
            it.cell == obstacle.cell and is_low[it.cell] for it in beside
        ):
            shot.cover, shot.obstacle = "a low obstacle", obstacle
            return shot
    for who in figures:
        for filled in places_filled(who, state.places[who.name]):
            if any(
                it.cell == filled.cell and abs(it.height - filled.height) < unit for it in beside
            ):
                shot.cover = shot.figure = who.name
                return shot
    for cell, low in is_low.items():
        if low and battle_map.ground(cell).kind in _CONCEALING and cell != start.cell:
            shot.cover = battle_map.ground(cell).kind
    return shot

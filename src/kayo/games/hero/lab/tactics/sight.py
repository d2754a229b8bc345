"""Whether the terrain leaves one place a clear shot at another. Figures are left out."""

from typing import Final

from kayo.core.geometry.battle_map import BattleMap, Place
from kayo.core.geometry.cells import Cell
from kayo.core.geometry.terrain import COVER, FOLIAGE, SMOKE
from kayo.core.state import map_of
from kayo.games.hero.rules.positions.aiming.cover import find_cover
from kayo.games.hero.rules.positions.aiming.measures import Shot
from kayo.games.hero.rules.state import State

CLEAR: Final = 0
COVERED: Final = 1
BLOCKED: Final = 2

_MOST_LINES_KEPT: Final = 50_000


class Sight:
    def __init__(self, state: State, unit: int) -> None:
        self._state = state
        self._unit = unit  # the length of a hex
        self._map: BattleMap | None = None
        self._sheltered: BattleMap | None = None
        self._shelters: list[Cell] = []
        self._lines: dict[object, int] = {}

    def shelters(self) -> list[Cell]:
        """The hexes that give cover to somebody in or behind them."""
        battle_map = map_of(self._state)
        if battle_map is not self._sheltered:
            cells = battle_map.terrain.cells
            self._shelters = sorted(
                [it for it in cells if cells[it].kind in (COVER, FOLIAGE, SMOKE)]
            )
            self._sheltered = battle_map
        return self._shelters

    def between(self, start: Place, end: Place) -> int:
        battle_map = self._state.map
        if battle_map is None or battle_map.is_bare:
            return CLEAR
        if battle_map is not self._map or len(self._lines) > _MOST_LINES_KEPT:
            self._map, self._lines = battle_map, {}
        key = (start, end)
        found = self._lines.get(key)
        if found is None:
            shot = Shot(0)
            find_cover(self._state, shot, start, end, [], self._unit)
            found = COVERED if shot.cover else CLEAR if battle_map.in_sight(start, end) else BLOCKED
            self._lines[key] = found
        return found

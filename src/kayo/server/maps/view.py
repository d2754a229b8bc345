"""The figures and zones that a viewer sees on the map."""

import re
from dataclasses import dataclass
from math import ceil, sqrt

from kayo.core.geometry.battle_map import BattleMap, Place
from kayo.core.geometry.cells import Cell, Point, cell_name, gap
from kayo.core.json_data import Json
from kayo.games.maps import Zone
from kayo.server.maps.layers import grid_json, runs_of, terrain_layer, walls_layer
from kayo.server.snapshot import Snapshot
from kayo.table.campaign import Campaign
from kayo.table.views.figures import places_seen, spoken_place
from kayo.table.views.visibility import Viewer

_COLOURS = 6  # as many as map.css has for sides
_LARGEST_IN_AN_AREA = 0.62  # which leaves some of the area itself to click on
_NUMBERED = re.compile(r"(.).*?(\d{1,2})")


@dataclass(frozen=True)
class Token:
    name: str
    initials: str
    cell: str
    centre: Point
    size: float  # in widths of a cell
    side: str  # an object has none
    colour: int
    pc: bool
    height: str
    conditions: list[str]
    up: bool
    down: bool  # or broken
    hidden: bool
    spoken_place: str


@dataclass(frozen=True)
class ZoneView:
    title: str
    cells: list[list[int]]
    middle: Point


@dataclass(frozen=True)
class MapView:
    battle_map: BattleMap
    grid: Json
    versions: dict[str, str]  # of each layer
    tokens: dict[str, Token]
    zones: list[ZoneView]
    unplaced: list[str]


def map_view(campaign: Campaign, viewer: Viewer, snapshot: Snapshot) -> MapView | None:
    battle_map = campaign.state.map
    if battle_map is None:
        return None
    places = places_seen(campaign, viewer)
    spots = _spots(battle_map, places, campaign.game.map_rules.one_to_a_cell)
    # A zone would give away where its unseen maker is.
    unseen = viewer.hidden | (campaign.state.places.keys() - places.keys())
    zones = [it for it in campaign.game.map_rules.zones(campaign.state) if it.owner not in unseen]
    # The player characters' side comes first, so that it always has the same colour.
    sides = snapshot.sides()
    order = sorted(sides, key=lambda side: not any(it.pc for it in sides[side]))
    return MapView(
        battle_map,
        grid_json(battle_map.layout),
        {
            "terrain": terrain_layer(battle_map.terrain).version,
            "walls": walls_layer(battle_map.walls).version,
        },
        {name: _token(campaign, snapshot, order, name, *spots[name]) for name in places},
        [_zone_view(battle_map, it) for it in zones if it.cells],
        [name for name in (*snapshot.figures, *snapshot.objects) if name not in places],
    )


def _spots(
    battle_map: BattleMap, places: dict[str, Place], fills_a_cell: bool
) -> dict[str, tuple[Point, float]]:
    """Each figure's centre and size. Those who share a cell stand in rows, so that all show."""
    sharing: dict[Cell, list[str]] = {}
    for name, place in places.items():
        sharing.setdefault(place.cell, []).append(name)
    spots = {}
    for cell, names in sharing.items():
        x, y = battle_map.grid.centre(cell)
        columns = ceil(sqrt(len(names)))
        rows = ceil(len(names) / columns)
        size = min(1 / columns, 1 if fills_a_cell else _LARGEST_IN_AN_AREA)
        for number, name in enumerate(names):
            across, down = number % columns - (columns - 1) / 2, number // columns - (rows - 1) / 2
            spots[name] = (x + across * size, y + down * size), size
    return spots


def _token(
    campaign: Campaign, snapshot: Snapshot, order: list[str], name: str, centre: Point, size: float
) -> Token:
    place, figure = campaign.state.places[name], snapshot.figures.get(name)
    is_broken = figure is None and snapshot.objects[name].broken
    marks = ["broken"] if is_broken else []
    height = campaign.game.map_rules.spoken_height(abs(place.height), campaign.edition)
    numbered = _NUMBERED.fullmatch(name)
    return Token(
        name,
        "".join(numbered.groups()) if numbered else name[:2],
        cell_name(place.cell),
        centre,
        size,
        figure.side if figure else "",
        order.index(figure.side) % _COLOURS if figure else 0,
        bool(figure and figure.pc),
        f"{'↑' if place.height > 0 else '↓'}{height}" if place.height else "",
        [it.replace("-", " ") for it in figure.conditions] if figure else marks,
        name in snapshot.to_act,
        figure.down if figure else is_broken,
        (figure or snapshot.objects[name]).hidden,
        spoken_place(place, campaign),
    )


def _zone_view(battle_map: BattleMap, zone: Zone) -> ZoneView:
    centres = [battle_map.grid.centre(it) for it in zone.cells]
    x, y = (sum(it) / len(centres) for it in zip(*centres, strict=True))
    return ZoneView(zone.title, runs_of(zone.cells), min(centres, key=lambda it: gap(it, (x, y))))

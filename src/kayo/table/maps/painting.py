"""The steps that put terrain on a map's cells and edges."""

from kayo.core.geometry.battle_map import MOST_SEGMENTS, Place
from kayo.core.geometry.cells import Cell, Segment, cell_name
from kayo.core.geometry.terrain import (
    CLEAR,
    Barrier,
    Ground,
)
from kayo.core.refusals import Refusal
from kayo.errors import IllegalError
from kayo.table.execution.steps import StepContext
from kayo.table.maps.lookups import cell_on_map, current_map
from kayo.table.views.figures import spoken_level
from kayo.text.spelling import listed


def paint(
    context: StepContext, kind: str, material: str, height: int, spans: list[list[str]]
) -> None:
    """Each span is the two opposite corners of a rectangle."""
    battle_map, state = current_map(context), context.campaign.state
    cells: set[Cell] = set()
    for corners in spans:
        columns, rows = zip(*(cell_on_map(context, it) for it in corners), strict=True)
        across, down = range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)
        cells.update((column, row) for column in across for row in down)
    state.map = battle_map.with_terrain(
        battle_map.terrain.painted(sorted(cells), Ground(kind, material, height))
    )
    for name, place in list(state.places.items()):
        if place.cell in cells:
            _stand_on_new_ground(context, name, battle_map.ground(place.cell).height)
    where = listed(["-".join(dict.fromkeys(it)) for it in spans], "and")
    level = f", {spoken_level(height, context.campaign)}" if height else ""
    ground = kind.replace("-", " ")
    context.trace.tell("announcement", "", f"The ground at {where} is now {ground}{level}")


def _stand_on_new_ground(context: StepContext, name: str, old_height: int) -> None:
    campaign, battle_map = context.campaign, current_map(context)
    cell, height = campaign.state.places[name]
    ground = battle_map.ground(cell).height
    place = Place(cell, ground if height == old_height else max(ground, height))
    if battle_map.is_solid(*place) and not campaign.cast[name].is_object:
        context.insist(Refusal(f"{name} is at {cell_name(cell)}; `place` moves a figure away."))
    campaign.state.places[name] = place
    campaign.game.map_rules.placed(campaign.state, campaign.cast[name])


def _edge(context: StepContext, between: list[str]) -> tuple[Cell, Cell, Segment]:
    grid = current_map(context).grid
    first, second = sorted(cell_on_map(context, name) for name in between)
    edge = grid.edge_between(first, second)
    if edge is None:
        touching = [it for it in grid.neighbours(first) if grid.edge_between(first, it)]
        near = listed([cell_name(it) for it in touching if current_map(context).has(it)], "and")
        raise IllegalError(
            f"{listed(between, 'and')} share no edge; {cell_name(first)} has {near}."
        )
    return first, second, edge


def put_on_edges(context: StepContext, kind: str, material: str, edges: list[list[str]]) -> None:
    """It takes the place of whatever stood there, even of a wall from the map's file."""
    for between in edges:
        first, second, edge = _edge(context, between)
        battle_map = current_map(context).with_hole_between(first, second)
        centres = battle_map.grid.centre(first), battle_map.grid.centre(second)
        terrain = battle_map.terrain
        for _, number in battle_map.terrain.index.met(*centres, 1):
            terrain = terrain.with_barrier(battle_map.terrain.barriers[number]._replace(kind=CLEAR))
        terrain = terrain.with_barrier(Barrier(edge, kind, material))
        if len(terrain.barriers) + len(battle_map.walls.segments) > MOST_SEGMENTS:
            raise IllegalError(f"That is over the limit of {MOST_SEGMENTS:,} wall segments.")
        context.campaign.state.map = battle_map.with_terrain(terrain)
    where = listed([f"between {' and '.join(it)}" for it in edges], "and")
    told = f"The edges {where} are" if len(edges) > 1 else f"The edge {where} is"
    context.trace.tell("announcement", "", f"{told} now {kind}")

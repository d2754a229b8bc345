"""Where an area lands, and who is inside it there."""

from typing import Final

from kayo.core.effects import Effect
from kayo.core.geometry import templates
from kayo.core.geometry.battle_map import Obstacle, Place
from kayo.core.geometry.cells import Cell
from kayo.core.geometry.terrain import COVER, STOP_MOVEMENT, STOP_SIGHT
from kayo.core.state import map_of
from kayo.games.hero.rules.character.condition import is_dead
from kayo.games.hero.rules.character.lasting import PLACED_WALL
from kayo.games.hero.rules.combat.swing import Swing
from kayo.games.hero.rules.damage.effect_dice import EXPLOSION
from kayo.games.hero.rules.positions.aiming.measures import Measures, Region
from kayo.games.hero.rules.positions.aiming.obstacles import (
    as_a_wall,
    force_walls_at,
    force_walls_between,
    material_of,
    solids_between,
)
from kayo.games.hero.rules.positions.aiming.regions import (
    cells_of_wall,
    cells_on_the_map,
    fills,
    force_wall_tops,
    hexes_between,
    on_the_map,
    places_filled,
)
from kayo.games.hero.rules.powers.attacks import SENSE, ZONE, Attack
from kayo.games.hero.rules.protection.walls import is_same_wall
from kayo.games.hero.rules.state import Action, Character, State, copy_of
from kayo.games.hero.rules.tools.objects import is_broken, unfit_objects

_HOLE: Final = "hole-in-the-middle"


def scattered(state: State, region: Region, hexes: int, face: int) -> Region:
    """A 1 is straight on, and the rest run clockwise. A wall or the map's edge stops it."""
    battle_map, (cell, height) = map_of(state), region.centre
    is_on_the_ground, tops = height == battle_map.ground(cell).height, force_wall_tops(state)
    for step in templates.line(cell, region.start, region.toward, hexes + 1, face - 1)[1:]:
        if not battle_map.has(step) or battle_map.is_solid(step, height):
            break
        if height < tops.get(step, height) or battle_map.barrier_between(cell, step) is not None:
            break
        cell = step
    centre = Place(cell, battle_map.ground(cell).height if is_on_the_ground else height)
    chosen = [templates.shifted(it, region.centre.cell, cell) for it in region.chosen]
    return region._replace(centre=centre, chosen=tuple(chosen))


def _shelters(obstacle: Obstacle, attack: Attack) -> bool:
    """Whether the area has no hope of passing it."""
    if attack.mental or attack.mechanism in (SENSE, ZONE):
        return obstacle.kind in STOP_SIGHT
    return not (attack.does_body() and material_of(obstacle))


def _source(state: State, swing: Swing, region: Region) -> Place:
    """What has no range spreads from its maker, and so does not start beyond a wall."""
    return state.places[swing.attacker.name] if swing.attack.hand_to_hand() else region.centre


def _reaches(state: State, swing: Swing, region: Region, place: Place) -> bool:
    if not fills(region, place, swing.attacker.sheet.rules().hex):
        return False
    if swing.attack.has(_HOLE) and place.cell == region.centre.cell:
        return False
    solids = solids_between(map_of(state), _source(state, swing, region), place)
    return not any(_shelters(it, swing.attack) for it in solids)


def cells_reached(state: State, swing: Swing, region: Region) -> list[Cell]:
    """Those in which somebody could be hit, at the centre's height or on higher ground."""
    battle_map = map_of(state)
    places = [
        Place(it, max(region.centre.height, battle_map.ground(it).height))
        for it in cells_on_the_map(battle_map, region)
    ]
    open_places = [it for it in places if not battle_map.is_solid(it.cell, it.height)]
    return [it.cell for it in open_places if _reaches(state, swing, region, it)]


def _can_be_caught(state: State, swing: Swing, who: Character, named: list[str]) -> bool:
    attacker, attack = swing.attacker, swing.attack
    if who.is_object:
        is_thrown = swing.hurls() and who.name == swing.action.subject
        if is_broken(who) or is_thrown or unfit_objects(state, [who.name], attack):
            return False
    elif is_dead(who):
        return False
    if not attack.has("selective"):
        return True
    return who.name in named if named else (who.side == attacker.side) == swing.helps()


def _walls_to(
    state: State, swing: Swing, region: Region, place: Place, measures: Measures
) -> list[Effect]:
    """Those on the way to its centre, and then those between there and that place."""
    battle_map, edition = map_of(state), swing.attacker.sheet.rules()
    origin, source = state.places[swing.attacker.name], _source(state, swing, region)
    on_the_way = [
        it for it in solids_between(battle_map, origin, source) if it.kind not in STOP_SIGHT
    ]
    solids = on_the_way + solids_between(battle_map, source, place)
    walls = [as_a_wall(battle_map, it, edition, measures) for it in solids if material_of(it)]
    walls += force_walls_between(state, origin, source) + force_walls_between(state, source, place)
    return [
        it for at, it in enumerate(walls) if not any(is_same_wall(it, met) for met in walls[:at])
    ]


def as_it_lands(state: State, swing: Swing, region: Region, only: str = "") -> Action:
    """His action, whose targets are all who are in that region now, or `only` one of them."""
    old, unit = swing.action.measures, swing.attacker.sheet.rules().hex
    assert old is not None
    measures = Measures(old.targets, old.distance, old.away, old.hexes)
    measures.refusal, measures.shots = old.refusal, old.shots
    measures.region = region
    away: dict[str, int] = {}
    for name, who in state.cast.items():
        if name not in state.places or swing.builds_a_wall() or only not in ("", name):
            continue
        inside = [
            it
            for it in places_filled(who, state.places[name])
            if _reaches(state, swing, region, it)
        ]
        if inside and _can_be_caught(state, swing, who, old.targets):
            distances = [hexes_between(region.centre, it, unit) for it in inside]
            away[name], nearest = unit * min(distances), inside[distances.index(min(distances))]
            measures.walls[name] = _walls_to(state, swing, region, nearest, measures)
    lost = old.away or (list(away.values()) if swing.attack.has(EXPLOSION) else [])
    landed = copy_of(swing.action)
    landed.targets, landed.away, landed.measures = list(away), lost, measures
    return landed


def walls_exposed(state: State, swing: Swing, region: Region) -> list[tuple[Effect, int]]:
    """Each wall that the area comes up against, with its distance from the centre."""
    battle_map, edition = map_of(state), swing.attacker.sheet.rules()
    measures, tops = swing.action.measures, force_wall_tops(state)
    assert measures is not None
    if battle_map.is_bare and not tops:
        return []
    source = _source(state, swing, region)
    found: dict[tuple[str, str, str], tuple[Effect, int]] = {}
    height = region.centre.height
    places = [Place(it, height) for it in cells_on_the_map(battle_map, region)]
    distances = {it: hexes_between(region.centre, it, edition.hex) for it in places}
    for place in sorted(places, key=lambda it: distances[it]):
        if not _may_be_at_a_wall(state, place, tops):
            continue
        wall = first_wall(state, swing, source, place, measures)
        if wall is not None:
            key = (wall.source, wall.name, wall.subject)
            found.setdefault(key, (wall, edition.hex * distances[place]))
    return list(found.values())


def _may_be_at_a_wall(state: State, place: Place, tops: dict[Cell, int]) -> bool:
    """This spares most hexes of a large area the tracing of a line."""
    battle_map = map_of(state)
    if place.cell in tops or battle_map.is_solid(place.cell, place.height):
        return True
    if not battle_map.terrain.barriers:
        return False
    return any(it is not None and material_of(it) for _, it in battle_map.steps_from(place.cell))


def first_obstacle(state: State, start: Place, end: Place) -> Obstacle | None:
    """On the line between them, or else filling its last hex."""
    battle_map = map_of(state)
    solids, ground = solids_between(battle_map, start, end), battle_map.ground(end.cell)
    if solids:
        return solids[0]
    is_there = ground.kind in STOP_MOVEMENT or ground.kind == COVER
    return Obstacle(1.0, ground.kind, ground.material, end.cell, None) if is_there else None


def first_wall(
    state: State, swing: Swing, start: Place, end: Place, measures: Measures
) -> Effect | None:
    """None if there is no wall up to the end of that line, or if the first cannot be broken."""
    obstacle = first_obstacle(state, start, end)
    forces = force_walls_between(state, start, end)
    forces += force_walls_at(on_the_map(state, PLACED_WALL), end)
    if forces:
        met = Place(cells_of_wall(forces[0])[forces[0].defence], end.height)
        if not solids_between(map_of(state), start, met):
            return forces[0]
    if obstacle is None or not material_of(obstacle):
        return None
    return as_a_wall(map_of(state), obstacle, swing.attacker.sheet.rules(), measures)

"""Measuring an attack that is aimed at a hex, or at a wall, and not at a figure."""

from kayo.core.geometry.battle_map import Obstacle, Place
from kayo.core.geometry.cells import Cell, cell_name, cell_named
from kayo.core.geometry.hexes import HEXES
from kayo.core.geometry.terrain import STOP_MOVEMENT, STOP_SIGHT
from kayo.core.refusals import Refusal
from kayo.core.state import map_of
from kayo.games.hero.rules.combat.swing import Swing
from kayo.games.hero.rules.positions.aiming.area_sizes import shape_and_size
from kayo.games.hero.rules.positions.aiming.catching import first_obstacle, first_wall
from kayo.games.hero.rules.positions.aiming.cover import find_cover
from kayo.games.hero.rules.positions.aiming.measures import (
    ACROSS,
    ANY,
    CONE,
    LINE,
    RADIUS,
    THE_HEX,
    Measures,
    Region,
    Shot,
)
from kayo.games.hero.rules.positions.aiming.obstacles import (
    material_of,
    solids_between,
    spoken_obstacle,
)
from kayo.games.hero.rules.positions.aiming.reaching import longest_reach, within_reach
from kayo.games.hero.rules.positions.aiming.regions import cells_of_wall
from kayo.games.hero.rules.positions.figures import on_the_ground
from kayo.games.hero.rules.positions.measuring import distance_between
from kayo.games.hero.rules.powers.attacks import Attack
from kayo.games.hero.rules.state import Action, State
from kayo.games.maps import NO_MAP, cell_refusal


def is_range_typed(action: Action, measures: Measures) -> bool:
    return measures.distance > 0 or "range" in action.zeroes


def impossibility(state: State, swing: Swing) -> Refusal | None:
    """Why its `at=` or its `over=` could not even be worked out."""
    action, name = swing.action, swing.attacker.name
    if not action.at and not action.over:
        return None
    if state.map is None:
        return NO_MAP
    if name not in state.places:
        return Refusal(f"{name} is not on the map; name the targets, or `place` him.", firm=True)
    if not action.at:
        return Refusal("`over=` adds hexes to the one that `at=` names.", firm=True)
    cells = [cell_named(it) for it in [action.at, *action.over]]
    for cell in cells:
        if off_the_map := cell_refusal(state.map, cell):
            return off_the_map
    if not swing.attack.area and action.targets:
        return Refusal(f"{swing.title()} is no area; give a target or `at=`, not both.", firm=True)
    if swing.attack.has("accurate"):
        return Refusal(f"{swing.title()} is accurate; name its one target.", firm=True)
    fault = _fault_in_shape(swing, cells) if action.over else ""
    return Refusal(fault, firm=True) if fault else None


def _fault_in_shape(swing: Swing, cells: list[Cell]) -> str:
    shape, size = shape_and_size(swing) if swing.attack.area else ("", 0)
    if shape not in (ANY, ACROSS):
        return "`over=` is for a wall, or for an area of any shape."
    if len(cells) > size:
        return f"{swing.title()} fills {size} hexes at most, with the one that `at=` names."
    for at, cell in enumerate(cells[1:], 1):
        if min([HEXES.distance(cell, it) for it in cells[:at]]) != 1:
            return f"{cell_name(cell)} has to be new, and next to a hex that comes before it."
    return ""


def _shot_at(state: State, swing: Swing, measures: Measures, aim: Place) -> Shot:
    edition = swing.attacker.sheet.rules()
    if is_range_typed(swing.action, measures):
        return Shot(measures.distance)
    shot = Shot(distance_between(state.places[swing.attacker.name], aim, edition))
    shot.title = f"range of {edition.spoken(shot.distance)}"
    return shot


def _too_far(swing: Swing, what: str) -> Refusal:
    who = swing.attacker
    reach = who.sheet.rules().spoken(longest_reach(who, swing.attack))
    return Refusal(f"{what} is out of {who.name}'s reach of {reach}; move next to it first.")


def spreads_from_its_maker(attack: Attack, shape: str) -> bool:
    return attack.hand_to_hand() and shape in (RADIUS, CONE, LINE)


def region_without_range(shape: str, size: int, start: Place, toward: Cell) -> Region:
    """A radius is centred on its maker, and a cone or a line starts in front of him."""
    if shape == RADIUS or toward == start.cell:
        return Region(shape, size, start, start.cell, start.cell, ())
    first = Place(HEXES.line(start.cell, toward)[0], start.height)
    return Region(shape, size, first, start.cell, toward, ())


def aim_an_area(state: State, swing: Swing, measures: Measures, aim: Place) -> Region:
    """Returns where it lies if it hits. One aimed at a wall goes off in front of it."""
    who, attack, battle_map = swing.attacker, swing.attack, map_of(state)
    start, (shape, size) = state.places[who.name], shape_and_size(swing)
    chosen = tuple([cell_named(it) for it in swing.action.over])
    if spreads_from_its_maker(attack, shape):
        measures.shots[THE_HEX] = Shot(0)
        if shape != RADIUS and aim.cell == start.cell:
            reason = f"{swing.title()} starts in front of {who.name}; aim it at another hex."
            measures.refusal = Refusal(reason, firm=True)
        return region_without_range(shape, size, start, aim.cell)
    centre, name = aim, cell_name(aim.cell)
    if battle_map.is_solid(aim.cell, aim.height) and aim.cell != start.cell:
        before = [start.cell, *HEXES.line(start.cell, aim.cell)][-2]
        centre = on_the_ground(battle_map, before)
    shot = measures.shots[THE_HEX] = _shot_at(state, swing, measures, aim)
    walls = [it for it in solids_between(battle_map, start, centre) if it.kind in STOP_SIGHT]
    if attack.hand_to_hand():
        if not is_range_typed(swing.action, measures):
            shot.distance = min(shot.distance, longest_reach(who, attack))
            is_near = within_reach(state, who, start, centre, attack)
            measures.refusal = None if is_near else _too_far(swing, name)
    elif walls and not attack.has("indirect"):
        measures.refusal = Refusal(
            f"{who.name} has no line of sight to {name}: {spoken_obstacle(walls[0])} is in the "
            "way; `at=` can aim at a hex on this side of it."
        )
    elif not attack.has("indirect") and not attack.mental:
        find_cover(state, shot, start, centre, [], who.sheet.rules().hex)
    return Region(shape, size, centre, start.cell, aim.cell, chosen)


def _cell_of(obstacle: Obstacle, start: Cell) -> Cell:
    """The hex that it fills, or for one on an edge the hex just beyond it."""
    if obstacle.segment is None:
        assert obstacle.cell is not None
        return obstacle.cell
    (x, y), (to_x, to_y) = obstacle.segment
    from_x, from_y = HEXES.centre(start)
    x, y = (x + to_x) / 2, (y + to_y) / 2
    return HEXES.cell_at((x + (x - from_x) / 1000, y + (y - from_y) / 1000))


def aim_at_a_wall(state: State, swing: Swing, measures: Measures, cell: Cell) -> None:
    """At the first wall, door or window on the way to that hex, or at what fills the hex."""
    who, attack, battle_map = swing.attacker, swing.attack, map_of(state)
    start, ground = state.places[who.name], battle_map.ground(cell)
    end = Place(cell, start.height if ground.kind in STOP_MOVEMENT else ground.height)
    obstacle, wall = (
        first_obstacle(state, start, end),
        first_wall(state, swing, start, end, measures),
    )
    if wall is None or not swing.breaks_walls():
        measures.refusal = Refusal(_why_no_wall(swing, obstacle, cell), firm=True)
        return
    if wall.source:
        cell = cells_of_wall(wall)[wall.defence]
    else:
        cell = _cell_of(measures.obstacles[wall.subject], start.cell)
    shot = _shot_at(state, swing, measures, Place(cell, end.height))
    measures.struck_wall, measures.shots[THE_HEX] = wall, shot
    edition, reach = who.sheet.rules(), longest_reach(who, attack)
    if attack.hand_to_hand() and not attack.has("range-based-on-str"):
        if edition.hexes(shot.distance) > edition.hexes(reach):
            measures.refusal = _too_far(swing, "The wall")
        shot.distance = min(shot.distance, reach)
    swing.action.distance = shot.distance


def _why_no_wall(swing: Swing, obstacle: Obstacle | None, cell: Cell) -> str:
    if obstacle is not None and not material_of(obstacle):
        what = spoken_obstacle(obstacle)
        return f"The map gives {what} no material, so it cannot be broken; `terrain` can give one."
    if swing.breaks_walls():
        return f"{swing.title()} is no area, and no wall is at {cell_name(cell)}; name a target."
    return f"{swing.title()} is no area, and cannot break a wall; name a target."

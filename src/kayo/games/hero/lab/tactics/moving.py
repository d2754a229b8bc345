"""Where a fighter goes: into reach, out of it, into the air, nearer for a shot, or behind cover."""

from typing import Final

from kayo.core.geometry.battle_map import BattleMap, Obstacle, Place
from kayo.core.geometry.cells import Cell, cell_name
from kayo.core.geometry.hexes import HEXES
from kayo.core.geometry.paths import cheapest_ways
from kayo.core.geometry.terrain import COVER, DOOR
from kayo.core.state import map_of
from kayo.games.hero.lab.tactics.choices import Choice, Deliberation, fatigue
from kayo.games.hero.lab.tactics.danger import Menace
from kayo.games.hero.lab.tactics.fight import Fight
from kayo.games.hero.lab.tactics.reacting import let_guards_intercept
from kayo.games.hero.lab.tactics.sight import BLOCKED, COVERED
from kayo.games.hero.rules.combat.kept import Kept
from kayo.games.hero.rules.combat.maneuvers import FULL_PHASE
from kayo.games.hero.rules.moving.limits import UP
from kayo.games.hero.rules.moving.speeds import FLIGHT, LEAPING, TELEPORTATION
from kayo.games.hero.rules.positions.figures import above_ground, is_secret, on_the_ground
from kayo.games.hero.rules.positions.measuring import distance_between
from kayo.games.hero.rules.state import Action
from kayo.games.hero.rules.travel.moves import TOWARD, goal_refusal, plan_move

_CLOSE_RANGE: Final = 4  # hexes, within which a shot has no penalty
_COVERS_TRIED: Final = 3
_PLACES_TRIED: Final = 2
# A move has to gain this much of his attack's worth, so that nobody shuffles about for nothing.
_WORTH_MOVING: Final = 0.08
_LONGEST_WAY: Final = 400


def _moves(fight: Fight, me: int, action: Action, may_be_full: bool = True) -> bool:
    who = fight.cast[me]
    if goal_refusal(fight.state, who, action) is not None:
        return False
    action.kept = Kept()
    plan = action.kept.route = plan_move(fight.state, who, action)
    has_moved = plan.refusal is None and (may_be_full or not plan.is_full()) and fight.tries(action)
    action.kept = None
    if has_moved:
        if action.subject != TELEPORTATION and fight.state.switches.zone_of_control:
            let_guards_intercept(fight, me)
        fight.count(me, "move")
    return has_moved


def close_in(fight: Fight, me: int, target: int, halves: int, in_a_hurry: bool) -> bool:
    """A half move toward him, by the usual way if that will do, and otherwise by the fastest."""
    who, profile = fight.cast[me], fight.profile(me)
    gap = fight.distance(me, target) - profile.reach
    ways = [""]
    if gap > (profile.run + 1) // 2 or not in_a_hurry:
        ways = sorted(
            ["", LEAPING, TELEPORTATION], key=lambda it: -profile.moves.get(it, profile.run)
        )
    for way in [
        it
        for it in ways
        if profile.moves.get(it, profile.run) and (in_a_hurry or it == "" or gap > profile.run)
    ]:
        toward = Action(
            "move", who.name, [fight.cast[target].name], subject=way, amounts={TOWARD: 1}
        )
        if _moves(fight, me, toward):
            return True
    return halves == FULL_PHASE and gap > 0 and _finds_a_way(fight, me, target)


def _finds_a_way(fight: Fight, me: int, target: int) -> bool:
    """Through doors, the long way round, or toward one who is unseen, as `toward=` will not."""
    battle_map, places, who = map_of(fight.state), fight.state.places, fight.cast[me]
    if battle_map.is_bare and not is_secret(fight.cast[target]):
        return False
    start, goal = places[who.name].cell, places[fight.cast[target].name].cell

    def cost_of(cell: Cell, step: Cell, barrier: Obstacle | None) -> int | None:
        ground = battle_map.ground(step)
        is_solid = ground.kind != DOOR and battle_map.is_solid(step, ground.height)
        return None if is_solid or (barrier is not None and barrier.kind != DOOR) else 1

    ways = cheapest_ways(battle_map, start, cost_of, _LONGEST_WAY, goal)
    path = ways.path_to(goal)[:-1] if goal in ways.costs else []
    profile = fight.profile(me)
    for cell in reversed(path[: max(1, profile.run // profile.hex)]):
        if _moves(fight, me, Action("move", who.name, to=cell_name(cell))):
            return True
    return False


def takes_a_better_place(thought: Deliberation, to_beat: float) -> bool:
    """Makes a half move, if his best shot is worth more from there than `to_beat`."""
    shot, fight = thought.best_shot, thought.fight
    if shot is None:
        return False
    margin = _WORTH_MOVING * shot.gain + thought.own_stun * fatigue(thought.who.standing.end, 1)
    found: list[tuple[float, int]] = []
    places = _places_to_try(thought, shot)
    for at, place in enumerate(places):
        worth = _worth_from(thought, shot, place)
        if worth > to_beat + margin:
            found.append((-worth, at))
    for _, at in sorted(found)[:_PLACES_TRIED]:
        place = places[at]
        is_aloft = above_ground(map_of(fight.state), place) > 0
        action = Action("move", thought.who.name, to=cell_name(place.cell))
        if is_aloft:
            action.subject, action.amounts = FLIGHT, {UP: place.height}
        elif fight.profile(thought.me).moves[TELEPORTATION] > fight.profile(thought.me).run:
            action.subject = TELEPORTATION
        if _moves(fight, thought.me, action, False):
            return True
    return False


def _worth_from(thought: Deliberation, shot: Choice, place: Place) -> float:
    fight, start, plan = thought.fight, thought.place, shot.plan
    assert start is not None
    target = fight.cast[shot.target]
    there = fight.state.places[target.name]
    far, line = distance_between(place, there, fight.edition), fight.sight.between(place, there)
    if line == BLOCKED or far > plan.range:
        return -1e9
    was_covered = fight.sight.between(start, there) == COVERED
    penalty = plan.penalty(far, line == COVERED)
    gain = shot.gain
    if penalty != plan.penalty(fight.distance(thought.me, shot.target), was_covered):
        against = plan.dcv_against(fight.dcv_of(shot.target, thought.me))
        moved, left = plan.prospect(against + penalty), target.standing.stun
        gain *= moved.worth(left) / max(1e-9, shot.prospect.worth(left))
    safer = thought.danger.here(plan.own_dcv) - thought.danger.at(place, plan.own_dcv)
    return shot.worth + gain - shot.gain + safer


def _worst_menace(thought: Deliberation, own_dcv: int) -> Menace | None:
    worst, most = None, 0.0
    for menace in thought.danger.menaces:
        harm = thought.danger.from_one(menace, thought.place, own_dcv)
        if harm > most:
            worst, most = menace, harm
    return worst


def _places_to_try(thought: Deliberation, shot: Choice) -> list[Place]:
    fight, start = thought.fight, thought.place
    assert start is not None
    battle_map, profile = map_of(fight.state), fight.profile(thought.me)
    unit, is_aloft = profile.hex, above_ground(battle_map, start) > 0
    most = profile.moves[FLIGHT] if is_aloft else max(profile.run, profile.moves[TELEPORTATION])
    steps = (most + 1) // 2 // unit
    cells: list[Cell] = []
    places: list[Place] = []
    target = fight.state.places[fight.cast[shot.target].name].cell
    nearer = min(steps, HEXES.distance(start.cell, target) - _CLOSE_RANGE + int(is_aloft))
    if nearer > 0:
        cells.append(HEXES.ray(start.cell, target, nearer)[-1])
    menace = _worst_menace(thought, shot.plan.own_dcv)
    if menace is not None and steps:
        foe = fight.state.places[fight.cast[menace.fighter].name]
        cells += _away_from(battle_map, start.cell, foe.cell, steps)
        cells += _behind_cover(fight, start.cell, foe.cell, steps)
        climb = (profile.moves[FLIGHT] + 1) // 4  # each inch gained takes two
        reach = max(
            [it.profile.reach for it in thought.danger.menaces if not it.profile.flies] + [0]
        )
        height = min(foe.height + reach + unit, start.height + climb)
        if reach and height > start.height:
            places.append(Place(start.cell, height))
    taken = [it.cell for it in fight.state.places.values()]
    for cell in cells:
        if battle_map.has(cell) and cell not in taken:
            ground = on_the_ground(battle_map, cell)
            if not battle_map.is_solid(cell, ground.height):
                places.append(Place(cell, max(ground.height, start.height)) if is_aloft else ground)
    return places


def _away_from(battle_map: BattleMap, start: Cell, foe: Cell, steps: int) -> list[Cell]:
    """The two of the six straight ways that leave him furthest off."""
    ends = [HEXES.steps_toward(start, it, steps) for it in HEXES.neighbours(start)]
    on_the_map = [it for it in ends if battle_map.has(it)]
    return sorted(on_the_map, key=lambda it: -HEXES.distance(it, foe))[:2]


def _behind_cover(fight: Fight, start: Cell, foe: Cell, steps: int) -> list[Cell]:
    battle_map = map_of(fight.state)
    near = [
        it for it in fight.sight.shelters() if HEXES.distance(it, start) <= steps + 1 and it != foe
    ]
    found: list[Cell] = []
    for cell in sorted(near, key=lambda it: HEXES.distance(it, start))[:_COVERS_TRIED]:
        beyond = HEXES.ray(foe, cell, HEXES.distance(foe, cell) + 1)[-1]
        found.append(beyond if battle_map.ground(cell).kind == COVER else cell)
    return [it for it in found if HEXES.distance(it, start) <= steps]

"""Measuring an attack: whatever was not typed, for those who are on the map."""

from typing import Final

from kayo.core.geometry.cells import Cell, cell_named
from kayo.core.geometry.hexes import HEXES
from kayo.core.geometry.terrain import STOP_SIGHT
from kayo.core.refusals import Refusal
from kayo.core.state import map_of
from kayo.games.hero.rules.combat.maneuvers import INTERCEPTS
from kayo.games.hero.rules.combat.swing import Swing, declared_swing
from kayo.games.hero.rules.damage.effect_dice import EXPLOSION
from kayo.games.hero.rules.maneuvers.variations.ranges import can_be_sent, longest_range
from kayo.games.hero.rules.positions.aiming import places_aimed_at
from kayo.games.hero.rules.positions.aiming.catching import as_it_lands, cells_reached
from kayo.games.hero.rules.positions.aiming.cover import figures_that_cover, find_cover
from kayo.games.hero.rules.positions.aiming.measures import THE_HEX, Measures, Shot
from kayo.games.hero.rules.positions.aiming.obstacles import (
    as_a_wall,
    force_walls_between,
    material_of,
    solids_between,
    spoken_obstacle,
)
from kayo.games.hero.rules.positions.aiming.reaching import (
    can_touch,
    is_secret_from,
    longest_reach,
    lost_senses,
    reach_refusal,
)
from kayo.games.hero.rules.positions.aiming.regions import cells_on_the_map
from kayo.games.hero.rules.positions.figures import on_the_ground
from kayo.games.hero.rules.positions.measuring import distance, distance_between
from kayo.games.hero.rules.powers.mental.contact import reaches_unseen
from kayo.games.hero.rules.powers.working import powers_on
from kayo.games.hero.rules.senses.perceiving import UNPERCEIVED, awareness
from kayo.games.hero.rules.state import Action, State, copy_of

_INDIRECT: Final = "indirect"


def measured(state: State, action: Action) -> Action:
    """The attack with its range, cover and walls, and with those in its area as its targets.

    With no map it is the same action. One that has been measured is not measured again.
    """
    if action.measures is not None:
        return action
    if action.actor not in state.places and not action.at and not action.over:
        return action
    measures = Measures(action.targets, action.distance, action.away, action.hexes)
    action = copy_of(action)
    action.measures = measures
    swing = declared_swing(state.cast[action.actor], action)
    measures.refusal = places_aimed_at.impossibility(state, swing)
    if measures.refusal is not None:
        return action
    if action.at and not swing.attack.area:
        places_aimed_at.aim_at_a_wall(state, swing, measures, cell_named(action.at))
    elif (behind := _cell_behind_a_wall(state, swing)) is not None:
        action.targets, action.at_wall = [], False
        places_aimed_at.aim_at_a_wall(state, swing, measures, behind)
    elif swing.attack.area:
        return _measure_area(state, swing, measures)
    elif not swing.maneuver.full_move or swing.maneuver.strafes:
        _measure_blows(state, swing, measures)
    return action


def as_typed(action: Action) -> Action:
    """For one that lands later, and is measured again then."""
    typed = action.measures
    if typed is None:
        return action
    action = copy_of(action)
    action.targets, action.distance, action.measures = typed.targets, typed.distance, None
    action.away, action.hexes = typed.away, typed.hexes
    action.at_wall = action.at_wall or (typed.struck_wall is not None and not action.at)
    return action


def threatened(state: State, action: Action) -> list[Cell]:
    """The hexes that an area would fill if it landed where it is aimed. Others have none."""
    action = measured(state, action)
    region = None if action.measures is None else action.measures.region
    if region is None or state.map is None:
        return []
    swing = declared_swing(state.cast[action.actor], action)
    if swing.builds_a_wall():
        return cells_on_the_map(state.map, region)
    return cells_reached(state, swing, region)


def _cell_behind_a_wall(state: State, swing: Swing) -> Cell | None:
    """`at-wall`, where the map has a wall before its target, comes to `at=` his hex."""
    action, who = swing.action, swing.attacker
    if not action.at_wall or swing.attack.area or len(action.targets) != 1 or state.map is None:
        return None
    start, end = state.places[who.name], state.places.get(action.targets[0])
    if end is None or is_secret_from(who, state.cast[action.targets[0]]):
        return None
    is_walled = solids_between(state.map, start, end) or force_walls_between(state, start, end)
    return end.cell if is_walled else None


def _measure_area(state: State, swing: Swing, measures: Measures) -> Action:
    """Several names, or `away=`, say who is inside. One name only says where it is aimed."""
    who, action, attack = swing.attacker, swing.action, swing.attack
    if action.at:
        aim = on_the_ground(map_of(state), cell_named(action.at))
    elif action.targets and action.targets[0] in state.places and not attack.has("self-only"):
        name = action.targets[0]
        if is_secret_from(who, state.cast[name]):
            reason = f"{who.name} cannot tell where {name} is; `at=` aims at a hex."
            measures.refusal = Refusal(reason)
            return action
        aim = state.places[name]
    else:
        return action
    region = places_aimed_at.aim_an_area(state, swing, measures, aim)
    action.distance = measures.shots[THE_HEX].distance
    is_listed = len(action.targets) > 1 or bool(action.away) or attack.has("accurate")
    if action.at or not (is_listed or swing.builds_a_wall()):
        landed = as_it_lands(state, swing, region)
        known = [it for it in action.targets if not is_secret_from(who, state.cast[it])]
        outside = [it for it in known if it not in landed.targets and it != who.name]
        if outside and landed.measures is not None and (action.at or attack.hand_to_hand()):
            remedy = "leave the name out" if action.at else "move nearer"
            reason = f"{outside[0]} is out of the reach of that area; {remedy}."
            landed.measures.refusal = measures.refusal or Refusal(reason)
        return landed
    if attack.has(EXPLOSION) and not action.away:
        edition, places = who.sheet.rules(), state.places
        action.away = [distance_between(aim, places.get(it, aim), edition) for it in action.targets]
    return action


def _measure_blows(state: State, swing: Swing, measures: Measures) -> None:
    """The action's range becomes that of its furthest target."""
    who, action = swing.attacker, swing.action
    names = [it for it in dict.fromkeys(action.targets) if it in state.places and it != who.name]
    for name in names:
        refusal = _measure_one(state, swing, measures, name)
        shot, target = measures.shots[name], state.cast[name]
        shot.is_blind = is_secret_from(who, target) and not target.hidden
        if refusal is not None and shot.is_blind and not action.overruled and not action.at_wall:
            # A refusal would tell him for nothing where the foe is not, so he tries, and misses.
            shot.hindrance, shot.cover, refusal = refusal.reason, "", None
        measures.refusal = measures.refusal or refusal
    action.distance = max([it.distance for it in measures.shots.values()], default=action.distance)
    known = [state.places[it].cell for it in names if not is_secret_from(who, state.cast[it])]
    if swing.maneuver.sprays and not action.hexes and known and len(known) == len(action.targets):
        widest = max([HEXES.distance(one, other) for one in known for other in known])
        action.hexes = max(len(known), 1 + widest)


def _measure_one(state: State, swing: Swing, measures: Measures, name: str) -> Refusal | None:
    who, attack, battle_map = swing.attacker, swing.attack, map_of(state)
    start, end, edition = state.places[who.name], state.places[name], who.sheet.rules()
    is_typed = places_aimed_at.is_range_typed(swing.action, measures)
    shot = Shot(measures.distance if is_typed else distance(state, who.name, name))
    measures.shots[name] = shot
    shot.lost_to_attacker = lost_senses(state, who.name, name)
    shot.lost_to_target = lost_senses(state, name, who.name)
    measures.walls[name] = force_walls_between(state, start, end)
    solids = solids_between(battle_map, start, end)
    is_close = is_typed or can_touch(state, who, name, attack)
    if attack.hand_to_hand() and (is_close or not can_be_sent(attack)):
        if not is_typed:
            shot.distance = min(shot.distance, longest_reach(who, attack))
        is_caught = who.standing.grabbing == name or swing.maneuver.id in INTERCEPTS
        return None if is_close or is_caught else reach_refusal(state, who, [name], attack)
    if not is_typed and not is_secret_from(who, state.cast[name]):
        shot.title = f"range of {edition.spoken(shot.distance)}"
    if reaches_unseen(swing, state.cast[name]):
        shot.lost_to_attacker = []
        return None
    if attack.has(_INDIRECT):
        return _range_refusal(state, swing, shot, name)
    windows = [it for it in solids if it.kind not in STOP_SIGHT]
    measures.walls[name] += [as_a_wall(battle_map, it, edition, measures) for it in windows]
    if not attack.mental:
        figures = figures_that_cover(state, name, [who.name, name, swing.action.subject])
        find_cover(state, shot, start, end, figures, edition.hex)
    return _sight_refusal(state, swing, shot, name) or _range_refusal(state, swing, shot, name)


def _sight_refusal(state: State, swing: Swing, shot: Shot, name: str) -> Refusal | None:
    who, target, battle_map = swing.attacker, state.cast[name], map_of(state)
    start, end = state.places[who.name], state.places[name]
    sees_through = swing.attack.mental and bool(powers_on(who, "n-ray-perception"))
    if not sees_through and not battle_map.in_sight(start, end):
        if is_secret_from(who, target):
            return Refusal(f"{who.name} has no line of sight to {name}.")
        wall = next(it for it in solids_between(battle_map, start, end) if it.kind in STOP_SIGHT)
        can_break = material_of(wall) and swing.attack.does_body()
        remedy = "move, or add `at-wall` to attack that" if can_break else "move to where it is not"
        return Refusal(
            f"{who.name} has no line of sight to {name}: {spoken_obstacle(wall)} is in the way; "
            f"{remedy}."
        )
    lost = shot.lost_to_attacker
    if lost and awareness(who, target, False, lost) == UNPERCEIVED:
        return Refusal(
            f"{who.name} has no line of sight to {name}, through Darkness; `locate {name}` first, "
            "or use an area."
        )
    return None


def _range_refusal(state: State, swing: Swing, shot: Shot, name: str) -> Refusal | None:
    who, attack = swing.attacker, swing.attack
    longest = longest_range(who, attack) if attack.name else None
    if longest is None or shot.distance <= max(longest, who.sheet.rules().hex):
        return None
    spoken = who.sheet.rules().spoken
    is_secret = is_secret_from(who, state.cast[name])
    where = "not within it" if is_secret else f"{spoken(shot.distance)} away; move nearer"
    return Refusal(f"{attack.name} has a range of {spoken(longest)}, and {name} is {where}.")

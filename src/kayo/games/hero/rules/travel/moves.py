"""What `move` does with a figure who is on the map."""

from typing import Final

from kayo.core.actions import IN_PASSING
from kayo.core.geometry.battle_map import Place
from kayo.core.geometry.cells import cell_name
from kayo.core.refusals import Refusal
from kayo.core.state import map_of
from kayo.games.hero.rules.character.condition import is_halted
from kayo.games.hero.rules.moving.altitude import height_of
from kayo.games.hero.rules.moving.limits import DOWN, INTO_MATTER, UP
from kayo.games.hero.rules.moving.speeds import TELEPORTATION
from kayo.games.hero.rules.positions.figures import clings, is_secret, nearest_free_place, put
from kayo.games.hero.rules.state import Action, Character, Play, State, copy_of
from kayo.games.hero.rules.travel.contact import plan_toward
from kayo.games.hero.rules.travel.going import arrive, follow, show_route
from kayo.games.hero.rules.travel.planning import Plan, plan_to
from kayo.games.hero.rules.travel.routes import Route
from kayo.games.hero.rules.turns.simple_actions import make_roll
from kayo.games.maps import place_refusal

# In an action's amounts: its one target is whom he moves toward, and not whom he passes.
TOWARD: Final = "toward"


def names_a_place(action: Action) -> bool:
    return bool(action.to) or TOWARD in action.amounts


def goal_refusal(state: State, who: Character, action: Action) -> Refusal | None:
    """What makes it impossible to plan."""
    if action.to:
        return place_refusal(state, [who.name], [action.to, *action.via])
    target = state.cast[action.targets[0]]
    if target is who:
        return Refusal(f"`toward=` names someone other than {who.name}.", firm=True)
    if state.map is not None and who.pc and is_secret(target):
        reason = f"{who.name} cannot see where {target.name} is; `move to=` names a hex."
        return Refusal(reason, firm=True)
    return place_refusal(state, [who.name, target.name], [])


def plan_move(state: State, who: Character, action: Action) -> Plan:
    if action.kept is not None and isinstance(action.kept.route, Plan):
        return action.kept.route
    return plan_to(state, who, action) if action.to else plan_toward(state, who, action)


def as_a_distance(state: State, action: Action, plan: Plan) -> Action:
    """The plain `move` that takes as much of his movement, and the same END."""
    amounts = {key: it for key, it in action.amounts.items() if key not in (UP, DOWN, TOWARD)}
    end = plan.route.end()
    if plan.route.way == TELEPORTATION and map_of(state).is_solid(end.cell, end.height):
        amounts[INTO_MATTER] = 1
    passed = action.targets if action.to else []
    plain = copy_of(action)
    plain.subject, plain.distance = plan.route.way, plan.distance()
    plain.amounts, plain.targets = amounts, passed
    return plain


def holds_on(play: Play, who: Character, plan: Plan) -> bool:
    """Whether he makes the roll that a climb needs, if this is one."""
    if not plan.route.is_a_climb or clings(who) or make_roll(play, who, "climbing", 0):
        return True
    play.trace.tell("no-progress", who.name)
    play.outcome.moved = 0
    return False


def take_route(play: Play, who: Character, action: Action, plan: Plan) -> None:
    """Those whom `past=` names, and any gunman who is watching, react as it ends."""
    route = plan.route
    if action.amounts.get(INTO_MATTER):
        free = nearest_free_place(play.state, who, route.end().cell)
        route = Route(route.way, [route.places[0], free or route.end()], route.costs)
    show_route(play, who, route)
    was_halted, earlier = is_halted(who), play.outcome.moved or 0
    got_there = follow(play, who, route, action)
    if got_there and who.name == play.outcome.actor:
        play.outcome.moved = earlier + plan.distance()
    if got_there and route.way != TELEPORTATION:
        play.offer_reactions(IN_PASSING, action, action.targets)
    if is_halted(who) and not was_halted:
        play.trace.tell("stopped", who.name)
    arrive(play, who, route, plan.is_full())


def stay_put(play: Play, who: Character, was_aloft: bool) -> None:
    """A move that names no place changes only his height."""
    state, cell = play.state, play.state.places[who.name].cell
    if was_aloft or who.standing.flying:
        put(state, who, Place(cell, map_of(state).ground(cell).height + height_of(who)))
    if not is_secret(who):
        play.trace.tell("figure-stays", who.name, cell_name(cell))

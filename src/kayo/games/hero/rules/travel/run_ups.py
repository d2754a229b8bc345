"""The move that is part of a maneuver, such as a Move By, and the velocity that it gives."""

from dataclasses import replace
from typing import Final

from kayo.core import state as shared
from kayo.core.geometry.battle_map import Place
from kayo.core.geometry.cells import cell_named
from kayo.core.geometry.hexes import HEXES
from kayo.core.refusals import Refusal
from kayo.games.hero.rules.combat.maneuvers import Maneuver
from kayo.games.hero.rules.combat.swing import declared_swing
from kayo.games.hero.rules.moving.speeds import full_move, usual_way
from kayo.games.hero.rules.positions.aiming.reaching import is_secret_from
from kayo.games.hero.rules.positions.figures import path_now
from kayo.games.hero.rules.positions.measuring import distance, distance_between
from kayo.games.hero.rules.state import Action, Character, State, copy_of
from kayo.games.hero.rules.travel.allowance import Allowance, ways_to_try
from kayo.games.hero.rules.travel.contact import reaches, ways_into_reach
from kayo.games.hero.rules.travel.hindrances import no_room, what_blocks
from kayo.games.hero.rules.travel.planning import Plan, plan_by, straying
from kayo.games.hero.rules.travel.routes import Route, Router
from kayo.games.maps import place_refusal

MOVE_THROUGH: Final = "move-through"
RESCUE: Final = "rescue"
_GAINED_IN_A_HEX: Final = 5  # inches of velocity
_HEXES_PAST: Final = 2  # where a Move By ends if he does not say


class RunUp:
    """His route, and the index of the place on it from which he strikes."""

    def __init__(self, plan: Plan, contact: int, hexes_run: int) -> None:
        self.plan = plan
        self.contact = contact
        self.hexes_run = hexes_run


def run_up_refusal(state: State, who: Character, action: Action) -> Refusal | None:
    """What makes it impossible to plan."""
    if action.via and not action.to:
        return Refusal("`via=` goes with `to=`, which names the hex where he ends.", firm=True)
    if not action.to or action.run is not None:
        return None
    return place_refusal(state, [who.name], [action.to, *action.via])


def plan_run_up(state: State, who: Character, action: Action) -> RunUp | None:
    """None if it is no moving maneuver, or the map cannot say where it goes."""
    if who.name not in state.places or action.run is not None:
        return None
    if action.kept is not None and isinstance(action.kept.route, RunUp):
        return action.kept.route
    maneuver = declared_swing(who, action).maneuver
    closes = maneuver.attack and not maneuver.strafes and bool(action.targets)
    target = state.cast[action.targets[0]] if closes and action.targets[0] in state.places else None
    if not maneuver.full_move or (target is None and not action.to):
        return None
    found: list[RunUp] = []
    for way in ways_to_try(state, who):
        allowed = Allowance(state, who, way, Action("move"))
        if target is None:
            plan = plan_by(Router(state, who, way), allowed, state.places[who.name], action)
            found.append(RunUp(plan, len(plan.route.places) - 1, len(plan.route.places) - 1))
        elif maneuver.id == MOVE_THROUGH:
            found.append(
                _into(state, Router(state, who, way, target.name), allowed, target, action)
            )
        else:
            found.append(_up_to(state, Router(state, who, way), allowed, target, action, maneuver))
    legal = [it for it in found if it.plan.refusal is None]
    run = legal[0] if legal else max(found, key=lambda it: it.plan.allowed.full)
    if target is not None and is_secret_from(who, target):
        run.plan.refusal = Refusal(f"{who.name} cannot tell where {target.name} is, to run at him.")
    return run


def _into(
    state: State, router: Router, allowed: Allowance, target: Character, action: Action
) -> RunUp:
    """He strikes from the last hex before the target's, and the step into it counts as run."""
    start, goal = state.places[router.who.name], state.places[target.name]
    end = router.landing(start, goal.cell, goal.height if router.flies else None)
    is_level = abs(end.height - goal.height) <= router.hex
    route = router.route(start, end, allowed.now) if is_level else None
    plan = Plan(route or router.direct(start, end), allowed)
    if route is None:
        plan.refusal = _too_far(state, router, allowed, target)
    last = len(plan.route.places) - 1
    run = RunUp(plan, max(0, last - 1), _hexes_run(router, plan.route, last))
    if action.to and route is not None:
        run.plan = _onward(router, allowed, route, action)
    return run


def _up_to(
    state: State,
    router: Router,
    allowed: Allowance,
    target: Character,
    action: Action,
    maneuver: Maneuver,
) -> RunUp:
    who, start, goal = router.who, state.places[router.who.name], state.places[target.name]
    goes_on = maneuver.passes or maneuver.id == RESCUE or bool(action.to)
    if action.to:
        plan = plan_by(router, allowed, start, action)
        near = _indexes_within_reach(state, router, plan.route, target)
        if near and (plan.refusal is None or action.via or plan.refusal.firm):
            return RunUp(plan, near[0], _hexes_run(router, plan.route, near[0]))
    route: Route | None = Route(router.way, [start], [0])
    if not reaches(state, who, start, target, goal):
        route = ways_into_reach(state, router, target, allowed.now, not goes_on)
    if route is None:
        direct = router.direct(start, router.landing(start, goal.cell))
        last = max(0, len(direct.places) - 2)
        plan = Plan(direct.as_far_as(last), allowed, _too_far(state, router, allowed, target))
        return RunUp(plan, last, last)
    plan = Plan(route, allowed)
    if action.to:
        plan = _onward(router, allowed, route, action)
    elif goes_on:
        whole = _on_past(router, allowed, route, goal, maneuver.id == RESCUE)
        plan = Plan(whole, allowed, no_room(router, whole.end()) if whole.cost() else None)
    contact = _indexes_within_reach(state, router, plan.route, target)[0]
    return RunUp(plan, contact, _hexes_run(router, plan.route, contact))


def _indexes_within_reach(
    state: State, router: Router, route: Route, target: Character
) -> list[int]:
    """His own hex comes last, since he has no speed there."""
    goal, order = state.places[target.name], [*range(1, len(route.places)), 0]
    return [it for it in order if reaches(state, router.who, route.places[it], target, goal)]


def _onward(router: Router, allowed: Allowance, route: Route, action: Action) -> Plan:
    """From the target to the hex that he named, with what is left of his move."""
    who, start = router.who, route.end()
    end = router.landing(start, cell_named(action.to))
    onward = router.route(start, end, allowed.now - route.cost())
    if onward is not None:
        return Plan(route.then(onward), allowed, no_room(router, end))
    spoken = who.sheet.rules().spoken
    reason = (
        f"{who.name} cannot pass {action.targets[0]} and get to {action.to} with "
        f"{spoken(allowed.distance(allowed.now))} of {router.way.title()}; "
        "name a nearer hex, or leave out `to=`."
    )
    return Plan(route.then(router.direct(start, end)), allowed, Refusal(reason))


def _on_past(router: Router, allowed: Allowance, route: Route, goal: Place, flees: bool) -> Route:
    """To just beyond the target. A rescuer goes as far from there as he can."""
    start, here, left = route.places[0], route.end(), allowed.now - route.cost()
    steps = HEXES.distance(start.cell, goal.cell)
    ahead = goal.cell if not steps else HEXES.ray(start.cell, goal.cell, steps + _HEXES_PAST)[-1]
    budget = left if flees else min(left, 4 * _HEXES_PAST)
    if not flees and ahead not in (goal.cell, here.cell) and router.map.has(ahead):
        # This is where he usually ends, and trying it first spares a search of every hex.
        end = router.landing(here, ahead)
        straight_on = router.route(here, end, budget) if router.is_free(end) else None
        if straight_on is not None:
            return route.then(straight_on)
    costs = router.costs(here, budget)
    cells = [it for it in costs if it != goal.cell]
    if not cells:
        return route
    best = min(
        cells,
        key=lambda it: (
            -HEXES.distance(it, goal.cell) if flees else 0,
            HEXES.distance(it, ahead),
            costs[it],
            straying(start.cell, ahead, it),
        ),
    )
    onward = router.route(here, router.landing(here, best), left)
    return route if onward is None else route.then(onward)


def _hexes_run(router: Router, route: Route, index: int) -> int:
    edition = router.who.sheet.rules()
    straight = distance_between(route.places[0], route.places[index], edition)
    cells = {it.cell for it in route.places[: index + 1]}
    return max(len(cells) - 1, straight // edition.hex)


def _too_far(state: State, router: Router, allowed: Allowance, target: Character) -> Refusal:
    who, spoken = router.who, router.who.sheet.rules().spoken
    start, goal = state.places[who.name], state.places[target.name]
    away = distance(state, who.name, target.name)
    why = f"{target.name} is {spoken(away)} away"
    if HEXES.distance(start.cell, goal.cell) <= allowed.now:
        scout = Router(state, who, router.way, target.name)
        why = what_blocks(scout, start, [goal], "the terrain or the height takes too much")
    has = f"{spoken(allowed.distance(allowed.now))} of {router.way.title()}"
    return Refusal(
        f"{who.name} cannot reach {target.name} with {has}: {why}. "
        f"`move toward={target.name}` closes in."
    )


def velocity_after(who: Character, way: str, hexes: int) -> int:
    return min(full_move(who, way), _GAINED_IN_A_HEX * who.sheet.rules().hex * hexes)


def _hexes_closed(state: State, who: Character, other: Place) -> int:
    """How much nearer to that place his own move in this Segment has brought him."""
    path = [cell_named(it) for it in path_now(state, who)]
    if not path:
        return 0
    return max(0, HEXES.distance(path[0], other.cell) - HEXES.distance(path[-1], other.cell))


def closing_speed(state: State, who: Character, target: Character) -> int:
    """The sum of their velocities toward each other."""
    pairs = [(who, state.places[target.name]), (target, state.places[who.name])]
    return sum(
        [velocity_after(it, usual_way(it), _hexes_closed(state, it, to)) for it, to in pairs]
    )


def with_velocity(state: State, who: Character, action: Action, run: RunUp | None) -> Action:
    """A typed `v=` wins. A half move before the maneuver counts toward its run-up."""
    is_typed = action.velocity > 0 or "v" in action.zeroes
    goal = state.places.get(action.targets[0]) if action.targets else None
    if run is not None:
        hexes = run.hexes_run + (0 if goal is None else _hexes_closed(state, who, goal))
        velocity = action.velocity if is_typed else velocity_after(who, run.plan.route.way, hexes)
        moving = copy_of(action)
        moving.velocity, moving.run = velocity, run.plan.distance()
        return moving
    if is_typed or goal is None or who.name not in state.places:
        return action
    maneuver = declared_swing(who, action).maneuver
    if not maneuver.velocity or maneuver.full_move:
        return action
    return replace(action, velocity=closing_speed(state, who, state.cast[action.targets[0]]))


def approached(state: State, action: Action) -> tuple[State, Action, Refusal | None]:
    """The moment of contact, on a copy of the state: he is there, and has his velocity."""
    who = state.cast[action.actor]
    impossible = run_up_refusal(state, who, action)
    if impossible is not None or who.name not in state.places:
        return state, action, impossible
    run = plan_run_up(state, who, action)
    action = with_velocity(state, who, action, run)
    if run is None:
        return state, action, None
    return moved_to(state, who.name, run.plan.route.places[run.contact]), action, run.plan.refusal


def moved_to(state: State, name: str, place: Place) -> State:
    """A state that shares all but its places."""
    twin: State = shared.State(state.switches)
    twin.cast, twin.now, twin.clock, twin.map = state.cast, state.now, state.clock, state.map
    twin.places, twin.powered = state.places | {name: place}, state.powered
    return twin

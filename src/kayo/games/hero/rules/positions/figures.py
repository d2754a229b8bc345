"""Who stands where, and what standing there does to him.

`state.places` is the truth about a placed figure's height. His ALOFT effect is made from it.
"""

from typing import Final

from kayo.core.effects import ADD, MULTIPLY, Change, Effect, find_effect
from kayo.core.geometry.battle_map import BattleMap, Obstacle, Place
from kayo.core.geometry.cells import Cell, cell_name
from kayo.core.geometry.hexes import HEXES
from kayo.core.geometry.paths import cheapest_ways
from kayo.core.geometry.terrain import CLIMB, DEEP_WATER, ICE, LEDGE
from kayo.core.state import map_of
from kayo.core.trace import GM_ONLY
from kayo.games.hero.rules import sums
from kayo.games.hero.rules.character.condition import is_down, power
from kayo.games.hero.rules.character.lasting import (
    ALOFT,
    FOOTING,
    add_effect,
    remove_effect,
    strength_of_effect,
)
from kayo.games.hero.rules.maneuvers.telekinesis import telekinetic_grip
from kayo.games.hero.rules.moving.speeds import FLIGHT, GLIDING
from kayo.games.hero.rules.powers.working import powers_on
from kayo.games.hero.rules.senses.invisibility import is_invisible
from kayo.games.hero.rules.state import Character, Play, State

_GROWTH_OF_A_GIANT: Final = 6  # four times human height
_FURTHEST_FREE_HEX: Final = 20
_WATER_SKILLS: Final = ("swim", "scuba", "diving", "water", "aquatic")
_HALF_CV: Final = (Change(sums.OCV.id, MULTIPLY, 1, 2), Change(sums.DCV.id, MULTIPLY, 1, 2))
_FOOTINGS: Final = {
    ICE: Effect("on ice", "", (Change(sums.DCV.id, ADD, -1),), kind=FOOTING),
    LEDGE: Effect("on a ledge", "", (Change(sums.DCV.id, ADD, -1),), kind=FOOTING),
    DEEP_WATER: Effect("in deep water", "", (Change(sums.DCV.id, ADD, -2),), kind=FOOTING),
    CLIMB: Effect("climbing", "", _HALF_CV, kind=FOOTING),
}


def on_the_ground(battle_map: BattleMap, cell: Cell) -> Place:
    return Place(cell, battle_map.ground(cell).height)


def above_ground(battle_map: BattleMap, place: Place) -> int:
    return max(0, place.height - battle_map.ground(place.cell).height)


def is_unseen(who: Character) -> bool:
    """Whether he is an invisible NPC."""
    return not who.pc and is_invisible(who)


def is_in_the_air(state: State, who: Character) -> bool:
    return who.standing.flying and above_ground(map_of(state), state.places[who.name]) > 0


def is_secret(who: Character) -> bool:
    """Whether the players must not learn where he is."""
    return who.hidden or is_unseen(who)


def can_fly(who: Character) -> bool:
    return power(who, FLIGHT) > 0 or power(who, GLIDING) > 0


def cells_filled(who: Character, cell: Cell) -> list[Cell]:
    is_giant = power(who, "growth") >= _GROWTH_OF_A_GIANT
    return [cell, *HEXES.neighbours(cell)] if is_giant else [cell]


def _takes_up_room(who: Character) -> bool:
    if who.is_object:
        return who.standing.body > 0 and not who.standing.grabbed_by and not who.hidden
    return _is_upright(who) and not is_secret(who)


def _is_upright(who: Character) -> bool:
    return not (who.standing.prone or is_down(who))


def unseen_along(state: State, line: list[Place]) -> list[str]:
    """Those who would be in the way there, if the players could know of them."""
    found: list[str] = []
    for name, place in state.places.items():
        who = state.cast[name]
        if is_secret(who) and _is_upright(who):
            cells, tall = cells_filled(who, place.cell), who.sheet.rules().hex
            if any(it.cell in cells and abs(it.height - place.height) < tall for it in line):
                found.append(name)
    return found


class Crowd:
    """Those who are in one figure's way. The prone, the hidden and whoever he holds are not."""

    def __init__(self, state: State, mover: Character, but: str = "") -> None:
        self._hex = mover.sheet.rules().hex
        self._by_cell: dict[Cell, list[tuple[int, Character]]] = {}
        for name, place in state.places.items():
            other = state.cast.get(name)
            if other is None or name in (mover.name, mover.standing.grabbing, but):
                continue
            if _takes_up_room(other):
                for cell in cells_filled(other, place.cell):
                    self._by_cell.setdefault(cell, []).append((place.height, other))

    def at(self, cell: Cell, height: int) -> Character | None:
        there = self._by_cell.get(cell)
        if there is not None:
            for own, other in there:
                if abs(own - height) < self._hex:
                    return other
        return None


def nearest_free_place(state: State, who: Character, around: Cell) -> Place | None:
    """On the ground, and never through a wall, although `around` may be inside one."""
    battle_map, crowd = map_of(state), Crowd(state, who)
    taken = {it.cell for name, it in state.places.items() if not is_secret(state.cast[name])}

    def is_open(cell: Cell) -> bool:
        return not battle_map.is_solid(cell, battle_map.ground(cell).height)

    def cost_of(cell: Cell, step: Cell, barrier: Obstacle | None) -> int | None:
        if not is_open(cell):
            return 1
        if barrier is not None or not is_open(step):
            return None
        return 1 + abs(battle_map.ground(step).height - battle_map.ground(cell).height)

    for steps in (1, 4, _FURTHEST_FREE_HEX):
        costs = cheapest_ways(battle_map, around, cost_of, steps).costs
        for cell in sorted(costs, key=lambda it: costs[it]):
            place = on_the_ground(battle_map, cell)
            if is_open(cell) and cell not in taken and crowd.at(cell, place.height) is None:
                return place
    return None


def carried_by(state: State, who: Character) -> Character | None:
    """Whom he has in his arms. Telekinesis holds its victim where he is."""
    name = who.standing.grabbing
    return state.cast[name] if name in state.places and telekinetic_grip(who) is None else None


def put(state: State, who: Character, place: Place) -> None:
    """Whoever he is holding comes too."""
    moved: list[str] = []
    each: Character | None = who
    while each is not None and each.name not in moved:
        moved.append(each.name)
        state.places[each.name] = place
        each.standing.path = []
        match_place(state, each)
        each = carried_by(state, each)


def path_now(state: State, who: Character) -> list[str]:
    """The hexes that he has moved through in this Segment, from the one where he began."""
    return who.standing.path if who.standing.path_at == state.now else []


def come_down(state: State, who: Character) -> None:
    """To the ground below him, if he is on the map."""
    if who.name in state.places:
        put(state, who, on_the_ground(map_of(state), state.places[who.name].cell))


def set_height(who: Character, height: int) -> None:
    remove_effect(who, ALOFT)
    if height > 0:
        name = f"{who.sheet.rules().spoken(height)} up"
        add_effect(who, Effect(name, kind=ALOFT, strength=height))


def match_place(state: State, who: Character) -> None:
    """Gives him the effects of his place.

    One who is off the ground without flying or being carried is perched there, and does not fall.
    """
    battle_map, place, standing = map_of(state), state.places[who.name], who.standing
    height, had = above_ground(battle_map, place), strength_of_effect(who, ALOFT)
    aloft = height if standing.flying or standing.grabbed_by or had else 0
    if aloft != had:
        set_height(who, aloft)
    has_none = who.is_object or standing.flying or aloft or battle_map.is_bare
    footing = None if has_none else _footing(state, who, height)
    if footing != find_effect(standing.effects, FOOTING):
        remove_effect(who, FOOTING)
        if footing is not None:
            add_effect(who, footing)


def is_on_a_climb(battle_map: BattleMap, place: Place) -> bool:
    """In a hex that has to be climbed, or part of the way up the side of one."""
    beside = HEXES.neighbours(place.cell) if above_ground(battle_map, place) else []
    return any(battle_map.ground(it).kind == CLIMB for it in [place.cell, *beside])


def _footing(state: State, who: Character, height: int) -> Effect | None:
    battle_map, place = map_of(state), state.places[who.name]
    if is_on_a_climb(battle_map, place):
        return None if clings(who) else _FOOTINGS[CLIMB]
    kind = battle_map.ground(place.cell).kind
    if height or (kind == DEEP_WATER and _is_at_home_in_water(who)):
        return None
    return _FOOTINGS.get(kind)


def clings(who: Character) -> bool:
    return bool(powers_on(who, "clinging"))


def _is_at_home_in_water(who: Character) -> bool:
    return any(word in skill for skill in who.sheet.skills for word in _WATER_SKILLS)


def match_places(state: State) -> None:
    is_bare = map_of(state).is_bare
    for name, place in state.places.items():
        who = state.cast.get(name)
        if who is not None and (who.standing.effects or place.height or not is_bare):
            match_place(state, who)


def placed(state: State, who: Character) -> None:
    """The GM has put him on the map or taken him off it. In the air he flies, if he can."""
    standing = who.standing
    standing.path = []
    if who.name not in state.places:
        remove_effect(who, FOOTING)
        return
    if above_ground(map_of(state), state.places[who.name]):
        standing.flying = standing.flying or can_fly(who)
    elif strength_of_effect(who, ALOFT):
        standing.flying = False
    set_height(who, 0)
    match_place(state, who)


def appear_beside(state: State, who: Character, maker: Character) -> None:
    """A new body stands in the nearest free hex. One that can fly joins its maker in the air."""
    place = state.places.get(maker.name)
    if place is None:
        return
    free = nearest_free_place(state, who, place.cell) or place
    if above_ground(map_of(state), place) and can_fly(who):
        free = Place(free.cell, max(free.height, place.height))
    state.places[who.name] = free
    placed(state, who)


def spoken_place(state: State, who: Character, place: Place) -> str:
    height = above_ground(map_of(state), place)
    name = cell_name(place.cell)
    return f"{name}, {who.sheet.rules().spoken(height)} up" if height else name


def tell_place(play: Play, who: Character, event: str = "ends-at") -> None:
    """Where he now is. Only the GM is told that of somebody whom the players cannot see."""
    where = spoken_place(play.state, who, play.state.places[who.name])
    if is_secret(who):
        play.trace.tell("secretly-at", GM_ONLY, who.name, where)
    else:
        play.trace.tell(event, who.name, where)

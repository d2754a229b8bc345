"""Where a fighter goes for his shot: into the air, out of a melee, nearer, or behind cover."""

from typing import Final

from kayo.core.geometry.areas import AREAS
from kayo.core.geometry.battle_map import Place
from kayo.core.geometry.cells import cell_name
from kayo.core.geometry.terrain import COVER, FOLIAGE
from kayo.core.state import map_of
from kayo.games.faserip.lab.tactics.choices import Deliberation, Mobility
from kayo.games.faserip.lab.tactics.fight import Fight
from kayo.games.faserip.rules.positions.measuring import distance_between
from kayo.games.faserip.rules.positions.ranging import OBSTACLE
from kayo.games.faserip.rules.state import Action

# A move has to gain this much of his attack's worth, so that nobody shuffles about for nothing.
_WORTH_MOVING: Final = 0.08
_PLACES_TRIED: Final = 2
_MOST_MENACES: Final = 4


def close_in(fight: Fight, me: int, target: int) -> bool:
    toward = Action("move", fight.cast[me].name, [fight.cast[target].name], toward=True)
    return fight.tries_deed(me, toward, "move")


def takes_a_better_place(thought: Deliberation) -> bool:
    """Makes a half move, if his best shot is worth more from there than anything from here."""
    fight, shot, best, here = thought.fight, thought.best_shot, thought.best, thought.place
    if shot is None or best is None or here is None or thought.who.standing.half_moves:
        return False
    battle_map, there = map_of(fight.state), fight.state.places[fight.cast[shot.target].name]
    to_beat = best.worth - _danger_at(thought, here) + _WORTH_MOVING * abs(shot.worth)
    found: list[tuple[float, int]] = []
    places = _places_to_try(thought, here, there)
    for at, place in enumerate(places):
        if battle_map.in_sight(place, there):
            moved = thought.best_against(shot.target, distance_between(place, there), 0)
            worth = -1e9 if moved is None else moved.worth - _danger_at(thought, place)
            if worth > to_beat:
                found.append((-worth, at))
    for _, at in sorted(found)[:_PLACES_TRIED]:
        action = Action(
            "move", thought.who.name, half=True, to=cell_name(places[at].cell), up=places[at].height
        )
        if fight.tries_deed(thought.me, action, "move"):
            return True
    return False


def _places_to_try(thought: Deliberation, here: Place, target: Place) -> list[Place]:
    battle_map, mobility = map_of(thought.fight.state), Mobility(thought.fight, thought.me)
    if mobility.speed < 2:
        return []
    around = [it for it in AREAS.neighbours(here.cell) if battle_map.has(it)]
    around.sort(key=lambda it: AREAS.distance(it, target.cell))
    sheltered = [it for it in around if battle_map.ground(it).kind in (COVER, FOLIAGE)]
    cells = dict.fromkeys(around[:1] + around[-1:] + sheltered[:1])
    places = [Place(it, here.height) for it in cells if not battle_map.is_solid(it, here.height)]
    return [Place(here.cell, here.height + 1), *places] if mobility.flies else places


def _danger_at(thought: Deliberation, place: Place) -> float:
    """What he stands to lose there in a round."""
    fight, me = thought.fight, thought.me
    battle_map, left, total = map_of(fight.state), thought.who.standing.health, 0.0
    shift = OBSTACLE if battle_map.ground(place.cell).kind in (COVER, FOLIAGE) else 0
    kinds: list[int] = []
    for foe in thought.targets[:_MOST_MENACES]:
        if fight.kind_of[foe] in kinds:
            continue
        kinds.append(fight.kind_of[foe])
        start, mobility = fight.state.places[fight.cast[foe].name], Mobility(fight, foe)
        far = distance_between(start, place)
        if mobility.can_get_to(start, place, mobility.speed // 2):
            attacks = fight.matchup(foe, me).ranked(left)
        else:
            can_charge = mobility.can_get_to(start, place, mobility.speed)
            ranked = fight.matchup(foe, me, far, shift).ranked(left)
            attacks = [it for it in ranked if can_charge or not it.plan.is_a_charge]
        total += fight.still_in[kinds[-1]] * attacks[0].worth if attacks else 0.0
    total /= len(fight.teams[fight.side_of[me]])
    return fight.caution[me] * fight.worths[me] * total / (1.0 + 0.5 * total)

"""Where to aim an area, so that it catches foes and spares friends."""

from typing import Final

from kayo.core.geometry.battle_map import Place
from kayo.core.geometry.cells import cell_name
from kayo.core.geometry.hexes import HEXES
from kayo.core.state import map_of
from kayo.games.hero.lab.tactics.choices import Choice, Deliberation
from kayo.games.hero.lab.tactics.plans import ANY_BODY, Plan
from kayo.games.hero.lab.tactics.sight import BLOCKED, COVERED
from kayo.games.hero.rules.character.condition import is_dead
from kayo.games.hero.rules.maneuvers.variations.areas import PERSONAL_IMMUNITY
from kayo.games.hero.rules.positions.aiming.measures import RADIUS, Region
from kayo.games.hero.rules.positions.aiming.places_aimed_at import (
    region_without_range,
    spreads_from_its_maker,
)
from kayo.games.hero.rules.positions.aiming.regions import fills, hexes_between
from kayo.games.hero.rules.positions.figures import on_the_ground
from kayo.games.hero.rules.positions.measuring import distance_between
from kayo.lab.worth import share

_FOES_AIMED_AT: Final = 4
_A_SCRATCH: Final = 0.05  # of a friend's STUN; only the reckless would do him more
_HARM_TO_A_FRIEND: Final = 2.0  # against 1 for the same harm to a foe
_SCATTERING: Final = 0.3  # of its worth, what an area that misses its hex still does
_HEXES_BEYOND: Final = 2  # a foe, where it may be aimed to keep it off friends


def weigh_areas(thought: Deliberation) -> None:
    fight = thought.fight
    if thought.place is None or not thought.targets:
        return
    for plan in fight.matchup(thought.me, thought.targets[0]).areas:
        is_all_around = plan.shape == RADIUS and spreads_from_its_maker(plan.swing.attack, RADIUS)
        for foe in thought.targets[: 1 if is_all_around else _FOES_AIMED_AT]:
            if thought.can_use(plan, foe):
                _weigh_around(thought, plan, foe)


def _weigh_around(thought: Deliberation, plan: Plan, foe: int) -> None:
    fight, start = thought.fight, thought.place
    assert start is not None
    there = fight.state.places[fight.cast[foe].name]
    if spreads_from_its_maker(plan.swing.attack, plan.shape):
        _weigh(
            thought,
            plan,
            foe,
            region_without_range(plan.shape, plan.size, start, there.cell),
            there,
        )
        return
    has_friends = _weigh(
        thought, plan, foe, Region(plan.shape, plan.size, there, start.cell, there.cell, ()), there
    )
    if has_friends and plan.shape == RADIUS and there.cell != start.cell:
        steps, battle_map = HEXES.distance(start.cell, there.cell), map_of(fight.state)
        for beyond in dict.fromkeys([min(_HEXES_BEYOND, plan.size - 1), plan.size - 1]):
            cell = HEXES.ray(start.cell, there.cell, steps + beyond)[-1]
            if beyond and battle_map.has(cell):
                aim = on_the_ground(battle_map, cell)
                _weigh(
                    thought, plan, foe, Region(RADIUS, plan.size, aim, start.cell, cell, ()), aim
                )


def _weigh(thought: Deliberation, plan: Plan, foe: int, region: Region, aim: Place) -> bool:
    """Offers it as a choice, if it is any good. Returns whether it catches any friend."""
    fight, me, start, attack = thought.fight, thought.me, thought.place, plan.swing.attack
    assert start is not None
    is_sent = not spreads_from_its_maker(attack, plan.shape)
    far, line = distance_between(start, aim, fight.edition), fight.sight.between(start, aim)
    if is_sent and (line == BLOCKED or far > (plan.reach if attack.hand_to_hand() else plan.range)):
        return False
    unit, gain, has_friends = fight.edition.hex, 0.0, False
    for other, victim in enumerate(fight.cast):
        place = fight.state.places[victim.name]
        if not fills(region, place, unit) or fight.fled[other] or is_dead(victim):
            continue
        is_foe = other != me and fight.is_foe(me, other)
        is_spared = attack.has(PERSONAL_IMMUNITY) if other == me else False
        if is_spared or (not is_foe and attack.has("selective")):
            continue
        hexes = hexes_between(region.centre, place, unit)
        hit = fight.forecasts.hit_in_an_area(plan, fight.profile(other), hexes)
        part = share(hit.harm + hit.later_harm, victim.standing.stun, hit.phases + hit.later_phases)
        body = fight.body_to_spare(me, other)
        if body != ANY_BODY and hit.chance_to_kill(body, 1):
            return not is_foe
        if not is_foe and part > _A_SCRATCH and fight.caution[me]:
            return True
        if not is_foe and part > 0.0:
            has_friends = True
            gain -= _HARM_TO_A_FRIEND * part * max(fight.worths[other], 1.0 / len(fight.cast))
        elif fight.is_in[other]:
            gain += fight.worth_to(me, other) * part
    if gain <= 0.0:
        return has_friends
    is_next_to_him = not is_sent or far <= unit
    against = 0 if is_next_to_him else plan.dcv_met + plan.penalty(far, line == COVERED)
    prospect = plan.prospect(against)
    gain *= prospect.willingness * (prospect.chance + _SCATTERING * (1.0 - prospect.chance))
    choice = Choice(prospect, foe, gain, gain - thought.cost_of(prospect))
    if thought.best is None or choice.worth > thought.best.worth:
        # Aimed at a hex, it can be dived from. A flier's hex has to be found by his name.
        if aim == on_the_ground(map_of(fight.state), aim.cell) and not attack.has("accurate"):
            choice.at = cell_name(aim.cell)
        choice.region = region
        thought.offer(choice)
    return has_friends

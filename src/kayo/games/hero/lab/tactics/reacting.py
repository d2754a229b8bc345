"""What others do about an attack or a move: defend, step in, or swing at a passer-by."""

from dataclasses import replace
from typing import Final

from kayo.core.geometry.cells import cell_named
from kayo.core.state import map_of
from kayo.core.trace import SILENT
from kayo.games.hero.lab.tactics.answers import answers_to
from kayo.games.hero.lab.tactics.choices import Choice
from kayo.games.hero.lab.tactics.fight import Fight
from kayo.games.hero.lab.tactics.plans import (
    AREA,
    RANGED,
    TOUCH,
    Answer,
    Plan,
    chance,
)
from kayo.games.hero.rules.combat.combat_value import dcv
from kayo.games.hero.rules.combat.stances import dcv_to_lend
from kayo.games.hero.rules.positions.aiming.measures import Region
from kayo.games.hero.rules.positions.aiming.regions import cells_on_the_map, fills, hexes_between
from kayo.games.hero.rules.positions.figures import on_the_ground, path_now
from kayo.games.hero.rules.rolls import needed_to_hit
from kayo.games.hero.rules.state import Action
from kayo.games.hero.rules.travel.contact import guards_passed
from kayo.games.hero.rules.travel.sheltering import ANY_DISTANCE, in_answer_to, is_in_vain
from kayo.lab.worth import LOST_ACTION, price_of_defending, share

_FRIENDS_ASKED: Final = 3
_USUAL_DIVE: Final = 0.6  # the chance of making one


def can_react(fight: Fight, me: int) -> bool:
    standing = fight.cast[me].standing
    is_busy = standing.aborted or standing.stunned or standing.acted_at == fight.state.now
    return fight.is_in[me] and fight.caution[me] > 0.0 and (standing.held > 0 or not is_busy)


def price_of_a_phase(fight: Fight, me: int, foe: int) -> float:
    """What a defence has to save, to be worth an abort."""
    matchup, target = fight.matchup(me, foe), fight.cast[foe]
    own, his = matchup.pair.profiles
    far = fight.distance(me, foe)
    is_out_of_reach = far > own.reach and target.standing.flying and not own.flies
    is_near = far <= own.reach + own.half_move and not is_out_of_reach
    threat = matchup.threat(matchup.usual_dcv, TOUCH if is_near else RANGED, far, False)
    worth = 0.0 if threat is None else threat.worth(target.standing.stun)
    if not is_near and not is_out_of_reach:
        # He would have spent the Phase on closing in.
        threat = matchup.threat(matchup.usual_dcv, TOUCH, 0, False)
        if threat is not None:
            phases = 1.0 + far / max(1, own.run)
            worth = max(worth, threat.worth(target.standing.stun) / phases)
    worth *= fight.worths[foe]
    side = fight.side_of[me]
    has_friends = len(fight.teams[side]) > 1
    if has_friends:
        # He might have gone for somebody else.
        worth = max(worth, 0.5 * fight.threats[me] / max(1, own.speed) / len(fight.foes[side]))
    has_time = has_friends or (own.speed > his.speed and len(fight.foes[side]) == 1)
    return price_of_defending(worth, has_time)


def best_answer(fight: Fight, me: int, plan: Plan, harm: float, price: float) -> Answer | None:
    """`harm` is the part of knocking him out that the attack comes to, if he does nothing."""
    weight = fight.caution[me] * fight.worths[me]
    if weight * harm <= price:
        return None
    answers = answers_to(plan)
    if not answers:
        return None
    # A defence takes the place of whatever maneuver he had, and so of any DCV that it gave.
    usual, his_dcv = harm, dcv(fight.cast[me], fight.state.switches, SILENT)
    if his_dcv > plan.usual_dcv:
        usual *= chance(needed_to_hit(plan.ocvs[0], plan.dcv_met))
        usual /= chance(needed_to_hit(plan.ocvs[0], plan.dcv_against(his_dcv)))
    return answers[0] if weight * (harm - usual * answers[0].lets_through) > price else None


def answer(fight: Fight, attacker: int, choice: Choice) -> None:
    """The target may abort to a defence, or else a friend may step in."""
    plan, victim = choice.plan, choice.target
    if choice.region is not None:
        _dive_from(fight, attacker, plan, choice.region)
    if (
        plan.style == AREA
        or plan.is_mental
        or plan.is_sure
        or plan.is_delayed
        or not fight.is_in[victim]
    ):
        return
    if can_react(fight, victim):
        harm = choice.prospect.worth(fight.cast[victim].standing.stun) / choice.prospect.targets
        found = best_answer(fight, victim, plan, harm, price_of_a_phase(fight, victim, attacker))
        if found is not None and _defends(fight, victim, attacker, found.action):
            return
    if fight.state.switches.heroic_interpose:
        for friend in fight.teams[fight.side_of[victim]][:_FRIENDS_ASKED]:
            is_able = friend != victim and can_react(fight, friend)
            if is_able and _interposes(fight, friend, attacker, choice):
                return


def _defends(fight: Fight, me: int, attacker: int, defence: Action) -> bool:
    takes_a_foe = not defence.subject
    targets = [fight.cast[attacker].name] if takes_a_foe else []
    action = replace(defence, actor=fight.cast[me].name, targets=targets)
    return fight.tries_deed(
        me, action, defence.subject if defence.verb == "power" else defence.verb
    )


def _dive_from(fight: Fight, attacker: int, plan: Plan, region: Region) -> None:
    state, unit = fight.state, fight.edition.hex
    for me in fight.foes[fight.side_of[attacker]]:
        who = fight.cast[me]
        place = state.places[who.name]
        if not can_react(fight, me) or not fills(region, place, unit):
            continue
        from_the_centre = hexes_between(region.centre, place, unit)
        if (region.size - from_the_centre) * unit > fight.profile(me).half_move:
            continue
        hit = fight.forecasts.hit_in_an_area(plan, fight.profile(me), from_the_centre)
        harm = share(hit.harm + hit.later_harm, who.standing.stun, hit.phases + hit.later_phases)
        # The dive has to be made, and leaves him prone.
        saved = fight.caution[me] * fight.worths[me] * (_USUAL_DIVE * harm - LOST_ACTION / 2)
        if saved > price_of_a_phase(fight, me, attacker):
            danger = cells_on_the_map(map_of(state), region)
            dive = Action("dive", who.name, distance=1, amounts={ANY_DISTANCE: 1})
            dive = in_answer_to(state, dive, fight.cast[attacker].name, danger)
            if not is_in_vain(state, dive, danger):
                fight.tries_deed(me, dive, "dive")


def _interposes(fight: Fight, me: int, attacker: int, choice: Choice) -> bool:
    who, ward, plan = fight.cast[me], fight.cast[choice.target], choice.plan
    if fight.distance(me, choice.target) > fight.profile(me).half_move + fight.edition.hex:
        return False
    left, full = ward.standing.stun, fight.profile(choice.target).stun
    # Somebody who is nearly out is not worth a friend who is fresh.
    weight = fight.worths[choice.target] * left / full
    price = price_of_a_phase(fight, me, attacker)
    if weight * choice.prospect.worth(left) <= price:
        return False
    lent = dcv_to_lend(who)
    against = fight.dcv_of(choice.target, attacker)
    covered = plan.prospect(plan.dcv_against(against + lent))
    saved = weight * (choice.prospect.worth(left) - covered.worth(left))
    alike = [it for it in fight.matchup(attacker, me).plans if it.deed == plan.deed]
    taken = alike[0].prospect(0).worth(who.standing.stun) if alike else 0.0
    risk = (1.0 - covered.chance) * taken
    if saved - fight.caution[me] * fight.worths[me] * risk <= price:
        return False
    action = Action(
        "interpose", who.name, [ward.name], subject=fight.cast[attacker].name, amount=lent
    )
    return fight.tries_deed(me, action, "interpose")


def let_guards_intercept(fight: Fight, mover: int) -> None:
    """Whoever he has just run past takes a swing, if a blow is what that guard does best."""
    state, who = fight.state, fight.cast[mover]
    cells = path_now(state, who)
    if len(cells) < 3 or who.standing.flying:
        return
    places = [on_the_ground(map_of(state), cell_named(it)) for it in cells]
    for names in guards_passed(state, who, places).values():
        for guard in [fight.index_of[it] for it in names if it in fight.index_of]:
            matchup = fight.matchup(guard, mover)
            threat = matchup.threat(matchup.usual_dcv, TOUCH, 0, False)
            if threat is None or threat.plan.style == RANGED or not can_react(fight, guard):
                continue
            is_safe = not threat.plan.hits[0].chance_to_kill(fight.body_to_spare(guard, mover), 1)
            swing = Action(
                "intercept", fight.cast[guard].name, [who.name], weapon=threat.plan.action.weapon
            )
            if is_safe and not fight.is_over():
                fight.tries_deed(guard, swing, "intercept")

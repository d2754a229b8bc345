"""One blow, or one area: its roll to hit, and all that lands with it."""

from dataclasses import replace

from kayo.core.actions import AFTER_THE_HIT
from kayo.core.trace import SILENT
from kayo.games.hero.rules.character.condition import is_out
from kayo.games.hero.rules.character.endurance import (
    charges_left,
)
from kayo.games.hero.rules.combat import grabs
from kayo.games.hero.rules.combat.combat_value import (
    dcv_for,
    final_ocv,
    maneuver_ocv,
    range_modifier,
)
from kayo.games.hero.rules.combat.kept import Preparation
from kayo.games.hero.rules.combat.maneuvers import STRIKE
from kayo.games.hero.rules.combat.preparation import (
    dice_after_the_roll,
    new_blow,
    prepare,
    recalled,
)
from kayo.games.hero.rules.combat.swing import EffectRoll, Swing, damage_dice
from kayo.games.hero.rules.combat.to_hit import (
    activates,
    attack_roll,
    autofire_hits,
    is_made_on_the_spot,
    judge,
    needs_no_roll,
    roll_to_hit,
)
from kayo.games.hero.rules.damage.effect_dice import body_at, roll_effect
from kayo.games.hero.rules.damage.wounding import (
    knock_back_furthest,
    knock_down,
    recoil,
)
from kayo.games.hero.rules.dice_pools import (
    Pool,
)
from kayo.games.hero.rules.maneuvers.combining import partners_of
from kayo.games.hero.rules.maneuvers.deflection import REFLECTION, reflected_at, reflection_for
from kayo.games.hero.rules.maneuvers.shoving import shove
from kayo.games.hero.rules.maneuvers.telekinesis import hold_with, is_telekinesis
from kayo.games.hero.rules.maneuvers.variations.areas import PERSONAL_IMMUNITY, is_caught
from kayo.games.hero.rules.points.power_prices import end_cost
from kayo.games.hero.rules.positions.aiming.obstacles import as_a_wall, material_of
from kayo.games.hero.rules.powers.attacks import (
    Attack,
)
from kayo.games.hero.rules.powers.mechanisms import reaches, take_effect
from kayo.games.hero.rules.protection.damage_shields import discharge, shields_touched
from kayo.games.hero.rules.protection.wall_building import batter_wall
from kayo.games.hero.rules.protection.walls import body_to_break
from kayo.games.hero.rules.rolls import dcv_hit, needed_to_hit, succeeds
from kayo.games.hero.rules.state import Action, Blow, Character, Play
from kayo.games.hero.rules.tools.objects import unfit_objects
from kayo.games.hero.rules.travel.throwing import is_a_throw, throw_to
from kayo.games.hero.rules.turns.interruptions import (
    break_contact,
    has_moved,
    let_go,
)
from kayo.games.hero.rules.turns.phases import put_first
from kayo.games.hero.rules.upkeep.attacking import (
    after_a_hit,
    after_the_rolls,
    strike_focus,
    with_earlier_rolls,
)
from kayo.games.hero.rules.upkeep.gates.checks import use_refusal
from kayo.games.hero.rules.upkeep.gates.focus import accessible_focus
from kayo.games.hero.rules.upkeep.using import use_power


def shots_fired(swing: Swing) -> int:
    """At one target, on one roll."""
    return 1 if swing.maneuver.rolls_for_each() else burst_size(swing)


def burst_size(swing: Swing) -> int:
    attack = swing.attack
    shots = swing.action.shots or attack.autofire or 1
    return max(1, min(shots, charges_left(swing.attacker, attack))) if attack.charges else shots


def make_blow(play: Play, swing: Swing, target: Character) -> bool:
    if play.trace.is_read:
        play.trace.tell(_opening(swing, target), swing.attacker.name, target.name, swing.title())
    return resolve(play, swing, recalled(swing, target, play.switches, play.trace))


def _opening(swing: Swing, target: Character) -> str:
    """The event that announces a blow."""
    if needs_no_roll(swing, target):
        return "uses"
    if swing.helps():
        return "aids"
    return "tries-rescue" if swing.maneuver.id == "rescue" else "attacks"


def resolve(play: Play, swing: Swing, prepared: Preparation) -> bool:
    """Roll one blow, and apply what it does. Returns whether it hit."""
    blow = new_blow(prepared)
    play.outcome.blows.append(blow)
    roll_to_hit(play, swing, blow)
    if blow.deflector:
        _reflect(play, swing, blow, prepared.pool)
    if not blow.hit:
        if swing.action.measures is not None:
            _hit_the_cover(play, swing, blow, prepared.pool)
        return False
    if not swing.maneuver.covers:
        pool = dice_after_the_roll(swing, blow, prepared.pool, play.switches, play.trace)
        land_hits(play, swing, blow, pool)
    return True


def _hit_the_cover(play: Play, swing: Swing, missed: Blow, pool: Pool) -> None:
    """If the shot has missed only because of it. Smoke and foliage stop nothing."""
    shot, state, measures = swing.shot_at(missed.target), play.state, swing.action.measures
    if shot is None or measures is None or state.map is None or not (shot.figure or shot.obstacle):
        return
    if missed.dcv_hit is None or missed.blocked or missed.only_on_three or swing.maneuver.covers:
        return
    cover, shot.cover, natural = shot.cover, "", swing.natural
    in_the_open = prepare(swing, state.cast[missed.target], play.switches, SILENT).ocv
    shot.cover, swing.natural = cover, natural
    if not succeeds(
        dcv_hit(missed.ocv, 0) - missed.dcv_hit, needed_to_hit(in_the_open, missed.dcv)
    ):
        return
    play.trace.tell("hits-cover", swing.attacker.name, shot.figure or "the low obstacle")
    if shot.figure and not unfit_objects(state, [shot.figure], swing.attack):
        # It was aimed at no part of him, and whatever shelters its target shelters him too.
        measures.walls.setdefault(shot.figure, measures.walls.get(missed.target, []))
        stray = replace(swing.action, aim="", drift="", focus=False, squeeze=False, throw=False)
        blow = _another_hit(play, missed, shot.figure)
        _land(play, Swing(swing.attacker, stray, swing.maneuver, swing.attack), blow, pool, None)
    elif shot.obstacle is not None and material_of(shot.obstacle) and swing.breaks_walls():
        wall = as_a_wall(state.map, shot.obstacle, swing.attacker.sheet.rules(), measures)
        body = body_at(swing, roll_effect(play, swing, pool), 0)
        batter_wall(play, swing, wall, body)
        if body >= body_to_break(wall, swing.attack):
            for other in measures.shots.values():
                if (
                    other is not shot
                    and other.obstacle is not None
                    and other.obstacle.cell == shot.obstacle.cell
                ):
                    other.cover, other.obstacle = "", None
            shot.cover, shot.obstacle = "", None


def _reflect(play: Play, swing: Swing, deflected: Blow, pool: Pool) -> None:
    """If he can, the deflector sends it on with a roll of his own. One shot of a burst goes."""
    who, switches, trace = play.state.cast[deflected.deflector], play.switches, play.trace
    power = reflection_for(who, swing)
    if power is None:
        return
    target = reflected_at(play.state, who, power, swing)
    end = end_cost(power, who.sheet.edition)
    if power.kind == REFLECTION and not _works(play, who, power.name, end, target.name):
        return
    trace.tell("reflects", who.name, target.name)
    action = Action("strike", who.name, [target.name], distance=swing.action.distance)
    shot = Swing(who, action, STRIKE, Attack("", pool, ranged=True))
    ocv = maneuver_ocv(shot, target, switches, trace)
    ocv += range_modifier(shot, action.distance, switches, trace)
    ocv = final_ocv(shot, target, ocv, switches, trace)
    blow = Blow(who.name, target.name, ocv, dcv_for(shot, target, switches, trace), deflected.dc)
    play.outcome.blows.append(blow)
    judge(blow, attack_roll(play, shot, blow))
    trace.tell("hit" if blow.hit else "miss", target.name)
    if blow.hit and target is swing.attacker and swing.attack.has(PERSONAL_IMMUNITY):
        trace.tell("immune-to-own", target.name)
    elif blow.hit:
        plain = Action("strike", swing.attacker.name, [target.name], weapon=swing.attack.name)
        _land(play, Swing(swing.attacker, plain, STRIKE, swing.attack), blow, pool, None)


def _works(play: Play, who: Character, name: str, end: int, target: str) -> bool:
    if use_refusal(play.state, who, name, [target], end) is not None:
        return False
    return use_power(play, who, name, end, [target])


def land_hits(play: Play, swing: Swing, blow: Blow, pool: Pool) -> None:
    """Apply all that one successful roll to hit does."""
    hits = autofire_hits(shots_fired(swing), blow.margin)
    partners = partners_of(swing)
    if hits > 1 or partners:
        _land_together(play, swing, blow, pool, hits, partners)
    else:
        _land(play, swing, blow, pool, None)


def _land_together(
    play: Play, swing: Swing, first: Blow, pool: Pool, hits: int, partners: list[Swing]
) -> None:
    """Every hit meets the target as the first found him, and he is knocked back only once."""
    if hits > 1:
        play.trace.tell("autofire", first.target, str(hits))
    was_out = is_out(play.state.cast[first.target])
    blows = [first, *[_another_hit(play, first, first.target) for _ in range(hits - 1)]]
    for blow in blows:
        blow.in_burst, blow.found_awake = True, not was_out
        _land(play, swing, blow, pool, None)
    for partner in partners:
        blows.append(_another_hit(play, first, first.target))
        blows[-1].in_burst, blows[-1].found_awake = True, not was_out
        _land_partner(play, partner, blows[-1], None)
    knock_back_furthest(play, swing, blows, was_out)


def _land_partner(
    play: Play, partner: Swing, blow: Blow, shared: EffectRoll | None
) -> EffectRoll | None:
    """It meets his defences apart. Returns its dice, which the rest of an area then share."""
    play.trace.tell("lands-too", partner.attacker.name, partner.attack.name, blow.target)
    pool = damage_dice(partner, play.switches, play.trace)
    blow.dc = partner.attack.damage_class(pool)
    if shared is None and not activates(play, partner):
        blow.hit = False
        after_the_rolls(play, partner)
        return None
    alone = None if partner.attack.area else play.state.cast[blow.target]
    rolled = shared or roll_effect(play, partner, pool, alone)
    take_effect(
        play, partner, blow, with_earlier_rolls(partner, play.state.cast[blow.target], rolled)
    )
    after_a_hit(play, partner, play.state.cast[blow.target])
    if shared is None:
        after_the_rolls(play, partner)
    return rolled


def _another_hit(play: Play, first: Blow, target: str) -> Blow:
    blow = Blow(
        first.attacker, target, first.ocv, first.dcv, first.dc, first.dcv_hit, first.margin, True
    )
    play.outcome.blows.append(blow)
    return blow


def announce_area(play: Play, swing: Swing) -> None:
    event = "raises-wall" if swing.builds_a_wall() else "attacks-area"
    play.trace.tell(
        "makes-zone" if is_made_on_the_spot(swing) else event, swing.attacker.name, swing.title()
    )


def attack_area(play: Play, swing: Swing) -> None:
    """An area attack: one roll to hit the hex, and one of damage for everyone there."""
    cast, trace, names = play.state.cast, play.trace, swing.action.targets
    announce_area(play, swing)
    prepared = prepare(swing, cast[names[0]], play.switches, trace)
    first, pool = new_blow(prepared), prepared.pool
    play.outcome.blows.append(first)
    roll_to_hit(play, swing, first)
    on_target = first.hit
    if not is_made_on_the_spot(swing):
        trace.tell("hit" if on_target else "miss", swing.attacker.name)
    alone = cast[names[0]] if len(names) == 1 else None
    pool = dice_after_the_roll(swing, first, pool, play.switches, trace) if on_target else pool
    rolled = roll_effect(play, swing, pool, alone) if on_target else None
    land_area(play, swing, first, pool, rolled)


def land_area(play: Play, swing: Swing, first: Blow, pool: Pool, rolled: EffectRoll | None) -> None:
    """On each of its targets. With no roll of its dice, it has missed them all."""
    cast = play.state.cast
    caught: list[Blow] = []
    for name in swing.action.targets:
        blow = first if name == first.target else _another_hit(play, first, name)
        blow.hit = rolled is not None and is_caught(play, swing, blow, cast[name])
        cast[name].standing.in_cover = False
        if blow.hit:
            caught.append(blow)
            _land(play, swing, blow, pool, rolled)
    for partner in partners_of(swing):
        shared: EffectRoll | None = None
        for blow in caught if partner.attack.area else caught[:1]:
            shared = _land_partner(play, partner, _another_hit(play, blow, blow.target), shared)
            if shared is None:
                break


def _land(play: Play, swing: Swing, blow: Blow, pool: Pool, shared: EffectRoll | None) -> None:
    maneuver = swing.maneuver
    target = play.state.cast[blow.target]
    if not reaches(play, swing, target):
        return
    if swing.action.focus and not maneuver.disarm:
        _land_on_focus(play, swing, target, pool)
        return
    shields = shields_touched(swing, target)
    if maneuver.grab:
        grabs.seize(play, swing, target)
    elif swing.wrestles() and is_telekinesis(swing.attack):
        hold_with(swing.attacker, swing.attack.name, swing.attack.amount, play.state.now)
    if swing.strikes():
        play.offer_reactions(AFTER_THE_HIT, swing.action, [target.name])
        rolled = shared or roll_effect(play, swing, pool, target)
        take_effect(play, swing, blow, with_earlier_rolls(swing, target, rolled))
        if maneuver.id in ("move-by", "move-through"):
            recoil(play, swing, blow, rolled)
    _apply_maneuver(play, swing, target)
    after_a_hit(play, swing, target)
    for owner, shield, victim in shields:
        discharge(play, owner, shield, victim)


def _land_on_focus(play: Play, swing: Swing, target: Character, pool: Pool) -> None:
    if not accessible_focus(target, swing.action.subject):
        return
    if swing.maneuver.grab:
        grabs.wrest_focus(play, swing, target)
    else:
        strike_focus(play, swing, target, roll_effect(play, swing, pool))


def _apply_maneuver(play: Play, swing: Swing, target: Character) -> None:
    """What a hit does besides its dice."""
    who, maneuver = swing.attacker, swing.maneuver
    if maneuver.disarm:
        grabs.disarm(play, swing, target)
    if maneuver.shoves:
        shove(play, swing, target)
    if maneuver.bind:
        grabs.bind(play, swing, target)
    if maneuver.id == "rescue":
        play.trace.tell("rescued", target.name)
        target.standing.snatched_at = play.state.now
        break_contact(play, target)
        has_moved(play, target)
    if is_a_throw(swing):
        play.trace.tell("thrown", target.name)
        let_go(play, who)
        has_moved(play, target)
    if maneuver.throw or swing.action.throw:
        knock_down(play, target)
    if is_a_throw(swing):
        throw_to(play, swing, target)
    if maneuver.fall:
        knock_down(play, who)
    if maneuver.delaying and play.switches.delaying and put_first(play, who, target, delayed=True):
        play.trace.cite("delaying", who.name)
        play.trace.tell("delayed", target.name, who.name)

"""Why an attack cannot be made. What could not even be worked out comes first, and is firm."""

from typing import Final

from kayo.core.refusals import Refusal, switched_off
from kayo.games.hero.rules.character.condition import is_dead, is_entangled
from kayo.games.hero.rules.character.endurance import push_refusal
from kayo.games.hero.rules.combat.maneuvers import INTERCEPTS
from kayo.games.hero.rules.combat.swing import Swing, declared_swing, repeats_a_target
from kayo.games.hero.rules.damage.effect_dice import EXPLOSION
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.maneuvers.combining import link_refusal, partners_of
from kayo.games.hero.rules.maneuvers.haste import could_go_early
from kayo.games.hero.rules.maneuvers.refusals import (
    distance_refusal,
    hiding_refusal,
    wrong_variation,
)
from kayo.games.hero.rules.maneuvers.telekinesis import TELEKINETIC_MANEUVERS, is_telekinesis
from kayo.games.hero.rules.maneuvers.variations.areas import HOLE
from kayo.games.hero.rules.positions.aiming.measured import measured
from kayo.games.hero.rules.powers.adjusting.refusals import adjustment_refusal, works_on_the_dead
from kayo.games.hero.rules.powers.attacks import DAMAGE_SHIELD, RESTRAIN, WALL
from kayo.games.hero.rules.powers.mental.contact import reaches_unseen
from kayo.games.hero.rules.powers.restraints import restraint_refusal
from kayo.games.hero.rules.protection.immunities import solid_target_refusal, wall_refusal
from kayo.games.hero.rules.senses.searching import sight_refusal
from kayo.games.hero.rules.senses.zones import zone_refusal
from kayo.games.hero.rules.state import Action, Character, State
from kayo.games.hero.rules.talents.additions import additions_refusal
from kayo.games.hero.rules.talents.shields import hands_refusal
from kayo.games.hero.rules.tools.objects import broken_refusal, unfit_objects
from kayo.games.hero.rules.travel.charging import interception_refusal
from kayo.games.hero.rules.travel.run_ups import approached
from kayo.games.hero.rules.travel.throwing import sending_refusal
from kayo.games.hero.rules.turns.phases import absence, inability, lack_of, maneuver_refusal
from kayo.games.hero.rules.upkeep.attacking import gate_refusal

SEVERAL_BLOWS: Final = ("sweep", "rapid-fire", "prepared-arrows")
_AT_RANGE: Final = ("strike", "haymaker", "cover", "hipshot", "hurry", *SEVERAL_BLOWS)


def refusal(state: State, who: Character, action: Action) -> Refusal | None:
    on_the_way: Refusal | None = None
    if who.name in state.places or action.to or action.via:
        on_the_way = sending_refusal(state, declared_swing(who, action))
        state, action, blocked = approached(state, action)
        on_the_way = blocked or on_the_way or interception_refusal(state, who, action)
        if on_the_way is not None and on_the_way.firm:
            return on_the_way
    action = measured(state, action)
    on_the_map = None if action.measures is None else action.measures.refusal
    if on_the_map is not None and on_the_map.firm:
        return on_the_map
    swing = declared_swing(who, action)
    impossible = _wrong_targets(swing) or _wrong_options(swing) or wrong_variation(swing)
    impossible = impossible or unfit_objects(state, action.targets, swing.attack)
    if impossible:
        return Refusal(impossible, firm=True)
    return (
        _time_refusal(state, swing)
        or on_the_map
        or _aim_refusal(swing, state.switches)
        or _intercept_refusal(state, swing)
        or gate_refusal(state, swing, _uses_needed(swing))
        or adjustment_refusal(swing)
        or weapon_refusal(swing)
        or _partners_refusal(state, swing)
        or additions_refusal(state, swing)
        or push_refusal(swing)
        or _sweep_refusal(swing, state.switches)
        or _movement_refusal(swing)
        or on_the_way
        or wall_refusal(swing, state)
        or solid_target_refusal(swing, state)
        or _target_refusal(state, swing)
        or sight_refusal(state, swing)
        or zone_refusal(swing)
        or hiding_refusal(state, swing)
    )


def _time_refusal(state: State, swing: Swing) -> Refusal | None:
    who = swing.attacker
    late = maneuver_refusal(state, who, swing.maneuver)
    if late is not None and could_go_early(state, swing):
        return lack_of(state, who, swing.maneuver) or inability(state, who)
    return late


def _partners_refusal(state: State, swing: Swing) -> Refusal | None:
    for partner in partners_of(swing):
        name = partner.attack.name
        unusable = gate_refusal(state, partner, 1, swing.action.weapon) or weapon_refusal(partner)
        if unusable is not None:
            hint = "" if name in swing.action.also else " `alone` leaves a Linked power out."
            return Refusal(unusable.reason + hint)
    return link_refusal(swing)


def _wrong_targets(swing: Swing) -> str:
    who, targets, name = swing.attacker, swing.action.targets, swing.maneuver.id
    if name in ("squeeze", "throw") and targets != [who.standing.grabbing]:
        whom = targets[0] if targets else "anyone"
        return f"{who.name} has not grabbed {whom}; `grab TARGET {name}` does both at once."
    if not targets and not swing.maneuver.suppresses and not swing.is_at_a_place():
        return f"{swing.title()} needs a target."
    may_be_a_target = swing.helps() or swing.attack.area or swing.attack.is_for_its_user()
    if who.name in targets and not may_be_a_target:
        return f"{who.name} cannot be the target of {who.name}'s own attack."
    if swing.attack.area:
        if name not in ("strike", "haymaker", "hipshot", "hurry", "snap-shot", "strafe"):
            return f"{swing.attack.name} is an area attack, which is made by itself."
        return "List each target in the area once." if repeats_a_target(swing.action) else ""
    if swing.is_at_a_place():
        is_one_blow = not (name in SEVERAL_BLOWS or swing.maneuver.rolls_for_each())
        is_plain = is_one_blow and not (swing.maneuver.full_move or swing.maneuver.waits())
        return "" if is_plain else f"{swing.maneuver_title()} needs a target, and not a wall."
    if swing.maneuver.rolls_for_each():
        repeated = swing.maneuver.sprays and repeats_a_target(swing.action)
        return "A spray hits each target at most once; list each once." if repeated else ""
    if name == "prepared-arrows" and len(targets) != 2:
        return "Prepared Arrows are two shots: name two targets, or one twice."
    if name in SEVERAL_BLOWS and len(targets) < 2:
        return f"{swing.maneuver.title()} needs two targets or more, as in `{name} A,B`."
    if name not in SEVERAL_BLOWS and len(targets) > 1:
        several = "rapid-fire" if swing.attack.ranged else "sweep"
        return f"{swing.title()} has one target; `{several}` attacks several."
    return ""


def _wrong_options(swing: Swing) -> str:
    action, maneuver, attack = swing.action, swing.maneuver, swing.attack
    by_hand = maneuver.is_bare_handed() or swing.wrestles()
    if action.weapon and by_hand and not _is_telekinetic(swing):
        return f"{maneuver.title()} is made bare-handed; leave out `with=`."
    if (action.squeeze or action.throw) and (not maneuver.grab or maneuver.strikes):
        return "Only a plain grab can squeeze or throw at once."
    if action.shots > max(1, attack.autofire):
        return f"{swing.title()} fires at most {max(1, attack.autofire)} at a time."
    damaging = swing.strikes() and attack.does_body()
    if (action.aim or action.drift) and (
        not swing.strikes() or not attack.has_location() or attack.area
    ):
        return f"{swing.title()} has no hit location, and so cannot be aimed."
    if attack.has(DAMAGE_SHIELD):
        return (
            f"{attack.name} is a Damage Shield, which strikes by itself: `power {attack.name} on`."
        )
    if action.away and not attack.has(EXPLOSION) and not attack.has(HOLE):
        return f"{swing.title()} is no Explosion; leave out `away=`."
    if len(action.away) not in (0, 1, len(action.targets)) and not swing.is_at_a_place():
        return "`away=` takes one distance for each target, as in `A,B away=0,2`."
    if swing.builds_a_wall() and attack.mechanism not in (WALL, RESTRAIN):
        return "Only an Entangle can be built `as-wall`."
    if action.aim and action.drift:
        return "Use `aim=` or `drift=`, not both."
    if action.pull and not damaging:
        return f"{swing.title()} does no BODY, and so cannot be pulled."
    return ""


def _is_telekinetic(swing: Swing) -> bool:
    return is_telekinesis(swing.attack) and swing.maneuver.id in TELEKINETIC_MANEUVERS


def _aim_refusal(swing: Swing, switches: Switches) -> Refusal | None:
    action = swing.action
    if action.drift and not switches.drifting_aim:
        return switched_off("`drift=`", "drifting-aim")
    if (action.aim or action.drift) and not switches.hit_locations:
        return switched_off("Aiming at a location", "hit-locations")
    return None


def _intercept_refusal(state: State, swing: Swing) -> Refusal | None:
    clock = state.clock
    if swing.maneuver.id not in INTERCEPTS or clock is None:
        return None
    who, mover = swing.attacker, state.cast[swing.action.targets[0]]
    if state.now in (who.standing.acted_at, who.standing.moved_at):
        return Refusal(f"{who.name} has already moved or acted in this Segment (zone-of-control).")
    if mover.name != clock.up and mover.standing.moved_at != state.now:
        return Refusal(f"{mover.name} is not on the move; only whoever is up can be intercepted.")
    return None


def _uses_needed(swing: Swing) -> int:
    """The fewest charges that will do."""
    maneuver = swing.maneuver
    if swing.sprays_autofire():
        return swing.shots_sprayed()
    one_each = maneuver.id in SEVERAL_BLOWS or maneuver.blazes or maneuver.suppresses
    return max(1, len(swing.action.targets)) if one_each else 1


def weapon_refusal(swing: Swing) -> Refusal | None:
    who, attack, maneuver = swing.attacker, swing.attack, swing.maneuver
    if attack.name and attack.name in who.standing.dropped:
        return Refusal(f"{who.name} has dropped the {attack.name}; `pick-up` takes a half Phase.")
    if attack.name and attack.name == who.standing.bound_weapon:
        return Refusal(f"{who.name}'s {attack.name} is bound; `escape` frees it.")
    if maneuver.id == "prepared-arrows" and not attack.bow:
        return Refusal("Prepared Arrows need an attack that is tagged `bow`.")
    if maneuver.id == "rapid-fire" and attack.hand_to_hand():
        return Refusal("Rapid Fire needs `with=` a ranged attack; hand to hand, use `sweep`.")
    if maneuver.ranged and not attack.ranged:
        return Refusal(f"{maneuver.title()} needs `with=` a ranged attack.")
    at_range = maneuver.id in _AT_RANGE or maneuver.ranged or _is_telekinetic(swing)
    if not attack.hand_to_hand() and not at_range:
        return Refusal(f"{maneuver.title()} is hand to hand, and {attack.name} is not.")
    if maneuver.id == "move-by-grab" and swing.wrestles():
        return Refusal("A Move By Grab allows no squeeze or throw in the same Phase.")
    return distance_refusal(swing) or hands_refusal(swing)


def _sweep_refusal(swing: Swing, switches: Switches) -> Refusal | None:
    attack = swing.attack
    if swing.maneuver.id != "sweep":
        return None
    if attack.automatic and not switches.weapon_sweep:
        return switched_off(
            f"Sweeping with {attack.name}, instead of `rapid-fire`,", "weapon-sweep"
        )
    if not attack.hand_to_hand() and not attack.automatic:
        return Refusal(
            f"{attack.name} is not hand to hand or `automatic` (weapon-sweep); use `rapid-fire`."
        )
    if switches.weapon_sweep and not attack.name and repeats_a_target(swing.action):
        return Refusal("Only a weapon can sweep one target twice (weapon-sweep); add `with=`.")
    return None


def _movement_refusal(swing: Swing) -> Refusal | None:
    who = swing.attacker
    if is_entangled(who) and not swing.attack.mental:
        return restraint_refusal(who)
    if swing.maneuver.full_move and who.standing.grabbed_by:
        return Refusal(f"{who.name} is grabbed, and must `escape` before moving.")
    if swing.maneuver.full_move and who.standing.prone:
        return Refusal(f"{who.name} is prone, and must `stand` before moving.")
    return None


def _target_refusal(state: State, swing: Swing) -> Refusal | None:
    measures = swing.action.measures
    for name in swing.action.targets if measures is None else measures.targets:
        target = state.cast[name]
        if target.is_object:
            missing = broken_refusal(target)
        elif is_dead(target):
            missing = None if works_on_the_dead(swing) else Refusal(f"{name} is dead.")
        else:
            missing = absence(state, target)
            if missing is not None and reaches_unseen(swing, target):
                missing = None
        if missing is not None:
            return missing
    return None

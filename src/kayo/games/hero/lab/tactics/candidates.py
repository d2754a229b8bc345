"""The choices that a fighter weighs: the game's own candidates, and a few variations on them."""

from dataclasses import replace
from typing import Final

from kayo.games.hero.lab.repertoire import can_be_weighed
from kayo.games.hero.lab.tactics.pairs import ACTOR, ANOTHER, FRIENDS, TARGET, Pair
from kayo.games.hero.rules.character.condition import current, maneuver_of
from kayo.games.hero.rules.combat.swing import Swing, declared_swing
from kayo.games.hero.rules.moving.speeds import FLIGHT, RUNNING
from kayo.games.hero.rules.powers.attacks import DAMAGE
from kayo.games.hero.rules.powers.mental.levels import MIND_CONTROL
from kayo.games.hero.rules.state import Action
from kayo.games.hero.rules.travel.run_ups import velocity_after
from kayo.games.hero.rules.upkeep.gates.focus import focus_of
from kayo.games.hero.rules.verbs.declaration import Situation
from kayo.games.hero.rules.verbs.registry import VERBS

ORDER: Final = "attack your friends"


def _candidates(pair: Pair) -> list[Action]:
    """Every action that his verbs offer, whether or not he can take it just now."""
    others = [TARGET, ANOTHER]
    is_friendly = pair.relation == FRIENDS
    situation = Situation(
        pair.state, pair.actor, ACTOR, [] if is_friendly else others, others if is_friendly else []
    )
    verbs = [
        it for it in VERBS.known_to(pair.actor) if it.has_odds and not it.roll and not it.reactions
    ]
    found = {repr(it): it for verb in verbs for it in verb.actions_in(situation)}
    return [it for it in found.values() if it.targets[:1] == [TARGET]]


def attacks_to_weigh(pair: Pair, is_on_a_map: bool) -> list[Action]:
    found: list[Action] = []
    for action in _candidates(pair):
        swing = declared_swing(pair.actor, action)
        maneuver = swing.maneuver
        needs_a_map = maneuver.full_move or swing.attack.area
        if not _is_worth_trying(pair, swing) or (needs_a_map and not is_on_a_map):
            continue
        if swing.attack.kind == MIND_CONTROL:
            found.append(replace(action, order=ORDER))
        elif maneuver.full_move:
            found += _at_each_velocity(pair, action)
        elif maneuver.grab and not maneuver.strikes:
            found += [action, replace(action, squeeze=True)]
        else:
            found.append(action)
    return found


def is_plain(action: Action) -> bool:
    return action.verb == "strike" and not (action.push or action.aim or action.drift)


def _is_worth_trying(pair: Pair, swing: Swing) -> bool:
    action, maneuver, attack = swing.action, swing.maneuver, swing.attack
    # These wait for somebody else's move, or need the GM to say where everybody stands.
    is_timed = maneuver.waits() or maneuver.haste > 0 or maneuver.rolls_for_each()
    if is_timed or maneuver.ducks or maneuver.strafes or not can_be_weighed(attack):
        return False
    # A bind stops both weapons, and a grab on the move leaves no time to use it.
    if maneuver.bind or (maneuver.grab and maneuver.full_move):
        return False
    if attack.name and (attack.area or attack.mechanism != DAMAGE):
        return is_plain(action)
    if pair.profiles[0].fighter.conduct.no_kill and attack.killing and not attack.name:
        return False
    return not action.push or _would_push(pair, swing)


def _would_push(pair: Pair, swing: Swing) -> bool:
    """Pushing is a feat of will, which is not for one of a squad, or for a gadget."""
    is_a_gadget = not swing.uses_str() and bool(focus_of(pair.actor.sheet, swing.attack.name))
    return not pair.profiles[0].fighter.squad and not is_a_gadget


def _at_each_velocity(pair: Pair, action: Action) -> list[Action]:
    """Each has the fewest hexes of run-up that give its velocity, as its `amount`."""
    profile = pair.profiles[0]
    way = FLIGHT if profile.moves[FLIGHT] > profile.moves[RUNNING] else RUNNING
    fewest: dict[int, int] = {}
    for hexes in range(1, profile.run // profile.hex + 1):
        fewest.setdefault(velocity_after(pair.actor, way, hexes), hexes)
    velocities = list(fewest)
    if not maneuver_of(pair.actor, action.verb).velocity:
        return [replace(action, velocity=0, amount=1)] if velocities else []
    velocities = list(dict.fromkeys(velocities[1:2] + velocities[-1:]))  # a short run, and a long
    return [replace(action, velocity=it, amount=fewest[it]) for it in velocities]


def gentler(pair: Pair, action: Action) -> list[Action]:
    """Ways to make a plain blow with less risk of killing."""
    swing = declared_swing(pair.actor, action)
    if not is_plain(action) or not swing.attack.does_body():
        return []
    found = [replace(action, pull=True)]
    for thirds in (2, 1):
        if swing.attack.adds_str():
            found.append(replace(action, strength=current(pair.actor, "str") * thirds // 3))
        elif swing.attack.pool.dice * thirds >= 3:
            found.append(replace(action, dice=f"{swing.attack.pool.dice * thirds // 3}d6"))
    return found


def escapes_to_weigh(pair: Pair) -> list[Action]:
    verbs = [
        it for it in VERBS.known_to(pair.actor) if maneuver_of(pair.actor, it.blank.verb).escape
    ]
    bare = [it.begun_by(ACTOR) for it in verbs]
    return bare + [Action("escape", ACTOR, weapon=name) for name in pair.actor.sheet.attacks]

"""Using a power that is neither an attack nor switched: a ruling, or one given to another."""

from dataclasses import replace

from kayo.core.durations import spoken
from kayo.core.effects import TIME, Effect, Ends
from kayo.core.refusals import Refusal
from kayo.core.state import are_placed
from kayo.games.hero.rules.character.condition import is_dead
from kayo.games.hero.rules.character.lasting import add_effect
from kayo.games.hero.rules.combat.maneuvers import FULL_PHASE, HALF_PHASE, STRIKE
from kayo.games.hero.rules.combat.preparation import new_blow, prepare
from kayo.games.hero.rules.combat.swing import Swing
from kayo.games.hero.rules.combat.to_hit import roll_to_hit
from kayo.games.hero.rules.dice_pools import Pool
from kayo.games.hero.rules.points.power_prices import end_cost
from kayo.games.hero.rules.positions.aiming.reaching import line_refusal, reach_refusal
from kayo.games.hero.rules.positions.measuring import distance
from kayo.games.hero.rules.powers.attacks import Attack
from kayo.games.hero.rules.powers.power import RULING
from kayo.games.hero.rules.state import Action, Character, Play, SlowAction, State
from kayo.games.hero.rules.turns.phases import absence, begin_maneuver, spend, timing_refusal
from kayo.games.hero.rules.upkeep import extra_time, granting
from kayo.games.hero.rules.upkeep.actions.switching import announce, end_to_switch_on
from kayo.games.hero.rules.upkeep.frameworks import framework_refusal
from kayo.games.hero.rules.upkeep.gates.charges import CONTINUING
from kayo.games.hero.rules.upkeep.gates.checks import use_refusal
from kayo.games.hero.rules.upkeep.keeping_up import can_pay
from kayo.games.hero.rules.upkeep.using import (
    TIME_LIMIT,
    begin_using,
    makes_its_rolls,
    note_as_paid,
    pay_for_power,
)


def left_to_the_gm(who: Character) -> list[str]:
    """His powers that have no rule of their own, and are not rolled to hit."""
    powers = who.sheet.listed["powers"].values()
    return [it.name for it in powers if it.row().mechanism in (RULING, "none")]


def _is_forced(who: Character, name: str) -> bool:
    power = who.sheet.limited.get(name)
    return power is not None and power.word(granting.USABLE_ON_OTHERS) == granting.AS_ATTACK


def _end_of(who: Character, action: Action) -> int:
    """Whoever borrows a power pays for it himself."""
    name = action.subject
    if action.verb == "grant" and not _is_forced(who, name):
        return 0
    return end_cost(who.sheet.limited.get(name) or who.sheet.named[name], who.sheet.edition)


def _target_refusal(state: State, who: Character, action: Action) -> Refusal | None:
    name = action.subject
    if action.verb != "grant":
        return None
    target = state.cast[action.targets[0]]
    if target is who or target.is_object or is_dead(target):
        return Refusal(f"{name} is granted to another living character.", firm=True)
    holders = [it.name for it, _ in granting.grants_of(state, who, name)]
    if target.name in holders:
        return Refusal(f"{target.name} already has {name}.", firm=True)
    if holders and who.sheet.limited[name].word(granting.USABLE_ON_OTHERS) == granting.BY_ANOTHER:
        return Refusal(f'{holders[0]} has {name}; `take-back "{name}"` comes first.')
    if action.distance or who.sheet.limited[name].has("ranged"):
        return absence(state, target) or line_refusal(state, who, target.name)
    return absence(state, target) or reach_refusal(state, who, [target.name])


def refusal(state: State, who: Character, action: Action) -> Refusal | None:
    name = action.subject
    if name not in (granting.grantable(who) if action.verb == "grant" else left_to_the_gm(who)):
        return Refusal(f"{who.name} has no power {name} to {action.verb}.", firm=True)
    return (
        _target_refusal(state, who, action)
        or timing_refusal(state, who, HALF_PHASE)
        or extra_time.time_refusal(state, who, name, _is_forced(who, name))
        or use_refusal(state, who, name, action.targets, _end_of(who, action))
        or framework_refusal(state, who, name, also=who.standing.slot if state.clock else "")
    )


def perform(play: Play, who: Character, action: Action) -> None:
    """It takes a half Phase, and ends the Phase if it is an attack."""
    name = action.subject
    if _is_forced(who, name):
        begin_maneuver(play, who, STRIKE, action.targets[0])
    else:
        spend(play, who, FULL_PHASE if extra_time.takes_a_full_phase(who, name) else HALF_PHASE)
    if extra_time.comes_later(play.state, who, name):
        extra_time.begin_readying(play, who, name, SlowAction(action))
        begin_using(play, who, name, action.targets)
    else:
        announce(play, who, name)
        begin_using(play, who, name, action.targets)
        finish(play, who, action)
    pay_for_power(play, who, name, _end_of(who, action))


def finish(play: Play, who: Character, action: Action) -> None:
    if not makes_its_rolls(play, who, action.subject):
        return
    if action.verb == "grant":
        _grant(play, who, action)
    else:
        _leave_to_the_gm(play, who, action)


def _leave_to_the_gm(play: Play, who: Character, action: Action) -> None:
    """If the power lasts for a time, an effect on each target, or on him, counts it down."""
    name, power = action.subject, who.sheet.named[action.subject]
    play.trace.tell("uses-ruling", who.name, name)
    seconds = power.number(CONTINUING) or power.number(TIME_LIMIT)
    if seconds:
        for bearer in action.targets or [who.name]:
            add_effect(play.state.cast[bearer], Effect(name, who.name, (), Ends(TIME, seconds)))
        play.trace.tell("lasts-for", who.name, spoken(seconds))


def _grant(play: Play, who: Character, action: Action) -> None:
    name, target = action.subject, play.state.cast[action.targets[0]]
    power = who.sheet.limited[name]
    if not _is_forced(who, name):
        play.trace.tell("grants", who.name, name, target.name)
    elif _forces(play, who, action, target):
        note_as_paid(play, who, name)
    else:
        return
    copy = granting.give_power(play, who, power, target)
    pay_for_power(play, target, copy, end_to_switch_on(target, copy))


def _forces(play: Play, who: Character, action: Action, target: Character) -> bool:
    """An attack roll, hand to hand unless `range=` is given. A tag may make him immune."""
    name = action.subject
    # With no name, it does not make the power's rolls a second time.
    touch = Attack("", Pool(), ranged=action.distance > 0)
    if who.sheet.limited[name].has("ranged") and are_placed(play.state, who.name, target.name):
        action = replace(
            action, distance=action.distance or distance(play.state, who.name, target.name)
        )
        touch = Attack("", Pool(), ranged=True)
    swing = Swing(who, action, STRIKE, touch)
    play.trace.tell("attacks", who.name, target.name, name)
    blow = new_blow(prepare(swing, target, play.switches, play.trace))
    play.outcome.blows.append(blow)
    roll_to_hit(play, swing, blow)
    stopped = any(
        it in target.sheet.tags for it in who.sheet.limited[name].words(granting.STOPPED_BY)
    )
    if blow.hit and stopped:
        play.trace.tell("unhurt", target.name)
    return blow.hit and blow.target == target.name and not stopped


def keep_forcing(play: Play, who: Character) -> None:
    """As his Phase ends he pays for each power that he is forcing on others, or lets them go."""
    for name in granting.grantable(who):
        victims = len(granting.grants_of(play.state, who, name)) if _is_forced(who, name) else 0
        due = max(0, victims - who.standing.upkeep_paid.count(name))
        end = due * end_cost(who.sheet.limited[name], who.sheet.edition)
        if not can_pay(who, name, end, 0):
            granting.end_grants(play.state, who, name)
        elif end:
            play.trace.tell("keeps-up", who.name, name)
            pay_for_power(play, who, name, end, charges=0)


def take_back_refusal(state: State, who: Character, action: Action) -> Refusal | None:
    if not granting.grants_of(state, who, action.subject):
        return Refusal(f"Nobody has {who.name}'s {action.subject}.", firm=True)
    return None


def take_back(play: Play, who: Character, action: Action) -> None:
    play.trace.tell("takes-back", who.name, action.subject)
    granting.end_grants(play.state, who, action.subject)

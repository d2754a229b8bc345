"""Making an attack: each blow is prepared and then resolved, and then the END is paid."""

from typing import Final

from kayo.core.actions import BEFORE_THE_ROLL
from kayo.core.trace import SILENT
from kayo.games.hero.rules.character.condition import incapacity, is_halted
from kayo.games.hero.rules.character.endurance import (
    attack_cost,
    distance_run,
    exert,
    pay,
    pay_for_action,
    push,
)
from kayo.games.hero.rules.combat.blows import attack_area, burst_size, make_blow, shots_fired
from kayo.games.hero.rules.combat.hex_attacks import attack_hex
from kayo.games.hero.rules.combat.maneuvers import FULL_PHASE, INTERCEPTS
from kayo.games.hero.rules.combat.swing import Swing, damage_dice, declared_swing
from kayo.games.hero.rules.damage.effect_dice import effect_throw
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.maneuvers.combining import partners_of
from kayo.games.hero.rules.maneuvers.coordinating import note_stun, roll_teamwork
from kayo.games.hero.rules.maneuvers.haste import go_early
from kayo.games.hero.rules.maneuvers.readiness import cover, suppress
from kayo.games.hero.rules.moving.speeds import end_of_a_run
from kayo.games.hero.rules.positions.aiming.measured import as_typed, measured
from kayo.games.hero.rules.positions.aiming.zone_keeping import (
    remove_zones_and_walls,
)
from kayo.games.hero.rules.positions.typed_numbers import tell_typed_range, tell_typed_velocity
from kayo.games.hero.rules.protection.negation import after_negation
from kayo.games.hero.rules.rolls import THREE_DICE
from kayo.games.hero.rules.senses.searching import notice_mental_power
from kayo.games.hero.rules.state import NEVER, Action, Blow, Character, Haymaker, Play, SlowAction
from kayo.games.hero.rules.talents.additions import with_additions_that_work
from kayo.games.hero.rules.talents.alertness import with_surprise_checked
from kayo.games.hero.rules.travel.charging import Rewound, place_of_interception, run_in, run_out
from kayo.games.hero.rules.travel.run_ups import plan_run_up, with_velocity
from kayo.games.hero.rules.turns.interruptions import (
    has_moved,
    lose_aim,
    mark_moving,
)
from kayo.games.hero.rules.turns.phases import begin_maneuver, spend
from kayo.games.hero.rules.turns.simple_actions import roll_for
from kayo.games.hero.rules.upkeep.attacking import (
    after_the_rolls,
    note_use,
    pay_end_and_charges,
)
from kayo.games.hero.rules.upkeep.extra_time import begin_readying, comes_later

_BLOW_DICE: Final = (
    "hit",
    "dmg",
    "mult",
    "loc",
    "act",
    "kb",
    "impact",
    "block",
    "teamwork",
    "scatter",
)


def attack(play: Play, who: Character, action: Action) -> None:
    """An attack that others may react to. One that is itself a reaction is `make_attack`."""
    clock = play.state.clock
    if (
        clock is not None
        and clock.up != who.name
        and not go_early(play, declared_swing(who, action))
    ):
        return
    if who.name in play.state.places:
        _attack_from_his_place(play, who, action)
    else:
        _attack(play, who, measured(play.state, action))


def _attack_from_his_place(play: Play, who: Character, action: Action) -> None:
    """With the move that is part of it, if there is one."""
    state, earlier = play.state, len(play.outcome.blows)
    run, passed = plan_run_up(state, who, action), place_of_interception(state, who, action)
    tell_typed_velocity(play, who, action, run)
    if run is None:
        tell_typed_range(play, who, action)
    action = with_velocity(state, who, action, run)
    rewound = None if passed is None else Rewound(state, state.cast[action.targets[0]], passed)
    if run is None or run_in(play, who, action, run):
        _attack(play, who, measured(state, action))
    else:
        _stop_short(play, declared_swing(who, action))
    if run is not None:
        blows = [it for it in play.outcome.blows[earlier:] if it.attacker == who.name]
        run_out(play, who, action, run, blows)
    if rewound is not None:
        rewound.go_on(play)
    who.standing.path = []  # he has no velocity left


def _attack(play: Play, who: Character, action: Action) -> None:
    action = with_surprise_checked(play, action)
    if play.ask_for_reactions is not None and not is_delayed(play, action):
        swing = declared_swing(who, action)
        running = swing.maneuver.passes and not is_halted(who)
        able = not incapacity(who)
        if running:
            who.standing.moved_at = play.state.now
        play.offer_reactions(BEFORE_THE_ROLL, action, action.targets)
        if running and is_halted(who):
            _stop_short(play, swing)
            return
        if able and incapacity(who):
            # He was Covered, and the shot has come first.
            spend(play, who, FULL_PHASE)
            return
    if action.verb in INTERCEPTS:
        mark_moving(play, play.state.cast[action.targets[0]])
    make_attack(play, who, action)


def _stop_short(play: Play, swing: Swing) -> None:
    """His target's swing has stopped him, so he spends the Phase and makes no blow."""
    who = swing.attacker
    begin_maneuver(play, who, swing.maneuver, next(iter(swing.action.targets), ""))
    has_moved(play, who)
    play.trace.tell("stopped", who.name)
    pay_for_action(play, who, end_of_a_run(who, distance_run(swing.action)))
    exert(play, who)


def land_haymaker(play: Play, haymaker: Haymaker) -> None:
    action = measured(play.state, haymaker.action)
    swing = declared_swing(play.state.cast[action.actor], action)
    swing.pushed = haymaker.pushed
    play.offer_reactions(BEFORE_THE_ROLL, action, action.targets)
    play.dice.bring_back(haymaker.dice)
    if action.coordinate:
        swing.coordinated = roll_teamwork(play, swing, roll_for(swing.attacker, "teamwork"))
    earlier = len(play.outcome.blows)
    make_blows(play, swing)
    if swing.coordinated:
        note_stun(play, swing, play.outcome.blows[earlier:])
    play.dice.bring_back({})


def make_attack(play: Play, who: Character, action: Action) -> None:
    if action.using:
        action = with_additions_that_work(play, who, action)
    swing, state = declared_swing(who, action), play.state
    alone = len(set(action.targets)) == 1 and not swing.is_at_a_place()
    begin_maneuver(play, who, swing.maneuver, action.targets[0] if alone else "")
    if who.sheet.multipowers:
        who.standing.slot, who.standing.slot_dice = action.weapon, action.dice
    if swing.maneuver.full_move:
        who.standing.moved_at = state.now
        has_moved(play, who)
    if swing.maneuver.velocity and swing.maneuver.full_move and not distance_run(action):
        play.trace.tell("no-velocity", who.name)
    swing.pushed, push_end = push(play, who, action) if action.push else (0, 0)
    if action.coordinate and not is_delayed(play, action):
        swing.coordinated = roll_teamwork(play, swing, roll_for(who, "teamwork"))
    if swing.maneuver.suppresses:
        play.trace.tell("suppresses", who.name, swing.attack.name)
    made, shots, earlier = 1, 0, len(play.outcome.blows)
    if who.sheet.limited and comes_later(state, who, action.weapon):
        slow = SlowAction(as_typed(action), swing.pushed, _dice_for_later(play, swing))
        begin_readying(play, who, action.weapon, slow)
    elif action.verb == "haymaker" and state.clock is not None:
        state.clock.haymakers.append(
            Haymaker(as_typed(action), swing.pushed, state.now + 1, _dice_for_later(play, swing))
        )
        play.trace.tell("winds-up", who.name, action.at or [*as_typed(action).targets, ""][0])
    else:
        made = make_blows(play, swing)
    if action.weapon and (who.sheet.limited or who.sheet.slots):
        for used in [swing, *partners_of(swing)]:
            note_use(play, used)
    if not swing.maneuver.covers:
        shots = pay_for_attack(play, swing, made, push_end)
    if swing.maneuver.optional or swing.coordinated:
        _leave_ready(play, swing, play.outcome.blows[earlier:], shots)
    exert(play, who)


def _leave_ready(play: Play, swing: Swing, blows: list[Blow], shots: int) -> None:
    """What a Cover, Suppression Fire or a coordinated attack leaves for later."""
    who = swing.attacker
    hits = [blow for blow in blows if blow.hit and blow.attacker == who.name]
    if swing.coordinated:
        note_stun(play, swing, hits)
    if incapacity(who):
        return
    if swing.maneuver.covers and hits:
        cover(play, swing, hits[0])
    elif swing.maneuver.suppresses:
        suppress(who, swing.attack.name, shots - len(hits))


def _dice_for_later(play: Play, swing: Swing) -> dict[str, list[int]]:
    kept = play.dice.set_aside(_BLOW_DICE, swing.attacker.name)
    swing.begin_blow(play.state.cast[swing.action.targets[0]] if swing.action.targets else None)
    pool = damage_dice(swing, play.switches, SILENT)
    if "hit" in kept:
        THREE_DICE.insist("hit", kept["hit"])
    if "dmg" in kept and not swing.is_at_a_place():
        pool = after_negation(pool, play.state.cast[swing.action.targets[0]], swing.attack, SILENT)
        effect_throw(swing.attack, pool).insist("dmg", kept["dmg"])
    return kept


def is_delayed(play: Play, action: Action) -> bool:
    """Outside a fight there is no next Segment, so a Haymaker lands at once."""
    who = play.state.cast[action.actor]
    if who.sheet.limited and comes_later(play.state, who, action.weapon):
        return True
    return action.verb == "haymaker" and play.state.clock is not None


def make_blows(play: Play, swing: Swing) -> int:
    """Returns how many blows were made."""
    made, measures = 1, swing.action.measures
    if swing.attack.area and swing.attacker.standing.effects:
        remove_zones_and_walls(swing.attacker, swing.attack.name)
    if measures is not None and measures.is_at_a_place():
        attack_hex(play, swing, measures)
    elif swing.action.at and not swing.action.targets:
        play.trace.tell("lands-nowhere", swing.attacker.name, swing.title())
    elif swing.attack.area:
        attack_area(play, swing)
    else:
        for place, name in enumerate(swing.action.targets, 1):
            made = swing.place = place
            hit = make_blow(play, swing, play.state.cast[name])
            if place < len(swing.action.targets) and (
                ends_after(swing, hit, play.switches) or incapacity(swing.attacker)
            ):
                play.trace.tell("sweep-ends", swing.attacker.name, swing.maneuver_title())
                break
    if swing.attack.mental:
        notice_mental_power(play, swing)
    lose_aim(swing.attacker)
    if swing.attacker.sheet.limited:
        after_the_rolls(play, swing)
    if swing.maneuver.id != "rescue":
        for name in swing.action.targets:
            play.state.cast[name].standing.snatched_at = NEVER
    return made


def ends_after(swing: Swing, hit: bool, switches: Switches) -> bool:
    """Whether an attack of several blows stops at this one."""
    if hit or swing.maneuver.id == "prepared-arrows" or swing.maneuver.rolls_for_each():
        return False
    stepped = switches.stepped_sweep and swing.maneuver.id == "sweep"
    return not stepped or switches.stepped_sweep_miss == "ends"


def pay_for_attack(play: Play, swing: Swing, blows: int, push_end: int) -> int:
    """Returns the shots in each burst that he has paid for."""
    who, trace = swing.attacker, play.trace
    shots = shots_fired(swing)
    if swing.maneuver.suppresses:
        blows, shots = 1, burst_size(swing)
    elif swing.maneuver.sprays:
        blows, shots = 1, swing.shots_sprayed() if swing.sprays_autofire() else 1
    end = attack_cost(swing, blows, shots, push_end, play.switches, trace)
    if who.sheet.limited:
        pay_end_and_charges(play, swing, end, shots * blows, blows)
    else:
        pay(play, who, end)
    return shots

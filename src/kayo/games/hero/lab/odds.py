"""The exact odds of a Hero attack or roll."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from kayo.core.dice import Dice, Reading, Throw
from kayo.core.trace import SILENT
from kayo.errors import IllegalError
from kayo.games.hero.lab.blow import DamageTables, knocks_back
from kayo.games.hero.lab.dice import ways_of
from kayo.games.hero.lab.effect_odds import (
    EffectDone,
    add_effect_odds,
    effect_done,
    has_effect_roll,
)
from kayo.games.hero.lab.flights import Flights, can_be_followed
from kayo.games.hero.lab.left_out import TOO_MANY, left_out
from kayo.games.hero.lab.map_odds import area_odds, at_contact, measured_for_odds
from kayo.games.hero.lab.volley import Counting, volley
from kayo.games.hero.rules import referee
from kayo.games.hero.rules.character.automatons import loses_abilities
from kayo.games.hero.rules.character.condition import is_down, is_maneuver, maneuver_of, stance
from kayo.games.hero.rules.character.endurance import push
from kayo.games.hero.rules.circumstances import NATURAL
from kayo.games.hero.rules.combat.attack import attack
from kayo.games.hero.rules.combat.blows import shots_fired
from kayo.games.hero.rules.combat.swing import Swing, declared_swing
from kayo.games.hero.rules.combat.to_hit import autofire_hits, roll_needed
from kayo.games.hero.rules.maneuvers.combining import partners_of
from kayo.games.hero.rules.maneuvers.coordinating import roll_teamwork
from kayo.games.hero.rules.positions.aiming.measured import as_typed
from kayo.games.hero.rules.powers.attacks import BARE_HANDS, DAMAGE, RESTRAIN, SENSE
from kayo.games.hero.rules.powers.forms.summoning import bearing_on_a_summon
from kayo.games.hero.rules.protection.ablation import ABLATIVE
from kayo.games.hero.rules.protection.damage_shields import shields_touched
from kayo.games.hero.rules.protection.walls import walls_in_the_way
from kayo.games.hero.rules.rolls import margin, succeeds
from kayo.games.hero.rules.senses.zone_actions import images_believed
from kayo.games.hero.rules.state import Action, Blow, Outcome, Play, State
from kayo.games.hero.rules.talents.alertness import with_surprise_checked
from kayo.games.hero.rules.tools.hurling import HURL, as_a_strike
from kayo.games.hero.rules.turns.phases import begin_maneuver
from kayo.games.hero.rules.turns.simple_actions import roll_for
from kayo.games.hero.rules.turns.time_chart import TIME_CHART
from kayo.lab.enumerated_dice import EnumeratedDice
from kayo.lab.enumeration import (
    TooManyOutcomesError,
    WorkLimit,
    grouped,
    mean,
    merged,
    scratch,
    walk,
)
from kayo.lab.odds import Odds

_MOST_WORK = 10_000_000  # a few seconds
_SETUP_WORK = 1000
_ACTION_WORK = 200  # of performing a whole action once
# Rolls that nobody else's numbers come into.
_OWN = ("check", "learn", "train", "dive", "breakout", "power", "use")
# Rolls that come once the action has had its effect.
_AFTERWARDS = ("per", "forced", "shield", "loss", "bleed", "burn", "wound", "side")


def involved(state: State, action: Action) -> list[str]:
    """The actor, his targets, whoever covers them, and whoever is in a grab with any of those."""
    names = [action.actor, *action.targets, *as_typed(action).targets]
    if action.verb == "summon":
        names += bearing_on_a_summon(state, state.cast[action.actor])
    if action.verb == HURL and action.subject in state.cast:
        names.append(action.subject)
    names += [who.name for who in state.cast.values() if who.standing.ward in action.targets]
    # A Dispel needs the Active Points of whatever made the effects that its target bears.
    borne = [it for name in action.targets for it in state.cast[name].standing.effects]
    names += [it.source for it in borne if it.power and it.source in state.cast]
    if action.verb == "disbelieve":
        makers = [it.source for it in images_believed(state.cast[action.actor])]
        names += [name for name in makers if name in state.cast]
    for name in names:
        it = state.cast[name].standing
        tied = (it.grabbing, it.bound_to, *it.grabbed_by)
        names += [other for other in dict.fromkeys(tied) if other and other not in names]
    return list(dict.fromkeys(names))


def odds(state: State, action: Action) -> Odds:
    counting = Counting(WorkLimit(_MOST_WORK), DamageTables(), True, WorkLimit(_MOST_WORK))
    return counted_odds(state, action, counting)


def counted_odds(state: State, action: Action, counting: Counting) -> Odds:
    counting.limit.spend(_SETUP_WORK)
    whole, typed, action = state, action, measured_for_odds(state, action)
    state = scratch(state, involved(state, action))
    refusal = referee.refusal(state, action)
    if refusal is not None and refusal.stands(action.overruled):
        raise IllegalError(refusal.reason)
    if action.verb == HURL:
        action = as_a_strike(state, action)
    measures = action.measures
    for shot in [] if measures is None else measures.shots.values():
        if shot.hindrance:
            raise IllegalError(shot.hindrance)
    if measures is None or not measures.is_at_a_place():
        whole, swing = at_contact(whole, typed), _swing_on_the_map(state, action, typed)
        if swing is not None and can_be_followed(whole, swing):
            flights = Flights(whole, swing, counting.tables.landings.flown)
            counting = replace(counting, flights=flights)
        return _without_a_map(state, action, counting, whole)
    if measures.region is None or declared_swing(state.cast[action.actor], action).builds_a_wall():
        raise IllegalError("There are no odds for raising a wall on the map, or for breaking one.")
    return area_odds(
        whole,
        action,
        lambda it: _without_a_map(scratch(whole, involved(whole, it)), it, counting, whole),
    )


def _swing_on_the_map(state: State, action: Action, typed: Action) -> Swing | None:
    """With its `to=`, which measuring drops, and which can choose the way that knockback goes."""
    who = state.cast[action.actor]
    attacking = is_maneuver(who, action.verb) and maneuver_of(who, action.verb).attack
    return declared_swing(who, replace(action, to=typed.to)) if attacking else None


def _without_a_map(state: State, action: Action, counting: Counting, whole: State) -> Odds:
    """`state` has only those who are involved. `whole` tells who is on the map."""
    who = state.cast[action.actor]
    attacking = is_maneuver(who, action.verb) and maneuver_of(who, action.verb).attack
    if attacking and not action.targets:
        raise IllegalError("Name a target, to have the odds against him.")
    wounds = attacking and _wounds(declared_swing(who, action))
    if attacking and not wounds and any(map(_wounds, partners_of(declared_swing(who, action)))):
        raise IllegalError("For the odds of several powers, name the one that does damage first.")
    if wounds:
        found = _wounding(state, action, counting)
    else:
        found = _anything_else(state, action, attacking, counting.limit)
    if attacking and not found.left_out:
        found.left_out = left_out(whole, declared_swing(who, action))
    found.concerns = (
        [name for name in state.cast if name != who.name] if action.verb not in _OWN else []
    )
    if counting.flights:
        found.concerns += sorted(counting.flights.known.bystanders - {who.name, *found.concerns})
    # A Block is rolled on the defender's OCV, which a player is never told.
    if "hit" in found.own and any(stance(state.cast[name]).block for name in action.targets):
        found.harm = {"hit": found.own.pop("hit"), **found.harm}
    return found


def _wounds(swing: Swing) -> bool:
    return swing.strikes() and swing.attack.mechanism == DAMAGE and not swing.action.focus


def _play(state: State, action: Action, dice: Dice) -> tuple[Play, Swing]:
    twin = scratch(state, state.cast)
    swing = declared_swing(twin.cast[action.actor], action)
    return Play(twin, twin.switches, dice, SILENT, Outcome("")), swing


def _changes_between_hits(state: State, swing: Swing) -> bool:
    """Whether one hit can change what the next meets, in a way that a volley does not follow."""
    for name in swing.action.targets:
        target = state.cast[name]
        wears = any(armor.has(ABLATIVE) for armor in target.sheet.armor.values())
        wears = wears or loses_abilities(target)
        if wears or walls_in_the_way(swing, target) or shields_touched(swing, target):
            return True
    return False


def _wounding(state: State, action: Action, counting: Counting) -> Odds:
    if declared_swing(state.cast[action.actor], action).attack.area and action.targets[1:]:
        raise IllegalError("Ask about the targets of an area attack one at a time.")
    rolled_for = [state.cast[action.actor].sheet.named[name] for name in action.using]
    if any(it.has("activation") or it.has("requires") for it in rolled_for):
        raise IllegalError("There are no odds with a `using=` that needs a roll of its own.")
    if action.actor in action.targets:
        raise IllegalError("There are no odds for an attack on oneself.")
    several = (
        len(action.targets) > 1
        or state.cast[action.actor].sheet.attacks.get(action.weapon, BARE_HANDS).autofire
    )
    if several and any(state.cast[name].standing.grabbing for name in action.targets):
        raise TooManyOutcomesError("Against someone who has a foe in a grab, ask about one blow.")

    swing = declared_swing(state.cast[action.actor], action)
    if (several or partners_of(swing)) and _changes_between_hits(state, swing):
        raise TooManyOutcomesError(
            "Each of those hits can change what the next one meets, so ask about one hit."
        )

    if not any(knocks_back(state, it) for it in [swing, *partners_of(swing)]):
        return _of_volleys(state, action, counting, knockback=False)
    try:
        return _of_volleys(state, action, counting, knockback=True)
    except TooManyOutcomesError:
        found = _of_volleys(state, action, counting, knockback=False)
        found.left_out = [TOO_MANY]
        return found


def _of_volleys(state: State, action: Action, counting: Counting, knockback: bool) -> Odds:
    def first_rolls(dice: Dice) -> tuple[bool, bool, int, bool]:
        """Whether it surprises and ambushes, the points pushed, and whether he is coordinated."""
        play, who = Play(state, state.switches, dice, SILENT, Outcome("")), state.cast[action.actor]
        made, points = with_surprise_checked(play, action), push(play, who, action)[0]
        swing, teamwork = declared_swing(who, action), roll_for(who, "teamwork")
        coordinated = action.coordinate > 0 and roll_teamwork(play, swing, teamwork)
        return made.surprise, made.ambush, points, coordinated

    volleys = []
    for (surprise, ambush, points, coordinated), chance in walk(first_rolls, ways_of).items():
        play, swing = _play(state, replace(action, surprise=surprise, ambush=ambush), Dice())
        begin_maneuver(play, swing.attacker, swing.maneuver, "")
        swing.pushed, swing.coordinated = points, coordinated
        volleys.append((volley(play.state, swing, counting, knockback), chance))
    tallies = merged(
        (it, chance * then) for each, chance in volleys for it, then in each.tallies.items()
    )
    harm = {
        "stunned": mean(tallies, lambda it: it.stunned),
        "out": mean(tallies, lambda it: it.out),
        "mean_stun": sum((each.mean_stun * chance for each, chance in volleys), Fraction()),
        "mean_body": sum((each.mean_body * chance for each, chance in volleys), Fraction()),
    }
    found = Odds({"hit": mean(tallies, lambda it: it.hit)}, harm)
    if all(state.cast[name].is_object for name in action.targets):
        found.harm = {"broken": harm["out"], "mean_body": harm["mean_body"]}
    elif counting.distribution and len(set(action.targets)) == 1:
        found.measure = "STUN"
        found.distribution = dict(sorted(merged((it.stun, p) for it, p in tallies.items()).items()))
    return found


class _Ending(NamedTuple):
    hit: bool
    success: bool | None
    time: str | None
    felled: bool
    effect: EffectDone | None


class _WholeAction:
    """Plays an action out, once for each way of rolling that can make a difference to its odds."""

    def __init__(self, state: State, action: Action, attacking: bool, limit: WorkLimit) -> None:
        self._state, self._action, self._limit = state, action, limit
        self._swing = declared_swing(state.cast[action.actor], action) if attacking else None
        self._outcome = Outcome("")
        self._dice = EnumeratedDice(self.ways)

    def run(self, dice: EnumeratedDice) -> _Ending:
        self._limit.spend(_ACTION_WORK)
        twin, action = scratch(self._state, self._state.cast), self._action
        self._dice = dice
        if self._swing is None:
            outcome = referee.perform(twin, action, dice, SILENT)
        else:
            outcome = self._outcome = Outcome(action.actor)
            attack(
                Play(twin, twin.switches, dice, SILENT, outcome), twin.cast[action.actor], action
            )
        hits = [it for it in outcome.blows if it.hit and it.attacker == action.actor]
        felled = any(is_down(twin.cast[it.target]) for it in hits)
        swing = self._swing
        done = effect_done(twin, swing, outcome) if swing and has_effect_roll(swing) else None
        return _Ending(bool(hits), outcome.success, outcome.time, felled, done)

    def ways(self, purpose: str, throw: Throw) -> Mapping[Reading, int]:
        if purpose in _AFTERWARDS:
            return {(throw.size, 0): 1}
        swing, ways = self._swing, ways_of(purpose, throw)
        if swing is None:
            return ways
        if purpose == "impact" and knocks_back(self._state, swing):
            return {(0, 0): 1}  # the reply says that this is left out
        one_target = len(set(swing.action.targets)) == 1
        if purpose == "dmg" and one_target and swing.attack.mechanism in (SENSE, RESTRAIN):
            return grouped(ways, lambda reading: None)  # no amount of these fells anybody
        is_plain = not swing.attack.area and NATURAL not in swing.attacker.own_rules.depending
        if purpose == "hit" and not self._is_defended() and is_plain:
            return grouped(ways, partial(_hits_made, swing, self._outcome.blows[-1]))
        one_contest = swing.maneuver.disarm != swing.maneuver.bind
        if one_contest and purpose == self._dice.latest_purpose() == "contest":
            first = self._dice.latest_reading()
            return grouped(ways, lambda second: (second < first, second == first))
        return ways

    def _is_defended(self) -> bool:
        """A Block or an Interpose depends on the very number that is rolled to hit."""
        return any(stance(it).block or it.standing.ward for it in self._state.cast.values())


def _hits_made(swing: Swing, blow: Blow, roll: Reading) -> int:
    needed = roll_needed(blow)
    if not succeeds(roll[0], needed):
        return 0
    return autofire_hits(shots_fired(swing), margin(roll[0], needed))


def _anything_else(state: State, action: Action, attacking: bool, limit: WorkLimit) -> Odds:
    """These have few enough paths to be played out whole."""
    whole = _WholeAction(state, action, attacking, limit)
    ends, found = walk(whole.run, whole.ways), Odds()
    if attacking:
        found.own["hit"], out = mean(ends, lambda it: it.hit), mean(ends, lambda it: it.felled)
        found.harm = {"stunned": out, "out": out, "mean_stun": Fraction(), "mean_body": Fraction()}
    if any(it.success is not None for it in ends):
        share = found.own if action.verb in _OWN else found.harm
        share["success"] = mean(ends, lambda it: bool(it.success))
    done = merged((it.effect, chance) for it, chance in ends.items() if it.effect is not None)
    if done:
        add_effect_odds(found, state, declared_swing(state.cast[action.actor], action), done)
    if action.verb == "learn":
        times = merged((it.time, chance) for it, chance in ends.items())
        found.measure = "time"
        found.distribution = {name: times[name] for name, _ in TIME_CHART if name in times}
    return found

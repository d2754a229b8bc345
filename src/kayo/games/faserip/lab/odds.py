"""The exact odds of a FASERIP attack or FEAT. With four colours to a roll, each path is played."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from kayo.core.dice import Dice, Reading, Throw
from kayo.core.trace import SILENT
from kayo.errors import IllegalError
from kayo.games.faserip.rules import referee
from kayo.games.faserip.rules.character.condition import is_dead, is_out
from kayo.games.faserip.rules.character.effects import (
    holders_of,
    spell_effects,
)
from kayo.games.faserip.rules.character.sheet import GUN
from kayo.games.faserip.rules.combat.columns import ATTACKS, CHECKS
from kayo.games.faserip.rules.combat.swing import USE, declared_swing, has_studied, power_in_use
from kayo.games.faserip.rules.feats import ColorRoll
from kayo.games.faserip.rules.positions import reaching
from kayo.games.faserip.rules.positions.figures import finders_of_the_invisible, is_secret
from kayo.games.faserip.rules.powers.using import helps
from kayo.games.faserip.rules.ranks import COLORS, RED
from kayo.games.faserip.rules.state import Action, Character, State
from kayo.games.faserip.rules.tools.hurling import HURL
from kayo.games.faserip.rules.tools.objects import is_broken
from kayo.games.faserip.rules.turns.interruptions import held_by_him
from kayo.lab.enumeration import Chances, WorkLimit, grouped, mean, merged, scratch, walk
from kayo.lab.odds import Odds

_ACTION_WORK = 200  # what playing one path counts for against a `WorkLimit`


class _End(NamedTuple):
    hit: bool
    success: bool | None
    color: int | None
    damage: int
    stunned: bool
    out: bool
    dying: bool
    shooter_stunned: bool
    shooter_out: bool
    thrown: bool
    broke: bool  # an object
    took_effect: bool | None  # for a power that does no damage


def ways_of(wall: bool, purpose: str, throw: Throw) -> Mapping[Reading, int]:
    """How long anybody stays unconscious changes none of these odds."""
    if not isinstance(throw, ColorRoll):
        return {(1, 0): 1}
    ways = {(first, 0): beyond - first for first, beyond in pairwise([*throw.starts, 101])}
    if purpose not in CHECKS or len(ways) != len(COLORS):
        return ways
    effects = dict(zip(ways, CHECKS[purpose].effects, strict=True))
    if purpose == "slam" and not wall:
        # With nothing to hit, it matters only whether he is moved at all.
        unmoved = CHECKS[purpose].effects[RED]
        return grouped(ways, lambda roll: effects[roll] == unmoved)
    return grouped(ways, effects.__getitem__)


def scratch_on_the_map(state: State, names: Iterable[str]) -> State:
    twin: State = scratch(state, dict.fromkeys([*names, *finders_of_the_invisible(state)]))
    if state.places:
        twin.map = state.map
        twin.places = {name: state.places[name] for name in twin.cast if name in state.places}
        for name, who in twin.cast.items():
            who.hidden = state.cast[name].hidden
    return twin


def _caught(state: State, action: Action) -> list[str]:
    """A player character's odds leave out those whom he does not know to be in the area."""
    who = state.cast[action.actor]
    swing = declared_swing(who, action)
    if reaching.aim_refusal(state, swing) is not None:
        return []
    names = reaching.with_those_caught(state, swing).targets
    return [name for name in names if not (who.pc and is_secret(state, state.cast[name]))]


def involved(state: State, action: Action) -> list[str]:
    """Everyone whose state can change the odds: the two sides, their casters and their holds."""
    names = [action.actor, *action.targets]
    if action.verb == HURL and action.subject in state.cast:
        names.append(action.subject)
    casters = [
        who.name
        for who in state.cast.values()
        if any(spell.subject in names for spell in spell_effects(who))
    ]
    holders = [holder for name in names for holder in holders_of(state.cast[name])]
    held = [who.name for who in held_by_him(state, state.cast[action.actor])]
    found = names + casters + holders + held
    sources = [it.source for name in found for it in state.cast[name].standing.effects]
    return list(dict.fromkeys(found + [name for name in sources if name in state.cast]))


def _ends(
    state: State, action: Action, defence: Action | None, limit: WorkLimit | None
) -> Chances[_End]:
    def run(dice: Dice) -> _End:
        if limit is not None:
            limit.spend(_ACTION_WORK)
        twin = scratch_on_the_map(state, state.cast)
        if defence is not None:
            referee.perform(twin, defence, dice, SILENT)
        outcome = referee.perform(twin, action, dice, SILENT)
        landed = [twin.cast[it.target] for it in outcome.blows if it.effect != "miss"]
        effects = [it.success for it in outcome.blows if it.success is not None]
        return _End(
            bool(landed),
            None if outcome.feat is None else outcome.feat.success,
            None if outcome.feat is None or outcome.blows else outcome.feat.color,
            sum(it.damage for it in outcome.blows),
            any(who.standing.stunned_for or is_out(who) for who in landed),
            any(map(is_out, landed)),
            any(who.standing.dying or is_dead(who) for who in landed),
            twin.cast[action.actor].standing.stunned_for > 0,
            is_out(twin.cast[action.actor]),
            outcome.judo == "thrown",
            any(who.is_object and is_broken(who) for who in landed),
            any(effects) if effects else None,
        )

    return walk(run, partial(ways_of, bool(action.wall or state.places)))


def odds(
    state: State, action: Action, defence: Action | None = None, limit: WorkLimit | None = None
) -> Odds:
    who = state.cast[action.actor]
    power = power_in_use(who, action)
    uses_on_a_foe = action.verb == USE and power is not None and not helps(power)
    is_an_attack = action.verb in ATTACKS or uses_on_a_foe
    if is_an_attack and action.targets:
        studied = has_studied(state, declared_swing(who, action), state.cast[action.targets[0]])
        action = replace(action, studied=studied)
    caught = _caught(state, action) if is_an_attack and state.places else []
    # How far he can charge depends on the round, which the scratch state does not know.
    is_a_run = action.verb == "charge" and who.name in state.places
    refusal = reaching.refusal(state, declared_swing(who, action)) if is_a_run else None
    state = scratch_on_the_map(
        state, involved(state, replace(action, targets=action.targets + caught))
    )
    refusal = referee.refusal(state, action) or refusal
    if refusal is not None and refusal.stands(action.overruled):
        raise IllegalError(refusal.reason)
    ends, found = _ends(state, action, defence, limit), Odds()
    concerns = [name for name in state.cast if name != who.name]
    on_objects = action.targets and all(state.cast[name].is_object for name in action.targets)
    if on_objects and (is_an_attack or action.verb == HURL):
        return Odds(harm={"broken": mean(ends, lambda it: it.broke)}, concerns=concerns)
    if is_an_attack or action.verb in ("squeeze", HURL):
        return replace(_of_an_attack(ends, who, action), concerns=concerns)
    if any(it.success is not None for it in ends):
        found.own["success"] = mean(ends, lambda it: bool(it.success))
    if all(it.color is not None for it in ends):
        colors = merged((it.color, chance) for it, chance in ends.items())
        found.measure = "colour"
        found.distribution = {name: colors[at] for at, name in enumerate(COLORS) if at in colors}
    return found


def _of_an_attack(ends: Chances[_End], who: Character, action: Action) -> Odds:
    found = Odds(measure="damage")
    # Whether Judo stops it depends on the defender's Strength.
    judo = mean(ends, lambda it: it.thrown)
    (found.harm if judo else found.own)["hit"] = mean(ends, lambda it: it.hit)
    found.harm |= {
        "stunned": mean(ends, lambda it: it.stunned),
        "out": mean(ends, lambda it: it.out),
        "dying": mean(ends, lambda it: it.dying),
        "mean_damage": mean(ends, lambda it: it.damage),
    }
    if judo:
        found.harm["thrown"] = judo
    if any(it.took_effect is not None for it in ends):
        found.harm["takes_effect"] = mean(ends, lambda it: bool(it.took_effect))
    if action.attacks > 1:
        found.own["success"] = mean(ends, lambda it: bool(it.success))
    if action.power and who.sheet.powers[action.power].kind == GUN:
        found.own["shooter_stunned"] = mean(ends, lambda it: it.shooter_stunned)
        found.own["shooter_out"] = mean(ends, lambda it: it.shooter_out)
    found.distribution = dict(sorted(merged((it.damage, p) for it, p in ends.items()).items()))
    return found

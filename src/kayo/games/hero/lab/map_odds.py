"""The odds of an attack on a map. An area's are those of each place where it may land."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from kayo.core.dice import Dice
from kayo.core.refusals import insist
from kayo.core.trace import SILENT
from kayo.errors import IllegalError
from kayo.games.hero.lab.dice import ways_of
from kayo.games.hero.rules.character.condition import is_maneuver, maneuver_of
from kayo.games.hero.rules.circumstances import natural_that_matters
from kayo.games.hero.rules.combat.hex_attacks import roll_at_the_hex
from kayo.games.hero.rules.combat.preparation import new_blow, prepare
from kayo.games.hero.rules.combat.swing import declared_swing
from kayo.games.hero.rules.positions.aiming.catching import as_it_lands, scattered
from kayo.games.hero.rules.positions.aiming.measured import measured
from kayo.games.hero.rules.positions.figures import is_secret
from kayo.games.hero.rules.senses.searching import with_line_measured
from kayo.games.hero.rules.state import Action, Outcome, Play, State
from kayo.games.hero.rules.tools.hurling import HURL, as_a_strike
from kayo.games.hero.rules.travel import sheltering
from kayo.games.hero.rules.travel.charging import interception_refusal
from kayo.games.hero.rules.travel.moves import names_a_place
from kayo.games.hero.rules.travel.run_ups import approached, run_up_refusal
from kayo.games.hero.rules.travel.throwing import sending_refusal
from kayo.games.hero.rules.turns.phases import begin_maneuver
from kayo.lab.enumeration import merged, scratch, walk
from kayo.lab.odds import Odds

_FACES = range(1, 7)


def measured_for_odds(state: State, action: Action) -> Action:
    """The odds are worked out with no map, so the action has to carry all that the map says."""
    who = state.cast[action.actor]
    if not state.places and not action.at:
        return action
    if action.verb in ("perceive", "locate"):
        return with_line_measured(state, action)
    if action.verb == HURL and action.subject in state.cast:
        strike = measured(state, as_a_strike(state, action))
        return replace(strike, verb=HURL, standard=action.standard, amounts=action.amounts)
    if action.verb == "move" and names_a_place(action):
        raise IllegalError("There are no odds for a move on the map.")
    if action.verb == sheltering.DIVE and action.to:
        insist(run_up_refusal(state, who, action), action.overruled)
        plan = sheltering.plan_defence(state, who, action)
        assert plan is not None
        insist(plan.refusal, action.overruled)
        return replace(action, to="", distance=sheltering.length_of_dive(who, plan))
    if not is_maneuver(who, action.verb) or not maneuver_of(who, action.verb).attack:
        return action
    insist(sending_refusal(state, declared_swing(who, action)), action.overruled)
    state, action, blocked = approached(state, action)
    insist(blocked or interception_refusal(state, who, action), action.overruled)
    return measured(state, replace(action, to="", via=[]))


def at_contact(state: State, action: Action) -> State:
    """With the attacker at the end of any move that is part of the attack."""
    who = state.cast[action.actor]
    attacks = is_maneuver(who, action.verb) and maneuver_of(who, action.verb).attack
    return approached(state, action)[0] if attacks and state.places else state


def _subject(state: State, action: Action) -> str:
    """Whom the odds of an area are for: whoever was named, or else the first foe who is in it."""
    assert action.measures is not None
    side, named = state.cast[action.actor].side, action.measures.targets
    if named[1:]:
        raise IllegalError("Ask about the targets of an area attack one at a time.")
    inside = [state.cast[it] for it in action.targets if it != action.actor]
    seen = sorted((it for it in inside if not is_secret(it)), key=lambda it: it.side == side)
    if not named and not seen:
        raise IllegalError("Nobody else is in that area, so it has no odds.")
    return named[0] if named else seen[0].name


def _hexes_off(state: State, action: Action) -> dict[tuple[int | None, int], Fraction]:
    """Each with the roll to hit, where that can matter to the damage."""

    def roll(dice: Dice) -> tuple[int | None, int]:
        twin = scratch(state, [action.actor])
        play = Play(twin, twin.switches, dice, SILENT, Outcome(""))
        swing = declared_swing(twin.cast[action.actor], action)
        begin_maneuver(play, swing.attacker, swing.maneuver, "")
        blow = new_blow(prepare(swing, swing.attacker, twin.switches, SILENT))
        off = roll_at_the_hex(play, swing, blow)
        return off, natural_that_matters(twin.switches.own_rules, swing.natural)

    return dict(walk(roll, ways_of))


def _landings(state: State, action: Action, name: str) -> list[tuple[Action, Fraction]]:
    """Each different way in which it can catch him, as an attack on him that needs no roll."""
    assert action.measures is not None
    assert action.measures.region is not None
    swing, aimed = declared_swing(state.cast[action.actor], action), action.measures.region
    regions = merged(
        ((scattered(state, aimed, off, face), natural), chance / len(_FACES))
        for (off, natural), chance in _hexes_off(state, action).items()
        if off is not None
        for face in _FACES
    )
    found: dict[object, tuple[Action, Fraction]] = {}
    for (region, natural), chance in regions.items():
        landed = as_it_lands(state, swing, region, name)
        if name in landed.targets and landed.measures is not None:
            measures = landed.measures
            measures.region, measures.has_landed, measures.natural = None, True, natural
            at = min(landed.targets.index(name), len(landed.away) - 1)
            alone = replace(
                landed, targets=[name], away=landed.away[at : at + 1], measures=measures
            )
            key = (tuple(alone.away), tuple(measures.walls[name]), natural)
            found[key] = alone, chance + found.get(key, (alone, Fraction()))[1]
    return list(found.values())


def area_odds(state: State, action: Action, count: Callable[[Action], Odds]) -> Odds:
    """`count` gives the odds of one landing. Wherever else it lands, it does nothing to him."""
    name = _subject(state, action)
    parts = [(count(it), chance) for it, chance in _landings(state, action, name)]
    if not parts:
        raise IllegalError(f"That cannot reach {name}, wherever it lands.")
    found, missed = parts[0][0], Fraction(1) - sum(chance for _, chance in parts)
    own = merged((key, p * chance) for it, chance in parts for key, p in it.own.items())
    harm = merged((key, p * chance) for it, chance in parts for key, p in it.harm.items())
    spread = [(int(key), p * chance) for it, chance in parts for key, p in it.distribution.items()]
    found.own, found.harm = dict(own), dict(harm)
    found.left_out = list(dict.fromkeys(note for it, _ in parts for note in it.left_out))
    if spread:
        found.distribution = dict(sorted(merged([*spread, *[(0, missed)] * bool(missed)]).items()))
    return found


def on_its_map(state: State, names: list[str]) -> State:
    """A scratch copy of those characters. On a map, everybody there may be in the way."""
    if not any(name in state.places for name in names):
        return scratch(state, names)
    twin = scratch(state, dict.fromkeys([*names, *state.places]))
    twin.map, twin.places = state.map, dict(state.places)
    for name, who in twin.cast.items():
        who.hidden = state.cast[name].hidden
    return twin

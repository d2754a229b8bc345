"""Trying out the reactions to an attack, and the ways out of a hold."""

from dataclasses import replace
from typing import Final

from kayo.core.actions import BEFORE_THE_ROLL
from kayo.core.trace import SILENT
from kayo.games.hero.lab.tactics.candidates import escapes_to_weigh
from kayo.games.hero.lab.tactics.hits import Hit
from kayo.games.hero.lab.tactics.matchups import Matchup
from kayo.games.hero.lab.tactics.pairs import ACTOR, SAMPLES, TARGET, Pair
from kayo.games.hero.lab.tactics.plans import Answer, Plan
from kayo.games.hero.rules.character.condition import is_entangled, maneuver_of
from kayo.games.hero.rules.character.lasting import ENTANGLED, strength_of_effect
from kayo.games.hero.rules.combat.preparation import new_blow, prepare
from kayo.games.hero.rules.combat.swing import declared_swing
from kayo.games.hero.rules.combat.to_hit import roll_to_hit
from kayo.games.hero.rules.state import Action, Trigger
from kayo.games.hero.rules.verbs.declaration import Situation
from kayo.games.hero.rules.verbs.defences import LATE_DEFENCES
from kayo.games.hero.rules.verbs.registry import VERBS
from kayo.lab.dice import SampleDice
from kayo.lab.worth import share

# A Block and the blow are two rolls, which take more samples than one.
_SAMPLES_OF_A_ROLL: Final = 72
# The one that hurts least, and the one that is most often armored.
_LOCATIONS_OFFERED: Final = ("hands", "chest")


def answers_to(plan: Plan) -> list[Answer]:
    """The target's own reactions, the best first."""
    if plan.answers is None:
        actor, target = plan.pair.profiles
        pair = Pair(plan.pair.state.switches, actor, target, plan.pair.relation)
        pair.dice = SampleDice(_SAMPLES_OF_A_ROLL)
        trigger = Trigger(BEFORE_THE_ROLL, plan.action, [TARGET])
        choices = VERBS.legal_choices(Situation(pair.state, pair.target, TARGET, trigger=trigger))
        defences = [
            each
            for it in choices
            if _is_a_defence(pair, it.action)
            for each in _variations(it.action)
        ]
        usual = _chance_to_land(pair, plan, None) if defences else 0.0
        found = [Answer(it, _lets_through(pair, plan, it, usual)) for it in defences if usual]
        plan.answers = sorted(found, key=lambda it: it.lets_through)
    return plan.answers


def _is_a_defence(pair: Pair, action: Action) -> bool:
    return action.verb == "power" or not maneuver_of(pair.target, action.verb).attack


def _variations(defence: Action) -> list[Action]:
    if defence.verb != "interposing-block":
        return [defence]
    return [replace(defence, subject=it) for it in _LOCATIONS_OFFERED]


def _lets_through(pair: Pair, plan: Plan, defence: Action, usual: float) -> float:
    part = _chance_to_land(pair, plan, defence) / usual
    if defence.verb == "power" or defence.verb in LATE_DEFENCES:
        bare, full = plan.hits[0], pair.profiles[1].stun
        alike = Pair(pair.state.switches, pair.profiles[0], pair.profiles[1], pair.relation)
        softened = Hit(alike, plan.action, bare.pool, plan.swing.pushed)
        softened.measure(defence)
        whole = share(bare.harm, full, bare.phases)
        part *= share(softened.harm, full, softened.phases) / whole if whole > 0.0 else 1.0
    return part


def _chance_to_land(pair: Pair, plan: Plan, defence: Action | None) -> float:
    """Of the first blow."""
    landed = 0
    for sample in range(_SAMPLES_OF_A_ROLL):
        play = pair.afresh(sample)
        if defence is not None:
            pair.tries(defence)
        swing = declared_swing(pair.actor, plan.action)
        blow = new_blow(prepare(swing, pair.target, play.switches, SILENT))
        roll_to_hit(play, swing, blow)
        landed += int(blow.hit and not blow.blocked)
    return landed / _SAMPLES_OF_A_ROLL


def way_out(matchup: Matchup) -> Answer:
    """The actor's best way out of an Entangle or a hold, and the chance that it fails."""
    if matchup.way_out is None:
        pair, most = matchup.pair, -1.0
        matchup.way_out = Answer(Action("escape", ACTOR), 1.0)
        pair.afresh(0)
        for action in [it for it in escapes_to_weigh(pair) if pair.allows(it)]:
            freed, worn = 0, 0
            for sample in range(SAMPLES):
                pair.afresh(sample)
                body = strength_of_effect(pair.actor, ENTANGLED)
                pair.tries(action)
                freed += int(not is_entangled(pair.actor) and not pair.actor.standing.grabbed_by)
                worn += body - strength_of_effect(pair.actor, ENTANGLED)
            if freed + worn / 10 > most:
                matchup.way_out, most = Answer(action, 1.0 - freed / SAMPLES), freed + worn / 10
        matchup.way_out.is_hopeless = most <= 0.0
    return matchup.way_out

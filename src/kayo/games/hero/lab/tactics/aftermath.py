"""What a hit leaves behind, found by running the clock on until its victim is rid of it.

So a Flash, an Entangle, a grab, a Drain and a poison are all valued in the same way.
"""

from collections.abc import Callable
from typing import Final

from kayo.core.effects import find_effect
from kayo.games.hero.lab.tactics.hits import Hit
from kayo.games.hero.lab.tactics.pairs import ACTOR, HOLDING, SAMPLES, TARGET, Pair
from kayo.games.hero.rules.character.condition import is_down, is_entangled, is_in_helpless_form
from kayo.games.hero.rules.character.lasting import CONTROLLED, is_on
from kayo.games.hero.rules.state import Action, Character, Clock
from kayo.games.hero.rules.turns.time_chart import TURN
from kayo.lab.worth import FOR_GOOD, HELD_BACK, HINDERING, LATER

_SAMPLES_FOLLOWED: Final = 3
_SECONDS_FOLLOWED: Final = 2 * TURN
_NEXT: Final = Action("next")


def follow_up(hit: Hit, weakness_of: Callable[[Character], float]) -> None:
    """`weakness_of` gives the part of a Phase that the victim's present effects cost him."""
    hit.is_followed_up = True
    count = min(len(hit.lasting), _SAMPLES_FOLLOWED)
    for at in range(count):
        hits = hit.land(hit.lasting[(2 * at + 1) * len(hit.lasting) // (2 * count)])
        most = FOR_GOOD if _is_taken_over(hit.pair.target) else HELD_BACK
        harm, phases = _played_out(hit.pair, weakness_of)
        weight = len(hit.lasting) / SAMPLES / count / hits
        hit.later_harm += weight * harm
        hit.later_phases += weight * min(most, HINDERING * phases)


def _is_taken_over(victim: Character) -> bool:
    is_controlled = find_effect(victim.standing.effects, CONTROLLED) is not None
    return is_controlled or is_in_helpless_form(victim)


def _played_out(pair: Pair, weakness_of: Callable[[Character], float]) -> tuple[float, float]:
    """The further STUN that he takes, and the Phases that he loses."""
    state, victim, start = pair.state, pair.target, pair.profiles[1].standing
    if is_in_helpless_form(victim):
        return 0.0, FOR_GOOD / HINDERING
    # What the hit did at once has been counted already.
    victim.standing.stunned, victim.standing.stun = False, start.stun
    clock = Clock(1, 1)
    clock.speeds = {ACTOR: pair.profiles[0].speed, TARGET: pair.profiles[1].speed}
    state.clock = clock
    harm, phases, weight = 0.0, 0.0, 1.0
    while state.now < _SECONDS_FOLLOWED and not is_down(victim):
        if victim.standing.effects == start.effects and not _is_caught(pair):
            break
        stun = victim.standing.stun
        if clock.up == TARGET:
            phases += weight * _phase_lost(pair, weakness_of)
            weight *= LATER
        else:
            pair.tries(_NEXT)
        harm += weight * max(0, stun - victim.standing.stun)
    return harm, phases


def _is_caught(pair: Pair) -> bool:
    return bool(pair.target.standing.grabbed_by) and pair.relation != HOLDING


def _phase_lost(pair: Pair, weakness_of: Callable[[Character], float]) -> float:
    """Plays out a Phase of his, and returns the part of it that he has lost."""
    victim, clock = pair.target, pair.state.clock
    assert clock is not None
    began, lost = pair.state.now, 0.0
    if find_effect(victim.standing.effects, CONTROLLED) is not None:
        lost = 2.0  # he fights for the other side
    elif (is_entangled(victim) or _is_caught(pair)) and pair.tries(Action("escape", TARGET)):
        if clock.up != TARGET or pair.state.now != began:
            return 1.0
        lost = 0.15 * (2 - victim.standing.halves)
    else:
        usual = pair.profiles[1].new_copy(TARGET, victim.side)
        for name in victim.sheet.sustained:
            if is_on(usual, name) and not is_on(victim, name):
                pair.tries(Action("power", TARGET, subject=name, amount=1))
        lost = weakness_of(victim)
    if clock.up == TARGET and pair.state.now == began:
        pair.tries(_NEXT)
    return lost

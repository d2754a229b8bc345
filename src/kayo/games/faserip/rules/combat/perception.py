"""Attacking what cannot be seen, and being attacked unawares."""

from typing import Final

from kayo.core.effects import Effect
from kayo.games.faserip.data.catalogue import SFX
from kayo.games.faserip.rules.character.condition import is_out
from kayo.games.faserip.rules.character.effects import (
    BLINDNESS,
    HAS_STRUCK,
    WHILE_KEPT_UP,
    add_effect,
    has_effect,
)
from kayo.games.faserip.rules.character.sheet import Power
from kayo.games.faserip.rules.feats import column_for, feat
from kayo.games.faserip.rules.powers.traits import (
    FINDS_THE_INVISIBLE,
    INVISIBLE,
    KEEN,
    NEEDS_NO_EYES,
    NEVER_BLINDSIDED,
)
from kayo.games.faserip.rules.powers.working import (
    InForce,
    best_with,
    has_trait,
    powers_on,
    rank_rolled,
)
from kayo.games.faserip.rules.ranks import rank_of
from kayo.games.faserip.rules.state import Action, Character, Play, State

BLINDSIDING: Final = 2
PLACED: Final = -2
UNPLACED: Final = -4


def _hidden_by(state: State, who: Character, watcher: Character) -> InForce | None:
    working = powers_on(state, who)
    cloak = best_with(working, INVISIBLE) if working else None
    return None if cloak is None or has_trait(state, watcher, FINDS_THE_INVISIBLE) else cloak


def shift_for_not_seeing(play: Play, who: Character, target: Character) -> int:
    """An attacker makes a FEAT to place an invisible foe. One who is blind cannot."""
    state = play.state
    if (
        who.standing.effects
        and has_effect(who, BLINDNESS)
        and not has_trait(state, who, NEEDS_NO_EYES)
    ):
        return UNPLACED
    cloak = _hidden_by(state, target, who)
    if cloak is None:
        return 0
    play.trace.tell("tries-to-place", who.name, target.name)
    on = column_for(who, rank_rolled(state, who, "intuition", "notice", play.trace), 0, play.trace)
    placed = feat(play, who, on, rank_of(cloak.power.number), "save", 0).success
    return PLACED if placed else UNPLACED


def is_blindsided(state: State, who: Character, action: Action, target: Character) -> bool:
    """The GM says so, or else it is the first blow of one whom the target cannot see."""
    if not action.blindside and (
        _hidden_by(state, who, target) is None or has_effect(who, HAS_STRUCK) or is_out(target)
    ):
        return False
    return not has_trait(state, target, NEVER_BLINDSIDED)


def give_himself_away(state: State, who: Character) -> None:
    """His later blows blindside nobody, until he has been seen and has vanished again."""
    cloak = best_with(powers_on(state, who), INVISIBLE)
    if cloak is not None:
        struck = Effect("has struck unseen", cloak.owner.name, ends=WHILE_KEPT_UP, kind=HAS_STRUCK)
        add_effect(who, struck._replace(power=cloak.power.name))


def assails_a_keen_sense(power: Power, working: list[InForce]) -> bool:
    """Enhanced Senses that name no sense are all of them."""
    senses = [SFX[sfx].sense for sfx in power.sfx if sfx in SFX and SFX[sfx].sense]
    for each in working:
        keen = each.power
        if keen.has(KEEN) and any(not keen.sfx or sense in keen.sfx for sense in senses):
            return True
    return False

"""Which of a character's choices the odds rank."""

from dataclasses import replace

from kayo.games.hero.rules.character.condition import maneuver_of
from kayo.games.hero.rules.combat.swing import declared_swing
from kayo.games.hero.rules.state import Action, Character, State
from kayo.games.hero.rules.verbs.declaration import Situation
from kayo.games.hero.rules.verbs.registry import VERBS


def attacks_on(state: State, who: Character, foe: str) -> dict[str, Action]:
    """By the line that makes each, apart from those that only answer somebody else's move."""
    return {
        choice.line(): choice.action
        for choice in VERBS.legal_choices(Situation(state, who, who.name, [foe]))
        if choice.verb.has_odds
        and not choice.verb.roll
        and foe in choice.action.targets
        and not choice.verb.reactions
        and not declared_swing(who, choice.action).maneuver.optional
    }


def defences_from(state: State, who: Character, foe: str) -> dict[str, Action]:
    """The reactions that roll nothing until a blow comes. An Interposing Block offers an arm."""
    return {
        choice.line(): replace(choice.action, targets=[] if choice.action.subject else [foe])
        for choice in VERBS.legal_choices(Situation(state, who, who.name))
        if choice.verb.reactions
        and choice.verb.roll in ("", "block")
        and not maneuver_of(who, choice.action.verb).optional
        and choice.action.verb != "fire"
        and choice.action.subject in ("", "arms")
    }

"""Which of a character's choices the odds rank."""

from kayo.games.faserip.rules.combat.columns import ATTACKS, Column
from kayo.games.faserip.rules.combat.swing import USE, declared_swing
from kayo.games.faserip.rules.state import Action, Character, State
from kayo.games.faserip.rules.verbs.declaration import Situation
from kayo.games.faserip.rules.verbs.registry import VERBS
from kayo.games.verbs import Group


def attacks_on(state: State, who: Character, foe: str) -> dict[str, Action]:
    """By the line that makes each. A weapon goes by its name, and nothing is at hand to throw."""
    return {
        choice.line(): choice.action
        for choice in VERBS.choices(Situation(state, who, who.name, [foe]))
        if choice.refusal is None
        and choice.verb.group != Group.ACT
        and (column := _column_of(who, choice.action))
        and choice.action.power == choice.verb.blank.power
        and (choice.action.power or not column.thrown)
    }


def _column_of(who: Character, action: Action) -> Column | None:
    is_an_attack = action.verb in ATTACKS or (action.verb == USE and bool(action.targets))
    return declared_swing(who, action).column if is_an_attack else None


def defences_from(state: State, who: Character, foe: str) -> dict[str, Action]:
    return {
        choice.verb.id: choice.action
        for choice in VERBS.choices(Situation(state, who, who.name, [foe]))
        if choice.refusal is None and choice.verb.group == Group.DEFEND
    }

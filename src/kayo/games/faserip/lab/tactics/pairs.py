"""A fighter as a forecast knows him, and copies of two of them on whom a choice can be tried.

A forecast is made from profiles alone, and never from the fight that first asks for it. So it is
the same in every worker, whichever fights that has had.
"""

from typing import Final

from kayo.core import state as shared
from kayo.core.dice import Dice
from kayo.core.effects import UNTIL_REMOVED, Effect, Effects
from kayo.core.own_rules import OwnRules
from kayo.core.trace import SILENT
from kayo.games.faserip.rules import referee
from kayo.games.faserip.rules.character import effects as kinds
from kayo.games.faserip.rules.character.condition import ranks_down
from kayo.games.faserip.rules.character.sheet import Sheet
from kayo.games.faserip.rules.house_rules import Switches
from kayo.games.faserip.rules.state import Action, Character, Standing, State, new_standing
from kayo.lab.encounter import Fighter
from kayo.lab.simulator import character_of

# The names of the copies.
ACTOR: Final = "Actor"
TARGET: Final = "Target"

# So much Health that no blow fells him, so that a forecast holds whatever he has left.
UNFELLED: Final = 10**9
# In a profile's effects, these stand for the name of his copy and for that of the other.
_HIMSELF: Final = "himself"
_THE_OTHER: Final = "the other"
_KEPT: Final = (
    "", kinds.POWER_ON, kinds.POWER_OFF, kinds.BLINDNESS, kinds.NULLIFIED, kinds.HAS_STRUCK,
    *kinds.LOSSES,
)  # fmt: skip


class Profile:
    def __init__(
        self,
        number: int,
        kind: int,
        fighter: Fighter[Sheet, Standing],
        effects: Effects,
        is_weakened: bool,
    ) -> None:
        self.number = number
        self.kind = kind
        self.fighter = fighter
        self.effects = effects
        self.is_weakened = is_weakened  # he has lost a rank of Endurance
        self.health = fighter.sheet.health()

    def fresh_standing(self, name: str, other: str) -> Standing:
        standing = new_standing(self.fighter.sheet)
        standing.health, standing.ranks_lost = UNFELLED, int(self.is_weakened)
        if self.effects:
            names = {_HIMSELF: name, _THE_OTHER: other}
            standing.effects = tuple(
                [
                    it._replace(
                        source=names.get(it.source, ""), subject=names.get(it.subject, it.subject)
                    )
                    for it in self.effects
                ]
            )
        return standing


def _without_names(who: Character, effect: Effect) -> Effect | None:
    """None for one that no forecast depends on."""
    kind = kinds.NULLIFIED if effect.kind == kinds.SUPPRESSED else effect.kind
    if kind in kinds.SPELLS:
        if effect.subject != who.name:
            return None
        return Effect(
            effect.name, "", (), UNTIL_REMOVED, kinds.SPELL_IN_FORCE, _HIMSELF, text=effect.text
        )
    if kind in kinds.HOLDS:
        return Effect(effect.name, _THE_OTHER, (), UNTIL_REMOVED, kind, _THE_OTHER)
    if kind != kinds.SNARE and kind not in _KEPT:
        return None
    return Effect(
        effect.name,
        "",
        effect.changes,
        UNTIL_REMOVED,
        kind,
        effect.subject,
        effect.strength,
        text=effect.text,
    )


class Profiles:
    """Makes each profile once."""

    def __init__(self, fighters: list[Fighter[Sheet, Standing]], own_rules: OwnRules) -> None:
        self._fighters = fighters
        self._own_rules = own_rules
        self._made: dict[object, Profile] = {}

    def of(self, kind: int, who: Character) -> Profile:
        found = [_without_names(who, it) for it in who.standing.effects]
        effects, is_weakened = (
            tuple(sorted([it for it in found if it is not None])),
            ranks_down(who) > 0,
        )
        profile = self._made.get((kind, effects, is_weakened))
        if profile is None:
            profile = Profile(len(self._made), kind, self._fighters[kind], effects, is_weakened)
            self._made[kind, effects, is_weakened] = profile
        return profile

    def at_the_start(self, kind: int) -> Profile:
        return self.of(kind, character_of(self._fighters[kind], self._own_rules))


class Pair:
    """By themselves, and on no map."""

    def __init__(
        self, switches: Switches, own_rules: OwnRules, actor: Profile, target: Profile
    ) -> None:
        self.profiles = actor, target
        self.are_friends = actor.fighter.side == target.fighter.side
        self.actor = _copy_of(actor, ACTOR, own_rules)
        self.target = _copy_of(target, TARGET, own_rules)
        self.state: State = shared.State(switches)
        self.state.cast = {ACTOR: self.actor, TARGET: self.target}
        self.afresh()

    def afresh(self) -> None:
        """Undo whatever has been tried."""
        actor, target = self.profiles
        self.actor.sheet, self.target.sheet = actor.fighter.sheet, target.fighter.sheet
        self.actor.standing = actor.fresh_standing(ACTOR, TARGET)
        self.target.standing = target.fresh_standing(TARGET, ACTOR)
        self.state.now, self.state.clock = 0, None

    def allows(self, action: Action) -> bool:
        return referee.refusal(self.state, action) is None

    def tries(self, action: Action, dice: Dice) -> bool:
        is_allowed = self.allows(action)
        if is_allowed:
            referee.perform(self.state, action, dice, SILENT)
        return is_allowed


def _copy_of(profile: Profile, name: str, own_rules: OwnRules) -> Character:
    it = profile.fighter
    return shared.Character(name, it.side, it.pc, "", it.sheet, it.standing, False, own_rules)

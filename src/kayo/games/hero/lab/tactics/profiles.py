"""A fighter as a forecast knows him: his sheet, and whatever lasts on him, in round numbers.

A forecast is made from profiles alone, and never from the fight that first asks for it. So it is
the same in every worker, whichever fights that has had.
"""

from typing import Final

from kayo.core import state as shared
from kayo.core.effects import UNTIL_REMOVED, Effect, Effects
from kayo.core.trace import SILENT
from kayo.games.hero.rules.character import lasting
from kayo.games.hero.rules.character.condition import current
from kayo.games.hero.rules.character.numbers import numbers_of
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.maneuvers.variations.ranges import reach
from kayo.games.hero.rules.moving.speeds import FLIGHT, LEAPING, RUNNING, TELEPORTATION, full_move
from kayo.games.hero.rules.powers.attacks import DAMAGE_SHIELD
from kayo.games.hero.rules.state import Character, Standing, new_standing
from kayo.games.hero.rules.turns.recovery import recovery_amount
from kayo.lab.encounter import Fighter
from kayo.lab.enumeration import Copier

# These can be added together.
STUNNED: Final = 1
PRONE: Final = 2
FLYING: Final = 4

_SWITCHINGS: Final = (lasting.POWER_ON, lasting.POWER_OFF, lasting.SUSPENDED)
_ADJUSTMENTS: Final = (lasting.DRAINED, lasting.AIDED)
# Any other effect is left out, unless it changes a named sum.
_KEPT_AS_THEY_ARE: Final = (
    lasting.BLIND, lasting.DISPELLED, lasting.DISABLED, lasting.PART_STRENGTH,
    lasting.OUT_OF_ORDER, lasting.NORMAL_IDENTITY, lasting.WORN,
)  # fmt: skip
_VITALS: Final = ("stun", "body", "end")
_POINTS_TOLD_APART: Final = 10
_BODY_TOLD_APART: Final = 4  # of an Entangle


class Profile:
    def __init__(
        self,
        number: int,
        kind: int,
        fighter: Fighter[Sheet, Standing],
        standing: Standing,
        switches: Switches,
    ) -> None:
        self.number = number
        self.kind = kind
        self.fighter = fighter
        own_rules = self._own_rules = switches.own_rules
        who: Character = shared.Character(
            "", "", fighter.pc, "", fighter.sheet, standing, False, own_rules
        )
        if standing.effects:
            numbers_of(who)  # so that each copy starts with them worked out
        standing.stun, standing.body = current(who, "stun"), current(who, "body")
        standing.end = current(who, "end")
        self.standing = standing
        self._copier = Copier(standing, new_standing(fighter.sheet))
        self.stun = max(1, standing.stun)
        self.stunned_by = current(who, "con") if "con" in fighter.sheet.values else 0
        self.speed = current(who, "spd")
        self.recovery = recovery_amount(who, False, switches, SILENT)
        self.hex = fighter.sheet.rules().hex
        self.reach = reach(who)
        self.moves = {way: full_move(who, way) for way in (RUNNING, FLIGHT, LEAPING, TELEPORTATION)}
        self.flies = self.moves[FLIGHT] > 0
        self.run = max(self.moves[RUNNING], self.moves[FLIGHT])  # he attacks on the move with these
        self.half_move = (max(self.moves.values()) + 1) // 2

    def fresh_standing(self) -> Standing:
        return self._copier.copy()

    def new_copy(self, name: str, side: str) -> Character:
        it = self.fighter
        standing = self.fresh_standing()
        return shared.Character(name, side, it.pc, "", it.sheet, standing, False, self._own_rules)


def _rounded(amount: int, step: int) -> int:
    return (amount + step // 2) // step * step


def _in_round_numbers(sheet: Sheet, effect: Effect) -> Effect | None:
    """None for one that no forecast depends on."""
    kind, strength, details = effect.kind, effect.strength, effect.details
    if kind in _ADJUSTMENTS:
        strength, details = _rounded(strength, _POINTS_TOLD_APART), ()
        if not strength or effect.subject in _VITALS:
            return None
    elif kind in _SWITCHINGS:
        attack = sheet.attacks.get(effect.subject)
        if attack is not None and not attack.has(DAMAGE_SHIELD):
            return None
    elif kind == lasting.ENTANGLED:
        strength = max(_BODY_TOLD_APART, _rounded(strength, _BODY_TOLD_APART))
    elif kind not in _KEPT_AS_THEY_ARE and not effect.changes and kind:
        return None
    if kind not in _KEPT_AS_THEY_ARE and effect.changes:
        return Effect(effect.name, "", effect.changes)
    return Effect(
        effect.name, "", (), UNTIL_REMOVED, kind, effect.subject, strength, effect.defence, "",
        effect.text, details,
    )  # fmt: skip


class Profiles:
    """Makes each profile once."""

    def __init__(self, fighters: list[Fighter[Sheet, Standing]], switches: Switches) -> None:
        self._fighters = fighters
        self._switches = switches
        self._made: dict[object, Profile] = {}

    def count(self) -> int:
        return len(self._made)

    def of(self, kind: int, effects: Effects, levels: dict[str, int], conditions: int) -> Profile:
        fighter = self._fighters[kind]
        rounded = [_in_round_numbers(fighter.sheet, it) for it in effects]
        kept = tuple(sorted([it for it in rounded if it is not None]))
        key = (kind, kept, tuple(levels.items()), conditions)
        profile = self._made.get(key)
        if profile is None:
            standing = new_standing(fighter.sheet)
            standing.effects, standing.levels = kept, dict(levels)
            standing.stunned, standing.prone = bool(conditions & STUNNED), bool(conditions & PRONE)
            standing.flying = bool(conditions & FLYING)
            standing.answers, standing.allocated = (
                fighter.standing.answers,
                fighter.standing.allocated,
            )
            profile = Profile(len(self._made), kind, fighter, standing, self._switches)
            self._made[key] = profile
        return profile

    def at_the_start(self, kind: int) -> Profile:
        standing = self._fighters[kind].standing
        return self.of(kind, standing.effects, standing.levels, 0)

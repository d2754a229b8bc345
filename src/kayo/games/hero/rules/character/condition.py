"""Questions about a character as he is now. Nothing here changes him."""

from collections.abc import Callable
from typing import Final

from kayo.core.effects import find_effect
from kayo.core.rounding import ceil_div
from kayo.games.hero.rules.character.automatons import stops_at_no_body
from kayo.games.hero.rules.character.characteristics import (
    COMBAT_VALUES,
    combat_value,
)
from kayo.games.hero.rules.character.lasting import (
    AWE,
    BLEEDING,
    CONTROLLED,
    DELUDED,
    ENRAGED,
    ENTANGLED,
    HELPLESS_FORM,
    TRANSFORMED,
    WALLED,
)
from kayo.games.hero.rules.character.lasting import is_on as is_on
from kayo.games.hero.rules.character.numbers import numbers_of
from kayo.games.hero.rules.combat.maneuvers import MANEUVERS, STRIKE, Maneuver
from kayo.games.hero.rules.combat.ruled_maneuvers import ruled_maneuver
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.powers.working import powers_on
from kayo.games.hero.rules.senses.groups import HEARING, SIGHT, is_blocked
from kayo.games.hero.rules.senses.invisibility import is_invisible
from kayo.games.hero.rules.state import Character
from kayo.games.hero.rules.turns.time_chart import at_step

EVERY_PHASE: Final = 0
EVERY_TURN: Final = 1
_LAST_BASE_BAND: Final = 2

# How deep a Presence attack went.
HESITATES: Final = 1
AWED: Final = 2
COWED: Final = 3


def current(who: Character, key: str) -> int:
    """A characteristic after Drains, Aids and switched powers."""
    if not who.standing.effects:
        return who.sheet.values[key]
    return numbers_of(who).values[key]


def current_cv(who: Character, key: str) -> int:
    """His OCV, DCV, OMCV or DMCV, before any modifier."""
    if key in who.sheet.values:
        return current(who, key)
    return combat_value(current(who, COMBAT_VALUES[key]))


def power(who: Character, name: str) -> int:
    """The amount of a power such as `flight`, after those that he has switched on or off."""
    amount = who.sheet.totals.get(name, 0)
    if not who.standing.effects:
        return amount
    return numbers_of(who).powers.get(name, amount)


def is_blind(who: Character) -> bool:
    return is_blocked(who, SIGHT)


def is_entangled(who: Character) -> bool:
    effects = who.standing.effects
    return bool(effects) and find_effect(effects, ENTANGLED) is not None


def is_bleeding(who: Character) -> bool:
    return find_effect(who.standing.effects, BLEEDING) is not None


def awe_of(who: Character) -> int:
    """HESITATES, AWED or COWED; or 0."""
    effects = who.standing.effects
    effect = find_effect(effects, AWE) if effects else None
    return 0 if effect is None else effect.strength


def body_lost(who: Character) -> int:
    return current(who, "body") - who.standing.body


def max_stun(who: Character, switches: Switches, body: int | None = None) -> int:
    """His maximum STUN now, or as it would be with that much BODY left."""
    full = current(who, "stun")
    if switches.body_saps_stun and full > 0:
        lost = body_lost(who) if body is None else current(who, "body") - body
        return max(1, full - 2 * lost)
    return full


def death_at(who: Character) -> int:
    """The BODY at which he dies, or at which an object breaks."""
    return 0 if who.is_object or stops_at_no_body(who) else -who.sheet.values["body"]


def is_dead(who: Character) -> bool:
    body = who.standing.body
    return body <= 0 and body <= death_at(who) and (body < 0 or stops_at_no_body(who))


def is_out(who: Character) -> bool:
    return who.standing.stun <= 0


def is_down(who: Character) -> bool:
    return who.standing.stun <= 0 or (who.standing.body <= 0 and is_dead(who))


def is_dying(who: Character) -> bool:
    if who.standing.body > 0 or who.is_object:
        return False
    return not who.standing.stabilised and not is_dead(who)


def incapacity(who: Character) -> str:
    """What keeps him from doing anything at all, if something does."""
    if who.standing.body <= 0 and is_dead(who):
        return "dead"
    if is_out(who):
        return "knocked out"
    if who.standing.effects and is_in_helpless_form(who):
        return "transformed"
    return "Stunned" if who.standing.stunned else ""


def is_in_helpless_form(who: Character) -> bool:
    return any(
        it.kind == TRANSFORMED and it.defence == HELPLESS_FORM for it in who.standing.effects
    )


def is_halted(who: Character) -> bool:
    """Whether he is in no state to go on with a move."""
    return bool(incapacity(who)) or who.standing.prone or bool(who.standing.grabbed_by)


def knockout_band(stun: int, con: int, switches: Switches) -> int:
    """Steps down the time chart between Recoveries; 0 is every Phase."""
    first_band = con if switches.con_knockout else 10
    return max(0, ceil_div(-stun - first_band, 10))


def band_of(who: Character, switches: Switches) -> int:
    return knockout_band(who.standing.stun, current(who, "con"), switches)


def recovery_interval(band: int, switches: Switches) -> tuple[str, int]:
    """How often a band Recovers, as a name and in seconds: `gm` and 0 if the GM decides."""
    if band > _LAST_BASE_BAND and not switches.con_knockout:
        return "gm", 0
    return at_step(band + 1)


def maneuver_of(who: Character, name: str) -> Maneuver:
    """His own maneuver of that name before anybody's."""
    usual = who.sheet.maneuvers.get(name) or MANEUVERS.get(name)
    if who.own_rules.prepared:
        return ruled_maneuver(who.own_rules, name, usual) or STRIKE
    return usual or STRIKE


def is_maneuver(who: Character, name: str) -> bool:
    return name in MANEUVERS or name in who.sheet.maneuvers or name in who.own_rules.prepared


def stance(who: Character) -> Maneuver:
    """The maneuver whose modifiers he has now."""
    return maneuver_of(who, who.standing.maneuver)


def levels_in(who: Character, use: str) -> int:
    return who.standing.levels.get(use, 0)


def mass(who: Character) -> int:
    """The inches of knockback resistance that come from size and weight."""
    return power(who, "growth") + power(who, "density") if who.sheet.powers else 0


def _bears(who: Character, kind: str) -> bool:
    return any(effect.kind == kind for effect in who.standing.effects)


CONDITIONS: Final[dict[str, Callable[[Character], bool]]] = {
    "dead": is_dead,
    "out": is_out,
    "dying": is_dying,
    "stunned": lambda who: who.standing.stunned,
    "prone": lambda who: who.standing.prone,
    "grabbed": lambda who: bool(who.standing.grabbed_by),
    "grabbing": lambda who: bool(who.standing.grabbing),
    "bound": lambda who: bool(who.standing.bound_to),
    "entangled": is_entangled,
    "blind": is_blind,
    "deaf": lambda who: is_blocked(who, HEARING),
    "invisible": is_invisible,
    "bleeding": lambda who: is_bleeding(who) and not is_dead(who),
    "desolid": lambda who: bool(powers_on(who, "desolidification")),
    "walled": lambda who: _bears(who, WALLED),
    CONTROLLED: lambda who: _bears(who, CONTROLLED),
    DELUDED: lambda who: _bears(who, DELUDED),
    TRANSFORMED: lambda who: _bears(who, TRANSFORMED),
    "disarmed": lambda who: bool(who.standing.dropped),
    "awed": lambda who: awe_of(who) > 0,
    "enraged": lambda who: find_effect(who.standing.effects, ENRAGED) is not None,
    "holding": lambda who: who.standing.held > 0,
    "aborted": lambda who: who.standing.aborted,
    "recovering": lambda who: who.standing.recovering and not is_out(who),
    "flying": lambda who: who.standing.flying,
    "underwater": lambda who: who.standing.underwater,
    "holding-breath": lambda who: who.standing.holding_breath,
}


def conditions(who: Character) -> list[str]:
    return [name for name, holds in CONDITIONS.items() if holds(who)]

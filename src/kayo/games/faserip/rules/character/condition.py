"""Questions about a character as he is now. Nothing here changes him."""

from collections.abc import Callable
from typing import Final

from kayo.games.faserip.rules.character.effects import (
    BLINDNESS,
    CONTROL,
    CORROSION,
    DELUSION,
    EMOTION,
    FALLEN_FIELD,
    FULL_HOLD,
    LOST_WEAPON,
    NULLIFIED,
    PARTIAL_HOLD,
    RUINED_ARMOR,
    SNARE,
    SUPPRESSED,
    TRANSFORMATION,
    effects_of_kind,
)
from kayo.games.faserip.rules.character.sheet import mystic_pool
from kayo.games.faserip.rules.house_rules import Switches
from kayo.games.faserip.rules.ranks import rank_of, top_number
from kayo.games.faserip.rules.state import Character

PARTIAL: Final = "partial"
HOLD: Final = "hold"
DOUBT: Final = "doubt"
_DOUBTING: Final = 10  # the Intuition that it leaves him
# The condition that each kind of effect shows as.
SHOWN_AS: Final = {
    CONTROL: "controlled",
    EMOTION: "controlled",
    DELUSION: "deluded",
    BLINDNESS: "blind",
    TRANSFORMATION: "transformed",
    CORROSION: "corroding",
    NULLIFIED: "nullified",
    SUPPRESSED: "nullified",
    RUINED_ARMOR: "armor-ruined",
}


def ranks_down(who: Character) -> int:
    return who.standing.ranks_lost + who.standing.ranks_overcast


def endurance_rank(who: Character) -> int:
    """Below 0 he is dead."""
    return rank_of(who.sheet.abilities["endurance"]) - ranks_down(who)


def number(who: Character, ability: str) -> int:
    """An ability as it now stands. A lowered Endurance has the top number of its rank."""
    if ability == "endurance" and ranks_down(who):
        return top_number(max(0, endurance_rank(who)))
    if ability == "intuition" and who.standing.effects and _is_in_doubt(who):
        return min(_DOUBTING, who.sheet.abilities[ability])
    return who.sheet.abilities[ability]


def _is_in_doubt(who: Character) -> bool:
    return any(it.kind == EMOTION and it.text == DOUBT for it in who.standing.effects)


def rank(who: Character, ability: str) -> int:
    return rank_of(number(who, ability))


def mystic_health(who: Character, switches: Switches) -> int | None:
    pool = mystic_pool(who.sheet, switches)
    return None if pool is None else max(0, pool - who.standing.mystic_spent)


def is_dead(who: Character) -> bool:
    return ranks_down(who) > 0 and endurance_rank(who) < 0


def is_drained(who: Character) -> bool:
    """Lowered to Shift 0 Endurance, where nobody stays awake."""
    return ranks_down(who) > 0 and endurance_rank(who) <= 0


def is_out(who: Character) -> bool:
    standing = who.standing
    if standing.health <= 0 or standing.out_for > 0 or standing.dying:
        return True
    return (standing.ranks_lost > 0 or standing.ranks_overcast > 0) and is_drained(who)


def incapacity(who: Character) -> str:
    """What keeps him from doing anything at all, if something does."""
    if is_out(who):
        return "dead" if is_dead(who) else "unconscious"
    return "stunned" if who.standing.stunned_for else ""


def grip_on(who: Character) -> str:
    """The firmest hold that anybody has on him: HOLD, PARTIAL or nothing."""
    firmest = ""
    for effect in who.standing.effects:
        if effect.kind in (FULL_HOLD, SNARE):
            return HOLD
        if effect.kind == PARTIAL_HOLD:
            firmest = PARTIAL
    return firmest


_CONDITIONS: Final[dict[str, Callable[[Character], bool]]] = {
    "dead": is_dead,
    "out": is_out,
    "dying": lambda who: who.standing.dying,
    "stunned": lambda who: who.standing.stunned_for > 0,
    "partial-hold": lambda who: grip_on(who) == PARTIAL,
    "held": lambda who: grip_on(who) == HOLD,
    "holding": lambda who: who.standing.holding,
    "disarmed": lambda who: bool(effects_of_kind(who, LOST_WEAPON)),
    "field-down": lambda who: bool(effects_of_kind(who, FALLEN_FIELD)),
}
CONDITION_NAMES: Final = dict.fromkeys(list(_CONDITIONS) + list(SHOWN_AS.values()), True)


def has_condition(who: Character, name: str) -> bool:
    if name in _CONDITIONS:
        return _CONDITIONS[name](who)
    return any(SHOWN_AS.get(effect.kind) == name for effect in who.standing.effects)


def conditions(who: Character) -> list[str]:
    shown = [SHOWN_AS[it.kind] for it in who.standing.effects if it.kind in SHOWN_AS]
    return [name for name, holds in _CONDITIONS.items() if holds(who)] + list(dict.fromkeys(shown))

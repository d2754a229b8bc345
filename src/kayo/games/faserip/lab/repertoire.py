"""Which of the powers on a sheet the tactics can weigh."""

from kayo.games.faserip.data.catalogue import ABSORB, AFFLICT, HEAL, MOVE, RANK
from kayo.games.faserip.rules.character.sheet import Power, Sheet
from kayo.games.faserip.rules.combat.columns import MELEE, WRESTLING
from kayo.games.faserip.rules.combat.swing import column_of
from kayo.games.faserip.rules.powers import traits

# The GM says what follows from these.
_UNTRIED_OUTCOMES = ("emotion", "delude", "contact", "probe", "take-power", "own-rank")


def can_be_weighed(use: Power) -> bool:
    return use.mechanism not in (AFFLICT, HEAL) or use.row.outcome not in _UNTRIED_OUTCOMES


def _uses(power: Power) -> list[Power]:
    return [power.used_as(word) for word in ("", *power.row.uses)]


def _is_unused(power: Power) -> bool:
    is_untried_way = any(power.has(it) for it in (traits.TELEPORTS, traits.DIGS, traits.LEAPS))
    has_no_rule = power.mechanism == RANK and not power.shield and not power.style
    return has_no_rule or is_untried_way or not any(map(can_be_weighed, _uses(power)))


def unused_powers(sheet: Sheet) -> list[str]:
    return [name for name, power in sheet.powers.items() if _is_unused(power)]


def _works_at_a_distance(use: Power) -> bool:
    if use.mechanism in (MOVE, ABSORB) or use.is_area:
        return use.mechanism != ABSORB
    return use.is_aimed() and column_of(use).reach not in (MELEE, WRESTLING)


def needs_ground(sheet: Sheet) -> bool:
    return any(_works_at_a_distance(use) for it in sheet.powers.values() for use in _uses(it))

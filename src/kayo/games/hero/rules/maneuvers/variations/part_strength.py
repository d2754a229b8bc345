"""Using fewer of a power's dice than it has, for less END."""

import re
from dataclasses import replace
from typing import Final

from kayo.core.rounding import round_cost
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.dice_pools import Pool
from kayo.games.hero.rules.points.appraisal import attack_end
from kayo.games.hero.rules.points.power_prices import as_bought, price_alone
from kayo.games.hero.rules.powers.attacks import Attack

_DICE: Final = re.compile(r"(\d{1,3})?(\.5|½)?(?:d6([-+]1)?)?")


def dice_named(typed: str) -> Pool:
    """`6`, `6d6`, `2.5` or `1d6+1`. Raises ValueError for anything else."""
    found = _DICE.fullmatch(typed.lower())
    pool = Pool() if found is None else Pool(int(found[1] or 0), bool(found[2]), int(found[3] or 0))
    if not pool.halves():
        raise ValueError("a number of dice, such as 6, 2.5 or 1d6+1")
    return pool


def at_part_strength(attack: Attack, pool: Pool, sheet: Sheet) -> Attack:
    """The attack with only those dice, and the END of the Active Points that they take."""
    # Telekinesis has STR for its amount, and 5 of that to a die.
    part = replace(attack, pool=pool, amount=5 * pool.halves() // 2 if attack.amount else 0)
    usual, whole = attack_end(sheet, attack), _priced_end(attack, sheet)
    if not usual or not whole:
        return replace(part, end=usual)
    # A sheet may state another END than the price gives, so the stated one is scaled.
    return replace(part, end=max(1, round_cost(usual * _priced_end(part, sheet), whole)))


def _priced_end(attack: Attack, sheet: Sheet) -> int:
    key = f"END of {attack.name} at {attack.amount or attack.pool.label()}"
    if key not in sheet.memo:
        power = replace(sheet.named[attack.name], amount=attack.amount or attack.pool)
        sheet.memo[key] = price_alone(as_bought(power, sheet.edition), sheet.edition).end
    return sheet.memo[key]

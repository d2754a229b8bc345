"""Reading the prices that a table's own rules set."""

from fractions import Fraction

from kayo.core.own_rules import RuleChange
from kayo.errors import UnreadableError
from kayo.games.hero.data.catalogue import POWERS_BY_NAME
from kayo.games.hero.rules.character.characteristics import CHARACTER, TEMPLATES
from kayo.games.hero.rules.points.own_prices import (
    CHARACTERISTIC_ROW,
    COST,
    POWER_ROW,
    TIMES,
    listed_price,
)
from kayo.games.own_rules.reading import factor, spelt_number
from kayo.text.spelling import advice, exact, fold, quoted
from kayo.text.words import Words, unquote

PRICED_POWERS = sorted({row.id for row in POWERS_BY_NAME.values()})
# 5th edition's SPD is bought in tenths, by a rule of its own.
PRICED_CHARACTERISTICS = sorted(
    {key for templates in TEMPLATES.values() for key in templates[CHARACTER]} - {"spd"}
)
_DEAREST = 200


def _points(value: object) -> Fraction:
    typed = unquote(str(value))
    is_plain = typed.replace(".", "", 1).isdecimal() and typed.isascii() and len(typed) < 6
    if not is_plain or Fraction(typed) > _DEAREST or (10 * Fraction(typed)).denominator > 1:
        raise ValueError(f"a price from 0 to {_DEAREST}, such as 2 or 1.5")
    return Fraction(typed)


def read_power_price(typed: str, words: Words, verbs: list[str]) -> RuleChange:
    row = POWERS_BY_NAME.get(fold(typed))
    if row is None:
        hint = advice(typed, PRICED_POWERS, "rules powers")
        raise UnreadableError(f"There is no power {quoted(typed)}. {hint}")
    found = words.take_all({COST: _points, TIMES: factor}, "A power's price")
    if len(found) != 1:
        raise UnreadableError("That needs one of cost= and times=, as in `power flight cost=1`.")
    if COST in found and not all(listed_price(row, edition) for edition in TEMPLATES):
        raise UnreadableError(f"{row.title} has no one price to replace; times=0.5 would halve it.")
    return RuleChange(
        POWER_ROW, row.id, fields=tuple((k, spelt_number(v)) for k, v in found.items())
    )


def read_characteristic_price(typed: str, words: Words, verbs: list[str]) -> RuleChange:
    key = exact(typed, PRICED_CHARACTERISTICS)
    if key is None:
        raise UnreadableError(
            f"No rule can price {quoted(typed)}. "
            f"The choices are {', '.join(PRICED_CHARACTERISTICS)}."
        )
    found = words.take_all({COST: _points}, "A characteristic's price")
    if not found:
        raise UnreadableError(f"That needs a price, as in `characteristic {key} cost=2`.")
    return RuleChange(CHARACTERISTIC_ROW, key, fields=((COST, spelt_number(found[COST])),))

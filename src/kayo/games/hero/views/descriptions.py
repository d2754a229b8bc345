"""A power or another purchase in the words of a printed sheet, and not those of `give`."""

from fractions import Fraction

from kayo.games.hero.data.catalogue import MODIFIERS, POWERS
from kayo.games.hero.files.modifier_words import modifier_words
from kayo.games.hero.rules.character.characteristics import abbreviation
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.dice_pools import Pool
from kayo.games.hero.rules.points.purchases import Extra, Purchase
from kayo.games.hero.rules.powers.power import BONUS, DISTANCE, PERCENT, RULING, Power

_INITIALS = {
    "pd", "ed", "end", "str", "def", "ocv", "dcv", "rec", "body", "stun", "ego", "per", "id",
    "nnd", "avld", "boecv", "acv", "oaf", "oif", "iaf", "iif",
}  # fmt: skip
# The modifiers whose ids do not read as words. `{}` stands for the value.
_PHRASES = {
    "ap": "armor piercing",
    "pd": "{} PD",
    "ed": "{} ED",
    "body": "{} BODY",
    "rec": "{} REC",
    "end": "{} END",
    "charges": "{} charges",
    "sfx": "{}",
    "when": "{}",
    "focus": "{}",
    "cause": "{}",
    "stun": "x{} STUN",
    "roll-per": "-1 for each {} points",
    "only": "only against {}",
    "requires": "requires a {} roll",
    "reserve": "END from {}",
    "linked": "linked to {}",
}
_BASICS = ("pd", "ed", "body", "rec", "energy", "sfx", "covers")
_SHOWN_BY_ITS_SWITCH = ("on", "off")
_IDS_BY_XMLID = {row.xmlid: key for key, row in MODIFIERS.items()}


def mixed(number: Fraction) -> str:
    """Such as `-1 1/4`."""
    whole, part = divmod(abs(number), 1)
    size = f"{whole or ''} {part}".strip() if part else str(whole)
    return f"-{size}" if number < 0 else size


def plain_words(word: str) -> str:
    return " ".join(it.upper() if it in _INITIALS else it for it in word.split("-"))


def _measured(sheet: Sheet, amount: int, unit: str) -> str:
    if unit == DISTANCE:
        return sheet.rules().spoken(amount)
    if not amount:
        return ""
    marks = {PERCENT: "%", "roll": "-", "points": "", "levels": ""}
    return f"{amount}{marks.get(unit, f' {unit}')}"


def number_described(sheet: Sheet, kind: str, amount: int) -> str:
    """Such as `Flight 15"`."""
    if kind not in POWERS:
        return f"{abbreviation(kind)} {amount:+}"
    return f"{POWERS[kind].title} {_measured(sheet, amount, POWERS[kind].unit)}".strip()


def _heading(sheet: Sheet, power: Power) -> str:
    row, amount = power.row(), power.amount
    if power.kind == BONUS:
        return ", ".join(number_described(sheet, *each) for each in power.numbers.items())
    if power.kind == "complication":
        return ""  # its name says all that there is
    if row.subject == "characteristic":
        return f"{abbreviation(power.subject[0])} {power.levels():+}"
    size = amount.label() if isinstance(amount, Pool) else _measured(sheet, amount, row.unit)
    subjects = [abbreviation(it) if it in sheet.values else plain_words(it) for it in power.subject]
    size = "" if row.section == "disadvantage" and isinstance(amount, int) else size
    subject = f"({', '.join(subjects)})" if subjects else ""
    return " ".join(filter(None, [row.title, size, subject]))


def _modifier(key: str, value: object) -> str:
    takes, phrase = MODIFIERS[key].takes, _PHRASES.get(key, plain_words(key))
    if value is True or (takes == "levels" and value == 1):
        return phrase.replace("{}", "").strip()
    shown = str(value).replace(",", ", ")
    if takes in ("choice", "tags"):
        shown = plain_words(shown)
    shown = {"roll": f"{shown}-", "levels": f"x{shown}"}.get(takes, shown)
    return phrase.format(shown) if "{}" in phrase else f"{phrase} {shown}"


def _with_its_worth(words: str, extra: Extra, purchase: Purchase) -> str:
    sign = "+" if extra.value > 0 and extra in purchase.modifiers else ""
    return f"{words} ({sign}{mixed(extra.value)})" if extra.value else words


def _extra(extra: Extra, purchase: Purchase) -> str:
    words = extra.label or plain_words(_IDS_BY_XMLID.get(extra.kind, extra.kind))
    return _with_its_worth(words, extra, purchase)


def power_described(sheet: Sheet, power: Power, purchase: Purchase) -> str:
    """Each modifier is given once: as it is played, with the value that it was bought at."""
    if power.kind == RULING:
        return purchase_described(purchase)
    parts, extras = [_heading(sheet, power)], [*purchase.adders, *purchase.modifiers]
    played = modifier_words(power.modifiers)
    if purchase.id:  # Hero Designer's wording of its modifiers is fuller than kayo's
        played = {key: value for key, value in played.items() if key in _BASICS}
    for key, value in played.items():
        bought = next((it for it in extras if it.kind == MODIFIERS[key].xmlid), None)
        if bought is not None:
            extras.remove(bought)
            words = bought.label if bought.label and value is True else _modifier(key, value)
            parts.append(_with_its_worth(words, bought, purchase))
        elif key not in _SHOWN_BY_ITS_SWITCH:
            parts.append(_modifier(key, value))
    parts += [_extra(it, purchase) for it in extras]
    parts += [f"x{purchase.quantity}"] if purchase.quantity > 1 else []
    return ", ".join(filter(None, parts))


def purchase_described(purchase: Purchase, heading: str = "") -> str:
    """What has no Power, such as a perk. Without a heading it has its label and levels."""
    parts = [heading or (purchase.label if purchase.label != purchase.name else "")]
    if purchase.levels and not heading:
        parts.append("1 level" if purchase.levels == 1 else f"{purchase.levels} levels")
    parts += [f"x{purchase.quantity}"] if purchase.quantity > 1 else []
    parts += [_extra(it, purchase) for it in (*purchase.adders, *purchase.modifiers)]
    return ", ".join(filter(None, parts))

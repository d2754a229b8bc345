"""Putting one printed line on a sheet, at the price that it states."""

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction

from kayo.games.hero.data.catalogue import MODIFIERS, POWERS, PowerRow
from kayo.games.hero.files import shorthand
from kayo.games.hero.files.bought.kinds import CannotRunError, Details, row_for
from kayo.games.hero.files.bought.modifiers import CUSTOM, ModifierWords
from kayo.games.hero.files.bought.phrases import PHRASES, meaning
from kayo.games.hero.files.bought.translation import Translation, at_its_end, placed, translate
from kayo.games.hero.files.modifier_words import in_force, modifier_named, take_modifiers
from kayo.games.hero.files.power_words import CHARACTERISTIC
from kayo.games.hero.files.printed.clauses import (
    Clause,
    PrintedLine,
    read_line,
    split_outside_brackets,
)
from kayo.games.hero.files.printed.heads import NAMES, Head, kind_in, read_heads
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.points.accounting import Accounts
from kayo.games.hero.rules.points.appraisal import accounts_for, all_purchases
from kayo.games.hero.rules.points.power_prices import as_bought, priced_modifiers
from kayo.games.hero.rules.points.purchases import (
    COMPOUND,
    FRAMEWORKS,
    NOT_RUN,
    NOTHING,
    Extra,
    Purchase,
)
from kayo.games.hero.rules.powers.power import Power
from kayo.text.spelling import fold, whole_words
from kayo.text.words import Words

_LONGEST_NAME = 60
_SOLD_WITH = ("handtohandattack", "regenextratime")


class NoSuchPowerError(CannotRunError):
    """The line names no kind of power."""


@dataclass(frozen=True)
class Placing:
    """What surrounds a line: the words that follow it in `give`, or its place in a write-up."""

    section: str = ""  # if not the one that its kind belongs to
    within: str = ""
    fixed: bool = True
    in_totals: bool = False  # a defence starts on, as a write-up's totals have it
    cost: int = 0  # which is a framework's size, if its text has none
    typed: dict[str, object] = field(default_factory=dict)


def name_and_rest(text: str, sheet: Sheet) -> tuple[str, str]:
    """`Gust: Energy Blast 10d6` has a name, and `Life Support: Total` has none."""
    name, *others = split_outside_brackets(text, ": ") or [""]
    rest = ": ".join(others)
    head = read_line(rest).head
    if not others or ";" in name or not read_heads(head, sheet):
        return "", text
    is_a_kind = fold(name) in NAMES and kind_in(head) is None
    return ("", text) if is_a_kind else (name, rest)


def tidy_name(text: str) -> str:
    return whole_words(" ".join(re.sub(r'[",;#=]', " ", text).split()), _LONGEST_NAME).strip(" :(")


def kind_title(text: str, sheet: Sheet) -> str:
    """What a power with no name is called."""
    heads = read_heads(read_line(text).head, sheet)
    if not heads:
        raise NoSuchPowerError
    return heads[0].title[0].upper() + heads[0].title[1:]


def with_printed_power(sheet: Sheet, name: str, text: str, placing: Placing) -> Sheet:
    """Raises CannotRunError if kayo cannot make a power of it."""
    lines = [read_line(it) for it in split_outside_brackets(text, r"(?i) plus ")]
    if not lines or not all(read_heads(it.head, sheet) for it in lines):
        lines = [read_line(text)]
    parts = [(line, head) for line in lines for head in read_heads(line.head, sheet)]
    if not parts:
        raise NoSuchPowerError
    if len(parts) == 1:
        return _with_part(sheet, name, *parts[0], placing)
    section, within, fixed = placing.section or "power", placing.within, placing.fixed
    whole = Purchase(f"{name} (all)", section, COMPOUND, within=within, fixed=fixed)
    sheet = shorthand.with_purchase(sheet, whole)
    inside = replace(placing, within=whole.name, fixed=False)
    for number, (line, head) in enumerate(parts, 1):
        alone = line if len(lines) == len(parts) else replace(line, active=None)
        sheet = _with_part(sheet, name if number == 1 else f"{name} {number}", alone, head, inside)
    return sheet


def _with_part(sheet: Sheet, name: str, line: PrintedLine, head: Head, placing: Placing) -> Sheet:
    row = row_for(head.kind) or POWERS[CHARACTERISTIC]
    extras = [_extra(it, POWERS[row.plays_as], sheet.edition) for it in line.clauses]
    as_read = Purchase(
        name,
        placing.section or row.section,
        head.kind,
        modifiers=tuple(Extra(CUSTOM, it.value, label=it.label) for it in extras),
        within=placing.within,
        fixed=placing.fixed and bool(placing.within),
        label=line.head,
    )
    details = Details(
        head.subject,
        str(placing.cost) if head.kind in FRAMEWORKS and head.amount == "0" else head.amount,
        head.numbers,
        usual_skill=next((it for it in ("magic", "power") if it in sheet.skills), ""),
        in_totals=placing.in_totals,
        typed=placing.typed,
    )
    found = translate(as_read, details, _accounts(sheet, as_read), sheet)
    purchase = _priced(as_read, extras, found.powers, placing, sheet)
    if line.active is not None:
        purchase = _at_active_points(purchase, line.active, sheet)
    price = _accounts(sheet, purchase).price(purchase)
    powers = [at_its_end(it, price.end, sheet) for it in found.powers]
    return placed(sheet, purchase, Translation(powers, found.left))


def _accounts(sheet: Sheet, purchase: Purchase) -> Accounts:
    return accounts_for(sheet, all_purchases(sheet) | {purchase.name: purchase})


def _extra(clause: Clause, power: PowerRow, edition: str) -> Extra:
    """Under its own XMLID, since END and other prices depend on that; at the catalogue's value,
    if it states none."""
    words = ModifierWords(power, edition, usual_skill="power")
    words.read(Extra(CUSTOM, clause.value or NOTHING, label=clause.label))
    found = take_modifiers(Words([], dict(words.options)), power)
    usual = priced_modifiers(in_force(found), edition)
    xmlid = next((MODIFIERS[key].xmlid for key in found), CUSTOM)
    option = next((it.option for it in usual if it.kind == xmlid), "")
    value = sum((it.value for it in usual), NOTHING) if clause.value is None else clause.value
    return Extra(xmlid, value, option, clause.label)


def _priced(
    as_read: Purchase, extras: list[Extra], powers: list[Power], placing: Placing, sheet: Sheet
) -> Purchase:
    """The catalogue prices the power and its adders, and the line its modifiers."""
    first, *others = [as_bought(it, sheet.edition) for it in powers]
    named = {row.id for word in placing.typed if (row := modifier_named(word))}
    typed = {key: it for key, it in powers[0].modifiers.items() if key in named}
    stated = [it for it in extras if it.value or it.kind in ("charges", "costsend")]
    # A line may leave out a modifier that its kind always has.
    built_in = [it for it in first.modifiers if it.kind in _SOLD_WITH]
    has_it = any(re.search(r"(?i)hand.to.hand|regeneration", it.label) for it in stated)
    bare = [replace(it, modifiers=(), within="") for it in others]
    return replace(
        as_read,
        section="equipment" if powers[0].has("equipment") else as_read.section,
        kind=first.kind,
        points=first.points + sum(_accounts(sheet, it).price(it).active for it in bare),
        levels=first.levels,
        option=first.option,
        adders=first.adders,
        modifiers=(
            *stated,
            *(() if has_it else built_in),
            *priced_modifiers(typed, sheet.edition),
        ),
    )


def _at_active_points(purchase: Purchase, stated: int, sheet: Sheet) -> Purchase:
    """Adders that the catalogue cannot price show in the Active Points that are printed."""
    accounts = _accounts(sheet, purchase)
    missing = stated - accounts.price(purchase).active
    if not missing or purchase.kind in FRAMEWORKS:
        return purchase
    advantages = sum(it.value for it in accounts.modifiers(purchase, priced=True) if it.value > 0)
    more = Fraction(round(4 * missing / (1 + advantages)), 4)
    return replace(purchase, adders=(*purchase.adders, Extra("adder", more, label="as printed")))


def disadvantage_kind(text: str) -> str:
    """The kind of one that bears on a fight; "" for any other."""
    return meaning(PHRASES["disadvantages"], text) or ""


def with_printed_disadvantage(sheet: Sheet, name: str, text: str, points: int) -> Sheet:
    kind = disadvantage_kind(text)
    dice = re.search(r"(?i)(\d{1,2})d6", text)
    levels = int(dice[1]) if dice and kind == "unluck" else 0
    rest = re.sub(r"(?i)^(?!berserk)[a-z/]+\.?:? ?", "", text)
    label = f"{kind.title()}: {rest}" if kind else text
    worth = Fraction(0 if levels else points)
    purchase = Purchase(name, "disadvantage", kind or "complication", worth, levels, label=label)
    try:
        found = translate(purchase, Details(), _accounts(sheet, purchase), sheet)
    except CannotRunError as why:
        caveat = f"{NOT_RUN}: {why}".rstrip(": ") if kind else ""
        return shorthand.with_purchase(sheet, replace(purchase, caveat=caveat))
    return placed(sheet, purchase, found)

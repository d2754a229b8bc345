"""Each thing that a Hero Designer file buys, as a purchase."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from xml.etree.ElementTree import Element

from kayo.core.rounding import ceil_div
from kayo.errors import UnreadableError
from kayo.games.hero.files.designer.document import count, number, says, words_of, xmlid
from kayo.games.hero.files.purchases import MOST_EXTRAS, keyword
from kayo.games.hero.files.reserved_names import RESERVED_NAMES
from kayo.games.hero.files.sheet import MOST_ITEMS
from kayo.games.hero.rules.editions import FIFTH
from kayo.games.hero.rules.points import prices
from kayo.games.hero.rules.points.accounting import scaled
from kayo.games.hero.rules.points.purchases import (
    ENHANCERS,
    FRAMEWORKS,
    LIST,
    NOTHING,
    WHOLES,
    Extra,
    Purchase,
    find,
)
from kayo.text.files import printable
from kayo.text.spelling import exact, fold, whole_words
from kayo.text.words import LONGEST_NAME, straighten
from kayo.text.words import name as tidy_name

SECTIONS = {
    "SKILLS": "skill",
    "PERKS": "perk",
    "TALENTS": "talent",
    "MARTIALARTS": "martial-art",
    "POWERS": "power",
    "DISADVANTAGES": "disadvantage",
    "EQUIPMENT": "equipment",
}
_HOLDERS = (*FRAMEWORKS, *ENHANCERS, *WHOLES, LIST)
_ROLLS = ("activationroll", "requiresaskillroll")
# Skills that are bought by category; and those whose later categories cost 1.
_CHEAPER_CATEGORIES = ("animal_handler", "navigation", "weaponsmith")
_CATEGORIES = (*_CHEAPER_CATEGORIES, "forgery", "gambling", "survival")
_LONGEST = LONGEST_NAME - 12  # leaving room to tell two of a name apart
_QUARTER = Fraction(1, 4)


@dataclass
class Entry:
    element: Element
    purchase: Purchase
    doubts: list[str] = field(default_factory=list)


class Entries(list[Entry]):
    def __init__(self, edition: str) -> None:
        super().__init__()
        self._edition = edition
        self._names: set[str] = set()

    def read_section(self, section: str, elements: list[Element]) -> None:
        """Members follow their holder as siblings, and name it by an ID that can repeat."""
        first = len(self)
        for element in elements:
            self._read(element, _name(element), section, "")
        held = self[first:]
        holders = [each for each in held if each.purchase.kind in _HOLDERS and each.purchase.id]
        latest = {each.purchase.id: each.purchase.name for each in reversed(holders)}
        for entry in held:
            purchase = entry.purchase
            holder = latest.get(entry.element.get("PARENTID", ""), "")
            if entry.element.get("PARENTID") and not holder and not purchase.within:
                entry.doubts.append("the list or framework that it names, which is not in the file")
            if not purchase.within and holder != purchase.name:
                entry.purchase = replace(purchase, within=holder)
            if purchase.kind in _HOLDERS and purchase.id:
                latest[purchase.id] = purchase.name

    def _read(self, element: Element, name: str, section: str, within: str) -> None:
        if len(self) >= MOST_ITEMS:
            raise UnreadableError(f"it is over the limit of {MOST_ITEMS:,} purchases.")
        if len(element) > MOST_EXTRAS:
            raise UnreadableError(
                f"{name} is over the limit of {MOST_EXTRAS} modifiers and adders."
            )
        doubts: list[str] = []
        if element.tag == "POWER" and exact(name, RESERVED_NAMES):
            name = f"{name} power"  # or else it would hide the maneuver
        parts = [it for it in element if it.tag not in ("NOTES", "ADDER", "MODIFIER") and it.attrib]
        # A weapon is often a named compound of unnamed parts. The part that attacks or protects
        # takes the name, since that is what a player types.
        unnamed = [it for it in parts if not it.get("NAME") and element.get("NAME")]
        namesake = next((it for it in unnamed if it.get("INPUT") or it.get("PDLEVELS")), None)
        purchase = Purchase(
            self.unique(name if namesake is None else f"{whole_words(name, _LONGEST)} (all)"),
            "disadvantage" if element.tag == "DISAD" else section,
            keyword(xmlid(element)),
            number(element, "BASECOST"),
            count(element, "LEVELS"),
            option_of(element),
            tuple(_adders(element)),
            tuple(_modifier(each, self._edition, doubts) for each in element.findall("MODIFIER")),
            within=within,
            fixed=says(element, "ULTRA_SLOT"),
            quantity=max(1, count(element, "QUANTITY", 1)),
            skill=element.tag == "SKILL",
            id=words_of(element, "ID"),
            label=_label(element),
            notes=printable(element.findtext("NOTES", "")).strip(),
        )
        if (stated := words_of(element, "XMLID")) != purchase.kind.upper():
            purchase = replace(purchase, xmlid=stated)
        if number(element, "MULTIPLIER", 1) != 1:
            doubts.append("its cost multiplier")
        self.append(Entry(element, _as_priced(element, purchase, self._edition), doubts))
        for part in parts:
            own = _name(part)
            own = whole_words(f"{name}: {own}", _LONGEST) if part in unnamed else own
            self._read(part, name if part is namesake else own, section, purchase.name)

    def unique(self, stem: str) -> str:
        name, copy = stem, 1
        while fold(name) in self._names:
            copy += 1
            name = f"{stem} {copy}"
        self._names.add(fold(name))
        return name


def option_of(element: Element) -> str:
    return keyword(element.get("OPTIONID") or element.get("OPTION", ""))


def _name(element: Element) -> str:
    subject = words_of(element, "INPUT") if element.tag in ("SKILL", "DISAD", "PERK") else ""
    alias = words_of(element, "ALIAS")
    for stem in (words_of(element, "NAME"), f"{alias}: {subject}" if subject else alias):
        plain = whole_words(re.sub(r'[",;#=]', " ", straighten(stem)), _LONGEST)
        if fold(plain):
            return tidy_name(plain)
    return keyword(xmlid(element))[:20].title() if fold(xmlid(element)[:20]) else "Unnamed"


def _label(element: Element) -> str:
    details = [words_of(element, key) for key in ("OPTION_ALIAS", "INPUT", "COMMENTS", "EFFECT")]
    parts = [words_of(element, "ALIAS"), *(each.lstrip("(") for each in details)]
    return ": ".join(filter(None, parts))


def _worth(adder: Element) -> Fraction:
    """A group that is not itself selected is its members, and costs no more than all of them."""
    inner = sum(map(_worth, adder.findall("ADDER")), NOTHING)
    own, rate = number(adder, "BASECOST"), number(adder, "LVLCOST")
    if not says(adder, "SELECTED", default=True):
        return min(inner, own) if own > 0 else inner
    if rate != -1 and (per := number(adder, "LVLVAL", 1)) > 0:
        steps = count(adder, "LEVELS") / per
        # An Entangle's PD and ED are bought in pairs, but one of each makes a pair.
        halves = adder.get("XMLID") in ("ADDITIONALPD", "ADDITIONALED")
        own += rate * (steps if halves else ceil_div(steps.numerator, steps.denominator))
    return own + inner


def _adders(element: Element) -> Iterator[Extra]:
    for adder in element.findall("ADDER"):
        members = adder.findall("ADDER")
        container = not says(adder, "SELECTED", default=True)
        if container and _worth(adder) == sum(map(_worth, members)):
            yield from _adders(adder)
            continue
        label = ", ".join(filter(None, map(_label, [adder, *members])))
        levels = f" x{count(adder, 'LEVELS')}" if count(adder, "LEVELS") else ""
        yield Extra(
            keyword(xmlid(adder)), _worth(adder), option_of(adder), (label + levels).strip()
        )


def _modifier(element: Element, edition: str, doubts: list[str]) -> Extra:
    kind, option = keyword(xmlid(element)), option_of(element)
    stated, adders = number(element, "BASECOST"), tuple(_adders(element))
    levels = prices.value_of_levels(edition, kind, option, count(element, "LEVELS"))
    if levels is None and not stated:
        doubts.append(f"the price of {words_of(element, 'ALIAS') or kind}")
    value = stated + (levels or NOTHING) + sum(each.value for each in adders)
    inner = tuple(_modifier(each, edition, doubts) for each in element.findall("MODIFIER"))
    increments = find(adders, "increments")
    if increments and find(inner, "onedefense"):
        value += increments.value
    elif inner:
        more = 1 + sum((each.value for each in inner if each.value > 0), NOTHING)
        value = scaled(value, more / (1 - sum(each.value for each in inner if each.value < 0)))
    own = _label(element)
    if kind == "aoe" and count(element, "LEVELS"):
        own += f": {count(element, 'LEVELS')}m"
    label = "; ".join(filter(None, [own, *(it.label for it in adders + inner)]))
    if not option and kind == "activationroll" and not adders:
        option = str(prices.activation_worth(edition, stated) or "")
    return Extra(
        kind, _clamped(kind, value, stated, adders), option, label, says(element, "PRIVATE")
    )


def _clamped(kind: str, value: Fraction, stated: Fraction, adders: tuple[Extra, ...]) -> Fraction:
    """Most adders cannot turn an advantage into a limitation, or the other way about."""
    if kind in _ROLLS:
        return min(value, -_QUARTER)
    if kind == "charges":
        if find(adders, "fuel") and stated < 0:
            return min(value, NOTHING)
        uncapped = any(find(adders, it) for it in ("boostable", "continuing", "recoverable"))
        return value if uncapped else min(value, Fraction(1))
    if kind in ("aoe", "trigger", "uoo"):
        return max(value, _QUARTER)
    return min(value, NOTHING) if stated < 0 and kind != "expandedeffect" else value


def _as_priced(element: Element, purchase: Purchase, edition: str) -> Purchase:
    """Some kinds keep part of their price in attributes of their own."""
    kind, adders = purchase.kind, purchase.adders
    if element.tag == "SKILL":
        return _skill(element, purchase)
    if kind in ("follower", "vehicle_base", "duplication"):
        doublings = (max(1, count(element, "NUMBER", 1)) - 1).bit_length()
        more = (Extra("number", Fraction(5 * doublings), label=f"x{count(element, 'NUMBER')}"),)
        built_on = count(element, "BASEPOINTS") or count(element, "POINTS")
        return replace(purchase, levels=built_on, adders=adders + more if doublings else adders)
    if kind == "forcewall":
        rates = {"LENGTH": 2, "HEIGHT": 2} if edition == FIFTH else _BARRIER
        sizes = [(key, rate * number(element, f"{key}LEVELS")) for key, rate in rates.items()]
        size = tuple(Extra(key.lower(), points) for key, points in sizes if points)
        return replace(purchase, adders=adders + size)
    if kind == "changeenvironment" and edition == FIFTH:
        rated = [number(it, "LVLCOST") for it in element.findall("ADDER") if count(it, "LEVELS")]
        free = tuple(Extra("free", -rate, label="first effect") for rate in rated[:1] if rate > 0)
        return replace(purchase, adders=adders + free)
    return purchase


_BARRIER = {"LENGTH": 1, "HEIGHT": 1, "BODY": 1, "WIDTH": 2}


def _skill(element: Element, purchase: Purchase) -> Purchase:
    points, adders = purchase.points, purchase.adders
    chosen = [each for each in adders if each.value > 0]
    if says(element, "LEVELSONLY"):
        points = NOTHING
    elif says(element, "FAMILIARITY") or says(element, "PROFICIENCY"):
        each = 1 if says(element, "FAMILIARITY") else 2
        by_category = purchase.kind in _CATEGORIES and chosen
        points = Fraction(0 if by_category else each)
        if by_category:
            adders = tuple(replace(it, value=min(it.value, Fraction(each))) for it in adders)
    elif purchase.kind in _CATEGORIES and not chosen:
        points = points or Fraction(3)
    elif purchase.kind in _CHEAPER_CATEGORIES:
        adders = tuple(
            it if it is chosen[0] else replace(it, value=min(it.value, Fraction(1)))
            for it in adders
        )
    free = says(element, "EVERYMAN") or says(element, "NATIVE_TONGUE")
    if says(element, "EVERYMAN"):
        points, adders = NOTHING, tuple(replace(it, value=NOTHING) for it in adders)
    return replace(purchase, points=points, adders=adders, free=free)

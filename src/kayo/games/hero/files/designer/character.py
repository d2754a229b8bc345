"""A Hero Designer file, as a sheet. What kayo cannot run stays among its purchases."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from xml.etree.ElementTree import Element

from kayo.core.rounding import clamp
from kayo.errors import KayoError, UnreadableError
from kayo.games.hero.data.catalogue import POWERS
from kayo.games.hero.files.bought.kinds import CannotRunError, row_for
from kayo.games.hero.files.bought.modifiers import row_of, title_of
from kayo.games.hero.files.bought.translation import framework_of
from kayo.games.hero.files.designer import martial_arts, powers, skills
from kayo.games.hero.files.designer.document import count, parse, says, words_of, xmlid
from kayo.games.hero.files.designer.draft import PurchaseReader, SheetInProgress
from kayo.games.hero.files.designer.entries import SECTIONS, Entries, Entry
from kayo.games.hero.files.purchases import keyword
from kayo.games.hero.files.sheet import HERO_SHEETS
from kayo.games.hero.rules.character.characteristics import (
    BASE,
    CHARACTER,
    TEMPLATES,
    VEHICLE,
    bases,
    highest,
    is_figured,
    lowest,
)
from kayo.games.hero.rules.character.sheet import Budget, Sheet
from kayo.games.hero.rules.editions import FIFTH, SIXTH
from kayo.games.hero.rules.points import prices
from kayo.games.hero.rules.points.accounting import Accounts
from kayo.games.hero.rules.points.purchases import (
    COMPOUND,
    ENHANCERS,
    FRAMEWORKS,
    FREE,
    LIST,
    NOT_RUN,
    WITHIN,
    Extra,
    Item,
    Purchase,
    find,
)
from kayo.games.sheets import NamedSheet, name_in_a_file, read_sheet, write_sheet
from kayo.text.files import printable

_ONLY_IN = {
    FIFTH: {"COM", "DEF", "ELEMENTAL_CONTROL", "ARMOR", "DAMAGERESISTANCE"},
    SIXTH: {"OCV", "DCV", "OMCV", "DMCV", "DAMAGENEGATION"},
}
_KNOWN = {
    "BASIC_CONFIGURATION",
    "CHARACTER_INFO",
    "CHARACTERISTICS",
    "RULES",
    "TEMPLATE",
    *SECTIONS,
}
_ONLY_PRICED = (LIST, COMPOUND, *ENHANCERS)


def read_character(data: bytes, place: str) -> NamedSheet[Sheet]:
    root = parse(data, place)
    try:
        return _named_sheet(root)
    except KayoError as error:
        raise UnreadableError(f"{place}: {error}") from None


def _part(root: Element, tag: str) -> Element:
    return next(iter(root.findall(tag)), Element(tag))


def _named_sheet(root: Element) -> NamedSheet[Sheet]:
    edition, kind, warnings = _template(root)
    entries = Entries(edition)
    values = _characteristics(root, edition, kind, entries)
    for tag, section in SECTIONS.items():
        entries.read_section(section, [each for part in root.findall(tag) for each in part])
    _widen(entries, values, edition, kind)
    _waive_literacy(entries, _part(root, "RULES"))
    automaton = any(it.purchase.option.startswith("nostun") for it in entries)
    accounts = Accounts({it.purchase.name: it.purchase for it in entries}, edition, kind, automaton)
    draft = SheetInProgress(Sheet(values, edition=edition, kind=kind), accounts, entries)
    for entry in sorted(entries, key=lambda entry: _reading_order(entry, values, accounts)):
        _run(draft, entry)
    sheet = replace(_finished(draft, entries), budget=_budget(root), about=_about(root))
    name = words_of(_part(root, "CHARACTER_INFO"), "CHARACTER_NAME")
    maxima = says(_part(root, "RULES"), "NCMSELECTED") or any(
        each.purchase.kind == "ncm" for each in entries
    )
    # Reading its own file joins each price to its power, and shows that the sheet can be saved.
    sheet = read_sheet(HERO_SHEETS, write_sheet(HERO_SHEETS, sheet))
    named_sheet = NamedSheet(name_in_a_file(name), "hero", sheet, preset="heroic" if maxima else "")
    return replace(named_sheet, warnings=warnings + _strays(root), linked=True)


def _template(root: Element) -> tuple[str, str, list[str]]:
    """Its edition and its kind of sheet. A custom template leaves only the contents to go by."""
    name = root.get("TEMPLATE") or _part(root, "BASIC_CONFIGURATION").get("TEMPLATE", "")
    stem = (name or _part(root, "TEMPLATE").get("extends", "")).lower().removesuffix(".hdt")
    tags = {xmlid(each) for part in root for each in part}
    kind = BASE if "BASESIZE" in tags else VEHICLE if "SIZE" in tags else CHARACTER
    if stem.startswith("builtin."):
        kind = next((each for each in (VEHICLE, BASE) if stem[8:].startswith(each)), kind)
        return SIXTH if stem.endswith("6e") else FIFTH, kind, []
    likely = [edition for edition, only in _ONLY_IN.items() if tags & only]
    if not likely and root.get("version") != "6.0":
        likely = [FIFTH]
    if len(likely) != 1:
        raise UnreadableError(
            "kayo cannot tell whether it is 5th or 6th edition. In Hero Designer, "
            "change it to one of the built-in templates, and save it again."
        )
    doubt = f"Its template is not built in; kayo takes it for {likely[0]}, at the usual prices."
    return likely[0], kind, [doubt]


def _characteristics(root: Element, edition: str, kind: str, entries: Entries) -> dict[str, int]:
    """One that has modifiers, or that this kind of sheet lacks, is a purchase."""
    template, levels, apart = TEMPLATES[edition][kind], dict[str, int](), []
    for element in _part(root, "CHARACTERISTICS"):
        key, extras = (
            keyword(xmlid(element)),
            element.findall("MODIFIER") + element.findall("ADDER"),
        )
        if key in template and not extras:
            levels[key] = levels.get(key, 0) + count(element, "LEVELS")
        elif extras or count(element, "LEVELS"):
            apart.append(element)
    entries.read_section("characteristic", apart)
    plain = {key: it + levels.get(key, 0) for key, it in bases({}, template).items()}
    plain = {key: value for key, value in plain.items() if not is_figured(template[key])}
    return {key: base + levels.get(key, 0) for key, base in bases(plain, template).items()}


def _widen(entries: Entries, values: dict[str, int], edition: str, kind: str) -> None:
    """An advantage on a characteristic can be bought for all of it, and not just what is added."""
    for entry in entries:
        key = entry.purchase.kind
        if key in values and says(entry.element, "ADD_MODIFIERS_TO_BASE"):
            naked = prices.price_of_levels(edition, key, "", max(0, values[key]), of=kind)
            entry.purchase = replace(entry.purchase, naked=naked or Fraction(0))


def _waive_literacy(entries: Entries, rules: Element) -> None:
    native, every = says(rules, "NATIVELITERACYFREE", True), says(rules, "LITERACYFREE")
    for entry in entries:
        purchase = entry.purchase
        literacy = find(purchase.adders, "literacy")
        if literacy and (every or (native and purchase.free)):
            waived = replace(
                literacy, option=FREE, value=literacy.value if purchase.free else Fraction(0)
            )
            adders = tuple(waived if each is literacy else each for each in purchase.adders)
            entry.purchase = replace(purchase, adders=adders)


def _reader(entry: Entry) -> Callable[[PurchaseReader], None]:
    purchase = entry.purchase
    if purchase.kind in skills.LEVELS:
        return skills.read_levels
    if purchase.skill and says(entry.element, "LEVELSONLY"):
        return skills.read_bonus
    if purchase.skill and row_for(purchase.kind) is None:
        return skills.read_skill
    return martial_arts.read_maneuver if purchase.kind == "maneuver" else powers.read_power


def _reading_order(entry: Entry, values: dict[str, int], accounts: Accounts) -> int:
    """Each after what it names: a slot its framework, a roll its skill, and levels an attack."""
    purchase, reader = entry.purchase, _reader(entry)
    row = row_for(purchase.kind)
    order = (
        purchase.kind in values and not framework_of(purchase, accounts),
        reader is skills.read_skill,
        purchase.kind in FRAMEWORKS,
        purchase.kind in values,
        reader is martial_arts.read_maneuver or (row is not None and POWERS[row.plays_as].targets),
    )
    return order.index(True) if any(order) else len(order)


def _run(draft: SheetInProgress, entry: Entry) -> None:
    row = row_for(entry.purchase.kind)
    if entry.purchase.kind in _ONLY_PRICED or (row is not None and row.mechanism == "none"):
        return
    reading, before, reader = PurchaseReader(draft, entry), draft.sheet, _reader(entry)
    try:
        # A power that is not carried starts off, so it can be picked up. Nothing else can.
        if reader is not powers.read_power and not reading.is_carried:
            raise CannotRunError("not carried")
        reader(reading)
    except CannotRunError as why:
        draft.sheet = before
        entry.purchase = replace(entry.purchase, caveat=f"{NOT_RUN}: {why}".rstrip(": "))
        return
    if reader not in (powers.read_power, skills.read_bonus):
        reading.left += _limits_of(draft.accounts.modifiers(entry.purchase), reading.gives)
    gives, caveat = tuple(reading.gives), ", ".join(dict.fromkeys(reading.left))
    entry.purchase = replace(entry.purchase, pays_for=gives, adds=reading.adds, caveat=caveat)


def _limits_of(modifiers: tuple[Extra, ...], gives: list[Item]) -> list[str]:
    """A skill or a maneuver is always there, whatever its modifiers say."""
    if any(section == WITHIN for section, _ in gives):
        return []
    return [title_of(it) for it in modifiers if not (row := row_of(it)) or not row.no_effect]


def _finished(draft: SheetInProgress, entries: Entries) -> Sheet:
    """A characteristic beyond kayo's limits is played at the limit, and still priced in full."""
    purchases = {each.purchase.name: each.purchase for each in entries}
    values = {key: clamp(it, lowest(key), highest(key)) for key, it in draft.sheet.values.items()}
    for key, value in draft.sheet.values.items():
        if values[key] != value:
            name = entries.unique(f"{key.upper()} {value}")
            change, caveat = {key: values[key] - value}, f"kayo plays it as {values[key]}"
            purchases[name] = Purchase(name, "characteristic", adds=change, caveat=caveat)
    sheet = replace(draft.sheet, values=values, levels=draft.levels)
    return replace(sheet, other_purchases=purchases)


def _budget(root: Element) -> Budget:
    basics = _part(root, "BASIC_CONFIGURATION")
    return Budget(
        *(max(0, count(basics, key)) for key in ("BASE_POINTS", "DISAD_POINTS", "EXPERIENCE"))
    )


def _about(root: Element) -> dict[str, str]:
    info = _part(root, "CHARACTER_INFO")
    texts = {key: words_of(info, key) for key in info.attrib if key != "CHARACTER_NAME"}
    for key, unit in (("HEIGHT", "in"), ("WEIGHT", "lb")):
        if texts.get(key):
            texts[key] = f"{texts[key].partition('.')[0]} {unit}"
    texts |= {each.tag: printable(each.text or "").strip() for each in info}
    named = {keyword(key)[:40].replace("_", " ").strip(): text for key, text in texts.items()}
    return {key: text for key, text in named.items() if text and key[:1].isalnum()}


def _strays(root: Element) -> list[str]:
    tags = [each.tag for each in root if each.tag not in _KNOWN]
    return [
        "Its portrait stays in the .hdc file." if tag == "IMAGE" else f"Its {tag[:40]} is not read."
        for tag in dict.fromkeys(tags[:10])
    ]

"""Characters as they are written up in plain text. What cannot be read is kept, and listed."""

import re
from dataclasses import replace
from fractions import Fraction

from kayo.errors import KayoError, UnreadableError
from kayo.games.hero.files import shorthand
from kayo.games.hero.files.bought.kinds import CannotRunError
from kayo.games.hero.files.printed import abilities, layout
from kayo.games.hero.files.printed.abilities import Ability
from kayo.games.hero.files.printed.characteristics import (
    Characteristics,
    begins_a_table,
    read_characteristics,
    with_columns_as_rows,
)
from kayo.games.hero.files.printed.heads import kind_in
from kayo.games.hero.files.printed.items import (
    NoSuchPowerError,
    Placing,
    kind_title,
    name_and_rest,
    tidy_name,
    with_printed_disadvantage,
    with_printed_power,
)
from kayo.games.hero.files.printed.layout import DISADVANTAGE, Item
from kayo.games.hero.files.reserved_names import RESERVED_NAMES
from kayo.games.hero.files.sheet import HERO_SHEETS, with_gains
from kayo.games.hero.rules.character.characteristics import (
    CHARACTER,
    MOVEMENT,
    PRIMARY,
    TEMPLATES,
)
from kayo.games.hero.rules.character.sheet import Sheet, characteristic_costs
from kayo.games.hero.rules.editions import FIFTH, SIXTH
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.points.appraisal import accounts_for
from kayo.games.hero.rules.points.purchases import ELEMENTAL_CONTROL, NOT_RUN, Purchase
from kayo.games.sheets import NamedSheet, name_in_a_file, read_sheet, write_sheet
from kayo.text.files import printable
from kayo.text.quoting import INNER_QUOTE
from kayo.text.spelling import exact, fold, listed
from kayo.text.words import Words

MOST_CHARACTERS = 100
MOST_ITEMS = 300  # of one character

_LINES_ABOVE = 15  # of the characteristics, in which a name is looked for
_NAME_LINE = re.compile(
    r"(?i)\s*(?:(?:character|hero|code) ?)?name ?: *(\S.*?)(?: {2,}.*| \(by .*| Base OCV.*)?$"
)
_NOT_A_NAME = re.compile(r"(?i)\s*(val|char|stat|by |\(|\d)|.*(:|\.$|\bcharacteristics?\b)")
_NUMBERED = re.compile(r"(?i)(?:\d{1,2}|[a-z])[).] +")
_OF_THE_STORY = re.compile(
    r"(?i)(contacts?|favou?rs?|followers?|fringe benefits?|money|wealth|perk|(positive )?reputation"
    r"|anonymity|deep cover|vehicles?|base|wf|tf|weapon (fam|element)\w*|use art|transport fam\w*"
    r"|linguist|scholar|scientist|traveler|jack of all|well-connected|martial arts)\b"
)


def read_write_ups(text: str, place: str) -> tuple[list[NamedSheet[Sheet]], list[str]]:
    """The characters in a text, and the reason for each that could not be read."""
    if not re.search(r"(?i)\bdex", text):
        return [], []
    lines = with_columns_as_rows(layout.plain_lines(text))
    rows = [index for index, line in enumerate(lines) if begins_a_table(line)]
    tables = [it for it in rows[: 10 * MOST_CHARACTERS] if _begins_a_character(lines, it)]
    if len(tables) > MOST_CHARACTERS:
        raise UnreadableError(f"{place} is over the limit of {MOST_CHARACTERS} write-ups.")
    names = [_name_above(lines, it) for it in tables]
    ends = [*(line for _, line in names[1:]), len(lines)]
    found, faults = [], []
    for (name, _), start, end in zip(names, tables, ends, strict=False):
        try:
            found.append(_character(name, lines[start:end]))
        except KayoError as error:
            faults.append(f"{place}: {name or 'A write-up'} cannot be read: {error}")
    return found, faults


def _begins_a_character(lines: list[str], index: int) -> bool:
    """Other games have STR, DEX and CON, and a list of powers may have STR."""
    nearby = read_characteristics(lines[index : index + 4]).values
    table = read_characteristics(lines[index : index + 60]).values
    return "dex" in nearby and len(table.keys() & {"body", "spd", "stun", "pd", "ego"}) > 1


def _name_above(lines: list[str], table: int) -> tuple[str, int]:
    """Its `Name:` line, or else the nearest heading; and where that is."""
    above = range(table - 1, max(-1, table - _LINES_ABOVE - 1), -1)
    for index in above:
        if named := _NAME_LINE.match(lines[index]):
            return _character_name(named[1]), index
    for index in above:
        line = lines[index].strip()
        is_a_heading = fold(line) and len(line) <= 60 and not _NOT_A_NAME.match(line)
        if is_a_heading and layout.section_of(line) is None:
            return _character_name(line), index
    return "", table


def _character_name(text: str) -> str:
    """It is tidied as an item's name is, but keeps the quotes around a nickname."""
    return name_in_a_file(tidy_name(text.replace('"', INNER_QUOTE)))


def _character(name: str, lines: list[str]) -> NamedSheet[Sheet]:
    first_list = next((at for at, it in enumerate(lines) if layout.section_of(it)), len(lines))
    stated = read_characteristics(lines[:first_list])
    is_sixth = "com" not in stated.values and (
        "omcv" in stated.values or re.search(r"(?i)complications|\bdmcv\b", "\n".join(lines))
    )
    edition = SIXTH if is_sixth else FIFTH
    body = layout.read_body(lines[stated.last_line + 1 :])
    if len(body.items) > MOST_ITEMS:
        raise UnreadableError(f"it is over the limit of {MOST_ITEMS} items.")
    template = TEMPLATES[edition][CHARACTER]
    values = {key: it for key, it in stated.values.items() if key in template}
    reader = _ItemReader(HERO_SHEETS.new(Words([], {"edition": edition, **values})), values)
    reader.read_all(body.items)
    sheet = _counted_once(reader.sheet, stated)
    about = {topic: printable(text) for topic, text in body.about.items() if text}
    # Reading its own file shows that the sheet can be saved.
    sheet = read_sheet(HERO_SHEETS, write_sheet(HERO_SHEETS, replace(sheet, about=about)))
    missing = [key.upper() for key in template if key not in (*values, *MOVEMENT, "com")]
    warnings = [f"It has no {listed(missing)}, so kayo has the usual."] if missing else []
    if reader.mispriced:
        warnings.append(f"Check these, whose costs differ: {'; '.join(reader.mispriced)}.")
    return NamedSheet(name, "hero", sheet, warnings=warnings, linked=True)


def _counted_once(sheet: Sheet, stated: Characteristics) -> Sheet:
    """A characteristic whose printed cost is too low for it already includes its power."""
    for power in sheet.powers:
        gains = {key: it for key, it in power.brings().items() if key in sheet.values}
        key = next((it for it in (*power.subject, *PRIMARY) if it in gains), "")
        if key not in stated.costs or key in MOVEMENT:
            continue
        if characteristic_costs(sheet, Switches())[key] > stated.costs[key]:
            values = {each: it - gains.get(each, 0) for each, it in sheet.values.items()}
            sheet = replace(sheet, values=values)
    return sheet


class _ItemReader:
    def __init__(self, sheet: Sheet, stated: dict[str, int]) -> None:
        self.sheet, self._stated = sheet, stated
        self.mispriced: list[str] = []
        self._framework = ""  # the last, while its slots may follow
        self._names: set[str] = set()

    def read_all(self, items: list[Item]) -> None:
        """Skills come first, for the rolls that powers need, and levels last, for the attacks."""
        rest = [it for it in items if not self._read_skill(it)]
        unread = [(it, why) for it in rest if (why := self._read_power(it)) is not None]
        for item, why in unread:
            self._read_other(item, why)

    def _unique(self, stem: str) -> str:
        stem = tidy_name(stem) if fold(tidy_name(stem)) else "Unnamed"
        name, copy = stem, 1
        while fold(name) in self._names:
            copy += 1
            name = f"{stem} {copy}"
        self._names.add(fold(name))
        return name

    def _read_skill(self, item: Item) -> bool:
        text = _NUMBERED.sub("", item.text, 1) if _NUMBERED.match(item.text) else item.text
        if item.section == DISADVANTAGE:
            return False
        if known := abilities.maneuver(text):
            return self._give(item, known[0], "martial-art", known[1])
        skill = abilities.plain_skill(text)
        if skill is None and item.section == "skill" and kind_in(text) is None:
            skill = None if _OF_THE_STORY.match(text) else abilities.any_skill(text)
        return skill is not None and self._give(item, skill.name, "skill", skill)

    def _give(self, item: Item, name: str, section: str, ability: Ability) -> bool:
        kind = HERO_SHEETS.items[ability.what]
        try:
            self.sheet = kind.give(self.sheet, ability.name, ability.words)
        except KayoError:
            return False
        if item.cost is not None:
            paid = ((kind.plural, ability.name),)
            price = Purchase(self._unique(name), section, points=Fraction(item.cost), pays_for=paid)
            self.sheet = shorthand.with_purchase(self.sheet, price)
        return True

    def _read_power(self, item: Item) -> str | None:
        """None once it is read, and otherwise any reason why it cannot be."""
        if item.section == DISADVANTAGE:
            name = self._unique(item.text.partition("(")[0])
            self.sheet = with_printed_disadvantage(self.sheet, name, item.text, item.cost or 0)
            return None
        numbered = _NUMBERED.match(item.text)
        name, text = name_and_rest(item.text[numbered.end() if numbered else 0 :], self.sheet)
        if _OF_THE_STORY.match(item.text) or re.match(r"(?i)\+\d+ (ocv |dcv )?(with|w/)", text):
            return ""
        try:
            name = name or kind_title(text, self.sheet)
            name = self._unique(f"{name} power" if exact(name, RESERVED_NAMES) else name)
            self._place(item, name, text, is_slot=bool(numbered or item.slot))
        except NoSuchPowerError:
            return ""
        except (CannotRunError, KayoError) as why:
            self._names.discard(fold(name))
            return str(why).rstrip(".")
        return None

    def _place(self, item: Item, name: str, text: str, is_slot: bool) -> None:
        section = item.section if item.section in ("equipment", "talent") else ""
        alone = Placing(section, in_totals=True, cost=item.active)
        slot = replace(alone, within=self._framework, fixed=item.slot not in ("m", "v"))
        holder = self.sheet.purchases.get(self._framework)
        placings = [slot] if is_slot else [alone]
        if holder is not None and holder.kind == ELEMENTAL_CONTROL and item.cost is not None:
            # Older write-ups do not mark its slots, and only their costs tell.
            placings = [slot] if is_slot else [alone, slot]
        sheets = [self._with_power(name, text, it) for it in placings]
        self.sheet = min(sheets, key=lambda it: abs(_cost(it, name) - (item.cost or 0)))
        cost = _cost(self.sheet, name)
        if item.cost not in (None, cost) and section != "equipment":
            self.mispriced.append(f"{name} is printed at {item.cost}, and kayo has {cost}")
        if name in self.sheet.multipowers:
            self._framework = name

    def _with_power(self, name: str, text: str, placing: Placing) -> Sheet:
        before = self.sheet
        after = with_gains(before, with_printed_power(before, name, text, placing))
        # The line for movement has what his powers add to it already.
        totals = {key: it for key, it in self._stated.items() if key in MOVEMENT}
        counted = {key: it for key, it in totals.items() if it >= after.brought().get(key, it + 1)}
        return replace(after, values=after.values | counted)

    def _read_other(self, item: Item, why: str) -> None:
        text = item.text
        is_a_story = _OF_THE_STORY.match(text) is not None or item.section == "perk"
        name, _, rest = text.partition(": ") if re.search(r": \+\d", text) else (text, "", text)
        if not is_a_story and not why:
            found = abilities.levels(rest, tidy_name(name), self.sheet) or abilities.any_skill(text)
            if found is not None and self._give(item, found.name, "skill", found):
                return
        section = "perk" if is_a_story and item.section == "power" else item.section
        caveat = "" if is_a_story else f"{NOT_RUN}: {why or 'kayo cannot read it'}"
        name = self._unique(text.partition(": ")[0] if section == "power" else text)
        kept = Purchase(name, section, "text", Fraction(item.cost or 0), label=text, caveat=caveat)
        self.sheet = shorthand.with_purchase(self.sheet, kept)


def _cost(sheet: Sheet, name: str) -> int:
    purchase = sheet.purchases.get(f"{name} (all)") or sheet.purchases[name]
    return int(accounts_for(sheet, sheet.purchases).price(purchase).points)

"""A Hero sheet, in the words of `pc`, `edit` and `give`."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from kayo.errors import UnreadableError
from kayo.games.hero.files import (
    amounts,
    maneuvers,
    power_words,
    powers,
    purchases,
    shorthand,
    skills,
    summary,
)
from kayo.games.hero.files.buying import read_purchase_of_powers, refuse_in_a_draft
from kayo.games.hero.files.short_attacks import short_attack
from kayo.games.hero.rules.character.characteristics import (
    CHARACTER,
    PERSONAL,
    TEMPLATES,
    highest,
    lowest,
)
from kayo.games.hero.rules.character.sheet import Sheet, new_sheet, with_values
from kayo.games.hero.rules.editions import EDITIONS, FIFTH
from kayo.games.hero.rules.powers.attacks import NORMAL
from kayo.games.hero.rules.powers.power import ARMOR, MULTIPOWER
from kayo.games.sheets import ItemKind, SheetFormat
from kayo.text.files import printable
from kayo.text.quoting import INNER_QUOTE
from kayo.text.spelling import exact, pick, slug
from kayo.text.words import Reader, Words, one_of, whole

MOST_ITEMS = 1000  # of each kind

_KEYS = [*PERSONAL, *(key for kinds in TEMPLATES.values() for it in kinds.values() for key in it)]
VALUES = {key: whole(lowest(key), highest(key)) for key in _KEYS}
LEVELS = whole(0, 100)
_BUDGET = {
    "base-points": "base",
    "disadvantage-points": "disadvantages",
    "experience": "experience",
}
_EDITABLE = VALUES | {"levels": LEVELS} | dict.fromkeys(_BUDGET, whole(0, 10**9))
_NUMBERS = _EDITABLE | {"spare-spd": whole(0, 9)}
_HEADING: dict[str, Reader[str]] = {
    "edition": lambda value: one_of(EDITIONS)(str(value).lower().replace("th", "e")[:2]),
    "type": one_of(TEMPLATES[FIFTH]),
}

T = TypeVar("T")
Give = Callable[[Sheet, str, Words], Sheet]


def _take_numbers(words: Words, fields: dict[str, Reader[int]]) -> dict[str, int]:
    """Reads `strength=` as `str=`."""
    keys = {each.title.lower(): key for key, each in PERSONAL.items()}
    words.options = {keys.get(key, key): value for key, value in words.options.items()}
    return words.take(fields)


def _values(found: dict[str, int], edition: str, kind: str) -> dict[str, int]:
    values = {key: value for key, value in found.items() if key in VALUES}
    for key in values.keys() - TEMPLATES[edition][kind].keys():
        others = [name for name, kinds in TEMPLATES.items() if key in kinds[kind]]
        hint = f"; it belongs to {others[0]}" if others else ""
        raise UnreadableError(f"{key} is not a characteristic of a {edition} {kind}{hint}.")
    return values


def _with_extras(sheet: Sheet, found: dict[str, int]) -> Sheet:
    budget = {field: found[key] for key, field in _BUDGET.items() if key in found}
    # A figured base can pass the limit although no primary does.
    values = {key: max(lowest(key), min(it, highest(key))) for key, it in sheet.values.items()}
    levels = found.get("levels", sheet.levels)
    return replace(
        sheet if levels == sheet.levels else shorthand.unpriced(sheet, ("levels", "")),
        values=values,
        levels=levels,
        budget=replace(sheet.budget, **budget),
    )


def _new(words: Words) -> Sheet:
    found, heading = _take_numbers(words, _NUMBERS), words.take(_HEADING)
    words.finish("A character", [*_NUMBERS, *_HEADING])
    edition, kind = heading.get("edition", FIFTH), heading.get("type", CHARACTER)
    sheet = new_sheet(_values(found, edition, kind), edition, kind)
    return _with_extras(replace(sheet, spare_spd=found.get("spare-spd", 0)), found)


def _edit(sheet: Sheet, words: Words) -> Sheet:
    found = _take_numbers(words, _EDITABLE)
    words.finish("A character", _EDITABLE)
    return _with_extras(with_values(sheet, _values(found, sheet.edition, sheet.kind)), found)


def _numbers(sheet: Sheet) -> dict[str, object]:
    numbers: dict[str, object] = {}
    if sheet.edition != FIFTH:
        numbers["edition"] = sheet.edition
    if sheet.kind != CHARACTER:
        numbers["type"] = sheet.kind
    numbers |= {key: sheet.values[key] for key in sheet.template()}
    extras = {"spare-spd": sheet.spare_spd, "levels": sheet.levels}
    extras |= {key: getattr(sheet.budget, field) for key, field in _BUDGET.items()}
    return numbers | {key: value for key, value in extras.items() if value}


def _section(
    what: str,
    plural: str,
    held: Callable[[Sheet], Collection[str]],
    lines: Callable[[Sheet], Mapping[str, object]],
    put: Give,
    remove: Callable[[Sheet, str], Sheet],
) -> tuple[str, ItemKind[Sheet]]:
    """Items that a sheet keeps by name. Giving one again replaces it."""

    def add(how: Give, sheet: Sheet, typed: str, words: Words) -> Sheet:
        sheet = how(sheet, exact(typed, held(sheet)) or typed, words)
        if len(held(sheet)) > MOST_ITEMS:
            raise UnreadableError(f"That is over the limit of {MOST_ITEMS:,} {plural} on a sheet.")
        return skills.with_scopes_matched(sheet) if what in _SCOPED else sheet

    def give(sheet: Sheet, typed: str, words: Words) -> Sheet:
        given = add(put, sheet, typed, words)
        # An item that is given again just as it was keeps the price that its file stated.
        unchanged = lines(given) == lines(sheet) and _power_words(given) == _power_words(sheet)
        stated = [it for name, it in given.purchases.items() if sheet.purchases.get(name) != it]
        unchanged = unchanged and given.numbers == sheet.numbers and not stated
        return sheet if unchanged else with_gains(sheet, given)

    def take(sheet: Sheet, typed: str) -> Sheet:
        return with_gains(sheet, remove(sheet, pick(typed, held(sheet), what)))

    # A file's characteristics are final, so its lines add nothing to them.
    from_a_file = partial(add, put)
    offered = _WORDS.get(what, ())
    kind = ItemKind(plural, give, take, lines, offered, what == "about", load=from_a_file)
    return what, replace(kind, named_by_kind=power_words.names_a_kind) if what == "power" else kind


def _power_words(sheet: Sheet) -> list[tuple[str, str, str]]:
    """A power can go into any section, whichever word gave it."""
    powers = [it for it in sheet.powers if it.section]
    return sorted((it.name, power_words.power_words(it), str(it.framework)) for it in powers)


def with_gains(old: Sheet, new: Sheet) -> Sheet:
    """The new sheet, with its characteristics following the bonuses that have come or gone."""
    before, after = old.brought(), new.brought()
    if before == after:
        return new
    values = {key: it + after.get(key, 0) - before.get(key, 0) for key, it in new.values.items()}
    for key, value in values.items():
        if not lowest(key) <= value <= highest(key):
            limits = f"{lowest(key):,} to {highest(key):,}"
            raise UnreadableError(f"That makes {key} {value:,}, and it runs from {limits}.")
    return replace(new, values=values)


def _without(items: dict[str, T], name: str) -> dict[str, T]:
    return {other: item for other, item in items.items() if other != name}


def _powers(what: str, section: str, usual_kind: str) -> tuple[str, ItemKind[Sheet]]:
    """A section of powers that are of that kind unless their words name another."""
    return _section(
        what,
        section,
        lambda sheet: sheet.listed[section],
        partial(powers.lines_in, section),
        partial(powers.give_power, usual_kind),
        lambda sheet, name: shorthand.without_power(sheet, section, name),
    )


def _another_word(what: str, usual_kind: str) -> tuple[str, ItemKind[Sheet]]:
    """Another word for `power`, whose items a file lists with the rest."""
    give = partial(powers.give_power, usual_kind)
    return _section(what, f"{what}s", powers.power_names, lambda sheet: {}, give, powers.take_power)


def _give_maneuver(sheet: Sheet, typed: str, words: Words) -> Sheet:
    maneuver = maneuvers.read_maneuver(typed, words)
    sheet = shorthand.unpriced(sheet, ("maneuvers", maneuver.id))
    return replace(sheet, maneuvers=sheet.maneuvers | {maneuver.id: maneuver})


def _take_maneuver(sheet: Sheet, name: str) -> Sheet:
    sheet = shorthand.unpriced(sheet, ("maneuvers", name))
    return replace(sheet, maneuvers=_without(sheet.maneuvers, name))


def _give_skill(sheet: Sheet, typed: str, words: Words) -> Sheet:
    skill = skills.read_skill(slug(typed), words, sheet.values)
    sheet = shorthand.unpriced(sheet, ("skills", skill.name))
    return replace(sheet, skills=sheet.skills | {skill.name: skill})


def _take_skill(sheet: Sheet, name: str) -> Sheet:
    return replace(shorthand.unpriced(sheet, ("skills", name)), skills=_without(sheet.skills, name))


def _give_levels(sheet: Sheet, name: str, words: Words) -> Sheet:
    levels = sheet.limited_levels | {name: skills.read_levels(name, words)}
    return replace(shorthand.unpriced(sheet, ("limited-levels", name)), limited_levels=levels)


def _take_levels(sheet: Sheet, name: str) -> Sheet:
    levels = _without(sheet.limited_levels, name)
    return replace(shorthand.unpriced(sheet, ("limited-levels", name)), limited_levels=levels)


def _give_about(sheet: Sheet, name: str, words: Words) -> Sheet:
    text = [*words.loose, *(f"{key}={value}" for key, value in words.options.items())]
    return replace(
        sheet, about=sheet.about | {name: printable(" ".join(text)).replace(INNER_QUOTE, '"')}
    )


def _give_purchase(sheet: Sheet, name: str, words: Words) -> Sheet:
    return shorthand.with_purchase(sheet, purchases.read_purchase(sheet, name, words))


def _give_tag(sheet: Sheet, typed: str, words: Words) -> Sheet:
    if words.loose or words.options:
        raise UnreadableError("A tag is one word, such as no-breathing; give each by itself.")
    return replace(sheet, tags=tuple(dict.fromkeys((*sheet.tags, slug(typed)))))


def _take_tag(sheet: Sheet, typed: str) -> Sheet:
    gone = pick(typed, sheet.tags, "tag")
    tags = tuple(tag for tag in sheet.tags if tag != gone)
    return replace(shorthand.unpriced(sheet, ("tags", gone)), tags=tags)


def _doubts(sheet: Sheet) -> list[str]:
    """All that is on the sheet, but will not happen by itself."""
    if sheet.kind != CHARACTER:
        return []
    return summary.left_to_the_gm(sheet) + skills.doubts(sheet) + powers.doubts(sheet)


def _unfit(sheet: Sheet) -> str:
    if sheet.kind == CHARACTER:
        return ""
    return f"is a {sheet.kind}, which kayo shows and prices with `kayo sheet`, but does not run."


_WORDS = power_words.WORDS | maneuvers.WORDS | skills.WORDS | powers.WORDS | purchases.WORDS
# Giving one of these can settle what some limited levels are with.
_SCOPED = ("attack", "power", "maneuver", "limited-levels")

# A file's sections are read in this order, so an item can name one of an earlier kind.
_ITEMS = [
    _powers("multipower", "multipowers", MULTIPOWER),
    _powers("attack", "attacks", NORMAL),
    _powers("armor", "armor", ARMOR),
    _section(
        "maneuver",
        "maneuvers",
        lambda sheet: sheet.maneuvers,
        lambda sheet: {name: maneuvers.maneuver_words(it) for name, it in sheet.maneuvers.items()},
        _give_maneuver,
        _take_maneuver,
    ),
    _section(
        "skill",
        "skills",
        lambda sheet: sheet.skills,
        lambda sheet: {
            it.name: skills.skill_words(it, sheet.values) for it in sheet.skills.values()
        },
        _give_skill,
        _take_skill,
    ),
    _section(
        "power",
        "powers",
        powers.power_names,
        powers.power_lines,
        partial(powers.give_power, ""),
        powers.take_power,
    ),
    _another_word("talent", ""),
    _another_word("shield", "shield"),
    _section(
        "disadvantage",
        "disadvantages",
        powers.disadvantage_lines,
        powers.disadvantage_lines,
        powers.give_disadvantage,
        powers.take_power,
    ),
    ("tag", ItemKind("tags", _give_tag, _take_tag, lambda sheet: dict.fromkeys(sheet.tags, ""))),
    _section(
        "limited-levels",
        "limited-levels",
        lambda sheet: sheet.limited_levels,
        lambda sheet: {name: skills.levels_words(it) for name, it in sheet.limited_levels.items()},
        _give_levels,
        _take_levels,
    ),
    _section(
        "sustained",
        "sustained",
        lambda sheet: sheet.sustained,
        powers.switch_lines,
        powers.give_switch,
        shorthand.without_switch,
    ),
    _section(
        "slot",
        "slots",
        lambda sheet: sheet.slots,
        powers.slot_lines,
        powers.give_slot,
        shorthand.without_slot,
    ),
    _section(
        "about",
        "about",
        lambda sheet: sheet.about,
        lambda sheet: dict(sheet.about),
        _give_about,
        lambda sheet, name: replace(sheet, about=_without(sheet.about, name)),
    ),
    _section(
        "purchase",
        "purchases",
        lambda sheet: sheet.purchases,
        purchases.purchase_lines,
        _give_purchase,
        shorthand.without_purchase,
    ),
]

HERO_SHEETS = SheetFormat(
    game="hero",
    keys=(*_NUMBERS, *_HEADING),
    new=_new,
    edit=_edit,
    numbers=_numbers,
    items=dict(_ITEMS),
    groups=("characteristics", "movement"),
    reward="xp",
    reward_title="Experience",
    amounts=amounts.amounts,
    with_amount=partial(amounts.with_amount, dict(_ITEMS)),
    key_numbers=("str", "stun", "dex"),
    doubts=_doubts,
    edition=lambda sheet: sheet.edition,
    unfit=_unfit,
    refuse_in_a_draft=refuse_in_a_draft,
    action_with_items=partial(read_purchase_of_powers, dict(_ITEMS)),
    short_attack=short_attack,
    name_in_line=powers.name_in_line,
    describe_gain=summary.describe_gain,
)

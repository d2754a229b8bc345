"""A Hero sheet, in the words of `pc`, `edit` and `give`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from kayo.errors import UnreadableError
from kayo.formats.hero import items
from kayo.formats.sheets import ItemKind, SheetFormat
from kayo.formats.spelling import exact, pick, slug
from kayo.formats.words import Fields, Words, read_value, whole
from kayo.rules.hero.characteristics import CHARACTERISTICS, HIGHEST, highest, lowest
from kayo.rules.hero.sheet import POWERS, Sheet, new_sheet, with_values

VALUES = {key: whole(lowest(key), highest(key)) for key in CHARACTERISTICS}
LEVELS = whole(0, 100)
_NUMBERS = VALUES | {"levels": LEVELS, "spare-spd": whole(0, 9)}
_SYNONYMS = {"density-increase": "density", "knockback-resistance": "kb-resistance"}


def _take_all(words: Words, fields: Fields) -> dict[str, int]:
    """`strength=` is `str=`."""
    keys = {each.title.lower(): key for key, each in CHARACTERISTICS.items()}
    words.options = {keys.get(key, key): value for key, value in words.options.items()}
    return words.take_all(fields, "A character")


def _new(words: Words) -> Sheet:
    found = _take_all(words, _NUMBERS)
    levels, spare_spd = found.pop("levels", 0), found.pop("spare-spd", 0)
    return _within_limits(replace(new_sheet(found), levels=levels, spare_spd=spare_spd))


def _edit(sheet: Sheet, words: Words) -> Sheet:
    found = _take_all(words, VALUES | {"levels": LEVELS})
    levels = found.pop("levels", sheet.levels)
    return _within_limits(replace(with_values(sheet, found), levels=levels))


def _within_limits(sheet: Sheet) -> Sheet:
    """A figured base can pass the limit although no primary does."""
    return replace(sheet, values={key: min(value, HIGHEST) for key, value in sheet.values.items()})


def _numbers(sheet: Sheet) -> dict[str, Any]:
    extras = {"spare-spd": sheet.spare_spd, "levels": sheet.levels}
    values = {key: sheet.values[key] for key in CHARACTERISTICS}
    return values | {key: value for key, value in extras.items() if value}


def _section(
    plural: str,
    what: str,
    read: Callable[[Sheet, str, Words], tuple[str, Any]],
    write: Callable[[Sheet, Any], Any],
) -> ItemKind:
    """Items that a sheet keeps by name. Giving one again replaces it."""

    def give(sheet: Sheet, typed: str, words: Words) -> Sheet:
        held = getattr(sheet, plural)
        name, item = read(sheet, exact(typed, held) or typed, words)
        return replace(sheet, **{plural: held | {name: item}})

    def take(sheet: Sheet, typed: str) -> Sheet:
        held = dict(getattr(sheet, plural))
        del held[pick(typed, held, what)]
        return replace(sheet, **{plural: held})  # type: ignore[arg-type]

    def lines(sheet: Sheet) -> dict[str, Any]:
        return {name: write(sheet, item) for name, item in getattr(sheet, plural).items()}

    return ItemKind(plural, give, take, lines, items.WORDS.get(what, tuple(POWERS)))


def _maneuver(sheet: Sheet, typed: str, words: Words) -> tuple[str, Any]:
    maneuver = items.read_maneuver(typed, words)
    return maneuver.id, maneuver


def _skill(sheet: Sheet, typed: str, words: Words) -> tuple[str, Any]:
    return slug(typed), items.read_skill(typed, words, sheet.values)


def _power(sheet: Sheet, typed: str, words: Words) -> tuple[str, Any]:
    name = _SYNONYMS.get(slug(typed)) or pick(typed, POWERS, "power")
    unit = POWERS[name]
    if unit in words.options:
        words.loose.append(str(words.options.pop(unit)))
    amount = words.take_word(f"{name} needs a number of {unit}, as in `power {name} 3`.")
    words.finish("A power", [unit])
    most = 100 if unit == "percent" else HIGHEST
    return name, read_value(name, amount.removesuffix("%"), whole(0, most))


def _give_tag(sheet: Sheet, typed: str, words: Words) -> Sheet:
    if words.loose or words.options:
        raise UnreadableError("A tag is one word, such as no-breathing; give each by itself.")
    return replace(sheet, tags=tuple(dict.fromkeys((*sheet.tags, slug(typed)))))


def _take_tag(sheet: Sheet, typed: str) -> Sheet:
    gone = pick(typed, sheet.tags, "tag")
    return replace(sheet, tags=tuple(tag for tag in sheet.tags if tag != gone))


HERO_SHEETS = SheetFormat(
    game="hero",
    keys=tuple(_NUMBERS),
    new=_new,
    edit=_edit,
    numbers=_numbers,
    items={
        "attack": _section(
            "attacks",
            "attack",
            lambda _, name, words: (name, items.read_attack(name, words)),
            lambda _, attack: items.attack_words(attack),
        ),
        "armor": _section(
            "armor",
            "armor",
            lambda _, name, words: (name, items.read_armor(name, words)),
            lambda _, armor: items.armor_words(armor),
        ),
        "maneuver": _section(
            "maneuvers", "maneuver", _maneuver, lambda _, maneuver: items.maneuver_words(maneuver)
        ),
        "skill": _section(
            "skills", "skill", _skill, lambda sheet, skill: items.skill_words(skill, sheet.values)
        ),
        "power": _section("powers", "power", _power, lambda _, amount: amount),
        "tag": ItemKind("tags", _give_tag, _take_tag, lambda sheet: dict.fromkeys(sheet.tags, "")),
    },
    groups=("characteristics", "movement"),
)

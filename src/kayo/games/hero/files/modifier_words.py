"""A power's modifiers: from the words of `give`, and back to them. The catalogue lists them."""

import re
from functools import cache

from kayo.core.durations import DAY, HOUR, MINUTE
from kayo.errors import UnreadableError
from kayo.games.hero.data.catalogue import MODIFIERS, MODIFIERS_BY_NAME, ModifierRow, PowerRow
from kayo.games.hero.files.purchases import quarters
from kayo.games.hero.rules.combat.locations import LOCATIONS
from kayo.games.hero.rules.powers.modifiers import Modifiers, ModifierValue
from kayo.games.hero.rules.turns.time_chart import TURN
from kayo.text import words as typed
from kayo.text.durations import duration
from kayo.text.spelling import exact, fold, listed
from kayo.text.words import (
    Reader,
    Words,
    flag,
    identifier,
    one_of,
    read_value,
    roll_number,
    several,
    straighten,
    unquote,
    whole,
)

_SHORTHANDS = {
    fold(word): (row, choice)
    for row in MODIFIERS.values()
    for word, choice in row.shorthands.items()
}
_FLAG_LIKE = ("flag", "levels", "choice")
_TIME = duration({"turn": TURN, "segment": 1, "phase": 1})
_TIME_UNITS = {"day": DAY, "h": HOUR, "min": MINUTE, "turn": TURN, "s": 1}
# How a refusal names what a modifier's `on` lists, where that is not a kind of power.
_CLASS_TITLES = {
    "any": "any power",
    "attack": "a power that is used on a target",
    "self": "a power of his own that has no target",
    "lasting": "a power that stays on",
    "protects": "a defence",
    "damage": "an attack that does damage",
    "adjust": "an adjustment",
    "threshold": "a mental power or a Transform",
    "move": "a way to move",
}


def _location_numbers(value: object) -> tuple[int, ...]:
    numbers: set[int] = set()
    for part in several(str)(value):
        span = re.fullmatch(r"(\d{1,2})(?:-(\d{1,2}))?", straighten(part).replace(" ", ""))
        named = exact(part, LOCATIONS)
        if named:
            first, last = LOCATIONS[named].first, LOCATIONS[named].last
        elif span:
            first, last = int(span[1]), int(span[2] or span[1])
        if not (named or span) or not 3 <= first <= last <= 18:
            raise ValueError("locations from 3 to 18, such as 9-13, 3-5,9-11 or head,chest")
        numbers.update(range(first, last + 1))
    return tuple(sorted(numbers))


def _spans(numbers: tuple[int, ...]) -> str:
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    return ",".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))


def _time(value: object) -> int:
    """A bare unit, such as `minute`, is one of it."""
    text = unquote(str(value)).replace("-", "")
    return _TIME(text if text[:1].isdigit() else f"1{text}")


def _time_words(seconds: int) -> str:
    unit = next(unit for unit, length in _TIME_UNITS.items() if seconds % length == 0)
    return f"{seconds // _TIME_UNITS[unit]}{unit}"


def _tags(value: object) -> str:
    return ",".join(several(identifier)(value))


def _flag_or(reader: Reader[ModifierValue]) -> Reader[ModifierValue]:
    """Also takes yes and no. One level is the same as yes."""

    def read(value: object) -> ModifierValue:
        try:
            return flag(value)
        except ValueError:
            return reader(value)

    return read


def _choice(row: ModifierRow) -> Reader[ModifierValue]:
    spellings = {it: it for it in row.choices} | {xml: it for it, xml in row.xml_options.items()}

    def read(value: object) -> ModifierValue:
        text = unquote(str(value))
        if text == "0" and "zero" in row.choices:
            return "zero"
        return spellings.get(text.lower()) or _flag_or(one_of(row.choices))(value)

    return read


@cache
def reader_of(row: ModifierRow) -> Reader[ModifierValue]:
    readers: dict[str, Reader[ModifierValue]] = {
        "flag": flag,
        "number": whole(row.least, row.most),
        "levels": _flag_or(whole(0, row.most)),
        "roll": roll_number(row.least, row.most),
        "quarters": quarters,
        "time": _time,
        "locations": _location_numbers,
        "choice": _choice(row),
        "name": typed.name,
        "tags": _tags,
    }
    return readers[row.takes]


def stands_alone(row: ModifierRow) -> bool:
    return row.takes in _FLAG_LIKE or row.usual is not None


def modifier_named(word: str) -> ModifierRow | None:
    return (
        _SHORTHANDS[fold(word)][0]
        if fold(word) in _SHORTHANDS
        else MODIFIERS_BY_NAME.get(fold(word))
    )


def _value(row: ModifierRow, word: str, value: object) -> ModifierValue:
    """`value` is True for a word that stands alone."""
    if fold(word) in _SHORTHANDS:
        return _SHORTHANDS[fold(word)][1] if read_value(word, value, flag) else False
    if value is True and not stands_alone(row):
        raise UnreadableError(f"{row.id} needs a value, as in {row.id}=...")
    if value is True and row.usual is not None:
        return row.usual
    return read_value(row.id, value, reader_of(row))


def take_modifiers(words: Words, power: PowerRow) -> Modifiers:
    """Reads and removes every word that is a modifier, and refuses one that makes no sense."""
    alone = [word for word in words.loose if '"' not in word and modifier_named(word)]
    valued = {key: it for key, it in words.options.items() if modifier_named(key)}
    words.loose = [word for word in words.loose if word not in alone]
    words.options = {key: it for key, it in words.options.items() if key not in valued}
    found: Modifiers = {}
    for word, value in (dict.fromkeys(alone, True) | valued).items():
        row = modifier_named(word)
        assert row is not None
        read = _value(row, word, value)
        if found.setdefault(row.id, read) != read and word in alone:
            raise UnreadableError(f"{row.id} is given twice; keep one.")
        found[row.id] = read
    for key, value in found.items():
        if value:
            _refuse_if_senseless(MODIFIERS[key], power, found)
    return found


def _refuse_if_senseless(row: ModifierRow, power: PowerRow, others: Modifiers) -> None:
    made_to_last = any(MODIFIERS[key].lasts for key in others if key != row.id)
    if row.fits(power) or ("lasting" in row.on and made_to_last):
        return
    raise UnreadableError(
        f"{power.title} cannot have {row.id}, which is for {fitting_powers(row)}."
    )


def fitting_powers(row: ModifierRow) -> str:
    return listed([_CLASS_TITLES.get(each, each) for each in row.on])


def in_force(found: Modifiers) -> Modifiers:
    """The modifiers that say something, with those that they imply, in the catalogue's order."""
    kept = {key: value for key, value in found.items() if value or MODIFIERS[key].keeps_zero}
    kept = {MODIFIERS[key].implies: True for key in kept if MODIFIERS[key].implies} | kept
    return {key: kept[key] for key in MODIFIERS if key in kept}


def modifier_words(modifiers: Modifiers) -> dict[str, object]:
    words: dict[str, object] = {}
    for key, value in modifiers.items():
        takes = MODIFIERS[key].takes
        if isinstance(value, tuple):
            words[key] = _spans(value)
        elif isinstance(value, int) and takes in ("quarters", "time"):
            words[key] = f"{value / 4:g}" if takes == "quarters" else _time_words(value)
        else:
            words[key] = value
    return words


def spellings(*powers: PowerRow) -> list[str]:
    """The modifiers that any of those powers can have, as the help and completion show them."""
    rows = [row for row in MODIFIERS.values() if any(map(row.fits, powers))]
    words = [row.id if row.takes in _FLAG_LIKE else f"{row.id}=" for row in rows]
    return words + [word for row in rows for word in row.shorthands]

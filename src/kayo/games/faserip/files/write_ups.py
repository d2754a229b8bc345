"""A character as a fan has written him up, and the sheet that it comes to."""

import re
from dataclasses import dataclass, field, replace

from kayo.errors import UnreadableError
from kayo.games.faserip.data.catalogue import TALENTS
from kayo.games.faserip.files.items import talents_in
from kayo.games.faserip.files.prose.entries import Entry, tidy_name
from kayo.games.faserip.files.prose.powers import powers_in
from kayo.games.faserip.files.sheet import popularity, with_values
from kayo.games.faserip.rules.character.sheet import (
    ABILITIES,
    Sheet,
)
from kayo.games.faserip.rules.rank_names import ANY_CASE, HIGHEST, RANK, read_rank
from kayo.games.sheets import NamedSheet, name_in_a_file
from kayo.text.spelling import fold, listed, quoted

MOST_CHARACTERS = 20_000

# What each label that fans use stands for.
LABELS = {
    **{ability: ability for ability in ABILITIES},
    **{ability[0]: ability for ability in ABILITIES},
    **dict(zip(("fig", "agi", "str", "end", "rea", "int", "psy"), ABILITIES, strict=True)),
    **dict(zip(("fight", "agil", "stre", "endu", "reas", "intu", "psyc"), ABILITIES, strict=True)),
    "fgt": "fighting",
    "agl": "agility",
    "rsn": "reason",
    **dict.fromkeys(("health", "h", "hlth"), "health"),
    **dict.fromkeys(("karma", "k"), "karma"),
    **dict.fromkeys(("resources", "resource", "res"), "resources"),
    **dict.fromkeys(("popularity", "pop"), "popularity"),
    "magic": "magic",
}

_ONE_RANK = re.compile(f"-?{RANK}", ANY_CASE)
_TWO_RANKS = re.compile(rf"(?P<first>-?{RANK}) ?/ ?-?{RANK}", ANY_CASE)


@dataclass
class WriteUp:
    place: str
    name: str = ""
    side: str = ""
    values: dict[str, str] = field(default_factory=dict)  # as written, by what the label means
    powers: list[Entry] = field(default_factory=list)  # with spells and equipment
    talents: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def gathered(write_ups: list[WriteUp]) -> tuple[list[NamedSheet[Sheet]], list[str]]:
    """Those that can be read, and the cause for each that cannot."""
    named_sheets, faults = [], []
    for write_up in write_ups:
        try:
            named_sheets.append(_named_sheet(write_up))
        except UnreadableError as error:
            who = f" ({tidy_name(write_up.name)})" if write_up.name else ""
            faults.append(f"{write_up.place}{who} is left out: {error}")
    return named_sheets, faults


def refuse_a_crowd(count: int, place: str) -> None:
    if count > MOST_CHARACTERS:
        raise UnreadableError(f"{place} is over the limit of {MOST_CHARACTERS:,} characters.")


def _named_sheet(write_up: WriteUp) -> NamedSheet[Sheet]:
    values = {key: text.strip() for key, text in write_up.values.items() if text.strip()}
    warnings = list(write_up.doubts)
    found, unreadable = {}, {}
    for key, written in values.items():
        text = _first_of_two(written)
        # Two Popularities are usual: the hero's, and that of his secret identity.
        if text != written and key != "popularity":
            warnings.append(f"Only the first form in {key.title()} {quoted(written)} is read.")
        try:
            found[key], doubt = _number(key, text)
        except ValueError:
            unreadable[key] = f"{key.title()} {quoted(text)} is not a rank"
            continue
        if doubt:
            warnings.append(
                f"{key.title()} is written {quoted(text)}, but {doubt}; the number is kept."
            )
    causes = [unreadable[key] for key in ABILITIES if key in unreadable]
    if missing := [key.title() for key in ABILITIES if key not in values]:
        causes.append(f"there is no rank for {listed(missing, 'and')}")
    if causes:
        raise UnreadableError(f"{'; '.join(causes)}. Write each like Rm, Remarkable or 30.")
    warnings += [
        f"{key.title()} {quoted(values[key])} cannot be read, and is left out."
        for key in unreadable
    ]
    sheet = _with_items(with_values(Sheet({}), found), write_up, warnings)
    return NamedSheet(
        name_in_a_file(write_up.name), "faserip", sheet, tidy_name(write_up.side), warnings=warnings
    )


def _first_of_two(text: str) -> str:
    """`Rm 30/In 40` is two ranks, but `Rm/30` is one."""
    two = None if _ONE_RANK.fullmatch(text) else _TWO_RANKS.fullmatch(text)
    return two["first"] if two else text


def _number(key: str, text: str) -> tuple[int, str]:
    if key == "popularity":
        return popularity(text), ""
    if key not in ("health", "karma"):
        return read_rank(text)
    # A spreadsheet may write 130 as 130.0 or 1.3E+02, and a fan may add words after it.
    stated = re.match(
        r"(\d{1,3}(?:,\d{3})+|\d{1,7}(?:\.\d{1,9})?(?:[eE]\+?0?\d)?)(?![\d.])", text.rstrip(".")
    )
    number = float(stated[1].replace(",", "")) if stated else -1.0
    if not number.is_integer() or not int(key == "health") <= number <= 1000 * HIGHEST:
        raise ValueError
    return int(number), ""


def _with_items(sheet: Sheet, write_up: WriteUp, warnings: list[str]) -> Sheet:
    named = (tidy_name(part) for text in write_up.talents for part in _either(_title(text)))
    talents = [talent for name in named if fold(name) for talent in talents_in(name)]
    powers = powers_in(write_up.powers, warnings)
    return replace(sheet, powers=powers, talents=tuple(dict.fromkeys(talents)))


def _title(text: str) -> str:
    """What follows a talent's name is a remark, unless it is a specialist's weapon."""
    title, *rest = re.split(r":| - ", text)
    weapon = rest[0] if rest and fold(title) == "weaponspecialist" else ""
    return f"{title} {weapon}" if re.fullmatch(r"[ (]*[^\W\d]+(?: \w+)?[). ]*", weapon) else title


def _either(title: str) -> list[str]:
    """`Guns/Thief` is two talents, because kayo applies one of them. `Business/Finance` is one."""
    parts = title.split("/")
    return parts if any(fold(part) in TALENTS for part in parts) else [title]

"""A FASERIP sheet, in the words of `pc`, `edit` and `give`."""

from dataclasses import replace

from kayo.errors import UnreadableError
from kayo.games.faserip.files import amounts, summary
from kayo.games.faserip.files.items import ITEMS
from kayo.games.faserip.files.short_attacks import short_attack
from kayo.games.faserip.rules.character.sheet import ABILITIES, PHYSICAL, Sheet
from kayo.games.faserip.rules.rank_names import rank_number, spell_rank
from kayo.games.sheets import SheetFormat
from kayo.text.spelling import listed
from kayo.text.words import Words, read_value, split_words, whole

_MOST = 10**7


def popularity(value: object) -> int:
    """Unlike a rank, it can be negative."""
    text = str(value).strip('" ')
    return -rank_number(text[1:]) if text.startswith("-") else rank_number(text.removeprefix("+"))


_FIELDS = dict.fromkeys([*ABILITIES, "magic", "resources"], rank_number) | {
    "popularity": popularity,
    "health": whole(1, _MOST),
    "karma": whole(0, _MOST),
}
_INITIALS = {ability[0]: ability for ability in ABILITIES}


def _values(words: Words) -> dict[str, int]:
    """The seven ranks may come in order, by name, by initial, or as `faserip = "gd ex ..."`."""
    row = words.options.pop("faserip", [])
    words.loose += map(str, row) if isinstance(row, list) else split_words(str(row))
    words.options = {_INITIALS.get(key, key): value for key, value in words.options.items()}
    ranks, words.loose = words.loose, []
    found = words.take_all(_FIELDS, "A character")
    ordered = {
        key: read_value(key, rank, rank_number) for key, rank in zip(ABILITIES, ranks, strict=False)
    }
    if len(ranks) not in (0, len(ABILITIES)):
        raise UnreadableError(
            f"That has {len(ranks)} ranks, and FASERIP has 7, each one word: gd ex ty ex gd ex rm. "
            'A rank with a space in it goes in quotes, as in "RM 30".'
        )
    return ordered | found


def with_values(sheet: Sheet, found: dict[str, int]) -> Sheet:
    abilities = sheet.abilities | {key: found[key] for key in ABILITIES if key in found}
    sheet = replace(
        sheet,
        abilities=abilities,
        magic=found.get("magic", sheet.magic),
        resources=found.get("resources", sheet.resources),
        popularity=found.get("popularity", sheet.popularity),
    )
    if "health" in found:
        sheet = replace(sheet, extra_health=found["health"] - _health_sum(sheet))
    if "karma" in found:
        sheet = replace(sheet, extra_karma=found["karma"] - sheet.mental_health())
    return sheet


def _health_sum(sheet: Sheet) -> int:
    return sum(sheet.abilities[key] for key in PHYSICAL)


def _new(words: Words) -> Sheet:
    found = _values(words)
    if missing := [key for key in ABILITIES if key not in found]:
        raise UnreadableError(
            f"A character needs a rank for {listed(missing, 'and')}. "
            "All seven can be given in FASERIP order: gd ex ty ex gd ex rm."
        )
    return with_values(Sheet({}), found)


def _numbers(sheet: Sheet) -> dict[str, object]:
    numbers: dict[str, object] = {key: spell_rank(sheet.abilities[key]) for key in ABILITIES}
    if sheet.extra_health:
        numbers["health"] = sheet.health()
    if sheet.extra_karma:
        numbers["karma"] = sheet.karma()
    for key, number in (("magic", sheet.magic), ("resources", sheet.resources)):
        if number is not None:
            numbers[key] = spell_rank(number)
    if sheet.popularity is not None:
        numbers["popularity"] = sheet.popularity
    return numbers


def _doubts(sheet: Sheet) -> list[str]:
    stated = {
        "Health": (sheet.extra_health, sheet.health(), _health_sum(sheet)),
        "Karma": (sheet.extra_karma, sheet.karma(), sheet.mental_health()),
    }
    return [
        f"{name} is stated as {value}, but the abilities add up to {total}; {value} is kept."
        for name, (extra, value, total) in stated.items()
        if extra
    ]


FASERIP_SHEETS = SheetFormat(
    game="faserip",
    keys=(*_FIELDS, *_INITIALS, "faserip"),
    new=_new,
    edit=lambda sheet, words: with_values(sheet, _values(words)),
    numbers=_numbers,
    items=ITEMS,
    groups=("abilities",),
    reward="karma",
    reward_title="Karma",
    amounts=amounts.amounts,
    with_amount=amounts.with_amount,
    key_numbers=("strength", "endurance", "fighting"),
    doubts=_doubts,
    short_attack=short_attack,
    describe_gain=summary.describe_gain,
    describe_loaded=summary.describe_loaded,
)

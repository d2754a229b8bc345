"""Guns, weapons, spells, powers, armor and talents: from the words of `give`, and back to them."""

import re
from dataclasses import replace

from kayo.errors import UnreadableError
from kayo.games.faserip.data.catalogue import (
    AFFLICT,
    ATTACK,
    POWERS,
    RESIST,
    TALENT_ID,
    WEAPON_TYPES,
    PowerRow,
)
from kayo.games.faserip.data.names import row_called, sfx_id
from kayo.games.faserip.rules.character.sheet import (
    ARMOR,
    FIELD,
    GUN,
    POWER,
    SPELL,
    WEAPON,
    Power,
    Sheet,
    new_power,
    with_typed_words,
)
from kayo.games.faserip.rules.combat.columns import ATTACKS, WRESTLING
from kayo.games.faserip.rules.powers.traits import TELEPORTS
from kayo.games.faserip.rules.powers.working import lasts
from kayo.games.faserip.rules.rank_names import (
    ANY_CASE,
    RANK,
    material_number,
    rank_number,
    spell_rank,
)
from kayo.games.sheets import ItemKind
from kayo.text.spelling import advice, exact, pick, quoted, slug
from kayo.text.words import (
    Reader,
    Value,
    Words,
    flag,
    identifier,
    one_of,
    read_value,
    several,
    spell,
    spelt,
    unquote,
)
from kayo.text.words import name as name_reader

_COLUMN = one_of([name for name, column in ATTACKS.items() if column.reach != WRESTLING])
_SHIELDS = (ARMOR, FIELD)
_RANKS: dict[str, Reader[int]] = {
    **dict.fromkeys(("rank", "damage", "silencer"), rank_number),
    "material": material_number,
}
_NAMES: dict[str, Reader[str]] = {
    "column": _COLUMN,
    "style": identifier,
    "as": name_reader,
    "type": one_of(WEAPON_TYPES),
}
_FLAGS: dict[str, Reader[bool]] = dict.fromkeys(
    (*_SHIELDS, "sustained", "recoilless", "mounted", "area", "device"), flag
)
special_effects = several(lambda word: sfx_id(name_reader(word)))
_LISTS: dict[str, Reader[tuple[str, ...]]] = dict.fromkeys(("sfx", "only"), special_effects)
# What each kind of item takes, besides its rank or damage.
OPTIONS = {
    GUN: ("column", "silencer", "recoilless", "mounted", "as", "sfx", "area", "type"),
    WEAPON: ("column", "material", "as", "sfx", "area", "type"),
    SPELL: ("column", *_SHIELDS, "sustained", "as", "sfx", "only", "area", "material"),
    POWER: ("column", *_SHIELDS, "style", "as", "sfx", "only", "area", "material", "device"),
    ARMOR: ("only", "sfx"),
    FIELD: ("only", "sfx"),
}


def number_key(kind: str) -> str:
    return "damage" if kind in (GUN, WEAPON) else "rank"


def _take(words: Words, readers: dict[str, Reader[Value]], kind: str) -> dict[str, Value]:
    allowed = ("rank", "damage", *OPTIONS[kind])
    return words.take({key: reader for key, reader in readers.items() if key in allowed})


def _row_typed(typed: str, kind: str) -> PowerRow:
    row = row_called(typed)
    if row is None:
        names = [each for it in POWERS.values() for each in (it.id, *it.also) if "<" not in each]
        hint = advice(typed, names, "rules powers")
        raise UnreadableError(f"There is no power {quoted(typed)} to play it as. {hint}")
    if kind in (GUN, WEAPON) and row.mechanism not in (ATTACK, AFFLICT):
        raise UnreadableError(f"A {kind} cannot play as {row.id}; give it as a `power ... device`.")
    return row


def _named_sfx(name: str, played: PowerRow) -> tuple[str, ...]:
    """In `as=fire-resistance`, part of the name is a special effect."""
    named = row_called(name)
    return played.sfx or (named.sfx if named is not None and named.id == played.id else ())


def _number(name: str, kind: str, ranks: dict[str, int], words: Words, usual: int) -> int:
    key = number_key(kind)
    numbers = [ranks[each] for each in ("rank", "damage") if each in ranks]
    bare = " ".join(map(unquote, words.loose))
    if not numbers and re.fullmatch(RANK, bare, ANY_CASE):
        words.loose = []
        numbers.append(read_value(key, bare, rank_number))
    words.finish(f"A {kind}", [key, *OPTIONS[kind]])
    if not numbers and usual:
        return usual
    if len(numbers) != 1:
        raise UnreadableError(f"{name} needs one {key}, as in `{kind} {slug(name)} {key}=gd`.")
    return numbers[0]


def read_item(name: str, kind: str, words: Words) -> Power:
    flags = _take(words, _FLAGS, kind)
    ranks = _take(words, _RANKS, kind)
    names = _take(words, _NAMES, kind)
    sfx = tuple(dict.fromkeys(it for each in _take(words, _LISTS, kind).values() for it in each))
    played = _row_typed(names["as"], kind) if "as" in names else None
    usual = new_power(name, kind, 0, played.id if played else "")
    sfx = sfx or (_named_sfx(name, played) if played else ())
    power = with_typed_words(
        usual,
        _unless_usual(names.get("column"), usual.column),
        _unless_usual(_shield(usual, flags), usual.shield),
    )
    fixed = usual.row.number if usual.row.mechanism == RESIST else 0
    return replace(
        power,
        number=_number(name, kind, ranks, words, fixed),
        typed_style=_unless_usual(names.get("style"), usual.style),
        typed_sfx=() if sfx == power.row.sfx else sfx,
        typed_area=flags.get("area", False),
        sustained=flags.get("sustained", is_usually_sustained(usual)),
        material=ranks.get("material", 0),
        silencer=ranks.get("silencer", 0),
        recoilless=flags.get("recoilless", False),
        mounted=flags.get("mounted", False),
        device=flags.get("device", False),
        weapon_type=names.get("type", ""),
    )


def is_usually_sustained(power: Power) -> bool:
    """A spell that `as=` makes a lasting power would be of little use for one round."""
    is_lasting = lasts(power) and not power.has(TELEPORTS)
    return power.kind == SPELL and bool(power.typed_as) and is_lasting


def _unless_usual(typed: str | None, usual: str) -> str | None:
    """Saved sheets spell out what the row says. Loading one must not cut a power off from it."""
    return None if typed == usual else typed


def _shield(usual: Power, flags: dict[str, bool]) -> str:
    """`armor` or `field` wins over the power's name, and `armor=no` takes its armor away."""
    chosen = [shield for shield in _SHIELDS if flags.get(shield)]
    if len(chosen) > 1:
        raise UnreadableError(f"{usual.name} is armor or a field, not both.")
    if chosen:
        return chosen[0]
    return usual.shield if flags.get(usual.shield, True) else ""


def power_words(power: Power) -> str:
    usual = new_power(power.name, power.kind, power.number, power.typed_as)
    # Only a plain attack states the column that it has anyway, as the first release did.
    is_plain = power.kind != GUN and not usual.row.roll and not usual.row.uses
    number = {"damage": power.number} if power.is_carried() else {"rank": spell_rank(power.number)}
    shield = {power.shield: True} if power.shield else {usual.shield: "no"}
    return spell(
        {
            **number,
            "as": power.typed_as,
            "column": power.column if is_plain or power.column != usual.column else "",
            **(shield if power.shield != usual.shield else {}),
            "sustained": power.sustained or ("no" if is_usually_sustained(usual) else ""),
            "sfx": ",".join(power.typed_sfx),
            "area": power.typed_area,
            "device": power.device,
            "type": power.weapon_type,
            "material": spell_rank(power.material) if power.material else "",
            "silencer": spell_rank(power.silencer) if power.silencer else "",
            "recoilless": power.recoilless,
            "mounted": power.mounted,
            "style": power.style if power.kind == POWER else "",
        }
    )


def _kind(kind: str) -> ItemKind[Sheet]:
    """Items of all kinds share their names, so giving a name again replaces that item."""

    def of_kind(sheet: Sheet) -> dict[str, Power]:
        return {name: power for name, power in sheet.powers.items() if power.kind == kind}

    def give(sheet: Sheet, typed: str, words: Words) -> Sheet:
        name = exact(typed, sheet.powers) or typed
        return replace(sheet, powers=sheet.powers | {name: read_item(name, kind, words)})

    def take(sheet: Sheet, typed: str) -> Sheet:
        gone = pick(typed, of_kind(sheet), kind)
        return replace(sheet, powers={n: each for n, each in sheet.powers.items() if n != gone})

    def lines(sheet: Sheet) -> dict[str, str]:
        return {name: power_words(power) for name, power in of_kind(sheet).items()}

    readers: dict[str, Reader[object]] = {**_RANKS, **_NAMES, **_FLAGS, **_LISTS}
    keys = spelt({key: readers[key] for key in (number_key(kind), *OPTIONS[kind])})
    return ItemKind(ARMOR if kind == ARMOR else f"{kind}s", give, take, lines, keys)


def _styles_between(ends: re.Match[str]) -> str:
    return " ".join(style for style in "abcde" if ends[1].lower() <= style <= ends[2].lower())


def talents_in(typed: str) -> list[str]:
    """`Martial Arts A, B and E` is three talents."""
    spelt_out = re.sub(r"(?i)\b([a-e])(?:-| to | through )([a-e])\b", _styles_between, typed)
    name = slug(spelt_out)
    name = "ma-a-b-c-d-e" if name in ("all-martial-arts", "martial-arts-all") else name
    if styles := re.fullmatch(r"(?:martial-arts?|ma)((?:-(?:and-)?[a-e])+)", name):
        names = [f"martial-arts-{style}" for style in styles[1].replace("and", "").replace("-", "")]
        return [TALENT_ID.get(each, each) for each in names]
    return [TALENT_ID.get(name, name)]


def _give_talent(sheet: Sheet, typed: str, words: Words) -> Sheet:
    whole_name = " ".join([typed, *words.loose])
    words.loose = []
    words.finish("A talent", [])
    return replace(sheet, talents=tuple(dict.fromkeys((*sheet.talents, *talents_in(whole_name)))))


def _take_talent(sheet: Sheet, typed: str) -> Sheet:
    gone = pick(talents_in(typed)[0], sheet.talents, "talent")
    return replace(sheet, talents=tuple(each for each in sheet.talents if each != gone))


def _give_tag(sheet: Sheet, typed: str, words: Words) -> Sheet:
    words.finish("A tag", [])
    return replace(sheet, tags=tuple(dict.fromkeys((*sheet.tags, slug(typed)))))


def _take_tag(sheet: Sheet, typed: str) -> Sheet:
    gone = pick(typed, sheet.tags, "tag")
    return replace(sheet, tags=tuple(each for each in sheet.tags if each != gone))


ITEMS = {kind: _kind(kind) for kind in OPTIONS} | {
    "talent": ItemKind(
        "talents", _give_talent, _take_talent, lambda sheet: dict.fromkeys(sheet.talents, "")
    ),
    "tag": ItemKind("tags", _give_tag, _take_tag, lambda sheet: dict.fromkeys(sheet.tags, "")),
}

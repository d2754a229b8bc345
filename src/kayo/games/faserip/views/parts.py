"""Everything that a FASERIP character can have. A part's id is its kind, a colon and its row."""

from dataclasses import replace
from functools import cache

from kayo.games.faserip.data.catalogue import (
    AIMED,
    ATTACK,
    DEFENCES,
    POWERS,
    RESIST,
    SFX,
    TALENTS,
    WEAPON_TYPES,
)
from kayo.games.faserip.files.items import (
    OPTIONS,
    is_usually_sustained,
    number_key,
    power_words,
    special_effects,
)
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
)
from kayo.games.faserip.rules.combat.columns import ATTACKS, WRESTLING
from kayo.games.faserip.rules.house_rules import Switches
from kayo.games.faserip.rules.powers.describing import describe_power
from kayo.games.faserip.rules.rank_names import name_rank, rank_number, spell_rank
from kayo.games.faserip.rules.ranks import RANKS, SHIFT_Z
from kayo.games.faserip.views.sheet_tables import talent_effects
from kayo.games.parts import (
    TICKED,
    Control,
    Field,
    Item,
    Part,
    choices_of,
    titled,
    without_commands,
)
from kayo.text.words import identifier

_GEAR, _TALENTS = "Equipment", "Talents"
_GROUPS = {POWER: "Powers", SPELL: "Spells"} | dict.fromkeys((GUN, WEAPON, ARMOR, FIELD), _GEAR)
_USUAL_RANK = 10
_PLAIN = {
    POWER: ("Other Power", "A rank to roll, or an attack on the column that you choose."),
    SPELL: ("Other Spell", "A rank to roll, or an attack on the column that you choose."),
    GUN: ("Gun", "It shoots for its own damage."),
    WEAPON: ("Hand Weapon", "It strikes, or is thrown."),
    ARMOR: ("Worn Armor", "It takes its number off each physical blow."),
    FIELD: ("Force Field Device", "It takes its number off each energy attack."),
}
_TICKS = {
    "area": "It fills an area",
    "device": "It is a device",
    "recoilless": "It has no recoil",
    "mounted": "It is mounted",
}


def _known(kind: str, row: str) -> Part:
    about = without_commands(describe_power(new_power(row, kind, _USUAL_RANK, row)))
    also = tuple(it for it in POWERS[row].also if "<" not in it)
    return Part(f"{kind}:{row}", titled(row), _GROUPS[kind], kind, about, also, f"as={row}")


@cache
def parts() -> dict[str, Part]:
    effects = talent_effects()
    every = [
        *(_known(kind, row) for kind in (POWER, SPELL) for row in sorted(POWERS)),
        *(Part(f"{kind}:", it[0], _GROUPS[kind], kind, it[1]) for kind, it in _PLAIN.items()),
        *(
            Part(f"talent:{it}", titled(it), _TALENTS, "talent", without_commands(about), name=it)
            for it, about in effects.items()
        ),
        Part("talent:", "Other Talent", _TALENTS, "talent", asks_for="The talent"),
        Part(
            "tag:", "Tag", _TALENTS, "tag", "A word for a rule to ask about.", asks_for="The word"
        ),
    ]
    order = [*_GROUPS.values(), _TALENTS]
    return {it.id: it for it in sorted(every, key=lambda it: order.index(it.group))}


def _rank_field(key: str, title: str) -> Field:
    numbers = [rank.standard for rank in RANKS[1 : SHIFT_Z + 1]]
    return Field(
        key, title, Control.CHOICE, "", tuple((spell_rank(it), name_rank(it)) for it in numbers)
    )


def _main_field(usual: Power) -> Field:
    if usual.is_carried():
        return Field("damage", "Damage", Control.NUMBER, str(_USUAL_RANK), (), rank_number, True)
    return replace(
        _rank_field(number_key(usual.kind), "Rank"), usual=spell_rank(_USUAL_RANK), needed=True
    )


def _effects_field(usual: Power) -> Field:
    is_a_defence = usual.row.mechanism in DEFENCES
    return Field(
        "sfx",
        "Only against" if is_a_defence else "Made of",
        Control.TEXT,
        "fire" if usual.row.mechanism == RESIST and not usual.row.sfx else "",
        reader=special_effects,
        about=f"Such as {', '.join(list(SFX)[:4])}, with commas between.",
    )


def fields(part: Part, sheet: Sheet) -> list[Field]:
    if part.kind not in OPTIONS:
        return []
    row = part.id.partition(":")[2]
    usual = new_power(part.title if row else "", part.kind, _USUAL_RANK, row)
    is_open = not row and part.kind not in (ARMOR, FIELD)
    is_aimed = is_open or usual.row.mechanism in AIMED
    columns = choices_of(name for name, it in ATTACKS.items() if it.reach != WRESTLING)
    lasts = TICKED if is_usually_sustained(usual) else ""
    every = [
        Field("column", "Attacks as", Control.CHOICE, choices=columns),
        Field("type", "Sort of weapon", Control.CHOICE, choices=choices_of(WEAPON_TYPES)),
        Field("style", "Martial art", Control.TEXT, usual.style, reader=identifier),
        _effects_field(usual),
        _rank_field("material", "Strength of its material"),
        _rank_field("silencer", "Silencer"),
        Field("sustained", "It can be kept up", Control.TICK, lasts, when_blank="sustained=no"),
        *(Field(key, title, Control.TICK) for key, title in _TICKS.items()),
    ]
    suits = {
        "column": is_open or usual.row.mechanism == ATTACK,
        "sfx": is_aimed or usual.row.mechanism in DEFENCES,
        "area": is_aimed,
        "style": bool(usual.style),
        "material": part.kind == WEAPON or bool(usual.row.material),
    }
    offered = [it for it in every if it.key in OPTIONS[part.kind] and suits.get(it.key, True)]
    return [_main_field(usual), *offered]


def _power_item(power: Power) -> Item:
    part = f"{power.kind}:{power.row.id}"
    return Item(
        power.kind,
        power.name,
        power.name,
        _GROUPS[power.kind],
        part if part in parts() else f"{power.kind}:",
        power_words(power),
        without_commands(describe_power(power)),
        (("Damage" if power.is_carried() else "Rank", name_rank(power.number)),),
    )


def items(sheet: Sheet, switches: Switches) -> list[Item]:
    order = list(_GROUPS.values())
    powers = sorted(map(_power_item, sheet.powers.values()), key=lambda it: order.index(it.group))
    talents = [(it, parts()[f"talent:{it if it in TALENTS else ''}"]) for it in sheet.talents]
    return [
        *powers,
        *(
            Item("talent", it, titled(it), _TALENTS, part.id, "", part.about)
            for it, part in talents
        ),
        *(Item("tag", it, it, _TALENTS, "tag:", "") for it in sheet.tags),
    ]

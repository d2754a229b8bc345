"""The stock: the gear and the foes that come with kayo, as data in `kayo/stock`."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Final

from kayo.core.json_data import Json
from kayo.core.state import SheetT
from kayo.games.sheets import SheetFormat, read_sheet
from kayo.text.spelling import pick
from kayo.text.words import Words

STOCK: Final = "stock"  # the verb, and the word for its gear in `give`, `pc` and `npc`
_FOLDER = Path(__file__).parent.parent / "stock"

Item = tuple[str, str, str]  # kind, name and words, as they would follow `give WHO`


@dataclass(frozen=True)
class Gear:
    id: str
    title: str
    group: str  # such as "Fantasy weapons"
    summary: str
    items: tuple[Item, ...]


@dataclass(frozen=True)
class Foe:
    id: str
    title: str
    group: str
    summary: str
    gear: tuple[str, ...]
    document: Json  # his sheet, as a file would have it
    editions: Json  # for an edition, whatever replaces or joins the document's keys and items


def gear_of(game_id: str) -> list[Gear]:
    """A game's weapons, armor and shields. Their words suit every edition."""
    return [
        Gear(
            name,
            name.replace("-", " ").capitalize(),
            group,
            entry["summary"],
            tuple((kind, name, words) for kind, words in entry.items() if kind != "summary"),
        )
        for group, entries in _read(f"{game_id}-gear").items()
        for name, entry in entries.items()
    ]


def gear_ids(game_id: str) -> list[str]:
    return [it.id for it in gear_of(game_id)]


def foes_of(game_id: str) -> list[Foe]:
    """Within a group they run from the weakest to the strongest."""
    return [_foe(name, dict(entry)) for name, entry in _read(f"{game_id}-foes").items()]


def _foe(name: str, entry: Json) -> Foe:
    group, summary = entry.pop("group"), entry.pop("summary")
    gear, editions = tuple(entry.pop("gear", ())), entry.pop("in", {})
    return Foe(name, name.replace("-", " ").title(), group, summary, gear, entry, editions)


def items_of_gear(game_id: str, names: Iterable[str]) -> list[Item]:
    """A name may be cut short."""
    gear = {it.id: it for it in gear_of(game_id)}
    return [item for name in names for item in gear[pick(name, gear, "stock gear")].items]


def with_items(form: SheetFormat[SheetT], sheet: SheetT, items: Iterable[Item]) -> SheetT:
    for kind, name, words in items:
        sheet = form.items[kind].give(sheet, name, Words.of_line(words))
    return sheet


def sheet_of(foe: Foe, form: SheetFormat[SheetT], edition: str) -> SheetT:
    document: Json = foe.document | ({"edition": edition} if edition else {})
    for key, value in foe.editions.get(edition, {}).items():
        document[key] = document.get(key, {}) | value if isinstance(value, dict) else value
    return with_items(form, read_sheet(form, document), items_of_gear(form.game, foe.gear))


@cache
def _read(name: str) -> Json:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))

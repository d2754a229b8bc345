"""The stock: the gear and the foes that come with kayo, as data in `kayo/stock`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from kayo.core.json_data import Json

_FOLDER = Path(__file__).parent.parent / "stock"


@dataclass(frozen=True)
class Gear:
    id: str
    title: str
    group: str  # such as "Fantasy weapons"
    summary: str
    items: tuple[tuple[str, str, str], ...]  # kind, name and words, as they would follow `give WHO`


def gear_of(game_id: str) -> list[Gear]:
    """A game's weapons, armor and shields. Their words suit every edition."""
    return [
        Gear(
            name,
            _title(name),
            group,
            entry["summary"],
            tuple((kind, name, words) for kind, words in entry.items() if kind != "summary"),
        )
        for group, entries in _read(f"{game_id}-gear").items()
        for name, entry in entries.items()
    ]


def _title(name: str) -> str:
    return name.replace("-", " ").capitalize()


@cache
def _read(name: str) -> Json:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))

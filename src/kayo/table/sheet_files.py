"""Sheets to and from files, whatever their game."""

from pathlib import Path
from typing import Any

from kayo.formats.sheets import Dossier, read_toml, write_toml
from kayo.formats.spelling import exact, pick
from kayo.formats.text import is_file, read_text
from kayo.table.games import GAMES, SHEET_FORMATS

SAMPLES = Path(__file__).parent.parent / "samples"
_SAMPLE = "sample:"


def find_file(typed: str, folder: Path) -> Path:
    """A shipped sample, a file beside the script that names it, or one as the shell would find."""
    if typed.lower().startswith(_SAMPLE):
        shipped = sorted(path.stem for path in SAMPLES.glob("*.toml"))
        return SAMPLES / f"{pick(typed[len(_SAMPLE) :], shipped, 'sample')}.toml"
    return folder / typed if is_file(folder / typed) else Path(typed)


def read_sheets(path: Path) -> tuple[list[Dossier], list[str]]:
    """The characters in a file, and warnings about whatever in it is not one."""
    return read_toml(read_text(path), str(path), SHEET_FORMATS), []


def switches_for(dossier: Dossier) -> Any:
    """Outside a campaign, a sheet is priced and checked by the preset that it names."""
    rules = GAMES[dossier.game].rules
    return rules.preset(exact(dossier.preset, rules.presets) or rules.presets[0], False)


def as_file(dossiers: list[Dossier], kind: str, switches: Any = None) -> str:
    if kind == "toml":
        return write_toml(dossiers, SHEET_FORMATS)
    from kayo.table.pages import render  # Jinja is slow to import

    cards = []
    for dossier in dossiers:
        game = GAMES[dossier.game]
        sections = game.views.card(dossier.sheet, switches or switches_for(dossier))
        about = ", ".join(filter(None, (game.title, dossier.preset, dossier.side)))
        cards.append(
            {
                "name": dossier.name,
                "about": about,
                "sections": sections,
                "tallies": game.views.tallies(dossier.sheet),
            }
        )
    return render("sheet.html", cards=cards)

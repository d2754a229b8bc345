"""Sheets to and from files, whatever their game."""

import re
from dataclasses import replace
from pathlib import Path

from kayo.core.opaque import Sheet, Switches
from kayo.errors import UnreadableError
from kayo.games.printouts import Tally
from kayo.games.registry import GAMES, SHEET_FORMATS
from kayo.games.sheets import NamedSheet
from kayo.games.toml_sheets import read_toml, write_toml
from kayo.table.campaign import Campaign
from kayo.text.files import decode, is_file, read_bytes
from kayo.text.spelling import exact, pick

SAMPLES = Path(__file__).parent.parent / "samples"
_SAMPLE = "sample:"
_MOST_FAULTS = 20
_MOST_FENCED = 100
# A sheet that was saved under some other name, such as .toml.txt.
_TOML = re.compile(r"""(?im)^[^\S\n]*(?:name|game)\s*=\s*["'\u201c]""")
# A block of code in Markdown: its language, and its text. The last one may be left open.
_FENCED = re.compile(r"(?ms)^[ \t]*+[`~]{3,}+[ \t]*+(\w*+)[^\n]*\n(.*?)(?:^[ \t]*[`~]{3}|\Z)")


def is_sample(typed: str) -> bool:
    return typed.lower().startswith(_SAMPLE)


def find_file(typed: str, folder: Path) -> Path:
    """A shipped sample, a file as the shell would find it, or else one beside the script."""
    if is_sample(typed):
        shipped = sorted(path.stem for path in SAMPLES.glob("*.toml"))
        return SAMPLES / f"{pick(typed[len(_SAMPLE) :], shipped, 'sample')}.toml"
    return folder / typed if is_file(folder / typed) and not is_file(Path(typed)) else Path(typed)


def read_sheets(path: Path) -> tuple[list[NamedSheet[Sheet]], list[str]]:
    """The characters in a file, and warnings about whatever in it is not one."""
    return sheets_in(read_bytes(path), str(path))


def sheets_in(data: bytes, place: str) -> tuple[list[NamedSheet[Sheet]], list[str]]:
    text = decode(data, place)
    if documents := _toml_in(text, place):
        named_sheets = [each for it in documents for each in read_toml(it, place, SHEET_FORMATS)]
        faults = list[str]()
    else:
        named_sheets, faults = _read_other(data, place)
    for named_sheet in named_sheets:
        named_sheet.warnings += SHEET_FORMATS[named_sheet.game].doubts(named_sheet.sheet)
        accounts = GAMES[named_sheet.game].views.points(
            named_sheet.sheet, switches_for(named_sheet)
        )
        named_sheet.warnings += accounts.get("warnings", [])
    return named_sheets, faults


def _toml_in(text: str, place: str) -> list[str]:
    """The whole text if it is TOML, or else each sheet that it has in a Markdown fence."""
    if text.lstrip().startswith("<") and not place.lower().endswith((".toml", ".md")):
        return []
    blocks = [it for it in _FENCED.finditer(text) if it[1].lower() == "toml" or _TOML.search(it[2])]
    if len(blocks) > _MOST_FENCED:
        raise UnreadableError(
            f"{place} is over the limit of {_MOST_FENCED} fenced sheets; put them in one, "
            "each under [[character]]."
        )
    if blocks:
        # Blank lines stand for what came before, so that a mistake is reported at its own line.
        return ["\n" * text.count("\n", 0, it.start(2)) + it[2] for it in blocks]
    return [text] if place.lower().endswith(".toml") or _TOML.search(text[:10_000]) else []


def _read_other(data: bytes, place: str) -> tuple[list[NamedSheet[Sheet]], list[str]]:
    for game in GAMES.values():
        named_sheets, faults = game.read_other_file(data, place)
        if named_sheets:
            return [replace(each, states_role=False) for each in named_sheets], faults
        if faults:
            raise UnreadableError("\n".join(faults[:_MOST_FAULTS]))
    raise UnreadableError(
        f"{place} has no character that kayo can find. It reads TOML sheets, Hero Designer "
        "files, write-ups with lines such as `15 STR`, stat blocks such as "
        "`Fighting: Remarkable (30)`, and rosters with the columns F A S E R I P."
    )


def switches_for(named_sheet: NamedSheet[Sheet]) -> Switches:
    """Outside a campaign, a sheet is priced and checked by the preset that it names."""
    rules = GAMES[named_sheet.game].house_rules
    preset = exact(named_sheet.preset, rules.presets) or rules.presets[0]
    return rules.preset(preset, False, SHEET_FORMATS[named_sheet.game].edition(named_sheet.sheet))


def title_of(named_sheet: NamedSheet[Sheet]) -> str:
    edition = SHEET_FORMATS[named_sheet.game].edition(named_sheet.sheet)
    return f"{GAMES[named_sheet.game].title} {edition}".strip()


def named_sheets_of(campaign: Campaign, names: list[str]) -> list[NamedSheet[Sheet]]:
    preset = campaign.setup.preset if len(campaign.game.house_rules.presets) > 1 else ""
    game, named_sheets = campaign.game, []
    for name in names:
        who = campaign.cast[name]
        named_sheet = NamedSheet(name, game.id, who.sheet, who.side, not who.pc, preset)
        unspent = game.views.unspent(who.standing)
        # A starting amount is left out, so that it follows any edit of the file's abilities.
        if unspent != unspent_in(named_sheet):
            named_sheet.unspent = unspent
        named_sheets.append(named_sheet)
    return named_sheets


def unspent_in(named_sheet: NamedSheet[Sheet]) -> int:
    """The experience or Karma that the file states, or else what a new character has."""
    if named_sheet.unspent is not None:
        return named_sheet.unspent
    game = GAMES[named_sheet.game]
    return game.views.unspent(game.referee.new_standing(named_sheet.sheet))


def _with_unspent(tallies: list[Tally], named_sheet: NamedSheet[Sheet]) -> list[Tally]:
    form = SHEET_FORMATS[named_sheet.game]
    if form.unfit(named_sheet.sheet):
        return tallies  # a vehicle or a base is never played, and so earns nothing
    unspent = Tally(form.reward_title, unspent_in(named_sheet))
    return [*(it for it in tallies if it.title != unspent.title), unspent]


def as_file(
    named_sheets: list[NamedSheet[Sheet]], kind: str, switches: Switches | None = None
) -> str:
    if kind == "toml":
        return write_toml(named_sheets, SHEET_FORMATS)
    from kayo.table.views.pages import render  # Jinja is slow to import

    cards = []
    for named_sheet in named_sheets:
        game = GAMES[named_sheet.game]
        rules = switches or switches_for(named_sheet)
        printout = game.views.printout(named_sheet.sheet, rules)
        cards.append(
            {
                "name": named_sheet.name,
                "about": ", ".join(
                    filter(None, (title_of(named_sheet), named_sheet.preset, named_sheet.side))
                ),
                "printout": printout,
                "tallies": _with_unspent(printout.tallies, named_sheet),
            }
        )
    return render("sheet.html", cards=cards)

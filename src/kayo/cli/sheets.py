"""`kayo sheet`: show, check and convert characters."""

import json
from dataclasses import asdict
from pathlib import Path

from kayo.cli.console import complain, show
from kayo.core.opaque import Sheet
from kayo.errors import KayoError, UnreadableError
from kayo.games.registry import GAMES
from kayo.games.sheets import NamedSheet
from kayo.table.reports.sheets import report_on
from kayo.table.sheet_files import as_file, find_file, read_sheets, switches_for, title_of
from kayo.table.views.warnings import warning_list
from kayo.text.documents import Block, Document, Paragraph, spaced
from kayo.text.files import refuse_to_overwrite, write_text
from kayo.text.spelling import pick

_KINDS = ("toml", "html")


def sheets(files: list[str], as_json: bool, to: str | None, out: Path | None) -> bool:
    """Whether every file could be read. One that cannot does not stop the others being shown."""
    kind = _kind_wanted(as_json, to, out)
    refuse_to_overwrite(out, *map(Path, files))
    named_sheets: list[NamedSheet[Sheet]] = []
    clean = True
    for file in files:
        try:
            found, warnings = read_sheets(find_file(file, Path()))
        except KayoError as error:
            found, warnings, clean = [], [str(error)], False
        named_sheets += found
        for warning in warnings:
            complain(warning)
    if kind in _KINDS:
        for report in map(report_on, named_sheets):
            for warning in report.warnings:
                complain(f"Warning: {report.name}: {warning}")
        if not clean:
            return False
        text = as_file(named_sheets, kind)
    elif as_json:
        text = "".join(
            json.dumps(asdict(report_on(named_sheet))) + "\n" for named_sheet in named_sheets
        )
    else:
        if named_sheets:
            show(spaced(*map(_card, named_sheets)))
        return clean
    if out is not None and clean:
        write_text(out, text)
        show(f"Wrote {out}.")
    else:
        print(text, end="")
    return clean


def _kind_wanted(as_json: bool, to: str | None, out: Path | None) -> str:
    if to and as_json:
        raise UnreadableError("Use --json or --to, not both.")
    if to:
        return pick(to, _KINDS, "format")
    if out is None or as_json:
        return ""
    if out.suffix.lower()[1:] not in _KINDS:
        raise UnreadableError(f"Say what {out} is to hold, with --to toml or --to html.")
    return out.suffix.lower()[1:]


def _card(named_sheet: NamedSheet[Sheet]) -> Document:
    sections = GAMES[named_sheet.game].views.card(named_sheet.sheet, switches_for(named_sheet))
    warnings = warning_list(named_sheet.name or "this sheet", report_on(named_sheet).warnings)
    title = Paragraph(f"{named_sheet.name or 'Unnamed'} ({title_of(named_sheet)})")
    blocks: list[Block] = [section.grid() for section in sections]
    if named_sheet.unspent is not None:
        reward = GAMES[named_sheet.game].sheets.reward_title
        blocks.append(Paragraph(f"{reward} now: {named_sheet.unspent}"))
    return spaced(title, *blocks, warnings)

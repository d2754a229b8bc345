"""A roster saved from a spreadsheet: a heading row, then a character in each row."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from kayo.errors import UnreadableError
from kayo.formats.faserip.write_ups import LABELS, WriteUp, refuse_a_crowd, split_list
from kayo.formats.spelling import fold
from kayo.rules.faserip.sheet import ABILITIES, POWER, SPELL

_ROWS_OF_TITLE = 50
_NAME_HEADINGS = (
    "name",
    "charactername",
    "character",
    "heroname",
    "codename",
    "hero",
    "alias",
    "npc",
)
_LISTS = {"powers": POWER, "power": POWER, "spells": SPELL, "talents": "talent", "talent": "talent"}
_ARMOR = ("bodyarmor", "bodyarmour", "armor", "armour")


def _rows(text: str, delimiter: str, place: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            yield reader.line_num, row
    except csv.Error as error:
        raise UnreadableError(
            f"{place}, line {reader.line_num}: {error}. Look for a quote that is not closed."
        ) from None


def _is_heading(row: list[str]) -> bool:
    return len({LABELS.get(fold(cell[:40])) for cell in row}.intersection(ABILITIES)) > 4


def read_roster(text: str, place: str) -> list[WriteUp]:
    """Nothing, if no row near the top names the abilities."""
    for delimiter in ",;\t":
        top = (line for line in islice(io.StringIO(text), 20 * _ROWS_OF_TITLE) if line.strip())
        cells = (line[:10_000].split(delimiter) for line in islice(top, _ROWS_OF_TITLE))
        if any(map(_is_heading, cells)):
            return _write_ups(_rows(text, delimiter, place), place)
    return []


def _write_ups(rows: Iterator[tuple[int, list[str]]], place: str) -> list[WriteUp]:
    headings: list[str] = []
    write_ups: list[WriteUp] = []
    for number, row in rows:
        if _is_heading(row):
            headings = [fold(cell[:40]) for cell in row]
        elif headings and any(map(str.strip, row)):
            write_ups.append(_write_up(headings, row, f"{place}, row {number}"))
            refuse_a_crowd(len(write_ups), place)
    return write_ups


def _write_up(headings: list[str], row: list[str], place: str) -> WriteUp:
    cells: dict[str, str] = {}
    for heading, cell in zip(headings, row, strict=False):
        cells.setdefault(heading, cell.strip())
    name = next((cells[heading] for heading in _NAME_HEADINGS if cells.get(heading)), "")
    if not set(headings).intersection(_NAME_HEADINGS) and headings[0] not in LABELS:
        name = "" if row[0].strip().isdigit() else row[0]
    write_up = WriteUp(place, name, cells.get("side", ""))
    for heading, cell in cells.items():
        if heading in LABELS:
            write_up.values.setdefault(LABELS[heading], cell)
        elif heading in _LISTS:
            write_up.items.setdefault(_LISTS[heading], []).extend(split_list(cell))
        elif heading in _ARMOR and fold(cell) not in ("", "0", "none"):
            write_up.items.setdefault(POWER, []).append(f"Body Armor: {cell}")
    return write_up

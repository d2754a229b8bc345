"""Sheets as TOML files."""

from collections.abc import Mapping

from kayo.core.json_data import Json
from kayo.core.state import SheetT
from kayo.errors import UnreadableError
from kayo.games.sheets import (
    HEADING,
    NamedSheet,
    PlacedError,
    SheetFormat,
    read_sheet,
    under,
    write_sheet,
)
from kayo.text import words
from kayo.text.spelling import exact
from kayo.text.toml import line_of, parsed
from kayo.text.words import read_value

FORMAT = 1
_CHARACTER = r"\[\[\s*characters?\s*\]\]"
_MOST_UNSPENT = 10**9


def read_toml(
    text: str, place: str, formats: Mapping[str, SheetFormat[SheetT]]
) -> list[NamedSheet[SheetT]]:
    """One character, or several as `[[character]]` tables that share the keys above them."""
    document = parsed(text, place, 'blaster = "8d6 energy"')
    several = exact("character", document) or exact("characters", document)
    entries = document.pop(several) if several else [{}]
    entries = [entries] if isinstance(entries, dict) else entries
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise UnreadableError(f"{place}: begin each character with [[character]].")
    if not any(entries) and not document:
        raise UnreadableError(f'{place} has no character in it; begin with name = "...".')
    named_sheets = []
    for index, entry in enumerate(entries):
        try:
            named_sheets.append(_named_sheet(document | entry, formats))
        except PlacedError as error:
            line = line_of(text, error.keys, (_CHARACTER,) * (index + 1 if several else 0))
            where = f"{place}, line {line}" if line else place
            raise UnreadableError(f"{where} ({'.'.join(error.keys)}): {error}") from None
    return named_sheets


def _named_sheet(document: Json, formats: Mapping[str, SheetFormat[SheetT]]) -> NamedSheet[SheetT]:
    readers: dict[str, words.Reader[object]] = {
        "format": words.whole(0, 10**6),
        "game": words.one_of(formats),
        "name": words.character_name,
        "side": words.name,
        "npc": words.flag,
        "preset": words.name,
    }
    heading: Json = {}
    for key in list(document):
        if known := exact(key, HEADING):
            with under(key):
                value = document.pop(key)
                if value != "":
                    heading[known] = read_value(known, value, readers[known])
    by_hand = "format" not in heading
    if heading.pop("format", FORMAT) > FORMAT:
        raise PlacedError("This sheet is from a newer kayo; upgrade to read it.", ("format",))
    form = formats[heading.pop("game")] if "game" in heading else _likeliest(document, formats)
    if stated := exact(_unspent_key(form), document):
        with under(stated):
            amount = document.pop(stated)
            heading["unspent"] = read_value(stated, amount, words.whole(0, _MOST_UNSPENT))
    return NamedSheet(
        heading.pop("name", ""), form.game, read_sheet(form, document, by_hand), **heading
    )


def _unspent_key(form: SheetFormat[SheetT]) -> str:
    return f"unspent-{form.reward}"


def _likeliest(document: Json, formats: Mapping[str, SheetFormat[SheetT]]) -> SheetFormat[SheetT]:
    """The game whose keys a sheet uses, when it does not name one."""
    return max(
        formats.values(),
        key=lambda form: sum(bool(exact(key, (*form.keys, *form.groups))) for key in document),
    )


def write_toml(
    named_sheets: list[NamedSheet[SheetT]], formats: Mapping[str, SheetFormat[SheetT]]
) -> str:
    import tomlkit  # only saving needs it

    documents = []
    for named_sheet in named_sheets:
        heading = {
            "game": named_sheet.game,
            "preset": named_sheet.preset,
            "name": named_sheet.name,
            "side": named_sheet.side,
            "npc": named_sheet.npc,
        }
        kept: Json = {key: value for key, value in heading.items() if value}
        if named_sheet.unspent is not None:
            kept[_unspent_key(formats[named_sheet.game])] = named_sheet.unspent
        documents.append(kept | write_sheet(formats[named_sheet.game], named_sheet.sheet))
    whole = documents[0] if len(documents) == 1 else {"character": documents}
    return tomlkit.dumps({"format": FORMAT} | whole)

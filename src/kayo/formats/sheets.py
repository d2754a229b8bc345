"""What every game's sheets have in common, and the TOML file that holds them."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from kayo.errors import KayoError, UnreadableError
from kayo.formats import words
from kayo.formats.spelling import advice, exact, fold, quoted
from kayo.formats.words import Words, read_value, split_words, straighten

FORMAT = 1
_HEADING = ("format", "game", "name", "side", "npc", "preset")


@dataclass(frozen=True)
class ItemKind:
    """Something that `give` puts on a sheet, and a section of the sheet's file."""

    plural: str
    give: Callable[[Any, str, Words], Any]
    take: Callable[[Any, str], Any]
    lines: Callable[[Any], dict[str, Any]]  # each item's name, and the words that would give it
    words: tuple[str, ...] = ()  # what can follow it in `give`
    verbatim: bool = False  # its line is text, and not words


@dataclass(frozen=True)
class SheetFormat:
    """How one game's sheets are made from words, and turned back into them."""

    game: str
    keys: tuple[str, ...]  # what `pc` and `edit` take
    new: Callable[[Words], Any]
    edit: Callable[[Any, Words], Any]
    numbers: Callable[[Any], dict[str, Any]]
    items: Mapping[str, ItemKind]
    groups: tuple[str, ...]  # tables under which a file may gather its keys
    doubts: Callable[[Any], list[str]] = lambda sheet: []  # what is allowed, but may be a slip
    edition: Callable[[Any], str] = lambda sheet: ""
    unfit: Callable[[Any], str] = lambda sheet: ""  # why it can be shown, but not played


@dataclass
class Dossier:
    """A character as a file describes him."""

    name: str
    game: str
    sheet: Any
    side: str = ""
    npc: bool = False
    preset: str = ""
    warnings: list[str] = field(default_factory=list)
    linked: bool = False  # another program keeps him, so loading him again is an update


class _PlacedError(UnreadableError):
    """A mistake under these keys of a document."""

    def __init__(self, message: str, keys: tuple[str, ...]) -> None:
        super().__init__(message)
        self.keys = keys


@contextmanager
def _under(*keys: str) -> Iterator[None]:
    try:
        yield
    except _PlacedError:
        raise
    except KayoError as error:
        raise _PlacedError(str(error), keys) from None


def write_sheet(form: SheetFormat, sheet: Any) -> dict[str, Any]:
    sections = {kind.plural: kind.lines(sheet) for kind in form.items.values()}
    document = form.numbers(sheet)
    for plural, lines in sections.items():
        if lines:
            # Items that need no more words than their names make a plain list.
            document[plural] = list(lines) if all(each == "" for each in lines.values()) else lines
    return document


def read_sheet(form: SheetFormat, document: Mapping[str, Any], by_hand: bool = False) -> Any:
    sections = {
        fold(word): kind for name, kind in form.items.items() for word in (name, kind.plural)
    }
    numbers: dict[str, Any] = {}
    listed: list[tuple[str, ItemKind, Any]] = []
    for key, value in _flattened(document, form.groups):
        with _under(key):
            if fold(key) in sections:
                listed.append((key, sections[fold(key)], value))
                continue
            known = exact(key, form.keys)
            if known is None:
                choices = [*form.keys, *(kind.plural for kind in form.items.values()), *_HEADING]
                raise UnreadableError(f"A sheet has no key {quoted(key)}. {advice(key, choices)}")
            if known in numbers:
                raise UnreadableError(f"{known} is given twice; keep one.")
            numbers[known] = value
    sheet = _new_sheet(form, numbers)
    # An item can name one of an earlier kind, whatever order the file has them in.
    kinds = list(form.items.values())
    for key, kind, section in sorted(listed, key=lambda each: kinds.index(each[1])):
        with _under(key):
            for name, line in _items(section):
                with _under(key, str(name)):
                    if by_hand and name not in numbers:
                        _refuse_stray_key(form, name, line, key)
                    typed = Words([str(line)]) if kind.verbatim else _words_of(line)
                    sheet = kind.give(sheet, read_value("A name", name, words.name), typed)
    return sheet


def sheet_changes(form: SheetFormat, old: Any, new: Any) -> list[str]:
    """How two sheets differ, in a phrase for each number and item."""
    before, after = form.numbers(old), form.numbers(new)
    changes = [
        f"{key} {before.get(key, 0)} to {after.get(key, 0)}"
        for key in before | after
        if before.get(key) != after.get(key)
    ]
    named = set[str]()
    for what, kind in form.items.items():
        before, after = kind.lines(old), kind.lines(new)
        for name in before | after:
            was, now = before.get(name), after.get(name)
            brief = not kind.verbatim and not isinstance(now, dict) and now != ""
            if was == now or (fold(name) in named and not brief):
                continue
            named.add(fold(name))
            if now is None:
                changes.append(f"loses the {what} {name}")
            elif was is None:
                changes.append(f"gains the {what} {name}" + f" ({now})" * brief)
            else:
                changes.append(f"{what} {name} " + (f"{was} to {now}" if brief else "changed"))
    return changes


def _new_sheet(form: SheetFormat, numbers: dict[str, Any]) -> Any:
    try:
        return form.new(Words([], dict(numbers)))
    except KayoError as error:
        # Every message about a value begins with its key.
        raise _PlacedError(str(error), (str(error).split()[0],)) from None


def _refuse_stray_key(form: SheetFormat, name: Any, line: Any, section: str) -> None:
    """TOML puts a key that follows a [section] inside it, which its writer seldom means."""
    plurals = [kind.plural for kind in form.items.values()]
    describes_an_item = isinstance(line, str) and re.search(r"d6|=", line)
    if name in (*form.keys, *_HEADING, *plurals) and not describes_an_item:
        raise UnreadableError(
            f"{name} has slipped under [{section}]; move it above every [section]."
        )


def _flattened(document: Mapping[str, Any], groups: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    for key, value in document.items():
        if fold(key) in groups and isinstance(value, dict):
            yield from value.items()
        else:
            yield key, value


def _items(section: Any) -> list[tuple[Any, Any]]:
    """A section is a table of names, a list of lines, or a list of tables that each have a name."""
    if isinstance(section, dict):
        return list(section.items())
    items: list[tuple[Any, Any]] = []
    for item in section if isinstance(section, list) else str(section).split(","):
        if isinstance(item, dict):
            rest = {key.lower(): value for key, value in item.items()}
            items.append((rest.pop("name", ""), rest))
        elif named := re.match(r'\s*("[^"]*"|\S+)\s+(\S*[\d=].*)', str(item)):
            items.append((named[1], named[2]))
        elif str(item).strip():
            items.append((item, ""))
    return items


def _words_of(line: Any) -> Words:
    if isinstance(line, dict):
        return Words([], {key.lower(): value for key, value in line.items()})
    if isinstance(line, list):
        line = " ".join(map(str, line))
    return Words.of(split_words("" if line is True else str(line)))


def read_toml(text: str, place: str, formats: Mapping[str, SheetFormat]) -> list[Dossier]:
    """One character, or several as `[[character]]` tables that share the keys above them."""
    document = _parsed(text, place)
    several = exact("character", document) or exact("characters", document)
    entries = document.pop(several) if several else [{}]
    entries = [entries] if isinstance(entries, dict) else entries
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise UnreadableError(f"{place}: begin each character with [[character]].")
    if not any(entries) and not document:
        raise UnreadableError(f'{place} has no character in it; begin with name = "...".')
    dossiers = []
    for index, entry in enumerate(entries):
        try:
            dossiers.append(_dossier(document | entry, formats))
        except _PlacedError as error:
            line = _line_of(text, error.keys, index + 1 if several else 0)
            where = f"{place}, line {line}" if line else place
            raise UnreadableError(f"{where} ({'.'.join(error.keys)}): {error}") from None
    return dossiers


def _parsed(text: str, place: str) -> dict[str, Any]:
    faults = []
    for attempt in (text, straighten(text)):
        try:
            return tomllib.loads(attempt)
        except (ValueError, RecursionError) as error:
            faults.append("it is nested too deeply" if isinstance(error, RecursionError) else error)
    raise UnreadableError(
        f"{place} is not valid TOML: {faults[-1]}. Each line is key = value, "
        'each key comes once, and words go in quotes, as in blaster = "8d6 energy".'
    )


def _dossier(document: dict[str, Any], formats: Mapping[str, SheetFormat]) -> Dossier:
    readers = {
        "format": words.whole(0, 10**6),
        "game": words.one_of(formats),
        "name": words.name,
        "side": words.name,
        "npc": words.flag,
        "preset": words.name,
    }
    heading: dict[str, Any] = {}
    for key in list(document):
        if known := exact(key, _HEADING):
            with _under(key):
                value = document.pop(key)
                if value != "":
                    heading[known] = read_value(known, value, readers[known])
    by_hand = "format" not in heading
    if heading.pop("format", FORMAT) > FORMAT:
        raise _PlacedError("This sheet is from a newer kayo; upgrade to read it.", ("format",))
    form = formats[heading.pop("game")] if "game" in heading else _likeliest(document, formats)
    return Dossier(
        heading.pop("name", ""), form.game, read_sheet(form, document, by_hand), **heading
    )


def _likeliest(document: Mapping[str, Any], formats: Mapping[str, SheetFormat]) -> SheetFormat:
    """The game whose keys a sheet uses, when it does not name one."""
    return max(
        formats.values(),
        key=lambda form: sum(bool(exact(key, (*form.keys, *form.groups))) for key in document),
    )


def _line_of(text: str, keys: tuple[str, ...], character: int) -> int:
    """Where those keys come in turn, after that many `[[character]]` lines; 0 if nowhere."""
    wanted = [r"\[\[\s*characters?\s*\]\]"] * character
    wanted += [rf"(?<![\w-]){re.escape(key)}(?![\w-])" for key in keys]
    position = 0
    bare = re.sub(r"(?m)^\s*#.*$", lambda comment: re.sub(r"[^\n]", " ", comment[0]), text)
    for pattern in wanted:
        found = re.compile(pattern, re.IGNORECASE).search(bare, position)
        if not found:
            return 0
        position = found.end()
    return text.count("\n", 0, position) + 1


def write_toml(dossiers: list[Dossier], formats: Mapping[str, SheetFormat]) -> str:
    import tomlkit  # only saving needs it

    documents = []
    for dossier in dossiers:
        heading = {
            "game": dossier.game,
            "preset": dossier.preset,
            "name": dossier.name,
            "side": dossier.side,
            "npc": dossier.npc,
        }
        kept = {key: value for key, value in heading.items() if value}
        documents.append(kept | write_sheet(formats[dossier.game], dossier.sheet))
    whole = documents[0] if len(documents) == 1 else {"character": documents}
    return tomlkit.dumps({"format": FORMAT} | whole)

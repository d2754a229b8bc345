"""What every game's sheets have in common: their items, and the document that a file holds."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Generic

from kayo.core.actions import BaseAction
from kayo.core.json_data import Json
from kayo.core.own_rules import OwnRules
from kayo.core.state import SheetT
from kayo.errors import KayoError, UnreadableError
from kayo.text import words
from kayo.text.spelling import advice, exact, fold, quoted, whole_words
from kayo.text.words import Words, read_value

HEADING = ("format", "game", "name", "side", "npc", "preset")


@dataclass(frozen=True)
class ItemKind(Generic[SheetT]):
    """Something that `give` puts on a sheet, and a section of the sheet's file."""

    plural: str
    give: Callable[[SheetT, str, Words], SheetT]
    take: Callable[[SheetT, str], SheetT]
    lines: Callable[[SheetT], Mapping[str, object]]  # by name, the words that would give each item
    words: tuple[str, ...] = ()  # what can follow it in `give`
    verbatim: bool = False  # its line is text, and not words
    # Whether that key, typed with a value and no name before it, names the item too.
    named_by_kind: Callable[[str], bool] = lambda key: False
    # How a file's line is read, if not as `give` reads it.
    load: Callable[[SheetT, str, Words], SheetT] | None = None


@dataclass(frozen=True)
class Amount:
    """How much there is of a power: its dice, its rank or its points."""

    value: str  # as it is typed
    row: tuple[str, ...]  # the values worth trying, from the least. This one is among them.
    force: int = 0  # how hard it hits beside his other attacks, if it does damage


def numbers_around(number: int) -> tuple[str, ...]:
    return tuple(map(str, range(min(number, 1), max(3 * number, number + 30) + 1)))


@dataclass(frozen=True)
class SheetFormat(Generic[SheetT]):
    """How one game's sheets are made from words, and turned back into them."""

    game: str
    keys: tuple[str, ...]  # what `pc` and `edit` take
    new: Callable[[Words], SheetT]
    edit: Callable[[SheetT, Words], SheetT]
    numbers: Callable[[SheetT], dict[str, object]]
    items: Mapping[str, ItemKind[SheetT]]
    groups: tuple[str, ...]  # tables under which a file may gather its keys
    reward: str  # what `award` gives, as a key of `set`
    reward_title: str
    amounts: Callable[[SheetT], dict[str, Amount]]  # by the power's name
    with_amount: Callable[[SheetT, str, str], SheetT]  # from that name and a typed amount
    key_numbers: tuple[str, ...]  # the keys that most decide a fight, the likeliest first
    doubts: Callable[[SheetT], list[str]] = lambda sheet: []  # what is allowed, but may be a slip
    edition: Callable[[SheetT], str] = lambda sheet: ""
    unfit: Callable[[SheetT], str] = lambda sheet: ""  # why it can be shown, but not played
    # From the word after WHO in `give`, the next and the rest: the item's name, if that next word
    # is its whole description as a book prints it.
    name_in_line: Callable[[SheetT, str, str, Words], str] = lambda sheet, what, text, rest: ""
    # The kind and the words of the attack that a key and its value stand for: `blaster=8d6e`.
    short_attack: Callable[[str, str], tuple[str, str] | None] = lambda key, value: None
    # The action of a verb whose words are those of `give`, if they are. True means a player typed.
    action_with_items: Callable[[SheetT, Words, bool], BaseAction | None] = lambda *typed: None
    # Raises if a player who is making a character may not go from one sheet to the other.
    refuse_in_a_draft: Callable[[SheetT, SheetT], None] = lambda old, new: None
    # What `give` adds to its answer, as facts and a sentence: from the sheets before and after.
    describe_gain: Callable[[SheetT, SheetT, str, OwnRules], tuple[Json, str]] = lambda *_: ({}, "")
    # The lines that `load` adds to its answer, from the sheets of those who came, by name.
    describe_loaded: Callable[[Mapping[str, SheetT]], list[str]] = lambda sheets: []


@dataclass
class NamedSheet(Generic[SheetT]):
    """A character as a file describes him."""

    name: str
    game: str
    sheet: SheetT
    side: str = ""
    npc: bool = False
    preset: str = ""
    warnings: list[str] = field(default_factory=list)
    linked: bool = False  # another program keeps him, so loading him again is an update
    unspent: int | None = None  # his experience or Karma, if he comes from play
    states_role: bool = True  # its kind of file can say whether he is an NPC


def name_in_a_file(text: str) -> str:
    """A character's name as somebody else's file has it, or nothing if it cannot be one."""
    try:
        return words.character_name(whole_words(" ".join(text.split()), words.LONGEST_NAME))
    except ValueError:
        return ""


class PlacedError(UnreadableError):
    """A mistake under these keys of a document."""

    def __init__(self, message: str, keys: tuple[str, ...]) -> None:
        super().__init__(message)
        self.keys = keys


@contextmanager
def under(*keys: str) -> Iterator[None]:
    try:
        yield
    except PlacedError:
        raise
    except KayoError as error:
        raise PlacedError(str(error), keys) from None


def write_sheet(form: SheetFormat[SheetT], sheet: SheetT) -> dict[str, object]:
    sections = {kind.plural: kind.lines(sheet) for kind in form.items.values()}
    document = form.numbers(sheet)
    for plural, lines in sections.items():
        if lines:
            # Items that need no more words than their names make a plain list.
            document[plural] = list(lines) if all(each == "" for each in lines.values()) else lines
    return document


def read_sheet(
    form: SheetFormat[SheetT], document: Mapping[str, object], by_hand: bool = False
) -> SheetT:
    sections = {
        fold(word): kind for name, kind in form.items.items() for word in (name, kind.plural)
    }
    numbers: dict[str, object] = {}
    listed: list[tuple[str, ItemKind[SheetT], object]] = []
    for key, value in _flattened(document, form.groups):
        with under(key):
            if fold(key) in sections:
                listed.append((key, sections[fold(key)], value))
                continue
            known = exact(key, form.keys)
            if known is None:
                choices = [*form.keys, *(kind.plural for kind in form.items.values()), *HEADING]
                raise UnreadableError(f"A sheet has no key {quoted(key)}. {advice(key, choices)}")
            if known in numbers:
                raise UnreadableError(f"{known} is given twice; keep one.")
            numbers[known] = value
    sheet = _new_sheet(form, numbers)
    # An item can name one of an earlier kind, whatever order the file has them in.
    kinds = list(form.items.values())
    for key, kind, section in sorted(listed, key=lambda each: kinds.index(each[1])):
        with under(key):
            for name, line in _items(section):
                with under(key, str(name)):
                    if by_hand and name not in numbers:
                        _refuse_stray_key(form, name, line, key)
                    typed = Words([str(line)]) if kind.verbatim else _words_of(line)
                    load = kind.load or kind.give
                    sheet = load(sheet, read_value("A name", name, words.name), typed)
    return sheet


def sheet_changes(form: SheetFormat[SheetT], old: SheetT, new: SheetT) -> list[str]:
    """How two sheets differ, in a phrase for each number and item."""
    before, after = form.numbers(old), form.numbers(new)
    changes = [
        f"{key} {before.get(key, 0)} to {after.get(key, 0)}"
        for key in before | after
        if before.get(key) != after.get(key)
    ]
    named = set[str]()
    for what, kind in form.items.items():
        before, after = dict(kind.lines(old)), dict(kind.lines(new))
        for name in before | after:
            was, now = before.get(name), after.get(name)
            brief = not kind.verbatim and not isinstance(now, dict) and now != ""
            if was == now or (fold(name) in named and not brief):
                continue
            named.add(fold(name))
            if now is None:
                changes.append(f"loses the {what} {name}")
            elif was is None:
                changes.append(f"gains the {what} {name}" + (f" ({now})" if brief else ""))
            else:
                changes.append(f"{what} {name} " + (f"{was} to {now}" if brief else "changed"))
    return changes


def is_very_different(form: SheetFormat[SheetT], old: SheetT, new: SheetT) -> bool:
    """Whether most of its numbers change, or it loses most of its items, and more than one."""
    before, after = form.numbers(old), form.numbers(new)
    changed = [key for key in before if before[key] != after.get(key)]
    had, has = _item_names(form, old), _item_names(form, new)
    return 2 * len(changed) > len(before) or 2 * len(had - has) > max(2, len(had))


def _item_names(form: SheetFormat[SheetT], sheet: SheetT) -> set[str]:
    kinds = [kind for kind in form.items.values() if not kind.verbatim]
    return {fold(name) for kind in kinds for name in kind.lines(sheet)}


def _new_sheet(form: SheetFormat[SheetT], numbers: dict[str, object]) -> SheetT:
    try:
        return form.new(Words([], dict(numbers)))
    except KayoError as error:
        # Every message about a value begins with its key.
        raise PlacedError(str(error), (str(error).split()[0],)) from None


def _refuse_stray_key(form: SheetFormat[SheetT], name: object, line: object, section: str) -> None:
    """TOML puts a key that follows a [section] inside it, which its writer seldom means."""
    plurals = [kind.plural for kind in form.items.values()]
    describes_an_item = isinstance(line, str) and re.search(r"d6|=", line)
    if name in (*form.keys, *HEADING, *plurals) and not describes_an_item:
        raise UnreadableError(
            f"{name} has slipped under [{section}]; move it above every [section]."
        )


def _flattened(
    document: Mapping[str, object], groups: tuple[str, ...]
) -> Iterator[tuple[str, object]]:
    for key, value in document.items():
        if fold(key) in groups and isinstance(value, dict):
            yield from value.items()
        else:
            yield key, value


def _items(section: object) -> list[tuple[object, object]]:
    """A section is a table of names, a list of lines, or a list of tables that each have a name."""
    if isinstance(section, dict):
        return list(section.items())
    items: list[tuple[object, object]] = []
    for item in section if isinstance(section, list) else str(section).split(","):
        if isinstance(item, dict):
            rest = {key.lower(): value for key, value in item.items()}
            items.append((rest.pop("name", ""), rest))
        elif named := re.match(r'\s*("[^"]*"|\S+)\s+(\S*[\d=].*)', str(item)):
            items.append((named[1], named[2]))
        elif str(item).strip():
            items.append((item, ""))
    return items


def _words_of(line: object) -> Words:
    if isinstance(line, dict):
        return Words([], {key.lower(): value for key, value in line.items()})
    if isinstance(line, list):
        line = " ".join(map(str, line))
    return Words.of_line("" if line is True else str(line))

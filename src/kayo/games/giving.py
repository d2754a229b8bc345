"""The words that follow `give WHO`, for a character at the table and for a draft alike."""

from collections.abc import Callable
from dataclasses import dataclass

from kayo.core.state import SheetT
from kayo.games.sheets import SheetFormat
from kayo.text.spelling import exact, listed, pick
from kayo.text.words import Words, name, read_value


@dataclass(frozen=True)
class Gift:
    """An item; or with no kind, one of the sheet's numbers, as in `give Ann levels 2`."""

    kind: str
    name: str
    words: list[str]


def kind_named(form: SheetFormat[SheetT], typed: str) -> str:
    plurals = {kind.plural: word for word, kind in form.items.items()}
    return plurals.get(typed.lower()) or pick(typed, form.items, "kind of item")


def take_gift(
    form: SheetFormat[SheetT], sheet: SheetT, words: Words, take_word: Callable[[str], str]
) -> Gift:
    """`take_word` takes the next of the words, or else says that such a thing is missing."""
    typed = take_word(f"one of {listed(form.items)}")
    key = exact(typed, form.keys) or exact(f"{typed}s", form.keys)
    if key and not exact(typed, form.items):
        return Gift("", key, [take_word("a number")])
    kind = kind_named(form, typed)
    if not words.loose:
        # In `power life-support=heat`, the one word is both the name and the kind.
        words.loose += list(filter(form.items[kind].named_by_kind, words.options))[:1]
    item = take_word("a name")
    if own_name := form.name_in_line(sheet, kind, item, words):
        words.loose.insert(0, f'"{item}"')
    item = read_value("The name", own_name or item, name)
    rest = [*words.loose, *(f"{key}={value}" for key, value in words.options.items())]
    words.loose, words.options = [], {}
    return Gift(kind, item, rest)

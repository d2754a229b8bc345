"""The words that follow `give WHO`, for a character at the table and for a draft alike."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from kayo.core.state import SheetT
from kayo.errors import UnreadableError
from kayo.games.sheets import SheetFormat
from kayo.games.stock import STOCK, gear_ids, items_of_gear
from kayo.text.spelling import exact, listed, pick
from kayo.text.words import Words, name, read_value, split_words, unquote


@dataclass(frozen=True)
class Gift:
    """An item; or with no kind, one of the sheet's numbers, as in `give Ann levels 2`."""

    kind: str
    name: str
    words: list[str]


def kind_named(form: SheetFormat[SheetT], typed: str) -> str:
    plurals = {kind.plural: word for word, kind in form.items.items()}
    return plurals.get(typed.lower()) or pick(typed, form.items, "kind of item")


def _name_with_spaces(typed: list[str], known: Collection[str]) -> str:
    """`martial strike` is `martial-strike`, unless its later words mean something themselves."""
    if all(exact(word, known) for word in typed[1:]):
        return ""
    return exact(" ".join(typed), known) or ""


def take_gifts(
    form: SheetFormat[SheetT], sheet: SheetT, words: Words, take_word: Callable[[str], str]
) -> list[Gift]:
    """`take_word` takes the next of the words, or else says that such a thing is missing."""
    typed = take_word(f"one of {listed(form.items)}")
    key = exact(typed, form.keys) or exact(f"{typed}s", form.keys)
    if key and not exact(typed, form.items):
        return [Gift("", key, [take_word("a number")])]
    if exact(typed, [STOCK]):
        first = take_word("a piece of gear that `stock` lists")
        gear, words.loose = " ".join([first, *map(unquote, words.loose)]).strip(","), []
        items = items_of_gear(form.game, gear.split(","))
        return [Gift(kind, item, split_words(line)) for kind, item, line in items]
    if not exact(typed, form.items) and (piece := exact(typed, gear_ids(form.game))):
        raise UnreadableError(f"For the stock's {piece}, type `give WHO {STOCK} {piece}`.")
    kind = kind_named(form, typed)
    if not words.loose:
        # In `power life-support=heat`, the one word is both the name and the kind.
        words.loose += list(filter(form.items[kind].named_by_kind, words.options))[:1]
    item = take_word("a name")
    if spelt_out := _name_with_spaces([item, *words.loose], form.items[kind].words):
        item, words.loose = spelt_out, []
    if own_name := form.name_in_line(sheet, kind, item, words):
        words.loose.insert(0, f'"{item}"')
    item = read_value("The name", own_name or item, name)
    rest = [*words.loose, *(f"{key}={value}" for key, value in words.options.items())]
    words.loose, words.options = [], {}
    return [Gift(kind, item, rest)]

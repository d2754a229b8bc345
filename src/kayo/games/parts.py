"""What a builder offers: each thing that can go on a sheet, as a form for the words of `give`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from kayo.text.quoting import as_word
from kayo.text.words import Reader, Words, split_words, unquote

TICKED = "yes"
Values = dict[str, str]  # of a form's fields, by key. One that is blank or unticked is left out.


class Control(StrEnum):
    TICK = "tick"
    NUMBER = "number"
    CHOICE = "choice"
    TEXT = "text"


@dataclass(frozen=True)
class Field:
    """It spells `key=value`, or just `key` if it is ticked, or just its value if it is `bare`."""

    key: str
    title: str
    control: Control
    usual: str = ""
    choices: tuple[tuple[str, str], ...] = ()  # each value, and how it is shown
    reader: Reader[object] | None = None  # checks what is typed
    needed: bool = False
    bare: bool = False
    when_blank: str = ""  # the words that it spells then
    when_alone: str = ""  # the value that its key stands for, with no `=`
    heading: str = ""  # such as Advantages, under which it is folded away
    worth: str = ""  # what it does to the price
    about: str = ""

    def spelt(self, value: str) -> str:
        if not value:
            return self.when_blank
        if self.control == Control.TICK:
            return self.key
        word = value if self.control == Control.CHOICE and " " not in value else as_word(value)
        return word if self.bare else f"{self.key}={word}"

    def offering(self, value: str) -> "Field":
        """A sheet may hold a value that the list would not have offered."""
        is_listed = self.control != Control.CHOICE or value in ("", *dict(self.choices))
        return self if is_listed else replace(self, choices=(*self.choices, (value, value)))


@dataclass(frozen=True)
class Part:
    id: str
    title: str
    group: str  # it is not in the catalogue without one, and serves only to edit an item
    kind: str  # as `give` takes it
    about: str = ""
    also: tuple[str, ...] = ()  # other words that find it
    words: str = ""  # that it always has
    name: str = ""  # that it must have
    prefix: str = ""  # that its name begins with
    asks_for: str = ""  # what its name says, if the title will not do for one
    edition: str = ""  # the only one that has it

    def spelt(self, fields: Iterable[Field], values: Mapping[str, str], rest: str = "") -> str:
        spelt = [it.spelt(values.get(it.key, "")) for it in fields]
        return " ".join(filter(None, [self.words, *spelt, rest]))

    def values_in(self, fields: list[Field], line: str) -> tuple[Values, str]:
        """The reverse of `spelt`. It also returns the words for which there is no field."""
        own = Words.of_line(self.words)
        words = Words.of(it for it in split_words(line) if it not in own.loose)
        words.options = {key: it for key, it in words.options.items() if key not in own.options}
        values: Values = {}
        for field in sorted(fields, key=lambda it: it.bare):
            if value := _take(field, words):
                values[field.key] = value
        rest = [*words.loose, *(f"{key}={value}" for key, value in words.options.items())]
        return values, " ".join(rest)


def _take(field: Field, words: Words) -> str:
    if field.bare:
        return unquote(words.loose.pop(0)) if words.loose else ""
    if field.key in words.loose:
        words.loose.remove(field.key)
        return TICKED if field.control == Control.TICK else field.when_alone
    value = unquote(str(words.options.pop(field.key, "")))
    return "" if field.control == Control.TICK else value


@dataclass(frozen=True)
class Item:
    """Something that is on a sheet, as a builder lists it."""

    kind: str  # these two are as `remove` takes them
    name: str
    title: str
    group: str
    part: str  # the id of the part that edits it
    words: str  # as that part's form reads them
    line: str = ""  # as a printed sheet has it
    figures: tuple[tuple[str, str], ...] = ()  # such as its cost, each with its title
    within: str = ""  # the name of the item that holds it


def choices_of(values: Iterable[str]) -> tuple[tuple[str, str], ...]:
    return tuple((it, titled(it)) for it in values)


def titled(word: str) -> str:
    return " ".join(it[:1].upper() + it[1:] for it in word.split("-"))


def without_commands(text: str) -> str:
    """The sentences that have no words of the command language."""
    sentences = text.replace(". ", ".\n").splitlines()
    return " ".join(it for it in sentences if "`" not in it and "=" not in it)

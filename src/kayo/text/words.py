"""`WORDS key=value flags`: the one grammar of commands and of the lines on a sheet."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from kayo.errors import UnreadableError
from kayo.text.files import printable
from kayo.text.quoting import INNER_QUOTE
from kayo.text.spelling import advice, exact, fold, listed, pick, quoted, slug

LONGEST_NAME = 80
_LONGEST_SENTENCE = 200
Value = TypeVar("Value")

# Turns a typed or saved value into what it means, or raises ValueError to say what it should be.
Reader = Callable[[object], Value]

_WORD = re.compile(r'(?:"[^"]*"|[^\s"])+')
_QUOTED = re.compile(r'("[^"]*")')
_WITH_NICKNAMES = re.compile(r'(?:[^"]|(?<![^ (])"[^" ][^"]*")*')
_TYPESET = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u200b\ufeff", "")
)
_YES = ("yes", "true", "on", "y")
_NO = ("no", "false", "off", "n")


def straighten(text: str) -> str:
    """Undo a word processor's quotes, dashes and spaces."""
    return text.translate(_TYPESET)


def as_written(text: str, line: str) -> str:
    """Part of a line with the dashes and spaces that were typed, as a file's name needs them."""
    kept = "".join(letter for letter in line if straighten(letter))
    start = straighten(kept).rfind(text)
    return text if start < 0 else kept[start : start + len(text)]


def split_words(text: str) -> list[str]:
    """Words with their quotes still on. Spaces around `=` and `,` do not part them."""
    pieces = _QUOTED.split(straighten(text))
    if any('"' in piece for piece in pieces[::2]):
        raise UnreadableError('A quote is not closed. Distances are plain numbers, with no ".')
    for index in range(0, len(pieces), 2):
        tight = re.sub(r" ?([=,]) ?", r"\1", re.sub(r"\s+", " ", pieces[index]))
        pieces[index] = re.sub(r"(?i)(?<![^\s=])(\d+) (?:1/2|½) ?(?=d6)", r"\1½", tight)
    return _WORD.findall("".join(pieces))


def unquote(word: str) -> str:
    return word.replace('"', "").replace(INNER_QUOTE, "")


@dataclass
class Words:
    """Words that stand alone, in order, and `key=value` options."""

    loose: list[str] = field(default_factory=list)
    options: dict[str, object] = field(default_factory=dict)

    @classmethod
    def of(cls, words: Iterable[str]) -> "Words":
        parsed = cls()
        for word in words:
            key, equals, value = word.partition("=")
            if not equals or '"' in key:
                parsed.loose.append(word)
            elif not key or not value:
                raise UnreadableError(f"{quoted(word)} needs a key before = and a value after it.")
            elif key.lower() in parsed.options:
                raise UnreadableError(f"{key}= is given twice; keep one.")
            else:
                parsed.options[key.lower()] = value
        return parsed

    @classmethod
    def of_line(cls, line: str) -> "Words":
        return cls.of(split_words(line))

    def take(self, fields: Mapping[str, Reader[Value]], skip: int = 0) -> dict[str, Value]:
        """Read and remove these options and flags. The first `skip` loose words are never flags."""
        found: dict[str, Value] = {}
        flags = [key for key, reader in fields.items() if can_stand_alone(reader)]
        for word in self.loose[skip:]:
            if '"' not in word and (key := exact(word, flags)):
                found[key] = fields[key](True)
                del self.loose[self.loose.index(word, skip)]
        for typed in list(self.options):
            if key := exact(typed, fields):
                found[key] = read_value(key, self.options.pop(typed), fields[key])
        return found

    def take_one(self, key: str, reader: Reader[Value]) -> Value | None:
        """Read and remove one option or flag, if it is there."""
        return self.take({key: reader}).get(key)

    def take_word(self, missing: str) -> str:
        if not self.loose:
            raise UnreadableError(missing)
        return unquote(self.loose.pop(0))

    def finish(self, what: str, known: Iterable[str]) -> None:
        """Refuse whatever is left."""
        known = list(known)
        for key in self.options:
            raise UnreadableError(
                f"{what} has no option {quoted(key)}. {advice(key, known)}".strip()
            )
        for word in self.loose:
            if key := exact(word, known) or "":
                raise UnreadableError(f"{key} needs a value, as in {key}=...")
            hint = advice(word, known)
            raise UnreadableError(f"{what} does not take {quoted(unquote(word))}. {hint}".strip())

    def take_all(self, fields: Mapping[str, Reader[Value]], what: str) -> dict[str, Value]:
        found = self.take(fields)
        self.finish(what, fields)
        return found


def read_value(key: str, value: object, reader: Reader[Value]) -> Value:
    try:
        return reader(value)
    except ValueError as error:
        shown = quoted(unquote(str(value)))
        raise UnreadableError(f"{key} must be {error}, not {shown}.") from None


_FLAG_READERS: set[Reader[object]] = set()


def also_a_flag(reader: Reader[Value]) -> Reader[Value]:
    """Lets the key stand alone, without `=`. The reader is then given True."""
    _FLAG_READERS.add(reader)
    return reader


def can_stand_alone(reader: Reader[object]) -> bool:
    return reader in _FLAG_READERS


@also_a_flag
def flag(value: object) -> bool:
    answer = fold(str(value))
    if answer not in (*_YES, *_NO, "1", "0"):
        raise ValueError("yes or no")
    return answer in (*_YES, "1")


def yes_or_no(value: object) -> bool:
    return flag(value)


def on_or_off(value: object) -> int:
    if str(value).lower() not in ("on", "off"):
        raise ValueError("on or off")
    return int(str(value).lower() == "on")


def only_no(value: object) -> bool:
    if flag(value):
        raise ValueError("no (only play brings that about)")
    return False


def whole(lowest: int, highest: int) -> Reader[int]:
    def read(value: object) -> int:
        number = re.fullmatch(r"([-+]?\d{1,12})(?:\.0+)?", straighten(unquote(str(value))).strip())
        if not number or not lowest <= int(number[1]) <= highest:
            raise ValueError(f"a whole number from {lowest:,} to {highest:,}")
        return int(number[1])

    return read


def one_of(choices: Iterable[str]) -> Reader[str]:
    names = list(choices)

    def read(value: object) -> str:
        try:
            return pick(str(value), names, "choice")
        except UnreadableError:
            raise ValueError(listed(names)) from None

    return read


def spelt_exactly(choices: Iterable[str]) -> Reader[str]:
    """Matched to the letter, because 1 and -1 differ only in punctuation."""

    def read(value: object) -> str:
        typed = unquote(str(value)).lower().removeprefix("+")
        if typed not in choices:
            raise ValueError(listed(choices))
        return typed

    return read


def as_typed(value: object) -> str:
    return str(value)


def name(value: object) -> str:
    """Something that a person has named."""
    tidy = " ".join(printable(unquote(straighten(str(value)))).split())
    if not fold(tidy) or len(tidy) > LONGEST_NAME or isinstance(value, bool | list | dict):
        raise ValueError(f"a name with a letter or a digit, of up to {LONGEST_NAME} characters")
    return unicodedata.normalize("NFC", tidy)


def character_name(value: object) -> str:
    """As a file or a form has it. It keeps the quotes around a nickname: `Jack "Ace" Lee`."""
    bare, text = name(value), " ".join(printable(straighten(str(value))).split())
    text = unicodedata.normalize("NFC", text.replace(INNER_QUOTE, '"'))
    has_a_nickname = '"' in text and _WITH_NICKNAMES.fullmatch(text) and text != f'"{bare}"'
    return text if has_a_nickname and len(text) <= LONGEST_NAME else bare


def typed_character_name(value: object) -> str:
    """As a command has it, where the outer quotes only hold its words together."""
    return character_name(str(value).replace('"', "").replace(f"\\{INNER_QUOTE}", INNER_QUOTE))


def sentence(value: object) -> str:
    """Such as the order given to a controlled mind."""
    text = " ".join(unquote(str(value)).split())
    if len(text) > _LONGEST_SENTENCE or not text.isprintable():
        raise ValueError(f"a text of at most {_LONGEST_SENTENCE} characters")
    return text


def identifier(value: object) -> str:
    return slug(name(value))


def several(reader: Reader[Value]) -> Reader[tuple[Value, ...]]:
    """A comma list, or a TOML array."""

    def read(value: object) -> tuple[Value, ...]:
        items = value if isinstance(value, list) else unquote(str(value)).split(",")
        return tuple(dict.fromkeys(reader(item) for item in items if str(item).strip()))

    return read


def spelt(fields: Mapping[str, Reader[object]]) -> tuple[str, ...]:
    """The keys and flags, as they are listed and completed."""
    return tuple(key if reader is flag else f"{key}=" for key, reader in fields.items())


def spell(options: Mapping[str, object]) -> str:
    """Options as they would be typed. Whatever is None, False or empty is left out."""
    words = []
    for key, value in options.items():
        if value is True:
            words.append(key)
        elif value is not None and value is not False and value != "":
            words.append(f'{key}="{value}"' if " " in str(value) else f"{key}={value}")
    return " ".join(words)


def roll_number(lowest: int, highest: int) -> Reader[int]:
    """A roll, with or without the dash of `14-`."""
    number = whole(lowest, highest)
    return lambda value: number(straighten(str(value)).strip('" ').removesuffix("-"))

"""Running text, as spans that may have a style or link to a topic of the reference."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum


class Style(StrEnum):
    """Colour only repeats what the words say, so plain text loses nothing without it."""

    PLAIN = ""
    COMMAND = "command"  # something to type, which plain text puts in backticks
    BAR = "bar"  # a bar of a chart, as long as its text
    BOLD = "bold"
    DIM = "dim"
    WHITE = "white"
    GREEN = "green"
    YELLOW = "yellow"
    RED = "red"
    CYAN = "cyan"


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    style: Style = Style.PLAIN
    topic: str = ""  # the topic that it links to
    is_as_typed: bool = False  # somebody's own words, which no page rewords

    def __str__(self) -> str:
        return f"`{self.text}`" if self.style is Style.COMMAND else self.text


class Text:
    """Spans in a row. A `str` is taken to the letter, so it can hold what a user wrote."""

    __slots__ = ("spans",)

    def __init__(self, *parts: "Inline") -> None:
        self.spans: tuple[Span, ...] = _spans_of(parts)

    def __str__(self) -> str:
        return "".join(map(str, self.spans))

    def __repr__(self) -> str:
        return f"Text{self.spans!r}"

    def __bool__(self) -> bool:
        return bool(self.spans)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and self.spans == other.spans

    def __hash__(self) -> int:
        return hash(self.spans)

    def capitalised(self) -> "Text":
        if not self.spans or self.spans[0].style is Style.COMMAND:
            return self
        first, *rest = self.spans
        return Text(replace(first, text=first.text[0].upper() + first.text[1:]), *rest)


Inline = str | Span | Text


def _spans_of(parts: Iterable[Inline]) -> tuple[Span, ...]:
    """Plain neighbours become one span, so that texts which read the same are equal."""
    spans: list[Span] = []
    unstyled = ""
    for part in parts:
        for piece in part.spans if isinstance(part, Text) else (part,):
            if isinstance(piece, str):
                unstyled += piece
            elif not (piece.style or piece.topic or piece.is_as_typed):
                unstyled += piece.text
            elif piece.text:
                spans += [Span(unstyled), piece] if unstyled else [piece]
                unstyled = ""
    return (*spans, Span(unstyled)) if unstyled else tuple(spans)


def command(line: str) -> Span:
    return Span(line, Style.COMMAND)


def as_typed(words: str) -> Span:
    """Only an `=` could make them look like kayo's own options, so any others stay plain text."""
    return Span(words, is_as_typed="=" in words)


def link(topic: str) -> Span:
    return Span(topic, topic=topic)


def authored(source: str) -> Text:
    """A sentence from kayo's source, where backticks mark a command and nothing else is markup."""
    pieces = re.split(r"`([^`]+)`", source)
    return Text(*(command(piece) if place % 2 else piece for place, piece in enumerate(pieces)))


def joined(separator: str, parts: Iterable[Inline]) -> Text:
    """Like `separator.join`, but empty parts are left out."""
    pieces = [piece for part in parts if part for piece in (separator, part)]
    return Text(*pieces[1:])

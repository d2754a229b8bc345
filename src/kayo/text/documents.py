"""What kayo says, as blocks that the terminal, the MUSH and the web each draw in their own way.

`text.layout` draws a Document as lines of text, and `text.html` as part of a page.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from kayo.text.spans import Inline, Span, Style, Text, authored, joined


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: Inline
    indent: int = 0  # in columns
    filled: bool = False  # broken into lines even in plain text, as a manual's prose is
    number: int | None = None  # of the entry in the log that it begins

    def with_number(self) -> Text:
        if self.number is None:
            return Text(self.text)
        return joined(" ", [Span(f"[{self.number}]", Style.DIM), self.text])


@dataclass(frozen=True)
class Grid:
    """A table. A cell is running text, or anything else as `str` gives it."""

    rows: Sequence[Sequence[object]]
    right: str = ""  # an `r` for each column that aligns right
    indent: int = 0
    heading_rows: Collection[int] = ()  # the places of the rows that head those below them
    nested: bool = False  # lines of text indent the other rows under their headings
    longest_name: int | None = None  # lines of text shorten the first column to this

    def cells(self) -> list[list[Text]]:
        return [
            [Text(cell if isinstance(cell, Span | Text) else str(cell)) for cell in row]
            for row in self.rows
        ]

    def aligns_right(self, column: int) -> bool:
        return self.right[column : column + 1] == "r"


@dataclass(frozen=True)
class Sum:
    title: str
    value: int
    working: Text


@dataclass(frozen=True)
class Sums:
    """The arithmetic behind the paragraph above."""

    sums: Sequence[Sum]
    indent: int = 2


@dataclass(frozen=True)
class Results:
    """A name, and a few short phrases, for each whom the paragraphs above affected."""

    lines: Sequence[tuple[str, Sequence[Text]]]
    indent: int = 2


@dataclass(frozen=True)
class Hint:
    """What could be typed next. A page has buttons for that, and so leaves it out."""

    text: Inline


@dataclass(frozen=True)
class Verbatim:
    """Lines that are laid out already, such as a map or a topic of a MUSH's help file."""

    text: Inline


@dataclass(frozen=True)
class Gap:
    """A blank line."""


Block = Heading | Paragraph | Grid | Sums | Results | Hint | Verbatim | Gap


class Document:
    """Blocks in order. Those with nothing in them are left out, as is `None`."""

    __slots__ = ("blocks",)

    def __init__(self, *parts: "Block | Document | None") -> None:
        self.blocks: tuple[Block, ...] = tuple(_blocks_of(parts))

    def __repr__(self) -> str:
        return f"Document{self.blocks!r}"

    def __bool__(self) -> bool:
        return bool(self.blocks)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and self.blocks == other.blocks

    def indented(self, columns: int) -> "Document":
        return Document(
            *(
                replace(block, indent=block.indent + columns)
                if isinstance(block, Paragraph | Grid | Sums | Results)
                else block
                for block in self.blocks
            )
        )

    def numbered(self, number: int) -> "Document":
        """Headed by the number of its entry in the log."""
        if self.blocks and isinstance(first := self.blocks[0], Paragraph) and first.number is None:
            return Document(replace(first, number=number), *self.blocks[1:])
        return Document(Paragraph("", number=number), self)

    def without(self, known: "Document") -> "Document":
        """What a reader of `known` has yet to read, with no entry numbers."""
        seen = [_content(block) for block in known.blocks]
        return Document(
            *(
                replace(block, number=None) if isinstance(block, Paragraph) else block
                for block in self.blocks
                if _content(block) not in seen
            )
        )


def _content(block: Block) -> Block | str:
    return str(block.text) if isinstance(block, Paragraph) else block


def _blocks_of(parts: Iterable[Block | Document | None]) -> Iterator[Block]:
    for part in parts:
        match part:
            case Document():
                yield from part.blocks
            case Paragraph(text=text, number=None) if not text:
                pass
            case None | Grid(rows=[]) | Sums(sums=[]) | Results(lines=[]):
                pass
            case _:
                yield part


def prose(source: str, indent: int = 0) -> Paragraph:
    """A paragraph of a manual, in which backticks mark commands."""
    return Paragraph(authored(source), indent, filled=True)


def message(source: str) -> Document:
    """A notice or a refusal: a paragraph for each line, in which backticks mark commands."""
    blocks: list[Block] = []
    for line in source.split("\n") if source else ():
        words = line.lstrip(" ")
        blocks.append(Paragraph(authored(words), len(line) - len(words)) if words else Gap())
    return Document(*blocks)


def as_document(shown: Document | str) -> Document:
    return message(shown) if isinstance(shown, str) else shown


def spaced(*parts: Block | Document | None) -> Document:
    """The parts, with a blank line between each and the next."""
    kept = filter(None, map(Document, parts))
    return Document(*[each for part in kept for each in (Gap(), part)][1:])

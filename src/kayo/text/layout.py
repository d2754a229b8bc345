"""Drawing a Document as lines of text, plain or in ANSI colour, for any width of screen."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from kayo.text.documents import (
    Block,
    Document,
    Gap,
    Grid,
    Heading,
    Hint,
    Paragraph,
    Results,
    Sums,
    Verbatim,
)
from kayo.text.files import printable
from kayo.text.spans import Span, Style, Text
from kayo.text.tables import WIDTH, shortened, width_of

_BETWEEN_COLUMNS = "  "
_NARROWEST_COLUMN = 12
_WIDEST_NAME_COLUMN = 20
_ANSI = {
    Style.BOLD: 1,
    Style.DIM: 2,
    Style.RED: 31,
    Style.GREEN: 32,
    Style.YELLOW: 33,
    Style.CYAN: 36,
    Style.WHITE: 39,
}


@dataclass(frozen=True)
class Screen:
    """Prose is broken to fit a screen. A table wraps only its last column, so that it lines up."""

    width: int | None = None  # none leaves a paragraph whole, for a program to read
    colour: bool = False
    hanging: int = 0  # how much further in the later lines of a paragraph begin
    margin: int = 0  # blank columns on the left, which are no part of the width

    def draw(self, document: Document) -> str:
        return "\n".join(
            self.paint(line) for block in document.blocks for line in self.lines(block)
        )

    def paint(self, line: Text) -> str:
        pieces = [" " * self.margin]
        for span in line.spans:
            code = _ANSI.get(span.style) if self.colour else None
            pieces.append(f"\x1b[{code}m{span.text}\x1b[0m" if code else span.text)
        return "".join(pieces)

    @property
    def _page_width(self) -> int:
        return min(self.width or WIDTH, WIDTH)

    def lines(self, block: Block) -> Iterator[Text]:
        match block:
            case Heading(text):
                yield from self._paragraph(Paragraph(Span(text, Style.BOLD)))
                yield Text("-" * min(len(text), self._page_width))
            case Paragraph():
                yield from self._paragraph(block)
            case Grid():
                yield from self._grid(block)
            case Sums(sums, indent):
                rows = [(each.title, each.value, each.working) for each in sums]
                yield from self._grid(Grid(rows, " r", indent))
            case Results():
                yield from self._results(block)
            case Hint(text) | Verbatim(text):
                yield from self._paragraph(Paragraph(text))
            case Gap():
                yield Text()

    def _paragraph(self, paragraph: Paragraph) -> Iterator[Text]:
        width = self._page_width if paragraph.filled else self.width
        hanging = 0 if paragraph.filled else self.hanging
        for line in _split(_as_printed(paragraph.with_number())):
            indented = Text(" " * paragraph.indent, line)
            yield from [indented] if width is None else _wrapped(indented, width, hanging)

    def _results(self, results: Results) -> Iterator[Text]:
        """A long line is broken between its phrases."""
        names = [_as_printed(Text(name)) for name, _ in results.lines]
        width = min(max(width_of(str(name)) for name in names), _WIDEST_NAME_COLUMN)
        for name, (_, phrases) in zip(names, results.lines, strict=True):
            first, *rest = map(_as_printed, phrases)
            lines = [
                Text(" " * results.indent, _padded(name, width, False), _BETWEEN_COLUMNS, first)
            ]
            for phrase in rest:
                longer = Text(lines[-1], _BETWEEN_COLUMNS, phrase)
                if self.width is None or width_of(str(longer)) <= self.width:
                    lines[-1] = longer
                else:
                    lines.append(Text(" " * (results.indent + width), _BETWEEN_COLUMNS, phrase))
            for line in lines:
                yield from [line] if self.width is None else _wrapped(line, self.width, 2)

    def _grid(self, grid: Grid) -> Iterator[Text]:
        rows = [[_as_printed(cell) for cell in row] for row in grid.cells()]
        for place, row in enumerate(rows):
            if grid.nested and place not in grid.heading_rows:
                row[0] = Text("  ", row[0])
        if grid.longest_name is not None:
            rows = [[_shortened(name, grid.longest_name), *rest] for name, *rest in rows]
        widths = [max(width_of(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
        margin = grid.indent + sum(widths[:-1]) + len(_BETWEEN_COLUMNS) * (len(widths) - 1)
        room = max(_NARROWEST_COLUMN, self._page_width - margin)
        for row in rows:
            *before, last = [
                _padded(cell, width, grid.aligns_right(column))
                for column, (cell, width) in enumerate(zip(row, widths, strict=True))
            ]
            first, *more = _wrapped(_trimmed(last), room, 0, break_words=False)
            start = [part for cell in before for part in (cell, _BETWEEN_COLUMNS)]
            yield _trimmed(Text(" " * grid.indent, *start, first))
            yield from (Text(" " * margin, line) for line in more)


def plain(document: Document) -> str:
    return Screen().draw(document)


def _as_printed(text: Text) -> Text:
    """With backticks around its commands, and without anything that a terminal would obey."""
    letters = str(text)
    if "`" not in letters and letters.isprintable():
        return text
    spans = (
        Span(printable(str(span)), Style.PLAIN if span.style is Style.COMMAND else span.style)
        for span in text.spans
    )
    return Text(*spans)


def _cut(text: Text, start: int, end: int) -> Text:
    if start == 0 and end == len(str(text)):
        return text
    pieces = []
    for span in text.spans:
        pieces.append(Span(span.text[max(start, 0) : max(end, 0)], span.style))
        start, end = start - len(span.text), end - len(span.text)
    return Text(*pieces)


def _split(text: Text) -> Iterator[Text]:
    """Somebody's speech may have line breaks of its own."""
    start = 0
    for line in str(text).split("\n"):
        yield _cut(text, start, start + len(line))
        start += len(line) + 1


def _wrapped(text: Text, width: int, hanging: int, break_words: bool = True) -> list[Text]:
    """Later lines begin as far in as the first does, and `hanging` columns more."""
    letters = str(text)
    if len(letters) <= width:
        return [text]
    indent = " " * min(len(letters) - len(letters.lstrip()) + hanging, width // 2)
    wrapper = textwrap.TextWrapper(
        width,
        subsequent_indent=indent,
        expand_tabs=False,
        replace_whitespace=False,
        break_long_words=break_words,
        break_on_hyphens=False,
    )
    lines: list[Text] = []
    end = 0
    for line in wrapper.wrap(letters):
        margin = indent if lines else ""
        words = line.removeprefix(margin)
        start = letters.index(words, end)
        end = start + len(words)
        lines.append(Text(margin, _cut(text, start, end)))
    return lines or [Text()]


def _trimmed(text: Text) -> Text:
    return _cut(text, 0, len(str(text).rstrip()))


def _shortened(cell: Text, width: int) -> Text:
    return cell if width_of(str(cell)) <= width else Text(shortened(str(cell), width))


def _padded(cell: Text, width: int, to_the_right: bool) -> Text:
    padding = " " * (width - width_of(str(cell)))
    if not padding:
        return cell
    return Text(padding, cell) if to_the_right else Text(cell, padding)

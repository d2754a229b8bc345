"""Drawing a Document as part of a page. All of its text is escaped."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape

from kayo.text.documents import (
    Block,
    Document,
    Gap,
    Grid,
    Heading,
    Hint,
    Paragraph,
    Results,
    Sum,
    Sums,
    Verbatim,
)
from kayo.text.spans import Inline, Span, Style, Text


@dataclass(frozen=True)
class Html:
    topic_address: Callable[[str], str] | None = None  # without it, links are ordinary text

    def draw(self, document: Document) -> str:
        return "".join(map(self._block, document.blocks))

    def inline(self, text: Inline) -> str:
        return "".join(map(self._span, Text(text).spans))

    def _span(self, span: Span) -> str:
        html = escape(span.text)
        if span.style is Style.COMMAND:
            html = f"<code>{html}</code>"
        elif span.style:
            html = f'<span class="{span.style}">{html}</span>'
        if span.topic and self.topic_address:
            return f'<a href="{escape(self.topic_address(span.topic))}">{html}</a>'
        return html

    def _block(self, block: Block) -> str:
        match block:
            case Heading(text):
                return f"<h2>{escape(text)}</h2>"
            case Paragraph():
                opening = '<p class="indented">' if block.indent else "<p>"
                return f"{opening}{self.inline(block.with_number())}</p>"
            case Grid():
                return f'<div class="scroll" tabindex="0">{self._table(block)}</div>'
            case Sums(sums):
                return f'<dl class="sums">{"".join(map(self._sum, sums))}</dl>'
            case Results(lines):
                drawn = "".join(self._result(name, phrases) for name, phrases in lines)
                return f'<dl class="results">{drawn}</dl>'
            case Hint():
                return ""
            case Verbatim(text):
                return f'<pre tabindex="0">{self.inline(text)}</pre>'
            case Gap():
                return ""  # a page spaces its blocks itself

    def _result(self, name: str, phrases: Sequence[Text]) -> str:
        drawn = " ".join(f"<span>{self.inline(phrase)}</span>" for phrase in phrases)
        return f"<div><dt>{escape(name)}</dt> <dd>{drawn}</dd></div>"

    def _sum(self, shown: Sum) -> str:
        return (
            f'<div class="sum"><dt>{escape(shown.title)}</dt><dd class="total">{shown.value}</dd>'
            f'<dd class="working">{self.inline(shown.working)}</dd></div>'
        )

    def _table(self, grid: Grid) -> str:
        rows = [
            self._row(grid, cells, place in grid.heading_rows)
            for place, cells in enumerate(grid.cells())
        ]
        head = f"<thead>{rows.pop(0)}</thead>" if 0 in grid.heading_rows else ""
        return f"<table>{head}<tbody>{''.join(rows)}</tbody></table>"

    def _row(self, grid: Grid, cells: list[Text], is_heading: bool) -> str:
        drawn = []
        for column, cell in enumerate(cells):
            kind = ' class="number"' if grid.aligns_right(column) else ""
            if is_heading or column == 0:
                scope = "col" if is_heading else "row"
                drawn.append(f'<th scope="{scope}"{kind}>{self.inline(cell)}</th>')
            else:
                drawn.append(f"<td{kind}>{self.inline(cell)}</td>")
        return f"<tr>{''.join(drawn)}</tr>\n"

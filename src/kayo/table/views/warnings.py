"""What an importer had to say, as a list with one thing to a line."""

import re
from collections.abc import Iterator

from kayo.text.documents import Document, Paragraph
from kayo.text.spans import authored

# A semicolon within brackets or quotes belongs to its item.
_ITEM = re.compile(r'(?:\([^()]*\)|"[^"]*"|[^;])+')
_ANOTHER_SENTENCE = re.compile(r"[a-z]{3}\. [A-Z]")


def warning_list(about: str, warnings: list[str]) -> Document:
    if not warnings:
        return Document()
    heading = f"{'Warning' if len(warnings) == 1 else 'Warnings'} about {about}:"
    return Document(Paragraph(heading), *(line for it in warnings for line in _lines(it)))


def _lines(warning: str) -> Iterator[Paragraph]:
    """`Heading: one; two; three.` has a line for its heading, and one for each item."""
    heading, _, rest = warning.partition(": ")
    items = [it.strip() for it in _ITEM.findall(rest.removesuffix("."))]
    # After a short heading, one semicolon is more likely to part a cause from its remedy.
    fewest = 2 if heading.count(" ") > 3 else 3
    if len(items) < fewest or _ANOTHER_SENTENCE.search(items[-1]):
        yield Paragraph(authored(f"- {warning}"), 2)
        return
    yield Paragraph(authored(f"- {heading}:"), 2)
    yield from (Paragraph(authored(item), 4) for item in items)

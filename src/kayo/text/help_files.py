"""MUSH help files, in which a line such as `& topic` begins each entry."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from kayo.errors import UnreadableError
from kayo.text.documents import Document, Heading, Verbatim
from kayo.text.files import printable
from kayo.text.layout import plain
from kayo.text.spelling import quoted

STAFF_MARK = "&"
LONGEST_NAME = 30  # in bytes; PennMUSH and TinyMUX both cut there

_MOST_WARNINGS = 20
_TAB = 8
_STRAY_TAG = re.compile(r"[ \t]*</?pre>[ \t]*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Topic:
    """One entry. A name that begins with `&` is for staff only."""

    names: tuple[str, ...]
    body: str
    page: Document | None = field(default=None, compare=False)  # only kayo's own topics have one
    synonyms: tuple[str, ...] = field(default=(), compare=False)  # what players search for it by

    @classmethod
    def of(cls, names: Iterable[str], page: Document) -> "Topic":
        return cls(tuple(names), plain(page), page)

    def document(self) -> Document:
        return self.page or Document(Verbatim(self.body))

    def titles(self) -> list[str]:
        return [block.text for block in self.document().blocks if isinstance(block, Heading)]


@dataclass(frozen=True)
class HelpFile:
    topics: tuple[Topic, ...]
    preamble: str
    warnings: tuple[str, ...]


def topic_name(text: str) -> str:
    """A name as it is kept and compared. Punctuation counts: `+who` is not `who`."""
    return " ".join(printable(" ".join(text.split())).lower().split())


def read_help(text: str, place: str) -> HelpFile:
    entries = _entries(text)
    _, preamble = next(entries)
    topics: list[Topic] = []
    warnings: list[str] = []
    first_lines: dict[str, int] = {}
    faults = 0
    for headers, body in entries:
        names: list[str] = []
        for number, name in headers:
            if name:
                first_lines.setdefault(name, number)
            if first_lines.get(name) == number:
                names.append(name)
                continue
            faults += 1
            if faults <= _MOST_WARNINGS:
                warnings.append(f"{place}, line {number}: {_fault(name, first_lines)}")
        if names:
            topics.append(Topic(tuple(names), body))
    if not topics:
        raise UnreadableError(
            f"{place} has no help topics; begin each with a line such as `& combat`, "
            "with the & in the first column."
        )
    if faults > _MOST_WARNINGS:
        warnings.append(f"{place}: {faults - _MOST_WARNINGS} more headers are ignored.")
    return HelpFile(tuple(topics), preamble, tuple(warnings))


def _fault(name: str, first_lines: dict[str, int]) -> str:
    if name not in first_lines:
        return "this header is ignored, because it has no name after the &."
    return f"{quoted(name)} is ignored here, because line {first_lines[name]} has that name."


def _entries(text: str) -> Iterator[tuple[list[tuple[int, str]], str]]:
    """Each run of headers, as line numbers and names, and its text. The preamble comes first."""
    headers: list[tuple[int, str]] = []
    lines: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith("&"):
            if lines or not headers:
                yield headers, _body(lines)
                headers, lines = [], []
            headers.append((number, topic_name(line[1:])))
        elif not _STRAY_TAG.fullmatch(line):
            lines.append(line)
    yield headers, _body(lines)


def _body(lines: list[str]) -> str:
    while lines and not lines[-1].strip():
        lines.pop()
    return "\n".join(lines).expandtabs(_TAB)


def write_help(topics: Iterable[Topic]) -> str:
    """A file for either server. Of names that are equal once cut, the first is kept."""
    written: set[str] = set()
    entries: list[str] = []
    for topic in topics:
        names = [
            name for name in dict.fromkeys(map(_cut, topic.names)) if name and name not in written
        ]
        written.update(names)
        if names:
            headers = "".join(f"& {name}\n" for name in names)
            entries.append(f"{headers}{_without_headers(topic.body)}\n")
    return "\n".join(entries)


def _cut(name: str) -> str:
    return topic_name(name).encode()[:LONGEST_NAME].decode(errors="ignore").rstrip()


def _without_headers(body: str) -> str:
    # What a reader drops goes first, since an & behind it would end up in the first column.
    text = printable(re.sub(r"\r\n?", "\n", body)).replace("\ufeff", "")
    return re.sub(r"(?m)^&", " &", text)

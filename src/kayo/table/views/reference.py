"""Finding a topic in a rules reference."""

import fnmatch
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from kayo.errors import UnreadableError
from kayo.table.views.topic_search import Hit, search
from kayo.text.documents import Document, Paragraph, spaced
from kayo.text.files import printable
from kayo.text.help_files import STAFF_MARK, Topic, topic_name
from kayo.text.spans import joined, link
from kayo.text.spelling import listed, misspelling_of, nearest, quoted

# Searching and comparing spellings are slow, and a file may hold a million names.
_MOST_COMPARED = 5000
_CLEAR_LEAD = 1.5  # a topic that scores this many times as much as the next is the answer

_Named = list[tuple[str, Topic]]


def look_up(topics: Sequence[Topic], wanted: str, staff: bool = False) -> Document:
    """The topic that `wanted` names, or else what a search for its words finds."""
    if page := by_name(topics, wanted, staff):
        return page
    named, wanted = _visible(topics, staff), topic_name(wanted)
    hits = search(_searchable(named), wanted) if len(named) <= _MOST_COMPARED else []
    if not hits or _is_misspelt(wanted, hits[0], named):
        refusal = f"There is no topic {quoted(wanted)}. {_hint(wanted, named)}"
        raise UnreadableError(printable(refusal))
    if _is_clear(hits):
        return spaced(hits[0].topic.document(), _see_also(wanted, hits[1:]))
    return _listing(f"The best topics for {quoted(wanted)}:", hits)


def by_name(topics: Sequence[Topic], wanted: str, staff: bool = False) -> Document:
    """The topic that `wanted` names, matches as a wildcard, or begins. It is empty if none does."""
    named, wanted = _visible(topics, staff), topic_name(wanted)
    if not wanted:
        front = _matching(named, lambda name: name == "help")
        return _shown(front[:1]) if front else _index(named)
    found = _named_by(named, wanted)
    return _shown(found) if found else Document()


def look_up_widely(topics: Sequence[Topic], wanted: str) -> Document:
    """As `look_up`, but a topic that is named is followed by the others that have those words."""
    named, wanted = _visible(topics, staff=False), topic_name(wanted)
    found = _named_by(named, wanted) if wanted else []
    if not found:
        return look_up(topics, wanted)
    _, shown = found[0]
    others = [it for it in search(_searchable(named), wanted) if it.topic.body != shown.body]
    return spaced(_shown(found), _see_also(wanted, others))


def _named_by(named: _Named, wanted: str) -> _Named:
    return next(filter(None, (_matching(named, it) for it in _ways_to_match(wanted))), [])


def _searchable(named: _Named) -> list[Topic]:
    """The topics that the reader may see, each with only the names that he may use."""
    names: dict[int, list[str]] = {}
    for name, topic in named:
        names.setdefault(id(topic), []).append(name)
    return [replace(it, names=tuple(names[id(it)])) for _, it in _matching(named, bool)]


def _is_misspelt(wanted: str, best: Hit, named: _Named) -> bool:
    """Otherwise `cha maximun` would find everything about `cha`."""
    return not best.has_every_word and bool(misspelling_of(wanted[:60], dict(named)))


def _is_clear(hits: list[Hit]) -> bool:
    best, *others = hits
    leads = all(best.score >= _CLEAR_LEAD * other.score for other in others)
    return best.is_labelled or (best.has_every_word and leads)


def _see_also(wanted: str, hits: list[Hit]) -> Document:
    return _listing(f"See also, for {quoted(wanted)}:", hits) if hits else Document()


def _listing(title: str, hits: list[Hit]) -> Document:
    lines = [Paragraph(title)]
    for hit in hits:
        lines += [Paragraph(link(hit.topic.names[0]), 2), Paragraph(hit.excerpt, 4, filled=True)]
    return Document(*lines)


def _visible(topics: Sequence[Topic], staff: bool) -> _Named:
    """Staff may leave the mark off a name of theirs, unless a public topic has that name."""
    named = [(topic_name(name), topic) for topic in topics for name in topic.names]
    public = [(name, topic) for name, topic in named if not _for_staff(name)]
    if not staff:
        return public
    taken = {name for name, _ in public}
    every: _Named = []
    for name, topic in named:
        every.append((name, topic))
        if _for_staff(name) and name[1:] not in taken:
            every.append((name[1:], topic))
    return every


def _for_staff(name: str) -> bool:
    """A lone `&` is an ordinary topic: the command of that name."""
    return name.startswith(STAFF_MARK) and name != STAFF_MARK


def _ways_to_match(wanted: str) -> list[Callable[[str], object]]:
    ways: list[Callable[[str], object]] = [lambda name: name == wanted]
    if "*" in wanted or "?" in wanted:
        # fnmatch's pattern never backtracks past a star. A MUSH has no [sets].
        ways.append(re.compile(fnmatch.translate(wanted.replace("[", "[[]"))).match)
    spaced = wanted.replace("-", " ")
    return [
        *ways,
        lambda name: name.startswith(wanted),
        lambda name: name.replace("-", " ") == spaced,
        lambda name: name.replace("-", " ").startswith(spaced),
    ]


def _matching(named: _Named, matches: Callable[[str], object]) -> _Named:
    """Each topic once, under the first of its names that matches."""
    found: dict[int, tuple[str, Topic]] = {}
    for name, topic in named:
        if matches(name):
            found.setdefault(id(topic), (name, topic))
    return list(found.values())


def _shown(found: _Named) -> Document:
    (name, topic), *others = found
    empty = Paragraph(f"The topic {quoted(name)} has no text.")
    body = topic.document() if topic.body.strip() else Document(empty)
    also = [other for other, _ in others if other != name]
    if not also:
        return body
    note = f"That is {quoted(name)}. Also matching: {listed(also, 'and')}."
    return spaced(body, Paragraph(note, filled=True))


def _index(named: _Named) -> Document:
    links = [link(name) for name, _ in _matching(named, bool)]
    if not links:
        return Document(Paragraph("There are no topics."))
    return Document(Paragraph("Topics:"), Paragraph(joined(", ", links), 2, filled=True))


def _hint(wanted: str, named: _Named) -> str:
    names = [name for name, _ in named]
    if len(names) > _MOST_COMPARED:
        names = [name for name in names if name.startswith(wanted[:2])][:_MOST_COMPARED]
    near = nearest(wanted, [name for name in names if len(name) <= 2 * len(wanted) + 20])
    return f"Did you mean {listed(near)}?" if near else "Try other words, or none to see the index."

"""Searching the text of a reference by word stems, with SQLite's FTS5.

Each search builds an index in memory and drops it, since the topics change with the house rules.
"""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass

from kayo.text.documents import Grid, Paragraph, Verbatim
from kayo.text.files import printable
from kayo.text.help_files import Topic
from kayo.text.spans import Span, Style, Text, joined

_MOST_HITS = 5
_MOST_WORDS = 12
_LEAST_SHARE = 0.3  # of the best score; a topic with less is left out
# A topic has synonyms because players often want it. bm25 alone favours the hundreds of short
# pages on single powers and modifiers.
_COMMON_TOPIC_WEIGHT = 1.6
_EXCERPT_WORDS = 32
# Surrounds each matching word of an excerpt. Printable text cannot contain it.
_MARK = "\x01"

# These make a phrase into a question, and say nothing of its subject.
_FILLER_TEXT = """
    a about am an and any are at be by can could do does for from get gets happen happens he her
    him his how i if in into is it its m many me mean means much my of on or rule rules s she
    should somebody someone something t that the their them there they this to use using was we what
    when where which while who why will with work works you your
"""
_FILLER = frozenset(_FILLER_TEXT.split())

# A label is a topic's name, its title or one of its synonyms.
_SCHEMA = """
    CREATE VIRTUAL TABLE topics USING fts5(title, names, synonyms, body, tokenize = porter);
    CREATE VIRTUAL TABLE labels USING fts5(
        label, length UNINDEXED, topic UNINDEXED, tokenize = porter
    );
    CREATE VIRTUAL TABLE sentences USING fts5(sentence, topic UNINDEXED, tokenize = porter);
"""
_SCORES = "SELECT rowid, -bm25(topics, 6, 3, 6, 1) FROM topics WHERE topics MATCH ?"
_LABELLED = "SELECT topic FROM labels WHERE labels MATCH ? AND length = ?"


@dataclass(frozen=True)
class Hit:
    topic: Topic
    is_labelled: bool  # the words asked for are, by their stems, one of its names or synonyms
    has_every_word: bool
    score: float
    excerpt: Text


def search(topics: Sequence[Topic], wanted: str) -> list[Hit]:
    """The few topics that best match any of the words, with the best first."""
    words = _keywords(wanted)[:_MOST_WORDS]
    if not words:
        return []
    # FTS5 takes a quoted string as text, and a word has no quotation mark with which to end it.
    terms = [f'"{word}"' for word in words]
    any_word, every_word = " OR ".join(terms), " AND ".join(terms)
    with closing(sqlite3.connect(":memory:")) as index:
        _fill(index, topics)
        scores: dict[int, float] = {
            place: score * (_COMMON_TOPIC_WEIGHT if topics[place].synonyms else 1)
            for place, score in index.execute(_SCORES, [any_word])
        }
        complete = dict(index.execute(_SCORES, [every_word]))
        labelled = {place for (place,) in index.execute(_LABELLED, [every_word, len(words)])}
        ranked = sorted(scores, key=lambda it: (it not in labelled, -scores[it]))[:_MOST_HITS]
        best = [it for it in ranked if scores[it] >= _LEAST_SHARE * scores[ranked[0]]]
        excerpts = _excerpts(index, {it: topics[it] for it in best}, any_word)
    return [
        Hit(topics[it], it in labelled, it in complete, scores[it], excerpts[it]) for it in best
    ]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def _keywords(text: str) -> list[str]:
    return list(dict.fromkeys(word for word in _words(text) if word not in _FILLER))


def _fill(index: sqlite3.Connection, topics: Sequence[Topic]) -> None:
    index.executescript(_SCHEMA)
    for place, topic in enumerate(topics):
        title = topic.titles()[:1]
        columns = (title, topic.names, topic.synonyms, _passages(topic))
        index.execute(
            "INSERT INTO topics (rowid, title, names, synonyms, body) VALUES (?, ?, ?, ?, ?)",
            [place, *(printable("\n".join(column)) for column in columns)],
        )
        labels = map(_keywords, (*title, *topic.names, *topic.synonyms))
        index.executemany(
            "INSERT INTO labels VALUES (?, ?, ?)", [(" ".join(it), len(it), place) for it in labels]
        )


def _passages(topic: Topic) -> Iterator[str]:
    """Its paragraphs, and the rows of its tables."""
    for block in topic.document().blocks:
        match block:
            case Paragraph() if not _is_list_of_links(Text(block.text)):
                yield _unmarked(Text(block.text))
            case Grid():
                yield from (_unmarked(joined(" | ", row)) for row in block.cells())
            case Verbatim():
                yield from str(block.text).split("\n\n")


def _is_list_of_links(text: Text) -> bool:
    """Such a list is about other topics, and would match a search for any of them."""
    links = sum(1 for span in text.spans if span.topic)
    other_words = sum(len(_words(span.text)) for span in text.spans if not span.topic)
    return links > 0 and other_words <= links + 1


def _unmarked(text: Text) -> str:
    return "".join(span.text for span in text.spans)


def _sentences(topic: Topic) -> Iterator[str]:
    for passage in _passages(topic):
        yield from re.split(r"(?<=[.?]) (?=[A-Z])", printable(" ".join(passage.split())))


def _excerpts(index: sqlite3.Connection, topics: dict[int, Topic], query: str) -> dict[int, Text]:
    """Each topic's best sentence, or its first if only a name or a synonym matched."""
    rows = [(sentence, place) for place, it in topics.items() for sentence in _sentences(it)]
    index.executemany("INSERT INTO sentences VALUES (?, ?)", rows)
    matching = index.execute(
        "SELECT snippet(sentences, 0, ?, ?, '...', ?), topic FROM sentences "
        "WHERE sentences MATCH ?",
        [_MARK, _MARK, _EXCERPT_WORDS, query],
    )
    best: dict[int, str] = {}
    for sentence, place in [*sorted(matching, key=lambda row: _worth(row[0]), reverse=True), *rows]:
        best.setdefault(place, sentence)
    return {place: _highlighted(best.get(place, "")) for place in topics}


def _worth(marked: str) -> tuple[int, int]:
    """Of sentences that match as many words, the longer says more. bm25 would take the shorter."""
    return len(set(marked.lower().split(_MARK)[1::2])), len(marked)


def _highlighted(marked: str) -> Text:
    pieces = enumerate(marked.split(_MARK))
    return Text(*(Span(piece, Style.BOLD) if place % 2 else piece for place, piece in pieces))

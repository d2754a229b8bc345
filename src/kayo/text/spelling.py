"""Matching what people type against what they mean."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from kayo.errors import AmbiguousError, UnreadableError

_LISTED = 12
_MOST_CHOICES = 40  # where a command can list them instead
# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "þ": "th"})


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """A name without its case, accents, spaces and punctuation."""
    apart = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN)
    return "".join(letter for letter in apart if letter.isalnum())


def slug(name: str) -> str:
    """The id of a skill, a maneuver or a tag: `Sleight of Hand` is `sleight-of-hand`."""
    return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name).casefold()))


def listed(names: Iterable[str], last: str = "or") -> str:
    """Such as `a, b or c`. Things to choose from are all given, since any may be the wanted one."""
    names = list(names) or ["nothing"]
    *most, final = with_ranges(names) if len(names) > _LISTED else names
    if len(most) > _LISTED and last != "or":
        most, final = most[:_LISTED], f"{len(most) - _LISTED + 1} more"
    return f"{', '.join(most)} {last} {final}" if most else final


def with_ranges(names: Iterable[str]) -> list[str]:
    """Agent1, Agent2 and Agent3 become `Agent1-3`, which can be typed too."""
    runs: list[list[str]] = []
    for name in names:
        stem, number = _numbered(name)
        if number and runs and _numbered(runs[-1][-1]) == (stem, number - 1):
            runs[-1].append(name)
        else:
            runs.append([name])
    return [run[0] if len(run) == 1 else f"{run[0]}-{_numbered(run[-1])[1]}" for run in runs]


def _numbered(name: str) -> tuple[str, int | None]:
    found = re.fullmatch(r"(.*\D)([1-9]\d{0,8})", name)
    return (found[1], int(found[2])) if found else (name, None)


def nearest(word: str, names: Iterable[str]) -> list[str]:
    from difflib import get_close_matches  # only a mistake needs it

    by_fold = {fold(name): name for name in names}
    return [by_fold[near] for near in get_close_matches(fold(word)[:60], by_fold, 3, 0.6)]


def misspelling_of(word: str, names: Iterable[str]) -> str:
    """The name that a word is too near to have been meant as a new one, or nothing."""
    from difflib import get_close_matches  # most runs never need it

    return next(iter(get_close_matches(word, list(names), 1, 0.85)), "")


def advice(word: str, names: Iterable[str], listing: str = "") -> str:
    """The nearest spellings, or else what there is to choose from, or the command that lists it."""
    names = list(names)
    if near := nearest(word, names):
        return f"Did you mean {listed(near)}?"
    if listing and len(with_ranges(names)) > _MOST_CHOICES:
        return f"`{listing}` lists them."
    return f"It can be {listed(names)}." if names else ""


def quoted(text: object) -> str:
    """Somebody's words inside a message, kept to a readable length."""
    shown = str(text)
    return f'"{whole_words(shown, 57)}..."' if len(shown) > 60 else f'"{shown}"'


def whole_words(text: str, most: int) -> str:
    """As much of it as fits in that many letters. Only a word that fills them all is cut."""
    if len(text) <= most:
        return text
    return text[: most + 1].rpartition(" ")[0].rstrip() or text[:most]


def exact(word: str, names: Iterable[str]) -> str | None:
    wanted = fold(word)
    return next((name for name in names if fold(name) == wanted), None)


def by_prefix(word: str, names: Iterable[str]) -> str | None:
    wanted = fold(word)
    matches = [name for name in names if wanted and fold(name).startswith(wanted)]
    if len(matches) > 1:
        raise AmbiguousError(f"{quoted(word)} could be {listed(matches)}. Which?")
    return matches[0] if matches else None


def pick(word: str, names: Iterable[str], what: str) -> str:
    """The one name that a word spells or begins."""
    names = list(names)
    found = exact(word, names) or by_prefix(word, names)
    if found is None:
        raise UnreadableError(f"There is no {what} {quoted(word)}. {advice(word, names)}".strip())
    return found

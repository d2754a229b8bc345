"""Splitting a line into its commands: `[ACTOR:] VERB WORDS [!] ; ...  # comment`."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from itertools import pairwise

from kayo.errors import UnreadableError
from kayo.text.files import printable
from kayo.text.quoting import with_inner_quotes
from kayo.text.words import straighten, unquote

LONGEST_LINE = 4096

_ACTOR = re.compile(r'\s*\+?((?:"[^"]*"|[^":;#=])+):')
_VERB = re.compile(r'\s*\+?((?:"[^"]*"|[^\s";#!])*)')
_ENDS_IN_A_DIGIT = re.compile(r"\d\\?$")
_WORDS = re.compile(r'(?:"[^"]*"?|[^";#])*')


@dataclass(frozen=True)
class Command:
    actor: str  # as typed
    verb: str
    words: str
    overruled: bool = False


def tidy(line: str) -> str:
    if len(line) > LONGEST_LINE:
        raise UnreadableError(f"That line is over the limit of {LONGEST_LINE:,} characters.")
    if "\n" in line.strip():
        raise UnreadableError("That is more than one line; `;` chains commands on one.")
    return printable(re.sub("[\u200b\ufeff]", "", line.replace("\t", " "))).strip()


def is_blank(line: str) -> bool:
    return not straighten(line).strip().partition("#")[0].strip("; \t")


def _with_inch_marks(line: str) -> str:
    """A quoted line from a book may hold distances, as `"Flight 15", OAF"` does.

    Within quotes, a mark after a digit is for inches unless the next mark opens another quote.
    The line keeps its length, so a backslash before such a mark becomes a space after it.
    """
    marks = [found.start() for found in re.finditer('"', line)]
    marked, is_open = line, False
    for mark, following in pairwise(marks):
        opens_another = following != marks[-1] and line[following - 1] in " =,;:-"
        after_a_number = _ENDS_IN_A_DIGIT.search(line, max(0, mark - 2), mark)
        if is_open and after_a_number and not opens_another:
            start = after_a_number.start() + 1
            marked = marked[:start] + "\u2033".ljust(mark + 1 - start) + marked[mark + 1 :]
        else:
            is_open = not is_open
    return marked if marked.count('"') % 2 == 0 else line


def commands_in(
    line: str,
    verbs: Collection[str],
    takes_the_line: Callable[[str], bool],
    names_somebody: Callable[[str], object],
) -> list[Command]:
    """A verb that takes the line, such as `note`, keeps every `;`, `#` and `!` after it."""
    commands: list[Command] = []
    rest = _with_inch_marks(with_inner_quotes(straighten(line)))
    while not is_blank(rest):
        rest = rest.lstrip("; ")
        actor = ""
        if named := _ACTOR.match(rest):
            first, _, more = named[1].strip().partition(" ")
            if not more or first.lower() not in verbs or names_somebody(named[1]):
                actor, rest = named[1].strip(), rest[named.end() :]
        head = _VERB.match(rest)
        assert head is not None
        verb, rest = unquote(head[1]), rest[head.end() :]
        if takes_the_line(verb):
            return [*commands, Command(actor, verb, line[len(line) - len(rest) :].strip())]
        tail = _WORDS.match(rest)
        assert tail is not None
        words, rest = tail[0].strip(), rest[tail.end() :]
        commands.append(Command(actor, verb, words.rstrip("! "), words.endswith("!")))
    # A chain is one command, so its last `!` overrules all of it.
    if commands and commands[-1].overruled:
        return [replace(command, overruled=True) for command in commands]
    return commands

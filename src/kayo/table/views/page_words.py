"""kayo's sentences as a page says them, where nobody types commands.

Advice on what to type is left out, since the page has buttons. A command that its sentence
cannot do without becomes plain words. What people have named or written is left as it is.
"""

import re
from dataclasses import replace
from functools import cache

from kayo.core.actions import STANDARD
from kayo.games.registry import GAMES
from kayo.text.documents import Block, Document, Grid, Hint, Paragraph, Results, Sums
from kayo.text.sections import Section
from kayo.text.spans import Span, Style, Text, authored

# While a sentence is cut, one character stands for each styled span, so that none is cut in two.
_VERB, _LINE, _STYLED = "\x01", "\x02", "\x03"
_FIRST_PLACE = 0xF0000  # the mark is followed by the span's place, as a private character
_HELD = re.compile(f"[{_VERB}{_LINE}{_STYLED}](.)")
_COMMAND = f"[{_VERB}{_LINE}]"
_IN_A_CLAUSE = r"(?:[^;.\n]|\.(?=\S))"
_IN_A_PHRASE = r"(?:[^;.,:\n]|\.(?=\S))"
_ADVICE = re.compile(
    rf" \([^()]*{_COMMAND}[^()]*\)"  # an aside
    rf"|;{_IN_A_CLAUSE}*{_COMMAND}{_IN_A_CLAUSE}*"  # a way out
    rf"|, until {_IN_A_PHRASE}*{_COMMAND}{_IN_A_CLAUSE}*"
    rf"|[,:] {_IN_A_PHRASE}*{_LINE}{_IN_A_CLAUSE}*"  # an example, or an exception
    rf"|(?<=\.) (?:{_COMMAND}|{_IN_A_PHRASE}*{_LINE})(?:[^.\n]|\.(?=\S))*\."  # a later sentence
)
_ID_IN_BRACKETS = re.compile(r" \(([a-z]+(?:-[a-z]+)+)\)")
_OPTION = re.compile(r"(?<![\w=/?&])([a-z][a-z-]*)=")
_ID = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
# Not one that is quoted, or is part of a name or of a file's.
_ID_IN_TEXT = re.compile(r'(?<![\w"/.-])[a-z]+(?:-[a-z]+)+(?![\w"/-]|\.\w)')
_SPELT_OUT = {
    "v": "velocity",
    "dmg": "damage",
    "kb": "knockback",
    "loc": "location",
    "mod": "modifier",
    "mult": "multiplier",
    "init": "initiative",
    "sfx": "special effect",
    "str-min": "STR minimum",
    "xp": "experience",
}
_INITIALS = {"stun", "body", "end", "str", "dex", "con", "int", "ego", "pre", "com", "spd", "rec"}
_INITIALS |= {"pd", "ed", "rpd", "red", "ocv", "dcv", "dc", "def"}


def titled(word: str) -> str:
    """An id as a name: `martial-strike` is Martial strike."""
    return word[:1].upper() + word[1:].replace("-", " ")


def name_title(name: str) -> str:
    """A label. Only a game's own verb loses its hyphens, and never what somebody has named."""
    return titled(name) if _is_a_standard_verb(name) else name[:1].upper() + name[1:]


def _is_a_standard_verb(word: str) -> bool:
    return any(word.removeprefix(STANDARD) in game.verbs.standard for game in GAMES.values())


@cache
def _house_rule_ids() -> frozenset[str]:
    return frozenset(rule for game in GAMES.values() for rule in game.house_rules.switches)


@cache
def _catalogue_ids() -> frozenset[str]:
    """The kinds of power, the modifiers and the like, by the words that `give` takes."""
    kinds = [kind for game in GAMES.values() for kind in game.sheets.items.values()]
    return frozenset(word for kind in kinds for word in kind.words)


def _without_ids(text: str) -> str:
    """`10d6 mind-control` is 10d6 mind control. Any other hyphen may be in somebody's name."""
    return _ID_IN_TEXT.sub(
        lambda it: _spaced(it) if it[0] in _catalogue_ids() else it[0], _options_in_words(text)
    )


def _id_in_brackets(found: re.Match[str]) -> str:
    """A house rule's is left out, and a maneuver's becomes words. Any other is somebody's name."""
    if _is_a_standard_verb(found[1]):
        return _spaced(found)
    return "" if found[1] in _house_rule_ids() else found[0]


def key_in_words(key: str) -> str:
    return key.upper() if key in _INITIALS else _SPELT_OUT.get(key, key.replace("-", " "))


def key_title(key: str) -> str:
    return titled(key_in_words(key))


def _options_in_words(text: str) -> str:
    """`stun=3 prone=no` is STUN 3 not prone."""
    text = re.sub(r"\b([a-z][a-z-]*)=(yes|no)\b", _flag_in_words, text)
    return _OPTION.sub(lambda it: key_in_words(it[1]) + (" " if it.end() < len(text) else ""), text)


def _flag_in_words(found: re.Match[str]) -> str:
    return ("not " if found[2] == "no" else "") + key_in_words(found[1])


def _in_words(span: Span) -> Span:
    if span.style is not Style.COMMAND:
        return span
    return Span(_ID_IN_TEXT.sub(_spaced, _options_in_words(span.text)))


def page_text(source: Text | str) -> Text:
    """A string is one of kayo's sentences, in which backticks mark commands."""
    spans = (authored(source) if isinstance(source, str) else source).spans
    marked = ""
    for place, span in enumerate(spans):
        if span.style is Style.COMMAND:
            marked += (_VERB if _ID.fullmatch(span.text) else _LINE) + chr(_FIRST_PLACE + place)
        elif span.style or span.topic or span.is_as_typed:
            marked += _STYLED + chr(_FIRST_PLACE + place)
        else:
            marked += re.sub(f"[{_VERB}{_LINE}{_STYLED}]", "", span.text)
    pieces = _HELD.split(_ADVICE.sub("", _ID_IN_BRACKETS.sub(_id_in_brackets, marked)))
    shown = Text(
        *(
            _in_words(spans[ord(piece) - _FIRST_PLACE]) if at % 2 else _without_ids(piece)
            for at, piece in enumerate(pieces)
        )
    )
    return shown.capitalised() if marked.startswith((_VERB, _LINE)) else shown


def without_commands(sentences: str) -> str:
    return str(page_text(sentences))


def page_document(document: Document) -> Document:
    """A ruling or a reply."""
    return Document(*(_page_block(it) for it in document.blocks if not isinstance(it, Hint)))


def _page_block(block: Block) -> Block:
    if isinstance(block, Paragraph):
        return replace(block, text=page_text(Text(block.text)))
    if isinstance(block, Grid):
        return replace(block, rows=[list(map(page_text, row)) for row in block.cells()])
    if isinstance(block, Results):
        return replace(block, lines=[(name, [*map(page_text, it)]) for name, it in block.lines])
    if isinstance(block, Sums):
        return replace(
            block, sums=[replace(it, working=page_text(it.working)) for it in block.sums]
        )
    return block


def _spaced(found: re.Match[str]) -> str:
    return found[0].replace("-", " ")


def sheet_grid(section: Section) -> Grid:
    """A part of a sheet, with words in place of its ids and options."""
    grid = section.grid()
    if section.is_verbatim:
        return grid
    rows = [
        [_row_name(str(name), section), *map(page_text, map(str, rest))]
        for name, *rest in grid.cells()
    ]
    return replace(grid, rows=rows)


def _row_name(name: str, section: Section) -> str:
    is_an_id = section.lists_ids or _is_a_standard_verb(name)
    return name.replace("-", " ") if is_an_id and _ID.fullmatch(name) else name

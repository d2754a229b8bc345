"""One power as a write-up lists it: its name, and the words that describe it."""

import ast
import html
import re
import unicodedata
import warnings
from dataclasses import dataclass

from kayo.games.faserip.files.prose.kinds import is_only_kinds, kinds_in
from kayo.games.faserip.files.prose.text import Prose
from kayo.games.faserip.rules.character.sheet import POWER
from kayo.games.faserip.rules.rank_names import ANY_CASE, RANK, read_rank
from kayo.games.faserip.rules.ranks import RANKS
from kayo.text.files import printable
from kayo.text.spelling import fold, whole_words
from kayo.text.words import LONGEST_NAME, straighten

GEAR = "gear"  # what is listed as equipment
LONGEST_ENTRY = 1000
_LONGEST_MAPPING = 50_000
_FULL_NAMES = "|".join(rank.name for rank in RANKS)
# Where the name ends, if a rank comes straight after it or before it.
_LAYOUTS = [
    re.compile(pattern, ANY_CASE)
    for pattern in (
        rf"(?P<name>[^:]+?(?:: ?[a-z]+)??) ?(?:[:=]| -) ?\(?(?P<rank>{RANK})\)?"
        r"(?:$|[.,;:]| [(-]| rank)",
        rf"(?P<name>[^:]+?)(?: at | | ?[(\[-])(?P<rank>{RANK})[)\]]?\.?(?:$|:| -)",
        rf"(?=(?:{_FULL_NAMES}))(?P<rank>{RANK}) (?P<name>[^:.]{{1,40}})$",
    )
]
_NAME_ENDS = re.compile(r" ?:| - ")
_ITEM = re.compile(r"(?:\([^()]{0,200}\)|(?<=\d),(?=000)|[^,;|\n])+")
_A_RANGE = re.compile(r"(?i)(?:up to |range )?\d+ areas?\b")
_MORE_OF_A_RANK = re.compile(r"(?i)\s*(?:protection|resistance|material|vs|against|to|in|when)\b")


@dataclass
class Entry:
    text: str
    kind: str = POWER
    name: str = ""  # if the file gives it apart from the text
    repeats: bool = False  # it is from a column that may only sum up the powers


def tidy_name(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    tidy = " ".join(printable(text[: 4 * LONGEST_NAME]).replace('"', "").split())
    return whole_words(tidy, LONGEST_NAME)


def split_list(text: str) -> list[str]:
    """Items between commas, semicolons or lines, or in a list as Python or JSON prints one."""
    text = text.strip()
    if text[:1] in "[{" and text[-1:] in "]}":
        text = re.sub(r"""(?<!\w)['"]|['"](?!\w)""", "", text[1:-1])
    items: list[str] = []
    for item in map(str.strip, _ITEM.findall(text)):
        continues = re.fullmatch(r"(?i)(?:and |& )?[a-e](?: (?:and|&) [a-e])?\.?", item)
        if items and continues and len(items[-1]) < LONGEST_NAME:
            items[-1] += f" {item}"
        elif fold(item) not in ("", "none", "na"):
            items.append(item)
    return items


def split_powers(text: str) -> list[str]:
    """As `split_list`, but a power keeps its own list of ranks or of special effects."""
    items: list[str] = []
    for item in split_list(text):
        if items and len(items[-1]) < LONGEST_ENTRY and _carries_on(items[-1], item):
            items[-1] += f", {item}"
        else:
            items.append(item)
    return items


def _carries_on(above: str, item: str) -> bool:
    prose = Prose(item[:LONGEST_ENTRY])
    first = prose.material or (prose.ranks[0] if prose.ranks else None)
    if first is not None and not first.start:
        rest = item[first.end :]
        # `Amazing Luck` is another power, but `Am Force` is not.
        is_short = not re.match(_FULL_NAMES, item, re.I) or above.lower().endswith("material")
        return ":" not in rest and (
            is_short or not rest or is_only_kinds(rest) or bool(_MORE_OF_A_RANK.match(rest))
        )
    is_a_remark = ":" in above and ":" not in item and item[0].islower() and item.count(" ") > 1
    if _A_RANGE.match(item) or (is_a_remark and first is None):
        return True
    lead = _NAME_ENDS.split(item[: first.start] if first else item)[0].removesuffix(" only")
    return is_only_kinds(lead) and any(kinds_in(word)[0] for word in above.split()[-3:])


def mapping_in(cell: str) -> dict[object, object] | None:
    """A cell as Python or JSON prints a table of names."""
    if not cell.startswith("{") or len(cell) > _LONGEST_MAPPING:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):  # about a stray backslash
            found = ast.literal_eval(cell)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return None
    return found if isinstance(found, dict) else None


def entries_in(cell: str, kind: str) -> list[Entry]:
    mapping = mapping_in(cell)
    if mapping is None:
        return [Entry(text, kind) for text in split_powers(cell)]
    named = {re.sub(r":(?! )", " ", str(name)): str(text) for name, text in mapping.items()}
    return [Entry(text, kind, name) for name, text in named.items() if fold(name) != "none"]


def _plain(text: str) -> str:
    """A description may have been copied from a web page."""
    bare = re.sub(r"</?[a-z][^<>]{0,200}>", "", html.unescape(text[:LONGEST_ENTRY]))
    plain = printable(straighten(unicodedata.normalize("NFKC", bare)))
    return " ".join(plain.split()).replace(",000", "000")


def parted(entry: Entry) -> tuple[str, Prose, int | None]:
    """Its name, its description, and the rank that it has if nothing more is understood."""
    text = _plain(entry.text)
    if entry.name:
        name, said, number = _plain(entry.name), text, _bare_rank(text)
    else:
        name, said, number = _name_in(text)
    prose = Prose(said)
    first = prose.ranks[0] if prose.ranks else prose.material
    if number is None or (first is not None and not fold(said[: first.start])):
        number = None if first is None else first.number
    elif bare := re.match(rf"\(?{RANK}", said, ANY_CASE):
        prose.use(*bare.span())
    return tidy_name(name).rstrip("*:- "), prose, number


def _bare_rank(text: str) -> int | None:
    try:
        # `x2` is a count.
        return None if re.fullmatch(r"[xX]\d\d?", text) else read_rank(text.rstrip(";"))[0]
    except ValueError:
        return None


def _name_in(text: str) -> tuple[str, str, int | None]:
    for layout in _LAYOUTS:
        found = layout.match(text[:400])
        if found and fold(found["name"]) and (number := _bare_rank(found["rank"])) is not None:
            if found.start("rank") == 0:
                return found["name"], found["rank"], number
            if not _has_a_rank_in_prose(found["name"]):
                return found["name"], text[found.start("rank") :], number
    if (end := _NAME_ENDS.search(text)) and not _has_a_rank_in_prose(text[: end.start()]):
        return text[: end.start()], text[end.end() :].strip(), None
    prose = Prose(text)
    starts = [it.start for it in (*prose.ranks, prose.material) if it and it.start]
    cut = min(starts, default=len(text))
    return text[:cut].rstrip("( "), text[cut:], None


def _has_a_rank_in_prose(name: str) -> bool:
    """`Armor Am vs. physical, energy Rm` ends with a rank, but its name is only the first word."""
    ranks = [it for it in Prose(name).ranks if it.start]
    return any(_MORE_OF_A_RANK.match(name, it.end) or " - " in name[: it.start] for it in ranks)


def ranked(text: str) -> tuple[str, int | None]:
    """The name of a power, and its rank number if the text gives one."""
    name, _, number = parted(Entry(text))
    return name, number

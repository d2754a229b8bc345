"""Real dice as people type them, such as `dmg=18 6`, made into the forms that are read."""

import re

from kayo.core.dice import total_of_faces
from kayo.core.opaque import Switches
from kayo.games.language import Language

_NUMBERS = r"\d+(?:(?:\s*[/,]\s*|\s+)\d+)*(?![^\s;!#])"
# Quoted words are matched only so that nothing inside them is taken for dice.
_DICE = re.compile(rf'"[^"]*"|(?<!\S)(?:(?P<purpose>[\w-]+)\s*=|@)\s*(?P<numbers>{_NUMBERS})')
_BARE_ROLLS = re.compile(r"(?<!\S)(?<![=,] )@?(\d+(?:[\s,]+\d+)+)$")


def with_dice_joined(words: str, language: Language[Switches]) -> str:
    """By the roll's purpose, a space parts its two numbers, or one roll from the next."""

    def joined(found: re.Match[str]) -> str:
        if not found["numbers"]:
            return found[0]
        numbers = found["numbers"]
        if found["purpose"] is None:
            first, *rest = _closed_up(numbers).split(None, 1)
            later = language.short_dice[-1]
            return " ".join([f"@{first}", *(rolls_joined(later, it, language) for it in rest)])
        purpose = found["purpose"].lower()
        if purpose not in language.dice:
            return found[0]
        return f"{purpose}={rolls_joined(purpose, numbers, language)}"

    return _DICE.sub(joined, words)


def _closed_up(numbers: str) -> str:
    return re.sub(r"\s*([/,])\s*", r"\1", numbers)


def rolls_joined(purpose: str, numbers: str, language: Language[Switches]) -> str:
    numbers = _closed_up(numbers)
    if purpose in language.paired_dice:
        return re.sub(r"(?<![\d/])(\d+)\s+(\d+)(?![\d/])", r"\1/\2", numbers)
    return ",".join(numbers.split()) if purpose in language.listed_dice else numbers


def with_purpose(words: str, purpose: str) -> str:
    """Where only one kind of roll can be meant, several need no key: `next round 9 3`."""
    return _BARE_ROLLS.sub(rf"{purpose}=\1", words) if purpose else words


def as_one_roll(words: str, dice: str) -> str:
    """The total, if the words are what each die of that roll shows, as `3 4 2` is for 3d6."""
    size = re.fullmatch(r"(\d+)d(\d+)", dice)
    if not size or not re.fullmatch(r"\d{1,3}(?:[\s,+]+\d{1,3})+", words):
        return words
    faces = [int(it) for it in re.findall(r"\d+", words)]
    return str(total_of_faces(faces, int(size[1]), int(size[2])) or words)

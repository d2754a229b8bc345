"""An attack as one word, such as the `8d6e` of `npc Agent blaster=8d6e`."""

import re

from kayo.errors import UnreadableError
from kayo.games.hero.rules.character.characteristics import PERSONAL
from kayo.text.spelling import exact, quoted

_SHORT = re.compile(r"([\d.,/½]*d6(?:[-+]\d+)?|1?pip)([a-z]*)")
_LETTERS = {"n": "normal", "k": "killing", "e": "energy", "r": "ranged", "h": "hand to hand"}
_OPPOSITES = (("n", "k"), ("r", "h"))


def short_attack(key: str, value: str) -> tuple[str, str] | None:
    typed = _SHORT.fullmatch(value.lower())
    if typed is None or exact(key, [it.title for it in PERSONAL.values()]):
        return None
    dice, letters = typed[1], set(typed[2])
    if not letters <= _LETTERS.keys():
        known = ", ".join(f"{letter} for {meaning}" for letter, meaning in _LETTERS.items())
        raise UnreadableError(
            f"{quoted(value)} ends in a letter that kayo does not know. The letters are {known}."
        )
    for one, other in _OPPOSITES:
        if {one, other} <= letters:
            raise UnreadableError(
                f"{quoted(value)} is both {_LETTERS[one]} and {_LETTERS[other]}; "
                f"keep {one} or {other}."
            )
    if "e" in letters and "h" not in letters:
        letters.add("r")
    return "attack", " ".join([dice, *(_LETTERS[it] for it in "ker" if it in letters)])

"""Real dice in a page's field. It takes what a line takes, and also each face of one roll."""

import re

from kayo.games.base import Game
from kayo.table.language.typed_dice import as_one_roll, rolls_joined


def dice_words(purpose: str, typed: str, game: Game, several: bool) -> str:
    """`3 4 2` is `9`, `18 6` is `18/6`, and `9 3` is `9,3`.

    `several` says that the form can make several such rolls, which commas then part.
    Raises ValueError, with what the field must be, if it has words or lacks a face.
    """
    if not re.fullmatch(r"[\d\s,/+]+", typed):
        raise ValueError("numbers, as the dice showed them")
    count = game.controls().added_dice.get(purpose)
    if count is not None:
        typed = _with_faces_added(typed, count, several)
    return ",".join(re.findall(r"[\d/]+", rolls_joined(purpose, typed, game.language)))


def _with_faces_added(typed: str, count: int, several: bool) -> str:
    numbers = re.findall(r"\d+", typed)
    # No total of three dice is a 1 or a 2, so with one of those these can only be faces.
    has_a_face = not {"1", "2"}.isdisjoint(numbers)
    if (has_a_face or not several) and (total := _total(typed, count)) != typed:
        return total
    if count and not several and numbers[1:] and (has_a_face or _total(typed, 0) != typed):
        raise ValueError(f"the total, or each of the {count} dice")
    return ",".join(_total(roll.strip(), count) for roll in typed.split(","))


def _total(faces: str, count: int) -> str:
    """They are left as they are unless they are that many faces. A count of 0 is any number."""
    count = count or len(re.findall(r"\d+", faces))
    return as_one_roll(faces, f"{count}d6")

"""Real dice as people type them into a page's field, turned into the words of a line."""

import re

from kayo.games.controls import DiceFields

_FACES = ("1", "2", "3", "4", "5", "6")


def dice_words(purpose: str, typed: str, fields: DiceFields, several: bool = False) -> str:
    """`3 4 2` is `9`, `18 6` is `18/6`, and `9 3` is `9,3`.

    `several` says that the form can make several such rolls, which commas then part.
    Raises ValueError, with what the field must be, if it has words or lacks a face.
    """
    text = re.sub(r"\s*/\s*", "/", typed.strip())
    if not re.fullmatch(r"[\d\s,/+]+", text):
        raise ValueError("numbers, as the dice showed them")
    rolls = [words for part in text.split(",") if (words := part.replace("+", " ").split())]
    every = [word for roll in rolls for word in roll]
    if purpose in fields.paired:
        return ",".join(map(_paired, rolls))
    if purpose not in fields.added:
        return ",".join(every)
    count = fields.added[purpose]
    # No total of three dice is a 1 or a 2, so with one of those these can only be faces.
    has_a_face = not {"1", "2"}.isdisjoint(every)
    if _are_faces(every, count) and (has_a_face or not several):
        return _total(every)
    if count and not several and every[1:] and (has_a_face or _are_faces(every, 0)):
        raise ValueError(f"the total, or each of the {count} dice")
    return ",".join(_total(it) if _are_faces(it, count) else ",".join(it) for it in rolls)


def _are_faces(words: list[str], count: int) -> bool:
    return len(words) > 1 and count in (0, len(words)) and all(it in _FACES for it in words)


def _total(faces: list[str]) -> str:
    return str(sum(map(int, faces)))


def _paired(words: list[str]) -> str:
    if len(words) % 2 or any("/" in it for it in words):
        return ",".join(words)
    return ",".join(
        f"{first}/{second}" for first, second in zip(words[::2], words[1::2], strict=True)
    )

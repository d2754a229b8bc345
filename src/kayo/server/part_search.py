"""Finding a part in a builder's catalogue."""

from collections.abc import Iterable

from kayo.games.parts import Part
from kayo.text.spelling import fold


def matching(parts: Iterable[Part], typed: str, edition: str) -> list[Part]:
    """Those with every word. A group goes where its best match would, and a name beats a text."""
    offered = [it for it in parts if it.group and it.edition in ("", edition)]
    words = [fold(it) for it in typed.split() if fold(it)]
    if not words:
        return offered

    def rank(part: Part) -> int | None:
        names = [fold(it) for it in (part.title, *part.also)]
        if fold(typed) in names:
            return 0
        if all(any(word in name for name in names) for word in words):
            return 1
        text = " ".join([*names, fold(part.group), *map(fold, part.about.split())])
        return 2 if all(word in text for word in words) else None

    ranked = [(place, it) for it in offered if (place := rank(it)) is not None]
    best: dict[str, int] = {}
    for _, part in sorted(ranked, key=lambda it: it[0]):
        best.setdefault(part.group, len(best))
    return [part for _, part in sorted(ranked, key=lambda it: (best[it[1].group], it[0]))]

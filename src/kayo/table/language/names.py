"""Finding characters by the names that people type."""

import re
from collections.abc import Mapping
from functools import cache

from kayo.core.opaque import Character
from kayo.errors import IllegalError, UnreadableError
from kayo.text.spelling import advice, by_prefix, exact, fold, listed, quoted
from kayo.text.words import unquote

_RANGE = re.compile(r"(.*?)(\d{1,9})-(?:\1)?(\d{1,9})", re.IGNORECASE)
_LIST_ITEM = re.compile(r'(?:"[^"]*"|[^,"])+')


class Roster:
    """The characters that somebody knows of. Nobody else is ever found or suggested."""

    def __init__(
        self, cast: Mapping[str, Character], aliases: Mapping[str, str] | None = None
    ) -> None:
        self.cast = cast
        self._aliases = aliases or {}  # other words for characters, which only count in full
        self.spaced = [name for name in (*cast, *self._aliases) if " " in name]
        self.spells = cache(self._spells)  # each member of a group reads the same words

    def find(self, typed: str) -> list[str]:
        """A list of names, ranges, squads and sides, in the order typed."""
        items = _LIST_ITEM.findall(typed)
        if not items:
            raise UnreadableError(f"{quoted(typed)} names nobody.")
        return [name for item in items for name in self._item(unquote(item).strip())]

    def characters(self, typed: str) -> list[str]:
        """As `find`, where an object would make no sense."""
        found = self.find(typed)
        for name in found:
            # An alias can stand for somebody who is not on this roster.
            if name in self.cast and self.cast[name].is_object:
                raise IllegalError(f"{name} is an object, and that takes a character.")
        return found

    def one(self, typed: str) -> str:
        found = list(dict.fromkeys(self.characters(typed)))
        if len(found) > 1:
            raise UnreadableError(f"That takes one character, not {listed(found, 'and')}.")
        return found[0]

    def one_object(self, typed: str) -> str:
        """The first will do, of several that are alike."""
        objects = Roster({name: it for name, it in self.cast.items() if it.is_object})
        if found := objects.spells(typed):
            return found[0]
        if self.spells(typed):
            hint = "A character has to be grabbed, and then thrown."
        elif begun := by_prefix(unquote(typed), objects.cast):
            return begun
        else:
            hint = advice(unquote(typed), objects.cast, "status") or "The GM's `object` adds one."
        raise UnreadableError(f"There is no object called {quoted(unquote(typed))}. {hint}")

    def _spells(self, typed: str) -> list[str]:
        """Whom these words name in full, if anybody."""
        typed = unquote(typed).strip()
        if alias := exact(typed, self._aliases):
            return [self._aliases[alias]]
        if typed in self.cast:
            return [typed]
        # A range comes before a loose match, which would read Agent1-4 as Agent14.
        alike = exact(typed, self.cast)
        if alike and alike.casefold() == typed.casefold():
            return [alike]
        return self._range(typed) or ([alike] if alike else self._group(fold(typed)))

    def _item(self, typed: str) -> list[str]:
        found = self.spells(typed) or by_prefix(typed, self.cast)
        if not found:
            hint = advice(typed, self.cast, "status") or "`pc` and `npc` add characters."
            raise UnreadableError(f"There is nobody called {quoted(typed)}. {hint}")
        return [found] if isinstance(found, str) else found

    def _range(self, typed: str) -> list[str]:
        span = _RANGE.fullmatch(typed[:200])
        if not span or not fold(span[1]):
            return []
        stem, first, last = fold(span[1]), int(span[2]), int(span[3])
        families: dict[str, dict[int, str]] = {}
        for name in self.cast:
            numbered = re.fullmatch(r"(.*?)(\d{1,9})", name)
            if numbered and fold(numbered[1]).startswith(stem):
                families.setdefault(fold(numbered[1]), {})[int(numbered[2])] = name
        chosen = stem if stem in families else by_prefix(stem, families)
        if chosen is None:
            return []
        family = families[chosen]
        inside = sorted(n for n in family if min(first, last) <= n <= max(first, last))
        if max(first, last) > max(family):
            raise UnreadableError(f"{quoted(typed)} runs past {family[max(family)]}, the last.")
        return [family[number] for number in (inside if first <= last else inside[::-1])]

    def _group(self, wanted: str) -> list[str]:
        cast = self.cast.values()
        if not wanted:
            return []
        return (
            [who.name for who in cast if fold(who.squad) == wanted]
            or [who.name for who in cast if fold(who.side) == wanted]
            or [
                who.name
                for who in cast
                if wanted in ("all", "everyone", "pcs" if who.pc else "npcs") and not who.is_object
            ]
        )


def copy_names(name: str, count: int, taken: Mapping[str, object]) -> list[str]:
    """Numbered copies, which carry on from any that there are."""
    stem = f"{name}." if name[-1].isdigit() else name
    numbers = [
        int(numbered[2])
        for other in taken
        if (numbered := re.fullmatch(r"(.*?)(\d{1,9})", other)) and fold(numbered[1]) == fold(stem)
    ]
    first = max(numbers, default=0) + 1
    return [f"{stem}{number}" for number in range(first, first + count)]

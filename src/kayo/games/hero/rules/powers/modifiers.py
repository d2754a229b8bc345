"""Reading a power's modifiers, and the record of which kinds and modifiers the rules apply."""

from typing import Final

from kayo.games.hero.data.catalogue import MODIFIERS, POWERS, PowerRow

# By their rows in the catalogue: True, a number, a word or a comma list, or location numbers.
ModifierValue = int | str | tuple[int, ...]
Modifiers = dict[str, ModifierValue]

_APPLIED_MODIFIERS: Final[set[str]] = set()
_APPLIED_KINDS: Final[set[str]] = set()
_APPLIED_MECHANISMS: Final[set[str]] = set()


def applied(modifier: str) -> str:
    """A rule names each modifier that it applies through this, so kayo knows what it plays."""
    _APPLIED_MODIFIERS.add(MODIFIERS[modifier].id)
    return modifier


def applied_kind(kind: str) -> str:
    """As `applied`, for a kind of power."""
    _APPLIED_KINDS.add(POWERS[kind].id)
    return kind


def applied_mechanism(mechanism: str) -> str:
    """As `applied`, for a mechanism that plays any row of its own from that row's data alone."""
    _APPLIED_MECHANISMS.add(mechanism)
    return mechanism


def is_kind_applied(row: PowerRow) -> bool:
    gives = any(row.gives.values()) or bool(row.gives_from) or row.subject == "characteristic"
    return gives or row.id in _APPLIED_KINDS or row.mechanism in _APPLIED_MECHANISMS


def is_modifier_applied(modifier: str) -> bool:
    """Whether nothing about it that changes a number is left to the GM."""
    row = MODIFIERS[modifier]
    by_its_row = row.no_effect or bool(row.sets or row.gives or row.withholds)
    return by_its_row or modifier in _APPLIED_MODIFIERS


def number_of(modifiers: Modifiers, modifier: str) -> int:
    """1 for a flag or a word, and 0 if it is not among them."""
    value = modifiers.get(modifier, 0)
    if isinstance(value, str):
        return 1
    return len(value) if isinstance(value, tuple) else int(value)


def word_of(modifiers: Modifiers, modifier: str) -> str:
    """Its choice or its text; "" if it is not among them. One that stood alone has its first."""
    value = modifiers.get(modifier, "")
    return value if isinstance(value, str) else next(iter(MODIFIERS[modifier].choices), "")


class Modified:
    """Whatever has a power's modifiers: the power itself, or the attack or armor that it is."""

    def all_modifiers(self) -> Modifiers:
        raise NotImplementedError

    def has(self, modifier: str) -> bool:
        return modifier in self.all_modifiers()

    def number(self, modifier: str) -> int:
        modifiers = self.all_modifiers()
        return number_of(modifiers, modifier) if modifier in modifiers else 0

    def word(self, modifier: str) -> str:
        modifiers = self.all_modifiers()
        return word_of(modifiers, modifier) if modifier in modifiers else ""

    def words(self, modifier: str) -> list[str]:
        text = self.word(modifier)
        return text.split(",") if text else []

"""Declaring a house rule once, as a typed field of its game's `Switches`."""

from dataclasses import dataclass, field, fields
from typing import Any

from kayo.core.own_rules import OwnRule


@dataclass
class Option:
    """A choice between two sensible readings of a rule. The first is the default."""

    key: str
    choices: tuple[str, ...]
    explanation: str
    attribute: str = ""


@dataclass
class Switch:
    title: str
    group: str
    presets: tuple[str, ...]
    explanation: str
    off: str
    ruling: str
    needs: str
    house_rule: bool
    id: str = ""
    attribute: str = ""
    options: list[Option] = field(default_factory=list)
    own: OwnRule | None = None  # if it is one of the table's own rules
    acts_in_fights: bool = True  # if not, the lab has nothing to compare

    def is_on(self, switches: object) -> bool:
        return bool(getattr(switches, self.attribute)) if self.own is None else self.own.is_on


# Like `dataclasses.field`, these two return a Field that stands for a value of another type.
def switch(
    title: str,
    group: str,
    presets: tuple[str, ...],
    explanation: str,
    *,
    off: str = "",
    ruling: str = "",
    needs: str = "",
    house_rule: bool = True,
    acts_in_fights: bool = True,
) -> Any:
    """A field that is on or off. Its name, with hyphens, is the rule's permanent id."""
    declared = Switch(title, group, presets, explanation, off, ruling, needs, house_rule)
    declared.acts_in_fights = acts_in_fights
    return field(default=False, metadata={"declared": declared})


def option(key: str, choices: tuple[str, ...], explanation: str) -> Any:
    """A field that belongs to the switch above it."""
    return field(default=choices[0], metadata={"declared": Option(key, choices, explanation)})


def declared_in(switches: type) -> dict[str, Switch]:
    """The switches of a game's `Switches` class by id, in the order of their declaration."""
    found: list[Switch] = []
    for declaration in fields(switches):
        declared = declaration.metadata.get("declared")
        if isinstance(declared, Switch):
            declared.attribute = declaration.name
            declared.id = declaration.name.replace("_", "-")
            found.append(declared)
        elif isinstance(declared, Option):
            declared.attribute = declaration.name
            found[-1].options.append(declared)
    return {each.id: each for each in found}


def apply_preset(switches: object, declared: dict[str, Switch], preset: str, book: bool) -> None:
    """`book` decides the house rules, and leaves the preset's table options alone."""
    for each in declared.values():
        name = "book" if book and each.house_rule else preset
        setattr(switches, each.attribute, name in each.presets)

"""The parameters of a verb. One declaration gives the parser, the help, completion and the form."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, Protocol, TypeVar

from kayo.core.actions import BaseAction
from kayo.core.own_rules import OwnRules
from kayo.text import words
from kayo.text.words import Reader

StateT = TypeVar("StateT")


class AtATable(Protocol):
    own_rules: OwnRules


CharacterT = TypeVar("CharacterT", bound=AtATable)


class Kind(StrEnum):
    """What sort of value a parameter has. The first four are also a form's kinds of input."""

    NUMBER = "number"
    TEXT = "text"
    FLAG = "flag"
    CHOICE = "choice"
    OBJECT = "object"  # such as a bench to throw
    CHARACTER = "character"
    CHARACTERS = "characters"  # a comma list, in which one may come twice
    CROWD = "crowd"  # any number, parted by commas or spaces, each counted once


class Side(StrEnum):
    """Whom a verb's button asks for."""

    NOBODY = ""
    FOE = "foe"
    FOES = "foes"
    FRIEND = "friend"
    FRIENDS = "friends"


class Placement(StrEnum):
    """Where on its form a parameter is."""

    FIRST = "first"  # above the odds, since the action is seldom done without it
    USUAL = "usual"
    FOLDED = "folded"  # out of sight until more options are asked for


def always(state: object, who: object) -> bool:
    return True


def never(state: object, who: object) -> bool:
    return False


@dataclass(frozen=True)
class Param(Generic[StateT, CharacterT]):
    # A key in lower case is an option, typed as `key=value`. One in capitals stands for a word
    # that is known by its place, and is how the help shows it.
    key: str
    title: str  # its label on a form
    kind: Kind
    read: Reader[object] = words.name
    field: str = ""  # of the action, if that is not the key; `amounts.ocv` is an entry of a dict
    needs: str = ""  # if it must be typed: what to call it when it is missing
    unless: tuple[str, ...] = ()  # the options with which it need not be typed after all
    choices: Callable[[CharacterT], Iterable[str]] | None = None
    match: Callable[[CharacterT, str], str] | None = None  # the name that a typed one stands for
    gm_only: bool = False
    shown: Callable[[StateT, CharacterT], bool] = always  # on the form
    placement: Placement = Placement.USUAL
    asked: bool = False  # the form insists on it, although a line may leave it out
    measured: bool = False  # a map gives it, so the form of somebody on one does not press for it
    in_reactions: bool = False  # it is on a reaction's form, although it may be left out
    usual: Callable[[CharacterT], str] | str = ""  # what the form starts with
    side: Side = Side.NOBODY
    spelt: str = ""  # in the help, if its key would mislead

    @property
    def is_option(self) -> bool:
        return self.key.islower()

    @property
    def names_characters(self) -> bool:
        return self.kind in (Kind.CHARACTER, Kind.CHARACTERS, Kind.CROWD)

    @property
    def is_asked(self) -> bool:
        return self.asked or bool(self.needs)

    def spelling(self) -> str:
        """How the help and completion show it."""
        if self.spelt:
            return self.spelt
        return f"{self.key}=" if self.is_option and self.read is not words.flag else self.key

    def choices_for(self, who: CharacterT) -> tuple[str, ...]:
        return tuple(self.choices(who)) if self.choices else ()

    def usual_for(self, who: CharacterT) -> str:
        usual = self.usual if isinstance(self.usual, str) else self.usual(who)
        if not usual and self.is_asked and self.kind == Kind.CHOICE:
            return next(iter(self.choices_for(who)), "")
        return usual

    def word_for(self, value: object) -> str:
        """How that value is typed, where it is one of the words that `spelt` offers."""
        words = self.spelt.split("|") if "|" in self.spelt else []
        return next((word for word in words if self.read(word) == value), str(value))

    def value_in(self, action: BaseAction) -> object:
        name, _, entry = self._place().partition(".")
        held = getattr(action, name)
        return held.get(entry) if entry else held

    def put(self, action: BaseAction, value: object) -> None:
        name, _, entry = self._place().partition(".")
        # A new dict, since an action begins as a shallow copy of its verb's own.
        setattr(action, name, getattr(action, name) | {entry: value} if entry else value)

    def _place(self) -> str:
        return "targets" if self.names_characters else self.field or self.key


def on_or_off_param() -> Param[StateT, CharacterT]:
    """The last word of `power NAME on|off`, in either game."""
    return Param(
        "STATE",
        "Switch it",
        Kind.CHOICE,
        words.on_or_off,
        "amount",
        "on or off",
        choices=lambda who: ("on", "off"),
        spelt="on|off",
    )

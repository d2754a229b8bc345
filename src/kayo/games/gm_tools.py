"""The GM's tools for what no rule foresees. A game declares the words and the form of each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic

from kayo.core.actions import BaseAction
from kayo.core.json_data import Json
from kayo.core.refusals import Refusal
from kayo.core.state import Character, SheetT, StandingT
from kayo.text.words import Words

SECRET = "secret"  # among an action's `amounts`, if its line is one that only the GM sees


@dataclass(frozen=True)
class Input:
    """One input of a tool's form. Without a key, its words are typed as they stand."""

    key: str
    title: str
    hint: str = ""
    choices: tuple[str, ...] = ()
    needed: bool = False
    is_name: bool = False  # all its words make one name
    is_flag: bool = False  # a box to tick, which adds its key
    keys: tuple[str, ...] = ()  # to choose from, in place of one key


@dataclass(frozen=True)
class Usage:
    """How a tool is explained, completed and filled in."""

    about: str
    example: str
    inputs: tuple[Input, ...]
    words: tuple[str, ...]  # its options and flags, as they are completed
    roll: str = ""  # what `@` stands for
    note: str = ""  # under its form, where `about` would speak of words to type


@dataclass(frozen=True)
class GmVerb:
    """Something that the GM does to characters. Its rule is in the referee's `GM_ACTIONS`."""

    usage: Usage
    read: Callable[[Words, str], BaseAction]  # from the words after WHO, and the edition


@dataclass(frozen=True)
class Objects(Generic[SheetT, StandingT]):
    """A door or a car is a member of the cast with no side, so every attack can reach it."""

    usage: Usage
    read: Callable[[Words, str], SheetT]  # from the words after its name, and the edition
    # It has `broken`, and marks the numbers that only the GM may know.
    json: Callable[[Character[SheetT, StandingT]], Json]
    describe: Callable[[Json], str]  # from that JSON, once it is filtered


@dataclass(frozen=True)
class GmTools(Generic[SheetT, StandingT]):
    verbs: Mapping[str, GmVerb]
    objects: Objects[SheetT, StandingT]

    def usages(self) -> dict[str, Usage]:
        usages = {name: verb.usage for name, verb in self.verbs.items()}
        return usages | {"object": self.objects.usage}


def missile_refusal(
    cast: Mapping[str, Character[SheetT, StandingT]], action: BaseAction
) -> Refusal | None:
    """Why the action's `subject` is nothing that could be thrown at its target."""
    thing = cast.get(action.subject)
    if thing is None or not thing.is_object:
        what = f"object {action.subject}" if action.subject else "object to throw"
        return Refusal(f"There is no {what}; the GM's `object` adds one.", firm=True)
    if thing.name in action.targets:
        return Refusal(f"{thing.name} cannot be thrown at itself.", firm=True)
    return None

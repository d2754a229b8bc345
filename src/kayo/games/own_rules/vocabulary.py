"""All that a game lets a table's own rule say. Nothing outside it can be typed or loaded."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kayo.core.own_rules import ATTACKER, NPC, PC, TARGET, WHO, RuleChange
from kayo.core.sums import NamedSum
from kayo.text.words import Words

ON_AN_ATTACK = (ATTACKER, TARGET, WHO)
ON_ITS_OWNER = (WHO,)


@dataclass(frozen=True)
class SumTerm:
    """A named sum, as a GM meets it."""

    named: NamedSum
    title: str  # as in "Add 2 to ..."
    about: str
    conditions: tuple[str, ...]  # the keys of those that can be known when it is worked out
    example: str  # lines, parted by `;`, of which the last comes to this sum
    needs: str = ""  # the switch without which it never comes up
    acts_in_fights: bool = True


@dataclass(frozen=True)
class ConditionTerm:
    phrase: str  # as in "the target is {}"
    words: Mapping[str, str]  # each with how it reads in that phrase
    takes_tags: bool = False  # any other word is a tag
    takes_any: bool = False  # any other word stands for itself
    needs: str = ""  # the switch without which it never holds
    aliases: Mapping[str, str] = field(default_factory=dict)
    objections: Mapping[str, str] = field(default_factory=dict)  # to words that could never hold
    # For a sum that can meet only some of its words: those words.
    only: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class RowTerm:
    """A kind of catalogue row that a rule can change."""

    heading: str  # of its form
    usage: str
    about: str
    # From the row's name, the other words, and the verbs that a new row must not hide.
    read: Callable[[str, Words, list[str]], RuleChange]
    describe: Callable[[RuleChange], str]
    example: Callable[[RuleChange], str]
    names: tuple[str, ...]
    usual: str  # the name that its form begins with
    keys: tuple[str, ...] = ()  # as they are completed
    inputs: Mapping[str, str] = field(default_factory=dict)  # its form's keys, and their values
    acts_in_fights: bool = True  # a price does not


@dataclass(frozen=True)
class Vocabulary:
    sums: Mapping[str, SumTerm]
    conditions: Mapping[str, ConditionTerm]
    rows: Mapping[str, RowTerm]
    tags_of: Callable[[Any], tuple[str, ...]]  # a sheet of its game's
    example_switches: str  # how its examples differ from the book, in the words of `game`
    cast: str  # the line that makes the characters of its examples
    sample: str  # a change to show in help and refusals
    pack: Path  # the rule file that `rule load sample:popular` reads


def character_terms(conditions: list[str], worded: Mapping[str, str]) -> dict[str, ConditionTerm]:
    """The three conditions on a character, for a game in which he can be in those conditions."""
    words = {PC: "a player character", NPC: "an NPC"}
    words |= {name: worded.get(name, name) for name in conditions}
    return {
        ATTACKER: ConditionTerm("the attacker is {}", words, takes_tags=True),
        TARGET: ConditionTerm("the target is {}", words, takes_tags=True),
        WHO: ConditionTerm("the character is {}", words, takes_tags=True),
    }

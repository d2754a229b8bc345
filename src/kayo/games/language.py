"""A game's share of the table language, apart from its characters' verbs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic

from kayo.core.generator import Generator
from kayo.core.state import SwitchesT
from kayo.games.awards import Awards
from kayo.text.words import Reader, flag, only_no


@dataclass(frozen=True)
class Language(Generic[SwitchesT]):
    synonyms: Mapping[str, str]  # words that are no verb, and the one to suggest
    dice: Mapping[str, str]  # what each purpose of a roll is, in words
    short_dice: tuple[str, ...]  # what `@10 25/7` stands for
    paired_dice: tuple[str, ...]  # those with two numbers to a roll, so that `18 6` is `18/6`
    listed_dice: tuple[str, ...]  # those often typed several at once, so that `9 3` is `9,3`
    actors_dice: tuple[str, ...]  # the rolls that a reaction does not borrow from the attack
    # For `roll`: the result of the game's own kinds of dice, or "" for any other.
    roll_dice: Callable[[str, Generator, SwitchesT | None], str]
    settable: Mapping[str, Reader[int]]
    hurtable: Mapping[str, Reader[int]]
    time_units: Mapping[str, int]
    cycles: tuple[str, ...]  # what can follow `next`
    examples: Mapping[str, str]  # by verb
    awards: Awards | None = None  # if `award` takes more than a number
    initiative: str = ""  # the roll, if any, that is meant by numbers after `fight` or `next`
    reaction_hint: str = ""  # said under the reactions that are offered
    # A verb's summary, with distances as this campaign measures them.
    in_own_units: Callable[[str, SwitchesT], str] = lambda summary, switches: summary

    def conditions_to_switch(self, present: list[str]) -> list[str]:
        """Those that the GM can put on or take off, and those present that can only be ended."""
        switched = [key for key, reader in self.settable.items() if reader is flag]
        return switched + [key for key in present if self.settable.get(key) is only_no]

"""How a character grows between fights: what he studies, what he can buy, and at what price."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic

from kayo.core.actions import ActionT
from kayo.core.refusals import Refusal
from kayo.core.state import Character, ClockT, SheetT, StandingT, State, SwitchesT
from kayo.text.quoting import as_word
from kayo.text.words import Reader


@dataclass(frozen=True)
class Study:
    subject: str
    progress: str  # what he is doing about it
    ends: int | None = None  # in the campaign's time, unless it ends in some other way
    then: str = ""  # what he can do once it has ended


@dataclass(frozen=True)
class Blank:
    """Something that a player fills in to say what he wants."""

    key: str
    title: str
    read: Reader[object]
    before: str = ""  # what is typed just before its value, such as `rank=`
    usual: str = ""
    choices: Mapping[str, str] | None = None  # the title of each, if nothing else will do
    suggestions: tuple[str, ...] = ()
    numeric: bool = False


@dataclass(frozen=True)
class Offer:
    """One thing that a character could raise or add."""

    group: str
    title: str
    now: str = ""  # how much of it he has
    words: str = ""  # what follows the verb, before any blanks
    blanks: tuple[Blank, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.group}: {self.title}"

    def words_with(self, values: Mapping[str, str]) -> str:
        filled = [it.before + as_word(values[it.key]) for it in self.blanks if values[it.key]]
        return " ".join(filter(None, [self.words, *filled]))


@dataclass(frozen=True)
class Quote(Generic[ActionT]):
    """What a purchase would be and cost, and whether the rules allow it now."""

    what: str
    cost: int
    refusal: Refusal | None
    actions: tuple[ActionT, ...]  # the purchase, after anything that has to come first
    remark: str = ""
    study: tuple[str, str] | None = None  # the label and the line of a study that it waits for


@dataclass(frozen=True)
class Advancement(Generic[SwitchesT, SheetT, StandingT, ClockT, ActionT]):
    verb: str  # the one that makes a purchase
    example: str  # of what can follow it
    currency: str
    funds: Callable[[Character[SheetT, StandingT]], str]  # what he has to spend, in words
    studies: Callable[
        [State[SwitchesT, SheetT, StandingT, ClockT], Character[SheetT, StandingT]], list[Study]
    ]
    offers: Callable[[Character[SheetT, StandingT]], list[Offer]]
    # It changes nothing, and raises if the purchase is impossible.
    quote: Callable[
        [State[SwitchesT, SheetT, StandingT, ClockT], Character[SheetT, StandingT], ActionT],
        Quote[ActionT],
    ]

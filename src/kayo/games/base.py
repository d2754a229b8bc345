"""The `Game` protocol: all that the shared code knows of a game."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, Never, Protocol, TypeVar

from kayo.core import opaque
from kayo.core.actions import ActionT, BaseAction
from kayo.core.dice import Dice
from kayo.core.json_data import Json
from kayo.core.own_rules import OwnRules
from kayo.core.refusals import Refusal
from kayo.core.state import Character, ClockT, OutcomeT, SheetT, StandingT, State, SwitchesT
from kayo.core.switches import Switch
from kayo.core.trace import Trace
from kayo.games.gm_tools import GmTools
from kayo.games.language import Language
from kayo.games.maps import MapRules
from kayo.games.params import Param as ParamOf
from kayo.games.parts import Field, Item, Part
from kayo.games.sheets import NamedSheet, SheetFormat
from kayo.games.verbs import Verb as VerbOf
from kayo.games.verbs import VerbList
from kayo.games.views import Views
from kayo.store.layouts import RecordLayout

if TYPE_CHECKING:
    from kayo.games.advancement import Advancement
    from kayo.games.controls import Controls
    from kayo.games.own_rules.vocabulary import Vocabulary
    from kayo.lab.game_lab import Lab
    from kayo.text.help_files import Topic

OutcomeT_co = TypeVar("OutcomeT_co", covariant=True)
ActionT_contra = TypeVar("ActionT_contra", contravariant=True)


class Referee(Protocol[SwitchesT, SheetT, StandingT, ClockT, ActionT_contra, OutcomeT_co]):
    """The ways into a game's rules. Each game's `referee` module is one."""

    def new_standing(self, sheet: SheetT, /) -> StandingT:
        """The standing of a character who has yet to be played."""

    def breaches(self, sheet: SheetT, switches: SwitchesT, /) -> list[str]:
        """How a sheet breaks the rules for making a player character."""

    def usual_fighters(self, state: State[SwitchesT, SheetT, StandingT, ClockT], /) -> list[str]:
        """Who is in a fight for which nobody is named."""

    def is_up(self, state: State[SwitchesT, SheetT, StandingT, ClockT], /) -> str:
        """Who acts when no actor is named."""

    def has_fallen(self, who: Character[SheetT, StandingT], /) -> bool:
        """Whether he is knocked out or dead."""

    def leads_on(self, who: Character[SheetT, StandingT], action: ActionT_contra, /) -> bool:
        """Whether it is a step towards an action, so that the rest of its line is its actor's."""

    def cycle_of(self, clock: ClockT, /) -> int:
        """The number of the Turn or round."""

    def refusal(
        self, state: State[SwitchesT, SheetT, StandingT, ClockT], action: ActionT_contra, /
    ) -> Refusal | None:
        """Why the action is not allowed now, or None if it is."""

    def perform(
        self,
        state: State[SwitchesT, SheetT, StandingT, ClockT],
        action: ActionT_contra,
        dice: Dice,
        trace: Trace,
        /,
    ) -> OutcomeT_co:
        """Carry the action out, and run the clock on to the next choice."""

    def change_sheet(
        self,
        state: State[SwitchesT, SheetT, StandingT, ClockT],
        who: Character[SheetT, StandingT],
        sheet: SheetT,
        dice: Dice,
        trace: Trace,
        /,
    ) -> None:
        """Give a character another sheet. He keeps his wounds."""

    def refund(
        self,
        state: State[SwitchesT, SheetT, StandingT, ClockT],
        who: Character[SheetT, StandingT],
        sheet: SheetT,
        /,
    ) -> str:
        """Repay him for what he bought in play and this sheet lacks. Says what, if anything."""

    def remove(
        self,
        state: State[SwitchesT, SheetT, StandingT, ClockT],
        gone: list[Character[SheetT, StandingT]],
        dice: Dice,
        trace: Trace,
        /,
    ) -> None:
        """Take characters out of the campaign, and out of whatever ties others to them."""

    def rename(
        self, state: State[SwitchesT, SheetT, StandingT, ClockT], old: str, new: str, /
    ) -> None:
        """Change a name wherever a standing or the clock holds it."""

    def table_changed(
        self, state: State[SwitchesT, SheetT, StandingT, ClockT], dice: Dice, trace: Trace, /
    ) -> None:
        """Bring the state up to date after a change of switches or of sides."""


@dataclass(frozen=True)
class HouseRules(Generic[SwitchesT]):
    switches: Mapping[str, Switch]
    presets: tuple[str, ...]  # the first is the default
    preset: Callable[[str, bool, str], SwitchesT]  # from its name, `book`, and an edition
    # A copy of the switches, with these own rules in place of any others.
    with_own_rules: Callable[[SwitchesT, OwnRules], SwitchesT]


@dataclass(frozen=True)
class Records(Generic[SheetT, StandingT, ClockT, ActionT]):
    """How a game's state is stored. Each reader takes every format that was ever released."""

    write_sheet: Callable[[SheetT], Json]
    read_sheet: Callable[[Json], SheetT]
    write_standing: Callable[[StandingT], Json]
    read_standing: Callable[[Json, SheetT], StandingT]
    action: RecordLayout[ActionT]
    clock: RecordLayout[ClockT]


@dataclass(frozen=True)
class Trait:
    """One number on a sheet that is being made."""

    key: str
    title: str
    value: str  # as `edit` takes it
    detail: str = ""
    cost: int | None = None
    choices: tuple[str, ...] = ()  # none for a plain number
    blank: str = ""  # what it means to leave it blank, if it may be


@dataclass(frozen=True)
class Builder(Generic[SwitchesT, SheetT]):
    """Making a character, one number or one item at a time."""

    blank: str  # the words of a character on whom nothing is spent
    traits: Callable[[SheetT, SwitchesT], list[Trait]]
    raised: Callable[[SheetT, str, int], str]  # a trait's value, that many steps higher
    parts: Callable[[], Mapping[str, Part]]  # the catalogue, by id
    fields: Callable[[Part, SheetT], list[Field]]
    items: Callable[[SheetT, SwitchesT], list[Item]]
    budget: Callable[[SwitchesT], int] = lambda switches: 0  # the usual one; 0 is none
    # Once a trait has been set, without whatever only a character in play would carry over.
    settled: Callable[[SheetT], SheetT] = lambda sheet: sheet
    references: tuple[str, ...] = ()  # the keys whose values name other items
    # What is allowed, but which the GM should see before he approves it.
    remarks: Callable[[SheetT, SwitchesT], list[str]] = lambda sheet, switches: []
    # Without a trait that may be left blank.
    cleared: Callable[[SheetT, str], SheetT] = lambda sheet, key: sheet


class GameOf(Protocol[SwitchesT, SheetT, StandingT, ClockT, ActionT, OutcomeT]):
    """A game with these types. The methods import what most runs never need."""

    id: str
    title: str
    editions: tuple[str, ...]  # the first is the default
    sample_casts: Mapping[str, str]  # for each preset, the line that loads one
    house_rules: HouseRules[SwitchesT]
    referee: Referee[SwitchesT, SheetT, StandingT, ClockT, ActionT, OutcomeT]
    # Only the game's own referee can perform a verb, so to others its kind of play is `Never`.
    verbs: VerbList[
        State[SwitchesT, SheetT, StandingT, ClockT], Character[SheetT, StandingT], ActionT, Never
    ]
    language: Language[SwitchesT]
    tools: GmTools[SheetT, StandingT]
    map_rules: MapRules[SwitchesT, SheetT, StandingT, ClockT, ActionT]
    sheets: SheetFormat[SheetT]
    records: Records[SheetT, StandingT, ClockT, ActionT]
    views: Views[SwitchesT, SheetT, StandingT, ClockT, OutcomeT]
    builder: Builder[SwitchesT, SheetT]

    def read_other_file(
        self, data: bytes, place: str
    ) -> tuple[list[NamedSheet[SheetT]], list[str]]:
        """The characters in a file that is not kayo's own, and why any were left out."""

    def topics(self, switches: SwitchesT) -> list[Topic]:
        """The rules reference, as it reads under those switches."""

    def vocabulary(self) -> Vocabulary:
        """What a table's own rules can say."""

    def controls(self) -> Controls[SwitchesT, SheetT, StandingT, ClockT]: ...

    def advancement(self) -> Advancement[SwitchesT, SheetT, StandingT, ClockT, ActionT]: ...

    def lab(self) -> Lab[SwitchesT, SheetT, StandingT, ClockT, ActionT]: ...


# Whichever game is running.
Game = GameOf[
    opaque.Switches, opaque.Sheet, opaque.Standing, opaque.Clock, BaseAction, opaque.Outcome
]
Verb = VerbOf[opaque.State, opaque.Character, BaseAction, Never]
Param = ParamOf[opaque.State, opaque.Character]

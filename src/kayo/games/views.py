"""How a game shows its play: as JSON, as tables, and as the wording of its events."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from kayo.core.json_data import Json
from kayo.core.state import Character, ClockT, OutcomeT, SheetT, StandingT, State, SwitchesT
from kayo.games.awards import Ledger
from kayo.games.briefs import Briefs
from kayo.games.printouts import Printout
from kayo.text.sections import Section
from kayo.text.spans import Span

# How each event is told, in the templates that `table.views.narration` describes. The second of
# a pair is for those who may not see the event's numbers. A key that begins with `#` is a list of
# names instead, for `{0:#rank}` to choose from.
Wording = Mapping[str, str | tuple[str | Span, ...]]


@dataclass(frozen=True)
class Upcoming:
    name: str
    when: str = ""  # such as "Segment 4", unless it is in the present one


@dataclass(frozen=True)
class Views(Generic[SwitchesT, SheetT, StandingT, ClockT, OutcomeT]):
    """JSON marks its secrets with `Restricted`. Screens are made from JSON that was filtered."""

    wording: Wording
    briefs: Briefs
    character: Callable[
        [Character[SheetT, StandingT], State[SwitchesT, SheetT, StandingT, ClockT]], Json
    ]
    clock: Callable[[State[SwitchesT, SheetT, StandingT, ClockT]], Json]
    result: Callable[[Sequence[OutcomeT]], Json]
    sheet: Callable[[SheetT, SwitchesT], Json]
    summary: Callable[[SheetT, SwitchesT], str]
    card: Callable[[SheetT, SwitchesT], list[Section]]
    # The same for someone in play, with what is so now beside what the sheet says.
    card_now: Callable[
        [Character[SheetT, StandingT], State[SwitchesT, SheetT, StandingT, ClockT]], list[Section]
    ]
    tallies: Callable[[SheetT, SwitchesT], dict[str, int]]  # what changes most, when it is full
    printout: Callable[[SheetT, SwitchesT], Printout]
    unspent: Callable[[StandingT], int]  # his experience or Karma
    moment: Callable[[Json], tuple[str, str, str]]  # when it is, who is wanted, and any hint
    # Who acts after whoever is up, in order, and when if that is later. It can be empty.
    upcoming: Callable[[State[SwitchesT, SheetT, StandingT, ClockT]], list[Upcoming]]
    # How little of an attack that reaction would let through, to put the best first. It must not
    # depend on the attacker, whose numbers the order would give away.
    reaction_worth: Callable[
        [State[SwitchesT, SheetT, StandingT, ClockT], Character[SheetT, StandingT], str], float
    ]
    prompt: Callable[[Json], str]  # the clock, in a few characters
    status_headings: tuple[str, ...]
    status_cells: Callable[[Json], list[str]]
    characteristics: Callable[
        [Character[SheetT, StandingT], State[SwitchesT, SheetT, StandingT, ClockT]], Section
    ]
    points: Callable[[SheetT, SwitchesT], Json] = lambda sheet, switches: {}  # a sheet's prices
    ledger: Ledger[SwitchesT, SheetT, StandingT, ClockT] | None = None
    # What he has, besides wounds, that a saved sheet does not hold.
    not_saved: Callable[[StandingT], list[str]] = lambda standing: []


def now_and_usual(now: object, usual: object) -> str:
    """Such as `19/26` for a drained number, and plain `26` for one that is as the sheet has it."""
    return str(now) if now == usual else f"{now}/{usual}"

"""What the lab needs of a game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from kayo.core.actions import ActionT
from kayo.core.state import ClockT, SheetT, StandingT, State, SwitchesT
from kayo.lab.encounter import Encounter
from kayo.lab.odds import Odds, Ranking
from kayo.lab.simulator import Simulator


@dataclass(frozen=True)
class Lab(Generic[SwitchesT, SheetT, StandingT, ClockT, ActionT]):
    odds: Callable[[State[SwitchesT, SheetT, StandingT, ClockT], ActionT], Odds]
    ranking: Callable[[State[SwitchesT, SheetT, StandingT, ClockT], str, str], Ranking]
    veto: Callable[[SwitchesT], str]  # why a player may have no odds at all against an NPC
    simulator: Callable[
        [Encounter[SwitchesT, SheetT, StandingT, ClockT]],
        Simulator[SwitchesT, SheetT, StandingT, ClockT, ActionT],
    ]
    # Takes back the start of a fight in which nobody has acted.
    unstart: Callable[[State[SwitchesT, SheetT, StandingT, ClockT]], None]
    # Whether distance can matter to a sheet, as it does not if he can only fight hand to hand.
    needs_ground: Callable[[SheetT], bool]
    cell_length: Callable[[SwitchesT], int]  # in the game's units of distance
    heroes_kill: Callable[[SwitchesT], bool]  # if not, a player character starts with `no-kill`
    unused: Callable[[SheetT], list[str]]  # the powers that the tactics cannot weigh
    unit: str  # in which a fight's length is given
    limit: int  # how many of those make a draw, unless told
    assumed: tuple[str, ...]  # what the tactics take for granted

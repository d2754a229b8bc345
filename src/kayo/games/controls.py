"""What the web table needs of a game besides its verbs: gauges, the order of action, and hints."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic

from kayo.core.json_data import Json
from kayo.core.state import Character, ClockT, SheetT, StandingT, State, SwitchesT
from kayo.games.restricted import Restricted

UP, DONE, HOLDING, ABORTED, DOWN = "up", "done", "holding", "aborted", "down"
JOINING = "joining"
YOUR_TURN, HOLD_LAPSES = "It is your turn.", "Your held action is about to lapse. Use it, or pass."


@dataclass(frozen=True)
class Gauge:
    key: str  # as `set` takes it
    title: str
    value: int
    most: int = 0  # 0 is a plain number, with no bar


@dataclass(frozen=True)
class WayBack:
    """A move that ends what a character has got himself into, such as another form."""

    verb: str
    title: str
    reason: str


@dataclass(frozen=True)
class Controls(Generic[SwitchesT, SheetT, StandingT, ClockT]):
    # A `stop` for each Segment or side.
    track: Callable[[State[SwitchesT, SheetT, StandingT, ClockT]], list[Any]]
    gauges: Callable[[Json], list[Gauge]]  # from a character's filtered JSON
    figures: Callable[[Json], dict[str, object]]  # likewise
    reward: str  # what `award` gives, as a key of that JSON and of `set`
    reward_title: str
    care: str  # what `wait ... care` stands for, if anything
    pitches: Mapping[str, str]  # what each preset is for, and its sample encounter
    remedies: Mapping[str, str]  # by condition, the verb that its bearer is likely to want
    first_aid: Mapping[str, str]  # by condition, the verb with which somebody else can help
    opening_die: str  # what is rolled for each side as a round begins, if anything
    # What the player of that character, who may act now, is told. It has the filtered clock.
    your_turn: Callable[[Json, str], str]
    out_of_turn: str = ""  # what switching a power on out of turn is called, if it is not free
    # The rolls whose faces a field adds up, and how many dice each has, or 0 if that varies.
    added_dice: Mapping[str, int] = field(default_factory=dict)
    ways_back: Callable[[Character[SheetT, StandingT]], list[WayBack]] = lambda who: []
    # What he has chosen that lasts until he changes it, for those who may know his numbers.
    choices: Callable[[Character[SheetT, StandingT]], dict[str, object]] = lambda who: {}


def stop(label: str, now: bool, past: bool, acts: list[Restricted]) -> Json:
    return {"label": label, "now": now, "past": past, "acts": acts}


def acting(who: Character[SheetT, StandingT], how: str, public: bool) -> Restricted:
    return Restricted(who.name, {"name": who.name, "squad": who.squad, "how": how}, public)

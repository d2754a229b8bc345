"""How a game's events are told at a glance: a headline, and a line for each character affected.

The templates are those of `table.views.narration`. An event that is not named here keeps its
sentence, and `why` tells every event in full.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Change:
    """A number, such as STUN, that an event changes. The others are places among its facts."""

    title: str
    lost: int | None = None  # without it, only the level is shown
    left: int | None = None
    full: int | None = None


@dataclass(frozen=True)
class Consequence:
    """What an event puts on a character's line."""

    text: str | None = None  # without it, the event's sentence less its subject
    changes: tuple[Change, ...] = ()
    line: str = "{who}"  # whose line that is
    yields_to: tuple[str, ...] = ()  # the events that make it go without saying
    latest_only: bool = False
    rolled: bool = False  # a roll and its result follow, and are shown with it


def as_worded(events: str) -> dict[str, Consequence]:
    return dict.fromkeys(events.split(), Consequence())


def left_to_why(events: str) -> dict[str, Consequence]:
    return dict.fromkeys(events.split(), Consequence(""))


@dataclass(frozen=True)
class Briefs:
    consequences: Mapping[str, Consequence] = field(default_factory=dict)
    # For each event that announces an attack: what to call the attack, and its target.
    attacks: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    # What came of an attack. These also have `{attacker}`, `{attack}` and `{target}`.
    verdicts: Mapping[str, str] = field(default_factory=dict)
    # A roll, as it is put in brackets. The second is for those who may not see its numbers.
    rolls: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    # Shorter endings, for a line. After an empty one, the whole phrase is not worth a mention.
    endings: Mapping[str, str] = field(default_factory=dict)
    hints: Mapping[str, str] = field(default_factory=dict)  # what could be typed next

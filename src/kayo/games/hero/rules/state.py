"""What changes in play. State holds causes, such as a maneuver, and never a derived DCV."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Final

from kayo.core import state as shared
from kayo.core.actions import BaseAction
from kayo.core.dice import Dice
from kayo.core.effects import Effects
from kayo.core.trace import Trace
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.combat.kept import Kept
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.positions.aiming.measures import Measures
from kayo.games.hero.rules.powers.adjusting.adjusted_powers import AdjustedPower
from kayo.games.hero.rules.powers.power import Power

NEVER: Final = -1


@dataclass
class Numbers:
    """What effects make of a sheet's numbers. `character.numbers` works them out."""

    sheet: Sheet
    effects: Effects
    values: dict[str, int]
    powers: dict[str, int]  # only those that may differ from the sheet's
    # For each power that is adjusted or at part strength: the points added, and those left unused.
    points: dict[str, tuple[int, int]] = field(default_factory=dict)
    adjusted: dict[str, AdjustedPower] = field(default_factory=dict)  # what that makes of it


@dataclass
class Standing:
    """How one character is now. His sheet says what he can do."""

    stun: int
    body: int
    end: int

    # Conditions.
    prone: bool = False
    stunned: bool = False
    flying: bool = False
    underwater: bool = False
    holding_breath: bool = False

    effects: Effects = ()
    true_sheet: Sheet | None = None  # his own, while a Multiform gives him another
    # A cache, which is not stored and takes no part in comparing standings.
    numbers: Numbers | None = field(default=None, compare=False, repr=False)

    # Grabs and weapons.
    grabbing: str = ""
    grip: str = ""  # the maneuver that made the grab
    grabbed_by: list[str] = field(default_factory=list)
    bound_to: str = ""
    bound_weapon: str = ""
    dropped: list[str] = field(default_factory=list)
    charges_used: dict[str, int] = field(default_factory=dict)

    # What his powers have used, and how they are set. Each is by the name of a power.
    clips_used: dict[str, int] = field(default_factory=dict)
    fuel_left: dict[str, int] = field(default_factory=dict)  # seconds of a charge that was begun
    reserves_used: dict[str, int] = field(default_factory=dict)
    upkeep_paid: list[str] = field(default_factory=list)  # in this Phase, once for each use
    allocated: list[str] = field(default_factory=list)  # the points of a power pool
    answers: dict[str, int] = field(default_factory=dict)  # the GM's, by a condition's text

    # The maneuver in force.
    maneuver: str = ""
    foe: str = ""
    braced: bool = False
    blocks: int = 0
    block_failed: bool = False
    guarding: str = ""  # the location that an Interposing Block offers
    ward: str = ""  # whom a Heroic Interpose still covers
    dcv_lent: int = 0
    in_cover: bool = False
    snatched_at: int = NEVER  # out of the way of the next attack in that Segment
    aiming: bool = False
    aiming_at: str = ""
    levels: dict[str, int] = field(default_factory=dict)
    slot: str = ""  # the attack that has its share of a Multipower until his next Phase
    slot_dice: str = ""  # those that it was made with, if not all

    # Phases. Times are `State.now`.
    halves: int = 0  # left in the Phase that is under way
    held: int = 0
    aborted: bool = False
    acted_at: int = NEVER
    moved_at: int = NEVER
    inches: int = 0  # or metres, moved in this Phase
    path: list[str] = field(default_factory=list)  # on a map, the hexes of his move at `path_at`
    path_at: int = NEVER
    exerted_at: int = NEVER
    paid_end: bool = False  # in this Phase
    recovering: bool = False

    # Injury.
    hurt_at: int = NEVER  # kept only where it prolongs being Stunned
    out_at: int = NEVER
    band: int = 0
    band_since: int = 0
    bled_at: int = NEVER
    stabilised: bool = False
    treated: bool = False
    healing: int = 0  # REC-seconds toward the next point of BODY

    # Experience.
    xp: int = 0
    at_creation: dict[str, int] = field(default_factory=dict)  # each value less its base
    paid: dict[str, int] = field(default_factory=dict)  # for each level bought, such as `str 6`
    studies: dict[str, int] = field(default_factory=dict)  # when each skill may be bought
    retry_at: dict[str, int] = field(default_factory=dict)  # when each failed training is over
    languages: list[str] = field(default_factory=list)  # which of those are languages


@dataclass
class Action(BaseAction):
    """An action, with the options that Hero verbs can have."""

    weapon: str = ""
    velocity: int = 0
    run: int | None = None  # the movement that a maneuver takes, once a map has measured it
    to: str = ""  # the hex where he ends, or where he throws somebody
    via: list[str] = field(default_factory=list)
    distance: int = 0
    at: str = ""  # the hex that it is aimed at
    over: list[str] = field(default_factory=list)  # the other hexes of a shape that he chooses
    zeroes: list[str] = field(default_factory=list)  # options typed as 0, and so not measured
    modifier: int = 0
    strength: int | None = None  # less than all of it
    shots: int = 0
    aim: str = ""
    drift: str = ""
    push: int = 0
    check: bool = False
    pull: bool = False
    surprise: bool = False
    ambush: bool = False
    masked: bool = False
    form: str = ""  # the other sheet that a Summon or a Multiform is to use
    lucky: bool = False  # a reroll from Luck is spent if its roll fails
    wall: bool = False
    away: list[int] = field(default_factory=list)  # each target, from an Explosion's centre
    at_wall: bool = False  # it is aimed at the wall before its target
    squeeze: bool = False
    throw: bool = False
    dice: str = ""  # fewer than the attack has
    spread: int = 0  # the DCs given up
    hexes: int = 0  # that it is sprayed across, if not one for each target
    also: list[str] = field(default_factory=list)  # attacks that are combined with it
    alone: bool = False  # without the powers that are Linked to it
    using: list[str] = field(default_factory=list)  # talents and naked advantages
    coordinate: int = 0  # 1, or the number of attackers if that is to lower the target's DCV
    behind: bool = False
    order: str = ""  # the words of a Mind Control, an illusion or a Transform
    on: str = ""  # a comma list of the powers that an adjustment is aimed at
    boost: int = 0  # the extra charges that he spends
    pool: int = 0  # the END that he pays into an Uncontrolled power
    focus: bool = False  # he goes for the target's Focus

    teacher: int = 0
    teacher_seconds: int = 0
    language: bool = False
    waive: bool = False
    price: str = ""

    powers: list[Power] = field(default_factory=list)  # that are bought
    gm_sheet: Sheet | None = None  # of the GM's `damage`: a blank one, with that attack
    # What the map says of it. This is not stored.
    measures: Measures | None = field(default=None, compare=False, repr=False)
    # A simulator sets this on an action that it takes over and over. A copy starts without it.
    # It has a factory, because a compiled class does not set a plain default outside `__init__`.
    kept: Kept | None = field(default_factory=lambda: None, init=False, compare=False, repr=False)


_ACTION_VALUES: Final = attrgetter(*[it.name for it in fields(Action) if it.init])


def copy_of(action: Action) -> Action:
    """As `dataclasses.replace` makes it, in a third of the time."""
    return Action(*_ACTION_VALUES(action))


@dataclass
class Haymaker:
    """One that is being wound up, to land at the end of the next Segment."""

    action: Action
    pushed: int
    lands_at: int
    dice: dict[str, list[int]] = field(default_factory=dict)  # typed when it was declared


@dataclass
class SlowAction:
    """One that takes Extra Time. It takes effect in the Segment when it is `due`, at that DEX."""

    action: Action
    pushed: int = 0
    dice: dict[str, list[int]] = field(default_factory=dict)  # typed when it was declared
    due: int = 0
    dex: int = 0
    takes_phase: bool = False  # it comes as his Phase begins, and an attack uses that up


@dataclass
class Precedence:
    """A change to the order of one Segment. Either `first` moves up or `second` drops back."""

    at: int
    first: str
    second: str
    delayed: bool


@dataclass
class Clock:
    turn: int = 0
    segment: int = 12
    up: str = ""  # whose Phase is under way
    last_call: str = ""  # a holder whose hold is about to lapse
    interrupter: str = ""  # a holder who has just used half of his hold
    speeds: dict[str, int] = field(default_factory=dict)  # every fighter's SPD for this Turn
    joining: list[str] = field(default_factory=list)
    queue: list[str] = field(default_factory=list)  # who has a Phase still to come this Segment
    ties: dict[str, list[int]] = field(default_factory=dict)
    precedences: list[Precedence] = field(default_factory=list)
    haymakers: list[Haymaker] = field(default_factory=list)
    slow_actions: list[SlowAction] = field(default_factory=list)
    # A cache of who last had a Phase together, and their order. It is not stored.
    last_ready: list[shared.Character[Sheet, Standing]] = field(
        default_factory=list, compare=False, repr=False
    )
    last_order: list[str] = field(default_factory=list, compare=False, repr=False)


Character = shared.Character[Sheet, Standing]
State = shared.State[Switches, Sheet, Standing, Clock]


class Blow:
    """What came of one attack on one target."""

    def __init__(
        self,
        attacker: str,
        target: str,
        ocv: int,
        dcv: int,
        dc: int,
        dcv_hit: int | None = None,
        margin: int = 0,
        hit: bool = False,
    ) -> None:
        self.attacker = attacker
        self.target = target
        self.ocv = ocv
        self.dcv = dcv
        self.dc = dc
        self.dcv_hit = dcv_hit
        self.margin = margin
        self.hit = hit
        self.blocked = False
        self.deflector = ""  # who blocked it, if it was a ranged attack
        self.location: str | None = None
        self.stun = 0
        self.body = 0
        self.knockback: int | None = None
        self.effect: int | None = None  # the total after defences, of what is not damage
        self.success: bool | None = None  # whether that total did what it was for
        self.in_burst = False  # it is one of several autofire hits, which land at once
        self.only_on_three = False  # he is Blazing Away
        self.is_blind = False  # its OCV would tell the players where its target is
        self.found_awake = False  # the target was conscious when that burst arrived


class Outcome:
    def __init__(self, actor: str) -> None:
        self.actor = actor
        self.end = 0
        self.pushed = 0
        self.success: bool | None = None
        self.time: str | None = None
        self.needs: int | None = None
        self.moved: int | None = None
        self.landed: str | None = None  # an area's hex
        self.blows: list[Blow] = []
        self.rerolled: list[str] = []  # who owes a reroll of his Luck


class Trigger:
    """A moment in an action at which others may react to it."""

    def __init__(self, moment: str, cause: Action, subjects: list[str]) -> None:
        self.moment = moment
        self.cause = cause
        self.subjects = subjects  # those who are attacked, or passed by


class Play:
    """Everything that a rule needs while one action is performed."""

    def __init__(
        self, state: State, switches: Switches, dice: Dice, trace: Trace, outcome: Outcome
    ) -> None:
        self.state = state
        self.switches = switches
        self.dice = dice
        self.trace = trace
        self.outcome = outcome
        self.ask_for_reactions: Callable[[Play, Trigger], None] | None = None

    def offer_reactions(self, moment: str, cause: Action, subjects: list[str]) -> None:
        """Let others answer that action now, if the table is asking anybody."""
        if self.ask_for_reactions is not None:
            self.ask_for_reactions(self, Trigger(moment, cause, subjects))


def new_standing(sheet: Sheet) -> Standing:
    return Standing(sheet.values["stun"], sheet.values["body"], sheet.values["end"])

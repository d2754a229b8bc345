"""All that the GM, or any player, sees of the table at one moment."""

import hashlib
from dataclasses import dataclass, field
from itertools import groupby

from kayo.core.json_data import Json
from kayo.games.controls import ABORTED, HOLDING, UP, Gauge
from kayo.server.feed import FeedItem, latest_reversal, scene
from kayo.server.live_table import LiveTable
from kayo.store.journal import to_json
from kayo.table.execution.pending import PENDING
from kayo.table.history.entries import TALK
from kayo.table.history.stopped_squads import StoppedSquad, still_stopped
from kayo.table.settings import settings_of
from kayo.table.views.downtime import RequestView, StudyView, requests_seen, studies_seen
from kayo.table.views.effects import EffectView, effect_views
from kayo.table.views.status import calendar, state_json
from kayo.table.views.visibility import ANY_PLAYER, Viewer
from kayo.text.layout import plain

RECENT = 20  # entries of the log


@dataclass(frozen=True)
class CharacterView:
    """What this viewer may know of a character."""

    name: str
    side: str
    pc: bool
    looks: str
    conditions: list[str]
    gauges: list[Gauge]
    numbers: dict[str, object]
    reward: int | None
    hidden: bool
    absent: bool  # from the fight
    down: bool
    effects: list[EffectView]


@dataclass(frozen=True)
class ObjectView:
    name: str
    details: str
    broken: bool
    hidden: bool


@dataclass(frozen=True)
class TrackEntry:
    """A character's Phase on the track. Consecutive Phases of one squad share an entry."""

    label: str
    name: str
    how: str


@dataclass(frozen=True)
class TrackStep:
    label: str
    now: bool
    past: bool
    acts: list[TrackEntry]

    def chance_for(self, names: list[str]) -> str:
        """Whether any of them is still to act here, or has given that up by aborting."""
        hows = {it.how for it in self.acts if it.name in names}
        if hows & {"", UP, HOLDING}:
            return "due"
        return ABORTED if ABORTED in hows else ""


@dataclass(eq=False)
class Snapshot:
    mark: str = ""  # differs if play has moved on, as far as this viewer could tell
    stamp: str = ""  # the same, with talk counted too
    when: str = ""
    headline: str = ""
    fighting: bool = False
    round_is_over: bool = False  # nobody can act until the GM begins another round or Turn
    to_act: list[str] = field(default_factory=list)
    track: list[TrackStep] = field(default_factory=list)
    figures: dict[str, CharacterView] = field(default_factory=dict)
    objects: dict[str, ObjectView] = field(default_factory=dict)
    log: list[FeedItem] = field(default_factory=list)
    reversal: FeedItem | None = None  # for players, whose log shows only what stands
    stopped_squad: StoppedSquad | None = None  # for the GM
    can_undo: bool = False
    can_redo: bool = False
    last_change: int = 0  # the entry that an undo would take back, for the GM
    rolling_sides: list[str] = field(default_factory=list)  # for initiative, in order, for the GM
    studies: list[StudyView] = field(default_factory=list)
    requests: list[RequestView] = field(default_factory=list)

    def waiting_requests(self) -> list[RequestView]:
        return [it for it in self.requests if not it.request.answer]

    def last_ruling(self) -> FeedItem | None:
        return next((it for it in reversed(self.log) if it.kind != TALK), None)

    def sides(self) -> dict[str, list[CharacterView]]:
        sides: dict[str, list[CharacterView]] = {}
        for figure in self.figures.values():
            sides.setdefault(figure.side, []).append(figure)
        return sides


class Snapshots:
    """A cache. All players see the same, so each entry needs only theirs and the GM's."""

    def __init__(self, live_table: LiveTable) -> None:
        self._live_table = live_table
        self._drawn: dict[bool, tuple[tuple[int, int], Snapshot]] = {}

    def of(self, player: str) -> Snapshot:
        version, audience = self._live_table.version, bool(player)
        if self._drawn.get(audience, (None,))[0] != version:
            self._drawn[audience] = version, _draw(self._live_table, player and ANY_PLAYER)
        return self._drawn[audience][1]


def _digest(*parts: object) -> str:
    return hashlib.sha256(to_json(parts).encode()).hexdigest()[:16]


def _draw(live_table: LiveTable, player: str) -> Snapshot:
    with live_table.looking() as journal:
        viewer, last = live_table.viewer(player), journal.last()
        snapshot = Snapshot(log=scene(journal, viewer, RECENT))
        snapshot.reversal = latest_reversal(journal, viewer) if player else None
        snapshot.stopped_squad = None if player else still_stopped(journal, live_table.campaign)
    campaign = live_table.campaign
    if not player:
        snapshot.can_undo, snapshot.can_redo = bool(last.head or campaign.waiting), bool(last.redo)
        snapshot.last_change = 0 if campaign.waiting else last.head
    if not campaign.setup.game:
        snapshot.stamp = _digest(snapshot.can_redo)
        return snapshot
    game, state = campaign.game, state_json(campaign, viewer)
    clock = state["clock"]
    snapshot.figures = {
        name: _character_view(live_table, viewer, name, shown, clock)
        for name, shown in state["characters"].items()
    }
    snapshot.studies = studies_seen(campaign, viewer)
    snapshot.requests = requests_seen(campaign, viewer)
    describe = game.tools.objects.describe
    snapshot.objects = {
        name: ObjectView(name, describe(shown), shown["broken"], shown.get("hidden", False))
        for name, shown in state["objects"].items()
    }
    if clock is None:
        snapshot.when, snapshot.headline = calendar(campaign.state.now), "There is no fight."
    else:
        snapshot.when, wanted, _ = game.views.moment(clock)
        # `up` is missing, and not null, when it is somebody whom this viewer cannot see.
        snapshot.round_is_over = "up" in clock and clock["up"] is None and not clock["to_act"]
        snapshot.headline = wanted[:1].upper() + wanted[1:]
        snapshot.fighting, snapshot.to_act = True, list(dict.fromkeys(clock["to_act"]))
        snapshot.track = list(map(_track_step, viewer.json(game.controls().track(campaign.state))))
    pending = PENDING.read(campaign.waiting) if campaign.waiting else None
    if not player:
        fighters = clock["fighting"] if clock else campaign.usual_fighters()
        sides = [it.side for it in snapshot.figures.values() if it.name in fighters]
        snapshot.rolling_sides = list(dict.fromkeys(sides))
    settings = settings_of(game, campaign.state.switches), campaign.own_rules.rules
    # One player's answer leaves the question as it was for the others.
    question = pending and pending.identity(viewer)
    snapshot.mark = _digest(state, snapshot.when, question, settings, 0 if player else last.head)
    said = [
        (told.number, plain(told.document))
        for told in filter(None, [*snapshot.log, snapshot.reversal])
    ]
    asked = pending and plain(pending.prompt(viewer, campaign, whole=True))
    snapshot.stamp = _digest(snapshot.mark, said, asked, 0 if player else last.number)
    return snapshot


def _character_view(
    live_table: LiveTable, viewer: Viewer, name: str, shown: Json, clock: Json | None
) -> CharacterView:
    controls = live_table.campaign.game.controls()
    choices = controls.choices(live_table.campaign.cast[name]) if viewer.knows(name) else {}
    conditions = ["dead"] if "dead" in shown["conditions"] else shown["conditions"]
    return CharacterView(
        name,
        shown["side"],
        shown["pc"],
        shown["looks"],
        conditions,
        controls.gauges(shown),
        controls.figures(shown) | choices,
        shown.get(controls.reward),
        hidden=shown.get("hidden", False),
        absent=clock is not None and name not in clock["fighting"],
        down=bool({"out", "dead"}.intersection(conditions)),
        effects=[] if "dead" in conditions else effect_views(name, shown),
    )


def _track_step(shown: Json) -> TrackStep:
    acts = []
    for (squad, how), run in groupby(
        shown["acts"], lambda it: (it["squad"] or it["name"], it["how"])
    ):
        first, *rest = (each["name"] for each in run)
        acts.append(TrackEntry(f"{squad} \u00d7{len(rest) + 1}" if rest else first, first, how))
    return TrackStep(shown["label"], shown["now"], shown["past"], acts)

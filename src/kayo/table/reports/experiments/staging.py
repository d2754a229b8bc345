"""From a campaign, and a change to a copy of it, to an encounter that can be fought."""

from collections.abc import Sequence
from dataclasses import replace

from kayo.core.answers import Answers
from kayo.core.geometry.battle_map import Layout, blank_map
from kayo.core.geometry.cells import cell_name
from kayo.core.opaque import Sheet, Standing
from kayo.core.rounding import ceil_div
from kayo.errors import IllegalError, UnreadableError
from kayo.lab.encounter import BYSTANDER, Fighter
from kayo.lab.ground import FURTHEST, open_ground, starting_cells
from kayo.lab.workers import Encounter
from kayo.table.campaign import Campaign
from kayo.table.execution.context import LineContext
from kayo.table.execution.pending import RECORD
from kayo.table.execution.performing import perform
from kayo.table.execution.steps import ACT, Step
from kayo.table.history.changes import ChangeTracker
from kayo.table.history.entries import timeline
from kayo.table.table import Table, copy_of, do_for, open_campaign_of
from kayo.table.views.conduct import conduct_of
from kayo.table.views.status import clock_json
from kayo.table.views.visibility import Viewer

LONGEST_LIMIT = 1000

# Lines as the GM would type them, and steps for what no line can say.
Change = Sequence[str | Step]


class Stage:
    """A campaign as it stood. All the encounters that are made from it share their ground."""

    def __init__(self, table: Table, limit: int | None = None, distance: int = 0) -> None:
        open_campaign = open_campaign_of(table)
        with open_campaign.transaction(writing=False):
            campaign = open_campaign.tracker.campaign
            self.game, self.switches = campaign.game, campaign.switches()
            self.was_waiting = campaign.waiting is not None
            self._records = {**open_campaign.tracker.records(), RECORD: None}
            # Only a saved campaign has really rolled for who goes first.
            self._afresh = open_campaign.journal.database.path is None and _only_just_begun(table)
            clock = clock_json(campaign, Viewer())
            absent = [it for it in campaign.characters if clock and it not in clock["fighting"]]
        self._leaving = [Step("remove", {"names": absent})] if absent else []
        self.lab = self.game.lab()
        self.limit = self.lab.limit if limit is None else limit
        if not 1 <= self.limit <= LONGEST_LIMIT:
            raise UnreadableError(f"The limit is from 1 to {LONGEST_LIMIT:,} {self.lab.unit}.")
        self.fight_is_on = clock is not None
        self.as_it_stands = self.changed()  # nobody may change it
        self.cell_length = self.lab.cell_length(self.as_it_stands.state.switches)
        if not 0 <= distance <= FURTHEST * self.cell_length:
            raise UnreadableError(
                f"The distance is from 0 to {self.spoken(FURTHEST * self.cell_length)}, "
                f"not {distance:,}."
            )
        self.distance = distance
        least = int(self.game.map_rules.one_to_a_cell)
        self.apart = max(ceil_div(distance, self.cell_length), least)  # in cells
        self.on_open_ground = False
        self.allow_for(self.as_it_stands)

    def spoken(self, distance: int) -> str:
        return self.game.map_rules.spoken_distance(distance, self.as_it_stands.edition)

    def changed(self, change: Change = ()) -> Campaign:
        """A copy with that change, and only those who are in the fight. Nobody is placed yet."""
        with copy_of(self._records) as table:
            for each in (*self._leaving, *change):
                _carry_out(table, each)
            # Read afresh, copies share one sheet again, and so count as one kind of fighter.
            campaign = ChangeTracker(open_campaign_of(table).tracker.records()).campaign
        if self._afresh:
            self.lab.unstart(campaign.state)
        return campaign

    def allow_for(self, changed: Campaign) -> None:
        """If that needs open ground, every encounter that is made from now on has it."""
        sheets = (changed.cast[name].sheet for name in taking_part(changed))
        if changed.state.map is None and (self.distance or any(map(self.lab.needs_ground, sheets))):
            self.on_open_ground = True

    def campaign(self, change: Change = ()) -> Campaign:
        """With everybody in his place."""
        campaign = self.changed(change)
        state, rules = campaign.state, self.game.map_rules
        teams = list(self._teams(campaign).values())
        for who in campaign.cast.values():
            who.hidden = False  # whatever the players have yet to see will be in the fight
        if self.on_open_ground:
            state.map = blank_map(Layout(rules.grid, *open_ground(self.apart, len(teams))))
        if state.map is not None:
            cells = starting_cells(state.map, teams, state.places, self.apart, rules.one_to_a_cell)
            for name, cell in cells.items():
                step = Step("place", {"names": [name], "at": cell_name(cell)})
                perform(campaign, step, Answers(0, {}), Viewer())
        return campaign

    def _teams(self, campaign: Campaign) -> dict[str, list[str]]:
        """The sides keep their order through any change, since figures are the first side's."""
        teams: dict[str, list[str]] = {
            self.as_it_stands.cast[name].side: [] for name in taking_part(self.as_it_stands)
        }
        for name in taking_part(campaign):
            teams.setdefault(campaign.cast[name].side, []).append(name)
        return {side: names for side, names in teams.items() if names}

    def first_side(self) -> str:
        return next(iter(self._teams(self.as_it_stands)), "")

    def refuse_if_no_fight(self, campaign: Campaign) -> None:
        teams = self._teams(campaign)
        fighting = [
            side
            for side, names in teams.items()
            if any(campaign.seats[name].tactics != BYSTANDER for name in names)
        ]
        if len(fighting) < 2 and len(teams) < len(self._teams(self.as_it_stands)):
            raise IllegalError("That leaves nobody to fight; keep at least 1.")
        if len(fighting) < 2:
            raise IllegalError(
                "A fight needs two sides; add characters with `pc`, `npc` or `side=`."
            )
        if self.first_side() not in teams:
            raise IllegalError(f"The figures are for the {self.first_side()}; leave them somebody.")
        if "draw" in teams:
            raise IllegalError("A side cannot be called draw; `edit WHO side=` changes it.")

    def encounter(self, change: Change = ()) -> Encounter:
        campaign = self.campaign(change)
        self.refuse_if_no_fight(campaign)
        state, names = campaign.state, taking_part(campaign)
        leader = self._teams(campaign)[self.first_side()][0]
        names.sort(key=lambda name: name != leader)
        return Encounter(
            state.switches,
            [_fighter(campaign, name) for name in names],
            state.now,
            state.clock,
            self.limit,
            campaign.own_rules,
            state.map,
            dict(state.places),
            [_fighter(campaign, name) for name in state.places if name not in names],
        )


def _carry_out(table: Table, change: str | Step) -> None:
    def operation(context: LineContext) -> None:
        assert isinstance(change, Step)
        # What is only tried need not be a legal player character.
        step = replace(change, overruled=True)
        perform(context.campaign, step, context.ready(), context.viewer)
        context.keep(step)

    is_line = isinstance(change, str)
    reply = table.do(str(change)) if is_line else do_for(table, "", "(the lab)", operation)
    if not reply.ok:
        raise UnreadableError(reply.text)


def _fighter(campaign: Campaign, name: str) -> Fighter[Sheet, Standing]:
    who, conduct = campaign.cast[name], conduct_of(campaign, name)
    return Fighter(
        name, who.side, who.pc, who.squad, who.sheet, who.standing, conduct, who.is_object
    )


def taking_part(campaign: Campaign) -> list[str]:
    usual = set(campaign.usual_fighters())
    return [it for it in campaign.characters if campaign.state.clock is not None or it in usual]


def _only_just_begun(table: Table) -> bool:
    for change in timeline(open_campaign_of(table).journal):
        for step in reversed(change.played.steps):
            if step.kind == ACT and step.terms["verb"] not in ("set", "hurt", "levels", "award"):
                return bool(step.terms["verb"] == "fight")
    return False

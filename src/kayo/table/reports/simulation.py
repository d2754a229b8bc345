"""Running the simulator on a copy of a campaign."""

import os
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from kayo.core.answers import Answers
from kayo.core.geometry.battle_map import Layout, blank_map
from kayo.core.geometry.cells import cell_name
from kayo.core.json_data import Json
from kayo.core.opaque import Sheet, Standing
from kayo.core.rounding import ceil_div
from kayo.errors import IllegalError, UnreadableError
from kayo.games.own_rules.reading import number_key
from kayo.lab.encounter import BALANCED, BYSTANDER, KINDS_WEIGHED, Conduct, Fighter
from kayo.lab.ground import open_ground, starting_cells
from kayo.lab.statistics import comparison_of, outcome_of
from kayo.lab.workers import Encounter, Trial, recorded_fight, run
from kayo.table.campaign import Campaign
from kayo.table.execution.pending import RECORD
from kayo.table.execution.performing import perform
from kayo.table.execution.steps import ACT, action_step
from kayo.table.history.entries import Played, timeline
from kayo.table.language.names import Roster
from kayo.table.table import Table, copy_of, open_campaign_of
from kayo.table.views.status import clock_json, state_json
from kayo.table.views.visibility import Viewer
from kayo.text.documents import Document, Paragraph
from kayo.text.layout import plain
from kayo.text.spelling import exact, pick, quoted
from kayo.text.words import read_value, whole

MOST_FIGHTS = 10**9
MOST_VALUES = 50
LONGEST_LIMIT = 1000


@dataclass(frozen=True)
class Simulation:
    """The fields of `kayo sim --json`."""

    fights: int
    seed: int
    seconds: float
    wins: dict[str, float]
    interval: dict[str, list[float]]
    mean_length: float
    lengths: list[float]
    characters: dict[str, Json]
    unit: str
    assumed: list[str]
    interrupted: bool = False
    compare: dict[str, Json] = field(default_factory=dict)
    vary: dict[str, Json] = field(default_factory=dict)


class Experiments:
    """A campaign as it stands, and the variations on it that are to be fought."""

    def __init__(self, table: Table, limit: int | None = None, distance: int = 0) -> None:
        open_campaign = open_campaign_of(table)
        with open_campaign.transaction(writing=False):
            self.game = open_campaign.tracker.campaign.game
            self._switches = open_campaign.tracker.campaign.switches()
            self._was_waiting = open_campaign.tracker.campaign.waiting is not None
            self._records = {**open_campaign.tracker.records(), RECORD: None}
            # Only a saved campaign has really rolled for who goes first.
            self._afresh = open_campaign.journal.database.path is None and _only_just_begun(table)
        self.lab = self.game.lab()
        self.limit = self.lab.limit if limit is None else limit
        if not 1 <= self.limit <= LONGEST_LIMIT:
            raise UnreadableError(f"The limit is from 1 to {LONGEST_LIMIT:,} {self.lab.unit}.")
        self.distance = distance
        self.plain = Trial(self.lab.simulator, self.encounter(""))
        self.compared: dict[str, Trial] = {}
        self.varied: dict[str, Trial] = {}

    def campaign(self, line: str) -> Campaign:
        """A copy after that line, with only those who are in the fight."""
        with copy_of(self._records) as table:
            open_campaign = open_campaign_of(table)
            clock = clock_json(open_campaign.tracker.campaign, Viewer())
            others = [
                n
                for n in open_campaign.tracker.campaign.characters
                if clock and n not in clock["fighting"]
            ]
            for each in [line, *(f'remove "{name}"' for name in others)]:
                if not (reply := table.do(each)).ok:
                    raise UnreadableError(reply.text)
            for each in self._lines_that_place(open_campaign.tracker.campaign):
                if not (reply := table.do(each)).ok:
                    raise UnreadableError(reply.text)
        if self._afresh:
            self.lab.unstart(open_campaign.tracker.campaign.state)
        return open_campaign.tracker.campaign

    def encounter(self, line: str) -> Encounter:
        campaign = self.campaign(line)
        state = campaign.state
        taking_part = _taking_part(campaign)
        fighters = [self._fighter(campaign, name) for name in taking_part]
        scenery = [
            self._fighter(campaign, name) for name in state.places if name not in taking_part
        ]
        if len({it.side for it in fighters if it.conduct.style != BYSTANDER}) < 2:
            raise IllegalError(
                "A fight needs two sides; add characters with `pc`, `npc` or `side=`."
            )
        if any(it.side == "draw" for it in fighters):
            raise IllegalError("A side cannot be called draw; `edit WHO side=` changes it.")
        return Encounter(
            state.switches,
            fighters,
            state.now,
            state.clock,
            self.limit,
            campaign.own_rules,
            state.map,
            dict(state.places),
            scenery,
        )

    def _fighter(self, campaign: Campaign, name: str) -> Fighter[Sheet, Standing]:
        who, seat = campaign.cast[name], campaign.seats[name]
        spares = who.pc and not self.lab.heroes_kill(campaign.state.switches)
        conduct = Conduct(
            seat.tactics or BALANCED,
            spares if seat.no_kill is None else seat.no_kill,
            seat.flee,
            campaign.name_of(seat.target),
            seat.ambush,
        )
        return Fighter(
            name, who.side, who.pc, who.squad, who.sheet, who.standing, conduct, who.is_object
        )

    def _lines_that_place(self, campaign: Campaign) -> list[str]:
        """They put every fighter on the campaign's map, or else on open ground if it matters."""
        state, rules = campaign.state, self.game.map_rules
        fighters = [campaign.cast[name] for name in _taking_part(campaign)]
        matters = self.distance or any(self.lab.needs_ground(who.sheet) for who in fighters)
        if state.map is None and not matters:
            return []
        apart = ceil_div(self.distance, self.lab.cell_length(state.switches))
        apart = max(apart, int(rules.one_to_a_cell))
        columns, rows = open_ground(apart)
        battle_map = state.map or blank_map(Layout(rules.grid, columns, rows))
        sides = dict.fromkeys(who.side for who in fighters)
        teams = [[who.name for who in fighters if who.side == side] for side in sides]
        cells = starting_cells(battle_map, teams, state.places, apart, rules.one_to_a_cell)
        lines = [f'place "{name}" at={cell_name(cell)}' for name, cell in cells.items()]
        return lines if state.map else [f"map {rules.grid} {columns}x{rows}", *lines]

    def compare(self, wanted: str) -> None:
        declared = self._switches
        house = [name for name, switch in declared.items() if switch.house_rule]
        for typed in filter(None, map(str.strip, wanted.split(","))):
            for rule in house if typed.lower() == "all" else [pick(typed, declared, "rule")]:
                is_on = declared[rule].is_on(self.plain.encounter.switches)
                flipped = self.encounter(f"rule {rule} {'off' if is_on else 'on'}")
                on, off = (
                    (self.plain.encounter, flipped) if is_on else (flipped, self.plain.encounter)
                )
                self.compared[rule] = Trial(self.lab.simulator, on, off, rule)

    def vary(self, wanted: str) -> None:
        """`Wisp.dex=18,20,23`, `Agent.spd=2..5` or `stepped-sweep.miss=ends,continues`."""
        name, _, rest = wanted.partition("=")
        if (rule := exact(name, self._switches)) and (own := self._switches[rule].own):
            wanted = f"{rule}.{number_key(own, 'value') or 'value'}={rest}"
        typed = re.fullmatch(r'\s*"?([^=";#]+?)"?[.: ]([\w-]+)\s*=([^;#=]+)', wanted)
        if not typed:
            raise UnreadableError(
                f"{quoted(wanted)} should be like Wisp.dex=18,20,23 "
                "or stepped-sweep.miss=ends,continues."
            )
        subject, key, values = typed[1], typed[2], _values(typed[3])
        for value in values:
            varied = self.encounter(self._line_that_sets(subject, key, value))
            self.varied[f"{subject}.{key}={value}"] = Trial(
                self.lab.simulator, varied, self.plain.encounter
            )

    def _line_that_sets(self, subject: str, key: str, value: str) -> str:
        rule = exact(subject, self._switches)
        own = self._switches[rule].own if rule else None
        if rule and own is None:
            return f"rule {rule} {key}={value}"
        # A table's own rule may have a character's name.
        if own and (number_key(own, key) or not Roster(self.campaign("").cast).spells(subject)):
            return f"rule {rule} on {key}={value}"
        if key == "tactics":
            return f'tactics "{subject}" "{value}"'
        if key != "count":
            return f'edit "{subject}" {key}="{value}" !'
        squad = Roster(self.campaign("").cast).characters(subject)
        kept = read_value(f"The count of {subject}", value, whole(1, len(squad)))
        return "remove " + ",".join(f'"{name}"' for name in squad[kept:]) if squad[kept:] else ""

    def trials(self) -> list[Trial]:
        return [self.plain, *self.compared.values(), *self.varied.values()]

    def fight(
        self,
        fights: int,
        seed: int,
        jobs: int = 1,
        scheduler: str | None = None,
        progress: Callable[[int], None] = lambda done: None,
    ) -> Simulation:
        """Ctrl-C ends it early, with whatever is done."""
        if not 1 <= fights <= MOST_FIGHTS or not 1 <= jobs <= 256:
            raise UnreadableError(f"Fights run from 1 to {MOST_FIGHTS:,}, and jobs from 1 to 256.")
        began, interrupted = time.perf_counter(), False
        try:
            run(self.trials(), fights, seed, jobs, scheduler, progress)
        except KeyboardInterrupt:
            if not self.plain.fights:
                raise
            interrupted = True
        return Simulation(
            fights=self.plain.fights,
            seed=seed,
            seconds=round(time.perf_counter() - began, 3),
            unit=self.lab.unit,
            assumed=self._assumptions(),
            interrupted=interrupted,
            compare={rule: comparison_of(it) for rule, it in self.compared.items() if it.fights},
            vary={value: _variation(it) for value, it in self.varied.items() if it.fights},
            **outcome_of(self.plain),
        )

    def _assumptions(self) -> list[str]:
        cast = state_json(self.campaign(""), Viewer())["characters"]
        down = [name for name, it in cast.items() if {"out", "dead"} & set(it["conditions"])]
        styled = [
            f"{it.name} {it.conduct.style}"
            for it in self.plain.encounter.fighters
            if it.conduct.style != BALANCED
        ]
        notes = [
            "There is no map: everyone can reach everyone, with no range penalty.",
            f"Fighters know each other's numbers, and choose among up to "
            f"{KINDS_WEIGHED} kinds of foe.",
        ]
        if self._was_waiting:
            notes.append("The command that was waiting is withdrawn.")
        if down:
            notes.append(f"These begin the fight down: {', '.join(down)}.")
        exceptions = f", but for {', '.join(styled)}" if styled else ""
        return [
            *notes,
            f"Tactics are {BALANCED}{exceptions}.",
            *self.lab.assumed,
            f"After {self.limit} {self.lab.unit} it is a draw.",
        ]

    def replay(self, seed: int, number: int) -> tuple[Campaign, str]:
        """That fight, counting from 1, played again by the table itself with the same dice."""
        _, actions, rolls, winner = recorded_fight(
            self.lab.simulator, self.plain.encounter, seed, number - 1
        )
        campaign, answers, gm = self.campaign(""), Answers(0, {}), Viewer()
        answers.recorded, answers.recorded_only = rolls, True
        parts: list[Document | Paragraph] = []
        last_moment = ""
        for action in actions:
            moment = _moment_of_acting(campaign)
            if moment and moment != last_moment:
                parts.append(Paragraph(f"{moment}:"))
            last_moment, step = moment, action_step(campaign.game, action)
            perform(campaign, step, answers, gm)
            parts.append(Played(game=campaign.game.id, steps=[step]).narration(gm).indented(2))
        sides = self.plain.encounter.sides()
        ending = Paragraph("It is a draw." if winner < 0 else f"The {sides[winner]} win.")
        return campaign, plain(Document(*parts, ending))


def _taking_part(campaign: Campaign) -> list[str]:
    usual = campaign.usual_fighters()
    return [it for it in campaign.characters if campaign.state.clock is not None or it in usual]


def _moment_of_acting(campaign: Campaign) -> str:
    """Such as "Round 2". It is empty before a fight, and between one round and the next."""
    clock = clock_json(campaign, Viewer())
    if clock is None:
        return ""
    when, wanted, _ = campaign.game.views.moment(clock)
    return when if wanted else ""


def _only_just_begun(table: Table) -> bool:
    for change in timeline(open_campaign_of(table).journal):
        for step in reversed(change.played.steps):
            if step.kind == ACT and step.terms["verb"] not in ("set", "hurt", "levels", "award"):
                return bool(step.terms["verb"] == "fight")
    return False


def _values(typed: str) -> list[str]:
    values = list(dict.fromkeys(filter(None, map(str.strip, typed.replace('"', "").split(",")))))
    if span := re.fullmatch(r"(-?\d{1,9})\.\.(-?\d{1,9})", typed.strip()):
        values = [str(value) for value in range(int(span[1]), int(span[2]) + 1)[: MOST_VALUES + 1]]
    if not 1 <= len(values) <= MOST_VALUES:
        raise UnreadableError(f"Vary over 1 to {MOST_VALUES} values, as in 18,20,23 or 2..5.")
    return values


def _variation(trial: Trial) -> Json:
    found = comparison_of(trial)
    kept = {key: found[key] for key in ("difference", "interval", "in_play", "tested", "fights")}
    return {"wins": found["on"], "mean_length": found["length_on"], **kept}


def new_seed() -> int:
    return int.from_bytes(os.urandom(4))

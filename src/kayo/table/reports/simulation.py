"""Running the simulator on a copy of a campaign: the questions that can be asked of it."""

import os
from collections.abc import Callable

from kayo.errors import KayoError, UnreadableError
from kayo.lab.workers import Encounter, Trial, Workers
from kayo.table.campaign import Campaign
from kayo.table.reports.experiments.balancing import Balancing
from kayo.table.reports.experiments.fairness import (
    FAIR_WITHIN,
    even_share,
    levers_to_try,
)
from kayo.table.reports.experiments.findings import Simulation
from kayo.table.reports.experiments.levers import read_lever, read_values
from kayo.table.reports.experiments.replay import replay
from kayo.table.reports.experiments.running import Answered, Questions, Run
from kayo.table.reports.experiments.staging import Change, Stage
from kayo.table.table import Table
from kayo.text.spelling import pick, quoted

USUAL_FIGHTS = 2000
MOST_FIGHTS = 10**9


class Experiments:
    """A campaign as it stands, and the questions that are to be asked of it."""

    def __init__(self, table: Table, limit: int | None = None, distance: int = 0) -> None:
        self.stage = Stage(table, limit, distance)
        self._asked = Questions(Trial(self.stage.lab.simulator, self.stage.encounter()))
        self._changes: dict[str, Change] = {}  # of each value that is varied

    @property
    def plain(self) -> Trial:
        """The encounter as it stands."""
        return self._asked.plain

    def campaign(self, line: str = "") -> Campaign:
        """A copy after that line, with only those who are in the fight, each in his place."""
        return self.stage.campaign([line])

    def encounter(self, line: str = "") -> Encounter:
        return self.stage.encounter([line])

    def compare(self, wanted: str) -> None:
        declared = self.stage.switches
        house = [name for name, switch in declared.items() if switch.house_rule]
        for typed in filter(None, map(str.strip, wanted.split(","))):
            for rule in house if typed.lower() == "all" else [pick(typed, declared, "rule")]:
                self._asked.compared[rule] = self._on_against_off(rule)

    def _on_against_off(self, rule: str) -> Trial | None:
        switch, usual = self.stage.switches[rule], self.plain.encounter
        if not switch.acts_in_fights:
            return None
        is_on = switch.is_on(usual.switches)
        flipped = self.encounter(f"rule {rule} {'off' if is_on else 'on'}")
        on, off = (usual, flipped) if is_on else (flipped, usual)
        return Trial(self.plain.new_simulator, on, off, rule)

    def vary(self, wanted: str) -> None:
        """Such as `Wisp.dex=18,20,23`, `Agent.count=0..8` or `Pyre.bolt=10d6,12d6`."""
        what, equals, values = wanted.rpartition("=")
        if not equals:
            raise UnreadableError(
                f"{quoted(wanted)} should be like Wisp.dex=18,20,23 "
                "or stepped-sweep.miss=ends,continues."
            )
        lever = read_lever(self.stage, what)
        for value in read_values(lever, values):
            title = f"{lever.what}={value}"
            try:
                change = lever.change(value)
                self.stage.allow_for(self.stage.changed(change))
                self._share_the_ground()
                self._asked.varied[title] = self._against_plain(change)
                self._changes[title] = change
            except KayoError as error:
                raise UnreadableError(f"{quoted(title)} cannot be tried. {error}") from None

    def _against_plain(self, change: Change) -> Trial:
        return Trial(self.plain.new_simulator, self.stage.encounter(change), self.plain.encounter)

    def _share_the_ground(self) -> None:
        """Once one encounter needs open ground, those that were made without it are made again."""
        if self.stage.on_open_ground and self.plain.encounter.map is None:
            self._asked.plain = Trial(self.plain.new_simulator, self.stage.encounter())
            self._asked.compared = {
                rule: self._on_against_off(rule) for rule in self._asked.compared
            }
            self._asked.varied = {
                title: self._against_plain(it) for title, it in self._changes.items()
            }

    def balance(self, what: str, target: float = 0.5) -> None:
        """Search that, such as `Agent.count`, for the first side to win that share."""
        if "=" in what:
            raise UnreadableError(
                f"A search finds the value itself; leave it out of {quoted(what)}."
            )
        self._asked.balancings = [Balancing(self.stage, read_lever(self.stage, what), target)]
        self._asked.balancings[0].settle_the_ground()
        self._share_the_ground()

    def ask_if_fair(self) -> None:
        """Its levers are counts, attacks and abilities, none of which can change the ground."""
        even = even_share(self.plain.encounter)
        self._asked.asks_if_fair = True
        self._asked.balancings = [
            Balancing(self.stage, lever, even, draws_count=False, near=FAIR_WITHIN)
            for lever in levers_to_try(self.stage)
        ]

    def trials(self) -> list[Trial]:
        return [self.plain, *self._asked.pairs()]

    def fight(
        self,
        fights: int | None,
        seed: int,
        jobs: int = 1,
        scheduler: str | None = None,
        progress: Callable[[int], None] = lambda done: None,
        answered: Answered = lambda so_far: None,
    ) -> Simulation:
        """With `fights` of None it uses only as many as it needs, and tells `answered` as it goes.

        Ctrl-C ends it early, with whatever is done.
        """
        with Workers(jobs, scheduler, progress) as workers:
            return self.fight_with(workers, fights, seed, answered)

    def fairness(
        self, seed: int, jobs: int = 1, answered: Answered = lambda so_far: None
    ) -> Simulation:
        """Is tonight's fight fair? `answered` gets the first answer, and each sharper one."""
        self.ask_if_fair()
        return self.fight(None, seed, jobs, answered=answered)

    def fight_with(
        self, workers: Workers, fights: int | None, seed: int, answered: Answered
    ) -> Simulation:
        if fights is not None and not 1 <= fights <= MOST_FIGHTS:
            raise UnreadableError(f"Fights run from 1 to {MOST_FIGHTS:,}.")
        return Run(self.stage, self._asked, workers, fights, seed).answer(answered)

    def replay(self, seed: int, number: int) -> tuple[Campaign, str]:
        """That fight, counting from 1, played again by the table itself with the same dice."""
        campaign = self.campaign()
        return campaign, replay(campaign, self.plain, seed, number)


def new_seed() -> int:
    return int.from_bytes(os.urandom(4))

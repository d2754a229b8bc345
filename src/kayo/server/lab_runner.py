"""One simulation at a time, in processes of its own, so that play goes on meanwhile."""

import asyncio
import multiprocessing
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from multiprocessing.connection import Connection

from kayo.errors import IllegalError, KayoError
from kayo.lab.processes import exit_with_the_parent
from kayo.server.workers import PROCESSES
from kayo.store.journal import Rows
from kayo.table.history.records import kind_of
from kayo.table.reports.experiments.findings import Simulation
from kayo.table.table import copy_of

_SECONDS_BETWEEN_REPORTS = 0.4
_NO_PART_OF_A_FIGHT = ("draws", "note", "waiting")  # kinds of record


@dataclass(frozen=True)
class Experiment:
    fights: int | None = None  # None is as many as the question needs
    compare: str = ""
    vary: str = ""
    seed: int | None = None
    trying: str = ""  # a line that makes a rule, in the lab's copy of the campaign only
    distance: int = 0
    fair: bool = False
    balance: str = ""
    target: float = 0.5


@dataclass(frozen=True)
class LabRun:
    experiment: Experiment
    running: bool = True
    fights_done: int = 0
    fights_due: int = 0  # if that is known
    fault: str = ""
    simulation: Simulation | None = None  # while it is running, the answer so far
    charts: dict[str, list[str]] = field(default_factory=dict)


class _Reporter:
    """The lab's end of the pipe. It sends each LabRun, and any message stops the run."""

    def __init__(self, experiment: Experiment, pipe: Connection) -> None:
        self.run, self._pipe, self._sent_at = LabRun(experiment), pipe, time.monotonic()

    def send(self, run: LabRun) -> None:
        self.run, self._sent_at = run, time.monotonic()
        self._pipe.send(run)

    def answered(self, so_far: Simulation) -> None:
        self.send(replace(self.run, simulation=so_far))

    def progress(self, fights: int) -> None:
        self.run = replace(self.run, fights_done=self.run.fights_done + fights)
        if time.monotonic() > self._sent_at + _SECONDS_BETWEEN_REPORTS:
            self.send(self.run)
        self.stop_if_told()

    def stop_if_told(self) -> None:
        if self._pipe.poll():
            self._pipe.recv()
            raise KeyboardInterrupt


def _work(records: Rows, experiment: Experiment, pipe: Connection) -> None:
    exit_with_the_parent()
    # This process was spawned, but its own workers start sooner in the platform's usual way.
    multiprocessing.set_start_method(None, force=True)
    from kayo.lab.workers import Workers, cores
    from kayo.table.reports.simulation import Experiments, new_seed
    from kayo.table.reports.simulation_report import charts_of

    reporter = _Reporter(experiment, pipe)
    with Workers(cores(), None, reporter.progress, reporter.stop_if_told) as workers:
        try:
            with copy_of(records) as table:
                if experiment.trying and not (made := table.do(experiment.trying)).ok:
                    raise IllegalError(made.text)
                study = Experiments(table, distance=experiment.distance)
            study.compare(experiment.compare)
            if experiment.vary:
                study.vary(experiment.vary)
            if experiment.balance:
                study.balance(experiment.balance, experiment.target)
            if experiment.fair:
                study.ask_if_fair()
            if experiment.fights and not experiment.balance:
                due = experiment.fights * len(study.trials())
                reporter.run = replace(reporter.run, fights_due=due)
            seed = new_seed() if experiment.seed is None else experiment.seed
            found = study.fight_with(workers, experiment.fights, seed, reporter.answered)
            reporter.answered(found)
            last = LabRun(experiment, False, simulation=found, charts=charts_of(found))
        except KayoError as error:
            last = LabRun(experiment, False, fault=str(error))
        except KeyboardInterrupt:
            last = LabRun(experiment, False, fault="It was stopped before any fight was over.")
        reporter.send(last)
        if last.simulation is None or last.simulation.interrupted:
            os._exit(0)  # the workers go with this process, even in the middle of a long fight


def _bearing_on_a_fight(records: Rows) -> Rows:
    return {key: it for key, it in records.items() if kind_of(key) not in _NO_PART_OF_A_FIGHT}


class LabRunner:
    def __init__(self, changed: Callable[[], None]) -> None:
        self.findings: LabRun | None = None
        self._changed = changed
        self._fought: Rows = {}

    def start(self, records: Rows, experiment: Experiment) -> None:
        if self.findings is not None and self.findings.running:
            raise IllegalError("The lab is busy; wait for it, or stop it on its page.")
        self._pipe, theirs = PROCESSES.Pipe()
        PROCESSES.Process(target=_work, args=(dict(records), experiment, theirs)).start()
        theirs.close()
        self.findings, self._fought = LabRun(experiment), _bearing_on_a_fight(records)
        self._following = asyncio.create_task(self._follow(self.findings))

    def last_distance(self) -> int:
        """For a run that is started from a page with no field for it."""
        return self.findings.experiment.distance if self.findings and not self.findings.fault else 0

    def is_old(self, records: Rows) -> bool:
        """Whether the cast, the rules or the map differ from those of the latest run."""
        return self.findings is not None and _bearing_on_a_fight(records) != self._fought

    def stop(self) -> None:
        if self.findings is not None and self.findings.running:
            with suppress(OSError):
                self._pipe.send(None)

    async def _follow(self, findings: LabRun) -> None:
        with self._pipe:
            while findings.running:
                await asyncio.sleep(_SECONDS_BETWEEN_REPORTS / 4)
                while findings.running and (newer := self._received(findings.experiment)):
                    self.findings = findings = newer
                    self._changed()

    def _received(self, experiment: Experiment) -> LabRun | None:
        try:
            findings: LabRun | None = self._pipe.recv() if self._pipe.poll() else None
        except (EOFError, OSError):
            fault = "The lab's process was stopped; run it again."
            return LabRun(experiment, running=False, fault=fault)
        return findings

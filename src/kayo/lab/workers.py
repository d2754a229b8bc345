"""Sharing fights out among workers. The totals are the same however they are shared."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple, Self

from kayo.core.actions import BaseAction
from kayo.core.answers import Roll
from kayo.core.opaque import Clock, Sheet, Standing, Switches
from kayo.core.rounding import ceil_div, clamp
from kayo.errors import KayoError, UnreadableError
from kayo.lab import encounter as encounters
from kayo.lab import simulator as simulators
from kayo.lab.dice import FightDice
from kayo.lab.fights import fight_many, fight_pairs

Encounter = encounters.Encounter[Switches, Sheet, Standing, Clock]
Simulator = simulators.Simulator[Switches, Sheet, Standing, Clock, BaseAction]
NewSimulator = Callable[[Encounter], Simulator]
Counts = dict[str, list[int]]
_MOST_ON_WINDOWS = 61  # workers; ProcessPoolExecutor refuses more there
MOST_JOBS = 256
_SECONDS_A_BATCH = 0.4  # so that progress is seen, and Stop is prompt, however slow a fight is
_MOST_GROWTH = 4  # from one batch's size to the next
_SIMULATORS_KEPT = 80
_simulators: dict[str, Simulator] = {}


@dataclass
class Trial:
    """One encounter to be fought, or two to be fought on the same dice."""

    new_simulator: NewSimulator
    encounter: Encounter
    other: Encounter | None = None
    switch: str = ""  # the house rule that is on in `encounter` and off in `other`
    fights: int = 0  # done so far
    counts: Counts = field(default_factory=dict)
    batch_size: int = 1

    def add(self, fights: int, counts: Counts) -> None:
        added = {
            key: [sum(pair) for pair in zip(new, self.counts.get(key, [0] * len(new)), strict=True)]
            for key, new in counts.items()
        }
        self.fights, self.counts = self.fights + fights, self.counts | added

    def clear(self) -> None:
        self.fights, self.counts = 0, {}


@contextmanager
def _borrowed(new_simulator: NewSimulator, encounter: Encounter) -> Iterator[Simulator]:
    """A cached simulator, whose plans are already made. It leaves the cache while in use."""
    simulator = _simulators.pop(encounter.key, None) or new_simulator(encounter)
    yield simulator
    _simulators[encounter.key] = simulator
    for stale in list(_simulators)[:-_SIMULATORS_KEPT]:
        _simulators.pop(stale, None)


class _Batch(NamedTuple):
    new_simulator: NewSimulator
    encounter: Encounter
    other: Encounter | None
    switch: str
    seed: int
    first: int
    fights: int


def _fight(batch: _Batch) -> tuple[Counts, float]:
    """The counts, and the seconds that they took."""
    began, which = time.perf_counter(), (batch.seed, batch.first, batch.fights)
    with _borrowed(batch.new_simulator, batch.encounter) as simulator:
        if batch.other is None:
            counts = fight_many(simulator, *which)
        else:
            with _borrowed(batch.new_simulator, batch.other) as second:
                counts = fight_pairs(simulator, second, batch.switch, *which)
    return counts, time.perf_counter() - began


def recorded_fight(
    new_simulator: NewSimulator, encounter: Encounter, seed: int, number: int
) -> tuple[Simulator, list[tuple[BaseAction, list[Roll]]], int]:
    """Fights one fight again. Returns the simulator, each action with its rolls, and the winner."""
    record: list[tuple[BaseAction, list[Roll]]] = []
    with _borrowed(new_simulator, encounter) as simulator:
        simulator.record = record
        winner = simulator.fight(FightDice(seed), number)
        simulator.record = None
    return simulator, record, winner


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _executor(jobs: int, scheduler: str | None) -> Iterator[tuple[Executor, int]]:
    if scheduler is None:
        from concurrent.futures import ProcessPoolExecutor

        from kayo.lab.processes import exit_with_the_parent

        if sys.platform == "win32":
            jobs = min(jobs, _MOST_ON_WINDOWS)
        pool = ProcessPoolExecutor(jobs, initializer=exit_with_the_parent)
        try:
            yield pool, jobs
        finally:
            pool.shutdown(cancel_futures=True)
        return
    try:
        from distributed import Client  # it is an optional extra

        client = Client(scheduler, timeout=10, set_as_default=False)
    except ImportError:
        from kayo.lab.installation import install_command  # slow to import

        raise KayoError(f"--scheduler needs Dask: {install_command('dask[distributed]')}") from None
    except (OSError, ValueError) as error:
        raise KayoError(f"No Dask scheduler answers at {scheduler} ({error}).") from None
    with client:
        if not (threads := sum(client.nthreads().values())):
            raise KayoError(f"The Dask scheduler at {scheduler} has no workers; start some.")
        yield client.get_executor(pure=False), threads


class Workers:
    """One pool for all of a question, since a worker is slow to warm up on an encounter."""

    def __init__(
        self,
        jobs: int,
        scheduler: str | None = None,
        progress: Callable[[int], None] = lambda done: None,
        waiting: Callable[[], None] = lambda: None,
    ) -> None:
        """`progress` is told of each batch, and `waiting` is called while none comes in."""
        if not 1 <= jobs <= MOST_JOBS:
            raise UnreadableError(f"Jobs run from 1 to {MOST_JOBS}.")
        self._jobs, self._scheduler = jobs, scheduler
        self._progress, self._waiting = progress, waiting
        self._stack = ExitStack()
        self._executor: Executor | None = None

    def __enter__(self) -> Self:
        if self._jobs > 1 or self._scheduler is not None:
            pool = _executor(self._jobs, self._scheduler)
            self._executor, self._jobs = self._stack.enter_context(pool)
        return self

    def __exit__(self, *error: object) -> None:
        self._stack.close()

    def run(self, trials: list[Trial], fights: int, seed: int) -> None:
        """Brings each trial up to so many fights.

        They are added as they come in, so that an interrupted run has what was done.
        """
        batches = self._batches(trials, fights, seed)
        if self._executor is None:
            for trial, batch in batches:
                self._add(trial, batch.fights, *_fight(batch))
            return
        running: dict[Future[tuple[Counts, float]], tuple[Trial, int]] = {}
        try:
            while True:
                for trial, batch in islice(batches, 2 * self._jobs - len(running)):
                    running[self._executor.submit(_fight, batch)] = trial, batch.fights
                if not running:
                    return
                done = wait(running, _SECONDS_A_BATCH / 2, FIRST_COMPLETED).done
                for future in done:
                    self._add(*running.pop(future), *future.result())
                self._waiting()
        except BrokenExecutor:
            raise KayoError("A worker was stopped; try again with fewer --jobs.") from None

    def _batches(
        self, trials: list[Trial], fights: int, seed: int
    ) -> Iterator[tuple[Trial, _Batch]]:
        """The trials keep abreast, and batches shrink near the end so that no worker is idle."""
        sent = [trial.fights for trial in trials]
        while (first := min(sent, default=fights)) < fights:
            at = sent.index(first)
            trial, left = trials[at], sum(max(0, fights - it) for it in sent)
            count = min(trial.batch_size, fights - first, ceil_div(left, 2 * self._jobs))
            sent[at] += count
            pair = trial.encounter, trial.other
            yield trial, _Batch(trial.new_simulator, *pair, trial.switch, seed, first, count)

    def _add(self, trial: Trial, fights: int, counts: Counts, seconds: float) -> None:
        trial.add(fights, counts)
        in_time = int(fights * _SECONDS_A_BATCH / max(seconds, 1e-6))
        trial.batch_size = clamp(in_time, 1, _MOST_GROWTH * trial.batch_size)
        self._progress(fights)

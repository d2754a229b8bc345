"""Sharing fights out among workers. The totals are the same however they are shared."""

import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice

from kayo.core.actions import BaseAction
from kayo.core.answers import Roll
from kayo.core.opaque import Clock, Sheet, Standing, Switches
from kayo.core.rounding import clamp
from kayo.errors import KayoError
from kayo.lab import encounter as encounters
from kayo.lab import simulator as simulators
from kayo.lab.dice import FightDice
from kayo.lab.fights import fight_many, fight_pairs

Encounter = encounters.Encounter[Switches, Sheet, Standing, Clock]
Simulator = simulators.Simulator[Switches, Sheet, Standing, Clock, BaseAction]
NewSimulator = Callable[[Encounter], Simulator]
Counts = dict[str, list[int]]
_MOST_ON_WINDOWS = 61  # workers; ProcessPoolExecutor refuses more there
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

    def add(self, fights: int, counts: Counts) -> None:
        added = {
            key: [sum(pair) for pair in zip(new, self.counts.get(key, [0] * len(new)), strict=True)]
            for key, new in counts.items()
        }
        self.fights, self.counts = self.fights + fights, self.counts | added


@contextmanager
def _borrowed(new_simulator: NewSimulator, encounter: Encounter) -> Iterator[Simulator]:
    """A cached simulator, whose plans are already made. It leaves the cache while in use."""
    simulator = _simulators.pop(encounter.key, None) or new_simulator(encounter)
    yield simulator
    _simulators[encounter.key] = simulator
    for stale in list(_simulators)[:-_SIMULATORS_KEPT]:
        _simulators.pop(stale, None)


def _batch(
    new_simulator: NewSimulator,
    encounter: Encounter,
    other: Encounter | None,
    switch: str,
    seed: int,
    first: int,
    count: int,
) -> Counts:
    with _borrowed(new_simulator, encounter) as simulator:
        if other is None:
            return fight_many(simulator, seed, first, count)
        with _borrowed(new_simulator, other) as second:
            return fight_pairs(simulator, second, switch, seed, first, count)


def recorded_fight(
    new_simulator: NewSimulator, encounter: Encounter, seed: int, number: int
) -> tuple[Simulator, list[BaseAction], list[Roll], int]:
    """Fights one fight again. Returns the simulator, the actions, the rolls and the winner."""
    dice, actions = FightDice(seed), list[BaseAction]()
    dice.log = []
    with _borrowed(new_simulator, encounter) as simulator:
        simulator.actions = actions
        winner = simulator.fight(dice, number)
        simulator.actions = None
    return simulator, actions, dice.log, winner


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


def run(
    trials: list[Trial],
    fights: int,
    seed: int,
    jobs: int,
    scheduler: str | None = None,
    progress: Callable[[int], None] = lambda done: None,
) -> None:
    """Adds to each trial as its fights come in, so that an interrupted run has what was done."""
    crowd = max(len(trial.encounter.fighters) for trial in trials)
    size = clamp(fights // (4 * jobs), 1, max(1, 1000 // crowd))
    batches = (
        (
            trial,
            (
                trial.new_simulator,
                trial.encounter,
                trial.other,
                trial.switch,
                seed,
                first,
                min(size, fights - first),
            ),
        )
        for first in range(0, fights, size)
        for trial in trials
    )
    if jobs == 1 and scheduler is None:
        for trial, arguments in batches:
            trial.add(arguments[-1], _batch(*arguments))
            progress(arguments[-1])
        return
    running: dict[Future[Counts], tuple[Trial, int]] = {}
    with _executor(jobs, scheduler) as (executor, workers):
        while True:
            for trial, arguments in islice(batches, 2 * workers - len(running)):
                running[executor.submit(_batch, *arguments)] = trial, arguments[-1]
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                trial, count = running.pop(future)
                try:
                    trial.add(count, future.result())
                except BrokenExecutor:
                    raise KayoError("A worker was stopped; try again with fewer --jobs.") from None
                progress(count)

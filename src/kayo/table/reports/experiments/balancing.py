"""Searching one lever for the value at which the first side wins a given share of its fights."""

from bisect import bisect_left
from functools import cached_property

from kayo.core.generator import stream
from kayo.core.json_data import Json
from kayo.errors import KayoError, UnreadableError
from kayo.lab.search import Found, Search
from kayo.lab.statistics import share_interval
from kayo.lab.workers import Trial, Workers
from kayo.table.reports.experiments.levers import Lever
from kayo.table.reports.experiments.staging import Stage

NEAR = 0.05  # a share that is within this of the target has reached it


class Balancing:
    def __init__(
        self,
        stage: Stage,
        lever: Lever,
        target: float,
        draws_count: bool = True,
        near: float = NEAR,
    ) -> None:
        """Unless `draws_count`, the target is a share of the fights that somebody wins."""
        if not 0 < target < 1:
            raise UnreadableError("The target is a share between 0 and 1, such as 0.7 or 70%.")
        if not lever.row:
            raise UnreadableError(
                f"{lever.what} is not an amount. A search needs a count, a whole number, a rank "
                "or dice; `--vary` tries anything else."
            )
        self._stage, self.lever, self.target = stage, lever, target
        self._draws_count, self._near = draws_count, near
        self._trials: dict[int, Trial] = {}

    @cached_property
    def row(self) -> tuple[str, ...]:
        """Without the values at either end that the rules refuse, such as SPD 13."""
        row, start = self.lever.row, self.lever.row.index(self.lever.value)
        self._stage.changed(self.lever.change(self.lever.value))  # so that its own fault is told
        first = (
            0
            if self._is_allowed(row[0])
            else bisect_left(row, True, 1, start, key=self._is_allowed)
        )
        if self._is_allowed(row[-1]):
            return row[first:]
        end = bisect_left(row, True, start + 1, key=lambda it: not self._is_allowed(it))
        return row[first:end]

    def _is_allowed(self, value: str) -> bool:
        try:
            self._stage.refuse_if_no_fight(self._stage.changed(self.lever.change(value)))
        except KayoError:
            return False
        return True

    def settle_the_ground(self) -> None:
        for value in (self.row[0], self.row[-1]):
            self._stage.allow_for(self._stage.changed(self.lever.change(value)))

    def _trial(self, place: int) -> Trial:
        if place not in self._trials:
            encounter = self._stage.encounter(self.lever.change(self.row[place]))
            self._trials[place] = Trial(self._stage.lab.simulator, encounter)
        return self._trials[place]

    def _score(self, trial: Trial) -> tuple[int, int]:
        wins = trial.counts["wins"]
        return wins[0], trial.fights - (0 if self._draws_count else wins[-1])

    def search(self, workers: Workers, seed: int, most: int, plain: Trial) -> Found:
        """Every value is fought on the same dice. `plain` is the encounter as it stands."""
        start, side = self.row.index(self.lever.value), self.lever.side
        # A rule that is off, or a group whose numbers differ, is changed even by its own value.
        own = self._stage.changed(self.lever.change(self.lever.value))
        self._trials = {start: plain} if own.parts() == self._stage.as_it_stands.parts() else {}

        def measure(place: int, fights: int) -> tuple[int, int]:
            workers.run([self._trial(place)], fights, seed)
            return self._score(self._trial(place))

        slope = 0 if not side else 1 if side == self._stage.first_side() else -1
        search = Search(measure, len(self.row), self.target, most)
        return search.run(start, max(1, start // 4), slope)

    def measured(self, found: Found, workers: Workers, seed: int, fights: int) -> Json:
        """The value that was found, on fights that had no part in choosing it."""
        chosen = self._trial(found.place)
        fresh = Trial(chosen.new_simulator, chosen.encounter, batch_size=chosen.batch_size)
        workers.run([fresh], fights, stream(seed, "fresh").next())
        wins, counted = self._score(fresh)
        low, high = share_interval(wins, max(1, counted))
        is_near = abs(wins / max(1, counted) - self.target) <= self._near
        # On a few fights an interval holds almost any target.
        is_close = abs(wins / max(1, counted) - self.target) <= 2 * NEAR
        return {
            "what": self.lever.what,
            "title": self.lever.title,
            "target": self.target,
            "was": _plain_value(self.lever.value),
            "value": _plain_value(self.row[found.place]),
            "wins": wins / fights,
            "interval": share_interval(wins, fights),
            "fights": fights,
            "reached": bool(counted)
            and (is_near or (found.in_range and is_close and low <= self.target <= high)),
            "in_range": found.in_range,
            "matters": found.matters,
            "tried": [self._tried(place) for place in found.shares],
        }

    def _tried(self, place: int) -> Json:
        trial = self._trials[place]
        wins = trial.counts["wins"][0] / trial.fights
        return {"value": _plain_value(self.row[place]), "wins": wins, "fights": trial.fights}


def _plain_value(value: str) -> int | str:
    return int(value) if value.removeprefix("-").isdecimal() else value

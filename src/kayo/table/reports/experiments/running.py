"""Fighting as often as the questions need, and gathering the answers."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from kayo.core.json_data import Json
from kayo.lab.looks import LOOKS, WIDENED, is_difference_known, is_share_known
from kayo.lab.search import Found
from kayo.lab.statistics import USUAL, comparison_of, outcome_of
from kayo.lab.workers import Trial, Workers
from kayo.table.reports.experiments.assumptions import assumptions
from kayo.table.reports.experiments.balancing import Balancing
from kayo.table.reports.experiments.fairness import (
    EVEN,
    FAIR_WITHIN,
    STALEMATE,
    even_share,
    judgement,
)
from kayo.table.reports.experiments.findings import Simulation
from kayo.table.reports.experiments.staging import Stage
from kayo.table.reports.experiments.verdicts import summary

# The most fights at one value of a search, and the fresh ones at the value that it finds.
_TO_BALANCE = 768, 400
_TO_MAKE_FAIR = 192, 200
_AS_BACKGROUND = 96  # fights of the encounter itself, when the question is about a change to it
_AS_NEEDED = (
    "There are only as many fights as the question needs, so intervals are widened to allow for "
    "stopping early."
)

Answered = Callable[[Simulation], None]


@dataclass
class Questions:
    plain: Trial  # the encounter as it stands
    compared: dict[str, Trial | None] = field(default_factory=dict)  # None if it cannot act
    varied: dict[str, Trial] = field(default_factory=dict)
    balancings: list[Balancing] = field(default_factory=list)  # tried in turn, until one serves
    asks_if_fair: bool = False

    def pairs(self) -> list[Trial]:
        return [*filter(None, self.compared.values()), *self.varied.values()]


class Run:
    def __init__(
        self, stage: Stage, asked: Questions, workers: Workers, fights: int | None, seed: int
    ) -> None:
        """With `fights` of None, it uses only as many as it needs."""
        self._asked, self._workers, self._fights, self._seed = asked, workers, fights, seed
        self._began = time.perf_counter()
        self._z = WIDENED if fights is None else USUAL
        self._unit = stage.lab.unit
        self._assumed = assumptions(stage) + ([_AS_NEEDED] if fights is None else [])
        fighters = asked.plain.encounter.fighters
        self._unused = {it.name: stage.lab.unused(it.sheet) for it in fighters}
        self._balance: Json = {}
        self._levers_tried: list[str] = []

    def answer(self, answered: Answered) -> Simulation:
        """Ctrl-C ends it early, with whatever is done."""
        asked = self._asked
        for trial in (asked.plain, *asked.pairs()):
            trial.clear()
        try:
            self._fight(answered, until_uneven=asked.asks_if_fair)
            verdict = judgement(asked.plain, self._z)["verdict"] if asked.asks_if_fair else ""
            if asked.balancings and verdict not in (EVEN, STALEMATE):
                self._search()
                answered(self._findings())
                self._fight(answered, until_uneven=False)
        except KeyboardInterrupt:
            if not asked.plain.fights:
                raise
            return replace(self._findings(), interrupted=True)
        return self._findings()

    def _fight(self, answered: Answered, until_uneven: bool) -> None:
        """The GM is kept waiting for no sharper figure while he needs to know what to change."""
        plain, pairs = self._asked.plain, self._asked.pairs()
        if self._fights is not None:
            self._workers.run([plain, *pairs], self._fights, self._seed)
            return
        for look in LOOKS:
            due = [it for it in pairs if not it.fights or not _is_known(it)]
            if not due and (self._is_sharp() or (until_uneven and self._is_surely_uneven())):
                return
            if any(it.fights < look for it in (plain, *due)):
                self._workers.run([plain, *due], look, self._seed)
                answered(self._findings())

    def _is_sharp(self) -> bool:
        """Whether the encounter as it stands has been fought enough."""
        asked, plain = self._asked, self._asked.plain
        if asked.pairs() or (asked.balancings and not asked.asks_if_fair):
            return plain.fights >= _AS_BACKGROUND
        return bool(plain.fights) and is_share_known(plain.counts["wins"][0], plain.fights)

    def _is_surely_uneven(self) -> bool:
        plain = self._asked.plain
        found = judgement(plain, self._z) if plain.fights else {"sure": False}
        return bool(found["sure"]) and found["verdict"] != EVEN

    def _search(self) -> None:
        asked = self._asked
        most, fresh = _TO_MAKE_FAIR if asked.asks_if_fair else _TO_BALANCE
        searched: list[tuple[float, Balancing, Found]] = []
        for it in asked.balancings:
            # The search may need more fights of the encounter itself than were asked for.
            plain = (
                asked.plain if self._fights is None else replace(asked.plain, fights=0, counts={})
            )
            found = it.search(self._workers, self._seed, most, plain)
            miss = abs(found.shares[found.place] - it.target)
            searched.append((miss, it, found))
            self._levers_tried.append(it.lever.title)
            if miss <= FAIR_WITHIN:
                break
        _, best, found = min(searched, key=lambda it: it[0])
        self._balance = best.measured(found, self._workers, self._seed, self._fights or fresh)

    def _findings(self) -> Simulation:
        asked, z = self._asked, self._z
        outcome = outcome_of(asked.plain, z)
        fair = judgement(asked.plain, z) | {
            "target": even_share(asked.plain.encounter),
            "levers": list(self._levers_tried),
        }
        found = Simulation(
            fights=asked.plain.fights,
            seed=self._seed,
            seconds=round(time.perf_counter() - self._began, 3),
            unit=self._unit,
            assumed=self._assumed,
            compare={
                rule: comparison_of(it, z) | {"acts_in_fights": True} if it else _idle(outcome)
                for rule, it in asked.compared.items()
                if it is None or it.fights
            },
            vary={value: _variation(it, z) for value, it in asked.varied.items() if it.fights},
            unused=self._unused,
            balance=self._balance,
            fair=fair if asked.asks_if_fair else {},
            **outcome,
        )
        return replace(found, summary=summary(found))


def _is_known(pair: Trial) -> bool:
    _, lost, gained, _ = pair.counts["won"]
    return is_difference_known(gained, lost, pair.fights)


def _idle(outcome: Json) -> Json:
    """The comparison of a rule that cannot act in a fight, which needs no fights."""
    share, length = next(iter(outcome["wins"].values())), outcome["mean_length"]
    return {
        "on": share,
        "off": share,
        "difference": 0.0,
        "interval": [0.0, 0.0],
        "in_play": 0.0,
        "tested": False,
        "length_on": length,
        "length_off": length,
        "fights": 0,
        "acts_in_fights": False,
    }


def _variation(trial: Trial, z: float) -> Json:
    found = comparison_of(trial, z)
    kept = {key: found[key] for key in ("difference", "interval", "in_play", "tested", "fights")}
    return {"wins": found["on"], "mean_length": found["length_on"], **kept}

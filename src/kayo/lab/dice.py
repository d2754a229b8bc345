"""The dice of simulated fights, and those with which a fighter tries a choice out."""

from typing import Final

from kayo.core.answers import Roll
from kayo.core.dice import Dice, Reading, Throw
from kayo.core.generator import Generator, RollByRoll, stream

_DICE_THROWN_FOR_EACH_SAMPLE: Final = 120


class _Stream:
    def __init__(self, key: int) -> None:
        self.key = key
        self.fight = -1
        self.generator = RollByRoll(0)


class FightDice(Dice):
    """Each fight, roller and purpose has its own stream, so paired fights stay in step."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._streams: dict[str, dict[str, _Stream]] = {}
        self.fight = 0
        self.log: list[Roll] | None = None

    def roll(self, purpose: str, roller: str, throw: Throw) -> Reading:
        own = self._streams.get(roller)
        if own is None:
            own = self._streams[roller] = {}
        source = own.get(purpose)
        if source is None:
            source = own[purpose] = _Stream(stream(self._seed, f"{roller}/{purpose}").next() >> 3)
        generator = source.generator
        if source.fight != self.fight:
            source.fight = self.fight
            generator.restart(source.key, self.fight)
        generator.begin_roll()
        reading = throw.roll(generator)
        if self.log is not None and throw.size:
            self.log.append(Roll(roller, purpose, throw.label(), list(reading)[: throw.numbers]))
        return reading


_SPREADS: Final[dict[str, list[Reading]]] = {}
_ORDERS: Final[dict[str, list[int]]] = {}


class SampleDice(Dice):
    """Over all the samples, each roll takes readings that are spread evenly from low to high.

    That is a Latin hypercube. It needs far fewer samples than chance would, and it is the same
    for every choice, so that more dice never look worse by luck.
    """

    def __init__(self, samples: int) -> None:
        self.samples = samples
        self._sample = 0
        self._rolled: dict[str, int] = {}

    def begin(self, sample: int) -> None:
        self._sample = sample
        self._rolled.clear()

    def roll(self, purpose: str, roller: str, throw: Throw) -> Reading:
        earlier = self._rolled.get(purpose, 0)
        self._rolled[purpose] = earlier + 1
        place = _order(f"{purpose}/{earlier}/{self.samples}", self.samples)[self._sample]
        return _spread(throw, self.samples)[place]


def _order(name: str, samples: int) -> list[int]:
    order = _ORDERS.get(name)
    if order is None:
        generator = stream(0, name)
        shuffled = sorted([(generator.next(), at) for at in range(samples)])
        order = _ORDERS[name] = [at for _, at in shuffled]
    return order


def _spread(throw: Throw, samples: int) -> list[Reading]:
    """The middle reading of each equal part of many throws, in order of size."""
    name = f"{throw.label()}/{throw.numbers}/{samples}"
    spread = _SPREADS.get(name)
    if spread is None:
        generator = Generator(0)
        each = max(5, _DICE_THROWN_FOR_EACH_SAMPLE // max(1, throw.size))
        thrown = sorted([throw.roll(generator) for _ in range(each * samples)])
        spread = _SPREADS[name] = thrown[each // 2 :: each]
    return spread

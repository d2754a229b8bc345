"""The exact ways in which Hero dice fall."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from math import comb

from kayo.core.dice import Reading, Throw, Total
from kayo.games.hero.rules.dice_pools import COUNT, HALF_DIE, SUM, PoolThrow, body_of
from kayo.lab.enumeration import refuse_many_dice, sums


def least_stun(dice: int, body: int) -> int:
    """The lowest total of a roll with that much BODY: twos, and as few sixes as it takes."""
    sixes = max(0, body - dice)
    return dice + 5 * sixes + (body - 2 * sixes)


def stun_and_body(dice: int) -> dict[Reading, int]:
    """Counted by how many ones and sixes there are, since the other faces all do 1 BODY."""
    ways: dict[Reading, int] = {}
    for body in range(2 * dice + 1):
        row = [0] * (6 * dice + 1)
        for sixes in range(max(0, body - dice), body // 2 + 1):
            middling = body - 2 * sixes
            orders = comb(dice, sixes) * comb(dice - sixes, middling)
            lowest = dice + 5 * sixes + middling
            for stun, count in enumerate(sums(middling, 4), lowest):
                row[stun] += orders * count
        ways |= {(stun, body): count for stun, count in enumerate(row) if count}
    return ways


@lru_cache(maxsize=256)
def body_counts(dice: int) -> tuple[int, ...]:
    """The ways to roll each amount of BODY, from 0 up."""
    if not dice:
        return (1,)
    fewer, counts = body_counts(dice - 1), [0] * (2 * dice + 1)
    for more, faces in Counter(body_of(face) for face in range(1, 7)).items():
        for body, ways in enumerate(fewer, more):
            counts[body] += ways * faces
    return tuple(counts)


@lru_cache(maxsize=64)
def _pool_ways(dice: int, half: bool, pips: int, reading: str) -> dict[Reading, int]:
    ways: dict[Reading, int] = defaultdict(int)
    extras = Counter(HALF_DIE if half else [(0, 0)])
    for (whole_total, whole_count), count in stun_and_body(dice).items():
        for (half_total, half_count), faces in extras.items():
            total, body = whole_total + half_total + pips, whole_count + half_count
            read = (body, 0) if reading == COUNT else (total, 0 if reading == SUM else body)
            ways[read] += count * faces
    return dict(ways)


def ways_of(purpose: str, throw: Throw) -> Mapping[Reading, int]:
    refuse_many_dice(throw.size)
    if isinstance(throw, PoolThrow):
        return _pool_ways(throw.pool.dice, throw.pool.half, throw.pool.pips, throw.reading)
    assert isinstance(throw, Total)
    return {(total, 0): n for total, n in enumerate(sums(throw.size, throw.sides), throw.size)}

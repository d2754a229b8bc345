"""The stopping rule and the search, on made-up chances that are known."""

from collections import defaultdict
from math import comb, exp
from random import Random

import pytest

from kayo.lab.looks import LOOKS, WIDENED, is_difference_known, is_share_known
from kayo.lab.search import Search
from kayo.lab.statistics import difference_interval, share_interval


@pytest.mark.parametrize("chance", [0.03, 0.1, 0.3, 0.5, 0.85])
def test_the_interval_at_the_stop_holds_the_truth_95_times_in_100(chance):
    """Exactly, by following the chance of every count from look to look."""
    running, done, held, fights = {0: 1.0}, 0, 0.0, 0.0
    for look in LOOKS:
        more, done, after = look - done, look, defaultdict(float)
        ways = [comb(more, k) * chance**k * (1 - chance) ** (more - k) for k in range(more + 1)]
        for wins, p in running.items():
            for added, q in enumerate(ways):
                after[wins + added] += p * q
        running = {wins: p for wins, p in after.items() if not is_share_known(wins, look)}
        for wins in after.keys() - running.keys():
            low, high = share_interval(wins, look, WIDENED)
            held += after[wins] * (low <= chance <= high)
            fights += after[wins] * look
    assert not running
    assert held >= 0.95
    assert fights <= 385


@pytest.mark.parametrize(("gain", "loss"), [(0.02, 0.02), (0.15, 0.15), (0.2, 0.1), (0.5, 0)])
def test_a_difference_is_held_at_every_look_at_once(gain, loss):
    random, held, stops = Random(1), 0, []
    for _ in range(400):
        pairs = random.choices([1, -1, 0], [gain, loss, 1 - gain - loss], k=LOOKS[-1])
        counts = [(pairs[:look].count(1), pairs[:look].count(-1), look) for look in LOOKS]
        bounds = [difference_interval(*it, WIDENED) for it in counts]
        held += all(low <= gain - loss <= high for low, high in bounds)
        stops.append(next((it[2] for it in counts if is_difference_known(*it)), LOOKS[-1]))
    assert held >= 0.95 * 400
    assert gain < 0.5 or max(stops) <= 192


def test_the_widened_interval_ends_as_wilsons_when_no_pair_is_lost():
    assert difference_interval(0, 0, 96, WIDENED)[1] == pytest.approx(
        WIDENED**2 / (96 + WIDENED**2)
    )
    high = share_interval(30, 96, WIDENED)[1]
    assert difference_interval(30, 0, 96, WIDENED)[1] == pytest.approx(high)


def searched(chances, start, slope, seed=1, target=0.5):
    random, fought = Random(seed), defaultdict(list)

    def measure(place, fights):
        results = fought[place]
        results += [random.random() < chances[place] for _ in range(fights - len(results))]
        return sum(results), len(results)

    found = Search(measure, len(chances), target, 768).run(start, 1, slope)
    return found, sum(map(len, fought.values()))


@pytest.mark.parametrize(("start", "slope"), [(0, -1), (39, -1), (5, 0), (30, 0), (17, -1)])
def test_it_finds_a_value_near_the_target(start, slope):
    chances = [1 / (1 + exp((place - 17) / 3)) for place in range(40)]
    runs = [searched(chances, start, slope, seed) for seed in range(100)]
    assert sum(abs(chances[found.place] - 0.5) < 0.1 for found, _ in runs) >= 97
    assert sum(found.in_range and found.matters for found, _ in runs) >= 97
    assert sum(fights for _, fights in runs) / 100 < 2000


def test_a_jump_past_the_target_gives_the_nearer_side():
    found, fights = searched([0.02, 0.05, 0.75, 0.95], 0, 1)
    assert (found.place, found.in_range) == (2, True)
    assert fights < 600


def test_a_target_out_of_reach_gives_the_end():
    found, _ = searched([0.0, 0.1, 0.2, 0.3], 0, 1, target=0.9)
    assert (found.place, found.in_range, found.matters) == (3, False, True)


@pytest.mark.parametrize("chance", [0.5, 0.95])
def test_what_barely_matters_is_left_as_it_is(chance):
    runs = [searched([chance] * 20, 8, 1, seed)[0] for seed in range(50)]
    assert sum(not it.matters and it.place == 8 for it in runs) >= 47

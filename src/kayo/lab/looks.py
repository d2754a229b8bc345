"""Fighting only as often as a question needs, with intervals that stay honest.

The totals are looked at after fixed numbers of fights, so no answer depends on the workers. Each
look gets an equal part of the 5% chance of error (Bonferroni's rule). Its interval therefore holds
the truth at least 95 times in 100, whichever look turns out to be the last.
"""

from statistics import NormalDist

from kayo.lab.statistics import difference_interval, share_interval

LOOKS = (24, 48, 96, 192, 384, 768, 1536)
WIDENED = NormalDist().inv_cdf(1 - 0.025 / len(LOOKS))  # standard errors, in place of 1.96

_SHARE_WITHIN = 0.075
_DIFFERENCE_WITHIN = 0.04


def is_share_known(count: int, total: int) -> bool:
    low, high = share_interval(count, total, WIDENED)
    return high - low <= 2 * _SHARE_WITHIN


def is_difference_known(gained: int, lost: int, pairs: int) -> bool:
    """A great difference need be known only to within a third of itself."""
    low, high = difference_interval(gained, lost, pairs, WIDENED)
    return high - low <= 2 * max(_DIFFERENCE_WITHIN, abs(gained - lost) / pairs / 3)

"""The scale on which a simulated fighter compares his choices.

Beating the whole of the other side is worth 1, and each fighter is a part of that.
"""

from math import sqrt


def share(harm: float, left: float) -> float:
    """Of what a fighter has left. It levels off at 1, because nobody is knocked out twice over."""
    ratio = harm / left if left > 1.0 else harm
    return ratio / sqrt(sqrt(1.0 + ratio * ratio * ratio * ratio))

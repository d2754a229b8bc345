"""The scale on which a simulated fighter compares his choices.

Beating the whole of the other side is worth 1, and each fighter is a part of that.
"""

from math import sqrt
from typing import Final

# What one lost action is worth, as a part of knocking its owner out. It takes some five to do that.
LOST_ACTION: Final = 0.2
# What each later action counts for against the one before, since he may be down by then.
LATER: Final = 1.0 - LOST_ACTION
# Holding a foe back wins nothing by itself, so it counts for less than it saves.
HINDERING: Final = 0.7
# The lost actions that are as good as a knockout. Only taking a foe's mind or shape is worth that.
FOR_GOOD: Final = 1.0 / LOST_ACTION
# The most that any other effect is worth, since its victim has still to be beaten.
HELD_BACK: Final = 0.3 * FOR_GOOD
# What an attack that may kill is worth to one who will not. He makes it only as a last resort.
AGAINST_HIS_CODE: Final = 0.02
# How much more a fighter wants the foe whom `target=` names.
HIS_QUARRY: Final = 50.0


def share(harm: float, left: float, actions: float = 0.0) -> float:
    """How near that harm, and those lost actions, come to knocking out one who has so much left.

    It levels off at 1, because nobody is knocked out twice over.
    """
    ratio = (harm / left if left > 1.0 else harm) + LOST_ACTION * actions
    return ratio / sqrt(sqrt(1.0 + ratio * ratio * ratio * ratio))


def weakness(dealt: float, dealt_before: float, taken: float, taken_before: float) -> float:
    """The part of an action that an effect costs its bearer, by what he now deals and takes."""
    less = 1.0 - dealt / dealt_before if dealt_before > 0.0 else 0.0
    more = (taken - taken_before) / max(taken, taken_before) if taken or taken_before else 0.0
    return max(-1.0, less) + more


def price_of_defending(worth_of_acting: float, has_time_to_spare: bool) -> float:
    """What a defence has to save, to be worth the action that it takes.

    One who is alone, and no faster than his foe, wins nothing by defending for ever.
    """
    return worth_of_acting * (1.3 if has_time_to_spare else 2.5)

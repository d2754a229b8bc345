"""The 3d6 roll."""

from typing import Final

from kayo.core.dice import Total
from kayo.core.rounding import round_value

THREE_DICE: Final = Total(3)
ONE_DIE: Final = Total(1)
# How many of the 216 throws give each total.
THREE_DICE_WAYS: Final = dict(
    enumerate([1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1], 3)
)


def characteristic_roll(value: int) -> int:
    return 9 + round_value(value, 5)


def succeeds(roll: int, target: int) -> bool:
    """A roll-under, on which 3 always succeeds and 18 always fails."""
    return roll == 3 or (roll != 18 and roll <= target)


def ways_to_succeed(target: int) -> int:
    """Out of the 216 throws."""
    return sum([ways for roll, ways in THREE_DICE_WAYS.items() if succeeds(roll, target)])


def margin(roll: int, target: int) -> int:
    """How well a roll was made; 0 if it was not."""
    return max(0, target - roll) if succeeds(roll, target) else 0


def complementary_bonus(roll: int, target: int) -> int:
    return margin(roll, target) // 2


def dcv_hit(ocv: int, roll: int) -> int:
    return 11 + ocv - roll


def needed_to_hit(ocv: int, dcv: int) -> int:
    return 11 + ocv - dcv

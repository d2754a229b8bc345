"""The dice with which a simulated fighter tries his choices."""

from statistics import mean

from kayo.core.dice import Dice
from kayo.games.hero.rules.rolls import THREE_DICE
from kayo.lab.dice import FightDice, SampleDice


def totals(dice: Dice, begin, count, purpose="hit"):
    found = []
    for number in range(count):
        begin(number)
        found.append(dice.total(purpose, "A", THREE_DICE))
    return found


def test_a_few_samples_cover_a_roll_evenly():
    dice = SampleDice(18)
    rolled = totals(dice, dice.begin, 18)
    assert abs(mean(rolled) - 10.5) < 0.3
    # Half of all 3d6 rolls are 10 or less.
    assert 8 <= sum(it <= 10 for it in rolled) <= 10


def test_two_purposes_take_the_same_readings_in_different_orders():
    dice = SampleDice(18)
    first, second = (totals(dice, dice.begin, 18, it) for it in ("hit", "loc"))
    assert first != second
    assert sorted(first) == sorted(second)


def test_the_first_roll_of_each_fight_is_a_fair_one():
    dice = FightDice(7)
    rolled = totals(dice, lambda number: setattr(dice, "fight", number), 20_000)
    # 27 of the 216 ways make 10, and four standard errors are 0.0094.
    assert abs(rolled.count(10) / 20_000 - 27 / 216) < 0.0094

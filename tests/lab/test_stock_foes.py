"""The stock's foes win and lose as their descriptions lead a GM to expect."""

import pytest
from playing import play

from kayo import simulate

FANTASY = [
    ("bandit", "goblin"),
    ("town-guard", "bandit"),
    ("dire-wolf", "town-guard"),
    ("ogre", "town-guard"),
    ("black-knight", "ogre"),
]
MODERN = [
    ("soldier", "thug"),
    ("shock-trooper", "thug"),
    ("nightjar", "shock-trooper x2"),
    ("flashover", "shock-trooper x2"),
    ("slagheap", "shock-trooper x2"),
    ("regent", "slagheap"),
]
ONLY_IN_FASERIP = [("war-robot", "shock-trooper"), ("mother-hemlock", "shock-trooper x2")]
FIGHTS = [
    *((f"hero heroic {edition}", *it) for edition in ("5e", "6e") for it in FANTASY),
    *((f"hero superheroic {edition}", *it) for edition in ("5e", "6e") for it in MODERN),
    *(("faserip", *it) for it in MODERN + ONLY_IN_FASERIP),
]


@pytest.mark.parametrize(("game", "stronger", "weaker"), FIGHTS)
def test_the_stronger_wins_and_the_lab_weighs_every_power(table, game, stronger, weaker):
    play(table, f"game {game}; stock add {stronger} side=stronger; stock add {weaker}")
    result = simulate(table, 12, seed=1)
    assert result.wins["stronger"] > 0.6
    assert not any(result.unused.values())

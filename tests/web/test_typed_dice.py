"""Real dice as people type them into a page's fields."""

import pytest
from starlette.datastructures import FormData

from kayo.errors import FieldError
from kayo.games.registry import GAMES
from kayo.web.forms import line_of


def hero_line(*fields):
    return line_of(FormData(list(fields)), GAMES["hero"])


@pytest.mark.parametrize(
    ("purpose", "typed", "word"),
    [
        *(("hit", it, "9") for it in ("9", "3,4,2", "3 4 2", "3, 4, 2", "3+4+2")),
        ("hit", "4,5,6", "15"),
        ("hit", "8 11 10", "8,11,10"),
        ("kb", "3 4", "7"),
        *(("dmg", it, "18/6") for it in ("18 6", "18 / 6", "18/6")),
        ("dmg", "18 6, 20 7", "18/6,20/7"),
        ("dmg", "7", "7"),
        ("suffer", "18 6", "18/6"),
        ("faces", "6 5 4", "6,5,4"),
    ],
)
def test_a_hero_field(purpose, typed, word):
    assert hero_line((f"die:{purpose}", typed)) == f"{purpose}={word}"


@pytest.mark.parametrize(
    ("typed", "word"), [("4,5,6", "4,5,6"), ("3,4,2", "9"), ("3 4 2, 6 6 1, 10", "9,13,10")]
)
def test_a_squad_has_a_roll_for_each_member(typed, word):
    assert hero_line(("squad", "Agent"), ("die:hit", typed)) == f"Agent: hit={word}"


def test_initiative_has_a_roll_for_each_side():
    assert line_of(FormData({"die:init": "6 3"}), GAMES["faserip"]) == "init=6,3"


def test_a_correction_reads_dice_in_the_same_way():
    fields = {"fix": "7", "key:die2": "18 6", "was:die2": "9/2", "purpose:die2": "dmg"}
    assert hero_line(*fields.items(), ("command", "x"), ("was:command", "x")) == "fix 7 die2=18/6"


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ([("die:hit", "3 4")], "each of the 3 dice"),
        ([("die:hit", "9;end")], "numbers"),
        ([("which:die", ""), ("value-of:die", "7")], "what that number is for"),
    ],
)
def test_what_cannot_be_read_is_refused_beside_its_field(fields, fault):
    with pytest.raises(FieldError, match=fault):
        hero_line(*fields)

"""What a newcomer types or reads first: likely slips, help, and each edition's units."""

import pytest
from playing import play

from kayo import Table
from kayo.table.views.page_words import without_commands


def table_with(*lines):
    table = Table(1)
    for line in lines:
        play(table, line)
    return table


@pytest.mark.parametrize(
    ("edition", "passing", "through"),
    [("", "STR + v/5,", "-v/5 OCV; STR + v/3;"), ("6e", "STR + v/10,", "-v/10 OCV; STR + v/6;")],
)
def test_velocity_is_told_in_the_editions_units(edition, passing, through):
    table = table_with(f"game hero superheroic {edition}", "pc Ann")
    play(table, "give Ann maneuver passing-strike")
    assert passing in play(table, "sheet Ann").text
    assert through in play(table, "help move-through").text


def test_help_says_what_each_option_is():
    lines = play(table_with("game hero superheroic"), "help move-through").text.splitlines()
    assert any(line.split()[:2] == ["v=", "Velocity"] for line in lines)


def test_a_page_spells_out_a_powers_kind_but_not_a_name():
    told = "Ann now has the power x-ray (10d6 mind-control)."
    assert without_commands(told) == "Ann now has the power x-ray (10d6 mind control)."


def test_a_maneuver_can_be_given_with_a_space_in_its_name():
    table = table_with("game hero superheroic", "pc Ann")
    assert "the maneuver martial-strike" in play(table, "give Ann maneuver martial strike").text
    assert "the maneuver martial (" in play(table, "give Ann maneuver martial block").text


def test_faces_after_an_at_sign_are_not_answered_with_advice_to_use_one():
    table = table_with("game hero superheroic", "pc Ann; npc Bob")
    assert "too many numbers after @" in table.do("Ann: strike Bob @3 4 2 7 2").text
    assert "real dice follow @" in table.do("Ann: strike Bob 9").text


def test_the_hint_on_a_name_with_a_space_comes_first():
    refusal = table_with("game hero superheroic").do("pc Lantern Jack str=15").text
    assert refusal.startswith('A name with a space goes in quotes: "Lantern Jack".')


def test_somebody_who_has_just_joined_is_among_those_who_act_next():
    table = table_with("game hero superheroic", "pc Ann spd=2", "fight", "npc Bob spd=4")
    play(table, "join Bob")
    assert "Next: Bob (Segment 3), then Ann (Segment 6)." in play(table, "status").text


def test_an_award_to_several_has_no_empty_headline():
    table = table_with("game hero superheroic", "pc Ann; pc Bob")
    assert play(table, "award pcs 3").text.startswith("[3] Ann gains 3 experience, and has 3.")


@pytest.mark.parametrize(("stun", "told"), [(-5, "Phase"), (-15, "Turn"), (-25, "minute")])
def test_status_says_how_often_the_unconscious_recover(stun, told):
    table = table_with("game hero superheroic book", "pc Ann", f"set Ann stun={stun}")
    assert f"Recovers every {told}" in play(table, "status").text

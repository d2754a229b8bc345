import re

import pytest
from playing import play


@pytest.fixture(autouse=True)
def cast(table):
    play(table, "game hero superheroic -knockback\npc A str=20 dex=18\nnpc B dex=21 pd=5 stun=40")


def squeezed(reply):
    return re.sub(r"\s+", " ", reply.text)


def test_it_shows_each_sum(table):
    text = squeezed(play(table, "A: strike B ocv=1 hit=9 dmg=14/4\nwhy"))
    assert "OCV 7 = 6 (DEX/3) + 1 (the GM's modifier)" in text
    assert "DCV hit 9 = 11 + 7 (OCV) - 9 (roll)" in text
    assert "STUN taken 9 = 14 (rolled) - 5 (defence)" in text


def test_it_plays_the_same_dice_without_the_house_rule(table):
    text = squeezed(play(table, "B: block\nA: strike B hit=9 block=11 dmg=14/4\nwhy"))
    assert "without hard-block: B's block target is 12, not 10" in text
    assert "B blocks it" in text


def test_it_stops_at_a_roll_that_was_never_made(table):
    # The second blow is at -4 and misses. In the base game it is at -2, and hits.
    play(table, "npc C\nA: sweep C,B hit=5,7 dmg=4/0")
    assert "never made: 4d6 (STUN/BODY) for effect" in squeezed(play(table, "why"))


def test_an_old_entry_is_explained_as_things_stood_then(table):
    number = play(table, "A: strike B pull hit=9 dmg=14/4").entry
    play(table, "edit A str=60 dex=30\nremove B")
    text = squeezed(play(table, f"why {number}"))
    assert "OCV 5 = 6 (DEX/3) - 1 (pulled: pulled-punch)" in text
    assert "same without pulled-punch" in text


def test_it_changes_nothing(table):
    state = play(table, "B: block\nA: strike B hit=9 block=11").state
    reply = play(table, "why")
    assert (reply.entry, reply.state) == (None, state)

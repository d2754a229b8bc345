"""Each named sum, changed by an effect that is put on a character directly."""

from fractions import Fraction

import pytest
from playing import play

from kayo import simulate
from kayo.core.effects import ADD, MULTIPLY, PHASE, SET, TIME, UNTIL_REMOVED, Change, Effect, Ends
from kayo.games.hero.rules.character.lasting import add_effect
from kayo.games.hero.rules.sums import SUMS
from kayo.table.table import open_campaign_of

# Both have CV 3. A has REC 6 and a 4d6 punch; B has PD 2 and CON 10.
CAST = """
pc A str=20 stun=40
pc B stun=60 body=20
give A attack gun 2d6 killing ranged
give A attack mind 2d6 ego
"""
PUNCH = "A: strike B hit=5 dmg=14/4"


def begin(table, who, change, rules="-knockback", ends=UNTIL_REMOVED):
    play(table, f"game hero superheroic book {rules}{CAST}")
    tracker = open_campaign_of(table).tracker
    add_effect(tracker.campaign.cast[who], Effect("hexed", "", (change,), ends))
    tracker.load(tracker.changes())


def found(reply, what):
    who, _, key = what.partition(".")
    if who == "blow":
        return reply.result["attacks"][0][key]
    return (reply.result if who == "result" else reply.state["characters"][who])[key]


CASES = [
    ("A", ("ocv", ADD, 2), "", "A: strike B hit=18", "blow.ocv", 5),
    ("A", ("ocv", ADD, 3), "", "set A blind=yes; A: strike B hit=18", "blow.ocv", 3),
    ("B", ("dcv", SET, 8), "", "set B prone=yes", "B.dcv", 4),
    ("B", ("dcv", ADD, 1), "", "A: mind B hit=18", "blow.dcv", 4),
    ("B", ("block", ADD, 2), "", "B: block; A: strike B block=13", "blow.blocked", True),
    ("A", ("dc", ADD, 2), "", "A: strike B hit=5 dmg=36/12", "blow.dc", 6),
    ("A", ("stun-multiplier", SET, 3), "", "A: gun B hit=5 dmg=6 mult=1", "blow.stun", 18),
    ("B", ("defence", ADD, 3), "", PUNCH, "blow.stun", 9),
    ("B", ("stun", MULTIPLY, 2), "", PUNCH, "blow.stun", 24),
    ("B", ("stun", ADD, -2), "", "A: mind B hit=5 dmg=7", "blow.stun", 5),
    ("B", ("body", ADD, -5), "", PUNCH, "blow.body", 0),
    ("B", ("stun-threshold", ADD, 2), "", PUNCH, "B.conditions", []),
    ("B", ("knockback", ADD, -1), "+knockback", f"{PUNCH} kb=2", "blow.knockback", 1),
    ("A", ("end", MULTIPLY, 3), "", "A: strike B hit=18", "result.end", 6),
    ("A", ("end", ADD, 2), "", "A: dodge", "result.end", 3),
    ("A", ("recovery", ADD, 4), "", "hurt A stun=20; A: recover", "A.stun", 30),
    ("A", ("post-12-recovery", SET, 0), "", "hurt A stun=20; fight; next turn", "A.stun", 20),
    ("A", ("range-penalty", MULTIPLY, 1, 2), "", "A: gun B range=16 hit=18", "blow.ocv", 1),
    ("A", ("aim-penalty", ADD, -3), "+hit-locations", "A: gun B aim=head hit=18", "blow.ocv", -2),
    ("A", ("roll", ADD, 2), "", "A: check dex roll=13", "result.success", True),
]


@pytest.mark.parametrize(("who", "change", "rules", "line", "what", "expected"), CASES)
def test_an_effect_changes_the_sum(table, who, change, rules, line, what, expected):
    begin(table, who, Change(*change), rules or "-knockback")
    assert found(play(table, line), what) == expected
    if what != "B.dcv":
        assert "(hexed)" in play(table, "why").text


def test_every_sum_is_tried():
    assert {change[0] for _, change, *_ in CASES} == set(SUMS)
    assert len(SUMS) == 16


def test_the_odds_follow_an_effect(table):
    begin(table, "A", Change("ocv", ADD, 1))
    # 3d6 shows 12 or less in 160 ways.
    assert Fraction(play(table, "odds A: strike B").result["hit"]) == Fraction(160, 216)


def test_the_odds_of_damage_follow_an_effect(table):
    begin(table, "B", Change("stun", SET, 8))
    assert Fraction(play(table, "odds A: strike B").result["mean_stun"]) == 8 * Fraction(135, 216)


def test_the_simulator_follows_an_effect(table):
    begin(table, "A", Change("dc", SET, 0))
    play(table, "remove B; npc Foe; edit A pd=30")
    assert simulate(table, 20, seed=1).wins["heroes"] == 0


@pytest.mark.parametrize(
    ("almost", "the_rest"),
    # The clock stops at their first Phase of Turn 1, when six Segments have ended.
    [("wait 59s", "wait 1s"), ("fight; next turn; end; wait 53s", "fight; next turn")],
)
def test_a_timed_effect_ends_in_or_out_of_a_fight(table, almost, the_rest):
    begin(table, "B", Change("dcv", ADD, -2), ends=Ends(TIME, 60))
    assert found(play(table, almost), "B.dcv") == 1
    reply = play(table, the_rest)
    assert (found(reply, "B.dcv"), found(reply, "B.effects")) == (3, [])


@pytest.mark.parametrize("ends", [Ends(TIME, 2), Ends(PHASE)], ids=["time", "phase"])
def test_an_effect_with_no_event_of_its_own_is_told_as_it_ends(table, ends):
    begin(table, "B", Change("dcv", ADD, -2), ends=ends)
    told = play(table, "fight; next turn").text
    assert told.count("B  no longer under the effect hexed") == 1


def test_a_long_wait_with_no_recovery_still_ends(table):
    begin(table, "A", Change("recovery", SET, 0))
    assert found(play(table, "hurt A stun=20; wait 50years"), "A.stun") == 20

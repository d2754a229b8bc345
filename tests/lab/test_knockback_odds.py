"""The odds of knockback against icepool, and against playing the referee through every roll."""

from fractions import Fraction

import icepool
import pytest
from playing import play

from kayo.core.trace import SILENT
from kayo.games.hero.lab import blow, flights, impacts, throws
from kayo.games.hero.lab.dice import ways_of
from kayo.games.hero.rules.character.condition import is_down
from kayo.games.hero.rules.damage import collisions
from kayo.lab.enumeration import mean, merged, scratch, walk
from kayo.table.execution.context import LineContext
from kayo.table.execution.interpreter import read_inner_action
from kayo.table.table import open_campaign_of

NORMAL_DIE = icepool.Die(
    [icepool.vectorize(face, (0, 1, 1, 1, 1, 2)[face - 1]) for face in range(1, 7)]
)
CAST = """
pc A str=2 dex=11 end=99 !
npc B dex=11 con=4 pd=1 stun=8 body=4
npc C dex=11 con=3 pd=0 stun=5
give A attack ram 2d6 ranged double-knockback=2
give A attack jab 1d6 double-knockback=2
give A attack dart 0.5d6 killing ranged double-knockback=2
give A attack burst 1d6 ranged autofire=2 double-knockback=2
give A attack bomb 2d6 ranged area double-knockback=2
"""
MAP = "map hex 12x14\nplace A at=E3\nplace B at=E5\n"
FURTHER = "rule new far add knockback=2"
FLIER = "give B power wings flight 10; set B flying=on"


def loaded(purpose, throw):
    """A few faces stand for the rolls that only choose a branch, so that paths can be counted."""
    if purpose == "hit":
        return {(5, 0): 3, (12, 0): 2, (18, 0): 1}  # 12 hits only someone at half DCV
    if purpose == "kb":
        return {(throw.size, 0): 2, (throw.size + 2, 0): 1}
    if purpose in ("act", "block", "loc", "check"):
        return {(4, 0): 1, (13, 0): 2}
    return ways_of(purpose, throw)


def played_out(table, line, ways, monkeypatch):
    """Every path through the referee itself, with all that the targets lose on it."""
    campaign = open_campaign_of(table).tracker.campaign
    action = read_inner_action(LineContext(open_campaign_of(table), line), line)
    wound, losses = collisions.wound, []

    def watched(play, who, stun, body, swing):
        if who.name in action.targets:
            losses.append((stun, body))
        wound(play, who, stun, body, swing)

    def run(dice):
        twin = scratch(campaign.state, campaign.cast)
        twin.map, twin.places = campaign.state.map, dict(campaign.state.places)
        losses.clear()
        blows = campaign.game.referee.perform(twin, action, dice, SILENT).blows
        landed = bool(losses)
        losses.extend((it.stun, it.body) for it in blows)
        hit = [twin.cast[it.target] for it in blows if it.hit]
        out = any(map(is_down, hit))
        stunned = out or any(it.standing.stunned for it in hit)
        stun, body = map(sum, zip(*losses, strict=True))
        return bool(hit), stunned, out, stun, body, landed

    monkeypatch.setattr(collisions, "wound", watched)
    return walk(run, ways)


def assert_agrees(table, line, ways, monkeypatch):
    found = play(table, f"odds A: {line}").result
    ends = played_out(table, f"A: {line}", ways, monkeypatch)
    assert any(end[5] for end in ends), "No landing does any damage."
    assert "left_out" not in found
    for at, key in enumerate(("hit", "stunned", "out", "mean_stun", "mean_body")):
        assert Fraction(found[key]) == mean(ends, lambda end, at=at: end[at]), key
    if "distribution" in found:
        spread = merged((end[3], chance) for end, chance in ends.items())
        assert found["distribution"] == {str(stun): str(it) for stun, it in spread.items()}


@pytest.mark.parametrize("line", ["ram B", "jab B wall"])
def test_the_odds_agree_with_the_referee_on_true_dice(table, monkeypatch, line):
    play(table, f"game hero superheroic{CAST}")
    assert_agrees(table, line, ways_of, monkeypatch)


@pytest.mark.parametrize(
    ("switches", "before", "line"),
    [
        ("", "edit B con=9 stun=30", "ram B"),
        ("", "edit B pd=7 con=3", "ram B wall"),
        ("", "edit B stun=60 pd=0; set B body=0", "ram B"),
        ("book", "edit B stun=60 pd=0; set B body=0", "ram B pull"),
        ("6e", "status", "ram B"),
        ("", "set B stun=0", "ram B"),
        ("", "B: roll-with", "jab B wall"),
        ("", "status", "jab B wall ambush"),
        ("", "status", "bomb B"),
        ("", "status", "dart B"),
        ("", FLIER, "ram B"),
        ("", "give B power stance kb-resistance 2", "ram B"),
        ("", "give B power luck combat-luck 1; edit B stun=4", "ram B"),
        ("", "give B power tough damage-reduction 50", "ram B"),
        ("6e", "give B power soak damage-negation 1", "ram B wall"),
        ("", "give B armor mail pd=2 activation=11", "ram B"),
        ("", "give B armor helm pd=2 covers=3-5", "ram B"),
        ("", "give A attack net 1d6 entangle; A: net B hit=5 dmg=1", "ram B"),
        ("+hit-locations", "status", "ram B"),
        ("+heroic-knockback", "edit B pd=3", "ram B wall"),
        ("+heroic-knockback", "rule heroic-knockback body=taken; edit B pd=3", "ram B wall"),
        ("", "status", "burst B wall"),
        ("", "set B stun=0", "burst B wall"),
        ("", FLIER, "burst B"),
        ("", "edit B stun=60 pd=0; set B body=0", "burst B wall"),
        ("", "status", "sweep B,B with=jab"),
        ("book", "edit B con=9 stun=14", "sweep B,B with=jab"),
        ("", "edit B pd=0 stun=12", "sweep B,B with=jab"),
        ("", FLIER, "sweep B,B with=jab"),
        ("", "status", "sweep B,C with=jab"),
        ("", "give A attack kick 1d6 double-knockback=2", "jab B and=kick wall"),
        ("", "give A attack a 1d6 ranged area double-knockback=2; edit B stun=5;"
         "give A attack b 1d6 ranged area double-knockback=2", "a B and=b"),
        ("", FURTHER, "jab B wall"),
        ("", f"{FURTHER} if target=stunned", "jab B wall"),
        ("", f"{FURTHER} if natural=5", "jab B"),
        ("+hit-locations", f"{FURTHER} if location=head", "jab B"),
        ("", "rule new x add stun=2 if target=prone", "sweep B,B with=jab"),
        ("", "rule new x add stun=2 if target=dying; set B body=1", "ram B"),
        ("", "rule new x add body=3", "ram B"),
        ("", "rule new x add stun-threshold=-2", "ram B"),
    ],
)  # fmt: skip
def test_the_odds_agree_with_the_referee(table, monkeypatch, switches, before, line):
    play(table, f"game hero superheroic {switches}{CAST}{before}")
    for module in (blow, impacts, throws):
        monkeypatch.setattr(module, "ways_of", loaded)
    assert_agrees(table, line, loaded, monkeypatch)


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("status", "ram B"),
        ("terrain wall at=E7", "ram B"),
        ("place C at=E7", "ram B"),
        ("place C at=E6; terrain wall at=E8", "ram B"),
        ("object crate pd=0 body=1; place crate at=E6; terrain wall at=E7", "ram B"),
        ("give B skill breakfall 11", "ram B"),
        ("B: brace; edit B str=5", "ram B"),
        (
            "terrain clear at=E3,E4,E5 up=2; place A at=E3; place B at=E5; edit B stun=5",
            "ram B",
        ),
        ("place A at=E5 !; terrain wall at=E6", "ram B to=E6"),
    ],
)
def test_on_a_map_the_odds_agree_with_the_referee(table, monkeypatch, before, line):
    play(table, f"game hero superheroic{CAST}{MAP}{before}")
    for module in (blow, flights, impacts, throws):
        monkeypatch.setattr(module, "ways_of", loaded)
    assert_agrees(table, line, loaded, monkeypatch)


def test_a_ranking_marks_each_choice_that_leaves_something_out(table):
    reply = play(table, f"game hero superheroic{CAST}{MAP}odds all A vs B")
    marked = {it["command"]: "left_out" in it for it in reply.result["choices"]}
    assert (marked["strike B with=burst"], marked["strike B with=ram"]) == (True, False)
    assert "strike B with=burst [1]" in reply.text
    assert "[1] This attack's knockback is counted as if there were no map" in reply.text


def test_a_player_does_not_learn_the_dcv_of_an_npc_in_the_way(table):
    play(table, f"game hero superheroic -dcv-hit{CAST}{MAP}pc Friend\nplace Friend at=E4")
    assert list(play(table, "as A odds ram Friend").result) == ["hit"]
    assert "mean_stun" in play(table, "place B at=A1\nas A odds ram Friend").result


@pytest.mark.parametrize(("words", "hexes_a_die"), [("", 2), ("wall", 1)])
def test_a_blast_and_its_landing_agree_with_icepool(table, words, hexes_a_die):
    play(table, "game hero superheroic book\npc A\nnpc B con=20 pd=9 stun=40 body=90")
    play(table, "give A attack blast 8d6 ranged")

    def after_the_blow(rolled, kb):
        dice, first = max(0, rolled[1] - kb) // hexes_a_die, max(0, rolled[0] - 9)
        second = (dice @ icepool.d6 - 9).clip(0, None)
        return second.map(lambda it: (first + it, max(first, it) > 20))

    ends = icepool.map(after_the_blow, 8 @ NORMAL_DIE, 2 @ icepool.d6, star=False)
    found, hit = play(table, f"odds A: blast B {words}").result, Fraction(135, 216)
    stun = ends.marginals[0]
    assert Fraction(found["mean_stun"]) == hit * stun.mean()
    assert Fraction(found["out"]) == hit * stun.probability(">=", 40)
    dazed = ends.map(lambda total, stuns: stuns or total >= 40, star=True)
    assert Fraction(found["stunned"]) == hit * dazed.probability(True)


def test_a_landing_may_have_more_dice_than_an_attack(table):
    play(table, "game hero superheroic book\npc A\nnpc B pd=0\ngive A attack blast 40d6 ranged")
    found = play(table, "odds A: blast B wall").result
    # With no PD he takes all that is rolled, which is 3.5 STUN a die, for up to 78 more dice.
    hexes = (40 @ NORMAL_DIE.marginals[1] - 2 @ icepool.d6).clip(0, None)
    assert Fraction(found["mean_stun"]) == Fraction(135, 216) * Fraction(7, 2) * (40 + hexes.mean())


def test_a_ranking_s_shared_tables_give_each_choice_its_own_knockback(table):
    play(table, "game hero superheroic +heavy-move-through\npc A str=20\nnpc B pd=2")
    play(table, "give A maneuver martial-strike\ngive A power bulk density 3")
    for choice in play(table, "odds A vs B").result["choices"]:
        alone = play(table, f"odds A: {choice.pop('command')}").result
        assert choice == {key: alone[key] for key in choice}


@pytest.mark.parametrize(
    ("before", "line", "words"),
    [
        ("give B armor foam pd=2 ablative", "ram B", "Ablative"),
        ("give A attack glare 2d6 flash ranged does-knockback", "glare B", "no damage of its own"),
        ("C: grab B hit=3", "sweep B,B", "grab"),
        ("give A attack huge 50d6 ranged double-knockback=2 end=0", "huge B wall", "too many"),
    ],
)
def test_the_reply_says_what_it_leaves_out(table, before, line, words):
    reply = play(table, f"game hero superheroic{CAST}{before}\nodds A: {line}")
    (note,) = reply.result["left_out"]
    assert words in note
    assert note in " ".join(reply.text.split())
    assert "left_out" not in play(table, f"rule knockback off\nodds A: {line}").result

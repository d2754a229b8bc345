"""The odds against icepool, and against playing out every way in which the dice can fall."""

from fractions import Fraction

import icepool
import pytest
from playing import play, refused

from kayo import Table
from kayo.core.trace import SILENT
from kayo.games.hero.lab.dice import stun_and_body, ways_of
from kayo.lab.enumeration import mean, scratch, walk
from kayo.table.execution.context import LineContext
from kayo.table.execution.interpreter import read_inner_action
from kayo.table.table import open_campaign_of

NORMAL_DIE = icepool.Die(
    [icepool.vectorize(face, (0, 1, 1, 1, 1, 2)[face - 1]) for face in range(1, 7)]
)


def odds(table, line):
    result = play(table, f"odds {line}").result
    return {
        key: Fraction(value)
        for key, value in result.items()
        if key not in ("measure", "distribution")
    }


@pytest.mark.parametrize("dice", [1, 2, 7, 12])
def test_stun_and_body_agree_with_icepool(dice):
    assert stun_and_body(dice) == {
        tuple(reading): ways for reading, ways in (dice @ NORMAL_DIE).items()
    }


def test_a_killing_attack_agrees_with_icepool(table):
    play(table, "game hero -knockback\npc A\ngive A attack gun 2d6+1 killing ranged")
    play(table, "npc B con=14 stun=30 pd=4\ngive B armor vest pd=3 ed=3 activation=11")

    def stun_taken(hit, body, face, act):
        stun = body * max(1, face - 1)
        return 0 if hit > 11 else stun if act > 11 else max(stun - 7, body - 3, 0)

    d6 = icepool.d6
    stun = icepool.map(stun_taken, 3 @ d6, 2 @ d6 + 1, d6, 3 @ d6)
    found = play(table, "odds A: gun B").result
    assert Fraction(found["mean_stun"]) == stun.mean()
    assert Fraction(found["stunned"]) == stun.probability(">", 14)
    assert Fraction(found["out"]) == stun.probability(">=", 30)
    assert found["distribution"] == {str(value): str(stun.probability(value)) for value in stun}


def action_of(table, line):
    return read_inner_action(LineContext(open_campaign_of(table), line), line)


def played_out(table, line, ways, measure):
    """Every path through the referee itself."""
    campaign, action = open_campaign_of(table).tracker.campaign, action_of(table, line)

    def run(dice):
        twin = scratch(campaign.state, campaign.cast)
        blows = campaign.game.referee.perform(twin, action, dice, SILENT).blows
        return measure(twin, blows)

    return walk(run, ways)


HERO = """
pc A str=5 dex=14 levels=1 end=99 ego=13
pc Friend dex=15 con=3 pd=0 !
npc B con=3 pd=1 stun=7 body=4
npc C con=4 pd=0 stun=5
give A attack pin 1pip killing str-min=5 end=0
give A attack dart 0.5d6 killing ranged penetrating
give A attack burst 1d6 ranged autofire=2 ap
give A attack gas 1d6 nnd=no-breathing
give A attack bomb 2d6 ranged area
"""


@pytest.mark.parametrize(
    ("switches", "before", "line"),
    [
        ("superheroic", "B: block", "strike B"),
        ("superheroic book", "B: block", "strike B pull"),
        ("superheroic book", "B: roll-with", "strike B ambush"),
        ("superheroic", "B: roll-with", "strike B"),
        ("superheroic", "Friend: interpose B dcv=2", "gas B"),
        ("superheroic", "give B armor mail pd=1 activation=11; A: levels weaken=1", "dart B"),
        ("superheroic", "set B stun=0", "bomb B"),
        ("superheroic", "give A attack net 1d6 entangle; A: net B hit=5 dmg=1", "burst B"),
        ("superheroic", "status", "strike B push=5 check"),
        ("superheroic", "status", "sweep B,B"),
        ("superheroic book", "status", "sweep B,C"),
        ("superheroic", "rule stepped-sweep miss=continues", "sweep C,B"),
        ("superheroic", "edit B stun=60 pd=0; set B body=-3", "burst B"),
        (
            "superheroic",
            "B: roll-with; give A attack net 1d6 entangle; A: net B hit=3 dmg=1; edit A str=10",
            "strike B",
        ),
        ("heroic", "give B armor helm pd=2 covers=3-5", "strike B drift=head"),
        ("heroic", "B: interposing-block arms", "pin B aim=vitals"),
        ("heroic -hit-locations", "hurt B body=1", "burst B"),
        ("superheroic", "set B stun=1", "burst B"),
        ("superheroic", "set B stun=0", "burst B"),
        ("superheroic", "give B armor plate pd=3 hardened activation=11", "dart B"),
        ("heroic book", "edit B con=1 pd=0", "sweep B,B aim=head"),
        ("superheroic", "rule new x add dc=1 if natural=3,4,5", "burst B"),
        ("superheroic", "rule new x add dc=1 if natural=10", "bomb B"),
        ("superheroic", "rule new x multiply stun=2 if natural=10", "sweep B,B"),
        ("superheroic", "rule new x add stun-threshold=-2 if natural=9", "strike B"),
        ("superheroic", "rule new x add stun=2 if target=stunned", "burst B"),
        ("superheroic", "rule new x add dc=1 if target=stunned", "sweep B,B"),
        ("superheroic", "rule new x add dc=1 if target=stunned", "burst B"),
        ("superheroic", "rule new x add defence=1 if target=dying; set B body=0", "strike B"),
        ("superheroic", "rule new x set stun-multiplier=2 if target=npc", "dart B"),
        ("heroic", "rule new x add stun=3 if location=arms", "strike B"),
        ("heroic", "rule new x set stun-threshold=0 if location=legs,chest", "strike B"),
        ("superheroic", "rule new x maneuver sweep ocv=2 dice=1", "sweep B,C"),
    ],
)
def test_hero_odds_agree_with_brute_force(table, switches, before, line):
    play(table, f"game hero {switches} -knockback{HERO}{before}")

    def measure(state, blows):
        hit = [state.cast[blow.target].standing for blow in blows if blow.hit]
        out = any(it.stun <= 0 for it in hit) or state.cast["B"].standing.body <= -4
        stunned = out or any(it.stunned for it in hit)
        return bool(hit), stunned, out, sum(it.stun for it in blows), sum(it.body for it in blows)

    ends = played_out(table, f"A: {line}", ways_of, measure)
    keys = ("hit", "stunned", "out", "mean_stun", "mean_body")
    expected = {key: mean(ends, lambda end, at=at: end[at]) for at, key in enumerate(keys)}
    assert odds(table, f"A: {line}") == expected
    assert expected["mean_stun"] > 0


@pytest.mark.parametrize(
    "line", ["blunt B", "blunt B karma=yellow", "edged B damage=30", "charge B areas=2"]
)
def test_faserip_odds_agree_with_brute_force(table, line):
    play(table, "game faserip\npc A gd ty ex un ty gd gd\nnpc B ty ty ty gd ty ty ty")

    def every_face(purpose, throw):
        return (
            {(face, 0): 1 for face in range(1, throw.sides + 1)}
            if throw.sides == 100
            else {(3, 0): 1}
        )

    def measure(state, blows):
        target = state.cast["B"].standing
        return blows[0].effect != "miss", target.dying, blows[0].damage

    play(table, "edit B health=200")
    ends, found = played_out(table, f"A: {line}", every_face, measure), odds(table, f"A: {line}")
    for at, key in enumerate(("hit", "dying", "mean_damage")):
        assert found[key] == mean(ends, lambda end, at=at: end[at])


@pytest.mark.parametrize(
    ("line", "key", "expected"),
    [
        # 3d6 shows 13 or more in 56 ways, 12 or more in 81, and 11 or less in 135.
        ("train acrobatics time=1d", "success", Fraction(56, 216)),
        ("train acrobatics time=1w", "success", Fraction(81, 216)),
        ("learn riding", "success", Fraction(135, 216)),
        ("check dex mod=-2", "success", Fraction(81, 216)),
        ("grab B", "hit", Fraction(108, 216)),
    ],
)
def test_rolls_outside_combat(table, line, key, expected):
    play(table, "game hero heroic\npc A\nnpc B\ngive A skill acrobatics 13")
    assert odds(table, f"A: {line}")[key] == expected


def test_learning_gives_the_chance_of_each_time(table):
    times = play(table, "game hero\npc A\nodds A: learn riding").result["distribution"]
    # Against 11-, a roll from 10 to 13 moves nothing: 27 + 27 + 25 + 21 ways.
    assert Fraction(times["1 month"]) == Fraction(100, 216)


def test_judo_comes_before_the_attack(table):
    play(
        table,
        "game faserip\npc J ty ty gd rm ty ty ty\nnpc B gd ty ex ty ty ty ty",
    )
    play(table, "give J talent judo\nJ: judo")
    found = odds(table, "B: blunt J")
    assert (found["thrown"], found["hit"]) == (Fraction(30, 100), Fraction(70 * 55, 10_000))


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("edit A str=15", "disarm B"),
        ("B: block", "disarm B"),
        ("give A maneuver twist disarm bind", "twist B"),
        ("give A attack glare 1d6 flash ranged", "rapid-fire B,B with=glare"),
        ("give A attack sap 1d6 drain=stun ranged autofire=2", "sap B"),
    ],
)
def test_rolls_that_act_alike_are_counted_together_exactly(table, before, line):
    play(table, f"game hero superheroic{HERO}{before}")
    campaign, action = open_campaign_of(table).tracker.campaign, action_of(table, f"A: {line}")

    def run(dice):
        twin = scratch(campaign.state, campaign.cast)
        outcome = campaign.game.referee.perform(twin, action, dice, SILENT)
        hit = any(blow.hit for blow in outcome.blows)
        success = bool(outcome.success) or any(blow.success for blow in outcome.blows)
        return hit, twin.cast["B"].standing.stun <= 0, success

    ends, found = walk(run, ways_of), odds(table, f"A: {line}")
    for at, key in enumerate(("hit", "out", "success")):
        assert found.get(key, 0) == mean(ends, lambda end, at=at: end[at])


def test_a_ranking_s_shared_tables_give_each_choice_its_own_odds(table):
    play(table, f"game hero heroic{HERO}give B armor helm pd=2 covers=3-5 activation=12")
    choices = play(table, "odds A vs B").result["choices"]
    assert len(choices) > 30
    for choice in choices:
        command = choice.pop("command")
        assert {key: Fraction(it) for key, it in choice.items()} == odds(table, f"A: {command}")


def test_choices_past_the_limit_are_listed_last_without_figures(table):
    play(table, "game hero\npc A\nnpc B stun=900 body=300")
    play(table, "give A attack storm 10d6 killing ranged autofire=10")
    choices = play(table, "odds A vs B").result["choices"]
    figures = {choice["command"]: "hit" in choice for choice in choices}
    assert figures["strike B"]
    assert not figures["rapid-fire B,B,B with=storm"]
    assert list(figures.values()) == sorted(figures.values(), reverse=True)


def test_choices_are_ranked_and_each_can_be_typed():
    setup = "game hero -knockback\npc A str=20 dex=18\nnpc B dex=18 pd=5"
    setup += '\ngive A maneuver martial-strike\ngive A attack "ice ray" 3d6 ranged'
    ranking = play(Table(), f"{setup}\nodds A vs B").result
    worth = [Fraction(choice["mean_stun"]) for choice in ranking["choices"]]
    assert worth == sorted(worth, reverse=True)
    commands = [choice["command"] for choice in ranking["choices"]]
    assert commands.index("martial-strike B") < commands.index("strike B")
    assert "offensive-strike B" not in commands
    assert ranking["defences"][0]["command"] == "dodge"
    for command in commands:
        play(Table(), f"{setup}\nA: {command}")


def test_odds_ignore_whose_phase_it_is_and_change_nothing(table):
    state = play(table, "game hero\npc A\nnpc B dex=12\nfight").state
    reply = play(table, "odds A: strike B")
    assert (reply.entry, reply.state) == (None, state)
    assert "#" in reply.text


def test_a_player_learns_only_what_the_table_would_announce(table):
    play(table, "game hero\npc A\npc Friend\nnpc B")
    assert "dcv-hit" in refused(table, "as A odds strike B", "forbidden")
    assert "dcv-hit" in refused(table, "as A odds A vs B", "forbidden")
    assert "mean_stun" in play(table, "as A odds strike Friend").result
    assert play(table, "rule dcv-hit off\nas A odds strike B").result == {"hit": "5/8"}
    play(table, "B: block")
    assert "NPC's numbers" in refused(table, "as A odds strike B")
    play(table, "rule dcv-hit on\nB: interpose Friend dcv=1")
    assert "dcv-hit" in refused(table, "as A odds strike Friend")
    assert "dcv-hit" in refused(table, "as A odds A vs Friend")


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("odds A: big B", "60 dice"),
        ("odds A: dodge", "rolls nothing"),
        ("odds status", "no odds"),
        ("odds A: strike B hit=9", "hit"),
        ("odds A: martial-strike B", "does not know"),
    ],
)
def test_what_has_no_odds(table, line, advice):
    play(table, "game hero\npc A\nnpc B\ngive A attack big 61d6 ranged")
    assert advice in refused(table, line)

"""Two campaigns that differ only in what the GM has not revealed look alike to a player."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import play, refused

from kayo import Table
from kayo.table.execution.interpreter import VERBS

OPEN = {
    "hero": "game hero\npc Wisp dex=20 str=20 spd=4\npc Anvil\nnpc Ferrous pd=9 stun=90 dex=11",
    "faserip": "game faserip\npc Wisp gd gd gd gd ty ty ty\npc Anvil ty ty ty ty ty ty ty\n"
    "npc Ferrous ty ty ty un ty ty ty",
}
SECRETS = {
    "hero": [
        "npc Lurker hidden side=cult str=60; give Lurker attack fang 2d6 killing",
        "npc Ferret x3; hide Ferret; Ferret1: strike Ferret2 hit=3",
        "edit Ferrous int=30 end=99; give Ferrous attack venom 3d6 nnd=antidote",
        "Wisp: check perception secret",
    ],
    "faserip": [
        "npc Lurker am am am am am am am hidden side=cult; give Lurker weapon fang damage=9",
        "npc Ferret x3 ty ty ty ty ty ty ty; hide Ferret; Ferret1: blunt Ferret2 roll=60",
        "edit Ferrous reason=un; give Ferrous spell venom rank=am column=energy",
        "give Lurker power sway as=mind-control rank=am; Lurker: sway Ferret1; Ferret1: resist",
        "give Lurker power web as=ensnaring rank=am; Lurker: web Ferret2 roll=90",
        "give Lurker power phasing rank=am; Lurker: power phasing on",
        'Lurker: stunt phasing "through time"; Lurker: pool join; Lurker: bank 5',
        "give Ferrous power fire-resistance rank=am; give Ferrous power regeneration rank=gd",
        "Wisp: feat intuition secret",
    ],
}
SHARED_SECRETS = [
    "roll 3d6 secret",
    "Lurker: roll 3d6",
    "note secret the mayor did it",
    "note Ferrous is the mayor",
    "note Wisp secret is a clone",
    "Anvil: note secret: is the heir",
    "edit Lurker name=Skulk; edit Skulk name=Lurker",
    "note Ferret wait in the vault",
    "award Ferrous 7",
    "dice Lurker table",
]
PLAYERS_LINES = [
    *("status", "status Lurker", "log all", "why", "why 1", "why 5", "why -2", "sheet", "help"),
    *("sheet Ferrous", "sheet Lurker", "cha fer", "sheet all", "status cult", "status Ferret1-2"),
    *("punch fer", "punch Lurker", "punch Lurkr", "punch Ferrous", "punch npcs", "fang Ferrous"),
    *(
        "venom Ferrous",
        "Lurker: dodge",
        "Lurker dodge",
        "dodge",
        "roll 3d6",
        "note Lurker was here",
    ),
    *("punch Anvil", "rule", "recover", "next", "pass"),
    *("downtime", "downtime Ferrous", "downtime Lurker", "Lurker: cost str=99", "withdraw 1"),
    *("ledger", "ledger Ferrous", "ledger Lurker", "pool", "pool join cult", "free Ferret2"),
]


@pytest.mark.parametrize("game", OPEN)
@given(seed=st.integers(0, 2**32))
@settings(max_examples=10)
def test_a_player_gets_the_same_replies(game, seed):
    random, plain, secretive = Random(seed), Table(seed), Table(seed)
    play(plain, OPEN[game])
    play(secretive, "\n".join([OPEN[game], *SECRETS[game]]))
    for line in random.sample(PLAYERS_LINES * 2, len(PLAYERS_LINES) * 2):
        play(secretive, random.choice([*SHARED_SECRETS, SECRETS[game][-1]]))
        assert secretive.do(f"as Wisp {line}").to_json() == plain.do(f"as Wisp {line}").to_json()


# Each leaves a command waiting for Wisp, with the hidden NPC's name left open.
WAITING = {
    "passing": ("hero", "{0}: move 3 past=Wisp", "intercept someone hit=9 dmg=12/4"),
    "attacking": ("hero", "{0}: strike Wisp hit=9 dmg=6/2 kb=7", "block"),
    "attacked": ("hero", "Ferrous: strike {0} hit=18 !", "interpose someone dcv=1"),
    "faserip": ("faserip", "{0}: blunt Wisp roll=1", "block"),
}


def waiting_for_wisp(case, name):
    game, line, _ = WAITING[case]
    numbers = "dex=30 stun=90 con=50" if game == "hero" else "ty ty ty ty ty ty ty"
    side = "heroes" if case == "attacked" else "villains"
    rules = "rule -knockback\n" if game == "hero" else ""
    table = Table(1)
    play(table, f'{OPEN[game]}\n{rules}npc "{name}" {numbers} hidden side={side}\nask Wisp on')
    assert play(table, line.format(f'"{name}"')).waiting["who"] == ["Wisp"]
    return table


@pytest.mark.parametrize("case", WAITING)
def test_a_waiting_command_looks_the_same_whoever_is_hidden(case):
    one, other = waiting_for_wisp(case, "Zzyzx"), waiting_for_wisp(case, "The Mole")
    answer = WAITING[case][2]
    for line in ("status", "next turn", "intercept Zzyzx", "strike Ferrous", answer, "why", "log"):
        reply = one.do(f"as Wisp {line}")
        assert reply.to_json() == other.do(f"as Wisp {line}").to_json()
        assert line != answer or (reply.ok and reply.waiting is None)


@pytest.mark.parametrize("case", ["passing", "attacked"])
def test_someone_is_offered_to_the_player_and_the_name_to_the_gm(case):
    table, verb = waiting_for_wisp(case, "Zzyzx"), WAITING[case][2].split()[0]
    assert f"{verb} someone" in " ".join(table.do("as Wisp status").waiting["choices"])
    assert f"{verb} Zzyzx" in " ".join(table.do("status").waiting["choices"])


@pytest.fixture
def ambush(table):
    play(table, OPEN["hero"] + "\nnpc Lurker hidden dex=30 str=20\nfight")


@pytest.mark.usefixtures("ambush")
class TestAHiddenFighter:
    def test_is_not_named_by_the_clock_or_a_refusal(self, table):
        for line in ("status", "strike Ferrous", "log"):
            assert "Lurker" not in str(table.do(f"as Wisp {line}").to_json())

    def test_is_someone_when_he_attacks(self, table):
        play(table, "ask Wisp on\nstrike Wisp hit=9 dmg=10/4 kb=9")
        replies = [table.do(f"as Wisp {line}") for line in ("status", "pass", "why", "log")]
        assert "Someone hits Wisp" in replies[-1].text
        assert "Lurker" not in str([reply.to_json() for reply in replies])

    def test_is_seen_once_revealed(self, table):
        reply = play(table, "reveal Lurker\nas Wisp log")
        assert "Lurker comes into view" in reply.text
        assert reply.state["clock"]["up"] == "Lurker"


@pytest.mark.parametrize(
    ("stun", "word"),
    [(90, "unhurt"), (46, "bruised"), (45, "battered"), (22, "reeling"), (0, "spent")],
)
def test_an_enemys_health_is_a_word(table, stun, word):
    reply = play(table, f"{OPEN['hero']}\nset Ferrous stun={stun}\nas Wisp status Ferrous")
    assert word in reply.text
    assert set(reply.state["characters"]["Ferrous"]) == {
        "side",
        "pc",
        "conditions",
        "maneuver",
        "looks",
        "at",
        "height",
    }


@pytest.mark.parametrize("line", ["as Wisp", "as Wisp note " + "x" * 5000, "as Wisp a\nb"], ids=len)
def test_no_refusal_gives_a_player_the_gms_state(table, line):
    play(table, OPEN["hero"])
    assert "stun" not in table.do(line).state["characters"]["Ferrous"]


def test_a_fixed_secret_roll_stays_secret(table):
    play(table, OPEN["hero"] + "\nWisp: check int secret\nfix -1 Wisp: check dex")
    assert "DEX roll" not in play(table, "as Wisp log").text


def test_first_aid_does_not_show_how_badly_an_npc_is_hurt(table):
    play(table, OPEN["hero"] + "\nhurt Ferrous body=16")
    assert "5" not in play(table, "as Wisp paramedics Ferrous roll=9; why").text


PLAYERS_VERBS = (
    "odds rule rules next spend ask status sheet cha log why note roll pass later cancel help"
    " ledger map distance cost downtime request withdraw stock again"
)


@pytest.mark.parametrize("verb", sorted(set(VERBS) - set(PLAYERS_VERBS.split())))
def test_a_player_has_none_of_the_gms_verbs(table, verb):
    play(table, OPEN["hero"])
    refused(table, f"as Wisp {verb} Wisp", "forbidden")


@pytest.mark.parametrize(
    "line",
    [
        "Anvil: dodge",
        "dodge !",
        "strike Ferrous ocv=9",
        "spend Anvil 1",
        "next turn",
        "ask Anvil on",
    ],
)
def test_a_player_acts_only_for_himself(table, line):
    play(table, OPEN["hero"])
    refused(table, f"as Wisp {line}", "forbidden")

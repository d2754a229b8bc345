"""The stock's gear and foes, and attacks on the line that adds a character."""

import json

import pytest
from playing import play, records, refused

from kayo import Table
from kayo.games import stock
from kayo.games.registry import GAMES
from kayo.table.language.completion import completions
from kayo.table.table import open_campaign_of

SETUPS = [
    "hero superheroic",
    "hero heroic",
    "hero superheroic book",
    "hero superheroic 6e",
    "hero heroic 6e",
    "faserip",
]
RANKS = "gd gd gd gd gd gd gd"


def campaign_of(table):
    return open_campaign_of(table).tracker.campaign


def lines_of(table, name, kind):
    campaign = campaign_of(table)
    return campaign.game.sheets.items[kind].lines(campaign.cast[name].sheet)


@pytest.mark.parametrize("setup", SETUPS)
def test_every_foe_would_be_a_legal_player_character_with_no_warning(table, setup):
    play(table, f"game {setup}")
    game = GAMES[setup.split()[0]]
    for foe in stock.foes_of(game.id):
        assert "Warning" not in play(table, f'stock add {foe.id}; edit "{foe.title}" pc').text
        assert foe.summary in play(table, f"stock {foe.id}").text
        campaign = campaign_of(table)
        sheet = campaign.cast[foe.title].sheet
        assert game.sheets.doubts(sheet) == []
        assert not game.views.points(sheet, campaign.state.switches).get("warnings")


@pytest.mark.parametrize("setup", SETUPS)
def test_all_gear_can_be_given_and_costs_nothing(table, setup):
    game = GAMES[setup.split()[0]]
    play(table, f"game {setup}; pc Ann {RANKS if game.id == 'faserip' else ''}")
    for gear in stock.gear_of(game.id):
        text = play(table, f"give Ann stock {gear.id}").text
        assert gear.id in text
        assert "Warning" not in text
        assert "GM" not in text
    campaign = campaign_of(table)
    assert not game.views.points(campaign.cast["Ann"].sheet, campaign.state.switches).get("total")


@pytest.mark.parametrize("game", GAMES)
def test_no_two_things_share_a_name(table, game):
    play(table, f"game {game}")
    names = [it.id for it in [*stock.foes_of(game), *stock.gear_of(game)]]
    groups = {word for it in stock.gear_of(game) for word in it.group.lower().split()}
    assert len({*names, *groups, "add", "foes", "gear"}) == len(names) + len(groups) + 3


def test_a_squad_takes_the_options_of_npc(table):
    reply = play(table, "game hero heroic\nstock thug x2 name=Docker side=gang hidden dex=14")
    docker = reply.state["characters"]["Docker2"]
    assert (docker["side"], docker["pc"], docker["hidden"]) == ("gang", False, True)
    assert "DEX 14" in reply.text
    assert list(lines_of(table, "Docker1", "attack")) == ["baton"]


def test_a_foe_has_sixth_edition_s_combat_values_and_metres(table):
    play(table, "game hero superheroic 6e; stock add flashover")
    sheet = campaign_of(table).cast["Flashover"].sheet
    assert (sheet.values["ocv"], sheet.values["running"], sheet.power("flight")) == (8, 12, 24)


def test_stock_gear_plays(table):
    """STR 17 is 5 over a broadsword's minimum, so 1d6+1 is 1½d6. Mail stops 6 of 9 BODY."""
    play(table, "game hero heroic book -hit-locations -knockback; pc Ann str=17; npc Bob")
    play(table, "give Ann stock broadsword; give Bob stock chain mail, buckler")
    assert play(table, "Ann: broadsword Bob hit=11 dmg=9").state["characters"]["Bob"]["body"] == 10
    assert play(table, "Ann: broadsword Bob hit=10 dmg=9").state["characters"]["Bob"]["body"] == 7


def test_a_later_stock_changes_no_campaign(table, monkeypatch):
    play(table, "game hero heroic\npc Ann\nstock thug x2\ngive Ann stock broadsword")
    before = lines_of(table, "Ann", "attack"), lines_of(table, "Thug2", "attack")
    monkeypatch.setattr(stock, "_read", lambda name: {})
    play(table, "fix 2 pc Ann str=12")
    assert (lines_of(table, "Ann", "attack"), lines_of(table, "Thug2", "attack")) == before


def test_undo_and_fix(table):
    play(table, "game faserip")
    empty = records(table)
    play(table, "stock soldier x2\nundo")
    assert records(table) == empty
    assert list(play(table, "stock add thug\nfix -1 stock soldier x2").state["characters"]) == [
        "Soldier1",
        "Soldier2",
    ]


def test_looking_changes_nothing(table):
    play(table, "game hero heroic")
    before = records(table)
    assert "black-knight" in play(table, "stock").text
    weapons = play(table, "stock weapons").text
    assert ("pistol" in weapons, "spear" in weapons, "helmet" in weapons) == (True, True, False)
    assert "pd=6 ed=6" in play(table, "stock chain mail").text
    assert "tree-trunk" in play(table, "stock ogre").text
    assert records(table) == before


def test_players_see_gear_and_no_foes(table):
    play(table, "game hero heroic; pc Ann\nstock add ogre name=Stranger\nstock goblin x2 hidden")
    listing = play(table, "as Ann stock").text
    assert "broadsword" in listing
    assert "ogre" not in listing
    assert "ogre" not in refused(table, "as Ann stock ogr").replace('"ogr"', "")
    for line in ("stock add ogre", "stock foes", "give Ann stock spear"):
        assert "Only the GM" in refused(table, f"as Ann {line}")
    refused(table, "as Ann stock ogre x2")
    seen = play(table, "as Ann log all")
    assert "Stranger" in json.dumps(seen.state)
    for secret in ("ogre", "goblin"):
        assert secret not in (seen.text + json.dumps(seen.state)).lower()


def test_no_foe_joins_while_an_attack_waits():
    with Table(seed=1) as table:
        play(table, "game hero heroic; pc Ann; npc Bob; ask Ann on\nBob: strike Ann")
        assert "spear" in play(table, "stock spear").text
        refused(table, "stock add ogre")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("stock thog", "Did you mean thug"),
        ("stock add", "needs a foe"),
        ("stock thug 4", "write x4"),
        ("stock thug x2 dxe=12", "Did you mean dex"),
        ("stock add spear", "`give WHO stock spear`"),
        ("stock weapons x2", "is a list"),
        ("give Ann stock", "needs a piece of gear"),
        ("give Ann stock spear,brodsword", "Did you mean broadsword"),
        ("give Ann stock spear ocv=1", "ocv"),
        ("give Ann broadsword", "`give WHO stock broadsword`"),
        ("npc Agent x6 dxe=14 blaster=8d6e", "Did you mean dex"),
        ("npc Agent dex=3d6", "dex must be a whole number"),
        ("npc Agent strength=3d6", "str must be a whole number"),
        ("npc Agent blaster=8d6x", "k for killing"),
        ("npc Agent blaster=8d6nk", "keep n or k"),
        ("npc Agent blaster=999d6e", "limit of 200 dice"),
        ("npc Agent stock=speer", "Did you mean spear"),
    ],
)
def test_mistakes(table, line, reason):
    play(table, "game hero heroic; pc Ann")
    assert reason in refused(table, line)


@pytest.mark.parametrize(
    ("short", "words"),
    [
        ("8d6e", "8d6 energy ranged"),
        ("4d6", "4d6"),
        ("4d6n", "4d6"),
        ("1d6+1k", "1d6+1 killing"),
        ("2d6RK", "2d6 killing ranged"),
        ("1½d6ke", "1.5d6 killing energy ranged"),
        ("6d6eh", "6d6 energy"),
    ],
)
def test_a_hero_squad_in_one_line(table, short, words):
    play(table, f"game hero superheroic\nnpc Agent x6 dex=14 blaster={short}")
    assert lines_of(table, "Agent6", "attack") == {"blaster": words}


def test_a_faserip_squad_in_one_line(table):
    play(table, f"game faserip\nnpc Agent x2 {RANKS} ray=ex/energy gun=8/shoot stock=light-vest")
    assert lines_of(table, "Agent2", "power") == {"ray": "rank=Ex column=energy"}
    assert lines_of(table, "Agent2", "gun") == {"gun": "damage=8"}
    assert lines_of(table, "Agent2", "armor") == {"light-vest": "rank=Ty"}
    assert "shoot, blunt" in refused(table, f"npc B {RANKS} ray=ex/laser")
    assert "Did you mean magic" in refused(table, f"npc B {RANKS} magik=ex")


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("sto", "stock"),
        ("stock we", "weapons"),
        ("stock add og", "ogre"),
        ("stock ogre hi", "hidden"),
        ("give Ann sto", "stock"),
        ("give Ann stock spear,buck", "buckler"),
        ("npc Guard stock=hal", "halberd"),
    ],
)
def test_completion(table, line, offered):
    play(table, "game hero heroic; pc Ann")
    assert offered in completions(campaign_of(table), line)[1]

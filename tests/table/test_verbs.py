"""One declaration of a verb gives everything that lists it, and a sheet's own items come first."""

import lzma
from dataclasses import fields, replace
from pathlib import Path

import pytest
from playing import play, refused

from kayo import Table
from kayo.games.hero.rules.combat.maneuvers import HALF_PHASE
from kayo.games.hero.rules.state import Action
from kayo.games.hero.rules.turns.phases import spend, timing_refusal
from kayo.games.hero.rules.verbs.declaration import Param, Verb
from kayo.games.params import Kind, Side
from kayo.games.registry import GAMES
from kayo.games.verbs import Group
from kayo.server.action_menu import ActionMenu
from kayo.table.execution.interpreter import VERBS
from kayo.table.language.completion import completions
from kayo.table.table import campaign_of
from kayo.table.verbs.declaration import TableVerb
from kayo.table.views.visibility import Viewer
from kayo.text.words import whole

RELEASED = Path(__file__).parent.parent / "recorded" / "0.1.0" / "campaigns"
DUEL = "game hero superheroic; pc Ann dex=20 spd=4; npc Bob dex=11"


def knock_the_wind_out(play, who, action):
    spend(play, who, HALF_PHASE)
    play.state.cast[action.targets[0]].standing.end -= action.amount
    play.trace.tell("winds", who.name, action.targets[0], action.amount)


def new_verb(name):
    return Verb(
        name,
        "Take a foe's breath away.",
        Action(name, amount=1),
        lambda state, who, action: timing_refusal(state, who, HALF_PHASE),
        knock_the_wind_out,
        (
            Param("TARGET", "Target", Kind.CHARACTER, needs="a target", side=Side.FOE),
            Param("end", "END lost", Kind.NUMBER, whole(1, 9), "amount"),
        ),
        wording={"winds": "\n{who} winds {0}, who loses {1} END"},
    )


def menu_of(table, name):
    return ActionMenu(campaign_of(table), Viewer(), name)


def buttons_of(table, name):
    groups = menu_of(table, name).buttons(set(), Group)
    return {button.verb: button.objection for group in groups.values() for button in group}


def test_a_new_verb_needs_nothing_but_its_declaration(table, monkeypatch):
    monkeypatch.setitem(GAMES["hero"].verbs.standard, "wind", new_verb("wind"))
    play(table, f"{DUEL}; fight")
    assert (
        "wind TARGET\n  Take a foe's breath away.\n  Options:\n    end=  END lost"
        in play(table, "help wind").text
    )
    assert completions(campaign_of(table), "Ann: win")[1] == ["wind"]
    assert "end=" in completions(campaign_of(table), "Ann: wind Bob ")[1]
    assert [field.title for field in menu_of(table, "Ann").form("wind").fields] == ["END lost"]
    assert buttons_of(table, "Ann")["wind"] == ""
    assert "not Bob's Phase" in buttons_of(table, "Bob")["wind"]
    assert "from 1 to 9" in refused(table, "wind Bob end=10")
    told = {**GAMES["hero"].views.wording, **GAMES["hero"].verbs.wording()}
    monkeypatch.setattr(GAMES["hero"], "views", replace(GAMES["hero"].views, wording=told))
    assert "Ann winds Bob, who loses 3 END" in play(table, "wind Bob end=3").text
    assert play(table, "why").state["characters"]["Bob"]["end"] == 20 - 3
    assert play(table, "fix -1 wind Bob end=5").state["characters"]["Bob"]["end"] == 20 - 5
    assert play(table, "undo\nundo").state["characters"]["Bob"]["end"] == 20


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_parameter_fills_a_field_that_the_action_has(game):
    for verb in game.verbs.standard.values():
        names = {each.name for each in fields(verb.blank)}
        for param in verb.params:
            action = verb.begun_by("Ann")
            param.put(action, "marked")
            assert set(vars(action)) == names
            assert (param.value_in(action), action == verb.begun_by("Ann")) == ("marked", False)


def test_the_odds_rank_a_pushed_martial_strike(table):
    play(table, f"{DUEL}; give Ann maneuver martial-strike")
    ranked = {it["command"]: it for it in play(table, "odds Ann vs Bob").result["choices"]}
    alone = play(table, "odds Ann: martial-strike Bob push").result
    assert ranked["martial-strike Bob push"]["mean_stun"] == alone["mean_stun"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_ranked_command_can_be_typed(table, game):
    preset, cast = next(iter(game.sample_casts.items()))
    play(table, f"game {game.id} {preset}; {cast}; ask all off")
    first, *_, last = campaign_of(table).cast
    for choice in play(table, f"odds {last} vs {first}").result["choices"]:
        assert play(table, f"{last}: {choice['command']}").result["attacks"]
        play(table, "undo")


def test_an_item_with_a_verb_s_name_wins_and_the_verb_stays_within_reach(table):
    warned = play(table, f"{DUEL}; give Ann attack dodge 2d6 ranged")
    assert "`standard-dodge`" in warned.text
    assert play(table, "Ann: dodge Bob hit=3 dmg=7/2").result["attacks"][0]["stun"] == 7 - 2
    assert {"dodge", "standard-dodge"} <= set(buttons_of(table, "Ann"))
    assert "standard-dodge" in play(table, "ask Ann on\nBob: strike Ann").waiting["choices"]
    assert play(table, "standard-dodge").result["attacks"][0]["dcv"] == 7 + 3
    assert "Warning" not in play(table, "give Ann maneuver martial-dodge").text


@pytest.mark.parametrize("name", ["deflect", "damage", "map"])
@pytest.mark.parametrize("whose", ["the game's", "the table's"])
def test_a_released_campaign_plays_on_when_its_items_become_verbs(
    name, whose, tmp_path, monkeypatch
):
    if whose == "the game's":
        monkeypatch.delitem(VERBS, name, raising=False)
        monkeypatch.setitem(GAMES["hero"].verbs.standard, name, new_verb(name))
    else:
        shows = TableVerb(name, name, "a new look", lambda context: context.show("A new look"))
        monkeypatch.setitem(VERBS, name, shows)
    path = tmp_path / "old.kayo"
    path.write_bytes(lzma.decompress((RELEASED / "hero-1.kayo.xz").read_bytes()))
    with Table.open(path) as table:
        table.do("cancel")
        table.do("end")
        play(table, "pc Fresh; ask all off; dice all auto; set Ada dead=no out=no !")
        own = play(table, f"Ada: {name} Fresh !")
        if name == "deflect":
            assert own.state["characters"]["Ada"]["maneuver"] == "deflect"
        else:
            assert f"with {name}" in own.text
        if whose == "the game's":
            after = play(table, f"Ada: standard-{name} Fresh end=4 !").state["characters"]
            assert after["Fresh"]["end"] == own.state["characters"]["Fresh"]["end"] - 4
            assert f"standard-{name}" in buttons_of(table, "Ada")
        else:
            assert play(table, f"standard-{name}").text == "A new look"


def test_a_late_defence_whose_name_is_taken_can_still_be_put_off(table):
    play(table, f"{DUEL}; give Ann attack roll-with 4d6; ask Ann on")
    assert play(table, "Bob: strike Ann").waiting["choices"][-2:] == ["standard-roll-with", "later"]
    assert "a block roll halves" in play(table, "help standard-roll-with").text

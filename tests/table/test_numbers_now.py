"""Every screen shows what is so now, with the sheet's number beside it."""

import re

import pytest
from playing import play, refused

from kayo.server.live_table import GM, LiveTable
from kayo.server.snapshot import Snapshots


@pytest.fixture
def drained(table):
    """21 points take 7 DEX, 10 take 1 SPD and 10 take 10 STR. One grenade of three is gone."""
    play(table, "game hero superheroic -knockback; pc A end=90; npc B str=30 dex=26 spd=5")
    play(table, "give B attack grenade 2d6 ranged charges=3; give B skill stealth")
    play(table, "B: grenade A hit=18; fight")
    for key, points in {"dex": 21, "spd": 10, "str": 10}.items():
        play(table, f"give A attack sap-{key} 6d6 drain={key} ranged")
        play(table, f"A: sap-{key} B hit=3 dmg={points} !")
    return table


def words(table, line):
    return " ".join(play(table, line).text.split())


def test_status_has_drained_numbers_and_charges_left(drained):
    shown = words(drained, "status B")
    assert re.search(r"19/26 +4/5 STR 20/30", shown)
    assert "Charges B grenade 2/3" in shown
    assert not re.search("26|STR|grenade", words(drained, "as A status B"))


def test_the_roster_and_the_speed_chart_have_drained_numbers(drained):
    snapshot = Snapshots(LiveTable(drained)).of(GM)
    figures = snapshot.figures["B"].numbers
    assert (figures["DEX"], figures["SPD"], figures["STR"]) == ("19/26", "4/5", "20/30")
    assert figures["grenade charges"] == "2/3"
    segments = [it.label for it in snapshot.track if any(act.label == "B" for act in it.acts)]
    assert segments == ["3", "6", "9", "12"]


def test_a_button_has_the_charges_left(drained):
    campaign = LiveTable(drained).campaign
    who = campaign.cast["B"]
    verbs = campaign.game.verbs.of(who)
    assert "2/3 charges" in verbs["grenade"].describe(campaign.state, who)
    assert verbs["strike"].describe(campaign.state, who).startswith("4d6")


def test_the_faserip_roster_has_lowered_endurance(table):
    play(table, "game faserip; pc A gd gd gd rm gd gd gd; hurt A health=60 kill=1")
    assert Snapshots(LiveTable(table)).of(GM).figures["A"].numbers["Endurance"] == "25/30"


def test_the_sheet_has_drained_numbers_charges_left_and_experience(drained):
    shown = words(drained, "award B 7; sheet B")
    assert re.search(r"DEX 19/26 10 48 13- OCV and DCV 6", shown)
    assert "strike +0 +0 4d6" in shown
    assert "2/3 charges left" in shown
    assert "stealth 13-/14-" in shown
    assert "Experience unspent 7" in shown


def test_a_faserip_sheet_has_present_karma_and_health(table):
    play(table, "game faserip; pc A gd gd gd gd gd gd gd; award A 17; hurt A health=5")
    assert "Health 35/40 Karma 47 Starting Karma 30" in words(table, "sheet A")


@pytest.mark.parametrize(
    ("setup", "change", "key", "amount", "printed"),
    [
        ("game hero; pc A", "award A 7", "xp", 7, "Experience 7"),
        ("game faserip; pc A gd gd gd gd gd gd gd", "award A 17", "karma", 47, "Karma 47"),
        ("game faserip; pc A gd gd gd gd gd gd gd", "spend A 30", "karma", 0, "Karma 0"),
    ],
)
def test_saved_sheets_carry_what_is_unspent(table, tmp_path, setup, change, key, amount, printed):
    toml, html = tmp_path / "a.toml", tmp_path / "a.html"
    play(table, f'{setup}; {change}\nsave A "{toml}"\nsave A "{html}"')
    assert f"<div>{printed}</div>" in html.read_text(encoding="utf-8")
    assert play(table, f'remove A\nload "{toml}"').state["characters"]["A"][key] == amount
    assert "A" not in play(table, "undo").state["characters"]


def test_an_update_keeps_the_campaign_s_experience_and_says_so(table, tmp_path):
    path = tmp_path / "a.toml"
    play(table, f'game hero; pc A; award A 7\nsave A "{path}"\naward A 2; edit A str=11')
    reply = play(table, f'load "{path}"')
    assert reply.state["characters"]["A"]["xp"] == 9
    assert "xp=7" in reply.text


def test_a_bad_amount_in_a_file_is_placed(table, tmp_path):
    path = tmp_path / "a.toml"
    path.write_text('name = "A"\nstr = 12\nunspent-xp = -1\n', encoding="utf-8")
    play(table, "game hero")
    assert "line 3 (unspent-xp)" in refused(table, f'load "{path}"')

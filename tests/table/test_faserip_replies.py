"""What the table is told about FASERIP's powers and Karma."""

import pytest
from playing import play, refused

from kayo import Table

CAST = """game faserip book
pc Ann gd gd gd rm gd gd gd karma=500
give Ann power flight rank=rm
give Ann power phasing rank=rm
npc Hush gd rm gd gd gd gd gd
give Hush power "Emotion Control (Fear)" rank=am
give Hush power whisper as=mind-control rank=ex
give Hush power illusion rank=rm
give Hush power web rank=gd"""


@pytest.fixture
def table():
    table = Table(seed=1)
    play(table, CAST)
    return table


def test_a_power_stirs_the_emotion_in_its_name_unless_told(table):
    assert "Stirs fear" in " ".join(play(table, "sheet Hush").text.split())
    assert "fear for 30 rounds  flees" in play(table, "Hush: emotion Ann rounds=3").text
    assert "grip of love" in play(table, "Hush: emotion Ann love").text


def test_a_hidden_npcs_hold_on_a_mind_does_not_name_the_power(table):
    play(table, "hide Hush\nHush: whisper Ann save=1")
    assert "whisper" in play(table, "status").text
    assert "mind control" in play(table, "as Ann status").text
    for line in ("status", "resist save=100", "log", "why"):
        assert "whisper" not in str(play(table, f"as Ann {line}").to_json())


def test_an_end_is_not_told_as_if_the_power_were_the_victims(table):
    freed = play(table, "Hush: web Ann roll=50\nAnn: escape roll=90")
    assert "Ann is free of the snare" in freed.text


def test_stored_energy_lapses_but_the_power_does_not(table):
    play(table, "give Ann power absorption rank=gd sfx=energy")
    play(table, "give Hush power energy-blast rank=ex\nHush: energy-blast Ann roll=50")
    assert "can no longer fire back" in play(table, "wait 3rounds").text


def test_a_switch_is_offered_as_free_and_is(table):
    asked = play(table, "ask Ann on\nfight init=1,9\nHush: blunt Ann roll=60").text
    (offer,) = [line for line in asked.splitlines() if "power phasing" in line]
    assert offer.endswith("no action")
    assert "the heroes are up (Ann)" in play(table, "Ann: power phasing on").text


def test_refusals_give_the_rule_that_applies(table):
    assert "at most its number, 30" in refused(table, "Hush: illusion Ann damage=50")
    assert "gains" not in refused(table, "Ann: flight 16")
    play(table, "fight init=9,1")
    assert "gains 3 areas" in refused(table, "Ann: flight 6")


def test_giving_an_unknown_power_says_how_to_make_it_play(table):
    assert "`as=POWER`" in play(table, "give Ann power yodelling rank=ex").text


def test_only_the_gm_is_warned_of_an_award_for_invulnerability(table):
    play(table, "edit Hush strength=am")
    assert "in all" not in play(table, "award Ann for=beating foe=Hush").text
    play(table, "give Hush power fireproof as=invulnerability rank=cl1000 sfx=fire")
    assert "1000 in all, for Hush's fireproof" in play(table, "award Ann foe=Hush").text
    assert "fireproof" not in str(play(table, "as Ann log").to_json())


def test_saving_names_what_the_file_does_not_hold(table, tmp_path):
    save = f"save Ann {tmp_path / 'ann.toml'}"
    assert "Wounds stay" in play(table, save).text
    play(table, 'Ann: bank 100\nAnn: stunt flight "a loop"')
    assert "Wounds, banked Karma and stunts stay" in play(table, save).text

"""Studies, and a player's requests for purchases. Every price is worked out in a comment."""

import pytest
from playing import play, records, refused

from kayo import Table
from kayo.table.table import campaign_of
from kayo.table.views.downtime import quote_for
from kayo.table.views.visibility import Viewer

HERO = """game hero superheroic
pc Ann str=15; pc Bob; npc Brute
give Ann skill stealth; give Ann attack bolt 8d6 energy ranged; give Ann armor mail pd=4 ed=4
give Ann power flight 10; edit Ann levels=1
award Ann 10"""
FASERIP = """game faserip
pc Ann gd gd 14 15 gd gd gd karma=600
give Ann spell "Eldritch Bolt" rank=gd column=force"""


@pytest.fixture
def hero():
    with Table(seed=1) as table:
        play(table, HERO)
        yield table


@pytest.fixture
def faserip():
    with Table(seed=1) as table:
        play(table, FASERIP)
        yield table


def ann(table, name="Ann"):
    return table.do("status").state["characters"][name]


@pytest.mark.parametrize(
    ("words", "price"),
    [
        ("str=18", 3),  # 1 a point
        ("buy dex=12", 6),  # 3 a point
        ("bolt=10d6", 10),  # 5 a die
        ("mail pd=6 ed=6", 6),  # 3 for 2 points of Armor
        ("flight=12", 4),  # 2 an inch
        ("stealth", 2),
        ("riding", 3),
        ("french language", 1),
        ("levels", 8),  # with all combat
        ("martial-strike", 4),
    ],
)
def test_a_hero_price_is_shown_and_nothing_changes(hero, words, price):
    before = records(hero)
    assert f"would pay {price} for" in play(hero, f"as Ann cost {words}").text
    assert records(hero) == before


@pytest.mark.parametrize(
    ("words", "price"),
    [
        ("strength", 140),  # 10 x 14
        ("endurance", 550),  # 10 x 15, and 400 to become Excellent
        ("eldritch bolt", 200),  # 20 x 10
        ("power flight rank=gd", 3400),  # 3,000 and 40 x 10
        ("talent judo teacher=pc", 2000),
        ("contact Sal resources=ty", 560),  # 500 and 10 x 6
    ],
)
def test_a_faserip_price(faserip, words, price):
    assert f"would pay {price} for" in play(faserip, f"as Ann cost {words}").text


@pytest.mark.parametrize("game", ["hero superheroic", "hero heroic", "faserip"])
def test_every_offer_on_a_sample_sheet_can_be_priced(game):
    with Table(seed=1) as table:
        play(table, f"game {game}\nload sample:{game.split()[-1]}")
        campaign = campaign_of(table)
        for name, who in campaign.characters.items():
            for offer in campaign.game.advancement().offers(who):
                values = {
                    it.key: it.usual or next(iter(it.choices or ["Old Norse"]))
                    for it in offer.blanks
                }
                assert quote_for(campaign, Viewer(), name, offer.words_with(values)).cost >= 0


def test_an_approval_is_an_ordinary_entry(hero):
    play(hero, "as Ann request str=18")
    assert (ann(hero)["xp"], ann(hero)["sheet"]["str"]) == (10, 15)
    play(hero, "accept 1")
    assert (ann(hero)["xp"], ann(hero)["sheet"]["str"]) == (7, 18)
    assert "Ann buys STR 18 for 3" in play(hero, "why").text
    assert "approved already" in refused(hero, "accept 1")
    play(hero, "fix 5 award Ann 4")
    assert (ann(hero)["xp"], ann(hero)["sheet"]["str"]) == (1, 18)
    assert "waiting" in play(hero, "fix -1 nothing\ndowntime").text
    assert "waiting" in play(hero, "accept 1\nundo\ndowntime").text
    assert ann(hero)["xp"] == 4


def test_an_approval_banks_what_the_bank_lacks(faserip):
    play(faserip, "as Ann bank 100\nas Ann request strength\naccept 1")
    shown = ann(faserip)
    assert (shown["karma"], shown["banked"], shown["sheet"]["strength"]) == (460, 0, 15)


def test_a_refusal_has_a_reason_and_outlasts_the_process(tmp_path):
    with Table.open(tmp_path / "a.kayo") as table:
        play(table, f"{HERO}\nas Ann request str=18; request dex=11")
        assert "reason" in refused(table, "refuse 1")
        play(table, "refuse 1 Lift first; then ask #2!")
    with Table.open(tmp_path / "a.kayo") as table:
        assert "refused: Lift first; then ask #2!" in play(table, "as Ann downtime").text
        play(table, "accept 2")
        assert ann(table)["xp"] == 7


def test_who_may_do_what(hero):
    play(hero, "as Ann request str=18")
    for line in ("as Ann accept 1", "as Ann refuse 1 no", "as Bob withdraw 1"):
        refused(hero, line, "forbidden")
    for line in (
        "as Bob Ann: request dex=11",
        "as Bob Brute: cost dex=11",
        "as Bob downtime Brute",
    ):
        refused(hero, line, "forbidden")
    assert "already" in refused(hero, "as Ann request str=18")
    assert "costs 15" in refused(hero, "as Ann request dex=15")
    assert "withdrawn" in play(hero, "as Ann withdraw 1").text
    assert "buys STR 16" in play(hero, "as Ann buy str=16").text


def test_a_changed_price_needs_the_gms_word(hero):
    play(hero, "as Ann request str=18\nedit Ann str=13")
    assert "from 3 to 5" in play(hero, "as Ann downtime").text
    assert "from 3 to 5" in refused(hero, "accept 1")
    play(hero, "accept 1 !")
    assert ann(hero)["xp"] == 5


def test_spent_points_a_new_name_and_a_removal(hero):
    play(hero, "as Ann request str=18; request dex=11\nspend Ann 8")
    assert "has 2" in refused(hero, "accept 1")
    play(hero, "edit Ann name=Zoe; award Zoe 1\naccept 1")
    assert ann(hero, "Zoe")["sheet"]["str"] == 18
    assert "DEX 11 is dropped" in play(hero, "remove Zoe").text
    assert "no request 2" in refused(hero, "pc Ann; accept 2")


def test_an_advance_that_he_has_since_made_is_not_made_twice(faserip):
    play(faserip, "as Ann request strength\nas Ann bank 140; advance strength")
    assert "would now be Strength at Excellent (16), for 550" in refused(faserip, "accept 1")


def test_a_study_shows_when_it_ends(hero):
    # An 11 against an INT roll of 11 takes the usual month, of 30 days.
    play(hero, "Ann: learn riding roll=11\nAnn: train stealth time=1w roll=3\nwait 2d")
    play(hero, "Brute: learn bribery roll=11")
    shown = play(hero, "as Ann downtime").text
    assert "riding: learning. It ends in 28 days (Day 31, 00:00)" in shown
    assert "stealth: training without progress. It ends in 5 days (Day 8, 00:00)" in shown
    assert "bribery" not in shown
    assert "28 days" in refused(hero, "as Ann request riding")
    assert "can be bought now" in play(hero, "wait 28d\ndowntime Ann").text
    assert "riding" not in play(hero, "as Ann request riding\naccept 1\ndowntime").text


def test_a_level_is_trained_and_then_approved(hero):
    assert "must `train levels`" in refused(hero, "as Ann request levels")
    play(hero, "rule training off\nas Ann request levels\naccept 1")
    assert (ann(hero)["xp"], campaign_of(hero).cast["Ann"].sheet.levels) == (2, 2)


def test_a_stunt_is_a_study(faserip):
    play(faserip, 'Ann: stunt "Eldritch Bolt" "a ricochet" tries=3')
    assert "3 of the 10 tries" in play(faserip, "downtime").text


@pytest.mark.parametrize("verb", ["buy {}", "learn {}", "train {} time=1w"])
@pytest.mark.parametrize(
    "name",
    ["flight", "Energy Blast", "teleport", "danger sense", "combat-luck", "strength", "move by"],
)
def test_no_other_thing_is_taken_for_a_skill(hero, verb, name):
    play(hero, "rule learning off; rule training off; award Bob 50")
    assert "learn` it first" not in refused(hero, f"Bob: {verb.format(name)} !")


def test_a_maneuver_is_bought_in_any_spelling(hero):
    play(hero, "rule learning off\nAnn: buy maneuver martial strike; Ann: buy leg sweep")
    assert ann(hero)["xp"] == 10 - 4 - 3
    assert "bolt is a power" in refused(hero, "Ann: learn bolt !")


def test_psyche_gives_karma_only_at_the_start():
    with Table() as table:
        play(table, "game faserip; pc Ann gd gd gd gd gd gd gd")
        assert "Karma to spend follows it, to 40" in play(table, "edit Ann psyche=20").text
        assert "stays at 45" in play(table, "award Ann 5; edit Ann reason=30").text
        assert ann(table)["karma"] == 45


def test_an_advance_that_is_allowed_all_the_same_takes_all_that_he_has(table):
    play(table, "game faserip\npc Ann ty ty ty ty ty ty ty karma=60\nas Ann request strength")
    play(table, "spend Ann 5")
    ann = play(table, "accept 1 !").state["characters"]["Ann"]
    assert (ann["sheet"]["strength"], ann["karma"]) == (7, 0)

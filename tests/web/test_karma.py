"""Karma on the GM's pages and on a player's phone."""

import pytest
from browsing import PHONE, Http

CAST = """game faserip book
pc Ann gd gd 14 gd gd gd gd karma=400
pc Bob gd gd gd gd gd gd gd
give Ann power bolt rank=rm column=energy
npc Brute in gd gd gd gd gd gd karma=977"""


@pytest.fixture
def gm(server):
    http = Http(server)
    for line in CAST.splitlines():
        assert http.bot(line)["ok"]
    return http


def standing(gm, name):
    return gm.bot("status")["state"]["characters"][name]


def test_the_gm_picks_a_reason_and_the_player_reads_it(server, gm, screen):
    laptop, phone = screen(server.link), screen(gm.link_for("Bob"), PHONE)
    laptop.visit("/downtime")
    laptop.page.select_option("#reason", "rescue")
    laptop.page.fill("#count", "3")
    laptop.page.fill("#note", "the 9:15 bus; wet")
    laptop.press("Record it")
    assert laptop.sees("Bob gains 30 Karma")
    phone.press("Karma", "#pages")
    assert "a rescue (3 at 20 each; the 9:15 bus; wet) +30 60" in phone.text("#ledger")
    laptop.page.select_option("#reason", "beating")
    laptop.page.fill("#count", "")
    laptop.page.fill("#note", "")
    laptop.page.select_option("#foe", "Brute")
    laptop.press("Record it")
    assert phone.sees("beating Brute", "#ledger")
    assert standing(gm, "Bob")["karma"] == 80
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_an_npcs_ledger_is_the_gms_alone(server, gm):
    assert "977" in gm.get("/ledger?who=Brute")
    assert Http(server, gm.link_for("Ann")).ask("/ledger?who=Brute").status == 404


def test_a_player_banks_advances_pools_and_tries_a_stunt(gm, screen):
    phone = screen(gm.link_for("Ann"), PHONE)
    phone.press("Karma", "#pages")
    phone.press("Bank")
    phone.page.get_by_label("Amount").fill("150")
    phone.press("Bank", "#act form")
    phone.visit("/?do=advance")
    phone.page.get_by_label("What").select_option("strength")
    phone.press("Advance", "#act form")
    phone.visit("/?do=pool")
    phone.press("Pool", "#act form")
    phone.visit("/")
    phone.press("Stunt", "#act")
    phone.page.get_by_label("The stunt").fill("a bank shot")
    assert phone.sees("6.0%", "#odds")
    phone.press("Stunt", "#act form")
    assert phone.sees("a bank shot", "#me")
    ann = standing(gm, "Ann")
    assert (ann["karma"], ann["banked"], ann["sheet"]["strength"]) == (150, 10, 15)
    assert ann["stunts"] == {"bolt: a bank shot": 1}
    assert ann["pool"] == {"name": "heroes", "karma": 0}


def test_karma_goes_on_a_defence_and_a_check_from_the_prompt(gm, screen):
    gm.bot("dice Ann typed")
    phone = screen(gm.link_for("Ann"), PHONE)
    gm.bot("Brute: blunt Ann roll=99 stun=50")
    phone.press("Ask me about Karma", "#act")
    phone.page.locator("#act [aria-pressed=true]").wait_for()
    block = phone.page.locator("form.answer", has_text="Block")
    block.get_by_label("Spend Karma for").select_option("green")
    block.get_by_placeholder("real dice").fill("30")
    phone.press("Block", "#act")
    assert phone.sees("a Stun check on Good", "#act")
    phone.press("Karma yellow", "#act")
    assert phone.sees("50 lifted to 76", "#me")
    ann = standing(gm, "Ann")
    assert (ann["karma"], ann["conditions"]) == (400 - 16 - 26, [])

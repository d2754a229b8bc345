"""Taking back a mistake in the log's Fix box, in Chromium."""

import pytest
from browsing import PHONE, Http
from playwright.sync_api import expect

from kayo import Table
from kayo.table.execution.progress import LONG_REPLAY

FIGHT = """
game hero superheroic book -knockback
npc A dex=30 str=40
npc B dex=20 con=20 pd=5 stun=60
npc C dex=15
npc D dex=10
fight
"""


@pytest.fixture
def bot(server):
    return Http(server)


def play(bot, script):
    for line in script.strip().splitlines():
        reply = bot.bot(line)
        assert reply["ok"], reply["text"]


def stun_of(bot, name):
    return bot.bot("")["state"]["characters"][name]["stun"]


def up(bot):
    return bot.bot("")["state"]["clock"]["up"]


def opened(laptop, number):
    laptop.page.locator(f"#entry-{number} summary").click()
    return laptop.page.locator(f"#entry-{number}")


def test_a_fix_that_adds_a_stun_before_a_pass_and_an_attack(server, bot, screen):
    play(bot, FIGHT + "A: strike B hit=9 dmg=24/8\nnext\nC: strike D hit=9 dmg=9/2")
    laptop = screen(server.link)
    opened(laptop, 7).get_by_label("A's damage, 8d6").fill("27/8")
    laptop.press("Fix", "#entry-7")
    laptop.sees("B is no longer up", "#reply")
    assert (stun_of(bot, "B"), stun_of(bot, "D"), up(bot)) == (38, 13, "D")
    assert laptop.page.locator("#entry-8").count() == 0

    opened(laptop, 9)
    laptop.press("Take it out", "#entry-9")
    laptop.sees("Taken out", "#reply")
    assert (stun_of(bot, "D"), up(bot)) == (20, "C")


def test_a_fix_that_removes_a_stun_before_an_attack_and_a_pass(server, bot, screen):
    play(bot, FIGHT + "A: strike B hit=9 dmg=27/8\nC: strike D hit=9 dmg=9/2\nnext")
    laptop = screen(server.link)
    box = opened(laptop, 7)
    box.get_by_label("A's damage").fill("24/8")
    laptop.press("Fix", "#entry-7")
    laptop.sees("It is not C's Phase", "#reply")
    assert stun_of(bot, "B") == 38 + 6  # D's pass ended the Turn, and B's REC is 6
    box.get_by_label("Fix anyway").check()
    laptop.press("Fix", "#entry-7")
    laptop.sees("Left out", "#reply"), laptop.sees("D is no longer up", "#reply")
    assert (stun_of(bot, "B"), stun_of(bot, "D"), up(bot)) == (41, 20, "B")


def test_a_fix_that_removes_a_stun_can_keep_what_followed(server, bot, screen):
    play(bot, FIGHT + "A: strike B hit=9 dmg=27/8\nC: strike D hit=9 dmg=9/2")
    laptop = screen(server.link)
    box = opened(laptop, 7)
    box.get_by_label("A's damage").fill("24/8")
    box.get_by_label("Fix passing").check()
    laptop.press("Fix", "#entry-7")
    laptop.sees("B passes", "#entry-8")
    assert (stun_of(bot, "B"), stun_of(bot, "D"), up(bot)) == (41, 13, "D")


def test_a_fix_inside_a_volley(server, bot, screen):
    play(
        bot,
        "game hero superheroic book -knockback\nnpc A stun=200 con=90 pd=0 body=90\n"
        "npc G x6 str=40\nG: strike A hit=9,15,15,15,8,15 dmg=20/7,40/12",
    )
    laptop = screen(server.link)
    box = opened(laptop, 4)
    assert box.get_by_label("Correct the command").input_value() == "G: strike A"
    box.get_by_label("G3's hit").fill("5")
    laptop.press("Fix", "#entry-4")
    laptop.sees("no such roll: G3's dmg", "#reply")
    first, third, fifth = (box.get_by_label(f"G{n}'s damage").input_value() for n in (1, 3, 5))
    assert (first, fifth) == ("20/7", "40/12")
    assert third != fifth
    assert stun_of(bot, "A") == 140 - int(third.partition("/")[0])


def test_a_phone_intercepts_someone_hidden(server, bot, screen):
    play(bot, "game hero superheroic -knockback\npc A\nnpc Zzyzx hidden dex=3 con=30")
    link = bot.link_for("A")
    phone = screen(link, PHONE)
    play(bot, "Zzyzx: move 3 past=A")
    phone.sees("Intercept someone", "#act")
    assert "Zzyzx" not in phone.page.content() + str(Http(server, link).bot("status"))
    phone.press("Intercept someone", "#act")
    phone.sees("someone with Intercept", "#log")
    assert "Zzyzx" not in phone.page.content()


def test_a_long_fix_is_announced_before_anything_changes(server, bot):
    with Table.open(server.campaign) as table:
        for line in ["game hero", "pc A", *["award A 1"] * (LONG_REPLAY + 1)]:
            assert table.do(line).ok
    bot.bot("")
    form = bot.form() | {"fix": "3", "command": "award A 5"}
    assert bot.post("/do", announce="yes", **form)["slow"] == "That replays 200 later changes."
    assert bot.bot("")["state"]["characters"]["A"]["xp"] == LONG_REPLAY + 1
    assert bot.post("/do", **form)["ok"]
    assert bot.bot("")["state"]["characters"]["A"]["xp"] == LONG_REPLAY + 5
    told = server.gm().do("fix 3 award A 6")
    assert told.index("That replays 200") < told.index("100 replayed") < told.index("Fixed")


def test_the_log_keeps_its_place_after_a_fix(server, bot, screen):
    play(bot, "game hero superheroic book\nnpc A stun=200 con=90 pd=0 body=90\nnpc G x6 str=40")
    play(bot, "award A 1\n" * 15 + "G: strike A hit=9,15,15,15,8,15")
    laptop = screen(server.link)
    box = opened(laptop, 19)
    laptop.sees("G6's END", "#entry-19")
    box.get_by_label("G6's hit").fill("16")
    laptop.press("Fix", "#entry-19")
    laptop.sees("Fixed", "#reply"), laptop.sees("16 (roll)", "#entry-19")
    expect(box.get_by_label("G6's hit")).to_be_in_viewport()

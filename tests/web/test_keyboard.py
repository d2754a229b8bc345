"""The GM's screen from the keyboard, and under quick hands."""

import re

import pytest
from browsing import SMALL_LAPTOP


@pytest.fixture
def laptop(server, gm, screen):
    assert gm.bot("remove Lurker; ask all off; rule knockback off; fight")["ok"]
    return screen(server.link, SMALL_LAPTOP)


def state(gm):
    return gm.bot("")["state"]


def slow_down(laptop):
    """Holds back every request until the returned function is called."""
    laptop.settle()
    laptop.page.evaluate("""() => {
        const usual = window.fetch, released = new Promise((it) => (window.release = it));
        window.fetch = async (...request) => (await released, usual(...request));
    }""")

    def release():
        laptop.page.evaluate("window.release()")
        laptop.settle()

    return release


def test_a_whole_attack_and_a_pass_can_be_typed_ahead(gm, laptop):
    release = slow_down(laptop)
    keyboard = laptop.page.keyboard
    keyboard.type("113 4 2"), keyboard.press("Tab"), keyboard.type("9 2\nn")
    release()
    # 9 STUN from 2d6, against PD 4. Anvil, who is up next, has then passed.
    assert state(gm)["characters"]["Ferrous"]["stun"] == 977 - 5
    assert state(gm)["clock"]["up"] == "Ferrous"


def test_what_is_typed_ahead_of_a_refusal_is_forgotten(gm, laptop):
    release = slow_down(laptop)
    laptop.page.keyboard.type("1199\nn")
    release()
    assert "3 to 18" in laptop.text("#reply")
    assert state(gm)["clock"]["up"] == "Wisp"
    assert laptop.page.get_by_label("To hit").input_value() == "99"


def test_quick_clicks_are_each_made(gm, laptop):
    release = slow_down(laptop)
    for _ in range(2):
        laptop.page.get_by_role("button", name="Pass").click()
    release()
    assert state(gm)["clock"]["up"] == "Ferrous"


def test_every_move_tool_character_and_target_can_be_found(gm, laptop):
    page, keyboard = laptop.page, laptop.page.keyboard
    offered = re.findall(r"do=([\w-]+)", gm.get("/?more=1"))
    found = page.locator("#matches a").evaluate_all("links => links.map(it => it.search)")
    assert {"grab", "presence", "strike"} <= set(offered)
    assert all(f"?who=Wisp&do={verb}" in found for verb in offered)

    keyboard.type("fzzz")
    laptop.sees("Nothing matches")
    keyboard.press("Escape"), keyboard.type("anv\nfhayma\nfwi\n")
    laptop.sees("Anvil: Haymaker at Wisp")
    laptop.visit("/")
    keyboard.type("fhurt\n7\n")
    laptop.settle()
    assert state(gm)["characters"]["Wisp"]["stun"] == 53


def test_the_focus_stays_where_it_was(gm, laptop):
    page = laptop.page
    focus = "() => document.activeElement.id || document.activeElement.textContent"
    for label in ("Pass", "Next turn", "Undo"):
        page.get_by_role("button", name=label).focus()
        page.keyboard.press("Enter"), laptop.settle()
        assert page.evaluate("document.activeElement.textContent") == label
    page.keyboard.type("fdodge\n\n"), laptop.settle()
    assert state(gm)["characters"]["Anvil"]["maneuver"] == "dodge"
    assert page.evaluate(focus) == "act"


def test_back_goes_back_a_step_and_never_into_a_finished_action(gm, laptop):
    page = laptop.page
    page.keyboard.type("11")
    laptop.sees("Strike at Ferrous")
    page.go_back(), laptop.sees("at whom?")
    page.go_forward(), laptop.sees("Strike at Ferrous"), laptop.settle()
    page.keyboard.press("Escape"), laptop.sees("at whom?"), laptop.settle()
    page.go_back(), laptop.sees("More maneuvers"), laptop.settle()
    page.keyboard.type("11\n"), laptop.settle()
    assert state(gm)["clock"]["up"] == "Anvil"
    page.go_back()
    assert page.url == "about:blank"


def test_first_aid_is_one_key_away_while_somebody_is_dying(gm, laptop):
    assert laptop.page.locator(".suggested").count() == 0
    assert gm.bot("set Anvil body=0")["ok"]
    laptop.sees("Paramedics Anvil", ".suggested")
    laptop.page.keyboard.type("a1 1 1\n"), laptop.settle()
    assert "dying" not in state(gm)["characters"]["Anvil"]["conditions"]


def test_reactions_have_keys_and_all_but_the_first_few_are_folded(gm, laptop):
    for line in (
        "give Anvil maneuver martial-dodge; give Anvil maneuver martial-block; ask all on",
        "Ferrous: strike Anvil hit=18 !",
    ):
        assert gm.bot(line)["ok"]
    laptop.sees("More reactions")
    offered = [it for it in gm.bot("status")["waiting"]["offers"] if it["who"] == "Anvil"]
    answers = laptop.page.locator(".answer:has([name=actor][value=Anvil])")
    verbs = answers.locator("[name=line]").evaluate_all("all => all.map(it => it.value)")
    assert sorted(verbs) == sorted(it["command"].split()[0] for it in offered)
    assert verbs[0] == "martial-dodge"  # +5 DCV, where a Dodge gives +3
    assert answers.locator("button:visible").count() == 4 < len(verbs)
    laptop.page.keyboard.press("m")
    assert answers.locator("button:visible").count() == len(verbs)
    laptop.page.keyboard.type("1n"), laptop.settle()
    assert state(gm)["characters"]["Anvil"]["maneuver"] == verbs[0]


def test_the_roster_scrolls_to_whoever_is_up(gm, laptop):
    assert gm.bot("end; npc Thug x20 dex=4 spd=2; npc Last dex=20 spd=2; fight")["ok"]
    laptop.sees("Last", "#cast"), laptop.settle()
    assert not laptop.is_in_sight(laptop.page.locator("#cast a", has_text="Last"))
    laptop.page.keyboard.press("n"), laptop.settle()
    assert laptop.is_in_sight(laptop.page.locator("#cast a", has_text="Last"))

"""The controls of the GM's screen, on a small laptop."""

import re

from browsing import SMALL_LAPTOP, Http

FASERIP = "game faserip; load sample:faserip; load sample:gunman x2; ask all off"


def character(gm, name):
    return gm.bot("")["state"]["characters"][name]


def on_the_track(http, name):
    track = re.search(r'(?s)<ol class="track.*?</ol>', http.get("/"))[0]
    return re.findall(rf'<li class="(\w*)" title="{name}"', track)


def test_a_move_through_shows_what_it_needs_and_insists_on_a_velocity(server, gm, screen):
    assert gm.bot("npc Thug x2 dex=30 spd=2; ask all off; fight")["ok"]
    laptop = screen(server.link, SMALL_LAPTOP)
    page, before = laptop.page, gm.bot("")["state"]
    laptop.visit("/?do=move-through&at=Wisp")
    page.click("#confirm"), laptop.settle()
    assert gm.bot("")["state"] == before
    page.get_by_label("Velocity").fill("6")
    laptop.sees("Hit", "#odds")
    for label in ("Velocity", "To hit", "The whole squad"):
        assert laptop.is_in_sight(page.locator("#chosen").get_by_label(label)), label
    assert laptop.is_in_sight(page.locator("#confirm"))
    page.click("#confirm"), laptop.settle()
    assert character(gm, "Thug1")["maneuver"] == "move-through"


def test_a_map_measures_the_velocity(gm):
    assert gm.bot("map hex 9 by 9; place Wisp at=B2; place Ferrous at=B6; fight")["ok"]
    field = re.search(r'<input[^>]*name="key:v"[^>]*>', gm.get("/?do=move-through&at=Ferrous"))[0]
    assert "required" not in field
    assert "by map" in field


def test_initiative_range_karma_and_recoil_in_faserip(server, screen):
    gm = Http(server)
    assert gm.bot(FASERIP)["ok"]
    laptop = screen(server.link, SMALL_LAPTOP)
    page = laptop.page
    page.get_by_label("Heroes, Villains").fill("1 9")
    page.keyboard.press("Enter"), laptop.settle()
    assert gm.bot("")["state"]["clock"]["side"] == "villains"

    laptop.visit("/?who=Gunman1&do=pistol&at=Mori")
    laptop.sees("Hit", "#odds")
    for label in ("Range", "Spend Karma for", "Against recoil", "The whole squad"):
        assert laptop.is_in_sight(page.locator("#chosen").get_by_label(label)), label
    page.get_by_label("On the universal table").fill("2")
    page.locator("#chosen").get_by_label("Against recoil").first.fill("1")
    page.get_by_text("More options").click()
    page.get_by_label("Another real roll").first.select_option("recoil-stun")
    page.get_by_label("It shows").first.fill("1")
    page.click("#confirm"), laptop.settle()
    assert "stunned" in character(gm, "Gunman1")["conditions"]

    page.keyboard.type("i10 1\n"), laptop.settle()
    clock = gm.bot("")["state"]["clock"]
    assert (clock["round"], clock["side"]) == (2, "heroes")
    assert gm.bot("set Mori dying=yes; leave Gunman2; join Gunman2")["ok"]
    laptop.sees("Aid Mori", ".suggested")
    assert on_the_track(gm, "Gunman2") == ["joining"]


def test_conditions_levels_a_secret_roll_and_leaving(server, gm, wisp, screen):
    assert gm.bot("give Wisp levels 3; fight; Wisp: levels ocv=2 dcv=1")["ok"]
    laptop = screen(server.link, SMALL_LAPTOP)
    page = laptop.page
    assert "Levels 2 OCV, 1 DCV" in laptop.text("#cast")
    page.keyboard.type("flevels\n"), laptop.settle()
    assert [page.get_by_label(it).input_value() for it in ("On OCV", "On DCV")] == ["2", "1"]

    page.keyboard.press("Escape"), page.keyboard.press("c")
    page.get_by_role("button", name="Prone").click(), laptop.settle()
    assert character(gm, "Wisp")["conditions"] == ["prone"]
    laptop.sees("Stand", ".suggested")

    told = wisp.get("/log").count("<details")
    page.keyboard.type("fcheck\n"), laptop.settle()
    page.locator("#chosen").get_by_label("Secret").check()
    page.click("#confirm"), laptop.settle()
    assert "Wisp: check str secret" in gm.get("/log")
    assert wisp.get("/log").count("<details") == told

    page.get_by_role("button", name="Leave the fight").click(), laptop.settle()
    assert "Wisp" not in gm.bot("")["state"]["clock"]["fighting"]


def test_a_player_is_not_shown_an_npcs_levels_or_coming_phases(gm, wisp):
    assert gm.bot("give Ferrous levels 2; fight Wisp,Anvil; join Ferrous,Lurker")["ok"]
    assert gm.bot("Ferrous: levels dcv=2 !")["ok"]
    assert "2 DCV" in gm.get("/")
    assert "2 DCV" not in wisp.get("/")
    # SPD 2 acts in Segments 6 and 12, and he has missed this Segment 12.
    assert on_the_track(gm, "Ferrous") == ["", "joining"]
    assert on_the_track(wisp, "Ferrous") == ["joining"]
    assert "Lurker" not in wisp.get("/")


def test_undoing_the_first_entry_leaves_redo(server, screen):
    laptop = screen(server.link)
    laptop.press("Play the sample", "form:has-text('FASERIP')")
    laptop.sees("Round 1"), laptop.press("Undo")
    laptop.sees("A new campaign"), laptop.press("Redo")
    assert laptop.sees("Round 1")


def test_undo_is_only_on_a_page_that_made_the_last_change(server, gm, screen):
    laptop = screen(server.link)
    undo = laptop.page.get_by_role("button", name="Undo")
    laptop.visit("/rules")
    laptop.page.keyboard.press("u"), laptop.settle()
    assert not undo.is_visible()
    assert "Lurker" in gm.bot("")["state"]["characters"]
    laptop.press("On", "#rule-knockback"), laptop.press("Undo")
    assert "is on" in gm.bot("rule knockback")["text"]
    assert not undo.is_visible()
    laptop.press("On", "#rule-knockback")
    assert undo.is_visible()
    assert gm.bot("hurt Wisp stun=1")["ok"]
    undo.wait_for(state="hidden")


def test_revoking_a_seat_asks_first(server, gm, wisp, screen):
    laptop = screen(server.link)
    laptop.visit("/seats")
    laptop.page.once("dialog", lambda dialog: dialog.dismiss())
    laptop.press("Revoke")
    assert wisp.ask("/").status == 200
    laptop.page.once("dialog", lambda dialog: dialog.accept())
    laptop.press("Revoke")
    assert wisp.ask("/").status == 401


def test_a_squad_that_has_stopped_at_a_fallen_target_goes_on_at_a_click(server, gm, screen):
    for line in ("npc Thug x3 dex=40", "ask all off", "fight"):
        assert gm.bot(line)["ok"]
    laptop = screen(server.link)
    laptop.press("Strike", "#act"), laptop.press("Anvil", "#act")
    assert gm.bot("set Anvil stun=1")["ok"]
    laptop.sees("stun 1", "#log")
    laptop.page.get_by_label("The whole squad").check()
    laptop.page.get_by_label("To hit").fill("3")
    laptop.page.get_by_label("For effect").fill("12 4")
    laptop.press("Strike Anvil")
    laptop.sees("Should Thug2 and Thug3 still attack?", "#act")
    assert "again" not in (laptop.text("#act") + laptop.text("#reply")).split()
    laptop.press("Go on attacking", "#act")
    assert laptop.sees("Thug3", "#log li:first-child")


def test_the_gm_is_asked_about_a_squad_whose_line_a_player_finished(server, gm, wisp, screen):
    for line in ("npc Thug x3 dex=40", "ask Anvil off", "set Wisp stun=1", "fight"):
        assert gm.bot(line)["ok"]
    laptop = screen(server.link)
    assert gm.bot("Thug: strike Wisp hit=3 dmg=12/4")["waiting"]
    assert "still attack" not in wisp.bot("pass")["text"]
    laptop.sees("Should Thug2 and Thug3 still attack?", "#act")
    laptop.press("Go on attacking", "#act")
    assert laptop.sees("Thug3", "#log li:first-child")
    assert "still attack" not in laptop.text("#act")

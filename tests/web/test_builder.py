"""Characters are built, submitted, approved and changed in a browser, with no command typed."""

import re
from pathlib import Path

from browsing import PHONE, Http, attack

FILES = Path(__file__).parents[1] / "scenarios" / "files"


def invited(laptop, screen, player="Ann"):
    laptop.visit("/seats")
    laptop.page.get_by_label("The player's name").fill(player)
    laptop.press("Invite")
    return screen(laptop.page.get_by_label(f"Link for {player}").input_value(), PHONE)


def set_traits(on, **values):
    for key, value in values.items():
        field = on.page.locator(f"#trait-{key}")
        if field.evaluate("it => it.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(str(value))
        field.blur()
        on.settle()


def open_part(on, title, group=""):
    on.page.get_by_label("Find a power").fill(f"{title} {group}".strip())
    link = (
        on.page.locator("#found > a").filter(has_text=re.compile(rf"^{re.escape(title)}\b")).first
    )
    link.click()
    on.page.locator("#item-form h2", has_text=title).wait_for()
    on.settle()


def fill_in(on, name="", **values):
    on.page.locator("#item-form").wait_for()
    if name:
        on.page.locator("#item-form [name=name]").fill(name)
    for key, value in values.items():
        field = on.page.locator(f"#item-form [name='field:{key.strip('_').replace('_', '-')}']")
        if not field.is_visible():
            field.locator("xpath=ancestor::details/summary").click()
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("it => it.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(str(value))


def add(on, title, name="", group="", **values):
    open_part(on, title, group)
    fill_in(on, name, **values)
    on.page.get_by_role("button", name="Put it on the sheet").click()
    on.page.locator("#item-form").wait_for(state="detached")
    on.settle()


def award(laptop, points):
    laptop.visit("/downtime")
    laptop.page.get_by_label("Points").fill(str(points))
    laptop.press("Award")


def advance(phone, laptop, what, price):
    phone.press("Sheet", "#pages"), phone.press("Advance", "#character"), phone.press(what, "#act")
    phone.sees(price, "#price")
    phone.press("Ask the GM")
    laptop.press("Approve", "#requests")


def build_ember(phone):
    """By hand, in 5th edition.

    STR 15 is 5, DEX 23 is 39, CON 23 is 26, BODY 12 is 4, INT 13 is 3, EGO 14 is 8 and PRE 20 is
    10, which make 95. From their bases, PD 3 to 10 is 7, ED 5 to 10 is 5, SPD 3.3 to 6 is 27, REC
    8 to 12 is 8, END 46 to 60 is 7 and STUN 32 to 40 is 8, which make 62: so 157.
    A 60-point Multipower in an OIF is 40. Its fixed slots are 60/1.5/10 = 4, and with an
    activation of 14 or less, 60/2/10 = 3: so 47.
    Flight 20" is 40, and a 20/20 Force Field at half END is 50. Acrobatics is 3, a Martial Dodge
    is 4, Money is 5, Eidetic Memory is 5, and 3 combat levels are 24. Mental Defense 15 is 15.
    """
    phone.page.get_by_label("Name", exact=True).fill("Ember")
    set_traits(phone, str=15, dex=23, con=23, body=12, int=13, ego=14, pre=20)
    set_traits(phone, pd=10, ed=10, spd=6, rec=12, end=60, stun=40)
    phone.sees("157 points spent", "#standing")
    add(phone, "Multipower", "Fire Ring", amount=60, focus="oif")
    add(phone, "Blast", "Firebolt", amount="12d6", energy=True, in_="Fire Ring")
    open_part(phone, "Killing Attack")
    fill_in(phone, "Lance", amount="4d6", energy=True, in_="Fire Ring", activation=14)
    phone.sees(re.compile(r"Active Points 60\s*Cost 3\s*END 6"), ".price")
    phone.press("Put it on the sheet")
    phone.sees("204 points spent", "#standing")
    add(phone, "Flight", amount=20)
    add(phone, "Force Field", pd=20, ed=20, reduced_end="half")
    for title in ("Acrobatics", "Martial Dodge", "Money", "Eidetic Memory"):
        add(phone, title)
    add(phone, "Mental Defense", amount=15)
    set_traits(phone, levels=3)
    add(phone, "Hunted", "the Frost Court", amount=20)
    add(phone, "Vulnerability", "Cold", amount=20, stun="2")
    phone.sees("350 points spent of 350, 0 left", "#standing")
    phone.sees("40 points of disadvantages", "#finish")


def test_a_hero_is_built_on_a_phone_sent_back_approved_and_played(server, screen):
    gm = Http(server)
    gm.bot("game hero superheroic; npc Thug dex=8")
    laptop = screen(server.link)
    phone = invited(laptop, screen)
    build_ember(phone)
    phone.press("Send to the GM")
    laptop.press("Approvals")
    laptop.sees("from Ann on the web")
    laptop.press("Send it back")
    laptop.sees("Fill this in.", ".fault")
    laptop.page.get_by_label("What should change").fill("Who hunts her?")
    laptop.press("Send it back")
    phone.sees("Who hunts her?", "#news")
    phone.press("Send to the GM")
    laptop.press("Approve Ember")
    phone.press("Go to the table")
    laptop.visit("/"), laptop.press("Start a fight")
    phone.sees("It is your turn")
    phone.press("Firebolt"), phone.press("Thug")
    phone.page.locator("#act button.primary").click()
    laptop.press("No reaction")
    laptop.sees(attack("Ember", "Thug"), "#log")
    assert re.search(r"Total +350", gm.bot("sheet Ember")["text"])
    laptop.visit("/downtime"), laptop.press("End the fight")
    award(laptop, 3)
    advance(phone, laptop, "DEX", "3 experience")
    assert gm.bot("")["state"]["characters"]["Ember"]["sheet"]["dex"] == 24


def test_a_mage_is_built_and_approved(server, screen):
    gm = Http(server)
    gm.bot("game faserip; npc Thug ty ty ty ty ty ty ty")
    laptop = screen(server.link)
    phone = invited(laptop, screen)
    phone.page.get_by_label("Name", exact=True).fill("Vesper")
    set_traits(phone, reason="Gd", intuition="Ex", psyche="Rm")
    add(phone, "Force Blast", "Star Bolt", "spell", rank="In")
    add(phone, "Force Field", group="spell", rank="Ex")
    phone.sees("Incredible (40), as his best spell", "#traits")
    # Twice the sum of Reason 10, Intuition 20, Psyche 30 and Magic 40.
    phone.sees("Health 24, Karma 60, Mystic Health 200", "#standing")
    phone.press("Send to the GM")
    laptop.press("Approvals"), laptop.press("Approve Vesper")
    phone.press("Go to the table")
    phone.press("Star Bolt"), phone.press("Thug")
    phone.page.locator("#act button.primary").click()
    laptop.visit("/"), laptop.press("No reaction")
    phone.sees(attack("Vesper", "Thug"), "#log")
    award(laptop, 300)
    advance(phone, laptop, "Intuition", "200 Karma")  # ten times its present number
    assert gm.bot("")["state"]["characters"]["Vesper"]["sheet"]["intuition"] == 21


def test_a_draft_has_its_own_undo_and_is_not_lost_by_a_slip(server, gm, screen):
    laptop = screen(server.link)
    laptop.visit("/builder")
    page, entries = laptop.page, gm.bot("log all")["text"]
    page.get_by_label("Name", exact=True).fill("Ox")
    set_traits(laptop, str=30)
    add(laptop, "Flight", amount=10)
    laptop.sees("40 points spent", "#standing")
    laptop.press("Undo")
    laptop.sees("20 points spent", "#standing")
    laptop.press("Redo")
    for label in ("Name", "Side", "Copies"):
        page.get_by_label(label, exact=True).press("Enter")
    page.once("dialog", lambda asked: asked.dismiss())
    laptop.press("Start again")
    laptop.sees("40 points spent", "#standing")
    assert gm.bot("log all")["text"] == entries
    page.once("dialog", lambda asked: asked.accept())
    laptop.press("Start again")
    laptop.sees(re.compile("^0 points spent"), "#standing b")


def test_bad_input_is_answered_beside_its_field_and_kept(server, gm, screen):
    laptop = screen(server.link)
    laptop.visit("/builder")
    set_traits(laptop, spd=99)
    laptop.sees("SPD must be a whole number", ".trait .fault")
    assert laptop.page.locator("#trait-spd").input_value() == "99"
    open_part(laptop, "Blast")
    fill_in(laptop, "Zap", amount="lots", energy=True)
    laptop.press("Put it on the sheet")
    laptop.sees("This must be", ".field:has([name='field:amount']) .fault")
    assert laptop.page.get_by_label("Called").input_value() == "Zap"
    assert laptop.page.get_by_label("Energy", exact=True).is_checked()


def test_the_gm_pastes_a_write_up_and_edits_a_sheet(server, gm, screen):
    laptop = screen(server.link)
    laptop.visit("/builder")
    laptop.page.get_by_text("Paste a write-up").click()
    laptop.page.locator("#pasted").fill("Name: Ox\n30 STR\n14 DEX\n20 CON\n12 BODY\n10 INT\n3 SPD")
    laptop.press("Read it")
    laptop.page.wait_for_function("() => document.getElementById('trait-str').value == '30'")
    gm.bot("give Anvil attack hammer 4d6; hurt Anvil stun=5")
    laptop.visit("/character?who=Anvil"), laptop.press("Edit the sheet")
    laptop.page.get_by_label("Edit hammer").click()
    fill_in(laptop, amount="6d6")
    laptop.press("Keep the change"), laptop.press("Save the sheet")
    laptop.sees("6d6", "#character")
    anvil = gm.bot("")["state"]["characters"]["Anvil"]
    assert anvil["max_stun"] - anvil["stun"] == 5
    laptop.visit("/builder")
    assert laptop.page.get_by_label("Name", exact=True).input_value() == "Ox"


def test_keeping_an_imported_item_unchanged_keeps_its_price(server, screen):
    gm = Http(server)
    gm.bot("game hero superheroic book 6e")
    assert gm.post("/characters/upload", pasted=(FILES / "decreased-stun.hdc").read_text())["ok"]
    laptop = screen(server.link)
    laptop.visit("/builder?who=Q")
    laptop.page.get_by_role("link", name="Edit").first.click()
    laptop.press("Keep the change")
    assert laptop.page.get_by_role("button", name="Undo").is_disabled()


def awaiting(gm):
    page = gm.get("/approvals")
    return {key: re.search(f'name="{key}" value="(\\w+)"', page)[1] for key in ("key", "digest")}


def test_each_has_his_own_draft_and_sees_no_other(server, gm, wisp):
    assert gm.post("/builder/name", called="Secret Villain")["ok"]
    assert wisp.post("/builder/name", called="Spark")["ok"]
    assert "Secret Villain" not in wisp.get("/builder")
    assert "Spark" not in gm.get("/builder")
    assert [wisp.ask(f"/builder?who={it}").status for it in ("Ferrous", "Lurker", "Anvil")] == [
        404
    ] * 3
    # A hidden NPC's name is not given away by a refusal.
    assert wisp.post("/builder/name", called="Lurker")["ok"]
    assert Http(server, gm.link_for("?")).ask("/builder").status == 403


def test_a_players_change_waits_for_the_gm_who_approves_only_what_he_saw(gm, wisp):
    def raise_str(to):
        assert wisp.post("/builder/trait?who=Wisp", trait="str", value=to)["ok"]
        assert wisp.post("/builder/finish?who=Wisp")["ok"]

    def strength():
        return gm.bot("")["state"]["characters"]["Wisp"]["sheet"]["str"]

    raise_str("15")
    seen = awaiting(gm)
    assert "STR goes from 10 to 15." in gm.get("/approvals")
    raise_str("60")
    assert not gm.post("/approvals/approve", **seen)["ok"]
    assert strength() == 10
    assert gm.post("/approvals/approve", **awaiting(gm))["ok"]
    assert strength() == 60
    assert gm.bot("undo")["ok"]
    assert strength() == 10


def test_a_draft_does_not_undo_a_later_change_unasked(gm):
    assert gm.post("/builder/trait?who=Wisp", trait="str", value="15")["ok"]
    assert gm.bot("edit Wisp pre=20")["ok"]
    assert "later change" in gm.post("/builder/finish?who=Wisp")["text"]


def test_undoing_an_approval_gives_the_player_his_seat_and_his_draft_again(gm, wisp):
    assert wisp.post("/builder/name", called="Spark")["ok"]
    assert wisp.post("/builder/finish")["ok"]
    assert gm.post("/approvals/approve", **awaiting(gm))["ok"]
    assert "What do you do?" in wisp.get("/")
    assert '<h2 class="actor">Spark' in wisp.get("/")
    assert gm.bot("undo")["ok"]
    assert wisp.bot("check dex")["text"].startswith("Wisp")
    assert 'value="Spark"' in wisp.get("/builder")


def test_after_an_approval_the_next_change_begins_from_the_sheet_as_it_is(gm, wisp):
    assert wisp.post("/builder/trait?who=Wisp", trait="str", value="15")["ok"]
    assert wisp.post("/builder/finish?who=Wisp")["ok"]
    assert gm.post("/approvals/approve", **awaiting(gm))["ok"]
    assert gm.bot("edit Wisp pre=33")["ok"]
    assert wisp.post("/builder/trait?who=Wisp", trait="int", value="13")["ok"]
    assert 'value="33"' in wisp.get("/builder?who=Wisp")
    assert wisp.post("/builder/finish?who=Wisp")["ok"]

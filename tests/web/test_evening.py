"""A GM at a laptop and a player at a phone, in Chromium."""

from browsing import PHONE, Http, attack


def restart(server, *screens):
    """The browser itself logs the stream that it loses; nothing else is excused."""
    server.stop()
    for each in screens:
        each.sees("The server is not answering")
    server.start()
    for each in screens:
        each.page.locator("#offline").wait_for(state="hidden")
        each.faults[:] = [it for it in each.faults if "net::ERR_" not in it]


def test_a_hero_turn(server, gm, screen):
    gm.bot("remove Lurker; remove Anvil")
    laptop, phone = screen(server.link), screen(gm.link_for("Wisp"), PHONE)
    laptop.press("Start a fight")
    phone.sees("It is your turn")
    phone.press("Strike", "#act"), phone.press("Ferrous", "#act"), phone.press("Strike Ferrous")
    phone.sees("Waiting for the GM")
    laptop.press("No reaction")
    phone.sees(attack("Wisp", "Ferrous"), "#log")
    laptop.press("Pass")
    for segment in (3, 6):
        phone.sees(f"Turn 1, Segment {segment}")
        phone.press("Pass")
    laptop.sees("Ferrous is up")

    # Three clicks. OCV 2 against DCV 9 needs 4 or less, which is 4 rolls in 216.
    laptop.press("Strike", "#act"), laptop.press("Wisp", "#act")
    laptop.sees("1/54", "#odds")
    laptop.page.get_by_label("To hit").fill("4")
    laptop.page.get_by_label("For effect").fill("14/4")
    laptop.press("Strike Wisp")
    phone.sees("Your answer is wanted")
    restart(server, laptop, phone)
    phone.press("Dodge", "#act")
    laptop.sees("Ferrous misses Wisp", "#log li:first-child")
    phone.sees("Turn 1, Segment 12")  # the Dodge has cost her Segment 9

    laptop.press("Undo")
    phone.page.locator("#log").get_by_text("Ferrous misses").wait_for(state="detached")
    laptop.type("Ferrous: strike Wisp hit=4 dmg=14/4 kb=12")
    phone.press("No reaction")
    phone.sees("48", "#me .gauges")  # 14 STUN against PD 2
    laptop.page.locator("#log summary").first.click()
    laptop.sees("PD", "#log .sum")

    for segment in (9, 12):
        phone.sees(f"Turn 1, Segment {segment}")
        phone.press("Pass")
    laptop.sees("Ferrous is up")
    laptop.page.locator("h1").click()
    laptop.page.keyboard.press("n")
    phone.sees("Turn 2, Segment 3")


def test_a_faserip_round(server, screen):
    laptop = screen(server.link)
    laptop.press("Play the sample", "form:has-text('FASERIP')")
    laptop.sees("Round 1")
    laptop.type("end"), laptop.type("fight init=10,1")
    phone = screen(Http(server).link_for("Mori"), PHONE)
    phone.sees("It is your turn")
    laptop.press("Lantern", "#cast"), laptop.press("Hold", "#act"), laptop.press("Hold", ".confirm")
    laptop.type("Cinderblock: blunt Mori roll=1 !")
    phone.press("Block", "#act")
    laptop.sees("Mori blocks", "#log")
    restart(server, laptop, phone)
    laptop.press("Undo")
    phone.sees("It is your turn")
    phone.press("Blunt", "#act"), phone.press("Gunman1", "#act")
    phone.sees("Hit", "#odds")
    phone.press("Blunt Gunman1")
    laptop.press("No reaction")
    phone.sees(attack("Mori", "Gunman1"), "#log")
    laptop.press("Next round")
    phone.sees("Round 2")


def test_building_a_hero(server, gm, screen):
    laptop = screen(server.link)
    laptop.press("Characters"), laptop.press("Build a character")
    page = laptop.page
    page.get_by_label("Name", exact=True).fill("Iron Wren")
    page.get_by_label("STR", exact=True).fill("30")
    laptop.sees("20 points spent")
    assert page.get_by_label("PD", exact=True).input_value() == "6"
    page.get_by_label("INT", exact=True).fill("4")
    laptop.sees("below 5", "#standing")
    laptop.press("Add as a player")
    laptop.sees("below 5", "#reply")
    page.get_by_label("INT", exact=True).fill("10")
    page.get_by_label("Find a power").fill("energy blast")
    page.locator("#found > a").first.click()
    page.get_by_label("Called").fill("sun blaster")
    page.get_by_label("Dice", exact=True).fill("8d6")
    laptop.press("Put it on the sheet")
    laptop.sees("60 points spent")
    laptop.press("Add as a player")
    laptop.press("Iron Wren"), laptop.press("Print")
    laptop.sees("blaster")
    assert gm.bot("")["state"]["characters"]["Iron Wren"]["sheet"]["str"] == 30


def test_building_and_uploading_in_faserip(server, screen):
    Http(server).bot("game faserip")
    laptop = screen(server.link)
    laptop.visit("/builder")
    laptop.page.get_by_label("Name", exact=True).fill("Ox")
    laptop.page.get_by_label("Strength").select_option("Rm")
    laptop.sees("Health 48")
    laptop.press("Add as an NPC")
    roster = "Name;F;A;S;E;R;I;P\nZoë;Gd;Gd;Gd;Gd;Ty;Ty;Ty\n".encode("utf-16")
    file = {"name": "gang.csv", "mimeType": "text/csv", "buffer": roster}
    laptop.page.get_by_label("File", exact=True).set_input_files(file)
    laptop.page.get_by_label("Copies").fill("2")
    laptop.press("Bring in")
    assert laptop.sees("Zoë2", "#cast")


def test_a_double_tap_acts_once(server, gm, screen):
    gm.bot("fight")
    laptop = screen(server.link)
    laptop.page.get_by_role("button", name="Pass").dblclick(delay=100)
    laptop.settle()
    assert gm.bot("")["state"]["clock"]["up"] == "Anvil"


def test_editing_completing_and_keeping_what_is_half_typed(server, gm, screen):
    gm.bot("fight")
    laptop = screen(server.link)
    page = laptop.page
    page.get_by_label("Wisp's STUN").fill("31")
    page.keyboard.press("Enter")
    laptop.sees("stun 31", "#log")
    page.get_by_label("Anvil's END").click()
    page.keyboard.type("1")
    gm.bot("hurt Wisp stun=1")
    laptop.sees("30/60", "#log")
    page.keyboard.type("2"), page.keyboard.press("Enter")
    laptop.sees("end 12", "#log")
    assert page.get_by_label("Wisp's STUN").input_value() == "30"

    page.get_by_label("Wisp's END").click(), page.keyboard.type("3")
    page.keyboard.press("Escape"), page.keyboard.press("/"), page.keyboard.type("hurt Fer")
    page.keyboard.press("Tab")
    page.wait_for_function("() => document.getElementById('command').value == 'hurt Ferrous '")
    assert gm.bot("")["state"]["characters"]["Wisp"]["end"] == 40
    gm.bot("Anvil: dodge; Wisp: hold")
    laptop.sees("holding", ".track .now"), laptop.sees("Lurker", ".track .now")
    laptop.press("Lurker", "#cast")
    assert "It is not Lurker's Phase" in laptop.text("#act .note")
    assert page.locator("#act .moves").first.locator(".move:not(.barred)").count() == 0


def test_switching_a_rule_comparing_it_and_resting(server, gm, screen):
    gm.bot("hurt Wisp stun=30")
    laptop = screen(server.link)
    laptop.press("Downtime"), laptop.press("Let it pass")
    laptop.page.get_by_label("Points").fill("3")
    laptop.press("Award")
    wisp = gm.bot("")["state"]["characters"]["Wisp"]
    assert (wisp["stun"], wisp["xp"]) == (60, 3)

    gm.bot("edit Ferrous stun=20")
    laptop.press("House rules"), laptop.press("On", "#rule-knockback")
    assert "is off" in gm.bot("rule knockback")["text"]
    laptop.press("Compare", "#rule-knockback")
    laptop.sees("What each rule does")
    laptop.page.wait_for_function("() => document.querySelector('.chart').naturalWidth > 0")

    laptop.visit("/reference")
    laptop.page.get_by_label("Search").fill("knockback")
    assert laptop.sees("Knockback", "#topic h2")


def test_markup_in_a_name_or_a_pose_is_text(server, gm, screen):
    name = "<img src=x onerror=alert(1)>"
    assert gm.bot(f'pc name="{name}" dex=40')["ok"]
    gm.bot("fight")
    laptop = screen(server.link)
    laptop.page.get_by_label("Narrate").fill("<script>alert(2)</script> `<i>`")
    laptop.press("Say")
    laptop.press("Strike", "#act"), laptop.press("Ferrous", "#act"), laptop.press("Strike Ferrous")
    laptop.sees(attack(name, "Ferrous"), "#log")
    laptop.sees("<script>alert(2)</script>", "#log")
    for path in ("/", "/characters", "/seats", "/downtime", "/log", "/print"):
        assert "<img src=x" not in gm.get(path)


def test_an_open_phone_follows_its_character_through_a_renaming(gm, screen):
    link = gm.link_for("Wisp")
    phone = screen(link, PHONE)
    assert gm.bot("edit Wisp name=Gale")["ok"]
    assert phone.sees("Wisp is now called Gale", "#log")
    assert gm.bot("hurt Gale stun=7")["ok"]
    assert phone.sees("53/60", "#log")
    assert gm.link_for("Gale") == link


def test_a_revoked_phone_loses_its_page(gm, screen):
    phone = screen(gm.link_for("Wisp"), PHONE)
    phone.sees("There is no fight")
    gm.post("/seats", revoke="Wisp")
    assert phone.sees("You have no seat here")
    phone.faults[:] = [it for it in phone.faults if "401" not in it]


def test_the_gm_s_own_quick_edits_never_make_his_page_stale(server, gm, screen):
    gm.bot("fight")
    laptop = screen(server.link)
    page = laptop.page
    page.get_by_label("Wisp's STUN").click()
    for _ in range(5):
        page.keyboard.press("ArrowDown")
    page.get_by_role("button", name="Pass").click()
    laptop.sees("Anvil is up")
    page.click("#command")
    page.keyboard.type("hurt Wisp stun=1\nhurt Wisp stun=2\n")
    assert laptop.sees("52/60", "#log")

"""A player asks for a purchase on a phone, and the GM answers on the Downtime page."""

from browsing import FAULTS, PHONE, Http

HERO = """game hero superheroic
pc Ann str=15
give Ann attack bolt 8d6 energy ranged; give Ann skill stealth; give Ann armor mail pd=4 ed=4
award Ann 20"""
FASERIP = """game faserip
pc Ann gd gd 14 gd gd gd gd karma=1200
give Ann spell bolt rank=gd column=force"""


def seated(server, screen, cast):
    gm = Http(server)
    for line in cast.splitlines():
        assert gm.bot(line)["ok"]
    laptop, phone = screen(server.link), screen(gm.link_for("Ann"), PHONE)
    phone.press("Sheet", "#pages")
    phone.press("Advance", "#character")
    return gm, laptop, phone


def ann(gm):
    return gm.bot("status")["state"]["characters"]["Ann"]


def test_a_hero_asks_and_is_answered(server, screen):
    gm, laptop, phone = seated(server, screen, HERO)
    assert phone.page.evaluate(FAULTS) == []
    assert not phone.page.is_visible("#studies")
    phone.press("bolt", "#act")
    phone.page.fill("#want-amount", "lots")
    assert phone.sees("This must be", "#fault-amount")
    assert phone.page.input_value("#want-amount") == "lots"
    phone.page.fill("#want-amount", "10d6")
    assert phone.sees("10 experience", "#price")  # 5 a die
    phone.press("Ask the GM")
    phone.press("DEX", "#act")
    assert phone.sees("3 experience", "#price")
    phone.press("Ask the GM")

    phone.press("A skill", "#act")
    phone.page.fill("#want-name", "flight")
    assert phone.sees("Flight is a power, not a skill.", "#objection")
    assert "buy" not in phone.text("#objection")
    phone.page.fill("#want-name", "riding")
    phone.press("Begin to learn it")
    assert phone.sees("learning. It ends in", "#studies")

    laptop.press("2 requests", "#requests-notice")
    assert laptop.sees("riding", "#studies")
    assert laptop.page.evaluate(FAULTS) == []
    laptop.press("Approve", "#request-1")
    laptop.page.fill("#refusal-2", "Not <b>yet</b>; ask later")
    laptop.press("Refuse", "#request-2")
    assert phone.sees("The GM says: Not <b>yet</b>; ask later", "#my-requests")
    assert phone.sees("10 experience", "#funds")
    assert phone.page.evaluate(FAULTS) == []
    assert (ann(gm)["xp"], ann(gm)["sheet"]["dex"]) == (10, 10)
    phone.press("Table", "#pages")
    assert phone.sees("riding", "#studies")


def test_a_mage_asks_and_a_stale_request_says_why(server, screen):
    gm, laptop, phone = seated(server, screen, FASERIP)
    phone.press("Strength", "#act")
    assert phone.sees("140 Karma", "#price")  # 10 x 14
    phone.press("Ask the GM")
    phone.press("A spell", "#act")
    phone.page.fill("#want-name", "Flight")
    phone.page.select_option("#want-rank", "10")
    assert phone.sees("3400 Karma", "#price")  # 3,000 and 40 x 10
    assert phone.page.is_disabled("#ask")
    phone.press("Back", "#act")
    phone.press("A talent", "#act")
    phone.page.fill("#want-name", "judo")
    assert phone.sees("1000 Karma", "#price")
    phone.press("Ask the GM")

    laptop.visit("/downtime")
    laptop.press("Approve", "#request-1")
    assert phone.sees("1060 Karma", "#funds")
    gm.bot("spend Ann 100")
    assert laptop.sees("Ann has 960 Karma", "#request-2")
    assert laptop.sees("Approve anyway", "#request-2")
    phone.press("Withdraw")
    assert phone.sees("Withdrawn", "#my-requests")
    assert (ann(gm)["karma"], ann(gm)["sheet"]["strength"]) == (960, 15)


def test_the_page_is_for_ones_own_character(server, gm, wisp):
    assert "Advance Wisp" in wisp.get("/advance?who=Ferrous")
    assert Http(server, gm.link_for("?")).ask("/advance?who=Wisp").status == 404


def test_a_form_keeps_the_quotes_in_a_name(gm):
    name = 'Agent "47" Lee'
    assert gm.post("/do", line="edit", at="Wisp", **{"key:name": name})["ok"]
    assert gm.post("/do", line="award", at=name, word="3")["ok"]
    assert gm.bot("status")["state"]["characters"][name]["xp"] == 3


def test_an_upload_that_breaks_a_rule_is_overruled(server, gm, screen):
    laptop = screen(server.link)
    laptop.visit("/characters")
    values = "5 STR\n5 DEX\n5 CON\n10 BODY\n10 INT\n10 EGO\n10 PRE\n0 PD\n0 ED\n1 REC\n2 END\n"
    laptop.page.get_by_label("Or paste it").fill(f"Name: Frail\n{values}")
    laptop.press("Bring in")
    assert laptop.sees('tick "Overrule the rules"', "#reply")
    laptop.page.check("#overrule")
    laptop.press("Bring in")
    assert laptop.sees("Frail", "#cast")
    assert laptop.sees('choose "NPCs"', "#reply")

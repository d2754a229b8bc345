"""The GM's tools, used by clicking in Chromium."""

from browsing import PHONE, attack


def opened(laptop, tool):
    box = laptop.page.locator(f'[id="tool:{tool}"]')
    box.locator("summary").click()
    return box


def test_the_gm_uses_each_tool_and_a_player_sees_only_what_is_hers(server, gm, screen):
    assert gm.bot("rule knockback off")["ok"]
    assert gm.bot("effect Ferrous rusting defence=-2")["ok"]
    laptop, phone = screen(server.link), screen(gm.link_for("Wisp"), PHONE)
    laptop.press("Wisp", "#cast")

    box = opened(laptop, "damage")
    box.get_by_label("Dice and kind").fill("4d6 energy")
    box.get_by_label("Real dice").fill("14 4")
    laptop.press("Damage: Wisp")
    laptop.sees("-10 STUN", "#log")

    box = opened(laptop, "fall")
    box.get_by_label("Distance").fill("2")
    laptop.press("Fall: Wisp")
    laptop.sees("lands prone", "#log")

    box = opened(laptop, "effect")
    box.get_by_label("Name").fill("covered in slime")
    box.get_by_label("Changes").first.select_option("DCV")
    box.locator(".pair input").first.fill("-2")
    box.get_by_label("Lasts").fill("1turn")
    laptop.press("Effect: Wisp")
    phone.sees("dcv -2, 12 seconds left", "#me")
    assert "rusting" in laptop.text("#cast")
    assert "rusting" not in phone.text()

    box = opened(laptop, "object")
    box.get_by_label("Name").fill("Back door")
    box.get_by_label("Material").select_option("Outside door")
    laptop.press("Add it")
    laptop.sees("DEF 4, BODY 3", "#cast")
    phone.sees("Back door", "#cast")
    assert "DEF" not in phone.text("#cast")

    laptop.page.get_by_label("End covered in slime on Wisp").click()
    phone.sees("no longer under the effect", "#log")
    assert "12 seconds left" not in phone.text("#me")


def test_a_player_hurls_an_object_and_acts_for_her_duplicate(server, gm, screen):
    for line in ("object Bench def=3 body=2", "give Wisp power duplication", "ask all off"):
        assert gm.bot(line)["ok"]
    phone = screen(gm.link_for("Wisp"), PHONE)
    phone.press("Duplicate", "#act")
    phone.press("Duplicate", "#act form")
    phone.press("Act as Wisp2", "#me")
    phone.sees("Act as Wisp", "#me")
    phone.press("Hurl", "#act")
    phone.press("Ferrous", "#act")
    phone.press("Hurl it at Ferrous", "#act")
    phone.sees(attack("Wisp2", "Ferrous with Bench"), "#log")

"""One character's page: his notes, and changing his name and role."""


def test_the_page_has_the_notes_that_its_reader_may_see(gm, wisp):
    assert gm.bot("note Wisp owes rent")["ok"]
    assert gm.bot("note Wisp secret is a clone")["ok"]
    own, players = gm.get("/character?who=Wisp"), wisp.get("/character?who=Wisp")
    assert "owes rent" in own
    assert "(secret) is a clone" in own
    assert "owes rent" in players
    assert "clone" not in players + gm.get("/character?who=Wisp&as=Wisp")


def test_the_gm_renames_a_character_and_makes_him_an_npc(server, gm, screen):
    laptop = screen(server.link)
    laptop.visit("/character?who=Anvil")
    laptop.page.locator("#name").fill("Old Anvil")
    laptop.page.get_by_label("Role").select_option("NPC")
    laptop.press("Save")
    assert laptop.sees("Old Anvil", "#cast")
    assert gm.bot("")["state"]["characters"]["Old Anvil"]["pc"] is False

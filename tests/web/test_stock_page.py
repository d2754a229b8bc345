"""The Stock page, where one click adds a foe or gives some gear."""


def test_the_gm_adds_hidden_foes_and_gives_gear(server, gm, wisp, screen):
    laptop = screen(server.link)
    laptop.visit("/characters")
    laptop.press("Stock foes")
    laptop.page.locator("#foe-thug").get_by_label("Copies").fill("3")
    laptop.page.locator("#foe-thug").get_by_label("Hidden").check()
    laptop.press("Add", "#foe-thug")
    assert laptop.sees("Thug1 to Thug3 join", "#reply")
    assert "Thug" not in wisp.get("/") + wisp.get("/log")

    laptop.page.get_by_label("Who gets it").select_option("Every Thug")
    for gear in ("pistol", "light vest"):
        laptop.page.wait_for_timeout(360)
        laptop.page.get_by_label(f"Give the {gear}").click()
        assert laptop.sees(f"Thug now has the {gear}", "#reply")
    assert "light-vest" in gm.bot("sheet Thug3")["text"]
    assert "pistol" not in gm.bot("sheet Wisp")["text"]


def test_a_second_click_adds_a_second_foe(gm):
    assert gm.post("/stock/add", foe="ogre")["ok"]
    assert gm.post("/stock/add", foe="ogre")["ok"]
    assert gm.post("/stock/add", foe="ogre", name="Big; undo")["ok"]
    assert list(gm.bot("")["state"]["characters"])[-3:] == ["Ogre", "Ogre1", "Big; undo"]
    assert "tree-trunk" in gm.get("/stock/sheet?foe=ogre")


def test_mistakes_are_answered_in_the_page_s_words(gm):
    before = gm.bot("log")["text"]
    assert "This must be a whole number" in gm.post("/stock/add", foe="ogre", copies="0")["text"]
    assert "Choose who gets it" in gm.post("/stock/give", gear="spear", who="Gone")["text"]
    assert gm.ask("/stock/sheet?foe=dragon").status == 404
    assert gm.bot("log")["text"] == before

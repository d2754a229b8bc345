"""On the MUSH anybody with a character may read about gear, and only the GM sees foes."""


def test_only_the_gm_has_the_foes(serve):
    server = serve()
    gm, ann = server.gm("game hero heroic\npc A"), server.player("Ann")
    gm.do("+seat Ann=A")
    assert "Ogre1 and Ogre2 join" in gm.do("+stock ogre x2 hidden")
    gm.do("+give A stock spear")
    assert "spear" in ann.do("+sheet")
    assert "broadsword" in ann.do("+stock")
    assert "Only the GM" in ann.do("+stock add goblin")
    assert b"ogre" not in ann.raw.lower()

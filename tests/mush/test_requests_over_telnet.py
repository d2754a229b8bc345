"""Asking for a purchase on the MUSH."""


def test_a_player_asks_and_hears_the_answer(serve):
    server = serve()
    gm, ann = server.gm("game hero superheroic\npc Wisp\naward Wisp 9"), server.player("Ann")
    gm.do("+seat Ann=Wisp")
    assert "would pay 6 for DEX 12" in ann.do("+cost dex=12")  # 3 a point
    ann.do("+request dex=12")
    assert "Wisp asks for DEX 12" in gm.heard()
    assert "1. Wisp, DEX 12" in gm.do("+downtime")
    assert "Only the GM" in ann.do("+accept 1")
    gm.do("+accept 1")
    assert "and has 3 left" in ann.heard()

"""Karma on the MUSH: a check that waits for its player, and his ledger."""

CAST = """game faserip book
pc Wisp gd gd gd gd gd gd gd
npc Brute gd gd gd gd gd gd gd karma=977"""


def test_a_player_lifts_a_check_and_reads_it_in_his_ledger(serve):
    server = serve()
    gm, ann = server.gm(CAST), server.player("Ann")
    gm.do("+seat Ann=Wisp")
    gm.do("award Wisp for=stop-theft")
    ann.do("+karma-prompt on")
    gm.do("Brute: blunt Wisp roll=99 stun=50")
    ann.do("pass")
    assert "Wisp: karma yellow" in gm.heard()
    assert "50 lifted to 76" in " ".join(ann.do("+karma yellow").split())
    ledger = " ".join(ann.do("+ledger").split())
    assert "stopping a theft +10 40" in ledger
    assert "a Stun check -26 14" in ledger
    assert "Only the GM" in ann.do("+ledger Brute")
    assert "977" in gm.do("+ledger Brute")

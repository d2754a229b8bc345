"""Every page, at both sizes and in both themes: it fits, it is labelled, and it can be read."""

import pytest
from browsing import FAULTS, LAPTOP, PHONE, Http

PLAYERS = [
    "/",
    "/?more=1",
    "/?do=dodge",
    "/character?who=Skylark",
    "/log",
    "/rules",
    "/reference?topic=str",
]
GMS = [
    *PLAYERS,
    "/?do=strike&at=Clerk",
    "/characters",
    "/builder",
    "/builder?part=power:normal",
    "/approvals",
    "/downtime",
    "/lab",
    "/seats",
]


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_every_page(server, screen, device, theme):
    gm, http = screen(server.link, device, color_scheme=theme), Http(server)
    assert gm.page.evaluate(FAULTS) == []
    http.bot("game hero superheroic; load sample:superheroic; load sample:agent x6; fight")
    http.bot("next turn; set Agent1 stun=-3; set Bulwark stunned=yes")
    player = screen(http.link_for("Skylark"), device, color_scheme=theme)
    for viewer, paths in ((gm, GMS), (player, PLAYERS)):
        for path in paths:
            viewer.visit(path)
            assert viewer.page.evaluate(FAULTS) == [], path
    http.post("/lab", fights=5, compare="knockback")
    gm.visit("/lab")
    gm.sees("Who wins")
    assert gm.page.evaluate(FAULTS) == []
    faserip = "game faserip; load sample:faserip; pc Skylark gd gd gd gd gd gd gd magic=mn; fight"
    for lines in (["Undertow: strike Skylark !"], ["cancel", "end; remove all", faserip]):
        assert all(http.bot(line)["ok"] for line in lines)
        for viewer in (gm, player):
            for path in ("/", "/character?who=Skylark", "/reference?topic=universal"):
                viewer.visit(path)
                assert viewer.page.evaluate(FAULTS) == [], path

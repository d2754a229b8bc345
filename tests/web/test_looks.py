"""Every page, at both sizes and in both themes: it fits, it is labelled, and it can be read."""

import pytest
from browsing import LAPTOP, PHONE, Http

PLAYERS = [
    "/",
    "/?more=1",
    "/?do=dodge",
    "/character?who=Skylark",
    "/log",
    "/rules",
    "/reference?topic=str",
]
GMS = [*PLAYERS, "/?do=strike&at=Clerk", "/characters", "/builder", "/downtime", "/lab", "/seats"]

# The contrast ratio and its limit of 4.5 are WCAG 2's, at level AA.
FAULTS = """() => {
  const faults = [], channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const linear = (c) => (c /= 255) <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4;
  const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
  const behind = (it) => {
    const colour = channels(getComputedStyle(it).backgroundColor);
    return colour[3] === 0 ? behind(it.parentElement) : colour;
  };
  for (const it of document.querySelectorAll("body *")) {
    if (!it.checkVisibility()) continue;
    const field = it.matches("input, select, textarea");
    if (field && !it.labels.length && !it.ariaLabel) faults.push(`no label: ${it.name}`);
    if (!field && ![...it.childNodes].some((n) => n.nodeType === 3 && n.data.trim())) continue;
    const pair = [light(channels(getComputedStyle(it).color)), light(behind(it))];
    const ratio = (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05);
    if (ratio < 4.5) faults.push(`contrast ${ratio}: ${it.outerHTML}`);
  }
  if (document.documentElement.scrollWidth > screen.width) faults.push("too wide");
  return faults;
}"""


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

import pytest
from browsing import LAPTOP, Http, Screen
from playwright.sync_api import sync_playwright

CAST = """
game hero superheroic
pc Wisp dex=26 spd=4 con=20 stun=60
pc Anvil str=30 dex=14 spd=2
npc Ferrous str=20 dex=5 spd=2 stun=977 con=40
npc Lurker hidden dex=3 spd=2
"""


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def gm(server):
    """Over plain HTTP, with a cast in place."""
    http = Http(server)
    for line in CAST.strip().splitlines():
        assert http.bot(line)["ok"]
    return http


@pytest.fixture
def wisp(server, gm):
    return Http(server, gm.link_for("Wisp"))


@pytest.fixture
def screen(needs):
    """Opens a link in Chromium. The test fails on any console error or foreign request."""
    chromium, opened = needs("chromium", "chromium"), []

    def open_link(link, device=LAPTOP, **more):
        opened.append(Screen(browser, link, **device, **more))
        return opened[-1]

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield open_link
        faults = [fault for each in opened for fault in each.faults]
        browser.close()
    assert faults == []

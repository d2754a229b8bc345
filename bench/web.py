"""30 combatants and 20 open pages: how long a command takes to show on every one of them.

Pages are on devices of their own at a real table. So first, Chromium has the GM's page and a
player's, and the others are clients that make a page's requests. Then it has all 20.
"""

import shutil
import socket
import sys
import tempfile
import threading
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browsing import LAPTOP, PHONE, Http, Screen
from playwright.sync_api import sync_playwright
from serving import Server

PAGES, COMMANDS = 20, 60
CAST = f"""
game hero superheroic
pc Hero x{PAGES - 1} dex=20 spd=4 stun=900 body=900 con=90 end=200
npc Thug x{31 - PAGES} dex=14 spd=3 stun=900 body=900 con=90 end=200
ask all off
fight
"""
WATCH = """() => {
  window.shown = [];
  const note = () => requestAnimationFrame(() => shown.push(Date.now()));
  const log = document.getElementById("log");
  new MutationObserver(note).observe(log.parentNode, { childList: true });
}"""


def strike(gm, number):
    """By whoever is up. Returns when it was sent."""
    up = gm.bot("")["state"]["clock"]["up"]
    foe = f"Thug{number % 11 + 1}" if up.startswith("Hero") else f"Hero{number % 19 + 1}"
    sent = time.time()
    assert gm.bot(f"strike {foe} !")["ok"]
    return sent


def follow(http, drawn):
    with socket.create_connection(("127.0.0.1", http.server.port)) as stream:
        head = f"GET /changes HTTP/1.1\r\nHost: localhost\r\nCookie: {http.cookie}\r\n\r\n"
        stream.sendall(head.encode())
        while heard := stream.recv(4096):
            if b"changed" in heard:
                assert http.ask("/").status == 200
                drawn[http] = time.time()


def measure(server, browser, real):
    gm, drawn, delays = Http(server), {}, []
    assert all(gm.bot(line)["ok"] for line in CAST.strip().splitlines())
    links = [server.link, *(gm.link_for(f"Hero{n}") for n in range(1, PAGES))]
    screens = [Screen(browser, it, **(PHONE if n else LAPTOP)) for n, it in enumerate(links[:real])]
    for link in links[real:]:
        threading.Thread(target=follow, args=(Http(server, link), drawn), daemon=True).start()
    time.sleep(3)
    for screen in screens:
        screen.page.evaluate(WATCH)
    for number in range(COMMANDS):
        sent = strike(gm, number)
        time.sleep(0.6 + real / 15)
        shown = [*drawn.values(), *(it.page.evaluate("shown.at(-1)") / 1000 for it in screens)]
        assert len(shown) == PAGES
        assert min(shown) > sent
        delays.append(max(shown) - sent)
    delays.sort()
    print(
        f"Web, with {real} of {PAGES} pages in Chromium: median {delays[COMMANDS // 2]:.3f} s, "
        f"95% within {delays[COMMANDS * 95 // 100]:.3f} s"
    )


if __name__ == "__main__":
    if not (chromium := shutil.which("chromium")):
        print("Web: not measured, because it needs Chromium; on Debian, `apt install chromium`.")
    for real in (2, PAGES) if chromium else ():
        with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
            server = Server(Path(folder) / "bench.kayo")
            try:
                measure(server, playwright.chromium.launch(executable_path=chromium), real)
            finally:
                began = time.perf_counter()
                server.stop()
            print(f"  Ctrl-C stopped it in {time.perf_counter() - began:.2f} s")

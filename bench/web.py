"""30 combatants and 20 open pages: how long a command takes to show on every one of them.

First with clients that do what a page's script does, as if each page were on its own device; then,
if there is a Chromium, with 20 real pages that share this machine with the server.
"""

import asyncio
import shutil
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browsing import LAPTOP, PHONE, Http, Screen
from playwright.sync_api import sync_playwright
from serving import Server

PAGES, COMMANDS = 20, 100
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
  new MutationObserver(note).observe(document.getElementById("log").parentNode, { childList: true });
}"""


def strike(gm, number):
    """By whoever is up. Returns when it was sent."""
    up = gm.bot("")["state"]["clock"]["up"]
    foe = f"Thug{number % 11 + 1}" if up.startswith("Hero") else f"Hero{number % 19 + 1}"
    sent = time.time()
    assert gm.bot(f"strike {foe} !")["ok"]
    return sent


async def follow(server, http, drawn):
    async def ask(path):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        head = f"GET {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {http.cookie}\r\n"
        writer.write(f"{head}Connection: close\r\n\r\n".encode())
        return reader, writer

    stream, _kept = await ask("/changes")
    while await stream.readuntil(b"changed"):
        page, writer = await ask("/")
        assert b" 200 " in (await page.read())[:20]
        writer.close()
        drawn.put_nowait(time.time())


async def with_clients(server, gm, links):
    queues, delays = [asyncio.Queue() for _ in links], []
    tasks = [
        asyncio.create_task(follow(server, Http(server, link), queue))
        for link, queue in zip(links, queues, strict=True)
    ]
    await asyncio.gather(*(queue.get() for queue in queues))
    for number in range(COMMANDS):
        sent = await asyncio.to_thread(strike, gm, number)
        delays.append(max(await asyncio.gather(*(queue.get() for queue in queues))) - sent)
        await asyncio.sleep(0.1)
    for task in tasks:
        task.cancel()
    return delays


def with_chromium(gm, links, chromium):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        screens = [Screen(browser, it, **(PHONE if n else LAPTOP)) for n, it in enumerate(links)]
        time.sleep(3)
        for screen in screens:
            screen.page.evaluate(WATCH)
        delays = []
        for number in range(COMMANDS // 4):
            sent = strike(gm, number)
            time.sleep(2.5)
            delays.append(max(it.page.evaluate("shown.at(-1)") for it in screens) / 1000 - sent)
    return delays


def report(title, delays):
    delays.sort()
    median, most = delays[len(delays) // 2], delays[len(delays) * 95 // 100]
    print(f"Web, {title}: median {median:.3f} s, 95% of {len(delays)} within {most:.3f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder) / "bench.kayo")
        try:
            gm = Http(server)
            assert all(gm.bot(line)["ok"] for line in CAST.strip().splitlines())
            links = [server.link, *(gm.link_for(f"Hero{n}") for n in range(1, PAGES))]
            report("clients", asyncio.run(with_clients(server, gm, links)))
            if "--no-browser" not in sys.argv and (chromium := shutil.which("chromium")):
                report("Chromium", with_chromium(gm, links, chromium))
        finally:
            server.stop()

import sys
import time
from pathlib import Path

import pytest
from browsing import FAULTS, PHONE, Http

from kayo.lab.workers import cores

GANG = "<b>Gang"
TWINS = f'game faserip; pc Ace gd ty gd gd ty ty ty; npc "{GANG}" x3 gd ty gd gd ty ty ty'


def finished(http):
    for _ in range(300):
        if "Stop and report" not in (page := http.get("/lab")):
            return page
        time.sleep(0.2)
    raise AssertionError("The lab never finished.")


def test_the_fair_button_on_a_phone(server, screen):
    http = Http(server)
    assert http.bot(f"{TWINS}; tactics all simple; give Ace power telepathy rank=rm")["ok"]
    phone = screen(server.link, PHONE)
    phone.visit("/lab")
    phone.press("Is tonight's fight fair?")
    phone.sees("What is assumed")
    answer = phone.text("#answer")
    assert answer.startswith("No: the odds are against the heroes.")
    assert f"Change the number of {GANG} from 3 to 1" in answer
    assert "Likely to drop Of the heroes, Ace" in answer
    assert "Ace telepathy" in answer
    assert phone.page.evaluate(FAULTS) == []

    http.bot("note Ace tired; roll 3d6")
    assert "is old" not in http.get("/lab")
    http.bot("edit Ace strength=am")
    assert phone.sees("This result is old", "#answer")
    assert "This result is old" in http.get("/lab/report")
    assert GANG not in http.get("/lab/report")
    http.bot("undo")
    assert "is old" not in http.get("/lab")


def test_tactics_are_set_without_words(server, screen):
    http = Http(server)
    http.bot(TWINS)
    phone = screen(server.link, PHONE)
    phone.visit("/lab")
    phone.page.get_by_text("How each one fights").click()
    squad = phone.page.get_by_role("group", name=f"{GANG} x3")
    for label, option, told in [
        ("Style", "Careful", "careful ("),
        ("Killing", "Tries not to", "tries not to kill"),
        ("Goes for", "Ace", "goes for Ace"),
        ("First attack", "An ambush", "opens with an ambush"),
    ]:
        squad.get_by_label(label).select_option(label=option)
        phone.sees(told, "#reply")
        phone.settle()
    squad.get_by_label("Flees at").fill("30")
    phone.page.keyboard.press("Tab")
    phone.sees("flees at 30%", "#reply")
    assert http.bot("tactics villains")["text"] == (
        f"{GANG} x3: careful, tries not to kill, flees at 30%, goes for Ace, opens with an ambush."
    )
    assert phone.page.evaluate(FAULTS) == []


def test_compare_is_offered_only_for_rules_that_can_act(gm):
    gm.bot("rule new cheap power flight cost=1; rule new keen add ocv=1")
    for page in (gm.get("/rules"), gm.get("/lab")):
        offered = [f'value="{it}">' in page for it in ("hard-block", "keen", "learning", "cheap")]
        assert offered == [True, True, False, False]


def test_compare_stops_early_unless_a_number_is_typed(server):
    http = Http(server)
    http.bot(TWINS)
    http.post("/lab", compare="judo")
    assert "192 fights of the encounter" in finished(http)
    http.post("/lab", compare="judo", fights=7, distance=2)
    page = finished(http)
    assert "7 fights of the encounter" in page
    assert "2 areas apart" in page
    http.post("/lab", fair="yes", distance=500)
    assert "from 0 to 159 areas" in finished(http)


def descendants(pid):
    try:
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except FileNotFoundError:
        return []
    return [it for child in children for it in (child, *descendants(child))]


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.mark.skipif(sys.platform != "linux" or cores() < 2, reason="it reads /proc, for two cores")
@pytest.mark.parametrize("ending", ["stop", "server"])
def test_the_workers_use_every_core_and_end_with_the_run(server, gm, ending):
    gm.post("/lab", fights=10**8)
    workers, deadline = [], time.monotonic() + 60
    while len(workers) < cores():
        assert time.monotonic() < deadline
        time.sleep(0.1)
        workers = [it for child in descendants(server.process.pid) for it in descendants(child)]
    if ending == "stop":
        gm.post("/lab/stop")
        assert "stopped" in finished(gm)
    else:
        server.process.kill()
    while any(map(is_alive, workers)):
        assert time.monotonic() < deadline
        time.sleep(0.1)

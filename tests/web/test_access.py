"""Who gets in, what they are shown, and what a request may do."""

import json
import re
import socket
import sqlite3
import time

import pytest
from browsing import Http
from playing import kayo, play, records

from kayo import Table
from kayo.web.routes import approvals, builder, characters, commands, house_rules, lab, maps, seats
from kayo.web.routes import play as playing

ROUTES = [
    (method, re.sub(r"{\w+}", "1", route.path))
    for module in (playing, commands, characters, builder, approvals, house_rules, lab, maps, seats)
    for route in module.ROUTES.routes
    for method in route.methods
    if not route.path.startswith("/join")
]
PLAYERS = {"/", "/do", "/say", "/odds", "/why/1", "/log", "/character", "/print", "/download"}
PLAYERS |= {
    "/take-back",
    "/rules",
    "/handout",
    "/reference",
    "/ledger",
    "/map/terrain",
    "/map/walls",
    "/map/picture",
}
PLAYERS |= {path for _, path in ROUTES if path.startswith("/builder")} - {"/builder/budget"}


def stream(http):
    plug = socket.create_connection(("127.0.0.1", http.server.port), 20)
    plug.sendall(
        f"GET /changes HTTP/1.1\r\nHost: localhost\r\nCookie: {http.cookie}\r\n\r\n".encode()
    )
    heard = b""
    while b"changed" not in heard:
        heard += plug.recv(4096)
    return plug


def test_every_route_as_a_stranger_and_as_a_player(wisp):
    for method, path in ROUTES:
        body = None if method == "GET" else ""
        assert wisp.ask(path, body, cookie="").status == 401, path
        assert (wisp.ask(f"{path}?who=Wisp", body).status == 403) == (path not in PLAYERS), path
    assert wisp.ask("/changes", cookie="").status == 401
    assert wisp.ask("/openapi.json").status == wisp.ask("/docs").status == 404


def test_a_link_is_exchanged_for_a_cookie_and_can_be_revoked(server, gm, wisp):
    joined = wisp.ask(f"/join/{wisp.token}")
    assert joined.getheader("location") == "/"
    assert "httponly" in joined.getheader("set-cookie").lower()
    assert wisp.token not in joined.getheader("set-cookie")
    assert gm.ask(f"/join/{wisp.token}").getheader("set-cookie") is None
    assert gm.token not in kayo("export", server.campaign).stdout
    gm.post("/seats", revoke="Wisp")
    assert wisp.ask("/").status == 401
    assert wisp.ask(f"/join/{wisp.token}").status == 403
    assert wisp.bot("status")["error"] == "forbidden"
    gm.post("/seats", renew="yes")
    assert gm.ask("/").status == 401


def test_a_link_follows_its_character_and_not_her_old_name(gm, wisp):
    assert gm.bot("edit Wisp name=Gale; pc Wisp")["ok"]
    assert wisp.bot("check dex")["text"].startswith("Gale")
    assert wisp.bot("Wisp: check dex")["error"] == "forbidden"
    assert gm.bot("edit Gale npc")["ok"]
    assert wisp.bot("check dex")["error"] == "forbidden"


def test_host_origin_and_policy(server, gm):
    assert gm.ask("/", host="rebound.example").status == 421
    assert gm.ask("/", host=f"localhost:{server.port}").status == 200
    for origin in ("http://other.example", "http://127.0.0.1:1", "null", ""):
        assert gm.ask("/do", "line=undo", origin=origin).status == 403
    for path in ("/", "/print", "/handout", "/nowhere", "/static/main.js"):
        policy = gm.ask(path).getheader("content-security-policy")
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


def test_a_player_is_sent_the_same_whatever_the_gm_hides(gm, wisp):
    def everything():
        paths = ["/", "/?as=&do=strike&at=Lurker", "/log", "/why/-1", "/print", "/rules"]
        paths += [f"/{it}?who={who}" for it in ("character", "print") for who in ("Lurker", "X")]
        paths += ["/odds?line=strike&at=Ferrous", "/download?who=Ferrous", "/?do=strike"]
        pages = [re.sub(r'data-ticket="\w+"', "", wisp.get(path)) for path in paths]
        return [*pages, json.dumps(wisp.bot("status"))]

    gm.bot("fight")
    before = everything()
    assert not re.search(r"Lurker|\b977\b", "".join(before))
    for line in ("hurt Lurker stun=3", "note secret Butler", "roll 3d6 secret", "npc Spy hidden"):
        assert gm.bot(line)["ok"]
    assert everything() == before


def test_a_player_is_sent_the_same_map_wherever_the_unseen_are(gm, wisp):
    def everything():
        paths = ["/", "/?do=move&cell=C4", "/?do=nova&cell=E4", "/?foe=Ferrous", "/?foe=Lurker"]
        paths += ["/map/terrain", "/map/walls", "/odds?line=move&key:to=C4"]
        paths += ["/odds?line=nova&key:at=E4", "/odds?line=bolt&at=Ferrous", "/?foe=Shade"]
        paths += ["/odds?line=nova&key:at=C7", "/?do=nova&at=Shade", "/?do=strike&at=Shade"]
        paths += ["/odds?line=strike&at=Shade"]
        pages = [re.sub(r'data-ticket="\w+"', "", wisp.get(path)) for path in paths]
        return [*pages, json.dumps(wisp.bot("status")), wisp.bot("map")["text"]]

    for line in (
        "give Wisp attack nova 4d6 ranged area=radius; give Wisp attack bolt 4d6 ranged",
        "npc Shade dex=3; give Shade power invisibility",
        "map hex 14x9; place Wisp at=B4; place Ferrous at=F4",
        "Shade: power invisibility on",
        "place Lurker at=M8; place Shade at=N1",
        "fight",
    ):
        assert gm.bot(line)["ok"], line
    before = everything()
    assert "In it: Ferrous." in before[2]
    assert not re.search(r'Lurker|data-name="Shade"', "".join(before))
    for line in (
        "place Lurker at=C4; place Shade at=E4",
        "place Lurker at=C7; place Shade at=C4",
        "place Shade at=N1; place Lurker at=E4",
        "place Lurker off",
    ):
        assert gm.bot(line)["ok"], line
        time.sleep(0.6)  # a seat may ask for odds only so many times a second
        for now, then in zip(everything(), before, strict=True):
            assert now == then, line
    assert 'data-name="Shade"' in gm.get("/")


def test_a_hidden_character_s_zone_is_drawn_only_for_the_gm(gm, wisp):
    gm.bot("give Lurker power gloom darkness 1; map hex 9x9; place Lurker at=B2")
    assert gm.bot("Lurker: gloom at=E5 hit=5")["ok"]
    assert 'class="zone"' in gm.get("/")
    assert 'class="zone"' not in wisp.get("/")
    gm.bot("reveal Lurker")
    assert 'class="zone"' in wisp.get("/")


def test_a_player_s_stream_is_silent_about_secrets(gm, wisp):
    with stream(wisp) as his, stream(gm) as own:
        gm.bot("hurt Lurker stun=3")
        assert b"changed" in own.recv(4096)
        wisp.get("/")
        his.setblocking(False)
        with pytest.raises(BlockingIOError):
            his.recv(4096)
        his.settimeout(20)
        gm.bot("hurt Wisp stun=3")
        assert b"changed" in his.recv(4096)


@pytest.mark.parametrize(("roller", "asked"), [("Wisp", True), ("Anvil", False)])
def test_only_the_roller_s_page_asks_for_table_dice(gm, wisp, roller, asked):
    assert gm.bot(f"dice {roller} table")["ok"]
    assert gm.bot(f"{roller}: check dex")["ok"]
    assert "What the dice show" in gm.get("/")
    page = wisp.get("/")
    assert ("What the dice show" in page) == ("Your dice are wanted" in page) == asked


def test_a_player_acts_only_for_himself_and_the_gm_can_try_his_view(gm, wisp):
    assert not wisp.post("/do?as=Anvil", actor="Anvil", line="dodge")["ok"]
    assert "server rolls" in wisp.post("/do", line="check dex", **{"die:roll": "3"})["text"]
    assert "Lurker" in gm.get("/")
    assert "Lurker" not in gm.get("/?as=Wisp")


def test_a_form_sent_twice_acts_once_and_a_stale_one_not_at_all(gm):
    page, other = gm.form(), gm.form()
    replies = [gm.post("/do", line="hurt Wisp stun=5", **page)["text"] for _ in range(2)]
    assert replies[0] == replies[1]
    assert "Look again" in gm.post("/do", line="hurt Wisp stun=5", **other)["text"]
    for _ in range(2):
        assert gm.bot("hurt Wisp stun=1", id="a")["state"]["characters"]["Wisp"]["stun"] == 54


def test_bad_requests_get_plain_answers(gm):
    assert "command" in gm.bot(None)["text"]
    assert gm.ask("/api/command", "{", content_type="application/json").status == 400
    assert gm.ask("/do", "", content_length="70000").status == 413
    assert "Choose a file" in gm.post("/characters/upload")["text"]
    assert "no character" in gm.post("/characters/upload", pasted="hello")["text"]
    assert "number of fights" in gm.post("/lab", fights="many")["text"]
    assert gm.ask("/why/x").status == 400
    assert "4,096" in gm.bot("x" * 5000)["text"]


SCRIPT = """
game hero heroic
load sample:heroic
load sample:cutpurse x2
ask all off
fight
next turn
Hesper: strike Cutpurse1 !
Tollkeeper: strike Tamsin hit=6 !
undo
Cutpurse2: strike Hesper !
fix -1 Cutpurse2: strike Tamsin !
end
wait 3d
"""


def test_a_script_the_web_and_telnet_come_to_the_same_state(serve, tmp_path):
    def state_after(send):
        server = serve()
        deliver = send(server)
        for line in SCRIPT.strip().splitlines():
            deliver(line)
        server.stop()
        with Table.open(server.campaign) as table:
            stored = records(table)
        server.campaign.unlink()
        return stored

    def by_form(server):
        http = Http(server)
        return lambda line: http.post("/do", line=line)

    with Table(seed=1) as table:
        play(table, SCRIPT)
        expected = records(table)
    assert state_after(by_form) == expected
    assert state_after(lambda server: Http(server).bot) == expected
    assert state_after(lambda server: server.gm().do) == expected


def test_ctrl_c_is_not_held_up_by_open_pages_or_the_lab(server, gm, wisp):
    gm.post("/lab", fights=10**8)
    assert "Stop and report" in gm.get("/lab")
    assert "KAYO_COMPILE=1" in gm.get("/lab")
    with stream(gm), stream(wisp):
        server.stop()
    assert server.process.returncode == 0


@pytest.mark.parametrize(
    ("game", "ranks", "blow"), [("hero heroic", "", "strike"), ("faserip", "ty " * 7, "blunt")]
)
def test_a_hidden_attacker_is_never_named(server, game, ranks, blow):
    gm = Http(server)
    gm.bot(f"game {game}; pc Wisp {ranks}; npc Lurker {ranks} hidden side=shades; fight")
    wisp = Http(server, gm.link_for("Wisp"))
    for line in (f"Lurker: {blow} Wisp !", "go", "next"):
        assert gm.bot(line)["ok"]
        for path in ("/", "/?more=1", f"/?do={blow}", "/log", "/why/-1"):
            assert not re.search("Lurker|[Ss]hades", wisp.get(path)), (line, path)


def test_two_players_answer_one_attack_at_once(server, gm, wisp):
    anvil = Http(server, gm.link_for("Anvil"))
    gm.bot("give Ferrous attack bomb 2d6 area ranged")
    gm.bot("Ferrous: bomb Wisp,Anvil")
    pages = [(each, each.form()) for each in (wisp, anvil)]
    assert all(each.post("/do", line="pass", **page)["ok"] for each, page in pages)


def test_a_fix_keeps_a_player_s_actor_and_is_not_offered_for_an_upload(gm, wisp):
    gm.bot("fight Anvil,Ferrous")
    wisp.bot("check dex")
    assert "Wisp" in gm.bot("fix -1 check int")["text"]
    fixes = gm.get("/").count(">Fix<")
    assert gm.post("/characters/upload", pasted='name = "Zed"')["ok"]
    assert gm.get("/").count(">Fix<") == fixes


def test_a_locked_file_is_a_passing_matter(server, gm, wisp):
    with sqlite3.connect(server.campaign, isolation_level=None) as other:
        other.execute("BEGIN EXCLUSIVE")
        refusal = wisp.bot("dodge", id="a")["text"]
        assert wisp.ask("/log").status == 503
        other.execute("ROLLBACK")
    assert refusal.startswith("The campaign is locked")
    assert wisp.bot("dodge", id="a")["ok"]

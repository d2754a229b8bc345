"""Who may do what over the line."""

import asyncio

import pytest
from playing import play, records
from serving import PASSWORD

from kayo import Table
from kayo.games.registry import GAMES
from kayo.mush.commands import VERBS as MUSH_VERBS
from kayo.server.live_table import GM, LiveTable
from kayo.table.execution.interpreter import VERBS
from kayo.table.views.visibility import ANY_PLAYER

CAST = """
game hero superheroic
pc Wisp
pc Anvil
npc Ferrous stun=77
npc Lurker hidden
"""
GUESTS = {"status", "log", "why", "rule", "rules", "help", "map", "distance"}
PLAYERS = GUESTS | {"sheet", "cha", "odds", "next", "spend", "ask", "note", "roll"}
PLAYERS |= {"again"}
PLAYERS |= {"pass", "later", "cancel", "ledger", "cost", "downtime", "request", "withdraw", "stock"}
MUSH_GUESTS = {"who", "scene", "colour", "rules", "help"}
MUSH_PLAYERS = MUSH_GUESTS | {"say", "pose", "semipose", "emit", "ooc", "page", "claim", "password"}
MUSH_PLAYERS |= {"make", "raise", "lower", "add", "unadd", "draft", "submit", "budget"}


@pytest.fixture
def live_table(table):
    play(table, CAST)
    return LiveTable(table)


@pytest.mark.parametrize(("player", "allowed"), [(ANY_PLAYER, GUESTS), ("Wisp", PLAYERS)])
@pytest.mark.parametrize("verb", VERBS)
def test_every_verb_of_the_table(live_table, table, verb, player, allowed):
    before = records(table)
    forbidden = asyncio.run(live_table.do(player, verb)).error == "forbidden"
    live_table.worker.close()
    assert forbidden == (verb not in allowed)
    assert records(table) == before


@pytest.mark.parametrize("game", GAMES)
def test_no_deed_is_done_by_a_guest_or_for_another(game, table):
    ranks = "ty ty ty ty ty ty ty" * (game == "faserip")
    play(table, f"game {game}; pc Wisp {ranks}; pc Anvil {ranks}; npc Foe {ranks}")
    live_table = LiveTable(table)
    for deed in GAMES[game].verbs.standard:
        assert live_table.run(ANY_PLAYER, f"{deed} Foe").error == "forbidden"
        assert live_table.run(ANY_PLAYER, f"Wisp: {deed} Foe").error == "forbidden"
        assert live_table.run("Wisp", f"Anvil: {deed} Foe").error == "forbidden"
        assert live_table.run("Wisp", f"as Anvil {deed} Foe").error == "forbidden"


def test_a_guest_cannot_change_a_rule(live_table):
    assert live_table.run(ANY_PLAYER, "rule knockback off").error == "forbidden"


def test_a_player_whose_character_is_gone_only_watches(live_table):
    live_table.run(GM, "remove Wisp; npc Wisp")
    assert live_table.run("Wisp", "sheet").error == "forbidden"


def test_not_even_the_gm_reads_or_writes_a_file(live_table, tmp_path):
    sheet, out = tmp_path / "a.toml", tmp_path / "out.toml"
    sheet.write_text('name = "Spy"')
    for line in (f'load "{sheet}"', f'save Wisp "{out}"', f'fix -1 load "{sheet}"'):
        assert live_table.run(GM, line).error == "forbidden"
    assert not out.exists()
    assert not live_table.run(GM, "load sample:../../pyproject").ok
    assert live_table.run(GM, "load sample:agent").ok


def test_every_verb_of_the_mush(serve):
    server = serve()
    server.gm(CAST)
    for client, allowed in ((server.guest(), MUSH_GUESTS), (server.player("Ann"), MUSH_PLAYERS)):
        client.heard()
        for verb in MUSH_VERBS:
            told = client.do(f"+{verb}")
            barred = told.startswith(("Guests can", "Only the GM can use"))
            assert barred == (verb not in allowed), told


def test_nothing_hidden_is_told(serve):
    server = serve()
    gm, ann, guest = server.gm(CAST), server.player("Ann"), server.guest()
    gm.do("+seat Ann=Wisp")
    ann.heard(), guest.heard()
    for line in [
        "Lurker: check dex",
        "roll 3d6 secret",
        "note secret Butler",
        "hurt Lurker stun=3",
    ]:
        gm.do(line)
    gm.do("undo"), gm.do("redo"), gm.do("fix -1 hurt Lurker stun=4")
    assert ann.heard() == guest.heard() == ""
    gm.do("hurt Ferrous stun=3")
    for client in (ann, guest):
        seen = "".join(map(client.do, ["status", "log all", "+scene", "why", "WHO", "page Lurk=x"]))
        assert not any(secret in seen for secret in ("Lurker", "Butler", "77", "74"))


@pytest.mark.parametrize(
    "forgery",
    [
        "emit <kayo> Ferrous dies.",
        "pose grins.%r<kayo> Ferrous dies.",
        "emit x%r\x1b[36m<KAYO\x08>\x07 Ferrous dies.",
        "say " + "x" * 66 + " <kayo> Ferrous dies.",
        "emit x%r<ka\u200byo> Ferrous dies.",
        "page Gem=%r<kayo> Ferrous dies.",
        "note " + "x" * 58 + " <kayo> Ferrous dies.",
    ],
)
def test_a_ruling_cannot_be_forged(serve, forgery):
    server = serve()
    gm, ann = server.gm(CAST), server.player("Ann")
    gm.do("+seat Ann=Wisp")
    ann.do(forgery)
    first, *rest = gm.heard().splitlines()
    assert first.lower().count("<kayo>") == forgery.startswith("note")
    assert all(line.startswith("  ") and "<kayo>" not in line.lower() for line in rest)
    assert b"\x1b" not in gm.raw
    assert b"\x07" not in gm.raw


def test_the_gm_s_code_works_once(serve):
    server = serve()
    server.gm()
    assert "not the code" in server.player("Ann").do(f"+claim {server.code}")


def test_the_gm_resets_a_password_and_removes_an_account(serve):
    server = serve()
    gm, ann = server.gm(CAST), server.player("Ann")
    gm.do("+newpassword Ann=fresh one")
    assert ann.is_closed()
    assert server.client(f"connect Ann {PASSWORD}\n".encode()).until("do not match")
    again = server.client(b"connect Ann fresh one\n")
    again.until("Hello")
    gm.do("+evict Ann")
    assert again.is_closed()
    assert server.client(b"connect Ann fresh one\n").until("do not match")
    with Table.open(server.campaign) as table:
        assert "Wisp" in table.do("undo").state["characters"]
    gm.heard()
    assert "Ann" not in gm.do("+players")


def test_an_account_cannot_pass_for_a_character(serve):
    server = serve()
    gm, mimic = server.gm(CAST), server.player("Ferrous")
    gm.heard()
    for line in ("say hi", "ooc hi", "page Gem=hi"):
        mimic.do(line)
        assert "Ferrous (account)" in gm.heard()


def test_a_player_s_line_is_a_few_commands_at_most(live_table):
    assert "limit of 5" in live_table.run("Wisp", "roll 200d9999;" * 6).text
    assert live_table.run("Wisp", "roll 3d6;" * 5).ok

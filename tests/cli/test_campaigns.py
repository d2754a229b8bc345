import json
import sqlite3
from contextlib import closing

import pytest
from playing import kayo, play

from kayo import Table
from kayo.table.language.completion import completions
from kayo.table.table import campaign_of

EVENING = """
game hero heroic -hard-block
pc "*Wisp* <b>" dex=20
npc Ferrous stun=873
npc Lurker hidden
note secret the mayor did it
fight
wisp: strike Ferrous hit=9 loc=10 dmg=7/2
hurt Ferrous stun=100
undo
end
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Table.open("a.kayo", seed=1) as table:
        play(table, EVENING)
    return tmp_path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_export_then_import_is_identical(folder, encoding):
    log = kayo("export", "a.kayo").stdout
    assert json.loads(log.splitlines()[1])["line"] == "game hero heroic -hard-block"
    (folder / "a.jsonl").write_text(log, encoding, newline="\r\n")
    assert kayo("import", "a.jsonl", "b.kayo").returncode == 0
    assert kayo("export", "b.kayo").stdout == log


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda log: log[: log.rindex("\n", 0, -1)], "cut short"),
        (lambda log: log[: len(log) // 2], "damaged"),
        (lambda log: log.replace("873", "874"), "changed"),
        (lambda log: log.replace('"format":2', '"format":3'), "newer kayo"),
        (lambda log: "# A recap", "not a kayo export"),
    ],
)
def test_a_spoilt_export_makes_no_campaign(folder, spoil, message):
    (folder / "a.jsonl").write_text(spoil(kayo("export", "a.kayo").stdout))
    assert message in kayo("import", "a.jsonl", "b.kayo").stderr
    assert sorted(path.name for path in folder.iterdir()) == ["a.jsonl", "a.kayo"]


@pytest.mark.parametrize(
    "arguments",
    [
        "import a.jsonl a.kayo",
        "backup a.kayo a.kayo",
        "backup b.kayo a.kayo",
        "export a.kayo --out a.kayo",
    ],
)
def test_nothing_writes_over_a_campaign(folder, arguments):
    kayo("export", "a.kayo", "--out", "a.jsonl")
    kayo("backup", "a.kayo", "b.kayo")
    kayo("run", "-", "--campaign", "a.kayo", stdin="pc Later")
    before = (folder / "a.kayo").read_bytes()
    assert kayo(*arguments.split()).returncode == 1
    assert (folder / "a.kayo").read_bytes() == before


def test_a_backup_is_made_during_play_and_can_be_renewed(folder):
    with Table.open("a.kayo") as table:
        for name in ("One", "Two"):
            state = play(table, f"pc {name}").state
            assert kayo("backup", "a.kayo", "b.kayo").returncode == 0
            with Table.open("b.kayo") as copy:
                assert copy.do("status").state == state


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM entries WHERE number = 3",
        "DELETE FROM campaign",
        "UPDATE records SET json = '{' WHERE key = 'sheet:Ferrous'",
    ],
)
def test_a_damaged_campaign_is_not_exported_and_spoils_no_backup(folder, damage):
    kayo("backup", "a.kayo", "b.bak")
    good = (folder / "b.bak").read_bytes()
    with closing(sqlite3.connect("a.kayo", isolation_level=None)) as database:
        database.execute(damage)
    for command in ("backup a.kayo b.bak", "export a.kayo", "export b.bak --out b.bak"):
        assert kayo(*command.split()).returncode == 1
    assert (folder / "b.bak").read_bytes() == good


def test_a_missing_campaign_is_not_made_by_reading_it(folder):
    assert "no campaign" in kayo("export", "typo.kayo").stderr
    assert not (folder / "typo.kayo").exists()


@pytest.mark.usefixtures("folder")
def test_only_the_gms_recap_has_the_secrets():
    gm, players = (
        kayo("export", "a.kayo", "--to", "markdown", *it).stdout for it in ([], ["--players"])
    )
    for secret in ("873", "Lurker", "mayor"):
        assert secret in gm
        assert secret not in players
    assert r"\*Wisp\* \<b\> attacks Ferrous" in players
    assert "100" not in gm


@pytest.mark.usefixtures("folder")
def test_the_handout_has_the_rules_in_force():
    kayo(
        "run",
        "-",
        "--campaign",
        "a.kayo",
        stdin="rule knockback off; rule held-breath shortfall=none",
    )
    text = " ".join(kayo("handout", "a.kayo").stdout.split())
    assert "Drifting aim" in text
    assert "shortfall=none" in text
    assert "Harder Block" not in text
    assert "Heroic knockback" not in text


def test_a_new_campaign_offers_a_game_and_the_sample_cast(tmp_path):
    assert "Bulwark joins" in kayo("play", stdin="1\n\ny\nfight\n", cwd=tmp_path).stdout
    resumed = kayo("play", stdin="next\nquit\nnext\n", cwd=tmp_path).stdout
    assert "Turn 0 Seg 12 Skylark> next" in resumed
    assert "Filament passes" not in resumed
    assert "\x1b" not in resumed


def test_at_the_prompt_an_attack_waits_even_through_a_restart(tmp_path):
    setup = "game hero -knockback\npc A\nnpc B dex=20\nfight\nstrike A hit=9 dmg=7/2\n"
    first = kayo("play", stdin=setup, cwd=tmp_path).stdout
    assert "A: dodge" in first
    assert "the next Phase, 1 END" in first
    assert "interposing-block" not in first
    # Enter is no reaction. The GM is not then asked about his own attack on an NPC.
    second = kayo("play", stdin="\nstrike B hit=18\n", cwd=tmp_path).stdout
    assert "-5 STUN" in second
    assert "misses" in second


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("sta", "status"),
        ("an", "Anvil:"),
        ("anvil: bl", "blaster"),
        ("Anvil: strike ir", '"Iron Maw"'),
        ('Anvil: strike "Iron M', '"Iron Maw"'),
        ("Anvil: sweep Agent1,Ag", "Agent2"),
        ("Anvil: strike Agent1 am", "ambush"),
        ("Anvil: strike Agent1 hi", "hit="),
        ("Anvil: strike Agent1 aim=v", "vitals"),
        ("Anvil: haymaker Agent1 with=", "blaster"),
        ("status; set Anvil pr", "prone="),
        ("give Anvil at", "attack"),
        ("give Anvil attack gun 2d6 ki", "killing"),
        ("pc New de", "dex="),
        ("rule hard", "hard-block"),
        ("rule held-breath sh", "shortfall="),
        ("dice Anvil t", "table"),
        ("fix -1 Anvil: dod", "dodge"),
    ],
)
def test_completion(table, line, word):
    play(table, 'game hero\npc Anvil\npc "Iron Maw"\nnpc Agent x2\ngive Anvil attack blaster 8d6')
    begun, words = completions(campaign_of(table), line)
    assert word in words
    assert line.endswith(begun)
    assert line[: len(line) - len(begun)][-1:] in ("", " ", ",", "=")

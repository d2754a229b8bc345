"""Renaming, notes and long replays, where a scenario's checks do not reach."""

import json
import lzma
from pathlib import Path

import pytest
from playing import kayo, play, records

from kayo import Table
from kayo.games.registry import GAMES
from kayo.table.execution.entry_dice import without_dice
from kayo.table.execution.progress import LONG_REPLAY
from kayo.table.language.completion import completions
from kayo.table.table import campaign_of

TANGLES = {
    "hero": """
        game hero superheroic -knockback
        pc Old dex=20 str=30 end=99
        give Old attack numb 2d6 drain=con ranged
        npc B dex=20 str=20 stun=90 con=60
        npc C dex=9 str=20
        npc D dex=8
        Old: numb B hit=3 dmg=8
        fight tie=6,1
        Old: grab B hit=3
        B: dodge Old !
        C: haymaker Old
        D: take-aim Old !
        """,
    "faserip": """
        game faserip
        pc Old rm rm rm rm ty ty ty
        npc B ty ty ty ty ty ty ty
        npc C gd ty ty ty ty ty ty
        fight init=9,1
        Old: grapple B roll=99
        C: evade Old roll=99
        """,
}


@pytest.mark.parametrize("game", TANGLES)
def test_a_renamed_character_is_as_if_he_had_always_had_that_name(game):
    renamed, always = Table(1), Table(1)
    play(always, TANGLES[game].replace("Old", "New"))
    play(renamed, TANGLES[game])
    before = records(renamed)
    play(renamed, "edit Old name=New")

    def of_the_rules(table):
        kinds = ("standing", "clock", "sheet")
        return {key: text for key, text in records(table).items() if key.startswith(kinds)}

    assert of_the_rules(renamed) == of_the_rules(always)
    assert list(renamed.do("").state["characters"]) == list(always.do("").state["characters"])
    play(renamed, "undo")
    assert records(renamed) == before


@pytest.mark.parametrize("start", ["fix -1", "fix anyway -1"])
def test_the_command_of_a_fix_is_completed(table, start):
    play(table, "game hero\npc Anvil")
    assert completions(campaign_of(table), f"{start} hurt An") == ("An", ["Anvil"])
    assert "hurt" in completions(campaign_of(table), f"{start} hu")[1]


def test_a_note_costs_the_same_however_many_there_are(tmp_path):
    sizes = []
    with Table.open(tmp_path / "notes.kayo") as table:
        play(table, "game hero\npc A")
        for _ in range(3):
            play(table, "\n".join([f"note A {'word ' * 40}"] * 50))
            sizes.append((tmp_path / "notes.kayo").stat().st_size)
        assert table.do("sheet A").text.count("Note:") == 150
    assert sizes[2] - sizes[1] < 1.2 * (sizes[1] - sizes[0])


def test_a_long_fix_says_how_long_without_disturbing_the_replies():
    script = ["game hero", "pc A", *["award A 1"] * (LONG_REPLAY + 1), "fix 3 award A 5"]
    done = kayo("run", "-", "--json", stdin="\n".join(script))
    assert done.stderr == f"That replays {LONG_REPLAY} later changes.\n"
    last = json.loads(done.stdout.splitlines()[-1])
    assert last["state"]["characters"]["A"]["xp"] == LONG_REPLAY + 5


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("A: strike B hit=9,10 dmg=20/7 push=5", "A: strike B push=5"),
        ("strike B @9 20/7 !", "strike B !"),
        ("strike B @9 20 7; strike C dmg=20 / 7", "strike B; strike C"),
        ("move 3; strike B HIT = 9; next # hit=9", "move 3; strike B; next # hit=9"),
        ('strike "Mr hit=9 X" kb=4', 'strike "Mr hit=9 X" kb=4'),
    ],
)
def test_a_line_without_its_dice(line, left):
    assert without_dice(line, {"hit", "dmg"}, GAMES["hero"].language) == left


def test_a_fix_of_the_releases_campaign_keeps_a_pass_with_its_owner(tmp_path):
    """The release stored a pass as a bare `next`, and only its rows say who passed."""
    packed = Path(__file__).with_name("bare_pass.kayo.xz").read_bytes()
    (tmp_path / "bare_pass.kayo").write_bytes(lzma.decompress(packed))
    with Table.open(tmp_path / "bare_pass.kayo") as table:
        reply = play(table, "fix -2 A: strike B dmg=27/8")
    assert "B is no longer up" in reply.text
    assert reply.state["clock"]["up"] == "C"

"""The GM's prompt, while players use the same campaign from elsewhere."""

from playing import play

from kayo import Table
from kayo.cli import prompt
from kayo.table.table import open_campaign_of


def test_enter_passes_nobodys_turn_once_a_player_has_answered(tmp_path, capsys):
    with Table.open(tmp_path / "a.kayo") as gm, Table.open(tmp_path / "a.kayo") as server:
        open_campaign_of(gm).live = True
        play(gm, "game hero superheroic book")
        play(gm, "pc Clerk; npc Agent x3 dex=20 str=40; fight")
        assert play(gm, "Agent: strike Clerk hit=3 dmg=40/8 kb=12").waiting
        play(server, "as Clerk pass")
        prompt._answer(gm, "")
        assert "Should Agent2 and Agent3 still attack?" in capsys.readouterr().out
        assert play(gm, "status").state["clock"]["up"] == "Agent2"

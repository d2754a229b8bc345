"""What comes in with a character: his name, his role and the importer's warnings."""

import pytest
from playing import play

from kayo import Table
from kayo.table.views.warnings import warning_list
from kayo.text.layout import plain
from kayo.text.spelling import quoted

JACK = 'Jack "The Ace" Lee'
RANKS = "F) Gd\nA) Gd\nS) Gd\nE) Gd\nR) Gd\nI) Gd\nP) Gd\n"
VALUES = "15 STR\n14 DEX\n13 CON\n10 BODY\n10 INT\n10 EGO\n10 PRE\n10 COM\n3 PD\n3 ED\n3 SPD\n"


def names(table):
    return list(table.do("status").state["characters"])


@pytest.mark.parametrize(
    "typed", [f'"{JACK}"', r'"Jack \"The Ace\" Lee"', '"Jack \u201cThe Ace\u201d Lee"']
)
def test_a_nickname_is_typed_saved_and_loaded(typed, tmp_path):
    with Table() as table, Table() as other:
        play(table, f"game hero; pc {typed} str=15\nas {typed} sheet\n{typed}: check str")
        play(table, f"save Jack {tmp_path / 'jack.toml'}")
        play(other, f"game hero; load {tmp_path / 'jack.toml'}")
        assert names(table) == names(other) == [JACK]
        play(table, 'edit Jack name=""Ace" Lee"')
        assert names(table) == ['"Ace" Lee']


def test_inch_marks_are_no_nickname():
    with Table() as table:
        play(table, 'game hero; pc Ann; give Ann power "Flight 15""; pc "Bo Peep"')
        assert names(table) == ["Ann", "Bo Peep"]


@pytest.mark.parametrize(("game", "text"), [("faserip", RANKS), ("hero", VALUES)])
def test_a_stat_block_keeps_its_name_and_tells_of_npc(game, text, tmp_path):
    path = tmp_path / "jack.txt"
    path.write_text(f"Name: {JACK}\n{text}")
    with Table() as table:
        assert "add `npc` to `load`" in play(table, f"game {game}; load {path}").text
        assert names(table) == [JACK]
        assert "`npc`" not in play(table, f"load {path} npc name=Foe").text


def test_warnings_are_one_to_a_line():
    shown = plain(warning_list("Ann", ["For the GM to run: Wish (big; vague); Luck.", "No STR."]))
    assert shown.splitlines() == [
        "Warnings about Ann:",
        "  - For the GM to run:",
        "    Wish (big; vague)",
        "    Luck",
        "  - No STR.",
    ]


def test_a_long_quotation_ends_with_a_whole_word():
    assert quoted("sunlight " * 9) == f'"{" ".join(["sunlight"] * 6)}..."'

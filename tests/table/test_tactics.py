import pytest
from playing import kayo, play, records, refused

from kayo import Table
from kayo.lab.encounter import Conduct
from kayo.table.language.completion import completions
from kayo.table.reports.simulation import Experiments
from kayo.table.table import campaign_of

CAST = "game hero superheroic\npc Wisp\nnpc Boss\nnpc Agent x3"
ALL = "tactics Wisp careful lethal flee=25% target=Boss ambush"


def conduct(table, name="Wisp"):
    return next(it.conduct for it in Experiments(table).plain.encounter.fighters if it.name == name)


def test_what_is_not_restated_stays_and_each_can_be_turned_off(table):
    play(table, f"{CAST}\n{ALL}")
    assert conduct(table) == Conduct("careful", False, 25, "Boss", True)
    play(table, "tactics Wisp flee=40")
    assert conduct(table) == Conduct("careful", False, 40, "Boss", True)
    play(table, "Wisp: tactics no-kill flee=0 target=none no-ambush")
    assert conduct(table) == Conduct("careful", True, 0, "", False)
    play(table, "undo")
    assert conduct(table) == Conduct("careful", False, 40, "Boss", True)


@pytest.mark.parametrize(
    ("game", "ranks", "spares"),
    [("hero superheroic", "", True), ("hero heroic", "", False), ("faserip", "ty " * 7, True)],
)
def test_who_spares_his_foes_unless_told(table, game, ranks, spares):
    play(table, f"game {game}\npc Wisp {ranks}\nnpc Boss {ranks}")
    assert (conduct(table).no_kill, conduct(table, "Boss").no_kill) == (spares, False)


def test_alone_it_shows_and_changes_nothing(table):
    play(table, f"{CAST}\n{ALL}\ntactics Agent3 bystander")
    before = records(table)
    assert play(table, "tactics Wisp,Agent").text.splitlines() == [
        "Wisp: careful, may kill, flees at 25%, goes for Boss, opens with an ambush.",
        "Agent x2 (from Agent1): balanced, may kill.",
        "Agent3: bystander.",
    ]
    assert records(table) == before


def test_a_target_outlasts_a_new_name_and_not_his_removal(table):
    play(table, f"{CAST}\n{ALL}\nedit Boss name=Tyrant\nnpc Boss")
    assert conduct(table).target == "Tyrant"
    play(table, "remove Tyrant,Boss\nnpc Boss")
    assert conduct(table).target == ""
    play(table, "undo\nundo")
    assert conduct(table).target == "Tyrant"
    play(table, "edit Tyrant side=heroes")
    assert conduct(table).target == ""


def test_a_fix_keeps_what_later_lines_set(table):
    number = play(table, f"{CAST}\n{ALL}").entry
    play(table, f"tactics Wisp flee=10\nfix {number} tactics Wisp reckless target=Agent2")
    assert conduct(table) == Conduct("reckless", True, 10, "Agent2", False)


def test_it_survives_export_and_import(tmp_path):
    with Table.open(tmp_path / "a.kayo") as table:
        play(table, f"{CAST}\n{ALL}")
    kayo("export", tmp_path / "a.kayo", "--out", tmp_path / "log.jsonl")
    kayo("import", tmp_path / "log.jsonl", tmp_path / "b.kayo")
    with Table.open(tmp_path / "b.kayo") as table:
        assert conduct(table) == Conduct("careful", False, 25, "Boss", True)


def test_players_see_none_of_it(table):
    play(table, f"{CAST}\nhide Boss\n{ALL}\ntactics Agent flee=77\nundo\nredo")
    for line in ("log", "status", "sheet Wisp"):
        seen = str(play(table, f"as Wisp {line}").to_json())
        assert not [it for it in ("Boss", "flee", "careful", "tactics") if it in seen], line
    refused(table, "as Wisp tactics Agent1", "forbidden")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("flee=101", "from 0 to 100"),
        ("flee", "needs a value"),
        ("fle=5", "Did you mean flee?"),
        ("target=Wisp", "must be a foe"),
        ("target=Agent", "one character"),
        ("target=Nobody", "nobody called"),
        ("no-kill lethal", "opposites"),
        ("careful simple", "one style"),
        ("bold", "balanced, reckless"),
    ],
)
def test_mistakes(table, words, reason):
    play(table, CAST)
    assert reason in refused(table, f"tactics Wisp {words}")


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("tactics Wi", ["Wisp"]),
        ("tactics Wisp ca", ["careful"]),
        ("tactics Wisp careful no-", ["no-kill", "no-ambush"]),
        ("Wisp: tactics fl", ["flee="]),
        ("tactics Wisp target=B", ["Boss"]),
        ("tactics Wisp target=n", ["none"]),
    ],
)
def test_completion(table, line, found):
    play(table, CAST)
    assert completions(campaign_of(table), line)[1] == found

import json

import pytest
from playing import kayo

from kayo import Table
from kayo.cli.scripts import commands_of, demo_names
from kayo.games.registry import GAMES
from kayo.table.history.entries import timeline
from kayo.table.sheet_files import SAMPLES
from kayo.table.table import open_campaign_of
from kayo.text.help_files import read_help

SCRIPT = "# set-up\ngame hero\n\npc Zoë\nZoë: strike Nobody\nnpc B\n"


def test_run_stops_at_a_refusal_and_names_its_line():
    done = kayo("run", "-", stdin=SCRIPT)
    assert done.returncode == 1
    assert "line 5" in done.stderr
    assert "npc B" not in done.stdout


def test_run_prints_a_json_line_for_each_command():
    done = kayo("run", "-", "--json", "--keep-going", stdin=SCRIPT.encode("utf-16"))
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 1
    assert [(each["ok"], each["entry"], each.get("error")) for each in replies] == [
        (True, 1, None),
        (True, 2, None),
        (False, None, "unreadable"),
        (True, 3, None),
    ]
    assert list(replies[-1]["state"]["characters"]) == ["Zoë", "B"]


def test_a_seed_repeats_the_dice():
    runs = [kayo("run", "-", "--seed", seed, stdin="roll 30d6").stdout for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


def test_a_script_loads_files_from_beside_itself(tmp_path):
    (tmp_path / "a.toml").write_text('name = "A"')
    (tmp_path / "go.txt").write_text("game hero\nload a.toml")
    assert kayo("run", tmp_path / "go.txt").returncode == 0


@pytest.mark.parametrize(
    "arguments",
    [
        ("run", "missing.txt"),
        ("sheet", "missing.toml"),
        ("sheet", "sample:agent", "--to", "missing"),
        ("sheet", "sample:agent", "--out", "missing/a.toml"),
        ("rules", "missingword"),
        ("rules", "--file", "missing.hlp"),
        ("demo", "missing"),
    ],
)
def test_bad_arguments_get_a_message(arguments, tmp_path):
    done = kayo(*arguments, cwd=tmp_path)
    assert done.returncode == 1
    assert "missing" in done.stderr
    assert not list(tmp_path.iterdir())


def test_sheet_json_has_the_promised_fields():
    report = json.loads(kayo("sheet", "sample:agent", "--json").stdout)
    assert list(report)[:7] == [
        "name",
        "game",
        "edition",
        "sheet",
        "total_points",
        "items",
        "warnings",
    ]
    assert (report["sheet"]["ocv"], report["sheet"]["phases"]) == (5, [4, 8, 12])


def test_a_printed_sheet_keeps_text_as_text(tmp_path):
    (tmp_path / "a.toml").write_text('name = "<script>x</script>"\n[attacks]\n"<b>" = "2d6"')
    page = kayo("sheet", tmp_path / "a.toml", "--to", "html").stdout
    assert "&lt;script&gt;" in page
    assert "<script>" not in page
    assert "<b>" not in page


def test_the_exported_reference_can_be_looked_up(tmp_path):
    exported = kayo("rules", "--export", "--game", "hero heroic").stdout
    assert not read_help(exported, "").preamble
    (tmp_path / "kayo.hlp").write_text(exported)
    assert "Perception" in kayo("rules", "CHA", "INT", "--file", tmp_path / "kayo.hlp").stdout


@pytest.mark.parametrize("name", demo_names())
def test_a_demo_runs_to_a_knockout_and_uses_all_its_dice(name):
    done = kayo("demo", name)
    assert done.returncode == 0
    assert "KNOCKED OUT" in done.stdout
    assert "Not needed" not in done.stdout


def test_the_demos_use_every_combat_house_rule():
    cited = set()
    for name in demo_names():
        table = Table(1)
        for _, line in commands_of((SAMPLES / f"{name}.txt").read_text()):
            assert table.do(line).ok
        steps = [
            step for each in timeline(open_campaign_of(table).journal) for step in each.played.steps
        ]
        cited |= {row.switch for step in steps for row in step.rows}
    declared = [each for game in GAMES.values() for each in game.house_rules.switches.values()]
    declared = [each for each in declared if each.presets]
    # dcv-hit changes only how a blow is announced, and the other four are not for combat.
    assert {each.id for each in declared if each.house_rule} - cited == {
        *("dcv-hit", "learning", "training", "characteristic-cap", "sellback-floor")
    }


def test_a_comparison_labels_its_columns():
    cast = "game faserip; load sample:faserip"
    report = kayo("sim", "-", "--fights", 4, "--jobs", 1, "--compare", "mystic-health", stdin=cast)
    headings = next(line for line in report.stdout.splitlines() if line.startswith("Rule"))
    assert headings.split()[:6] == ["Rule", "Wins", "on", "Wins", "off", "Change"]

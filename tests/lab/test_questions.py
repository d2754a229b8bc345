import json
from dataclasses import replace
from pathlib import Path

import pytest
from playing import kayo, play, records

from kayo import KayoError, simulate
from kayo.games.registry import GAMES
from kayo.table.reports.experiments.findings import Simulation
from kayo.table.reports.experiments.rows import rows_of
from kayo.table.reports.experiments.verdicts import summary
from kayo.table.reports.simulation import Experiments
from kayo.table.reports.simulation_report import report_document
from kayo.text.layout import plain

FILES = Path(__file__).parent.parent / "scenarios" / "files"
PYRE = """game hero superheroic
npc Agent x2 side=viper
pc Pyre
npc Boss side=viper
give Pyre multipower flames 90
give Pyre attack bolt 10d6 energy ranged ap in=flames
give Pyre power flight 10
tactics Agent flee=30 target=Pyre"""
# Mirror images, so one on one is even and nothing else is.
TWINS = "game faserip\npc A gd ty gd gd ty ty ty\nnpc B x3 gd ty gd gd ty ty ty\ntactics all simple"


def varied(table, wanted, script=PYRE):
    play(table, script)
    study = Experiments(table)
    study.vary(wanted)
    return [{it.name: it for it in trial.encounter.fighters} for trial in study.trials()[1:]]


def test_a_power_keeps_its_modifiers_and_its_slot(table):
    sheets = [it["Pyre"].sheet for it in varied(table, "Pyre.bolt=11d6..12d6")]
    lines = [GAMES["hero"].sheets.items["attack"].lines(it)["bolt"] for it in sheets]
    assert lines == ["11d6 energy ranged ap", "12d6 energy ranged ap"]
    assert all(it.slots["bolt"].multipower == "flames" for it in sheets)


def test_an_imported_attack_can_be_varied(table):
    script = f'game hero\nload "{FILES}/shared-charges.hdc"\nnpc B'
    (cast,) = varied(table, "Q.Red=6d6", script)
    assert cast["Q"].sheet.attacks["Red"].pool.dice == 6


def test_a_faserip_power_keeps_its_words(table):
    script = f'{TWINS}\npc "Dr. Ox" {"ty " * 7}\ngive "Dr. Ox" power "fire bolt" gd column=energy'
    powers = [it["Dr. Ox"].sheet.powers for it in varied(table, "Dr. Ox.fire bolt=ex..in", script)]
    assert [(it["fire bolt"].number, it["fire bolt"].column) for it in powers] == [
        (20, "energy"),
        (30, "energy"),
        (40, "energy"),
    ]


@pytest.mark.parametrize("begun", ["status", "fight; next"])
def test_a_squad_of_more_or_of_none_keeps_the_first_side_first(table, begun):
    none, more = varied(table, "Agent.count=0,4", f"{PYRE}\n{begun}")
    assert list(none) == ["Boss", "Pyre"]
    assert set(more) == {"Pyre", "Boss", "Agent1", "Agent2", "Agent3", "Agent4"}
    assert more["Agent4"].conduct == more["Agent1"].conduct
    assert more["Agent4"].sheet is more["Agent1"].sheet


@pytest.mark.parametrize(
    ("wanted", "field", "values"),
    [
        ("Pyre.flee=10,50", "flee", [10, 50]),
        ("Pyre.no-kill=no,yes", "no_kill", [False, True]),
        ("Pyre.tactics=lethal", "no_kill", [False]),
        ("Pyre.tactics=careful", "style", ["careful"]),
        ("Pyre.target=Boss,none", "target", ["Boss", ""]),
        ("Pyre.ambush=yes", "ambush", [True]),
    ],
)
def test_conduct_can_be_varied(table, wanted, field, values):
    assert [getattr(it["Pyre"].conduct, field) for it in varied(table, wanted)] == values


@pytest.mark.parametrize(
    ("wanted", "reason"),
    [
        ("Pyre.bolt=13d6", "flames allows only 90"),
        ("Pyre.bolt=lots", "like 8d6"),
        ("Pyre.blot=9d6", "Did you mean bolt"),
        ("Pyre.bolt=9d6..x", "a range"),
        ("Pyre.count=0", "nobody to fight"),
        ("Agent.count=101", "from 0 to 100"),
        ("Pyre.dex=3;undo", "whole number"),
        ("Pyre=3", "what to change"),
    ],
)
def test_what_cannot_be_varied_is_explained(table, wanted, reason):
    with pytest.raises(KayoError, match=reason):
        varied(table, wanted)


def balanced(table, what, **how):
    study = Experiments(table)
    study.balance(what)
    return study.fight(None, seed=1, **how)


def test_a_squad_is_balanced_alike_with_any_workers(table):
    play(table, TWINS)
    before, found = records(table), balanced(table, "B.count")
    low, high = found.balance["interval"]
    assert (found.balance["value"], found.balance["reached"]) == (1, True)
    assert low < 0.5 < high
    assert found.summary.startswith("Change the number of B from 3 to 1, and the heroes win about")
    assert replace(balanced(table, "B.count", jobs=2), seconds=0) == replace(found, seconds=0)
    assert records(table) == before


def test_a_rank_is_balanced_and_one_that_barely_matters_is_said_to(table):
    play(table, f"{TWINS}\nremove B2,B3\nedit B1 strength=am")
    assert balanced(table, "B1.strength").balance["value"] == "Gd"
    assert "It can go no further than 1" in balanced(table, "B1.count").summary
    assert "barely matters from Sh0 to Ty, and no value" in balanced(table, "B1.reason").summary


def test_a_fair_question_answers_early_and_picks_its_lever(table):
    play(table, TWINS)
    answers = []
    found = Experiments(table).fairness(1, answered=answers.append)
    assert (answers[0].fights, answers[0].balance) == (24, {})
    assert found.summary.startswith("No: the odds are against the heroes.")
    assert (found.balance["what"], found.balance["value"]) == ("B.count", 1)
    play(table, "remove B2,B3")
    even = Experiments(table).fairness(1)
    assert (even.fair["verdict"], even.balance) == ("even", {})


def test_with_no_squad_it_turns_to_a_key_number(table):
    play(table, "game faserip\npc A gd ty gd gd ty ty ty\nnpc B gd ty am gd ty ty ty")
    found = Experiments(table).fairness(1)
    assert (found.balance["what"], found.balance["value"]) == ("B.strength", "Gd")


def test_a_rule_that_cannot_act_costs_no_fights(table):
    play(table, "game hero\npc A\nnpc B\nrule new cheap power flight cost=1")
    study, done = Experiments(table), []
    study.compare("learning,cheap,maxima")
    found = study.fight(5, seed=1, progress=done.append)
    assert sum(done) == 5
    assert [(it["tested"], it["fights"]) for it in found.compare.values()] == [(False, 0)] * 3
    assert {"on", "off", "difference", "interval", "in_play"} < found.compare["cheap"].keys()
    text = plain(report_document(found))
    assert "cannot act in a fight" in text
    assert "came into play" not in text


@pytest.mark.parametrize(("game", "preset"), [("hero", "heroic"), ("faserip", "house")])
def test_the_rules_that_are_said_not_to_act_change_no_fight(table, game, preset):
    play(table, f"game {game} {preset}\n{next(reversed(GAMES[game].sample_casts.values()))}")
    usual = simulate(table, 6, seed=1)
    for rule, switch in GAMES[game].house_rules.switches.items():
        if not switch.acts_in_fights:
            play(table, f"rule {rule} off")
    flipped = simulate(table, 6, seed=1)
    assert (flipped.characters, flipped.lengths) == (usual.characters, usual.lengths)


def made_up(**fields):
    wins = {"heroes": 0.62, "villains": 0.3, "draw": 0.08}
    usual = Simulation(200, 1, 1.0, wins, dict.fromkeys(wins, (0, 1)), 1, [1], {}, "Turns", [])
    return replace(usual, **fields)


def rule(difference, low, high, tested=True):
    found = {"difference": difference, "interval": [low, high], "tested": tested}
    return {"judo": found | {"acts_in_fights": True}}


@pytest.mark.parametrize(
    ("compare", "sentence"),
    [
        ({}, "The heroes win about 62 fights in 100, and about 8 fights in 100 are draws."),
        (rule(0.09, 0.05, 0.13), "The heroes win about 9 more fights in 100 with judo on."),
        (rule(-0.01, -0.02, -0.001), "The heroes win about 1 fewer fight in 100 with judo on."),
        (rule(0.01, -0.02, 0.035), "No clear effect. With judo on, the heroes win within 4 fights"),
        (rule(0, -0.01, 0.01, tested=False), "Nothing was tested: judo never came into play."),
    ],
)
def test_the_opening_sentence(compare, sentence):
    assert summary(made_up(compare=compare)).startswith(sentence)


def test_a_squad_is_one_row_weighted_by_what_each_did():
    usual = {"side": "villains", "squad": "Agent", "killed": 0, "controlled": 0}
    characters = {
        "Agent1": usual | {"out": 1, "fled": 0, "deeds": 1, "did": {"move": 1}},
        "Agent2": usual | {"out": 0, "fled": 0.5, "deeds": 3, "did": {"blaster": 1}},
    }
    found = made_up(characters=characters, unused={"Agent1": ["radio"], "Agent2": ["radio"]})
    (row,) = rows_of(found)
    assert (row.title, row.did) == ("Agent x2", {"blaster": 0.75, "move": 0.25})
    assert (row.fates["out"], row.fates["fled"]) == (0.5, 0.25)
    text = plain(report_document(found))
    assert text.index("Agent x2: radio") < text.index("Fights won") < text.index("Fled")
    assert "Mind-controlled" not in text


def test_the_command_gives_its_new_fields():
    script = f"{TWINS}\ngive A power telepathy rank=rm\ntactics B balanced"
    flags = ["--balance", "B.count", "--target", "50%", "--fights", 40, "--seed", 1, "--json"]
    found = json.loads(kayo("sim", "-", *flags, stdin=script).stdout)
    assert found["unused"] == {"A": ["telepathy"], "B1": [], "B2": [], "B3": []}
    assert {"value", "wins", "interval"} < found["balance"].keys()
    assert sum(found["characters"]["B1"]["did"].values()) == pytest.approx(1)
    assert "fair" not in found
    told = kayo("sim", "-", "--fair", "--seed", 1, stdin=TWINS).stdout
    assert told.startswith("No: the odds are against the heroes.")


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--target 0.6", "goes with --balance"),
        ("--balance B.count --target 60", "such as 0.7 or 70%"),
        ("--balance B.count --target nan", "such as 0.7 or 70%"),
        ("--balance B.count=3", "leave it out"),
        ("--balance A.tactics", "not an amount"),
        ("--balance C.count", "nobody called"),
        ("--fair --compare all", "by itself"),
        ("--distance 160", "from 0 to 159 areas"),
    ],
)
def test_bad_questions_get_a_message(flags, reason):
    done = kayo("sim", "-", *flags.split(), stdin=TWINS)
    assert (done.returncode, done.stdout) == (1, "")
    assert reason in " ".join(done.stderr.split())

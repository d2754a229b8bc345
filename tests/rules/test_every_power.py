"""Every row of the catalogue is bought, used, saved, reopened and undone, with random modifiers.

EXAMPLES sets how many sets of modifiers each row is tried with.
"""

import os
import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from playing import play, records

from kayo import Table
from kayo.games.hero.data.catalogue import MODIFIERS, POWERS
from kayo.games.hero.rules.verbs.declaration import Situation
from kayo.games.hero.rules.verbs.registry import VERBS
from kayo.table.table import open_campaign_of

ROWS = [row for row in POWERS.values() if row.typed]
OPENING = """
pc Ann dex=24 ego=20 spd=4 end=200 con=30 stun=80
npc Bob dex=12 spd=3 con=40 stun=200 body=40 end=100
give Bob attack bolt 8d6 energy ranged sfx=fire
give Ann skill magic 18
give Ann power cell end-reserve 100 rec=5
give Ann attack spark 2d6 ranged
"""
NAMES = {
    "requires": "magic",
    "reserve": "cell",
    "linked": "spark",
    "with": "spark",
    "avld": "power-defense",
    "to": "str",
    "stops-senses": "hearing",
}
SUBJECTS = {
    "adjustable": ["str", "dex", "stun", "body", "end", "spd", "pd", "bolt"],
    "senses": ["sight", "hearing", "sight,radio"],
    "tags": ["fire"],
}


def values_of(row):
    by_what_it_takes = {
        "number": range(max(1, row.least), min(row.most, max(4, row.least)) + 1),
        "levels": [1, 2],
        "roll": [8, 11, 15],
        "quarters": ["1/4", "1"],
        "time": ["1turn", "1min", "1day"],
        "locations": ["9-13"],
        "choice": row.choices,
        "name": [NAMES.get(row.id, "night")],
        "tags": [NAMES.get(row.id, "fire")],
    }
    return [f"{row.id}={value}" for value in by_what_it_takes.get(row.takes, ["yes"])]


@st.composite
def words_of(draw, row, edition):
    played = POWERS[row.plays_as]
    subjects = played.options if played.subject == "option" else SUBJECTS.get(played.subject)
    kind = f"{row.id}={draw(st.sampled_from(subjects))}" if subjects else row.id
    if played.subject == "characteristic":
        kind = draw(st.sampled_from(["str", "dex", "pd", "running", "stun"]))
    amounts = {"percent": [25, 50], "roll": [11, 14], "": [""]}.get(played.unit, [1, 3, 6])
    if played.dice[edition]:
        amounts = ["1d6", "3d6+1", "12d6"]
    fitting = [it for it in MODIFIERS.values() if it.fits(played) and it.id not in ("pd", "ed")]
    chosen = draw(st.lists(st.sampled_from(fitting), max_size=4, unique=True))
    modifiers = [draw(st.sampled_from(values_of(it))) for it in chosen]
    defences = ["pd=5", "ed=5"] if played.levels_from else []
    return " ".join([kind, str(draw(st.sampled_from(amounts))), *defences, *modifiers])


def state_of(table):
    return open_campaign_of(table).tracker.campaign.state


def uses_of(table, known_before):
    """The lines that the new power lets Ann type now, by the rules' own list of choices."""
    state = state_of(table)
    situation = Situation(state, state.cast["Ann"], "Ann", ["Bob"], ["Ann"])
    return [
        it.line()
        for it in VERBS.legal_choices(situation)
        if it.verb.id not in known_before or "thing" in it.line()
    ]


def go_on(table, line):
    """A line may be refused, or ask for something; it may never fail with a traceback."""
    reply = table.do(line)
    if reply.waiting:
        play(table, "cancel")


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.id)
@settings(max_examples=int(os.environ.get("EXAMPLES", "2")), phases=[Phase.generate])
@given(data=st.data())
def test_a_power_is_bought_used_saved_reopened_and_undone(row, data):
    edition = data.draw(st.sampled_from(["5e", "6e"]))
    preset = data.draw(st.sampled_from(["superheroic book", "heroic", "superheroic"]))
    words = data.draw(words_of(row, edition))
    with tempfile.TemporaryDirectory() as folder:
        path, sheet = Path(folder, "night.kayo"), Path(folder, "ann.toml")
        with Table.open(path, seed=1) as table:
            opening = "; ".join(OPENING.strip().splitlines())
            play(table, f"game hero {preset} {edition}\n{opening} !")
            ann = state_of(table).cast["Ann"]
            known_before = {verb.id for verb in VERBS.known_to(ann)}
            before = records(table)
            play(table, f"give Ann power thing {words} !")

            bought = state_of(table).cast["Ann"].sheet
            play(table, f'save Ann "{sheet}"\nload "{sheet}" name=Twin !')
            twin = state_of(table).cast["Twin"].sheet
            assert (twin.named, twin.values) == (bought.named, bought.values)

            play(table, "fight Ann,Bob")
            for line in uses_of(table, known_before)[:2]:
                go_on(table, f"Ann: {line}")
            for line in ["why", "next", "Bob: bolt Ann !", "next turn", "status", "end", "wait 1h"]:
                go_on(table, line)
            assert table.do("sheet Ann").ok
            played = records(table)
        with Table.open(path) as table:
            assert records(table) == played
            while "give Ann power thing" not in play(table, "undo").text:
                pass
            assert without_dice(records(table)) == without_dice(before)


def without_dice(stored):
    """Undo does not wind the dice back, so that a roll cannot be tried again."""
    return {key: value for key, value in stored.items() if not key.startswith("draws:")}


@pytest.mark.parametrize(("time", "points"), [("12s", 2), ("1min", 4), ("2min", 6), ("1h", 10)])
def test_lingering_costs_2_points_for_each_step_of_time(table, time, points):
    play(table, "game hero superheroic book 6e; npc A")
    replies = [
        play(table, f"give A power fog change-environment ocv-penalty=2 {more}").text
        for more in ("", f"long-lasting={time}")
    ]
    plain, lingering = (int(re.search(r"(\d+) Active", text)[1]) for text in replies)
    assert lingering - plain == points

"""FASERIP's effects, named sums and catalogue. Expected numbers are worked out in the comments."""

import json
import os
import shutil
from copy import deepcopy
from pathlib import Path

import pytest
from playing import kayo as command
from playing import play, records

import kayo
from kayo.core.effects import ADD, MULTIPLY, SET, TIME, UNTIL_REMOVED, Change, Effect, Ends
from kayo.core.trace import SILENT
from kayo.games.faserip.data.catalogue import POWERS, TALENTS, WEAPON_TYPES, PowerRow
from kayo.games.faserip.rules.combat.columns import ATTACKS, DEFENCES
from kayo.games.faserip.rules.combat.swing import declared_swing, prepare
from kayo.games.faserip.rules.state import Action
from kayo.table.table import do_for, open_campaign_of

# Each has Good (10) in everything: 40 Health and 30 Karma.
CAST = """
game faserip
pc A gd gd gd gd gd gd gd
npc B gd gd gd gd gd gd gd
give A gun pistol damage=6 recoilless
give A spell ward rank=gd field sustained
"""


@pytest.fixture
def table(table):
    play(table, CAST)
    return table


def put_on(table, name, *change, ends=UNTIL_REMOVED):
    """Saves an effect as a command would."""
    opened = open_campaign_of(table)
    opened.tracker.campaign.cast[name].standing.effects += (
        Effect("hex", "", (Change(*change),), ends),
    )
    opened.tracker.load(opened.tracker.changes())


def shown(reply, name):
    return reply.state["characters"][name]


def test_shift_moves_an_attack_and_no_other_roll(table):
    put_on(table, "A", "shift", ADD, 2)
    assert play(table, "A: blunt B roll=50").result["attacks"][0]["rank"] == "Remarkable"
    assert "hex" in play(table, "why").text
    assert play(table, "A: feat reason roll=50").result["rank"] == "Good"


def test_feat_shift_moves_every_roll_but_an_attack(table):
    put_on(table, "A", "feat-shift", ADD, -1)
    assert play(table, "A: feat reason roll=50").result["rank"] == "Typical"
    assert play(table, "A: blunt B roll=50").result["attacks"][0]["rank"] == "Good"
    assert play(table, "A: dodge roll=50").result["rank"] == "Typical"


@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ("blunt B roll=50", 15),  # Strength 10
        ("pistol B roll=50", 9),
        ("charge B areas=1 roll=50", 18),  # Endurance 10, and 2 for the area
        ("grapple B roll=100 squeeze", 15),
        ("blunt B roll=50 damage=12", 12),  # pulled from 15
    ],
)
def test_damage(table, line, damage):
    put_on(table, "A", "damage", MULTIPLY, 3, 2)
    assert play(table, f"A: {line}").result["attacks"][0]["damage"] == damage


@pytest.mark.parametrize(("change", "taken"), [(3, 3), (-9, 10)])
def test_armor_changes_what_he_wears_but_never_adds_damage(table, change, taken):
    play(table, "give B armor vest rank=4")
    put_on(table, "B", "armor", ADD, change)
    assert play(table, "A: blunt B roll=50").result["attacks"][0]["damage"] == taken


def test_initiative_counts_any_of_the_side_and_keeps_his_secret(table):
    play(table, "npc C gd gd gd gd gd gd gd side=heroes")
    put_on(table, "C", "initiative", ADD, 3)
    assert play(table, "fight init=4,6").state["clock"]["up"] == "A"
    assert "hex" in play(table, "why").text
    assert "hex" not in do_for(table, "A", "why").text


def test_spell_cost_is_paid_to_cast_and_for_every_round(table):
    put_on(table, "A", "spell-cost", MULTIPLY, 1, 4)  # 2.5, and a cost's half goes down
    assert shown(play(table, "A: cast ward"), "A")["mystic"] == 80 - 2
    assert shown(play(table, "wait 10round"), "A")["mystic"] == 80 - 11 * 2


def test_noise(table):
    put_on(table, "A", "noise", ADD, -5)
    assert play(table, "A: pistol B roll=1").result["noise"] == 2 * 6 - 5


@pytest.mark.parametrize("gain", [0, 3])
def test_healing(table, gain):
    play(table, "rule healing per=day\nset B health=10")
    put_on(table, "B", "healing", SET, gain)
    assert shown(play(table, "wait 2day"), "B")["health"] == 10 + 2 * gain


def test_karma_minimum(table):
    put_on(table, "A", "karma-minimum", SET, 4)
    assert shown(play(table, "A: feat reason roll=45 karma=green"), "A")["karma"] == 30 - 4


def test_exact_odds_and_the_simulator_follow_an_effect(table):
    put_on(table, "A", "armor", SET, 100)
    assert play(table, "odds B: blunt A").result["mean_damage"] == "0"
    assert kayo.simulate(table, 20, seed=1).wins["heroes"] == 1


def test_preparing_a_blow_changes_nothing(table):
    play(table, "A: evade B roll=100")  # red, so +2CS
    state = open_campaign_of(table).tracker.campaign.state
    before = deepcopy([who.standing for who in state.cast.values()])
    swing = declared_swing(state.cast["A"], Action("blunt", "A", ["B"]))
    prepared = prepare(state, swing, state.cast["B"], SILENT)
    assert (prepared.rank, prepared.damage) == (6, [("Strength", 10)])  # Good is 4, Remarkable 6
    assert [who.standing for who in state.cast.values()] == before


def test_what_lasts_is_listed_with_its_source_and_its_end(table):
    play(table, "A: cast ward\nA: evade B roll=100\nA: move")
    reply = play(table, "B: grab A roll=80\nB: grapple A roll=80")
    assert shown(reply, "A")["effects"] == [
        {"name": "ward", "source": "A", "ends": "switched"},
        {"name": "having evaded", "source": "A", "ends": "phase"},
        {"name": "pistol", "source": "B", "ends": "switched"},
        {"name": "partial hold", "source": "B", "ends": "broken"},
    ]
    reply = play(table, "B: release\nA: ready !\nA: drop ward\nA: blunt B roll=1")
    assert shown(reply, "A")["effects"] == []


def test_now_follows_lost_endurance(table):
    a = shown(play(table, "set A endurance=ty"), "A")
    numbers = {
        key: value for key, value in a["sheet"].items() if key not in ("talents", "plays_as")
    }
    assert a["now"] == numbers | {"endurance": 7}  # the top of Typical
    assert a["sheet"]["endurance"] == 10


def test_a_player_learns_no_npcs_effects_and_no_hidden_name(table):
    play(table, "npc Lurker gd gd gd gd gd gd gd\nhide Lurker\nLurker: grab A roll=80")
    reply = do_for(table, "A", "status")
    assert not {"now", "effects"} & shown(reply, "B").keys()
    assert shown(reply, "A")["effects"] == [{"name": "pistol", "ends": "switched"}]
    play(table, "remove Lurker")
    assert "Lurker" not in json.dumps(do_for(table, "A", "status").to_json())


def test_a_spell_that_is_off_the_sheet_is_no_longer_in_force(table):
    reply = play(table, "A: cast ward\ngive A armor ward rank=pr")
    assert shown(reply, "A")["effects"] == []
    assert "effects" not in records(table)["standing:A"]


def seconds_left(reply):
    return [effect["seconds"] for effect in shown(reply, "A")["effects"]]


def test_a_timed_effect_runs_out_in_a_fight(table):
    put_on(table, "A", "shift", ADD, 2, ends=Ends(TIME, 12))
    assert seconds_left(play(table, "fight\nnext round")) == [6]
    reply = play(table, "next round")
    assert seconds_left(reply) == []
    assert "A  hex ends" in reply.text


@pytest.mark.parametrize("before", ["status", "set A dead"])
def test_a_timed_effect_runs_out_in_a_wait(table, before):
    play(table, before)
    put_on(table, "A", "shift", ADD, 2, ends=Ends(TIME, 60))
    assert seconds_left(play(table, "wait 9rounds")) == [6]
    assert seconds_left(play(table, "wait 1round")) == []


def test_a_timed_effect_stops_counting_part_way_through_a_wait(table):
    play(table, "A: cast ward")
    full = shown(play(table, "status"), "A")["mystic"]
    put_on(table, "A", "spell-cost", SET, 1, ends=Ends(TIME, 18))
    # It ends as the third round begins, so two rounds cost 1 each, and two the usual 10.
    assert shown(play(table, "wait 4rounds"), "A")["mystic"] == full - 22


def test_a_firmer_hold_replaces_the_same_holders_partial_one(table):
    reply = play(table, "B: grapple A roll=80\nB: grapple A roll=100")
    assert [effect["name"] for effect in shown(reply, "A")["effects"]] == ["full hold"]


def test_a_new_power_is_only_a_row(tmp_path):
    shutil.copytree(Path(kayo.__file__).parent, tmp_path / "kayo")
    with (tmp_path / "kayo/games/faserip/data/powers/attacks.toml").open("a") as rows:
        rows.write('[quills]\nmechanism = "attack"\ncolumn = "edged"\nalso = ["spines"]\n')
        rows.write('[carapace]\nmechanism = "armor"\n')
    script = CAST + "give A power Spines rank=ex\ngive B power carapace rank=ty\n"
    script += "A: spines B roll=50"
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = command("run", "-", "--json", stdin=script, env=environment)
    (blow,) = json.loads(done.stdout.splitlines()[-1])["result"]["attacks"]
    assert blow["damage"] == 20 - 6


def test_the_catalogue_names_only_real_columns():
    assert {row.column for row in POWERS.values()} <= {"", *ATTACKS}
    uses = {use for row in TALENTS.values() for use in row.shifts}
    weapons = {f"{sort}-weapon" for sort in ("blunt", "sharp", "melee", "thrown")}
    others = {"unarmed", "escape", "sighted", "speciality", *WEAPON_TYPES}
    assert uses <= {*weapons, *others, *ATTACKS, *DEFENCES}


@pytest.mark.parametrize("row", [{"mechanism": "luck"}, {"mechanism": "attack"}])
def test_a_row_that_no_mechanism_can_play_is_refused(row):
    with pytest.raises(ValueError, match="needs"):
        PowerRow(**row)

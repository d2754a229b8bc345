import json
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product
from math import comb

import pytest
from playing import kayo, play, records

from kayo import KayoError, Table, simulate
from kayo.games.registry import GAMES
from kayo.lab.statistics import difference_interval, share_interval
from kayo.lab.workers import recorded_fight
from kayo.table.reports.simulation import Experiments

ARTISTS = """
game hero superheroic
pc A str=20 dex=23 con=18 pd=10 ed=10 spd=5 stun=30
npc B str=20 dex=23 con=18 pd=10 ed=10 spd=5 stun=30
give all maneuver martial-strike
give all maneuver offensive-strike
give all maneuver martial-block
"""
BRAWLERS = "game faserip\npc A rm ex rm gd ty gd gd\nnpc B rm ex rm gd ty gd gd"
SAMPLES = [(game, preset) for game in GAMES.values() for preset in game.sample_casts]


def fought_again(study, seed, number):
    return recorded_fight(study.plain.new_simulator, study.plain.encounter, seed, number)


def close_to(share, exact, fights):
    """Within four standard errors, which chance fails to be once in 15,000."""
    return abs(share - exact) < 4 * (exact * (1 - exact) / fights) ** 0.5


def test_a_hero_duel_agrees_with_an_exact_calculation(table):
    play(table, "game hero superheroic book -knockback -str-end")
    play(table, "npc A side=a str=20 dex=15 con=9 body=99 pd=5 stun=16 spd=4 rec=0")
    play(table, "npc B side=b str=25 dex=12 con=9 body=99 pd=5 stun=18 spd=4 rec=0")
    play(table, "tactics all simple")

    def blows(needs, dice):
        hits = sum(sum(roll) <= needs for roll in product(range(1, 7), repeat=3)) / 216
        taken = Counter(max(0, sum(roll) - 5) for roll in product(range(1, 7), repeat=dice))
        return {stun: hits * ways / 6**dice for stun, ways in taken.items() if stun}

    by_a, by_b = blows(11 + 5 - 4, 4), blows(11 + 4 - 5, 5)
    idle_a, idle_b = 1 - sum(by_a.values()), 1 - sum(by_b.values())

    @cache
    def a_wins(a, b):
        """With A to strike, and with B. Whoever is Stunned misses his turn."""
        if min(a, b) <= 0:
            return (float(a > 0),) * 2
        hit_b = sum(p * a_wins(a, b - stun)[stun <= 9] for stun, p in by_a.items())
        hit_a = sum(p * a_wins(a - stun, b)[stun > 9] for stun, p in by_b.items())
        first = (hit_b + idle_a * hit_a) / (1 - idle_a * idle_b)
        return first, hit_a + idle_b * first

    assert close_to(simulate(table, 3000, seed=1).wins["a"], a_wins(16, 18)[0], 3000)


def test_a_faserip_duel_agrees_with_an_exact_calculation(table):
    play(table, "game faserip +slam-needs-strength")
    play(table, "pc A rm ty gd un ty ty ty health=35\nnpc B ty ty ex un ty rm ty health=30")
    play(table, "tactics all simple")
    # A hits on 36 and needs three blows; B hits on 51, needs two, and has +2 initiative.
    rolls = [(a, b + 2 * (b > 1)) for a in range(1, 11) for b in range(1, 11)]
    a_first = sum(a > b for a, b in rolls) / sum(a != b for a, b in rolls)

    @cache
    def a_wins(needs, takes):
        if not needs or not takes:
            return a_first if not needs and not takes else float(not needs)
        only_a, only_b, both = 0.65 * 0.5, 0.35 * 0.5, 0.65 * 0.5
        ends = only_a * a_wins(needs - 1, takes) + only_b * a_wins(needs, takes - 1)
        return (ends + both * a_wins(needs - 1, takes - 1)) / (only_a + only_b + both)

    assert close_to(simulate(table, 4000, seed=1).wins["heroes"], a_wins(3, 2), 4000)


@pytest.mark.parametrize(("script", "fights"), [(ARTISTS, 500), (BRAWLERS, 2000)], ids=GAMES)
def test_a_mirror_match_is_even_although_the_script_has_begun_it(table, script, fights):
    play(table, f"{script}\nfight".replace("\n\n", "\n"))
    assert close_to(simulate(table, fights, seed=1).wins["heroes"], 0.5, fights)


def test_the_default_tactics_beat_always_striking(table):
    play(table, ARTISTS + "tactics B simple")
    assert simulate(table, 200, seed=1).interval["heroes"][0] > 0.75


@pytest.mark.parametrize(("game", "preset"), SAMPLES, ids=[preset for _, preset in SAMPLES])
@pytest.mark.parametrize("begun", ["status", "fight; next; next"])
def test_a_fight_replayed_through_the_table_ends_in_the_same_state(table, game, preset, begun):
    play(table, f"game {game.id} {preset}\n{game.sample_casts[preset]}\n{begun}")
    study = Experiments(table)
    for number in (1, 2):
        simulated = fought_again(study, 7, number - 1)[0].state
        replayed, told = study.replay(7, number)
        assert (replayed.state.now, replayed.state.clock) == (simulated.now, simulated.clock)
        assert [it.standing for it in replayed.cast.values()] == [
            it.standing for it in simulated.cast.values()
        ]
        assert " hits " in told


def verbs_used(script, fights=12):
    """Every verb and option that turns up in a few fights."""
    table = Table(1)
    play(table, script)
    study, used = Experiments(table), set()
    for number in range(fights):
        for action, _ in fought_again(study, 1, number)[1]:
            options = ("push", "drift", "aim", "weapon", "power", "overcast")
            used |= {action.verb, *(key for key in options if getattr(action, key, None))}
    return used


OGRE = "npc Ogre str=60 dex=14 con=40 body=30 pd=8 spd=2 stun=60 end=200"


@pytest.mark.parametrize(
    ("script", "verb"),
    [
        (f"game hero\npc A str=20 dex=14 con=18 spd=6\n{OGRE}", "dodge"),
        (
            f"game hero book\npc A str=20 dex=14 spd=6\ngive A maneuver martial-block\n{OGRE}",
            "martial-block",
        ),
        ("game hero\npc A str=20 con=40\nnpc B pd=15 stun=20", "push"),
        ("game hero\npc A str=60 pd=40 rec=20 end=12 spd=6 !\nnpc B pd=40 stun=99", "recover"),
        ("game hero book\npc A str=20 dex=35 con=40\nnpc B stun=99 body=99", "sweep"),
        ("game hero heroic -everyman-maneuvers\npc A str=15 dex=29\nnpc B pd=6 stun=40", "drift"),
        (
            "game hero -everyman-maneuvers\npc A dex=26 con=30 pd=28 spd=4 stun=40\n"
            "pc Frail str=55 dex=14 con=18 pd=12 spd=3\nnpc B str=50 dex=27 con=28 pd=18 stun=55\n"
            "tactics B reckless target=Frail; tactics Frail reckless",
            "interpose",
        ),
        (
            "game faserip\npc A ty ex ty ex ty ty ty\ngive A spell bolt rank=rm column=force\n"
            "npc B fe fe fe fe ty ty ty health=300\ngive B armor hide rank=gd",
            "overcast",
        ),
        (
            "game faserip\npc A ty ty ty ex am am am\ngive A spell ward rank=in field sustained\n"
            "npc B in ty rm ty ty ty ty",
            "cast",
        ),
        (
            "game faserip\npc A fe ty in gd ty ty ty\ngive A talent judo\n"
            "npc B un ty in un ty ty ty",
            "judo",
        ),
    ],
    ids=lambda value: value if "\n" not in value else "",
)
def test_a_fighter_uses_what_pays(script, verb):
    assert verb in verbs_used(script)


def test_tactics_adapt_to_a_switch():
    shooter = (
        "npc A side=a gd gd pr ty ty ty ty\ngive A gun pistol damage=6\nnpc B ty ty pr ex ty ty ty"
    )
    assert "power" in verbs_used(f"game faserip book\n{shooter}")
    assert "power" not in verbs_used(f"game faserip\n{shooter}")


def test_nobody_shoots_when_the_recoil_would_lose_the_fight():
    cast = "pc A gd gd ty gd ty ty ty\ngive A gun rifle damage=15\nnpc B gd gd ty gd ty ty ty"
    cast += "\ntactics A lethal"
    assert "power" in verbs_used(f"game faserip book\n{cast}")
    table = Table(1)
    play(table, f"game faserip\n{cast}")
    assert simulate(table, 200, seed=1).wins["heroes"] > 0.4


def test_a_fight_ends_at_the_knockout_although_he_would_wake_at_once(table):
    play(table, "game hero\npc A dex=90\nnpc B rec=90 pd=0\nset B stun=1\ntactics all simple")
    found = simulate(table, 30, seed=1)
    assert found.mean_length < 0.2
    assert found.characters["B"]["out"] == 1


def test_one_blow_is_enough_for_a_foe_whom_it_will_fell(table):
    play(table, "game hero\npc A str=60 dex=30\nnpc B")
    assert simulate(table, 50, seed=1).characters["B"]["killed"] < 0.3


def test_a_foe_who_can_be_hurt_is_found_behind_those_who_cannot(table):
    play(table, "game faserip\npc A rm rm ty rm ty ty ty\nnpc Wall x4 fe fe fe ty ty ty ty")
    play(table, "give Wall armor hide rank=un\nnpc B ty ty fe ty ty ty ty")
    assert simulate(table, 20, seed=1).characters["B"]["out"] > 0.5


def test_a_fight_that_cannot_end_is_a_draw(table):
    play(table, "game hero\npc A\nnpc B\ngive all armor plate pd=99\ngive all tag rigid-armor")
    found = Experiments(table, limit=3).fight(5, seed=1)
    assert (found.wins["draw"], found.mean_length) == (1, 3)
    assert "After 3 Turns it is a draw." in found.assumed


def test_simulating_changes_nothing_and_needs_two_sides(table):
    play(table, BRAWLERS)
    before = records(table)
    assert simulate(table, 10).fights == 10
    assert records(table) == before
    play(table, "edit B side=heroes")
    with pytest.raises(KayoError, match="two sides"):
        simulate(table)


def test_a_rule_that_never_came_up_is_not_called_harmless(table):
    play(
        table,
        "game faserip\npc A ty gd gd ty ty ty ty\ngive A gun rifle damage=10\n"
        "npc B gd ty gd gd ty ty ty",
    )
    study = Experiments(table)
    study.compare("all")
    study.vary("B.strength=ty,gd,am")
    found = study.fight(300, seed=1)
    assert (found.compare["judo"]["tested"], found.compare["judo"]["difference"]) == (False, 0)
    assert found.compare["noise"]["difference"] == 0
    assert found.compare["gun-strength"]["interval"][1] < 0
    assert found.compare["gun-strength"]["on"] == found.wins["heroes"]
    weak, usual, strong = (it["wins"] for it in found.vary.values())
    assert weak > usual == found.wins["heroes"] > strong


@pytest.mark.parametrize("share", [0.02, 0.3, 0.5])
def test_a_share_interval_holds_the_truth_95_times_in_100(share):
    chances = [comb(200, wins) * share**wins * (1 - share) ** (200 - wins) for wins in range(201)]
    intervals = (share_interval(wins, 200) for wins in range(201))
    held = sum(p for p, (low, high) in zip(chances, intervals, strict=True) if low <= share <= high)
    assert 0.93 < held < 0.97


def test_a_difference_interval_holds_the_truth_95_times_in_100():
    held = 0
    for gained, lost in product(range(60), repeat=2):
        low, high = difference_interval(gained, lost, 150)
        ways = comb(150, gained) * comb(150 - gained, lost)
        held += (
            (low <= 0.06 <= high) * ways * 0.1**gained * 0.04**lost * 0.86 ** (150 - gained - lost)
        )
    assert 0.93 < held < 0.97


def figures(table, **how):
    study = Experiments(table)
    study.compare("hard-block,con-knockout")
    return replace(study.fight(40, seed=3, **how), seconds=0)


def test_any_number_of_workers_gets_the_same_numbers(table):
    play(table, ARTISTS)
    assert figures(table, jobs=1) == figures(table, jobs=2) == figures(table, jobs=3)


def test_a_fight_does_not_depend_on_which_copy_made_the_plans(table):
    play(table, "game hero heroic\nload sample:heroic\nload sample:cutpurse x6")
    forwards, backwards = Experiments(table), Experiments(table)
    rolls = {number: fought_again(forwards, 3, number)[1] for number in range(20)}
    assert rolls == {number: fought_again(backwards, 3, number)[1] for number in range(19, -1, -1)}


def test_a_bound_weapon_does_not_stall_the_fight(table):
    play(table, "game hero\npc A\nnpc B\ngive all attack sword 2d6 killing")
    play(table, "A: weapon-bind B with=sword hit=3 contest=4,0")
    assert simulate(table, 20, seed=1).wins["draw"] < 0.2


def test_a_dask_cluster_gets_the_same_numbers(table):
    from distributed import LocalCluster

    play(table, ARTISTS)
    options = {
        "n_workers": 1,
        "threads_per_worker": 2,
        "dashboard_address": None,
        "host": "127.0.0.1",
    }
    with LocalCluster(**options) as cluster:
        assert figures(table, scheduler=cluster.scheduler_address) == figures(table, jobs=1)


def test_the_command_gives_the_promised_fields_and_a_page(tmp_path):
    script = BRAWLERS + '\nnpc "<b>$x$" ty ty ty ty ty ty ty'
    arguments = [
        "--fights",
        50,
        "--seed",
        1,
        "--compare",
        "judo",
        "--vary",
        "A.fighting=ty,am",
        "--show",
        2,
    ]
    done = kayo("sim", "-", *arguments, "--json", "--report", tmp_path / "r.html", stdin=script)
    found = json.loads(done.stdout)
    assert {
        "fights",
        "seed",
        "seconds",
        "wins",
        "interval",
        "mean_length",
        "compare",
    } <= found.keys()
    assert list(found["wins"]) == ["heroes", "villains", "draw"]
    assert {"on", "off", "difference", "interval"} <= found["compare"]["judo"].keys()
    page = (tmp_path / "r.html").read_text("utf-8")
    assert (page.count("<svg"), "<b>" in page, "&lt;b&gt;$x$" in page) == (4, False, True)
    assert "no map" in page
    assert "Not tested" in page


def test_a_saved_campaign_is_fought_from_where_it_stands(tmp_path):
    with Table.open(tmp_path / "a.kayo") as table:
        play(
            table,
            f"{BRAWLERS}\nnpc Absent un un un un un un un\nfight A,B init=9,1\nset B health=1",
        )
    found = json.loads(kayo("sim", tmp_path / "a.kayo", "--fights", 200, "--json").stdout)
    assert list(found["characters"]) == ["A", "B"]
    assert found["wins"]["heroes"] > 0.8


@pytest.mark.parametrize(
    "arguments",
    [
        "--fights 0",
        "--compare jodo",
        "--vary A.wit=1,2",
        "--vary nonsense",
        "--show 0",
        "--limit 0",
        "--jobs 0",
    ],
)
def test_bad_arguments_get_a_message(arguments):
    done = kayo("sim", "-", *arguments.split(), stdin=BRAWLERS)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr


def test_an_interrupted_run_reports_what_is_done(table):
    def interrupt(done):
        raise KeyboardInterrupt

    play(table, BRAWLERS)
    found = Experiments(table).fight(10**6, seed=1, jobs=2, progress=interrupt)
    assert found.interrupted
    assert 0 < found.fights < 10**4
    assert sum(found.wins.values()) == pytest.approx(1)

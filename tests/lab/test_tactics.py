"""Fights whose outcome, or whose conduct, any GM would call without rolling a die."""

import re
from collections import Counter
from dataclasses import replace

import pytest
from playing import kayo, play

from kayo import Table, simulate
from kayo.core.trace import SILENT
from kayo.games.hero.rules.combat import blows
from kayo.games.hero.rules.combat.preparation import prepare
from kayo.lab.workers import recorded_fight
from kayo.table.reports.simulation import Experiments
from kayo.table.reports.simulation_report import report_of

HERO, FASERIP = "game hero superheroic -everyman-maneuvers", "game faserip"
BLASTER = f"""{HERO}
pc Pyre dex=23 con=20 pd=15 ed=15 spd=5 stun=30 end=50 rec=8
give Pyre attack bolt 12d6 energy ranged
"""
BRICK = "npc Ogre str=60 dex=18 con=28 body=15 pd=25 ed=25 spd=4 stun=60\n"
FLIER = f"{BLASTER}give Pyre power flight 15\n{BRICK}"
FASERIP_FLIER = f"""{FASERIP}
pc Pyre gd rm gd rm gd gd gd
give Pyre power flight rank=rm
give Pyre power force-blast rank=in
npc Ogre rm ty mn am pr ty ty
give Ogre armor hide rank=ex
"""
MENTALIST = f"""{HERO}
pc Mind ego=26 dex=18 con=18 spd=5 pd=8 end=50
give Mind attack dominate 12d6 mind-control
npc Thug x2 str=15 dex=12 spd=3 pd=5
"""
FASERIP_MENTALIST = f"""{FASERIP}
pc Mind ty ty ty gd ex rm un
give Mind power mind-control rank=un
npc Thug gd ty gd gd pr pr pr
"""


def table_of(script):
    table = Table(1)
    play(table, script)
    return table


def fought(script, fights=40, distance=0):
    return simulate(table_of(script), fights, seed=1, distance=distance)


def actions_in(script, fights=10, distance=0):
    """Everything that is done in a few fights."""
    trial = Experiments(table_of(script), distance=distance).plain
    records = [recorded_fight(trial.new_simulator, trial.encounter, 1, it) for it in range(fights)]
    return [action for _, record, _ in records for action, _ in record]


def verbs_of(name, script, **how):
    return Counter(it.verb for it in actions_in(script, **how) if it.actor == name)


@pytest.mark.parametrize("script", [FLIER, FASERIP_FLIER], ids=["hero", "faserip"])
def test_a_flying_blaster_beats_a_brick_who_cannot_reach_him(script):
    assert fought(script).wins["heroes"] > 0.85


def test_the_same_blaster_loses_in_a_closet():
    script = f"{BLASTER}{BRICK}map hex 2x2\nplace Pyre at=A1\nplace Ogre at=B2"
    assert fought(script).wins["heroes"] < 0.35


@pytest.mark.parametrize("script", [MENTALIST, FASERIP_MENTALIST], ids=["hero", "faserip"])
def test_a_great_mind_controller_beats_thugs_by_controlling_them(script):
    found = fought(script)
    assert found.wins["heroes"] > 0.9
    assert max(it["controlled"] for it in found.characters.values()) > 0.8
    assert not found.unused.get("Mind")


def test_a_power_that_is_not_weighed_is_named():
    found = fought(f"{MENTALIST}give Mind attack peek 6d6 telepathy", fights=2)
    assert found.unused["Mind"] == ["peek"]


CLAWS = f"""{HERO}
pc Talon str=20 dex=26 con=25 pd=20 spd=6 stun=50
give Talon attack claws 2d6 killing
npc Thug x3 str=15 dex=11 pd=4 body=10 rec=10 stun=18
"""


def test_a_hero_does_not_kill_unless_he_is_lethal():
    def deaths(script):
        return sum(it["killed"] for it in fought(script).characters.values())

    assert deaths(CLAWS) < 0.1 < deaths(CLAWS + "tactics Talon lethal")


def test_a_hero_never_turns_a_killing_attack_on_the_fallen():
    script = CLAWS.replace("body=10", "body=60").replace("pd=4", "pd=14")
    study = Experiments(table_of(script))
    told = "\n".join(study.replay(1, number)[1] for number in range(1, 9))
    hits = re.findall(r"with claws .*\n +\w+ +-(\d+) STUN \((-?\d+)/", told)
    assert hits
    assert all(int(taken) + int(left) > 0 for taken, left in hits)


def test_agents_do_not_push():
    script = f"{HERO}\npc Wall dex=8 pd=20 ed=20 con=40 stun=99\nnpc Agent x3 str=20 dex=14 end=90"
    script += "\ngive Agent attack grenade 8d6 energy ranged explosion"
    attacks = [it for it in actions_in(script, 3, distance=8) if it.actor.startswith("Agent")]
    assert any(it.weapon == "grenade" for it in attacks)
    assert not any(it.push for it in attacks)


def test_an_area_is_not_dropped_on_a_friend():
    script = f"""{HERO}
    pc Bomber dex=30 spd=6 ed=30 end=200
    give Bomber attack bomb 8d6 energy ranged area=radius
    pc Clerk
    npc Thug x3 running=0 str=1
    tactics Clerk bystander
    map hex 40x40
    place Bomber at=C3; place Thug1 at=T20; place Thug2 at=T21; place Thug3 at=U20
    place Clerk at=S20
    """
    found = fought(script, fights=20)
    assert found.characters["Bomber"]["did"]["bomb"] > 0.3
    # Only a miss that scatters can reach him.
    assert found.characters["Clerk"]["out"] < 0.3 < found.characters["Thug1"]["out"]


@pytest.mark.parametrize(
    "cast",
    [
        f"{HERO}\npc A str=25 dex=20 pd=20\ntactics A simple\nnpc B pd=6 con=30 stun=60",
        f"{FASERIP}\npc A am ty gd am ty ty ty\nnpc B pr ty pr un ty ty ty",
    ],
    ids=["hero", "faserip"],
)
def test_one_who_flees_leaves_before_he_falls(cast):
    assert fought(cast).characters["B"]["fled"] == 0
    assert fought(f"{cast}\ntactics B flee=50").characters["B"]["fled"] > 0.7


@pytest.mark.parametrize("quarry", ["B", "C"])
@pytest.mark.parametrize(("game", "ranks"), [(HERO, ""), (FASERIP, "gd " * 7)])
def test_a_fighter_goes_first_for_his_target(game, ranks, quarry):
    script = (
        f"{game}\npc A {ranks}\nnpc B {ranks}\nnpc C {ranks}\ntactics A reckless target={quarry}"
    )
    first = next(it for it in actions_in(script, fights=1) if it.actor == "A" and it.targets)
    assert first.targets[0] == quarry


def test_only_the_first_attack_is_an_ambush():
    script = f"{HERO}\npc A str=15\nnpc B con=40 stun=99\ntactics A reckless ambush"
    attacks = [it for it in actions_in(script, fights=1) if it.actor == "A" and it.targets]
    assert [it.ambush for it in attacks[:3]] == [True, False, False]


def test_a_quick_fighter_holds_his_phase_to_keep_a_defence():
    script = f"{HERO}\npc A str=20 dex=20 con=18 spd=6\nnpc Ogre str=60 dex=17 pd=8 spd=2 stun=90"
    assert verbs_of("A", script)["hold"]


def test_a_strong_fighter_grabs_a_foe_for_his_friend_to_hit():
    script = f"""{HERO}
    pc Bear str=40 dex=23 con=30 pd=25 stun=50
    pc Archer dex=11 ed=25
    give Archer attack bolt 14d6 energy ranged
    npc Eel dex=23 pd=32 ed=15 con=30 spd=5 stun=60 str=20
    """
    assert verbs_of("Bear", script)["grab"]


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("sap", "attack sap 6d6 drain=stun ranged"),
        ("web", "attack web 6d6 entangle ranged"),
        ("field", "power field force-field pd=20 ed=20"),
    ],
)
def test_a_power_is_used_where_it_pays(name, given):
    script = f"""{HERO}
    pc A dex=23 con=20 spd=4 end=80 stun=30
    pc Friend str=40 con=20 pd=15
    npc B str=30 dex=14 con=30 pd=22 ed=40 spd=4 stun=60
    give A {given}
    """
    assert name in fought(script, fights=6).characters["A"]["did"]


def test_a_healer_heals_a_friend():
    script = f"""{HERO}
    pc Medic pd=40 con=40 spd=4 end=99
    give Medic attack mend 6d6 healing=stun
    pc Champion str=40 dex=18 con=30 pd=15 spd=4 stun=60
    npc B str=40 dex=18 con=30 pd=15 spd=4 stun=60
    """
    assert "mend" in fought(script, fights=6).characters["Medic"]["did"]


def test_a_hero_spends_karma_and_it_wins_him_fights():
    cast = f"{FASERIP}\npc A gd ty ex rm ty ty ty karma=%d\nnpc B gd ty ex rm ty ty ty karma=0"
    assert fought(cast % 400, 300).wins["heroes"] > fought(cast % 0, 300).wins["heroes"] + 0.15


def test_fighters_close_the_distance():
    found = fought(f"{HERO}\npc A str=30\nnpc B", distance=40)
    assert found.wins["heroes"] > 0.9
    assert "move" in found.characters["A"]["did"]


def test_a_brick_under_fire_advances_and_does_not_dodge_for_ever():
    verbs = verbs_of("Ogre", BLASTER.replace("12d6", "10d6") + BRICK, distance=30)
    assert verbs["move"] > 3 * verbs["dodge"]


@pytest.mark.parametrize("script", [FLIER + "npc Imp x2 dex=14", FASERIP_FLIER])
def test_any_number_of_workers_gets_the_same_numbers_on_a_map(script):
    table = table_of(script)
    one, two = (replace(simulate(table, 30, 3, jobs, distance=4), seconds=0) for jobs in (1, 2))
    assert one == two


@pytest.mark.parametrize("script", [FLIER, MENTALIST, CLAWS, FASERIP_FLIER, FASERIP_MENTALIST])
def test_the_referee_accepts_every_action_and_reaches_the_same_end(script):
    study = Experiments(table_of(script), distance=3)
    for number in range(3):
        simulator = recorded_fight(study.plain.new_simulator, study.plain.encounter, 5, number)[0]
        replayed = study.replay(5, number + 1)[0]
        assert replayed.state.places == simulator.state.places
        assert [it.standing for it in replayed.cast.values()] == [
            it.standing for it in simulator.state.cast.values()
        ]


@pytest.mark.parametrize(("game", "ranks"), [(HERO, ""), (FASERIP, "gd " * 7)])
def test_a_simple_fighter_keeps_his_target_and_his_ambush(game, ranks):
    script = f"{game}\npc A {ranks}\nnpc B {ranks}\nnpc C {ranks}\ntactics A simple ambush target=C"
    script += "\ntactics B,C simple"
    first = next(it for it in actions_in(script, fights=1) if it.actor == "A" and it.targets)
    assert (first.targets, first.ambush) == (["C"], True)


def test_an_area_is_used_on_foes_of_two_sides():
    script = f"""{HERO}
    pc Bomber dex=30 spd=6 ed=30 end=200
    give Bomber attack bomb 6d6 energy ranged area=radius
    npc Thug running=0 str=1 body=50
    npc Alien running=0 str=1 body=50 side=aliens
    map hex 40x40
    place Bomber at=C3; place Thug at=T20; place Alien at=T21
    """
    first = next(it for it in actions_in(script, fights=1) if it.actor == "Bomber" and it.weapon)
    assert first.weapon == "bomb"


@pytest.mark.parametrize(
    "cast",
    [
        "pc A str=30 dex=14 spd=3 pd=12 stun=50 levels=3\nnpc B str=30 dex=20 spd=4 pd=12 levels=2",
        "pc A str=18 dex=18 spd=4\ngive A maneuver legsweep\ngive A maneuver martial-block\n"
        "npc B x3 str=13 dex=12 spd=3\ngive B attack sword 1d6 killing",
    ],
)
@pytest.mark.parametrize("preset", ["superheroic", "heroic"])
def test_a_kept_preparation_is_what_would_be_worked_out_afresh(monkeypatch, preset, cast):
    recalled, pairs = blows.recalled, []

    def both_ways(swing, target, switches, trace):
        kept, fresh = (
            recalled(swing, target, switches, trace),
            prepare(swing, target, switches, SILENT),
        )
        pairs.append([(it.ocv, it.dcv, it.pool) for it in (kept, fresh)])
        return kept

    monkeypatch.setattr(blows, "recalled", both_ways)
    fought(f"game hero {preset}\n{cast}", fights=20)
    assert len(pairs) > 100
    assert all(kept == fresh for kept, fresh in pairs)


def test_a_flier_does_not_wrestle_one_whose_punch_would_fell_him():
    script = FASERIP_FLIER.replace("rm ty mn am", "rm ty shz am")
    assert not verbs_of("Pyre", script, fights=4)["grapple"]


def test_one_who_can_never_break_an_entangle_is_beaten():
    script = f"{HERO}\npc Web dex=23 spd=5 end=60\ngive Web attack net 6d6 entangle ranged\n"
    found = fought(script + "npc Thug str=15 dex=14 pd=20 spd=3")
    assert found.wins["heroes"] > 0.9
    assert found.mean_length < 2


def test_the_report_names_one_who_cannot_get_at_his_foe():
    assert "able to attack: Ogre." in " ".join(report_of(fought(FLIER, 10)).notes)
    assert report_of(fought(CLAWS, 10)).notes == []


def test_a_stalemate_is_not_searched_for_a_change():
    script = f"{FASERIP}\npc A {'ty ' * 7}\nnpc B {'ty ' * 7}\ngive all armor hide rank=un"
    study = Experiments(table_of(script + "\ntactics all simple"), limit=3)
    study.ask_if_fair()
    found = study.fight(None, seed=1)
    assert (found.fair["verdict"], found.balance, found.fights) == ("stalemate", {}, 24)


def test_a_report_does_not_replace_a_script(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("game faserip")
    done = kayo("sim", "-", "--fights", 1, "--report", other, stdin=FASERIP_MENTALIST)
    assert (done.returncode, other.read_text()) == (1, "game faserip")


def test_a_brick_pulls_a_punch_that_might_kill():
    script = f"{HERO}\npc Brick str=60 dex=26 pd=15 stun=45\nnpc Thug str=15 pd=6 stun=50"
    first = next(it for it in actions_in(script, fights=1) if it.actor == "Brick" and it.targets)
    assert first.pull

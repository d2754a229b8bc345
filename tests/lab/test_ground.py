from itertools import combinations

import pytest
from playing import play

from kayo import KayoError
from kayo.table.reports.simulation import Experiments

HERO, FASERIP = "game hero superheroic", "game faserip"
RANKS = "ty " * 7


def placed(table, distance=0):
    """The study, everybody's cell, and the referee's distance between any two."""
    study = Experiments(table, distance=distance)
    campaign = study.campaign()
    cells = {name: place.cell for name, place in campaign.state.places.items()}
    return study, cells, lambda a, b: campaign.game.map_rules.distance(campaign.state, a, b)


def assumed(study):
    return " ".join(study.fight(1, seed=1).assumed)


@pytest.mark.parametrize(
    ("game", "ranks", "asked", "found", "said"),
    [
        (HERO, "", 12, 12, '12" apart'),
        (HERO, "", 159, 159, '159" apart'),
        (f"{HERO} 6e", "", 15, 16, "16m apart"),
        (f"{HERO} 6e", "", 318, 318, "318m apart"),
        (FASERIP, RANKS, 3, 3, "3 areas apart"),
    ],
)
def test_the_sides_start_as_far_apart_as_is_said(table, game, ranks, asked, found, said):
    play(table, f"{game}\npc A {ranks}\nnpc B {ranks}")
    study, _, between = placed(table, asked)
    assert between("A", "B") == found
    assert f"open ground, with no cover, and the sides start {said}" in assumed(study)


@pytest.mark.parametrize(("edition", "distance"), [("5e", 160), ("6e", 319), ("5e", -1)])
def test_a_distance_past_the_ground_is_refused(table, edition, distance):
    play(table, f"{HERO} {edition}\npc A\nnpc B")
    with pytest.raises(KayoError, match="The distance is from 0 to"):
        Experiments(table, distance=distance)


def test_brawlers_need_no_ground(table):
    play(table, f"{HERO}\npc A\nnpc B")
    study, cells, _ = placed(table)
    assert cells == {}
    assert "There is no map: everybody fights hand to hand" in assumed(study)


@pytest.mark.parametrize(("game", "ranks"), [(HERO, ""), (FASERIP, RANKS)])
@pytest.mark.parametrize("distance", [1, 6, 60])
def test_three_sides_are_all_that_far_apart(table, game, ranks, distance):
    play(table, f"{game}\npc A {ranks}\nnpc B {ranks}\nnpc C {ranks} side=aliens")
    between = placed(table, distance)[2]
    assert [between(*pair) for pair in combinations("ABC", 2)] == [distance] * 3


def test_two_hundred_each_get_a_cell_on_their_own_side(table):
    play(table, f"{HERO}\nnpc Red x100 side=reds\nnpc Blue x100 side=blues")
    _, cells, between = placed(table, 10)
    assert len(set(cells.values())) == 200
    assert min(between(f"Red{a}", f"Blue{b}") for a in range(1, 101) for b in range(1, 101)) == 10


def test_the_unplaced_join_their_side_or_face_the_foe(table):
    play(table, f"{HERO}\npc A\npc Friend\nnpc B\nmap hex 30x30\nplace A at=C28")
    study, cells, between = placed(table, 9)
    assert (cells["A"], between("A", "Friend"), between("A", "B")) == ((2, 27), 2, 9)
    said = assumed(study)
    assert "campaign's map" in said
    assert "by their own side: Friend" in said
    assert 'The villains are not placed, so the sides start 9" apart' in said


def test_a_distance_that_is_not_used_is_said_to_be(table):
    play(table, f"{HERO}\npc A\nnpc B\nmap hex 9x9\nplace A at=A1\nplace B at=A3")
    study, _, between = placed(table, 7)
    assert between("A", "B") == 2
    assert "the distance is not used" in assumed(study)


def test_nobody_starts_behind_a_wall_that_has_no_way_round(table):
    play(table, f"{HERO}\npc A\nnpc B x4\nmap hex 8x20\nterrain wall at=A6-H6\nplace A at=D3")
    assert all(row < 5 for _, row in placed(table, 10)[1].values())


def test_a_closet_in_the_middle_is_passed_over(table):
    play(table, f"{HERO}\npc A\nnpc B x3\nmap hex 11x12\nterrain wall at=D4-H8")
    play(table, "terrain clear at=F6")
    cells = placed(table)[1].values()
    assert not [it for it in cells if 3 <= it[0] <= 7 and 3 <= it[1] <= 7]


def test_a_tiny_map_is_filled_and_then_refused(table):
    play(table, f"{HERO}\npc A\nnpc B x3\nmap hex 2x2")
    assert sorted(placed(table, 50)[1].values()) == [(0, 0), (0, 1), (1, 0), (1, 1)]
    play(table, "npc C")
    with pytest.raises(KayoError, match="no room"):
        Experiments(table)


def test_awkward_names(table):
    names = ["O'Hara, Jr.", "off", "a=b; #c"]
    play(table, f"{HERO}\npc A\n" + "\n".join(f'npc name="{name}"' for name in names))
    assert set(placed(table, 4)[1]) == {"A", *names}


def test_those_who_are_compared_share_their_ground(table):
    play(table, f"{HERO}\npc A\nnpc B\nnpc Gunner\ngive Gunner attack gun 2d6 ranged")
    study = Experiments(table)
    study.vary("Gunner.count=0")
    pair = study.trials()[1]
    assert pair.encounter.places == {name: pair.other.places[name] for name in "AB"}

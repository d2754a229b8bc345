"""Each edition of Hero reads its own rules. The figures are the rulebook's."""

import re

import pytest

from kayo.games.hero.rules.house_rules import preset
from kayo.games.hero.views.reference import topics
from kayo.table.views.reference import look_up
from kayo.text.help_files import write_help
from kayo.text.layout import plain


def reference(edition, genre="superheroic"):
    return topics(preset(genre, False, edition))


def read(edition, name):
    return " ".join(plain(look_up(reference(edition), name)).split())


@pytest.mark.parametrize(
    ("name", "fifth", "sixth"),
    [
        ("help", "which is 5th edition", "which is 6th edition"),
        ("cha primary", "DEX 18 takes 24", "DEX 18 takes 16"),
        ("cha figured", "END Endurance CON x 2 1/2", "END Endurance 20 1/5"),
        ("cha maximums", 'Running 10" 2 4', "Running 20m 1 2"),
        ("cha lowering", "just one figured", "Sell as many as you like"),
        ("dex", "A third of it", "adds nothing to OCV"),
        ("ego", "A third of it", "adds nothing to OMCV"),
        ("com", "Good looks", "there is no COM"),
        ("stun", "Base BODY + STR/2 + CON/2", "Base 20. Cost of +1: 1/2."),
        ("to hit", "DEX/3", "OCV and DCV are characteristics"),
        ("range", '4" 8" 16"', "8m 16m 32m 64m 128m 256m OCV 0 -2 -4"),
        ("maneuvers", "-v/5 OCV; STR + v/3", "-v/10 OCV; STR + v/6"),
        ("multiple attack", "This table plays 5th", "A Multiple Attack"),
        ("martial maneuvers", "count half", "count in full"),
        ("dodge", '-1 for each 1"', "-1 for each 2m"),
        ("damage", "Killing STUN x 1 1 2 3 4 5", "Killing STUN x 1 1 2 2 3 3"),
        ("damage", "Hardened armor cancels", "Impenetrable armor cancels"),
        ("killing attack", "takes all of the STUN", "resistant or not"),
        ("killing attack", "no more than double", "no limit"),
        ("knockback", '6" does 3d6', "12m does 3d6"),
        ("heroic-knockback", '1" for every full 5"', "2m for every full 10m"),
        ("other attacks", "EGO/3", "OMCV against DMCV"),
        ("falling", 'up to 10"', "up to 20m"),
        ("movement", 'runs 6", swims 2" or leaps 2"', "runs 12m, swims 4m or leaps 4m"),
        ("pushing", '15" costs 3', "30m costs 3"),
        ("longest range", "each Active Point", "10m for each base point"),
        ("areas on a map", "AP/5 + 1 rows", "16m: 8 rows"),
    ],
)
def test_a_topic_follows_the_edition(name, fifth, sixth):
    in_fifth, in_sixth = read("5e", name), read("6e", name)
    assert fifth in in_fifth
    assert fifth not in in_sixth
    assert sixth in in_sixth
    assert sixth not in in_fifth


@pytest.mark.parametrize(("name", "cost"), [("ocv", 5), ("dcv", 5), ("omcv", 3), ("dmcv", 3)])
def test_combat_values_are_characteristics_in_6th_edition(name, cost):
    assert f"Base 3. Cost of +1: {cost}." in read("6e", f"cha {name}")


@pytest.mark.parametrize("genre", ["superheroic", "heroic"])
def test_only_the_comparison_speaks_of_inches_or_thirds(genre):
    fifth = re.compile(r'\d"|\binch|(DEX|EGO)/3|v/[35]\b')
    speaking = [it.names[0] for it in reference("6e", genre) if fifth.search(it.body)]
    assert speaking == ["6th edition"]


def test_6th_edition_keeps_every_name_and_its_links_lead_somewhere():
    sixth = reference("6e")
    names = [name for topic in sixth for name in topic.names]
    assert len(names) == len(set(names))
    assert {name for it in reference("5e") for name in it.names} <= set(names)
    lists = re.findall(r"See also: ([^.]+)\.", " ".join(write_help(sixth).split()))
    assert {name for each in lists for name in each.split(", ")} <= set(names)

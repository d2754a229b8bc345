"""The Hero reference. Its tables come from the rules, and its text follows the switches."""

from kayo.games.hero.rules.editions import EDITIONS
from kayo.games.hero.rules.house_rules import SWITCHES, Switches
from kayo.games.hero.views.reference import (
    aiming,
    characteristics,
    close_combat,
    combat,
    damage,
    editions,
    health,
    maneuvers,
    objects,
    optional,
    powers,
    skills,
    travel,
)
from kayo.games.hero.views.reference.wording import in_own_units
from kayo.games.hero.views.vocabulary import VOCABULARY
from kayo.games.own_rules.wording import rule_topics
from kayo.games.topics import (
    HOW_TO_LOOK_UP,
    contents,
    page,
    with_spare_names,
    with_switches,
    with_synonyms,
)
from kayo.text.documents import spaced
from kayo.text.help_files import Topic

_CHAPTERS = (
    characteristics,
    combat,
    maneuvers,
    close_combat,
    optional,
    damage,
    objects,
    aiming,
    travel,
    health,
    skills,
    editions,
)

_CONTENTS = (
    ("cha", "characteristics, their prices and their limits"),
    ("chart str", "what each STR lifts, and its damage"),
    ("chart spd", "the Segments in which each SPD acts"),
    ("combat", "Turns and Phases, holding and aborting"),
    ("to hit", "OCV, DCV, range and surprise"),
    ("maneuvers", "what anyone can do with a Phase"),
    ("block", "stopping a blow"),
    ("dodge", "getting out of the way"),
    ("grab", "holding someone, and escaping"),
    ("movement", "running, half moves and noncombat speed"),
    ("optional maneuvers", "Cover, Trip, Hurry, Deflect and the rest"),
    ("spreading", "spraying, and using less than a whole power"),
    ("combined attacks", "several powers at once, and coordinating"),
    ("martial maneuvers", "those that are bought, and building your own"),
    ("everyman maneuvers", "free ones from the house rules"),
    ("damage", "normal and killing dice, and defences"),
    ("killing attack", "blades and bullets, and the STUN multiplier"),
    ("hit locations", "where a blow lands, and aiming"),
    ("knockback", "how far a blow throws its target"),
    ("objects", "breaking and throwing things, and falling"),
    ("sight and cover", "reach and lines of fire on a map"),
    ("areas on a map", "their shapes and sizes, scatter and walls"),
    ("moving on a map", "routes, terrain and velocity"),
    ("walls and drops", "knockback on a map"),
    ("powers", "every power, with its price, and every modifier"),
    ("other attacks", "areas, autofire and Presence"),
    ("end and pushing", "what effort costs, and holding your breath"),
    ("stunning and knockout", "losing a Phase, and losing consciousness"),
    ("hit points", "what STUN, BODY and END measure"),
    ("healing", "getting STUN, END and BODY back"),
    ("dying", "bleeding, first aid and death"),
    ("skills", "rolls, prices, learning and training"),
    ("time chart", "the steps from a Segment to a century"),
    ("sustained powers", "switching them, their END, and Multipowers"),
    ("6th edition", "how it differs"),
    ("house rules", "every switch, and how it is set"),
    ("own rules", "making a house rule of your own"),
)


def topics(switches: Switches) -> list[Topic]:
    chapters = [topic for chapter in _CHAPTERS for topic in chapter.topics(switches)]
    declared = {name: in_own_units(each, switches) for name, each in SWITCHES.items()}
    written = with_switches(
        [_index(switches), *chapters],
        rule_topics(VOCABULARY, declared, switches, switches.own_rules),
    )
    every = with_spare_names(written, _introduced(powers.topics(switches), switches))
    return with_synonyms(every, "kayo.games.hero.data")


def _introduced(catalogue: list[Topic], switches: Switches) -> list[Topic]:
    """Whoever looks up healing or a killing attack wants the rule first, and then the price."""
    rules = {it.names[0]: it for it in (health.healing(switches), damage.killing(switches))}
    return [
        Topic.of(topic.names, spaced(rules[topic.names[0]].document(), topic.document()))
        if topic.names[0] in rules
        else topic
        for topic in catalogue
    ]


def _index(switches: Switches) -> Topic:
    return page(
        ("help", "index"),
        "Hero System rules",
        f"These pages give the base game, which is {EDITIONS[switches.edition].title}, with the "
        "house rules that this table has on. The base game was not compiled from the printed "
        "book, and may differ from it.",
        contents(_CONTENTS),
        HOW_TO_LOOK_UP,
    )

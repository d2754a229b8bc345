"""The FASERIP reference. Its tables come from the rules, and its text follows the switches."""

from kayo.games.faserip.data.catalogue import MATERIALS
from kayo.games.faserip.rules.character.sheet import ABILITIES
from kayo.games.faserip.rules.combat.columns import ATTACKS, CHECKS, DEFENCES, ESCAPE, Column
from kayo.games.faserip.rules.house_rules import SWITCHES, Switches
from kayo.games.faserip.rules.ranks import BEYOND, COLORS, NEEDS, RANKS, needed, top_number
from kayo.games.faserip.rules.state import ROUND
from kayo.games.faserip.rules.turns.fight import INITIATIVE_STEPS
from kayo.games.faserip.rules.turns.simple_actions import HANGING_ON
from kayo.games.faserip.views import karma_topics, map_topics, power_topics
from kayo.games.faserip.views.sheet_tables import talent_effects
from kayo.games.faserip.views.vocabulary import VOCABULARY
from kayo.games.own_rules.wording import rule_topics
from kayo.games.topics import (
    HOW_TO_LOOK_UP,
    contents,
    page,
    table,
    with_spare_names,
    with_switches,
    with_synonyms,
)
from kayo.text.documents import Grid
from kayo.text.help_files import Topic
from kayo.text.spans import Span, Style
from kayo.text.spelling import listed

_HEADINGS = [color.title() for color in COLORS]
_CONTENTS = (
    ("abilities", "the seven abilities, Health and Karma"),
    ("ranks", "each rank's numbers, and column shifts"),
    ("universal table", "the colour of every roll"),
    ("feats", "intensities, and what is automatic"),
    *karma_topics.CONTENTS,
    ("combat", "rounds, initiative and several attacks"),
    ("attacks", "the attack columns, and damage"),
    ("defences", "dodge, evade, block and catch"),
    ("wrestling", "holds, escapes and grabs"),
    ("charging", "running into somebody"),
    ("objects", "breaking and throwing things, and falling"),
    ("armor", "body armor and force fields"),
    ("checks", "Slam, Stun and Kill"),
    *power_topics.CONTENTS,
    *map_topics.CONTENTS,
    ("talents", "those that kayo applies"),
    ("dying", "0 Health, and losing Endurance"),
    ("healing", "getting Health and ranks back"),
    ("house rules", "every switch, and how it is set"),
    ("own rules", "making a house rule of your own"),
)


def topics(switches: Switches) -> list[Topic]:
    index = page(
        ("help", "index", "faserip"),
        "FASERIP rules",
        "These pages give the base game, with the house rules that this table has on. The base "
        "game was not compiled from the printed book, and may differ from it.",
        contents(_CONTENTS),
        HOW_TO_LOOK_UP,
    )
    pages = [index, *_rolling(), *_fighting(), *_harm(switches), _objects()]
    pages += karma_topics.topics(switches)
    pages += power_topics.shared_topics()
    pages += map_topics.topics()
    pages = with_switches(pages, rule_topics(VOCABULARY, SWITCHES, switches, switches.own_rules))
    pages = with_spare_names(pages, power_topics.row_topics())
    return with_synonyms(pages, "kayo.games.faserip.data")


def _band(first: int, last: int) -> str:
    return f"{first:02}" if first == last else f"{first:02}-{last:02}"


def _universal_table() -> Grid:
    rows = []
    for rank in RANKS:
        starts = (1, *rank.from_roll)
        ends = (*(start - 1 for start in rank.from_roll), 100)
        bands = map(_band, starts, ends)
        rows.append((rank.name, *map(Span, bands, map(Style, COLORS))))
    return table([("Rank", *_HEADINGS), *rows])


def _rank_table() -> Grid:
    rows: list[tuple[object, ...]] = []
    for index, rank in enumerate(RANKS[:-1]):
        top = top_number(index)
        span = (
            f"{rank.lowest} and up"
            if RANKS[index + 1].standard == BEYOND
            else f"{rank.lowest}-{top}"
        )
        rows.append((rank.name, rank.abbreviation, rank.standard, span if top else 0))
    last = (RANKS[-1].name, RANKS[-1].abbreviation, "", "without limit")
    return table([("Rank", "Short", "Number", "Range"), *rows, last], "  r")


def _columns(*shown: Column) -> Grid:
    rows = [(each.id, each.ability.title(), *each.effects) for each in shown]
    return table([("Column", "Roll", *_HEADINGS), *rows])


def _rolling() -> list[Topic]:
    gaps = {
        3: "3 or more above",
        1: "1 or 2 above",
        0: "equal",
        -1: "1 below",
        -2: "2 or more below",
    }
    return [
        page(
            ("abilities", "cha", "health", *ABILITIES),
            "Abilities",
            f"A character has a rank in each of {', '.join(map(str.title, ABILITIES))}. The first "
            "four numbers add up to Health, and the last three to starting Karma.",
            "Damage that gets past armor comes off Health, and at 0 he is unconscious.",
            see=("ranks", "feats", "dying", "healing"),
        ),
        page(
            ("ranks", "shifts", "column shifts"),
            "Ranks",
            _rank_table(),
            "A shift (CS) moves a roll to another rank. Add up all the shifts first; the result "
            "then stops at Shift 0 or Shift Z. Nothing shifts Class 1000 or higher.",
            see=("universal table",),
        ),
        page(
            ("universal table", "universal-table", "table", "chart", "colors", "colours"),
            "The universal table",
            "Roll d100 on the row of the rank, after shifts. 00 is 100.",
            _universal_table(),
            "White is a failure. Green, yellow and red are ever better results, and an attack's "
            "column says what each does. There is no critical hit or fumble besides these.",
            see=("feats", "attacks"),
        ),
        page(
            ("feats", "feat", "intensity"),
            "FEATs",
            "A plain FEAT fails only on white. When it has an intensity (`vs=`), the shifted rank "
            "is measured against that:",
            table(
                [
                    ("Your rank", "Needs"),
                    *((gap, NEEDS[needed(5 + by, 5)]) for by, gap in gaps.items()),
                ]
            ),
            "For a task, such as a heavy lift, the GM picks the ability and the intensity.",
            "Ruling (kayo's, not the author's): three ranks above is automatic, as in "
            "the book's example, though its text asks for more.",
            see=("karma",),
        ),
    ]


def _fighting() -> list[Topic]:
    bonuses = ", ".join(f"+{bonus} at {step}" for bonus, step in enumerate(INITIATIVE_STEPS, 1))
    striking = [each for each in ATTACKS.values() if each.ability in ("fighting", "agility")]
    return [
        page(
            ("combat", "initiative", "rounds", "multiple attacks"),
            "Combat",
            f"A round lasts {ROUND} seconds, with one action each. Every side rolls d10 and "
            f"adds a bonus for its highest Intuition number: {bonuses}. A rolled 1 adds "
            "nothing, and tied sides roll again. The highest side goes first, in any order.",
            "To attack twice (`attacks=2`), make a Fighting FEAT of Remarkable intensity; three "
            "times, of Amazing. If it succeeds every attack is at -1CS. If not, there is one "
            "attack, at -3CS.",
            see=("attacks", "defences"),
        ),
        page(
            ("attacks", "damage", *(each.id for each in striking)),
            "Attacks",
            _columns(*striking),
            "Bare hands do the Strength number, and anything else does its own. A melee weapon "
            "with a material rank does the lower of that and Strength instead, when this is "
            "better. A blunt weapon whose material outranks Strength does at least the lowest "
            "number of the rank above Strength. A blunt, energy or force attack can be held to "
            "less damage (`damage=`), and a blunt one to a lower colour (`color=`). "
            "A weapon loses 1CS for every area of range after the first. A bullseye "
            "picks its spot, and does no more damage.",
            see=("armor", "checks"),
        ),
        page(
            ("defences", "defenses", *DEFENCES),
            "Defences",
            "A defence takes your action. You may declare it at any point before you have acted.",
            _columns(*DEFENCES.values()),
            "A dodge shifts ranged and charging attacks on you, and puts your own rolls at -2CS.",
            "Evading stops one foe's attacks at close quarters, and its bonus goes on your next "
            "attack against him.",
            "A block turns your Strength, shifted, into armor that adds to body armor; shooting, "
            "energy and charges ignore it.",
            "A catch is rolled at -3CS, and meets one attack thrown at you: a miss gives that "
            "+1CS, and damage means that you stop the thing but harm it. After an auto-hit, the "
            "attacker's roll is green at worst.",
        ),
        page(
            ("wrestling", "grapple", "grappling", "grab", "escape", "holds"),
            "Wrestling",
            _columns(ATTACKS["grapple"], ATTACKS["grab"], ESCAPE),
            "Someone in a partial hold is at -2CS. In a full hold he can only try to escape, "
            "without that penalty, and the holder can `squeeze` for Strength damage. After a "
            "reverse he is free, and may grapple back at once.",
            "A take wins the item only for Strength at least as high as its holder's. A grab wins "
            "it outright, and a break wins it but may damage it. The winner can then use it. Its "
            "owner can `grab` it back, or `ready` it once its holder is unconscious.",
        ),
        page(
            ("charging", "charge"),
            "Charging",
            _columns(ATTACKS["charge"]),
            "Each area crossed gives +1CS, to a limit of +3, and 2 damage on top of the better of "
            "Endurance and body armor. Whatever the target's protection stops is dealt to the "
            "charger, who has his own protection against it.",
        ),
        page(
            ("talents",),
            "Talents",
            table(talent_effects().items(), headed=False),
            "Any other is only noted.",
        ),
    ]


def _objects() -> Topic:
    by_rank: dict[str, list[str]] = {}
    for material, rank in MATERIALS.items():
        by_rank.setdefault(rank, []).append(material)
    return page(
        ("objects", "object", "materials", "hurl", "falling", "fall"),
        "Objects and falls",
        "The GM adds an object with `object Wall material=brick`, or with a rank. Under 2 "
        "`inches=` thick is a rank less, 12 to 24 a rank more, and thicker two more.",
        table([(rank, ", ".join(names)) for rank, names in by_rank.items()], headed=False),
        "An attack on one needs no roll to hit. It is a FEAT against the material, with the damage "
        "as Strength, and a success breaks it or makes a hole. It meets a charge as body armor of "
        "its number, and breaks if the damage is greater, as it does under the GM's `damage`.",
        "`hurl OBJECT TARGET` is a blunt throw, for the lesser of Strength and the material. The "
        "GM judges whether he can lift it.",
        "A fall covers 3, 6, 10 and then 20 floors a round (`fall WHO 4`). It ends as a charge on "
        "the ground, with that round's rate as the areas. What the ground stops comes back on "
        "him, less his armor: all of it, unless its `material=` is given.",
        see=("charging", "feats"),
    )


def _harm(switches: Switches) -> list[Topic]:
    per = switches.healing_per
    killing = [each.id for each in ATTACKS.values() if "kill" in each.effects]
    return [
        page(
            ("armor", "armour", "body armor", "force fields"),
            "Armor and force fields",
            "Body armor comes off every hit, but is worth 20 less against energy. A force field is "
            "worth its number against energy and 10 less against anything else, and it falls if "
            "the damage that it meets is more than its number. A hit meets whichever is better, "
            "never both. Armor or a field with `only=` takes its whole number off those things.",
            see=("saves",),
        ),
        page(
            ("checks", *CHECKS),
            "Slam, Stun and Kill",
            "A good enough colour on an attack makes its target check for a Slam, a Stun or a "
            f"Kill. The attacks that can kill are {listed(killing, 'and')}, on a red result.",
            "The target checks only if the damage was at least as high as his protection.",
            table(
                [
                    ("Check", *_HEADINGS[:3]),
                    *((each.id, *each.effects[:3]) for each in CHECKS.values()),
                ]
            ),
            "He rolls on Endurance, and red always means no effect. One round of Stun costs his "
            "next action; 1-10 rounds also leave him unconscious. A grand slam throws him an area "
            "for each rank of the attacker's Strength above Shift 0, and a stagger only parts "
            "them. Being slammed hurts only if he hits something (`wall=`), as if he had charged "
            "it. A green Kill check is a loss against the edged and shoot columns alone.",
            see=("dying", "slam-needs-strength"),
        ),
        page(
            ("dying", "death", "unconscious"),
            "Dying",
            "At 0 Health a character is unconscious for 1-10 rounds, and makes a Kill check. If "
            "he passes it, an Endurance FEAT at the end of that time wakes him with his Endurance "
            "number as Health. Otherwise he sleeps for 1-10 more.",
            "An Endurance loss costs a rank at once and another every round, and below Shift 0 he "
            f"is dead. `hang-on` buys a round for {HANGING_ON} Karma. Anybody's `aid` stops the "
            "loss, and he wakes 1-10 hours later with his Endurance number as Health.",
            "A lowered rank has the highest number in its range. Full Health does not change, but "
            "all his FEATs are at -2CS until the last rank is back.",
            see=("healing",),
        ),
        page(
            ("healing", "recovery"),
            "Healing",
            f"Each whole {per} of rest gives back the current Endurance number in Health, or twice "
            "that under care (`wait 1d care`). An Endurance rank takes a week, or a day under "
            "care. Rest adds up from one `wait` to the next.",
            "Once a day, a character who has gone 10 rounds since his last damage, and was not "
            "knocked out, can `recover` his Endurance number.",
            see=("mystic-health",),
        ),
    ]

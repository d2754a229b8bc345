"""Everything that a Hero character can buy. A part's id is its sort, a colon and its row."""

from dataclasses import replace
from functools import cache

from kayo.games.hero.data.catalogue import POWERS, PowerRow, read_catalogue
from kayo.games.hero.files.power_words import CHARACTERISTIC
from kayo.games.hero.rules.character.skills import CHARACTERISTIC_OF, WITHOUT_A_ROLL
from kayo.games.hero.rules.combat.maneuvers import MARTIAL
from kayo.games.hero.rules.verbs.common import summary_of
from kayo.games.parts import Part, titled, without_commands

FRAMEWORKS, POWERS_GROUP, SKILLS = "Frameworks", "Powers", "Skills and levels"
PERKS, MARTIAL_ARTS, DISADVANTAGES, NOTES = "Perks", "Martial arts", "Disadvantages", "Notes"
# By the section of a sheet that pays for it, in the order in which they are shown.
GROUPS = {
    "power": POWERS_GROUP,
    "characteristic": POWERS_GROUP,
    "skill": SKILLS,
    "martial-art": MARTIAL_ARTS,
    "talent": "Talents",
    "perk": PERKS,
    "equipment": "Equipment",
    "disadvantage": DISADVANTAGES,
}
_OF_ONE_EDITION = {"gliding": "5e", "elemental-control": "5e"}
_BACKGROUNDS = {
    "ks-": ("Knowledge Skill", "What he knows about"),
    "ak-": ("Area Knowledge", "The place"),
    "ps-": ("Professional Skill", "The profession"),
    "ss-": ("Science Skill", "The science"),
}
_OTHERS = (
    Part("skill:language", "Language", SKILLS, "skill", words="language", asks_for="The language"),
    Part("skill:other", "Other Skill", SKILLS, "skill", asks_for="The skill"),
    Part(
        "levels:limited", "Combat Skill Levels", SKILLS, "limited-levels",
        "Levels with some attacks only. Those with all combat are beside the characteristics.",
        ("csl",),
    ),
    Part(
        "maneuver:own", "Maneuver of Your Own", MARTIAL_ARTS, "maneuver",
        "It is built from elements, and priced by them.", asks_for="Its name",
    ),
    Part(
        "note:text", "Note", NOTES, "about", "Background, looks, or anything else in words.",
        ("background", "story"),
    ),
    Part(
        "note:tag", "Tag", NOTES, "tag",
        "One word that a rule may ask about, such as no-breathing.", asks_for="The word",
    ),
    Part("skill:unrolled", "Skill", "", "skill", words="no-roll"),
    Part("purchase:any", "Purchase", "", "purchase"),
    Part("old:slot", "Slot", "", "slot"),
    Part("old:sustained", "Upkeep", "", "sustained"),
)  # fmt: skip


def _power(row: PowerRow) -> Part:
    played = POWERS[row.plays_as]
    group = FRAMEWORKS if row.mechanism == "framework" else GROUPS[row.section]
    group = "" if row.id == "custom-power" else group  # it has no price, and Ruling has
    is_named_by_a_field = played.subject != "" or row.id == CHARACTERISTIC
    return Part(
        f"power:{row.id}",
        row.title,
        group,
        "disadvantage" if group == DISADVANTAGES else "attack" if played.targets else "power",
        without_commands(row.about or played.about),
        tuple(row.also),
        words="" if is_named_by_a_field else row.id,
        edition=_OF_ONE_EDITION.get(row.id, ""),
    )


def _skills() -> list[Part]:
    rolled = [
        Part(
            f"skill:{name}", titled(name), SKILLS, "skill", f"It rests on {key.upper()}.", name=name
        )
        for name, key in sorted(CHARACTERISTIC_OF.items())
    ]
    unrolled = [
        Part(f"unrolled:{name}", titled(name), SKILLS, "skill", words="no-roll", name=name)
        for name in WITHOUT_A_ROLL
        if name not in POWERS
    ]
    backgrounds = [
        Part(f"skill:{it}", title, SKILLS, "skill", also=(it[:2],), prefix=it, asks_for=asked)
        for it, (title, asked) in _BACKGROUNDS.items()
    ]
    return [*rolled, *unrolled, *backgrounds]


@cache
def story() -> dict[str, tuple[Part, int]]:
    """Perks, and the disadvantages that have no rule, each with its usual points."""
    sorts = {
        "perks": (PERKS, "purchase", "section=perk"),
        "disadvantages": (DISADVANTAGES, "disadvantage", "complication"),
    }
    found: dict[str, tuple[Part, int]] = {}
    for sort, rows in read_catalogue("story").items():
        group, kind, words = sorts[sort]
        for title, row in rows.items():
            part = Part(f"story:{title}", title, group, kind, row["about"], words=words)
            if group == DISADVANTAGES:
                part = replace(part, prefix=f"{title}: ", asks_for="In a few words")
            found[part.id] = part, row["points"]
    return found


@cache
def parts() -> dict[str, Part]:
    powers = [_power(row) for row in POWERS.values() if row.typed]
    numbers = [
        Part(f"number:{name}", row.title, "", "power", name=name) for name, row in POWERS.items()
    ]
    maneuvers = [
        Part(f"maneuver:{name}", titled(name), MARTIAL_ARTS, "maneuver", summary_of(it), name=name)
        for name, it in MARTIAL.items()
    ]
    every = [*powers, *_skills(), *maneuvers, *(it for it, _ in story().values()), *_OTHERS]
    order = [FRAMEWORKS, *GROUPS.values(), NOTES, ""]
    every = sorted([*every, *numbers], key=lambda it: (order.index(it.group), it.title))
    return {it.id: it for it in every}

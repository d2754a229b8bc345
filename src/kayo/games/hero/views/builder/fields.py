"""The fields of each of Hero's parts."""

from kayo.games.hero.data.catalogue import POWERS, PowerRow
from kayo.games.hero.files.dice import pool
from kayo.games.hero.files.maneuvers import ELEMENT_READERS
from kayo.games.hero.files.power_words import CHARACTERISTIC, MOST, SENSES, unit_of
from kayo.games.hero.files.purchases import fraction
from kayo.games.hero.rules.character.characteristics import HIGHEST, PRIMARY, abbreviation
from kayo.games.hero.rules.character.combat_levels import KINDS_OF_COMBAT
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.points.purchases import SECTIONS
from kayo.games.hero.rules.powers.power import PERCENT
from kayo.games.hero.views.builder import catalogue
from kayo.games.hero.views.builder.modifier_fields import modifier_fields
from kayo.games.hero.views.descriptions import plain_words
from kayo.games.parts import Control, Field, Part, choices_of, titled
from kayo.text.words import flag, name, roll_number, several, whole

_USUAL_AMOUNTS = {"points": 10, "distance": 10, "STR": 10, "END": 50}
_USUAL_RESERVE, _USUAL_DICE = "60", "3d6"
_OPTION_TITLES = {
    "cannotbestunned": "Cannot be Stunned",
    "nostun1": "Takes no STUN, and loses abilities with BODY",
    "nostun2": "Takes no STUN",
    "verylimited": "Very limited",
    "anyhth": "Any hand to hand",
    "anyranged": "Any ranged",
}
_ELEMENT_TITLES = {
    "dice": "Extra dice",
    "str": "Extra STR",
    "killing": "Killing dice",
    "nnd": "NND dice",
    "flash": "Flash dice",
    "defense": "What stops the NND",
    "range": "Bonus against range",
    "cost": "A stated cost",
}


def _number(key: str, title: str, least: int, most: int, usual: object = "") -> Field:
    return Field(key, title, Control.NUMBER, str(usual), reader=whole(least, most))


def _amount(title: str, usual: object, most: int = MOST) -> Field:
    reader = whole(0, most)
    return Field("amount", title, Control.NUMBER, str(usual), (), reader, needed=True, bare=True)


def _amount_of(row: PowerRow, sheet: Sheet) -> list[Field]:
    if row.dice[sheet.edition]:
        about = "Such as 8d6, 2d6+1 or 1½d6."
        return [
            Field("amount", "Dice", Control.TEXT, _USUAL_DICE, (), pool, True, True, about=about)
        ]
    if row.unit == PERCENT:
        shares = tuple((it, f"{it}%") for it in ("25", "50", "75"))
        return [Field("amount", "How much", Control.CHOICE, "25", shares, needed=True, bare=True)]
    if row.mechanism == "framework":
        return [_amount("Points in it", _USUAL_RESERVE)]
    if not row.unit:
        return []
    title = row.unit if row.unit.isupper() else unit_of(row, sheet).capitalize()
    usual = row.usual or _USUAL_AMOUNTS.get(row.unit, 1)
    return [_amount(title, usual, MOST if row.unit in ("distance", "END") else HIGHEST)]


def _characteristics(sheet: Sheet) -> tuple[tuple[str, str], ...]:
    return tuple((key, abbreviation(key)) for key in sheet.template())


def _subject_of(row: PowerRow, sheet: Sheet) -> list[Field]:
    """It is the value of the word that names the kind, as in `drain=str`."""
    played = POWERS[row.plays_as]
    usual = ",".join(played.usual_subject)
    if not played.subject:
        return []
    if row.id == CHARACTERISTIC:
        choices = _characteristics(sheet)
        return [Field("of", "Characteristic", Control.CHOICE, "str", choices, None, True, True)]
    if played.subject == "option":
        choices = tuple((it, _OPTION_TITLES.get(it, titled(it))) for it in played.options)
        return [Field(row.id, "Sort", Control.CHOICE, usual, choices, needed=True)]
    titles = {
        "senses": ("Senses", f"Any of {', '.join(SENSES)}, with commas between."),
        "adjustable": ("Works on", "A characteristic such as STR, or a power or special effect."),
        "tags": ("Stopped by" if played.targets else "Of or against", "A word or two."),
    }
    title, about = titles[played.subject]
    is_needed = not usual and played.subject != "senses"
    usual = usual or {"adjustable": "STR", "tags": "force-field"}.get(played.subject, "")
    return [
        Field(
            row.id, title, Control.TEXT, usual, (), several(name), is_needed,
            when_blank=row.id, about=about,
        )
    ]  # fmt: skip


def _slot_fields(sheet: Sheet) -> list[Field]:
    holders = tuple((it, it) for it in sheet.multipowers)
    about = "It takes only the points in use from its Multipower, and costs twice as much."
    fields = [
        Field("in", "In the framework", Control.CHOICE, choices=holders),
        Field("variable", "A variable slot", Control.TICK, about=about),
    ]
    return fields if holders else []


def _power_fields(row: PowerRow, sheet: Sheet) -> list[Field]:
    played = POWERS[row.plays_as]
    can_be_a_slot = played.mechanism != "framework" and played.section == "power"
    subject, amount = _subject_of(row, sheet), _amount_of(played, sheet)
    return [
        *(subject + amount if row.id == CHARACTERISTIC else amount + subject),
        *(_slot_fields(sheet) if can_be_a_slot else []),
        *modifier_fields(row, played, sheet.edition),
    ]


def _skill_fields(skill: str) -> list[Field]:
    if skill == "language":
        grades = ("basic", "fluent", "complete, with an accent", "like a native", "and dialects")
        choices = tuple((str(at), it) for at, it in enumerate(grades, 1))
        return [Field("grade", "Fluency", Control.CHOICE, choices=choices)]
    if skill == "unrolled":
        return [_number("grade", "Times bought", 1, 100)]
    about = "Left blank, it is the roll that the skill comes with."
    is_other = skill == "other"
    roll = Field(
        "roll", "Roll", Control.NUMBER, "11" if is_other else "", (), roll_number(3, 300),
        needed=is_other, bare=True, about="" if is_other else about,
    )  # fmt: skip
    based = Field(
        "based", "Rests on", Control.CHOICE, choices=tuple((it, it.upper()) for it in PRIMARY)
    )
    return [roll, based] if is_other or skill.endswith("-") else [roll]


def _levels_fields(sheet: Sheet) -> list[Field]:
    scopes = [*KINDS_OF_COMBAT, *sheet.attacks, *sheet.maneuvers]
    only = (("ocv", "OCV"), ("dcv", "DCV"))
    return [
        _amount("Levels", 1, 100),
        Field("with", "With", Control.CHOICE, choices=tuple((it, titled(it)) for it in scopes)),
        Field("only", "Only for", Control.CHOICE, choices=only),
    ]


def _element_fields() -> list[Field]:
    return [
        Field(
            key,
            _ELEMENT_TITLES.get(key, titled(plain_words(key))),
            Control.TICK if reader is flag else Control.TEXT,
            "0" if key in ("ocv", "dcv") else "2" if key == "dice" else "",
            reader=reader,
        )
        for key, reader in ELEMENT_READERS.items()
    ]


def _stated_points(usual: object) -> Field:
    return Field("points", "Points", Control.TEXT, str(usual), reader=fraction, needed=True)


def fields(part: Part, sheet: Sheet) -> list[Field]:
    sort, _, row = part.id.partition(":")
    match sort, row:
        case "power", _:
            return _power_fields(POWERS[row], sheet)
        case "number", _:
            return [_amount(unit_of(POWERS[row], sheet).capitalize(), 1)]
        case "skill", _:
            return _skill_fields(row)
        case "unrolled", _:
            return _skill_fields(sort)
        case "levels", _:
            return _levels_fields(sheet)
        case "maneuver", "own":
            return _element_fields()
        case "story", _:
            usual = catalogue.story()[part.id][1]
            return [_stated_points(usual) if part.kind == "purchase" else _amount("Points", usual)]
        case "purchase", _:
            sections = choices_of(SECTIONS)
            return [_stated_points(1), Field("section", "Sort", Control.CHOICE, choices=sections)]
        case "note", "text":
            return [Field("text", "Text", Control.TEXT, needed=True, bare=True)]
        case "old", "slot":
            return [*_slot_fields(sheet), _number("points", "Points that it takes", 0, MOST)]
        case "old", "sustained":
            upkeep = _number("upkeep", "END a Phase", 0, MOST)
            return [upkeep, _number("start", "END to start", 0, MOST)]
    return []

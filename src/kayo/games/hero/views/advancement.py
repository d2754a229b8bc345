"""What a Hero character is studying, and what his experience could buy."""

from dataclasses import replace

from kayo.errors import IllegalError
from kayo.games.advancement import Advancement, Blank, Offer, Quote, Study
from kayo.games.hero.files.dice import pool
from kayo.games.hero.files.power_words import MOST, power_words
from kayo.games.hero.rules.character.characteristics import abbreviation, highest, lowest
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.character.skills import KNOWN_SKILLS
from kayo.games.hero.rules.combat.maneuvers import MARTIAL
from kayo.games.hero.rules.combat.ruled_maneuvers import as_ruled
from kayo.games.hero.rules.dice_pools import Pool
from kayo.games.hero.rules.points import experience
from kayo.games.hero.rules.powers.power import Power
from kayo.games.hero.rules.state import Action, Character, State
from kayo.text import words
from kayo.text.quoting import as_word


def _studies(state: State, who: Character) -> list[Study]:
    standing, known = who.standing, experience.trainable(who)
    studies = [
        Study(name, "training" if name in known else "learning", ends, "can be bought")
        for name, ends in standing.studies.items()
    ]
    return studies + [
        Study(name, "training without progress", ends, "can be trained again")
        for name, ends in standing.retry_at.items()
        if ends > state.now
    ]


def _characteristic(sheet: Sheet, key: str) -> Offer:
    now, read = sheet.values[key], words.whole(lowest(key), highest(key))
    blank = Blank("amount", "New value", read, f"{key}=", str(now + 1), numeric=True)
    return Offer("Characteristics", abbreviation(key), str(now), blanks=(blank,))


def _skills(who: Character) -> list[Offer]:
    sheet, offers = who.sheet, []
    for name, skill in experience.trainable(who).items():
        if name in sheet.skills:
            now = f"grade {skill.grade}" if skill.roll is None else f"{skill.roll}-"
            offers.append(Offer("Skills", name, now, as_word(name)))
        else:
            count = experience.level_count(sheet, name)
            offers.append(Offer("Combat levels", name, str(count), as_word(name)))
    return offers


def _power(power: Power) -> Offer | None:
    """Nothing for a power that has no amount to raise."""
    row, name, amount = power.row(), f'"{power.name}"', power.amount
    if row.section == "disadvantage" or not (power.section or power.own_numbers):
        return None
    number = words.whole(0, MOST)
    if isinstance(amount, Pool):
        more = amount.label().replace(str(amount.dice), str(amount.dice + 1), 1)
        blank = Blank("amount", "New dice", pool, f"{name}=", more if amount.dice else "1d6")
        return Offer("Powers", power.name, amount.label(), blanks=(blank,))
    if row.levels_from:
        has = {key: power.number(key) for key in row.levels_from}
        blanks = tuple(
            Blank(key, key.upper().replace("-", " "), number, f"{key}=", str(it), numeric=True)
            for key, it in has.items()
        )
        now = ", ".join(f"{it} {key.upper()}" for key, it in has.items() if it)
        return Offer("Powers", power.name, now, name, blanks)
    if not amount:
        return None
    blank = Blank("amount", "New amount", number, f"{name}=", str(amount + 1), numeric=True)
    return Offer("Powers", power.name, str(amount), blanks=(blank,))


def _new_things(who: Character) -> list[Offer]:
    sheet, group = who.sheet, "Something new"
    begun = [name for name in who.standing.studies if name not in MARTIAL]
    skills = tuple(it for it in dict.fromkeys([*begun, *KNOWN_SKILLS]) if it not in sheet.skills)
    maneuvers = {
        name: name.replace("-", " ").capitalize()
        for name, it in MARTIAL.items()
        if name not in sheet.maneuvers and not as_ruled(who.own_rules, it).barred
    }
    skill = Blank("name", "Skill", words.name, suggestions=skills)
    maneuver = Blank("name", "Maneuver", words.name, choices=maneuvers)
    return [
        Offer(group, "A skill", blanks=(skill,)),
        Offer(group, "A language", "", "language=yes", (Blank("name", "Language", words.name),)),
        *([Offer(group, "A martial maneuver", blanks=(maneuver,))] if maneuvers else []),
    ]


def _offers(who: Character) -> list[Offer]:
    sheet = who.sheet
    return [
        *(_characteristic(sheet, key) for key in sheet.template()),
        *_skills(who),
        *filter(None, map(_power, sheet.powers)),
        *_new_things(who),
    ]


def _described(old: Sheet, new: Sheet, action: Action) -> str:
    """The GM has to see every modifier of a power that is new, or is built anew."""
    what, had = experience.what_is_bought(new, action), {it.name: it for it in old.powers}
    for power in action.powers:
        was = had.get(power.name)
        if was is None or _build(was) != _build(power):
            what += f" ({power_words(power)})"
    if action.subject and action.subject not in (*new.skills, *new.maneuvers):
        return f"{what} {experience.level_count(new, action.subject)}"
    skill = new.skills.get(action.subject)
    return f"{what}, grade {skill.grade}" if skill and skill.grade > 1 else what


def _build(power: Power) -> object:
    """Everything about it but how much of it there is."""
    amounts = (*power.row().levels_from, "end")
    modifiers = {key: it for key, it in power.modifiers.items() if key not in amounts}
    return power.kind, power.subject, modifiers, power.framework and power.framework.multipower


def _study_to_begin(state: State, who: Character, action: Action) -> tuple[str, str] | None:
    subject = action.subject
    if not subject or subject in who.standing.studies:
        return None
    if experience.study_refusal(state, who, subject) is None:
        return None
    if subject in experience.trainable(who):
        return "Train for a week", f"train {as_word(subject)} time=1w"
    return "Begin to learn it", f"learn {as_word(subject)}{' language' if action.language else ''}"


def _quote(state: State, who: Character, action: Action) -> Quote[Action]:
    if action.subject == experience.LEVELS and who.sheet.levels:
        # `buy` leaves an untrained level to the GM, and a request is for the GM to approve.
        action = replace(action, waive=True)
    refusal = experience.buy_refusal(state, who, action)
    if refusal is not None and refusal.firm:
        raise IllegalError(refusal.reason)
    sheet, price = experience.purchase(state, who, action)
    what, study = _described(who.sheet, sheet, action), _study_to_begin(state, who, action)
    return Quote(what, max(0, price), refusal, (action,), study=study)


ADVANCEMENT = Advancement(
    verb="buy",
    example="str=18",
    currency="experience",
    funds=lambda who: f"{who.standing.xp} experience",
    studies=_studies,
    offers=_offers,
    quote=_quote,
)

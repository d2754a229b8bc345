"""What a GM is told about the purchases of a sheet that he has loaded, or has added to."""

from kayo.core.json_data import Json
from kayo.core.own_rules import OwnRules
from kayo.games.hero.data.catalogue import POWERS
from kayo.games.hero.files.purchases import plain_number
from kayo.games.hero.files.stray_names import stray_names
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.points.appraisal import accounts_for, all_purchases, prices_at_the_table
from kayo.games.hero.rules.points.coverage import GM, NONE, PART, coverage
from kayo.games.hero.rules.points.purchases import COMPOUND, LIST
from kayo.text.spelling import exact

_GEAR = ("power", "equipment", "talent")


def left_to_the_gm(sheet: Sheet) -> list[str]:
    """What needs him comes first, apart from what has no rules to apply."""
    found = coverage(sheet) if sheet.purchases else {}
    told: dict[str, list[str]] = {GM: [], PART: [], NONE: [], "story": []}
    for name, each in sheet.purchases.items():
        play, left = found[name].play, ", ".join(found[name].left)
        if each.kind not in ("", LIST, COMPOUND) or each.caveat:
            heading = "story" if play == NONE and each.section not in _GEAR else play
            told.get(heading, []).append(f"{name} ({left})" if left else name)
    off = [
        name
        for name, it in sheet.sustained.items()
        if not it.starts_on and name not in sheet.attacks
    ]
    lists = {
        "For the GM to run": "; ".join(told[GM]),
        "Played, but for this, which is left to the GM": "; ".join(told[PART]),
        "Gear and talents with no rules to apply": "; ".join(told[NONE]),
        "Skills, perks and disadvantages with no rules to apply": "; ".join(told["story"]),
        "Off until `power NAME on`": ", ".join(off),
    }
    return [f"{what}: {names}." for what, names in lists.items() if names]


def describe_gain(old: Sheet, new: Sheet, typed: str, own: OwnRules) -> tuple[Json, str]:
    """The price of the power that `give` has put on a sheet, and what of it is left to the GM."""
    before, after = all_purchases(old), all_purchases(new)
    changed = [name for name, it in after.items() if before.get(name) != it]
    name = exact(typed, changed) or next(iter(changed), None) or exact(typed, after)
    if name is None or (after[name].section == "skill" and name not in new.named):
        return {}, ""
    price, played = prices_at_the_table(new, accounts_for(new, after), own)[name], coverage(new)
    parts = [key for key in changed if after[key].within == name] or [name]
    play, left = played[name].play, [it for key in parts for it in played[key].left]
    active, real, points = map(plain_number, (price.active, price.real, price.points))
    facts = {"active": active, "real": real, "character_points": points, "play": play, "left": left}
    told = f"{active} Active Points, {real} Real Point{'' if real == 1 else 's'}"
    if after[name].section == "disadvantage":
        told = f"{real} points"
    elif after[name].section == "equipment":
        told += ", and free as equipment"
    elif points != real:
        told += f", and {points} as a slot"
    sentences = [f"{told}.", _what_is_left(play, left), _without_its_gains(new, name)]
    if name in new.named:
        sentences += [_str_in_an_area(new, name), *stray_names(new.named[name], new)]
    return facts, " ".join(filter(None, sentences))


def _what_is_left(play: str, left: list[str]) -> str:
    if play == GM:
        return f"The GM runs it: {', '.join(left)}." if left else "The GM runs it."
    if play == NONE:
        return "It has no rules to apply."
    return f"Left to the GM: {', '.join(left)}." if left else ""


def _str_in_an_area(sheet: Sheet, name: str) -> str:
    """A cone or an Explosion with no range is usually meant as a blast, and not as a blow."""
    attack = sheet.attacks.get(name)
    if attack is None or not attack.area or not attack.adds_str() or attack.ranged:
        return ""
    return "It is hand to hand, so STR adds to its dice; give it `no-str` if it should not."


def _without_its_gains(sheet: Sheet, name: str) -> str:
    """`power growth 3` is only the number, as it always was."""
    if name not in sheet.numbers or "str" not in POWERS[name].gives[sheet.edition]:
        return ""
    whole = f"give WHO power NAME {name} {sheet.numbers[name]}"
    return f"Its STR and the rest are not included; with a name they are: `{whole}`."

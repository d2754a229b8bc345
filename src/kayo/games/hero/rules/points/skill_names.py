"""Any word can name a new skill, unless it is the name of something else that can be bought."""

import re

from kayo.core.refusals import Refusal
from kayo.games.hero.data.catalogue import POWERS_BY_NAME
from kayo.games.hero.rules.character.characteristics import PERSONAL, abbreviation
from kayo.games.hero.rules.character.skills import KNOWN_SKILLS
from kayo.games.hero.rules.combat.maneuvers import MANEUVERS, MARTIAL
from kayo.games.hero.rules.combat.ruled_maneuvers import added_maneuvers
from kayo.games.hero.rules.state import Character
from kayo.text.quoting import as_word
from kayo.text.spelling import exact, fold


def misnamed_skill(who: Character, subject: str) -> Refusal | None:
    """A skill that is on his sheet stays one, whatever it is called."""
    sheet = who.sheet
    known = [*sheet.skills, *sheet.limited_levels, *KNOWN_SKILLS, *MARTIAL]
    if subject in known:
        return None
    reason = _what_it_is(who, re.sub(r"(-\d\w*)+$", "", subject))
    return Refusal(reason, firm=True) if reason else None


def _what_it_is(who: Character, name: str) -> str:
    for key, characteristic in PERSONAL.items():
        if exact(name, (key, characteristic.title)):
            return f"{abbreviation(key)} is not a skill; `buy {key}=N` raises it."
    if own := exact(name, [it.name for it in who.sheet.powers if it.section]):
        return f"{own} is a power of {who.name}'s, not a skill; `buy {as_word(own)}=N` raises it."
    maneuvers = [
        *MANEUVERS,
        *who.sheet.maneuvers,
        *(it.id for it in added_maneuvers(who.own_rules)),
    ]
    if maneuver := exact(name, maneuvers):
        return f"{maneuver} is a maneuver, not a skill."
    row = POWERS_BY_NAME.get(fold(name))
    if row is None:
        return ""
    if row.section == "disadvantage":
        return f"{row.title} is a disadvantage, not a skill; the GM can `give` it."
    kind = "talent" if row.section == "talent" else "power"
    return f"{row.title} is a {kind}, not a skill; `buy {kind} {row.id}` buys it, with any amount."

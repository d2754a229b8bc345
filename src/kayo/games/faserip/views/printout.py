"""A FASERIP sheet for the table: the roll that each colour takes, and what it then does."""

from collections.abc import Iterator

from kayo.core.state import Character as AnyCharacter
from kayo.core.state import State as AnyState
from kayo.core.trace import SILENT
from kayo.games.faserip.data.catalogue import AFFLICT
from kayo.games.faserip.rules.character.sheet import JUDO, Sheet
from kayo.games.faserip.rules.character.talents import knows_judo
from kayo.games.faserip.rules.combat import defences
from kayo.games.faserip.rules.combat.columns import (
    CHARGING,
    CHECKS,
    DEFENCES,
    ESCAPE,
    WRESTLING,
)
from kayo.games.faserip.rules.combat.legality import BARE_HANDED
from kayo.games.faserip.rules.combat.swing import USE, Swing, declared_swing, full_damage, prepare
from kayo.games.faserip.rules.house_rules import Switches
from kayo.games.faserip.rules.ranks import RANKS, rank_of
from kayo.games.faserip.rules.state import Action, Character, State, new_standing
from kayo.games.faserip.views import sheet_tables
from kayo.games.printouts import Printout, Tally
from kayo.text.sections import Section

Row = tuple[object, ...]
_COLORS = ("White", "Green", "Yellow", "Red")


def printout(sheet: Sheet, switches: Switches) -> Printout:
    abilities, totals, *lists = sheet_tables.card(sheet, switches)
    state: State = AnyState(switches)
    who = AnyCharacter("", "", True, "", sheet, new_standing(sheet), own_rules=switches.own_rules)
    state.cast[who.name] = who
    tallies = [Tally(*each) for each in sheet_tables.tallies(sheet, switches).items()]
    attacks = Section("Attacks", ("Rank", "Damage", *_COLORS), list(_attacks(state, who)), "  r")
    others = Section("Defences and checks", ("Rank", *_COLORS), list(_defences(state, who)))
    return Printout(abilities, [totals], tallies, [attacks, others, *lists])


def _results(rank: int, effects: tuple[str, ...]) -> list[str]:
    """Each colour's result, after the lowest roll that gives it."""
    white, *others = effects
    return [
        white,
        *(f"{roll}: {it}" for roll, it in zip(RANKS[rank].from_roll, others, strict=True)),
    ]


def _attacks(state: State, who: Character) -> Iterator[Row]:
    """Against a foe with no powers, and at no range."""
    foe = AnyCharacter("foe", "", False, "", Sheet(who.sheet.abilities), new_standing(who.sheet))
    powers = [it for it in who.sheet.powers.values() if it.column or it.row.roll]
    actions = [Action(it.column or USE, power=it.name) for it in powers]
    for action in [*actions, *(Action(it, areas=1) for it in BARE_HANDED)]:
        swing = declared_swing(who, action)
        rank = prepare(state, swing, foe, SILENT).rank
        title = action.power or swing.column.id.replace("-", " ").capitalize()
        title += ", 1 area" if swing.column.reach == CHARGING else ""
        yield title, RANKS[rank].name, _damage(state, swing), *_results(rank, swing.column.effects)


def _damage(state: State, swing: Swing) -> str:
    afflicts = swing.power is not None and swing.power.mechanism == AFFLICT
    if afflicts or swing.column.reach == WRESTLING:
        return ""
    return str(full_damage(state, swing))


def _defences(state: State, who: Character) -> Iterator[Row]:
    for column in [*DEFENCES.values(), ESCAPE]:
        rank = defences.column_rank(state, who, column, 0, SILENT)
        yield column.id.title(), RANKS[rank].name, *_results(rank, column.effects)
    if state.switches.judo and knows_judo(who):
        rank = defences.judo_column(state, who, 0, SILENT)
        throws = ("fails", "throws the weaker", "throws an equal", "throws one a rank stronger")
        yield JUDO.title(), RANKS[rank].name, *_results(rank, throws)
    for column in CHECKS.values():
        rank = rank_of(who.sheet.abilities[column.ability])
        yield f"{column.id.title()} check", RANKS[rank].name, *_results(rank, column.effects)

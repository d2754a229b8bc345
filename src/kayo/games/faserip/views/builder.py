"""Making a FASERIP character, a rank at a time. The game has no points, so the GM is the budget."""

from dataclasses import replace

from kayo.games.base import Builder, Trait
from kayo.games.faserip.files.sheet import FASERIP_SHEETS
from kayo.games.faserip.rules.character.sheet import ABILITIES, Sheet, magic_number
from kayo.games.faserip.rules.house_rules import Switches
from kayo.games.faserip.rules.rank_names import name_rank, spell_rank
from kayo.games.faserip.rules.ranks import RANKS, SHIFT_Z, rank_of, shifted
from kayo.games.faserip.views import parts

_RANKS = tuple(spell_rank(rank.standard) for rank in RANKS[: SHIFT_Z + 1])


def _rank(key: str, number: int) -> Trait:
    return Trait(key, key.title(), spell_rank(number), name_rank(number), choices=_RANKS)


def _traits(sheet: Sheet, switches: Switches) -> list[Trait]:
    in_force = magic_number(sheet)
    magic = _rank("magic", in_force or 0)
    if sheet.magic is None:
        detail = "he casts no spells" if in_force is None else f"{magic.detail}, as his best spell"
        magic = replace(magic, value="", detail=detail)
    resources = _rank("resources", sheet.resources or 0)
    if sheet.resources is None:
        resources = replace(resources, value="", detail="")
    popularity = "" if sheet.popularity is None else str(sheet.popularity)
    return [
        *(_rank(key, sheet.abilities[key]) for key in ABILITIES),
        replace(magic, blank="Best spell"),
        replace(resources, blank="None"),
        Trait("popularity", "Popularity", popularity, blank="None"),
    ]


def _raised(sheet: Sheet, key: str, steps: int) -> str:
    if key == "popularity":
        return str((sheet.popularity or 0) + steps)
    numbers = sheet.abilities | {"magic": magic_number(sheet), "resources": sheet.resources}
    return spell_rank(RANKS[shifted(rank_of(numbers[key] or 0), steps)].standard)


def _cleared(sheet: Sheet, key: str) -> Sheet:
    return replace(
        sheet,
        magic=None if key == "magic" else sheet.magic,
        resources=None if key == "resources" else sheet.resources,
        popularity=None if key == "popularity" else sheet.popularity,
    )


BUILDER = Builder(
    blank="ty ty ty ty ty ty ty",
    traits=_traits,
    raised=_raised,
    parts=parts.parts,
    fields=parts.fields,
    items=parts.items,
    remarks=lambda sheet, switches: FASERIP_SHEETS.doubts(sheet),
    cleared=_cleared,
)

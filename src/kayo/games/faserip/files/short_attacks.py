"""An attack as one word, such as the `ex/energy` of `npc Agent ... blaster=ex/energy`."""

from kayo.games.faserip.rules.character.sheet import GUN, POWER, WEAPON
from kayo.text.words import one_of, read_value

_KINDS = {
    "shoot": GUN,
    **dict.fromkeys(("blunt", "edged", "throw-blunt", "throw-edged"), WEAPON),
    **dict.fromkeys(("energy", "force"), POWER),
}


def short_attack(key: str, value: str) -> tuple[str, str] | None:
    rank, slash, typed = value.partition("/")
    if not (rank and slash):
        return None
    column = read_value(f"The column after {rank}/", typed, one_of(_KINDS))
    kind = _KINDS[column]
    return kind, f'{"rank" if kind == POWER else "damage"}="{rank}" column={column}'

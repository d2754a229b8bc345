"""Hero's rules for a map, as the table reaches them."""

from kayo.core.geometry.cells import cell_named
from kayo.core.geometry.hexes import HEXES
from kayo.games.hero.data.materials import MATERIAL_ID, MATERIALS
from kayo.games.hero.rules.character.condition import maneuver_of
from kayo.games.hero.rules.character.lasting import PLACED_WALL, PLACED_ZONE
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.editions import EDITIONS
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.positions import figures, measuring
from kayo.games.hero.rules.positions.aiming.measured import measured, threatened
from kayo.games.hero.rules.positions.aiming.reaching import has_line_of_sight
from kayo.games.hero.rules.positions.aiming.regions import cells_of_wall, cells_of_zone, on_the_map
from kayo.games.hero.rules.positions.aiming.zone_members import note_placing
from kayo.games.hero.rules.state import Action, Character, Clock, Standing, State
from kayo.games.hero.rules.travel import overlay
from kayo.games.maps import Aim, MapRules, Reach, Zone
from kayo.text.spelling import exact
from kayo.text.words import one_of


def _material(value: object) -> str:
    return MATERIAL_ID[exact(str(value), MATERIAL_ID) or one_of(MATERIALS)(value)]


def _unseen(state: State) -> set[str]:
    return {name for name in state.places if figures.is_unseen(state.cast[name])}


def _reach(state: State, who: Character) -> Reach:
    return Reach(*overlay.half_and_full(state, who))


def _placed(state: State, who: Character) -> None:
    figures.placed(state, who)
    note_placing(state, who)


def _aim(state: State, action: Action) -> Aim | None:
    who = state.cast[action.actor]
    if not action.at or not maneuver_of(who, action.verb).attack:
        return None
    action = measured(state, action)
    if action.measures is None or not action.measures.is_at_a_place():
        return None
    is_an_area = action.measures.region is not None
    return Aim(threatened(state, action) if is_an_area else [cell_named(action.at)], action.targets)


def _zones(state: State) -> list[Zone]:
    """An NPC's are named for their kind. An image of his would be given away, and is left out."""
    found = []
    for effect in [*on_the_map(state, PLACED_ZONE), *on_the_map(state, PLACED_WALL)]:
        maker = state.cast[effect.source]
        attack = maker.sheet.attacks.get(effect.power)
        kind = "" if attack is None else attack.kind
        if effect.kind == PLACED_WALL:
            title, cells = "wall", cells_of_wall(effect)
        else:
            title, cells = (
                "Darkness" if kind == "darkness" else "area",
                cells_of_zone(state, effect),
            )
        if maker.pc or kind != "images":
            found.append(Zone(effect.name if maker.pc else title, maker.name, cells))
    return found


def _spoken(distance: int, edition: str) -> str:
    return EDITIONS[edition].spoken(distance)


MAP_RULES = MapRules[Switches, Sheet, Standing, Clock, Action](
    grid=HEXES.id,
    one_to_a_cell=True,
    material=_material,
    materials=tuple(MATERIALS),
    distance=measuring.distance,
    in_sight=has_line_of_sight,
    spoken_distance=_spoken,
    unit=lambda edition: "inches" if EDITIONS[edition].hex == 1 else "metres",
    spoken_height=_spoken,
    unseen=_unseen,
    reach=_reach,
    placed=_placed,
    aim=_aim,
    zones=_zones,
)

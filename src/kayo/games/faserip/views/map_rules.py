"""FASERIP's rules for a map, as the table reaches them."""

from kayo.core.geometry.areas import AREAS
from kayo.core.geometry.battle_map import LONGEST_SIDE
from kayo.core.state import map_of
from kayo.games.faserip.data.catalogue import MATERIALS
from kayo.games.faserip.rules.character.sheet import Sheet
from kayo.games.faserip.rules.combat.swing import declared_swing, power_in_use
from kayo.games.faserip.rules.house_rules import Switches
from kayo.games.faserip.rules.positions import figures, measuring, moving, reaching
from kayo.games.faserip.rules.positions.ranging import place_aimed_at
from kayo.games.faserip.rules.powers.reach import range_of
from kayo.games.faserip.rules.powers.traits import FILLS_ITS_RANGE
from kayo.games.faserip.rules.rank_names import material_number, spell_rank
from kayo.games.faserip.rules.state import Action, Clock, Standing, State
from kayo.games.maps import Aim, MapRules, Reach, place_refusal
from kayo.text.spelling import exact


def _material(value: object) -> str:
    return exact(str(value), MATERIALS) or spell_rank(material_number(value))


def _unseen(state: State) -> set[str]:
    return {name for name in state.places if figures.is_unseen(state, state.cast[name])}


def _aim(state: State, action: Action) -> Aim | None:
    who = state.cast[action.actor]
    if not action.at or place_refusal(state, [who.name], [action.at]) is not None:
        return None
    struck, power = place_aimed_at(state, action, ""), power_in_use(who, action)
    assert struck is not None
    if power is None or not power.is_area:
        there = [name for name, place in state.places.items() if place == struck]
        return Aim([struck.cell], there if power is not None else [])
    cells = [struck.cell]
    if power.has(FILLS_ITS_RANGE):
        near = AREAS.within(state.places[who.name].cell, min(LONGEST_SIDE, range_of(power.number)))
        cells = list(filter(map_of(state).has, near))
    return Aim(cells, reaching.caught_by(state, declared_swing(who, action), struck))


MAP_RULES = MapRules[Switches, Sheet, Standing, Clock, Action](
    grid=AREAS.id,
    one_to_a_cell=False,
    material=_material,
    materials=tuple(MATERIALS),
    distance=measuring.distance,
    in_sight=measuring.in_sight,
    unit=lambda edition: "areas",
    spoken_distance=lambda areas, edition: figures.counted(areas, "area"),
    spoken_height=lambda floors, edition: figures.counted(floors, "floor"),
    unseen=_unseen,
    reach=lambda state, who: Reach(*moving.reach(state, who)),
    aim=_aim,
    placed=figures.placed,
)

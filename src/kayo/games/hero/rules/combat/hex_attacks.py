"""An attack on a hex of the map: an area, which may scatter, or a blow at a wall."""

from kayo.core.effects import Effect
from kayo.core.geometry.cells import cell_name
from kayo.games.hero.rules.combat.blows import announce_area, land_area
from kayo.games.hero.rules.combat.preparation import dice_after_the_roll, new_blow, prepare
from kayo.games.hero.rules.combat.swing import EffectRoll, Swing
from kayo.games.hero.rules.combat.to_hit import (
    activates,
    attack_roll,
    is_made_on_the_spot,
    judge,
    missed_by,
)
from kayo.games.hero.rules.damage.effect_dice import body_at, roll_effect
from kayo.games.hero.rules.dice_pools import Pool
from kayo.games.hero.rules.positions.aiming.catching import as_it_lands, scattered, walls_exposed
from kayo.games.hero.rules.positions.aiming.measures import THE_HEX, Measures, Region
from kayo.games.hero.rules.positions.aiming.zone_keeping import place_wall, place_zone
from kayo.games.hero.rules.protection.wall_building import batter_wall
from kayo.games.hero.rules.protection.walls import barrier_defence, blocks
from kayo.games.hero.rules.rolls import ONE_DIE
from kayo.games.hero.rules.state import Blow, Play
from kayo.games.hero.rules.upkeep.attacking import keep_running


def roll_at_the_hex(play: Play, swing: Swing, blow: Blow) -> int | None:
    """Returns how many hexes off it lands, or None if the power fails to work."""
    if not activates(play, swing):
        return None
    if is_made_on_the_spot(swing):
        blow.hit, blow.margin = True, 1
        return 0
    judge(blow, attack_roll(play, swing, blow))
    half_the_range = swing.attacker.sheet.rules().hexes(swing.action.distance) // 2
    return 0 if blow.hit else min(missed_by(blow), half_the_range)


def attack_hex(play: Play, swing: Swing, measures: Measures) -> None:
    who = swing.attacker
    if measures.struck_wall is not None:
        play.trace.tell("attacks-wall", who.name, _title_of(measures.struck_wall), swing.title())
    else:
        announce_area(play, swing)
    # No target changes the roll at a hex, so he stands in for one.
    prepared = prepare(swing, who, play.switches, play.trace)
    blow = new_blow(prepared)
    blow.target = THE_HEX
    play.outcome.blows.append(blow)
    off = roll_at_the_hex(play, swing, blow)
    region = measures.region
    pool = dice_after_the_roll(swing, blow, prepared.pool, play.switches, play.trace)
    if off is None:
        swing.action.targets = []
    elif region is not None:
        region = _land(play, swing, blow, region, off)
        swing.action = as_it_lands(play.state, swing, region)
        _fill(play, swing, blow, region, pool)
    elif measures.struck_wall is not None:
        play.trace.tell("hit" if blow.hit else "miss", who.name)
        if blow.hit:
            body = body_at(swing, roll_effect(play, swing, pool), 0)
            batter_wall(play, swing, measures.struck_wall, body)


def _title_of(wall: Effect) -> str:
    """The name of the power that made it is its maker's secret."""
    return "the wall" if wall.source else wall.name


def _land(play: Play, swing: Swing, blow: Blow, region: Region, off: int) -> Region:
    name = swing.attacker.name
    if off:
        region = scattered(play.state, region, off, play.dice.total("scatter", name, ONE_DIE))
    play.outcome.landed = cell_name(region.centre.cell)
    if is_made_on_the_spot(swing):
        return region
    play.trace.tell("area-lands" if blow.hit else "scatters", name, play.outcome.landed)
    return region


def _fill(play: Play, swing: Swing, blow: Blow, region: Region, pool: Pool) -> None:
    cast, names = play.state.cast, swing.action.targets
    walls = walls_exposed(play.state, swing, region) if swing.breaks_walls() else []
    walls = [(wall, away) for wall, away in walls if blocks(wall, swing.attack)]
    if names or walls or swing.builds_a_wall():
        alone = cast[names[0]] if len(names) == 1 and not walls else None
        rolled = roll_effect(play, swing, pool, alone)
        if swing.builds_a_wall():
            place_wall(play, swing, region, rolled)
        _batter_walls(play, swing, walls, rolled)
        land_area(play, swing, blow, pool, rolled)
    # The blow at the hex stays on record unless a player can see another in its place.
    if any(not cast[name].hidden for name in names):
        play.outcome.blows.remove(blow)
    place_zone(play, swing, region)
    keep_running(play, swing)


def _batter_walls(
    play: Play, swing: Swing, walls: list[tuple[Effect, int]], rolled: EffectRoll
) -> None:
    """Those that it cannot even crack go untold, since a large area may touch dozens."""
    for wall, away in walls:
        body = body_at(swing, rolled, away)
        if body > barrier_defence(wall, swing.attack):
            batter_wall(play, swing, wall, body)
        swing.walls_hit.append(wall)

"""Hero's gauges and its order of action, as the web table draws them."""

from kayo.core.json_data import Json
from kayo.games.controls import (
    Controls,
    Gauge,
)
from kayo.games.hero.files.sheet import HERO_SHEETS
from kayo.games.hero.views.state import characteristic_shown, other_changes, spent_charges
from kayo.games.hero.views.track import track


def _gauges(shown: Json) -> list[Gauge]:
    keys = [key for key in ("stun", "body", "end") if key in shown]
    return [Gauge(key, key.upper(), shown[key], shown[f"max_{key}"]) for key in keys]


def _figures(shown: Json) -> dict[str, object]:
    figures: dict[str, object] = {}
    if "sheet" in shown:
        figures["DCV"] = shown["dcv"]
        figures |= {key.upper(): characteristic_shown(shown, key) for key in ("dex", "spd")}
        figures |= spent_charges(shown) | other_changes(shown)
    if shown["maneuver"] not in (None, "strike", "recover"):
        figures["Using"] = shown["maneuver"]
    return figures | ({"Recovers": shown["recovers"]} if "recovers" in shown else {})


CONTROLS = Controls(
    track=track,
    out_of_turn="abort",
    gauges=_gauges,
    figures=_figures,
    reward=HERO_SHEETS.reward,
    reward_title=HERO_SHEETS.reward_title,
    care="",
    pitches={
        "superheroic": "Champions, with knockback and pushing. In the sample, heroes face a "
        "villain and six agents.",
        "heroic": "Swords and armor, with hit locations. In the sample, heroes face a toll "
        "keeper and two cutpurses.",
    },
    other_dice="kb=7 act=12",
    opening_die="",
)

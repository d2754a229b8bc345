"""Hero's gauges and its order of action, as the web table draws them."""

from kayo.core.json_data import Json
from kayo.games.controls import HOLD_LAPSES, YOUR_TURN, Controls, Gauge, WayBack
from kayo.games.hero.files.sheet import HERO_SHEETS
from kayo.games.hero.rules.powers.forms.multiform import present_form
from kayo.games.hero.rules.state import Character
from kayo.games.hero.rules.upkeep.extra_time import preparation
from kayo.games.hero.views.state import (
    characteristic_shown,
    how_often,
    other_changes,
    spent_charges,
)
from kayo.games.hero.views.track import track

_OF_THREE_DICE = (
    "hit", "loc", "act", "block", "ego", "con", "wound", "teacher-roll", "teamwork", "danger",
    "rage", "breakout", "per", "forced",
)  # fmt: skip
_LEVEL_USES = {"ocv": "OCV", "dcv": "DCV", "armor": "own armor", "weaken": "against armor"}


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
        figures["Using"] = shown["maneuver"].replace("-", " ").title()
    return figures | ({"Recovers": how_often(shown["recovers"])} if "recovers" in shown else {})


def _levels(who: Character) -> dict[str, object]:
    spread = [f"{count} {_LEVEL_USES.get(use, use)}" for use, count in who.standing.levels.items()]
    return {"Levels": ", ".join(spread)} if spread else {}


def _ways_back(who: Character) -> list[WayBack]:
    ways = []
    if busy := preparation(who):
        ways.append(WayBack("abandon", "Abandon", f"readying {busy.subject}"))
    if form := present_form(who):
        ways.append(WayBack("change", "Change back", f"in the form of {form.text}"))
    return ways


def _your_turn(clock: Json, name: str) -> str:
    if name != clock.get("up"):
        return "You have the rest of your held action."
    if clock["last_call"]:
        return HOLD_LAPSES
    return "You have a half Phase left." if clock["half_phase"] else YOUR_TURN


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
    remedies={
        "stunned": "recover",
        "grabbed": "escape",
        "entangled": "escape",
        "prone": "stand",
        "disarmed": "pick-up",
    },
    first_aid={"dying": "paramedics", "bleeding": "paramedics"},
    added_dice=dict.fromkeys(_OF_THREE_DICE, 3) | {"roll": 0, "kb": 0},
    ways_back=_ways_back,
    your_turn=_your_turn,
    choices=_levels,
    opening_die="",
)

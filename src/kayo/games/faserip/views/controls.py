"""FASERIP's gauges and its order of action, as the web table draws them."""

from kayo.core.json_data import Json
from kayo.games.controls import (
    DONE,
    DOWN,
    HOLD_LAPSES,
    HOLDING,
    JOINING,
    UP,
    YOUR_TURN,
    Controls,
    Gauge,
    acting,
    stop,
)
from kayo.games.faserip.files.sheet import FASERIP_SHEETS
from kayo.games.faserip.rules.character.condition import incapacity
from kayo.games.faserip.rules.state import Character, State
from kayo.games.faserip.rules.turns.rounds import up_now
from kayo.games.faserip.views.state import kept_on
from kayo.games.restricted import Restricted, seen_with
from kayo.games.views import now_and_usual


def _how(who: Character, up: list[str], joining: list[str]) -> str:
    if who.name in joining:
        return JOINING
    if who.standing.holding:
        return HOLDING
    if incapacity(who):
        return DOWN
    return UP if who.name in up else DONE if who.standing.acted else ""


def _track(state: State) -> list[Restricted]:
    clock, up = state.clock, up_now(state)
    assert clock is not None
    sides: dict[str, list[Character]] = {}
    for name in [*clock.entered, *clock.joining]:
        sides.setdefault(state.cast[name].side, []).append(state.cast[name])
    over = [side for side in sides if side not in clock.order]
    return [
        seen_with(
            [who.name for who in sides[side]],
            stop(
                side,
                now=[side] == clock.order[:1],
                past=side in over,
                acts=[
                    acting(who, _how(who, up, clock.joining), public=True) for who in sides[side]
                ],
            ),
        )
        for side in (*over, *clock.order)
        if side in sides
    ]


def _gauges(shown: Json) -> list[Gauge]:
    titles = {"health": "Health", "karma": "Karma", "mystic": "Mystic"}
    return [
        Gauge(key, title, shown[key], 0 if key == "karma" else shown["sheet"][key])
        for key, title in titles.items()
        if shown.get(key) is not None
    ]


def _figures(shown: Json) -> dict[str, object]:
    endurance = None
    if "endurance" in shown:
        endurance = now_and_usual(shown["endurance"], shown["sheet"]["endurance"])
    figures = {
        "Endurance": endurance,
        "Using": shown["defence"],
        "Sustaining": ", ".join(kept_on(shown)) or None,
    }
    return {title: figure for title, figure in figures.items() if figure is not None}


CONTROLS = Controls(
    track=_track,
    gauges=_gauges,
    figures=_figures,
    reward=FASERIP_SHEETS.reward,
    reward_title=FASERIP_SHEETS.reward_title,
    care="Under a doctor's care",
    pitches={
        "house": "Ranks, colours and Karma, with Mystic Health and guns that kick. In the "
        "sample, a mage and a judoka face gunmen."
    },
    remedies={"held": "escape", "partial-hold": "escape", "disarmed": "ready", "dying": "hang-on"},
    first_aid={"dying": "aid"},
    opening_die="init",
    your_turn=lambda clock, name: HOLD_LAPSES if clock["last_call"] else YOUR_TURN,
)

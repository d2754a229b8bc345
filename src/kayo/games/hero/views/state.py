"""Hero play as JSON, and the lines of the screens that are made from it."""

from collections.abc import Sequence
from dataclasses import replace

from kayo.core.effects import SWITCHED, Effect, effect_json
from kayo.core.json_data import Json
from kayo.core.trace import GM_ONLY, SILENT
from kayo.games.gm_effects import unless_secret
from kayo.games.hero.rules.character.characteristics import (
    COMBAT_VALUES,
    VEHICLE,
    abbreviation,
    combat_value,
)
from kayo.games.hero.rules.character.condition import (
    band_of,
    conditions,
    current,
    current_cv,
    is_dead,
    is_on,
    is_out,
    max_stun,
    power,
    recovery_interval,
)
from kayo.games.hero.rules.character.lasting import effects_in_force
from kayo.games.hero.rules.character.sheet import MOVEMENT_POWERS, Sheet, characteristics_cost
from kayo.games.hero.rules.combat.combat_value import dcv, vehicle_dcv
from kayo.games.hero.rules.combat.ruled_maneuvers import as_ruled
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.powers.forms.multiform import present_form
from kayo.games.hero.rules.powers.mental.breakout import holds_on, is_between_npcs
from kayo.games.hero.rules.state import Blow, Character, Outcome, State
from kayo.games.hero.rules.turns.simple_actions import roll_for
from kayo.games.hero.rules.turns.time_chart import PHASES
from kayo.games.hero.rules.upkeep.gates.charges import all_charges, charges_left
from kayo.games.hero.rules.upkeep.reserves import end_left, reserves_of
from kayo.games.hero.views.effect_notes import anonymous_name, effect_note
from kayo.games.restricted import Restricted, health_word, latest, owner_of, restricted_to, seen
from kayo.games.views import now_and_usual

STATUS_HEADINGS = ("STUN", "BODY", "END", "DCV", "DEX", "SPD")
_POOLS = ("stun", "body", "end")


def sheet_json(sheet: Sheet, switches: Switches) -> Json:
    values = sheet.values
    shown = {key: values[key] for key in sheet.template()}
    for key, source in COMBAT_VALUES.items():
        if key not in values and source in values:
            shown[key] = combat_value(values[source])
    if sheet.kind == VEHICLE:
        shown["dcv"] = vehicle_dcv(shown["dcv"], sheet)
    return shown | {
        **{way: sheet.power(way) for way in MOVEMENT_POWERS},
        "phases": list(PHASES[values.get("spd", 0)]),
        "cost": characteristics_cost(sheet, switches),
        "skills": {name: skill.roll for name, skill in sheet.skills.items()},
        "maneuvers": {
            name: as_ruled(switches.own_rules, it).cost for name, it in sheet.maneuvers.items()
        },
    }


def _now_json(who: Character) -> Json:
    """The sheet's numbers as they stand, after powers and adjustments."""
    return {
        **{key: current(who, key) for key in who.sheet.template()},
        **{key: current_cv(who, key) for key in COMBAT_VALUES},
        **{way: power(who, way) for way in MOVEMENT_POWERS},
        "phases": list(PHASES[current(who, "spd")]),
        "skills": {name: roll_for(who, name) for name in who.sheet.skills},
    }


def _source_json(effect: Effect, state: State) -> Restricted | None:
    if not effect.source:
        return None
    # Nothing records whether a character was hidden when he was removed, so he may have been.
    if effect.source not in state.cast:
        return Restricted(GM_ONLY, effect.source)
    return seen(effect.source)


def _with_charges(sheet: Sheet) -> list[str]:
    return [name for name in sheet.limited if all_charges(sheet, name)]


def _effect_json(effect: Effect, who: Character, state: State) -> Json:
    source = _source_json(effect, state)
    shown, note = effect_json(effect, source), effect_note(effect, who, state)
    if source is not None and effect.source != who.name:
        # Whoever may not know its source may not know what he calls his power.
        shown["name"] = replace(source, value=effect.name, otherwise=anonymous_name(effect))
    return shown | {"note": note} if note else shown


def _conditions_json(who: Character, state: State) -> list[str | Restricted]:
    """Only the GM knows that one NPC is controlled or deluded by another."""
    known = [it.kind for it in holds_on(who) if not is_between_npcs(state, who, it.source)]
    secret = [it.kind for it in holds_on(who) if it.kind not in known]
    return [Restricted(who.name, it) if it in secret else it for it in conditions(who)]


def character_json(who: Character, state: State) -> Json:
    standing, switches = who.standing, state.switches
    full_stun, full_body = max_stun(who, switches), current(who, "body")
    numbers = restricted_to(
        who.name,
        stun=standing.stun,
        body=standing.body,
        end=standing.end,
        max_stun=full_stun,
        max_body=full_body,
        max_end=current(who, "end"),
        dcv=dcv(who, switches, SILENT),
        xp=standing.xp,
        powers={name: is_on(who, name) for name in who.sheet.switchable},
        sheet=sheet_json(who.sheet, switches),
        now=_now_json(who),
        effects=[
            unless_secret(each, _effect_json(each, who, state)) for each in effects_in_force(who)
        ],
        charges={name: charges_left(who, name) for name in _with_charges(who.sheet)},
        max_charges={name: all_charges(who.sheet, name) for name in _with_charges(who.sheet)},
        reserves={it.name: end_left(who, it) for it in reserves_of(who.sheet)},
        max_reserves={it.name: it.levels() for it in reserves_of(who.sheet)},
        changed=[key for key in who.sheet.template() if current(who, key) != who.sheet.values[key]],
    )
    form = present_form(who)
    if form is not None:
        numbers |= restricted_to(who.name, form=form.text)
    if is_out(who) and not is_dead(who):
        numbers |= restricted_to(
            who.name, recovers=recovery_interval(band_of(who, switches), switches)[0]
        )
    return numbers | {
        "conditions": _conditions_json(who, state),
        "maneuver": standing.maneuver or None,
        "looks": health_word((standing.stun, full_stun), (standing.body, full_body)),
    }


def clock_json(state: State) -> Json:
    clock = state.clock
    assert clock is not None
    up = clock.up or clock.last_call
    halves = state.cast[clock.up].standing.halves if clock.up else 0
    return {
        "turn": clock.turn,
        "segment": clock.segment,
        "up": seen(up) if up else None,
        "to_act": [seen(name) for name in (up, clock.interrupter) if name],
        "half_phase": Restricted(up, halves == 1, public=True),
        "last_call": Restricted(up, bool(clock.last_call), public=True),
        "then": Restricted(GM_ONLY, list(clock.queue)),
        "fighting": [seen(name) for name in (*clock.speeds, *clock.joining)],
    }


def moment(clock: Json) -> tuple[str, str, str]:
    when, up = f"Turn {clock['turn']}, Segment {clock['segment']}", clock.get("up", "the GM")
    if up is None:
        return when, "nobody can act.", "`next` runs another Turn, and `end` stops the fight."
    if clock.get("last_call"):
        return when, f"{up}'s held action is about to lapse.", "Use it now, or `next`."
    return when, f"{up} {'has a half Phase left' if clock.get('half_phase') else 'is up'}.", ""


def prompt(clock: Json) -> str:
    return f"Turn {clock['turn']} Seg {clock['segment']} {clock.get('up') or ''}".strip()


def result_json(outcomes: Sequence[Outcome]) -> Json:
    """A group's or a chain's blows are listed together, and its END is added up."""
    return {
        **restricted_to(
            owner_of(outcomes),
            end=sum(outcome.end for outcome in outcomes),
            pushed=sum(outcome.pushed for outcome in outcomes),
            **{key: latest(outcomes, key) for key in ("time", "needs", "success")},
            moved=_moved(outcomes),
        ),
        **_landed(outcomes),
        "attacks": [
            Restricted(blow.target, _blow_json(blow), public=True)
            for outcome in outcomes
            for blow in outcome.blows
        ],
    }


def _landed(outcomes: Sequence[Outcome]) -> Json:
    """Where a hidden character's area lands could tell where he is."""
    last = next((it for it in reversed(outcomes) if it.landed is not None), None)
    return {"landed": None if last is None else Restricted(last.actor, last.landed, public=True)}


def _moved(outcomes: Sequence[Outcome]) -> int | None:
    spent = [outcome.moved for outcome in outcomes if outcome.moved is not None]
    return sum(spent) if spent else None


def _blow_json(blow: Blow) -> Json:
    aimer = GM_ONLY if blow.is_blind else blow.attacker
    return {
        "attacker": seen(blow.attacker),
        "target": blow.target or None,
        **restricted_to(aimer, ocv=blow.ocv, dc=blow.dc),
        **restricted_to(blow.target, dcv=blow.dcv, stun=blow.stun, body=blow.body),
        **restricted_to(blow.target, effect=blow.effect, success=blow.success),
        "dcv_hit": Restricted(GM_ONLY, blow.dcv_hit) if blow.is_blind else blow.dcv_hit,
        "hit": blow.hit,
        "blocked": blow.blocked,
        "location": blow.location,
        "knockback": blow.knockback,
    }


def characteristic_shown(shown: Json, key: str) -> str:
    return now_and_usual(shown["now"][key], shown["sheet"][key])


def spent_charges(shown: Json) -> dict[str, str]:
    return {
        f"{name} charges": now_and_usual(left, shown["max_charges"][name])
        for name, left in shown["charges"].items()
        if left != shown["max_charges"][name]
    }


def other_changes(shown: Json) -> dict[str, str]:
    """What differs from his sheet, but for DEX and SPD, which are always shown, and what is on."""
    changes = {"form": shown["form"]} if "form" in shown else {}
    for key in shown["changed"]:
        if key in _POOLS:
            changes[f"max {key.upper()}"] = characteristic_shown(shown, key)
        elif key not in ("dex", "spd"):
            title = f"base {key.upper()}" if key == "dcv" else abbreviation(key)
            changes[title] = characteristic_shown(shown, key)
    for name, left in shown["reserves"].items():
        if left != shown["max_reserves"][name]:
            changes[f"{name} END"] = now_and_usual(left, shown["max_reserves"][name])
    switched_on = [effect["name"] for effect in shown["effects"] if effect["ends"] == SWITCHED]
    return changes | ({"on:": ", ".join(switched_on)} if switched_on else {})


def how_often(interval: str) -> str:
    """From the name of a step on the time chart, or `gm`."""
    if interval == "gm":
        return "when the GM says"
    step = interval.removeprefix("1 ")
    return f"every {step.title() if step in ('segment', 'phase', 'turn') else step}"


def status_cells(shown: Json) -> list[str]:
    notes = list(shown["conditions"])
    if "dead" in notes:
        notes = ["dead"]
    elif "out" in notes:
        notes = [note for note in notes if note not in ("prone", "stunned")]
    elif shown["maneuver"] not in (None, "strike", "recover"):
        notes.append(f"({shown['maneuver']})")
    if "stun" not in shown:
        return [""] * len(STATUS_HEADINGS) + [", ".join([shown["looks"], *notes])]
    if "recovers" in shown:
        notes.append(f"Recovers {how_often(shown['recovers'])}")
    notes += [f"{title} {numbers}" for title, numbers in other_changes(shown).items()]
    pools = [f"{shown[key]}/{shown[f'max_{key}']}" for key in _POOLS]
    numbers = [shown["dcv"], characteristic_shown(shown, "dex"), characteristic_shown(shown, "spd")]
    return [*pools, *map(str, numbers), ", ".join(notes)]

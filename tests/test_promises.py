"""What `docs/compatibility.md` promises is listed in promised.txt, to which lines are only added.

Run this file to add today's new names to the list.
"""

from argparse import _SubParsersAction
from dataclasses import MISSING, fields
from pathlib import Path
from string import Formatter

import kayo
from kayo.cli.app import _parser
from kayo.core import actions
from kayo.core.answers import Question, Roll, Typed
from kayo.core.dice import Offer, OfferedReaction
from kayo.core.trace import Row
from kayo.games.faserip.files import format_1 as faserip_format_1
from kayo.games.hero.data.catalogue import MODIFIERS, POWERS
from kayo.games.hero.files import records as hero_records
from kayo.games.hero.files.format1.names import SKILL_CHARACTERISTICS
from kayo.games.hero.files.reserved_names import RESERVED_NAMES
from kayo.games.hero.rules import state
from kayo.games.hero.rules.character import lasting
from kayo.games.hero.rules.character.characteristics import PERSONAL, TEMPLATES
from kayo.games.hero.rules.combat.maneuvers import MARTIAL
from kayo.games.hero.rules.points.purchases import SECTIONS
from kayo.games.hero.rules.powers.power import ATTACK_KINDS, UNITS
from kayo.games.hero.rules.sums import SUMS
from kayo.games.registry import GAMES
from kayo.mush import commands
from kayo.server import accounts
from kayo.table import campaign
from kayo.table.execution import pending, performing, steps
from kayo.table.execution.interpreter import VERBS
from kayo.table.history import entries
from kayo.table.reports.simulation import Simulation
from kayo.table.views.narration import TABLE_WORDING

PROMISED = Path(__file__).with_name("promised.txt")
STORED = [Question, Roll, Typed, OfferedReaction, Offer, Row, state.Haymaker, state.Precedence]
STORED += [campaign.Seat, campaign.Setup, entries.Played, pending.Pending, steps.Step]
STORED += [accounts.Account]
RELEASED_AS = {OfferedReaction: "Choice"}
# What sheets in format 1 lean on.
FROZEN_TABLES = {
    "hero deeds that no maneuver of one's own can be called": RESERVED_NAMES,
    "hero skills": [f"{name}:{it}" for name, it in SKILL_CHARACTERISTICS.items()],
    "faserip powers known by name": sorted(
        f"{name}:{key}={value}"
        for name, traits in faserip_format_1.KNOWN_POWERS.items()
        for key, value in traits.items()
    ),
}
# The ids that records in format 2 may hold.
STORED_IDS = {
    "hero stored powers": [kind for kind, row in POWERS.items() if row.mechanism],
    "hero stored attack kinds": ATTACK_KINDS,
    "hero stored modifiers": MODIFIERS,
    "hero stored numbers": UNITS,
    "hero stored martial maneuvers": MARTIAL,
    "hero stored purchase sections": SECTIONS,
    "hero stored adjustable characteristics": PERSONAL,
    "hero stored characteristics": [
        f"{edition}/{kind}={','.join(sorted(template))}"
        for edition, templates in TEMPLATES.items()
        for kind, template in templates.items()
    ],
    "hero stored effect kinds": [kind for kind in lasting.KINDS if kind],
    "hero stored sums": SUMS,
}
SCRIPTS = {
    "hero": ["pc A spd=4; npc B; fight", "odds A: strike B", "odds A vs B", "ask B on"],
    "faserip": ["pc A gd gd gd gd gd gd gd; npc B gd gd gd gd gd gd gd; fight init=9,1"],
}
SCRIPTS["hero"] += ["A: strike B hit=3 dmg=12/4 !", "pass", "set B stun=-1"]
SCRIPTS["faserip"] += ["odds A: blunt B", "odds A vs B", "A: blunt B roll=50"]


def paths(value, path):
    if isinstance(value, list):
        return {it for each in value for it in paths(each, f"{path}[]")}
    if not isinstance(value, dict) or path.endswith("distribution"):
        return {path}
    named = {"*" if key in ("A", "B") else key: it for key, it in value.items()}
    return {path} | {it for key, each in named.items() for it in paths(each, f"{path}.{key}")}


def defaults(kind):
    def usual(field):
        return field.default if field.default_factory is MISSING else field.default_factory()

    return " ".join(
        f"{it.name}={'' if usual(it) is MISSING else repr(usual(it))}" for it in fields(kind)
    ).split()


def facts(template):
    texts = [template] if isinstance(template, str) else template
    used = {name for text in texts for _, name, _, _ in Formatter().parse(text) if name}
    return len(used - {"who"})


def of_game(game):
    language, form = game.language, game.sheets
    yield "presets", [*game.house_rules.presets, *game.editions]
    yield "deeds", [*game.verbs.standard, *game.verbs.aliases()]
    yield (
        "options",
        ["secret", *(it for verb in game.verbs.standard.values() for it in verb.options())],
    )
    vocabulary = game.vocabulary()
    yield "own rule sums", vocabulary.sums
    for key, term in vocabulary.conditions.items():
        yield "own rule conditions", [f"{key}={word}" for word in term.words]
    for word, row in vocabulary.rows.items():
        yield "own rule rows", [word, *(f"{word}.{key}" for key in row.keys)]
    yield "dice", language.dice
    yield "set", language.settable
    yield "sheet keys", form.keys
    for name, kind in form.items.items():
        yield f"{name} words", [kind.plural, *kind.words]
    for name, switch in game.house_rules.switches.items():
        chosen = [f"{name}.{it.key}={choice}" for it in switch.options for choice in it.choices]
        yield "rules", [name, *chosen]
    if game.id == "hero":
        frozen = hero_records.FORMAT_1_DEFAULTS.items()
        yield "stored standing", [f"{name}={value!r}" for name, value in frozen]
    for part in ("action", "clock"):
        yield f"stored {part}", defaults(getattr(game.records, part).kind)
    events = (TABLE_WORDING | game.views.wording).items()
    yield "stored events", [f"{name}/{facts(it)}" for name, it in events if name[0] != "#"]
    with kayo.Table(seed=1) as table:
        for line in [f"game {game.id}", *SCRIPTS[game.id]]:
            reply = table.do(line)
            assert reply.ok, reply.text
            yield "json", paths(reply.to_json(), "reply")


def offered():
    """Each name, after the heading that it goes under."""
    (subcommands,) = (it for it in _parser()._actions if isinstance(it, _SubParsersAction))
    groups = [
        ("python", [*kayo.__all__, *(f"simulate.{it.name}" for it in fields(Simulation))]),
        ("verbs", VERBS),
        ("mush", commands.VERBS),
        ("stored steps", performing._PERFORMERS),
        ("stored moments", [actions.BEFORE_THE_ROLL.replace(" ", "_")]),
        ("stored moments", [actions.AFTER_THE_HIT.replace(" ", "_")]),
        *((f"stored {RELEASED_AS.get(kind, kind.__name__)}", defaults(kind)) for kind in STORED),
        *((f"kayo {name}", it._option_string_actions) for name, it in subcommands.choices.items()),
        *((f"{it.id} {title}", names) for it in GAMES.values() for title, names in of_game(it)),
        ("hero stored standing", defaults(state.Standing)),
        ("faserip stored standing", ["health=", "karma="]),
        (
            "faserip stored standing",
            [f"{name}={usual!r}" for name, usual in faserip_format_1.STANDING_DEFAULTS.items()],
        ),
        *FROZEN_TABLES.items(),
        *STORED_IDS.items(),
    ]
    return {(title, name) for title, names in groups for name in names}


def promised():
    lines = (line.partition(": ") for line in PROMISED.read_text(encoding="utf-8").splitlines())
    return {(title, name) for title, _, names in lines for name in names.split()}


def test_nothing_that_was_promised_has_gone():
    assert promised() - offered() == set()


if __name__ == "__main__":
    import textwrap

    new = {}
    for title, name in sorted(offered() - promised()):
        new.setdefault(title, []).append(name)
    with PROMISED.open("a", encoding="utf-8") as listing:
        for title, names in new.items():
            lines = textwrap.wrap(
                " ".join(names), 90, break_on_hyphens=False, break_long_words=False
            )
            listing.writelines(f"{title}: {line}\n" for line in lines)

"""The reference on powers: the rules that they share, and a topic for each row of the catalogue."""

from dataclasses import replace

from kayo.games.faserip.data.catalogue import ABSORB, POWERS, RESIST, PowerRow
from kayo.games.faserip.rules.character.sheet import POWER, new_power
from kayo.games.faserip.rules.combat.attack import LOWERING_A_KILL
from kayo.games.faserip.rules.combat.perception import BLINDSIDING, PLACED, UNPLACED
from kayo.games.faserip.rules.powers.afflicting.afflictions import CONTROLLING_A_MIND
from kayo.games.faserip.rules.powers.afflicting.minds import EMOTIONS
from kayo.games.faserip.rules.powers.describing import describe_power
from kayo.games.faserip.rules.powers.reach import RANGES, SPEEDS
from kayo.games.faserip.rules.ranks import RANKS
from kayo.games.topics import page, table
from kayo.text.help_files import Topic
from kayo.text.spans import Text, joined, link
from kayo.text.spelling import listed

CONTENTS = (
    ("powers", "those that kayo plays, each with a topic"),
    ("range", "how far a power reaches, and attacks on an area"),
    ("saves", "withstanding a power, and resistances"),
    ("minds", "control, emotions, illusions and Telepathy"),
    ("unseen", "invisibility and blindsiding"),
    ("movement", "speeds, half moves and Teleportation"),
)
_EXAMPLE_RANK = 30
# For the rows that do nothing without one.
_EXAMPLE_SFX = ("fire",)


def _title(row: PowerRow) -> str:
    return row.id.replace("-", " ")


def shared_topics() -> list[Topic]:
    return [_index(), _range(), _saves(), _minds(), _unseen(), _movement()]


def row_topics() -> list[Topic]:
    return [_row_topic(row) for row in POWERS.values()]


def _index() -> Topic:
    return page(
        ("powers", "spells"),
        "Powers",
        "A power or a spell plays as its name says, or as `as=` says. Any other is a rank for "
        "`feat` to roll. Using one on somebody takes the action. Switching one's own on or off is "
        "free, once a round, and one that changes its owner's state starts off.",
        "A spell costs its number in Mystic Health when it is used, and again in each round that "
        "it is kept up.",
        Text(joined(", ", [link(_title(POWERS[name])) for name in sorted(POWERS)]), "."),
    )


def _row_topic(row: PowerRow) -> Topic:
    power = new_power(row.id, POWER, _EXAMPLE_RANK, row.id)
    needs_sfx = row.mechanism in (RESIST, ABSORB) and not row.sfx
    power = replace(power, typed_sfx=_EXAMPLE_SFX if needs_sfx else ())
    words = f"give WHO power {row.id} rank=rm" + (" sfx=fire" if needs_sfx else "")
    uses = [(f"use={use}", describe_power(power.used_as(use))) for use in row.uses]
    others = [name.replace("-", " ") for name in row.also if "<" not in name]
    return page(
        (_title(row), *others),
        _title(row).title(),
        f"For example, `{words}`: {describe_power(power)}",
        table(uses, headed=False) if uses else "",
        f"It is also called {listed(others)}." if others else "",
        see=("powers", "saves" if row.save or row.mechanism == RESIST else "range"),
    )


def _by_rank(title: str, *columns: tuple[str, tuple[int, ...]]) -> list[tuple[object, ...]]:
    rows = zip([rank.name for rank in RANKS], *(values for _, values in columns), strict=False)
    return [(title, *(heading for heading, _ in columns)), *list(rows)[1:]]


def _range() -> Topic:
    return page(
        ("range",),
        "Range and areas",
        table(_by_rank("Rank", ("Areas", RANGES)), " r"),
        "A power has no penalty within its range, and loses 1CS for each area beyond it, until "
        "its column is Shift 0. Class 1000 reaches 100 miles. Noise is heard just as far.",
        "A weapon, such as a gun, loses 1CS for every area of range after the first.",
        "An area power, or a grenade, hits everyone who is named, friends too, on one roll. Any "
        "blunt, energy or force attack can strike all adjacent foes at -4CS (`area`), and a beam "
        "can be widened at -1CS as a stunt (`widen`). Each victim makes his own checks.",
        f"A Kill result can be lowered for {LOWERING_A_KILL} Karma a colour (`lower=yellow`).",
    )


def _saves() -> Topic:
    return page(
        ("saves", "resistances"),
        "Saves and resistances",
        "A save is the victim's FEAT, with the power's rank as its intensity. One who is 2 or "
        "more ranks below cannot make it. Type a real roll as `save=`.",
        "A resistance ignores damage of its kind and of a lower rank. Against more, it makes a "
        "FEAT: success stops it all, and after a failure it serves as armor, if it is better than "
        "his other armor. An attack with no `sfx=` is of no kind but that of its column.",
        "In saves, a resistance to toxins or disease replaces Endurance, one to emotions "
        "Intuition, and one to mental attacks Psyche. Each is at least that ability +1CS. A "
        "resistance to magic replaces Psyche and meets a spell's damage, but has no such minimum.",
        "A force field can be held over others, in one area for each full 10 of its number, at "
        "-1CS for each area past the first. It adds to their armor. The blow that breaks it hurts "
        "nobody inside, but its owner saves on Psyche or is out for 1-10 rounds.",
    )


def _minds() -> Topic:
    return page(
        ("minds", "mental powers"),
        "Powers of the mind",
        "These need no roll to hit, and armor is no help. A Psi-Screen replaces Psyche in a save.",
        "One who is controlled obeys. He may `resist` an order that would lose him Karma, and "
        "may spend Karma on that only if the order risks his life (`resist life`). Each use costs "
        f"a player character {CONTROLLING_A_MIND} Karma.",
        "An emotion lasts for 10-100 rounds, and does not touch a robot or an alien.",
        table([("Emotion", "The victim"), *EMOTIONS.items()]),
        "An illusion allows a save only to one who suspects it. Its damage seems real and can "
        "knock him out, but never kills, and comes back when it ends.",
        "Telepathy is automatic on the willing, or on a Psyche below its rank. It takes a yellow "
        "FEAT on an equal one, and a red one against a screen or mental powers. It cannot reach a "
        "higher Psyche that is unwilling.",
        see=("saves",),
    )


def _unseen() -> Topic:
    return page(
        ("unseen", "blindsiding"),
        "Unseen foes",
        f"An attack on one who is unaware (`blindside`) is at {BLINDSIDING:+}CS. He is offered no "
        "defence, and may spend no Karma. Combat Sense prevents it.",
        "The first blow of an invisible attacker blindsides. A foe who attacks him makes an "
        f"Intuition FEAT against the power's rank, and is then at {PLACED}CS, or at {UNPLACED}CS "
        f"if that fails. One who is blind always attacks at {UNPLACED}CS.",
    )


def _movement() -> Topic:
    return page(
        ("movement", "speed", "half move"),
        "Movement",
        "On foot, Feeble Endurance covers 1 area a round, Poor to Excellent 2, and any better 3. "
        "`move N half` goes up to half as far, and keeps the action.",
        table(_by_rank("Power", ("Land or water", SPEEDS["land"]), ("Air", SPEEDS["air"])), " rr"),
        "In a fight a flier gains only his walking speed in each round.",
        "Teleportation goes as far as its range, and a white FEAT loses his next action. A "
        "passenger makes an Endurance FEAT or is dazed for 1-10 rounds. Arriving inside matter "
        "does its number in damage, past armor; an Endurance FEAT then leaves him out for 1-10 "
        "rounds, and a failure starts him dying.",
        see=("range",),
    )

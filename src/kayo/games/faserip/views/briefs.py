"""How FASERIP's events are told at a glance."""

from kayo.games.briefs import Briefs, Change, Consequence, as_worded

_KARMA = (Change("Karma", 0),)
_HITS = ("effect-hit", "effect-slam", "effect-stun", "effect-kill")
_HEARD_BY = Consequence("{who}", line="Heard by")

_WOUNDS = {
    "takes": Consequence("", (Change("Health", 0, 1, 2),)),
    "unhurt": Consequence("no damage", yields_to=("takes",)),
    "checks": Consequence("{0} check", rolled=True),
    "saves": Consequence("{0} save", rolled=True),
    "out": Consequence("*KNOCKED OUT* for {0:round}", yields_to=("dies",)),
    "weakens": Consequence(latest_only=True),
    "tries-to-place": Consequence(rolled=True),
    "dying": Consequence("*DYING*", yields_to=("dies",)),
    **as_worded("""
        field-falls absorbs reflects thrown is-snared starts-corroding is-blinded is-dazed
        is-transformed is-nullified is-controlled is-deluded gains-health loses-item loses-broken
    """),
}

_COSTS = {
    "pays": Consequence("", (Change("Mystic Health", 0, 1, 2),)),
    "spends-karma": Consequence("", _KARMA),
    "wastes-karma": Consequence("to no purpose", _KARMA),
    "recoil": Consequence("recoil", rolled=True),
    "noise": Consequence("noise {0} ({1})"),
    "heard-by": _HEARD_BY,
    "heard-also-by": _HEARD_BY,
    "ends-at": Consequence("now at {0}", latest_only=True),
    **as_worded("no-karma cannot-lower stands-in overcasts loses-karma"),
}

# These come with the passing of time, and to many at once.
_UPKEEP = as_worded("""
    sustains keeps-up unstunned effect-ends regenerates power-returns whole regains-rank rested
    held-up hangs-on hung-on
""")

BRIEFS = Briefs(
    consequences={**_WOUNDS, **_COSTS, **_UPKEEP},
    attacks={
        "attacks": ("{1}", "{0}"),
        "uses-on": ("{1}", "{0}"),
        "charge": ("a charge", "{0}"),
        "grapple": ("a grapple", "{0}"),
        "grab": ("a grab", "{0}"),
    },
    verdicts={
        **dict.fromkeys(_HITS, "{attacker} hits {target} with {attack}"),
        "effect-miss": "{attacker} misses {target} with {attack}",
        "effect-bullseye": "{attacker} hits {target} with {attack}, for a bullseye",
        "effect-partial": "{attacker} has {target} in a partial hold",
        "effect-hold": "{attacker} has {target} in a full hold",
        "effect-take": "{attacker} grabs at what {target} is holding, for a take",
        "effect-grab": "{attacker} grabs what {target} is holding",
        "effect-break": "{attacker} grabs at what {target} is holding, for a break",
        "evades": "{who} evades {attacker}'s {attack}",
    },
    rolls={
        "rolls": ("{0} on {1:#rank}, {2:#color}", "{2:#color}"),
        "rolls-up": ("{0} lifted to {3} on {1:#rank}, {2:#color}", "{2:#color}"),
        "raised": ("raised to {0:#color}",) * 2,
        "pulled": ("pulled to {0:#color}",) * 2,
        "lowered": ("lowered to {0:#color}",) * 2,
    },
    endings={
        "succeeds": ": success",
        "fails": ": failure",
        "stunned": ": *STUNNED* for a round",
        "heard": ", heard {0:area} away",
        "heard-here": ", heard only in this area",
    },
    hints={
        "no-column": "With a `column=` on the sheet it would attack.",
        "no-casting": "`cast` pays for the spell.",
        "award-for-invulnerability": "For less, `undo` and award a number.",
        "is-a-stunt": "`stunt {0} {1}` tries it.",
        "lasts-one-round": "`power {0} on` keeps it up.",
        "starts-corroding": "`wash {who}` takes it off.",
        "figure-stays": "`move to=AREA` takes the figure along.",
    },
)

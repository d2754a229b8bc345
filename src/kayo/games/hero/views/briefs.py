"""How Hero's events are told at a glance."""

from kayo.games.briefs import Briefs, Change, Consequence, as_worded, left_to_why

_STUN = (Change("STUN", 0, 1, 2),)
_STUN_AND_BODY = (Change("STUN", 0, 2, 3), Change("BODY", 1, 4, 5))
_END = (Change("END", 0, 1, 2),)
_HARM = ("takes", "takes-body", "object-damaged")
_DEEPER_BANDS = "band-phase band-turn band-slow band-gm"
_THROWN = ("flies", "hits-wall")

_WOUNDS = {
    "takes": Consequence("", _STUN),
    "takes-body": Consequence("", _STUN_AND_BODY),
    "loses": Consequence("", _STUN),
    "loses-body": Consequence("", _STUN_AND_BODY),
    "burns": Consequence("burns STUN for END", _STUN),
    "burns-body": Consequence("burns STUN for END", _STUN_AND_BODY),
    "loses-blood": Consequence("bleeds", _STUN),
    "loses-blood-body": Consequence("bleeds", _STUN_AND_BODY),
    "bleeds-body": Consequence("bleeds", _STUN_AND_BODY),
    "drowns-body": Consequence("for want of air", _STUN_AND_BODY),
    "object-damaged": Consequence("", (Change("BODY", 0, 1, 2),)),
    "unhurt": Consequence("no damage", yields_to=_HARM),
    "location": Consequence("hit in the {0}"),
    "stunned": Consequence("*STUNNED*", yields_to=("out", "dies")),
    "out": Consequence("*KNOCKED OUT*", yields_to=("dies",)),
    "dying": Consequence("*DYING*", yields_to=("dies",)),
    "starts-bleeding": Consequence("*bleeding*", yields_to=("dies",)),
    "falls": Consequence("falls", yields_to=(*_THROWN, "out", "dies")),
    "flies": Consequence("knocked back {0}"),
    "hits-wall": Consequence("knocked back {0} into a wall"),
    "impact": Consequence("impact {0}"),
    "recoil": Consequence("feels {0} of the collision"),
    "block-fails": Consequence("fails to block"),
    "armor-fails": Consequence("{0} does not activate"),
    "band-aware": Consequence("still aware", yields_to=(*_DEEPER_BANDS.split(), "dies")),
    **left_to_why(f"stunned-too {_DEEPER_BANDS}"),
    **as_worded("rolls-with wound-holds wound-tears reopens armor-worn armor-gone absorbs"),
}

_COSTS = {
    "pays": Consequence("", _END),
    "tires": Consequence("", _END),
    "charges": Consequence("{1:charge} left", latest_only=True),
    "draws-on": Consequence("-{0} END from {1} ({2} left)"),
    "pushes": Consequence("pushes for {0} more points"),
    "pushes-by-roll": Consequence("pushes for {2} more points ({0} against {1})"),
    **as_worded("push-fails uses-hold required-roll-made stays-on"),
}

_EFFECTS = as_worded("""
    grabbed thrown disarmed shoved blinded deafened sense-blocked entangled entangled-pd-ed
    drained aided barely-adjusted power-drained power-aided power-holds drained-away healed
    goes-first delayed clear walled in-darkness in-zone unimpressed awe-0 awe-1 awe-2 awe-3
    transform-builds transformed withstands succumbs sees-through is-fooled dispelled
    dispelled-for-now mind-resists controlled deluded mind-read mind-found mind-resists-unseen
    controlled-unseen deluded-unseen controlled-to deluded-to
""")

_PLACES = {
    "ends-at": Consequence("now at {0}", latest_only=True),
    "comes-to-rest": Consequence("ends up at {0}", latest_only=True),
}

# These come with the passing of time, and to many at once.
_UPKEEP = {
    "recovers": Consequence("Recovers", (Change("STUN", None, 0, 1), Change("END", None, 2, 3))),
    "rested": Consequence(
        "", (Change("STUN", None, 0, 1), Change("BODY", None, 2, 3), Change("END", None, 4, 5))
    ),
    **as_worded("""
        con-roll-made con-roll-failed breathless wakes has-woken keeps-up regenerates sinks
        drain-fades aid-fades power-drain-fades power-aid-fades power-returns reserve-refills
        bleeding-stops effect-ends study-done hovers
        aborted-phase awed-phase
    """),
}

BRIEFS = Briefs(
    consequences={**_WOUNDS, **_COSTS, **_EFFECTS, **_PLACES, **_UPKEEP},
    attacks={
        "attacks": ("{1}", "{0}"),
        "aids": ("{1}", "{0}"),
        "attacks-wall": ("{1}", "{0}"),
        "attacks-area": ("{0}", "the area"),
    },
    verdicts={
        "hit": "{attacker} hits {target} with {attack}",
        "miss": "{attacker} misses {target} with {attack}",
        "hit-instead": "{attacker} hits {who} instead of {target}, with {attack}",
        "blocks": "{who} blocks {attacker}'s {attack}",
        "deflects": "{who} deflects {attacker}'s {attack}",
        "area-lands": "{attacker} is on target with {attack}, at {0}",
        "scatters": "{attacker} misses with {attack}, and it lands at {0}",
    },
    endings={"harmless": ""},
    rolls={
        "reaches": ("reaching DCV {0}",) * 2,
        "reaches-natural": ("reaching DCV {0} on a natural {1}",) * 2,
        "needs": ("needs {0} or less, rolls {1}",) * 2,
        "rolls-blind": ("rolling {0}",) * 2,
    },
    hints={
        "no-velocity": "`v=N` gives the velocity.",
        "trained": "`buy {0}` will then pay for it.",
        "study-done": "`{who}: buy {0}` pays for it.",
        "leaves-the-dimension": "The GM's `join` brings a character back.",
        "absorbs-for-the-gm": "`to=` on the power says where they go.",
        "banished": "`remove {who}` takes it off.",
        "illusion-harms": "`damage` deals it.",
        "breakout-due": "`{who}: breakout` rolls it.",
        "is-still-off": '`power "{0}" on` switches it on.',
        "takes-time": "`wait` passes that time.",
        "asks-condition": '`{who}: works "{0}" no` says that it does not.',
        "spends-reroll": "`fix` takes the new dice.",
        "covers": "`{who}: fire` takes the shot.",
        "suppresses": "`{who}: fire TARGET` takes a shot.",
        "figure-stays": "`move to=HEX` takes the figure along.",
        "dives-nowhere": "`dive to=HEX` names the place.",
    },
)

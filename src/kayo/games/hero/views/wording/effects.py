"""How adjustments, Healing, the mental powers and Transform are told."""

from kayo.games.views import Wording

_REACHED = " at {0} ({1} against {2}): {3}"

_TOLD: Wording = {
    # Adjustments.
    "power-drained": ("{who}'s {0} falls from {1}{3} to {2}{3}", "{who} is drained"),
    "power-aided": ("{who}'s {0} rises from {1}{3} to {2}{3}", "{who} is aided"),
    "power-drain-fades": ("\n{who}'s {0} comes back to {2}{3}", ""),
    "power-aid-fades": ("\n{who}'s {0} fades to {2}{3}", ""),
    "power-holds": ("{who}'s {0} stays as it is for now", "{who} seems no different"),
    "drained-away": ("{who}'s {0} is *drained away*", "{who} is drained"),
    "power-returns": ("\n{who}'s {0} can work again", ""),
    "nothing-to-adjust": ("{who} has no {0} for it to work on", "{who} seems no different"),
    "inherent": ("{who}'s {0} is Inherent, and is untouched", "Nothing seems to change"),
    "absorbs": ("{who} absorbs {0:point}", ""),
    "absorbs-for-the-gm": (
        "{who} absorbs {0:point} (the GM places them)",
        "",
    ),
    "dispelled": ("{who}'s {0} is *dispelled*", "A power of {who}'s is *dispelled*"),
    "dispelled-for-now": (
        "{who}'s {0} is *dispelled* until {who}'s next Phase",
        "A power of {who}'s is *dispelled*",
    ),
    "dispelled-to-no-end": (
        "{who}'s {0} is dispelled, but it is Instant and can simply be used again",
        "A power of {who}'s is dispelled for a moment",
    ),
    "banished": "{who} is sent back, and the GM can take it off the table",
    "dispel-fails": ("{who}'s {0} stands, since it takes {1} to dispel", "Nothing is dispelled"),
    "nothing-to-dispel": ("{who} has nothing that it can dispel", "Nothing is dispelled"),
    # Healing.
    "healed": ("{who} regains {0} {1} ({1} {2}/{3})", "{who} regains some {1}"),
    "regenerates": ("\n{who} regenerates {0} BODY (BODY {2}/{3})", ""),
    "nothing-to-heal": ("{who} has lost nothing that it heals", "{who} seems no different"),
    "nothing-restored": ("{who} regains no {0}", ""),
    "no-better": (
        "{who} regains no {0}, since that does not beat the best earlier Healing",
        "{who} seems no better",
    ),
    "nearer-to-life": ("\n{who} needs {0} more BODY to live again", ""),
    "revives": "{who} lives again",
    # Mental powers.
    "mind-resists": ("{who} resists at {0} ({1} against {2})", "{who} resists"),
    "controlled": ("{who} is *controlled*" + _REACHED, "{who} is *controlled* at {0}"),
    "deluded": ("{who} is *deluded*" + _REACHED, "{who} is *deluded* at {0}"),
    "mind-read": ("{who}'s mind is read" + _REACHED, "{who}'s mind is read at {0}: {3}"),
    "mind-found": ("{who}'s mind is found" + _REACHED, "{who}'s mind is found at {0}: {3}"),
    "controlled-to": ('The order is "{0}"', ""),
    "deluded-to": ('The illusion is "{0}"', ""),
    "mind-read-to": ('What is sought is "{0}"', ""),
    "illusion-harms": (
        "It can do up to {0} DC, in {1}, which the GM deals",
        "",
    ),
    "still-controlled": ("\n{who} is under {0}'s control", ""),
    "still-controlled-to": ('\n{who} must obey {0}: "{1}"', ""),
    "still-deluded": ("\n{who} believes {0}'s illusion", ""),
    "still-deluded-to": ('\n{who} believes {0}\'s illusion: "{1}"', ""),
    "breaks-out": (
        "\n{who} breaks out of {0}'s {3} ({1} against {2})",
        "\n{who} breaks out of {0}'s {3}",
    ),
    "stays-held": (
        "\n{who} fails to break out of {0}'s {3} ({1} against {2})",
        "\n{who} fails to break out of {0}'s {3}",
    ),
    "breakout-due": ("\n{who} can now try a breakout", ""),
    "maintains": ("\n{who} keeps up the hold on {0}", ""),
    "stops-maintaining": ("\n{who} no longer keeps up the hold on {0}", ""),
    "links": "\n{who} links minds with {0}",
    # Transform.
    "transform-builds": ("{who} is unchanged so far ({0} of {1})", "{who} is unchanged so far"),
    "transform-fails": ("{who} is unchanged ({0} against {1})", "{who} is unchanged"),
    "transformed": ("{who} is *transformed* ({0}; {1} against {2})", "{who} is *transformed*"),
    "transformed-to": "{who} becomes {0}",
    "transform-hinders": "{who} is at -2 on all rolls",
    "transform-fells": "{who} can take no more part in a fight",
}

# A player is told none of these when both minds are NPCs'.
_UNSEEN = (
    "mind-resists", "controlled", "deluded", "mind-read", "mind-found", "breaks-out", "stays-held",
)  # fmt: skip

WORDING: Wording = {**_TOLD, **{f"{event}-unseen": (_TOLD[event][0], "") for event in _UNSEEN}}

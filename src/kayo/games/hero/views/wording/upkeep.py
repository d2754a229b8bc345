"""How the events of using and keeping up a power are told."""

from kayo.games.views import Wording

WORDING: Wording = {
    # Switches and END.
    "stays-on": ("{who}'s {0} stays on", ""),
    "needs-no-switch": ("\n{who}'s {0} needs no switching on, and is paid for as it is used", ""),
    "is-still-off": ("\n{who}'s {0} is still off", ""),
    "stops-working": ("\n{who}'s {0} stops working", ""),
    "works-again": ("\n{who}'s {0} works again", ""),
    "draws-on": ("{who} draws {0} END from {1} ({2} left)", ""),
    "reserve-refills": ("\n{who}'s {0} is at {1}/{2} END", ""),
    "charges-return": ("\n{who}'s {0} has its charges back", ""),
    "reloads": ("\n{who} reloads {0} ({1:clip} left)", "\n{who} reloads"),
    "allocates": ("\n{who}'s {0} now powers {1}", ""),
    # Rolls and mishaps.
    "tries-power": ("\n{who} tries {0}", "\n{who} tries a power"),
    "activates": (", and it activates", ""),
    "required-roll-made": ("{who} makes the {0} roll ({1} against {2})", ""),
    "required-roll-failed": (
        "{who} fails the {0} roll ({1} against {2})",
        "Nothing comes of it",
    ),
    "side-effects": ("{who} suffers the Side Effects of {0}", "{who} suffers for it"),
    "out-of-order": ("{who}'s {0} is *{1}*", "Something of {who}'s is *{1}*"),
    "repairs": ("\n{who} repairs {0}", ""),
    # Time and concentration.
    "exposed": "{who} is {0} ({1} until the next Phase)",
    "readies": ("\n{who} readies {0} (to take effect {1})", "\n{who} begins to ready something"),
    "still-readying": "\n{who} is still readying it",
    "is-ready": ("\n{who}'s {0} is ready...", ""),
    "readying-lost": ("{who}'s {0} is spoiled", "What {who} was readying is spoiled"),
    "abandons": ("\n{who} gives up {0}", "\n{who} stops readying"),
    "takes-time": ("\n{who}'s {0} takes {1}", ""),
    # Attacks that last.
    "comes-again": "\n{who}'s {1} comes again on {0}",
    "sticks": "{who} touches {0}, and is caught too",
    # Foci.
    "focus-taken": "\n{who} takes {0}'s {1}",
    "focus-holds": "{who}'s {0} is unharmed",
    "puts-down": "\n{who} puts down the {0}",
    "searches": "\n{who} begins to strip {0} of what is left, which takes a Turn",
    # Circumstances.
    "asks-condition": (
        '\nFor the GM: {who}\'s {0} has the condition "{1}". It is taken to work',
        "",
    ),
    "answers-condition": ('\n{who}\'s {0} now {1} ("{2}")', ""),
    "changes-identity": ("\n{who} changes to the {0} identity", ""),
    # Other uses.
    "uses-ruling": (
        "\n{who} uses {0}, and the GM says what comes of it",
        "\n{who} uses a power",
    ),
    "lasts-for": ("It lasts {0}", ""),
    "grants": ("\n{who} grants {0} to {1}", "\n{who} grants a power to {1}"),
    "is-granted": ("{who} now has {0}", ""),
    "takes-back": ("\n{who} takes back {0}", ""),
}

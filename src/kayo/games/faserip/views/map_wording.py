"""How what happens on a map is told. The second of a pair leaves out an NPC's numbers."""

from kayo.games.views import Wording

WORDING: Wording = {
    "ends-at": "{who} is now at {0}",
    "secretly-at": ("{0} is now at {1}", ""),
    "figure-stays": "The figure stays where it is",
    "move-costs": ("That takes {0} of movement", ""),
    "opens-door": "{who} opens a door",
    "runs-into": "{who} hits a {0}",
    "breaks-wall": "{who} makes a hole in the {0}",
    "leaves-field": "{who} is outside the force field",
    "secretly-covered": ("{0} is covered too", ""),
    "sinks": "\n{who} glides down a floor",
    "flies-low": "{who} is flying fast and low",
    "lands-fast": "{who} is landing fast",
    "loses-control": "{who} loses control, and the GM says what comes of it",
    "leaps": "\n{who} leaps {0} feet",
    "falls-short": ("{who} covers only {0} feet", "{who} falls short"),
    "runs-up": "\n{who} takes a run",
    "overshoots": "{who} is carried on",
    "lands-in": ", at {0}",
    "is-out-of-reach": "\n{who} is now out of reach",
    "heard-by": "It is heard by {who}",
    "heard-also-by": ", {who}",
    "secretly-hears": ("{0} hears it", ""),
}

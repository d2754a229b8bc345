"""How getting about on a map is told."""

from kayo.games.views import Wording

WORDING: Wording = {
    "ends-at": "{who} is now at {0}",
    "secretly-at": ("{0} is now at {1}", ""),
    "figure-stays": "The figure is still at {0}",
    "opens-door": "{who} opens a {0}",
    "tunnels-through": "{who} tunnels through a {0}",
    "carries": "{who} has {0} in tow",
    "passes-guard": "{0} can intercept {who} at {1}",
    "sets-off": "\n{who} sets off by {0}...",
    "at-velocity": ", at a velocity of {0}...",
    "dives-nowhere": "The figure has not moved out of any area",
    "comes-to-rest": "{who} ends up at {0}",
    "slams-into": "{who} slams into {0}",
    "breaks-through": "{who} smashes through {0}",
    "flies-past": "{who} misses {0} on the way",
    "passes-unseen": (
        "{0} passes through {1} with no roll, since {1} is unseen",
        "",
    ),
    "is-struck": "{who} takes the same dice",
    "at-the-edge": "{who} stops at the edge of the map",
    "no-progress": "{who} gets no further",
}

"""How the optional maneuvers and the variations of an attack are told."""

from kayo.games.views import Wording

WORDING: Wording = {
    "shoved": "{who} is shoved back {0}",
    "covers": "{who} has {0} Covered, and can fire at any moment",
    "fires": "\n{who} fires {1} at {0}, who was Covered",
    "distracted": "{who} is distracted, and has nobody Covered now",
    "suppresses": "\n{who} lays Suppression Fire with {0}, and can fire at whoever enters it",
    "keeps-firing": "\n{who} keeps up the Suppression Fire",
    "ceases-fire": "\n{who} can no longer keep up the Suppression Fire",
    "jumps-ahead": "\n{who} is quick enough to act before {0}",
    "no-sooner": "\n{who} hurries, but acts no sooner",
    "coordinates": (
        "\n{who} makes the Teamwork roll ({0} against {1})...",
        "\n{who} coordinates...",
    ),
    "out-of-step": ("\n{who} fails the Teamwork roll ({0} against {1})...", ""),
    "lands-too": "{0} strikes {1} as well",
    "singles-out": "It seeks out {0}",
    "immune-to-own": "{who} is immune to it",
    "deflects": "{who} deflects it",
    "deflects-for": "\n{who} is ready to deflect attacks on {0}",
    "reflects": "{who} sends it at {0}",
    "nobody-behind": "\nNobody can get behind {who}...",
    "senses-danger": (
        "\n{who} senses the danger ({0} against {1}), and is not surprised...",
        "\n{who} is not surprised...",
    ),
    "senses-nothing": ("\n{who} fails the Danger Sense roll ({0} against {1})...", ""),
}

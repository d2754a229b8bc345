"""How other bodies, Luck, rages and Susceptibilities are told."""

from kayo.games.views import Wording

WORDING: Wording = {
    "uses-form-power": "\n...",
    "form-lasts": ("That lasts {0}, and then the GM ends it", ""),
    "duplicates": "\n{who} makes a duplicate, {0}",
    "rejoins": "\n{who} rejoins {0}",
    "vital-signs": ("{who} is at STUN {0}/{1}, BODY {2}/{3}, END {4}/{5}", ""),
    "changes-form": ("\n{who} takes {0}", "\n{who} changes form"),
    "changes-back": ("\n{who} changes back", "\n{who} changes form"),
    "edits-a-form": ("That lasts only until {who} leaves this form", ""),
    "summons": "\n{who} summons {0}",
    "will-roll": ("{who} rolls {0} against {1} for EGO", ""),
    "obeys": ("{who} will obey for {0:task}", "{who} obeys"),
    "defies": "{who} *does not obey* {0}",
    "task-done": ("\n{who} has {0:task} left", ""),
    "service-ends": "\n{who} has done the last task, and leaves",
    "departs": "\n{who} is sent away",
    "lucky": ("\n{who} rolls {0}d6 of Luck, and gains {1:reroll}", ""),
    "no-luck": ("\n{who} rolls {0}d6 of Luck, with no 6", ""),
    "rerolls": ("{who} spends Luck to reroll the {0}", ""),
    "spends-reroll": (
        "\n{who} spends Luck on a reroll ({0} left). The GM puts the new dice in",
        "",
    ),
    "no-mishap": ("\n{who} rolls {0}d6 of Unluck, with no 1", ""),
    "mishap": "\n{who} has a stroke of *Unluck*, which will cost a half Phase",
    "mishap-falls": "\n{who} has a stroke of *Unluck*, and falls",
    "mishap-costs": "\n{who} loses a half Phase to Unluck",
    "keeps-temper": ("\n{who} stays in control (a roll of {0}, against {1})", ""),
    "enraged": ("\n{who} is *enraged* (a roll of {0}, against {1})", "\n{who} is *enraged*"),
    "enraged-at": ", at {who}",
    "goes-berserk": (
        "\n{who} goes *berserk* (a roll of {0}, against {1}), and must attack whoever is nearest",
        "\n{who} goes *berserk*",
    ),
    "calms": "\n{who} tries to calm {0}...",
    "calms-down": ("\n{who} calms down (a roll of {0}, against {1})", "\n{who} calms down"),
    "rages-on": ("\n{who} rages on (a roll of {0}, against {1})", "\n{who} rages on"),
    "suffers": ("\n{who} suffers {1}d6 from {0}", "\n..."),
    "goes-without": ("\n{who} now goes without {0}", ""),
}

"""How perceiving, Darkness, Images, changed surroundings and the ways to move are told."""

from kayo.games.views import Wording

WORDING: Wording = {
    # Blocked senses.
    "deafened": ("{who} is deafened for {0:Segment}", "{who} is deafened"),
    "sense-blocked": (
        "{who} loses the {1} senses for {0:Segment}",
        "{who} loses the {1} senses",
    ),
    "hears": "\n{who} can hear again",
    "sense-returns": "\n{who} has the {0} senses back",
    # Perceiving.
    "looks": ("\n{who} tries to perceive by {0}...", ""),
    "looks-for": ("\n{who} seeks {1} by {0}", "\n{who} seeks {1}"),
    "finds": (", and succeeds on a roll of {1}", ", and succeeds"),
    "does-not-find": (", and fails on a roll of {1}", ", and fails"),
    "locates": "Against {0}, {who} now has half OCV, and loses only 1 DCV hand to hand",
    "senses-foe": "Against {0}, {who} now has no penalty hand to hand",
    "senses-mental-power": ("{who} senses the mental power at work", ""),
    # Zones.
    "makes-zone": "\n{who} uses {0}",
    "in-darkness": "{who} is in Darkness, where no {0} sense works",
    "lit": "{who} has light to see by",
    "in-zone": "{who} is under {0}",
    "suffers-zone": "\n{who} suffers from {0}",
    "withstands": ("{who} makes the {0} roll with {1}", "{who} makes the {0} roll"),
    "succumbs": ("{who} fails the {0} roll with {1}", "{who} fails the {0} roll"),
    "misses-image": "{who} cannot perceive the image",
    "sees-through": ("{who} rolls {0}, and knows the image to be false", "{who} is not fooled"),
    "is-fooled": ("{who} rolls {0}, and takes the image for real", "{who} is fooled"),
    "looks-again": "\n{who} looks again...",
    "steps-in": "\n{who} steps into {0}",
    "out-of-zone": "\n{who} is clear of {0}",
    "lingers": "\n{0} lingers around {who}",
    # The same as its maker's events, and those of an NPC's image, which are for the GM alone.
    "in-zone-by": "{0} is under {1}",
    "suffers-zone-by": "\n{0} suffers from {1}",
    "out-of-zone-by": "\n{0} is clear of {1}",
    "lingers-by": "\n{0} is still under {1}, which lingers",
    "misses-image-unseen": ("{0} cannot perceive the image", ""),
    "is-fooled-unseen": ("{0} rolls {1}, and takes the image for real", ""),
    "image-ends": ("\n{0} is clear of {1}", ""),
    # Moving.
    "teleports": "\n{who} teleports {0}",
    "ends-standing": ", and ends up standing",
    "is-aloft": ", and is {0} up",
    "lands": ", and lands",
    "hovers": ("\n{who} hovers", ""),
    "at-noncombat-speed": "At that speed {who} has OCV 0 and half DCV, until the next Phase",
    "leaves-entangle": "The Entangle is left behind",
    "long-jump": "A jump so long takes {who}'s next Phase too",
    "arrives-in-matter": "{who} arrives in something solid, and is thrown into the nearest space",
    "opens-the-way": "\n{who} uses {0}",
    "leaves-the-dimension": "{who} is gone to another dimension, until the GM brings them back",
}

"""Seeded random encounters between two like teams, and ways to improve one fighter in each."""

import random
from dataclasses import dataclass, field

RANKS = ("fe", "pr", "ty", "gd", "ex", "rm", "in", "am", "mn", "un")
ABILITIES = ("fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche")


@dataclass
class Build:
    """One fighter. An item is the words of a `give`, with `{}` for its amount."""

    numbers: dict[str, int]
    items: dict[str, int] = field(default_factory=dict)

    def copy(self) -> "Build":
        return Build(dict(self.numbers), dict(self.items))


@dataclass
class Encounter:
    game: str
    team: list[Build]
    distance: int

    def script(self, first: list[Build] | None = None) -> str:
        """The first side may have another team than the second."""
        lines = [f"game {self.game}"]
        for side, team in (("a", first or self.team), ("b", self.team)):
            for at, build in enumerate(team, 1):
                name = f"{side.upper()}{'xyz'[at - 1]}"
                numbers = " ".join(f"{key}={self.word(it)}" for key, it in build.numbers.items())
                lines.append(f"npc {name} side={side} {numbers}")
                lines += [
                    f"give {name} {item.format(self.word(it))}" for item, it in build.items.items()
                ]
        return "\n".join(lines)

    def word(self, amount: int) -> str:
        return RANKS[min(amount, len(RANKS) - 1)] if self.game == "faserip" else str(amount)


SUPER_POWERS = {
    "attack bolt {}d6 energy ranged": (9, 12),
    "attack lance {}d6 killing ranged": (2, 3),
    "attack nova {}d6 energy ranged explosion": (7, 9),
    "attack spray {}d6 ranged autofire=3": (7, 8),
    "attack glare {}d6 flash ranged": (6, 10),
    "attack web {}d6 entangle ranged": (4, 6),
    "attack spike {}d6 ego": (4, 6),
    "attack command {}d6 mind-control": (10, 12),
    "attack wither {}d6 drain=dex ranged": (3, 4),
    "attack mend {}d6 healing": (3, 5),
    "power flight {}": (10, 20),
    "power force-field pd={0} ed={0}": (5, 10),
}
HAND_TO_HAND = {
    "attack claws {}d6 killing": (1, 2),
    "attack club {}d6": (2, 4),
    "armor suit pd={0} ed={0}": (2, 6),
    "maneuver martial-strike": (0, 0),
    "maneuver offensive-strike": (0, 0),
    "maneuver martial-block": (0, 0),
    "maneuver martial-dodge": (0, 0),
    "maneuver martial-throw": (0, 0),
    "levels {}": (1, 3),
}
HEROIC_GEAR = {"attack bow {}d6 killing ranged bow": (1, 2)}
FASERIP_CLOSE = {
    "power claws rank={}": (3, 5),
    "armor hide rank={}": (1, 3),
    "power stunning-missile rank={}": (3, 5),
}
FASERIP_POWERS = {
    "power force-blast rank={}": (4, 7),
    "power energy-blast rank={}": (4, 7),
    "power flight rank={}": (3, 6),
    "power mind-control rank={}": (3, 5),
    "power ensnaring-missile rank={}": (4, 6),
    "power healing rank={}": (4, 6),
    "power body-armor rank={}": (2, 4),
}


def items_of(game: str, is_close: bool) -> dict[str, tuple[int, int]]:
    if game == "faserip":
        close = {key: it for key, it in FASERIP_CLOSE.items() if "missile" not in key}
        return close if is_close else FASERIP_CLOSE | FASERIP_POWERS
    far = HEROIC_GEAR if game == "hero heroic" else SUPER_POWERS
    return HAND_TO_HAND if is_close else HAND_TO_HAND | far


def numbers_of(game: str, dice: random.Random) -> dict[str, int]:
    if game == "faserip":
        return {key: dice.randint(2, 6) for key in ABILITIES}
    spans = {
        "str": (15, 55),
        "dex": (15, 28),
        "con": (18, 28),
        "body": (10, 15),
        "ego": (10, 20),
        "pd": (12, 22),
        "ed": (12, 22),
        "spd": (4, 6),
        "rec": (8, 14),
        "end": (36, 60),
        "stun": (30, 55),
    }
    if game == "hero heroic":
        spans = {
            "str": (11, 20),
            "dex": (11, 20),
            "con": (11, 18),
            "body": (10, 14),
            "ego": (10, 14),
            "pd": (4, 8),
            "ed": (4, 8),
            "spd": (2, 4),
            "rec": (5, 9),
            "end": (24, 40),
            "stun": (22, 36),
        }
    return {key: dice.randint(*span) for key, span in spans.items()}


def random_encounter(seed: int) -> Encounter:
    """A third are FASERIP's. In a quarter, nobody can do anything but fight hand to hand."""
    dice = random.Random(seed)
    game = dice.choice(("hero superheroic",) * 3 + ("hero heroic",) + ("faserip",) * 2)
    is_close, team = dice.random() < 0.25, []
    spans = items_of(game, is_close)
    for _ in range(dice.randint(1, 3)):
        items = dice.sample(list(spans), dice.randint(1, min(4, len(spans))))
        team.append(Build(numbers_of(game, dice), {it: dice.randint(*spans[it]) for it in items}))
    distances = (0, 1, 3) if game == "faserip" else (0, 6, 15)
    return Encounter(game, team, 0 if is_close else dice.choice(distances))


def improvements(encounter: Encounter, seed: int) -> dict[str, tuple[str, list[Build]]]:
    """For each sort of improvement, what it is and the team with it."""
    dice, is_faserip = random.Random(f"improvements {seed}"), encounter.game == "faserip"
    at = dice.randrange(len(encounter.team))
    build, found = encounter.team[at], {}

    def offer(sort: str, where: str, key: str, amount: int) -> None:
        better = build.copy()
        getattr(better, where)[key] = amount
        team = [better if it is build else it for it in encounter.team]
        word = encounter.word(amount)
        found[sort] = f"{key}={word}" if where == "numbers" else key.format(word), team

    key = dice.choice([it for it in build.numbers if it not in ("pd", "ed")])
    offer(
        "characteristic",
        "numbers",
        key,
        build.numbers[key]
        + (1 if is_faserip or key == "spd" else 3 if encounter.game == "hero heroic" else 6),
    )
    if is_faserip:
        offer(
            "defence", "items", "armor hide rank={}", build.items.get("armor hide rank={}", 1) + 1
        )
    else:
        key = dice.choice(("pd", "ed"))
        offer("defence", "numbers", key, build.numbers[key] + 3)
    attacks = [
        it
        for it in build.items
        if it.startswith("attack")
        or (is_faserip and it.startswith("power") and "flight" not in it and "armor" not in it)
    ]
    if attacks:
        key = dice.choice(attacks)
        offer(
            "dice",
            "items",
            key,
            build.items[key] + (1 if is_faserip or build.items[key] < 5 else 2),
        )
    spans = items_of(encounter.game, False)
    key = dice.choice([it for it in spans if it not in build.items])
    offer("power", "items", key, dice.randint(*spans[key]))
    return found

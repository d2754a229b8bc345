"""What has been worked out about an action, which a simulator keeps for the next time."""

from kayo.games.hero.rules.dice_pools import Pool


class Preparation:
    """One blow's dice and combat values. Its END depends on how many blows follow it."""

    def __init__(self, attacker: str, target: str, pool: Pool, dc: int, ocv: int, dcv: int) -> None:
        self.attacker = attacker
        self.target = target
        self.pool = pool
        self.dc = dc
        self.ocv = ocv
        self.dcv = dcv
        self.only_on_three = False
        self.is_blind = False
        self.cited: list[str] = []  # the house rules that came into it, if it is kept


class Kept:
    def __init__(self) -> None:
        # By the target's maneuver, and then by all else that `preparation.recalled` tells apart.
        self.preparations: dict[str, dict[int, Preparation]] = {}
        # The combat levels that those were made with.
        self.own_levels: dict[str, int] = {}
        self.targets_levels: dict[str, int] = {}
        self.route: object = None  # of a move that is about to be checked, and then made

"""From counts of fights to shares, with their 95% intervals."""

from math import sqrt

from kayo.core.json_data import Json
from kayo.lab.fights import DID
from kayo.lab.workers import Trial

USUAL = 1.959964  # the standard errors on each side of a 95% interval
FATES = ("out", "killed", "fled", "controlled")


def share_interval(count: int, total: int, z: float = USUAL) -> list[float]:
    """Wilson's, which stays honest near 0 and 1."""
    centre = (count + z**2 / 2) / (total + z**2)
    reach = z * sqrt(count * (total - count) / total + z**2 / 4) / (total + z**2)
    return [0.0 if not count else centre - reach, 1.0 if count == total else centre + reach]


def difference_interval(gained: int, lost: int, pairs: int, z: float = USUAL) -> list[float]:
    """Agresti and Min's, for paired shares: half a pair is added to each of the four outcomes.

    That misses too often when it is widened for a few dozen pairs, so a wider one is Tango's.
    """
    if z > USUAL:
        return [-_tango_limit(lost, gained, pairs, z), _tango_limit(gained, lost, pairs, z)]
    total = pairs + 2
    centre = (gained - lost) / total
    reach = z * sqrt(gained + lost + 1 - (gained - lost) ** 2 / total) / total
    return [max(-1.0, centre - reach), min(1.0, centre + reach)]


def _tango_limit(gained: int, lost: int, pairs: int, z: float) -> float:
    """The greatest difference that the score test does not reject, found by halving."""
    low, high = (gained - lost) / pairs, 1.0
    for _ in range(40):
        tried = (low + high) / 2
        b = (2 * pairs - gained + lost) * tried - gained - lost
        root = sqrt(max(0.0, b * b + 8 * pairs * lost * tried * (1 - tried)))
        likeliest_loss = (root - b) / (4 * pairs)
        spread = sqrt(max(0.0, pairs * (2 * likeliest_loss + tried * (1 - tried))))
        is_rejected = pairs * tried - (gained - lost) > z * spread
        low, high = (low, tried) if is_rejected else (tried, high)
    return high


def outcome_of(trial: Trial, z: float = USUAL) -> Json:
    counts, fights, encounter = trial.counts, trial.fights, trial.encounter
    wins = dict(zip([*encounter.sides(), "draw"], counts["wins"], strict=True))
    by_length = [
        sum(counts["lengths"][at + 1 : at + 13]) for at in range(0, 12 * encounter.limit, 12)
    ]
    while not by_length[-1]:
        by_length.pop()
    return {
        "wins": {side: count / fights for side, count in wins.items()},
        "interval": {side: share_interval(count, fights, z) for side, count in wins.items()},
        "mean_length": sum(at * count for at, count in enumerate(counts["lengths"])) / 12 / fights,
        "lengths": [count / fights for count in by_length],
        "characters": {it.name: _fighter(trial, at) for at, it in enumerate(encounter.fighters)},
    }


def _fighter(trial: Trial, at: int) -> Json:
    counts, fighter = trial.counts, trial.encounter.fighters[at]
    times = {key.removeprefix(DID): it[at] for key, it in counts.items() if key.startswith(DID)}
    deeds = sum(times.values())
    commonest = sorted(times, key=lambda deed: (-times[deed], deed))
    return {
        "side": fighter.side,
        "squad": fighter.squad,
        **{fate: counts[fate][at] / trial.fights for fate in FATES},
        "deeds": deeds / trial.fights,
        "attacks": counts["attacks"][at] / trial.fights,
        "did": {deed: times[deed] / deeds for deed in commonest if times[deed]},
    }


def comparison_of(trial: Trial, z: float = USUAL) -> Json:
    """The first side's shares, in the trial's first encounter (`on`) and in its other (`off`)."""
    (_, lost, gained, both), pairs = trial.counts["won"], trial.fights
    (in_play,), (length_on, length_off) = trial.counts["in_play"], trial.counts["lengths"]
    return {
        "on": (gained + both) / pairs,
        "off": (lost + both) / pairs,
        "difference": (gained - lost) / pairs,
        "interval": difference_interval(gained, lost, pairs, z),
        "in_play": in_play / pairs,
        "tested": in_play > 0,
        "length_on": length_on / 12 / pairs,
        "length_off": length_off / 12 / pairs,
        "fights": pairs,
    }

"""The chances of a whole attack, whose earlier blows change what the later ones meet."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, partial
from itertools import product
from math import lcm
from typing import NamedTuple, TypeVar

from kayo.core.trace import SILENT
from kayo.games.hero.lab.blow import Blows, Contact, DamageTables, Harms
from kayo.games.hero.lab.flights import Flights
from kayo.games.hero.lab.postures import Posture, assume, is_asked_about, posture_of
from kayo.games.hero.lab.throws import Throws
from kayo.games.hero.lab.wounds import (
    NO_KNOCKBACK,
    BodyMattersError,
    Ending,
    Frailty,
    Vitals,
    Wounding,
    digit_size,
    no_landing,
    packed,
)
from kayo.games.hero.rules.character.condition import death_at, max_stun
from kayo.games.hero.rules.combat.attack import ends_after
from kayo.games.hero.rules.combat.swing import Swing
from kayo.games.hero.rules.damage.arithmetic import stun_threshold
from kayo.games.hero.rules.maneuvers.combining import partners_of
from kayo.games.hero.rules.powers.attacks import DAMAGE
from kayo.games.hero.rules.state import State
from kayo.lab.enumeration import Chances, WorkLimit, copied

Key = TypeVar("Key", bound=Hashable)
Next = TypeVar("Next", bound=Hashable)

_MOMENT_WORK = 15  # what making one counts for against a `WorkLimit`


class Tally(NamedTuple):
    """What the attack has done so far, to any of its targets."""

    hit: bool = False
    stunned: bool = False
    out: bool = False
    stun: int = 0  # counted only against a single target


class Moment(NamedTuple):
    """One state that the defenders can be in, between two hits."""

    postures: tuple[Posture, ...]
    vitals: tuple[tuple[int, int], ...]  # each defender's STUN and BODY
    tally: Tally
    contact: Contact | None = None  # hits that have yet to do their damage
    over: bool = False


# Moments in the middle of a contact, with the target's numbers taken out and listed.
_Struck = dict[Moment, Vitals]


class _Hit(NamedTuple):
    """One sort of outcome of the next hit on a moment."""

    moment: Moment
    harms: Harms
    outcome: tuple[Posture, str]
    throws: Throws | None
    endings: list[Ending]  # those after which `throws` is his knockback

    def every(self) -> int:
        return self.harms.every * (self.throws.every if self.throws else 1)


@dataclass(frozen=True)
class Counting:
    """How the odds of one action are to be worked out."""

    limit: WorkLimit
    tables: DamageTables
    distribution: bool  # whether the chance of each amount of STUN is wanted
    # Counting with knockback has a limit of its own, so that the blows alone can still be counted.
    knockback_limit: WorkLimit
    flights: Flights | None = None  # if knockback is to be followed on the map


@dataclass
class Volley:
    tallies: Chances[Tally] = field(default_factory=dict)
    mean_stun: Fraction = Fraction()
    mean_body: Fraction = Fraction()


def _with(items: tuple[Key, ...], at: int, new: Key) -> tuple[Key, ...]:
    return (*items[:at], new, *items[at + 1 :])


def _in_whole_numbers(
    tables: dict[Key, Chances[Next]],
) -> tuple[dict[Key, list[tuple[Next, int]]], int]:
    """Over one denominator, because adding fractions is ten times as slow as adding integers."""
    scale = lcm(*{chance.denominator for table in tables.values() for chance in table.values()})
    return {
        key: [(value, int(chance * scale)) for value, chance in table.items()]
        for key, table in tables.items()
    }, scale


def _left_in(posture: Posture, ending: Ending) -> Posture:
    dazed, out, dead, dying = ending
    dead = dead or posture.dead
    return Posture(
        posture.stunned or dazed, out, dead, *posture[3:8], (posture.dying or dying) and not dead,
        posture.prone or out or dead, posture.flying and not (out or dead),
    )  # fmt: skip


def _contact_of(moment: Moment) -> Contact:
    assert moment.contact is not None
    return moment.contact


def _struck() -> _Struck:
    return defaultdict(lambda: defaultdict(int))


def _add(vitals: Vitals, more: Vitals, share: int) -> None:
    for numbers, ways in more.items():
        vitals[numbers] += ways * share


class _Progress:
    """An attack in progress: the ways of reaching each moment, out of `every`."""

    def __init__(
        self, state: State, swing: Swing, counting: Counting, knockback: bool, guesses: bool
    ) -> None:
        self.state, self.swing, self.landings = state, swing, counting.tables.landings
        self.flights = counting.flights
        self.limit = counting.knockback_limit if knockback else counting.limit
        self.blows = Blows(state, swing, counting.tables, self.limit, knockback)
        # A combined attack's other powers are the last hits of each contact.
        wounding = [it for it in partners_of(swing) if it.attack.mechanism == DAMAGE]
        self.partners = [
            Blows(state, it, counting.tables, self.limit, knockback) for it in wounding
        ]
        self.counts_stun = counting.distribution and len(set(swing.action.targets)) == 1
        self.names = [name for name in state.cast if name != swing.attacker.name]
        defenders = [state.cast[name] for name in self.names]
        self.start = Moment(
            tuple(map(posture_of, defenders)),
            tuple((who.standing.stun, who.standing.body) for who in defenders),
            Tally(),
        )
        self.ways: dict[Moment, int] = {self.start: 1}
        self.every, self.result = 1, Volley()
        in_detail = is_asked_about(state.switches.own_rules, "stunned", "dying", "dead")
        self.frailties = {
            who.name: Frailty(
                death_at(who),
                cache(partial(max_stun, who, state.switches)),
                self.counts_stun,
                in_detail,
                (who.standing.stun, who.standing.body) if guesses and not in_detail else None,
            )
            for who in defenders
        }
        either = (False, True)
        self.endings = [
            Ending(*it) for it in product(either, either, either, either if in_detail else [False])
        ]

    def swing_at(self, name: str) -> None:
        postures = {moment.postures for moment in self.ways if not moment.over}
        tables, scale = _in_whole_numbers(
            {
                each: self.blows.to_hit(name, dict(zip(self.names, each, strict=True)))
                for each in postures
            }
        )
        ways: dict[Moment, int] = defaultdict(int)
        for moment, count in self.ways.items():
            if moment.over:
                ways[moment] += count * scale
                continue
            self.limit.spend(_MOMENT_WORK * len(tables[moment.postures]))
            for (made, after), share in tables[moment.postures]:
                contact = made
                over = ends_after(self.swing, contact is not None, self.state.switches)
                if contact is not None and self.partners:
                    contact = contact._replace(hits=contact.hits + len(self.partners))
                ways[Moment(after, moment.vitals, moment.tally, contact, over)] += count * share
        self.ways, self.every = ways, self.every * scale

    def land(self, attacked_later: set[str]) -> None:
        """Every hit of each contact, and then its knockback."""
        struck = self._take_out_contacts()
        while struck:
            struck = self._hit(struck, attacked_later)
            # A burst has one knockback, but each power of an area has its own.
            falling = {
                it: struck.pop(it)
                for it in list(struck)
                if self.swing.attack.area or not _contact_of(it).hits
            }
            while any(it[3] != NO_KNOCKBACK for vitals in falling.values() for it in vitals):
                falling = self._fall(falling, struck, attacked_later)
            for moment, vitals in falling.items():
                contact = _contact_of(moment)
                if contact.hits:
                    awake = not moment.postures[self.names.index(contact.target)].out
                    again = moment._replace(contact=contact._replace(found_awake=awake))
                    _add(struck[again], vitals, 1)
                else:
                    self._put_back(moment, vitals)

    def _take_out_contacts(self) -> _Struck:
        struck, missed = _struck(), defaultdict[Moment, int](int)
        for moment, count in self.ways.items():
            postures, vitals, tally, contact, over = moment
            if contact is None:
                missed[moment] = count
                continue
            at = self.names.index(contact.target)
            flags = Tally(tally.hit, tally.stunned, tally.out)
            shared = Moment(postures, _with(vitals, at, (0, 0)), flags, contact, over)
            struck[shared][*vitals[at], tally.stun, NO_KNOCKBACK] += count
        self.ways = missed
        return struck

    def _put_back(self, moment: Moment, numbers: Vitals) -> None:
        postures, vitals, tally, _, over = moment
        at = self.names.index(_contact_of(moment).target)
        self.limit.spend(_MOMENT_WORK * len(numbers))
        for (stun, body, taken, _), count in numbers.items():
            done = Tally(tally.hit, tally.stunned, tally.out, taken)
            self.ways[Moment(postures, _with(vitals, at, (stun, body)), done, None, over)] += count

    def _rescale(self, scale: int, waiting: _Struck) -> None:
        """Those ways that the next roll does not divide."""
        self.every *= scale
        for moment in self.ways:
            self.ways[moment] *= scale
        for vitals in waiting.values():
            for numbers in vitals:
                vitals[numbers] *= scale

    def _after(self, moment: Moment, posture: Posture, ending: Ending) -> Moment:
        postures, vitals, tally, contact, over = moment
        down = tally.out or ending.out or ending.dead
        done = Tally(True, tally.stunned or ending.dazed or down, down)
        at = self.names.index(_contact_of(moment).target)
        return Moment(_with(postures, at, _left_in(posture, ending)), vitals, done, contact, over)

    def _hit(self, struck: _Struck, attacked_later: set[str]) -> _Struck:
        """The next hit of each contact."""
        hits: list[_Hit] = []
        for moment, vitals in struck.items():
            contact = _contact_of(moment)
            left, one = contact.hits, contact._replace(hits=1)
            posture = moment.postures[self.names.index(contact.target)]
            blows = self.partners[-left] if left <= len(self.partners) else self.blows
            harms = blows.harm(one if blows is self.blows else one._replace(pool=None), posture)
            self._count(vitals, harms.stun, harms.body, harms.every)
            for outcome in harms.outcomes:
                for throws, endings in self._throws(blows, contact, outcome).items():
                    hits.append(_Hit(moment, harms, outcome, throws, endings))
        scale, after = lcm(*(it.every() for it in hits)), _struck()
        for hit in hits:
            contact = _contact_of(hit.moment)
            rest = hit.moment._replace(contact=contact._replace(hits=contact.hits - 1))
            goes_on = contact.hits > 1 or contact.target in attacked_later
            ends = self._ends(hit, struck[hit.moment], goes_on)
            for ending in hit.endings:
                if ending in ends:
                    moment = self._after(rest, hit.outcome[0], ending)
                    _add(after[moment], ends[ending], scale // hit.every())
        self._rescale(scale, {})
        return after

    def _count(self, vitals: Vitals, stun: int, body: int, every: int) -> None:
        """Add a loss to the means. Its STUN and BODY are summed over `every` way."""
        reached = sum(vitals.values())
        self.result.mean_stun += Fraction(reached * stun, self.every * every)
        self.result.mean_body += Fraction(reached * body, self.every * every)

    def _throws(
        self, blows: Blows, contact: Contact, outcome: tuple[Posture, str]
    ) -> Mapping[Throws | None, list[Ending]]:
        """Knockback can depend on how the hit has left him: a flier who is out is not flying."""
        if not blows.knocks_back or self.state.cast[contact.target].is_object:
            return {None: self.endings}
        swing, (posture, location) = blows.swing, outcome
        swing.natural, swing.location = contact.natural, location
        found: dict[Throws | None, list[Ending]] = defaultdict(list)
        for ending in self.endings:
            if ending.out or not posture.out:
                now, was_out = _left_in(posture, ending), not contact.found_awake
                throws = self.landings.throws(
                    self.state, swing, contact.target, now, was_out, self.flights
                )
                found[throws].append(ending)
        return found

    def _ends(self, hit: _Hit, starts: Vitals, goes_on: bool) -> dict[Ending, Vitals]:
        contact, swing = _contact_of(hit.moment), self.swing
        who = self.state.cast[contact.target]
        assume(who, hit.moment.postures[self.names.index(contact.target)])
        swing.victim, swing.natural, swing.location = who, contact.natural, hit.outcome[1]
        threshold = stun_threshold(who, swing, self.state.switches, SILENT)
        size = digit_size(sum(starts.values()) * hit.every())
        frailty, losses = self.frailties[who.name], hit.harms.outcomes[hit.outcome]
        frailty.check_the_guess((body, min(row)) for (body, _), row in losses.items() if body)
        with_body = frailty.guessed_from is None
        key = (hit.outcome, hit.throws, threshold, size, with_body)
        if key not in hit.harms.packed:
            self.limit.spend(sum(len(row) + _MOMENT_WORK for row in losses.values()))
            landings = hit.throws.landings if hit.throws else no_landing
            hit.harms.packed[key] = packed(losses, threshold, size, landings, with_body)
        rows = hit.harms.packed[key]
        goes_on = goes_on or any(it[1] > 0 for it in rows) or any(it[3] > 0 for it in starts)
        return Wounding(frailty, size, goes_on, self.limit).ends(starts, rows)

    def _fall(self, falling: _Struck, waiting: _Struck, attacked_later: set[str]) -> _Struck:
        """The next impact of each who has been knocked back."""
        unhurt, impacts = _struck(), []
        for moment, vitals in falling.items():
            contact = _contact_of(moment)
            at = self.names.index(contact.target)
            posture = moment.postures[at]._replace(prone=True)
            prone = moment._replace(postures=_with(moment.postures, at, posture))
            by_landing: dict[int, Vitals] = defaultdict(dict)
            for (stun, body, taken, landing), ways in vitals.items():
                by_landing[landing][stun, body, taken, NO_KNOCKBACK] = ways
            for landing, starts in by_landing.items():
                if landing <= 0:
                    _add(unhurt[moment if landing == NO_KNOCKBACK else prone], starts, 1)
                    continue
                jolt, rest = self.landings.flown.first_of(landing)
                doubled = posture.out if jolt.is_a_fall else not contact.found_awake
                met = self.landings.collisions(self.state, contact.target, posture, doubled)
                left = {(*it[:3], rest): ways for it, ways in starts.items()}
                impacts.append((prone, posture, left, met.impact(jolt.dice, self.limit)))
        if not impacts:
            return unhurt
        scale, after = lcm(*(it[3].every for it in impacts)), _struck()
        for moment, posture, starts, impact in impacts:
            contact = _contact_of(moment)
            frailty = self.frailties[contact.target]
            goes_on = contact.hits > 0 or contact.target in attacked_later
            goes_on = goes_on or any(it[3] > 0 for it in starts)
            with_body = (goes_on and frailty.in_detail) or any(
                stun > impact.least_stun and (goes_on or body - impact.most_body <= frailty.dead_at)
                for stun, body, _, _ in starts
            )
            size = digit_size(sum(starts.values()) * impact.every)
            frailty.check_the_guess(impact.least_stuns)
            rows = impact.rows(with_body and frailty.guessed_from is None, size, self.limit)
            self._count(starts, impact.stun, impact.body, impact.every)
            ends = Wounding(frailty, size, goes_on, self.limit).ends(starts, rows)
            for ending, vitals in ends.items():
                _add(after[self._after(moment, posture, ending)], vitals, scale // impact.every)
        for moment, vitals in unhurt.items():
            _add(after[moment], vitals, scale)
        self._rescale(scale, waiting)
        return after

    def forget_all_but(self, needed: set[str]) -> None:
        """Moments that differ only in someone who will not be attacked again become one."""
        ways: dict[Moment, int] = defaultdict(int)
        start = self.start
        for moment, count in self.ways.items():
            kept = [
                (moment if name in needed and not moment.over else start, at)
                for at, name in enumerate(self.names)
            ]
            postures = tuple(source.postures[at] for source, at in kept)
            vitals = tuple(source.vitals[at] for source, at in kept)
            ways[Moment(postures, vitals, moment.tally, None, moment.over)] += count
        self.ways = ways


def volley(state: State, swing: Swing, counting: Counting, knockback: bool) -> Volley:
    """`state` is a scratch one, in which the attacker has begun his maneuver."""
    before = {name: copied(who.standing) for name, who in state.cast.items()}
    try:
        return _played(_Progress(state, swing, counting, knockback, guesses=True))
    except BodyMattersError:
        for name, standing in before.items():
            state.cast[name].standing = standing
        return _played(_Progress(state, swing, counting, knockback, guesses=False))


def _played(progress: _Progress) -> Volley:
    state, swing, targets = progress.state, progress.swing, progress.swing.action.targets
    wards = {who.name: who.standing.ward for who in state.cast.values()}
    for place, name in enumerate(targets, 1):
        swing.place = place
        progress.swing_at(name)
        later = set(targets[place:])
        later |= {hero for hero, ward in wards.items() if ward in later}
        progress.land(later)
        progress.forget_all_but(later)
    ways: dict[Tally, int] = defaultdict(int)
    for moment, count in progress.ways.items():
        ways[moment.tally] += count
    progress.result.tallies = {it: Fraction(count, progress.every) for it, count in ways.items()}
    return progress.result

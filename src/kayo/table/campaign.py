"""A campaign as it stands: the game's state, and what the table keeps beside it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from kayo.core import state as shared
from kayo.core.json_data import Json
from kayo.core.opaque import Character, Sheet, Standing, State, Switches
from kayo.core.own_rules import NO_OWN_RULES, OwnRule, indexed
from kayo.core.switches import Switch
from kayo.errors import IllegalError
from kayo.games.base import Game
from kayo.games.registry import DEFAULT_GAME, GAMES

if TYPE_CHECKING:
    from kayo.text.help_files import Topic

MOST_CHARACTERS = 2000
MOST_OBJECTS = 2000
OBJECTS = "objects"  # the side that they are on
APPROVED, REFUSED, WITHDRAWN = "approved", "refused", "withdrawn"  # the answers to a request


@dataclass(frozen=True)
class Setup:
    game: str = ""
    preset: str = ""
    book: bool = False
    edition: str = ""  # none is the game's first


@dataclass(frozen=True)
class Seat:
    """A character's place at the table, which the rules know nothing about."""

    number: int = 0
    side: str = ""
    pc: bool = False
    squad: str = ""
    hidden: bool = False
    asked: bool | None = None  # None leaves it to whether the table is live
    own_dice: bool = False
    may_type: bool = False  # his player can type dice over the network
    # How the simulator plays him.
    tactics: str = ""
    no_kill: bool | None = None  # None leaves it to the game, and to whether he is a PC
    flee: int = 0
    target: str = ""  # a character's id
    ambush: bool = False
    notes: list[str] = field(default_factory=list)  # of format 1; later ones are each a `Note`
    id: str = ""  # only if it is not his name; see `Campaign.id_of`
    is_object: bool = False
    maker: str = ""  # the id of the character whose power brought him

    def takes_typed_dice(self) -> bool:
        return self.own_dice or self.may_type


@dataclass(frozen=True)
class Note:
    """A remark on a sheet. Each is a record of its own, so adding one rewrites no other."""

    about: str = ""  # the character's id
    text: str = ""
    secret: bool = False


@dataclass(frozen=True)
class Request:
    """A purchase that a player has asked the GM for."""

    about: str = ""  # the character's id
    words: str = ""  # what would follow the game's verb
    what: str = ""  # with `cost`, what he was told when he asked
    cost: int = 0
    answer: str = ""  # none while it waits
    reason: str = ""


class Campaign:
    """A game, its state and its cast. `history.records` says how each part is stored."""

    def __init__(self) -> None:
        self.setup = Setup()
        self.state: State = shared.State(Switches(None))  # until a game is chosen
        self.own_rules = NO_OWN_RULES  # which the switches and the cast have too
        self.seats: dict[str, Seat] = {}
        self.notes: dict[int, Note] = {}  # numbered in the order of writing
        self.requests: dict[int, Request] = {}  # numbered in the order of asking
        self.draws: dict[str, int] = {}  # how many commands each roller has rolled in
        self.waiting: Json | None = None

    @property
    def game(self) -> Game:
        if not self.setup.game:
            choices = [
                f"`game {name} {preset}`" if len(game.house_rules.presets) > 1 else f"`game {name}`"
                for name, game in GAMES.items()
                for preset in game.house_rules.presets
            ]
            raise IllegalError(f"Choose the game first: {' or '.join(choices)}.")
        return GAMES[self.setup.game]

    @property
    def edition(self) -> str:
        return self.setup.edition or next(iter(self.game.editions), "")

    @property
    def cast(self) -> dict[str, Character]:
        return self.state.cast

    @property
    def characters(self) -> dict[str, Character]:
        return {name: who for name, who in self.cast.items() if not who.is_object}

    @property
    def objects(self) -> dict[str, Character]:
        return {name: who for name, who in self.cast.items() if who.is_object}

    def usual_fighters(self) -> list[str]:
        return self.game.referee.usual_fighters(self.state)

    def topics(self) -> "list[Topic]":
        """The reference, under the switches in force. Before there is a game, the usual one's."""
        if self.setup.game:
            return self.game.topics(self.state.switches)
        game = GAMES[DEFAULT_GAME]
        return game.topics(game.house_rules.preset(game.house_rules.presets[0], False, ""))

    def switches(self) -> Mapping[str, Switch]:
        """Every rule that can be switched: the game's, and then the table's own."""
        built_in = self.game.house_rules.switches
        if not self.own_rules.rules:
            return built_in
        from kayo.games.own_rules.wording import own_switches  # most campaigns have none

        return {**built_in, **own_switches(self.game.vocabulary(), self.own_rules)}

    def use_own_rules(self, rules: Iterable[OwnRule]) -> None:
        """In place of any others. A copy of the campaign that shares its parts keeps its own."""
        own = self.own_rules = indexed(tuple(rules))
        if self.setup.game:
            self.state.switches = self.game.house_rules.with_own_rules(self.state.switches, own)
        for name, who in list(self.cast.items()):
            self.seat(name, self.seats[name], who.sheet, who.standing)

    def seat(self, name: str, seat: Seat, sheet: Sheet, standing: Standing) -> None:
        self.seats[name] = seat
        self.cast[name] = shared.Character(
            name, seat.side, seat.pc, seat.squad, sheet, standing, seat.is_object, self.own_rules
        )
        self.cast[name].hidden = seat.hidden

    def new_seats(self, names: list[str], seat: Seat) -> dict[str, Seat]:
        """One like that for each newcomer, with his place in the order and an id of his own."""
        first = max((each.number for each in self.seats.values()), default=0) + 1
        ids = {each.id for each in self.seats.values()}
        # A name never holds two spaces together, so such an id can be nobody's name.
        return {
            name: replace(seat, number=number, id=f"{name}  {number}" if name in ids else "")
            for number, name in enumerate(names, first)
        }

    def reseat_cast(self) -> None:
        """After a step by which bodies have come or gone. A newcomer sits as his maker does."""
        if self.cast.keys() == self.seats.keys():
            return
        for name, who in self.cast.items():
            if name not in self.seats:
                maker = who.brought_by
                own = replace(self.seats[maker], side=who.side, pc=who.pc, squad=who.squad)
                self.seats |= self.new_seats(
                    [name], replace(own, notes=[], maker=self.id_of(maker))
                )
        for name in self.seats.keys() - self.cast.keys():
            self.unseat(name)

    def unseat(self, name: str) -> None:
        """He has left the cast. His notes and requests go too, and he is nobody's target."""
        gone = self.id_of(name)
        self.notes = {at: note for at, note in self.notes.items() if note.about != gone}
        self.requests = {at: it for at, it in self.requests.items() if it.about != gone}
        del self.seats[name]
        hunters = {other: seat for other, seat in self.seats.items() if seat.target == gone}
        self.seats |= {other: replace(seat, target="") for other, seat in hunters.items()}
        self.state.places.pop(name, None)

    def played_by(self, player: str) -> list[str]:
        """A player's character, and then the bodies that its powers have brought."""
        if player not in self.seats:
            return [player] if player else []
        own = self.id_of(player)
        return [player, *(name for name, it in self.seats.items() if it.pc and it.maker == own)]

    def id_of(self, name: str) -> str:
        """What links, accounts and notes know a character by. A change of name leaves it alone.

        It is the name that he joined under, unless a renamed character had that id already.
        """
        return self.seats[name].id or name

    def name_of(self, character_id: str) -> str:
        """What the character with that id is called now, or nothing if he has gone."""
        return next((name for name in self.seats if self.id_of(name) == character_id), "")

    def add_note(self, name: str, text: str, secret: bool) -> None:
        self.notes[max(self.notes, default=0) + 1] = Note(self.id_of(name), text, secret)

    def notes_on(self, name: str, secret_too: bool) -> list[str]:
        """Oldest first, and as a sheet shows them."""
        seat, about = self.seats[name], self.id_of(name)
        return seat.notes + [
            f"(secret) {note.text}" if note.secret and seat.pc else note.text
            for _, note in sorted(self.notes.items())
            if note.about == about and (secret_too or not note.secret)
        ]

    def requests_of(self, name: str) -> dict[int, Request]:
        """Oldest first, whether or not they have been answered."""
        about = self.id_of(name)
        return {at: it for at, it in sorted(self.requests.items()) if it.about == about}

    def parts(self) -> dict[str, object]:
        """Each thing that is stored as a record of its own, by that record's key."""
        state = self.state
        parts: dict[str, object] = {
            f"draws:{roller}": count for roller, count in self.draws.items()
        }
        parts |= {f"note:{number}": note for number, note in self.notes.items()}
        parts |= {f"request:{number}": it for number, it in self.requests.items()}
        if self.setup.game:
            parts["setup:"] = self.setup
            parts["switches:"] = state.switches
            parts["clock:"] = (state.now, state.clock)
        if self.own_rules.rules:
            parts["own-rules:"] = self.own_rules
        if state.map is not None:
            parts["map:"] = state.map.layout
            parts["terrain:"] = state.map.terrain
            parts["walls:"] = state.map.walls
        parts |= {f"place:{name}": place for name, place in state.places.items()}
        if self.waiting is not None:
            parts["waiting:"] = self.waiting
        for name, who in state.cast.items():
            parts["seat:" + name] = self.seats[name]
            parts["sheet:" + name] = who.sheet
            parts["standing:" + name] = who.standing
        return parts

    def shallow_copy(self) -> "Campaign":
        """A campaign with the same parts, any of which can be replaced without touching this."""
        twin = Campaign()
        twin.setup, twin.waiting, twin.own_rules = self.setup, self.waiting, self.own_rules
        twin.seats, twin.notes, twin.draws = dict(self.seats), dict(self.notes), dict(self.draws)
        twin.requests = dict(self.requests)
        twin.state = shared.State(self.state.switches)
        twin.state.now, twin.state.clock = self.state.now, self.state.clock
        twin.state.cast = dict(self.cast)
        twin.state.map, twin.state.places = self.state.map, dict(self.state.places)
        return twin

"""A line that waits for reactions or dice. It is run again, whole, with each new answer."""

from dataclasses import asdict, dataclass, field, replace

from kayo.core.answers import Question, Typed
from kayo.core.dice import Offer, OfferedReaction
from kayo.core.json_data import Json
from kayo.games.base import Game
from kayo.store.layouts import RecordLayout
from kayo.table.campaign import Campaign
from kayo.table.views.visibility import SOMEONE, Viewer
from kayo.text.documents import Document, Grid, Paragraph
from kayo.text.layout import plain
from kayo.text.spans import Span, Style, Text, authored, command
from kayo.text.spelling import listed

RECORD = "waiting:"
_BEST_SHOWN = 3


@dataclass
class Pending:
    line: str = ""
    player: str = ""
    live: bool = False
    place: int = 0  # which command of the line is asking
    question: Json = field(default_factory=dict)
    reactions: list[Json] = field(default_factory=list)  # each with the place that it answers
    typed: list[Json] = field(default_factory=list)
    rolled: bool = False  # whoever typed it has seen some of its dice
    unasked: bool = False  # the GM has said `go`
    rolled_for: list[str] = field(default_factory=list)  # those who asked kayo to roll for them

    def asking(self, place: int, question: Question) -> None:
        self.place, self.question = place, asdict(question)

    def add_dice(self, dice: list[Typed]) -> None:
        self.typed += [{"place": self.place, **asdict(each)} for each in dice]

    def dice_for(self, place: int) -> list[Typed]:
        return [
            Typed(each["purpose"], each["shown"], each["roller"], each["shared"])
            for each in self.typed
            if each["place"] == place
        ]

    def offers(self) -> dict[str, Offer]:
        """The choices of each character who has yet to answer."""
        now = (self.place, self.question["moment"])
        answered = [it["who"] for it in self.reactions if (it["place"], it["moment"]) == now]
        return {
            it["who"]: Offer(it["who"], [OfferedReaction(**choice) for choice in it["choices"]])
            for it in self.question["offers"]
            if it["who"] not in answered
        }

    def offers_seen_by(self, viewer: Viewer) -> dict[str, Offer]:
        """The same, but only of those whom the viewer knows, and with no hidden name."""
        return {
            name: Offer(name, _without_hidden_names(offer.choices, viewer))
            for name, offer in self.offers().items()
            if viewer.knows(name)
        }

    def hidden_target(self, name: str, verb: str, hidden: frozenset[str]) -> str:
        """Whom `someone` stands for in that reaction of that character's."""
        choices = self.offers().get(name, Offer(name, [])).choices
        return next((it.target for it in choices if it.verb == verb and it.target in hidden), "")

    def about(self) -> str:
        """What the question concerns, if it is a decision on one roll."""
        return str(self.question.get("about", ""))

    def asked(self) -> list[str]:
        return [self.question["roller"]] if self.question["roller"] else list(self.offers())

    def can_be_withdrawn_by(self, player: str) -> bool:
        """Once a player has seen a roll or a reaction, taking it back is the GM's call."""
        return not player or (self.player == player and not (self.reactions or self.rolled))

    def json(self, viewer: Viewer) -> Json:
        """A player is told that the GM is being asked, but not for whom or what."""
        who = [name if viewer.knows(name) else "GM" for name in self.asked()]
        offers = [
            {"who": name, "command": choice.words, "cost": choice.cost}
            for name, offer in self.offers_seen_by(viewer).items()
            for choice in offer.choices
        ]
        choices = [offer["command"] for offer in offers]
        if self.question["roller"] and viewer.knows(self.question["roller"]):
            choices = [f"{self.question['purpose']}="]
        return {
            "who": list(dict.fromkeys(who)),
            "choices": list(dict.fromkeys(choices)),
            "offers": offers,
        }

    def identity(self, viewer: Viewer) -> list[object]:
        """What tells this question from the next. One answer among several leaves it the same."""
        question = self.question
        if not self.json(viewer)["choices"]:
            return ["the GM"]
        return [question[key] for key in ("moment", "roller", "purpose")] + [
            viewer.reason(question["cause"]),
            len(self.typed) + len(self.rolled_for) if question["roller"] else 0,
        ]

    def heading(self, viewer: Viewer, game: Game) -> str:
        return str(self._heading(viewer, game))

    def _heading(self, viewer: Viewer, game: Game) -> Text:
        shown, question = self.json(viewer), self.question
        waiting_for = Span("Waiting for", Style.BOLD)
        if not shown["choices"]:
            return Text(waiting_for, " the GM")
        if question["roller"]:
            purpose = game.language.dice[question["purpose"]]
            return Text(f"{question['roller']} rolls {question['dice']} {purpose}")
        if self.about():
            return Text(waiting_for, f" {shown['who'][0]} to decide on {self.about()}")
        cause = viewer.reason(question["cause"])
        action = question["deed"] if cause == question["cause"] else "action"
        who = listed(["the GM" if name == "GM" else name for name in shown["who"]], "and")
        typed = Text(" (", command(self.line), ")") if self.player and not viewer.player else ""
        victims = [
            name
            for offer in question["offers"]
            if viewer.knows(offer["who"])
            for choice in offer["choices"]
            if (name := choice["target"] or offer["who"]) not in (question["cause"], *viewer.hidden)
        ]
        is_another = victims and set(victims) != set(shown["who"])
        at = f" at {listed(dict.fromkeys(victims), 'and')}" if is_another else ""
        what = f" {who} to answer {cause}'s {action}{at}"
        return Text(waiting_for, what, typed, f", {question['moment']}")

    def ranked_offers(self, viewer: Viewer, campaign: Campaign) -> dict[str, Offer]:
        """Whoever is attacked comes before those who could help, and his best choice first."""

        def ranked(offer: Offer) -> Offer:
            # Somebody whom the waiting line brings in, such as a duplicate, is not here yet.
            who, worth = campaign.cast.get(offer.who), campaign.game.views.reaction_worth
            own = [it for it in offer.choices if not it.target]
            if who is not None and not self.about():
                own.sort(key=lambda it: -worth(campaign.state, who, it.verb))
            return Offer(offer.who, own + [it for it in offer.choices if it.target])

        offers = map(ranked, self.offers_seen_by(viewer).values())
        return {it.who: it for it in sorted(offers, key=lambda it: bool(it.choices[0].target))}

    def prompt(self, viewer: Viewer, campaign: Campaign, whole: bool = False) -> Document:
        """What is being asked, and the ways to answer. Unless `whole`, only the best have a row."""
        game = campaign.game
        heading = self._heading(viewer, game)
        if not self.json(viewer)["choices"]:
            return Document(Paragraph(Text(heading, ".")))
        if self.question["roller"]:
            how = authored(". Type what the dice show, or `pass` to have them rolled.")
            return Document(Paragraph(Text(heading, how)))
        offers = list(self.ranked_offers(viewer, campaign).values())
        offers.sort(key=lambda it: it.who != viewer.player)
        for_the_gm = "" if viewer.player else ", `go` resolves it and `cancel` withdraws it"
        return Document(
            Paragraph(Text(heading, ":")),
            _choices(offers, whole or bool(self.about())),
            Paragraph(authored(f"`pass` declines{for_the_gm}.")),
            None if self.about() else Paragraph(authored(game.language.reaction_hint)),
        )

    def text(self, viewer: Viewer, campaign: Campaign) -> str:
        return plain(self.prompt(viewer, campaign, whole=True))


def _choices(offers: list[Offer], whole: bool) -> Document:
    """The first character's best few, the best of anybody else attacked, and the rest by name."""
    rows: list[tuple[str, str]] = []
    folded: list[str] = []
    whole = whole or sum(len(offer.choices) for offer in offers) <= _BEST_SHOWN + 1
    for place, offer in enumerate(offers):
        count = _BEST_SHOWN if place == 0 else 0 if offer.choices[0].target else 1
        count = len(offer.choices) if whole else count
        rows += [(f"{offer.who}: {it.words}", it.cost) for it in offer.choices[:count]]
        if verbs := dict.fromkeys(it.verb for it in offer.choices[count:]):
            folded.append(f"{offer.who}: {', '.join(verbs)}")
    also = Text(f"Also on offer ({'; '.join(folded)}). ", command("status"), " shows them all.")
    return Document(Grid(rows, indent=2), Paragraph(also, indent=2) if folded else None)


def _without_hidden_names(choices: list[OfferedReaction], viewer: Viewer) -> list[OfferedReaction]:
    """A verb is offered against `someone` once, however many are hidden."""
    seen: dict[tuple[str, str], OfferedReaction] = {}
    for choice in choices:
        shown = choice
        if choice.target in viewer.hidden:
            rest = choice.words.removeprefix(f"{choice.verb} {choice.target}")
            shown = replace(choice, words=f"{choice.verb} {SOMEONE}{rest}", target=SOMEONE)
        seen.setdefault((shown.verb, shown.target or shown.words), shown)
    return list(seen.values())


PENDING = RecordLayout(
    Pending, "line player live place question reactions typed rolled unasked rolled_for"
)

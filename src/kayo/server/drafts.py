"""A character being made, which joins the campaign only when the GM approves it."""

from dataclasses import dataclass, replace
from typing import Self

from kayo.core.json_data import Json
from kayo.core.opaque import Sheet
from kayo.errors import IllegalError, KayoError, UnreadableError
from kayo.games.base import Trait
from kayo.games.giving import kind_named, take_gifts
from kayo.games.parts import Item, Part, titled
from kayo.games.sheets import NamedSheet
from kayo.games.stock import STOCK, gear_of
from kayo.server.live_table import GM, LiveTable
from kayo.table.campaign import Campaign
from kayo.table.execution.context import LineContext
from kayo.table.execution.steps import Step
from kayo.table.reply import Reply
from kayo.table.verbs.characters import Joining, add
from kayo.text.sections import Section
from kayo.text.spelling import by_prefix, exact, pick
from kayo.text.words import Words, read_value, whole

BUDGET = whole(0, 100_000)
MOST_ITEMS = 100  # on a player's draft
_AS_A_PC = Joining()


def budget_of(live_table: LiveTable) -> int:
    """The points that a new player character may spend. 0 is any number."""
    campaign = live_table.campaign
    usual = campaign.game.builder.budget(campaign.state.switches)
    return int(live_table.credentials.all("setting").get("budget", usual))


def set_budget(live_table: LiveTable, typed: str) -> None:
    live_table.credentials.keep("setting", {"budget": read_value("The budget", typed, BUDGET)})


@dataclass(frozen=True)
class Draft:
    campaign: Campaign
    budget: int
    name: str
    sheet: Sheet
    is_the_gms: bool = False

    @classmethod
    def begun(cls, live_table: LiveTable, name: str) -> Self:
        campaign = live_table.campaign
        words = Words.of_line(campaign.game.builder.blank)
        words.options |= {"edition": campaign.edition} if campaign.setup.edition else {}
        return cls(campaign, budget_of(live_table), name, campaign.game.sheets.new(words))

    @classmethod
    def resumed(cls, live_table: LiveTable, record: Json) -> Self:
        campaign = live_table.campaign
        if (record["game"], record["edition"]) != (campaign.game.id, campaign.edition):
            raise IllegalError("That character was begun for another game; make a new one.")
        sheet = campaign.game.records.read_sheet(record["sheet"])
        return cls(campaign, budget_of(live_table), record["name"], sheet)

    def record(self) -> Json:
        game = self.campaign.game
        sheet = game.records.write_sheet(self.sheet)
        return {
            "name": self.name,
            "game": game.id,
            "edition": self.campaign.edition,
            "sheet": sheet,
        }

    def traits(self) -> list[Trait]:
        return self.campaign.game.builder.traits(self.sheet, self.campaign.state.switches)

    def trait(self, typed: str) -> str:
        keys = [each.key for each in self.traits()]
        return (
            exact(typed, keys) or by_prefix(typed[:3], keys) or pick(typed, keys, "characteristic")
        )

    def has(self, typed: str) -> bool:
        try:
            return bool(self.trait(typed))
        except KayoError:
            return False

    def raised(self, typed: str, steps: int) -> Self:
        key = self.trait(typed)
        return self.with_value(key, self.campaign.game.builder.raised(self.sheet, key, steps))

    def with_value(self, typed: str, value: str) -> Self:
        words = Words([], {self.trait(typed): value})
        game = self.campaign.game
        return replace(self, sheet=game.builder.settled(game.sheets.edit(self.sheet, words)))

    def cleared(self, key: str) -> Self:
        return replace(self, sheet=self.campaign.game.builder.cleared(self.sheet, key))

    def items(self) -> list[Item]:
        return self.campaign.game.builder.items(self.sheet, self.campaign.state.switches)

    def given(self, line: str) -> Self:
        """With one more item, in the words that would follow `give WHO`."""
        words, form = Words.of_line(line), self.campaign.game.sheets
        gifts = take_gifts(form, self.sheet, words, lambda it: words.take_word(f"That needs {it}."))
        words.finish("That", [])
        draft = self
        for gift in gifts:
            if gift.kind:
                draft = draft.with_item(gift.kind, gift.name, Words.of(gift.words))
            else:
                draft = draft.with_sheet(
                    form.edit(draft.sheet, Words([], {gift.name: gift.words[0]}))
                )
        return draft

    def parts(self) -> dict[str, Part]:
        """The game's catalogue, and then the stock's gear."""
        game = self.campaign.game
        gear = [
            Part(f"{STOCK}:{it.id}", it.title, it.group, STOCK, it.summary, name=it.id)
            for it in gear_of(game.id)
        ]
        in_own_units, switches = game.language.in_own_units, self.campaign.state.switches
        parts = dict(game.builder.parts())
        for it in game.builder.parts().values():
            if (about := in_own_units(it.about, switches)) != it.about:
                parts[it.id] = replace(it, about=about)
        return parts | {it.id: it for it in gear}

    def with_item(self, kind: str, name: str, words: Words) -> Self:
        return self.with_sheet(self.campaign.game.sheets.items[kind].give(self.sheet, name, words))

    def with_sheet(self, sheet: Sheet) -> Self:
        form = self.campaign.game.sheets
        if not self.is_the_gms:
            before, after = (
                sum(len(kind.lines(it)) for kind in form.items.values())
                for it in (self.sheet, sheet)
            )
            if after > max(before, MOST_ITEMS):
                raise UnreadableError(f"That is over the limit of {MOST_ITEMS} items.")
            form.refuse_in_a_draft(self.sheet, sheet)
        return replace(self, sheet=sheet)

    def without(self, kind: str, name: str) -> Self:
        form = self.campaign.game.sheets
        return replace(self, sheet=form.items[kind_named(form, kind)].take(self.sheet, name))

    def spent(self) -> float | None:
        points = self.campaign.game.views.points(self.sheet, self.campaign.state.switches)
        return points.get("total")

    def totals(self) -> str:
        """The points spent. In a game without points, totals such as Health."""
        spent, views = self.spent(), self.campaign.game.views
        if spent is None:
            totals = views.tallies(self.sheet, self.campaign.state.switches).items()
            return ", ".join(f"{name} {number}" for name, number in totals)
        left = f" of {self.budget}, {self.budget - spent:g} left" if self.budget else ""
        return f"{spent:g} points spent{left}"

    def breaches(self) -> list[str]:
        found = self.campaign.game.referee.breaches(self.sheet, self.campaign.state.switches)
        over = (self.spent() or 0) - self.budget if self.budget else 0
        if over > 0:
            return [*found, f"That is {over:g} over the budget of {self.budget} points."]
        return found

    def changes_from(self, old: "Draft") -> list[str]:
        """How it differs, in the words of a printed sheet."""
        pairs = zip(old.traits(), self.traits(), strict=False)
        changes = [
            f"{now.title} goes from {was.value or was.blank} to {now.value or now.blank}."
            for was, now in pairs
            if was.value != now.value
        ]
        form, shown = self.campaign.game.sheets, [it.key for it in self.traits()]
        stated, states = form.numbers(old.sheet), form.numbers(self.sheet)
        changes += [
            f"{titled(key)} is stated as {value}."
            for key, value in states.items()
            if key not in shown and stated.get(key) != value
        ]
        before, after = ({(it.kind, it.name): it for it in each.items()} for each in (old, self))
        for key, item in (before | after).items():
            if key not in after:
                changes.append(f"{item.title} is taken off.")
            elif key not in before or before[key].words != item.words:
                figures = [f"{title} {figure}" for title, figure in item.figures]
                how = "changed" if key in before else "new"
                changes.append(
                    f"{item.title} is {how}: {'; '.join(filter(None, [item.line, *figures]))}"
                )
        return [*changes, f"Before, it was {old.totals()}."]

    def remarks(self) -> list[str]:
        return self.campaign.game.builder.remarks(self.sheet, self.campaign.state.switches)

    def card(self) -> list[Section]:
        return self.campaign.game.views.card(self.sheet, self.campaign.state.switches)

    def named_sheet(self) -> NamedSheet[Sheet]:
        return NamedSheet(self.name, self.campaign.game.id, self.sheet)

    def bring_in(
        self, live_table: LiveTable, joining: Joining = _AS_A_PC, overruled: bool = False
    ) -> Reply:
        """Always as somebody new."""
        if not (joining.npc or overruled) and self.breaches():
            raise IllegalError(" ".join(self.breaches()))

        def operation(context: LineContext) -> None:
            context.command = replace(context.command, overruled=overruled)
            add(context, replace(self.named_sheet(), npc=bool(joining.npc)), joining)

        return live_table.run(GM, f"(built: {self.name})", operation)

    def take_the_place_of(self, live_table: LiveTable, name: str, overruled: bool = False) -> Reply:
        """The character keeps his wounds, as when a newer file of his is loaded."""
        game = self.campaign.game
        terms = {"game": game.id, "names": [name], "sheet": game.records.write_sheet(self.sheet)}

        def operation(context: LineContext) -> None:
            context.command = replace(context.command, overruled=overruled)
            context.do(Step("revise", terms))

        return live_table.run(GM, f"(rebuilt: {name})", operation)

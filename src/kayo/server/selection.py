"""The actor, move, targets and place that are chosen so far, which a page's address holds."""

from collections import Counter
from dataclasses import dataclass

from kayo.games.verbs import Group
from kayo.server.action_menu import Button, Form, Suggestion, Switch
from kayo.table.views.page_words import name_title


@dataclass(frozen=True)
class Selection:
    actor: str
    squad: str
    offers: dict[Group, list[Button]]
    switches: list[Switch]
    move: Form | None
    targets: list[str]
    candidates: list[str]
    may_type_dice: bool
    named: str  # the actor, where an address has to say who that is
    out_of_turn: str  # what the game calls a switch that is made out of turn, if that costs
    cell: str  # on the map, if the move takes one
    other_attacks: list[str]  # that could be made on a foe who was clicked on the map
    suggestions: list[Suggestion]
    searchable: dict[str, str]  # the summary of every move, if the page has a search

    def common_objection(self) -> str:
        """One that bars several moves is given once, above them."""
        found = Counter(it.objection for group in self.offers.values() for it in group)
        return next((it for it, count in found.most_common() if it and count > 2), "")

    @property
    def is_aimed_at_a_cell(self) -> bool:
        """The map then says who is in it, so there are no targets to choose."""
        return bool(self.cell and self.move and self.move.takes_a_cell_for_targets)

    def title(self) -> str:
        """Of a move with a place, such as "Move to C5"."""
        if not (self.move and self.cell):
            return ""
        verb = name_title(self.move.verb)
        return " ".join([verb, *self.targets, self.move.cell_key, self.cell])

"""The house rules in force, on one page for the players."""

from dataclasses import dataclass

from kayo.games.topics import explanation_of
from kayo.table.campaign import Campaign
from kayo.table.settings import settings_in_force
from kayo.table.views.page_words import page_text
from kayo.text.documents import Block, Document, Gap, Paragraph
from kayo.text.spans import Text, authored, joined


@dataclass(frozen=True)
class Item:
    title: str
    id: str
    text: str
    page_text: str


def _in_force(campaign: Campaign) -> dict[str, list[Item]]:
    """By group. A rule is left out while one that it needs is off."""
    now = settings_in_force(campaign)
    groups: dict[str, list[Item]] = {}
    for switch in campaign.switches().values():
        if now[switch.id] and (not switch.needs or now[switch.needs]):
            options = [
                f"{option.explanation} Here, {option.key}={chosen}."
                for option in switch.options
                if (chosen := now[f"{switch.id}.{option.key}"]) != option.choices[0]
                or not switch.house_rule
            ]
            spans = joined(" ", [explanation_of(switch), *map(authored, options)]).spans
            text = "".join(span.text for span in spans)  # nobody types from paper
            item = Item(switch.title, switch.id, text, str(page_text(Text(*spans))))
            groups.setdefault(switch.group, []).append(item)
    return groups


def handout_document(campaign: Campaign, title: str) -> Document:
    blocks: list[Block] = [Paragraph(f"House rules: {title} ({campaign.game.title})")]
    for group, items in _in_force(campaign).items():
        blocks += [Gap(), Paragraph(group)]
        for item in items:
            blocks += [
                Paragraph(f"{item.title} ({item.id})", 2),
                Paragraph(item.text, 4, filled=True),
            ]
    return Document(*blocks)


def handout_page(campaign: Campaign, title: str) -> str:
    from kayo.table.views.pages import render  # Jinja is slow to import

    groups = _in_force(campaign)
    letters = sum(len(item.text) for items in groups.values() for item in items)
    game = campaign.game.title
    return render("handout.html", title=title, game=game, groups=groups, crowded=letters > 3500)

"""`help`: made from the declarations of the table's verbs and of the game's."""

from collections.abc import Mapping

from kayo.games.base import Param, Verb
from kayo.games.params import Placement, always
from kayo.table.campaign import Campaign
from kayo.table.verbs.declaration import TableVerb
from kayo.text.documents import Document, Grid, Paragraph, message, prose
from kayo.text.quoting import as_word
from kayo.text.spans import authored

_MOST_EXPLAINED = 12  # options of one verb; an attack has dozens, most of them for rare powers
_REASONS = (
    '`award WHO for=REASON` gives or takes what `rules awards` lists, and a "note" may follow.'
)


def help_on(
    name: str, table_verbs: Mapping[str, TableVerb], verbs: Mapping[str, Verb], campaign: Campaign
) -> Document:
    if name in verbs:
        return _about_an_action(verbs[name], campaign)
    if name in table_verbs:
        return _about_a_table_verb(table_verbs[name], campaign)
    if name:
        return message(
            f"`{name}` is not a verb of yours; `sheet` lists your attacks, and `help` the verbs."
        )
    actions = Document(
        Paragraph("A character can use an attack by its name, or:"), prose(" ".join(verbs), 2)
    )
    return Document(
        Paragraph("[ACTOR:] VERB [WORDS] [key=value ...] [flags]"),
        Grid([(name, authored(verb.summary)) for name, verb in table_verbs.items()], indent=2),
        actions if verbs else None,
        message("`help VERB` explains one, and `rules` the game."),
    )


def _about_an_action(verb: Verb, campaign: Campaign) -> Document:
    language = campaign.game.language
    purposes = verb.purposes(language.dice)
    return Document(
        Paragraph(f"[ACTOR:] {as_word(verb.id)} {verb.usage()}".strip()),
        prose(language.in_own_units(verb.summary, campaign.state.switches), 2),
        _options(verb),
        prose(f"Real dice: {' '.join(f'{purpose}=' for purpose in purposes)}", 2)
        if purposes
        else None,
    )


def _options(verb: Verb) -> Document:
    """A key such as `v=` does not explain itself, so the usual ones have their form's labels."""
    options = [it for it in verb.params if it.is_option]
    usual = options if len(options) <= _MOST_EXPLAINED else list(filter(_is_usual, options))
    rarer = " ".join(it.spelling() for it in options if it not in usual)
    rows = [(it.spelling(), it.title) for it in usual]
    return Document(
        Document(Paragraph("Options:", 2), Grid(rows, indent=4)) if rows else None,
        prose(f"{'Other options' if rows else 'Options'}: {rarer}", 2) if rarer else None,
    )


def _is_usual(option: Param) -> bool:
    is_for_anybody = option.shown is always and option.placement is Placement.USUAL
    return is_for_anybody or option.asked or option.measured


def _about_a_table_verb(verb: TableVerb, campaign: Campaign) -> Document:
    example = campaign.game.language.examples.get(verb.name) if campaign.setup.game else None
    tool = campaign.game.tools.usages().get(verb.name) if campaign.setup.game else None
    if tool is not None:
        example = tool.example
    return Document(
        Paragraph(verb.usage),
        prose(f"{verb.summary[0].upper()}{verb.summary[1:]}.", 2),
        *(prose(paragraph, 2) for paragraph in verb.about),
        prose(tool.about, 2) if tool else None,
        prose(_REASONS, 2) if verb.name == "award" and _has_reasons(campaign) else None,
        prose(f"For example: {example}", 2) if example else None,
        *(_what_can_be_given(campaign) if verb.name == "give" and campaign.setup.game else ()),
    )


def _has_reasons(campaign: Campaign) -> bool:
    return bool(campaign.setup.game and campaign.game.language.awards)


def _what_can_be_given(campaign: Campaign) -> list[Paragraph]:
    """Each kind of item, with those of its words that an earlier kind has not shown."""
    items, shown = campaign.game.sheets.items, set[str]()
    lines = [prose(f"The kinds are {', '.join(items)}.", 2)]
    for name, kind in items.items():
        new = [word for word in kind.words if word not in shown]
        if new:
            also = " also" if len(new) < len(kind.words) / 2 else ""
            lines.append(prose(f"`{name}`{also} takes: {' '.join(new)}", 2))
        shown.update(new)
    return lines

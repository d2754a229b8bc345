"""`tactics`: how the simulator plays a character."""

from kayo.core.json_data import Json
from kayo.errors import IllegalError, UnreadableError
from kayo.lab.encounter import STYLES
from kayo.table.execution.context import LineContext
from kayo.table.execution.steps import Step
from kayo.table.verbs.declaration import TableVerbs
from kayo.table.views.conduct import conduct_of, grouped, habits
from kayo.text.documents import Document, Paragraph
from kayo.text.spelling import exact, listed
from kayo.text.words import Words, as_typed, flag, one_of, unquote, whole

VERBS = TableVerbs()
NOBODY = "none"
_OPPOSITES = {"no-kill": "lethal", "ambush": "no-ambush"}
FLAGS = [word for pair in _OPPOSITES.items() for word in pair]
_ABOUT = (
    *(f"`{style}` {does}." for style, does in STYLES.items()),
    "With `no-kill` he tries not to kill, and `lethal` undoes that. With `flee=25` he runs away "
    "once his STUN or Health is at or below 25%, and with `flee=0` he never does. With "
    "`target=WHO` he goes for that foe while he can, until `target=none`. With `ambush` his first "
    "attack is an ambush, until `no-ambush`.",
    "Whatever is left out stays as it was, and `tactics WHO` alone shows it all.",
)


@VERBS.add(
    "tactics WHO [STYLE] [no-kill|lethal] [flee=PERCENT] [target=WHO|none] [ambush|no-ambush]",
    "how the simulator plays them",
    _ABOUT,
    actor=True,
)
def tactics(context: LineContext) -> None:
    names = context.who()
    changes = _changes(context, names)
    if not changes:
        context.show(_shown(context, names))
        return
    told = f"In the lab, {listed(names, 'and')}: {'; '.join(_phrases(context, changes))}"
    # Even a player character's are the GM's secret, since his target may be hidden.
    context.do(Step("seat", {"names": names, "changes": changes, "told": told}, secret=True))


def _percentage(value: object) -> int:
    return whole(0, 100)(unquote(str(value)).removesuffix("%"))


def _changes(context: LineContext, names: list[str]) -> Json:
    """The fields of a seat that the line sets."""
    arguments = context.arguments
    flags = arguments.take(dict.fromkeys(FLAGS, flag), first_too=True)
    changes: Json = {**arguments.take({"flee": _percentage})}
    for word, opposite in _OPPOSITES.items():
        if word in flags and opposite in flags:
            raise UnreadableError(f"`{word}` and `{opposite}` are opposites; keep one.")
        if word in flags or opposite in flags:
            changes[word.replace("-", "_")] = flags[word] if word in flags else not flags[opposite]
    if target := arguments.take({"target": as_typed}).get("target"):
        changes["target"] = _target(context, names, target)
    if bare := [word for word in arguments.words.loose if exact(word, ("flee", "target"))]:
        Words(bare).finish("`tactics`", ("flee", "target"))
    if arguments.has_words():
        changes["tactics"] = arguments.value("the style", one_of(STYLES))
    if arguments.has_words() and exact(arguments.words.loose[0], STYLES):
        raise UnreadableError("A fighter has only one style; keep one.")
    return changes


def _target(context: LineContext, names: list[str], typed: str) -> str:
    """His id, which outlasts a change of name."""
    if typed.lower() == NOBODY:
        return ""
    campaign, target = context.campaign, context.roster.one(typed)
    side = campaign.seats[target].side
    if any(campaign.seats[name].side == side for name in names):
        raise IllegalError(f"A target must be a foe; choose one who is not with the {side}.")
    return campaign.id_of(target)


def _phrases(context: LineContext, changes: Json) -> list[str]:
    phrases = []
    if style := changes.get("tactics"):
        phrases.append(f"{style} ({STYLES[style]})")
    if "no_kill" in changes:
        phrases.append("tries not to kill" if changes["no_kill"] else "may kill")
    if "flee" in changes:
        phrases.append(f"flees at {changes['flee']}%" if changes["flee"] else "never flees")
    if "target" in changes:
        foe = context.campaign.name_of(changes["target"])
        phrases.append(f"goes for {foe}" if foe else "has no set target")
    if "ambush" in changes:
        phrases.append("opens with an ambush" if changes["ambush"] else "makes no ambush")
    return phrases


def _shown(context: LineContext, names: list[str]) -> Document:
    campaign = context.campaign
    return Document(
        *(
            Paragraph(f"{title}: {habits(conduct_of(campaign, members[0]))}.")
            for title, members in grouped(campaign, names).items()
        )
    )

"""How characters sit at the table: hidden or seen, asked or not, and who rolls their dice."""

from kayo.core.json_data import Json
from kayo.errors import IllegalError
from kayo.table.execution.context import LineContext
from kayo.table.execution.steps import Step
from kayo.table.verbs.declaration import TableVerbs
from kayo.text.spelling import listed
from kayo.text.words import one_of

VERBS = TableVerbs()


def _reseat(context: LineContext, names: list[str], changes: Json, told: str) -> None:
    context.do(Step("seat", {"names": names, "changes": changes, "told": told}))


@VERBS.add("hide WHO", "keep NPCs from the players altogether", actor=True, objects=True)
def hide(context: LineContext) -> None:
    names = context.actors() or context.arguments.everyone_named("an NPC")
    if pcs := [name for name in names if context.campaign.seats[name].pc]:
        raise IllegalError(f"Only an NPC can be hidden, not {listed(pcs)}.")
    _reseat(context, names, {"hidden": True}, f"Hidden from the players: {listed(names, 'and')}")


@VERBS.add("reveal WHO", "let the players see hidden NPCs", actor=True, objects=True)
def reveal(context: LineContext) -> None:
    named = context.actors() or context.arguments.everyone_named("an NPC")
    names = [name for name in named if context.campaign.seats[name].hidden]
    if not names:
        raise IllegalError(f"The players can already see {listed(named, 'and')}.")
    _reseat(context, names, {"hidden": False}, "")


@VERBS.add("ask WHO on|off", "whether attacks wait for their reactions", players=True, actor=True)
def ask(context: LineContext) -> None:
    names = context.only_his_own(context.who())
    asked = context.arguments.value("the setting", one_of(("on", "off"))) == "on"
    told = f"{listed(names, 'and')} will {'' if asked else 'not '}be asked for reactions"
    _reseat(context, names, {"asked": asked}, told)


_DICE = {"table": "asked for", "typed": "made by kayo unless typed", "auto": "made by kayo"}


@VERBS.add("dice WHO table|typed|auto", "ask for their rolls, or roll for them", actor=True)
def dice(context: LineContext) -> None:
    names = context.who()
    way = context.arguments.value("the setting", one_of(_DICE))
    told = f"Rolls for {listed(names, 'and')} will be {_DICE[way]}"
    _reseat(context, names, {"own_dice": way == "table", "may_type": way == "typed"}, told)

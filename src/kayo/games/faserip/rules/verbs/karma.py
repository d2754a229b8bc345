"""What a character does with Karma: stunts, the bank, advancement, the pool, and his rolls."""

from collections.abc import Iterable

from kayo.errors import UnreadableError
from kayo.games.faserip.rules.karma import advancement, pools, prompts, stunts
from kayo.games.faserip.rules.karma.advancement import CONTACT, NEW_THINGS, TALENT
from kayo.games.faserip.rules.rank_names import rank_number
from kayo.games.faserip.rules.state import Action, Character, State
from kayo.games.faserip.rules.verbs.common import ROLL, color, colors, percentile
from kayo.games.faserip.rules.verbs.declaration import Param, Situation, TypedAction, Verb
from kayo.games.params import Kind, Placement, never
from kayo.games.verbs import Group
from kayo.text.spelling import exact, pick
from kayo.text.words import flag, one_of, read_value, whole

_POINTS = whole(1, 1_000_000)
_POOL_WORDS = (pools.JOIN, pools.GIVE, pools.LEAVE, pools.SHOW)
_TEACHERS = tuple(advancement.TALENT_PRICES)


def _all_its_words(who: Character, typed: str) -> str:
    return typed


def _stunt_powers(who: Character) -> list[str]:
    return [name for name, power in who.sheet.powers.items() if not power.is_carried()]


def _name_and_rest(first: str, rest: str, names: Iterable[str]) -> tuple[str, str]:
    """The name of a power may run on, without quotes, into the words after it."""
    words, names = [first, *rest.split()], list(names)
    spelt = (count for count in range(len(words), 1, -1) if exact(" ".join(words[:count]), names))
    count = next(spelt, 1)
    return " ".join(words[:count]), " ".join(words[count:])


def _complete_stunt(typed: TypedAction) -> None:
    action, powers = typed.action, _stunt_powers(typed.who)
    name, action.text = _name_and_rest(action.power, action.text, powers)
    action.power = pick(name, powers, f"power of {typed.who.name}'s called")
    if not action.text:
        raise UnreadableError('That needs what the stunt is, as in `stunt bolt "a ricochet"`.')


def _stunts_to_try(situation: Situation) -> list[Action]:
    return [Action("stunt", situation.name, power=name) for name in _stunt_powers(situation.who)]


def _has_spells(state: State, who: Character) -> bool:
    return any(power.kind == "spell" for power in who.sheet.powers.values())


def _things_to_advance(who: Character) -> list[str]:
    return list(dict.fromkeys([*advancement.numbers_to_raise(who.sheet), *NEW_THINGS]))


def _advances(situation: Situation) -> list[Action]:
    numbers = advancement.numbers_to_raise(situation.who.sheet)
    return [Action("advance", situation.name, subject=name) for name in numbers]


def _complete_advance(typed: TypedAction) -> None:
    action, numbers = typed.action, list(advancement.numbers_to_raise(typed.who.sheet))
    teacher, action.use = action.use, ""
    ranked = bool(typed.keys & {"rank", "resources"})
    name, rest = _name_and_rest(action.subject, action.text, numbers)
    kind = None if exact(name, numbers) and not rest else exact(name, NEW_THINGS)
    if kind is None:
        if rest or ranked or teacher:
            raise UnreadableError(
                "`advance` raises one number by 1, as in `advance strength`. Something new is "
                "bought as in `advance power flight rank=gd`, or with `talent` or `contact`."
            )
        action.subject, action.text = pick(name, numbers, "ability or power"), ""
        return
    if not rest or ranked == (kind == TALENT) or (teacher and kind != TALENT):
        ending = {TALENT: "teacher=npc", CONTACT: "resources=gd"}.get(kind, "rank=gd")
        raise UnreadableError(f"A new {kind} is bought as in `advance {kind} NAME {ending}`.")
    action.use, action.subject, action.text = kind, teacher, rest


def _complete_pool(typed: TypedAction) -> None:
    action = typed.action
    if action.subject == pools.GIVE:
        if not action.text:
            raise UnreadableError("That needs the amount, as in `pool give 20`.")
        action.amount, action.text = read_value("The amount", action.text, _POINTS), ""
    elif action.text and action.subject != pools.JOIN:
        raise UnreadableError(f"`pool {action.subject}` takes nothing after it.")
    elif action.text and not _is_known_to_his_team(typed):
        # Otherwise a refusal would tell a player that hidden NPCs have a pool of that name.
        typed.only_the_gm("start a pool under a new name")


def _is_known_to_his_team(typed: TypedAction) -> bool:
    side = typed.who.side
    team = [it for it in typed.state.cast.values() if it.pc and it.side == side]
    return exact(typed.action.text, [side, *(it.standing.pool for it in team)]) is not None


def _show_pool(state: State, who: Character, action: Action) -> str:
    return pools.description(state, who) if action.subject == pools.SHOW else ""


def savings(who: Character) -> str:
    return f"{who.standing.karma} Karma, and {who.standing.banked} in the bank"


_STUNT = (
    Param("POWER", "Power", Kind.CHOICE, field="power", needs="a power", choices=_stunt_powers),
    Param(
        "WHAT",
        "The stunt",
        Kind.TEXT,
        field="text",
        needs="what the stunt is",
        match=_all_its_words,
        spelt='"WHAT"',
    ),
    Param("dimensional", "Dimensional", Kind.FLAG, flag, shown=_has_spells),
    Param(
        "tries",
        "Only set the count of tries",
        Kind.NUMBER,
        whole(0, stunts.TRIES_TO_MASTER),
        "amounts.tries",
        gm_only=True,
        placement=Placement.FOLDED,
    ),
    *ROLL,
)
_ADVANCE = (
    Param(
        "WHAT",
        "What",
        Kind.CHOICE,
        field="subject",
        needs="an ability or a power",
        choices=_things_to_advance,
    ),
    Param("NAME", "Name, if it is new", Kind.TEXT, field="text", match=_all_its_words),
    Param("rank", "Its rank, or a contact's Resources", Kind.TEXT, rank_number, "amount"),
    Param("resources", "A contact's Resources", Kind.TEXT, rank_number, "amount", shown=never),
    Param(
        "teacher",
        "A talent's teacher",
        Kind.CHOICE,
        one_of(_TEACHERS),
        "use",
        choices=lambda who: _TEACHERS,
    ),
)
_POOL = (
    Param(
        "WHAT",
        "Choice",
        Kind.CHOICE,
        one_of(_POOL_WORDS),
        "subject",
        choices=lambda who: _POOL_WORDS,
        asked=True,
        spelt="|".join(_POOL_WORDS),
    ),
    Param(
        "NAME",
        "Karma to give, or the pool to join",
        Kind.TEXT,
        field="text",
        match=_all_its_words,
        spelt="N|NAME",
    ),
)
_COLOR = Param(
    "COLOR",
    "Colour",
    Kind.CHOICE,
    color,
    "karma.roll",
    needs="a colour (it is `ledger` that lists your Karma)",
    choices=colors,
)
_SETTING = Param(
    "SETTING",
    "Setting",
    Kind.CHOICE,
    one_of(("on", "off")),
    "subject",
    needs="on or off",
    choices=lambda who: ("on", "off"),
    usual=lambda who: "off" if who.standing.karma_prompt else "on",
    spelt="on|off",
)

VERBS = [
    Verb(
        "stunt",
        "Pay Karma to try a new use of a power.",
        Action("stunt"),
        stunts.refusal,
        stunts.try_stunt,
        _STUNT,
        candidates=_stunts_to_try,
        complete=_complete_stunt,
        leads_on=True,
        roll="roll",
        known=lambda who: bool(_stunt_powers(who)),
        dice=percentile,
        has_odds=True,
        situational=True,
    ),
    Verb(
        "bank",
        "Set Karma aside for advancement, where it is safe from losses.",
        Action("bank"),
        advancement.bank_refusal,
        advancement.bank,
        (Param("N", "Amount", Kind.NUMBER, _POINTS, "amount", needs="an amount"),),
        candidates=lambda situation: [Action("bank", situation.name, amount=1)],
        leads_on=True,
        group=Group.DOWNTIME,
        describe=lambda state, who: f"Set Karma aside for advancement: {savings(who)}",
    ),
    Verb(
        "advance",
        "From the bank, raise a number by 1, or buy a new power, spell, talent or contact.",
        Action("advance"),
        advancement.refusal,
        advancement.advance,
        _ADVANCE,
        candidates=_advances,
        complete=_complete_advance,
        leads_on=True,
        group=Group.DOWNTIME,
    ),
    Verb(
        "pool",
        "Join a team's pool of Karma, give to it, leave it with an equal share, or show it.",
        Action("pool", subject=pools.SHOW),
        pools.refusal,
        pools.perform,
        _POOL,
        complete=_complete_pool,
        shows=_show_pool,
        leads_on=True,
        group=Group.DOWNTIME,
    ),
    Verb(
        "karma-prompt",
        "Be asked about Karma before each check and save.",
        Action("karma-prompt"),
        lambda state, who, action: None,
        prompts.set_prompt,
        (_SETTING,),
        while_waiting=True,
        leads_on=True,
        describe=lambda state, who: (
            "On: you are asked about Karma before each check and save"
            if who.standing.karma_prompt
            else "Off: your checks and saves are rolled without asking"
        ),
        setting=lambda who: ("Ask me about Karma on checks and saves", who.standing.karma_prompt),
    ),
    Verb(
        prompts.ANSWER,
        "Put Karma on the roll that is waiting for it.",
        Action(prompts.ANSWER),
        prompts.answer_refusal,
        lambda play, who, action: None,
        (_COLOR,),
        situational=True,
    ),
]

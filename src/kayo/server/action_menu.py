"""A character's buttons and forms, made from his verbs and their choices."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, replace
from math import inf

from kayo.core.actions import BaseAction
from kayo.core.dice import LATER, OfferedReaction
from kayo.core.geometry.cells import cell_name
from kayo.core.opaque import Character, State
from kayo.errors import KayoError
from kayo.games.base import Param, Verb
from kayo.games.maps import Aim, a_cell
from kayo.games.params import Kind, Placement, Side
from kayo.games.verbs import Group, Situation, choices_of
from kayo.table.campaign import Campaign
from kayo.table.language.actions import read_action
from kayo.table.language.arguments import Arguments
from kayo.table.views.figures import places_seen
from kayo.table.views.page_words import name_title
from kayo.table.views.visibility import Viewer
from kayo.text.quoting import as_word

# A button is grey if none of this many targets would do. The nearest are tried first.
_FOES_TRIED, _FRIENDS_TRIED, _OBJECTS_TRIED = 2, 10, 20
_MOST_SUGGESTED = 4


@dataclass(frozen=True)
class Field:
    """One input of a form. Without a key it is typed as a bare word, such as a distance."""

    key: str
    title: str
    kind: Kind
    choices: tuple[str, ...]
    usual: str
    needed: bool
    placement: Placement
    is_measured: bool  # the map gives it if it is left blank
    on_the_sheet: frozenset[str] = frozenset()  # the choices that a user may have named

    @property
    def is_a_distance(self) -> bool:
        """For a verb that takes a place, that place stands in for this."""
        return not self.key and self.kind == Kind.NUMBER

    @property
    def only_choice(self) -> str:
        """Its value, if there is nothing to choose."""
        is_settled = self.needed and self.kind == Kind.CHOICE and len(self.choices) == 1
        return self.choices[0] if is_settled else ""


@dataclass(frozen=True)
class Button:
    verb: str
    summary: str
    objection: str
    only_with: str = ""  # the title of the box that has to be ticked for it to be allowed


@dataclass(frozen=True)
class Suggestion:
    """A move that the moment calls for."""

    verb: str
    target: str
    title: str
    reason: str


@dataclass(frozen=True)
class Switch:
    """A power that one click turns on or off."""

    name: str
    is_on: bool
    line: str
    is_a_move: bool  # it also has a button among the attacks, which this one must not look like


@dataclass(frozen=True)
class Form:
    """What there is to fill in for one verb."""

    verb: str
    summary: str
    at: Side
    fields: list[Field]
    dice: Mapping[str, str]
    has_odds: bool
    area: bool
    reaches_objects: bool
    cell_key: str  # of the place that it takes, if he is on a map

    @property
    def takes_several(self) -> bool:
        return self.at in (Side.FOES, Side.FRIENDS)

    @property
    def takes_a_cell_for_targets(self) -> bool:
        return bool(self.cell_key and self.area)


@dataclass(frozen=True)
class ReactionForm:
    verb: str
    target: str
    cost: str
    fields: list[Field]
    die: str  # the roll that he may type with it
    said: str  # once he has chosen it
    cell_key: str = ""


class ActionMenu:
    def __init__(self, campaign: Campaign, viewer: Viewer, name: str) -> None:
        self._campaign, self._viewer, self._who = campaign, viewer, campaign.cast[name]
        self._roster = viewer.roster(campaign)
        self._seen = places_seen(campaign, viewer)
        known = campaign.game.verbs.known_to(self._who)
        # His weapons and powers come first, since they are what he uses most.
        known.sort(key=lambda verb: verb.id == verb.blank.typed_verb())
        self._verbs = {verb.id: verb for verb in known}

    def targets(self, side: Side, standing: set[str]) -> list[str]:
        """The likeliest first: those of the right side who are still `standing`."""
        me, wants_friends = self._who, side in (Side.FRIEND, Side.FRIENDS)
        others = [it for it in self._roster.cast.values() if not it.is_object]
        others = [it for it in others if it.name != me.name or wants_friends]
        others.sort(key=lambda it: self._distance_to(it.name))
        others.sort(key=lambda it: (it.name == me.name, it.name not in standing))
        others.sort(key=lambda it: (it.side == me.side) != wants_friends)
        return [it.name for it in others]

    def _distance_to(self, name: str) -> float:
        if self._who.name not in self._seen or name not in self._seen:
            return inf
        return self._campaign.game.map_rules.distance(self._campaign.state, self._who.name, name)

    def _is_unseen(self, name: str) -> bool:
        """Whether the rules would allow an attack on such a foe tells where he is."""
        return name in self._campaign.state.places and name not in self._seen

    def objects(self) -> list[str]:
        return [name for name, it in self._roster.cast.items() if it.is_object]

    def buttons(self, standing: set[str], wanted: Iterable[Group]) -> dict[Group, list[Button]]:
        """By group, of which only those that are wanted are worked out."""
        foes = [it for it in self.targets(Side.FOE, standing) if not self._is_unseen(it)]
        foes = (foes or self.objects())[:_FOES_TRIED]
        friends = self.targets(Side.FRIEND, standing)[:_FRIENDS_TRIED]
        groups: dict[Group, list[Button]] = {group: [] for group in wanted}
        for verb in self._verbs.values():
            if verb.group in groups or (verb.situational and Group.MORE in groups):
                objection, only_with = self._least_objection(verb, foes, friends)
                group = Group.MORE if objection and verb.situational else verb.group
                if group in groups:
                    groups[group].append(Button(verb.id, self._summary(verb), objection, only_with))
        return groups

    def summaries(self) -> dict[str, str]:
        """Of all his verbs, for a search. It tries none of them, and so is quick."""
        return {word: self._as_a_label(verb.summary) for word, verb in self._verbs.items()}

    def suggestions(self, conditions: Mapping[str, list[str]]) -> list[Suggestion]:
        """From everybody's conditions, as the viewer knows them: his own troubles, then others'."""
        controls, me = self._campaign.game.controls(), self._who.name
        found: dict[tuple[str, str], Suggestion] = {}
        for condition, verb in controls.remedies.items():
            if condition in conditions[me] and verb in self._verbs and not self.objection(verb, ""):
                found.setdefault((verb, ""), _called_for(verb, "", condition))
        for way in controls.ways_back(self._who):
            if way.verb in self._verbs and not self.objection(way.verb, ""):
                found[way.verb, ""] = Suggestion(way.verb, "", way.title, way.reason)
        is_able = not {"out", "dead"}.intersection(conditions[me])
        for name in self.targets(Side.FRIEND, set()) if is_able else ():
            for condition, verb in controls.first_aid.items():
                if condition in conditions.get(name, ()) and verb in self._verbs and name != me:
                    found.setdefault((verb, name), _called_for(verb, name, condition))
        return list(found.values())[:_MOST_SUGGESTED]

    def switches(self) -> list[Switch]:
        """Those that he may switch now."""
        found = []
        for verb in self._verbs.values():
            for name, is_on in verb.switches(self._who).items() if verb.switches else ():
                words = f"{as_word(name)} {'off' if is_on else 'on'}"
                if not self.objection(verb.id, words):
                    line = f"{as_word(verb.id)} {words}"
                    found.append(Switch(name, is_on, line, name in self._verbs))
        return found

    def settings(self) -> list[Switch]:
        """Those that he can change while an attack waits for him."""
        found = []
        for verb in self._verbs.values():
            if verb.setting:
                label, is_on = verb.setting(self._who)
                found.append(Switch(label, is_on, f"{verb.id} {'off' if is_on else 'on'}", False))
        return found

    def _least_objection(self, verb: Verb, foes: list[str], friends: list[str]) -> tuple[str, str]:
        """Nothing if any candidate that its form could make is legal, or else the first refusal.

        With it comes the title of the box that has to be ticked, if that alone makes one legal.
        """
        situation = Situation[State, Character, BaseAction](
            self._campaign.state,
            self._who,
            self._who.name,
            foes,
            friends,
            objects=self.objects()[:_OBJECTS_TRIED],
        )
        first = only_with = ""
        for choice in choices_of(verb, situation):
            if choice.refusal is not None:
                first = first or choice.refusal.reason
                only_with = only_with or self._box_that_allows(verb, choice.action)
            elif all(map(self._is_on_the_form, verb.options_set_in(choice.action))):
                return "", ""
        if only_with:
            return "", only_with
        if not first and verb.side:
            return "There is nobody to do that to.", ""
        return self._viewer.reason(first), ""

    def _box_that_allows(self, verb: Verb, refused: BaseAction) -> str:
        """Of those at the top of its form, such as the one to overcast a spell."""
        for param in verb.params:
            is_a_box = param.kind == Kind.FLAG and param.placement == Placement.FIRST
            if is_a_box and self._is_on_the_form(param):
                param.put(ticked := copy(refused), True)
                if verb.refusal(self._campaign.state, self._who, ticked) is None:
                    return param.title
        return ""

    def form(self, word: str, has_a_cell: bool = False) -> Form | None:
        verb = self._verbs.get(word)
        if verb is None:
            return None
        fields = [self._field(param) for param in verb.params if self._is_on_the_form(param)]
        place = self._place_param(verb)
        if has_a_cell and place:
            fields = [it for it in fields if not it.is_a_distance]
        dice = verb.dice(self._campaign.state, self._who)
        return Form(
            word,
            self._summary(verb),
            verb.side,
            fields,
            dice,
            verb.has_odds,
            verb.area,
            verb.reaches_objects,
            place.key if place else "",
        )

    def _place_param(self, verb: Verb) -> Param | None:
        state = self._campaign.state
        places = (it for it in verb.params if it.read is a_cell and it.shown(state, self._who))
        return next(places, None) if self._who.name in state.places else None

    def attacks_on(self, target: str) -> list[str]:
        """His attacks that the rules allow on that target, or else all of them."""
        if target not in self._seen or target == self._who.name:
            return []
        verbs = [it for it in self._verbs.values() if it.group == Group.ATTACK and it.side]
        verbs = [it for it in verbs if it.reaches_objects or target not in self.objects()]
        # An area is aimed at a place, so it is the last thing to offer for one foe.
        attacks = [it.id for it in sorted(verbs, key=lambda it: it.area)]
        return [it for it in attacks if not self.objection(it, as_word(target))] or attacks

    def aim(self, word: str, typed: str) -> Aim | None:
        """What a verb with those words would cover on the map, hidden characters included."""
        state, rules = self._campaign.state, self._campaign.game.map_rules
        try:
            action = self._action(word, typed)
        except KayoError:
            return None
        verb = self._verbs[word]
        aim, place = rules.aim(state, action), self._place_param(verb)
        # One target who is on the ground stands for his own place.
        if aim is None and verb.area and place and state.map and len(action.targets) == 1:
            his = self._seen.get(action.targets[0])
            if his and his.height == state.map.ground(his.cell).height:
                place.put(action, cell_name(his.cell))
                action.targets = []
                return rules.aim(state, action)
        return aim

    def _action(self, word: str, typed: str) -> BaseAction:
        arguments = Arguments(typed, self._roster, bool(self._viewer.player))
        return read_action(self._campaign, self._verbs[word], self._who, arguments)

    def reaction_form(self, offered: OfferedReaction) -> ReactionForm:
        form = self.form(offered.verb)
        if form is None:
            return ReactionForm(
                offered.verb, offered.target, offered.cost, [], "", self._said(offered)
            )
        params = [it for it in self._verbs[offered.verb].params if self._is_on_the_form(it)]
        fields = [
            self._within(it, offered.limits.get(it.key))
            for it in params
            if it.is_asked or it.in_reactions
        ]
        die = self._verbs[offered.verb].roll or next(iter(form.dice), "")
        may_type = types_dice(self._campaign, self._viewer, self._who.name)
        return ReactionForm(
            offered.verb,
            offered.target,
            offered.cost,
            fields,
            die if may_type else "",
            self._said(offered),
            form.cell_key,
        )

    def _said(self, offered: OfferedReaction) -> str:
        if offered.verb == LATER:
            return "You will decide once it has hit."
        verb = self._verbs.get(offered.verb)
        chosen = f"{name_title(offered.verb)} {offered.target}".strip()
        return f"You {chosen}." if verb and verb.group == Group.DEFEND else f"You chose {chosen}."

    def _within(self, param: Param, limits: list[str] | None) -> Field:
        """Its field, with the range of a number or the choices that a reaction allows."""
        usual = self._field(param)
        if limits is None:
            return usual
        if param.is_option:
            return replace(usual, title=f"{usual.title}, {' to '.join(limits)}")
        return replace(usual, choices=tuple(limits), usual=limits[0])

    def objection(self, word: str, typed: str) -> str:
        """To a verb with what has been typed into its form so far."""
        campaign, viewer = self._campaign, self._viewer
        try:
            action = self._action(word, typed)
            if any(map(self._is_unseen, action.targets)):
                return ""
            refusal = campaign.game.referee.refusal(campaign.state, action)
        except KayoError as error:
            return viewer.reason(str(error))
        return viewer.reason(refusal.reason) if refusal else ""

    def _summary(self, verb: Verb) -> str:
        summary = verb.describe(self._campaign.state, self._who) if verb.describe else verb.summary
        return self._as_a_label(summary)

    def _as_a_label(self, summary: str) -> str:
        campaign = self._campaign
        return campaign.game.language.in_own_units(summary, campaign.state.switches).rstrip(".")

    def _is_on_the_form(self, param: Param) -> bool:
        """Targets are chosen on a page of their own, and a place on the map."""
        if param.read is a_cell:
            return False
        if (param.names_characters and not param.is_option) or (
            param.gm_only and self._viewer.player
        ):
            return False
        return param.shown(self._campaign.state, self._who)

    def _field(self, param: Param) -> Field:
        is_measured = param.measured and self._who.name in self._seen
        placement = Placement.FIRST if param.is_asked else param.placement
        return Field(
            param.key if param.is_option else "",
            param.title,
            Kind.TEXT if param.names_characters else param.kind,
            tuple(self.objects()) if param.kind == Kind.OBJECT else param.choices_for(self._who),
            param.usual_for(self._who),
            param.is_asked and not is_measured,
            Placement.USUAL if is_measured else placement,
            is_measured,
            self._item_names() if param.kind == Kind.CHOICE else frozenset(),
        )

    def _item_names(self) -> frozenset[str]:
        kinds = self._campaign.game.sheets.items.values()
        return frozenset(name for kind in kinds for name in kind.lines(self._who.sheet))


def _called_for(verb: str, target: str, condition: str) -> Suggestion:
    title = f"{name_title(verb)} {target}".strip()
    return Suggestion(verb, target, title, condition.replace("-", " "))


def types_dice(campaign: Campaign, viewer: Viewer, name: str) -> bool:
    return not viewer.player or campaign.seats[name].takes_typed_dice()

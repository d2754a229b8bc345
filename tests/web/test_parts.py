"""Every part of both catalogues goes through its form onto a sheet, and back."""

import pytest
from playing import play

from kayo import Table
from kayo.errors import FieldError
from kayo.games.registry import GAMES
from kayo.server.drafts import Draft
from kayo.server.item_forms import ItemForm
from kayo.server.live_table import LiveTable
from kayo.server.part_search import matching

CAMPAIGNS = {"5e": "hero superheroic", "6e": "hero superheroic 6e", "faserip": "faserip"}


def blank_draft(game):
    table = Table(1)
    play(table, f"game {CAMPAIGNS[game]}")
    return Draft.begun(LiveTable(table), "Wren")


def filled(draft, part, name=None, **values):
    form = ItemForm.for_part(draft, part)
    typed = form.values | {key.replace("_", "-"): it for key, it in values.items()}
    return form.filled(form.name or "Chess" if name is None else name, typed)


def figures(draft, part, **values):
    return dict(filled(draft, part, **values).result()[1].figures)


@pytest.mark.parametrize("game", CAMPAIGNS)
def test_every_part_can_be_added_as_it_is_offered_then_edited_and_removed(game):
    blank = blank_draft(game)
    for part in matching(blank.campaign.game.builder.parts().values(), "", game):
        values = {"text": "She is tall."} if part.id == "note:text" else {}
        draft, item = filled(blank, part.id, **values).result()
        assert draft.items() == [item], part.id
        again = ItemForm.for_item(draft, item.kind, item.name)
        assert again.rest == "", part.id
        renamed, twin = again.filled("Other One", again.values).result()
        assert (renamed.spent(), twin.figures) == (draft.spent(), item.figures), part.id
        assert renamed.items() == [twin], part.id
        assert draft.without(item.kind, item.name).sheet == blank.sheet, part.id


@pytest.mark.parametrize("game", CAMPAIGNS)
def test_no_form_has_a_command_word(game):
    blank = blank_draft(game)
    for part in matching(blank.campaign.game.builder.parts().values(), "", game):
        fields = ItemForm.for_part(blank, part.id).fields
        shown = " ".join([part.title, part.about, *(f"{it.title} {it.about}" for it in fields)])
        assert not set(shown) & set("`="), part.id


@pytest.mark.parametrize("game", ["5e", "6e"])
@pytest.mark.parametrize(
    "part", ["power:normal", "power:force-field", "power:flight", "power:drain"]
)
def test_every_modifier_that_is_offered_is_taken_and_read_back(game, part):
    blank = blank_draft(game)
    for field in ItemForm.for_part(blank, part).fields:
        if not field.heading or field.key == "sheet":
            continue
        typed = {"tick": "yes", "number": "8", "text": "3-5" if field.key == "covers" else "magic"}
        value = field.choices[-1][0] if field.choices else typed[field.control]
        draft, item = filled(blank, part, **{field.key: value}).result()
        again = ItemForm.for_item(draft, item.kind, item.name)
        assert (again.rest, again.values.get(field.key)) == ("", value), field.key


def test_a_blast_is_priced_as_by_hand():
    """12d6 is 60; Armor Piercing makes 90; an OAF and 14- divide by 2.5."""
    found = figures(
        blank_draft("5e"), "power:normal", amount="12d6", ap="1", focus="oaf", activation="14"
    )
    assert found == {"Active Points": "90", "Cost": "36", "END": "9"}


def test_growth_costs_its_points_and_brings_its_strength():
    draft, item = filled(blank_draft("5e"), "power:growth", amount="3").result()
    assert (dict(item.figures)["Cost"], draft.spent()) == ("15", 15)
    assert "STR" in " ".join(str(it.gives) for it in draft.sheet.powers).upper()


def test_a_renamed_framework_keeps_its_slots():
    draft = filled(blank_draft("5e"), "power:multipower", "Belt").result()[0]
    draft = filled(draft, "power:normal", amount="12d6", **{"in": "Belt"}).result()[0]
    form = ItemForm.for_item(draft, "multipower", "Belt")
    renamed = form.filled("Utility Belt", form.values).result()[0]
    assert [(it.name, it.within) for it in renamed.items()] == [
        ("Utility Belt", ""),
        ("Blast", "Utility Belt"),
    ]
    assert renamed.spent() == 60 + 6


@pytest.mark.parametrize(
    ("part", "typed", "field"),
    [
        ("power:normal", {"amount": "lots"}, "amount"),
        ("power:normal", {"amount": ""}, "amount"),
        ("power:normal", {"activation": "99"}, "activation"),
        ("power:normal", {"focus": "wand"}, "focus"),
        ("power:normal", {"name": "!!"}, "name"),
        ("power:force-field", {"pd": "", "ed": ""}, "ed"),
        ("skill:stealth", {"roll": "high"}, "roll"),
        ("story:Contact", {"points": "a few"}, "points"),
    ],
)
def test_a_fault_is_laid_at_its_field_in_plain_words(part, typed, field):
    with pytest.raises(FieldError) as raised:
        filled(blank_draft("5e"), part, **typed).result()
    assert raised.value.field == field
    assert not set(str(raised.value)) & set("`=")


def test_a_new_item_never_takes_the_place_of_another():
    draft = filled(blank_draft("5e"), "power:normal").result()[0]
    assert ItemForm.for_part(draft, "power:normal").name == "Blast 2"
    with pytest.raises(FieldError, match="already"):
        filled(draft, "power:flight", "blast").result()


def test_magic_follows_the_best_spell_until_it_is_stated():
    draft = filled(blank_draft("faserip"), "spell:force-blast", rank="Rm").result()[0]
    magic = next(it for it in draft.traits() if it.key == "magic")
    assert (magic.value, magic.detail) == ("", "Remarkable (30), as his best spell")
    assert draft.with_value("magic", "Ex").cleared("magic") == draft


@pytest.mark.parametrize(
    ("game", "typed", "first"),
    [
        ("hero", "energy blast", "Blast"),
        ("hero", "rka", "Killing Attack"),
        ("hero", "hunted", "Hunted"),
        ("hero", "flight", "Flight"),
        ("faserip", "flight", "Flight"),
    ],
)
def test_a_search_puts_the_name_first(game, typed, first):
    assert matching(GAMES[game].builder.parts().values(), typed, "5e")[0].title == first


def test_a_slot_can_be_taken_out_of_its_framework():
    draft = filled(blank_draft("5e"), "power:multipower", "Belt").result()[0]
    draft = filled(draft, "power:normal", amount="12d6", **{"in": "Belt"}).result()[0]
    form = ItemForm.for_item(draft, "attack", "Blast")
    assert form.values["in"] == "Belt"
    assert form.filled("Blast", form.values | {"in": ""}).result()[0].spent() == 60 + 60


@pytest.mark.parametrize("game", CAMPAIGNS)
def test_stock_gear_is_free_and_can_then_be_edited(game):
    blank = blank_draft(game)
    for part in [it for it in blank.parts().values() if it.kind == "stock"]:
        draft = filled(blank, part.id).result()[0]
        assert draft.items(), part.id
        assert not draft.spent(), part.id
        for item in draft.items():
            assert ItemForm.for_item(draft, item.kind, item.name).result()[0] == draft


def test_whatever_names_a_power_follows_its_new_name():
    draft = blank_draft("5e").given("attack bolt 8d6 ranged")
    draft = draft.given("limited-levels aim 2 with=bolt").given(
        "attack glare 2d6 flash linked=bolt"
    )
    form = ItemForm.for_item(draft, "attack", "bolt")
    renamed = form.filled("sun ray", form.values).result()[0]
    assert renamed.sheet.limited_levels["aim"].scope == ("sun ray",)
    assert renamed.sheet.named["glare"].modifiers["linked"] == "sun ray"
    assert renamed.spent() == draft.spent()


def test_a_note_keeps_its_quotes():
    text = 'He is 6\' 2" tall, and called "Ace".'
    draft = filled(blank_draft("5e"), "note:text", "Looks", text=text).result()[0]
    form = ItemForm.for_item(draft, "about", "Looks")
    assert form.filled("Figure", form.values).result()[0].sheet.about == {"Figure": text}


@pytest.mark.parametrize(("dex", "spd", "cost"), [(26, 5, 14), (30, 5, 10), (20, 4, 10)])
def test_spd_is_priced_from_the_dex_that_he_now_has(dex, spd, cost):
    draft = blank_draft("5e").with_value("dex", "23").with_value("spd", "5")
    trait = next(it for it in draft.with_value("dex", str(dex)).traits() if it.key == "spd")
    assert (trait.value, trait.cost) == (str(spd), cost)


def test_a_sheet_lists_each_slot_under_its_own_framework():
    draft = blank_draft("5e").given("multipower belt 40").given("attack lance 2d6 killing")
    draft = draft.given("power wings flight 10 in=belt").given("attack dart 4d6 in=belt")
    powers = next(it for it in draft.card() if it.title == "Powers")
    assert [row[0] for row in powers.rows][-1] == "lance"

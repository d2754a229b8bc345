"""The sheet that is printed for the table."""

import html
import re
from pathlib import Path

import pytest
from playing import play
from playwright.sync_api import sync_playwright

TEMPEST = Path(__file__).parent / "tempest.toml"
MAGE = """
game faserip
pc A ty rm gd ex gd in am magic=in
give A spell curse rank=in column=energy; give A stock pistol; give A talent guns
"""


@pytest.fixture
def printed(table, tmp_path):
    def page(script, who="A"):
        play(table, f'{script.strip()}\nsave {who} "{tmp_path}/a.html"')
        return (tmp_path / "a.html").read_text(encoding="utf-8")

    return page


def rows(page, title):
    """Those of one table, by their first cells."""
    (table,) = re.findall(rf'(?s)<th scope="col">{title}</th>.*?</table>', page)
    cells = [re.findall(r"<t[hd][^>]*>(.*?)</t[hd]>", it) for it in table.split("<tr>")[1:]]
    return {html.unescape(first): list(map(html.unescape, rest)) for first, *rest in cells}


def boxes(page, label):
    return re.search(rf"<div>{label}</div><p>(.*?)</p>", page)[1].count("<span>")


def test_maneuvers_have_his_own_numbers(printed):
    """DEX 23 is CV 8, and STR 20 is 4d6."""
    page = printed(f'game hero superheroic book\nload "{TEMPEST}"', "Tempest")
    chart = {name: cells[1:4] for name, cells in rows(page, "Maneuvers").items()}
    assert chart["Martial Strike"] == ["8", "10", "6d6"]
    assert chart["Legsweep"] == ["10", "7", "5d6"]
    assert chart["Dodge"] == ["", "11", ""]
    assert chart["Haymaker"] == ["8", "3", "8d6; lightning 16d6; hailstones 12d6"]
    assert chart["Move By"] == ["6", "6", "2d6 + v/5"]
    assert chart["Rapid Fire"] == ["6", "4", "the attack's own"]
    assert rows(page, "Attacks")["lightning"] == ["8", "6", "12d6", "energy, ranged"]
    assert rows(page, "Powers")["- lightning"][:3] == ["60", "6", "6"]
    assert rows(page, "Movement")["Flight"] == ['15"', '30"']
    assert "storm-coat +6 on 14-; wind-wall +10 when on" in rows(page, "Combat")["PD"][1]


@pytest.mark.parametrize(
    ("setup", "has", "lacks"),
    [
        ("game hero superheroic", "Clothesline", "Martial Strike"),
        ("game hero superheroic -everyman-maneuvers", "Intercept", "Clothesline"),
        ("game hero superheroic book", "Sweep", "Trip"),
        ("game hero superheroic book 6e", "Trip", "Rapid Fire"),
        ("game hero; rule new tame without haymaker", "Grab", "Haymaker"),
        ("game hero; rule new mine maneuver headbutt ocv=-1 dice=1", "Headbutt", "Deflect"),
    ],
)
def test_only_the_maneuvers_that_the_campaign_allows(printed, setup, has, lacks):
    chart = rows(printed(f"{setup}\npc A"), "Maneuvers")
    assert has in chart
    assert lacks not in chart


def test_weapons_and_shields_count(printed):
    """STR 12 is 5 under a greatsword's minimum, for -1 OCV, and the sword itself gives +1."""
    page = printed("game hero heroic book; pc A str=12 dex=15 stock=greatsword,halberd,buckler")
    assert rows(page, "Attacks")["greatsword"][0] == "5"
    assert rows(page, "Attacks")["halberd"][0] == "3"
    assert rows(page, "Combat")["DCV"][0] == "6"


def test_boxes_for_what_changes(printed):
    page = printed("""
        game hero superheroic; pc A stock=revolver
        give A multipower belt 30 charges=9; give A power mana end-reserve 40 rec=5
        give A attack dart 2d6 ranged in=belt; give A attack gas 3d6 ranged in=belt
    """)
    for label in ("STUN 20", "BODY 10", "END 20", "mana 40"):
        assert boxes(page, label)
    assert boxes(page, "revolver: charges 6") == 6
    assert boxes(page, "revolver: spare clips 2") == 2
    assert boxes(page, "belt: charges 9") == 9
    assert "dart: charges" not in page


def test_a_faserip_sheet_has_the_roll_for_each_result(printed):
    """Guns shifts Remarkable Agility to Incredible. The pool is twice 10 + 40 + 50 + 40."""
    page = printed(MAGE)
    attacks = rows(page, "Attacks")
    assert attacks["pistol"] == ["Incredible", "6", "miss", "31: hit", "61: bullseye", "91: kill"]
    assert attacks["Blunt"] == ["Typical", "10", "miss", "51: hit", "81: slam", "98: stun"]
    assert attacks["Charge, 1 area"][:2] == ["Remarkable", "22"]
    defences = rows(page, "Defences and checks")
    assert defences["Dodge"] == ["Remarkable", "none", "36: -2CS", "66: -4CS", "95: -6CS"]
    assert "Judo" not in defences
    for label in ("Health 66", "Karma 100", "Mystic Health 280"):
        assert boxes(page, label)


@pytest.mark.parametrize(
    ("script", "who", "pages"),
    [(f'game hero superheroic\nload "{TEMPEST}"', "Tempest", 2), (MAGE, "A", 1)],
    ids=["hero", "faserip"],
)
def test_a_sheet_takes_one_or_two_pages(printed, needs, script, who, pages):
    chromium = needs("chromium", "chromium")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_content(printed(script, who))
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == pages

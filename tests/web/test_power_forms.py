"""The buttons and forms of powers show what matters first."""

import re


def switches(http):
    return re.findall(r'value="(power [^"]+)"', http.get("/"))


def test_a_power_is_switched_with_one_click(gm, wisp):
    assert gm.bot("give Wisp power field force-field pd=5 ed=5; give Wisp power darkness 3")["ok"]
    assert switches(wisp) == ["power field on"]
    assert wisp.post("/do", actor="Wisp", line="power field on")["ok"]
    assert gm.bot("Wisp: darkness Ferrous hit=3")["ok"]
    gm.bot("go")
    assert sorted(switches(wisp)) == ["power darkness off", "power field off"]
    assert "Stop darkness" in wisp.get("/")


def test_out_of_turn_only_a_defence_is_offered_and_as_an_abort(gm, wisp):
    gm.bot("give Wisp power field force-field pd=5 ed=5; give Wisp power cloak invisibility")
    assert gm.bot("edit Ferrous dex=30; fight")["ok"]
    assert switches(wisp) == ["power field on"]
    assert "Field (abort)" in wisp.get("/")


def test_the_order_comes_before_the_button_and_rare_options_are_folded(gm):
    assert gm.bot("give Wisp attack dominate 10d6 mind-control")["ok"]
    page = gm.get("/?who=Wisp&do=dominate&at=Ferrous")
    marks = ["key:order", "key:level", "More options", "key:dice", 'id="confirm"']
    assert sorted(marks, key=page.index) == marks
    assert "Into a wall" not in page


def test_an_area_does_not_offer_whoever_is_already_in_it(gm, wisp):
    assert gm.bot("give Wisp attack nova 8d6 ranged explosion")["ok"]
    page = wisp.get("/?do=nova&at=Ferrous")
    assert re.findall(
        r"<b>(\w+)</b>", page.partition("Add a target")[2].partition("</div>")[0]
    ) == ["Anvil"]
    assert page.index("key:away") < page.index('id="confirm"')

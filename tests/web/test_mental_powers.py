"""A mental power, used by clicking on a phone."""

from browsing import PHONE


def test_a_player_gives_an_order_at_a_level(server, gm, screen):
    assert gm.bot("give Wisp attack dominate 20d6 mind-control end=0 telepathic")["ok"]
    assert gm.bot("effect Wisp sure ocv=30")["ok"]
    phone = screen(gm.link_for("Wisp"), PHONE)
    phone.press("Dominate")
    phone.press("Ferrous")
    phone.sees("Odds against an NPC", "#odds")
    phone.page.get_by_label("Order").fill("push the button")
    phone.page.get_by_label("Level above EGO").select_option("20")
    phone.press("Dominate Ferrous")
    phone.sees("controlled at EGO +20", "#log")
    assert "against" not in phone.text("#log").rpartition("dominate")[2]
    assert gm.bot("status")["state"]["characters"]["Ferrous"]["effects"][-1]["text"] == (
        "push the button"
    )

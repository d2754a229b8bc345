"""A GM and a player with a phone fight on a map, and neither types anything."""

from browsing import PHONE, Http
from map_pointing import MapPointer

SMALL_LAPTOP = {"viewport": {"width": 1366, "height": 650}}
# Nobody can be Stunned or knocked back here, so the dice cannot change who acts, or from where.
HERO = """
game hero superheroic; rule knockback off
pc Wisp dex=90 spd=2 con=90 stun=300 body=90 !
npc Ferrous dex=20 spd=3 con=90 stun=300 body=90
give Wisp attack bolt 6d6 ranged; give Wisp attack nova 4d6 ranged area=radius
give Ferrous attack bomb 4d6 ranged area=radius; give Ferrous attack gun 6d6 ranged
map hex 11x9; terrain wall at=F1-F2; place Wisp at=B5; place Ferrous at=J5
fight; next turn
"""


def seated(server, screen, script, grid):
    http = Http(server)
    for line in script.strip().splitlines():
        reply = http.bot(line)
        assert reply["ok"], reply["text"]
    gm, player = screen(server.link, SMALL_LAPTOP), screen(http.link_for("Wisp"), PHONE)
    return gm, player, MapPointer(gm, grid), MapPointer(player, grid)


def decline(screen):
    screen.sees("No reaction", "#act")
    screen.press("No reaction")


def test_a_turn_on_hexes(server, screen):
    gm, player, mouse, finger = seated(server, screen, HERO, "hex")

    # Segment 4. Running 6" makes a half move 3 hexes.
    gm.sees("Ferrous is up", "#clock")
    mouse.ready()
    row = ["G5", "F5", "D5", "C5"]
    assert (mouse.covered(".half", *row), mouse.covered(".full", *row)) == (row[:1], row[1:3])
    mouse.drag("J5", "H5")
    assert finger.sees_at("Ferrous", "H5")
    mouse.click_token("Wisp")
    gm.sees("Hit", "#odds")
    assert 'Wisp is 6" away' in gm.text("#map-note")
    gm.press("Back")
    gm.press("Pass")

    # Segment 6. A tap shows a move, and a second makes it.
    player.sees("It is your turn")
    finger.click("D5")
    assert "A half move" in player.text("#map-note")
    assert mouse.sees_at("Wisp", "B5")
    finger.click("D5")
    assert mouse.sees_at("Wisp", "D5")
    player.press("Nova")
    finger.click("F7")
    assert "In it: nobody" in player.text("#map-note")
    finger.click("H6")
    assert "In it: Ferrous" in player.text("#map-note")
    assert finger.covered(".area", "H4", "H5", "H6", "H7", "H8") == ["H5", "H6", "H7"]
    player.press("Nova at H6", "#map")
    decline(gm)
    gm.sees("Ferrous", "#log li:first-child .results")

    # Segment 8. Wisp sees where the bomb is meant to land, and dives clear of it.
    gm.press("Bomb")
    mouse.click_token("Wisp")
    gm.press("Bomb at D5", "#map")
    player.sees("Your answer is wanted")
    finger.ready()
    assert finger.covered(".area", "D5", "D6", "D7") == ["D5", "D6"]
    finger.click("D7")
    player.press("Dive to D7")
    assert mouse.sees_at("Wisp", "D7")
    assert "prone" in mouse.token("Wisp").get_attribute("aria-label")

    # Segment 12, for which Wisp has aborted; and then the next Turn.
    gm.sees("Segment 12", "#clock h1")
    mouse.drag("H5", "H9")
    gm.sees("Turn 2", "#clock h1")
    gm.press("Pass")
    player.sees("It is your turn")
    finger.drag("D7", "C7")
    assert player.sees("Wisp is prone", "#reply")
    player.press("Stand", "#act")
    player.press("Stand", "#chosen")
    finger.drag("D7", "C7")
    assert mouse.sees_at("Wisp", "C7")

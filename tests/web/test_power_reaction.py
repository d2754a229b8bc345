"""A phone's form for aborting to a power lists only the defences that are off."""

import re

from browsing import Http
from serving import Server

CAST = """game hero superheroic -knockback
pc Wisp
give Wisp power cloak invisibility
give Wisp power field force-field pd=10 ed=10
npc Ferrous dex=20
fight"""


def test_a_phone_is_offered_only_the_defence(tmp_path):
    server = Server(tmp_path / "served.kayo")
    try:
        gm, _ = server.gm(CAST), server.player("Ann")
        gm.do("+seat Ann=Wisp")
        phone = Http(server, Http(server).link_for("Wisp"))
        gm.do("Ferrous: strike Wisp hit=18")
        forms = re.findall(r'class="answer".*?</form>', phone.get("/"), re.DOTALL)
        (form,) = [each for each in forms if "power" in each]
        assert "<b>Power field on</b>" in form
        assert re.findall(r'name="name" value="(\w+)"', form) == ["field", "on"]
        assert phone.bot("power field on")["state"]["characters"]["Wisp"]["powers"]["field"]
    finally:
        server.stop()

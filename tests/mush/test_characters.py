"""Accounts follow their characters, and a hidden NPC has no name on the MUSH."""

import re

from browsing import Http


def seated(server, setting_up):
    gm, ann = (
        server.gm(f"game hero superheroic -knockback\npc A\n{setting_up}"),
        server.player("Ann"),
    )
    gm.do("+seat Ann=A")
    return gm, ann


def test_an_account_follows_its_character(serve):
    server = serve()
    gm, ann = seated(server, "")
    gm.do("edit A name=Anvil"), gm.do("pc A")
    assert "Anvil (PC" in ann.do("+sheet")
    bob = server.player("Bob")
    gm.do("+seat Bob=A")
    assert "A (PC" in bob.do("+sheet")
    assert "Anvil" in gm.do("+players")
    gm.do("edit Anvil npc")
    assert "now an NPC" in ann.heard()
    gm.do("undo"), gm.do("undo"), gm.do("undo")
    assert "A (PC" in ann.do("+sheet")
    assert "Without a character" in bob.do("+sheet")


def test_a_player_intercepts_someone_hidden(serve):
    gm, ann = seated(serve(), "npc Zzyzx hidden con=30")
    gm.do("Zzyzx: move 3 past=A")
    assert "intercept someone" in ann.heard()
    assert "someone with Intercept" in ann.do("intercept someone")
    assert b"Zzyzx" not in ann.raw


def test_all_of_give_works_on_a_draft_which_the_gm_judges_on_the_web(serve):
    server = serve()
    server.gm("game hero superheroic")
    ann, web = server.player("Ann"), Http(server)
    ann.do('+make Jack "Ace" Lee')
    # 2d6 killing is 30, and 45 with Armor Piercing; an OAF halves it, in the player's favour.
    printed = '+add power "Lance: Killing Attack - Ranged 2d6, Armor Piercing (+1/2); OAF (-1)"'
    assert "22 points spent" in ann.do(printed)
    assert "27 points spent" in ann.do("+add purchase Money perk points=5")
    assert "35 points spent" in ann.do("+add levels 1")
    assert "35 points spent" in ann.do("+add stock broadsword")
    assert "35 points spent" in ann.do("+add about looks tall and tired")

    def judge(how, **more):
        ann.do("+submit")
        page = web.get("/approvals")
        assert "from Ann on the MUSH" in page
        seen = {
            key: re.search(f'name="{key}" value="(\\w+)"', page)[1] for key in ("key", "digest")
        }
        assert web.post(f"/approvals/{how}", **seen, **more)["ok"]

    judge("return", reason="Too rich")
    assert "sends your character back: Too rich" in ann.heard()
    judge("approve")
    assert 'You play Jack "Ace" Lee' in ann.heard()
    assert "Lance" in ann.do("+sheet")

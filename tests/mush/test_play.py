"""An evening on the MUSH, over raw sockets."""

import re
import signal
import subprocess

import pytest
from playing import kayo
from serving import PASSWORD

from kayo import Table

HERO = """
game hero superheroic
pc Wisp dex=26 spd=4 con=20 stun=60
npc Ferrous str=20 dex=5 spd=2 stun=90 con=40
"""


def words(text):
    return " ".join(text.split())


def seated(server, setting_up=HERO):
    gm, ann = server.gm(setting_up), server.player("Ann")
    gm.do("+seat Ann=Wisp")
    ann.heard()
    return gm, ann


def test_a_gm_and_two_players_make_a_character_and_fight_a_hero_turn(serve):
    server = serve()
    (gm, ann), bob = seated(server), server.player("Bob")
    gm.do("+budget 60")
    bob.do("+make Anvil")
    raised = words(bob.do("+raise str 20"))
    assert "STR 10 to 30 costs 20" in raised
    assert "PD 2 to 6" in raised
    assert "40 left" in raised
    assert "over the budget" in bob.do("+raise dex 14")
    assert "below 5" in bob.do("+lower int 6")
    bob.do("+lower end 2")
    assert "Only one figured" in bob.do("+lower stun")
    bob.do("+raise dex 4")
    assert "Characteristics" in bob.do("+CHA")
    bob.do("+submit")
    assert "Bob submits Anvil" in gm.heard()
    gm.do("+reject Bob=more muscle")
    assert "more muscle" in bob.heard()
    bob.do("+submit")
    assert "Bob plays Anvil" in gm.do("+approve Anvil")
    assert re.search(r"STR +30", bob.do("+cha"))

    gm.do("fight")
    assert "your turn to act, Wisp" in ann.heard()
    assert "your turn" not in bob.heard()
    assert "Waiting for the GM" in ann.do("strike Ferrous")
    assert "Ferrous: dodge" in gm.heard()
    gm.do("pass")
    heard = bob.heard()
    assert "<kayo> Wisp hits Ferrous" in heard
    assert "/90" not in heard
    assert "your turn to act, Anvil" in heard
    bob.do("next")
    gm.do("+skip")
    for client in (ann, ann, bob):
        assert "passes" in client.do("next")
    assert "Ferrous misses Anvil" in gm.do("strike Anvil hit=18") + gm.do("go")
    assert "Turn 2" in gm.do("next turn")


def test_a_gm_and_two_players_make_a_character_and_fight_a_faserip_round(serve):
    server = serve()
    gm, ann = seated(
        server, "game faserip\npc Wisp rm rm gd rm ty ty ty\nnpc Thug gd gd gd mn ty ty ty"
    )
    bob = server.player("Bob")
    bob.do("+make Ox")
    assert "Health 48" in bob.do("+raise strength 3")
    bob.do("+submit")
    gm.do("+approve Bob")
    gm.do("ask Thug off")
    gm.do("fight init=9,1")
    assert "your turn to act, Ox" in bob.heard()
    assert "Ox" in bob.do("blunt Thug")
    assert "Wisp" in ann.do("dodge")
    gm.do("Thug: next")
    assert "Round 2" in gm.do("next round")
    assert "Round 2" in ann.heard()


def test_a_player_is_asked_to_react_and_the_gm_can_answer_for_her(serve):
    gm, ann = seated(serve())
    gm.do("Ferrous: strike Wisp hit=11")
    assert "answer is wanted, Wisp" in ann.heard()
    assert "misses" in words(ann.do("dodge"))
    gm.do("Ferrous: strike Wisp hit=18")
    assert "misses" in words(gm.do("+skip Wisp"))


def test_the_server_rolls_unless_the_gm_allows_typed_dice(serve):
    gm, ann = seated(serve())
    assert "The server rolls" in ann.do("check dex roll=3")
    gm.do("dice Wisp typed")
    assert "(3 against 14)" in words(ann.do("check dex roll=3"))


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_mid_fight_loses_nothing_and_a_player_is_caught_up(serve, how):
    server = serve()
    gm, ann = seated(server)
    ann.send("QUIT")
    gm.until("Ann has disconnected")
    gm.do("fight; next")
    gm.do("emit The lights fail.")
    gm.do("next turn")
    gm.do("Ferrous: strike Wisp hit=18 !")
    before = gm.do("status")
    server.stop(how)
    server.start()
    greeting = server.player("Ann", "connect").greeting
    assert "While you were away" in greeting
    assert "The lights fail." in greeting
    assert "answer is wanted, Wisp" in greeting
    assert server.player("Gem", "connect").do("status") == before


def test_what_the_gm_types_at_the_prompt_reaches_the_mush(serve):
    server = serve()
    _, ann = seated(server)
    with Table.open(server.campaign) as table:
        table.do("hurt Wisp stun=5")
        table.do("undo")
    assert "Wisp loses 5 STUN" in ann.until("loses")
    assert "takes back" in ann.until("takes back")


def test_talk(serve):
    server = serve()
    (gm, ann), bob = seated(server), server.player("Bob")
    for line in [
        '"Hi; "you" # all!',
        ":waves.%r%tTwice.",
        ";'s cape",
        "ooc :naps",
        "page Gem=psst",
    ]:
        ann.do(line)
    assert bob.heard().splitlines() == [
        'Wisp says, "Hi; "you" # all!"',
        "Wisp waves.",
        "      Twice.",
        "Wisp's cape",
        "<OOC> Ann naps",
    ]
    assert "Ann pages Gem: psst" in gm.heard()
    assert re.search(r"Ann .* Wisp", bob.do("WHO"))
    assert "Wisp rolls 3d6" in ann.do("+roll 3d6")
    scene = bob.do("+scene")
    assert "Wisp's cape" in scene
    assert "<kayo> Wisp rolls 3d6" in scene
    assert "psst" not in scene


def test_odds_are_worked_out_beside_the_server(serve):
    gm, _ = seated(serve())
    assert "215/216" in gm.do("odds Wisp: strike Ferrous")
    assert "by itself" in gm.do("hurt Wisp stun=1; odds Wisp: strike Ferrous")


def test_a_game_s_own_help_files(serve, tmp_path):
    path = tmp_path / "news.txt"
    path.write_text("& theme\nFog and neon.\n& &plot\nThe butler.\n")
    server = serve("--help-file", path)
    gm, guest = server.gm(), server.guest()
    assert "Fog and neon." in guest.do("+help theme")
    assert "Fog and neon." in guest.do("RULES theme")
    assert "Strength" in guest.do("RULES CHA STR")
    assert "butler" not in guest.do("rules plot") + guest.do("+help &plot")
    assert "butler" in gm.do("rules plot")
    assert "Fog and neon." in guest.do("rules neon")
    assert "Paramedics" in guest.do("rules first aid")
    assert "The butler." in gm.do("rules butlers")
    assert "The butler." not in guest.do("rules butlers")


def test_credentials_are_hashed_and_never_exported(serve):
    server = serve()
    seated(server)
    assert PASSWORD.encode() not in server.campaign.read_bytes()
    assert b"$argon2id$" in server.campaign.read_bytes()
    assert "argon2" not in kayo("export", server.campaign).stdout
    assert "passwords" in server.errors.read_text()


def test_tintin(serve, needs, tmp_path):
    server = serve()
    gm, _ = seated(server)
    (tmp_path / "play.tin").write_text(
        f"#session kayo 127.0.0.1 {server.mush_port}\n"
        f"#action {{Welcome}} {{#send {{connect Ann {PASSWORD}}}}}\n"
        "#action {Hello, Ann} {#send {+cha}}\n"
        "#action {Experience} {#send {say I see my sheet, olé}}\n"
        "#action {I see my sheet} {#end}\n"
    )
    command = f"{needs('tt++', 'tintin++')} -G play.tin"
    terminal = [
        needs("script", "bsdutils"),
        "-qec",
        f"stty rows 40 cols 100; {command}",
        "/dev/null",
    ]
    with subprocess.Popen(
        terminal, cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
    ) as client:
        try:
            assert 'Wisp says, "I see my sheet, olé"' in gm.until("I see my sheet")
        finally:
            client.kill()


def test_whoever_was_away_is_told_what_was_taken_back_and_corrected(serve):
    server = serve()
    gm, ann = seated(server)
    gm.do("hurt Wisp stun=5"), gm.do("hurt Wisp stun=1"), gm.do("hurt Wisp stun=2")
    ann.send("QUIT")
    gm.until("Ann has disconnected")
    gm.do("undo"), gm.do("fix -2 hurt Wisp stun=7")
    greeting = words(server.player("Ann", "connect").greeting)
    assert "takes back: Wisp loses 2 STUN" in greeting
    assert re.search(r"It was: Wisp loses 5 STUN.*It is now: Wisp loses 7 STUN", greeting)
    assert "52/60" in greeting


def test_a_withdrawn_attack_is_announced(serve):
    gm, ann = seated(serve())
    gm.do("Ferrous: strike Wisp"), gm.do("cancel")
    assert "withdrawn" in ann.heard()


def test_a_stated_price_is_pointed_out_and_an_undo_does_not_lose_his_draft(serve):
    server = serve()
    gm, bob = server.gm(HERO), server.player("Bob")
    for taken in ("Gem", "The GM", "pcs", "wisp"):
        assert "is taken" in bob.do(f"+make {taken}")
    bob.do("+make Anvil")
    bob.do("+add maneuver doom dice=20 cost=0")
    assert "For the GM to judge the price of: doom." in bob.do("+draft")
    bob.do('+add attack hat "Blast 20d6; Odd Hat (-9)"')
    assert "For the GM to judge the price of: hat and doom." in bob.do("+draft")
    assert "Only the GM" in bob.do("+add power double multiform 100 sheet=Wisp")
    assert "number of steps" in bob.do("+raise str five")
    bob.do("+raise str 7"), bob.do("+submit")
    gm.do("+approve Bob"), gm.do("undo")
    assert re.search(r"STR +17", bob.do("+draft"))


def test_a_second_fix_and_its_undo_give_the_numbers_that_stand(serve):
    gm, ann = seated(serve())
    gm.do("hurt Wisp stun=5"), gm.do("hurt Wisp stun=1"), gm.do("fix -2 hurt Wisp stun=7")
    ann.heard()
    gm.do("fix -2 hurt Wisp stun=5")
    assert re.search(r"It was: [^.]*52/60\)\. It is now: [^.]*54/60", words(ann.heard()))
    gm.do("undo")
    assert re.search(r"It was: [^.]*54/60\)\. It is now: [^.]*52/60", words(ann.heard()))
    gm.do("remove Wisp")
    assert "Wisp is no longer in the campaign" in ann.heard()

"""Answers at a glance, `status`, `again`, dice as people type them, and a squad that stops."""

import pytest
from playing import play

from kayo import Table
from kayo.core.trace import EVENT, Row
from kayo.games.registry import GAMES
from kayo.table.reply import document_of
from kayo.table.table import open_campaign_of
from kayo.table.views.narration import TABLE_WORDING
from kayo.table.views.summary import summarise
from kayo.text.html import Html
from kayo.text.layout import Screen, plain
from kayo.text.spelling import listed, with_ranges

HEROES = """game hero superheroic book
pc Ann str=20 dex=23 spd=5 pd=10 con=15 stun=40 end=20; pc Wisp dex=20 spd=4
npc Agent x4 dex=14 spd=3 pd=4 stun=24 con=13; npc Clerk dex=8 spd=2 side=public
give Ann attack burst 6d6 ranged autofire=5; give Agent attack gun 8d6 ranged charges=8"""


def table_with(script, live=False):
    table = Table(1)
    for line in script.splitlines():
        play(table, line)
    open_campaign_of(table).live = live
    return table


def lines_of(reply):
    return [" ".join(line.split()) for line in reply.text.splitlines()]


def test_an_answer_is_a_headline_and_a_line_for_each_character():
    table = table_with(f"{HEROES}\nfight")
    # OCV 8 against DCV 5 needs 14, and a 10 makes it by 4, for 3 hits of 27 - 4 STUN and 7 - 4
    # BODY. 7 - 3 is 4" of knockback. Five shots of 45 Active Points cost 4 END each.
    reply = play(table, "burst Agent2 hit=10 dmg=27/7,27/7,27/7 kb=3,12,12 impact=2/0")
    assert lines_of(reply) == [
        "[6] Ann hits Agent2 with burst (needs 14 or less, rolls 10). Agent2 is hit 3 times.",
        'Agent2 -69 STUN (-45/24) -9 BODY (1/10) KNOCKED OUT knocked back 4"',
        "Ann -20 END (0/20)",
        "Turn 0, Segment 12: Wisp is up. Next: Agent1 and Agent3.",
    ]
    assert "will Recover" in play(table, "why").text


def test_a_squads_target_has_one_line():
    table = table_with(HEROES)
    reply = play(table, "Agent1-3: gun Ann hit=3,18,4 dmg=20/6,22/6 kb=12,12")
    assert [line for line in lines_of(reply) if line.startswith("Ann")] == ["Ann -22 STUN (18/40)"]


def test_a_player_reads_no_npcs_numbers_on_a_line():
    table = table_with(f"{HEROES}\nfight")
    reply = play(table, "as Ann burst Agent2 hit=10 dmg=27/7,27/7,27/7 kb=12,12,12")
    assert "Agent2 hurt KNOCKED OUT" in lines_of(reply)
    assert lines_of(reply)[-1].endswith(
        "Wisp is up. Next of the players: Ann and Wisp (Segment 3)."
    )


def test_a_hidden_attackers_hit_is_not_put_down_to_somebody_else():
    table = table_with(f"{HEROES}\nhide Agent2")
    play(table, "Agent1-2: gun Clerk hit=18,3 dmg=20/6 kb=12")
    assert "Agent1 misses Clerk" in play(table, "as Ann log 1").text
    assert "a hit" not in play(table, "as Ann why").text
    play(table, "Agent2: gun Ann hit=3 dmg=20/6 kb=12")
    assert "Someone hits Ann" in play(table, "as Ann log 1").text


def test_a_line_counts_what_happened_twice():
    table = table_with(HEROES)
    reply = play(table, "Agent1-2: gun Ann hit=3,3 dmg=20/6,20/6 kb=4,4")
    assert 'knocked back 2" (2 times)' in reply.text


def test_a_recovery_does_not_hide_the_loss_before_it():
    views = GAMES["hero"].views
    rows = [
        Row(EVENT, "loses-blood", owner="Ann", facts=[3, 17, 40]),
        Row(EVENT, "recovers", owner="Ann", facts=[24, 40, 20, 20]),
        Row(EVENT, "recovers", owner="Wisp", facts=[20, 20, 20, 20]),
    ]
    told = plain(summarise(rows, views.wording, views.briefs))
    assert "-3 STUN (17/40)  STUN 24/40" in told


def test_a_page_has_the_lines_and_no_advice_on_typing():
    table = table_with(f"{HEROES}; edit Ann name=<Ann>")
    reply = play(table, "<Ann>: move-by Agent1 hit=3 dmg=7/2 kb=12")
    page = Html().draw(document_of(reply))
    assert "`v=N`" in reply.text
    assert "v=" not in page
    assert "<dt>&lt;Ann&gt;</dt>" in page


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_briefs_name_real_events_and_only_hints_have_commands(game):
    wording, briefs = {**TABLE_WORDING, **game.views.wording}, game.views.briefs
    tables = (briefs.consequences, briefs.attacks, briefs.verdicts, briefs.rolls, briefs.endings)
    named = {event for table in (*tables, briefs.hints) for event in table}
    named |= {event for it in briefs.consequences.values() for event in it.yields_to}
    assert named - wording.keys() == set()
    assert [event for event, told in wording.items() if "`" in str(told)] == []


def test_status_shows_who_is_next_charges_and_notes():
    table = table_with(f"{HEROES}\nnote Ann owes a favour\nnote Ann secret is a clone")
    play(table, "Agent2: gun Ann hit=18; effect Wisp slimed dcv=-2; fight Ann,Wisp,Clerk")
    shown = lines_of(play(table, "status"))
    # SPD 5 acts in Segment 3, after everybody's opening Phase.
    assert shown[0].endswith("Ann is up. Next: Wisp and Clerk, then Ann (Segment 3).")
    assert {"Agent1,Agent3-4 gun 8/8", "Agent2 gun 7/8", "Ann owes a favour"} <= set(shown)
    assert "(secret) is a clone" in shown
    assert any(line.startswith("Wisp slimed") for line in shown)
    players = play(table, "as Ann status").text
    assert "owes a favour" in players
    assert "clone" not in players
    assert "gun" not in players


def test_reactions_come_best_first_and_the_rest_are_folded():
    table = table_with(f"{HEROES}; give Ann maneuver martial-dodge; rule heroic-interpose on", True)
    reply = play(table, "Agent1: strike Ann")
    rows = [line.split()[1] for line in lines_of(reply) if line.startswith(("Ann:", "Wisp:"))]
    # Against an even foe, +5 DCV lets 9% through, a Block 23% and +3 DCV 26%.
    assert rows == ["martial-dodge", "block", "dodge"]
    assert "Wisp: interpose" in reply.text
    whole = play(table, "status").text
    assert len(reply.waiting["offers"]) > 4
    assert all(f"{it['who']}: {it['command']}" in whole for it in reply.waiting["offers"])


def test_a_hard_block_ranks_below_a_dodge():
    table = table_with(f"{HEROES}; rule hard-block on", True)
    text = play(table, "Agent1: strike Ann").text
    assert text.index("Ann: dodge") < text.index("Ann: block")


@pytest.mark.parametrize("every", ["odds all Wisp vs Clerk", "odds Wisp vs Clerk all"])
def test_odds_show_the_best_five(every):
    table = table_with(HEROES)
    best, whole = play(table, "odds Wisp vs Clerk"), play(table, every)
    commands = [it["command"] for it in best.result["choices"]]
    assert best.result == whole.result
    assert len(commands) > 5
    assert all(it in whole.text for it in commands)
    assert [it for it in commands if any(line.endswith(f" {it}") for line in lines_of(best))] == (
        commands[:5]
    )
    assert "`odds all Wisp vs Clerk`" in best.text


def test_all_in_a_name_is_no_keyword():
    table = table_with(f'{HEROES}\npc "All Star"; pc Star')
    assert play(table, "odds All Star vs Clerk").text.startswith("All Star's attacks")


def test_odds_refuse_a_line_of_spaces():
    assert not table_with(HEROES).do(f"odds Ann vs{' ' * 4000}=").ok


def test_somebody_whom_the_waiting_line_brings_in_can_be_asked():
    table = table_with(f"{HEROES}\ngive Ann power duplication", True)
    assert "Ann2" in play(table, "Ann: duplicate; Agent1: gun Ann2 hit=18").waiting["who"]


def test_again_is_an_action_even_if_its_actor_has_gone():
    table = table_with(f"{HEROES}\nAgent1: gun Clerk hit=18; status\nremove Agent1")
    assert play(table, "Agent2: again hit=18").result["attacks"][0]["attacker"] == "Agent2"


def test_a_refusal_lists_every_choice():
    table = table_with(HEROES)
    for line in ("Ann: strike Clerk zzz=1", "set Ann", "Ann: strike Clerk aim=zzz"):
        refusal = table.do(line).text
        assert " more." not in refusal
        assert " more," not in refusal
    assert "secret" in table.do("Ann: strike Clerk zzz=1").text
    assert listed([f"Agent{n}" for n in range(1, 41)] + ["Ann"]) == "Agent1-40 or Ann"
    assert with_ranges(["A9", "A10", "A12", "B13", "007"]) == ["A9-10", "A12", "B13", "007"]


def test_again_is_the_next_actors_with_new_dice():
    table = table_with(f"{HEROES}\nfight Agent,Clerk")
    play(table, "gun Clerk hit=18")
    play(table, "note Clerk hides")
    (blow,) = play(table, "again @3 8 0 kb=12").result["attacks"]
    assert (blow["attacker"], blow["target"], blow["stun"]) == ("Agent2", "Clerk", 8 - 2)
    assert "Agent2: gun Clerk @3" in play(table, "log 1").text
    assert play(table, "fix -1 Agent2: gun Clerk hit=18").result["attacks"][0]["hit"] is False
    assert len(play(table, "Agent3-4: again hit=18,18").result["attacks"]) == 2


def test_again_repeats_the_last_action_of_a_chain_and_no_overruling():
    table = table_with(f"{HEROES}\nfight")
    play(table, "Agent1: move 2; strike Clerk hit=18 !")
    assert play(table, "again hit=18").result["attacks"][0]["attacker"] == "Ann"
    assert not table.do("Agent2: again").ok


def test_again_can_wait_for_a_reaction():
    table = table_with(f"{HEROES}\nAgent1: gun Ann hit=18", True)
    assert play(table, "again hit=18").waiting
    assert play(table, "go").result["attacks"][0]["attacker"] == "Agent1"


def test_a_players_again_is_never_the_gms_action():
    table = table_with(f"{HEROES}\nAgent1: strike Clerk hit=18 secret")
    assert "no action to repeat" in table.do("as Ann again").text
    play(table, "as Ann strike Agent4 hit=18")
    play(table, "Agent1: strike Clerk hit=18")
    assert play(table, "as Ann again hit=18").result["attacks"][0]["target"] == "Agent4"


@pytest.mark.parametrize(
    "dice", ["hit=9 dmg=18 6", "dmg=18 / 6 hit=9", "@9 18 6", "@ 9 18 / 6", "hit = 9 dmg = 18/ 6"]
)
def test_damage_as_people_type_it(dice):
    table = table_with(HEROES)
    (blow,) = play(table, f"Ann: strike Agent1 {dice} kb=12").result["attacks"]
    assert (blow["stun"], blow["body"]) == (18 - 4, 6 - 4)
    play(table, "fix -1 die2=14/4")
    assert "18" not in play(table, "log 1").text.splitlines()[0]


@pytest.mark.parametrize("line", ["fight init=3 9", "fight 3 9", "fight @3,9", "fight Al,Bo 3, 9"])
def test_initiative_as_people_type_it(line):
    table = table_with("game faserip; pc Al gd gd gd gd gd gd gd; npc Bo gd gd gd gd gd gd gd")
    assert play(table, line).state["clock"]["up"] == "Bo"
    assert play(table, "next round 9 3").state["clock"]["up"] == "Al"


def test_the_faces_of_one_roll_get_a_note_in_a_line():
    table = table_with(HEROES)
    text = play(table, "Ann: strike Agent1 hit=3,4,2 dmg=14/4 kb=12").text
    assert "this roll was a 3" in text
    assert "`fix -1 die1=9`" in text
    assert play(table, "fix -1 die1=9").result["attacks"][0]["dcv_hit"] == 11 + 8 - 9
    assert "`hit=7`" in table.do("Ann: strike Agent1 hit=1,4,2").text
    assert "faces" not in play(table, "Agent1-3: strike Ann hit=3,4,5").text


@pytest.mark.parametrize("faces", ["3,4,2", "3 4 2", "3+4+2"])
def test_when_one_roll_is_asked_for_its_faces_are_added(faces):
    table = table_with(f"{HEROES}; dice Ann table", True)
    play(table, "Ann: strike Agent1")
    play(table, faces)
    play(table, "14 4")
    assert play(table, "go").result["attacks"][0]["dcv_hit"] == 11 + 8 - 9


VOLLEY = "Agent: gun Clerk hit=3,3,3,3 dmg=24/6,24/6,24/6,24/6 kb=12,12,12,12"


def test_a_squad_asks_before_it_fires_on_the_fallen():
    table = table_with(f"{HEROES}\nfight Agent,Clerk", True)
    reply = play(table, VOLLEY)
    assert len(reply.result["attacks"]) == 1
    assert "Clerk has fallen. Should Agent2, Agent3 and Agent4 still attack?" in reply.text
    assert "`Agent2-4: again`" in reply.text
    assert reply.state["clock"]["up"] == "Agent2"
    assert len(play(table, "Agent2-4: again hit=18,18,18").result["attacks"]) == 3


@pytest.mark.parametrize(("live", "ending"), [(False, ""), (True, " !")])
def test_a_script_or_an_overruling_goes_on_firing(live, ending):
    table = table_with(HEROES, live)
    assert len(play(table, VOLLEY + ending).result["attacks"]) == 4


def test_a_narrow_screen_breaks_a_line_between_its_phrases():
    table = table_with(HEROES)
    reply = play(table, "Ann: burst Agent2 hit=10 dmg=27/7,27/7,27/7 kb=3,12,12 impact=2/0")
    drawn = Screen(60).draw(document_of(reply)).splitlines()
    assert drawn[-3:-1] == [
        "  Agent2  -69 STUN (-45/24)  -9 BODY (1/10)  KNOCKED OUT",
        '          knocked back 4"',
    ]


def test_status_asks_the_gm_when_a_players_answer_ended_the_squads_line():
    table = table_with(f"{HEROES}\nedit Clerk pc\nfight Agent,Clerk", True)
    assert play(table, VOLLEY).waiting
    assert "still attack" not in play(table, "as Clerk pass").text
    assert "still attack" not in play(table, "as Clerk status").text
    assert "Should Agent2, Agent3 and Agent4 still attack?" in play(table, "status").text
    play(table, "next")
    assert "still attack" not in play(table, "status").text
    play(table, "undo")
    assert "`Agent2-4: again`" in play(table, "status").text


def test_the_dice_that_a_stopped_squad_did_not_need_are_listed_by_roll():
    table = table_with(f"{HEROES}\nfight Agent,Clerk", True)
    assert "ignored: hit=3,3,3 dmg=24/6,24/6,24/6 " in play(table, VOLLEY).text

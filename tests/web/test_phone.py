"""A player at a phone, while the GM and the other players go on around him."""

import re
from itertools import pairwise

import pytest
from browsing import PHONE, Http

MAGES = (
    "game faserip; load sample:faserip; load sample:gunman x2",
    "give Lantern spell frost-lance rank=rm column=force",
    "fight init=9,1",
)
BLOW = "Ferrous: strike Wisp hit=3 dmg=14/4 kb=12 !"  # 14 STUN against PD 2


def do(gm, *lines):
    for line in lines:
        reply = gm.bot(line)
        assert reply["ok"], reply["text"]


@pytest.fixture
def phone(gm, screen):
    """Wisp's, who is up in Segment 12."""
    do(gm, "fight")
    return screen(gm.link_for("Wisp"), PHONE)


@pytest.fixture
def judge(server):
    """The GM of a FASERIP fight, in which the heroes are up."""
    http = Http(server)
    do(http, *MAGES)
    return http


def strike(phone):
    phone.press("Strike", "#act"), phone.press("Ferrous", "#act"), phone.press("Strike Ferrous")


def marked(phone, how):
    stops = phone.page.locator(f".track > li:has(.mine.{how}) > b").all_inner_texts()
    return [int(re.match(r"\d+", it)[0]) for it in stops]


def test_a_half_filled_form_outlasts_a_teammate_s_attack(judge, screen):
    phone = screen(judge.link_for("Lantern"), PHONE)
    phone.press("Sunbolt", "#act"), phone.press("Gunman1", "#act")
    karma, areas = (phone.page.get_by_label(it) for it in ("Spend Karma for", "Range, in areas"))
    karma.select_option("yellow"), areas.fill("3")
    do(judge, "as Mori blunt Gunman2")
    phone.sees("What you were filling in is kept")
    do(judge, "go")
    phone.sees("Gunman2", "#me")
    assert (karma.input_value(), areas.input_value()) == ("yellow", "3")
    phone.press("Cancel"), phone.press("Sunbolt", "#act"), phone.press("Gunman1", "#act")
    assert (karma.input_value(), areas.input_value()) == ("", "")


def test_three_spells_can_be_overcast_from_an_empty_pool(judge, screen):
    do(judge, "set Lantern mystic=0", "ask all off")
    phone = screen(judge.link_for("Lantern"), PHONE)
    spells = phone.page.locator("#act .move:not(.barred)", has_text="Overcast").locator("b")
    assert sorted(spells.all_inner_texts()) == ["Frost-lance", "Halo", "Sunbolt"]
    phone.press("Sunbolt", "#act"), phone.press("Gunman1", "#act")
    phone.sees("no Mystic Health left", "#odds")
    phone.page.get_by_label("Overcast").check()
    phone.press("Sunbolt Gunman1")
    assert phone.sees("pays an Endurance rank", "#me")


def test_the_other_tabs_say_that_the_table_waits_and_what_befell_him(gm, phone):
    phone.press("Sheet")
    phone.sees("It is your turn.", "#call")
    do(gm, "next")
    phone.page.locator("#call").wait_for(state="hidden")
    do(gm, BLOW, "go")
    phone.sees("Ferrous hits Wisp", "#reply"), phone.sees("-12 STUN (48/60)", "#reply")
    phone.press("Log")
    do(gm, BLOW)
    phone.sees("Your answer is wanted.", "#call")
    assert phone.is_in_sight(phone.page.locator("#call a"))
    phone.press("Go to the table")
    assert phone.sees("No reaction", "#act")


def test_a_reaction_is_answered_in_plain_words(gm, phone):
    do(gm, "next", "next", "Ferrous: strike Wisp")
    phone.press("Block", "#act")
    assert phone.text("#reply .document") == "You Block."
    assert "Waiting for Anvil" in phone.text("#act")


def test_a_faserip_reaction_is_answered_with_its_outcome(judge, screen):
    phone = screen(judge.link_for("Mori"), PHONE)
    do(judge, "Gunman1: pistol Mori roll=1 !")
    phone.press("Dodge", "#act")
    assert phone.text("#reply .document").startswith("You Dodge.")
    assert phone.sees("Gunman1 misses Mori", "#me")


def test_the_track_marks_only_his_own_phases_that_are_still_to_come(gm, phone):
    assert marked(phone, "due") == [3, 6, 9, 12]  # SPD 4
    do(gm, "end", "edit Ferrous spd=3", "fight", "next turn", "next", "Wisp: dodge")
    phone.sees("Turn 1, Segment 4")
    assert (marked(phone, "due"), marked(phone, "aborted")) == ([9, 12], [6])
    track = phone.page.inner_html(".track")
    assert track.count("<span>Ferrous") == 1
    assert "Lurker" not in track


def test_a_half_phase_and_a_lapsing_hold_are_named(gm, phone):
    phone.sees("It is your turn.", "#clock")
    do(gm, "Wisp: move 2")
    phone.sees("You have a half Phase left.", "#clock")
    do(gm, "Wisp: hold", "next", "next", "next")
    assert phone.sees("Your held action is about to lapse.", "#clock")


def test_a_faserip_hold_that_is_about_to_lapse_is_named(judge, screen):
    do(judge, "Mori: hold", "next side", "next side")
    phone = screen(judge.link_for("Mori"), PHONE)
    assert phone.sees("Your held action is about to lapse.", "#clock")


def test_a_long_summary_keeps_each_verdict_and_his_own_line(gm, phone):
    do(gm, "npc Thug x5 str=20", "join Thug", "ask all off", "next turn")
    do(gm, "Thug: strike Wisp hit=18,18,18,18,3 dmg=14/4 kb=12 !", "note Rain falls")
    phone.sees("Rain falls", "#me")
    latest = phone.page.locator("#me .latest")
    assert phone.text("#me .latest").count("misses Wisp") == 4
    assert "Thug5 hits Wisp" in phone.text("#me .latest")
    assert "Wisp -12 STUN (48/60)" in phone.text("#me .latest")
    assert latest.evaluate("it => it.scrollHeight <= it.clientHeight")


def test_he_withdraws_his_own_attack_while_it_waits(gm, phone):
    anvil = Http(gm.server, gm.link_for("Anvil"))
    strike(phone)
    assert "Withdraw it" not in anvil.get("/")
    phone.press("Withdraw it")
    phone.sees("It is your turn.", "#clock")
    assert "is withdrawn" in anvil.get("/")
    assert gm.bot("")["state"]["characters"]["Wisp"]["end"] == 40


def test_he_asks_the_gm_to_take_back_what_was_rolled_and_is_told_of_the_undo(gm, phone, screen):
    do(gm, "ask all off")
    laptop = screen(gm.server.link)
    strike(phone)
    assert not Http(gm.server, gm.link_for("Anvil")).post("/take-back")["ok"]
    phone.press("Ask the GM to take it back")
    phone.sees("The GM has been asked", "#me")
    assert gm.bot("")["state"]["clock"]["up"] == "Anvil"
    phone.press("Sheet")
    laptop.sees("Wisp asks you to take back", "#regret")
    laptop.press("Take it back", "#regret")
    phone.sees("The GM takes back: Wisp", "#reply")
    assert gm.bot("")["state"]["clock"]["up"] == "Wisp"
    assert laptop.page.locator("#regret").is_hidden()


def test_undoing_a_secret_tells_a_player_nothing(gm, wisp):
    do(gm, "hurt Wisp stun=1", "Lurker: check dex secret", "undo")
    assert "takes back" not in wisp.get("/")
    do(gm, "undo")
    assert "The GM takes back" in wisp.get("/")


def test_a_lost_reply_is_asked_for_again_and_the_action_is_done_once(gm, phone):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    phone.page.route("**/do", lose_the_reply, times=1)
    phone.press("Pass")
    phone.sees("Anvil is up", "#clock")
    assert phone.page.locator("#reply").is_hidden()
    assert gm.bot("log")["text"].count("passes") == 1
    phone.faults[:] = [it for it in phone.faults if "net::ERR_" not in it]


def test_a_retry_after_a_restart_does_not_claim_that_nothing_was_done(server, gm, wisp):
    do(gm, "fight")
    form = wisp.form()
    assert wisp.post("/do", line="next", **form)["ok"]
    server.stop(), server.start()
    answer = wisp.post("/do", line="next", retry="yes", **form)
    assert answer["unsure"]
    assert "nothing was done" not in answer["text"]


def test_the_faserip_sheet_s_headings_stand_apart(judge, screen):
    phone = screen(judge.link_for("Lantern"), PHONE)
    phone.press("Sheet")
    edges = (
        phone.page.locator(".sheet thead")
        .first.locator("th")
        .evaluate_all("""cells =>
        cells.map((cell) => {
            const words = document.createRange();
            words.selectNodeContents(cell);
            const { left, right } = words.getBoundingClientRect();
            return [left, right];
        })""")
    )
    assert len(edges) == 5
    assert all(after[0] - before[1] >= 8 for before, after in pairwise(edges))


def test_abandoning_and_changing_back_come_first_when_they_apply(gm, phone):
    do(gm, "npc Wolf spd=4", "give Wisp power shift multiform 150 sheet=Wolf")
    do(gm, "give Wisp attack nova 4d6 extra-time=turn")
    assert phone.page.locator(".suggested").count() == 0
    do(gm, "Wisp: nova Ferrous")
    phone.press("Abandon", ".suggested"), phone.press("Abandon", "#chosen")
    phone.sees("gives up nova", "#me")
    do(gm, "end", "Wisp: change Wolf")
    phone.press("Change back", ".suggested"), phone.press("Change", "#chosen")
    assert gm.bot("")["state"]["characters"]["Wisp"]["sheet"]["dex"] == 26


def test_a_summary_of_many_victims_has_his_own_line_first(gm, wisp):
    do(gm, "pc Extra x4", "hurt Anvil,Extra,Wisp stun=3")
    latest = wisp.get("/").partition('class="latest"')[2].partition("</section>")[0]
    assert re.findall("<dt>(.*?)</dt>", latest) == ["Wisp", "Anvil", "Extra1"]
    assert "The log has 3 more lines." in latest

def test_reloading_starting_again_and_answering_twice_change_nothing(sam):
    first = sam.read("/player")
    sam.submit("/player/start")
    assert sam.read("/player") == first
    sam.submit("/player/answer", step="1.0", choice="Army")
    second = sam.read("/player")
    assert second != first
    sam.submit("/player/answer", step="1.0", choice="Army")
    sam.submit("/player/answer", step="1.0", choice="Navy")
    sam.submit("/player/finish", name="Too Soon")
    assert sam.read("/player") == second


def test_a_choice_that_was_not_offered_is_refused(sam):
    assert sam.send_form("/player/answer", step="1.0", choice="Pirates").status_code == 422


def test_a_half_made_character_outlasts_the_browser_an_undo_and_the_world(sam, browse, campaign):
    sam.answer("Army")
    before = sam.read("/player")
    assert "world" in campaign("undo")
    another = browse()
    another.join(sam.link)
    assert another.read("/player") == before


def test_after_a_death_a_player_starts_again_and_the_referee_sees_both(sam, referee, campaign):
    sam.serve_out("Marines")
    assert "You did not come back." in sam.read("/player")
    sam.submit("/player/finish", name="Ghost")
    sam.submit("/player/start")
    sam.submit("/player/start")
    sam.serve_out("Army")
    for _ in range(2):
        sam.submit("/player/finish", name="Ro Vance")
    assert [each["name"] for each in campaign.json("show")][3:] == ["Ro Vance"]
    attempts = referee.read("/referee/players")
    assert attempts.count("<summary>Attempt") == 2
    assert "Died in service" in attempts


def test_a_living_character_cannot_be_thrown_back_for_a_better_one(sam, campaign):
    sam.serve_out("Army")
    sam.submit("/player/finish", name="Ro Vance")
    made = campaign.sheet("Vance")
    sam.submit("/player/start")
    assert "Ro Vance" in sam.read("/player")
    campaign("undo")
    sam.submit("/player/start")
    sam.submit("/player/finish", name="Ro Vance")
    assert campaign.sheet("Vance") == made


def test_a_death_in_play_allows_a_new_character(browse, campaign):
    dan = browse("Hotjets")
    dan.submit("/player/start")
    assert not dan.values("/player", "choice")
    campaign("edit Hotjets alive=no")
    dan.submit("/player/start")
    assert "Scouts" in dan.values("/player", "choice")


def test_the_standard_tables_show_the_odds_at_stake(browse):
    player = browse("--invite Sam")
    player.submit("/player/start")
    # Other enlists on 3+ with no DMs: 35 in 36.
    assert "Enlist 97%" in player.read("/player")


def test_undoing_a_death_gives_the_player_their_sheet_back(browse, campaign):
    dan = browse("Hotjets")
    campaign("edit Hotjets alive=no")
    dan.submit("/player/start")
    campaign("undo")
    assert "Dan Hotjets" in dan.read("/player")
    assert not dan.values("/player", "choice")


def test_a_name_that_the_party_already_has_is_refused(sam):
    sam.serve_out("Army")
    assert "has that name" in sam.send_form("/player/finish", name="dan hotjets").text


def test_taking_a_hidden_npcs_name_gives_nothing_away(sam, campaign):
    campaign("add - --npc", input="Ro Vance 777777")
    sam.serve_out("Army")
    reply = sam.send_form("/player/finish", name="Ro Vance").text
    seen = reply + sam.read("/player") + sam.read("/player/chronicle")
    assert "Ro Vance" in seen and "Vance 2" not in seen
    assert campaign.sheet("Ro Vance 2")["upp"] == "777777"

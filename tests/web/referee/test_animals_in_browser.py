from table_panels import FightPanel

LINE = "6 Chasers 50kg 14/6 jack 8 teeth+1 A0 F7 S2"
PAGES = ("", "/characters", "/players", "/calendar", "/adventure", "/money", "/chronicle/recap")


def test_animals_fight_from_their_rows_and_players_see_only_what_is_shown(referee, browse):
    referee.submit("/referee/animals/paste", line=LINE)
    fight, player = FightPanel(referee), browse("Dan")
    dan, _, first, *others = fight.rows()
    assert len(others) == 5
    assert "Chaser" not in player.read("/player")
    assert all("Chaser 1" not in referee.read(f"/referee{page}") for page in PAGES)
    fight.set(first, throw1="2")
    fight.attack(first)
    fight.set(dan, weapon="Rifle", dm="+9", throw1="8", hit1="5")
    fight.attack(dan)
    assert "9 of 14 hits Jack A0 F7 S2 Teeth at Dan Hotjets, short" in fight.rows()[first]
    seen = player.read("/player")
    assert "Teeth; armour as Jack" in seen
    assert "Chaser 1 is wounded." in seen
    assert not any(secret in seen for secret in ("Chaser 2", "14 hits", "A0 F7", "50kg"))
    fight.set(chosen=first)
    referee.submit("/referee/animals/hits", who=first, hits="9")
    assert "0 of 14 hits Jack A0 F7 S2 unconscious" in fight.rows()[first]
    assert "Chaser 1 (down)" in fight.rows()[dan]
    for page in (*PAGES, "/chronicle"):
        referee.read(f"/referee{page}")
    referee.submit("/referee/animals/hits", who=first, heal="yes")
    assert "14 of 14 hits" in fight.rows()[first]
    referee.submit("/referee/groups/clear", npcs="Chasers")
    assert len(fight.rows()) == 2


def test_the_form_brings_an_animal_with_a_choice_of_two_weapons(referee):
    parts = {"kind": "Bear", "hits": "20/9", "weapon": "claws and teeth+2", "wounds": "lots"}
    assert "wounds were not understood" in referee.send_form("/referee/animals/add", **parts).text
    referee.submit("/referee/animals/add", **parts | {"wounds": "3D"})
    fight = FightPanel(referee)
    bear = list(fight.rows())[-1]
    assert "Claws at Dan Hotjets, short 2D+5" in fight.rows()[bear]
    fight.set(bear, weapon="Teeth")
    assert "Teeth at Dan Hotjets, short 2D+4" in fight.rows()[bear]


def test_a_player_who_is_asked_throws_at_an_animal(referee, browse):
    referee.submit("/referee/animals/paste", line=LINE)
    fight, player = FightPanel(referee), browse("Dan")
    dan, _, first, *_ = fight.rows()
    fight.set(dan, weapon="Rifle", wounds="3D-3")
    fight.attack(dan, ask="yes")
    assert "A hit does 3D-3 wounds" in player.read("/player")
    card = {name: player.values("/player", name)[0] for name in ("attack", "version")}
    player.submit("/player/attack", **card, throw1="9", hit1="8")
    assert "9 of 14 hits" in fight.rows()[first]

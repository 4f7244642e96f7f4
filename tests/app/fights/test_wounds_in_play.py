"""Wounds in a campaign, from the hit to the end of healing (rulings K2 to K4)."""

import json

import pytest

AT_ANA = "attack --who Thug --weapon revolver --range short --at Ana"
DEX_TASK = "odds 8 --who Ana --stat dex"


def test_the_first_wound_falls_on_one_score_afresh_in_each_fight(fight):
    def struck():
        [made] = fight.json(f"{AT_ANA} --dice 8,1+1+1")
        return {loss["characteristic"] for loss in made["hits"][0]["losses"]}

    fight("edit Ana upp=FFF777")
    assert len(struck()) == 1
    assert len(struck()) > 1
    fight("scene --fight-goes-on")
    assert len(struck()) > 1
    fight("scene")
    assert len(struck()) == 1
    assert fight.sheet("Ana")["upp"] == "FFF777"


def test_the_burst_case_from_hit_to_health(fight):
    fight("edit Ana dex=9")
    fight("wound Bo str=4")
    [made] = fight.json(
        "attack --who Ana --weapon smg --range long --at Bo --armour mesh --evading "
        "--dice 12,7,2+5+4"
    )
    assert (made["dm"], fight.state("Bo")) == (-4, (3, 3, 3, "wounded"))
    fight("scene")
    fight("scene")
    assert fight.state("Bo") == (6, 5, 5, "wounded")
    fight("advance 2")
    assert (fight.state("Bo"), fight.sheet("Bo")["heals"]) == ((6, 5, 5, "wounded"), "004-1105")
    assert "004-1105  Bo Lind heals" in fight("advance 30")
    assert fight.state("Bo") == (9, 8, 7, "unhurt")


def test_an_attacks_wounds_count_after_the_fight_and_the_referees_at_once(fight):
    fight(f"{AT_ANA} --dice 8,2+1+1 --place dex")
    assert fight.dms(DEX_TASK) == {"Dex 8 reaches 8": 1}
    fight("wound Ana dex=1")
    assert fight.dms(DEX_TASK) == {"Dex 7 is below 8": 0}
    assert "That ended the fight" in fight.run("scene").stderr
    assert fight.dms(DEX_TASK) == {"Dex 5 is below 8": 0}
    assert "Dex 5 is below 6" in fight.dms("attack --who Ana --weapon rifle --range long --odds")
    fight("heal Ana")
    assert fight.dms(DEX_TASK) == {"Dex 8 reaches 8": 1}


def test_the_unconscious_wake_when_the_date_moves(fight):
    assert "had only 7 to lose" in fight.run("wound Ana str=9 end=2").stderr
    assert fight.state("Ana") == (0, 8, 5, "unconscious")
    assert "001-1105  Ana Roe wakes" in fight("advance 1")
    assert fight.state("Ana") == (3, 8, 6, "wounded")


def test_a_serious_wound_never_heals_by_rest_and_takes_5d_days_of_treatment(fight):
    fight("wound Boss str=6 dex=5 end=5")
    assert fight.state("Boss") == (0, 3, 0, "seriously wounded")
    fight("advance 100")
    assert fight.state("Boss") == (1, 3, 1, "seriously wounded")
    fight.refuses("heal Boss --by Ana", "Medical-3")
    assert "17 days of treatment by Bo Lind, until 118-1105" in fight("heal Boss --by Bo --dice 17")
    fight.refuses("heal Boss", "under treatment until 118-1105")
    fight("advance 16")
    assert fight.state("Boss") == (1, 3, 1, "seriously wounded")
    fight("advance 1")
    assert fight.state("Boss") == (6, 8, 5, "unhurt")


def test_an_unconscious_medic_cannot_treat_a_wound(fight):
    fight("wound Ana end=1")
    fight("wound Bo end=7")
    fight.refuses("heal Ana --by Bo", "Bo Lind cannot treat it")
    fight("scene")
    assert "is treated by Bo Lind" in fight("heal Ana --by Bo")


def test_the_referee_may_overrule_the_rules_for_healing_and_death(fight):
    fight("wound Bo str=9 dex=8")
    fight.refuses("heal Bo --by Bo", "someone else")
    assert "Muster has allowed it" in fight.run("heal Bo").stderr
    fight("heal Bo str=2")
    assert fight.state("Bo") == (3, 1, 7, "seriously wounded")
    fight("heal Bo --days 0")
    assert fight.state("Bo") == (9, 8, 7, "unhurt")
    fight("wound Bo str=9 dex=8 end=7")
    assert (fight.sheet("Bo")["alive"], fight.state("Bo")) == (False, (0, 0, 0, "dead"))
    fight("advance 5")
    fight.refuses("heal Bo", "is dead")
    fight("edit Bo alive=yes")
    assert fight.state("Bo") == (1, 1, 1, "seriously wounded")


@pytest.mark.parametrize(
    ("second", "on_day_4"), [("dex=4", (7, 6, 7)), ("dex=8", (5, 4, 7))], ids=["minor", "to 0"]
)
def test_each_fights_wounds_heal_separately_unless_a_characteristic_reaches_0(
    fight, second, on_day_4
):
    fight("wound Ana str=4")
    fight("advance 2")
    fight(f"wound Ana {second}")
    fight("advance 1")
    assert fight.state("Ana") == (*on_day_4, "wounded")
    fight("advance 2")
    assert fight.state("Ana") == (7, 8, 7, "unhurt")


def test_aging_and_edits_work_on_the_full_scores(fight):
    fight("wound Bo str=1 dex=8 end=7")
    fight("advance 365 --dice 2,2,2")
    assert fight.sheet("Bo")["upp"] == "876777"
    assert fight.state("Bo") == (8, 1, 1, "seriously wounded")
    fight("edit Bo str=4")
    assert fight.state("Bo")[0] == 4


def test_a_wound_can_be_placed_otherwise_until_something_else_happens(fight):
    fight(f"{AT_ANA} --dice 8,6+3+4")
    fight("place Ana str dex end")
    assert fight.state("Ana") == (1, 5, 3, "wounded")
    fight("place Ana end,end+dex,str")
    assert fight.state("Ana") == (3, 6, 0, "unconscious")
    fight("undo")
    assert fight.state("Ana") == (1, 5, 3, "wounded")
    fight("scene")
    assert fight.state("Ana") == (4, 6, 5, "wounded")
    fight.refuses("place Ana str", "can still be moved")


def test_both_hits_of_a_burst_are_placed_again_together(fight):
    fight("attack --who Ana --weapon smg --range short --at Bo --dice 8,8,1+2+3,1+1+1")
    fight("place Bo dex dex dex end end str")
    assert fight.state("Bo") == (8, 2, 5, "wounded")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("wound Ana int=2", "only on Str, Dex and End"),
        ("wound Ana str=-2", "from 0 to 99"),
        ("wound Ana 3", "like str=3"),
        ("wound Ana str=0", "Give the points"),
    ],
)
def test_a_bad_command_is_refused_and_changes_nothing(fight, command, message):
    fight.refuses(command, message)


def test_a_sheet_without_its_scores_keeps_no_wounds_and_says_so(fight):
    fight("add - --npc", "Clerk (Admin-1, Dex 7)")
    assert (
        "track the wounds yourself"
        in fight.run(f"{AT_ANA.replace('Ana', 'Clerk')} --dice 9").stderr
    )
    fight.refuses("wound Clerk dex=1", "Add those characteristics first")
    assert fight.state("Clerk") == (None, 7, None, "unhurt")


@pytest.mark.parametrize("format", ["text", "markdown", "csv", "twodsix"])
def test_every_export_holds_wounds_and_gear(fight, format):
    fight("edit Bo upp=789777")
    fight("wound Bo str=3 end=2")
    fight("gear 'Flare x2' --to Bo")
    fight("equip Bo --weapon rifle --armour cloth")
    written = fight(f"sheet Bo --format {format}")
    assert "Flare x2" in written
    if format == "twodsix":
        scores = json.loads(written)["system"]["characteristics"]
        assert [scores[each].get("damage", 0) for each in ("strength", "endurance")] == [3, 2]
    else:
        assert "Wounded, at 4/8/7, Rifle in hand" in written
        copy = fight.json("read - --referee", written)[0]
        assert (copy["upp"], copy["notes"], copy["benefits"]) == ("789777", [], ["Flare"] * 2)
        assert "Wounded, at 4/8/7" in copy["referee_notes"]

"""The moves that `web/player/test_twin_campaigns.py` plays. Add each new command to a table.

A move is a command line, or a function of the campaign and a dictionary of words. In a line, each
`{word}` is filled from `words`. An open move gets the same words and dice in both campaigns, and
must succeed. A secret move gets different ones, and must succeed at least once in a game.

These are the intended exceptions, in which a secret does show. The moves keep clear of them.

1. Wounds. Everyone sees those of the party, and the condition of an NPC in sight, whatever dealt
   them. So secret attacks on them miss, and only Lurker, who is never seen, is hit in secret.
2. A later open throw shows a rating as it then stands. So each adventure has skills of its own,
   and a secret 12 falls only in a skill that is never thrown openly.
3. An NPC's open throw shows whether it succeeded, and an open attack on an NPC shows every DM.
   So these throws have a DM that settles them, and the attack names the armour. Thug, who is hit
   openly, has the same Str, Dex and End in both campaigns. The card of an asked attack shows the
   value of every DM, so its target wears no armour.
4. An NPC in sight is seen to put away what it has shown. So only Lurker is equipped during a
   fight, and the others between fights.
5. A term at a sham college is seen to bring nothing. So the party's terms never end.
6. A world may change a standard skill's rarity for the whole campaign, and so a player's DMs
   (ruling W4). Here worlds only add skills.
7. A career made on a world follows from its tables. So the invited player never starts one.
8. An NPC's aging crisis stops the calendar early. So the NPCs are young.
9. A character's own player is told of their secret growth. So the watching player's character
   makes no secret throw with a skill.
10. A shared account's ledger shows every sum, though not which NPC had it. So a secret charge never
    falls due, and the NPC on the payroll differs while the salary does not.
"""

from pathlib import Path

from table_panels import FightPanel, asked_attack

from muster.app.fights import armoury
from muster.app.game import Game
from muster.app.play import time, time_plan

PARTY = """\
Una Watcher 777777 Age 22 Cr9,000
Pilot-1

Alice Vane 888888 Age 22 Cr90,000
Admin-1, Medical-1, {own_skill}-{level}

Bo Reed 999999 Age 22 Cr90,000
Rifle-1
"""
NPCS = """\
Kay Lurk {upp} Age 20 Cr{sum}
Carousing-{level}, {own_skill}x-2, {weapon}, {armour}

Thug 999{mind} Age 20
Brawling-{level}, {armour}

Lurker FFF{mind} Age 20
Rifle-{level}, {weapon}
"""
WORLD = """\
format = 1
name = "{world}"
description = "Cold forest and few roads."
[skills]
"{own_skill}craft" = "{rarity}"
[careers.army]
name = "Rangers"
enlistment = {throw}
survival = "{throw}+, no DMs"
tables.service = "{text}"
[tables]
"{text}" = "{own_skill}craft, Survival, Survival, Pilot, Pilot, Admin"
"""
# For each adventure: two skills that are thrown both openly and in secret.
ADVENTURES = (("Computer", "Electronics"), ("Navigation", "Mechanical"))


def words(random, skills=()):
    pick = random.choice
    return {
        "pc": pick(["Alice", "Bo"]),
        "npc": pick(["Kay", "Thug"]),
        "skill": pick(skills or [""]),
        "hidden_skill": pick(["Bribery", "Forgery"]),
        "own_skill": pick(["Telepathy", "Teleportation", "Clairvoyance", "Awareness"]),
        "weapon": pick(["Laser Rifle", "Rifle", "Carbine", "Revolver", "Shotgun"]),
        "armour": pick(["Jack", "Mesh", "Cloth", "Ablat"]),
        "settled": pick(["+30", "-30"]),
        "throw": random.randint(3, 11),
        "level": random.randint(1, 4),
        "sum": random.randint(1, 900),
        "days": random.randint(1, 40),
        "upp": "".join(random.choices("56789ABC", k=6)),
        "mind": "".join(random.choices("56789ABC", k=3)),
        "text": "".join(random.choices("bdfgklmnprstvz", k=8)),
        "rarity": pick(["common", "specialised"]),
        "worth": pick(["--sham", "--teaches"]),
        "wait": pick(["--wait", ""]),
    }


def store_world(campaign, said, name="Harrow"):
    path = Path(f"{campaign.path.stem}.toml")
    path.write_text(WORLD.format(world=name, **said), encoding="utf-8")
    campaign(["world", "add", path])


def discard_a_world_and_its_skill(campaign, said):
    store_world(campaign, said | {"own_skill": said["text"]}, "Passing")
    campaign("world remove Passing")
    campaign(f"skills {said['text']}craft --remove")


def secret_attack_in_the_browser(campaign, said):
    """With both fighters' rows set up, and a round gone by."""
    npc, watcher = campaign.id(said["npc"]), campaign.id("Una")
    campaign.run(f"group bring {said['npc']}")
    fight = FightPanel(campaign.referee)
    fight.arrange(round=fight.round + 1)
    fight.set(watcher, cover="yes", dm=f"-1 {said['text']}")
    fight.set(npc, weapon=said["weapon"], range="medium", target=watcher, dm="-30")
    fight.attack(npc, secret="yes")


def ask_for_an_attack(campaign, said, who="Alice"):
    """At a passer-by, whose sheet differs between the campaigns."""
    fight, row = FightPanel(campaign.referee), campaign.id(who)
    upp = "A5A777" if campaign.path.stem == "one" else "9C8BBB"
    campaign.referee.submit("/referee/fight/add", who=f"{said['text']} {upp}")
    target = list(fight.rows())[-1]
    fight.set(row, weapon="Carbine", range="medium", target=target, dm="-30", cover="")
    fight.ask(row)
    return fight, target


def another_player_throws_an_asked_attack(campaign, said):
    fight, target = ask_for_an_attack(campaign, said)
    campaign.alice.submit("/player/attack", **asked_attack(campaign.alice), throw1=said["throw"])
    fight.arrange(remove=target)


def leave_an_attack_waiting_for_the_watcher(campaign, said):
    """Her card is then on show while the secrets differ, until the fight ends."""
    ask_for_an_attack(campaign, said, "Una")


def animals_that_are_never_seen(campaign, said):
    line = f"{said['level']} {said['text']}s {said['sum']}kg 40/6 {said['armour']} 8 teeth A0 F7 S2"
    campaign.referee.submit("/referee/animals/paste", line=line)
    last = list(campaign.read().animals)[-1]
    campaign(f"attack --who {last} --at Una --range close --dm -30 --secret")
    campaign(f"attack --who Bo --at {last} --weapon club --range close --dm +30 --secret --dice 7")
    campaign(f"wound {last} hits={said['level']}")
    campaign(f"heal {last}")
    campaign(f"group clear {said['text']}s")


def an_animal_whose_figures_differ(campaign, said):
    """It is fought in the open, and only its hits, weight and codes are secret."""
    own = len(campaign.path.stem) + sum(campaign.path.stem.encode()) % 50
    campaign(f"group animals 1 Pouncer {own}kg {own + 20}/{own} jack {own} claws A{own} F7 S2")
    last = list(campaign.read().animals)[-1]
    campaign(f"attack --who {last} --at Bo --range close --dm -30")
    campaign(f"attack --who Bo --at {last} --weapon rifle --range short --dm +30 --dice 7,9")


def own_arms_that_nobody_meets(campaign, said):
    gun, vest = f"{said['text']} gun", f"{said['text']} vest"
    with Game(campaign.path).command("weapon") as play:
        armoury.save_weapon(play, gun, said["weapon"], {"wounds": f"{said['level']}D-1"}, new=True)
        armoury.save_armour(play, vest, said["armour"], str(said["level"]), new=True)
        armoury.save_armour(play, said["upp"], said["armour"], "", new=True)
        armoury.remove(play, said["upp"])
    campaign(["equip", "Lurker", "--weapon", gun, "--armour", vest])
    campaign(
        f"attack --who {said['npc']} --at Una --weapon '{gun}' --range short --dm -30 --secret"
    )


def equip_an_unseen_npc(campaign, said):
    if campaign.id(said["npc"]) not in campaign.read().seen:
        campaign(["equip", said["npc"], "--weapon", said["weapon"], "--armour", said["armour"]])


def secret_and_its_undoing(campaign, said):
    campaign(f"task 7 --who {said['pc']} --skill {said['hidden_skill']} --secret --dice 12")
    campaign("undo")


def a_charge_and_its_stopping(campaign, said):
    campaign(f"account charge fund {said['sum']} --every 1 --note Bribe --to {said['npc']}")
    campaign("account stop fund Bribe")


def another_players_secret_dice(campaign, said):
    campaign.alice.submit("/player/dice", secret="yes", note=said["text"])


def another_players_proposal(campaign, said):
    campaign.alice.submit("/player/propose", difficulty=7, skill="Admin", note=said["text"])


def award_and_edit_after_secret_growth(campaign, said):
    for who in ("Alice", "Bo"):
        for skill in ("Bribery", "Forgery"):
            campaign(f"award {skill} --who {who} --training 1")
        campaign(f"edit {who} Bribery=1 Forgery=1")


def write_and_reword_a_sheets_secret_note(campaign, said):
    member = campaign.read().find(said["pc"])
    page = f"/referee/character/{member.id}"
    campaign.referee.submit(f"{page}/note/add", text=said["text"])
    key = campaign.referee.values(page, "publish")[-1]
    campaign.referee.submit(f"{page}/note/edit", key=key, secret="yes", text=said["upp"])


def pin_and_edit_a_secret_note(campaign, said):
    campaign(f"note {said['text']} --secret")
    note = list(campaign.read().notes.values())[-1]
    campaign.referee.submit("/referee/note/pin", note=note.id, pinned="yes")
    fields = {"note": note.id, "was:text": note.version, "text": said["upp"]}
    campaign.referee.submit("/referee/note/edit", **fields)


def show_a_note_that_had_another_wording(campaign, said):
    campaign(["note", f"Known only in {campaign.path.stem}", "--secret"])
    note = list(campaign.read().notes.values())[-1]
    fields = {"note": note.id, "was:text": note.version, "text": said["text"]}
    campaign.referee.submit("/referee/note/edit", **fields)
    version = campaign.read().notes[note.id].version
    campaign.referee.submit("/referee/note/show", note=note.id, version=version)


def add_and_remove_a_college(campaign, said):
    campaign(f"college define {said['upp']} --tuition 1 --subjects pilot")
    campaign(f"college remove {said['upp']}")


def decline_every_roll(campaign, said):
    """Including an NPC's, whose studies differ between the campaigns."""
    with Game(campaign.path).command("advance") as play:
        due = time_plan.foresee(play.campaign, play.db, "182").due_throws.calls
        play.due_throws.declined = {each.key for each in due}
        time.advance(play, "182")


SHOT = "--weapon '{weapon}' --range medium"
OPEN = (
    "scene {text}",
    "note {text}",
    "dice 3D",
    "rules --improvement {throw} --study-days {days}",
    "advance {days} {wait}",
    "task 7 --who {pc} --skill {skill} --dice {throw} --note {text}",
    "task 7 --who Alice --skill {skill} --dice {throw} --momentous",
    "task 7 --who Una --skill pilot --momentous",
    "task 7 --who Kay --skill carousing --dm {settled}",
    "task 7 --who Thug --skill brawling --dm {settled}",
    f"attack --who {{npc}} --at Bo {SHOT} --dm -30",
    "attack --who Una --at {npc} --weapon carbine --range medium --armour {armour} --dm -30",
    "attack --who Bo --at Thug --weapon rifle --range short --armour {armour} --dm +30 --dice 7,3",
    "wound Bo end=1 --note {text}",
    "pay {sum} --who {pc} --note {text}",
    "gear {text} --to Una",
    "pay {sum} --from {pc} --to Beowulf",
    "account rename fund {text}",
    "account settle Beowulf --cancel",
    "award admin --who {pc} {wait}",
    show_a_note_that_had_another_wording,
    an_animal_whose_figures_differ,
    another_player_throws_an_asked_attack,
    leave_an_attack_waiting_for_the_watcher,
)
SECRET = (
    "note {text} --secret",
    "dice 3d20 --secret --note {text}",
    "reaction --who {npc} --secret",
    "task 7 --who {pc} --skill {skill} --secret --dice {throw}",
    "task 7 --who {pc} --skill {skill} --secret --momentous --dice {throw}",
    "task 7 --who {pc} --skill {hidden_skill} --secret --dice 12",
    "task 7 --who {pc} --skill {hidden_skill} --secret --momentous --note {text}",
    "task 7 --who {npc} --skill carousing --secret --momentous --dice 12",
    f"attack --who {{npc}} --at Una {SHOT} --armour {{armour}} --dm -30 --secret",
    f"attack --who {{pc}} --at {{npc}} {SHOT} --armour {{armour}} --dm -30 --secret --momentous",
    "attack --who {pc} --at Lurker --weapon dagger --range close --dm +30 --secret",
    "edit {pc} referee-notes={text}",
    "edit Kay upp={upp} cash={sum} birthday={days} 'benefits={weapon}'",
    "equip Lurker --weapon '{weapon}' --armour {armour}",
    "gear {text} --to {npc}",
    "pay {sum} --who {npc}",
    "account charge Beowulf {sum} --every 9000 --note {text} --to {npc}",
    a_charge_and_its_stopping,
    "study medical --who {npc}",
    "award forgery --who {npc} {wait}",
    "group add {text} {npc}",
    "tasks save {text} 8 --skill {hidden_skill}",
    "college define Port {worth}",
    "college define {text} --tuition {sum} --subjects pilot {worth}",
    "college enrol Night pilot --who Lurker --terms 3",
    "roll --world Harrow --add --npc --terms 1",
    pin_and_edit_a_secret_note,
    write_and_reword_a_sheets_secret_note,
    add_and_remove_a_college,
    store_world,
    discard_a_world_and_its_skill,
    secret_attack_in_the_browser,
    animals_that_are_never_seen,
    own_arms_that_nobody_meets,
    equip_an_unseen_npc,
    secret_and_its_undoing,
    another_players_secret_dice,
    another_players_proposal,
)
# Open moves that follow each adventure, in this order.
AFTERWARDS = (
    "adventure end --yes {wait}",
    "advance 200",
    decline_every_roll,
    award_and_edit_after_secret_growth,
    "task 7 --who Kay --skill carousing --dm {settled}",
)


def set_up(campaign, said):
    """The same people and places, with secrets that differ."""
    campaign("new --name Twins")
    campaign("add -", PARTY.format(**said))
    campaign("add - --npc", NPCS.format(**said))
    campaign("add - --npc", f"{said['text']} {said['upp']} Cr{said['sum']}")
    store_world(campaign, said)
    campaign(f"college define Port --tuition 100 --days 3000 --subjects pilot {said['worth']}")
    campaign(f"college define Night --tuition 0 --days 20 --subjects pilot {said['worth']}")
    campaign("college enrol Port pilot --who Bo")
    campaign("study medical --who Alice")
    campaign("pay 9000 --to fund")
    campaign("account open Beowulf")
    campaign("account charge fund 300 --every 9 --note Wage --to Una")
    for account in ("fund", "Beowulf"):
        campaign(f"account charge {account} 700 --every 20 --note Wage --to {said['text']}")

"""A demonstration campaign, played up to the middle of an adventure by the ordinary commands."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from muster.analysis.search import Order, Search
from muster.app.drafts import Drafts
from muster.app.fights import kits
from muster.app.fights.animal_lines import read_line
from muster.app.game import Game, Play, skills_of
from muster.app.growth import colleges, pursuits
from muster.app.money import accounts, cash, charges, ships
from muster.app.party import edits, rolling
from muster.app.party.orders import Batch
from muster.app.play import adventures, animals, scenes, tasks, time
from muster.app.table import arranging, fight_setup, task_setup
from muster.app.worlds.stored_worlds import store_world
from muster.chargen.options import HouseRules
from muster.rules.dice import RandomDice, RealDice
from muster.rules.tasks import parse_task
from muster.standard.crews import Berth, Crew
from muster.worlds.loading import career_book, shipped_worlds, world_text

DEMONSTRATION = "The Long Haul (demonstration)"

_SEED = 1105
_SHIP_PRICE = 37_080_000
_TAKINGS = (214_000, 168_000, 191_000, 142_000, 203_000, 176_000, 159_000, 188_000)
_ANIMALS = "3 Ice Stalkers 50kg 14/6 jack 6 teeth+1 A0 F7 S2"
# Each character's world, service, post, requirements and weapon.
_PARTY = (
    (None, "Scouts", "Pilot", "Pilot-2, Navigation-1, Dex 9+, Age 38 or less", "Revolver"),
    (None, "Merchants", "Engineer", "Engineering-1, Mechanical-1, Age 38 or less", "Shotgun"),
    ("urban", "Navy", "Medic", "Medical-2, Age 42 or less", "Cutlass"),
    ("rugged", "Army", "Gunner", "Survival-2, Rifle-1, Str 7+, Age 38 or less", "Rifle"),
)
# Each task's character, difficulty, skill, characteristic and note.
_TASKS = (
    (0, 7, "Navigation", "int", "plotting the courier's last jump"),
    (0, 9, "Pilot", "dex", "matching its tumble"),
    (1, 7, "Mechanical", "str", "forcing the outer hatch"),
    (3, 6, "Vacc Suit", "dex", "crossing on a line"),
    (1, 8, "Engineering", "edu", "waking the power plant"),
    (2, 9, "Medical", "edu", "reviving the one survivor"),
    (0, 9, "Pilot", "dex", "clearing the debris"),
    (0, 7, "Pilot", "dex", "setting down on the ice"),
)
# The title of each scene, by the note of its first task.
_SCENES = {
    "plotting the courier's last jump": "The search",
    "forcing the outer hatch": "Aboard the courier",
    "clearing the debris": "Getting clear",
    "setting down on the ice": "The ice moon",
}


def make_demo(path: Path) -> None:
    """Build the demonstration in a temporary folder, so an interruption leaves no half of one."""
    with TemporaryDirectory() as folder:
        played = _play(Path(folder, "demo.muster")).export()
    Game.from_export(path, played.decode())
    _set_up_table(Game(path))


def _play(path: Path) -> Game:
    generator = Random(_SEED)
    game = Game.new(path, DEMONSTRATION, "001-1105", HouseRules())
    dice = RealDice((), RandomDice(generator))
    with game.command("demo") as play:
        play.dice = dice
        _gather_party(play, generator)
        _trade(play)
        adventures.start(play, "The Silent Courier")
    for who, difficulty, skill, characteristic, note in _TASKS:
        if title := _SCENES.get(note):
            with game.command("scene") as play:
                scenes.start(play, title)
        with game.command("task") as play:
            play.dice = dice
            task = parse_task(play.skills, difficulty, skill, None, characteristic)
            tasks.roll(play, play.campaign.party[who], task, note, momentous=skill == "Medical")
    with game.command("group animals") as play:
        animals.bring(play, read_line(_ANIMALS))
    return game


def _gather_party(play: Play, generator: Random) -> None:
    rules = play.campaign.rules
    for world in shipped_worlds():
        store_world(play, world_text(world))
    for home, service, post, want, weapon in _PARTY:
        book = career_book(rules, world_text(home) if home else None)
        search = Search(book, rules, Order(service, want=want), generator)
        [member] = rolling.add_rolled(play, [search.next()], False, None)
        pursuits.set_posts(play, member, [post])
        edits.edit(play, member, {"benefits": ", ".join([*member.sheet.benefits, weapon, "Cloth"])})
        kits.equip(play, member, weapon, "Cloth")
    patron = Crew("Other", (Berth(1, "Patron", "Bribery-1, Streetwise-1"),))
    batch = Batch(career_book(rules, None), rules, Order(), patron, generator, play.campaign)
    [npc] = rolling.add_rolled(play, batch.roll(), True, None)
    edits.edit(play, npc, {"referee_notes": "Knows what the courier carried, and will not say."})


def _trade(play: Play) -> None:
    """Play the months before the adventure, in which the ship pays its way and skills grow."""
    party = play.campaign.party
    ship = accounts.open_account(play, "Free trader Marigold")
    crew = [ships.Hand(post, member) for member in party for post in member.posts]
    for terms in ships.standard_charges(_SHIP_PRICE, ships.MORTGAGE_PAYMENTS, crew):
        charges.add(play, ship, terms)
    colleges.define(
        play, "Port Technical College", 6000, 91, "Engineering, Electronics, Computer", True
    )
    colleges.define(play, "Starlight Flight Academy", 9000, 60, "Pilot, Navigation", False)
    pursuits.study(play, party[3], "Gunnery", play.skills)
    pursuits.study(play, party[2], "Computer", play.skills)
    pursuits.start_voyage(play, "along the rimward main")
    for takings in _TAKINGS:
        cash.share(play, [ship], takings, "freight and passengers")
        time.advance(play, "28")
    pursuits.end_voyage(play)
    time.advance(play, "14")  # The next mortgage payment is then less than a week away.
    # Whatever the voyage gave, the pilot starts the adventure one skill point from the next level.
    edits.edit(play, party[0], {"Pilot": "2.2.6"})


def _set_up_table(game: Game) -> None:
    """Leave a task and a fight ready to roll."""
    campaign, drafts = game.read(), Drafts(game)
    with task_setup.editing(drafts) as task:
        task.recall(parse_task(skills_of(campaign), 7, "Vacc Suit", None, "dex"))
    with fight_setup.editing(drafts, campaign) as fight:
        arranging.welcome(campaign, fight, list(campaign.animals))

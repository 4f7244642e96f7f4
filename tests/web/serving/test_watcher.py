import asyncio
import os
from concurrent.futures import ThreadPoolExecutor

from muster.app.game import Game
from muster.web.serving import watcher


def test_every_change_is_noticed_though_the_files_time_stands_still(campaign, browse):
    game, stamps = Game(campaign.path), []

    def look():
        os.utime(campaign.path, (0, 0))
        stamps.append(game.stamp())
        assert game.stamp() == stamps[-1]
        assert stamps.count(stamps[-1]) == 1

    look()
    sam = browse("--invite Sam --world Harrow")
    look()
    sam.submit("/player/start")
    look()
    sam.answer("Army")
    look()
    for command in ("link --renew 1", "link --revoke 1", "advance 1", "undo"):
        campaign(command)
        look()
    campaign.path.write_bytes(b"rubbish")
    look()


def test_eighty_streams_share_each_check_and_checks_stop_with_the_last(monkeypatch):
    monkeypatch.setattr(watcher, "POLL_SECONDS", 3600)
    looks = []

    async def evening():
        one = watcher.Watcher(lambda: looks.append(1) or len(looks))
        streams = [one.changes() for _ in range(80)]
        for expected in (1, 2):
            assert await asyncio.gather(*map(anext, streams)) == [expected] * 80
            if expected == 2:
                for each in streams:
                    await each.aclose()
            one.nudge()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    # In a thread, because Playwright may have an event loop running in this one.
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, evening()).result(25)
    assert len(looks) == 2

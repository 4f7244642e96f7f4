"""What a server remembers of the chronicle's words, so that a search need not read the whole log.

The index only picks out the commands that may match. They are then read and searched in the
ordinary way, so nothing that is shown comes from the index, and it never has to forget a word.
"""

import threading
from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping

from muster.app.chronicle import Chronicle
from muster.store.log import Index
from muster.views.campaign.browsing import Teller, Told, keywords
from muster.views.campaign.chronicle import secret_of, standing_of_secrets


class SearchIndex:
    """The keywords of the chronicle, as one reader sees it. Threads may share one.

    Each reader has their own, so that a player's holds no word that they may not read.
    """

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._log: Index | None = None
        self._secrets: Mapping[Hashable, Hashable] = {}
        # The numbers of the commands that have each keyword, and that made each secret.
        self._with_keyword: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))
        self._with_secret: defaultdict[Hashable, set[int]] = defaultdict(set)

    def narrow(self, story: Chronicle, tell: Teller, clues: Iterable[Iterable[str]]) -> Chronicle:
        """Return the part of a whole chronicle that has a word from each group of `clues`.

        Until `catch_up` has made the index, this is all of it. Making the index reads the whole
        log, whereas most searches fill their page from the end of it.
        """
        numbers = story.log.in_force
        with self._lock:
            if not self._log:
                return story
            self.catch_up(story, tell)
            for group in clues:
                matching = self._with_any(group) if numbers else None
                numbers = list(filter(matching.__contains__, numbers)) if matching else []
        return story.only(numbers)

    def _with_any(self, words: Iterable[str]) -> set[int]:
        index = self._with_keyword
        return set[int]().union(*(index[each] for word in words for each in index if word in each))

    def catch_up(self, story: Chronicle, tell: Teller) -> None:
        """Index the new commands, and those whose wording has changed along with a secret."""
        with self._lock:
            if story.log is self._log:
                return
            same = story.log.in_common_with(self._log) if self._log else 0
            secrets = standing_of_secrets(story.campaign)
            changed = secrets.items() ^ self._secrets.items()
            reworded = {n for secret, _ in changed for n in self._with_secret.get(secret, ())}
            earlier = filter(reworded.__contains__, story.log.in_force[:same]) if reworded else ()
            for happening in story.only([*earlier, *story.log.in_force[same:]]):
                if secret := secret_of(happening):
                    self._with_secret[secret].add(happening.entry)
                for keyword in keywords(Told(happening, line)) if (line := tell(happening)) else ():
                    self._with_keyword[keyword].append(happening.entry)
            self._log, self._secrets = story.log, secrets

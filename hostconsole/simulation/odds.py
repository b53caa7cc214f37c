"""Each side's chance and the length of a game, found by playing it many times."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from random import Random
from time import perf_counter

from msgspec.structs import replace

from hostconsole.engine.game import Game
from hostconsole.engine.identity import Word
from hostconsole.engine.journal import Setup, Started
from hostconsole.engine.names import MOST_SPOTS
from hostconsole.simulation.players import answers
from hostconsole.themes import FEWEST_SPOTS, THEMES, rules_for

# Enough for ±1 point at 95% confidence on the set-up itself, and about ±3 on the chart.
GAMES = 9_604
GAMES_PER_BAR = 1_000
_BARS = 12


class Sample:
    """The games played so far of one set-up."""

    def __init__(self, setup: Setup, target: int) -> None:
        self.setup, self.target = setup, target
        self.games = 0
        self._wins: Counter[Word] = Counter()
        self._lengths: Counter[int] = Counter()

    def play(self, chance: Random) -> Iterator[None]:
        """One more game, pausing after each request."""
        game = Game(rules_for(self.setup), rewindable=False)
        game.enter(Started())
        while game.places is None:
            for entry in answers(game, chance):
                game.enter(entry)
            yield
        assert game.places.first is not None, "Simulated players never leave, so somebody wins."
        self.games += 1
        self._wins[game.rules.side_of(game.places.first)] += 1
        self._lengths[game.table.round] += 1

    def chance_of(self, side: Word) -> float:
        return self._wins[side] / self.games

    @property
    def margin(self) -> float:
        """At 95% confidence, for the least certain chance there can be."""
        return 0.98 / sqrt(self.games)

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * games for rounds, games in self._lengths.items()) / self.games

    @property
    def usual_rounds(self) -> tuple[int, int]:
        """Eight games in ten fall in this range."""
        lengths = sorted(self._lengths.elements())
        return lengths[self.games // 10], lengths[self.games * 9 // 10]


class Survey:
    """Works in slices as short as the caller likes, so it needs no thread and stops when left alone."""

    def __init__(self, setup: Setup, chance: Random) -> None:
        self.own = Sample(setup, GAMES)
        self.by_spots: dict[int, Sample] = {}
        if THEMES[setup.theme].uses_spots:
            count = len(setup.spots)
            most = min(MOST_SPOTS, max(_BARS, count + 2))
            for spots in sorted({*range(FEWEST_SPOTS, most + 1, -(-most // _BARS)), count}):
                other = replace(setup, spots=tuple(map(str, range(spots))))
                self.by_spots[spots] = self.own if spots == count else Sample(other, GAMES_PER_BAR)
        self._work = self._play(chance)

    def advance(self, seconds: float) -> bool:
        """Whether there is more to do."""
        deadline = perf_counter() + seconds
        return any(perf_counter() >= deadline for _ in self._work)

    def _play(self, chance: Random) -> Iterator[None]:
        samples = [self.own, *self.by_spots.values()]
        while (sample := min(samples, key=lambda it: it.games / it.target)).games < sample.target:
            yield from sample.play(chance)

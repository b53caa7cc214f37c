"""The odds of the set-up on the screen, in words and bars."""

from random import Random

from hostconsole.chat.wording import word
from hostconsole.controller.view import Bar, OddsView
from hostconsole.engine.journal import Setup
from hostconsole.engine.refusal import Refusal
from hostconsole.simulation.odds import Survey
from hostconsole.themes import THEMES, rules_for

# Fewer games would show figures that are mostly noise.
_FEWEST_GAMES = 5


class Forecast:
    def __init__(self) -> None:
        self._key: object = None
        self._survey: Survey | None = None
        self._obstacle = ""

    def advance(self, setup: Setup, seconds: float) -> bool:
        """Works for about so long, and returns whether the figures can be sharpened further."""
        key = (setup.theme, len(setup.players), len(setup.spots), setup.mods, setup.house)
        if key != self._key:
            self._key, self._survey = key, None
            try:
                rules_for(setup)
                # Seeded, so that one set-up always settles on the same figures.
                self._survey = Survey(setup, Random(0))
            except Refusal as refusal:
                self._obstacle = f"The odds appear here once the game can start. {refusal}"
        return self._survey is not None and self._survey.advance(seconds)

    def view(self) -> OddsView:
        if (survey := self._survey) is None:
            return OddsView("", self._obstacle)
        own = survey.own
        if own.games < _FEWEST_GAMES:
            return OddsView("", "Playing the first games…")
        sides = THEMES[own.setup.theme].sides
        if survey.by_spots:
            title = f"{word(sides[0])}, by number of spots"
            bars = [
                Bar(
                    str(spots),
                    sample.chance_of(sides[0]) if sample.games >= _FEWEST_GAMES else None,
                    sample is own,
                )
                for spots, sample in survey.by_spots.items()
            ]
        else:
            title = "The winner's role"
            bars = [Bar(word(side), own.chance_of(side), side == sides[0]) for side in sides]
        shortest, longest = own.usual_rounds
        return OddsView(
            " · ".join(f"{word(side)} {own.chance_of(side):.0%}" for side in sides),
            f"About {own.mean_rounds:.1f} rounds, usually {shortest} to {longest}.",
            title,
            tuple(bars),
            f"Assumes random choices. {own.games:,} simulated games, ±{100 * own.margin:.0f}\xa0"
            f"point{'s' * (own.margin >= 0.015)}.",
        )

"""The figures to meet come from an independent reading of the rules."""

from random import Random

import pytest

from hostconsole.engine.journal import Setup
from hostconsole.simulation.odds import GAMES, Sample, Survey
from tests.support.hosting import KILLER, NAMES, SARDINES, TAG


def setup(theme, players, spots=0, mods=()):
    return Setup(theme, NAMES[:players], tuple(map(str, range(spots))), mods)


@pytest.mark.parametrize(
    ("game", "side", "chance", "rounds"),
    [
        (setup(TAG, 4, 5), "seeker", 0.389, 5.0),
        (setup(TAG, 8, 5), "seeker", 0.288, 7.2),
        (setup(TAG, 8, 11), "seeker", 0.429, 13.8),
        (setup(TAG, 8, 5, ("juggernaut",)), "seeker", 0.388, None),
        (setup(KILLER, 5), "killer", 0.35, None),
        (setup(KILLER, 8), "killer", 0.23, None),
    ],
)
def test_the_odds_match_the_known_figures(game, side, chance, rounds):
    sample, random = Sample(game, GAMES), Random(1)
    while sample.games < GAMES:
        list(sample.play(random))
    assert sample.chance_of(side) == pytest.approx(chance, abs=0.015)
    assert rounds is None or sample.mean_rounds == pytest.approx(rounds, abs=0.1)


def test_a_survey_ends_at_one_point_with_every_bar_filled():
    survey = Survey(setup(SARDINES, 2, 3), Random(1))
    while survey.advance(0.05):
        pass
    assert survey.own.margin <= 0.01
    assert list(survey.by_spots) == list(range(2, 13))
    assert all(bar.chance_of("hiding") == pytest.approx(0.5, abs=0.05) for bar in survey.by_spots.values())

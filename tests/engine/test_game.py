from random import Random

import pytest

from hostconsole.engine import journal
from hostconsole.engine.game import Game
from hostconsole.engine.journal import Setup
from hostconsole.engine.names import check_player, check_spot
from hostconsole.engine.refusal import Refusal
from hostconsole.simulation.players import answers
from hostconsole.themes import rules_for
from tests.support.hosting import TAG


def standing(game):
    return game.table.round, list(game.table.living), dict(game.table.choices), game.rules.lives, game.places


def test_a_long_game_can_be_rewound_to_any_entry():
    setup = Setup(TAG, tuple(f"P{n}" for n in range(30)), tuple(f"S{n}" for n in range(30)), ("juggernaut",))
    game, chance, seen = Game(rules_for(setup)), Random(2), {}
    game.enter(journal.Started())
    while game.places is None:
        for entry in answers(game, chance):
            game.enter(entry)
            seen[len(game.journal)] = standing(game)
    assert len(seen) > 450
    assert {count: standing(game.after(count)) for count in seen} == seen


@pytest.mark.parametrize(
    "entry", [journal.Closed(), journal.Rolled((1,)), journal.Picked(9), journal.Left(-1), journal.Started()]
)
def test_a_wrong_entry_is_refused_and_not_kept(entry):
    game = Game(rules_for(Setup(TAG, ("Ann", "Bo"), ("Attic", "Shed"))))
    game.enter(journal.Started())
    with pytest.raises(Refusal):
        game.enter(entry)
    assert game.journal == [journal.Started()]


@pytest.mark.parametrize(
    ("check", "name", "others", "cause"),
    [
        (check_player, "fire-fox", ["Fire Fox"], "already"),
        (check_player, "A" * 19, [], "at most 18"),
        (check_player, "???", [], "no letter"),
        (check_player, "a,b", [], "“,”"),
        (check_player, "a\nb", [], "line breaks"),
        (check_player, "New", [f"P{n}" for n in range(100)], "100 players"),
        (check_spot, "under-the-BED!", ["Under the Bed"], "already"),
        (check_spot, "x" * 61, [], "at most 60"),
        (check_spot, "a|b", [], "“|”"),
        (check_spot, "New", [f"S{n}" for n in range(50)], "50 spots"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(check, name, others, cause):
    with pytest.raises(Refusal) as refusal:
        check(name, others)
    assert cause in str(refusal.value)

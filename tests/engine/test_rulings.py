"""What each ruling does to the game."""

import pytest

from hostconsole.engine import journal
from hostconsole.engine.refusal import Refusal
from hostconsole.engine.requests import Orders
from tests.support.bare import ACORN, FIRE, PURPLE, TREE, Bare


@pytest.fixture
def battle():
    """Fire has attacked Acorn, and three attacks are to come."""
    return Bare("hunger-games", 4, "hit-points").answer(ACORN, PURPLE, TREE, FIRE).shuffle()


def test_a_reroll_is_paid_for_once_and_keeps_the_hosts_changes(battle):
    battle.roll(60, 30).enter(journal.Renamed(TREE, "Oak"))
    assert battle.last_roll == (60, 30)
    battle.enter(journal.Rerolled()).roll(60, 50)
    assert (battle.stat("hp"), battle.table.names[TREE]) == ([50, 40, 50, 50], "Oak")
    assert battle.after(len(battle.journal)).table.stats == battle.table.stats


def test_a_reroll_keeps_its_bonus():
    game = Bare("hunger-games", 5, "overkill").answer(ACORN, FIRE, FIRE, FIRE, FIRE).shuffle()
    game.roll(90, 10).answer(TREE).roll(10, 20).enter(journal.Rerolled())
    assert game.request.sides == (125, 100)


def test_the_roll_that_ended_a_game_can_be_made_again():
    game = Bare("hunger-games", 2).shuffle().roll(9, 1).enter(journal.Rerolled()).roll(1, 9)
    assert game.places.seats == (ACORN, FIRE)


def test_a_round_that_starts_again_takes_back_its_battles_but_not_its_leavers(battle):
    battle.roll(99, 1).leave(PURPLE).enter(journal.RoundRestarted())
    assert (battle.table.round, battle.missing, battle.stat("hp")[ACORN]) == (1, [FIRE, ACORN, TREE], 50)


def test_a_round_that_starts_again_deals_new_cards():
    game = Bare("chase-the-ace")
    first = game.private_key
    assert game.roll(1, 2, 3, 4).enter(journal.RoundRestarted()).private_key != first


def test_a_player_comes_back_after_the_battle_and_never_on_0_hp(battle):
    battle.roll(99, 1).enter(journal.BroughtBack(ACORN))
    assert ACORN not in battle.table.living
    assert "Acorn is back" in battle.roll(5, 4).said
    assert battle.stat("hp")[ACORN] == 50


def test_a_leaver_who_is_brought_back_takes_part_in_the_open_choices():
    assert ACORN in Bare("hunger-games").leave(ACORN).enter(journal.BroughtBack(ACORN)).missing


def test_a_revival_calls_off_the_final():
    game = Bare("hunger-games", 3).leave(PURPLE).enter(journal.BroughtBack(PURPLE))
    assert game.missing == [FIRE, ACORN, PURPLE]


@pytest.mark.parametrize(
    ("value", "cause"), [(0, "put the player out"), (51, "from 1 to 50"), ("x", "a number")]
)
def test_a_value_out_of_range_is_refused(battle, value, cause):
    with pytest.raises(Refusal, match=cause):
        battle.enter(journal.StatSet("hp", (FIRE,), value))


def test_a_value_that_is_set_in_mid_battle_still_pays_for_it(battle):
    assert battle.enter(journal.StatSet("hp", (ACORN,), 20)).roll(15, 10).stat("hp")[ACORN] == 15


def test_attacks_can_be_moved_and_dropped(battle):
    assert "Tree attacks Fire" in battle.enter(journal.AttacksSet((TREE,))).roll(2, 1).said
    assert "Round 2" in battle.roll(2, 1).said


def test_a_removed_spot_must_be_chosen_again():
    game = Bare("hide-and-seek").pick(TREE).enter(journal.Chose(FIRE, 0), journal.Chose(ACORN, 1))
    assert game.enter(journal.ItemRemoved("spots", 0)).missing == [FIRE, PURPLE, TREE]


def test_a_roll_off_by_ruling_leaves_the_open_answers():
    game = Bare("hunger-games").enter(journal.Chose(FIRE, TREE), journal.RollOffHeld((ACORN, TREE)))
    assert "Tree takes it" in game.roll(1, 2).said
    assert game.request.answers == {FIRE: TREE}


def test_the_host_can_name_joint_winners_or_call_a_roll_off(battle):
    assert "Fire and Tree win together" in battle.enter(journal.Ended((FIRE, TREE))).said
    game = Bare("take-a-stab", 3).enter(journal.Ended()).roll(1, 3, 2)
    assert (game.places.seats, game.ended_by_ruling) == ((ACORN, PURPLE), True)


def test_going_on_by_hand_keeps_the_stats_and_the_secrets():
    game = Bare("hunger-games", 3, "anonymous", "hit-points").answer("Zed", "Ann", "Max")
    game.enter(journal.WentByHand())
    assert isinstance(game.request, Orders)
    assert "Nicknames: Ann (50 HP), Max (50 HP), Zed (50 HP)" in game.said
    assert (game.table.round, game.table.public_stats) == (1, [])

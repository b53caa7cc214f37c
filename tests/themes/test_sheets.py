"""What each theme's rules say of leavers and newcomers, which the game files leave out."""

from hostconsole.engine import journal
from hostconsole.engine.requests import Pick, Shuffle
from tests.support.bare import ACORN, FIRE, MOSS, PURPLE, TREE, WREN, Bare


def test_the_last_other_player_wins_though_the_leaver_beat_them():
    game = Bare("hunger-games", 2).shuffle().leave(FIRE).roll(90, 10)
    assert game.places.seats == (ACORN,)


def test_a_leavers_spotlight_gets_a_new_pick():
    assert Bare("hunger-games", 4, "spotlight").pick(FIRE).leave(FIRE).request.options == (
        ACORN,
        PURPLE,
        TREE,
    )


def test_a_leaver_is_unmasked_and_a_newcomer_means_new_nicknames_for_all():
    game = Bare("hunger-games", 4, "anonymous").answer("D", "C", "B", "A")
    assert "D was Fire" in game.leave(FIRE).said
    assert game.enter(journal.Joined("Wren")).missing == [ACORN, PURPLE, TREE, WREN]
    assert "Round 1" in game.answer("E", "F", "G", "H").said


def test_a_newcomer_means_new_bombs_and_a_bomb_who_leaves_does_not_go_off():
    game = Bare("hunger-games", 4, "bomb").pick(FIRE).enter(journal.Joined("Wren")).pick(WREN)
    assert game.stat("bomb") == [False] * 4 + [True]
    assert "omb" not in game.leave(WREN).said


def test_a_leavers_number_is_dropped_in_avoidance():
    assert "Nobody holds 1" in Bare("avoidance").answer(1, 2, 2, 2).leave(FIRE).roll(1).said


def test_a_leavers_orb_is_drawn_and_the_battle_is_fought():
    game = Bare("dragon-orbs").answer(ACORN, FIRE, FIRE, FIRE).shuffle().leave(FIRE).answer(2)
    assert game.request.private_key
    assert game.roll(1).roll(1, 1, 2, 3).request.sides == (150, 125)


def test_a_newcomer_means_new_teams_and_a_team_with_nobody_left_loses():
    game = Bare("dodgeball", 6).shuffle().pick("team1").enter(journal.Joined("Otter"))
    assert isinstance(game.request, Shuffle)
    game.shuffle().leave(FIRE).leave(ACORN).leave(PURPLE).roll(1, 2, 4, 3)
    assert game.places.seats == (MOSS, 6)


def test_the_round_starts_again_when_the_leader_leaves():
    game = Bare("follow-the-leader").pick(FIRE).answer("follow", "rebel", "rebel").leave(FIRE)
    assert game.pick(TREE).missing == [ACORN, PURPLE]


def test_a_new_round_starts_when_the_potatos_holder_leaves():
    game = Bare("hot-potato").pick(FIRE).answer(ACORN).roll(1, 2).leave(FIRE)
    assert (type(game.request), game.table.counters["fuse"].value) == (Pick, 3)


def test_one_whose_partner_leaves_is_left_over():
    game = Bare("sharing-is-caring").shuffle().leave(FIRE).answer("share", "steal")
    assert game.stat("die")[1:] == [75, 50, 100]


def test_the_balance_is_weighed_afresh_until_its_die_is_rolled_and_then_finished():
    game = Bare("the-balance", 6).answer(*["left"] * 3, *["right"] * 3).leave(FIRE)
    assert game.request.sides == (3,)
    assert len(game.roll(1).leave(ACORN).request.among) == 3


def test_a_round_on_the_bridge_is_played_out_by_the_last_player():
    game = Bare("the-bridge", 2).pick(FIRE).leave(FIRE)
    assert game.missing == [ACORN]
    assert game.answer("step").pick("no break").places.seats == (ACORN,)


def test_the_first_message_after_a_leaver_is_the_same_whatever_their_role():
    def first_lines(killer):
        return Bare("killer-in-the-dark", 6).shuffle(killer, MOSS).leave(TREE).said.split("\n")[:2]

    assert first_lines(TREE) == first_lines(FIRE)


def test_the_tribal_council_uses_the_dice_that_fell_beside_a_leavers():
    game = Bare("tribal-council", 6).answer(ACORN, *[FIRE] * 5).pick(FIRE).shuffle().roll(1, 2)
    assert game.leave(ACORN).roll(50, 90, 60, 10, 70).table.living == [FIRE, PURPLE, TREE, MOSS]


def test_the_last_other_player_wins_keys_though_another_had_more():
    game = Bare("keys-are-key", 4).leave(TREE).enter(journal.StatSet("lives", (ACORN, PURPLE), 1))
    game.answer(PURPLE, FIRE, FIRE).shuffle(PURPLE, FIRE, ACORN).roll(90, 1).roll(60, 50).leave(FIRE)
    assert game.roll(10, 20).places.seats == (ACORN, PURPLE)


def test_one_whom_a_leaver_has_just_made_the_last_ghost_is_first():
    game = Bare("haunt-fest", 3).answer(ACORN, FIRE, FIRE).shuffle().roll(9, 1).leave(PURPLE).roll(9, 1)
    assert game.roll(1, 9).places.seats == (FIRE, ACORN)


def test_the_ghosts_are_not_asked_for_targets_once_a_leaver_leaves_one_alive():
    game = Bare("haunt-fest", 3).answer(ACORN, FIRE, ACORN).shuffle().roll(9, 1)
    assert "Acorn haunts Fire" in game.leave(PURPLE).said


def test_a_newcomer_before_the_teams_first_pick_means_new_teams():
    game = Bare("dodgeball", 6).shuffle().enter(journal.Joined("Otter"))
    assert len(game.request.among) == 7


def test_immunity_outlasts_a_round_that_starts_again_under_a_new_leader():
    game = Bare("follow-the-leader", 6).pick(FIRE).answer(*["follow"] * 5).answer(MOSS).shuffle()
    game.roll(80).roll(100, 1, 2, 3, 4).leave(PURPLE).pick(FIRE)
    assert (game.table.round, game.stat("immune")[ACORN]) == (2, True)


def test_the_balance_is_weighed_afresh_while_its_die_is_called_for():
    assert isinstance(
        Bare("the-balance", 5).answer(*["left"] * 3, "right", "right").leave(FIRE).request, Pick
    )


def test_a_raider_who_leaves_before_the_roll_is_replaced():
    game = Bare("kabaddi", 6).shuffle().pick("team1").enter(journal.Chose(FIRE, ACORN))
    assert game.leave(ACORN).missing == [FIRE, PURPLE]


def test_nobody_lands_on_a_leaver():
    game = Bare("steps-and-slopes", 3).roll(9).shuffle().roll(2, 2).answer("pass").leave(FIRE)
    assert "lands on" not in game.roll(2, 2).said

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


def test_a_leaver_saves_nobody_from_the_tribal_council():
    game = Bare("tribal-council", 5).answer(ACORN, *[FIRE] * 4).pick(FIRE).shuffle().roll(1, 2)
    game.leave(ACORN).roll(1, 50, 60, 70).roll(10, 20, 30)
    assert game.table.living == [FIRE, TREE, WREN]


def test_the_first_message_after_a_leaver_is_the_same_whatever_their_role():
    def first_lines(killer):
        return Bare("killer-in-the-dark", 6).shuffle(killer, MOSS).leave(TREE).said.split("\n")[:2]

    assert first_lines(TREE) == first_lines(FIRE)

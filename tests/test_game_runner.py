"""The runner of whole games must fail a file that is false in any one way."""

import tomllib
from pathlib import Path

import pytest

from tests.support.games import play

GAMES = Path(__file__).parent / "games"


def first_of(table):
    return next(items for items in table.values() if items)


def swap_the_places(file):
    file["result"] = {"first": file["result"]["second"], "second": file["result"]["first"]}


def leave_out_second_place(file):
    del file["result"]["second"]


def add_a_die(file):
    first_of(file["dice"]).append("1/100")


def drop_a_die(file):
    first_of(file["dice"]).pop()


def change_the_sides(file):
    dice = first_of(file["dice"])
    dice[0] += "0"


def add_an_answer(file):
    first_of(file["answers"]).append("pass")


def drop_an_answer(file):
    first_of(file["answers"]).pop()


def refuse_a_legal_answer(file):
    answers = first_of(file["answers"])
    answers.insert(0, {"refused": next(item for item in answers if not isinstance(item, dict))})


def accept_a_refused_answer(file):
    for answers in file["answers"].values():
        answers[:] = [item["refused"] if isinstance(item, dict) else item for item in answers]


def add_a_pick(file):
    file["picks"].append(file["players"][0])


def pick_a_stranger(file):
    file["picks"][0] = "Nobody"


def add_a_shuffle(file):
    file["shuffles"].append(file["players"])


def shuffle_too_few(file):
    file["shuffles"][0].pop()


def set_an_unknown_option(file):
    file["options"] = {"colour": 3}


@pytest.fixture
def file():
    """A true game that has something of everything."""
    texts = (path.read_text(encoding="utf-8") for path in sorted(GAMES.rglob("*.toml")))
    parts = ("refused =", "\npicks =", "\nshuffles =", "\nsecond =", "[dice]")
    return tomllib.loads(min((text for text in texts if all(part in text for part in parts)), key=len))


def test_the_file_passes_as_it_is(file, host):
    play(file, host)


@pytest.mark.parametrize(
    "falsify",
    [
        swap_the_places,
        leave_out_second_place,
        add_a_die,
        drop_a_die,
        change_the_sides,
        add_an_answer,
        drop_an_answer,
        refuse_a_legal_answer,
        accept_a_refused_answer,
        add_a_pick,
        pick_a_stranger,
        add_a_shuffle,
        shuffle_too_few,
        set_an_unknown_option,
    ],
)
def test_a_falsified_file_fails(file, host, falsify):
    falsify(file)
    with pytest.raises(AssertionError):
        play(file, host)

"""Whole games, a paragraph for each copy. To renew them, set UPDATE_TRANSCRIPTS=1 and read the diff."""

import os
import tomllib
from pathlib import Path

import pytest

from hostconsole.storage.exports import FORMATS, Scope
from tests.support.scenario import ScriptedChance, play

HERE = Path(__file__).parent
GAMES = {
    "hide-and-seek": "hide-and-seek/some-escape-and-some-are-tagged-costing-no-life",
    "freeze-tag": "modifications/juggernaut-with-freeze-tag",
    "sardines": "sardines/a-tie-at-the-cut-is-rolled-again",
    "killer-in-the-dark": "killer-in-the-dark/the-50-returns-after-the-exposure",
}


def scenario(name):
    return tomllib.loads((HERE / "scenarios" / f"{name}.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_game_reads_as_kept(new_host, name):
    host = new_host(chance=ScriptedChance())
    play(scenario(GAMES[name]), host)
    path, text = HERE / "transcripts" / f"{name}.txt", "\n\n".join(host.copies) + "\n"
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "pair", sorted({path.stem[:-2] for path in (HERE / "scenarios" / "twins").iterdir()})
)
def test_twin_files_say_the_same_bytes(new_host, pair):
    one, other = (new_host(chance=ScriptedChance()) for _ in "ab")
    play(scenario(f"twins/{pair}-a"), one)
    play(scenario(f"twins/{pair}-b"), other)
    assert one.room == other.room
    assert FORMATS[0].write(one.record, Scope()) == FORMATS[0].write(other.record, Scope())
    assert FORMATS[0].write(one.record, Scope(full=True)) != FORMATS[0].write(other.record, Scope(full=True))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda game: game["result"].update(first="Wren"),
        lambda game: game["result"].pop("second"),
        lambda game: game.pop("result"),
        lambda game: game["round"][0]["dice"].update(Juniper=["83/150"]),
        lambda game: game["round"][0]["dice"]["Wren"].append("5/100"),
        lambda game: game["round"][0]["expect"]["alive"].pop(),
        lambda game: game["round"][0].update(refused=[["Comet", "Fire"]]),
        lambda game: game["round"][1]["hits"].update(Wren="hit"),
        lambda game: game["says"].pop(),
        lambda game: game["says"].reverse(),
    ],
)
def test_the_runner_fails_a_wrong_file(new_host, spoil):
    game = scenario(GAMES["killer-in-the-dark"])
    spoil(game)
    with pytest.raises(AssertionError):
        play(game, new_host(chance=ScriptedChance()))

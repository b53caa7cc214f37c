"""One test for each file of a whole game. See docs/testing.md for the format."""

import tomllib

from tests.support.games import play


def test_game(game_file, host, pytestconfig):
    try:
        play(tomllib.loads(game_file.read_text(encoding="utf-8")), host)
    finally:
        if out := pytestconfig.getoption("transcripts"):
            host.write_transcript(out, game_file.stem)

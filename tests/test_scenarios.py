"""One test for each scenario file. See docs/testing.md for the format."""

import tomllib

from tests.support.scenario import ScriptedChance, play


def test_scenario(scenario_file, new_host, pytestconfig):
    host = new_host(chance=ScriptedChance())
    try:
        play(tomllib.loads(scenario_file.read_text(encoding="utf-8")), host)
    finally:
        if out := pytestconfig.getoption("transcripts"):
            host.write_transcript(out, scenario_file.stem)

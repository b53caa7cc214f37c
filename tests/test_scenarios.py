"""One test for each scenario file. See docs/testing.md for the format."""

import tomllib

from tests.support.scenario import ScriptedChance, play


def pytest_generate_tests(metafunc):
    folder = metafunc.config.getoption("scenarios")
    paths = sorted(folder.rglob("*.toml"))
    assert paths, f"There are no scenarios in {folder}"
    metafunc.parametrize("path", paths, ids=[path.relative_to(folder).as_posix() for path in paths])


def test_scenario(path, new_host, pytestconfig):
    host = new_host(chance=ScriptedChance())
    try:
        play(tomllib.loads(path.read_text(encoding="utf-8")), host)
    finally:
        if out := pytestconfig.getoption("transcripts"):
            out.mkdir(parents=True, exist_ok=True)
            (out / f"{path.stem}.txt").write_bytes("".join(f"{line}\n" for line in host.room).encode())

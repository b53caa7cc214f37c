"""One test for each paste case. See docs/testing.md for the format."""

import tomllib

import pytest

from tests.support.hosting import Host
from tests.support.pastes import read, verdict


def pytest_generate_tests(metafunc):
    folder = metafunc.config.getoption("pastes")
    cases = []
    for path in sorted(folder.rglob("*.toml")):
        defaults = tomllib.loads(path.read_text(encoding="utf-8"))
        for number, case in enumerate(defaults.pop("case", []), 1):
            cases.append(pytest.param(defaults | case, id=f"{path.stem}: {case.get('title', number)}"))
    assert cases, f"There are no paste cases in {folder}"
    metafunc.parametrize("case", cases)


@pytest.fixture(scope="module")
def one_host(tmp_path_factory):
    """Each case opens a game of its own, so they can share a console."""
    host = Host(tmp_path_factory.mktemp("pastes"))
    yield host
    host.console.close()


def test_paste(one_host, case):
    result = read(one_host, case)
    assert verdict(case, result) in ("taken", "asked", "refused"), result

"""One test for each paste case. See docs/testing.md for the format."""

import tomllib

import pytest

from tests.support.pastes import read


def pytest_generate_tests(metafunc):
    folder = metafunc.config.getoption("pastes")
    cases = []
    for path in sorted(folder.rglob("*.toml")):
        defaults = tomllib.loads(path.read_text(encoding="utf-8"))
        for number, case in enumerate(defaults.pop("case", []), 1):
            cases.append(pytest.param(defaults | case, id=f"{path.stem}: {case.get('title', number)}"))
    assert cases, f"There are no paste cases in {folder}"
    metafunc.parametrize("case", cases)


def test_paste(case):
    found, messages = read(case)
    assert found == (case.get("expect") or None), messages
    if case.get("problem"):
        assert messages and all(messages)

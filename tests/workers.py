"""A pytest plugin that says how many processes `-n auto` starts."""

import os
from pathlib import Path

import pytest

MOST_WORKERS = 6


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """None for named files. Else one more than the cores, as a test against the server mostly waits."""
    if not any(Path(argument).is_dir() for argument in config.args) and config.getoption("file_or_dir"):
        return 0
    return min(MOST_WORKERS, (os.cpu_count() or 1) + 1)

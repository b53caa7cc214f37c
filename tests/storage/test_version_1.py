"""What release 1.0 stored. Every later release must open it, so these files are never regenerated."""

import json
import shutil
from pathlib import Path

import pytest

from hostconsole.controller.history import History
from hostconsole.controller.preferences import preview_wording
from hostconsole.storage.exports import Scope, chat_lines

KEPT = Path(__file__).parent / "version-1"
EXPECTED = json.loads((KEPT / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def old_host(new_host, tmp_path):
    shutil.copy(KEPT / "games.sqlite3", tmp_path)
    return new_host(tmp_path)


def check_and_finish(host, expected):
    assert host.record.summary.outcome == expected["outcome"]
    assert (host.living, host.view.redo, host.waiting) == (
        expected["living"],
        expected["redo"],
        expected["waiting"],
    )
    assert [list(row[1:4]) for row in host.view.secrets.rows] == expected["secrets"]
    assert chat_lines(host.record, Scope(full=True)).splitlines() == expected["full_export"]
    if expected["redo"]:
        host.do(host.console.redo)
    assert host.finish().record.summary.is_over


def test_the_store_opens_at_its_last_game_with_its_settings(old_host):
    settings = old_host.console.settings
    assert old_host.record.id == EXPECTED["killer-in-the-dark-unfinished"]["id"]
    assert (settings.timer_seconds, list(settings.spot_sets)) == (120, ["Mine"])
    assert len(History(old_host.console).games()) == len(EXPECTED) == 7


def test_every_stored_template_can_still_be_used(old_host):
    """The store holds a template for each announcement, with every field that it had."""
    wording = old_host.console.settings.wording
    assert len(wording) > 70
    for key, template in wording.items():
        assert preview_wording(key, template)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_stored_game_opens(old_host, name):
    old_host.do(History(old_host.console).resume, EXPECTED[name]["id"])
    check_and_finish(old_host, EXPECTED[name])


@pytest.mark.parametrize("name", EXPECTED)
def test_each_game_file_opens(host, name):
    host.do(History(host.console).take_over, KEPT / f"{name}.json")
    check_and_finish(host, EXPECTED[name])

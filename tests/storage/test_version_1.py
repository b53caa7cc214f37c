"""Every game that release 1.0 stored opens writable, reads as it was played, and plays on to the same end."""

import json
import shutil

import msgspec
import pytest

from hostconsole.chat.samples import preview
from hostconsole.chat.wording import announcements
from hostconsole.hosting.replay import replay
from hostconsole.storage.record import Step
from hostconsole.storage.upgrades import upgrade_game
from tests.storage.support import banner, export, history_of, settings_of
from tests.storage.version_1 import KEPT, corpus_files, corpus_games, corpus_store

EXPECTED = json.loads((KEPT / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def old_host(new_host, tmp_path):
    shutil.copy(KEPT / "games.sqlite3", tmp_path)
    return new_host(tmp_path)


def without_corrections_words(text):
    """A correction is not stored, but worded when it is sent."""
    return text.partition("**Correction:**")[1] or text


def check_and_finish(host, expected):
    assert host.record.summary.outcome == expected["outcome"]
    assert (host.living, host.view.redo) == (expected["living"], expected["redo"])
    assert list(map(without_corrections_words, host.waiting)) == list(
        map(without_corrections_words, expected["waiting"])
    )
    secrets = [[row.name, row.role, row.choice.lstrip("→ …") or "–"] for row in host.view.secrets.rows]
    assert secrets == expected["secrets"]
    assert export(host, full=True).splitlines() == expected["full_export"]
    if expected["redo"]:
        host.do(host.console.redo)
    assert host.finish().record.summary.is_over


def test_the_store_opens_at_its_last_game_with_its_settings(old_host):
    settings = settings_of(old_host)
    assert old_host.record.id == EXPECTED["killer-in-the-dark-unfinished"]["id"]
    assert (settings.timer_seconds, list(settings.spot_sets)) == (120, ["Mine"])
    assert len(history_of(old_host).games()) == len(EXPECTED) == 7


def test_every_stored_template_can_still_be_used(old_host):
    """The store holds a template for each announcement, with every field that it had."""
    wording = settings_of(old_host).wording
    assert len(wording) > 70
    for key, template in wording.items():
        assert preview(announcements()[key], template)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_stored_game_opens(old_host, name):
    old_host.do(history_of(old_host).resume, EXPECTED[name]["id"])
    check_and_finish(old_host, EXPECTED[name])


@pytest.mark.parametrize("name", EXPECTED)
def test_each_game_file_opens(host, name):
    host.do(history_of(host).take_over, KEPT / f"{name}.json")
    check_and_finish(host, EXPECTED[name])


def state_of(game):
    """In release 1.0's terms."""
    if game is None:
        return None
    table, request = game.table, game.request and type(game.request).__name__
    roles = [stat for stat in table.secret_stats if stat[0] is not None]
    return {
        "round": table.round,
        "names": table.names,
        "living": table.living,
        "out_in": {str(seat): number for seat, number in table.out_in.items()},
        "spots": [items.names[item] for items in table.lists.values() for item in items.open],
        "roles": {str(seat): stat[seat] for stat in roles for seat in table.seats},
        "missing": game.missing,
        "request": "Choices" if request == "Ask" else request,
        "places": game.places and list(game.places.seats),
    }


def check_and_play_on(host, expected, is_from_a_file=False):
    hosted = host.hosted
    assert (hosted.read_only, hosted.record.summary.outcome) == ("", expected["outcome"])
    assert state_of(hosted.game) == expected["state"]
    assert [step and step.label for step in (hosted.to_undo, hosted.to_redo)] == [
        expected["undo"],
        expected["redo"],
    ]
    waiting = list(map(host.console.outbox.text_of, hosted.transcript.waiting))
    if is_from_a_file and any(text.startswith(".timer") for text in expected["waiting"]):
        # No replay writes that command, so the console writes the request's own in its place.
        assert [text for text in waiting if text[0] not in ".!"] == [
            text for text in expected["waiting"] if text[0] not in ".!"
        ]
    else:
        assert waiting == expected["waiting"]
    assert export(host, full=True) == expected["full"]
    # Release 1.0 also exported reveals that had never gone out.
    assert set(export(host).splitlines()) <= set(expected["public"].splitlines())

    while hosted.to_redo:
        hosted.redo()
    further = upgrade_game({"summary": {}, "setup": {}, "steps": expected["further"]}, 1)["steps"]
    steps = (*hosted.steps, *msgspec.convert(further, tuple[Step, ...]))
    ended = replay(msgspec.structs.replace(hosted.record, steps=steps), len(steps))
    assert state_of(ended) == expected["end"]


def test_every_game_of_the_corpus_opens_reads_and_plays_on(new_host, tmp_path):
    host, games = new_host(corpus_store(tmp_path)), corpus_games()
    assert (banner(host), len(settings_of(host).wording), len(games)) == ("", 77, 336)
    for name, expected in games.items():
        print(name)
        host.do(history_of(host).resume, expected["id"])
        check_and_play_on(host, expected)


def test_every_file_of_the_corpus_opens_reads_and_plays_on(host, tmp_path):
    games, path = corpus_games(), tmp_path / "game.json"
    for name, text in corpus_files().items():
        print(name)
        path.write_text(text, encoding="utf-8")
        host.do(history_of(host).take_over, path)
        check_and_play_on(host, games[name], is_from_a_file=True)

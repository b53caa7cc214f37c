import json
import re
from html.parser import HTMLParser

import pytest
from PySide6.QtGui import QTextDocument

from hostconsole.chat.plain import as_read
from hostconsole.controller.arranging import default_setup
from hostconsole.controller.history import History
from hostconsole.storage import exports, handover
from hostconsole.storage.exports import FORMATS, Scope
from tests.support.generated import play_generated
from tests.support.hosting import KILLER, NAMES, TAG, VARIANTS

AWKWARD = ("<em>", "=1+1", "../x", "a__b", "a**b**c", "1. x' OR 1")


def test_the_history_lists_finds_counts_and_deletes(host):
    history = History(host.console)
    for players in (NAMES[:3], NAMES[1:4]):
        host.start(TAG, players, opening="purple").do(host.moves.remove, host.seat("Purple"))
        host.enter("9 1")
        host.do(host.console.new_game)
    results = [history.describe(game).result for game in history.games()]
    assert results == ["Acorn wins, Tree is second", "Fire wins, Acorn is second"]
    assert [len(history.games(text)) for text in (" F-IRE", "corn", "%", "nobody")] == [1, 2, 0, 0]
    assert history.players()[:2] == [("Acorn", 2, 1, 1), ("Fire", 1, 1, 0)]
    host.do(history.delete, history.games()[1].id)
    assert [tally.name for tally in history.players()] == ["Acorn", "Tree", "Purple"]


def test_a_replaced_name_is_found_and_not_counted(host):
    history = History(host.console)
    host.start(TAG, NAMES[:3], opening="purple").do(host.moves.substitute, host.seat("Fire"), "Moss")
    for old, new in (("Acorn", "Oak"), ("Oak", "Acorn")):
        host.do(host.moves.rename, host.seat(old), new)
    host.finish()
    assert [len(history.games(name)) for name in ("fire", "moss", "oak", "acorn")] == [1, 1, 1, 1]
    assert sorted(tally[:2] for tally in history.players()) == [("Acorn", 1), ("Moss", 1), ("Purple", 1)]


def test_the_history_and_the_exports_name_the_modifications(host):
    history, title = History(host.console), "Hide and Seek Tag (Juggernaut, Freeze Tag)"
    record = host.start(TAG, mods=("juggernaut", "freeze-tag")).record
    assert history.describe(history.games()[0]).theme == title
    assert f"# {title}" in exports.markdown(record, Scope())
    assert f"<h1>{title}</h1>" in exports.html(record, Scope())


def test_the_game_in_progress_can_be_deleted(host):
    history = History(host.console)
    host.do(history.delete, host.start().record.id)
    assert (history.games(), host.game) == ([], None)


def test_playing_again_carries_over_only_the_players(host):
    old = host.start(KILLER, house={"tie": "defender"}).finish().record
    host.do(History(host.console).play_again, old.id)
    assert host.console.sitting.setup == default_setup(NAMES[:5])
    assert (host.record.steps, host.record.lines, host.record.memory.draws) == ((), (), {})


def test_an_unfinished_game_can_be_taken_up_again(host):
    left = host.start(KILLER, opening="fire, acorn").record
    host.do(host.console.new_game)
    host.do(History(host.console).resume, left.id)
    assert host.record == left
    host.finish()


def test_sign_ups_that_make_way_for_an_old_game_can_be_taken_up_again(host):
    history, old = History(host.console), host.start().record
    host.do(host.console.new_game)
    signups = host.set_up(KILLER, NAMES).record
    assert len(history.games()) == 1
    host.do(history.resume, old.id)
    assert history.describe(history.games()[0]).result == "Not started"
    host.do(history.resume, signups.id)
    assert host.record == signups


def test_a_file_keeps_no_words_of_a_pm(host):
    host.start(TAG, opening="tree").enter("[14:05] Fire: my number: 555 0100\n[14:06] Fire: attic")
    assert b"555 0100" not in handover.dump(host.record)


def test_a_file_whose_announced_attack_has_changed_is_refused(host, tmp_path):
    host.start(KILLER, opening="fire, acorn").choose(**dict.fromkeys(NAMES[:5], "pass") | {"Fire": "Tree"})
    path = tmp_path / "game.json"
    path.write_bytes(handover.dump(host.record).replace(b'"seat":0,"option":3', b'"seat":0,"option":4'))
    assert "ends differently" in host.refusal(History(host.console).take_over, path)


def test_only_the_full_export_has_secrets(host):
    host.start(KILLER, opening="fire, acorn").choose(
        Fire="pass", Acorn="Tree", Purple="pass", Tree="pass", Wren="pass"
    )
    for each in FORMATS:
        public, full = (each.write(host.record, Scope(full=full)) for full in (False, True))
        for secret in ("Serial Killer: Fire", "Acorn → Tree", "Acorn attacks Tree"):
            assert secret in full
            assert secret not in public
        assert "You are the" not in full


def test_a_range_of_rounds_can_be_exported(host):
    host.start(TAG, NAMES[:8]).finish()
    assert re.findall(r"## Round (\d+)", exports.markdown(host.record, Scope(2, 3))) == ["2", "3"]


def test_awkward_names_stay_text_in_every_export(host, qapp):
    record = host.start(TAG, AWKWARD, spots=AWKWARD).finish().record
    lines = [as_read(line) for line in exports.chat_lines(record, Scope()).splitlines()]
    assert all(any(name in line for line in lines) for name in AWKWARD)
    assert not re.search(r"^[./!]|__", exports.chat_lines(record, Scope()), re.MULTILINE)

    document = QTextDocument()
    document.setMarkdown(exports.markdown(record, Scope()))
    assert set(lines) <= set(document.toPlainText().splitlines())

    page, tags, texts = HTMLParser(), set(), []
    page.handle_starttag, page.handle_data = lambda tag, attributes: tags.add(tag), texts.append
    page.feed(exports.html(record, Scope(full=True)))
    assert not tags & {"em", "script", "link", "img"}
    assert set(lines) <= set("".join(texts).splitlines())
    assert re.fullmatch(r"hide-and-seek-\d{4}-\d\d-\d\d", exports.file_stem(record))


@pytest.mark.parametrize(("theme", "mods"), VARIANTS)
def test_any_game_can_be_handed_over_at_any_step(host, new_host, tmp_path, theme, mods):
    other, path = new_host(), tmp_path / "game.json"

    def hand_over():
        History(host.console).hand_over(path)
        other.do(History(other.console).take_over, path)
        assert (other.record.steps, other.waiting) == (host.record.steps, host.waiting)
        assert (other.record.summary, other.view.secrets) == (host.record.summary, host.view.secrets)

    play_generated(host, theme, mods, 3, hand_over)


def change(edit):
    def changed(data):
        file = json.loads(data)
        edit(file, file["game"])
        return json.dumps(file).encode()

    return changed


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-40], "damaged, or is not JSON"),
        (lambda data: b"[" * 100_000, "not a Host Console game"),
        (lambda data: b'{"name": "x"}', "not a Host Console game"),
        (lambda data: data + b" " * handover.LARGEST_FILE, "too large"),
        (change(lambda file, game: file.update(version=2)), "newer Host Console"),
        (change(lambda file, game: game.pop("steps")), "steps are missing"),
        (change(lambda file, game: game.update(lines=7)), "damaged at `$.lines`"),
        (change(lambda file, game: game["lines"][0].update(text="/forfeit")), "would never write"),
        (change(lambda file, game: game["lines"][0].update(text="Hello\n/forfeit")), "would never write"),
        (change(lambda file, game: game["setup"].update(theme="chess")), "no theme called “chess”"),
        (change(lambda file, game: game["steps"][-1]["entries"][0].update(values=[151])), "cannot be 151"),
        (change(lambda file, game: game["steps"][-3]["entries"][0].update(option=9)), "no spot 9"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(host, tmp_path, spoil, cause):
    host.start(TAG, opening="tree").choose(**dict.fromkeys(NAMES[:5], "Attic"))
    host.enter("50")
    path = tmp_path / "game.json"
    path.write_bytes(spoil(handover.dump(host.record)))
    assert cause in host.refusal(History(host.console).take_over, path)

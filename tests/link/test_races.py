"""News in an order that a real server gives too rarely to test, from a connection with no socket."""

import pytest

from hostconsole.controller import live
from hostconsole.link import news
from tests.support.hosting import HOST, KILLER, NAMES, TAG

HIDING = {"Acorn": "Closet", "Purple": "Closet", "Wren": "Closet", "Tree": "Attic"}


class Wire:
    def __init__(self, url, room, account, report):
        self.hear, self.said = report, []
        self.say = self.said.append

    def close(self):
        pass


@pytest.fixture
def wire(host, monkeypatch):
    made = []
    monkeypatch.setattr(live, "Connection", lambda *arguments: made.append(Wire(*arguments)) or made[0])
    host.do(
        live.connect, host.console, lambda command: host.console.run(command, keep_notes=True), "password"
    )
    made[0].hear(news.Entered(NAMES))
    return made[0]


def use(host, ending):
    note = next(note for note in host.view.step.notes if note.text.endswith(ending))
    return host.console.take_offer(note, note.actions[0])


def test_a_strangers_die_cannot_stand_in_for_the_next_one(host, wire):
    host.start(TAG, opening="tree").choose(Fire="Attic", **HIDING)
    for sender, command in (("Vex", ".roll 150"), (HOST, ".roll 150 // Tree"), (HOST, ".roll 100 // Fire")):
        wire.hear(news.Chat("+", sender, command))
    for box in ("Roll (1 - 150): 55", "Roll (1 - 150): 87", "Roll (1 - 100): 99"):
        wire.hear(news.Box(host.console.settings.bot, box))
    assert [use(host, die) for die in ("87", "55", "99")] == [True, False, True]
    assert any(line.startswith("Tree rolls 87. Fire (99) escapes!") for line in host.waiting)


def test_a_line_that_is_undone_on_its_way_is_corrected(host, wire):
    host.start(TAG, opening="tree").choose(Fire="Closet", **HIDING)
    host.do(host.console.outbox.deliver)
    host.do(host.console.undo)
    wire.hear(news.Pm("Fire", HOST, "basement"))
    wire.hear(news.Chat("", HOST, wire.said[0]))
    assert "please ignore this and what followed it: Tree searches Attic" in host.waiting[0]


def test_a_held_choice_that_has_gone_bad_is_refused_without_naming_it(host, wire):
    host.start(KILLER, opening="fire, acorn").choose(**dict.fromkeys(NAMES[:5], "pass"))
    host.do(host.console.toggle_secrets)
    wire.hear(news.Pm("Fire", HOST, "wren"))
    host.do(host.moves.remove, host.seat("Wren"))
    assert not use(host, "late for the last one.")
    assert "Wren" not in host.problem

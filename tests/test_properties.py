"""What must hold of every game, over generated ones."""

from random import Random

import pytest
from msgspec.structs import replace

from hostconsole.chat import limits
from hostconsole.chat.transcript import STORY_KINDS, Kind
from hostconsole.controller.replay import replay
from hostconsole.controller.sitting import new_record
from hostconsole.storage.exports import FORMATS, Scope
from tests.support.generated import disturb, play_generated, start_generated
from tests.support.hosting import KILLER, TAG, VARIANTS
from tests.support.twins import play_twins

every_variant = pytest.mark.parametrize(
    ("theme", "mods"), VARIANTS, ids=[f"{t}+{len(m)}" for t, m in VARIANTS]
)


def picture(host):
    """All that the window shows, without the commands behind the buttons."""
    view = host.view
    step = view.step
    labels = [action.label for action in (*step.options, *step.actions, step.primary) if action]
    notes = [(note.text, note.tone, [action.label for action in note.actions]) for note in step.notes]
    return replace(view, step=replace(step, notes=notes, options=(), actions=labels, primary=None))


@every_variant
@pytest.mark.parametrize("seed", range(25))
def test_a_game_ends_with_lawful_places(host, theme, mods, seed):
    def lives_follow_spots():
        game = host.game
        if theme == TAG and game and game.rules.lives and not game.rules.decided():
            removing = host.view.step.title == "Which spot is removed?"
            assert removing or game.rules.lives == len(game.rules.spots) - 1

    game = play_generated(host, theme, mods, seed, lives_follow_spots).game
    (first, second), table = game.places, game.table
    assert not {first, second} & table.gone
    assert first != second or first is None
    assert first is not None or (second is None and not table.living)
    if table.living:
        assert first in table.living
    if theme == KILLER and game.rules.slayer in table.living:
        assert first == game.rules.slayer
    assert host.room[-1] == (".done" if first is None else f".win {table.names[first]}")
    assert all(copy.count("\n") < 3 and ("/pm" not in copy or "\n" not in copy) for copy in host.copies)
    assert all(limits.length(line) <= 1000 for line in host.room)
    assert replay(host.record, host.record.cursor).places == game.places


@every_variant
@pytest.mark.parametrize("seed", range(4))
def test_undo_then_redo_changes_nothing(host, theme, mods, seed):
    def there_and_back():
        host.do(lambda: None)
        before, shown = host.record, picture(host)
        depth = min(before.cursor, 1 + before.cursor % 3)
        for command in [host.console.undo] * depth + [host.console.redo] * depth:
            host.do(command)
        assert host.record == before
        assert picture(host) == shown

    play_generated(host, theme, mods, seed, there_and_back)


@every_variant
@pytest.mark.parametrize("seed", range(6))
def test_after_any_undo_and_redo_the_lines_are_those_of_the_steps_in_force(host, theme, mods, seed):
    def story(sitting):
        lines, stands = sitting.record.lines, sitting.transcript.stands
        return [line.text for line in lines if line.kind in STORY_KINDS and stands(line)]

    chance, console = Random(seed), host.console
    start_generated(host, theme, mods, chance)
    for number in range(120):
        if host.game and host.game.places is None and chance.random() < 0.75:
            disturb(host, chance, f"Guest {number}")
            continue
        command = chance.choice([console.undo, console.redo, console.outbox.copy, console.outbox.skip])
        for _ in range(chance.randint(1, 4)):
            console.run(command)
        if host.game:
            straight = console.sit(new_record(console.sitting.setup))
            for step in console.sitting.steps:
                if step.entries:
                    straight.play(step.label, step.entries)
            assert story(console.sitting) == story(straight)
            due = {line.text for line in straight.transcript.waiting}
            assert {line.text for line in console.outbox.waiting if line.kind is not Kind.ASIDE} <= due


@every_variant
def test_twins_say_and_show_the_same(new_host, theme, mods):
    def compare(one, other):
        assert one.room == other.room
        assert picture(one) == picture(other)
        for each in FORMATS:
            assert each.write(one.record, Scope()) == each.write(
                replace(other.record, date=one.record.date), Scope()
            )

    assert sum(play_twins(new_host, theme, mods, seed, compare) for seed in range(12)) > 3

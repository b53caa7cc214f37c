import pytest

from hostconsole.controller import practice
from hostconsole.controller.history import History
from hostconsole.themes import THEMES


@pytest.mark.parametrize("theme", THEMES)
def test_practice_plays_itself_and_leaves_no_trace(host, theme):
    host.set_up(players=("Ann", "Bo"))
    host.do(practice.start, host.console, theme)
    assert host.view.banners[0].text.startswith("Practice game")
    assert not practice.is_due(host.console)
    while host.game.places is None:
        host.copy_all()
        if practice.is_due(host.console):
            host.do(practice.play_on, host.console)
        else:
            host.enter("")
    assert History(host.console).games() == []
    host.do(host.view.banners[0].actions[0].command)
    assert (host.record.summary.players, host.view.banners) == (("Ann", "Bo"), ())

from itertools import count

import pytest


@pytest.fixture
def counted_ids(monkeypatch):
    """Rows lie in the order of their games' ids, so the ids decide what a damaged page or byte holds."""
    ids = map("{:016x}".format, count())
    monkeypatch.setattr("hostconsole.hosting.hosted_game.new_id", lambda: next(ids))

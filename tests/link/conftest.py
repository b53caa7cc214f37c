import pytest

from tests.support.wire import Wire


@pytest.fixture
def wire(host, monkeypatch):
    return Wire(host, monkeypatch)

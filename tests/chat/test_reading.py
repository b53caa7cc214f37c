from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hostconsole.engine.names import check_player, check_spot
from tests.support.pastes import read

COPIED = Path(__file__).parents[1] / "captures" / "copied"
PLAYERS = ["Tree", "Tree2", "Tom and Jo", "Pass", "Sum"]
SPOTS = ["Attic", "Under the Bed", "屋根裏", "???"]
PIECES = [*PLAYERS, *SPOTS, *'\n\r ,:;\t"\x00\u200b1²٣|*', "87", "9" * 5000, "1. ", "Players", "not", "->"]
PIECES += ["[14:05] ", "• ", " in", " out", "/me", "PL: (2): ", "(Private to Host) "]
PIECES += ["Roll (1 - 100): ", "2 Rolls (1 - 100): ", "We randomly picked: "]
chat = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=25).map("".join)


@settings(max_examples=1500)
@given(chat)
def test_no_text_breaks_a_reader_or_gives_what_is_not_on_offer(text):
    def found(kind, **case):
        return read({"read": kind, "text": text, "host": "Host", **case})[0] or ()

    for name in found("signups"):
        check_player(name)
    for name in found("spots"):
        check_spot(name)
    for player, spot in dict(found("choices", players=PLAYERS, spots=SPOTS)).items():
        assert player in PLAYERS
        assert spot in SPOTS
    for player, target in dict(found("choices", players=PLAYERS)).items():
        assert target in {*PLAYERS, "pass"} - {player}
    dice = found("dice", dice="2d100")
    assert len(dice) in (0, 2)
    assert all(1 <= die <= 100 for die in dice)
    assert found("pick", options=PLAYERS) in [(), *PLAYERS]


@pytest.mark.parametrize("name", ["01-signups-timestamps", "02-signups-no-timestamps"])
def test_whom_the_bot_counts_by_mistake_is_asked_about(name):
    names, messages = read({"read": "signups", "text": (COPIED / f"{name}.txt").read_text(encoding="utf-8")})
    assert names == ["Alder Fox", "Brindle_9", "Tom and Jo", "Logged in"]
    assert "Newt Nobody" in messages[0]


@pytest.mark.parametrize("name", ["07-bot-dice-chromium", "08-bot-dice-firefox", "09-bot-dice-untagged"])
def test_the_bots_boxes_are_read_from_every_browser(name):
    text = (COPIED / f"{name}.txt").read_text(encoding="utf-8")
    assert read({"read": "dice", "dice": "1d150", "text": text}) == ([87], [])
    assert read({"read": "dice", "dice": "3d100", "text": text}) == ([32, 97, 26], [])
    assert read({"read": "pick", "options": ["Alder Fox", "Brindle_9"], "text": text}) == ("Brindle_9", [])

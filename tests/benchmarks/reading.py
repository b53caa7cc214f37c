"""Pastes of 10,000 lines, from the key press to the reading on the screen."""

from random import Random

from tests.benchmarks.figure import Figure, timed
from tests.benchmarks.stepping import HUNDRED
from tests.support.desk import Desk
from tests.support.hosting import KILLER

CHATTER = (
    "good luck",
    "is it my turn yet",
    "that was really close",
    "brb dinner",
    "whoever did that, why",
    "lol",
)


def pastes(scratch):
    chance = Random(1)
    lines = [
        f"[14:{n % 60:02}] {chance.choice(HUNDRED)}: {chance.choice(CHATTER)} x{n}" for n in range(10_000)
    ]
    desk = Desk(scratch)

    def read(extra):
        time = timed(desk.paste, "\n".join([*extra, *lines[len(extra) :]]))
        assert desk.button("Enter").isEnabled()
        desk.press("Esc")
        return time

    times = [read([f"[14:00] • {name} in" for name in HUNDRED])]
    desk.start(KILLER, HUNDRED, opening=f"{HUNDRED[0]}, {HUNDRED[1]}")
    times.append(read([f"[14:00] {name}: pass" for name in HUNDRED]))
    desk.choose(**dict.fromkeys(HUNDRED, "pass") | {HUNDRED[0]: HUNDRED[5]})
    times.append(read(["2 Rolls (1 - 100): 83, 18"]))
    for kind, time in zip(("sign-ups", "choices", "dice"), times, strict=True):
        yield Figure(f"Reading 10,000 lines as {kind}, 100 players", time, " ms", 500)
    yield Figure("Refusing a paste of 3 MB", timed(desk.paste, "word " * 600_000), " ms")
    desk.close()

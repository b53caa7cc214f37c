"""Long pastes, from the key press to the reading on the screen, at the usual size and at ten times that."""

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
USUAL, LARGE = 1_000, 10_000
# Linear is 10, and less while the fixed costs count. Quadratic is 100.
MOST_GROWTH = 15


def pastes(scratch):
    chance = Random(1)
    lines = [
        f"[14:{n * 60 // LARGE:02}] {chance.choice(HUNDRED)}: {chance.choice(CHATTER)} x{n}"
        for n in range(LARGE)
    ]
    desk = Desk(scratch)

    def read(text):
        times = []
        for _ in range(3):
            times.append(timed(desk.paste, text))
            desk.press("Esc")
        return min(times)

    def measure(kind, wanted):
        usual, large = (read("\n".join([*wanted, *lines[len(wanted) : size]])) for size in (USUAL, LARGE))
        yield Figure(f"Reading 10,000 lines as {kind}, 100 players", large, " ms", 500)
        yield Figure(f"That against 1,000 lines as {kind}", large / usual, "×", MOST_GROWTH)

    yield from measure("sign-ups", [f"[14:00] • {name} in" for name in HUNDRED])
    usual, large = (read("1. Fire" + " " * size + "Acorn") for size in (USUAL - 20, LARGE - 20))
    yield Figure("A numbered line of 10,000 characters, against 1,000", large / usual, "×", MOST_GROWTH)
    desk.start(KILLER, HUNDRED, opening=f"{HUNDRED[0]}, {HUNDRED[1]}")
    yield from measure("choices", [f"[14:00] {name}: pass" for name in HUNDRED])

    desk.paste("\n".join(lines * 4)[:1_990_000])
    keys = [timed(desk.type, key) for key in f"{HUNDRED[3]} pass"]
    yield Figure("The slowest key typed after a paste of 2 MB", max(keys), " ms", 50)
    desk.press("Esc")

    desk.choose(**dict.fromkeys(HUNDRED, "pass") | {HUNDRED[0]: HUNDRED[5]})
    yield from measure("dice", ["2 Rolls (1 - 100): 83, 18"])
    yield Figure("Refusing a paste of 3 MB", timed(desk.paste, "word " * 600_000), " ms")
    desk.close()

"""Roll-offs: the highest d100s take the places, and a tie is rolled again only if it decides something."""

from collections.abc import Sequence
from itertools import groupby

from hostconsole.engine.events import RollOffFell, RollOffOpens, RollOffPrompt, RollOffTied
from hostconsole.engine.identity import Pair, Places, Seat, Word
from hostconsole.engine.requests import Dice
from hostconsole.engine.rules import Rules, Script

FIRST_AND_SECOND = Word("first-and-second")
SECOND = Word("second")


def roll_off(
    rules: Rules, players: Sequence[Seat], places: int, prize: Word, *, ranked: bool
) -> Script[list[Seat]]:
    """Who takes the places, best first. Unless `ranked`, the places are all alike."""
    winners: list[Seat] = []
    level = [list(players)]
    rolled = False
    while level and (free := places - len(winners)):
        group = [seat for seat in level.pop(0) if seat not in rules.table.gone]
        if len(group) <= (1 if ranked else free):
            winners += group
        else:
            yield RollOffTied(tuple(group)) if rolled else RollOffOpens(prize, tuple(group))
            level[:0] = yield from _roll(rules, group, prize)
            rolled = True
    return winners


def fill_places(rules: Rules) -> Script[Places]:
    placed: list[Seat] = []
    while True:
        # Asked afresh each time, since anyone may leave during a roll-off.
        groups = [[seat for seat in group if seat not in rules.table.gone] for group in rules.contenders()]
        placed = [seat for seat in placed if any(seat in group for group in groups)]
        unplaced = ([seat for seat in group if seat not in placed] for group in groups)
        candidates = next(filter(None, unplaced), None)
        if len(placed) == 2 or candidates is None:
            return Places(*placed)
        prize = SECOND if placed else FIRST_AND_SECOND
        placed += yield from roll_off(rules, candidates, 2 - len(placed), prize, ranked=True)


def _roll(rules: Rules, players: list[Seat], prize: Word) -> Script[list[list[Seat]]]:
    """The players grouped by what they rolled, highest first."""
    values = yield Dice(RollOffPrompt(prize), tuple(players), (100,) * len(players))
    rolls = sorted(map(Pair, players, values), key=lambda roll: roll.value, reverse=True)
    yield RollOffFell(tuple(rolls))
    yield from rules.see_off()
    return [[roll.seat for roll in tied] for _, tied in groupby(rolls, key=lambda roll: roll.value)]

"""A game with no console around it, for testing the rules alone. Players are named, and quick to make."""

from hostconsole import themes
from hostconsole.chat.narrator import narrator_for
from hostconsole.engine import journal
from hostconsole.engine.requests import Closing
from tests.support.hosting import NAMES

FIRE, ACORN, PURPLE, TREE, WREN, MOSS = range(6)


class Bare:
    """`said` holds the lines of the latest call, without their bold."""

    def __init__(self, theme, players=4, *mods, **house):
        house = {key: str(value) for key, value in house.items()}
        self.game = themes.new_game(
            journal.Setup(theme, NAMES[:players], {"spots": tuple("ABCDE")}, mods, house)
        )
        self.enter(journal.Started())

    def __getattr__(self, name):
        return getattr(self.game, name)

    def enter(self, *entries):
        events = [event for entry in entries for event in self.game.enter(entry)]
        lines = narrator_for(self.table, {}).narrate(events, 1)
        self.said = "\n".join(line.text for line in lines if line.kind != "record").replace("**", "")
        return self

    def answer(self, *answers):
        """One for each who is asked, in order."""
        request = self.request
        closing = [journal.Closed()] * (request.closing is Closing.BY_THE_HOST)
        return self.enter(*map(journal.Chose, request.missing, answers), *closing)

    def roll(self, *faces):
        return self.enter(journal.Rolled(faces))

    def pick(self, option):
        return self.enter(journal.Picked(option))

    def shuffle(self, *order):
        return self.enter(journal.Drawn(order or tuple(sorted(self.request.among))))

    def leave(self, seat):
        return self.enter(journal.Left(seat))

    def stat(self, key):
        return [self.table.stats[key][seat] for seat in self.table.seats]

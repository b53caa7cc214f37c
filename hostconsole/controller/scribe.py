"""Writes a step's lines: what happened, then the command that the game waits on, or the closing lines."""

from collections.abc import Iterable
from contextlib import suppress

from hostconsole.chat import commands
from hostconsole.chat.narrator import Narrator
from hostconsole.chat.transcript import Kind, Line
from hostconsole.controller.settings import Settings
from hostconsole.engine.events import Event
from hostconsole.engine.game import Game
from hostconsole.engine.refusal import Refusal
from hostconsole.engine.requests import Dice, Pick

REQUEST = "request"
"""The topic of lines that are worth sending only while the game waits for the same thing."""


class Scribe:
    def __init__(self, game: Game, settings: Settings) -> None:
        self._game, self._settings = game, settings
        self.narrator = Narrator(game.table.names, game.table.spot_names, settings.wording)
        self.round = max(1, game.table.round)

    def story(self, events: Iterable[Event], first_round: int | None = None) -> list[Line]:
        return self.narrator.narrate(events, first_round or self.round)

    def aside(self, event: Event, topic: str = "") -> list[Line]:
        return [Line(line.text, self.round, kind=Kind.ASIDE, topic=topic) for line in self.story([event])]

    def commands(self) -> list[Line]:
        game, roller = self._game, self._settings.roller
        if game.places is not None:
            lines = []
            with suppress(Refusal):
                lines.append(self._command(self.points(), Kind.POINTS))
            return [
                *lines,
                self._command(commands.closing_command(game.table.names, game.places), Kind.CLOSING),
            ]
        if isinstance(game.request, Dice):
            texts = list(commands.roll_commands(game.request.call(len(game.fallen)), roller, self.narrator))
        elif isinstance(game.request, Pick):
            texts = commands.pick_commands(game.request.call(), roller, self.narrator)
        else:
            return []
        return [self._command(text, Kind.COMMAND if text[0] in ".!" else Kind.ASIDE) for text in texts]

    def points(self) -> str:
        assert self._game.places is not None
        return commands.points_command(self._settings.host, self._game.table.names, self._game.places)

    def _command(self, text: str, kind: Kind) -> Line:
        return Line(text, self.round, kind=kind, topic=REQUEST)

"""Writes a step's lines: what happened, then the command that the game waits on, or the closing lines."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from hostconsole.chat import commands
from hostconsole.chat.narrator import Narrator
from hostconsole.chat.transcript import Kind, Line
from hostconsole.controller.settings import Settings
from hostconsole.engine.events import Event, PickByDie, PickCall, RollCall
from hostconsole.engine.game import Game
from hostconsole.engine.identity import Places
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
        game = self._game
        if game.places is not None:
            return list(self._closing_lines(game.places))
        if isinstance(game.request, Dice):
            return self._roll_lines(game.request.call(len(game.fallen)))
        return self._pick_lines(game.request.call()) if isinstance(game.request, Pick) else []

    def points(self) -> str:
        assert self._game.places is not None
        return commands.points_command(self._settings.host, self._game.table.names, self._game.places)

    def _closing_lines(self, places: Places) -> Iterator[Line]:
        with suppress(Refusal):
            yield self._command(self.points(), Kind.POINTS)
        yield self._command(commands.closing_command(self._game.table.names, places), Kind.CLOSING)

    def _roll_lines(self, call: RollCall) -> list[Line]:
        return list(map(self._command, commands.roll_commands(call, self._settings.roller, self.narrator)))

    def _pick_lines(self, call: PickCall) -> list[Line]:
        if command := commands.pick_command(call, self._settings.roller, self.narrator):
            return [self._command(command)]
        return self.aside(PickByDie(call.options), REQUEST) + self._roll_lines(
            RollCall((len(call.options),), ())
        )

    def _command(self, text: str, kind: Kind = Kind.COMMAND) -> Line:
        return Line(text, self.round, kind=kind, topic=REQUEST)

"""Runs a theme's rules against a journal. Undo, recovery, previews and simulation are all replays."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from typing import NamedTuple, TypeVar

from hostconsole.engine import events, journal
from hostconsole.engine.events import Event
from hostconsole.engine.identity import Option, Pair, Places, Seat
from hostconsole.engine.journal import Entry
from hostconsole.engine.refusal import Refusal, SecretRefusal
from hostconsole.engine.requests import Choices, Deal, Decision, Dice, Pick, Request, Shuffle, is_battle
from hostconsole.engine.rolloff import fill_places
from hostconsole.engine.rules import CutShort, Rules, Script

# A generator cannot be copied, but the rules between rounds can. Copies this far apart bound the
# cost of an undo without slowing a replay from the start.
_CHECKPOINT_GAP = 150

OptionT = TypeVar("OptionT", bound=Option)


class _Checkpoint(NamedTuple):
    entries: int
    rules: Rules


class Game:
    def __init__(self, rules: Rules, *, rewindable: bool = True) -> None:
        self.rules = rules
        self.table = rules.table
        self.journal: list[Entry] = []
        self.request: Request | None = None
        self.fallen: tuple[int, ...] = ()
        """The dice of the current request that have been entered so far."""
        self.places: Places | None = None
        """Set when the game is over."""
        self.abandoned = False
        self._checkpoints = [_Checkpoint(0, deepcopy(rules))] if rewindable else []
        self._script = self._play()

    def enter(self, entry: Entry) -> list[Event]:
        """Applies one entry and returns what came of it. A refusal changes nothing."""
        if self.places is not None:
            raise Refusal("The game is over.")
        if isinstance(entry, journal.Started) == bool(self.journal):
            raise Refusal("The game has already started." if self.journal else "The game has not started.")
        self.journal.append(entry)
        try:
            return self._apply(entry)
        except Refusal:
            self.journal.pop()
            raise

    def after(self, entries: int) -> "Game":
        """A separate game, as this one stood after its first so many entries."""
        checkpoints = [point for point in self._checkpoints if point.entries <= entries]
        start = checkpoints[-1]
        game = Game(deepcopy(start.rules), rewindable=False)
        game._checkpoints = checkpoints
        game.journal = self.journal[: start.entries]
        if start.entries:
            game._script = game._play_rounds()
            game._resume(None)
        for entry in self.journal[start.entries : entries]:
            game.enter(entry)
        return game

    def history(self) -> list[Event]:
        game = self.after(0)
        return [event for entry in self.journal for event in game.enter(entry)]

    @property
    def missing(self) -> list[Seat]:
        """Who has yet to choose."""
        if not isinstance(self.request, Choices):
            return []
        return [seat for seat in self.request.choosers if seat not in self.table.choices]

    def _play(self) -> Script[Places]:
        with suppress(CutShort):
            yield from self.rules.opening()
        return (yield from self._play_rounds())

    def _play_rounds(self) -> Script[Places]:
        rules, table = self.rules, self.table
        while not rules.decided():
            if self._checkpoints and len(self.journal) - self._checkpoints[-1].entries >= _CHECKPOINT_GAP:
                self._checkpoints.append(_Checkpoint(len(self.journal), deepcopy(rules)))
            table.round = rules.next_round()
            table.choices = {}
            yield events.RoundBegins(table.round)
            with suppress(CutShort):
                yield from rules.round()
        table.doors_open = False
        yield from rules.verdict()
        places = yield from fill_places(rules)
        yield _announce(places)
        yield from rules.unmasking()
        return places

    def _resume(self, answer: object) -> list[Event]:
        """Gives the script its answer and runs it to its next request."""
        told: list[Event] = []
        self.fallen = ()
        try:
            item = self._script.send(answer)
            while isinstance(item, Event):
                told.append(item)
                item = next(self._script)
            self.request = item
        except StopIteration as end:
            self.request, self.places = None, end.value
        return told

    def _apply(self, entry: Entry) -> list[Event]:
        match entry, self.request:
            case journal.Chose(), Choices() as request:
                return self._choose(entry, request)
            case journal.Closed(), Choices() as request:
                return self._close(request)
            case journal.Chose(), _:
                raise Refusal("Choices are closed, so this one is late.")
            case journal.Rolled(), Dice() as request:
                return self._roll(entry, request)
            case journal.Picked(), Pick() as request:
                result = _among(entry.option, request.options)
                return ([events.HostPicked(result)] if entry.by_host else []) + self._resume(result)
            case journal.Drawn(), Deal() | Shuffle() as request:
                return self._draw(entry, request)
            case journal.Decided(), Decision() as request:
                actor = _among(entry.actor, request.actors) if request.actors else None
                return self._resume((_among(entry.option, request.options), actor))
            case journal.Started(), _:
                return self._resume(None)
        return self._interrupt(entry)

    def _choose(self, entry: journal.Chose, request: Choices) -> list[Event]:
        seat = self.table.seat(entry.seat)
        self.table.choices[seat] = self.check_choice(request, seat, entry.option)
        return []

    def check_choice(self, request: Choices, seat: Seat, choice: int | str) -> Option:
        if seat not in request.choosers:
            raise Refusal(f"{self.table.names[seat]} is out of the game.")
        named: Option
        if isinstance(choice, int):
            named = self.table.spot(choice) if self.rules.uses_spots else self.table.seat(choice)
        else:
            named = _among(choice, request.options)
        if objection := request.objection(seat, named):
            raise SecretRefusal(objection)
        return named

    def _close(self, request: Choices) -> list[Event]:
        if missing := self.missing:
            raise Refusal(f"No choice yet from {', '.join(self.table.names[seat] for seat in missing)}.")
        self.table.doors_open = False
        choices = {seat: self.table.choices[seat] for seat in request.choosers}
        return [events.ChoicesMade(tuple(map(Pair, choices, choices.values()))), *self._resume(choices)]

    def _roll(self, entry: journal.Rolled, request: Dice) -> list[Event]:
        sides = request.sides[len(self.fallen) :]
        if not 0 < len(entry.values) <= len(sides):
            raise Refusal(f"That is {len(entry.values)} dice, and the game needs {len(sides)}.")
        for value, most in zip(entry.values, sides, strict=False):
            if not 1 <= value <= most:
                raise Refusal(f"A d{most} shows 1 to {most}, so it cannot be {value}.")
        told: list[Event] = [events.HostRolled(entry.values)] if entry.by_host else []
        self.fallen += entry.values
        return told + self._resume(self.fallen) if len(self.fallen) == len(request.sides) else told

    def _draw(self, entry: journal.Drawn, request: Deal | Shuffle) -> list[Event]:
        fewest = self.rules.fewest_players
        if isinstance(request, Deal) and len(request.among) < fewest:
            raise Refusal(f"The deal needs {fewest} players, and there are {len(request.among)}. Add one.")
        count = len(request.roles if isinstance(request, Deal) else request.among)
        if not len(entry.seats) == len(set(entry.seats)) == count:
            raise Refusal(f"That takes {count} different players.")
        return self._resume([_among(seat, request.among) for seat in entry.seats])

    def _interrupt(self, entry: Entry) -> list[Event]:
        table = self.table
        match entry:
            case journal.Left():
                return self._leave(table.seat(entry.seat))
            case journal.Joined():
                self._require_open_doors("Players can join")
                seat = table.add_player(entry.name)
                table.deal_is_void |= bool(self.rules.roles())
                return [events.PlayerJoined(seat), *self._resume(None)]
            case journal.Redealt():
                if not (self.rules.roles() or isinstance(self.request, Deal)):
                    raise Refusal("This game has no roles.")
                self._require_open_doors("Roles can be dealt again")
                table.deal_is_void = True
                return self._resume(None)
            case journal.Renamed():
                old = table.rename_player(table.seat(entry.seat), entry.name)
                return [events.PlayerRenamed(old, entry.name)]
            case journal.Substituted():
                seat = table.seat(entry.seat)
                old = table.rename_player(seat, entry.name)
                return [events.PlayerSubstituted(old, entry.name), *self.rules.briefing(seat)]
            case journal.SpotRenamed():
                old = table.rename_spot(table.spot(entry.spot), entry.name)
                return [events.SpotNameChanged(old, entry.name)]
            case journal.SpotAdded():
                if not self.rules.spots_can_be_added:
                    raise Refusal("Spots cannot be added once this game has started.")
                table.add_spot(entry.name)
                return []
            case journal.Abandoned():
                self.request, self.places, self.abandoned = None, Places(), True
                return [events.GameAbandoned()]
        raise Refusal("The game is not waiting for that.")

    def _leave(self, seat: Seat) -> list[Event]:
        if seat in self.table.out_in or seat in self.table.leaving:
            raise Refusal(f"{self.table.names[seat]} is already out.")
        self.table.leaving.append(seat)
        return [] if is_battle(self.request) else self._resume(None)

    def _require_open_doors(self, what: str) -> None:
        if not self.table.doors_open:
            raise Refusal(f"{what} only until round 1's choices close.")


def _among(value: int | str | None, options: Sequence[OptionT]) -> OptionT:
    """The option that a journal's bare number or word stands for."""
    if value not in options:
        raise Refusal("That is not one of the options.")
    return options[options.index(value)]


def _announce(places: Places) -> Event:
    first, second = places
    if first is None:
        return events.NoWinner()
    return events.SoleWinner(first) if second is None else events.Winners(first, second)

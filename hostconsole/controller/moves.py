"""Everything that the host can do to a game, each as one step with a public label for Undo."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from hostconsole.chat.commands import timer_command
from hostconsole.chat.transcript import Kind, Line, State
from hostconsole.controller.scribe import REQUEST
from hostconsole.controller.sitting import REMINDER, Sitting
from hostconsole.engine import journal
from hostconsole.engine.events import Reminder, RoomEvent
from hostconsole.engine.identity import PASS, Option, Seat, Spot
from hostconsole.engine.names import user_id
from hostconsole.engine.refusal import Refusal
from hostconsole.engine.requests import Choices, Deal, Dice, Pick
from hostconsole.simulation import players

RequestT = TypeVar("RequestT")


class Moves:
    def __init__(self, sitting: Sitting, host: str) -> None:
        self._sitting, self._host = sitting, host

    def start(self) -> None:
        self.check_not_host(*self._sitting.setup.players)
        self._sitting.play("the start", [journal.Started()])

    def choose(self, choices: Mapping[Seat, Option], heard: Sequence[str] = ()) -> None:
        label = f"{self._name(*choices)}'s choice" if len(choices) == 1 else f"{len(choices)} choices"
        self._sitting.play(label, [journal.Chose(*choice) for choice in choices.items()], heard)

    def choose_for(self, seats: Iterable[Seat], *, passing: bool) -> None:
        """For silent players: a pass if asked for and legal, and otherwise a private draw."""
        request = self._request(Choices)
        self.choose(
            {
                seat: PASS if passing and PASS in request.legal(seat) else self._draw_choice(seat)
                for seat in seats
            }
        )

    def note_as_late(self, heard: Sequence[str]) -> None:
        """So that these messages cannot count in the next round."""
        self._sitting.remember(self._sitting.record.memory.with_late(heard))

    def close(self) -> None:
        self._sitting.play("closing the choices", [journal.Closed()])

    def steps_since_closing(self) -> int:
        """How many steps reopening would take back, or 0 if the room may have seen the outcome."""
        steps, transcript = self._sitting.steps, self._sitting.transcript
        for count, step in enumerate(reversed(steps), 1):
            if not step.entries or isinstance(step.entries[0], journal.Chose | journal.Abandoned):
                return 0
            if isinstance(step.entries[0], journal.Closed):
                since = len(steps) - count
                told = any(line.state is State.SENT for line in transcript.lines if line.step > since)
                return 0 if told else count
        return 0

    def reopen(self) -> None:
        """Leavers, renames and the like since the closing are kept."""
        if not (count := self.steps_since_closing()):
            raise Refusal("The outcome has been copied, so only Undo can reopen the choices.")
        taken_back = self._sitting.steps[-count:]
        for _ in taken_back:
            self._sitting.undo()
        for step in taken_back:
            if kept := [entry for entry in step.entries if isinstance(entry, journal.Interruption)]:
                self._sitting.play(step.label, kept)

    def roll(self, values: tuple[int, ...], heard: Sequence[str] = ()) -> None:
        self._sitting.play("the roll", [journal.Rolled(values)], heard)

    def roll_here(self) -> None:
        values = players.roll(self._request(Dice), len(self._sitting.running.fallen), self._sitting.chance)
        self._sitting.play("the roll", [journal.Rolled(values, by_host=True)])

    def pick(self, option: Option, heard: Sequence[str] = ()) -> None:
        self._sitting.play("the pick", [journal.Picked(option)], heard)

    def leave_to_chance(self) -> None:
        """The console rolls or picks, whichever the game needs."""
        (self.roll_here if isinstance(self._sitting.request, Dice) else self.pick_here)()

    def pick_here(self) -> None:
        option = self._sitting.chance.choice(self._request(Pick).options)
        self._sitting.play("the pick", [journal.Picked(option, by_host=True)])

    def deal(self, seats: Sequence[Seat] | None = None) -> None:
        """With no seats given, the console draws them."""
        sitting, request = self._sitting, self._request(Deal)
        if len(request.among) < len(request.roles):
            raise Refusal("There are too few players to deal to. Add some.")
        if seats is None:
            drawn = sitting.recall(request.key, request.among, lambda: players.draw(request, sitting.chance))
        else:
            drawn = tuple(seats)
            sitting.remember(sitting.record.memory.with_draw(request.key, request.among, drawn))
        # Whoever was told a role in a deal that has been undone must learn that it no longer counts.
        anew = [journal.Redealt()] if sitting.transcript.has_struck_pm else []
        sitting.play("the deal", [*anew, journal.Drawn(tuple(map(int, drawn)))])

    def deal_again(self) -> None:
        if isinstance(self._sitting.request, Deal):
            raise Refusal("No roles have been dealt.")
        self._sitting.play("dealing again", [journal.Redealt()])

    def decide(self, option: Option, actor: Seat | None = None) -> None:
        self._sitting.play("the decision", [journal.Decided(option, actor)])

    def remove(self, seat: Seat) -> None:
        self._sitting.play(f"removing {self._name(seat)}", [journal.Left(seat)])

    def add_player(self, name: str) -> None:
        self.check_not_host(name)
        self._sitting.play(f"adding {name}", [journal.Joined(name)])

    def rename(self, seat: Seat, name: str) -> None:
        self.check_not_host(name)
        self._sitting.play(f"renaming {self._name(seat)}", [journal.Renamed(seat, name)])

    def substitute(self, seat: Seat, name: str) -> None:
        self.check_not_host(name)
        self._sitting.play(f"substituting {self._name(seat)}", [journal.Substituted(seat, name)])

    def rename_spot(self, spot: Spot, name: str) -> None:
        self._sitting.play("renaming a spot", [journal.SpotRenamed(spot, name)])

    def add_spots(self, names: Sequence[str]) -> None:
        self._sitting.play("adding spots", [journal.SpotAdded(name) for name in names])

    def abandon(self) -> None:
        self._sitting.play("abandoning the game", [journal.Abandoned()])

    def remind(self) -> None:
        if not (missing := self._sitting.running.missing):
            raise Refusal("Nobody's choice is missing.")
        self._say(self._sitting.scribe.aside(Reminder(tuple(missing)), REMINDER))

    def offer_timer(self, seconds: int) -> None:
        self._say([Line(timer_command(seconds), self._sitting.scribe.round, kind=Kind.ASIDE, topic=REQUEST)])

    def disclose(self, events: Iterable[RoomEvent]) -> None:
        """Secrets that the host shares once the game is over."""
        sitting = self._sitting
        if sitting.running.places is None:
            raise Refusal("Secrets can be shared only when the game is over.")
        self._say(sitting.scribe.story(events))

    def check_not_host(self, *names: str) -> None:
        for name in names:
            if self._host and user_id(name) == user_id(self._host):
                raise Refusal(f"{name} is the host, and cannot play.")

    def _say(self, lines: list[Line]) -> None:
        self._sitting.rewrite(self._sitting.transcript.add(lines))

    def _draw_choice(self, seat: Seat) -> Option:
        sitting = self._sitting
        legal = self._request(Choices).legal(seat)
        name = f"choice {sitting.running.table.round} {seat}"
        (drawn,) = sitting.recall(name, tuple(legal), lambda: (sitting.chance.choice(legal),))
        return next((option for option in legal if option == drawn), legal[0])

    def _name(self, seat: Seat) -> str:
        return self._sitting.running.table.names[seat]

    def _request(self, kind: type[RequestT]) -> RequestT:
        if not isinstance(request := self._sitting.running.request, kind):
            raise Refusal("The game is not waiting for that.")
        return request

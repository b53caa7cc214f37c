"""Runs a theme's rules against a journal. Undo, recovery, previews and simulation are all replays."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy, deepcopy
from typing import NamedTuple

from hostconsole.engine import changes, journal
from hostconsole.engine.answering import among, check_answer, check_dice, check_drawn
from hostconsole.engine.events import Event, RoundBegins, announcement
from hostconsole.engine.identity import Pair, Places, Seat
from hostconsole.engine.journal import Entry
from hostconsole.engine.refusal import Refusal
from hostconsole.engine.requests import (
    Ask,
    Closing,
    Deal,
    Decision,
    Dice,
    Orders,
    Pick,
    Request,
    Shuffle,
    is_battle,
    is_private,
)
from hostconsole.engine.rules import CutShort, Rules, Script
from hostconsole.engine.table import Table

# A generator cannot be copied, but the rules between rounds can. Copies this far apart bound the
# cost of an undo without slowing a replay from the start.
_CHECKPOINT_GAP = 150


class _Roll(NamedTuple):
    entry: int
    """Where it begins among the entries in force."""
    faces: tuple[int, ...]


class _Checkpoint(NamedTuple):
    entries: int
    rules: Rules
    in_force: tuple[Entry, ...] = ()
    last_roll: _Roll | None = None


class Game:
    def __init__(self, rules: Rules, by_hand: Callable[[Rules], Rules], *, rewindable: bool = True) -> None:
        """`by_hand` makes the rules that take over when the host goes on by hand."""
        self.journal: list[Entry] = []
        self._by_hand = by_hand
        self._checkpoints = [_Checkpoint(0, deepcopy(rules))] if rewindable else []
        self._is_rewinding = False
        self._begin(rules)

    def _begin(self, rules: Rules) -> None:
        self.rules = rules
        self.request: Request | None = None
        self.fallen: tuple[int, ...] = ()
        """The dice of the present request that have been entered so far."""
        self.places: Places | None = None
        """Set when the game is over."""
        self.abandoned = self.ended_by_ruling = False
        self._is_decided = False
        self.in_force: list[Entry] = []
        """The journal, without what a ruling has made void."""
        self._last_roll: _Roll | None = None
        self._round_began: int | None = None
        self._script = self._play()

    @property
    def table(self) -> Table:
        return self.rules.table

    @property
    def missing(self) -> list[Seat]:
        """Who has yet to answer."""
        return self.request.missing if isinstance(self.request, Ask) else []

    @property
    def private_key(self) -> str:
        """What the present draw is remembered by. A round that starts again draws afresh."""
        assert isinstance(self.request, Dice | Pick | Shuffle | Deal)
        restarts = self.journal.count(journal.RoundRestarted())
        return self.request.private_key + f" again {restarts}" * bool(restarts)

    @property
    def last_roll(self) -> tuple[int, ...]:
        """The faces that a reroll would make void. Empty if the game has moved on since."""
        if (roll := self._last_roll) is None or self.abandoned:
            return ()
        return () if any(isinstance(it, _SINCE_A_ROLL) for it in self.in_force[roll.entry :]) else roll.faces

    def enter(self, entry: Entry) -> list[Event]:
        """Applies one entry and returns what came of it. A refusal changes nothing."""
        if self.places is not None and not isinstance(entry, journal.Rerolled):
            raise Refusal("The game is over.")
        if isinstance(entry, journal.Started) == bool(self.journal):
            raise Refusal("The game has already started." if self.journal else "The game has not started.")
        self.journal.append(entry)
        try:
            if isinstance(entry, journal.Rerolled):
                return self._roll_again(entry)
            return self._restart_round() if isinstance(entry, journal.RoundRestarted) else self._take(entry)
        except Refusal:
            self.journal.pop()
            raise

    def after(self, entries: int) -> "Game":
        """A separate game, as this one stood after its first so many entries."""
        checkpoints = [point for point in self._checkpoints if point.entries <= entries]
        start = checkpoints[-1]
        game = Game(deepcopy(start.rules), self._by_hand, rewindable=False)
        game._checkpoints, game.journal = checkpoints, self.journal[: start.entries]
        if start.entries:
            game.in_force, game._last_roll = list(start.in_force), start.last_roll
            game._run(game._play_rounds())
            game.rules.events = []
        for entry in self.journal[start.entries : entries]:
            game.enter(entry)
        return game

    def history(self) -> list[Event]:
        """The events of the entries in force."""
        game = self.after(0)
        return [event for entry in self.in_force for event in game.enter(entry)]

    def _play(self) -> Script[Places]:
        with suppress(CutShort):
            yield from self.rules.opening()
        return (yield from self._play_rounds())

    def _play_rounds(self) -> Script[Places]:
        rules, table = self.rules, self.table
        while True:
            with suppress(CutShort):
                yield from rules.between_rounds()
            if rules.decided():
                return (yield from self._place(by_roll_off=False))
            self._keep_checkpoint()
            self._round_began = len(self.in_force)
            table.round = rules.next_round()
            table.answers, table.attacks, table.attacks_begun, table.progress = {}, [], 0, None
            rules.events.append(RoundBegins(table.round))
            with suppress(CutShort):
                yield from rules.play_round()

    def _place(self, *, by_roll_off: bool) -> Script[Places]:
        self._is_decided, self.table.doors_open = True, False
        self.table.attacks, self.table.progress = self.table.attacks[: self.table.attacks_begun], None
        return self._announce((yield from self.rules.fill_places(by_roll_off=by_roll_off)))

    def _announce(self, places: Places) -> Places:
        say = self.rules.say
        if len(places.winners) > 1:
            say("joint_winners", winners=places.winners)
            if places.second is not None:
                say("runner_up", second=places.second)
        elif places.first is None:
            say("no_winner")
        elif places.second is None:
            say("sole_winner", first=places.first)
        else:
            say("winners", first=places.first, second=places.second)
        self.rules.events += self.rules.unmasking()
        return places

    def _keep_checkpoint(self) -> None:
        entries, points = len(self.journal), self._checkpoints
        if points and not self._is_rewinding and entries - points[-1].entries >= _CHECKPOINT_GAP:
            points.append(_Checkpoint(entries, deepcopy(self.rules), tuple(self.in_force), self._last_roll))

    def _run(self, script: Script[Places]) -> None:
        self._script = script
        self._resume(None)

    def _resume(self, answer: object) -> None:
        """Gives the script its answer and runs it to its next request."""
        self.fallen = ()
        try:
            self.request = self._script.send(answer)
        except StopIteration as end:
            self.request, self.places = None, end.value

    def _take(self, entry: Entry) -> list[Event]:
        self.in_force.append(entry)
        try:
            self._apply(entry)
        except Refusal:
            self.in_force.pop()
            raise
        told, self.rules.events = self.rules.events, []
        return told

    def _apply(self, entry: Entry) -> None:
        match entry, self.request:
            case journal.Chose(), Ask() as request:
                self._answer(entry, request)
            case journal.Closed(), Ask() as request:
                if (missing := request.missing) and not request.optional:
                    names = ", ".join(self.table.names[seat] for seat in missing)
                    raise Refusal("No choice yet." if request.anonymous else f"No choice yet from {names}.")
                self._close(request)
            case journal.Chose(), _:
                raise Refusal("Choices are closed, so this one is late.")
            case journal.Rolled(), Dice() as request:
                self._roll(entry, request)
            case journal.Picked(), Pick() as request:
                result = among(entry.option, request.options)
                if entry.by_host and not is_private(request):
                    self.rules.say("host_picked", result=result)
                self._resume(result)
            case journal.Drawn(), Deal() | Shuffle() as request:
                seats = check_drawn(entry, request)
                if entry.by_host and not request.private_key:
                    self.rules.say("host_shuffled", players=tuple(seats))
                self._resume(seats)
            case journal.Decided(), Decision() as request:
                self._resume(request.form.read(entry.answer))
            case journal.Started(), _:
                self._resume(None)
            case _:
                self._intervene(entry)

    def _answer(self, entry: journal.Chose, request: Ask) -> None:
        seat = self.table.seat(entry.seat)
        request.answers[seat] = check_answer(self.table, request, seat, entry.answer)
        if request.closing is Closing.FIRST_ANSWER or (
            request.closing is Closing.LAST_ANSWER and not request.missing
        ):
            self._close(request)

    def _close(self, request: Ask) -> None:
        self.table.doors_open &= not self.table.round
        answers = {seat: request.answers[seat] for seat in request.of if seat in request.answers}
        if not request.in_chat:
            self.rules.record("choices_made", choices=tuple(map(Pair, answers, answers.values())))
        self._resume(answers)

    def _roll(self, entry: journal.Rolled, request: Dice) -> None:
        check_dice(entry.values, request.sides[len(self.fallen) :])
        if not is_private(request):
            began = self._last_roll.entry if self.fallen and self._last_roll else len(self.in_force) - 1
            self._last_roll = _Roll(began, self.fallen + entry.values)
            if entry.by_host:
                self.rules.say("host_rolled", dice=entry.values)
        self.fallen += entry.values
        if len(self.fallen) == len(request.sides):
            self._resume(self.fallen)

    def _intervene(self, entry: Entry) -> None:
        if isinstance(entry, journal.Interruption):
            self._interrupt(entry)
        elif isinstance(entry, journal.Order) and isinstance(self.request, Orders):
            self.rules.check(entry)
            self._resume(entry)
        elif isinstance(entry, journal.Ended):
            self._end(entry)
        elif isinstance(entry, journal.WentByHand):
            self.rules = self._by_hand(self.rules)
            self._is_decided, self._last_roll = False, None
            self._run(self._play_rounds())
            # The round began under other rules, so there is no starting it again.
            self._round_began = None
        elif isinstance(entry, journal.Abandoned):
            self.request, self.places, self.abandoned = None, Places(), True
            self.rules.say("game_abandoned")
        else:
            raise Refusal("The game is not waiting for that.")

    def _interrupt(self, change: journal.Interruption) -> None:
        if self._is_decided and not isinstance(change, _ONCE_DECIDED):
            raise Refusal("The game is decided, and only the places are left. Undo, or go on by hand.")
        self.rules.check(change)
        if isinstance(change, journal.Pending):
            changes.queue(self.table, change)
            if not is_battle(self.request):
                self._resume(None)
        elif changes.make(self.rules, change) and isinstance(self.request, Ask | Decision):
            self._resume(None)

    def _end(self, entry: journal.Ended) -> None:
        table = self.table
        placed = changes.distinct_seats(table, [*entry.winners, *{entry.second} - {None}])  # type: ignore[list-item]
        for seat in placed:
            if seat in table.gone:
                raise Refusal(f"{table.names[seat]} has left, and cannot be placed. Bring them back first.")
        if placed and not entry.winners:
            raise Refusal("A second place needs a winner.")
        self.ended_by_ruling, self._last_roll, self._round_began = True, None, None
        self.rules.say("ended_by_host")
        if not placed:
            self._run(self._place(by_roll_off=True))
            return
        places = Places(placed[: len(entry.winners)], None if entry.second is None else placed[-1])
        self.request, self.places = None, self._announce(places)

    def _roll_again(self, entry: journal.Rerolled) -> list[Event]:
        if entry.waiting and not isinstance(self.request, Dice):
            raise Refusal("The game is not waiting for dice.")
        if entry.waiting and not self.fallen:
            self.request = copy(self.request)
        elif self._last_roll is None or self.abandoned:
            raise Refusal("There is no roll to make again.")
        elif not self.last_roll:
            raise Refusal("The game has moved on since the last roll. Undo back to it, or restart the round.")
        else:
            self._rewind(self._last_roll.entry)
        return [RoundBegins(max(1, self.table.round)), announcement("rolled_again")]

    def _restart_round(self) -> list[Event]:
        if self._round_began is None:
            raise Refusal("There is no round to start again.")
        told = self._rewind(self._round_began)
        opening = max(place for place, event in enumerate(told) if isinstance(event, RoundBegins))
        return [told[opening], announcement("round_restarted"), *told[opening + 1 :]]

    def _rewind(self, kept: int) -> list[Event]:
        """Voids all but the host's changes after so many entries. Returns the events from the last kept."""
        before, since = self.in_force[:kept], self.in_force[kept:]
        self._begin(deepcopy(self._checkpoints[0].rules))
        self._is_rewinding = True
        told = [self._take(entry) for entry in before][-1]
        for entry in since:
            if isinstance(entry, journal.Interruption) and self.places is None:
                with suppress(Refusal):
                    again = self._take(entry)
                    told += again if isinstance(entry, journal.Pending) else []
        self._is_rewinding = False
        return told


_ONCE_DECIDED = journal.Left | journal.Disqualified | journal.Renamed | journal.Substituted
_ONCE_DECIDED |= journal.ItemRenamed | journal.ItemAdded
_SINCE_A_ROLL = journal.Chose | journal.Decided | journal.Order

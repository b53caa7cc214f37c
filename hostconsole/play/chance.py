"""The verbs of chance: roll, pick, shuffle and roll-off. `key` names the line that announces each."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TypeVar

from hostconsole.engine import journal
from hostconsole.engine.events import Phrase, phrase
from hostconsole.engine.identity import Option, Places, Score, Seat, Word
from hostconsole.engine.requests import Dice, Pick, Shuffle
from hostconsole.engine.rules import CutShort, Script
from hostconsole.play.refereeing import Refereeing, Who

OptionT = TypeVar("OptionT", bound=Option)

FIRST_AND_SECOND, SECOND, SURVIVAL = Word("first-and-second"), Word("second"), Word("survival")


class Chance(Refereeing):
    def roll(self, key: str, seat: Seat | None, *sides: int, **fields: object) -> Script[tuple[int, ...]]:
        """One player's dice, or with None the table's."""
        return (
            yield from self.roll_together(
                key, [(seat, each) for each in sides], (), (), player=seat, **fields
            )
        )

    def roll_together(
        self,
        key: str,
        dice: Sequence[tuple[Seat | None, int]],
        bonuses: Sequence[int] = (),
        called_off_by: Sequence[Seat] = (),
        **fields: object,
    ) -> Script[tuple[int, ...]]:
        """Returns the faces, or none if a leaver has called them off. The bonuses are for the host to see."""
        self.say(key, **fields)
        rollers, sides = zip(*dice, strict=True)
        faces = yield Dice(
            Phrase(key, fields), rollers, sides, tuple(bonuses), called_off_by=tuple(called_off_by)
        )
        return faces or ()

    def roll_each(self, key: str, seats: Sequence[Seat], sides: int) -> Script[dict[Seat, int]]:
        seats = tuple(seats)
        faces = yield from self.roll_together(key, [(seat, sides) for seat in seats], players=seats)
        return dict(zip(seats, faces, strict=True))

    def roll_in_private(self, name: str, seats: Sequence[Seat], sides: int) -> Script[dict[Seat, int]]:
        seats = tuple(seats)
        faces = yield Dice(phrase("in_private"), seats, (sides,) * len(seats), private_key=name)
        return dict(zip(seats, faces, strict=True))

    def pick(self, key: str, options: Sequence[OptionT], **fields: object) -> Script[OptionT]:
        picked = yield from self._pick(Phrase(key, fields), lambda: options)
        assert picked is not None
        return picked

    def pick_player(self, key: str, among: Who | None = None, **fields: object) -> Script[Seat]:
        """By default among all the living. With nobody to pick, the round is over."""
        if (picked := (yield from self.pick_anyone(key, among, **fields))) is None:
            raise CutShort
        return picked

    def pick_anyone(self, key: str, among: Who | None = None, **fields: object) -> Script[Seat | None]:
        """None if there is nobody to pick."""
        who = self.living if among is None else among
        return (yield from self._pick(Phrase(key, fields), lambda: self.faces(self.present(who))))

    def shuffle(self, key: str, among: Who | None = None, **fields: object) -> Script[list[Seat]]:
        who = self.living if among is None else among
        yield from self.catch_up()
        if len(self.present(who)) > 1:
            self.say(key, **fields)
        while len(seats := self.faces(self.present(who))) > 1:
            if order := (yield Shuffle(Phrase(key, fields), seats)):
                return [Seat(seat) for seat in order]
            yield from self.catch_up()
        return self.present(who)

    def shuffle_in_private(self, name: str, among: Sequence[Seat]) -> Script[list[Seat]]:
        order: list[Seat] | None = yield Shuffle(phrase("in_private"), tuple(among), name)
        while order is None:
            yield from self.catch_up()
            order = yield Shuffle(phrase("in_private"), tuple(self.present(among)), name)
        return order

    def roll_off(
        self, players: Sequence[Seat], places: int, prize: Word = SURVIVAL, *, ranked: bool = False
    ) -> Script[list[Seat]]:
        """Who takes the places, best first. A tie is rolled again only if it decides something."""
        winners: list[Seat] = []
        level, rolled = [list(players)], False
        while level and (free := places - len(winners)):
            group = [seat for seat in level.pop(0) if seat not in self.table.gone]
            if len(group) <= (1 if ranked else free):
                winners += group
            else:
                level[:0], rolled = (yield from self._rank_by_dice(group, prize, again=rolled)), True
        return winners

    def last_of(self, players: Sequence[Seat], prize: Word = SURVIVAL) -> Script[Seat | None]:
        """The lowest in a roll-off, whom a leaver's lower die does not save. None if they have all left."""
        level, rolled = [list(players)], False
        while level:
            if len(group := self.present(level.pop())) == 1:
                return group[0]
            if group:
                level += yield from self._rank_by_dice(group, prize, again=rolled)
                rolled = True
        return None

    def lowest(self, groups: Sequence[Sequence[Seat]], count: int) -> Script[list[Seat]]:
        """So many from the bottom of ranked groups. Those who straddle the cut roll off to stay in."""
        losers: list[Seat] = []
        for group in reversed(groups):
            if (owed := count - len(losers)) <= 0:
                break
            safe = (yield from self.roll_off(group, len(group) - owed)) if len(group) > owed else []
            losers += [seat for seat in group if seat not in safe]
        return sorted(losers)

    def fill_places(self, *, by_roll_off: bool) -> Script[Places]:
        if by_roll_off:
            self.podium = [list(self.living)]
        yield from self._see_leavers_off()
        placed: list[Seat] = []
        while True:
            # Asked afresh each time, since anyone may leave during a roll-off.
            contenders = self.podium if by_roll_off else self.contenders()
            groups = [[seat for seat in group if seat not in self.table.gone] for group in contenders]
            placed = [seat for seat in placed if any(seat in group for group in groups)]
            unplaced = ([seat for seat in group if seat not in placed] for group in groups)
            candidates = next(filter(None, unplaced), None)
            if len(placed) == 2 or candidates is None:
                return Places(tuple(placed[:1]), next(iter(placed[1:]), None))
            prize = SECOND if placed else FIRST_AND_SECOND
            placed += yield from self.roll_off(candidates, 2 - len(placed), prize, ranked=True)

    def take_change(self, change: journal.Pending) -> Script[None]:
        if not isinstance(change, journal.RollOffHeld):
            yield from super().take_change(change)
            return
        players = list(map(Seat, change.seats))
        for winner in (yield from self.roll_off(players, 1, Word("by-ruling"))):
            self.say("roll_off_won", player=winner)

    def _rank_by_dice(self, players: list[Seat], prize: Word, *, again: bool) -> Script[list[list[Seat]]]:
        """The players grouped by what they rolled, highest first."""
        if again:
            self.say("roll_off_tied", players=tuple(players))
        else:
            self.say("roll_off_opens", prize=prize, players=tuple(players))
        faces = yield Dice(phrase("roll_off", prize=prize), tuple(players), (100,) * len(players))
        rolls = sorted(zip(players, faces, strict=True), key=lambda roll: roll[1], reverse=True)
        self.say("roll_off_fell", rolls=tuple(Score(*roll) for roll in rolls))
        yield from self._see_leavers_off()
        return [[seat for seat, _ in tied] for _, tied in groupby(rolls, key=lambda roll: roll[1])]

    def _see_leavers_off(self) -> Script[None]:
        """So that their dice are ignored. Any other change can wait until the roll-off is over."""
        pending = self.table.pending
        for change in [each for each in pending if isinstance(each, journal.Left | journal.Disqualified)]:
            pending.remove(change)
            yield from self.take_change(change)

    def _pick(self, line: Phrase, options: Callable[[], Sequence[OptionT]]) -> Script[OptionT | None]:
        yield from self.catch_up()
        if len(options()) > 1:
            self.say(line.key, **line.fields)
        while len(among := tuple(options())) > 1:
            picked: OptionT | None = yield Pick(line, among)
            if picked is not None:
                return picked
            yield from self.resume_picking()
        return next(iter(among), None)

    def resume_picking(self) -> Script[None]:
        """After an interruption, and before the pick is called for again."""
        yield from self.catch_up()

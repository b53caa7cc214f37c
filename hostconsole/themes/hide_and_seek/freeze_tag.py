from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from hostconsole.engine.events import Caption, RoomEvent
from hostconsole.engine.identity import Seat, Word
from hostconsole.engine.requests import Decision
from hostconsole.engine.rules import HouseRule, Script
from hostconsole.themes.hide_and_seek.modification import Modification

ROUNDS_TO_EARN = 5
COST = 2
DECLINE = Word("decline")
# With up to this many spots, the seeker rarely has more lives than a rescue costs by the time one is earned.
FEW_SPOTS = 7


class FreezeTagOpens(RoomEvent, frozen=True):
    joins = True


class RescueOffered(RoomEvent, frozen=True):
    rescuers: tuple[Seat, ...]
    tagged: tuple[Seat, ...]


class Rescued(RoomEvent, frozen=True):
    rescuer: Seat
    hider: Seat


class RescueDeclined(RoomEvent, frozen=True):
    pass


class RescuePrompt(Caption, frozen=True):
    pass


class RescueCosts(Caption, frozen=True):
    cost: int


class RescueEndsTheGame(Caption, frozen=True):
    pass


class UnfoundBadge(Caption, frozen=True):
    rounds: int


class LongGameAdvice(Caption, frozen=True):
    pass


class FewSpotsAdvice(Caption, frozen=True):
    spots: int


class FreezeTag(Modification):
    """A hider who stays unfound for five rounds in a row can bring a tagged hider back."""

    key = "freeze-tag"
    announcement = FreezeTagOpens()
    house_rules = (HouseRule("rescue", ("can-win", "spares-last-life"), mod=key),)

    @cached_property
    def unfound(self) -> dict[Seat, int]:
        """For how many rounds in a row each hider has not been found."""
        return {}

    def after_search(self, found: Sequence[Seat], tagged: Sequence[Seat]) -> Iterable[RoomEvent]:
        self.unfound = {seat: self.unfound.get(seat, 0) + 1 for seat in self.game.hiders if seat not in found}
        return ()

    def end_round(self) -> Script[None]:
        game = self.game
        while (rescuers := self._rescuers()) and (tagged := self._tagged()):
            cost = min(COST, game.lives - (0 if self._can_win else 1))
            stakes = RescueEndsTheGame() if cost == game.lives else RescueCosts(cost)
            yield RescueOffered(rescuers, tagged)
            answer = yield Decision(RescuePrompt(), (*tagged, DECLINE), actors=rescuers, stakes=stakes)
            if answer is None:
                yield from game.catch_up()
                continue
            hider, rescuer = answer
            if hider == DECLINE:
                yield RescueDeclined()
                return
            del self.unfound[rescuer]
            game.table.bring_back(hider)
            yield Rescued(rescuer, hider)
            yield from game.lose_lives(cost)

    def badges(self) -> Mapping[Seat, Caption]:
        return {seat: UnfoundBadge(self.unfound.get(seat, 0)) for seat in self.game.hiders}

    def advice(self) -> Iterator[Caption]:
        yield LongGameAdvice()
        if self._can_win and len(self.game.spots) <= FEW_SPOTS:
            yield FewSpotsAdvice(len(self.game.spots))

    @property
    def _can_win(self) -> bool:
        return self.game.house["rescue"] == "can-win"

    def _rescuers(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.game.hiders if self.unfound.get(seat, 0) >= ROUNDS_TO_EARN)

    def _tagged(self) -> tuple[Seat, ...]:
        table = self.game.table
        return tuple(sorted(table.out_in.keys() - table.gone))

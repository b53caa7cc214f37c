"""The Bridge, by Paradise."""

from hostconsole.engine.identity import Seat, Word
from hostconsole.engine.rules import Script
from hostconsole.play.asking import one_of
from hostconsole.play.house_rules import Amount
from hostconsole.play.theme import Theme

STEP, LEAP = Word("step"), Word("leap")
BREAK, NO_BREAK = Word("break"), Word("no break")


class TheBridge(Theme):
    """Players step or leap towards the last plank, and battle the bridge when it breaks."""

    has_final = False
    house_rules = (Amount("planks", 8, 2, 30), Amount("bonus", 5, 0, 50))

    def prepare(self) -> None:
        self.last = self.amount("planks")
        self.plank = self.stat("plank", 0, high=self.last, full=self.last)
        self.falls = 0
        self.fallen: dict[Seat, Word] = {}
        """This round's, each with the move that they fell on."""

    def round(self) -> Script[None]:
        self.fallen = {}
        self.say("round_begins", round=self.table.round)
        self.post_pl()
        yield from self.take_turns("whose_turn", self._turn)

        fallen = sorted(self.fallen.keys() - self.table.gone)
        if fallen and not self.living:
            back = [seat for seat in fallen if self.fallen[seat] == STEP] or fallen
            for seat in back:
                self.table.bring_back(seat)
            self.say("climb_back", players=tuple(back))
        if len(self.living) == 1:
            self.finish(self.living, fallen, *reversed(self.table.out_order))
        if across := tuple(seat for seat in self.living if self.plank[seat] == self.last):
            self.say("across", players=across)
            self.finish(*self.ranked(self.living, self.plank.__getitem__))

    def decided(self) -> bool:
        """A round is played out, however few are left in it."""
        return bool(self.podium) or (self.in_final is None and len(self.living) < 2)

    def _turn(self, seat: Seat) -> Script[None]:
        moves = lambda: one_of("move", STEP, *[LEAP] * (self.plank[seat] < self.last - 1))  # noqa: E731
        if (move := (yield from self.turn("step_or_leap", seat, moves))) is None:
            return
        self.plank[seat] = min(self.last, self.plank[seat] + (1 if move == STEP else 2))
        self.say(f"{move}s", player=seat, plank=self.plank[seat])
        with self.uninterrupted():
            if move == STEP and (yield from self.pick("does_it_break", (BREAK, NO_BREAK))) == NO_BREAK:
                self.say("it_holds")
                return
        if move == STEP:
            self.say("it_breaks", player=seat)
        sides = 100 + (self.amount("bonus") * self.falls if move == STEP else 0)
        if not (yield from self.battle(seat, None, (sides, 100))).is_won:
            self.falls += 1
            self.fallen[seat] = move
            self.eliminate(seat, key="falls")

"""Hot Potato, by InsertCheeseHere."""

from hostconsole.engine.rules import Script
from hostconsole.play.house_rules import Amount
from hostconsole.play.theme import Theme


class HotPotato(Theme):
    """The holder battles to pass the potato on. Whoever has it when the fuse runs out is out."""

    has_final = False
    house_rules = (Amount("fuse", 3, 1, 999),)

    def prepare(self) -> None:
        self.has_potato = self.mark("potato")
        self.fuse = self.counter("fuse", self.amount("fuse"), 1, 999)

    def round(self) -> Script[None]:
        self.has_potato.clear()
        self.fuse.value = self.amount("fuse")
        holder = yield from self.pick_player("who_holds", round=self.table.round)
        self.has_potato[holder] = True
        self.post_pl()
        while self.fuse.value:
            if (other := (yield from self.turn("pass_it_on", holder, self.player))) is None:
                return
            self.call(holder, other, "tosses")
            if (yield from self.battle(holder, other, (100, 125))).is_won:
                self.has_potato[other], holder = self.has_potato.pop(holder), other
            self.fuse.value -= 1
            self.say("holds" if self.fuse.value else "explodes", player=holder, attempts=self.fuse.value)
        self.has_potato.clear()
        self.eliminate(holder)

"""The Balance, by Andrew Nick."""

from hostconsole.engine.identity import Seat, Word
from hostconsole.engine.rules import Script
from hostconsole.play.asking import one_of
from hostconsole.play.modification import Trait
from hostconsole.play.theme import Theme

LEFT, RIGHT = Word("left"), Word("right")


class TheBalance(Theme):
    """Everyone takes a side, and the fuller side loses players."""

    traits = frozenset({Trait.EVEN_BATTLES})

    def round(self) -> Script[None]:
        table = self.table
        table.teams = yield from self.ask("left_or_right", one_of("side", LEFT, RIGHT), round=table.round)
        table.team_names = [LEFT, RIGHT]
        self.post_pl()
        fell: tuple[int, ...] = ()
        while not fell:
            yield from self._break_the_tie()
            side = max(table.team_names, key=lambda side: len(table.members(side)))
            die = [(None, len(table.members(side)))]
            fell = yield from self.roll_together("tips", die, called_off_by=self.living, side=side)
        with self.uninterrupted():
            yield from self._tip(side, *fell)

    def between_rounds(self) -> Script[None]:
        self.table.team_names, self.table.teams = [], {}
        yield from super().between_rounds()

    def _break_the_tie(self) -> Script[None]:
        while (attacker := (yield from self.pick_anyone("level", self._tiebreakers))) is not None:
            target = yield from self.turn("name_a_target", attacker, lambda: self.player(self._tiebreakers()))
            if target is not None:
                yield from self.fight(attacker, target)

    def _tiebreakers(self) -> list[Seat]:
        """Everyone, for as long as the sides are level."""
        return self.living if len(self.table.members(LEFT)) == len(self.table.members(RIGHT)) else []

    def _tip(self, side: str, count: int) -> Script[None]:
        heavy = self.table.members(side)
        light = [seat for seat in self.living if seat not in heavy]
        if count == len(heavy) and light[1:]:
            self.say("whole_side_falls", side=side)
            self.eliminate(*heavy)
            return
        order = yield from self.shuffle("some_fall", heavy, count=count, of=len(heavy))
        if not light and count >= len(heavy) - 1:
            self.finish(order)
        if count == len(heavy):
            self.eliminate(*heavy)
            self.finish(light, order)
        staying = yield from self.roll_off(order, len(heavy) - count)
        self.eliminate(*(seat for seat in heavy if seat not in staying))

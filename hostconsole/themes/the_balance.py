"""The Balance, by Andrew Nick."""

from hostconsole.engine.identity import Word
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
        while self._is_level():
            attacker = yield from self.pick_player("level")
            target = (
                (yield from self.turn("name_a_target", attacker, self.player)) if self._is_level() else None
            )
            if target is not None and self._is_level():
                yield from self.fight(attacker, target)
            yield from self.catch_up()
        with self.uninterrupted():
            yield from self._tip(max(table.team_names, key=lambda side: len(table.members(side))))

    def between_rounds(self) -> Script[None]:
        self.table.team_names, self.table.teams = [], {}
        yield from super().between_rounds()

    def _is_level(self) -> bool:
        return len(self.table.members(LEFT)) == len(self.table.members(RIGHT))

    def _tip(self, side: str) -> Script[None]:
        heavy = self.table.members(side)
        light = [seat for seat in self.living if seat not in heavy]
        (count,) = yield from self.roll("tips", None, len(heavy), side=side)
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

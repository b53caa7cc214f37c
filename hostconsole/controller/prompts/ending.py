"""When a game is over, or cannot go on."""

from collections.abc import Iterator
from functools import partial

from hostconsole.chat.transcript import Kind
from hostconsole.chat.wording import word
from hostconsole.controller.prompts.prompt import Prompt
from hostconsole.controller.view import Action, Note
from hostconsole.engine.refusal import Refusal


class OverPrompt(Prompt):
    def title(self) -> str:
        return self.sitting.record.summary.outcome

    def hint(self) -> str:
        kinds = {line.kind for line in self.sitting.transcript.waiting}
        if Kind.POINTS in kinds:
            return "The .addpoints line needs a rank: without one, give it to the staff. Send .win last."
        return "The last line ends the hosting." if Kind.CLOSING in kinds else ""

    def notes(self) -> Iterator[Note]:
        try:
            self.sitting.scribe.points()
        except Refusal as refusal:
            yield Note(f"No .addpoints line: {refusal}")

    def actions(self) -> Iterator[Action]:
        game, console = self.sitting.running, self.console
        if game.rules.roles():
            if game.abandoned:
                yield Action("Announce the roles", partial(self.moves.disclose, game.rules.unmasking()))
            yield Action(
                word(f"{game.rules.key}.recap"), lambda: self.moves.disclose(game.rules.recap(game.history()))
            )
        if not self.sitting.practice:
            yield Action("Same players again", partial(console.new_game, tuple(game.table.names)))
        yield Action("New game", console.new_game)


class ReadOnlyPrompt(Prompt):
    def title(self) -> str:
        return "This game can be read, but not played on"

    def hint(self) -> str:
        return f"{self.sitting.read_only} Its log stands as it was announced, and can be exported."

    def actions(self) -> Iterator[Action]:
        yield Action("New game", self.console.new_game)

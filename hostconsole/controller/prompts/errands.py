"""The host's own questions, asked in the entry field so that no dialog interrupts the game."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from hostconsole.chat.reading.doubt import Doubt
from hostconsole.chat.reading.items import Item
from hostconsole.chat.reading.matcher import Matcher
from hostconsole.chat.reading.signups import bare_name
from hostconsole.controller import preferences
from hostconsole.controller.prompts.prompt import Prompt, doubt_note
from hostconsole.controller.prompts.signups import read_new_spots
from hostconsole.controller.view import Action, Note, Reading, Tone
from hostconsole.engine.identity import Seat, Spot
from hostconsole.engine.names import tidy, user_id
from hostconsole.engine.refusal import Refusal

if TYPE_CHECKING:
    from hostconsole.controller.console import Console


class _Errand(Prompt):
    def __init__(self, console: "Console", title: str, hint: str = "") -> None:
        super().__init__(console)
        self._title, self._hint = title, hint

    def title(self) -> str:
        return self._title

    def hint(self) -> str:
        return self._hint

    def actions(self) -> Iterator[Action]:
        yield Action("Cancel", partial(self.console.ask, None))

    def is_current(self) -> bool:
        # Before the start a player is only a place in the list, which a new sign-up can shift.
        return super().is_current() and (
            bool(self.sitting.game) or self.sitting.record.cursor == self._record.cursor
        )

    def one_line(self, items: Sequence[Item]) -> str:
        if len(items) > 1:
            raise Refusal("That is several lines, and this takes one name.")
        said = items[0].said
        if items[0].is_surely_chat or (said and user_id(said.sender) in map(user_id, _players(self.console))):
            raise Refusal("That is chat, and this takes one name. Cancel to go back to the game.")
        return items[0].text

    def finish(self, command: Callable[[], object]) -> None:
        command()
        if self.console.errand is self:
            self.console.ask(None)


class _Which(_Errand):
    placeholder = "Type a name, or click one"

    def __init__(
        self, console: "Console", title: str, among: Matcher[int], then: Callable[["Console", int], None]
    ) -> None:
        super().__init__(console, title)
        self._among, self._then = among, then

    def options(self) -> Iterator[Action]:
        return (Action(label, partial(self._take, number)) for number, label in self._among.labels.items())

    def read(self, items: Sequence[Item], pasted: bool) -> Reading:
        found = self._among.resolve(self.one_line(items))
        if isinstance(found, Doubt):
            return Reading((doubt_note(found, self._among.labels.__getitem__, self._take),))
        return Reading((Note(self._among.labels[found], Tone.GOOD),), partial(self._take, found))

    def _take(self, number: int) -> None:
        self.finish(partial(self._then, self.console, number))


class _Name(_Errand):
    placeholder = "Type the name"

    def __init__(
        self,
        console: "Console",
        title: str,
        then: Callable[[str], None],
        clean: Callable[[str], str],
        hint: str = "",
    ) -> None:
        super().__init__(console, title, hint)
        self._then, self._clean = then, clean

    def read(self, items: Sequence[Item], pasted: bool) -> Reading:
        name = self._clean(self.one_line(items))
        return Reading((Note(name[:200], Tone.GOOD),), partial(self.finish, partial(self._then, name)))


class _Spots(_Errand):
    placeholder = "Shed, Garage, Kitchen"

    def read(self, items: Sequence[Item], pasted: bool) -> Reading:
        reading = read_new_spots(self, items)
        return Reading(reading.notes, partial(self.finish, reading.commit) if reading.commit else None)


def remove_player(console: "Console", number: int | None = None) -> None:
    game = console.sitting.game
    if number is None:
        out = [*game.table.out_in, *game.table.leaving] if game else []
        _ask_who(console, "Who leaves?", remove_player, but=out)
    elif game:
        console.moves.remove(Seat(number))
    else:
        console.arranging.remove_player(number)


def rename_player(console: "Console", number: int | None = None) -> None:
    if number is None:
        _ask_who(console, "Who has a new name?", rename_player)
        return
    rename = partial(console.rename_player, number)
    console.ask(_Name(console, f"New name for {_players(console)[number]}", rename, bare_name))


def substitute_player(console: "Console", number: int | None = None) -> None:
    if number is None:
        _ask_who(console, "Who is replaced?", substitute_player)
    elif not console.sitting.game:
        rename_player(console, number)
    else:
        title = f"Who takes over from {_players(console)[number]}?"
        then = partial(console.moves.substitute, Seat(number))
        console.ask(_Name(console, title, then, bare_name, "The seat keeps its role, state and history."))


def add_player(console: "Console") -> None:
    if (game := console.sitting.game) is None:
        console.ask(None)
        return
    if not game.table.doors_open:
        raise Refusal("Players can join only until round 1's choices close.")
    hint = "The roles are then dealt again." if game.rules.roles() else ""
    console.ask(_Name(console, "Who joins?", console.moves.add_player, bare_name, hint))


def add_spots(console: "Console") -> None:
    if not (console.view.spots and console.view.spots.can_add):
        raise Refusal("Spots cannot be added to this game now.")
    console.ask(_Spots(console, "Which spots?", "Type one, or paste a list or an old PL line."))


def rename_spot(console: "Console", number: int | None = None) -> None:
    if console.view.spots is None:
        raise Refusal("This game has no spots.")
    spots = [row.name for row in console.view.spots.rows]
    if number is None:
        console.ask(_Which(console, "Which spot?", Matcher(dict(enumerate(spots)), "spot"), rename_spot))
        return

    def rename(name: str) -> None:
        if console.sitting.game:
            console.moves.rename_spot(Spot(number), name)
        else:
            console.arranging.rename_spot(number, name)

    console.ask(_Name(console, f"New name for {spots[number]}", rename, tidy))


def save_spot_set(console: "Console") -> None:
    console.ask(_Name(console, "Save these spots as", partial(preferences.save_spot_set, console), tidy))


def _players(console: "Console") -> Sequence[str]:
    return console.sitting.record.summary.players


def _ask_who(
    console: "Console", title: str, then: Callable[["Console", int], None], but: Sequence[int] = ()
) -> None:
    names = {number: name for number, name in enumerate(_players(console)) if number not in but}
    if not names:
        raise Refusal("There are no players yet.")
    console.ask(_Which(console, title, Matcher(names, "player", users=True), then))

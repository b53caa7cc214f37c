"""What the live link hears, put through the same prompts and readers as a paste."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hostconsole.chat.reading.items import Item, Said, split_items
from hostconsole.controller import prompts
from hostconsole.controller.prompts.chance import DicePrompt, PickPrompt
from hostconsole.controller.prompts.choices import ChoicesPrompt
from hostconsole.controller.prompts.pms import read_as_late, read_choices
from hostconsole.controller.prompts.signups import SignupsPrompt
from hostconsole.controller.view import Action, Command, Note, Tone
from hostconsole.engine.events import ChoiceConfirmed
from hostconsole.engine.identity import Seat
from hostconsole.engine.names import user_id
from hostconsole.engine.refusal import Refusal
from hostconsole.engine.requests import Choices
from hostconsole.link import news
from hostconsole.link.pairing import Pairing, Verdict

if TYPE_CHECKING:
    from hostconsole.controller.console import Console

_MOST_QUESTIONS = 30


class Listener:
    def __init__(self, console: "Console") -> None:
        self._console = console
        self._pairing = Pairing(console.settings.host, console.settings.bot)
        self._request: object = None
        self._moment: object = None
        self._questions: dict[object, Note] = {}
        """What the host must settle, by whom or what it is about."""

    def notes(self) -> Iterator[Note]:
        self._keep_up()
        return iter(self._questions.values())

    def chat(self, chat: news.Chat) -> None:
        self._keep_up()
        prompt = prompts.for_game(self._console)
        if isinstance(prompt, SignupsPrompt):
            is_bots_pl = (
                user_id(chat.sender) == user_id(self._console.settings.bot) and "PL:" in chat.text[:6]
            )
            if chat.text.startswith("/me ") or is_bots_pl:
                reading = prompt.read([_item(chat.sender, chat.text, chat.rank)], True)
                if reading.commit:
                    reading.commit()
        else:
            expected = prompt.expected() if isinstance(prompt, DicePrompt | PickPrompt) else []
            self._pairing.hear(chat, expected, monotonic())

    def box(self, box: news.Box) -> None:
        self._keep_up()
        verdict = self._pairing.judge(box, monotonic())
        prompt = prompts.for_game(self._console)
        if verdict is Verdict.NOT_OURS or not isinstance(prompt, DicePrompt | PickPrompt):
            return
        commit = prompt.read(split_items(box.text), True, is_new=True).commit
        if commit and verdict is Verdict.OURS:
            commit()
            return
        why = (
            "Somebody else rolled at the same moment. Is this one yours?"
            if commit
            else "This came out of turn:"
        )
        shown = box.text.partition("\n")[0][:200]
        self._ask(
            object(), Note(f"{why} {shown}", Tone.PROBLEM, (Action("Use it", partial(self._use, box)),))
        )

    def _use(self, box: news.Box) -> None:
        """Read afresh, as other dice may have been entered since it came."""
        prompt = prompts.for_game(self._console)
        assert isinstance(prompt, DicePrompt | PickPrompt), (
            "Questions about a result lapse with their request."
        )
        reading = prompt.read(split_items(box.text), True, is_new=True)
        if reading.commit is None:
            raise Refusal(reading.notes[0].text)
        reading.commit()

    def pm(self, pm: news.Pm) -> None:
        self._keep_up()
        console, game = self._console, self._console.sitting.game
        if game is None or game.places is not None or pm.text.startswith("/"):
            return
        seat = next(
            (seat for seat in game.table.living if user_id(game.table.names[seat]) == user_id(pm.sender)),
            None,
        )
        if seat is None:
            return
        items, prompt = [_item(pm.sender, pm.text, private=True)], prompts.for_game(console)
        if isinstance(prompt, ChoicesPrompt):
            self._choice(prompt, seat, items)
        elif (late := read_as_late(prompt, items, True)) and late.commit:
            late.commit()
            self._ask(seat, late.notes[0])

    def _choice(self, prompt: ChoicesPrompt, seat: Seat, items: list[Item]) -> None:
        console = self._console
        found = read_choices(console, items, True, is_new=True)
        for doubt in found.doubts:
            if not (doubt.small_talk and seat in prompt.game.table.choices):
                self._ask(seat, prompt.unclear_note(doubt, found))
        if not found.choices:
            return
        record = partial(console.moves.choose, found.choices, found.marks)
        if prompt.is_unannounced:
            self._ask(seat, prompt.early_note(found.choices, record))
            return
        record()
        self._questions.pop(seat, None)
        if console.settings.confirm_choices:
            console.outbox.whisper(ChoiceConfirmed(seat, found.choices[seat]))

    def _ask(self, about: object, note: Note) -> None:
        def settle(command: Command) -> None:
            command()
            self._questions.pop(about, None)

        def settling(note: Note) -> Note:
            actions = (*note.actions, Action("Dismiss", lambda: None))
            return replace(
                note, actions=tuple(Action(it.label, partial(settle, it.command)) for it in actions)
            )

        if about in self._questions or len(self._questions) < _MOST_QUESTIONS:
            self._questions[about] = replace(settling(note), veiled=note.veiled and settling(note.veiled))

    def _keep_up(self) -> None:
        """Requests and questions lapse when the game moves on, or back."""
        sitting = self._console.sitting
        game = sitting.game
        if (request := game and game.request) is not self._request:
            self._request = request
            self._pairing.disown()
            self._questions = {
                about: note for about, note in self._questions.items() if isinstance(about, Seat)
            }
        if (moment := (sitting, game and (game.table.round, isinstance(request, Choices)))) != self._moment:
            self._moment, self._questions = moment, {}


def _item(sender: str, text: str, rank: str = "", *, private: bool = False) -> Item:
    """Stamped as the browser would, so that the same PM is known if it is pasted later."""
    return Item(f"{sender}: {text}", f"{datetime.now():%H:%M}", Said(sender, text.strip(), rank, private))

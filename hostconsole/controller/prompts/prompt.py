from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from hostconsole.chat.plain import as_read
from hostconsole.chat.reading.doubt import Doubt
from hostconsole.chat.reading.items import Item, split_items
from hostconsole.chat.reading.matcher import Matcher
from hostconsole.chat.transcript import STORY_KINDS
from hostconsole.controller.view import Action, Note, Reading, Tone
from hostconsole.engine.events import RoomEvent
from hostconsole.engine.identity import Option, Seat
from hostconsole.engine.journal import Entry

if TYPE_CHECKING:
    from hostconsole.controller.console import Console

T = TypeVar("T")
RequestT = TypeVar("RequestT")
OptionT = TypeVar("OptionT", bound=Option)

MOST_OFFERS = 6


class Prompt(ABC):
    """Says what is needed now, and reads the entry field as that."""

    placeholder = ""
    takes_secrets = False

    def __init__(self, console: "Console") -> None:
        self.console, self.sitting, self.moves = console, console.sitting, console.moves
        self._record = self.sitting.record

    @abstractmethod
    def title(self) -> str: ...

    def hint(self) -> str:
        return ""

    def notes(self) -> Iterable[Note]:
        return ()

    def options(self) -> Iterable[Action]:
        """Answers that take one click."""
        return ()

    def actions(self) -> Iterable[Action]:
        return ()

    def primary(self) -> Action | None:
        return None

    def read(self, items: Sequence[Item], pasted: bool) -> Reading:
        return Reading((Note("The console is not waiting for any text.", Tone.PROBLEM),))

    def read_text(self, text: str, pasted: bool) -> Reading:
        items = split_items(text)
        pasted = pasted or any(item.is_surely_chat for item in items)
        return self.read(items, pasted) if items else Reading()

    def is_current(self) -> bool:
        """Whether an errand still makes sense. It does not once its game has started, ended or gone."""
        return (
            self.sitting is self.console.sitting
            and self.sitting.record.summary.status == self._record.summary.status
        )


class RequestPrompt(Prompt, Generic[RequestT]):
    """For a request of the game's."""

    def __init__(self, console: "Console", request: RequestT) -> None:
        super().__init__(console)
        self.request, self.game = request, self.sitting.running
        self.narrator = self.sitting.scribe.narrator

    def matcher(self, options: Iterable[OptionT], noun: str = "option") -> Matcher[OptionT]:
        labels = {option: self.narrator.label(option) for option in options}
        return Matcher(labels, noun, users=any(isinstance(option, Seat) for option in labels))

    def reopening(self) -> list[Action]:
        return [Action("Reopen choices", self.moves.reopen)] if self.moves.steps_since_closing() else []

    def outcome(self, entry: Entry, *, tells_secrets: bool = False) -> Note | None:
        """What the room would be told first. Veiled, it stops short of what the roles decide."""
        game, events = self.sitting.rehearse([entry])
        scribe = self.sitting.scribe
        story = [as_read(line.text) for line in scribe.story(events) if line.kind in STORY_KINDS]
        if not story:
            return None
        text = story[0] if game.places is None else " ".join(story) + " This ends the game."
        first = next(event for event in events if isinstance(event, RoomEvent))
        return Note(
            text,
            Tone.GOOD,
            veiled=Note(as_read(self.narrator.say(first)), Tone.GOOD) if tells_secrets else None,
        )


def doubt_note(
    doubt: Doubt[T], label: Callable[[T], str], take: Callable[[T], object], tone: Tone = Tone.PROBLEM
) -> Note:
    offers = tuple(Action(label(offer), partial(take, offer)) for offer in doubt.offers[:MOST_OFFERS])
    return Note(doubt.message, tone, offers, Note(doubt.unquoted, tone, offers) if doubt.unquoted else None)

"""Events into lines. It is given names and events, and can reach nothing else of the game."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from hostconsole.chat import limits
from hostconsole.chat.plain import plain, seal
from hostconsole.chat.template import fill
from hostconsole.chat.transcript import Kind, Line
from hostconsole.chat.wording import template_for, word
from hostconsole.engine.events import Caption, Event, PlayerEvent, RoomEvent, RoundBegins
from hostconsole.engine.identity import Pair, Seat, Spot, Word


class Narrator:
    def __init__(self, names: Sequence[str], spots: Sequence[str], own_wording: Mapping[str, str]) -> None:
        self._names, self._spots, self._own_wording = names, spots, own_wording

    def narrate(self, events: Iterable[Event], round_number: int) -> list[Line]:
        lines: list[Line] = []
        for event in events:
            if isinstance(event, RoundBegins):
                round_number = event.number
                continue
            text = self.say(event)
            if isinstance(event, PlayerEvent):
                lines.append(
                    Line(text, round_number, kind=Kind.PM, seat=int(event.player), topic=event.topic)
                )
            elif not isinstance(event, RoomEvent):
                lines.append(Line(text, round_number, kind=Kind.RECORD))
            else:
                kind = Kind.REVEAL if event.reveals else Kind.STORY
                if event.joins and lines and lines[-1].kind in (Kind.STORY, Kind.REVEAL):
                    before = lines.pop()
                    text, kind = f"{before.text} {text}", kind if event.reveals else before.kind
                lines.append(Line(text, round_number, kind=kind))
        return [replace(line, text=text) for line in lines for text in limits.fit(line.text)]

    def say(self, event: Event) -> str:
        return seal(fill(template_for(event, self._own_wording), event, self.spell))

    def spell(self, value: object) -> str:
        """For a chat line that will be sealed."""
        return self._spell(value, plain)

    def caption(self, caption: Caption) -> str:
        return fill(template_for(caption, {}), caption, self.label)

    def label(self, value: object) -> str:
        """For the window."""
        return self._spell(value, str)

    def _spell(self, value: object, guard: Callable[[str], str]) -> str:
        match value:
            case Seat():
                return guard(self._names[value])
            case Spot():
                return guard(self._spots[value])
            case Word():
                return word(value)
            case str():
                return guard(value)
            case Pair(seat, Seat() | Spot() | Word() as choice):
                return f"{self._spell(seat, guard)} → {self._spell(choice, guard)}"
            case Pair(seat, roll):
                return f"{self._spell(seat, guard)} ({roll})"
            case tuple():
                return ", ".join(self._spell(item, guard) for item in value)
        return str(value)

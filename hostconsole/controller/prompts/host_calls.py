"""What the host settles without the chat: the deal, decisions, and when to reveal a secret."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from hostconsole.chat.reading.doubt import Doubt
from hostconsole.chat.reading.items import Item
from hostconsole.chat.wording import word
from hostconsole.controller.prompts.pms import read_as_late
from hostconsole.controller.prompts.prompt import Prompt, RequestPrompt, doubt_note
from hostconsole.controller.view import Action, Note, Reading, Tone
from hostconsole.engine import journal
from hostconsole.engine.identity import Option, Seat
from hostconsole.engine.requests import Deal, Decision

_MOST_PAIRS = 12


class DealPrompt(RequestPrompt[Deal]):
    takes_secrets = True
    placeholder = "Press Enter to deal in private"

    def title(self) -> str:
        return "Deal the roles"

    def hint(self) -> str:
        roles = ", then the ".join(map(word, self.request.roles))
        return f"Drawn them another way? Type the {roles}, with a comma between."

    def primary(self) -> Action:
        return Action("Deal", self.moves.deal)

    def read(self, items: Sequence[Item], pasted: bool) -> Reading:
        roles, matcher = self.request.roles, self.matcher(self.request.among, "player")
        text = ",".join(item.text for item in items[: len(roles) + 1])
        names = [name for name in re.split("[,;]" if re.search("[,;]", text) else " ", text) if name.strip()]
        if len(names) != len(roles):
            return Reading((Note(f"That takes {len(roles)} names, with a comma between.", Tone.PROBLEM),))
        seats = []
        for name in names:
            if isinstance(seat := matcher.resolve(name), Doubt):
                veiled = Note("A name was not understood. Show the secrets to see which.", Tone.PROBLEM)
                return Reading((Note(seat.message, Tone.PROBLEM, veiled=veiled),))
            seats.append(seat)
        self.sitting.rehearse([journal.Drawn(tuple(seats))])
        text = " · ".join(
            f"{word(role)}: {matcher.labels[seat]}" for role, seat in zip(roles, seats, strict=True)
        )
        note = Note(text, Tone.GOOD, veiled=Note("The names are understood.", Tone.GOOD))
        return Reading((note,), partial(self.moves.deal, seats))


class DecisionPrompt(RequestPrompt[Decision]):
    placeholder = "Type your decision"

    def title(self) -> str:
        return self.narrator.caption(self.request.prompt)

    def hint(self) -> str:
        hint = self.narrator.caption(self.request.stakes) if self.request.stakes else ""
        return hint + " To say who does it, type “… by …”." * (len(self.request.actors) > 1)

    def options(self) -> Iterator[Action]:
        """One click for each way to decide, with who acts where there is a choice of that."""
        actors, label = self.request.actors, self.narrator.label
        several = len(actors) > 1 and len(actors) * len(self.request.options) <= _MOST_PAIRS
        for option in self.request.options:
            if len(actors) > 1 and isinstance(option, Seat):
                for actor in actors if several else actors[:1]:
                    yield Action(
                        f"{label(option)}, by {label(actor)}", partial(self.moves.decide, option, actor)
                    )
            else:
                yield Action(label(option), partial(self._take, option))

    def actions(self) -> list[Action]:
        return self.reopening()

    def primary(self) -> Action | None:
        option = self.request.suggested
        return None if option is None else Action(self.narrator.label(option), partial(self._take, option))

    def read(self, items: Sequence[Item], pasted: bool) -> Reading:
        options, text, actor = self.matcher(self.request.options), items[0].text, self._first_actor
        if self.request.actors and not options.exact(text) and (by := re.fullmatch("(.+?),? by (.+)", text)):
            named = self.matcher(self.request.actors, "player who may do this").resolve(by[2])
            if isinstance(named, Doubt):
                return Reading((Note(named.message, Tone.PROBLEM),))
            text, actor = by[1], named
        option = options.resolve(text) if len(items) == 1 else Doubt[Option]("Give one answer at a time.")
        if isinstance(option, Doubt):
            note = doubt_note(option, self.narrator.label, lambda it: self.moves.decide(it, actor))
            return read_as_late(self, items, pasted) or Reading((note,))
        outcome = self.outcome(journal.Decided(option, actor))
        return Reading((outcome,) if outcome else (), partial(self.moves.decide, option, actor))

    @property
    def _first_actor(self) -> Seat | None:
        return self.request.actors[0] if self.request.actors else None

    def _take(self, option: Option) -> None:
        self.moves.decide(option, self._first_actor)


class RevealPrompt(Prompt):
    """Stands in for the next step, which could imply a secret that the room has yet to hear."""

    def title(self) -> str:
        return "The next line reveals a secret"

    def hint(self) -> str:
        return "Check what you entered against the chat. If it is right, send the line. If not, undo it."

"""Reads choices from typed lines (`acorn base`), PM windows, and PMs shown among room chat."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple
from zlib import crc32

from msgspec import Struct

from hostconsole.chat.reading.doubt import Doubt
from hostconsole.chat.reading.items import Item
from hostconsole.chat.reading.matcher import Matcher
from hostconsole.chat.reading.sentence import WAYS_TO_PASS, understand
from hostconsole.engine.identity import PASS, Option, Seat
from hostconsole.engine.names import quote, user_id

_SEPARATOR = re.compile(r"\s*(?:-+>|=>|→|\s[-–—]\s|[,=\t>])\s*")
_BETWEEN_PAIRS = re.compile(r"\s*[;|,]\s*")
_LIST_MARK = re.compile(r"^(?:\d{1,3}[.)]|[-*•])\s+")
# These bound the slow, forgiving kinds of reading, so that a huge paste is still read at once.
_MESSAGES_READ_CLOSELY = 6
_MOST_TYPED_LINES = 300
_MOST_DOUBTS = 100


class Choice(NamedTuple):
    seat: Seat
    option: Option


class Unclear(Struct, frozen=True):
    """A doubt about one player's choice, or about whose it is."""

    seat: Seat | None
    message: str
    offers: tuple[Choice, ...] = ()
    small_talk: bool = False
    already_used: Option | None = None


class ChoicesRead(Struct):
    choices: dict[Seat, Option] = {}
    doubts: list[Unclear] = []
    heard: dict[Seat, list[str]] = {}
    """Fingerprints of each player's new messages, by which they are known if pasted again."""

    @property
    def marks(self) -> list[str]:
        """The fingerprints behind the choices that were read."""
        return [mark for seat in self.choices for mark in self.heard[seat]]


class Past(NamedTuple):
    """What a paste may repeat."""

    used: Counter[str]
    """The fingerprints of the messages taken before."""
    typed: Mapping[int, int | str]
    """Last round's choices that came from no message."""


class _Message(NamedTuple):
    text: str
    fingerprint: str = ""
    stamp: str = ""


def option_matcher(labels: Mapping[Option, str], closed: Collection[Option] = ()) -> Matcher[Option]:
    if PASS not in labels:
        return Matcher(labels, "spot", closed=closed)
    return Matcher(labels, "player", users=True, closed=closed, aliases=dict.fromkeys(WAYS_TO_PASS, PASS))


class ChoiceReader:
    def __init__(
        self,
        players: Matcher[Seat],
        options: Matcher[Option],
        objection: Callable[[Seat, Option], str | None],
        host: str,
    ) -> None:
        self._players, self._options, self._objection = players, options, objection
        self._host = user_id(host)

    def read(
        self, items: Sequence[Item], past: Past | None = None, chosen: Mapping[Seat, Option] = {}
    ) -> ChoicesRead:
        """`past` is None for text that is surely new. `chosen` holds this round's choices so far."""
        result = ChoicesRead()
        for seat, messages in self._sort_by_player(items, past is not None, result.doubts).items():
            fresh = _fresh(messages, past.used if past else Counter())
            # If the host takes an old message for a new one after all, it has then been used once more.
            taken = fresh or messages[-1:]
            result.heard[seat] = [message.fingerprint for message in taken if message.fingerprint]
            meant = self._latest(fresh, chosen.get(seat))
            if meant is None:
                result.doubts.append(
                    self._nothing_new(seat, messages[: len(messages) - len(fresh)], messages)
                )
            elif isinstance(meant, Doubt):
                result.doubts.append(self._unclear(seat, meant))
            elif objection := self._objection(seat, meant):
                result.doubts.append(Unclear(seat, objection))
            elif (
                past and seat not in chosen and self._may_be_typed_before(meant, fresh, past.typed.get(seat))
            ):
                why = f"You entered {self._options.labels[meant]} by hand last round. Is this a new answer?"
                result.doubts.append(Unclear(seat, why, (Choice(seat, meant),), already_used=meant))
            else:
                result.choices[seat] = meant
        return result

    def _sort_by_player(
        self, items: Sequence[Item], pasted: bool, doubts: list[Unclear]
    ) -> dict[Seat, list[_Message]]:
        if private := [item for item in items if item.said and item.said.private]:
            items = private
        is_chat = any(item.is_surely_chat for item in items)
        has_speakers = any(item.said for item in items)
        messages: dict[Seat, list[_Message]] = defaultdict(list)
        strangers: dict[str, list[_Message]] = defaultdict(list)
        typed = 0
        for item in items:
            if said := item.said:
                sender = user_id(said.sender)
                message = _Message(said.text, _fingerprint(sender, item.stamp, said.text), item.stamp)
                if self._host and sender == self._host:
                    continue
                seats = self._players.by_id(sender)
                if not (seats or is_chat or pasted or said.sender in strangers):
                    seats = self._players.find(said.sender)
                (messages[seats[0]] if len(seats) == 1 else strangers[said.sender]).append(message)
            elif is_chat or (has_speakers and self._is_window_caption(item.text)):
                continue
            elif (typed := typed + 1) <= _MOST_TYPED_LINES:
                for pair in self._typed_pairs(item.text):
                    if isinstance(pair, Unclear):
                        doubts.append(pair)
                    else:
                        messages[pair[0]].append(_Message(pair[1]))
        if typed > _MOST_TYPED_LINES:
            doubts.insert(0, Unclear(None, f"Only the first {_MOST_TYPED_LINES} typed lines were read."))
        for name, theirs in list(strangers.items())[:_MOST_DOUBTS]:
            if theirs[-1].text and not (is_chat and messages and self._latest(theirs) is None):
                doubts.append(self._whose(name, theirs[-1].text))
        return messages

    def _is_window_caption(self, text: str) -> bool:
        return bool(self._players.by_id(text)) or text.startswith(("Challenge", "•")) or " joined" in text

    def _typed_pairs(self, line: str) -> list[tuple[Seat, str] | Unclear]:
        line = _LIST_MARK.sub("", line[:2000].strip())
        pieces = _BETWEEN_PAIRS.split(line)
        if 1 < len(pieces) <= len(self._players.labels):
            pairs = [self._typed_pair(piece) for piece in pieces if piece]
            if ";" in line or not any(isinstance(pair, Unclear) for pair in pairs):
                return pairs
        return [self._typed_pair(line)]

    def _typed_pair(self, line: str) -> tuple[Seat, str] | Unclear:
        players = self._players
        if whole := players.exact(line):
            return Unclear(whole[0], f"Add the {self._options.noun} after the name.")
        name, *choice = _SEPARATOR.split(line, maxsplit=1)
        parts = line.split()
        splits = [(" ".join(parts[:at]), " ".join(parts[at:])) for at in range(min(len(parts) - 1, 6), 0, -1)]
        if choice:
            splits.insert(0, (name, choice[0]))
        for find in (players.exact, players.find):
            owned = [(seats[0], rest) for start, rest in splits if len(seats := find(start)) == 1]
            meant = [(seat, understand(rest, self._options)) for seat, rest in owned]
            clear = {
                Choice(seat, it): None for seat, it in meant if it is not None and not isinstance(it, Doubt)
            }
            if len(clear) > 1 and not choice:
                return Unclear(None, f"{quote(line)} can be split in more than one way.", tuple(clear))
            if owned:
                return next((pair for pair, it in zip(owned, meant, strict=True) if it in clear), owned[0])
        if not splits:
            return Unclear(None, f"{quote(line)} needs a player and a {self._options.noun}.")
        return self._whose(*splits[0 if choice else -1])

    def _latest(
        self, messages: Sequence[_Message], chosen: Option | None = None
    ) -> Option | Doubt[Option] | None:
        """The last thing that was not small talk. It must be plainly meant if it changes a choice."""
        meanings = self._meanings(messages)
        text, meant = next(meanings, ("", None))
        if meant is None:
            return None
        wary = understand(text, self._options, warily=True)
        if not isinstance(wary, Doubt):
            return meant
        before = next((earlier for _, earlier in meanings if not isinstance(earlier, Doubt)), chosen)
        if before is None or before == meant:
            return meant
        return Doubt(wary.message, tuple(dict.fromkeys((*wary.offers, before))))

    def _meanings(self, messages: Sequence[_Message]) -> Iterator[tuple[str, Option | Doubt[Option]]]:
        """Newest first, without the small talk."""
        for age, message in enumerate(reversed(messages)):
            meant = understand(message.text, self._options, closely=age < _MESSAGES_READ_CLOSELY)
            if meant is not None:
                yield message.text, meant

    def _may_be_typed_before(self, meant: Option, fresh: Sequence[_Message], typed: object) -> bool:
        """A choice that the host typed left no fingerprint, so its PM cannot be told from a new one."""
        return meant == typed and len(list(islice(self._meanings(fresh), 2))) == 1

    def _nothing_new(self, seat: Seat, old: Sequence[_Message], messages: Sequence[_Message]) -> Unclear:
        meant = self._latest(old)
        if meant is None or isinstance(meant, Doubt):
            return Unclear(
                seat, f"{quote(messages[-1].text)} matches no {self._options.noun}.", small_talk=True
            )
        label = self._options.labels[meant]
        why = "was already used" if old[-1].stamp else "has been pasted before, and has no time to tell it by"
        offers = self._legal([Choice(seat, meant)])
        return Unclear(seat, f"The answer {quote(label)} {why}. Is it a new one?", offers, already_used=meant)

    def _unclear(self, seat: Seat, doubt: Doubt[Option]) -> Unclear:
        return Unclear(seat, doubt.message, self._legal([Choice(seat, option) for option in doubt.offers]))

    def _whose(self, name: str, text: str) -> Unclear:
        who = self._players.resolve(name)
        if not isinstance(who, Doubt):
            who = Doubt(f"{quote(name)} is not playing.", (who,))
        meant = understand(text, self._options)
        if meant is None or isinstance(meant, Doubt):
            return Unclear(None, who.message)
        return Unclear(None, who.message, self._legal([Choice(seat, meant) for seat in who.offers]))

    def _legal(self, choices: list[Choice]) -> tuple[Choice, ...]:
        return tuple(choice for choice in choices if self._objection(*choice) is None)


def _fingerprint(sender: str, stamp: str, text: str) -> str:
    """It is stored with the game and handed over with it, so it does not keep the player's words."""
    return f"pm: {crc32(f'{sender} {stamp} {text[:80]}'.encode()):08x}"


def _fresh(messages: list[_Message], used: Counter[str]) -> list[_Message]:
    """Those after the last one that has been taken before. A repeat beyond the count of those is new."""
    seen: Counter[str] = Counter()
    start = 0
    for place, message in enumerate(messages, 1):
        seen[message.fingerprint] += 1
        if seen[message.fingerprint] <= used[message.fingerprint]:
            start = place
    return messages[start:]

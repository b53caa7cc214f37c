"""The one matcher for names and spots: the id first, then a unique prefix or word. It never guesses."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Generic, TypeVar

from hostconsole.chat.plain import sayable
from hostconsole.chat.reading.doubt import Doubt, doubt_about
from hostconsole.engine.names import spot_id, tidy, user_id

T = TypeVar("T")

_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_NEAR_ENOUGH = 0.72
_LONGEST_TEXT = 200


def words(text: str) -> list[str]:
    """Lower case, without accents or punctuation."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)))
    return _WORD.findall(text.casefold().replace("'", "").replace("’", ""))


def _ends(spelling: str) -> tuple[str, str]:
    return f"{spelling[0]}-", f"-{spelling[-2:]}"


class Matcher(Generic[T]):
    def __init__(
        self,
        labels: Mapping[T, str],
        noun: str,
        *,
        users: bool = False,
        closed: Collection[T] = (),
        aliases: Mapping[str, T] = {},
    ) -> None:
        """A `closed` thing is found only when no open one is, so that a refusal can say what became of it."""
        self.labels, self.noun = labels, noun
        self._identify = user_id if users else spot_id
        self._closed = set(closed)
        self._ids: dict[str, list[T]] = defaultdict(list)
        self._spellings: dict[str, list[T]] = defaultdict(list)
        self._by_word: dict[str, list[T]] = defaultdict(list)
        self._tails_by_initial: dict[str, list[tuple[str, T]]] = defaultdict(list)
        self.last_words: set[str] = set()
        self.most_words = 2
        for thing, label in labels.items():
            parts = words(label) or words(sayable(label))
            self._ids[self._identify(label)].append(thing)
            for spelling in {"".join(parts), self._identify(label)} - {""}:
                self._spellings[spelling].append(thing)
            for part in set(parts):
                self._by_word[part].append(thing)
            for start, part in enumerate(parts):
                self._tails_by_initial[part[0]].append(("".join(parts[start:]), thing))
            self.last_words.update(parts[-1:])
            self.most_words = max(self.most_words, len(parts))
        for alias, thing in aliases.items():
            for index in (self._ids, self._spellings):
                if thing not in index[alias]:
                    index[alias].append(thing)

    def by_id(self, text: str) -> list[T]:
        return self.prefer_open(self._ids.get(self._identify(text), ()))

    def exact(self, text: str) -> list[T]:
        return self.by_id(text) or self.spelt("".join(words(text)))

    def spelt(self, spelling: str) -> list[T]:
        found = self._spellings.get(spelling)
        return self.prefer_open(found) if found else []

    def with_word(self, word: str) -> list[T]:
        return self._by_word.get(word, [])

    def with_prefix(self, prefix: str) -> list[T]:
        """Things in which some word, and what follows it, starts like this."""
        tails = self._tails_by_initial.get(prefix[:1], ())
        return list(dict.fromkeys(thing for tail, thing in tails if tail.startswith(prefix)))

    def find(self, text: str) -> list[T]:
        return self.exact(text) or self.prefer_open(self.with_prefix("".join(words(text))))

    def near(self, spelling: str) -> list[T]:
        """Likely misspellings. To be suggested, never taken."""
        from difflib import get_close_matches

        if len(spelling) < 3:
            return []
        # Comparing with everything would be too slow for a long paste, and slips rarely hit both ends.
        known = {other: things for end in _ends(spelling) for other, things in self._by_end[end].items()}
        alike = [other for other in known if abs(len(other) - len(spelling)) < 3]
        close = get_close_matches(spelling, alike, 3, _NEAR_ENOUGH) if alike else []
        return self.prefer_open(dict.fromkeys(thing for other in close for thing in known[other]))

    @cached_property
    def _by_end(self) -> dict[str, dict[str, list[T]]]:
        index: dict[str, dict[str, list[T]]] = defaultdict(dict)
        for spelling, things in (self._by_word | self._spellings).items():
            for end in _ends(spelling):
                index[end][spelling] = things
        return index

    @cached_property
    def beginnings(self) -> set[str]:
        """Every way in which a whole name starts."""
        return {spelling[: last + 1] for spelling in self._spellings for last in range(len(spelling))}

    def resolve(self, text: str) -> T | Doubt[T]:
        text = tidy(text[:_LONGEST_TEXT])
        found = self.find(text)
        if len(found) == 1:
            return found[0]
        if found:
            return self.ambiguous(text, found)
        return doubt_about(text, f"matches no {self.noun}.", tuple(self.near("".join(words(text)))))

    def ambiguous(self, text: str, found: list[T]) -> Doubt[T]:
        shown = " or ".join(self.labels[thing] for thing in found[:4]) + (" or others" if found[4:] else "")
        return doubt_about(text, f"could be {shown}.", tuple(found))

    def prefer_open(self, things: Iterable[T]) -> list[T]:
        things = list(things)
        return [thing for thing in things if thing not in self._closed] or things

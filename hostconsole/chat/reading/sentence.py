"""Finds the choice in what a player wrote: `attic`, `wait no, attic please`, but not `not the attic`."""

import re
from typing import Generic, NamedTuple, TypeVar

from hostconsole.chat.reading.doubt import Doubt
from hostconsole.chat.reading.matcher import Matcher, words
from hostconsole.engine.names import quote

T = TypeVar("T")

WAYS_TO_PASS = (
    *("pass", "passes", "passing", "skip", "skips", "skipping", "abstain", "idle"),
    *("noattack", "notattacking", "nobody", "noone", "none"),
)


def _vocabulary(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ATTACKING = _vocabulary("attack attacks attacking kill kills target shoot stab")
_DENYING = _vocabulary(
    "no not never nope nah dont doesnt wont cant isnt wouldnt except but avoid without anywhere anyone "
    "anything besides cancel nvm nevermind jk"
)
_WAVERING = _vocabulary("or idk maybe unless if either")
_ASKING = _vocabulary("is are was were did does who what where why which how")
_CHOOSING = _vocabulary("""
    actually attack attacking change changing choice choose go going hide hiding ill instead kill mean meant
    pick please pls plz rather search searching seek shoot spot stab switch switching take target try vote
    wait wanna want
""")
_REMARKING = _vocabulary("is was are were has had")
_WELL_WISHING = _vocabulary("gg gl glhf hf luck grats congrats rip")
# Words that never choose anything unless they are a whole name.
_FILLER = _vocabulary("""
    a actually again all am an and at be brb can change check choice choose cool do done for fun game gg gl
    glhf go goes going gonna good got guess haha have hello hey hf hi hide hides hiding hm hmm host i id ill
    im in inside instead into it its just k kk let lets like lmao lol look luck make me mean meant my nice
    now np of oh ok okay on one oops pick picks please pls plz ready round search searches searching seek
    seeks sent so sorry spot sry still sure switch take thank thanks that the then think this thx time to
    too try turn ty tysm u uh um vote wait wanna want will would xd ya yeah yep yes yo you
""")
_SMALL_TALK = _FILLER | _ATTACKING | _DENYING | _WAVERING | _ASKING
_CLAUSE_END = re.compile(r"[,;.!]+(?:\s|$)")
_LONGEST_MESSAGE = 300


class _Mention(NamedTuple, Generic[T]):
    clause: int
    things: list[T]
    sure: bool


def understand(
    text: str, options: Matcher[T], *, closely: bool = True, warily: bool = False
) -> T | Doubt[T] | None:
    """None for small talk.

    Misspellings and prefixes are looked for only `closely`, which is slow. A name among unknown words
    counts only if something says that it is a choice. One such word is let pass, unless read `warily`.
    """
    text = text[:_LONGEST_MESSAGE]
    if found := options.exact(text):
        return found[0] if len(found) == 1 else options.ambiguous(text, found)

    clauses = [words(clause) for clause in _CLAUSE_END.split(text)]
    mentions: list[_Mention[T]] = []
    rest = [_take_names(number, clause, options, mentions) for number, clause in enumerate(clauses)]
    telling = [(number, word) for number, left in enumerate(rest) for word in left if word not in _SMALL_TALK]
    unknown = [word for _, word in telling if not options.with_word(word)]
    if closely and not mentions and len(telling) <= 3:
        hits = [_Mention(number, options.with_prefix(word), True) for number, word in telling]
        if all(hit.things for hit in hits):
            mentions, telling = hits, []
    for number, word in telling:
        if word not in unknown:
            sure = not unknown or word in options.last_words
            mentions.append(_Mention(number, options.with_word(word), sure))
    if not mentions:
        return _misspelling(text, unknown, options) if closely else None

    named = options.prefer_open(dict.fromkeys(thing for mention in mentions for thing in mention.things))
    agreed = options.prefer_open(
        thing for thing in mentions[0].things if all(thing in mention.things for mention in mentions)
    )
    if len(agreed) != 1:
        return options.ambiguous(text, agreed or named)
    if any(word in _DENYING for left in rest[min(m.clause for m in mentions) :] for word in left):
        return Doubt(f"{quote(text)} may rule {options.labels[agreed[0]]} out.", tuple(agreed))
    is_question = bool(clauses[0]) and clauses[0][0] in _ASKING and clauses[0][0] in rest[0]
    if is_question or any(word in _WAVERING for left in rest for word in left):
        return Doubt(f"{quote(text)} does not sound like a final choice.", tuple(agreed))
    if not any(mention.sure for mention in mentions):
        return Doubt(f"{quote(text)} matches no {options.noun} for certain.", tuple(agreed))
    beside = {word for mention in mentions for word in rest[mention.clause]}
    remarking = _REMARKING | _WELL_WISHING if options.noun == "player" else _REMARKING
    if (beside & remarking or len(unknown) > (0 if warily else 1)) and not any(
        _CHOOSING.intersection(left) for left in rest
    ):
        return Doubt(f"{quote(text)} may be a remark, and no choice.", tuple(agreed))
    return agreed[0]


def _take_names(
    number: int, clause: list[str], options: Matcher[T], mentions: list[_Mention[T]]
) -> list[str]:
    """Notes each whole name in the clause, longest first, and returns the other words."""
    if options.beginnings.isdisjoint(clause):
        return clause
    rest: list[str] = []
    start = 0
    while start < len(clause):
        for end in range(min(len(clause), start + options.most_words), start, -1):
            spelling = "".join(clause[start:end])
            if things := options.spelt(spelling):
                # “Attack Pass” names the player who is called Pass, and players are listed first.
                aimed = spelling in WAYS_TO_PASS and not _ATTACKING.isdisjoint(rest[-1:])
                mentions.append(_Mention(number, things[:1] if aimed else things, True))
                start = end
                break
        else:
            rest.append(clause[start])
            start += 1
    return rest


def _misspelling(text: str, unknown: list[str], options: Matcher[T]) -> Doubt[T] | None:
    spellings = dict.fromkeys(["".join(unknown), *unknown]) if len(unknown) <= 3 else {}
    near = dict.fromkeys(thing for spelling in spellings for thing in options.near(spelling))
    return Doubt(f"{quote(text)} matches no {options.noun}.", tuple(near)) if near else None

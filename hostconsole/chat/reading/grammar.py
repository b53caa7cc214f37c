"""What an answer looks like. A message of that shape is taken, and any other that may bear on it is a doubt.

The patterns are over the letters of `vocabulary.Role`: “ok ill go with the attic pls” is `fsvpa@e`.
"""

import re
from collections.abc import Sequence
from itertools import product

from hostconsole.chat.reading.drafts import amended
from hostconsole.chat.reading.fitting import ways_to_fill, ways_to_guess
from hostconsole.chat.reading.free_text import understand_text
from hostconsole.chat.reading.lexicon import Lexicon, Term
from hostconsole.chat.reading.meaning import CHATTER, REMARK, TAKEN_BACK, Meaning, Sense
from hostconsole.chat.reading.mentions import Fit
from hostconsole.chat.reading.vocabulary import Role, vocabulary
from hostconsole.engine.forms import takes_text
from hostconsole.engine.identity import Seat

_LEAD = "[fdeygsqapjchrkvL,]*"
_BODY = "@(?:[fdeapjvsL,]*@)*"
_TAIL = "(?:[fdeygctL,]|pL|(?<=@)[sp]$)*"
_ANSWER = re.compile(rf"{_LEAD}{_BODY}{_TAIL}\?*")
_WITH_A_REASON = re.compile(rf"({_LEAD}{_BODY}{_TAIL})[,b][xfdgsvapjyeb,]*")
_AFTER_A_REMARK = re.compile(rf"[xfdgsvapjy,]*,(?=[fd]*s[fds]*v)({_LEAD}{_BODY}{_TAIL})")
_AFTER_AN_EXCUSE = re.compile(rf"f*[gy][fdgy]*x{{1,2}}[fdgy]*,({_LEAD}{_BODY}{_TAIL})")
_NAMES_NOTHING_KNOWN = re.compile(rf"{_LEAD}x{{1,3}}(?:[ap]+x)?{_TAIL}\?*")

_RULED_OUT = re.compile("n[vap]*@")
_SECOND_THOUGHT = re.compile(
    "(?<=@)[fgy,]*(?:[krc,]*h|,[kr]?,?c|[kr],?c|c[kr]|,[kr],)[fgyhkrc,]*(?=[sqvap]*@)"
)
_DENIED = re.compile("k[fdap]*v?[ap]*@")
_WITHDRAWN = re.compile("r[fdap]*@")
_ADDRESSED = re.compile("[gy]f*@")
_DELIBERATE = re.compile("[vchrkqe]")
_BARE = re.compile("[@apjtydL,]*")
_MAY_CHANGE = re.compile("[chru]|^[fgy,]*[kn][fgyks,]*$|[wnk][fds]*v|^[fdgys,]*q|(?:^|[,s])[fd]*v[ap]*x")

_LONGEST_MESSAGE = 300
_MOST_DOUBLE_MEANINGS = 4
_MOST_SPELLING_CHECKS = 3


def understand(message: str, lexicon: Lexicon, *, by_host: bool = False) -> Meaning:
    """The host's own shorthand may cut a name as short as it likes."""
    if takes_text(lexicon.form):
        return understand_text(message, lexicon, by_host=by_host)
    terms = lexicon.terms(message[:_LONGEST_MESSAGE])
    if by_host:
        terms = [_trusted(term, lexicon, alone=len(terms) == 1) for term in terms]
    if len(message) <= _LONGEST_MESSAGE and (meaning := _answer_in_any_sense(terms, lexicon)):
        return meaning
    return _doubt_or_chatter(terms, lexicon)


def _letters(terms: Sequence[Term]) -> str:
    return "".join([term.role for term in terms])


def _trusted(term: Term, lexicon: Lexicon, *, alone: bool) -> Term:
    mention = term.mention or (lexicon.values.part_of_name(term.text) if alone else None)
    return (
        term._replace(role=Role.VALUE, mention=mention._replace(fit=max(mention.fit, Fit.SHORT)))
        if mention
        else term
    )


def _answer_in_any_sense(terms: list[Term], lexicon: Lexicon) -> Meaning | None:
    """A name that is also a plain word is tried both ways. All the ways that make an answer must agree."""
    if not any(term.mention for term in terms):
        return None
    double = [place for place, term in enumerate(terms) if term.mention and term.other_role is not None]
    found = []
    for as_words in product((False, True), repeat=len(double[:_MOST_DOUBLE_MEANINGS])):
        plain = {place for place, as_word in zip(double, as_words, strict=False) if as_word}
        tried = [
            Term(term.other_role or Role.FILLER, term.text) if place in plain else term
            for place, term in enumerate(terms)
        ]
        meaning = _answer(tried, lexicon)
        if meaning and (not plain or _DELIBERATE.search(_letters(tried))):
            found.append(meaning)
    clear = [meaning for meaning in found if meaning.sense is not Sense.DOUBTFUL]
    if not clear:
        return found[0] if found else None
    fullest = max(clear, key=lambda meaning: len(meaning.drafts[0]))
    if all(meaning.drafts[0].items() <= fullest.drafts[0].items() for meaning in clear):
        return fullest
    return Meaning(Sense.DOUBTFUL, ways_to_guess(terms, lexicon), "can be read in more than one way.")


def _answer(terms: list[Term], lexicon: Lexicon) -> Meaning | None:
    """None unless the message has the shape of an answer."""
    letters = _letters(terms)
    if ruled_out := _RULED_OUT.search(letters):
        rest = [*terms[: ruled_out.start()], Term(Role.CORRECTION, ""), *terms[ruled_out.end() :]]
        meaning, denied = _answer(rest, lexicon), terms[ruled_out.end() - 1].mention
        assert denied
        is_at_odds = meaning and any(each in denied.fillings for it in meaning.drafts for each in it.items())
        return None if is_at_odds else meaning
    if turn := _SECOND_THOUGHT.search(letters):
        first = _answer(terms[: turn.start()], lexicon)
        second = _answer([Term(Role.CORRECTION, ""), *terms[turn.end() :]], lexicon)
        if first and second and second.sense is Sense.SURE and len(first.drafts) == len(second.drafts) == 1:
            return Meaning(Sense.SURE, (amended(first.drafts[0], second.drafts[0]),), corrects=True)
        return None
    if _ANSWER.fullmatch(letters):
        return _judged(terms, letters, lexicon)
    if excused := _AFTER_AN_EXCUSE.fullmatch(letters):
        return _judged([Term(Role.FILLER, ""), *terms[excused.start(1) :]], f"f{excused[1]}", lexicon)
    framed = _WITH_A_REASON.fullmatch(letters) or _AFTER_A_REMARK.fullmatch(letters)
    if framed and (re.search("s[fds]*v|[ch]", framed[1]) or letters[framed.end(1) :].startswith(("b", ",b"))):
        return _judged(terms[framed.start(1) : framed.end(1)], framed[1], lexicon)
    return None


def _judged(terms: list[Term], letters: str, lexicon: Lexicon) -> Meaning | None:
    """How far a message that has the shape of an answer can be trusted."""
    mentions = [term.mention for term in terms if term.mention]
    drafts = ways_to_fill(terms, lexicon)
    if not drafts or ("?" in letters and "q" not in letters) or _DENIED.search(letters):
        return None
    if len({frozenset(draft) for draft in drafts}) < len(drafts):
        labels = dict.fromkeys(lexicon.naming.label(tuple(draft.values())) for draft in drafts)
        shown = " or ".join(list(labels)[:4]) + " or others" * (len(labels) > 4)
        return Meaning(Sense.DOUBTFUL, drafts, f"could be {shown}.")
    fit = min(mention.fit for mention in mentions)
    if fit is Fit.INNER_WORD and (len(mentions) > len(drafts[0]) or not letters.strip("@ev,")):
        fit = Fit.LIKELY
    if fit < Fit.LIKELY:
        return Meaning(Sense.DOUBTFUL, drafts, f"names no {_nouns(lexicon)} for certain.")
    is_deliberate = bool(_DELIBERATE.search(letters))
    names_a_player = any(isinstance(value, Seat) for value in drafts[0].values())
    if (names_a_player or fit is Fit.LIKELY) and len(drafts[0]) == 1 and _ADDRESSED.search(letters):
        return None
    if names_a_player and fit < Fit.WHOLE_NAME and "a@" in letters:
        return None
    corrects = bool(re.search("[chrk]", letters))
    if _WITHDRAWN.search(letters):
        return Meaning(Sense.IF_A_CHANGE, drafts, "may take that back, or choose it.", corrects)
    is_plain = _BARE.fullmatch(letters) and not any(_may_be_only_a_word(term, letters) for term in terms)
    is_sure = corrects if fit is Fit.LIKELY and letters != "@" else is_deliberate or is_plain
    return Meaning(Sense.SURE if is_sure or len(drafts[0]) > 1 else Sense.IF_FIRST, drafts, REMARK, corrects)


def _may_be_only_a_word(term: Term, letters: str) -> bool:
    """`lol` may be no more than that, though a player is called Lol. A lone `right` is an answer."""
    if term.mention is None or term.other_role in (None, Role.VERB):
        return False
    is_a_player = isinstance(term.mention.fillings[0].value, Seat)
    return is_a_player or term.other_role in (Role.SOCIAL, Role.THANKS) or letters.strip(",") != "@"


def _doubt_or_chatter(terms: list[Term], lexicon: Lexicon) -> Meaning:
    terms = [_as_plain_word(term) for term in terms]
    letters, everyday = _letters(terms), vocabulary().everyday
    strange = [term.text for term in terms if term.role is Role.UNKNOWN and term.text not in everyday]
    spellings = (
        dict.fromkeys(["".join(strange), *strange]) if 0 < len(strange) <= _MOST_SPELLING_CHECKS else ()
    )
    misspelt = [Term(Role.VALUE, word, near) for word in spellings if (near := lexicon.values.misspelt(word))]
    if "@" in letters:
        return Meaning(Sense.DOUBTFUL, ways_to_guess([*terms, *misspelt], lexicon), _why_not(letters))
    is_like_an_answer = _NAMES_NOTHING_KNOWN.fullmatch(letters) and (
        re.search("[vcheq]", letters) or not letters.strip("xapfdt,?") or (strange and "s" not in letters)
    )
    if misspelt or (is_like_an_answer and (strange or letters.count("x") == 1)):
        return Meaning(Sense.DOUBTFUL, ways_to_guess(misspelt, lexicon), f"matches no {_nouns(lexicon)}.")
    return Meaning(Sense.DOUBTFUL, (), TAKEN_BACK) if _MAY_CHANGE.search(letters) else CHATTER


def _as_plain_word(term: Term) -> Term:
    """Outside an answer, `close` is not Closet, and `a` is not the spot A."""
    if term.mention and (term.mention.fit is Fit.CHANCE or term.other_role is Role.ARTICLE):
        return Term(term.other_role or Role.UNKNOWN, term.text)
    return term


def _why_not(letters: str) -> str:
    if re.search("[nkru]", letters):
        return "may rule that out, or take it back."
    if re.search(r"[w?]", letters):
        return "does not sound like a final answer."
    return (
        "names more than the answer takes."
        if _ANSWER.fullmatch(letters) and letters.count("@") > 1
        else REMARK
    )


def _nouns(lexicon: Lexicon) -> str:
    return " or ".join(dict.fromkeys(lexicon.nouns))

"""The shapes of messages, as patterns over the letters of `vocabulary.Role`.

“ok ill go with the attic pls” is `fsvpa@e`: filler, subject, verb, particle, article, value, please.
"""

import re
from collections.abc import Sequence

from hostconsole.chat.reading.lexicon import Term

_LEAD_IN = "[fdeygsqapjchrkvtL,]*"
_VALUES = "@(?:[fdeapjvsL,]*@)*"
_SIGN_OFF = "(?:[fdeygctL,]|pL|(?<=@)p$)*"
_ANSWER = _LEAD_IN + _VALUES + _SIGN_OFF

ANSWER = re.compile(rf"{_ANSWER}\?*")
WITH_A_REASON = re.compile(f"({_ANSWER})[,b][xfdgsvapjyeb,]*")  # actually moss, he looks shifty
AFTER_A_REMARK = re.compile(f"[xfdgsvapjy,]*,(?=[fd]*s[fds]*v)({_ANSWER})")  # tough one, ill go attic
AFTER_A_GREETING = re.compile(f"f*y[fdgy]*x{{1,2}}[fdgy]*,({_ANSWER})")  # hi hosty, attic
UNKNOWN_ANSWER = re.compile(rf"{_LEAD_IN}x{{1,3}}(?:[ap]+x)?{_SIGN_OFF}\?*")  # switch to garage

RULED_OUT = re.compile("n[vap]*@")  # not closet
REPLACED = re.compile("(?<=c)[ap]*@(?=pa?@)")  # change closet to attic
SECOND_THOUGHT = re.compile(  # closet. wait no attic
    "(?<=@)[fgy,]*(?:[krc,]*h|,[kr]?,?c|[kr],?c|c[kr]|,[kr],)[fgyhkrc,]*(?=[sqvap]*@)"
)
DENIED = re.compile("k[fdap]*v?[ap]*@")  # no attic
WITHDRAWN = re.compile("r[fdap]*@")  # nvm attic

DELIBERATE = re.compile("[vchrkqe]")  # It says that it is choosing.
CORRECTING = re.compile("[chrk]")
FIRST_PERSON = re.compile("s[fds]*v|[ch]")
BARE = re.compile("[ydL,]*(?:p?a)?@[@apjtydL,]*")
MAY_CHANGE = re.compile(
    "[chru]"  # actually, wait, nvm, cancel
    "|^[fgy,]*[wkn][fgykwns,]*$"  # hmm no
    "|^[fgys,]*v[fdgye,]*$"  # ill pass
    "|[wnk][fds]*v"  # dont use that
    "|(?:^|[,sq])[fd]*v[ap]*x"  # i want the kitchen
)


def letters_of(terms: Sequence[Term]) -> str:
    return "".join([term.role for term in terms])

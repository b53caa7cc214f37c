"""Playing cards, drawn on a d13."""

from hostconsole.engine.identity import Word

ACE, KING = 1, 13
_NAMED = {ACE: "ace", 11: "jack", 12: "queen", KING: "king"}


def card(face: int) -> Word | int:
    return Word(_NAMED[face]) if face in _NAMED else face

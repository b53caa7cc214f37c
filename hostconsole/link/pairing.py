"""Tells whose request a result box answers. The bot's boxes do not say, so they are paired by order."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from hostconsole.chat.commands import Roll
from hostconsole.chat.reading.items import split_items
from hostconsole.chat.reading.results import dice_boxes, pick_boxes
from hostconsole.engine.names import user_id
from hostconsole.link.news import Box, Chat

_COMMAND = re.compile(r"([.!])(roll|r|dice|pick|choose)(?: +(.*))?", re.IGNORECASE)
_DICE = re.compile(r"(?:(\d{0,3})d)?(\d{1,9})", re.IGNORECASE)
# The bot ignores most users without a word, so their requests cannot be waited on for ever.
_PATIENCE = 6.0


class Verdict(Enum):
    OURS = auto()
    DOUBTFUL = auto()
    NOT_OURS = auto()


@dataclass(eq=False)
class _Request:
    ours: bool
    answerer: str
    wants: Roll | frozenset[str] | None
    """Dice, the ids to pick from, or None if that cannot be told."""
    time: float
    contested: bool = False
    """It was open together with a like request, and nobody knows which the bot answered."""


class Pairing:
    def __init__(self, host: str, bot: str) -> None:
        self._host, self._bot = user_id(host), user_id(bot)
        self._open: list[_Request] = []

    def disown(self) -> None:
        """The game has moved on, so whatever we asked for earlier answers nothing now."""
        self._open = [request for request in self._open if not request.contested]
        for request in self._open:
            request.ours = False

    def hear(self, chat: Chat, expected: list[Roll] | frozenset[str], time: float) -> None:
        if not (command := _COMMAND.fullmatch(chat.text.strip())):
            return
        sender, argument = user_id(chat.sender), command[3] or ""
        wants: Roll | frozenset[str] | None
        if command[2].lower() in ("pick", "choose"):
            wants = frozenset(map(user_id, argument.split(",")))
        else:
            dice = _DICE.fullmatch(argument.partition("//")[0].strip() or "100")
            wants = Roll(int(dice[1] or 1), int(dice[2])) if dice else None
        ours = sender == self._host and (wants == expected or wants in expected)
        self._open.append(_Request(ours, self._bot if command[1] == "." else sender, wants, time))
        del self._open[:-50]

    def judge(self, box: Box, time: float) -> Verdict:
        self._open = [request for request in self._open if request.ours or time - request.time < _PATIENCE]
        items = split_items(box.text)
        rolled = [dice.roll for dice in dice_boxes(items)]
        picked = {user_id(name) for name in pick_boxes(items)}
        fitting = [
            request
            for request in self._open
            if request.answerer == user_id(box.sender)
            and (picked & request.wants if isinstance(request.wants, frozenset) else request.wants in rolled)
        ]
        if not fitting:
            return Verdict.NOT_OURS
        contested = len({request.ours for request in fitting}) > 1
        for request in fitting:
            request.contested |= contested
        self._open.remove(fitting[0])
        if fitting[0].contested:
            return Verdict.DOUBTFUL
        return Verdict.OURS if fitting[0].ours else Verdict.NOT_OURS

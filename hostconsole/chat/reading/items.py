"""Splits copied text into the things that a chat shows. The live link makes the same items from frames."""

import re

from msgspec import Struct

from hostconsole.engine.names import LONGEST_PLAYER, visible
from hostconsole.engine.refusal import Refusal

LARGEST_PASTE = 2_000_000
RANKS = "+%@*#~^★☆&§‽!"

_BREAK = re.compile(r"\r\n|[\r\n]")
_STAMP = re.compile(r"\[(\d\d?:\d\d(?::\d\d)?)(?: ?[ap]m)?\] *", re.IGNORECASE)
_SAID = re.compile(
    rf"([{RANKS}]?) ?([^:|,;\[\]\t]{{1,{LONGEST_PLAYER}}}?)(?:@!)? ?:(\(Private to .{{1,20}}?\)(?= ))?\s*(.*)"
)


class Said(Struct, frozen=True, gc=False):
    sender: str
    text: str
    rank: str = ""
    private: bool = False


class Item(Struct, frozen=True, gc=False):
    """One line. What it is depends on what is being read: `Sum: 155` looks like chat from Sum."""

    text: str
    stamp: str = ""
    said: Said | None = None
    follows_gap: bool = False

    @property
    def is_surely_chat(self) -> bool:
        return bool(self.stamp or (self.said and self.said.private))


def check_size(text: str) -> None:
    if len(text) > LARGEST_PASTE or len(text.encode(errors="replace")) > LARGEST_PASTE:
        raise Refusal("That paste is over 2 MB. Copy only the part of the chat that is needed.")


def split_items(text: str) -> list[Item]:
    check_size(text)
    items, gap = [], False
    for line in _BREAK.split(visible(text).replace("\xa0", " ")):
        if not (line := line.strip(" ")) or line.isspace():
            gap = True
            continue
        said = None
        if stamp := _STAMP.match(line):
            line = line[stamp.end() :]
        if parts := _SAID.match(line):
            said = Said(parts[2], parts[4].strip(), parts[1], bool(parts[3]))
        items.append(Item(line, stamp[1] if stamp else "", said, gap))
        gap = False
    return items

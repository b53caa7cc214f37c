"""Reads who is playing: `/me in` and `/me out` among chatter, the bot's PL, or any plain list."""

import re
from collections.abc import Sequence
from itertools import pairwise

from hostconsole.chat.reading.cells import ListRead, list_cells
from hostconsole.chat.reading.doubt import Doubt
from hostconsole.chat.reading.items import RANKS, Item
from hostconsole.chat.reading.lists import gather
from hostconsole.engine.names import LONGEST_PLAYER, MOST_PLAYERS, check_player, quote, tidy, user_id
from hostconsole.engine.refusal import Refusal

_LITERAL_ME = re.compile(r"/mee? +(in|out)\b", re.IGNORECASE)
_IN_OR_OUT = re.compile(r" (in|out)\b", re.IGNORECASE)
# “hides in the attic” is an action, and not a user called “… hides” signing up.
_ACTION = re.compile(r" (?:the|a|an|his|her|their|my|your|of|at|to|front)\b", re.IGNORECASE)
_NEARLY_IN = re.compile(r"(.{1,18}?):? (?:inn+|joins|(?:i'?m |me )?in|join)\W*", re.IGNORECASE)
_BOTS_PL = re.compile(r"\**(?:PL:?|Players) \((\d{1,4})\)\**:\** *(.*)")
_OLD_PL = re.compile(r"Hiders?: (.*) \| Seekers?: (.*?)(?: \(\d+ li\w+\))? \| Hiding Spots:")


def read_signups(items: Sequence[Item], host: str = "") -> ListRead:
    result = ListRead()
    has_signups = any(map(_is_signup, items))
    old_pls = [] if has_signups else [pl for item in items if (pl := _OLD_PL.search(item.text[:3000]))]
    if old_pls:
        names = ",".join(old_pls[-1].groups()).split(",")
    elif has_signups or any(item.is_surely_chat for item in items):
        names = _Chat(items, host, result).read()
    else:
        names = list_cells(items, result)
    names = [bare_name(name) for name in names]
    if host and any(user_id(name) == user_id(host) for name in names):
        result.remarks.append(Doubt(f"{host} is the host, and does not play."))
    playing = (name for name in names if not host or user_id(name) != user_id(host))
    gather(playing, result, user_id, _name_doubt, MOST_PLAYERS, "players")
    if not (result.names or result.withdrawn or result.doubts or result.remarks):
        result.doubts.append(Doubt("Nobody signs up in that."))
    return result


def bare_name(name: str) -> str:
    """Without the rank before it or the away mark after it."""
    name = tidy(name).removesuffix("@!")
    if name.startswith("**") and name.endswith("**") and name.strip("*"):
        name = name.strip("*")
    return name[1:].lstrip() if name[1:] and name[0] in RANKS else name


def _name_doubt(name: str) -> Doubt[str] | None:
    try:
        check_player(name)
    except Refusal as refusal:
        hint = " Put commas between names." if len(name) > LONGEST_PLAYER and " " in name else ""
        return Doubt(f"{refusal}{hint}")
    if user_id(name).isdigit():
        return Doubt(f"{quote(name)} has no letter, and a Showdown name needs one.", (name,))
    if not name[0].isalnum():
        return Doubt(f"{quote(name)} does not start with a letter or digit, as Showdown names do.", (name,))
    return None


def _is_signup(item: Item) -> bool:
    said = item.said.text if item.said else ""
    if item.text.startswith("•"):
        return bool(_IN_OR_OUT.search(item.text))
    return bool(_LITERAL_ME.match(said) or _BOTS_PL.match(said) or _BOTS_PL.match(item.text))


class _Chat:
    def __init__(self, items: Sequence[Item], host: str, result: ListRead) -> None:
        self._items, self._host, self._result = items, user_id(host), result
        self._speakers = {user_id(item.said.sender) for item in items if item.said}
        self._playing: dict[str, str] = {}
        self._actions: dict[str, str] = {}
        """Emotes that are no sign-up, and that the bot may count all the same, by their possible authors."""

    def read(self) -> list[str]:
        for item in self._items:
            said = item.said
            if item.text.startswith("•"):
                self._emote(bare_name(item.text[1:200]))
            elif pl := _BOTS_PL.match(item.text):
                self._bots_pl(pl)
            elif said and said.rank and said.text.lstrip("*").startswith("SURVGAME:"):
                # The bot has opened new sign-ups, so any above belong to an earlier game.
                self._playing.clear()
            elif said and (literal := _LITERAL_ME.match(said.text)):
                self._sign(said.sender, literal[1])
            elif said and (pl := _BOTS_PL.match(said.text)):
                if said.rank or user_id(said.sender) == self._host:
                    self._bots_pl(pl)
                else:
                    self._result.doubts.append(Doubt(f"Ignored a PL from {said.sender}, who is not the bot."))
        self._result.withdrawn = [
            name for name in self._result.withdrawn if user_id(name) not in self._playing
        ]
        self._result.remarks += self._near_misses()
        return list(self._playing.values())

    def _near_misses(self) -> list[Doubt[str]]:
        """Those who seem to want to play, and did not write `/me in`."""
        counted = {self._host, *self._playing, *map(user_id, self._result.withdrawn)}
        counted.update(user_id(name) for doubt in self._result.doubts for name in doubt.offers)
        missed = {}
        for item in self._items:
            is_emote = item.text.startswith("•")
            text = bare_name(item.text[is_emote:60])
            if (is_emote or item.said) and (nearly := _NEARLY_IN.fullmatch(text)):
                name = nearly[1]
                if user_id(name) not in counted and (is_emote or ":" not in name):
                    missed[name] = Doubt(f"{quote(text)} is not quite /me in.", (name,))
        return list(missed.values())

    def _sign(self, name: str, direction: str) -> None:
        if direction.lower() == "in":
            self._playing.setdefault(user_id(name), name)
        else:
            self._playing.pop(user_id(name), None)
            self._result.withdrawn.append(name)

    def _emote(self, text: str) -> None:
        """Nothing marks where the name ends, and a name can hold the word “in”."""
        for start in re.finditer(r" in\w", text[: LONGEST_PLAYER + 4]):
            self._actions[user_id(text[: start.start()])] = text
        splits = [found for found in _IN_OR_OUT.finditer(text) if found.start() <= LONGEST_PLAYER]
        if known := [found for found in splits if user_id(text[: found.start()]) in self._speakers]:
            splits = known
        elif all(before.end() == after.start() for before, after in pairwise(splits)):
            splits = splits[-1:]
        if not splits:
            return
        names = [text[: found.start()] for found in splits]
        if not known and len(names) == 1 and names[0].endswith(" is"):
            names.insert(0, names[0].removesuffix(" is"))
        if len(names) > 1:
            self._result.doubts.append(
                Doubt(f"Cannot tell where the name ends in {quote(text)}.", tuple(names))
            )
        elif not known and (_ACTION.match(text, splits[0].end()) or self._is_action_by_a_speaker(names[0])):
            self._result.doubts.append(Doubt(f"{quote(text)} may be an action and no sign-up.", tuple(names)))
        else:
            self._sign(names[0], splits[0][1])

    def _is_action_by_a_speaker(self, name: str) -> bool:
        actor, _, verb = name.rpartition(" ")
        return verb.islower() and (user_id(actor) in self._speakers or user_id(actor) in self._playing)

    def _bots_pl(self, pl: re.Match[str]) -> None:
        names = [name for name in map(tidy, pl[2].split(",")) if name]
        if len(names) != int(pl[1]):
            self._result.doubts.append(Doubt(f"That PL counts {pl[1]} players and names {len(names)}."))
        for name in names:
            if user_id(name) in self._actions and user_id(name) not in self._playing:
                why = f"The bot counts {name} for {quote(self._actions[user_id(name)])}, which is no sign-up."
                self._result.doubts.append(Doubt(why, (name,)))
        counted = [
            name for name in names if user_id(name) in self._playing or user_id(name) not in self._actions
        ]
        self._playing = {user_id(name): name for name in counted}

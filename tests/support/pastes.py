"""Gives a paste case to the readers that the window uses."""

from hostconsole.chat.commands import Roll
from hostconsole.chat.reading.choices import ChoiceReader, option_matcher
from hostconsole.chat.reading.doubt import Doubt
from hostconsole.chat.reading.items import split_items
from hostconsole.chat.reading.lists import read_spots
from hostconsole.chat.reading.matcher import Matcher
from hostconsole.chat.reading.results import read_dice, read_pick
from hostconsole.chat.reading.signups import read_signups
from hostconsole.engine.identity import PASS, Seat, Spot
from hostconsole.engine.journal import Setup
from hostconsole.engine.refusal import Refusal
from hostconsole.themes.killer_in_the_dark.rules import KillerInTheDark


def read(case):
    """What is read, or None, and the messages for the host."""
    try:
        items = split_items(case["text"])
    except Refusal as refusal:
        return None, [str(refusal)]
    if not items:
        return None, []
    found, doubts = READERS[case["read"]](items, case)
    return found or None, [doubt.message for doubt in doubts]


def _signups(items, case):
    found = read_signups(items, case.get("host", ""))
    return found.names, found.doubts


def _spots(items, case):
    found = read_spots(items)
    return found.names, found.doubts


def _choices(items, case):
    players = {Seat(number): name for number, name in enumerate(case["players"])}
    if "spots" in case:
        options = {Spot(number): name for number, name in enumerate(case["spots"])}
        objection = lambda seat, option: None  # noqa: E731
    else:
        options = {**players, PASS: "pass"}
        objection = KillerInTheDark(Setup(KillerInTheDark.key, tuple(case["players"]))).objection
    reader = ChoiceReader(
        Matcher(players, "player", users=True), option_matcher(options), objection, case.get("host", "")
    )
    found = reader.read(items)
    return {players[seat]: options[option] for seat, option in found.choices.items()}, found.doubts


def _dice(items, case):
    count, _, sides = case["dice"].partition("d")
    found = read_dice(items, [Roll(int(count or 1), int(sides))])
    return (None, [found]) if isinstance(found, Doubt) else (list(found), [])


def _pick(items, case):
    found = read_pick(items, Matcher({option: option for option in case["options"]}, "option", users=True))
    return (None, [found]) if isinstance(found, Doubt) else (found, [])


READERS = {"signups": _signups, "spots": _spots, "choices": _choices, "dice": _dice, "pick": _pick}

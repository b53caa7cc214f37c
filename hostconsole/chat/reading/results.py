"""Reads dice and picks: typed, or from the bot's or the server's boxes."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from hostconsole.chat.commands import Roll
from hostconsole.chat.reading.doubt import Doubt, doubt_about
from hostconsole.chat.reading.items import Item
from hostconsole.chat.reading.matcher import Matcher
from hostconsole.engine.names import quote

T = TypeVar("T")
Values = tuple[int, ...]

_TAG = r" *(?:\[[^\]]*\])?"
_DICE_BOX = re.compile(
    r"(?:(\d{1,3}) )?roll(?:s|ing)? \(1 (?:-|to) (\d{1,9})\)( ?[+-] ?\d+)?"
    rf"(?:: *(-?\d{{1,9}}(?:, *\d{{1,9}})*))?(?: *sum: \d+)?{_TAG}",
    re.IGNORECASE,
)
_SUM = re.compile(rf"Sum: (\d{{1,12}}){_TAG}")
_PICK_BOX = re.compile(r"We randomly picked: *([^\[]*)(?:\[.*)?", re.IGNORECASE)
_TYPED_NUMBERS = re.compile(
    r"[0-9]{1,9}(?:(?:\s*(?:[,;/]|vs\.?|and|to)\s*|\s+|-)[0-9]{1,9})*[,.]?", re.IGNORECASE
)
_MOST_OFFERS = 6
_LONGEST_TYPED = 1000


class DiceBox(NamedTuple):
    roll: Roll
    values: Values
    flaw: str = ""


def dice_fingerprint(roll: Roll, values: Values) -> str:
    return f"{roll}: {','.join(map(str, values))}"


def pick_fingerprint(label: str) -> str:
    return f"pick: {label}"


def dice_boxes(items: Sequence[Item]) -> list[DiceBox]:
    """Only a result at the very start of a line is a box. Anything else is a player typing."""
    boxes = []
    for place, item in enumerate(items):
        if item.stamp or not (box := _DICE_BOX.fullmatch(item.text)):
            continue
        roll = Roll(int(box[1] or 1), int(box[2]))
        values = tuple(map(int, box[4].split(","))) if box[4] else ()
        total = _SUM.fullmatch(items[place + 1].text) if place + 1 < len(items) and roll.dice > 1 else None
        flaw = ""
        if box[3]:
            flaw = f"has an offset of {box[3].strip()}"
        elif not values:
            flaw = "shows only the sum, and the game needs each die"
        elif len(values) != roll.dice or (total and int(total[1]) != sum(values)):
            flaw = "is cut short or does not add up"
        elif not all(1 <= value <= roll.sides for value in values):
            flaw = "shows a number that the die does not have"
        boxes.append(DiceBox(roll, values, flaw))
    return boxes


def pick_boxes(items: Sequence[Item]) -> list[str]:
    return [box[1].strip() for item in items if not item.stamp and (box := _PICK_BOX.fullmatch(item.text))]


def read_dice(
    items: Sequence[Item], rolls: Sequence[Roll], used: Sequence[str] = ()
) -> Values | Doubt[Values]:
    """The values of all the rolls, or of the first few. `used` lists this game's earlier results."""
    boxes = dice_boxes(items)
    if not boxes:
        return _typed_dice(items, rolls)
    values: Values = ()
    for roll in dict.fromkeys(rolls):
        fitting = [box.values for box in boxes if box.roll == roll and not box.flaw]
        earlier = [mark for mark in used if mark.startswith(f"{roll}: ")]
        fresh = fitting[_overlap([dice_fingerprint(roll, each) for each in fitting], earlier) :]
        if roll.dice > 1:
            # Several dice hardly ever fall the same way twice.
            known = set(earlier)
            fresh = [each for each in fresh if dice_fingerprint(roll, each) not in known]
        wanted = rolls.count(roll)
        if len(fresh) > wanted:
            offers = tuple(values + each for each in fresh[-_MOST_OFFERS:])
            return Doubt(f"{len(fresh)} results fit {roll}. Which is this one?", offers)
        if fitting and not fresh:
            shown = ", ".join(map(str, fitting[-1]))
            return Doubt(
                f"The {roll} that shows {shown} was used before. Is it new?", (values + fitting[-1],)
            )
        values += tuple(value for each in fresh for value in each)
        if len(fresh) < wanted:
            return values or Doubt(_why_none_fits(boxes, roll))
    return values


def read_pick(items: Sequence[Item], options: Matcher[T], used: Sequence[str] = ()) -> T | Doubt[T]:
    boxes = pick_boxes(items)
    if not boxes:
        if len(items) != 1 or items[0].said or items[0].stamp:
            return Doubt("There is no pick in that. A result starts its line with “We randomly picked:”.")
        return options.resolve(items[0].text)
    fitting = [found[0] for box in boxes if (found := options.by_id(box))]
    if not fitting:
        return Doubt(f"{quote(boxes[-1])} was picked, and is not among the options.")
    own = {pick_fingerprint(label) for label in options.labels.values()}
    marks = [pick_fingerprint(options.labels[option]) for option in fitting]
    fresh = fitting[_overlap(marks, [mark for mark in used if mark in own]) :]
    if not fresh:
        return Doubt(
            f"The pick before this one was {options.labels[fitting[-1]]} too. Is it new?", (fitting[-1],)
        )
    if len(fresh) > 1:
        return Doubt(f"{len(fresh)} picks fit. Which is this one?", tuple(dict.fromkeys(reversed(fresh))))
    return fresh[0]


def _overlap(pasted: list[str], earlier: list[str]) -> int:
    """How many of the pasted results, from the top, repeat the end of the game so far."""
    counts = range(min(len(pasted), len(earlier)), 0, -1)
    return next((count for count in counts if pasted[:count] == earlier[-count:]), 0)


def _why_none_fits(boxes: list[DiceBox], roll: Roll) -> str:
    if flawed := [box for box in boxes if box.roll == roll]:
        return f"That {roll} {flawed[-1].flaw}."
    return f"The game needs {roll}, and what was rolled is {boxes[-1].roll}."


def _typed_dice(items: Sequence[Item], rolls: Sequence[Roll]) -> Values | Doubt[Values]:
    text = " ".join(item.text.strip() for item in items)
    needed = " and ".join(map(str, rolls))
    if any(item.said or item.stamp for item in items):
        return Doubt(f"There is no {needed} in that. A real result starts its line, with no name before it.")
    if len(text) > _LONGEST_TYPED or not _TYPED_NUMBERS.fullmatch(text):
        return doubt_about(text, f"is not dice. Type the numbers of {needed}, or paste the result.")
    values = tuple(map(int, re.findall("[0-9]+", text)))
    sides: list[int] = []
    for roll in rolls:
        if len(sides) < len(values):
            sides += [roll.sides] * roll.dice
    if len(sides) != len(values):
        return Doubt(
            f"The game needs {needed}, and that is {len(values)} of {sum(r.dice for r in rolls)} numbers."
        )
    for value, most in zip(values, sides, strict=True):
        if not 1 <= value <= most:
            return Doubt(f"A d{most} shows 1 to {most}, so it cannot be {value}.")
    return values

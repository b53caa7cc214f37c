"""Plays the file of a whole game through the controller.

It holds no rules: whatever the game asks for, it takes the next item of the matching list.
"""

from collections import deque
from itertools import islice
from unittest.mock import patch

from hostconsole.engine import draws
from hostconsole.engine.forms import OneOf, Parts, takes_text
from hostconsole.engine.identity import Seat
from hostconsole.engine.names import item_id
from hostconsole.engine.requests import Ask, Deal, Decision, Dice, Pick, Shuffle

TABLE = "table"


def play(file, host):
    script = _Script(file)
    host.set_up(file["theme"], file["players"], mods=file.get("mods", ()), house=file.get("options"))
    # The console's private draws fall as the file says, too.
    with patch.object(draws, "draw", lambda request, chance: script.draw(request)):
        host.do(host.steps.start)
        host.copy_all()
        while host.game.places is None:
            _settle(host, script)
            host.copy_all()
    script.check_used_up()
    summary, result = host.record.summary, file["result"]
    assert (summary.winners, summary.second) == ((result["first"],), result.get("second")), "The places"


def _settle(host, script):
    steps = host.steps
    match request := host.game.request:
        case Ask() if request.missing:
            _answer(host, script, request, min(request.missing))
        case Ask():
            host.do(steps.close)
        case Dice():
            host.do(steps.roll, script.draw(request))
        case Pick():
            host.do(steps.pick, *script.draw(request))
        case Shuffle():
            host.do(steps.shuffle, script.draw(request))
        case Deal():
            host.do(steps.deal)
        case Decision() if request.suggested is not None:
            host.do(steps.decide, request.suggested)
        case _:
            raise AssertionError(f"The game waits for something that a file cannot give: {request}")


def _answer(host, script, request, seat):
    form = request.forms[seat]
    legal = [] if takes_text(form) else list(islice(request.legal(seat), 2))
    if len(legal) == 1:
        host.do(host.steps.choose, {seat: legal[0]})
        return
    while isinstance(item := script.answer(seat), dict):
        assert host.refusal(host.steps.choose, {seat: script.translate(form, item["refused"])})
    host.do(host.steps.choose, {seat: script.translate(form, item)})


class _Script:
    def __init__(self, file):
        self.names = file["players"]
        self.lists = {"picks": deque(file.get("picks", ())), "shuffles": deque(file.get("shuffles", ()))}
        for table in ("answers", "dice"):
            self.lists |= {f"{table} of {name}": deque(items) for name, items in file.get(table, {}).items()}

    def take(self, key):
        assert self.lists.get(key), f"The game asks for more {key} than the file has"
        return self.lists[key].popleft()

    def check_used_up(self):
        left = {key: list(items) for key, items in self.lists.items() if items}
        assert not left, f"The game never asked for {left}"

    def answer(self, seat):
        return self.take(f"answers of {self.names[seat]}")

    def draw(self, request):
        match request:
            case Dice():
                return tuple(map(self.die, request.rollers, request.sides))
            case Pick():
                return (self.pick(request.options),)
            case Shuffle():
                return self.shuffle(request.among)
        dealt = []
        for _ in request.labels:
            dealt.append(self.pick([seat for seat in request.among if seat not in dealt]))
        return tuple(dealt)

    def die(self, roller, sides):
        name = TABLE if roller is None else self.names[roller]
        face, given = map(int, self.take(f"dice of {name}").split("/"))
        assert given == sides, f"The game asks {name} for a d{sides}, not a d{given}"
        assert 1 <= face <= sides, f"A d{sides} cannot show {face}"
        return face

    def pick(self, options):
        if len(options) == 1:
            return options[0]
        picked = self.option(options, item := self.take("picks"))
        assert picked is not None, f"{item} is not among the options of the pick"
        return picked

    def shuffle(self, among):
        if len(among) < 2:
            return tuple(among)
        order, asked = self.take("shuffles"), [self.names[seat] for seat in among]
        assert sorted(order) == sorted(asked), f"The game shuffles {asked}, not {order}"
        return tuple(self.option(among, name) for name in order)

    def option(self, options, item):
        """The option that the file's item names, or None. Players go by their real names."""
        for option in options:
            if item == self.names[option] if isinstance(option, Seat) else _same_word(option, item):
                return option
        return None

    def translate(self, form, item):
        """An item that names nothing on offer is passed on as it is, for the game to refuse."""
        if isinstance(form, Parts) and isinstance(item, list) and len(item) == len(form.parts):
            return tuple(map(self.translate, form.parts, item))
        if isinstance(item, list):
            return tuple(item)
        if not isinstance(form, OneOf):
            return item
        option = self.option((*form.options, *form.closed), item)
        # A bare number would be taken for a seat.
        return str(item) if option is None else option


def _same_word(option, item):
    return item_id(str(option)) == item_id(str(item))

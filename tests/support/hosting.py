"""A host who works the controller as the window would, and keeps what was copied."""

from random import Random

from hostconsole.controller.console import Console
from hostconsole.controller.view import Tone
from hostconsole.engine.requests import Choices, Deal, Decision, Dice, Pick
from hostconsole.simulation import players as simulated

TAG, SARDINES, KILLER = "hide-and-seek", "sardines", "killer-in-the-dark"
NAMES = ("Fire", "Acorn", "Purple", "Tree", "Wren", "Moss", "Otter", "Comet", "Dune", "Fern")
HOST = "Hollis Host"
# Every theme, and every modification.
VARIANTS = [
    (TAG, ()),
    (TAG, ("extended",)),
    (TAG, ("juggernaut",)),
    (TAG, ("extended", "juggernaut", "freeze-tag")),
    (SARDINES, ()),
    (KILLER, ()),
]


class Host:
    def __init__(self, folder, chance=None, seed=1, console=None):
        self.console = console or Console(folder, chance or Random(seed))
        self.copies = []
        self.clipboard = ""
        if console is None:
            self.console.clipboard = self._copied
        if not self.console.settings.host:
            self.do(lambda: self.console.configure(host=HOST))

    def _copied(self, text, private):
        self.clipboard = text
        self.copies.append(text)

    @property
    def game(self):
        return self.console.sitting.game

    @property
    def record(self):
        return self.console.sitting.record

    @property
    def moves(self):
        return self.console.moves

    @property
    def view(self):
        return self.console.view

    @property
    def room(self):
        return [line for copy in self.copies if not copy.startswith("/pm ") for line in copy.split("\n")]

    @property
    def pms(self):
        return [copy for copy in self.copies if copy.startswith("/pm ")]

    @property
    def waiting(self):
        return [self.console.outbox.text_of(line) for line in self.console.outbox.waiting]

    @property
    def problem(self):
        return " ".join(note.text for note in self.view.step.notes if note.tone is Tone.PROBLEM)

    @property
    def living(self):
        return [self.game.table.names[seat] for seat in self.game.table.living]

    def seat(self, name):
        return self.game.table.seat(self.game.table.names.index(name))

    def option(self, text):
        table = self.game.table
        if self.game.rules.uses_spots:
            return table.spot(table.spot_names.index(text))
        return "pass" if text == "pass" else self.seat(text)

    def do(self, command, *arguments):
        assert self.console.run(lambda: command(*arguments)), self.problem

    def refusal(self, command, *arguments):
        """The cause that is shown. Nothing may have changed."""
        before = self.record
        assert not self.console.run(lambda: command(*arguments))
        assert self.record == before
        return self.problem

    def reading(self, text, pasted=False):
        notes = self.console.shown(self.console.read(text, pasted=pasted).notes)
        return " ".join(note.text for note in notes)

    def enter(self, *texts, pasted=False):
        for text in texts:
            assert self.console.enter(text, pasted=pasted), self.reading(text, pasted) or self.problem

    def click(self, label):
        step = self.view.step
        for note in step.notes:
            for action in note.actions:
                if action.label == label:
                    assert self.console.take_offer(note, action), self.problem
                    return
        actions = {action.label: action for action in (*step.options, *step.actions, step.primary) if action}
        self.do(actions[label].command)

    def copy_all(self):
        start = len(self.copies)
        while self.console.outbox.waiting:
            self.do(self.console.outbox.copy)
        return [line for copy in self.copies[start:] for line in copy.split("\n")]

    def set_up(self, theme=TAG, players=NAMES[:5], spots=None, mods=(), house=None):
        self.do(lambda: self.console.arranging.choose_theme(theme))
        self.do(lambda: self.console.arranging.sign_up(players))
        for mod in mods:
            self.do(self.console.arranging.switch_mod, mod, True)
        if spots is not None:
            self.do(self.console.arranging.replace_spots, spots)
        for rule in (house or {}).items():
            self.do(self.console.arranging.set_house_rule, *rule)
        return self

    def start(self, theme=TAG, players=NAMES[:5], *, opening=None, **setup):
        """`opening` is typed after the start: the seeker, the hider, or the Serial Killer and the Cop."""
        self.set_up(theme, players, **setup).do(self.moves.start)
        if opening:
            self.enter(opening)
            self.copy_all()
        return self

    def choose(self, **choices):
        """Records the choices and closes them."""
        self.do(self.moves.choose, {self.seat(name): self.option(text) for name, text in choices.items()})
        self.do(self.moves.close)

    def step(self, chance):
        """One step of the game, at random."""
        game, moves = self.game, self.moves
        match request := game.request:
            case Choices() if game.missing:
                seat = chance.choice(game.missing)
                self.do(moves.choose, {seat: simulated.choose(request, seat, chance)})
            case Choices():
                self.do(moves.close)
            case Dice():
                self.do(moves.roll, simulated.roll(request, len(game.fallen), chance))
            case Pick():
                self.do(moves.pick, chance.choice(request.options))
            case Deal():
                self.do(moves.deal)
            case Decision():
                self.do(moves.decide, chance.choice(request.options), next(iter(request.actors), None))

    def finish(self, seed=1):
        chance = Random(seed)
        while self.game.places is None:
            self.copy_all()
            self.step(chance)
        self.copy_all()
        return self

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from hostconsole.controller.console import Console
from hostconsole.controller.view import Action, Note, Reading, StepView, Tone, View
from hostconsole.ui.button_flow import ButtonFlow
from hostconsole.ui.entry_field import EntryField
from hostconsole.ui.note_list import NoteList
from hostconsole.ui.panel import Panel, scrolling
from hostconsole.ui.parts import button, column, label, literal, pop_up, row, show_text
from hostconsole.ui.timer_button import TimerButton

# More options than this go into a menu.
_MOST_OPTION_BUTTONS = 12
_ANSWERS_SHARE = 0.3


class NextStep(Panel):
    """What the game needs now, the entry field, and how its text is read."""

    offers_changed = Signal()

    def __init__(self, console: Console) -> None:
        super().__init__("Next step")
        self._console = console
        self._step: StepView = console.view.step
        self._reading: Reading | None = None
        self._timed = ("", 0)
        self._is_committing = False
        self._breaks_the_reader = ""
        self._labelled: list[tuple[QPushButton, str]] = []

        self.timer = TimerButton(console)
        policy = self.timer.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.timer.setSizePolicy(policy)
        self.corner.addWidget(self.timer)
        self._title, self._hint = label(scale=1.45, bold=True), label(role="soft")
        self.entry = EntryField()
        self._paste = button("Paste", self.entry.paste)
        self._paste.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._notes = NoteList(self._take_offer)
        self._options = ButtonFlow(self._act)
        self._actions = ButtonFlow(self._act)
        self._primary = button("", self.enter, "primary")

        footer = row(self._actions, self._primary)
        footer.setStretchFactor(self._actions, 1)
        footer.setAlignment(self._primary, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
        self.body.addWidget(self._title)
        self.body.addWidget(self._hint)
        self.body.addLayout(row(self.entry, self._paste))
        self._answer_box = column(self._notes, self._options, None)
        answers = self._answers = scrolling(self._answer_box)
        answers.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.body.addWidget(answers, 1)
        self.body.addLayout(footer)
        for key, by in (("Down", 1), ("Up", -1)):
            arrow = QShortcut(QKeySequence(key), self, partial(self._move, by))
            arrow.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.entry.returnPressed.connect(self.enter)
        self.entry.content_changed.connect(self._show_reading)

    @property
    def offers(self) -> list[QPushButton]:
        """The buttons that come and go with the step."""
        return [*self._notes.buttons, *self._options.buttons, *self._actions.buttons]

    def show_view(self, view: View) -> None:
        step = self._step = view.step
        self._title.setText(step.title)
        show_text(self._hint, step.hint)
        self.entry.ask_for(
            step.placeholder, takes_secrets=step.takes_secrets, secrets_hidden=view.secrets is None
        )
        for part in (self.entry, self._paste):
            part.setVisible(bool(step.placeholder))
        many = Action(f"Choose among {len(step.options)}…", self._show_option_menu)
        self._options.show_actions(step.options if len(step.options) <= _MOST_OPTION_BUTTONS else [many])
        self._actions.show_actions(step.actions)
        if not step.has_timer or (view.game, view.rounds) != self._timed:
            self.timer.stop()
        self._timed = view.game, view.rounds
        self.timer.setVisible(step.has_timer)
        self.timer.refresh()
        self._show_reading()

    def take_focus(self) -> None:
        if self._step.placeholder:
            self.entry.setFocus()
        else:
            self.setFocus()

    def _move(self, by: int) -> None:
        """Down and Up go from the field through the buttons, on any keyboard layout."""
        ring = [self.entry if self.entry.isVisible() else self, *self.offers]
        place = next((place for place, widget in enumerate(ring) if widget.hasFocus()), 0)
        target = ring[(place + by) % len(ring)]
        target.setFocus()
        self._answers.ensureWidgetVisible(target)

    def enter(self) -> None:
        self.entry.catch_up()
        text, pasted = self.entry.content, self.entry.pasted
        if not text.strip():
            self._console.enter("")
        elif self._reading and self._reading.commit:
            self._with_field_cleared(lambda: self._console.enter(text, pasted=pasted))

    def cancel(self) -> None:
        """Clears the field, or else leaves the errand."""
        if self.entry.content:
            self.entry.reset()
        else:
            self._console.run(lambda: self._console.ask(None))
        self.take_focus()

    def _act(self, action: Action) -> None:
        self._console.run(action.command, then_copy=True)
        self.take_focus()

    def _take_offer(self, note: Note, action: Action) -> None:
        self.take_focus()
        reading = self._reading
        if reading and any(note in (each, each.veiled) for each in reading.notes):
            self._with_field_cleared(lambda: self._console.take_offer(note, action, reading))
        else:
            self._console.take_offer(note, action)

    def _with_field_cleared(self, attempt: Callable[[], bool]) -> None:
        """If the attempt succeeds. Meanwhile the text is not read again, as an answer to the next step."""
        self._is_committing = True
        try:
            if attempt():
                self.entry.reset()
        finally:
            self._is_committing = False
            self._show_reading()

    def _show_option_menu(self) -> None:
        at = self._options.mapToGlobal(self._options.rect().bottomLeft())
        pop_up(self, at, [self._step.options], lambda command: self._console.run(command, then_copy=True))

    def _read(self, text: str) -> Reading | None:
        if not (text.strip() and self._step.placeholder) or text == self._breaks_the_reader:
            return None
        # If reading fails, the error must be shown without reading the same text again.
        self._breaks_the_reader = text
        reading = self._console.read(text, pasted=self.entry.pasted)
        self._breaks_the_reader = ""
        return reading

    def _show_reading(self) -> None:
        if self._is_committing:
            return
        step = self._step
        reading = self._reading = self._read(self.entry.content)
        # The last success makes way, or it could be taken for a reading of the new text.
        standing = [note for note in step.notes if not (reading and note.tone is Tone.GOOD)]
        self._notes.show_notes((*self._console.shown(reading.notes if reading else ()), *standing))
        self._make_room_for_answers()
        self._primary.setVisible(bool(reading or step.primary))
        self._primary.setEnabled(not reading or reading.commit is not None)
        self._primary.setText(
            f"{literal(step.primary.label) if step.primary and not reading else 'Enter'}  ⏎"
        )
        offers = self.offers
        if (labelled := [(offer, offer.text()) for offer in offers]) != self._labelled:
            self._labelled = labelled
            for first, second in pairwise([self.entry, *offers, self._primary, self._paste, self.timer]):
                QWidget.setTabOrder(first, second)
            self.offers_changed.emit()

    def _make_room_for_answers(self) -> None:
        """The panel below gives way, up to a share of the window. Past that they scroll."""
        self._answer_box.invalidate()
        wanted = self._answer_box.totalHeightForWidth(self._answers.width())
        self._answers.setMinimumHeight(max(40, min(wanted, int(self.window().height() * _ANSWERS_SHARE))))

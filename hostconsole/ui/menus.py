"""Every command, with its place in the menus and its keys. Qt shows Ctrl as ⌘ on macOS."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QPushButton

from hostconsole.controller import practice
from hostconsole.controller.prompts import errands
from hostconsole.controller.view import Command, Stage, View
from hostconsole.ui import dialogs
from hostconsole.ui.parts import literal
from hostconsole.ui.player_list import Errand

if TYPE_CHECKING:
    from hostconsole.ui.workspace import Workspace

Key = QKeySequence.StandardKey
_OFFER_KEYS = 9


class Menus:
    def __init__(self, workspace: "Workspace") -> None:
        self._workspace, self._console = workspace, workspace.console
        self._needs: dict[QAction, Callable[[View], object]] = {}
        self._offers: Sequence[QPushButton] = ()
        for title, fill in (
            ("&Game", self._fill_game),
            ("&Edit", self._fill_edit),
            ("&Round", self._fill_round),
            ("&Players", self._fill_players),
            ("&Spots", self._fill_spots),
            ("&View", self._fill_view),
            ("&Help", self._fill_help),
        ):
            self._menu = workspace.frame.menuBar().addMenu(title)
            fill()

    def show_view(self, view: View) -> None:
        for action, need in self._needs.items():
            action.setEnabled(bool(need(view)))
        self.undo.setText(literal(f"Undo {view.undo}".strip()))
        self.redo.setText(literal(f"Redo {view.redo}".strip()))
        self.deliver.setText(view.outbox.verb)
        self.hide_secrets.setChecked(view.secrets is None)
        self.compact.setChecked(self._workspace.frame.is_compact)
        self.on_top.setChecked(self._workspace.frame.is_on_top)

    def show_offers(self, offers: Sequence[QPushButton]) -> None:
        self._offers = offers
        for place, action in enumerate(self._offer_actions):
            action.setVisible(place < len(offers))
            action.setText(offers[place].text() if place < len(offers) else "")

    def _fill_game(self) -> None:
        workspace, console = self._workspace, self._console
        self._command("&New game", console.new_game, Key.New)
        games = self._menu.addMenu("&Practice")
        for key, title in practice.themes().items():
            games.addAction(title, partial(console.run, partial(practice.start, console, key)))
        self._command("A&bandon the game", lambda: console.moves.abandon(), need=_playing)
        self._menu.addSeparator()
        self._item("&History…", partial(dialogs.show_history, workspace), "Ctrl+Shift+O")
        self.export = self._item(
            "&Export…", partial(dialogs.show_export, workspace), "Ctrl+Shift+E", need=_has_log
        )
        self._item("&Save as a file, to hand over…", partial(dialogs.hand_over, workspace), "Ctrl+Shift+S")
        self._item("&Open a game file…", partial(dialogs.take_over, workspace), Key.Open)
        self._menu.addSeparator()
        self.link = self._item("Live &link…", partial(dialogs.show_link, workspace), "Ctrl+L")
        settings = self._item("Se&ttings…", partial(dialogs.show_settings, workspace), "Ctrl+,")
        settings.setMenuRole(QAction.MenuRole.PreferencesRole)
        self._menu.addSeparator()
        self._item("&Quit", workspace.frame.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_edit(self) -> None:
        workspace, console, outbox = self._workspace, self._console, self._console.outbox
        aside = partial(self._command, keep_notes=True)
        self.undo = self._item("Undo", workspace.undo, Key.Undo, need=lambda view: view.undo)
        self.redo = self._command("Redo", console.redo, Key.Redo, need=lambda view: view.redo)
        self._menu.addSeparator()
        self.deliver = aside("Copy next", outbox.deliver, "Ctrl+Return", "Ctrl+Enter", need=_has_message)
        aside("Copy next, even when &signed in", outbox.copy, "Ctrl+Alt+Return", need=_has_message)
        self.again = aside(
            "Copy the last message &again",
            outbox.copy_again,
            "Ctrl+Shift+Return",
            need=lambda view: view.outbox.can_repeat,
        )
        self.skip = aside("S&kip the next line", outbox.skip, "Ctrl+Shift+K", need=_has_message)
        self.copy_round = aside("Copy the &round", outbox.copy_round, need=_has_log)
        self._menu.addSeparator()
        self._item(
            "&Paste into the entry field", workspace.paste, Key.Paste, need=lambda view: view.step.placeholder
        )
        self._item("&Clear the field, or cancel", lambda: workspace.next_step.cancel(), "Esc")

    def _fill_round(self) -> None:
        workspace, console = self._workspace, self._console
        step = partial(self._command, then_copy=True)
        self._item("Take the &next step\tEnter", lambda: workspace.next_step.enter())
        step("Re&mind the missing", lambda: console.moves.remind(), "Ctrl+Shift+M", need=_choosing)
        self._item(
            "Start or stop the &timer",
            lambda: workspace.next_step.timer.toggle_timer(),
            "Ctrl+T",
            need=_choosing,
        )
        step("&Roll or pick for me", lambda: console.moves.leave_to_chance(), "Ctrl+R", need=_playing)
        step("Re&open the choices", lambda: console.moves.reopen(), need=_playing)
        step("&Deal the roles again", lambda: console.moves.deal_again(), need=_playing)
        self._menu.addSeparator()
        self._offer_actions = [
            self._item("", partial(self._click_offer, place), f"Alt+{place + 1}")
            for place in range(_OFFER_KEYS)
        ]

    def _fill_players(self) -> None:
        def for_selected(errand: Errand) -> Command:
            return lambda: self._workspace.players.for_selected(errand)

        self._command("&Add…", partial(errands.add_player, self._console), "Ctrl+Shift+A", need=_not_over)
        self._command("Re&name…", for_selected(errands.rename_player), "F2", need=_not_over)
        self._command("&Substitute…", for_selected(errands.substitute_player), "Ctrl+Shift+B", need=_playing)
        self.remove = self._command(
            "&Remove…", for_selected(errands.remove_player), "Ctrl+Shift+D", need=_not_over
        )

    def _fill_spots(self) -> None:
        workspace, console = self._workspace, self._console
        self._command(
            "&Add…",
            partial(errands.add_spots, console),
            "Ctrl+Shift+P",
            need=lambda v: v.spots and v.spots.can_add,
        )
        self._command(
            "Re&name…",
            partial(errands.rename_spot, console),
            "Shift+F2",
            need=lambda v: v.spots and _not_over(v),
        )
        self._command("&Remove the selected", lambda: workspace.spots.remove(), need=_arranging_spots)
        self._command("Move &up", lambda: workspace.spots.shift(-1), "Alt+Up", need=_arranging_spots)
        self._command("Move &down", lambda: workspace.spots.shift(1), "Alt+Down", need=_arranging_spots)
        self._item("&Sets…", lambda: workspace.spots.show_sets(), need=_arranging_spots)

    def _fill_view(self) -> None:
        frame, toggle = self._workspace.frame, self._console.toggle_secrets
        self.hide_secrets = self._command("&Hide secrets", toggle, "F9", "Ctrl+Shift+H", keep_notes=True)
        self.compact = self._command(
            "&Compact", lambda: frame.set_compact(not frame.is_compact), "Ctrl+Shift+C", keep_notes=True
        )
        self.on_top = self._command(
            "Stay on &top", lambda: frame.set_on_top(not frame.is_on_top), "Ctrl+Shift+T", keep_notes=True
        )
        for action in (self.hide_secrets, self.compact, self.on_top):
            action.setCheckable(True)
        self._menu.addSeparator()
        self._command("&Reset the layout", frame.reset_layout, keep_notes=True)

    def _fill_help(self) -> None:
        self._item("&Rules of the games", partial(dialogs.show_rules, self._workspace), "F1", "Ctrl+?")
        about = self._item("&About Host Console", partial(dialogs.show_about, self._workspace))
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _item(
        self,
        text: str,
        slot: Callable[[], object],
        *keys: str | Key,
        need: Callable[[View], object] | None = None,
    ) -> QAction:
        action = self._menu.addAction(text)
        action.setMenuRole(QAction.MenuRole.NoRole)
        action.setShortcuts(
            [
                bound
                for key in keys
                for bound in ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
            ]
        )
        action.triggered.connect(lambda: slot())
        if need:
            self._needs[action] = need
        return action

    def _command(
        self,
        text: str,
        command: Command,
        *keys: str | Key,
        need: Callable[[View], object] | None = None,
        keep_notes: bool = False,
        then_copy: bool = False,
    ) -> QAction:
        run = partial(self._console.run, command, keep_notes=keep_notes, then_copy=then_copy)
        return self._item(text, run, *keys, need=need)

    def _click_offer(self, place: int) -> None:
        self._offers[place].click()


def _playing(view: View) -> bool:
    return view.stage is Stage.PLAYING


def _not_over(view: View) -> bool:
    return view.stage is not Stage.OVER


def _choosing(view: View) -> bool:
    return view.step.has_timer


def _has_message(view: View) -> bool:
    return view.outbox.can_deliver


def _has_log(view: View) -> bool:
    return view.stage is not Stage.SETUP


def _arranging_spots(view: View) -> bool:
    return view.stage is Stage.SETUP and view.spots is not None

"""Every command, with its place in the menus and its keys."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow

from hostconsole.controller import practice
from hostconsole.controller.console import Console
from hostconsole.controller.prompts import errands
from hostconsole.controller.view import Command, Stage, View
from hostconsole.ui import dialogs
from hostconsole.ui.menu_bar import Key, LiveMenu
from hostconsole.ui.parts import literal
from hostconsole.ui.player_list import Errand
from hostconsole.ui.window_shape import WindowShape
from hostconsole.ui.workspace import Workspace

_OFFER_KEYS = 9


class Menus:
    def __init__(
        self, window: QMainWindow, console: Console, workspace: Workspace, shape: WindowShape
    ) -> None:
        self._window, self._console, self._workspace, self._shape = window, console, workspace, shape
        self._menus: list[LiveMenu] = []
        for title, fill in (
            ("&Game", self._fill_game),
            ("&Edit", self._fill_edit),
            ("&Round", self._fill_round),
            ("&Players", self._fill_players),
            ("&Spots", self._fill_spots),
            ("&View", self._fill_view),
            ("&Help", self._fill_help),
        ):
            self._menus.append(LiveMenu(window.menuBar().addMenu(title), console))
            fill(self._menus[-1])
        workspace.next_step.offers_changed.connect(self._show_offers)
        self._show_offers()

    def show_view(self, view: View) -> None:
        for menu in self._menus:
            menu.show_view(view)
        self.undo.setText(literal(f"Undo {view.undo}".strip()))
        self.redo.setText(literal(f"Redo {view.redo}".strip()))
        self._deliver.setText(view.outbox.verb)

    def _fill_game(self, menu: LiveMenu) -> None:
        console, dialog = self._console, self._dialog
        menu.command("&New game", console.new_game, Key.New)
        games = menu.menu.addMenu("&Practice")
        for key, title in practice.themes().items():
            games.addAction(title, partial(console.run, partial(practice.start, console, key)))
        menu.command("A&bandon the game", lambda: console.moves.abandon(), need=_playing)
        menu.rule()
        menu.item("&History…", dialog(dialogs.show_history), "Ctrl+Shift+O")
        menu.item("&Export…", dialog(dialogs.show_export), "Ctrl+Shift+E", need=_has_log)
        menu.item("&Save as a file, to hand over…", dialog(dialogs.hand_over), "Ctrl+Shift+S")
        menu.item("&Open a game file…", dialog(dialogs.take_over), Key.Open)
        menu.rule()
        post = self._workspace.heartbeat.posted.emit
        self.link = menu.item("Live &link…", dialog(partial(dialogs.show_link, post=post)), "Ctrl+L")
        settings = menu.item("Se&ttings…", dialog(dialogs.show_settings), "Ctrl+,")
        settings.setMenuRole(QAction.MenuRole.PreferencesRole)
        menu.rule()
        menu.item("&Quit", self._window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_edit(self, menu: LiveMenu) -> None:
        workspace, console, outbox = self._workspace, self._console, self._console.outbox
        aside = partial(menu.command, keep_notes=True)
        self.undo = menu.item("Undo", workspace.undo, Key.Undo, need=lambda view: view.undo)
        self.redo = menu.command("Redo", console.redo, Key.Redo, need=lambda view: view.redo)
        menu.rule()
        self._deliver = aside("Copy next", outbox.deliver, "Ctrl+Return", need=_has_message)
        aside("Copy next, even when &signed in", outbox.copy, "Ctrl+Alt+Return", need=_has_message)
        aside("Copy the last message &again", outbox.copy_again, "Ctrl+Shift+Return", need=_has_copied)
        aside("S&kip the next line", outbox.skip, "Ctrl+Shift+K", need=_has_message)
        aside("Copy the &round", outbox.copy_round, need=_has_log)
        menu.rule()
        menu.item("&Paste into the entry field", workspace.paste, Key.Paste, need=_takes_text)
        menu.item("&Clear the field, or cancel", workspace.next_step.cancel, "Esc")

    def _fill_round(self, menu: LiveMenu) -> None:
        next_step, console = self._workspace.next_step, self._console
        step = partial(menu.command, then_copy=True)
        menu.item("Take the &next step\tEnter", next_step.enter)
        step("Re&mind the missing", lambda: console.moves.remind(), "Ctrl+Shift+M", need=_choosing)
        menu.item("Start or stop the &timer", next_step.timer.toggle_timer, "Ctrl+T", need=_choosing)
        step("&Roll or pick for me", lambda: console.moves.leave_to_chance(), "Ctrl+R", need=_playing)
        step("Re&open the choices", lambda: console.moves.reopen(), need=_playing)
        step("&Deal the roles again", lambda: console.moves.deal_again(), need=_playing)
        menu.rule()
        self._offers = [
            menu.item("", partial(self._click_offer, place), f"Alt+{place + 1}")
            for place in range(_OFFER_KEYS)
        ]

    def _fill_players(self, menu: LiveMenu) -> None:
        def for_selected(errand: Errand) -> Command:
            return lambda: self._workspace.players.for_selected(errand)

        menu.command("&Add…", partial(errands.add_player, self._console), "Ctrl+Shift+A", need=_not_over)
        menu.command("Re&name…", for_selected(errands.rename_player), "F2", need=_not_over)
        menu.command("&Substitute…", for_selected(errands.substitute_player), "Ctrl+Shift+B", need=_playing)
        self.remove = menu.command(
            "&Remove…", for_selected(errands.remove_player), "Ctrl+Shift+D", need=_not_over
        )

    def _fill_spots(self, menu: LiveMenu) -> None:
        spots, console = self._workspace.spots, self._console
        menu.command("&Add…", partial(errands.add_spots, console), "Ctrl+Shift+P", need=_takes_spots)
        menu.command("Re&name…", partial(errands.rename_spot, console), "Shift+F2", need=_has_spots)
        menu.command("&Remove the selected", spots.remove, need=_editing_spots)
        menu.command("Move &up", partial(spots.shift, -1), "Alt+Up", need=_editing_spots)
        menu.command("Move &down", partial(spots.shift, 1), "Alt+Down", need=_editing_spots)
        menu.item("&Sets…", spots.show_sets, need=_editing_spots)

    def _fill_view(self, menu: LiveMenu) -> None:
        shape, aside = self._shape, partial(menu.command, keep_notes=True)
        self.hide_secrets = aside(
            "&Hide secrets", self._console.toggle_secrets, "F9", "Ctrl+Shift+H", checked=_hiding_secrets
        )
        self.compact = aside(
            "&Compact", shape.toggle_compact, "Ctrl+Shift+C", checked=lambda _: shape.is_compact
        )
        self.on_top = aside(
            "Stay on &top", shape.toggle_on_top, "Ctrl+Shift+T", checked=lambda _: shape.is_on_top
        )
        menu.rule()
        aside("&Reset the layout", shape.reset)

    def _fill_help(self, menu: LiveMenu) -> None:
        menu.item("&Rules of the games", self._dialog(dialogs.show_rules), "F1", "Ctrl+?")
        about = menu.item("&About Host Console", self._dialog(dialogs.show_about))
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _dialog(self, show: Callable[[QMainWindow, Console], object]) -> Callable[[], object]:
        return partial(show, self._window, self._console)

    def _show_offers(self) -> None:
        offers = self._workspace.next_step.offers
        for place, action in enumerate(self._offers):
            action.setVisible(place < len(offers))
            action.setText(offers[place].text() if place < len(offers) else "")

    def _click_offer(self, place: int) -> None:
        self._workspace.next_step.offers[place].click()


def _playing(view: View) -> bool:
    return view.stage is Stage.PLAYING


def _not_over(view: View) -> bool:
    return view.stage is not Stage.OVER


def _has_log(view: View) -> bool:
    return view.stage is not Stage.SETUP


def _choosing(view: View) -> bool:
    return view.step.has_timer


def _takes_text(view: View) -> bool:
    return bool(view.step.placeholder)


def _has_message(view: View) -> bool:
    return view.outbox.can_deliver


def _has_copied(view: View) -> bool:
    return view.outbox.can_repeat


def _hiding_secrets(view: View) -> bool:
    return view.secrets is None


def _has_spots(view: View) -> bool:
    return view.spots is not None and _not_over(view)


def _takes_spots(view: View) -> bool:
    return view.spots is not None and view.spots.can_add


def _editing_spots(view: View) -> bool:
    return view.spots is not None and view.stage is Stage.SETUP

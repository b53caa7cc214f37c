"""The other windows. Each is imported when it is first opened, which keeps the start quick."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from hostconsole.controller.console import Console
from hostconsole.controller.view import Command

_GAME_FILES = "Host Console games"


def show_history(parent: QWidget, console: Console) -> None:
    from hostconsole.ui.dialogs.history import HistoryDialog

    HistoryDialog(parent, console).present()


def show_export(parent: QWidget, console: Console) -> None:
    from hostconsole.ui.dialogs.export import ExportDialog

    ExportDialog(parent, console, console.sitting.record).present()


def show_settings(parent: QWidget, console: Console) -> None:
    from hostconsole.ui.dialogs.settings import SettingsDialog

    SettingsDialog(parent, console).present()


def show_link(parent: QWidget, console: Console, post: Callable[[Command], None]) -> None:
    from hostconsole.ui.dialogs.link import LinkDialog

    LinkDialog(parent, console, post).present()


def show_rules(parent: QWidget, console: Console) -> None:
    from hostconsole.ui.dialogs.rules import RulesDialog

    RulesDialog(parent, console).present()


def show_about(parent: QWidget, console: Console) -> None:
    from hostconsole.ui.dialogs.about import AboutDialog

    AboutDialog(parent, console).present()


def hand_over(parent: QWidget, console: Console) -> None:
    from hostconsole.controller.history import History, file_stem
    from hostconsole.ui.dialogs.files import ask_to_save

    stem = file_stem(console.sitting.record)
    if path := ask_to_save(parent, "Save the game, secrets and all", _GAME_FILES, stem, "json"):
        console.run(lambda: History(console).hand_over(path))


def take_over(parent: QWidget, console: Console) -> None:
    from hostconsole.controller.history import History
    from hostconsole.ui.dialogs.files import ask_to_open

    if path := ask_to_open(parent, "Open a game file", _GAME_FILES, "json"):
        console.run(lambda: History(console).take_over(path))

"""The other windows. Each is imported when it is first opened, which keeps the start quick."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hostconsole.ui.window import MainWindow

_GAME_FILES = "Host Console games (*.json)"


def show_history(window: "MainWindow") -> None:
    from hostconsole.ui.dialogs.history import HistoryDialog

    HistoryDialog(window, window.console).present()


def show_export(window: "MainWindow") -> None:
    from hostconsole.ui.dialogs.export import ExportDialog

    ExportDialog(window, window.console, window.console.sitting.record).present()


def show_settings(window: "MainWindow") -> None:
    from hostconsole.ui.dialogs.settings import SettingsDialog

    SettingsDialog(window, window.console).present()


def show_link(window: "MainWindow") -> None:
    from hostconsole.ui.dialogs.link import LinkDialog

    LinkDialog(window, window.console, window.heartbeat.posted.emit).present()


def show_rules(window: "MainWindow") -> None:
    from hostconsole.ui.dialogs.rules import RulesDialog

    RulesDialog(window, window.console).present()


def show_about(window: "MainWindow") -> None:
    from hostconsole.ui.dialogs.about import AboutDialog

    AboutDialog(window, window.console).present()


def hand_over(window: "MainWindow") -> None:
    from PySide6.QtWidgets import QFileDialog

    from hostconsole.controller.history import History, file_stem

    console = window.console
    suggested = f"{file_stem(console.sitting.record)}.json"
    name, _ = QFileDialog.getSaveFileName(window, "Save the game, secrets and all", suggested, _GAME_FILES)
    if name:
        console.run(lambda: History(console).hand_over(Path(name)))


def take_over(window: "MainWindow") -> None:
    from PySide6.QtWidgets import QFileDialog

    from hostconsole.controller.history import History

    name, _ = QFileDialog.getOpenFileName(window, "Open a game file", "", _GAME_FILES)
    if name:
        window.console.run(lambda: History(window.console).take_over(Path(name)))

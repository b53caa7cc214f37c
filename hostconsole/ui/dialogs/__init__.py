"""The other windows. Each is imported when it is first opened, which keeps the start quick."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hostconsole.ui.workspace import Workspace

_GAME_FILES = "Host Console games (*.json)"


def show_history(workspace: "Workspace") -> None:
    from hostconsole.ui.dialogs.history import HistoryDialog

    HistoryDialog(workspace, workspace.console).present()


def show_export(workspace: "Workspace") -> None:
    from hostconsole.ui.dialogs.export import ExportDialog

    ExportDialog(workspace, workspace.console, workspace.console.sitting.record).present()


def show_settings(workspace: "Workspace") -> None:
    from hostconsole.ui.dialogs.settings import SettingsDialog

    SettingsDialog(workspace, workspace.console).present()


def show_link(workspace: "Workspace") -> None:
    from hostconsole.ui.dialogs.link import LinkDialog

    LinkDialog(workspace, workspace.console, workspace.heartbeat.posted.emit).present()


def show_rules(workspace: "Workspace") -> None:
    from hostconsole.ui.dialogs.rules import RulesDialog

    RulesDialog(workspace, workspace.console).present()


def show_about(workspace: "Workspace") -> None:
    from hostconsole.ui.dialogs.about import AboutDialog

    AboutDialog(workspace, workspace.console).present()


def hand_over(workspace: "Workspace") -> None:
    from PySide6.QtWidgets import QFileDialog

    from hostconsole.controller.history import History, file_stem

    console = workspace.console
    suggested = f"{file_stem(console.sitting.record)}.json"
    name, _ = QFileDialog.getSaveFileName(workspace, "Save the game, secrets and all", suggested, _GAME_FILES)
    if name:
        console.run(lambda: History(console).hand_over(Path(name)))


def take_over(workspace: "Workspace") -> None:
    from PySide6.QtWidgets import QFileDialog

    from hostconsole.controller.history import History

    name, _ = QFileDialog.getOpenFileName(workspace, "Open a game file", "", _GAME_FILES)
    if name:
        workspace.console.run(lambda: History(workspace.console).take_over(Path(name)))

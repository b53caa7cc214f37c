"""The other windows. Each is imported when it is first opened, which keeps the start quick."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hostconsole.ui.workspace import Workspace

_GAME_FILES = "Host Console games"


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
    from hostconsole.controller.history import History, file_stem
    from hostconsole.ui.dialogs.files import ask_to_save

    console = workspace.console
    stem = file_stem(console.sitting.record)
    if path := ask_to_save(workspace, "Save the game, secrets and all", _GAME_FILES, stem, "json"):
        console.run(lambda: History(console).hand_over(path))


def take_over(workspace: "Workspace") -> None:
    from hostconsole.controller.history import History
    from hostconsole.ui.dialogs.files import ask_to_open

    if path := ask_to_open(workspace, "Open a game file", _GAME_FILES, "json"):
        workspace.console.run(lambda: History(workspace.console).take_over(path))

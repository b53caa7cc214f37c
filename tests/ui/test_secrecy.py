import pytest
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QLineEdit, QTreeWidget, QWidget

from tests.support.hosting import KILLER, NAMES, TAG, VARIANTS
from tests.support.twins import play_twins

PROPERTIES = ("text", "plainText", "placeholderText", "toolTip", "windowTitle", "currentText")
PROPERTIES += ("accessibleName", "accessibleDescription", "visible", "enabled", "geometry", "checked")


def everything_in(desk):
    """Of every widget and action, hidden ones too."""
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.processEvents()
    found = []
    for thing in desk.window.findChildren(QObject):
        if isinstance(thing, QWidget | QAction):
            names = [name for name in PROPERTIES if name != "geometry" or thing.property("visible")]
            found.append([type(thing).__name__, *map(thing.property, names)])
        if isinstance(thing, QTreeWidget):
            items = [thing.topLevelItem(row) for row in range(thing.topLevelItemCount())]
            found += [(item.text(column), item.foreground(column)) for item in items for column in range(3)]
    return found


@pytest.mark.parametrize(
    ("theme", "mods", "seed"), [*((*each, 2) for each in (VARIANTS[0], *VARIANTS[-3:])), (KILLER, (), 1)]
)
def test_with_secrets_hidden_twins_have_identical_widgets(new_desk, theme, mods, seed):
    def compare(one, other):
        if one.waiting or not one.game.missing:
            assert everything_in(one) == everything_in(other)

    play_twins(new_desk, theme, mods, seed, compare)


def test_one_key_takes_every_secret_off_the_screen(new_desk):
    shown = []
    for roles, choice in (("fire, acorn", "wren tree"), ("tree, purple", "wren pass")):
        desk = new_desk().start(KILLER)
        desk.copy_all()
        for line in (roles, choice):
            desk.type_line(line)
        desk.press("Ctrl+Return")
        assert "You are the Serial Killer" in str(everything_in(desk))
        desk.press("F9")
        texts = [entry[1:9] if isinstance(entry, list) else entry for entry in everything_in(desk)]
        assert "You are the" not in str(texts)
        shown.append(texts)
    assert shown[0] == shown[1]


def test_with_secrets_hidden_the_field_is_masked_and_still_works(desk):
    desk.start(TAG, opening="tree").press("F9")
    desk.type("acorn base")
    assert desk.entry.echoMode() == QLineEdit.EchoMode.Password
    assert "Basement" not in desk.texts()
    desk.press("Return")
    assert "Acorn: recorded" in desk.texts()
    desk.choose(**dict.fromkeys(NAMES[:5], "Attic"))
    for text, shown in (("83", True), ("wren base", False)):
        desk.type(text)
        assert (desk.entry.displayText() == text) == shown
        desk.press("Esc")


@pytest.mark.parametrize(("since", "left"), [(None, ""), ("my own notes", "my own notes")])
def test_a_pm_is_cleared_from_the_clipboard_if_it_is_still_ours(desk, since, left):
    desk.start(KILLER).copy_all()
    desk.press("Return")
    desk.press("Ctrl+Return")
    assert QApplication.clipboard().text().startswith("/pm ")
    if since:
        QApplication.clipboard().setText(since)
    timer = desk.workspace.clipboard.findChild(QTimer)
    assert timer.isActive()
    timer.timeout.emit()
    assert QApplication.clipboard().text() == left
    assert "CLEARED" in desk.named("Waiting messages").toPlainText()

"""Asks the host for a file."""

from pathlib import Path

from platformdirs import user_documents_dir
from PySide6.QtWidgets import QFileDialog, QWidget


def ask_to_open(parent: QWidget, title: str, kind: str, suffix: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, user_documents_dir(), f"{kind} (*.{suffix})")
    return Path(name) if name else None


def ask_to_save(parent: QWidget, title: str, kind: str, stem: str, suffix: str) -> Path | None:
    dialog = QFileDialog(parent, title, user_documents_dir(), f"{kind} (*.{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(f"{stem}.{suffix}")
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path

from PySide6.QtWidgets import QTabWidget, QTextBrowser, QWidget

from hostconsole.controller.console import Console
from hostconsole.controller.handbook import pages
from hostconsole.ui.dialogs.dialog import Dialog


class RulesDialog(Dialog):
    def __init__(self, parent: QWidget, console: Console) -> None:
        super().__init__(parent, console, "Rules")
        tabs = QTabWidget()
        tabs.setAccessibleName("Games")
        for page in pages():
            text = QTextBrowser()
            text.setAccessibleName(page.title)
            text.document().setDocumentMargin(18)
            text.setMarkdown(page.markdown())
            tabs.addTab(text, page.title)
            if page.key == console.sitting.setup.theme:
                tabs.setCurrentWidget(text)
        self.body.addWidget(tabs)
        self.resize(720, 620)

"""The state of one window, which its canvas, panels and commands all share."""

from PySide6.QtCore import QObject

from goap_editor.ui.document import Document
from goap_editor.ui.planner import Planner
from goap_editor.ui.player import Player
from goap_editor.ui.selection import Selection
from goap_editor.ui.stepper import Stepper


class Workbench:
    def __init__(self, parent: QObject) -> None:
        self.document = Document(parent)
        self.selection = Selection(self.document)
        self.planner = Planner(self.document)
        self.stepper = Stepper(self.planner)
        self.player = Player(self.document, self.planner)

"""Puts the Agents tab together."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from goap_editor.ui.canvas.scene import Scene
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.tabs.agents.cast_page import CastPage
from goap_editor.ui.tabs.agents.tables import GoalsTable, OutcomesTable
from goap_editor.ui.tabs.agents.watch_page import WatchPage
from goap_editor.ui.widgets.column import stack
from goap_editor.ui.widgets.page_switch import PageSwitch


class AgentsTab(QWidget):
    page_changed = Signal()

    def __init__(self, bench: Workbench, scene: Scene) -> None:
        super().__init__()
        self.watch, self.goals = WatchPage(bench, scene), GoalsTable(bench)
        self.cast, self.outcomes = CastPage(bench.document), OutcomesTable(bench)
        self.pages = QStackedWidget()
        self._switch = PageSwitch(["Watch", "Goals", "Cast and events", "Outcomes"])
        self._switch.chosen.connect(self.pages.setCurrentIndex)
        for page in (self.watch, self.goals, self.cast, self.outcomes):
            self.pages.addWidget(page)
        rows = stack(self, spacing=6)
        # In the middle, the buttons stay under the pointer as the panels come and go.
        rows.addWidget(self._switch, alignment=Qt.AlignmentFlag.AlignHCenter)
        rows.addWidget(self.pages, 1)
        self.setFocusProxy(self.watch)
        self.pages.currentChanged.connect(self.page_changed)

    def show_cast(self) -> None:
        self._switch.choose(self.pages.indexOf(self.cast))

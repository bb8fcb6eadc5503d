"""Puts the States tab together: the search forward, or the goal read backward."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.tabs.states.backward import BackwardView
from goap_editor.ui.tabs.states.forward import ForwardView
from goap_editor.ui.widgets.column import stack
from goap_editor.ui.widgets.page_switch import PageSwitch
from goap_editor.ui.widgets.text import Text


class StatesTab(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.forward = ForwardView()
        self.backward = BackwardView(bench)
        self._bench = bench
        self._views: list[ForwardView | BackwardView] = [self.forward, self.backward]
        self._asked: list[object] = [None, None]
        self._notice = Text(role="muted")
        self._notice.setContentsMargins(16, 10, 16, 10)
        self._notice.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._pages = QStackedWidget()
        for page in (*self._views, self._notice):
            self._pages.addWidget(page)
        self._switch = PageSwitch(["Forward from the Thoughts", "Backward from the goal"])
        rows = stack(self, spacing=6)
        rows.addWidget(self._switch)
        rows.addWidget(self._pages, 1)
        self.setFocusProxy(self._pages)
        self._switch.chosen.connect(self._follow)
        bench.planner.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        # The graph needs the view's size before it can be fitted.
        QTimer.singleShot(0, self, self._follow)

    def hideEvent(self, event: QHideEvent) -> None:
        for view in self._views:
            view.work.pause()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        domain, goal = self._bench.document.domain, self._bench.planner.goal
        number = self._switch.page
        self._views[1 - number].work.pause()
        if goal is None or domain.mistakes:
            advice = "Mend the mistakes" if domain.mistakes else "Add a goal on the Dominoes tab"
            self._notice.setText(f"{advice}, and the search for it will be drawn here.")
            self._pages.setCurrentWidget(self._notice)
            return
        self._pages.setCurrentIndex(number)
        self._pages.setFocusProxy(self._views[number])
        if self._asked[number] == (domain, goal):
            self._views[number].work.resume()
        else:
            self._asked[number] = domain, goal
            self._views[number].show_goal(domain, goal)

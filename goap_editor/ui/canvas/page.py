"""The Dominoes tab: the canvas or the plan alone, above the bar that steps."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from goap_editor.model.project import Place
from goap_editor.ui.canvas.stepping.step_bar import StepBar
from goap_editor.ui.canvas.stepping.this_plan import ThisPlanView
from goap_editor.ui.canvas.view import Canvas
from goap_editor.ui.state.planner import Phase
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.widgets.column import stack
from goap_editor.ui.widgets.field import Leave


class DominoesPage(QWidget):
    def __init__(self, bench: Workbench, canvas: Canvas) -> None:
        super().__init__()
        self.this_plan = ThisPlanView(bench)
        self.step_bar = StepBar(bench)
        self._bench = bench
        self._canvas = canvas
        self._came_from_the_plan = False
        self._views = QStackedWidget()
        self._views.addWidget(canvas)
        self._views.addWidget(self.this_plan)
        rows = stack(self, spacing=0)
        rows.addWidget(self._views, 1)
        rows.addWidget(self.step_bar)
        self.setFocusProxy(canvas)
        self.step_bar.views.chosen.connect(self._show_view)
        self.this_plan.typing_requested.connect(self._type_on_a_step)
        canvas.domino_editor.ended.connect(self._return_to_the_plan)

    @property
    def view(self) -> Canvas | ThisPlanView:
        return self.this_plan if self._views.currentIndex() else self._canvas

    def show_all_dominoes(self) -> None:
        if self.view is not self._canvas:
            self.step_bar.views.choose(0)

    def switch_view(self) -> None:
        self.step_bar.views.choose(1 - self.step_bar.views.page)

    def _type_on_a_step(self, place: Place) -> None:
        self._canvas.domino_editor.begin(place)
        self._came_from_the_plan = True

    def _return_to_the_plan(self, how: Leave) -> None:
        """Not after a click or a command, which was meant for the view on show."""
        came_from_the_plan, self._came_from_the_plan = self._came_from_the_plan, False
        if came_from_the_plan and how is not Leave.ELSEWHERE:
            self.step_bar.views.choose(1)

    def _show_view(self, number: int) -> None:
        self._bench.document.commit_typing()
        if number and self._bench.planner.phase in (Phase.UNASKED, Phase.STALE):
            self._bench.planner.plan()
        self._views.setCurrentIndex(number)
        self.setFocusProxy(self.view)
        self.view.setFocus()

"""The middle of the window: the canvas and the other tabs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget

from goap_editor.model.project import Part, Place
from goap_editor.ui.canvas.view import Canvas
from goap_editor.ui.explore.tab import ExploreTab
from goap_editor.ui.play.tab import PlayTab
from goap_editor.ui.states.graph_view import GraphView
from goap_editor.ui.states.tab import StatesTab
from goap_editor.ui.workbench import Workbench


class Tabs(QTabWidget):
    def __init__(self, bench: Workbench, canvas: Canvas) -> None:
        super().__init__(documentMode=True)
        self.play = PlayTab(bench)
        self.states = StatesTab(bench)
        self.explore = ExploreTab(bench)
        self._bench = bench
        self._canvas = canvas
        self.tabBar().setDrawBase(False)
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.addTab(canvas, "Dominoes")
        self.addTab(self.states, "States")
        self.addTab(self.explore, "Explore")
        self.addTab(self.play, "Play")
        self.currentChanged.connect(self._follow_tab)
        canvas.typist.starting.connect(self.show_canvas)
        bench.selection.wanted_in_view.connect(self._reveal)
        self.explore.canvas_wanted.connect(self.show_canvas)
        bench.document.opened.connect(self.show_canvas)
        bench.player.changed.connect(self._leave_if_told)

    @property
    def camera(self) -> Canvas | GraphView:
        """The view that zooming and fitting are for."""
        return self.states.forward.view if self.currentWidget() is self.states else self._canvas

    def show_canvas(self) -> None:
        self.setCurrentWidget(self._canvas)

    def show_play(self) -> None:
        self.setCurrentWidget(self.play)

    def show_states(self) -> None:
        self.setCurrentWidget(self.states)

    def show_explore(self) -> None:
        self.setCurrentWidget(self.explore)

    def leave_play(self) -> None:
        if self.currentWidget() is self.play:
            self.show_canvas()

    def _reveal(self, place: Place) -> None:
        if place.part is Part.NEVER_STARTS:
            self.show_explore()
        elif place.part is not Part.SCENARIO:
            self.show_canvas()

    def _follow_tab(self) -> None:
        self._bench.document.take_in_typing()
        self._bench.player.set_active(self.currentWidget() is self.play)
        self.currentWidget().setFocus()

    def _leave_if_told(self) -> None:
        adventure = self._bench.player.adventure
        if adventure and adventure.is_over:
            adventure.is_over = False
            self.show_canvas()

"""The search as a graph to pan, zoom and click."""

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QGraphicsScene

from goap_editor.analysis.states.picture import Picture, picture_of
from goap_editor.analysis.states.trace import Trace
from goap_editor.model.semantics import Beliefs
from goap_editor.ui.canvas.camera import Camera
from goap_editor.ui.canvas.interactions.keyboard import ARROWS, neighbour
from goap_editor.ui.canvas.placement import bounds
from goap_editor.ui.tabs.states.painter import StatesPainter, area_of, fold_area

_FAR = 1_000_000
_READABLE_ZOOM = 0.72
_CORNER = QPoint(24, 30)


class GraphView(Camera):
    chosen_changed = Signal()

    def __init__(self) -> None:
        self._scene = QGraphicsScene(-_FAR, -_FAR, 2 * _FAR, 2 * _FAR)
        super().__init__(self._scene)
        self.picture: Picture | None = None
        self.chosen: Beliefs | None = None
        self._trace: Trace | None = None
        self._moment = 0
        self._unfolded: set[Beliefs] = set()
        self.setAccessibleName("The search")

    def show_trace(self, trace: Trace | None) -> None:
        """At its end, from its start, and never too small to read."""
        self._trace, self.chosen, self._unfolded = trace, None, set()
        self._moment = len(trace.expansions) if trace else 0
        self._redraw()
        self.fit_all()
        if self.zoom < _READABLE_ZOOM:
            self.zoom_to(_READABLE_ZOOM)
            self.pan(_CORNER - self.mapFromScene(0, 0))

    def show_moment(self, moment: int) -> None:
        if moment != self._moment:
            self._moment, self.chosen = moment, None
            self._redraw()
            if self.picture:
                self.ensureVisible(area_of(self.picture.nodes[self.picture.lit[-1]]), 220, 60)

    def fit_all(self) -> None:
        if self.picture:
            self.fit(bounds(map(area_of, self.picture.nodes.values())))

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if self._trace and self.picture:
            StatesPainter(self._trace.domain, self.picture, self.chosen).paint(painter, self.seen)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        point = self.mapToScene(event.position().toPoint())
        for beliefs, node in self.picture.nodes.items() if self.picture else ():
            if node.folded and fold_area(node).contains(point):
                self._unfolded.add(beliefs)
            elif area_of(node).contains(point):
                self.chosen = beliefs
        self._redraw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows go from state to state, and Enter unfolds one."""
        nodes = self.picture.nodes if self.picture else {}
        areas = {beliefs: area_of(node) for beliefs, node in nodes.items()}
        here = areas.get(self.chosen) if self.chosen else None
        if way := ARROWS.get(event.key()):
            if there := neighbour(areas, here or self.seen, way if here else None):
                self.chosen = there
                self.bring_into_view(areas[there])
        elif self.chosen and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._unfolded.add(self.chosen)
        else:
            event.ignore()
        self._redraw()

    def _redraw(self) -> None:
        trace = self._trace
        self.picture = picture_of(trace, self._moment, self._unfolded) if trace else None
        self.viewport().update()
        self.chosen_changed.emit()

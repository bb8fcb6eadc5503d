"""The plan laid end to end, as dominoes are."""

from bisect import bisect_right
from itertools import accumulate

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from goap_editor.ui.dominoes.face import Face, Look
from goap_editor.ui.dominoes.geometry import geometry_of
from goap_editor.ui.dominoes.painter import DominoPainter
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.theme.colours import COLOURS

_GAP = 7
_SMALLEST_FOR_WIDTH = 0.7
_MARGIN = 18


class Strip(QAbstractScrollArea):
    """Only what is in view is drawn, so a plan may have any length."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.faces: list[Face] = []
        self._bench = bench
        self._lefts: list[float] = [0]
        self._height = 1.0
        self.setAccessibleName("Steps of the plan")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.horizontalScrollBar().setSingleStep(40)
        bench.plan_cursor.changed.connect(self._refresh)
        bench.document.changed.connect(self._refresh)

    @property
    def _scale(self) -> float:
        """Tall dominoes shrink to fit, and so does a plan that is only a little too long."""
        to_width = self.viewport().width() / (self._lefts[-1] + _MARGIN)
        to_height = self.viewport().height() / (self._height + _MARGIN + 10)
        return min(1, to_height, max(_SMALLEST_FOR_WIDTH, to_width))

    def _squeeze(self, face: Face) -> float:
        """A goal with many lines shrinks by itself, so that the steps stay readable."""
        return min(1, self._height / geometry_of(face).body.height())

    def area_of(self, index: int) -> QRectF:
        """In the viewport's pixels."""
        left, width = self._lefts[index], self._lefts[index + 1] - self._lefts[index] - _GAP
        scale, scrolled = self._scale, self.horizontalScrollBar().value()
        return QRectF(left * scale - scrolled, _MARGIN * scale, width * scale, self._height * scale)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 80)

    def paintEvent(self, event: QPaintEvent) -> None:
        step = self._bench.plan_cursor.step
        shown = range(self._index_at(0), self._index_at(self.viewport().width() + _MARGIN) + 1)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(COLOURS.panel))
            for index in shown if self.faces else ():
                face = self.faces[index]
                look = Look(
                    in_plan=True,
                    current=index == step - 1,
                    dimmed=0 < step < self._bench.plan_cursor.length and index >= step,
                    numbers="" if face.is_goal else str(index + 1),
                )
                painter.resetTransform()
                painter.translate(self.area_of(index).topLeft())
                painter.scale(*[self._scale * self._squeeze(face)] * 2)
                DominoPainter(face, geometry_of(face, self._height), look).paint(painter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.faces and event.button() == Qt.MouseButton.LeftButton:
            self._bench.plan_cursor.go_to(self._index_at(event.position().x()) + 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        plan_cursor, key = self._bench.plan_cursor, Qt.Key
        moves = {
            key.Key_Home: plan_cursor.first,
            key.Key_Left: plan_cursor.back,
            key.Key_Right: plan_cursor.forward,
            key.Key_End: plan_cursor.last,
            key.Key_Space: plan_cursor.play_or_pause,
        }
        moves.get(key(event.key()), event.ignore)()

    def wheelEvent(self, event: QWheelEvent) -> None:
        bar = self.horizontalScrollBar()
        bar.setValue(bar.value() - (event.angleDelta().x() or event.angleDelta().y()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bar()

    def _index_at(self, x: float) -> int:
        along = (x + self.horizontalScrollBar().value()) / self._scale
        return max(0, min(bisect_right(self._lefts, along) - 1, len(self.faces) - 1))

    def _refresh(self) -> None:
        plan = self._bench.planner.shown
        self.faces = self._bench.face_builder.faces_of_plan(plan) if plan else []
        bodies = {face: geometry_of(face).body for face in set(self.faces)}
        self._height = max((bodies[f].height() for f in self.faces[:-1] or self.faces), default=1)
        widths = (bodies[face].width() * self._squeeze(face) + _GAP for face in self.faces)
        self._lefts = list(accumulate(widths, initial=_MARGIN))
        self._fit_scroll_bar()
        if self.faces:
            self._scroll_to(max(0, self._bench.plan_cursor.step - 1))
        self.viewport().update()

    def _fit_scroll_bar(self) -> None:
        width, bar = self.viewport().width(), self.horizontalScrollBar()
        bar.setRange(0, max(0, round((self._lefts[-1] + _MARGIN) * self._scale) - width))
        bar.setPageStep(width)
        bar.setEnabled(bar.maximum() > 0)

    def _scroll_to(self, index: int) -> None:
        """Shows the next domino too, where there is room."""
        bar = self.horizontalScrollBar()
        overhang = self.area_of(index + 1 if index + 1 < len(self.faces) else index).right()
        shift = min(
            max(0, overhang + _MARGIN - self.viewport().width()),
            self.area_of(index).left() - _MARGIN,
        )
        bar.setValue(bar.value() + round(shift))

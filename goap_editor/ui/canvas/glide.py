"""Lets the dominoes slide to new places, so that the eye can follow. Only the picture lags."""

from PySide6.QtCore import QEasingCurve, QPointF, QVariantAnimation
from PySide6.QtGui import QPainter, QTransform

from goap_editor.model.project import Key
from goap_editor.ui.canvas.drawing.board import MOST_UNCROWDED
from goap_editor.ui.canvas.drawing.board_view import BoardView
from goap_editor.ui.canvas.drawing.detail import Detail

_MILLISECONDS = 450
_WIRES_APPEAR_AT = 0.9


class Glide(QVariantAnimation):
    def __init__(self, view: BoardView) -> None:
        super().__init__(view)
        self._view = view
        self._corners: dict[Key, QPointF] = {}
        """On the screen, before."""
        self._zoom = 1.0
        self.setDuration(_MILLISECONDS)
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.valueChanged.connect(lambda: view.viewport().update())
        self.stateChanged.connect(lambda: view.viewport().update())

    @property
    def is_running(self) -> bool:
        return self.state() is QVariantAnimation.State.Running

    def mark_start(self) -> None:
        items, world = self._view.board.dominoes, self._view.viewportTransform()
        few = items if len(items) <= MOST_UNCROWDED else {}
        self._corners, self._zoom = {k: world.map(i.pos()) for k, i in few.items()}, world.m11()

    def set_off(self) -> None:
        """From the start that was marked, to where everything is now."""
        self.stop()
        if self._corners and self._view.isVisible() and self._view.detail is not Detail.DISTANT:
            self._view.render_pictures()
            self.start()

    def corner_of(self, key: Key) -> QPointF:
        """On the screen, just now."""
        end = self._view.viewportTransform().map(self._view.board.dominoes[key].pos())
        start = self._corners.get(key, end)
        return start + (end - start) * float(self.currentValue())

    def paint(self, painter: QPainter) -> None:
        view, share = self._view, float(self.currentValue())
        painter.save()
        if share > _WIRES_APPEAR_AT:
            painter.setOpacity((share - _WIRES_APPEAR_AT) / (1 - _WIRES_APPEAR_AT))
            view.board.paint_ground(painter, view.seen)
            painter.setOpacity(1)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        zoom = self._zoom + (view.zoom - self._zoom) * share
        for key, item in view.board.dominoes.items():
            if item.is_visible:
                shift = self.corner_of(key) - item.pos() * zoom
                painter.setWorldTransform(QTransform(zoom, 0, 0, zoom, shift.x(), shift.y()))
                view.pictures.paint_as_kept(painter, item)
        painter.restore()

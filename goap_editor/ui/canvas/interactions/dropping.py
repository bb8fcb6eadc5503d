"""Puts new dominoes on the canvas, ready to be typed on."""

from dataclasses import replace

from PySide6.QtCore import QObject, QPoint, QPointF, QRectF
from PySide6.QtGui import QPainter

from goap_editor.analysis.layout.columns import ROW_GAP
from goap_editor.edits.dominoes import add_domino
from goap_editor.model.project import Action, Domino, Goal, Part, Place, Point, noun_for
from goap_editor.ui.canvas.camera import Camera
from goap_editor.ui.canvas.interactions.domino_editor import DominoEditor
from goap_editor.ui.canvas.placement import free_spot
from goap_editor.ui.canvas.scene import Scene
from goap_editor.ui.dominoes.face import Look
from goap_editor.ui.dominoes.face_builder import plain_face
from goap_editor.ui.dominoes.painter import DominoPainter
from goap_editor.ui.state.workbench import Workbench

_ROOM_TO_GROW = (360, 100)
_HELD_AT = QPointF(60, 18)
"""The pointer lands on the name."""


class Dropper(QObject):
    def __init__(
        self, bench: Workbench, scene: Scene, camera: Camera, domino_editor: DominoEditor
    ) -> None:
        super().__init__(camera)
        self._bench = bench
        self._scene = scene
        self._camera = camera
        self._domino_editor = domino_editor
        domino_editor.tabbed_past_end.connect(self._drop_after)

    def drop_at(self, kind: type[Domino], point: QPoint) -> None:
        corner = (self._camera.mapToScene(point) - _HELD_AT).toPoint()
        group = self._scene.group_around(self._camera.mapToScene(point))
        self._drop(replace(_blank(kind), group=group), Point(corner.x(), corner.y()))

    def drop_in_view(self, kind: type[Domino]) -> None:
        """Actions start on the left and goals on the right, as plans run."""
        self._bench.document.commit_typing()
        seen = self._camera.seen
        left = seen.left() + 50 if kind is Action else seen.right() - 260
        self._drop(_blank(kind), self._free_spot(left, seen.top() + 50))

    def carry(self, kind: type[Domino], on_screen: QPoint, let_go: bool) -> None:
        """Follows a drag from the toolbar."""
        point = self._camera.viewport().mapFromGlobal(on_screen)

        def paint_preview(painter: QPainter) -> None:
            painter.setOpacity(0.7)
            painter.translate(self._camera.mapToScene(point) - _HELD_AT)
            DominoPainter(plain_face(_blank(kind)), Look()).paint(painter)

        self._scene.overlay = None if let_go else paint_preview
        self._camera.viewport().update()
        if let_go and self._camera.viewport().rect().contains(point):
            self.drop_at(kind, point)

    def _drop_after(self, finished: Domino) -> None:
        if isinstance(finished, Action):
            body = self._scene.dominoes[finished.key].body
            corner = self._free_spot(body.left(), body.bottom() + ROW_GAP)
            self._drop(replace(_blank(Action), group=finished.group), corner, provisional=True)

    def _free_spot(self, left: float, top: float) -> Point:
        return free_spot(self._scene.taken, QRectF(left, top, *_ROOM_TO_GROW))

    def _drop(self, domino: Domino, corner: Point, *, provisional: bool = False) -> None:
        document = self._bench.document
        document.commit_typing()
        if document.shows_one_kind and document.project.kind:
            domino = replace(domino, kinds=(document.project.kind,))
        document.edit(
            f"Add {noun_for(domino).title()}", lambda old: add_domino(old, domino, corner)
        )
        self._domino_editor.begin(Place(domino.key, Part.NAME), provisional=provisional)


def _blank(kind: type[Domino]) -> Domino:
    return Action("Action") if kind is Action else Goal("Goal")

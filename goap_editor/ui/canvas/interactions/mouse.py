"""Reads the mouse on the canvas: what a press selects, and which gesture a drag becomes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from goap_editor.model.project import Key, Part, Place
from goap_editor.ui.canvas.drawing.board_view import BoardView
from goap_editor.ui.canvas.drawing.detail import Detail
from goap_editor.ui.canvas.group_folding import fold
from goap_editor.ui.canvas.interactions.domino_editor import DominoEditor
from goap_editor.ui.canvas.interactions.gestures import DragEffect, Gesture, Move, Pan, RubberBand
from goap_editor.ui.canvas.items.domino_item import DominoItem
from goap_editor.ui.canvas.items.group_item import NAME_HEIGHT, GroupItem
from goap_editor.ui.canvas.items.note_item import NoteItem
from goap_editor.ui.canvas.scene import Scene
from goap_editor.ui.state.workbench import Workbench


class MouseHandler:
    def __init__(
        self, bench: Workbench, scene: Scene, camera: BoardView, domino_editor: DominoEditor
    ) -> None:
        self._bench = bench
        self._scene = scene
        self._camera = camera
        self._domino_editor = domino_editor
        self._pressed_at = QPoint()
        self._start_gesture: Callable[[Workbench, Scene, BoardView, QPoint], Gesture] | None = None
        self._on_click: Callable[[], None] | None = None
        self._gesture: Gesture | None = None

    def handle_at(self, point: QPoint) -> NoteItem | GroupItem | None:
        above = 0 if self._camera.detail is Detail.FULL else NAME_HEIGHT / self._camera.zoom
        return self._scene.handle_at(self._camera.mapToScene(point), above)

    def arrow_at(self, point: QPoint) -> GroupItem | None:
        group, at = self.handle_at(point), self._camera.mapToScene(point)
        return group if isinstance(group, GroupItem) and group.arrow.contains(at) else None

    def keys_at(self, point: QPoint) -> frozenset[Key]:
        """What a click here selects."""
        item = self._camera.domino_at(point) or self.handle_at(point)
        if isinstance(item, GroupItem):
            return item.members
        return frozenset([item.key] if item else [])

    def text_under(self, point: QPoint) -> Place | None:
        item = self._camera.domino_at(point)
        if item is None or self._camera.detail is Detail.DISTANT:
            return None
        shape = self._scene.shape_of(item, self._camera.zoom)
        spot = shape.geometry.text_under(shape.local(self._camera.mapToScene(point)))
        return Place(item.key, *spot) if spot else None

    def press_to_pan(self, point: QPoint) -> None:
        self.abandon()
        self._pressed_at, self._start_gesture = point, Pan

    def press(self, point: QPoint, *, extend: bool) -> None:
        self.abandon()
        self._bench.document.commit_typing()
        self._pressed_at = point
        if item := self._camera.domino_at(point):
            self._press_domino(item, point, extend)
        elif self.handle_at(point):
            self._press_handle(point, extend)
        else:
            self._start_gesture = RubberBand
            if not extend:
                self._bench.selection.clear()

    def move(self, point: QPoint) -> None:
        far = (point - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
        if self._start_gesture and self._gesture is None and far:
            self._gesture = self._start_gesture(
                self._bench, self._scene, self._camera, self._pressed_at
            )
        if self._gesture:
            self._gesture.drag_to(point)
            self._camera.viewport().update()
        else:
            self._hover(point)

    def release(self, point: QPoint) -> None:
        gesture, on_click = self._gesture, self._on_click
        self._gesture = self._start_gesture = self._on_click = None
        if gesture:
            gesture.release(point)
        elif on_click:
            on_click()

    def abandon(self) -> bool:
        """Returns whether a drag was under way."""
        gesture = self._gesture
        self._gesture = self._start_gesture = self._on_click = None
        if gesture:
            gesture.abandon()
        return gesture is not None

    def _press_domino(self, item: DominoItem, point: QPoint, extend: bool) -> None:
        selection = self._bench.selection
        if extend:
            selection.select(selection.keys ^ {item.key})
            return
        if half := self._adder_at(item, point):
            new_line = Place(item.key, *item.geometry.next_line(half))
            self._on_click = partial(self._domino_editor.begin, new_line)
            return
        place = self.text_under(point)
        self._on_click = partial(selection.select, [item.key])
        if place and place in self._bench.document.domain.effects and len(selection.keys) < 2:
            self._start_gesture = partial(DragEffect, effect=place)
        else:
            self._start_gesture = Move
            if item.key not in selection.keys:
                selection.select([item.key])

    def _press_handle(self, point: QPoint, extend: bool) -> None:
        selection, keys = self._bench.selection, self.keys_at(point)
        if group := self.arrow_at(point):
            self._on_click = partial(
                fold, self._bench.document, [group.name], not group.is_collapsed
            )
        elif extend:
            selection.select(
                selection.keys - keys if keys <= selection.keys else selection.keys | keys
            )
        else:
            self._on_click, self._start_gesture = partial(selection.select, keys), Move
            if not keys <= selection.keys:
                selection.select(keys)

    def _adder_at(self, item: DominoItem, point: QPoint) -> Part | None:
        local = self._camera.mapToScene(point) - item.pos()
        is_offered = item.look.offers_lines and self._camera.detail is Detail.FULL
        halves = item.geometry.halves if is_offered else ()
        return next((half for half in halves if item.geometry.adder(half).contains(local)), None)

    def _hover(self, point: QPoint) -> None:
        place, item = self.text_under(point), self._camera.domino_at(point)
        is_line = place and place.part in (Part.REQUISITES, Part.EFFECTS)
        self._bench.selection.point_at(place if is_line else None)
        shape = Qt.CursorShape.ArrowCursor
        if self._adder_at(item, point) if item else self.arrow_at(point):
            shape = Qt.CursorShape.PointingHandCursor
        elif place in self._bench.document.domain.effects:
            shape = Qt.CursorShape.OpenHandCursor
        self._camera.viewport().setCursor(shape)

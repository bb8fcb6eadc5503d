"""A plan's steps as a list: number, name and cost. A click goes to the step."""

from bisect import bisect_right
from collections.abc import Set
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QStaticText,
    QTextOption,
    QTransform,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from goap_editor.model.project import Key
from goap_editor.planning.search import Plan
from goap_editor.ui.panels.plans.step_rows import Progress, StepRow, StepRows
from goap_editor.ui.theme.colours import COLOURS
from goap_editor.ui.theme.styling import wash
from goap_editor.ui.widgets.text import unbroken

_PADDING = 3
_GAP = 7
_MOST_LINES = 3
_TO_THE_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop


class _Table(NamedTuple):
    """The rows, laid out for one width."""

    width: int
    name_left: int
    names: list[QStaticText]
    tops: list[int]
    """Of each row, and of what would come after the last."""


class StepList(QWidget):
    """It is painted, since a plan that follows a slider is listed anew many times a second."""

    picked = Signal(int)

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self._steps = StepRows(plan)
        self.rows: list[StepRow] = self._steps.rows_at(0)
        self._step = 0
        self._novel: Set[Key] = frozenset()
        self._pointed_at: StepRow | None = None
        self._table: _Table | None = None
        self.setAccessibleName("Steps")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMouseTracking(True)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    @property
    def present_row(self) -> StepRow | None:
        return next((row for row in self.rows if self.progress(row) is Progress.PRESENT), None)

    def progress(self, row: StepRow) -> Progress:
        return row.progress(self._step)

    def show_step(self, step: int, novel: Set[Key]) -> None:
        """The `novel` dominoes get a mark."""
        self._step, self._novel = step, novel
        if (rows := self._steps.rows_at(step)) != self.rows:
            self.rows, self._table = rows, None
            self.updateGeometry()
        self.update()

    def area_of(self, row: StepRow) -> QRectF:
        tops, at = self._laid_out(self.width()).tops, self.rows.index(row)
        return QRectF(0, tops[at], self.width(), tops[at + 1] - tops[at])

    def heightForWidth(self, width: int) -> int:
        return self._laid_out(width).tops[-1]

    def sizeHint(self) -> QSize:
        return QSize(180, len(self.rows) * (self.fontMetrics().height() + 2 * _PADDING))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (row := self._at(event.position())):
            self.picked.emit(row.destination(self._step))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (row := self._at(event.position())) != self._pointed_at:
            self._pointed_at = row
            self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointed_at = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        table = self._laid_out(self.width())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for row, name in zip(self.rows, table.names, strict=True):
                self._paint_ground(painter, row)
                self._paint_words(painter, row, name, table.name_left)

    def _paint_ground(self, painter: QPainter, row: StepRow) -> None:
        area, is_present = self.area_of(row), self.progress(row) is Progress.PRESENT
        painter.setPen(Qt.PenStyle.NoPen)
        if is_present or row == self._pointed_at:
            painter.setBrush(wash() if is_present else QColor(COLOURS.panel))
            painter.drawRoundedRect(area, 4, 4)
        if row.key in self._novel:
            painter.setBrush(QColor(COLOURS.unforeseen))
            painter.drawRoundedRect(QRectF(0, area.top() + 2, 3, area.height() - 4), 1.5, 1.5)

    def _paint_words(self, painter: QPainter, row: StepRow, name: QStaticText, left: int) -> None:
        number_ink, name_ink = {
            Progress.UNBEGUN: (COLOURS.muted, COLOURS.text),
            Progress.DONE: (COLOURS.accent_ink, COLOURS.text),
            Progress.PRESENT: (COLOURS.accent_ink, COLOURS.accent_ink),
            Progress.COMING: (COLOURS.muted, COLOURS.muted),
        }[self.progress(row)]
        area = self.area_of(row).adjusted(0, _PADDING, -_PADDING, 0)
        painter.setPen(QColor(number_ink))
        painter.drawText(QRectF(0, area.y(), left - _GAP, area.height()), _TO_THE_RIGHT, row.number)
        painter.setPen(QColor(name_ink if row.key else COLOURS.muted))
        painter.drawStaticText(QPointF(left, area.top()), name)
        painter.setPen(QColor(COLOURS.muted))
        painter.drawText(area, _TO_THE_RIGHT, row.cost)

    def _at(self, point: QPointF) -> StepRow | None:
        at = bisect_right(self._laid_out(self.width()).tops, point.y()) - 1
        return self.rows[at] if 0 <= at < len(self.rows) else None

    def _laid_out(self, width: int) -> _Table:
        if self._table is None or self._table.width != width:
            advance = self.fontMetrics().horizontalAdvance
            left = max((advance(row.number) for row in self.rows), default=0) + 2 * _GAP
            right = max((advance(row.cost) for row in self.rows), default=0) + _GAP + _PADDING
            names = [self._wrapped(row, max(1, width - left - right)) for row in self.rows]
            heights = (ceil(name.size().height()) + 2 * _PADDING for name in names)
            self._table = _Table(width, left, names, list(accumulate(heights, initial=0)))
        return self._table

    def _wrapped(self, row: StepRow, width: int) -> QStaticText:
        elide, option = self.fontMetrics().elidedText, QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        name = elide(row.name, Qt.TextElideMode.ElideRight, _MOST_LINES * width)
        text = QStaticText(unbroken(name) + row.repeats)
        text.setTextFormat(Qt.TextFormat.PlainText)
        text.setTextOption(option)
        text.setTextWidth(width)
        text.prepare(QTransform(), self.font())
        return text

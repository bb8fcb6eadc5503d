"""The canvas or a plan as a PNG or an SVG, drawn by the painter that draws it on screen."""

import math
import os
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QObject, QRectF, QSize
from PySide6.QtGui import QImage, QImageWriter, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from goap_editor.analysis.causal_links import MOST_STEPS_TRACED
from goap_editor.analysis.layout.arrange import USUAL_ROOM
from goap_editor.analysis.layout.columns import Size
from goap_editor.analysis.walkthrough import Walkthrough
from goap_editor.errors import GoapError
from goap_editor.formats.files import write_bytes
from goap_editor.formats.xml_text import fit_for_xml
from goap_editor.model.groups import folded_away
from goap_editor.model.project import Project
from goap_editor.ui.canvas.drawing.board import Board
from goap_editor.ui.canvas.placement import with_positions
from goap_editor.ui.canvas.scene import Scene
from goap_editor.ui.canvas.stepping.plan_board import PlanBoard
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.theme.colours import COLOURS
from goap_editor.ui.theme.styling import apply_theme

_MARGINS = QMarginsF(110, 70, 110, 70)
_SHARPNESS = 2
_MOST_PIXELS = 64_000_000
_LONGEST_SIDE = 30_000
_MOST_DOMINOES_IN_PNG = 5000
_LEAST_LEGIBLE_SCALE = 0.5
_USE_SVG = "Export it as SVG, which stays sharp at any size."


def write_picture(path: Path, board: Scene | PlanBoard) -> str:
    """All that is on the board, with the plan lit if one is. Returns a warning, or nothing."""
    _refuse_crowded_png(path, sum(item.is_visible for item in board.dominoes.values()))
    area, warning = board.bounds() + _MARGINS, ""
    content = QBuffer()
    content.open(QBuffer.OpenModeFlag.WriteOnly)
    if is_drawing := path.suffix.lower() == ".svg":
        drawing = QSvgGenerator()
        drawing.setOutputDevice(content)
        drawing.setSize(area.size().toSize())
        drawing.setViewBox(QRectF(0, 0, area.width(), area.height()))
        drawing.setResolution(round(QApplication.primaryScreen().logicalDotsPerInch()))
        _paint(board, area, drawing)
    else:
        fitting = math.sqrt(_MOST_PIXELS / (area.width() * area.height()))
        scale = min(_SHARPNESS, fitting, _LONGEST_SIDE / max(area.width(), area.height()))
        size = (area.size() * scale).toSize().expandedTo(QSize(1, 1))
        if scale < _LEAST_LEGIBLE_SCALE:
            warning = f"To fit in a PNG it was shrunk until its text is hard to read. {_USE_SVG}"
        image = QImage(size, QImage.Format.Format_RGB32)
        if image.isNull():
            raise GoapError(f"{path}: There is not enough memory for the picture. {_USE_SVG}")
        _paint(board, area, image)
        if not (writer := QImageWriter(content, b"png")).write(image):
            raise GoapError(f"{path}: The picture cannot be made: {writer.errorString()}.")
    drawn = bytes(content.data().data())
    write_bytes(path, fit_for_xml(drawn.decode(), " ").encode() if is_drawing else drawn)
    return warning


def write_plan_picture(path: Path, bench: Workbench, plan: Walkthrough) -> str:
    if (steps := len(plan.plan.steps)) > MOST_STEPS_TRACED:
        limit = f"{MOST_STEPS_TRACED:,}"
        raise GoapError(f"The plan has more steps than the limit of {limit} for a picture.")
    board, scale = PlanBoard(bench), 1 + math.sqrt(steps) / 4
    board.lay_out(plan, range(1, steps + 2), Size(*(side * scale for side in USUAL_ROOM)))
    return write_picture(path, board)


def write_picture_of(path: Path, project: Project) -> str:
    """With no window, and no display."""
    _refuse_crowded_png(path, len(project.dominoes) - len(folded_away(project)))  # Before layout.
    if QApplication.instance() is None:
        if os.name != "nt":  # Offscreen, Qt finds no fonts on Windows, which always has a display.
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        apply_theme(QApplication([]))
    owner = QObject()
    bench = Workbench(owner)
    scene = Scene(bench)
    bench.document.open(with_positions(project), None)
    return write_picture(path, scene)


def _refuse_crowded_png(path: Path, dominoes: int) -> None:
    if path.suffix.lower() != ".svg" and dominoes > _MOST_DOMINOES_IN_PNG:
        raise GoapError(
            f"{path}: {dominoes:,} dominoes could not be read in a PNG, whose limit is "
            f"{_MOST_DOMINOES_IN_PNG:,}. {_USE_SVG}"
        )


def _paint(board: Board, area: QRectF, device: QPaintDevice) -> None:
    whole = QRectF(0, 0, device.width(), device.height())
    with QPainter(device) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing)
        painter.fillRect(whole, COLOURS.canvas)
        painter.scale(*[whole.width() / area.width()] * 2)
        painter.translate(-area.topLeft())
        board.paint_in_full(painter, area)

"""The canvas or a plan as a PNG or an SVG, drawn by the painter that draws it on screen."""

import math
import os
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QObject, QRectF, QSize
from PySide6.QtGui import QImage, QImageWriter, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QGraphicsScene

from goap_editor.analysis.layout.layered import ROW_GAP
from goap_editor.analysis.walkthrough import Walkthrough
from goap_editor.errors import GoapError
from goap_editor.formats.files import write_bytes
from goap_editor.formats.xml_text import fit_for_xml
from goap_editor.model.groups import folded_away
from goap_editor.model.project import Point, Project
from goap_editor.ui.canvas.items.domino_item import DominoItem
from goap_editor.ui.canvas.placement import bounds, with_positions
from goap_editor.ui.canvas.scene import Scene
from goap_editor.ui.dominoes.face import Look
from goap_editor.ui.dominoes.face_builder import FaceBuilder
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.theme.colours import COLOURS
from goap_editor.ui.theme.styling import apply_theme

_MARGINS = QMarginsF(40, 40, 40, 40)
_GAP = 18
_FEWEST_IN_A_ROW = 5
_MOST_STEPS = 2000
_SHARPNESS = 2
_MOST_PIXELS = 64_000_000
_LONGEST_SIDE = 30_000
_MOST_DOMINOES_IN_PNG = 5000
_LEAST_LEGIBLE_SCALE = 0.5
_USE_SVG = "Export it as SVG, which stays sharp at any size."


def write_picture(path: Path, scene: QGraphicsScene) -> str:
    """All that is in the scene, with the plan lit if one is. Returns a warning, or nothing."""
    items = [item for item in scene.items() if item.isVisible()]
    _refuse_crowded_png(path, sum(isinstance(item, DominoItem) for item in items))
    area, warning = bounds(item.sceneBoundingRect() for item in items) + _MARGINS, ""
    content = QBuffer()
    content.open(QBuffer.OpenModeFlag.WriteOnly)
    if is_drawing := path.suffix.lower() == ".svg":
        drawing = QSvgGenerator()
        drawing.setOutputDevice(content)
        drawing.setSize(area.size().toSize())
        drawing.setViewBox(QRectF(0, 0, area.width(), area.height()))
        drawing.setResolution(round(QApplication.primaryScreen().logicalDotsPerInch()))
        _paint(scene, area, drawing)
    else:
        fitting = math.sqrt(_MOST_PIXELS / (area.width() * area.height()))
        scale = min(_SHARPNESS, fitting, _LONGEST_SIDE / max(area.width(), area.height()))
        size = (area.size() * scale).toSize().expandedTo(QSize(1, 1))
        if scale < _LEAST_LEGIBLE_SCALE:
            warning = f"To fit in a PNG it was shrunk until its text is hard to read. {_USE_SVG}"
        image = QImage(size, QImage.Format.Format_RGB32)
        _paint(scene, area, image)
        if not (writer := QImageWriter(content, b"png")).write(image):
            raise GoapError(f"{path}: The picture cannot be made: {writer.errorString()}.")
    drawn = bytes(content.data().data())
    write_bytes(path, fit_for_xml(drawn.decode(), " ").encode() if is_drawing else drawn)
    return warning


def write_plan_picture(path: Path, face_builder: FaceBuilder, plan: Walkthrough) -> str:
    """Its dominoes end to end, in rows that read like text, with the goal last."""
    if len(plan.plan.steps) > _MOST_STEPS:
        raise GoapError(f"The plan has more steps than the limit of {_MOST_STEPS:,} for a picture.")
    scene, faces = QGraphicsScene(), face_builder.faces_of_plan(plan)
    in_a_row = max(_FEWEST_IN_A_ROW, round(math.sqrt(len(faces) / 2)))
    items = [
        DominoItem(plan.goal.key, face, Look(in_plan=True, numbers=str(n) * (not face.is_goal)))
        for n, face in enumerate(faces, 1)
    ]
    top = 0
    for first in range(0, len(items), in_a_row):
        row, left = items[first : first + in_a_row], 0
        for item in row:
            item.place(Point(left, top))
            scene.addItem(item)
            left += round(item.body.width()) + _GAP
        top += round(max(item.body.height() for item in row)) + ROW_GAP
    return write_picture(path, scene)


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


def _paint(scene: QGraphicsScene, area: QRectF, device: QPaintDevice) -> None:
    whole = QRectF(0, 0, device.width(), device.height())
    with QPainter(device) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing)
        painter.fillRect(whole, COLOURS.canvas)
        scene.render(painter, whole, area)

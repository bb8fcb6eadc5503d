import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QImage
from PySide6.QtWidgets import QApplication

from tests.support.projects import SAMPLES, action, project_json
from tests.ui.driver import LEFT, PLAIN


def export_as(editor, name, path):
    actions = editor.window.commands.exchange.export_as.actions()
    with editor.answering(path):
        next(each for each in actions if name in each.text()).trigger()
    return path


def drop(editor, path):
    carried = QMimeData()
    carried.setUrls([QUrl.fromLocalFile(path)])
    for kind, point in ((QDragEnterEvent, QPoint), (QDropEvent, QPointF)):
        event = kind(point(300, 300), Qt.DropAction.CopyAction, carried, LEFT, PLAIN)
        QApplication.sendEvent(editor.window, event)
    editor.qtbot.waitUntil(lambda: editor.window.has_project)


def test_pasted_rows_update_by_name_and_are_one_step(ambush):
    before = ambush.project
    QGuiApplication.clipboard().setText("Scout\t3\t\tsees-enemy\nWave\t1\tsees-enemy\tseen\n")
    ambush.canvas.setFocus()
    ambush.press("Ctrl+V")
    assert (ambush.domino("Scout").cost, ambush.domino("Wave").effects) == ("3", ("seen",))
    assert before.positions.items() < ambush.project.positions.items()
    ambush.press("Ctrl+Z")
    assert ambush.project == before


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")
def test_a_dropped_sheet_is_imported_and_a_dropped_project_opens(new_editor, tmp_path):
    (sheet := tmp_path / "moves.csv").write_text("Name;Effects\nWave;seen\n")
    drop(first := new_editor(), sheet)
    drop(second := new_editor(), SAMPLES / "ambush.goap.json")
    assert (first.action_names(), second.project.name) == (["Wave"], "Ambush")


def test_names_stay_text_in_a_picture(editor, tmp_path):
    editor.open(project_json(action("<b>x</b> &", "", "wood", group="Bell\x07"), goal="wood"))
    drawing = ElementTree.parse(export_as(editor, "SVG", tmp_path / "canvas.svg"))
    assert "<b>x</b>&" in "".join("".join(drawing.getroot().itertext()).split())


def test_the_command_line_draws_with_no_display(tmp_path):
    export = ["export", SAMPLES / "ambush.goap.json", "-o", tmp_path / "ambush.png"]
    subprocess.run([sys.executable, "-m", "goap_editor", *export], check=True)
    image = QImage(str(tmp_path / "ambush.png"))
    assert len({image.pixel(x, image.height() // 2) for x in range(image.width())}) > 5


def test_a_plan_is_drawn_by_itself_step_by_step(ambush, tmp_path):
    ambush.plan()
    drawing = ElementTree.parse(export_as(ambush, "Plan as SVG", tmp_path / "plan.svg"))
    words = (text.strip() for text in drawing.getroot().itertext())
    drawn = [word for word in words if word in ambush.action_names()]
    assert drawn == ["Scout", "Approach", "Detonate bomb"]

import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QImage
from PySide6.QtWidgets import QApplication

from goap_editor.cli import main
from tests.support.projects import SAMPLES, action, project_json
from tests.ui.driver import LEFT, PLAIN


def export_as(editor, name, path):
    messages_of_export(editor, name, path)
    return path


def messages_of_export(editor, name, *answers):
    actions = editor.window.commands.exchange.export_as.actions()
    with editor.answering(*answers) as messages:
        next(each for each in actions if name in each.text()).trigger()
    return messages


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


def test_a_cost_that_is_not_decided_is_named_when_imported_or_pasted(editor, tmp_path):
    (sheet := tmp_path / "moves.csv").write_text("Name,Cost,Effects\nRow,TBD,across\nSwim,5,across")
    QGuiApplication.clipboard().setText("Name\tCost\nWade\t2\nFly\t?\n")
    with editor.answering("Ok", "Ok") as messages:
        editor.window.commands.exchange.import_path(sheet)
        editor.canvas.setFocus()
        editor.press("Ctrl+V")
    assert 'Row 2: "Row" costs "TBD". "TBD" has no Thought, so it counts as 0.' in messages[0]
    assert 'Row 3: "Fly" costs "?".' in messages[1]


def test_a_png_that_is_shrunk_until_it_cannot_be_read_comes_with_a_warning(editor, tmp_path):
    positions = [["action", "Top", 0, 0], ["action", "Bottom", 0, 90_000], ["goal", "Goal", 0, 300]]
    editor.open(project_json(action("Top"), action("Bottom"), positions=positions))
    (warning,) = messages_of_export(editor, "PNG", path := tmp_path / "canvas.png", "Ok")
    assert "hard to read. Export it as SVG" in warning
    assert QImage(str(path)).height() == 30_000
    assert messages_of_export(editor, "SVG", tmp_path / "canvas.svg") == []


def test_a_png_of_too_many_dominoes_is_refused(tmp_path, capsys):
    content = project_json(*(action(f"Act {number}") for number in range(5000)))
    (path := tmp_path / "many.goap.json").write_text(json.dumps(content))
    assert main(["export", str(path), "-o", str(picture := tmp_path / "many.png")]) == 2
    assert "whose limit is 5,000. Export it as SVG" in capsys.readouterr().err
    assert not picture.exists()

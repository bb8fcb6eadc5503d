from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from goap_editor.model.project import Part, Place
from goap_editor.ui.commands.command_palette import CommandPalette
from tests.support.projects import action, project_json
from tests.ui.panels.reading import is_in_sight


def ask(editor, keys, text, *then):
    editor.press(keys)
    palette = editor.window.findChild(CommandPalette)
    QTest.keyClicks(palette.box, text)
    rows = map(palette.list.topLevelItem, range(palette.list.topLevelItemCount()))
    shown = [(row.text(0), row.text(1)) for row in rows]
    for key in (*then, Qt.Key.Key_Return):
        QTest.keyClick(palette.box, key)
    return shown


def test_find_puts_names_before_words_on_a_domino(ambush):
    shown = ask(ambush, "Ctrl+F", "AIM", Qt.Key.Key_Down, Qt.Key.Key_Down)
    assert shown == [("Aim", "Action"), ("aimed", "Fact"), ("Shoot", "Action")]
    assert ambush.bench.selection.domino.name == "Shoot"


def test_a_command_is_listed_with_its_keys_and_runs(ambush):
    assert ask(ambush, "Ctrl+K", "view agents") == [("View: Agents", "F9")]
    assert ambush.window.tabs.currentWidget() is ambush.window.tabs.agents


def test_a_command_that_cannot_run_is_listed_too(ambush):
    assert ask(ambush, "F1", "delete") == [("Edit: Delete", "Del")]
    assert ambush.window.findChild(CommandPalette).isVisible()


def test_aligning_moves_only_across(ambush):
    before, keys = ambush.project.positions, [ambush.domino(n).key for n in ("Scout", "Shoot")]
    ambush.bench.selection.select(keys)
    ask(ambush, "Ctrl+K", "align left")
    scout, shoot = (ambush.project.positions[key] for key in keys)
    assert (scout, shoot) == (before[keys[0]], (scout.x, before[keys[1]].y))


def test_among_very_many_facts_a_few_have_rows_and_any_is_found(editor):
    editor.open(project_json(thoughts={f"fact-{number}": True for number in range(300)}))
    assert len(editor.docks.thoughts.thought_rows) == 100
    editor.bench.selection.go_to(Place("fact-250", Part.THOUGHT))
    rows = editor.docks.thoughts.thought_rows
    assert len(rows) == 100
    editor.qtbot.waitUntil(lambda: is_in_sight(rows["fact-250"]))


def test_a_fact_that_all_give_and_need_gets_no_links_and_the_minimap_moves_the_view(editor):
    steps = [action(f"Step {n}", f"coins >= 1; s{n}", f"coins += 1; s{n + 1}") for n in range(40)]
    editor.open(project_json(*steps, goal="s40"))
    canvas = editor.canvas
    assert len(editor.wires()) == 40
    canvas.zoom_to(1)
    canvas.centerOn(canvas.domino_scene.bounds().topRight())
    before = canvas.seen.center().x()
    editor.qtbot.waitUntil(canvas.minimap.isVisible)
    QTest.mouseClick(canvas.minimap, Qt.MouseButton.LeftButton, pos=QPoint(20, 65))
    assert canvas.seen.center().x() < before - 1000

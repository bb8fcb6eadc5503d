"""Groups, notes, snapping, and focus on one goal."""

from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QPointF

from goap_editor import load
from goap_editor.formats.project.writer import write_project
from goap_editor.model.groups import groups_of
from goap_editor.model.project import Part
from goap_editor.ui.theme.colours import COLOURS
from tests.support.projects import action, project_json


def members(editor):
    project = editor.project
    return {n: {project.domino(k).name for k in keys} for n, keys in groups_of(project).items()}


def on_show(editor):
    return {i.face.name.text for i in editor.canvas.domino_scene.dominoes.values() if i.is_visible}


def frame(editor, name="Sneak"):
    return editor.canvas.domino_scene.groups[name]


@pytest.fixture
def grouped(ambush):
    ambush.bench.selection.select(ambush.domino(name).key for name in ("Scout", "Approach"))
    ambush.press("Ctrl+G")
    ambush.type("Sneak\n")
    ambush.press("Ctrl+L")
    return ambush


def test_arrange_keeps_a_group_together_and_strangers_out(grouped):
    assert members(grouped) == {"Sneak": {"Scout", "Approach"}}
    items = grouped.canvas.domino_scene.dominoes.values()
    inside = {i.face.name.text for i in items if i.body.intersects(frame(grouped).body)}
    assert inside == {"Scout", "Approach"}


def test_a_collapsed_group_takes_its_links_and_step_numbers(grouped):
    grouped.plan()
    grouped.click(grouped.from_scene(frame(grouped).arrow.center()))
    assert {"Scout", "Approach"}.isdisjoint(on_show(grouped))
    assert frame(grouped).look.numbers == "1, 2"
    scout, lines = grouped.domino("Scout").key, grouped.wires().items()
    starts = [line.start.x() for link, line in lines if link.achiever == scout]
    assert starts == [frame(grouped).body.right()] * 2
    grouped.press("Ctrl+F")
    grouped.type("Scout\n")
    assert (grouped.bench.selection.domino.name, frame(grouped).look.selected) == ("Scout", True)
    assert grouped.bench.document.history.undoText() == "Collapse"
    grouped.press("C")
    assert "Scout" in on_show(grouped)


def test_a_group_is_moved_copied_and_deleted_by_its_title(grouped):
    before, title = grouped.item("Scout").pos(), grouped.from_scene(frame(grouped).bar.center())
    grouped.drag(title, title + QPoint(0, 40))
    assert grouped.item("Scout").pos().y() > before.y()
    grouped.press("Ctrl+D")
    assert members(grouped)["Sneak 2"] == {"Scout 2", "Approach 2"}
    grouped.press("C", "Delete")
    assert (list(members(grouped)), grouped.project.collapsed) == (["Sneak"], frozenset())


def test_a_domino_joins_the_frame_that_it_is_dropped_in_and_can_leave(grouped):
    grouped.drag(grouped.at("Flee"), grouped.from_scene(frame(grouped).body.center()))
    assert "Flee" in members(grouped)["Sneak"]
    grouped.press("Ctrl+Shift+G")
    assert members(grouped) == {"Sneak": {"Scout", "Approach"}}


def test_groups_and_notes_are_saved_and_leave_the_plan_on_show(grouped, tmp_path):
    grouped.plan()
    grouped.canvas.setFocus()
    grouped.press("Escape", "C", "N")
    grouped.type("Too loud?")
    grouped.press("Shift+Return")
    grouped.type("Ask audio.")
    with grouped.answering(path := tmp_path / "kept.goap.json"):
        grouped.press("Ctrl+S")
    again = load(path)
    assert ([n.text for n in again.notes], again.collapsed) == (
        ["Too loud?\nAsk audio."],
        {"Sneak"},
    )
    assert write_project(again) == path.read_text("utf-8")
    assert grouped.bench.planner.shown


def test_a_note_is_moved_copied_and_goes_when_it_is_emptied(editor):
    editor.press("N")
    editor.press("Return")
    assert not editor.bench.document.is_modified
    editor.press("N")
    editor.type("Hello\n")
    (note,) = editor.canvas.domino_scene.notes.values()
    corner, middle = note.corner, editor.from_scene(note.body.center())
    editor.drag(middle, middle + QPoint(90, 70))
    assert editor.project.positions[note.key] == (corner.x + 90, corner.y + 70)
    editor.press("Ctrl+D", "Return", "Ctrl+A")
    editor.type("Bye\n")
    assert [each.text for each in editor.project.notes] == ["Hello", "Bye"]
    editor.double_click(editor.from_scene(note.body.center()))
    editor.press("Ctrl+A", "Backspace", "Return")
    assert [each.text for each in editor.project.notes] == ["Bye"]


@pytest.mark.parametrize(("snaps", "miss"), [(True, 0), (False, 4)])
def test_a_dragged_domino_falls_into_line(editor, snaps, miss):
    positions = [["action", "One", 0, 0], ["action", "Two", 104, 200], ["goal", "Goal", 500, 90]]
    editor.open(project_json(action("One"), action("Two"), positions=positions))
    if not snaps:
        editor.window.commands.aligning.snapping.trigger()
    editor.drag(editor.at("Two"), editor.at("Two") - QPoint(100, 0))
    assert editor.item("Two").pos() == QPointF(miss, 200)


def test_focus_hides_what_cannot_help_but_never_what_is_being_made(ambush):
    ambush.press("Ctrl+Shift+F")
    assert set(ambush.action_names()) - on_show(ambush) == {"Flee"}
    assert "6 of 7" in ambush.text_of(ambush.canvas.focus_bar)
    ambush.press("A")
    ambush.type("Nap\n")
    ambush.press("Escape")
    assert "Nap" in on_show(ambush)
    ambush.double_click(ambush.at("Shoot", Part.REQUISITES))
    ambush.type("not near-enemy\n")
    ambush.press("Escape")
    assert {"Flee", "Aim"} <= on_show(ambush)


def test_going_to_a_hidden_domino_ends_the_focus(ambush):
    ambush.press("Ctrl+Shift+F", "Ctrl+F")
    ambush.type("Flee\n")
    assert (ambush.selected(), ambush.canvas.focus_bar.isVisible()) == ({"Flee"}, False)


def test_many_unlinked_actions_are_arranged_in_the_shape_of_a_screen(editor):
    editor.open(project_json(*(action(f"Act {n}", "", f"done{n}") for n in range(60))))
    whole, bodies = (
        editor.canvas.domino_scene.bounds(),
        editor.canvas.domino_scene.bodies().values(),
    )
    assert 1 < whole.width() / whole.height() < 2.5
    assert not any(a.intersects(b) for a, b in combinations(bodies, 2))


def test_a_group_that_was_arranged_as_a_tile_makes_room_as_it_expands(grouped):
    roomy = grouped.canvas.domino_scene.bounds().width()
    grouped.press("C", "Ctrl+L")
    assert grouped.canvas.domino_scene.bounds().width() < roomy
    grouped.press("C")
    items = grouped.canvas.domino_scene.dominoes.values()
    assert sum(item.body.intersects(frame(grouped).body) for item in items) == 2


def test_from_afar_a_selection_shows_at_once(ambush):
    ambush.canvas.zoom_to(0.14)
    ambush.settle()
    point = ambush.from_scene(ambush.item("Scout").body.bottomLeft()) + QPoint(5, -4)
    ambush.click(point)
    on_screen = ambush.window.screen().grabWindow(ambush.window.winId()).toImage()
    assert on_screen.pixelColor(point).name() == COLOURS.selection


def test_dragging_everything_by_a_member_takes_nobody_into_its_group(grouped):
    grouped.press("Ctrl+A")
    grouped.drag(grouped.at("Scout"), grouped.at("Scout") + QPoint(20, 15))
    assert members(grouped) == {"Sneak": {"Scout", "Approach"}}


def test_a_group_moves_with_its_hidden_dominoes(ambush):
    ambush.bench.selection.select(ambush.domino(name).key for name in ("Scout", "Flee"))
    ambush.press("Ctrl+G", "Return", "Ctrl+Shift+F")
    before = ambush.item("Flee").pos().y()
    ambush.press("Shift+Down")
    assert ambush.item("Flee").pos().y() > before


def test_arrange_keeps_a_note_with_its_domino_and_what_matters_together(ambush):
    ambush.right_click(ambush.from_scene(ambush.item("Scout").body.topLeft() + QPointF(9, -70)))
    ambush.choose("Add Note")
    ambush.type("Slow\n")
    ambush.press("Ctrl+Shift+F", "Ctrl+L")
    (note,), bodies = ambush.canvas.domino_scene.notes.values(), ambush.canvas.domino_scene.taken
    assert note.body.topLeft() - ambush.item("Scout").body.bottomLeft() == QPointF(0, 14)
    assert not any(a.intersects(b) for a, b in combinations(bodies, 2))
    assert ambush.item("Flee").pos().y() > ambush.canvas.domino_scene.bounds().bottom()


def test_the_keyboard_selects_several_and_goes_round_the_panels(ambush):
    ambush.press("Right", "Ctrl+Left")
    assert len(ambush.selected()) == 2
    ambush.press("F4")
    assert ambush.docks.thoughts.isAncestorOf(ambush.window.focusWidget())
    ambush.press("Shift+F4")
    assert ambush.canvas.hasFocus()


def test_find_goes_close_and_hands_the_keys_to_the_canvas(ambush):
    ambush.canvas.zoom_to(0.05)
    ambush.press("F4", "Ctrl+F")
    ambush.type("Flee\n")
    assert ambush.canvas.zoom == 1
    assert ambush.canvas.seen.contains(ambush.item("Flee").body)
    assert ambush.window.focusWidget() is ambush.canvas

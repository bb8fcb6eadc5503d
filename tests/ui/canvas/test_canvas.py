from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

from goap_editor.model.project import Action, Goal, Part
from goap_editor.ui.dominoes.face import spell_numbers
from goap_editor.ui.dominoes.face_builder import plain_face
from goap_editor.ui.dominoes.geometry import geometry_of
from goap_editor.ui.dominoes.marks import Mark

SHIFT = Qt.KeyboardModifier.ShiftModifier


def overlaps(editor):
    bodies = [item.body for item in editor.canvas.domino_scene.dominoes.values()]
    return [pair for pair in combinations(bodies, 2) if pair[0].intersects(pair[1])]


def test_links_follow_delete_undo_and_redo(ambush):
    before = ambush.links()
    ambush.click_domino("Scout")
    ambush.press("Delete")
    assert before - ambush.links() == {("Scout", "Approach"), ("Scout", "Aim"), ("Scout", "Flee")}
    ambush.press("Ctrl+Z")
    assert ambush.links() == before
    ambush.press("Ctrl+Shift+Z")
    assert "Scout" not in ambush.action_names()


def test_one_drag_of_a_rubber_band_selection_is_one_step(ambush):
    before, reach = ambush.project.positions, QPoint(0, 50)
    ambush.drag(ambush.at("Scout") - reach, ambush.at("Load"))
    assert ambush.selected() == {"Scout", "Load"}
    ambush.drag(ambush.at("Scout"), ambush.at("Scout") + reach)
    assert sum(ambush.project.positions[key] != at for key, at in before.items()) == 2
    wire = next(
        w for link, w in ambush.wires().items() if link.achiever == ambush.domino("Load").key
    )
    assert ambush.item("Load").body.adjusted(0, 0, 1, 0).contains(wire.start)
    ambush.press("Ctrl+Z")
    assert ambush.project.positions == before
    assert not ambush.window.isWindowModified()


def test_escape_abandons_a_drag(ambush):
    before = ambush.item("Scout").pos()
    ambush.drag(ambush.at("Scout"), ambush.at("Aim"), let_go=False)
    ambush.press("Escape")
    QTest.mouseRelease(ambush.window.windowHandle(), Qt.MouseButton.LeftButton)
    assert ambush.item("Scout").pos() == before


def test_an_effect_dropped_on_a_left_half_becomes_a_requisite_once(soldier):
    for _ in range(2):
        soldier.drag(
            soldier.at("Go to cover", Part.EFFECTS), soldier.at("Load rifle", Part.REQUISITES)
        )
    soldier.drag(soldier.at("Go to cover", Part.EFFECTS), soldier.at("Stab", Part.EFFECTS))
    assert soldier.domino("Load rifle").requisites == ("has-rifle", "at == cover")
    assert "at == cover" not in soldier.domino("Stab").requisites


def test_hovering_lights_who_gives_needs_and_undoes(ambush):
    def roles():
        return {
            n: list(ambush.item(n).look.roles.values())
            for n in ambush.action_names()
            if ambush.item(n).look.roles
        }

    expected = {"Approach": ["gives"], "Detonate bomb": ["needs"], "Flee": ["undoes"]}
    ambush.hover(ambush.at("Approach", Part.EFFECTS))
    assert roles() == expected
    ambush.hover(ambush.on_canvas(5, 5))
    assert roles() == {}
    ambush.hover(ambush.middle_of(ambush.docks.thoughts.thought_rows["near-enemy"]))
    assert roles() == expected


def test_zoom_keeps_the_point_under_the_cursor_and_pan_follows_the_mouse(ambush):
    point, zoom = ambush.at("Shoot"), ambush.canvas.zoom
    QTest.wheelEvent(ambush.window.windowHandle(), QPointF(point), QPoint(0, 240))
    ambush.settle()
    assert ambush.canvas.zoom == pytest.approx(zoom * 1.44)
    assert (ambush.at("Shoot") - point).manhattanLength() <= 3
    ambush.drag(point, point + QPoint(60, 40), Qt.MouseButton.MiddleButton)
    assert (ambush.at("Shoot") - point - QPoint(60, 40)).manhattanLength() <= 5
    ambush.press("Ctrl+0")
    assert ambush.canvas.seen.contains(ambush.canvas.domino_scene.bounds())


def test_duplicates_are_selected_and_cover_nothing(ambush):
    ambush.click_domino("Scout")
    ambush.click_domino("Aim", SHIFT)
    ambush.press("Ctrl+D")
    assert ambush.selected() == {"Scout 2", "Aim 2"}
    assert overlaps(ambush) == []


def test_copy_and_paste_between_windows(ambush, new_editor):
    ambush.click_domino("Load")
    ambush.click_domino("Aim", SHIFT)
    ambush.press("Ctrl+C")
    other = new_editor()
    other.click_button("New project")
    other.press("Ctrl+V")
    assert other.links() == {("Load", "Aim")}


def test_a_disabled_action_stays_but_loses_its_links_and_its_plans(ambush):
    ambush.click_domino("Detonate bomb")
    ambush.press("D", "F5")
    assert ambush.item("Detonate bomb").face.is_disabled
    assert not any("Detonate bomb" in link for link in ambush.links())
    assert "Shoot" in ambush.numbers()


def test_arrow_keys_select_and_nudges_in_a_row_are_one_step(ambush):
    ambush.click_domino("Scout")
    ambush.press("Down")
    assert ambush.selected() == {"Load"}
    ambush.press("Shift+Left", "Shift+Left")
    assert ambush.window.isWindowModified()
    ambush.press("Ctrl+Z")
    assert not ambush.window.isWindowModified()


def test_arrange_undoes_a_pile_up(soldier):
    soldier.drag(soldier.at("Rest"), soldier.at("Shoot"))
    assert overlaps(soldier)
    soldier.press("Ctrl+L")
    assert overlaps(soldier) == []


@pytest.mark.parametrize(
    "text", ["i", "W" * 90, "many short words " * 12, "很长的名字" * 20, "🎲" * 60]
)
def test_text_is_never_clipped(app, text):
    for domino in (Action(text, (text, "b"), (text,), cost=text), Goal(text, (text,))):
        geometry = geometry_of(plain_face(domino))
        cells = list(geometry.cells.values())
        for cell in cells:
            assert "".join(cell.text_layout.rows).replace(" ", "") == cell.face_text.text.replace(
                " ", ""
            )
            assert geometry.body.contains(cell.text)
        assert not any(a.text.intersects(b.text) for a, b in combinations(cells, 2))


def test_matching_ends_wear_the_same_mark_and_false_is_hollow():
    face = plain_face(
        Action("Act", ("at == farm", "not lit", "n >= 1"), ("at = farm", "lit", "n -= 1")),
        {"at": 0, "lit": 1, "n": 2},
    )
    assert [line.marks[0][:2] for line in face.lines] == [
        (0, True),
        (1, False),
        (2, True),
        (0, True),
        (1, True),
        (2, False),
    ]


def test_pips_alone_tell_hundreds_of_facts_apart():
    assert len({tuple(Mark(number).pips) for number in range(500)}) == 500


def test_long_runs_of_step_numbers_are_shortened():
    assert spell_numbers([1, 2, 3, 5, 7, 8, 9, 10]) == "1, 2, 3, 5, 7–10"


def test_links_go_round_the_dominoes_between_their_ends(soldier):
    bodies = [
        item.body.adjusted(2, 2, -2, -2) for item in soldier.canvas.domino_scene.dominoes.values()
    ]
    paths = map(soldier.canvas.domino_scene.path_of, soldier.wires().values())
    points = [path.pointAtPercent(share / 50) for path in paths for share in range(51)]
    assert sum(body.contains(point) for body in bodies for point in points) < len(points) / 100

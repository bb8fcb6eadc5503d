"""The canvas redraws only what differs, and must end up as if it had drawn everything."""

from random import Random

import pytest
from PySide6.QtCore import QObject

from goap_editor.edits.groups import set_collapsed, set_group
from goap_editor.ui.canvas.scene import Scene
from goap_editor.ui.state.workbench import Workbench
from tests.support.projects import action, project_json
from tests.support.random_edits import random_edit


def drawn(scene):
    return (
        {key: (i.face, i.look, i.body, i.is_visible) for key, i in scene.dominoes.items()},
        scene.wires_in(None),
        {name: (i.body, i.look) for name, i in scene.groups.items()},
    )


@pytest.mark.parametrize("seed", range(3))
def test_after_random_edits_it_shows_what_a_new_canvas_shows(soldier, seed):
    dice, bench = Random(seed), soldier.bench
    document = bench.document
    for _ in range(25):
        keys, group = dice.sample(list(document.project.positions), 2), dice.choice("AB")
        bench.selection.select(keys[:1])
        change = dice.choice(
            [lambda old: random_edit(old, dice)] * 3
            + [lambda old, keys=keys, group=group: set_group(old, keys, group)]
            + [lambda old, group=group: set_collapsed(old, [group], group not in old.collapsed)]
        )
        document.undo() if dice.random() < 0.2 else document.edit("Edit", change)
        fresh = Workbench(owner := QObject())
        scene = Scene(fresh)
        fresh.document.open(document.project, None)
        fresh.selection.keys = bench.selection.keys
        scene.update_highlights()
        assert drawn(soldier.canvas.domino_scene) == drawn(scene)
        del owner


def test_a_crowded_view_catches_up_after_a_zoom(editor, qtbot):
    editor.open(project_json(*(action(f"Act {n}", "", f"done{n}") for n in range(130))))
    for zoom in (0.9, 0.75):
        editor.canvas.zoom_to(zoom)
        editor.canvas.centerOn(editor.item("Act 65").body.center())
        editor.settle()
    qtbot.waitUntil(lambda: not editor.canvas.pictures.is_behind)
    caught_up = editor.canvas.viewport().grab().toImage()
    editor.canvas.pictures.clear()
    editor.canvas.viewport().repaint()
    qtbot.waitUntil(lambda: not editor.canvas.pictures.is_behind)
    assert caught_up == editor.canvas.viewport().grab().toImage()
    picture, item = editor.canvas.viewport().grab().toImage(), editor.item("Act 65")
    area = editor.canvas.mapFromScene(item.body).boundingRect().adjusted(4, 4, -4, -4)
    row = {picture.pixel(x, area.center().y() + 4) for x in range(area.left(), area.right())}
    assert len(row) > 3  # A blank tile has one colour.

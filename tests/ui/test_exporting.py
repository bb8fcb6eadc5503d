import json

from tests.support.projects import action, project_json


def test_export_on_save_keeps_the_copy_and_the_constants_fresh(editor, tmp_path):
    path = editor.open(project_json(action("Act", "", "done"), goal="done"))
    (game := tmp_path / "game").mkdir()

    def choose(dialog):
        dialog.runtimes.setCurrentIndex(1)
        dialog.on_save.setChecked(True)

    with editor.answering(game / "Mind.json", on_export=choose):
        editor.press("Ctrl+E")
    assert (game / "Goap" / "World.cs").exists()
    editor.double_click(editor.on_canvas(500, 400))
    editor.type("Run away\n")
    editor.press("Escape")
    editor.press("Ctrl+S")
    actions = json.loads((game / "Mind.json").read_text())["actions"]
    assert [each["id"] for each in actions] == ["Act", "Run away"]
    assert "RunAway" in (game / "MindIds.cs").read_text()
    assert json.loads(path.read_text())["export_on_save"].endswith("game/Mind.json")


def test_export_on_save_replaces_no_other_file(editor):
    content = project_json(action("Act", "", "done"), goal="done", export_on_save="notes.json")
    path = editor.open(content)
    (notes := path.with_name("notes.json")).write_text("{}")
    editor.press("Ctrl+S")
    assert notes.read_text() == "{}"

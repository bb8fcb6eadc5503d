import json

from goap_editor import Recorder, World
from tests.released.building import with_released_runtime
from tests.support.projects import action, project_json, sample


def test_export_on_save_keeps_the_copy_and_the_constants_fresh(editor, tmp_path):
    path = editor.open(project_json(action("Act", "", "done"), goal="done"))
    (game := tmp_path / "game").mkdir()

    def choose(dialog):
        dialog.runtimes.setCurrentIndex(1)
        dialog.on_save.setChecked(True)

    with editor.answering(game / "Mind.json", on_export=choose):
        editor.press("Ctrl+E")
    assert (game / "Goap" / "World.cs").exists()
    editor.double_click(editor.on_canvas(500, 700))
    editor.type("Run away\n")
    editor.press("Escape")
    editor.press("Ctrl+S")
    actions = json.loads((game / "Mind.json").read_text())["actions"]
    assert [each["id"] for each in actions] == ["Act", "Run away"]
    assert "RunAway" in (game / "MindIds.cs").read_text()
    assert json.loads(path.read_text())["export_on_save"].endswith("game/Mind.json")


def test_an_old_runtime_that_is_left_as_it_is_is_told_of_at_each_export(editor, tmp_path):
    editor.open(project_json(action("Act", "", "done"), goal="done"))
    game = with_released_runtime(tmp_path, "csharp")
    (game / "Goap" / "World.cs").write_text("// Mine")

    def choose(dialog):
        dialog.runtimes.setCurrentIndex(1)
        dialog.on_save.setChecked(True)

    with editor.answering(game / "Mind.json", "Ok", on_export=choose) as messages:
        editor.press("Ctrl+E")
    editor.press("Ctrl+S")
    for said in (*messages, editor.window.statusBar().accessibleDescription()):
        assert "is of another version, and was left as it is" in said


def test_export_on_save_replaces_no_other_file(editor):
    content = project_json(action("Act", "", "done"), goal="done", export_on_save="notes.json")
    path = editor.open(content)
    (notes := path.with_name("notes.json")).write_text("{}")
    editor.press("Ctrl+S")
    assert notes.read_text() == "{}"


def test_outcomes_follow_a_game_that_runs_and_starts_again(guard, tmp_path, qtbot):
    def play(name, ticks):
        world = World(sample(name), rehearse=True)
        with Recorder(world, tmp_path / "run.jsonl"):
            for _ in range(ticks):
                world.tick()

    tab = guard.window.tabs.agents
    play("guard", 20)
    guard.window.tabs.show_agents()
    guard.bench.run.open(tmp_path / "run.jsonl")
    guard.click_button("Outcomes")
    qtbot.waitUntil(lambda: "tick 20." in tab.outcomes.notice.text())
    assert "another version" not in tab.outcomes.notice.text()
    play("hospital", 60)
    qtbot.waitUntil(lambda: "tick 60." in tab.outcomes.notice.text())
    assert "another version" in tab.outcomes.notice.text()

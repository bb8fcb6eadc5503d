import pytest

from tests.support.projects import action, project_json


@pytest.fixture
def game(guard):
    guard.press("F8")
    return guard


def story(editor):
    editor.qtbot.waitUntil(lambda: not editor.bench.player.narration.is_running)
    return editor.window.tabs.play.story.transcript.toPlainText()


def glowing(editor):
    return {piece.action for piece in editor.window.tabs.play.table.dominoes if piece.look.glowing}


def click_piece(editor, name):
    table = editor.window.tabs.play.table
    area = table.area_of([piece.action for piece in table.dominoes].index(name))
    editor.click(table.viewport().mapTo(editor.window, area.center().toPoint()))


def test_a_run_is_clicked_and_typed_and_kept_as_an_expected_plan(game):
    click_piece(game, "Lob grenade")
    assert 'It needs "at == crates"' in story(game)
    assert "Lob grenade" not in glowing(game)
    click_piece(game, "Run to crates")
    assert "Lob grenade" in glowing(game)
    assert "2.4 so far" in story(game)
    assert game.docks.thoughts.thought_rows["at"].now.text() == "→ crates"
    game.type("lobg\n")
    assert "The cheapest plan costs 6, which is 3.4 less." in story(game)
    game.click_button("Keep as an expected plan")
    game.plan()
    assert game.verdicts()[-1] == "expected"
    assert game.docks.plans.isVisible()


def test_the_buttons_hint_undo_and_reset(game):
    game.click_button("Hint")
    assert 'Hint: "Switch on lights"' in story(game)
    game.type("light\nflee\n")
    assert "impossible from here" in story(game)
    game.click_button("Undo step")
    assert game.bench.player.game.run.names == ("Light torch",)
    game.click_button("Reset")
    assert game.bench.player.game.steps == []


def test_after_an_edit_the_steps_are_played_again_as_far_as_they_go(game):
    game.type("run to c\nlob\n")
    game.click_button("has-grenade")
    assert game.bench.player.game.run.names == ("Run to crates",)
    assert '"Lob grenade" cannot run' in story(game)
    game.click_button("has-grenade")
    assert game.bench.player.game.is_won


def test_the_random_player_reports_and_a_dead_end_is_replayed(game, qtbot):
    random_player = game.window.tabs.play.random_player
    game.click_button("Wander")
    qtbot.waitUntil(lambda: not random_player.work.is_running, timeout=60_000)
    game.settle()
    report = game.text_of(random_player)
    assert "of 200 trials" in report
    game.click_button(next(line for line in report.splitlines() if line.startswith("Dead end")))
    assert game.bench.player.game.run.names == ("Flee",)


def test_with_a_mistake_the_tab_says_so(editor):
    editor.open(project_json(action("Act", "ammo >")))
    editor.press("F8")
    assert 'Action "Act"' in editor.text_of(editor.window.tabs.play)

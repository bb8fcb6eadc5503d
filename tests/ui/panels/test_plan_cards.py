from itertools import cycle, islice

import pytest
from PySide6.QtCore import QEvent, QObject

from goap_editor.compiler.domain import ActionCase
from goap_editor.planning.search import Plan
from goap_editor.ui.panels.plans.step_rows import MOST_RUNS, StepRows
from tests.support.projects import action, project_json
from tests.ui.panels.reading import cut_labels


def listed(card):
    return [(row.number, row.name + row.repeats, row.cost) for row in card.steps.rows]


def click_row(editor, card, number):
    middle = card.steps.area_of(card.steps.rows[number]).center().toPoint()
    editor.click(card.steps.mapTo(editor.window, middle))


def novel(editor):
    return {editor.project.domino(key).name for key in editor.bench.novel_actions()}


@pytest.fixture
def mining(editor):
    ways = (
        action("Dig", "", "shaft", cost=2),
        action("Mine", "shaft", "ore += 1", cost=0.5),
        action("Buy", "", "ore += 3", cost=9),
        action("Smelt", "ore >= 3", "iron"),
    )
    editor.open(project_json(*ways, goal="iron"))
    editor.plan()
    return editor


def test_a_card_lists_the_steps_and_a_click_goes_to_one(mining):
    card = mining.docks.plans.cards[0]
    assert listed(card) == [("1", "Dig", "2"), ("2", "Mine ×3", "1.5"), ("5", "Smelt", "1")]
    click_row(mining, card, 1)
    assert mining.bench.plan_cursor.step == 2
    mining.press("Alt+Right", "Alt+Right")
    assert [card.steps.progress(row).name for row in card.steps.rows] == [
        "DONE",
        "PRESENT",
        "COMING",
    ]


def test_an_alternative_shows_how_it_differs_and_its_steps_while_it_is_chosen(mining):
    cheapest, other = mining.docks.plans.cards
    assert "+ Buy\n− Dig, Mine ×3" in mining.text_of(other)
    assert other.steps is None
    mining.click(mining.middle_of(other))
    assert listed(other) == [("1", "Buy", "9"), ("2", "Smelt", "1")]
    assert "2 of 2" in mining.text_of(mining.docks.plans_dock.titleBarWidget())
    click_row(mining, cheapest, 2)
    assert (mining.bench.planner.shown, mining.bench.plan_cursor.step) == (cheapest.plan, 5)
    assert not other.steps.isVisible()


def test_a_plan_of_any_length_shows_a_stretch_that_holds_the_present_step():
    moves = [ActionCase(key, name, 1000, (), ()) for key, name in ((1, "Chop"), (2, "Sell"))]
    steps = StepRows(Plan(tuple(islice(cycle(moves), 100_000))))
    assert steps.rows_at(0)[-1].name == "99,970 more steps"
    for step in (1, 30, 31, 50_000, 49_990, 100_000, 99_970, 2):
        rows = steps.rows_at(step)
        assert len(rows) <= MOST_RUNS + 2
        assert [row.first for row in rows if row.key and row.first == step] == [step]
        assert sum(int(row.cost) for row in rows) == 100_000
        assert steps.rows_at(rows[3].first) == rows


def test_the_rest_of_a_long_plan_is_a_click_away_and_the_step_is_kept_in_sight(editor):
    editor.window.resize(1366, 600)
    chain = [action(f"Step {n}", f"s{n}", f"s{n + 1}") for n in range(1, 81)]
    editor.open(project_json(*chain, goal="s81", thoughts={"s1": True}))
    editor.plan()
    card = editor.docks.plans.cards[0]
    editor.bench.plan_cursor.go_to(30)
    editor.settle()
    assert card.steps.visibleRegion().contains(card.steps.area_of(card.steps.rows[29]).toRect())
    click_row(editor, card, -1)
    assert editor.bench.plan_cursor.step == 31
    assert (listed(card)[0], listed(card)[-1]) == (
        ("…", "28 earlier steps", "28"),
        ("…", "22 more steps", "22"),
    )


def test_badges_are_quiet_until_a_plan_is_expected_and_then_say_what_is_new(mining):
    assert (mining.verdicts(), novel(mining)) == (["no verdict", "no verdict"], set())
    assert "Is this what you meant?" in mining.text_of(mining.docks.plans)
    mining.click_button("Expect")
    assert (mining.verdicts(), novel(mining)) == (["expected", "unforeseen"], set())
    other = mining.docks.plans.cards[1]
    assert "New: uses Buy" in mining.text_of(other)
    mining.click(mining.middle_of(other))
    assert novel(mining) == {"Buy"}
    mining.press("Ctrl+Z")
    assert (mining.verdicts(), novel(mining)) == (["no verdict", "no verdict"], set())


def test_the_tail_of_an_expected_plan_is_no_surprise(ambush):
    ambush.click_button("loaded")
    ambush.click_button("has-bomb")
    ambush.plan()
    assert (ambush.verdicts(), novel(ambush)) == (["no surprise"], set())


def test_the_novel_dominoes_are_right_whenever_a_signal_comes(ambush):
    heard = []
    for signal in (ambush.bench.planner.shown_changed, ambush.bench.document.changed):
        signal.connect(lambda *_: heard.append(novel(ambush)))
    ambush.plan()
    assert heard[-1] == {"Approach", "Detonate bomb"}
    ambush.click_button("Expect")
    assert heard[-1] == set()
    ambush.press("Ctrl+Z")
    assert heard[-1] == {"Approach", "Detonate bomb"}
    heard.clear()
    ambush.click_button("has-gun")
    assert heard == [set(), set()]


class CutWatcher(QObject):
    """Notes, in every frame that is painted, the labels that have too little room."""

    def __init__(self, panel):
        super().__init__(panel)
        self.frames = []
        panel.widget().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() is QEvent.Type.Paint:
            self.frames.append(cut_labels(watched))
        return False


def test_no_frame_shows_a_card_with_a_line_cut(guard):
    guard.window.resize(1366, 740)
    watcher = CutWatcher(guard.docks.plans)
    guard.click_button("Live")
    guard.click_button("has-grenade")
    for key in ("Ctrl+Z", "F8", "F9", "F7"):
        guard.press(key)
        guard.wait_for_plans()
    assert watcher.frames
    assert not any(watcher.frames)

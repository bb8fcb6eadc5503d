"""What must hold for every widget, on every tab."""

import json
import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenu,
    QScrollBar,
    QTextEdit,
    QWidget,
)

from goap_editor.ui.widgets.page_switch import PageSwitch
from goap_editor.ui.widgets.value_boxes import Slider
from tests.support.projects import SAMPLES

CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QTextEdit,
)
MARKUP = "<b>x</b>&y"
CELLS = [(row, column) for row in range(4) for column in range(6)]


def every_view(editor):
    """Yields once for each thing that the window can show."""
    bench, project = editor.bench, editor.project
    editor.plan()
    for domino in (project.actions[0], project.goals[0]):
        bench.selection.select([domino.key])
        editor.wait_for(editor.docks.why.reasons.work)
        yield
    bench.selection.select(each.key for each in project.dominoes)
    for dock in editor.docks.all:
        editor.docks.open(dock)
    yield
    bench.selection.select_fact(next(iter(bench.document.domain.facts)))
    yield
    for scenario in project.scenarios[:1]:
        bench.selection.select_scenario(scenario.key)
        yield
    for index in range(1, editor.window.tabs.count()):
        editor.window.tabs.setCurrentIndex(index)
        for _ in range(12 * bench.run.is_active):
            bench.run.step()
        editor.qtbot.wait(100)
        yield
        for switch in editor.window.tabs.currentWidget().findChildren(PageSwitch):
            for page in switch.findChildren(QAbstractButton):
                page.click()
                editor.qtbot.wait(50)
                yield


def controls(editor):
    for widget in editor.window.findChildren(QWidget):
        is_a_part = isinstance(widget, QScrollBar | QHeaderView)
        is_a_part |= isinstance(widget.parent(), QComboBox | QAbstractSpinBox | QLineEdit)
        if isinstance(widget, CONTROLS) and widget.isVisible() and not is_a_part:
            yield widget


def name_of(widget):
    return widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text())


def takes_keys(widget, editor):
    """By Tab, through a command of the menu bar, or through the number box beside a slider."""
    commands = {a.iconText() for a in editor.window.findChildren(QAction)}
    has_twin = isinstance(widget, Slider) or str(name_of(widget)).removeprefix("Hide ") in commands
    return widget.focusPolicy() & Qt.FocusPolicy.TabFocus or has_twin


def describe(widget):
    return f"{type(widget).__name__} {name_of(widget)!r} in {type(widget.parent()).__name__}"


@pytest.fixture(params=["ambush", "hospital"])
def marked_up(editor, request):
    content = json.loads((SAMPLES / f"{request.param}.goap.json").read_text("utf-8"))
    text = json.dumps(content)
    for each in (*content["actions"], *content["goals"], *content.get("agents", ())):
        text = text.replace(json.dumps(each["name"]), json.dumps(MARKUP + each["name"]))
    editor.open(json.loads(text))
    return editor


def shown_as_markup(editor):
    for widget in QApplication.allWidgets():
        if MARKUP in widget.toolTip():
            yield f"tooltip of {describe(widget)}"
        is_guessed = isinstance(widget, QLabel) and widget.textFormat() != Qt.TextFormat.PlainText
        if is_guessed and MARKUP in widget.text():
            yield describe(widget)
        if isinstance(widget, QAbstractButton) and MARKUP in widget.text():
            yield describe(widget)
        if isinstance(widget, QTextEdit) and re.search("(?<!>)x&y", widget.toPlainText()):
            yield describe(widget)
        if isinstance(widget, QMenu):
            yield from (action.text() for action in widget.actions() if MARKUP in action.text())
        if isinstance(widget, QAbstractItemView) and (model := widget.model()):
            tips = (model.index(r, c).data(Qt.ItemDataRole.ToolTipRole) for r, c in CELLS)
            yield from (f"tooltip in {describe(widget)}" for tip in tips if MARKUP in str(tip))


def test_each_control_has_a_name_takes_keys_and_shows_names_as_text(marked_up):
    faults = set()
    for _ in every_view(marked_up):
        marked_up.settle()
        for widget in controls(marked_up):
            if not name_of(widget):
                faults.add(f"no name: {describe(widget)}")
            if not takes_keys(widget, marked_up):
                faults.add(f"no keys: {describe(widget)}")
        faults |= {f"markup: {each}" for each in shown_as_markup(marked_up)}
    assert not faults, "\n".join(sorted(faults))

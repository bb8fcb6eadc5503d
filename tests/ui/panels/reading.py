"""Reads the panels as a designer does."""

from PySide6.QtWidgets import QLabel


def opened(editor, count):
    """Clicks a count in the status bar, unless its panel is open already."""
    if not count.isChecked():
        editor.click(editor.middle_of(count))


def problems(editor):
    opened(editor, editor.window.problem_count)
    editor.wait_for(editor.bench.checks.findings_task)
    return editor.text_of(editor.docks.problems)


def scenarios(editor):
    opened(editor, editor.window.scenario_count)
    editor.wait_for(editor.bench.checks.scenarios_task)
    return editor.text_of(editor.docks.scenarios)


def panels(editor):
    return [dock.name for dock in editor.docks.all if dock.isVisible()]


def values_now(editor):
    rows = editor.docks.thoughts.thought_rows
    return {name: row.now.text() for name, row in rows.items() if row.now.isVisible()}


def lit_facts(editor):
    rows = editor.docks.thoughts.thought_rows
    return {name for name, row in rows.items() if row.property("role") == "lit-row"}


def is_in_sight(widget):
    return widget.isVisible() and widget.visibleRegion().boundingRect() == widget.rect()


def cut_labels(panel):
    return [
        label.text()
        for label in panel.findChildren(QLabel)
        if label.isVisible() and label.height() < label.heightForWidth(label.width())
    ]

"""Uses the window as a designer does: with clicks and keys, sent through the window system."""

import json
from contextlib import contextmanager

from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
)

from goap_editor.model.project import Part
from goap_editor.ui.canvas.drawing.wires import Stroke
from goap_editor.ui.commands.export_dialog import ExportDialog
from goap_editor.ui.dominoes.face import Spot
from goap_editor.ui.shell.window import open_window
from goap_editor.ui.state.planner import Phase
from tests.support.projects import named

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


def caption_of(button):
    return button.text().replace("&", "") or button.accessibleName()


class Editor:
    def __init__(self, qtbot, folder):
        self.qtbot, self.folder = qtbot, folder
        self.window = open_window()
        self.window.resize(1600, 950)
        self.bench, self.canvas, self.docks = (
            self.window.bench,
            self.window.canvas,
            self.window.docks,
        )
        self.activate()

    def activate(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)
        self.settle()

    def settle(self):
        for _ in range(3):
            QApplication.processEvents()

    # Keys

    def press(self, *chords):
        for chord in chords:
            combination = QKeySequence(chord)[0]
            QTest.keyClick(self._keyboard(), combination.key(), combination.keyboardModifiers())
            self.settle()

    def type(self, text):
        """A tab or a line break presses Tab or Enter."""
        for character in text:
            if character in "\t\n":
                self.press("Tab" if character == "\t" else "Return")
            else:
                QTest.keyClicks(self._keyboard(), character)
        self.settle()

    def _keyboard(self):
        if not (QApplication.activePopupWidget() or QApplication.activeModalWidget()):
            self.activate()  # With no window manager, nobody hands the focus back.
        return QApplication.activePopupWidget() or QApplication.focusWidget() or self.window

    # The mouse. Points are in the window.

    def click(self, point, button=LEFT, modifiers=PLAIN):
        QTest.mouseClick(self.window.windowHandle(), button, modifiers, point)
        self.settle()

    def right_click(self, point):
        """Systems differ in whether the press or the release asks for the menu."""
        on_screen = self.window.mapToGlobal(point)
        widget = self.window.childAt(point)
        reason = QContextMenuEvent.Reason.Mouse
        QApplication.sendEvent(
            widget, QContextMenuEvent(reason, widget.mapFromGlobal(on_screen), on_screen)
        )
        self.settle()

    def double_click(self, point):
        QTest.mouseDClick(self.window.windowHandle(), LEFT, PLAIN, point)
        self.settle()

    def hover(self, point):
        QTest.mouseMove(self.window.windowHandle(), point)
        self.settle()

    def drag(self, start, end, button=LEFT, let_go=True):
        QTest.mousePress(self.window.windowHandle(), button, PLAIN, start)
        for share in (0.3, 0.6, 1):
            self.hover(start + (end - start) * share)
        if let_go:
            QTest.mouseRelease(self.window.windowHandle(), button, PLAIN, end)
        self.settle()

    def middle_of(self, widget):
        return widget.mapTo(self.window, widget.rect().center())

    def on_canvas(self, x, y):
        return self.canvas.viewport().mapTo(self.window, QPoint(x, y))

    def at(self, name, part=Part.NAME, line=0):
        shape = self.canvas.domino_scene.shape_of(self.item(name), self.canvas.zoom)
        return self.from_scene(shape.on_canvas(shape.geometry.grip(Spot(part, line))).center())

    @property
    def this_plan(self):
        return self.window.tabs.dominoes.this_plan

    def at_step(self, number):
        middle = self.this_plan.mapFromScene(self.this_plan.steps.dominoes[number].body.center())
        return self.this_plan.viewport().mapTo(self.window, middle)

    def from_scene(self, point: QPointF):
        return self.canvas.viewport().mapTo(self.window, self.canvas.mapFromScene(point))

    def click_domino(self, name, modifiers=PLAIN):
        self.click(self.at(name), modifiers=modifiers)

    def button(self, caption, within=None):
        buttons = (within or self.window).findChildren(QAbstractButton)
        (found,) = [each for each in buttons if each.isVisible() and caption_of(each) == caption]
        return found

    def click_button(self, caption, within=None):
        self.settle()
        button = self.button(caption, within)
        QTest.mouseClick(
            button, LEFT, pos=QPoint(min(12, button.width() // 2), button.height() // 2)
        )
        self.settle()

    def choose(self, caption):
        """Clicks an entry of the menu that is open."""
        menu = QApplication.activePopupWidget()
        (entry,) = [each for each in menu.actions() if each.text().replace("&", "") == caption]
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(entry).center())
        self.settle()

    def fill(self, name, text, within=None, row=0):
        """Clicks a field of a panel and types over it."""
        fields = (within or self.docks.inspector).findChildren(QLineEdit)
        field = [each for each in fields if each.isVisible() and each.accessibleName() == name][row]
        QTest.mouseClick(field, LEFT)
        self.press("Ctrl+A", "Backspace")
        self.type(text)

    # Dialogs

    @contextmanager
    def answering(self, *answers, on_export=lambda _: None):
        """Each answer is a path for a file dialog or a button's caption. Yields the messages."""
        pending, messages = list(answers), []

        def answer():
            dialog = QApplication.activeModalWidget()
            if isinstance(dialog, ExportDialog):
                on_export(dialog)
                dialog.accept()
            elif isinstance(dialog, QMessageBox | QFileDialog) and not pending:
                messages.append("An unexpected dialog")
                dialog.reject()
            elif isinstance(dialog, QMessageBox):
                messages.append(dialog.text())
                dialog.button(getattr(QMessageBox.StandardButton, pending.pop(0))).click()
            elif isinstance(dialog, QFileDialog):
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(pending.pop(0)))
                dialog.accept()

        timer = QTimer(interval=5, timeout=answer)
        timer.start()
        yield messages
        timer.stop()
        assert not pending
        assert "An unexpected dialog" not in messages

    def open(self, content):
        path = self.folder / "opened.goap.json"
        path.write_text(json.dumps(content))
        with self.answering(path):
            self.press("Ctrl+O")
        return path

    # What is on show

    @property
    def project(self):
        return self.bench.document.project

    def domino(self, name):
        return named(self.project, name)

    def item(self, name):
        return self.canvas.domino_scene.dominoes[self.domino(name).key]

    def action_names(self):
        return [action.name for action in self.project.actions]

    def selected(self):
        return {
            item.face.name.text
            for item in self.canvas.domino_scene.dominoes.values()
            if item.look.selected
        }

    def plan(self):
        self.click_button("Plan")
        self.wait_for_plans()

    def wait_for_plans(self):
        self.qtbot.waitUntil(
            lambda: self.bench.planner.phase is not Phase.SEARCHING, timeout=60_000
        )
        self.settle()

    def wait_for(self, work):
        self.settle()
        self.qtbot.waitUntil(lambda: not work.is_running, timeout=60_000)
        self.settle()

    def numbers(self):
        self.wait_for_plans()
        items = self.canvas.domino_scene.dominoes.values()
        return {item.face.name.text: item.look.numbers for item in items if item.look.numbers}

    def wires(self):
        return self.canvas.domino_scene.wires_in(None)

    def links(self, stroke=None):
        return {
            tuple(self.project.domino(end.owner).name for end in link)
            for link, wire in self.wires().items()
            if stroke in (None, wire.stroke)
        }

    def lit_links(self):
        return self.links(Stroke.PLANNED)

    def verdicts(self):
        self.wait_for_plans()
        return [card.badge.text() for card in self.docks.plans.cards]

    def text_of(self, widget):
        return "\n".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())

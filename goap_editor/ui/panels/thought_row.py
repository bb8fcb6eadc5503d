"""One fact in the Thoughts panel, with the control that suits its kind."""

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QContextMenuEvent, QEnterEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QMenu, QToolButton

from goap_editor.model.fact_edits import clear_thought, forget_fact, set_thought
from goap_editor.model.meaning import Fact, Kind
from goap_editor.model.vocabulary import facts_on
from goap_editor.ui.dominoes.marks import Mark, mark_picture
from goap_editor.ui.panels.pin_dialogs import open_pins, open_rename
from goap_editor.ui.theme import COLOURS, icon, set_role
from goap_editor.ui.widgets.switch import Switch
from goap_editor.ui.widgets.text import Text, as_tooltip
from goap_editor.ui.widgets.value_boxes import ChoiceBox, NumberBox
from goap_editor.ui.workbench import Workbench


class ThoughtRow(QFrame):
    def __init__(self, bench: Workbench, fact: Fact) -> None:
        super().__init__()
        self.fact = fact
        self.control = self._make_control(bench)
        self.control.setAccessibleName(fact.name)
        self._bench = bench
        self._shown: tuple[object, ...] = ()
        self._tile = QLabel()
        self._name = Text(fact.name)
        self.more = QToolButton()
        self.more.setIcon(icon("dots-three-vertical-bold", COLOURS.muted))
        self.more.setAccessibleName(f"More for {fact.name}")
        self.more.setToolTip("Rename, pin or remove")
        self.more.setFixedWidth(18)
        self.more.clicked.connect(self._open_menu)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(3, 1, 0, 1)
        layout.setSpacing(6)
        for widget in (self._tile, self._name, self.control, self.more):
            layout.addWidget(widget, int(widget is self._name))

    def show_thought(self, fact: Fact, number: int, mark: int, mistake: str) -> None:
        if self._shown == (fact.low, fact.high, fact.values, number, mark, mistake):
            return
        self._shown = (fact.low, fact.high, fact.values, number, mark, mistake)
        self.fact = fact
        self._tile.setPixmap(mark_picture(Mark(mark, number > 0), self.devicePixelRatioF()))
        self._name.setToolTip(as_tooltip(mistake))
        set_role(self._name, "mistake" if mistake else "")
        with QSignalBlocker(self.control):
            if isinstance(self.control, Switch):
                self.control.setChecked(bool(number))
            elif isinstance(self.control, ChoiceBox):
                self.control.show_options(fact.values, number)
            else:
                self.control.setRange(fact.low, fact.high)
                self.control.setValue(number)

    def enterEvent(self, event: QEnterEvent) -> None:
        self._bench.selection.point_at(self.fact.name)

    def leaveEvent(self, event: QEvent) -> None:
        self._bench.selection.point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._inspect()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        open_rename(self._bench, self.fact.name, self)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._open_menu()

    def _make_control(self, bench: Workbench) -> Switch | ChoiceBox | NumberBox:
        if self.fact.kind is Kind.FLAG:
            switch = Switch()
            switch.toggled.connect(self._set)
            return switch
        if self.fact.kind is Kind.CHOICE:
            choices = ChoiceBox()
            choices.setMaximumWidth(130)
            choices.activated.connect(self._set)
            return choices
        number = NumberBox()
        number.valueChanged.connect(self._set)
        bench.document.typing_wanted.connect(number.take_in)
        return number

    def _set(self, number: int) -> None:
        name, thought = self.fact.name, self.fact.thought(number)
        run = name if self.fact.kind is Kind.COUNTER else None
        self._bench.document.edit(
            "Set Thought", lambda old: set_thought(old, name, thought), run=run
        )

    def _inspect(self) -> None:
        self._bench.selection.select_fact(self.fact.name)

    def _open_menu(self) -> None:
        self._inspect()
        bench, document, name = self._bench, self._bench.document, self.fact.name
        menu = QMenu(self.window())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Rename…", lambda: open_rename(bench, name, self))
        if self.fact.kind is not Kind.FLAG:
            caption = "Rename or Pin Values…" if self.fact.kind is Kind.CHOICE else "Pin Range…"
            menu.addAction(caption, lambda: open_pins(bench, name, self))
        in_use = name in facts_on(document.project.active_dominoes)
        label, change = ("Clear Thought", clear_thought) if in_use else ("Remove", forget_fact)
        removal = menu.addAction(label, lambda: document.edit(label, lambda old: change(old, name)))
        removal.setEnabled(not in_use or name in document.project.thoughts)
        menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))

"""The toolbar: dominoes to drag out, the goal to plan for, and the main commands."""

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QSizePolicy, QToolBar, QToolButton, QWidget

from goap_editor.model.project import Action, Domino, Goal
from goap_editor.ui.canvas.interactions.dropping import Dropper
from goap_editor.ui.commands.menus import Commands
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.theme.styling import icon
from goap_editor.ui.widgets.text import Text
from goap_editor.ui.widgets.value_boxes import ChoiceBox


class Toolbar(QToolBar):
    def __init__(self, bench: Workbench, commands: Commands, dropper: Dropper) -> None:
        super().__init__("Toolbar", movable=False)
        self._bench = bench
        self.setObjectName("Toolbar")
        self.toggleViewAction().setVisible(False)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setIconSize(QSize(16, 16))
        self.goals = ChoiceBox()
        self.goals.setAccessibleName("Goal to plan for")
        self.goals.setMinimumWidth(150)
        self.goals.setMaximumWidth(280)
        self.goals.activated.connect(self._choose_goal)
        editing = commands.editing
        self.addWidget(DominoSource(editing.add_action, Action, dropper))
        self.addWidget(DominoSource(editing.add_goal, Goal, dropper))
        self.addSeparator()
        self.addActions([editing.arrange, commands.viewing.fit, editing.undo, editing.redo])
        self.addWidget(_spacer())
        self.addWidget(Text("Goal ", "muted", wraps=False))
        self.addWidget(self.goals)
        self.addWidget(_plan_button(commands.planning.plan))
        self.addWidget(_live_box(commands.planning.live))
        self.addWidget(_spacer())
        self.addAction(commands.files.export)
        bench.planner.changed.connect(self._show_goals)

    def _show_goals(self) -> None:
        goals, chosen = self._bench.document.domain.goals, self._bench.planner.goal
        self.goals.show_options(
            [goal.name for goal in goals], goals.index(chosen) if chosen else -1
        )

    def _choose_goal(self, row: int) -> None:
        self._bench.planner.choose_goal(self._bench.document.domain.goals[row].key)


class DominoSource(QToolButton):
    """A click drops a domino in a free spot; a drag carries it to wherever it is let go."""

    def __init__(self, command: QAction, kind: type[Domino], dropper: Dropper) -> None:
        super().__init__()
        self.setDefaultAction(command)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._kind = kind
        self._dropper = dropper
        self._pressed_at = QPoint()
        self._is_carrying = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        far = (point - self._pressed_at).manhattanLength() > QApplication.startDragDistance()
        if event.buttons() & Qt.MouseButton.LeftButton and far and not self.rect().contains(point):
            self._is_carrying = True
        if self._is_carrying:
            self._dropper.carry(self._kind, self.mapToGlobal(point), let_go=False)
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._is_carrying:
            self._is_carrying = False
            self.setDown(False)
            self._dropper.carry(
                self._kind, self.mapToGlobal(event.position().toPoint()), let_go=True
            )
        super().mouseReleaseEvent(event)


def _plan_button(plan: QAction) -> QToolButton:
    button = QToolButton()
    button.setText("Plan")
    button.setToolTip(plan.toolTip())
    button.setIcon(icon("play-fill", "ink"))
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    button.setProperty("role", "primary")
    button.clicked.connect(plan.trigger)
    return button


def _live_box(live: QAction) -> QCheckBox:
    box = QCheckBox("Live")
    box.setToolTip("Replan after every edit")
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    box.setStyleSheet("margin-left: 8px")
    box.clicked.connect(live.trigger)
    live.toggled.connect(box.setChecked)
    return box


def _spacer() -> QWidget:
    spacer = QWidget()
    spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    return spacer

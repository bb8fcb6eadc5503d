"""The strip above the canvas that leads through the tour."""

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFrame

from goap_editor.ui.canvas.placement import arranged
from goap_editor.ui.canvas.view import Canvas
from goap_editor.ui.commands.files import FileCommands
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.tour.lessons import LESSONS, START
from goap_editor.ui.widgets.column import side_by_side, stack
from goap_editor.ui.widgets.text import Text, button, unbroken

_TOURED = "toured"
_FAREWELL = (
    "Press Expect on a plan that you meant, and any other will stand out. Ctrl+K lists every "
    "command. Next, try File > Open Sample > Ambush: its cheapest plan is one that nobody wanted."
)


def has_toured() -> bool:
    return bool(QSettings().value(_TOURED, False, bool))


class TourBar(QFrame):
    def __init__(self, bench: Workbench, files: FileCommands, canvas: Canvas) -> None:
        super().__init__()
        self._bench, self._files, self._canvas = bench, files, canvas
        self._lesson: int | None = None
        self._title, self._task = Text(role="strong"), Text()
        self._help = button("Do it for me", self._do_it, "link")
        self._help.setToolTip(
            "Sets the project up as it is after this step. Undo brings yours back."
        )
        rows = stack(self, spacing=0)
        rows.setContentsMargins(14, 4, 10, 10)
        rows.addLayout(side_by_side(self._title, self._help, button("End tour", self._end, "link")))
        rows.addWidget(self._task)
        self.setProperty("role", "chosen-card")
        self.setAccessibleName("Tour")
        self.hide()
        bench.document.opened.connect(self._end)
        bench.document.changed.connect(self._follow)
        bench.planner.changed.connect(self._follow)
        bench.plan_cursor.changed.connect(self._follow)

    def begin(self) -> None:
        if self._files.start_with(START):
            QSettings().setValue(_TOURED, True)
            self._lesson = 0
            self._follow()
            self.show()

    def _end(self) -> None:
        self._lesson = None
        self.hide()

    def _do_it(self) -> None:
        self._bench.document.commit_typing()
        if self._lesson is not None and self._lesson < len(LESSONS):
            lesson = LESSONS[self._lesson]
            self._bench.document.edit("Tour Step", lambda _: arranged(lesson.outcome))
            self._canvas.fit_all()
            lesson.finish(self._bench)

    def _follow(self) -> None:
        if self._lesson is None:
            return
        while self._lesson < len(LESSONS) and LESSONS[self._lesson].is_done(self._bench):
            self._lesson += 1
        title, task = "That was the tour", _FAREWELL
        if is_under_way := self._lesson < len(LESSONS):
            lesson = LESSONS[self._lesson]
            title, task = f"{self._lesson + 1} of {len(LESSONS)}: {lesson.title}", lesson.task
        self._title.setText(title)
        self._task.setText(unbroken(task))
        self._help.setVisible(is_under_way)

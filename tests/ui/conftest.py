import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

from goap_editor.ui.app import prepare_application
from goap_editor.ui.shell.window import Window
from tests.ui.driver import Editor


@pytest.fixture(scope="session")
def app(qapp, tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("settings"))
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    prepare_application(qapp)
    return qapp


@pytest.fixture
def new_editor(app, qtbot, tmp_path):
    """Opens a window on its welcome screen, as often as it is called."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / ".ini"))
    yield lambda: Editor(qtbot, tmp_path)
    while popup := QApplication.activePopupWidget():
        popup.close()
    for window in QApplication.topLevelWidgets():
        if isinstance(window, Window):
            window.bench.document.commit_typing()
            window.bench.document.history.setClean()
            window.close()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def editor(new_editor):
    """A new project."""
    editor = new_editor()
    editor.click_button("New project")
    return editor


@pytest.fixture
def ambush(new_editor):
    editor = new_editor()
    editor.click_button("Ambush")
    return editor


@pytest.fixture
def guard(new_editor):
    editor = new_editor()
    editor.click_button("Guard")
    return editor


@pytest.fixture
def soldier(new_editor):
    editor = new_editor()
    editor.click_button("Soldier")
    return editor


@pytest.fixture
def veteran(new_editor):
    """The soldier of 38 actions, on a full-size screen."""
    editor = new_editor()
    editor.window.resize(1920, 1080)
    editor.click_button("Veteran")
    return editor

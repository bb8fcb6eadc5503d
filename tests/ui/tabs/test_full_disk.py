"""An Agents run is recorded as it goes, so it can fill the disk."""

import os
import sys
from pathlib import Path

import pytest

from tests.ui.tabs.test_agents_tab import watch

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It takes /dev/full.")


class Disk:
    """When it is filled, writes fail in the recordings that are open, and in later ones."""

    def __init__(self, monkeypatch):
        self.is_full, self._files = False, []
        real_open = Path.open

        def watched_open(path, mode="r", *others, **options):
            file = real_open(path, mode, *others, **options)
            if path.name == "run.jsonl" and mode == "wb":
                self._files.append(file)
                if self.is_full:
                    self.fill()
            return file

        monkeypatch.setattr(Path, "open", watched_open)

    def fill(self):
        self.is_full = True
        with Path("/dev/full").open("wb") as full:
            for file in self._files:
                if not file.closed:
                    os.dup2(full.fileno(), file.fileno())


@pytest.fixture
def disk(monkeypatch):
    return Disk(monkeypatch)


@pytest.fixture
def page(guard, disk):
    """The disk was full at tick 4."""
    page = watch(guard, 3)
    disk.fill()
    guard.click_button("One tick on")
    return page


def test_the_run_stops_with_a_message_and_can_still_be_rewound(guard, page):
    assert "no space left on device" in page.notice.text()
    guard.click_button("One tick back")
    assert guard.bench.run.frame.tick == 2
    for _ in range(2):
        guard.click_button("One tick on")
    assert (guard.bench.run.frame.tick, "The run has stopped." in page.notice.text()) == (3, True)


def test_a_restart_says_so_until_there_is_room_again(guard, page, disk):
    guard.click_button("Restart")
    assert "no space left on device" in page.notice.text()
    disk.is_full = False
    guard.click_button("Restart")
    guard.click_button("One tick on")
    assert (guard.bench.run.frame.tick, page.notice.text()) == (1, "")


def test_the_window_closes_and_takes_the_recording_with_it(guard, page):
    recorded = guard.bench.run.recording.path
    assert guard.window.close()
    assert not recorded.exists()

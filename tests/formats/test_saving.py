"""A save changes a file's content, and nothing else about it."""

import errno
import os
import shutil
import stat
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from goap_editor import GoapError
from goap_editor.formats.files import write_text
from goap_editor.formats.recording.reader import Recording
from tests.support.projects import FROZEN

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Owners and modes are POSIX matters.")
needs_root = pytest.mark.skipif(
    os.name != "posix" or os.geteuid() != 0, reason="Only root can set up another owner."
)
OWNER, COLLEAGUE, TEAM = 61_001, 61_002, 61_003


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "work.goap.json").write_text("old and long")
    return path


@pytest.fixture
def team_file():
    """Not in `tmp_path`, which only its owner may enter."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "work.goap.json")).write_text("old and long")
        for each, mode in ((path.parent, 0o775), (path, 0o664)):
            os.chown(each, OWNER, TEAM)
            each.chmod(mode)
        yield path


@contextmanager
def as_a_colleague():
    groups, group = os.getgroups(), os.getegid()
    os.setgroups([TEAM])
    os.setegid(COLLEAGUE)
    os.seteuid(COLLEAGUE)
    try:
        yield
    finally:
        os.seteuid(0)
        os.setegid(group)
        os.setgroups(groups)


def access_to(path):
    status = path.stat()
    return status.st_uid, status.st_gid, stat.S_IMODE(status.st_mode)


def contents_of(folder):
    return {each.name: each.read_text() for each in folder.iterdir()}


@needs_root
def test_a_colleagues_save_does_not_lock_the_team_out(team_file):
    with as_a_colleague():
        write_text(team_file, "new")
    assert access_to(team_file) == (OWNER, TEAM, 0o664)
    assert contents_of(team_file.parent) == {team_file.name: "new"}


@needs_root
def test_a_save_by_root_keeps_the_owner(team_file):
    write_text(team_file, "new")
    assert (access_to(team_file), team_file.read_text()) == ((OWNER, TEAM, 0o664), "new")


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755], ids=oct)
def test_the_mode_is_kept(path, mode):
    path.chmod(mode)
    before = access_to(path)
    write_text(path, "new")
    assert access_to(path) == before


def test_a_new_file_gets_the_usual_mode(path):
    write_text(new := path.with_name("new.json"), "new")
    assert access_to(new) == access_to(path)


@pytest.mark.skipif(sys.platform != "linux", reason="Python has them only on Linux.")
def test_extended_attributes_are_kept(path):
    try:
        os.setxattr(path, "user.tag", b"red")
    except OSError:
        pytest.skip("This drive keeps none.")
    write_text(path, "new")
    assert os.getxattr(path, "user.tag") == b"red"


@pytest.mark.parametrize("make_link", [Path.hardlink_to, Path.symlink_to])
def test_every_name_of_a_file_gets_the_new_content(path, make_link):
    make_link(link := path.with_name("link.json"), path)
    write_text(link, "new")
    assert link.samefile(path)
    assert contents_of(path.parent) == {path.name: "new", link.name: "new"}


@pytest.mark.parametrize("failing", range(3), ids=["draft", "backup", "file"])
def test_a_failed_save_leaves_a_file_with_a_hard_link_whole(path, monkeypatch, failing):
    calls = iter(range(10))

    def sync(_):
        if next(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")

    (link := path.with_name("link.json")).hardlink_to(path)
    monkeypatch.setattr(os, "fsync", sync)
    with pytest.raises(GoapError, match="no space left"):
        write_text(path, "new")
    assert contents_of(path.parent) == {path.name: "old and long", link.name: "old and long"}


def test_if_the_old_content_cannot_be_put_back_the_message_says_where_it_is(path, monkeypatch):
    copy = shutil.copyfileobj

    def copy_or_fail(source, target):
        if Path(target.name) == path.resolve():
            raise OSError(errno.EIO, "Input/output error")
        copy(source, target)

    path.with_name("link.json").hardlink_to(path)
    monkeypatch.setattr(shutil, "copyfileobj", copy_or_fail)
    with pytest.raises(GoapError, match="What it held before is in") as refusal:
        write_text(path, "new")
    (backup,) = path.parent.glob("*.bak")
    assert (backup.name in str(refusal.value), backup.read_text()) == (True, "old and long")


def test_a_save_clears_only_the_drafts_that_were_abandoned(path):
    left, in_use, other = ".goap-0123456789ab.tmp", ".goap-ba9876543210.tmp", ".goap-notes.tmp"
    for name in (left, in_use, other):
        path.with_name(name).touch()
    for name in (left, other):
        os.utime(path.with_name(name), (0, 0))
    write_text(path, "new")
    assert set(contents_of(path.parent)) == {path.name, in_use, other}


def test_a_failed_copy_of_a_recording_leaves_the_old_one_whole(tmp_path, monkeypatch):
    def disk_is_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    source = next(FROZEN.rglob("*.jsonl"))
    header = source.read_bytes().splitlines(keepends=True)[0]
    (old := tmp_path / "run.jsonl").write_bytes(header)
    monkeypatch.setattr(os, "fsync", disk_is_full)
    with pytest.raises(GoapError, match="no space left"):
        Recording(source).copy_to(old)
    assert old.read_bytes() == header

"""Reads any tick of a recording, however long that is, and follows one that is still growing."""

import json
import shutil
import tempfile
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple, NoReturn, cast

from goap_editor.errors import GoapError
from goap_editor.formats.files import LARGEST_FILE, reason_of, writing
from goap_editor.formats.jsonio.merge_patch import patched
from goap_editor.formats.loading import naming
from goap_editor.formats.recording.shape import FORMAT, HEADER, TICK
from goap_editor.formats.recording.writer import refuse_to_replace
from goap_editor.formats.replacement import replacing
from goap_editor.runtime.snapshot import State
from goap_editor.work import Work

_TAIL = 4096
_MOST_BOOKMARKS = 4096


class Frame(NamedTuple):
    tick: int
    state: State
    events: list[State]
    start: int
    end: int
    """Where its line lies in the file."""

    @property
    def agents(self) -> dict[str, State]:
        return cast(State, self.state.get("agents", {}))

    @property
    def world(self) -> State:
        return cast(State, self.state.get("world", {}))


class Recording:
    """It keeps just a bounded list of where snapshots lie. Raises GoapError for another file."""

    def __init__(self, path: Path) -> None:
        self.path = self._source = path
        self.first = self.last = -1
        self.name, self.fingerprint, self.seed = "", "", 1
        self.damage = ""
        """Why it cannot be read beyond `last`. A last line that is cut off is no damage."""
        self._bookmarks: list[tuple[int, int]] = []
        self._stride, self._snapshots, self._lines = 1, 0, 0
        self._cursor: Frame | None = None
        self._copy: tempfile.TemporaryDirectory[str] | None = None
        with naming(path):
            self._take_as_utf8()
            with self._reading(0) as file:
                raw = next((line for line in _lines(file) if self._counts(line)), b"")
                self._scanned = file.tell()
            self._read_header(raw)
        self._header, self._tail = (self._scanned, raw), b""

    @property
    def size(self) -> int:
        """Of what has been scanned."""
        return self._scanned

    def is_replaced(self) -> bool:
        """Whether what was read is no longer there, as when a game starts again."""
        with naming(self.path), self._reading(0) as file:
            for end, known in (self._header, (self._scanned, self._tail)):
                file.seek(end - len(known))
                if file.read(len(known)) != known:
                    return True
        return False

    def scan(self) -> Work[None]:
        """Takes in the lines that have come since the last scan."""
        with naming(self.path), self._reading(self._scanned) as file:
            for raw in () if self.damage else _lines(file):
                try:
                    if raw.strip():
                        self._take(_parse_line(raw))
                except GoapError as error:
                    if raw.endswith(b"\n") or len(raw) >= LARGEST_FILE:
                        self.damage = f"Line {self._lines + 1:,}: {error}"
                    return
                self._lines += raw.endswith(b"\n")
                self._scanned, self._tail = self._scanned + len(raw), raw[-_TAIL:]
                yield

    def frame(self, tick: int) -> Frame:
        """The last at or before the tick. There must be one."""
        frame = self._cursor
        if frame is None or not self._bookmark(tick)[0] <= frame.tick <= tick:
            frame = next(self.frames_after(None, tick))
        for later in self.frames_after(frame, tick) if frame.tick < tick else ():
            if later.tick > tick:
                break
            frame = later
            if later.tick == tick:
                break
        self._cursor = frame
        return frame

    def frames_after(self, frame: Frame | None, tick: int = 0) -> Iterator[Frame]:
        """With no frame, from the last snapshot at or before the tick."""
        if not self._bookmarks:
            return
        state, offset = (frame.state, frame.end) if frame else ({}, self._bookmark(tick)[1])
        with naming(self.path), self._reading(offset) as file:
            while offset < self._scanned:
                start, raw = offset, file.readline(self._scanned - offset)
                if not raw:
                    raise GoapError("It has been replaced. Open it again.")
                offset += len(raw)
                if raw.strip():
                    line = _parse_line(raw)
                    patch: State = {key: line[key] for key in ("world", "agents") if key in line}
                    state = patched({} if line.get("snapshot") else state, patch)
                    yield Frame(line.get("tick", 0), state, line.get("events") or [], start, offset)

    def cut_before(self, frame: Frame) -> None:
        """Forgets that frame and all later ones, which are about to be written anew."""
        self._bookmarks = [each for each in self._bookmarks if each[1] < frame.start]
        self._scanned, self._cursor, self.last, self.damage = frame.start, None, frame.tick - 1, ""
        self._snapshots = 0

    def take_over(self, other: "Recording") -> None:
        """Replaces this file with a copy of the other."""
        other.copy_to(self.path)
        self.seed, self.first, self.last = other.seed, other.first, other.last
        self._bookmarks, self._stride, self._cursor = other._bookmarks, other._stride, None

    def copy_to(self, path: Path) -> None:
        refuse_to_replace(path)
        with writing(path):
            if not (path.exists() and path.samefile(self._source)):
                with self._source.open("rb") as source, replacing(path) as target:
                    shutil.copyfileobj(source, target)

    def _counts(self, raw: bytes) -> bool:
        self._lines += 1
        return bool(raw.strip())

    def _read_header(self, raw: bytes) -> None:
        try:
            header = _parse_line(raw)
        except GoapError:
            header = {}
        if header.get("format") != FORMAT:
            raise GoapError(f'This is no recording: its first line lacks "format": "{FORMAT}".')
        if isinstance(version := header.get("version"), float) and version.is_integer():
            header["version"] = int(version)  # Some tools write 1 as 1.0.
        top = HEADER.read({k: v for k, v in header.items() if type(v) is not float}, "Line 1")
        top["version"]  # Refuses a newer one.
        self.name, self.fingerprint = top.get("name", ""), top.get("fingerprint", "")
        self.seed = top.get("seed", 1)

    def _take(self, line: State) -> None:
        tick = TICK.read(line, "The tick").get("tick")
        if tick is None or tick < 0:
            raise GoapError('It needs a "tick" of 0 or more.')
        if tick <= self.last:
            raise GoapError(f"Tick {tick} follows tick {self.last}.")
        if not self._bookmarks and not line.get("snapshot"):
            raise GoapError("The first tick must be a snapshot.")
        self.first, self.last = self.first if self._bookmarks else tick, tick
        if line.get("snapshot"):
            if not self._snapshots % self._stride:
                self._bookmarks.append((tick, self._scanned))
            self._snapshots += 1
            if len(self._bookmarks) > _MOST_BOOKMARKS:
                self._bookmarks, self._stride = self._bookmarks[::2], 2 * self._stride

    def _bookmark(self, tick: int) -> tuple[int, int]:
        return self._bookmarks[max(0, bisect_right(self._bookmarks, (tick + 1, -1)) - 1)]

    def _take_as_utf8(self) -> None:
        """Lines are found by their place in bytes, so another encoding is read from a copy."""
        with self._reading(0) as file:
            beginning = file.read(4096)
        encoding, has_old_line_ends = (
            json.detect_encoding(beginning).removesuffix("-sig"),
            b"\r" in beginning and b"\n" not in beginning,
        )
        if encoding != "utf-8" or has_old_line_ends:
            try:
                self._copy = tempfile.TemporaryDirectory()
                self._source = Path(self._copy.name, "copy.jsonl")
                with (
                    self.path.open(encoding=encoding, errors="replace") as source,
                    self._source.open("w", encoding="utf-8") as target,
                ):
                    shutil.copyfileobj(source, target)
            except OSError as error:
                raise GoapError(f"No copy in UTF-8 can be made: {reason_of(error)}.") from None

    @contextmanager
    def _reading(self, offset: int) -> Iterator[BinaryIO]:
        try:
            with self._source.open("rb") as file:
                file.seek(offset)
                yield file
        except OSError as error:
            raise GoapError(f"It cannot be read: {reason_of(error)}.") from None


def _lines(file: BinaryIO) -> Iterator[bytes]:
    return iter(lambda: file.readline(LARGEST_FILE), b"")


def _parse_line(raw: bytes) -> State:
    try:
        line = json.loads(raw.decode("utf-8-sig"), parse_constant=_refuse)
    except (ValueError, RecursionError):
        raise GoapError("It is not valid JSON in UTF-8.") from None
    if not isinstance(line, dict):
        raise GoapError("It is not an object in { }.")
    return line


def _refuse(_: str) -> NoReturn:
    raise ValueError

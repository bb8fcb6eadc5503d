"""Keeps the items on the canvas in step with the document, redrawing only what differs."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QStyleOptionGraphicsItem

from goap_editor.analysis.links import Link
from goap_editor.formats.project.layout_rows import FARTHEST
from goap_editor.model.groups import folded_away, groups_of
from goap_editor.model.project import Domino, Key, Part, Place, Point
from goap_editor.ui.canvas.camera import LevelOfDetailScene
from goap_editor.ui.canvas.highlights import Highlights
from goap_editor.ui.canvas.items.domino_item import DominoItem
from goap_editor.ui.canvas.items.group_item import GroupItem
from goap_editor.ui.canvas.items.link_sync import Anchor, LinkSync
from goap_editor.ui.canvas.items.note_item import NoteItem
from goap_editor.ui.canvas.level_of_detail import DistantView
from goap_editor.ui.canvas.placement import bounds
from goap_editor.ui.dominoes.face import Face, Spot
from goap_editor.ui.state.change import Change
from goap_editor.ui.state.workbench import Workbench

_MOST_UNCROWDED = 80
"""Among more dominoes, links do not go round them, and a frame does not wait for them all."""


class Scene(LevelOfDetailScene):
    reshaped = Signal()
    """Something came, went, moved or changed its size."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(-FARTHEST, -FARTHEST, 2 * FARTHEST, 2 * FARTHEST, bench.document)
        # Qt's index is known to crash after items are removed.
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.dominoes: dict[Key, DominoItem] = {}
        self.notes: dict[Key, NoteItem] = {}
        self.groups: dict[str, GroupItem] = {}
        self._link_sync = LinkSync(self, self._anchor)
        self.links = self._link_sync.lines
        self._bench = bench
        self._draft: tuple[Place, str] | None = None
        self._stale: set[object] = set()
        """The dominoes whose items may not match the document."""
        self._is_mid_change = False
        self._highlights = Highlights(bench)
        self._folded: Mapping[Key, str] = {}
        self._overlays: list[QGraphicsItem] = []
        self._distant_view: DistantView | None = None
        bench.document.invalidated.connect(self._invalidate)
        bench.document.changed.connect(self.follow_document)
        bench.selection.changed.connect(self.update_highlights)
        bench.selection.spotlight_changed.connect(self.update_highlights)
        bench.plan_cursor.changed.connect(self.update_highlights)

    @property
    def is_crowded(self) -> bool:
        return len(self.dominoes) > _MOST_UNCROWDED

    @property
    def movables(self) -> dict[Key, DominoItem | NoteItem]:
        return {**self.dominoes, **self.notes}

    @property
    def taken(self) -> list[QRectF]:
        """Where something stands, be it hidden just now."""
        return [item.body for item in self.movables.values()]

    def domino_at(self, point: QPointF) -> DominoItem | None:
        under = [
            item
            for item in reversed(self.dominoes.values())
            if item.is_under(point) and item.isVisible()
        ]
        return max(under, key=DominoItem.zValue, default=None)

    def handle_at(self, point: QPointF, above: float) -> NoteItem | GroupItem | None:
        """A note, or a group by its title. From afar, a title reaches so far `above` its frame."""
        reach = QMarginsF(0, above, 0, 0)
        groups = (
            g for g in self.groups.values() if g.members and (g.handle + reach).contains(point)
        )
        notes = (note for note in reversed(self.notes.values()) if note.body.contains(point))
        return next(notes, None) or next(groups, None)

    def group_around(self, point: QPointF) -> str:
        """The smallest open frame that holds the point."""
        frames = (g for g in self.groups.values() if g.members and not g.is_collapsed)
        around = {
            g.name: g.body.width() * g.body.height() for g in frames if g.body.contains(point)
        }
        return min(around, key=around.__getitem__, default="")

    def bodies(self, keys: Iterable[Key] | None = None) -> dict[Key, QRectF]:
        """Of those on show, by default all. For one in a collapsed group, it is the group's."""
        items, folded, hidden = self.movables, self._folded, self._highlights.hidden
        return {
            key: (self.groups[folded[key]] if key in folded else items[key]).body
            for key in (items if keys is None else keys)
            if key not in hidden
        }

    def bounds(self, keys: Iterable[Key] | None = None) -> QRectF:
        """With the frames of the groups that are wholly among them."""
        bodies = self.bodies(keys)
        frames = (g.body for g in self.groups.values() if g.members and bodies.keys() >= g.members)
        return bounds([*bodies.values(), *frames])

    def item_of(self, place: Place) -> DominoItem:
        assert isinstance(place.owner, int)
        return self.dominoes[place.owner]

    def follow_document(self) -> None:
        document = self._bench.document
        self._is_mid_change = False
        present = {d.key: d for d in document.project.dominoes if d.key in self._stale}
        gone = (self.dominoes.keys() & self._stale) - present.keys()
        for key in gone:
            self.removeItem(self.dominoes.pop(key))
        altered = [key for key, domino in present.items() if self._follow(domino)]
        self._stale.clear()
        had_more = bool(self.notes or self.groups)
        self._follow_notes()
        before, self._folded = self._folded, folded_away(document.project)
        refolded = [key for key, _ in before.items() ^ self._folded.items() if key in self.dominoes]
        fresh = self._link_sync.follow(document.links)
        hidden = self._apply_highlights({*altered, *refolded}, fresh)
        self._reshape([*altered, *refolded, *hidden], fresh)
        if gone or altered or refolded or hidden or had_more or self.notes or self.groups:
            self.reshaped.emit()

    def update_highlights(self) -> None:
        if self._is_mid_change:
            return  # `follow_document` is about to run.
        if hidden := self._apply_highlights():
            self._reshape(hidden)
            self.reshaped.emit()

    def redraw(self) -> None:
        """From afar Qt does not paint the items, and so does not notice when they change."""
        self._distant_view = None
        for view in self.views():
            view.viewport().update()

    def follow_theme(self) -> None:
        self.redraw()
        for line in self.links.values():
            line.restyle()
        self.reshaped.emit()

    def show_draft(self, draft: tuple[Place, str] | None) -> None:
        """Lets a domino grow around text that is being typed."""
        owners = {each[0].owner for each in (self._draft, draft) if each}
        self._draft = draft
        for domino in filter(None, map(self._bench.document.project.find, owners)):
            self._follow(domino)
            self._reshape([domino.key], reroute=False)

    def preview_positions(self, positions: Mapping[Key, Point]) -> None:
        items = self.movables
        self._stale.update(positions)
        for key, position in positions.items():
            items[key].place(position)
        self._reshape(positions, reroute=False)

    def show_receiver(self, receiver: DominoItem | None) -> None:
        for item in self.dominoes.values():
            if item.look.receiving != (item is receiver):
                item.show_as(item.face, replace(item.look, receiving=item is receiver))

    def add_overlay(self, item: QGraphicsItem) -> None:
        """Something that a gesture shows above everything else."""
        item.setZValue(10)
        self.addItem(item)
        self._overlays.append(item)

    def remove_overlay(self, item: QGraphicsItem) -> None:
        self._overlays.remove(item)
        self.redraw()
        self.removeItem(item)

    def paint_simplified(self, painter: QPainter, seen: QRectF) -> None:
        self._distant_view = self._distant_view or DistantView(
            filter(DominoItem.isVisible, self.dominoes.values()),
            self.notes.values(),
            filter(GroupItem.isVisible, self.groups.values()),
            (line for line in self.links.values() if line.isVisible()),
        )
        self._distant_view.paint(painter, seen)
        for item in self._overlays:
            painter.save()
            painter.translate(item.pos())
            item.paint(painter, QStyleOptionGraphicsItem())
            painter.restore()

    def _invalidate(self, change: Change) -> None:
        self._is_mid_change = True
        self._stale |= change.moved
        if not change.is_layout_only:
            self._stale |= self._bench.face_builder.outdated

    def _face(self, domino: Domino) -> Face:
        draft = None
        if self._draft and self._draft[0].owner == domino.key:
            draft = Spot.of(self._draft[0]), self._draft[1]
        return self._bench.face_builder.face(domino, draft)

    def _follow(self, domino: Domino) -> bool:
        """Returns whether its links need to be routed again."""
        face = self._face(domino)
        position = self._bench.document.project.positions[domino.key]
        item = self.dominoes.get(domino.key)
        if item is None:
            item = self.dominoes[domino.key] = DominoItem(domino.key, face)
            self.addItem(item)
        elif (item.face, item.corner) == (face, position):
            return False
        item.show_as(face, item.look)
        item.place(position)
        return True

    def _follow_notes(self) -> None:
        project = self._bench.document.project
        for key in self.notes.keys() - {note.key for note in project.notes}:
            self.removeItem(self.notes.pop(key))
        for note in project.notes:
            if note.key not in self.notes:
                self.notes[note.key] = NoteItem(note)
                self.addItem(self.notes[note.key])
            self.notes[note.key].show_note(note)
            self.notes[note.key].place(project.positions[note.key])

    def _apply_highlights(
        self, altered: Collection[Key] = (), fresh: Iterable[Link] = ()
    ) -> set[Key]:
        """Returns those that it hid, or brought back."""
        before, now = self._highlights, Highlights(self._bench)
        self._highlights = now
        self.redraw()
        keys = now.may_differ_from(before, self.dominoes.keys()).union(altered)
        for key in keys:
            item = self.dominoes[key]
            item.show_as(item.face, now.look(key))
            item.setVisible(key not in now.hidden and key not in self._folded)
        for link in self._link_sync.links_at(keys).union(fresh):
            is_inside = self._folded.get(link.achiever, "") == self._folded.get(link.needer)
            is_hidden = link.achiever in now.hidden or link.needer in now.hidden
            self.links[link].set_stroke(now.stroke(link))
            self.links[link].setVisible(not (is_inside or is_hidden))
        for key, note in self.notes.items():
            note.show_selected(key in self._bench.selection.keys)
        self._follow_groups()
        return {key for key in now.hidden ^ before.hidden if key in self.dominoes}

    def _follow_groups(self) -> None:
        project = self._bench.document.project
        members = groups_of(project)
        for name in self.groups.keys() - members.keys():
            self.removeItem(self.groups.pop(name))
        for name in members:
            if name not in self.groups:
                self.groups[name] = GroupItem(name)
                self.addItem(self.groups[name])
            group = self.groups[name]
            group.members = members[name] - self._highlights.hidden
            group.is_collapsed = name in project.collapsed
            group.look = self._highlights.group_look(group.members, as_one=group.is_collapsed)
            group.setVisible(bool(group.members))
            group.update()

    def _reshape(
        self, keys: Iterable[Key], fresh: Iterable[Link] = (), *, reroute: bool = True
    ) -> None:
        """Fits frames and links to these. With `reroute`, other links make way for them."""
        keys = set(keys)
        self.redraw()
        for group in self.groups.values():
            before = group.body
            group.surround(bounds(self.dominoes[key].body for key in group.members))
            if group.is_collapsed and group.body != before:
                keys |= group.members
        if reroute:
            obstacles = () if self.is_crowded else self.bodies().values()
            if [*obstacles] != self._link_sync.obstacles:
                self._link_sync.obstacles, keys = [*obstacles], set(self.dominoes)
        self._link_sync.route(self._link_sync.links_at(keys).union(fresh))

    def _anchor(self, place: Place) -> Anchor:
        item = self.item_of(place)
        if item.key not in self._folded:
            return item.port(Spot.of(place)), item.body
        tile = self.groups[self._folded[item.key]].body
        edge = tile.right() if place.part is Part.EFFECTS else tile.left()
        return QPointF(edge, tile.center().y()), tile

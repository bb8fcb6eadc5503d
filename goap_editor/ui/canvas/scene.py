"""Keeps the items on the canvas in step with the document, redrawing only what differs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QGraphicsScene

from goap_editor.analysis.links import Link, links_of
from goap_editor.formats.project_reader import FARTHEST
from goap_editor.model.project import Domino, Key, Place, Point
from goap_editor.ui.arranging import bounds
from goap_editor.ui.canvas.highlights import Highlights
from goap_editor.ui.canvas.items import DominoItem, LinkItem
from goap_editor.ui.canvas.routing import backward_path, forward_path
from goap_editor.ui.dominoes.face import Face, Spot
from goap_editor.ui.workbench import Workbench

_MOST_OBSTACLES = 80
"""Among more dominoes, links run straight: going round would make every edit slow."""


class Scene(QGraphicsScene):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(-FARTHEST, -FARTHEST, 2 * FARTHEST, 2 * FARTHEST, bench.document)
        # Qt's index is known to crash after items are removed.
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.dominoes: dict[Key, DominoItem] = {}
        self.links: dict[Link, LinkItem] = {}
        self._bench = bench
        self._links_at: defaultdict[object, list[Link]] = defaultdict(list)
        self._obstacles: list[QRectF] = []
        self._draft: tuple[Place, str] | None = None
        self._drawn = bench.document.domain
        bench.document.changed.connect(self.follow_document)
        bench.selection.changed.connect(self.relight)
        bench.selection.spotlight_changed.connect(self.relight)
        bench.stepper.changed.connect(self.relight)

    def domino_at(self, point: QPointF) -> DominoItem | None:
        under = [
            item
            for item in reversed(self.dominoes.values())
            if item.isVisible() and item.is_under(point)
        ]
        return max(under, key=DominoItem.zValue, default=None)

    def bounds(self, keys: Iterable[Key]) -> QRectF:
        return bounds(self.dominoes[key].body for key in keys if self.dominoes[key].isVisible())

    def follow_document(self) -> None:
        document = self._bench.document
        self._drawn = document.domain
        present = {domino.key: domino for domino in document.project.dominoes}
        for key in self.dominoes.keys() - present.keys():
            self.removeItem(self.dominoes.pop(key))
        altered = [key for key, domino in present.items() if self._follow(domino)]
        few = len(present) <= _MOST_OBSTACLES
        before, self._obstacles = self._obstacles, [i.body for i in self.dominoes.values() if few]
        self._follow_links(set(links_of(document.graph)))
        self._reroute(altered if self._obstacles == before else present)
        self.relight()

    def relight(self) -> None:
        if self._drawn is not self._bench.document.domain:
            return  # The document is mid-change, and `follow_document` is about to run.
        highlights = Highlights(self._bench)
        for key, item in self.dominoes.items():
            item.show_as(item.face, highlights.look(key))
            item.setVisible(key not in highlights.hidden)
        for link, line in self.links.items():
            line.set_stroke(highlights.stroke(link))
            line.setVisible(not any(end.owner in highlights.hidden for end in link))

    def show_draft(self, draft: tuple[Place, str] | None) -> None:
        """Lets a domino grow around text that is being typed."""
        owners = {each[0].owner for each in (self._draft, draft) if each}
        self._draft = draft
        for domino in filter(None, map(self._bench.document.project.find, owners)):
            self._follow(domino)
            self._reroute([domino.key])

    def preview_positions(self, positions: Mapping[Key, Point]) -> None:
        for key, position in positions.items():
            self.dominoes[key].setPos(*position)
        self._reroute(positions)

    def show_receiver(self, receiver: DominoItem | None) -> None:
        for item in self.dominoes.values():
            if item.look.receiving != (item is receiver):
                item.show_as(item.face, replace(item.look, receiving=item is receiver))

    def _face(self, domino: Domino) -> Face:
        draft = None
        if self._draft and self._draft[0].owner == domino.key:
            draft = Spot.of(self._draft[0]), self._draft[1]
        return self._bench.document.engraver.face(domino, draft)

    def _follow(self, domino: Domino) -> bool:
        """Returns whether its links need to be laid again."""
        face = self._face(domino)
        position = QPointF(*self._bench.document.project.positions[domino.key])
        item = self.dominoes.get(domino.key)
        if item is None:
            item = self.dominoes[domino.key] = DominoItem(domino.key, face)
            self.addItem(item)
        elif (item.face, item.pos()) == (face, position):
            return False
        item.show_as(face, item.look)
        item.setPos(position)
        return True

    def _follow_links(self, wanted: set[Link]) -> None:
        for link in self.links.keys() - wanted:
            self.removeItem(self.links.pop(link))
        for link in wanted - self.links.keys():
            self.links[link] = LinkItem()
            self.addItem(self.links[link])
            self._route(link)
        self._links_at.clear()
        for link in wanted:
            for end in link:
                self._links_at[end.owner].append(link)

    def _reroute(self, keys: Iterable[Key]) -> None:
        for link in {link for key in keys for link in self._links_at[key]}:
            self._route(link)

    def _route(self, link: Link) -> None:
        giver, needer = self.item_of(link.effect), self.item_of(link.requisite)
        start, end = giver.port(Spot.of(link.effect)), needer.port(Spot.of(link.requisite))
        if end.x() > start.x():
            self.links[link].setPath(forward_path(start, end, self._obstacles))
        else:
            self.links[link].setPath(backward_path(start, end, giver.body, needer.body))

    def item_of(self, place: Place) -> DominoItem:
        assert isinstance(place.owner, int)
        return self.dominoes[place.owner]

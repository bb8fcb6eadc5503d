"""Keeps a line on the canvas for each link, and routes it from port to port."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QGraphicsScene

from goap_editor.analysis.links import Link
from goap_editor.model.project import Key, Place
from goap_editor.ui.canvas.items.link_item import LinkItem
from goap_editor.ui.canvas.items.link_routing import backward_path, forward_path

_MOST_BOLD_LINKS = 300
"""More are drawn as hairlines, which cover less and are several times as quick."""

Anchor: TypeAlias = tuple[QPointF, QRectF]
"""Where a link ends, and the body that it ends on."""


class LinkSync:
    def __init__(self, scene: QGraphicsScene, anchor: Callable[[Place], Anchor]) -> None:
        self.lines: dict[Link, LinkItem] = {}
        self.obstacles: list[QRectF] = []
        self._is_crowded = False
        self._scene = scene
        self._anchor = anchor
        self._links_at: defaultdict[Key, set[Link]] = defaultdict(set)

    def follow(self, links: Sequence[Link]) -> list[Link]:
        """Returns the new ones."""
        if self._is_crowded != (len(links) > _MOST_BOLD_LINKS):
            self._is_crowded = not self._is_crowded
            self._remove(list(self.lines))
        fresh = [link for link in links if link not in self.lines]
        if len(self.lines) + len(fresh) > len(links):
            self._remove(self.lines.keys() - links)
        for link in fresh:
            self.lines[link] = LinkItem(is_thin=self._is_crowded)
            self._scene.addItem(self.lines[link])
            self._links_at[link.achiever].add(link)
            self._links_at[link.needer].add(link)
        return fresh

    def _remove(self, links: Iterable[Link]) -> None:
        for link in links:
            self._scene.removeItem(self.lines.pop(link))
            self._links_at[link.achiever].discard(link)
            self._links_at[link.needer].discard(link)

    def links_at(self, keys: Iterable[Key]) -> set[Link]:
        return {link for key in keys for link in self._links_at[key]}

    def route(self, links: Iterable[Link]) -> None:
        for link in links:
            (start, achiever), (end, needer) = map(self._anchor, link)
            if end.x() > start.x():
                self.lines[link].set_route(forward_path(start, end, self.obstacles), start, end)
            else:
                self.lines[link].set_route(backward_path(start, end, achiever, needer), start, end)

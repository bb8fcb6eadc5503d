"""Where Tab and Enter go next: name, cost, each requisite, each effect."""

from goap_editor.model.project import Action, Domino, Part, Place, halves, lines_of


def next_place(domino: Domino, place: Place, lines_typed: int, *, add_line: bool) -> Place | None:
    """None after the last. With `add_line`, a half's last line is followed by a new one."""
    parts = _parts(domino)
    if place.part in halves(domino):
        line = place.line + lines_typed
        if line < len(lines_of(domino, place.part)) or (add_line and lines_typed):
            return place._replace(line=line)
    following = parts[parts.index(place.part) + 1 :]
    return Place(domino.key, following[0]) if following else None


def previous_place(domino: Domino, place: Place) -> Place:
    if place.line:
        return place._replace(line=place.line - 1)
    parts = _parts(domino)
    part = parts[max(0, parts.index(place.part) - 1)]
    lines = lines_of(domino, part) if part in halves(domino) else ()
    return Place(domino.key, part, max(0, len(lines) - 1))


def _parts(domino: Domino) -> tuple[Part, ...]:
    heading = (Part.NAME, Part.COST) if isinstance(domino, Action) else (Part.NAME,)
    return (*heading, *halves(domino))

"""Rows of text → markup, and groups → rows of text."""

from pagesight.layout.structure.grids import find_grids


def tr(*cells, tag="td"):
    """A cell that brings its own tag is left as it is."""
    return "<tr>" + "".join(cell if cell.startswith("<t") else f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"


def th(*cells):
    return tr(*cells, tag="th")


def trs(rows):
    return "".join(tr(*row) for row in rows)


def text(cell):
    return " ".join(stretch.text for stretch in cell.stretches)


def texts(group):
    """Each entry's own cells."""
    return [[text(cell) for cell in entry.cells if cell.source == "own"] for entry in group.entries]


def lanes(group):
    return sorted({cell.lane for entry in group.entries for cell in entry.cells}, key=lambda lane: lane.number)


def heads(grid):
    return [" > ".join(lane.heads) for lane in lanes(grid)]


def rows(grid, sources=("own", "spanning")):
    """With an empty string for each blank cell."""
    filled = [{cell.lane: text(cell) for cell in entry.cells if cell.source in sources} for entry in grid.entries]
    return [[row.get(lane, "") for lane in lanes(grid)] for row in filled]


def largest(layout):
    """The largest table, in its likeliest reading."""
    grids = [grid for grid in find_grids(layout) if grid.origin == "grid"]
    return max(grids, key=lambda grid: (grid.traits["preferred"], sum(len(e.cells) for e in grid.entries)))

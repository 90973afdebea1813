"""All the groups of one page."""

from collections.abc import Collection, Hashable

from pagesight.layout.blocks import Block
from pagesight.layout.layout import Layout
from pagesight.layout.structure.boxes import find_box_groups
from pagesight.layout.structure.flow import find_flows
from pagesight.layout.structure.grids import find_grids
from pagesight.layout.structure.groups import Group, Lane, Stretch
from pagesight.layout.structure.tree import Tree


class Structure:
    """Entries that start in a skipped block are left out. Proposers that agree give one group with all their traits."""

    def __init__(self, layout: Layout, skipped: Collection[Block] = ()) -> None:
        self.layout, self.tree = layout, Tree(layout.page)
        grids = find_grids(layout)
        self.lanes: dict[Block, Lane] = {}  # so that a cell has its head in any group
        for grid in (grid for grid in grids if grid.origin == "grid"):
            for cell in (cell for entry in grid.entries for cell in entry.cells):
                if cell.lane:
                    for stretch in cell.stretches:
                        self.lanes.setdefault(stretch.block, cell.lane)
        distinct: dict[Hashable, Group] = {}
        for group in (*grids, *find_box_groups(layout, self.tree), *find_flows(layout)):
            texts = [(entry, list(entry.stretches())) for entry in group.entries]
            texts = [(entry, text) for entry, text in texts if text and text[0].block not in skipped]
            if texts:
                outline = _outline(group, [text for _, text in texts], distinct)
                first = distinct.setdefault(outline, Group(group.origin, [entry for entry, _ in texts]))
                first.traits = {f"{group.origin} {name}": value for name, value in group.traits.items()} | first.traits
                first.traits[group.origin] = 1.0
        self.groups = list(distinct.values())


def _outline(group: Group, texts: list[list[Stretch]], known: Collection[Hashable]) -> Hashable:
    """Two readings of a grid may differ in their lanes alone."""
    outline = tuple(map(frozenset, texts))
    return (outline, len(known)) if group.origin == "grid" and outline in known else outline

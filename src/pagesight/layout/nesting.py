"""What the box tree says about which text flows together. A page without nesting says nothing, and geometry decides."""

from pagesight.model import Page

NO_FLOW = -1
_TRANSPARENT = frozenset({"inline", "contents", "ruby", "ruby-text"})


class Nesting:
    """For each box, the block that its text flows in, and the innermost box that is laid out as a unit."""

    def __init__(self, page: Page) -> None:
        self._boxes = boxes = page.boxes
        self.flow = [NO_FLOW] * len(boxes)
        self.unit = [NO_FLOW] * len(boxes)
        self.depth = [0] * len(boxes)
        for index, box in enumerate(boxes):
            parent = box.parent
            if parent < 0:
                continue
            display = box.display if box.kind == "element" and box.tag else ""
            is_unit = bool(display) and display not in _TRANSPARENT
            self.unit[index] = index if is_unit else self.unit[parent]
            self.flow[index] = index if is_unit and not display.startswith("inline") else self.flow[parent]
            self.depth[index] = self.depth[parent] + is_unit
        self._paths: dict[int, int] = {NO_FLOW: 0}

    def outer(self, unit: int) -> int:
        return self.unit[self._boxes[unit].parent]

    def shared_depth(self, first: int, second: int) -> int:
        """How deep the innermost unit lies that holds both units."""
        while first != second and first != NO_FLOW and second != NO_FLOW:
            if self.depth[first] >= self.depth[second]:
                first = self.outer(first)
            else:
                second = self.outer(second)
        return self.depth_of(first) if first == second else 0

    def depth_of(self, unit: int) -> int:
        return 0 if unit == NO_FLOW else self.depth[unit]

    def path(self, unit: int) -> int:
        """A number that is equal for units nested in the same kinds of box."""
        chain = []
        while unit not in self._paths:
            chain.append(unit)
            unit = self.outer(unit)
        path = self._paths[unit]
        for inner in reversed(chain):
            path = self._paths[inner] = hash((path, self._boxes[inner].display, self._boxes[inner].tag))
        return path

    def in_different_cells(self, first: int, second: int) -> bool:
        if first == second or NO_FLOW in (first, second):
            return False
        depth = self.shared_depth(first, second)
        while first != NO_FLOW and self.depth[first] > depth + 1:
            first = self.outer(first)
        return first != NO_FLOW and self.depth[first] > depth and self._boxes[first].display == "table-cell"

    def cell(self, unit: int) -> int | None:
        """The table cell that is the unit, or closely holds it."""
        for _ in range(3):
            if unit == NO_FLOW or self._boxes[unit].display == "table-cell":
                break
            unit = self.outer(unit)
        return unit if unit != NO_FLOW and self._boxes[unit].display == "table-cell" else None

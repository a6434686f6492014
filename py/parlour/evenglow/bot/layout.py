"""A garden's geometry as bit masks. Cell `n` is the rules' space `n + 1`, and bit `n` of a mask."""

from collections.abc import Iterator, Sequence

Neighbours = Sequence[Sequence[int | None]]
"""For each cell, the cell across each of its six edges."""


def cells_of(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Union:
    """The union of one bit set for each cell of a mask, looked up eight cells at a time."""

    def __init__(self, by_cell: Sequence[int]) -> None:
        self.tables = []
        for start in range(0, len(by_cell), 8):
            table = [0]
            for bits in by_cell[start : start + 8]:
                table += [earlier | bits for earlier in table]
            self.tables.append(table)

    def over(self, mask: int) -> int:
        bits = 0
        for table in self.tables:
            bits |= table[mask & 255]
            mask >>= 8
        return bits


class Layout:
    def __init__(self, neighbours: Neighbours) -> None:
        self.neighbours = neighbours
        self.size = len(neighbours)
        self.everywhere = (1 << self.size) - 1
        self.around = [sum(1 << cell for cell in ring if cell is not None) for ring in neighbours]
        self.beside = Union(self.around).over
        self.perimeter = sum(1 << cell for cell, ring in enumerate(neighbours) if None in ring)

    def shapes(self, size: int) -> list[int]:
        """Every connected set of this many cells."""
        shapes = {1 << cell for cell in range(self.size)}
        for _ in range(size - 1):
            shapes = {
                shape | 1 << cell
                for shape in shapes
                for cell in cells_of(self.beside(shape) & ~shape)
            }
        return sorted(shapes)

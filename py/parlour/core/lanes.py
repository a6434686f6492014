"""Many small numbers side by side in one long integer, so that one addition adds them all."""

from collections.abc import Iterable


def packed(values: Iterable[int], width: int) -> int:
    """The first value is in the lowest `width` bits. A negative one borrows from the next."""
    return sum(value << width * index for index, value in enumerate(values))

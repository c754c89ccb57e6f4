"""Positions that remember that they are in cells.

The ends of a maze or of a batch would mean something else if they were taken for squares. Their
class says so, since a class survives indexing, joining, pickling and Dask where an attribute would
not.
"""

from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from ._arguments import is_lazy

Position = TypeVar("Position", bound=tuple[Any, ...])


class CellPositions(np.ndarray[Any, np.dtype[Any]]):
    """An ordinary array, whose rows and columns count cells."""

    # np.concatenate gives its result the class with the highest priority.
    __array_priority__ = 1.0

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """What is worked out from positions, such as their squares, is a plain array."""
        plain = array.view(np.ndarray)
        return plain if plain.ndim else plain[()]

    def __repr__(self) -> str:
        return repr(self.view(np.ndarray))


class CellPosition(tuple[Any, ...]):
    """An ordinary tuple, whose row and column count cells."""

    __slots__ = ()


def in_unit(position: Position, unit: str) -> Position:
    """The same position, marked if it is in cells."""
    return cast(Position, CellPosition(position)) if unit == "cells" else position


def in_cells(positions: Any) -> Any:
    """The same positions, marked as cells."""
    if is_lazy(positions):
        blank = np.empty((0,) * positions.ndim, positions.dtype)
        return positions.map_blocks(_view, meta=_view(blank))
    return _view(positions)


def unit_of(*ends: Any) -> str:
    """The unit of these ends, where the user has not said."""
    return "cells" if any(map(_is_in_cells, ends)) else "squares"


def _view(positions: NDArray[Any]) -> CellPositions:
    return positions.view(CellPositions)


def _is_in_cells(ends: Any) -> bool:
    if is_lazy(ends):
        from dask.array.utils import meta_from_array

        ends = meta_from_array(ends)
    if isinstance(ends, CellPosition | CellPositions):
        return True
    return isinstance(ends, list | tuple) and any(map(_is_in_cells, ends[:1]))

"""Cheapest routes, with diagonals, costs and turns.

``costs`` holds what it costs to enter each square, and 0, a negative number or ``inf`` is wall. It
is (H, W) for one map or (N, H, W) for many. A ``Maze`` or a ``Batch`` in its place has floor that
costs 1, and its own ends.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from . import _native
from ._arguments import End, Ends, Side
from ._batch import Batch, stack_of
from ._errors import MazeError
from ._maze import Maze
from ._results import Route
from ._stack import NO_EXITS, NO_OUTSIDE, NO_STARTS, Stack, lazy_or_numeric


@dataclass(frozen=True)
class Moving:
    """How a route may move."""

    diagonal: bool
    corners: int
    turn: float
    facing: Side | None = None
    nearest: bool = False

    def __post_init__(self) -> None:
        arguments.whole("corners", self.corners, 0, 2)


def route(
    costs: Maze | ArrayLike,
    start: End | None = None,
    exits: Ends | None = None,
    *,
    diagonal: bool = False,
    corners: int = 0,
    turn: float = 0,
    facing: Side | None = None,
    nearest: bool = False,
) -> Route:
    """The cheapest route on one map, from ``start`` to any of the ``exits``.

    Each move costs what the square that it enters does, and 0, a negative or ``inf`` is wall. A
    ``diagonal`` costs √2 times that, and may pass so many ``corners`` of wall. Each quarter turn
    costs ``turn``, and the first heading is free unless it is ``facing``. With ``nearest``, a route
    that cannot arrive goes as near as it can.

    >>> found = candycorn.route([[1, 9, 1], [1, 2, 1]], (0, 0), (0, 2))
    >>> found.cost, found.positions.tolist()
    (5.0, [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]])
    """
    moving = Moving(bool(diagonal), corners, turn, facing, bool(nearest))
    if isinstance(costs, Maze):
        if start is not None or exits is not None:
            raise MazeError("a Maze has its own ends; for others, make another Maze")
        found = costs._maze.cheapest(moving)
    else:
        numbers = arguments.numeric("costs", costs)
        if numbers.ndim != 2:
            hint = "for many maps, use candycorn.route_costs()"
            raise MazeError(f"costs must have the shape (rows, cols), not {numbers.shape}; {hint}")
        ends = [arguments.end("an exit", it)[:2] for it in arguments.several(exits)]
        stack, maps = _stack(
            numbers, arguments.end("start", start)[:2], np.reshape(ends, (1, -1, 2))
        )
        found = _native.route(moving, stack.block(), _numbers(maps))
    return Route(found[0], found[1].reshape(-1, 2), *found[2:])


def route_costs(
    costs: Batch | Maze | list[Maze] | ArrayLike,
    starts: ArrayLike | None = None,
    exits: ArrayLike | None = None,
    *,
    diagonal: bool = False,
    corners: int = 0,
    turn: float = 0,
    facing: Side | None = None,
    nearest: bool = False,
    threads: int | None = None,
) -> NDArray[np.float64]:
    """The cost of each of many routes, with ``inf`` where there is none.

    ``costs`` is (H, W) or (N, H, W), and each end is one (row, col) or (N, 2). ``exits`` as
    (N, K, 2) gives K each. One map is prepared once. The other arguments are those of ``route``.

    >>> candycorn.route_costs([[1, 9, 0, 1]], (0, 0), [(0, 1), (0, 3)]).tolist()
    [9.0, inf]
    """
    stack, maps = _stack(costs, starts, exits)
    if maps is not None and (starts is None or exits is None):
        raise MazeError("give starts and exits: one (row, col) for all the routes, or one for each")
    moving = Moving(bool(diagonal), corners, turn, facing, bool(nearest))
    return _map(partial(_work, "route_costs", moving), replace(stack, threads=threads), maps, ())


def cost_fields(
    costs: Batch | Maze | list[Maze] | ArrayLike,
    exits: ArrayLike | None = None,
    *,
    diagonal: bool = False,
    corners: int = 0,
    turn: float = 0,
    threads: int | None = None,
) -> NDArray[np.float64]:
    """The cost from each position to its cheapest exit, with ``inf`` for walls and the unreachable.

    One map takes its K exits as (K, 2), or (N, K, 2) for N fields. The other arguments are those of
    ``route_costs``.

    >>> candycorn.cost_fields([[1, 9, 2, 0]], (0, 2)).tolist()
    [[11.0, 2.0, 0.0, inf]]
    """
    stack, maps = _stack(costs, None, exits)
    if maps is not None and exits is None:
        raise MazeError("give exits: one (row, col) for all the maps, or one for each")
    work = partial(_work, "cost_fields", Moving(bool(diagonal), corners, turn))
    shape = stack.field_shape if maps is None else maps.shape[1:]
    return _map(work, replace(stack, threads=threads), maps, shape)


def _stack(costs: Any, starts: Any, exits: Any) -> tuple[Stack, Any]:
    """The ends, with as many empty walls as they and the maps broadcast to, and the maps."""
    if (mazes := stack_of(costs)) is not None:
        return mazes.with_ends(starts, exits), None
    maps = lazy_or_numeric("costs", costs)
    if maps.ndim not in (2, 3) or 0 in maps.shape[-2:] or np.isnan(maps.shape).any():
        raise MazeError(f"costs must be (rows, cols) or (maps, rows, cols), not {maps.shape}")
    starts, exits = (
        None if it is None else lazy_or_numeric(name, arguments.paired(name, it))
        for name, it in [("starts", starts), ("exits", exits)]
    )
    # With one map and no starts, a list of exits belongs to one field.
    ranks = [(maps, 2), (starts, 1), (exits, 2 if starts is None and maps.ndim == 2 else 1)]
    counts = [len(it) for it, rank in ranks if it is not None and it.ndim > rank]
    count = next((it for it in counts if it != 1), 1)
    walls = np.empty((count, 0, 0), np.bool_)
    stack = Stack(walls, NO_STARTS, NO_EXITS, NO_OUTSIDE, "squares", is_single=not counts)
    return stack.with_ends(starts, exits), maps if maps.ndim == 3 else maps[np.newaxis]


def _map(work: Any, stack: Stack, maps: Any, shape: tuple[int, ...]) -> NDArray[np.float64]:
    results: NDArray[np.float64] = stack.map(
        work, shape, np.float64, *([] if maps is None else [maps])
    )
    return results


def _work(function: str, moving: Moving, block: _native.Block, *arrays: NDArray[Any]) -> None:
    *maps, out = arrays
    getattr(_native, function)(moving, block, _numbers(maps[0]) if maps else None, out)


def _numbers(costs: NDArray[Any]) -> NDArray[Any]:
    """The costs in the smallest type that the native module takes and that changes none of them."""
    costs = arguments.numeric("costs", costs)
    if costs.dtype.kind == "c":
        raise MazeError("costs must hold real numbers, not complex ones")
    if costs.dtype.kind == "f":
        return np.require(costs, np.float32 if costs.itemsize <= 4 else np.float64, ["C", "A"])
    are_bytes = costs.dtype == np.uint8 or 0 <= costs.min() <= costs.max() <= 255
    return np.require(costs, np.uint8 if are_bytes else np.float64, ["C", "A"])

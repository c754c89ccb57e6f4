"""Functions of many mazes at once.

Each takes ``walls`` as (N, H, W), in which true or non-zero is wall, or as (H, W) for one maze.
``starts`` and ``exits`` are one (row, col) for all, or (N, 2); (N, K, 2) gives K exits each. With
``unit="cells"`` the walls are thin, as for ``Maze``. Given Dask arrays, they return Dask arrays.
"""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from . import _native
from ._arguments import Unit
from ._errors import MazeError
from ._stack import Stack


def solve(
    walls: ArrayLike,
    starts: ArrayLike,
    exits: ArrayLike,
    *,
    unit: Unit = "squares",
    threads: int | None = None,
) -> NDArray[np.int64]:
    """The left-hand, right-hand and shortest counts, as (N, 3), with -1 for never.

    ``walls`` is (N, H, W). ``starts`` and ``exits`` are one (row, col) for all, or (N, 2).

    >>> candycorn.solve([[[0, 0, 0]], [[0, 1, 0]]], (0, 0), (0, 2)).tolist()
    [[3, 3, 3], [-1, -1, -1]]
    """
    stack = Stack.of(walls, _given("starts", starts), _given("exits", exits), unit, threads)
    counts: NDArray[np.int64] = stack.map(partial(_call, "solve", ()), (3,), np.int64)
    return counts


def measures(
    walls: ArrayLike,
    starts: ArrayLike,
    exits: ArrayLike,
    *,
    unit: Unit = "squares",
    threads: int | None = None,
) -> dict[str, NDArray[np.int64]]:
    """An array for each measure, with -1 for never. It suits ``pandas.DataFrame``.

    >>> batch = candycorn.generate(width=9, height=9, count=3, seed=1)
    >>> candycorn.measures(batch.walls, batch.starts, batch.exits)["loops"].tolist()
    [0, 0, 0]
    """
    stack = Stack.of(walls, _given("starts", starts), _given("exits", exits), unit, threads)
    names = _native.measure_names()
    table = stack.map(partial(_call, "measures", ()), (len(names),), np.int64)
    return {name: table[..., column] for column, name in enumerate(names)}


def distances(
    walls: ArrayLike, exits: ArrayLike, *, unit: Unit = "squares", threads: int | None = None
) -> NDArray[np.int32]:
    """Each position's moves to the nearest exit, with -1 for walls and the unreachable.

    >>> candycorn.distances([[[0, 0, 0]], [[0, 1, 0]]], (0, 2)).tolist()
    [[[2, 1, 0]], [[-1, -1, 0]]]
    """
    stack = Stack.of(walls, None, _given("exits", exits), unit, threads)
    fields: NDArray[np.int32] = stack.map(_distances, stack.field_shape, np.int32)
    return fields


def next_moves(
    walls: ArrayLike, exits: ArrayLike, *, unit: Unit = "squares", threads: int | None = None
) -> NDArray[np.int8]:
    """The best move from each position: 0 north, 1 east, 2 south or 3 west, tied in that order.

    It is -1 on an exit, on a wall, and where no exit can be reached.

    >>> candycorn.next_moves([[[0, 0, 0]], [[0, 1, 0]]], (0, 2)).tolist()
    [[[1, 1, -1]], [[-1, -1, -1]]]
    """
    stack = Stack.of(walls, None, _given("exits", exits), unit, threads)
    moves: NDArray[np.int8] = stack.map(_next_moves, stack.field_shape, np.int8)
    return moves


def shortest_routes(
    walls: ArrayLike,
    starts: ArrayLike,
    exits: ArrayLike,
    *,
    length: int | None = None,
    unit: Unit = "squares",
    threads: int | None = None,
) -> NDArray[np.int32]:
    """The positions of each shortest route, as (N, length, 2), padded with -1.

    By default ``length`` is that of the longest. For Dask arrays, where that is not known yet, it
    is the number of positions in a maze.

    >>> candycorn.shortest_routes([[[0, 0, 0]]] * 2, [(0, 0), (0, 1)], (0, 2)).tolist()
    [[[0, 0], [0, 1], [0, 2]], [[0, 1], [0, 2], [-1, -1]]]
    """
    stack = Stack.of(walls, _given("starts", starts), _given("exits", exits), unit, threads)
    if length is not None:
        length = arguments.whole("length", length, 1)
    elif stack.is_lazy:
        length = stack.field_shape[0] * stack.field_shape[1]
    else:
        length = int(stack.map(partial(_call, "solve", ()), (3,), np.int64)[..., 2].max(initial=0))
    work = partial(_call, "shortest_routes", ())
    routes: NDArray[np.int32] = stack.map(work, (length, 2), np.int32)
    return routes


def keys(
    walls: ArrayLike,
    starts: ArrayLike | None = None,
    exits: ArrayLike | None = None,
    *,
    symmetric: bool = False,
    unit: Unit = "squares",
    threads: int | None = None,
) -> NDArray[np.uint64]:
    """A hash of each maze, the same on every machine and in every release.

    With the ends it is ``Maze.key()``, and without them it is of the walls alone. With
    ``symmetric``, a maze that is turned or mirrored has the same key.

    >>> walls = candycorn.generate(width=9, height=9, count=4, seed=1).walls
    >>> both = np.concatenate([walls, np.rot90(walls, axes=(1, 2))])
    >>> len(set(candycorn.keys(both))), len(set(candycorn.keys(both, symmetric=True)))
    (8, 4)
    """
    if (starts is None) != (exits is None):
        raise MazeError("give both starts and exits, or neither for a key of the walls alone")
    stack = Stack.of(walls, starts, exits, unit, threads)
    hashes: NDArray[np.uint64] = stack.map(partial(_call, "keys", (symmetric,)), (), np.uint64)
    return hashes


def rank(
    walls: ArrayLike,
    starts: ArrayLike,
    exits: ArrayLike,
    *,
    by: str = "lost",
    reverse: bool = False,
    top: int | None = None,
    unit: Unit = "squares",
    threads: int | None = None,
) -> NDArray[np.intp]:
    """The mazes' indices in the order of ``candycorn rank``: the most confounding first.

    >>> batch = candycorn.generate(width=21, height=21, count=500, seed=1)
    >>> best = candycorn.rank(batch.walls, batch.starts, batch.exits, top=2)
    >>> batch[best[0]].measures()["lost"] >= batch[best[1]].measures()["lost"]
    True
    """
    stack = Stack.of(walls, _given("starts", starts), _given("exits", exits), unit, threads)
    places = stack.map(partial(_call, "order", (by, reverse)), (), np.uint64).reshape(-1)
    argsort = partial(np.argsort, kind="stable")
    order = places.rechunk(-1).map_blocks(argsort) if stack.is_lazy else argsort(places)
    indices: NDArray[np.intp] = order[: None if top is None else arguments.whole("top", top, 1)]
    return indices


def _given(name: str, ends: ArrayLike | None) -> ArrayLike:
    if ends is None:
        raise MazeError(f"{name} is None; give one (row, col) for all the mazes, or one for each")
    return ends


# These are functions of the module, and not lambdas, so that any scheduler can pickle them.
def _call(method: str, options: tuple[Any, ...], block: _native.Block, out: NDArray[Any]) -> None:
    getattr(block, method)(*options, out)


def _distances(block: _native.Block, out: NDArray[Any]) -> None:
    block.distances(out.view(np.uint32))


def _next_moves(block: _native.Block, out: NDArray[Any]) -> None:
    block.next_moves(out.view(np.uint8))

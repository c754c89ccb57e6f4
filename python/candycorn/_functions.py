"""Functions of many mazes at once.

Each takes a ``Batch``, or arrays of your own. Those are ``walls`` as (N, H, W), in which true or
non-zero is wall, or as (H, W) for one maze. ``starts`` and ``exits`` are one (row, col) for all, or
(N, 2); (N, K, 2) gives K exits each. Beside a batch, they replace its own. With ``unit="cells"``
the walls are thin, as for ``Maze``. Given Dask arrays, the functions return Dask arrays.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from . import _native
from ._arguments import Unit
from ._batch import Batch, stack_of
from ._errors import MazeError
from ._maze import Maze
from ._stack import Stack, call
from ._units import unit_of

Mazes: TypeAlias = Batch | Maze | list[Maze] | ArrayLike


def solve(
    walls: Mazes,
    starts: ArrayLike | None = None,
    exits: ArrayLike | None = None,
    *,
    unit: Unit | None = None,
    threads: int | None = None,
) -> NDArray[np.int64]:
    """The left-hand, right-hand and shortest counts, as (N, 3), with -1 for never.

    Give a ``Batch``, or ``walls`` as (N, H, W) with one (row, col) for all, or (N, 2), as each end.

    >>> candycorn.solve(candycorn.generate(width=9, height=9, count=50, seed=1)).shape
    (50, 3)
    >>> candycorn.solve([[[0, 0, 0]], [[0, 1, 0]]], (0, 0), (0, 2)).tolist()
    [[3, 3, 3], [-1, -1, -1]]
    """
    tiled = isinstance(walls, list) and walls and getattr(walls[0], "tiling", "square") != "square"
    if tiled and starts is None and exits is None:
        return np.array([[it or -1 for it in maze.solve()] for maze in cast(list[Maze], walls)])
    stack = _stack(walls, starts, exits, unit, threads, needs=("starts", "exits"))
    counts: NDArray[np.int64] = stack.map(partial(call, "solve", ()), (3,), np.int64)
    return counts


def measures(
    walls: Mazes,
    starts: ArrayLike | None = None,
    exits: ArrayLike | None = None,
    *,
    unit: Unit | None = None,
    threads: int | None = None,
) -> dict[str, NDArray[np.int64]]:
    """An array for each measure, with -1 for never. It suits ``pandas.DataFrame``.

    >>> batch = candycorn.generate(width=9, height=9, count=3, seed=1)
    >>> candycorn.measures(batch)["loops"].tolist()
    [0, 0, 0]
    """
    stack = _stack(walls, starts, exits, unit, threads, needs=("starts", "exits"))
    names = _native.measure_names()
    table = stack.map(partial(call, "measures", ()), (len(names),), np.int64)
    return {name: table[..., column] for column, name in enumerate(names)}


def distances(
    walls: Mazes,
    exits: ArrayLike | None = None,
    *,
    unit: Unit | None = None,
    threads: int | None = None,
) -> NDArray[np.int32]:
    """Each position's moves to the nearest exit, with -1 for walls and the unreachable.

    >>> candycorn.distances([[[0, 0, 0]], [[0, 1, 0]]], (0, 2)).tolist()
    [[[2, 1, 0]], [[-1, -1, 0]]]
    """
    stack = _stack(walls, None, exits, unit, threads, needs=("exits",))
    fields: NDArray[np.int32] = stack.map(
        partial(_unsigned, "distances"), stack.field_shape, np.int32
    )
    return fields


def next_moves(
    walls: Mazes,
    exits: ArrayLike | None = None,
    *,
    unit: Unit | None = None,
    threads: int | None = None,
) -> NDArray[np.int8]:
    """The best move from each position: 0 north, 1 east, 2 south or 3 west, tied in that order.

    It is -1 on an exit, on a wall, and where no exit can be reached.

    >>> candycorn.next_moves([[[0, 0, 0]], [[0, 1, 0]]], (0, 2)).tolist()
    [[[1, 1, -1]], [[-1, -1, -1]]]
    """
    stack = _stack(walls, None, exits, unit, threads, needs=("exits",))
    moves: NDArray[np.int8] = stack.map(
        partial(_unsigned, "next_moves"), stack.field_shape, np.int8
    )
    return moves


def best_moves(
    walls: Mazes,
    exits: ArrayLike | None = None,
    *,
    unit: Unit | None = None,
    threads: int | None = None,
) -> NDArray[np.bool_]:
    """(N, H, W, 4): whether north, east, south and west each begin a shortest route from there.

    >>> candycorn.best_moves(np.zeros((1, 2, 2)), (1, 1))[0, 0, 0].tolist()
    [False, True, True, False]
    """
    stack = _stack(walls, None, exits, unit, threads, needs=("exits",))
    work = partial(_unsigned, "best_moves")
    moves: NDArray[np.bool_] = stack.map(work, (*stack.field_shape, 4), np.bool_)
    return moves


def shortest_routes(
    walls: Mazes,
    starts: ArrayLike | None = None,
    exits: ArrayLike | None = None,
    *,
    length: int | None = None,
    unit: Unit | None = None,
    threads: int | None = None,
) -> NDArray[np.int32]:
    """The positions of each shortest route, as (N, length, 2), padded with -1.

    By default ``length`` is that of the longest. For Dask arrays, where that is not known yet, it
    is the number of positions in a maze.

    >>> candycorn.shortest_routes([[[0, 0, 0]]] * 2, [(0, 0), (0, 1)], (0, 2)).tolist()
    [[[0, 0], [0, 1], [0, 2]], [[0, 1], [0, 2], [-1, -1]]]
    """
    stack = _stack(walls, starts, exits, unit, threads, needs=("starts", "exits"))
    if length is not None:
        length = arguments.whole("length", length, 1)
    elif stack.is_lazy:
        length = stack.field_shape[0] * stack.field_shape[1]
    else:
        length = int(stack.map(partial(call, "solve", ()), (3,), np.int64)[..., 2].max(initial=0))
    work = partial(call, "shortest_routes", ())
    routes: NDArray[np.int32] = stack.map(work, (length, 2), np.int32)
    return routes


def keys(
    walls: Mazes,
    starts: ArrayLike | None = None,
    exits: ArrayLike | None = None,
    *,
    symmetric: bool = False,
    doors: bool = True,
    unit: Unit | None = None,
    threads: int | None = None,
) -> NDArray[np.uint64]:
    """A hash of each maze, the same on every machine and in every release.

    With the ends it is ``Maze.key()``, and without them it is of the walls alone. With
    ``symmetric``, a maze that is turned or mirrored has the same key. Without ``doors``, the ends
    and the gaps in the outer wall are left out, so mazes with one interior have one key.

    >>> walls = candycorn.generate(width=9, height=9, count=4, seed=1).walls
    >>> both = np.concatenate([walls, np.rot90(walls, axes=(1, 2))])
    >>> len(set(candycorn.keys(both))), len(set(candycorn.keys(both, symmetric=True)))
    (8, 4)
    """
    has_end = starts is not None or exits is not None
    stack = _stack(walls, starts, exits, unit, threads, ("starts", "exits") if has_end else ())
    work = partial(call, "keys", (symmetric, doors))
    hashes: NDArray[np.uint64] = stack.map(work, (), np.uint64)
    return hashes


def rank(
    walls: Mazes,
    starts: ArrayLike | None = None,
    exits: ArrayLike | None = None,
    *,
    by: str = "lost",
    reverse: bool = False,
    top: int | None = None,
    unit: Unit | None = None,
    threads: int | None = None,
) -> NDArray[np.intp]:
    """The mazes' indices in the order of ``candycorn rank``: the most confounding first.

    >>> batch = candycorn.generate(width=21, height=21, count=500, seed=1)
    >>> best = candycorn.rank(batch, top=2)
    >>> batch[best[0]].measures()["lost"] >= batch[best[1]].measures()["lost"]
    True
    """
    stack = _stack(walls, starts, exits, unit, threads, needs=("starts", "exits"))
    places = stack.map(partial(call, "order", (by, reverse)), (), np.uint64).reshape(-1)
    argsort = partial(np.argsort, kind="stable")
    order = places.rechunk(-1).map_blocks(argsort) if stack.is_lazy else argsort(places)
    indices: NDArray[np.intp] = order[: None if top is None else arguments.whole("top", top, 1)]
    return indices


def score(
    walls: Mazes,
    answers: Any,
    *,
    starts: ArrayLike | None = None,
    exits: ArrayLike | None = None,
    unit: Unit | None = None,
    threads: int | None = None,
) -> dict[str, NDArray[Any]]:
    """Marks an answer for each maze, with its ``verdict``, its ``length`` and its ``bad_step``.

    An answer is text or a list: letters (``"ESS"`` or ``"RDD"``), words (``"right, down"``), moves
    as ``next_moves`` numbers them, or (row, col) from the start on. Padding of -1 is passed over.

    The verdict is ``"optimal"`` for any shortest route, ``"valid"`` for a longer one, and otherwise
    ``"invalid"``. The length counts positions, as ``solve`` does, and is -1 for an answer that
    cannot be read. The bad step is the index of the first move that is wrong or missing, or -1.

    >>> room = np.zeros((4, 2, 2))
    >>> answers = ["ES", "down, right", "EWES", "EE"]
    >>> marks = candycorn.score(room, answers, starts=(0, 0), exits=(1, 1))
    >>> marks["verdict"].tolist(), marks["bad_step"].tolist()
    (['optimal', 'optimal', 'valid', 'invalid'], [-1, -1, -1, 1])
    """
    stack = _stack(walls, starts, exits, unit, threads, needs=("starts", "exits"))
    answers = _answers([answers] if stack.is_single else answers)
    if len(answers) != len(stack):
        raise MazeError(f"there are {len(answers)} answers for {len(stack)} mazes; give one each")
    table = stack.map(_score, (3,), np.int64, answers)
    names, verdicts = np.array(_native.verdict_names()), table[..., 0]
    if arguments.is_lazy(table):
        verdicts = verdicts.map_blocks(names.take, dtype=names.dtype)
    else:
        verdicts = names.take(verdicts)
    return {"verdict": verdicts, "length": table[..., 1], "bad_step": table[..., 2]}


def _stack(
    walls: Any, starts: Any, exits: Any, unit: Unit | None, threads: Any, needs: Iterable[str]
) -> Stack:
    """The arguments of a batch function. It cannot do without the ends that it ``needs``."""
    stack = stack_of(walls)
    if stack is None:
        stack = Stack.of_walls(walls, unit or unit_of(starts, exits))
        for name in needs:
            if {"starts": starts, "exits": exits}[name] is None:
                hint = "give a Batch, or one (row, col) for all the mazes, or one for each"
                raise MazeError(f"{name} is None; {hint}")
    if unit not in (None, stack.unit):
        raise MazeError(f"these mazes are in {stack.unit}, and not in {unit}; leave unit= out")
    return replace(stack.with_ends(starts, exits), threads=threads)


def _answers(answers: Any) -> Any:
    """An array whose first axis is the answers."""
    if isinstance(answers, str | bytes | Mapping) or not isinstance(answers, Iterable):
        raise MazeError(
            f"answers must be a list of one for each maze, not {type(answers).__name__}"
        )
    if isinstance(answers, np.ndarray) or arguments.is_lazy(answers):
        return answers
    if hasattr(answers, "__array__"):
        return np.asarray(answers)
    return np.fromiter(answers, object)


def _score(block: _native.Block, answers: NDArray[Any], out: NDArray[np.int64]) -> None:
    if answers.dtype.kind in "iuf":
        answers = np.ascontiguousarray(np.ma.filled(answers.astype(np.float64), -1))
    block.score(list(answers) if answers.ndim == 3 else answers.tolist(), out)


# The native module writes unsigned numbers, whose largest is -1 to NumPy.
def _unsigned(method: str, block: _native.Block, out: NDArray[Any]) -> None:
    getattr(block, method)(out.view(f"u{out.itemsize}"))

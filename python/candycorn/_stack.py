"""A batch of mazes as the user gave it, which is passed to the native module in blocks."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _arguments as arguments
from . import _native
from ._errors import MazeError

#: Walls that have to be converted are converted this many squares at a time.
SQUARES_PER_BLOCK = 1 << 20

#: A function that writes the results for a block of mazes into an array.
Work = Callable[[_native.Block, NDArray[Any]], None]


def is_lazy(value: object) -> bool:
    """Whether it is a Dask array, which it cannot be unless the user has imported Dask."""
    module = sys.modules.get("dask.array")
    return module is not None and isinstance(value, module.Array)


@dataclass(frozen=True)
class Stack:
    """Walls as (N, H, W), starts as (N or 1, 2) and exits as (N or 1, K, 2), maybe of Dask."""

    walls: Any
    starts: Any
    exits: Any
    unit: str
    threads: int | None
    #: Whether the walls were one maze, so that a result has no axis for the mazes.
    is_single: bool
    #: The index of its first maze in the user's batch.
    first: int = 0

    @classmethod
    def of(cls, walls: Any, starts: Any, exits: Any, unit: str, threads: int | None) -> "Stack":
        """Checks the shapes. ``starts`` and ``exits`` are ``None`` where they are not needed."""
        arguments.thread_count(threads)
        walls = _array("walls", walls)
        if walls.ndim not in (2, 3) or 0 in walls.shape[-2:]:
            raise MazeError(f"walls must have the shape (mazes, rows, cols), not {walls.shape}")
        if any(np.isnan(side) for side in walls.shape):
            raise MazeError("the size of walls is unknown; call .compute_chunk_sizes() on it")
        is_single = walls.ndim == 2
        walls = walls[np.newaxis] if is_single else walls
        count = len(walls)
        starts = np.empty((0, 2), np.int64) if starts is None else _starts(starts, count)
        exits = np.empty((1, 0, 2), np.int64) if exits is None else _exits(exits, count, is_single)
        return cls(walls, starts, exits, unit, threads, is_single)

    @property
    def is_lazy(self) -> bool:
        return any(map(is_lazy, (self.walls, self.starts, self.exits)))

    @property
    def field_shape(self) -> tuple[int, int]:
        """The rows and columns of positions."""
        rows, cols = self.walls.shape[1:]
        return (max(rows // 2, 1), max(cols // 2, 1)) if self.unit == "cells" else (rows, cols)

    def map(self, work: Work, shape: tuple[int, ...], dtype: DTypeLike) -> Any:
        """An array with a result of this shape for each maze. It is lazy if the stack is."""
        run = self._map_lazily if self.is_lazy else self._map_now
        results = run(work, shape, dtype)
        return results[0] if self.is_single else results

    def _map_now(self, work: Work, shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
        count, rows, cols = self.walls.shape
        results = np.empty((count, *shape), dtype)
        step = count if arguments.is_bytes(self.walls) else SQUARES_PER_BLOCK // (rows * cols)
        threads = arguments.thread_count(self.threads)
        for begin in range(0, count, max(step, 1)):
            part, first = slice(begin, begin + max(step, 1)), self.first + begin
            walls = arguments.wall_bytes(self.walls[part], first)
            starts, exits = (
                arguments.coordinates(name, ends if len(ends) == 1 else ends[part], first)
                for name, ends in [("starts", self.starts), ("exits", self.exits)]
            )
            work(_native.Block(walls, starts, exits, self.unit, first, threads), results[part])
        return results

    def _map_lazily(self, work: Work, shape: tuple[int, ...], dtype: DTypeLike) -> Any:
        import dask.array as da

        if is_lazy(self.walls):
            walls = self.walls.rechunk({1: -1, 2: -1})
        else:
            walls = da.from_array(self.walls, chunks=("auto", -1, -1))
        chunks = walls.chunks[0]
        firsts = da.from_array(np.cumsum((0, *chunks[:-1])), chunks=1)

        def aligned(ends: Any) -> Any:
            own = chunks if len(ends) > 1 else -1
            return da.asarray(ends).rechunk((own, *[-1] * (ends.ndim - 1)))

        # Dask spreads the blocks over its own threads, unless the user asks for more in each.
        blank = replace(self, walls=None, starts=None, exits=None, threads=self.threads or 1)
        axes = "nxy"[: 1 + len(shape)]
        return da.blockwise(
            _map_block,
            axes,
            *(walls, "nrc", aligned(self.starts), "ns", aligned(self.exits), "nke", firsts, "n"),
            job=(blank, work, shape, dtype),
            new_axes=dict(zip(axes[1:], shape, strict=True)),
            adjust_chunks={"n": chunks},
            align_arrays=False,
            concatenate=True,
            meta=np.empty((0,) * len(axes), dtype),
        )


def _map_block(walls: Any, starts: Any, exits: Any, first: Any, job: Any) -> NDArray[Any]:
    blank, work, shape, dtype = job
    stack: Stack = replace(blank, walls=walls, starts=starts, exits=exits, first=int(first[0]))
    return stack._map_now(work, shape, dtype)


def _array(name: str, value: Any) -> Any:
    if not is_lazy(value):
        return arguments.numeric(name, value)
    arguments.numeric(name, np.empty(0, value.dtype))
    return value


def _starts(value: Any, count: int) -> Any:
    starts = _array("starts", value)
    if starts.shape not in [(2,), (1, 2), (count, 2)]:
        raise MazeError(
            f"starts has the shape {starts.shape}; give one (row, col) for all the mazes, "
            f"or ({count}, 2) with one for each"
        )
    return starts[np.newaxis] if starts.ndim == 1 else starts


def _exits(value: Any, count: int, is_single: bool) -> Any:
    exits = given = _array("exits", value)
    if given.ndim == 1:
        exits = given[np.newaxis, np.newaxis]
    elif given.ndim == 2:
        exits = given[np.newaxis] if is_single else given[:, np.newaxis]
    if exits.ndim != 3 or exits.shape[0] not in (1, count) or exits.shape[2] != 2:
        raise MazeError(
            f"exits has the shape {given.shape}; give one (row, col) for all the mazes, "
            f"({count}, 2) with one for each, or (1 or {count}, k, 2) for k exits"
        )
    if exits.shape[1] == 0:
        raise MazeError("exits is empty; give each maze at least one")
    return exits

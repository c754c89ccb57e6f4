"""The arrays of many mazes, which are passed to the native module in blocks."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _arguments as arguments
from . import _native
from ._arguments import is_lazy
from ._errors import MazeError

#: Arrays that have to be converted are converted this many numbers at a time.
NUMBERS_PER_BLOCK = 1 << 20

#: Takes a block of mazes, its part of any other arrays, and the array to write its results into.
Work = Callable[..., None]

NO_STARTS = np.empty((0, 2), np.int64)
NO_EXITS = np.empty((1, 0, 2), np.int64)
NO_OUTSIDE = np.empty((0, 0, 0), np.bool_)


@dataclass(frozen=True)
class Stack:
    """Walls as (N, H, W), starts as (N, 2) and exits as (N, K, 2), maybe of Dask.

    An end may have a third number, which is the side of its door or -1. ``outside`` is (N, H, W),
    for squares of any outline. All but the walls may have one part for all the mazes, or none.
    """

    walls: Any
    starts: Any
    exits: Any
    outside: Any
    unit: str
    threads: int | None = None
    #: Whether the walls were one maze, so that a result has no axis for the mazes.
    is_single: bool = False
    #: The index of its first maze in the user's batch.
    first: int = 0

    @classmethod
    def of_walls(cls, walls: Any, unit: str) -> "Stack":
        """Checks the shape of the user's walls, which have no ends yet."""
        walls = lazy_or_numeric("walls", walls)
        if walls.ndim not in (2, 3) or 0 in walls.shape[-2:]:
            raise MazeError(f"walls must have the shape (mazes, rows, cols), not {walls.shape}")
        if any(np.isnan(side) for side in walls.shape):
            raise MazeError("the size of walls is unknown; call .compute_chunk_sizes() on it")
        is_single = walls.ndim == 2
        walls = walls[np.newaxis] if is_single else walls
        return cls(walls, NO_STARTS, NO_EXITS, NO_OUTSIDE, unit, is_single=is_single)

    def with_ends(self, starts: Any, exits: Any) -> "Stack":
        """The same with the user's ends, each of which is ``None`` if it is not given."""
        return replace(
            self,
            starts=self.starts if starts is None else _starts(starts, len(self)),
            exits=self.exits if exits is None else _exits(exits, len(self), self.is_single),
        )

    def __len__(self) -> int:
        return len(self.walls)

    @property
    def arrays(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("walls", "starts", "exits", "outside")}

    @property
    def is_lazy(self) -> bool:
        return any(map(is_lazy, self.arrays.values()))

    @property
    def field_shape(self) -> tuple[int, int]:
        """The rows and columns of positions."""
        rows, cols = self.walls.shape[1:]
        return (max(rows // 2, 1), max(cols // 2, 1)) if self.unit == "cells" else (rows, cols)

    def take(self, index: slice | NDArray[np.intp]) -> "Stack":
        """Some of the mazes."""
        own = {name: it[index] for name, it in self.arrays.items() if len(it) == len(self)}
        return replace(self, **own)

    def block(self) -> _native.Block:
        """The mazes, which must not be lazy, in the form that the native module takes."""
        walls, starts, exits, outside = map(
            arguments.numeric, *zip(*self.arrays.items(), strict=True)
        )
        return _native.Block(
            arguments.wall_bytes(walls, self.first),
            arguments.coordinates("starts", starts, self.first),
            arguments.coordinates("exits", exits, self.first),
            arguments.wall_bytes(outside, self.first),
            self.unit,
            self.first,
            arguments.thread_count(self.threads),
        )

    def map(self, work: Work, shape: tuple[int, ...], dtype: DTypeLike, *others: Any) -> Any:
        """An array with a result of this shape for each maze. It is lazy if any array is.

        Each of the ``others`` has a part for each maze, or one for all.
        """
        arguments.thread_count(self.threads)
        run = self._map_lazily if self.is_lazy or any(map(is_lazy, others)) else self._map_now
        results = run(work, shape, dtype, others)
        return results[0] if self.is_single else results

    def _map_now(self, work: Work, shape: tuple[int, ...], dtype: DTypeLike, others: Any) -> Any:
        results = arguments.empty((len(self), *shape), dtype)
        converted = others if arguments.is_bytes(self.walls) else [self.walls, *others]
        numbers = sum(it[:1].size for it in converted if len(it) > 1)
        # Each core is to have a maze, however large those are.
        step = max(NUMBERS_PER_BLOCK // numbers if numbers else len(self), os.cpu_count() or 1)
        for begin in range(0, len(self), step):
            part = slice(begin, begin + step)
            block = replace(self.take(part), first=self.first + begin).block()
            with arguments.hint_at_walls(self.walls[part], self.unit):
                work(block, *(it[part] if len(it) > 1 else it for it in others), results[part])
        return results

    def _map_lazily(self, work: Work, shape: tuple[int, ...], dtype: DTypeLike, others: Any) -> Any:
        import dask.array as da

        arrays = [*self.arrays.values(), *others]
        each = [it for it in arrays if len(it) == len(self)]
        largest = max(each, key=lambda it: (is_lazy(it), it.size))
        if not is_lazy(largest):
            largest = da.empty(largest.shape, chunks=("auto", *largest.shape[1:]))
        chunks = largest.chunks[0]
        inputs = [da.from_array(np.cumsum((0, *chunks[:-1])), chunks=1), "n"]
        for number, array in enumerate(arrays):
            own = (chunks if len(array) == len(self) else -1, *[-1] * (array.ndim - 1))
            array = array.rechunk(own) if is_lazy(array) else da.from_array(array, own, name=False)
            inputs += [array, ("n", *(f"{number}.{axis}" for axis in range(1, array.ndim)))]

        axes = "nxyz"[: 1 + len(shape)]
        return da.blockwise(
            _map_block,
            axes,
            *inputs,
            # Dask spreads the blocks over its own threads, unless the user asks for more in each.
            job=(self.unit, self.threads or 1, work, shape, dtype),
            new_axes=dict(zip(axes[1:], shape, strict=True)),
            adjust_chunks={"n": chunks},
            align_arrays=False,
            concatenate=True,
            meta=np.empty((0,) * len(axes), dtype),
        )


# Work is made of functions of a module, and not of lambdas, so that any scheduler can pickle it.
def call(method: str, options: tuple[Any, ...], block: _native.Block, out: NDArray[Any]) -> None:
    """The work of one method of a block."""
    getattr(block, method)(*options, out)


def _map_block(first: Any, *arrays: Any, job: Any) -> Any:
    (walls, starts, exits, outside, *others), (unit, threads, work, shape, dtype) = arrays, job
    stack = Stack(walls, starts, exits, outside, unit, threads, first=int(first[0]))
    return stack._map_now(work, shape, dtype, others)


def lazy_or_numeric(name: str, value: Any) -> Any:
    """``value`` as an array of numbers, which stays lazy if it is."""
    if not is_lazy(value):
        return arguments.numeric(name, value)
    arguments.numeric(name, np.empty(0, value.dtype))
    return value


def _starts(value: Any, count: int) -> Any:
    starts = lazy_or_numeric("starts", arguments.paired("starts", value))
    if starts.shape not in [(2,), (1, 2), (count, 2)]:
        raise MazeError(
            f"starts has the shape {starts.shape}; give one (row, col) for all the mazes, "
            f"or ({count}, 2) with one for each"
        )
    return starts[np.newaxis] if starts.ndim == 1 else starts


def _exits(value: Any, count: int, is_single: bool) -> Any:
    exits = given = lazy_or_numeric("exits", arguments.paired("exits", value))
    if given.ndim == 1:
        exits = given[np.newaxis, np.newaxis]
    elif given.ndim == 2:
        exits = given[np.newaxis] if is_single else given[:, np.newaxis]
    if exits.ndim != 3 or exits.shape[0] not in (1, count) or exits.shape[2] != 2:
        raise MazeError(
            f"exits has the shape {given.shape}; give one (row, col) for all the mazes, "
            f"({count}, 2) with one for each, or ({count}, k, 2) for k exits"
        )
    if exits.shape[1] == 0:
        raise MazeError("exits is empty; give each maze at least one")
    return exits

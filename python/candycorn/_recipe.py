"""Making the arrays of a seed's mazes."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _arguments as arguments
from . import _native
from ._arguments import NativeEnd
from ._maze import Maze
from ._stack import NO_OUTSIDE, Stack


@dataclass(frozen=True)
class Recipe:
    """All that fixes a series of mazes."""

    width: int
    height: int
    unit: Literal["squares", "cells"]
    seed: int
    algorithm: str
    loops: float
    density: float | None
    goal: str
    doors: str
    start: NativeEnd | None
    exits: list[NativeEnd]
    shape: bytes | str | None
    min_shortest: int = 0

    def generator(self) -> _native.Generator:
        return _native.Generator(self, arguments.mask(self.shape))

    def stack(self, first: int, count: int, threads: int | None, chunk: int | None) -> Stack:
        """``count`` mazes from the number ``first``. With ``chunk``, they are lazy."""
        if chunk is None:
            walls, starts, exits = self.make(first, count, arguments.thread_count(threads))
        else:
            each = arguments.thread_count(threads or 1)
            walls, starts, exits = self._make_lazily(first, count, each, chunk)
        outside = NO_OUTSIDE
        if self.shape is not None and self.unit == "squares":
            outside = Maze._of(self.generator().maze(first)).outside[np.newaxis]
        return Stack(walls, starts, exits, outside, self.unit)

    def make(self, first: int, count: int, threads: int) -> list[NDArray[Any]]:
        generator = self.generator()
        arrays = [arguments.empty((count, *shape), dtype) for shape, dtype in _kinds(generator)]
        generator.fill(first, threads, arrays[0].view(np.uint8), arrays[1], arrays[2])
        return arrays

    def _make_lazily(self, first: int, count: int, threads: int, chunk: int) -> list[Any]:
        try:
            import dask
            import dask.array as da
        except ImportError as error:
            raise ImportError("chunks= needs Dask: pip install 'dask[array]'") from error

        sizes = {begin: min(chunk, count - begin) for begin in range(0, max(count, 1), chunk)}
        make = dask.delayed(self.make, pure=True, nout=3)
        blocks = [(make(first + begin, size, threads), size) for begin, size in sizes.items()]
        return [
            da.concatenate([da.from_delayed(it[at], (size, *shape), dtype) for it, size in blocks])
            for at, (shape, dtype) in enumerate(_kinds(self.generator()))
        ]


def _kinds(generator: _native.Generator) -> list[tuple[tuple[int, ...], Any]]:
    """The shape and the type of one maze's walls, start and exits."""
    rows, cols, exit_count = generator.shape()
    return [((rows, cols), np.bool_), ((3,), np.int64), ((exit_count, 3), np.int64)]

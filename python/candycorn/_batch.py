"""Many mazes of one size, as arrays that keep their meaning."""

from __future__ import annotations

import io
import operator
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import IO, Any, cast, get_args, overload

import numpy as np
from numpy.typing import NDArray

from . import _arguments as arguments
from . import _files as files
from . import _native
from ._arguments import FilePath, NativeEnd, Side, TextFormat, Unit, Walk
from ._errors import MazeError
from ._maze import Maze
from ._recipe import Recipe
from ._stack import NO_OUTSIDE, Stack, call
from ._units import in_cells

#: The layout of a saved or pickled batch. Every earlier one must still load.
VERSION = 2
#: A batch is gone through this many mazes at a time, so that a lazy one is never held whole.
MAZES_PER_STEP = 10_000


class Batch:
    """Mazes of one size and unit, which every batch function takes whole.

    An index gives a ``Maze``. A slice, a mask or a list of indices gives a smaller batch.

    >>> batch = candycorn.generate(width=11, height=5, count=30, seed=1)
    >>> len(batch), batch.walls.shape, batch[0].start
    (30, (30, 5, 11), (3, 0))
    >>> long = batch[candycorn.solve(batch)[:, 2] > 10]
    >>> min(maze.solve().shortest for maze in long) > 10
    True
    """

    _stack: Stack
    #: The seed and the number of the first maze, if the mazes follow each other in one series.
    _series: tuple[int, int] | None

    def __init__(self, *_: object, **__: object) -> None:
        raise TypeError(
            "make a Batch with generate(), Batch.load() or Batch.join([Maze(...), ...])"
        )

    @classmethod
    def _of(cls, stack: Stack, series: tuple[int, int] | None = None) -> Batch:
        batch = cls.__new__(cls)
        batch._stack, batch._series = stack, series
        return batch

    @classmethod
    def join(cls, parts: Iterable[Batch | Maze]) -> Batch:
        """One batch of several, or of single mazes. They must have one size and one unit.

        >>> a, b = (candycorn.generate(width=9, height=9, count=2, seed=it) for it in (1, 2))
        >>> len(candycorn.Batch.join([a, b, a[0]]))
        5
        """
        stacks = [it._stack if isinstance(it, Batch) else _stack_of_maze(it) for it in parts]
        if not stacks:
            raise MazeError("there is nothing to join")
        kinds = {f"walls of {it.walls.shape[1:]} in {it.unit}": None for it in stacks}
        if len(kinds) > 1:
            raise MazeError(f"cannot join {' with '.join(list(kinds)[:2])}; keep them apart")
        # A maze with fewer exits than the others has its last one again.
        most = np.arange(max(it.exits.shape[1] for it in stacks))
        exits = [it.exits[:, np.minimum(most, it.exits.shape[1] - 1)] for it in stacks]
        walls, starts = [it.walls for it in stacks], [it.starts for it in stacks]
        arrays = np.concatenate(walls), np.concatenate(starts), np.concatenate(exits)
        return cls._of(Stack(*arrays, _joined_outside(stacks), stacks[0].unit))

    @property
    def walls(self) -> NDArray[np.bool_]:
        """(N, H, W), and true for wall. Thin walls of h by w cells take 2h+1 by 2w+1 squares.

        >>> candycorn.generate(width=5, height=3, unit="cells", count=2).walls.shape
        (2, 7, 11)
        """
        return cast(NDArray[np.bool_], self._stack.walls)

    @property
    def starts(self) -> NDArray[np.int64]:
        """(N, 2), in the batch's unit. For a door in a thin wall, this is the cell behind it.

        >>> candycorn.generate(width=11, height=5, seed=1).starts
        array([[3, 0]])
        """
        return self._positions(self._stack.starts)

    @property
    def exits(self) -> NDArray[np.int64]:
        """(N, 2), or (N, K, 2) if a maze has K exits.

        >>> candycorn.generate(width=4, height=4, unit="cells", goal="centre").exits.shape
        (1, 4, 2)
        """
        exits = self._stack.exits
        return self._positions(exits[:, 0] if exits.shape[1] == 1 else exits)

    def _positions(self, ends: Any) -> NDArray[np.int64]:
        positions = ends[..., :2]
        return cast(NDArray[np.int64], in_cells(positions) if self.unit == "cells" else positions)

    @property
    def unit(self) -> Unit:
        """What its positions and counts are in.

        >>> candycorn.generate(width=5, height=3, unit="cells", seed=1).unit
        'cells'
        """
        return cast(Unit, self._stack.unit)

    @property
    def seed(self) -> int | None:
        """The seed, which is worth keeping if it was picked for you.

        It is ``None`` once the mazes no longer follow each other, as after a mask or a join.

        >>> candycorn.generate(width=5, height=5, seed=7).seed
        7
        """
        return None if self._series is None else self._series[0]

    @property
    def first(self) -> int | None:
        """The number of its first maze in the series of its ``seed``.

        >>> candycorn.generate(width=5, height=5, count=9)[3:].first
        4
        """
        return None if self._series is None else self._series[1]

    def to_text(self, format: TextFormat | None = None, *, threads: int | None = None) -> Any:
        """An array of each maze's ``Maze.to_text``.

        >>> candycorn.generate(width=5, height=3, count=2, seed=1).to_text().shape
        (2,)
        """
        return replace(self._stack, threads=threads).map(partial(_texts, format), (), object)

    def to_image(
        self, routes: Walk | Iterable[Walk] = (), *, scale: int = 1, threads: int | None = None
    ) -> NDArray[np.uint8]:
        """Each maze's ``Maze.to_image``, stacked.

        >>> batch = candycorn.generate(width=9, height=7, count=5, seed=1)
        >>> batch.to_image(scale=2).shape, batch.to_image(["shortest"], scale=2).shape
        ((5, 14, 18, 3), (5, 14, 18, 3))
        """
        shape = arguments.image_shape(self._stack.walls.shape[1:], scale)
        work = partial(call, "images", (arguments.walks(routes), scale))
        images: NDArray[np.uint8] = replace(self._stack, threads=threads).map(work, shape, np.uint8)
        return images

    def save(self, path: files.Target) -> None:
        """Writes it as NumPy's ``.npz``, whole or not at all. ``path`` may be an open file.

        Each end in the file has a third number, which is the side of its door or -1. ``load`` reads
        it all back.

        >>> candycorn.generate(width=9, height=9, count=50, seed=1).save("mazes.npz")
        >>> np.load("mazes.npz")["walls"].shape
        (50, 9, 9)
        """
        file = io.BytesIO()
        np.savez_compressed(file, **self._of(_computed(self._stack), self._series).__getstate__())
        files.write(path, file.getvalue())

    @classmethod
    def load(cls, path: FilePath | IO[bytes]) -> Batch:
        """The batch that ``save`` wrote.

        >>> batch = candycorn.generate(width=9, height=9, count=50, seed=1)
        >>> batch.save("mazes.npz")
        >>> list(candycorn.Batch.load("mazes.npz")) == list(batch)
        True
        """
        batch = cls.__new__(cls)
        try:
            with np.load(path, allow_pickle=False) as file:
                batch.__setstate__(file)
        except MazeError:
            raise
        except (EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
            text = "this file is damaged, or is none that Batch.save wrote"
            hint = "for arrays of your own use np.load(), and for other files candycorn.read_all()"
            raise MazeError(f"{text}; {hint}") from error
        return batch

    def __len__(self) -> int:
        return len(self._stack)

    @overload
    def __getitem__(self, index: slice | Sequence[int] | NDArray[Any]) -> Batch: ...

    @overload
    def __getitem__(self, index: int | np.integer[Any]) -> Maze: ...

    def __getitem__(self, index: Any) -> Maze | Batch:
        if isinstance(index, slice):
            numbers, series = range(len(self))[index], None
            if self._series and numbers.step == 1:
                series = self._series[0], self._series[1] + numbers.start
            return self._of(self._stack.take(index), series)
        if isinstance(index, tuple) and len(index) == 1:
            # This is how np.where gives its indices.
            return self[np.asarray(index[0])]
        if isinstance(index, tuple) or np.ndim(index) > 1:
            raise IndexError("a batch has one axis; index its .walls for squares")
        if np.ndim(index) > 0:
            return self._of(self._stack.take(np.arange(len(self))[index]))
        at = range(len(self))[operator.index(index)]
        return next(iter(self[at : at + 1]))

    def __iter__(self) -> Iterator[Maze]:
        for begin in range(0, len(self), MAZES_PER_STEP):
            part = _computed(self._stack.take(slice(begin, begin + MAZES_PER_STEP)))
            block = replace(part, first=begin).block()
            yield from (Maze._of(block.maze(index)) for index in range(len(part)))

    def __repr__(self) -> str:
        series = f", seed={self.seed}, first={self.first}" if self._series else ""
        return f"<Batch of walls {self.walls.shape} in {self.unit}{series}>"

    def __getstate__(self) -> dict[str, Any]:
        series = np.array(self._series or [], np.uint64)
        return {"version": VERSION, "unit": self.unit, "series": series, **self._stack.arrays}

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        if state["version"] == 1:
            self._stack, self._series = _from_version_1(state)
            return
        if state["version"] != VERSION:
            raise MazeError("this batch was stored by a later candycorn; upgrade to load it")
        walls, starts, exits, outside = (
            state[it] for it in ("walls", "starts", "exits", "outside")
        )
        count = len(walls)
        if not (
            walls.ndim == exits.ndim == 3
            and starts.shape == (count, 3)
            and exits.shape[::2] == (count, 3)
            and outside.shape in [NO_OUTSIDE.shape, walls.shape, (1, *walls.shape[1:])]
        ):
            raise MazeError("this stored batch is damaged: the shapes of its arrays do not agree")
        self._stack = Stack(walls, starts, exits, outside, str(state["unit"]))
        self._series = tuple(state["series"].tolist()) or None


def stack_of(mazes: Any) -> Stack | None:
    """The arrays of a batch, a maze or a list of mazes. ``None`` for anything else."""
    if isinstance(mazes, Maze):
        return replace(_stack_of_maze(mazes), is_single=True)
    if isinstance(mazes, list | tuple) and mazes and isinstance(mazes[0], Maze):
        mazes = Batch.join(mazes)
    return mazes._stack if isinstance(mazes, Batch) else None


def _from_version_1(state: Mapping[str, Any]) -> tuple[Stack, tuple[int, int]]:
    """Such a pickle has no sides for its doors, but has the recipe that gives them."""
    recipe, first, (walls, starts, exits) = (
        Recipe(**state["recipe"]),
        state["first"],
        state["arrays"],
    )
    chunk = max(*walls.chunks[0], 1) if arguments.is_lazy(walls) else None
    stack = recipe.stack(first, len(walls), None, chunk)
    if chunk is None:
        # The user may have changed the arrays.
        stack.walls[:], stack.starts[:, :2] = walls, starts
        stack.exits[..., :2] = exits.reshape(*stack.exits.shape[:2], 2)
    return stack, (recipe.seed, first)


def _stack_of_maze(maze: Maze) -> Stack:
    def numbers(end: NativeEnd) -> tuple[int, int, int]:
        return *end[:2], -1 if end[2] is None else get_args(Side).index(end[2])

    start, exits = maze.ends
    outside = maze.outside[np.newaxis]
    stack = Stack(
        maze.walls[np.newaxis],
        np.array([numbers(start)]),
        np.array([[numbers(it) for it in exits]]),
        outside if maze.unit != "cells" and outside.any() else NO_OUTSIDE,
        maze.unit,
    )
    if stack.block().maze(0).heading() != maze.heading:
        raise MazeError("a batch cannot hold a maze that has a first heading of its own")
    return stack


def _joined_outside(stacks: list[Stack]) -> Any:
    """One outline for all the mazes if they share it, and otherwise one for each."""
    shared = stacks[0].outside
    if len(shared) <= 1 and all(np.array_equal(it.outside, shared) for it in stacks):
        return shared
    own = (
        np.broadcast_to(it.outside if len(it.outside) else False, it.walls.shape) for it in stacks
    )
    return np.concatenate(list(own))


def _computed(stack: Stack) -> Stack:
    if not stack.is_lazy:
        return stack
    import dask

    return replace(stack, **dask.compute(stack.arrays)[0])


def _texts(format: str | None, block: _native.Block, out: NDArray[Any]) -> None:
    out[:] = block.texts(format)

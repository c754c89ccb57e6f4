"""Mazes from a seed, as arrays."""

import copy
import operator
import secrets
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any, Literal, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from . import _arguments as arguments
from . import _native
from ._arguments import End, Ends, MaskLike, NativeEnd
from ._errors import MazeError, warn
from ._maze import Maze

#: The layout of a pickle's state. Every earlier one must still load.
PICKLE_VERSION = 1

Arrays = tuple[NDArray[np.bool_], NDArray[np.int64], NDArray[np.int64]]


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
    shape: bytes | None

    def generator(self) -> _native.Generator:
        return _native.Generator(self, arguments.mask(self.shape))

    def make(self, first: int, count: int, threads: int) -> Arrays:
        generator = self.generator()
        rows, cols, exit_count = generator.shape()
        try:
            walls = np.empty((count, rows, cols), np.bool_)
        except ValueError:
            raise MemoryError(f"{count} mazes do not fit in memory; see chunks=") from None
        starts, exits = np.empty((count, 2), np.int64), np.empty((count, exit_count, 2), np.int64)
        generator.fill(first, threads, walls.view(np.uint8), starts, exits)
        return walls, starts, exits

    def make_lazily(self, first: int, count: int, threads: int, chunk: int) -> Any:
        import dask
        import dask.array as da

        rows, cols, exit_count = self.generator().shape()
        kinds = [((rows, cols), np.bool_), ((2,), np.int64), ((exit_count, 2), np.int64)]
        sizes = {begin: min(chunk, count - begin) for begin in range(0, max(count, 1), chunk)}
        make = dask.delayed(self.make, pure=True, nout=3)
        blocks = [(make(first + begin, size, threads), size) for begin, size in sizes.items()]
        return [
            da.concatenate([da.from_delayed(it[at], (size, *shape), dtype) for it, size in blocks])
            for at, (shape, dtype) in enumerate(kinds)
        ]


class Batch:
    """Generated mazes as arrays, which the batch functions take as they are.

    ``walls`` is (N, H, W) and true for wall, and ``starts`` and ``exits`` are (N, 2). If each maze
    has K exits, ``exits`` is (N, K, 2). An index gives the ``Maze`` that was generated, and a slice
    gives a smaller batch.

    >>> batch = candycorn.generate(width=11, height=5, count=3, seed=1)
    >>> len(batch), batch.walls.shape, batch[0].start
    (3, (3, 5, 11), (3, 0))
    """

    walls: NDArray[np.bool_]
    starts: NDArray[np.int64]
    exits: NDArray[np.int64]
    #: The number of its first maze in the seed's series.
    first: int
    _recipe: Recipe

    def __init__(self, recipe: Recipe, first: int, arrays: Arrays) -> None:
        self._recipe, self.first = recipe, first
        self.walls, self.starts, exits = arrays
        self.exits = exits[:, 0] if exits.shape[1:] == (1, 2) else exits

    @property
    def seed(self) -> int:
        """The seed, which is worth keeping if it was picked for you.

        >>> candycorn.generate(width=5, height=5, seed=7).seed
        7
        """
        return self._recipe.seed

    @property
    def unit(self) -> Literal["squares", "cells"]:
        """What the positions are in. Pass it on to the batch functions.

        >>> batch = candycorn.generate(width=5, height=3, unit="cells", seed=1)
        >>> candycorn.distances(batch.walls, batch.exits, unit=batch.unit).shape
        (1, 3, 5)
        """
        return self._recipe.unit

    def __len__(self) -> int:
        return len(self.walls)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Maze: ...

    @overload
    def __getitem__(self, index: slice) -> "Batch": ...

    def __getitem__(self, index: SupportsIndex | slice) -> "Maze | Batch":
        numbers = range(self.first, self.first + len(self))
        if not isinstance(index, slice):
            return Maze._of(self._recipe.generator().maze(numbers[operator.index(index)]))
        if numbers[index].step != 1:
            raise MazeError("a batch's mazes are consecutive; take steps in its arrays instead")
        part = copy.copy(self)
        part.first = numbers[index].start
        part.walls = self.walls[index]
        part.starts = self.starts[index]
        part.exits = self.exits[index]
        return part

    def __iter__(self) -> Iterator[Maze]:
        generator = self._recipe.generator()
        return (Maze._of(generator.maze(self.first + index)) for index in range(len(self)))

    def __repr__(self) -> str:
        return f"<Batch of walls {self.walls.shape}, seed={self.seed}, first={self.first}>"

    def __getstate__(self) -> dict[str, Any]:
        arrays, recipe = (self.walls, self.starts, self.exits), asdict(self._recipe)
        return {"version": PICKLE_VERSION, "recipe": recipe, "first": self.first, "arrays": arrays}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state.get("version") != PICKLE_VERSION:
            raise MazeError("this batch was pickled by a later candycorn; upgrade to load it")
        self._recipe, self.first = Recipe(**state["recipe"]), state["first"]
        self.walls, self.starts, self.exits = state["arrays"]


def generate(
    *,
    width: int,
    height: int,
    count: int = 1,
    seed: int | None = None,
    first: int = 1,
    unit: Literal["squares", "cells"] = "squares",
    algorithm: Literal["backtracker", "wilson", "kruskal", "prim", "scatter"] = "backtracker",
    loops: float = 0.0,
    density: float | None = None,
    goal: Literal["edge", "centre", "center"] = "edge",
    doors: Literal["any", "far"] = "any",
    start: End | None = None,
    exits: Ends | None = None,
    shape: MaskLike | None = None,
    chunks: int | None = None,
    threads: int | None = None,
) -> Batch:
    """The mazes of ``candycorn generate`` for the same seed and options, from the number ``first``.

    Mazes before ``first`` are not made, so ranges can be shared out among machines. ``shape`` is an
    outline's file, or an array that is true for the field. With ``chunks``, the arrays are lazy
    Dask arrays, of so many mazes a block.

    >>> ten = candycorn.generate(width=9, height=9, count=10, seed=1)
    >>> ten[9] == candycorn.generate(width=9, height=9, seed=1, first=10)[0]
    True
    """
    if unit not in ("squares", "cells"):
        raise MazeError(f"unit= must be 'squares' or 'cells', not {unit!r}")
    ends = [] if exits is None else arguments.several(exits)
    recipe = Recipe(
        width=arguments.whole("width", width, 1, arguments.FAR),
        height=arguments.whole("height", height, 1, arguments.FAR),
        unit=unit,
        seed=secrets.randbits(32) if seed is None else arguments.whole("seed", seed),
        algorithm=algorithm,
        loops=loops,
        density=density,
        goal=goal,
        doors=doors,
        start=None if start is None else arguments.end("start", start),
        exits=[arguments.end("an exit", end) for end in ends],
        shape=None if shape is None else arguments.mask_file("shape", shape, "#"),
    )
    count = arguments.whole("count", count)
    first = arguments.whole("first", first, 1, arguments.MOST - count + 1)
    warn(recipe.generator().warnings(), depth=1)
    if chunks is None:
        return Batch(recipe, first, recipe.make(first, count, arguments.thread_count(threads)))
    each, chunk = arguments.thread_count(threads or 1), arguments.whole("chunks", chunks, 1)
    return Batch(recipe, first, recipe.make_lazily(first, count, each, chunk))

"""Mazes from a seed."""

from __future__ import annotations

import secrets
from typing import Literal, TypeAlias, cast, overload

from . import _arguments as arguments
from . import _native
from ._arguments import End, Ends, MaskLike, Tiling
from ._batch import Batch
from ._errors import MazeError, warn
from ._maze import Maze
from ._recipe import Recipe

Algorithm: TypeAlias = Literal["backtracker", "wilson", "kruskal", "prim", "scatter"]
Goal: TypeAlias = Literal["edge", "centre", "center"]
Doors: TypeAlias = Literal["any", "far", "opposite"]


@overload
def generate(
    *,
    width: int,
    height: int,
    tiling: Literal["square"] = ...,
    count: int = ...,
    seed: int | None = ...,
    first: int = ...,
    unit: Literal["squares", "cells"] | None = ...,
    algorithm: Algorithm = ...,
    loops: float = ...,
    density: float | None = ...,
    goal: Goal | None = ...,
    doors: Doors = ...,
    min_shortest: int = ...,
    start: End | None = ...,
    exits: Ends | None = ...,
    shape: MaskLike | None = ...,
    chunks: int | None = ...,
    threads: int | None = ...,
) -> Batch: ...
@overload
def generate(
    *,
    tiling: Literal["hex", "triangle", "round"],
    width: int | None = ...,
    height: int | None = ...,
    rings: int | None = ...,
    count: int = ...,
    seed: int | None = ...,
    first: int = ...,
    unit: Literal["cells"] | None = ...,
    algorithm: Algorithm = ...,
    loops: float = ...,
    goal: Goal | None = ...,
    doors: Doors = ...,
    min_shortest: int = ...,
) -> list[Maze]: ...
def generate(
    *,
    width: int | None = None,
    height: int | None = None,
    rings: int | None = None,
    tiling: Tiling = "square",
    count: int = 1,
    seed: int | None = None,
    first: int = 1,
    unit: Literal["squares", "cells"] | None = None,
    algorithm: Algorithm = "backtracker",
    loops: float = 0.0,
    density: float | None = None,
    goal: Goal | None = None,
    doors: Doors = "any",
    min_shortest: int = 0,
    start: End | None = None,
    exits: Ends | None = None,
    shape: MaskLike | None = None,
    chunks: int | None = None,
    threads: int | None = None,
) -> Batch | list[Maze]:
    """The mazes of ``candycorn generate`` for the same seed and options, from the number ``first``.

    Mazes before ``first`` are not made, so ranges can be shared out among machines. Sizes are in
    squares unless ``unit="cells"``. ``shape`` is an outline's name or file, a PIL image that is
    read as its file would be, or an array that is true for the field. With ``chunks``, the arrays
    are lazy Dask arrays, of so many mazes a block.

    >>> ten = candycorn.generate(width=9, height=9, count=10, seed=1)
    >>> ten[9] == candycorn.generate(width=9, height=9, seed=1, first=10)[0]
    True

    No array holds a ``tiling`` other than squares, so those mazes come as a list.

    >>> candycorn.generate(tiling="round", rings=5, seed=1)[0].tiling
    'round'
    """
    if unit not in (None, "squares", "cells"):
        raise MazeError(f"unit= must be 'squares' or 'cells', not {unit!r}")
    is_round = tiling == "round"
    if is_round != (rings is not None) or (is_round and (width, height) != (None, None)):
        raise MazeError("give rings= for tiling='round', and width= and height= for any other")
    sides = [("rings", rings)] * 2 if is_round else [("width", width), ("height", height)]
    across, down = (arguments.whole(name, cast(int, it), 1, arguments.FAR) for name, it in sides)
    ends = [] if exits is None else arguments.several(exits)
    recipe = Recipe(
        width=across,
        height=down,
        unit=unit or "squares",
        seed=secrets.randbits(32) if seed is None else arguments.whole("seed", seed),
        algorithm=algorithm,
        loops=loops,
        density=density,
        goal=goal or ("centre" if is_round else "edge"),
        doors=doors,
        start=None if start is None else arguments.end("start", start),
        exits=[arguments.end("an exit", end) for end in ends],
        shape=None if shape is None else arguments.outline(shape),
        min_shortest=arguments.whole("min_shortest", min_shortest),
    )
    count = arguments.whole("count", count)
    first = arguments.whole("first", first, 1, arguments.MOST - count + 1)
    if tiling != "square":
        square = (density, start, exits, shape, chunks)
        if unit == "squares" or any(it is not None for it in square):
            raise MazeError("a tiling is in cells, and takes no ends, shape, density or chunks")
        return list(map(Maze._of, _native.tiled_mazes(tiling, recipe, range(first, first + count))))
    warn(recipe.generator().warnings(), depth=1)
    chunk = None if chunks is None else arguments.whole("chunks", chunks, 1)
    return Batch._of(recipe.stack(first, count, threads, chunk), (recipe.seed, first))

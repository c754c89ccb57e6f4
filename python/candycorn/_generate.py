"""Mazes from a seed."""

import secrets
from typing import Literal

from . import _arguments as arguments
from ._arguments import End, Ends, MaskLike
from ._batch import Batch
from ._errors import MazeError, warn
from ._recipe import Recipe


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
    outline's file, a PIL image that is read as its file would be, or an array that is true for the
    field. With ``chunks``, the arrays are lazy Dask arrays, of so many mazes a block.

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
    chunk = None if chunks is None else arguments.whole("chunks", chunks, 1)
    return Batch._of(recipe.stack(first, count, threads, chunk), (recipe.seed, first))

"""The package beside searches written by hand in Numba, and beside tcod.

Run it with a release build: ``pip install . numba tcod && python python/benches/speed.py``.
Every time is the best of several runs, with the conversion from the same NumPy array included.
"""

import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import candycorn
import numba
import numpy as np
import tcod.path
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])
compiled: Callable[[Function], Function] = numba.njit


@compiled
def search(walls: Array, field: Array, queue: Array, width: int, source: int, target: int) -> None:
    """Breadth first over a flat maze with an outer wall, until it reaches ``target``."""
    field[:] = -1
    field[source], queue[0] = 0, source
    head, tail = 0, 1
    while head < tail and queue[head] != target:
        here = queue[head]
        head += 1
        for neighbour in (here - width, here + 1, here + width, here - 1):
            if not walls[neighbour] and field[neighbour] < 0:
                field[neighbour] = field[here] + 1
                queue[tail] = neighbour
                tail += 1


@compiled
def numba_lengths(walls: Array) -> Array:
    count, height, width = walls.shape
    field, queue = np.empty(height * width, np.int32), np.empty(height * width, np.int32)
    lengths, last = np.empty(count, np.int64), (height - 1) * width - 2
    for index in range(count):
        search(walls[index].ravel(), field, queue, width, width + 1, last)
        lengths[index] = field[last] + 1
    return lengths


@compiled
def numba_fields(walls: Array) -> Array:
    count, height, width = walls.shape
    fields, queue = np.empty(walls.shape, np.int32), np.empty(height * width, np.int32)
    last = (height - 1) * width - 2
    for index in range(count):
        search(walls[index].ravel(), fields[index].ravel(), queue, width, last, -1)
    return fields


@compiled
def numba_generate(count: int, side: int) -> Array:
    walls = np.ones((count, side, side), np.bool_)
    stack, choices = np.empty(side * side, np.int32), np.empty(4, np.int32)
    for index in range(count):
        maze, depth = walls[index].ravel(), 0
        stack[0], maze[side + 1] = side + 1, False
        while depth >= 0:
            here, found = stack[depth], 0
            row, col = divmod(here, side)
            ways = ((-side, row > 1), (1, col < side - 2), (side, row < side - 2), (-1, col > 1))
            for step, is_inside in ways:
                if is_inside and maze[here + 2 * step]:
                    choices[found] = step
                    found += 1
            if found == 0:
                depth -= 1
                continue
            step = choices[np.random.randint(found)]
            maze[here + step] = maze[here + 2 * step] = False
            depth += 1
            stack[depth] = here + 2 * step
    return walls


def tcod_fields(walls: Array) -> None:
    for maze in walls:
        field = tcod.path.maxarray(maze.shape, dtype=np.int32)
        field[-2, -2] = 0
        tcod.path.dijkstra2d(field, (~maze).astype(np.int8), 1, None, out=field)


def seconds(work: Callable[[], object], runs: int = 7) -> float:
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def compare(what: str, ours: Callable[[int], object], theirs: Callable[[], object]) -> None:
    one, two, rival = seconds(lambda: ours(1)), seconds(lambda: ours(2)), seconds(theirs)
    print(f"  {what:34} {one:.4f} s, {rival / one:.1f}x Numba; two threads {rival / two:.1f}x")


def section(count: int, side: int, loops: float) -> None:
    print(f"{count:,} of {side}x{side}, loops {loops}")
    recipe: dict[str, Any] = {"width": side, "height": side, "count": count, "loops": loops}
    walls, start, goal = candycorn.generate(**recipe, seed=1).walls, (1, 1), (side - 2, side - 2)
    walls[:, [0, -1], :] = walls[:, :, [0, -1]] = True
    assert (candycorn.solve(walls, start, goal)[:, 2] == numba_lengths(walls)).all()
    assert (candycorn.distances(walls, goal) == numba_fields(walls)).all()
    compare(
        "three counts, against its shortest",
        lambda threads: candycorn.solve(walls, start, goal, threads=threads),
        lambda: numba_lengths(walls),
    )
    compare(
        "distance fields",
        lambda threads: candycorn.distances(walls, goal, threads=threads),
        lambda: numba_fields(walls),
    )
    ours = seconds(lambda: candycorn.distances(walls, goal, threads=1))
    print(f"  {'the same':34} {seconds(lambda: tcod_fields(walls), 2) / ours:.1f}x tcod")
    if not loops:
        compare(
            "generating",
            lambda threads: candycorn.generate(**recipe, seed=1, threads=threads),
            lambda: numba_generate(count, side),
        )


def dataset(side: int) -> None:
    print(f"10,000 of {side}x{side} on one thread, against solve and filling the output")
    batch = candycorn.generate(width=side, height=side, count=10_000, loops=0.05, seed=1)
    routes = candycorn.shortest_routes(batch)
    steps = [np.diff(route[route[:, 0] >= 0], axis=0) @ (2, 1) for route in routes]
    letters = ["".join("NW ES"[step + 2] for step in own) for own in steps]
    assert set(candycorn.score(batch, letters)["verdict"]) == {"optimal"}
    solving = seconds(lambda: candycorn.solve(batch, threads=1))
    jobs: dict[str, Callable[[], Array]] = {
        "pictures": lambda: batch.to_image(threads=1),
        "pictures with routes": lambda: batch.to_image("shortest", threads=1),
        "the same at a scale of 4": lambda: batch.to_image("shortest", scale=4, threads=1),
        "scores of letters": lambda: candycorn.score(batch, letters, threads=1)["verdict"],
        "scores of positions": lambda: candycorn.score(batch, routes, threads=1)["verdict"],
    }
    for what, job in jobs.items():
        filling = seconds(partial(np.ones_like, job()))
        print(f"  {what:34} {(seconds(job) - filling) / solving:.1f}x solve")


def extra_memory(dtype: str) -> None:
    """Prints what a call adds to the peak of a process of its own, beyond its result."""
    walls = np.zeros((100_000, 39, 39), dtype)
    walls[:, ::2, ::2] = 1
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    result = candycorn.distances(walls, (1, 1))
    added = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) * 1024
    print(f"100,000 fields from {dtype}: the result and {(added - result.nbytes) / 1e6:.1f} MB")


if __name__ == "__main__":
    if sys.argv[1:]:
        extra_memory(sys.argv[1])
    else:
        for kind in ("bool", "float32"):
            subprocess.run([sys.executable, __file__, kind], check=True)
        section(10_000, 39, 0.0)
        section(10_000, 39, 0.1)
        section(1, 2001, 0.0)
        dataset(11)
        dataset(39)

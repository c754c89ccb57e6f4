"""Cheapest routes beside pyastar2d, tcod and dijkstra3d, on costs of 1 to 9.

Run it with a release build: ``pip install . pyastar2d tcod dijkstra3d``. Each library is given the
array in the type that it asks for, and every time is the best of several runs.
"""

import resource
import timeit
from collections.abc import Callable
from typing import Any

import candycorn
import dijkstra3d
import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray

SIDE = 1000
START, GOAL = (0, 0), (SIDE - 1, SIDE - 1)


def seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=7))


def by_tcod(costs: NDArray[Any], diagonal: bool) -> object:
    graph = tcod.path.SimpleGraph(cost=costs, cardinal=70, diagonal=99 if diagonal else 0)
    finder = tcod.path.Pathfinder(graph)
    finder.add_root(START)
    return finder.path_to(GOAL)


def memory() -> None:
    costs = np.random.default_rng(1).integers(1, 10, (4000, 4000), np.uint8)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    candycorn.route(costs, START, (3999, 3999), diagonal=True)
    added = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) * 1024
    print(f"A search of 4000x4000 takes {added / costs.size:.1f} bytes a square")


def compare(diagonal: bool) -> None:
    costs = np.random.default_rng(1).integers(1, 10, (SIDE, SIDE))
    singles, small = costs.astype(np.float32), costs.astype(np.uint8)
    if not diagonal:
        theirs = pyastar2d.astar_path(singles, START, GOAL)
        assert costs[tuple(theirs[1:].T)].sum() == candycorn.route(singles, START, GOAL).cost
    ours = seconds(lambda: candycorn.route(singles, START, GOAL, diagonal=diagonal))
    print(f"{SIDE}x{SIDE}, corner to corner, {8 if diagonal else 4} moves: {ours:.4f} s")
    rivals: dict[str, Callable[[], object]] = {
        "pyastar2d": lambda: pyastar2d.astar_path(singles, START, GOAL, allow_diagonal=diagonal),
        "tcod": lambda: by_tcod(small, diagonal),
        "dijkstra3d": lambda: dijkstra3d.dijkstra(small, START, GOAL, connectivity=4 << diagonal),
    }
    for name, rival in rivals.items():
        print(f"  {seconds(rival) / ours:.1f}x {name}")


if __name__ == "__main__":
    memory()
    compare(diagonal=False)
    compare(diagonal=True)

"""Solve, measure, draw and generate mazes, one at a time or as NumPy batches.

Arrays are ``[row, col]``, and true or non-zero is wall.

>>> batch = candycorn.generate(width=39, height=39, count=1000, seed=1)
>>> candycorn.solve(batch).shape
(1000, 3)
>>> candycorn.parse("#####\\nS...E\\n##.##\\n#####").solve()
Counts(left=5, right=7, shortest=5)
"""

from . import _native
from ._batch import Batch
from ._errors import MazeError, MazeWarning
from ._functions import (
    best_moves,
    distances,
    keys,
    measures,
    next_moves,
    rank,
    score,
    shortest_routes,
    solve,
)
from ._generate import generate
from ._maze import Improvement, Maze
from ._reading import parse, parse_all, read, read_all
from ._results import Change, Counts, Outcome, Route
from ._routing import cost_fields, route, route_costs

__all__ = [
    "Batch",
    "Change",
    "Counts",
    "Improvement",
    "Maze",
    "MazeError",
    "MazeWarning",
    "Outcome",
    "Route",
    "best_moves",
    "cost_fields",
    "distances",
    "generate",
    "keys",
    "measures",
    "next_moves",
    "parse",
    "parse_all",
    "rank",
    "read",
    "read_all",
    "route",
    "route_costs",
    "score",
    "shortest_routes",
    "solve",
]

__version__: str = _native.version()

# Pickles and tracebacks then name the public place, and the private modules are free to move.
for _name in __all__:
    globals()[_name].__module__ = __name__

"""One maze."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from . import _files as files
from . import _native
from ._arguments import (
    End,
    Ends,
    FilePath,
    MaskLike,
    NativeEnd,
    Side,
    TextFormat,
    Tiling,
    Unit,
    Walk,
)
from ._errors import MazeError, warn
from ._results import Change, Counts, Outcome, Route
from ._units import in_unit, unit_of

#: The layout of a pickle's state. Every earlier one must still load.
PICKLE_VERSION = 1
CONTEST: tuple[Walk, ...] = ("left", "right", "shortest")
#: A notebook gets a PNG of a maze with more squares, whose SVG would be megabytes.
MOST_SVG_SQUARES = 40_000


@dataclass(frozen=True)
class Drawing:
    """What the native module is asked to draw."""

    routes: tuple[Walk, ...] = CONTEST
    overlay: bool = False
    on_picture: bool = False
    animate: bool = False
    title: str | None = None
    mono: bool = False
    grid: bool = False
    spacing: float | None = None
    width: int | None = None
    line_width: float | None = None
    route: list[tuple[int, int]] | None = None


class Maze:
    """Walls, a start and one or more exits. It cannot be changed, so it can be hashed.

    ``walls`` is a 2-D array in which true or non-zero is wall. With ``unit="cells"``, the walls are
    thin: the array has 2h+1 by 2w+1 squares, and positions and counts are in its h by w cells. A
    cell with a gap in the outer wall is entered by it, and ``(row, col, side)`` makes such a door.

    >>> maze = candycorn.Maze([[1, 1, 1], [0, 0, 0], [1, 0, 1]], start=(1, 0), exits=[(1, 2)])
    >>> maze.solve()
    Counts(left=3, right=5, shortest=3)
    """

    __slots__ = ("_maze", "_source")
    _maze: _native.Maze
    #: The file that it was read from, which it must not be saved over.
    _source: Path | None

    def __init__(
        self,
        walls: ArrayLike,
        start: End,
        exits: Ends,
        *,
        unit: Unit | None = None,
        facing: Side | None = None,
    ) -> None:
        given = _plane("walls", walls)
        squares = arguments.wall_bytes(given[np.newaxis], None)[0]
        its_unit = unit or unit_of(start, exits)
        with arguments.hint_at_walls(given, its_unit):
            self._maze = _native.Maze.from_walls(squares, its_unit, *_ends(start, exits), facing)
        self._source = None

    @classmethod
    def _of(cls, native: _native.Maze, source: Path | None = None) -> Maze:
        maze = cls.__new__(cls)
        maze._maze, maze._source = native, source
        return maze

    @classmethod
    def from_wall_bits(
        cls, bits: ArrayLike, start: End, exits: Ends, *, facing: Side | None = None
    ) -> Maze:
        """Thin walls, from the sum of each cell's: north 1, east 2, south 4 and west 8.

        >>> candycorn.Maze.from_wall_bits([[13, 5, 7]], (0, 0), (0, 2)).solve().shortest
        3
        """
        cells = _plane("bits", bits)
        if not np.isin(cells, np.arange(16)).all():
            raise MazeError("bits must hold whole numbers from 0 to 15")
        cells = np.ascontiguousarray(cells.real, np.uint8)
        return cls._of(_native.Maze.from_wall_bits(cells, *_ends(start, exits), facing))

    @classmethod
    def from_connections(
        cls, connections: ArrayLike, start: End, exits: Ends, *, facing: Side | None = None
    ) -> Maze:
        """Thin walls, from (2, rows, cols) that is true where open: downward, then to the right.

        >>> down, right = [[0, 1], [0, 0]], [[1, 0], [1, 0]]
        >>> candycorn.Maze.from_connections([down, right], (0, 0), (1, 0)).solve().shortest
        4
        """
        array = arguments.numeric("connections", connections)
        if array.ndim != 3 or len(array) != 2:
            raise MazeError(f"connections must have the shape (2, rows, cols), not {array.shape}")
        down, right = arguments.wall_bytes(array, None) == 0
        walls = np.ones((2 * array.shape[1] + 1, 2 * array.shape[2] + 1), np.bool_)
        walls[1::2, 1::2] = False
        walls[2:-1:2, 1::2], walls[1::2, 2:-1:2] = down[:-1], right[:, :-1]
        return cls(walls, start, exits, unit="cells", facing=facing)

    @property
    def name(self) -> str | None:
        """The title above it in its file.

        >>> candycorn.read("samples/north-field.txt").name
        'North field'
        """
        return self._maze.name()

    @property
    def unit(self) -> Unit:
        """What its positions and counts are in. A traced picture has ``"pixels"``.

        >>> candycorn.read("samples/north-field.txt").unit
        'cells'
        """
        return cast(Unit, self._maze.unit())

    @property
    def tiling(self) -> Tiling:
        """The shape of its cells. Unless that is square, it can only be counted, saved and drawn.

        >>> candycorn.generate(tiling="hex", width=4, height=3)[0].tiling
        'hex'
        """
        return cast(Tiling, self._maze.tiling())

    @property
    def shape(self) -> tuple[int, int]:
        """Its rows and columns, in its unit.

        >>> candycorn.read("samples/north-field.txt").shape
        (3, 6)
        """
        return self._maze.shapes()[0]

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A new array that is true for wall. Thin walls take 2h+1 by 2w+1 squares.

        >>> candycorn.parse("3 1 S#E").walls
        array([[False,  True, False]])
        """
        walls = np.empty(self._maze.shapes()[1], np.bool_)
        self._maze.write_walls(walls.view(np.uint8))
        return walls

    @property
    def outside(self) -> NDArray[np.bool_]:
        """A new array that is true for each position beyond the outline of a shaped maze.

        >>> bool(candycorn.parse("3 1 S#E").outside.any())
        False
        """
        outside = np.empty(self.shape, np.bool_)
        self._maze.write_outside(outside)
        return outside

    @property
    def start(self) -> tuple[int, int]:
        """Its (row, col). For a door in a thin wall, this is the cell behind it.

        >>> candycorn.read("samples/north-field.txt").start
        (0, 4)
        """
        return in_unit(self._maze.positions()[0], self.unit)

    @property
    def exits(self) -> list[tuple[int, int]]:
        """Their (row, col), in reading order.

        >>> candycorn.read("samples/north-field.txt").exits
        [(2, 0)]
        """
        return [in_unit(it, self.unit) for it in self._maze.positions()[1:]]

    @property
    def ends(self) -> tuple[NativeEnd, list[NativeEnd]]:
        """The start and the exits as (row, col, side), where the side is a door's or ``None``.

        >>> candycorn.read("samples/north-field.txt").ends
        ((0, 4, 'north'), [(2, 0, 'south')])
        """
        start, exits = self._maze.ends()
        return in_unit(start, self.unit), [in_unit(it, self.unit) for it in exits]

    @property
    def heading(self) -> Side:
        """The way that the wall followers face at the start.

        >>> candycorn.parse("3 1 S.E", facing="east").heading
        'east'
        """
        return cast(Side, self._maze.heading())

    def solve(self) -> Counts:
        """How far one walks with the left hand on the wall, with the right, and at the least.

        >>> candycorn.read("samples/north-field.txt").solve()
        Counts(left=13, right=9, shortest=9)
        """
        return Counts(*self._maze.solve())

    def route(self, walk: Walk = "shortest") -> NDArray[np.int32]:
        """The positions that a walk visits, as (n, 2).

        A walker who never arrives stops after one round, and then the shortest route is empty.

        >>> candycorn.parse("2 2 S. #E").route("left").tolist()
        [[0, 0], [0, 1], [1, 1]]
        """
        return self._maze.route(walk).reshape(-1, 2)

    def waypoints(self) -> NDArray[np.int32]:
        """The shortest route's corners, as (n, 2) pixels of the picture that it was read from.

        >>> candycorn.read("samples/north-field.txt").save("field.png")
        >>> candycorn.read("field.png").waypoints().shape
        (8, 2)
        """
        corners = self._maze.waypoints()
        if corners is None:
            raise MazeError("only a maze from a picture has waypoints; see route()")
        return np.array(corners, np.int32).reshape(-1, 2)

    def distances(self) -> NDArray[np.int32]:
        """Each position's moves to the nearest exit, with -1 for walls and the unreachable.

        >>> candycorn.parse("2 2 S. #E").distances().tolist()
        [[2, 1], [-1, 0]]
        """
        field = np.empty(self.shape, np.int32)
        self._maze.write_distances(field.view(np.uint32))
        return field

    def next_moves(self) -> NDArray[np.int8]:
        """The best move from each position: 0 north, 1 east, 2 south, 3 west, or -1 for none.

        >>> candycorn.parse("2 2 S. #E").next_moves().tolist()
        [[1, 2], [-1, -1]]
        """
        moves = np.empty(self.shape, np.int8)
        self._maze.write_next_moves(moves.view(np.uint8))
        return moves

    def best_moves(self) -> NDArray[np.bool_]:
        """(rows, cols, 4): whether north, east, south and west each begin a shortest route.

        >>> candycorn.parse("2 2 S. .E").best_moves()[0, 0].tolist()
        [False, True, True, False]
        """
        moves = np.empty((*self.shape, 4), np.bool_)
        self._maze.write_best_moves(moves.view(np.uint8))
        return moves

    def measures(self) -> dict[str, int | None]:
        """Every measure that the command line ranks by, with ``None`` for never.

        >>> candycorn.read("samples/north-field.txt").measures()["hand"]
        9
        """
        return dict(json.loads(self._maze.measures()))

    def key(self, *, symmetric: bool = False, doors: bool = True) -> int:
        """A 64-bit hash of the walls and the ends, the same on every machine and in every release.

        With ``symmetric``, a maze that is turned or mirrored has the same key. Without ``doors``,
        so has one with the same interior and other ends.

        >>> a, b = candycorn.parse("4 1 S.E#"), candycorn.parse("4 1 #E.S")
        >>> a.key() == b.key(), a.key(symmetric=True) == b.key(symmetric=True)
        (False, True)
        """
        return self._maze.key(symmetric, doors)

    def simulate(
        self,
        visitors: int = 1000,
        *,
        seed: int = 1,
        patience: int | None = None,
        threads: int | None = None,
    ) -> dict[str, Outcome]:
        """Sends explorers and wanderers through it, and lists them after the four fixed walks.

        With ``patience``, a visitor gives up after so many moves and is left out of the mean.
        Without it, a mean is everyone's, or is ``None`` if the walks are too long to finish.

        >>> list(candycorn.parse("3 1 S.E").simulate())
        ['left', 'right', 'shortest', 'seeker', 'explorer', 'wanderer']
        """
        crowd = {
            "visitors": arguments.whole("visitors", visitors, 1),
            "seed": arguments.whole("seed", seed),
            "patience": _optional("patience", patience),
            "threads": arguments.thread_count(threads),
        }
        outcomes, visits, warnings = self._maze.simulate(crowd)
        warn((f"{warning}; see patience=" for warning in warnings), depth=1)
        heat = {visitor: array.reshape(self.shape) for visitor, array in visits}
        rows = json.loads(outcomes)
        return {row["visitor"]: Outcome(**row, heat=heat.get(row["visitor"])) for row in rows}

    def improve(
        self,
        by: str = "lost",
        *,
        changes: int | None = None,
        keep: MaskLike | None = None,
        min_shortest: int | None = None,
        seed: int = 1,
        effort: int | None = None,
        threads: int | None = None,
    ) -> Improvement:
        """Searches for a layout with more of the measure ``by``, as ``candycorn improve`` does.

        ``keep`` is a file with red or ``o`` marks, or an array that is true where the walls are to
        stay. ``effort`` is the number of tries, by default 200,000.

        >>> draft = candycorn.generate(width=8, height=8, unit="cells", seed=1)[0]
        >>> better = draft.improve(changes=4, effort=2000)
        >>> better.maze.measures()["lost"] > draft.measures()["lost"]
        True
        """
        brief = {
            "by": by,
            "changes": _optional("changes", changes),
            "min_shortest": _optional("min_shortest", min_shortest),
            "seed": arguments.whole("seed", seed),
            "effort": _optional("effort", effort),
            "threads": arguments.thread_count(threads),
        }
        kept = None if keep is None else arguments.mask_file("keep", keep, "o")
        maze, text = self._maze.improve(brief, arguments.mask(kept))
        report = json.loads(text)
        walls = [Change(**it | {"position": tuple(it["position"])}) for it in report["changes"]]
        return Improvement(maze=self._of(maze, self._source), **report | {"changes": walls})

    def to_text(self, format: TextFormat | None = None) -> str:
        """The maze as text that reads back: by default a grid for squares, and line art for cells.

        >>> candycorn.parse("3 2 S.E ###").to_text()
        'S.E\\n###\\n'
        """
        return self._maze.text(format)

    def to_image(self, routes: Walk | Iterable[Walk] = (), *, scale: int = 1) -> NDArray[np.uint8]:
        """An RGB array with ``scale`` by ``scale`` pixels for each square of ``walls``.

        Walls are black, floor is white, the start green and the exits red. Each of the ``routes``
        fills its squares, over those before it, and changes nothing else.

        >>> maze = candycorn.parse("3 1 S.E")
        >>> maze.to_image().shape, maze.to_image(["shortest"])[0, 1].tolist()
        ((1, 3, 3), [90, 15, 80])
        """
        image = arguments.empty(arguments.image_shape(self._maze.shapes()[1], scale), np.uint8)
        self._maze.write_image(arguments.walks(routes), scale, image)
        return image

    def save(
        self,
        path: files.Target,
        *,
        format: str | None = None,
        routes: Walk | Iterable[Walk] | None = None,
        route: Route | ArrayLike | None = None,
        overlay: bool = False,
        on_picture: bool = False,
        animate: bool = False,
        title: str | None = None,
        mono: bool = False,
        grid: bool = False,
        spacing: float | None = None,
        width: int | None = None,
        line_width: float | None = None,
    ) -> None:
        """Writes the maze or a drawing of it, by the ending of ``path`` or in ``format``.

        ``.txt``, ``.in``, ``.json``, ``.npy`` and ``.maz`` hold the maze. ``.svg``, ``.pdf`` and
        ``.gif`` show its three routes unless you give others. A ``.png`` has none unless you ask,
        and then reads back. ``route`` is one of your own to draw, as positions or from
        ``candycorn.route``. The other arguments are the options of ``candycorn show``, with widths
        in pixels.

        ``path`` may be an open file. A named one is written whole or not at all, and the one that
        the maze was read from is never replaced.

        >>> maze = candycorn.read("samples/north-field.txt")
        >>> maze.save("routes.svg", routes=["left", "seeker"], overlay=True)
        >>> maze.save("maze.png")
        >>> candycorn.read("maze.png") == maze
        True
        """
        name = files.name_of(path)
        if name is None and format is None:
            raise MazeError("this file has no name to go by; give format=, such as 'png' or 'grid'")
        if isinstance(path, str | os.PathLike) and _is_same_file(path, self._source):
            raise MazeError(f"the maze was read from {name}; save it under another name")
        walks = None if routes is None else tuple(arguments.walks(routes))
        width = None if width is None else arguments.whole("width", width, 1, arguments.FAR)
        drawing = Drawing(
            walks or (), overlay, on_picture, animate, title, mono, grid, spacing, width, line_width
        )
        if route is not None:
            positions = route.positions if isinstance(route, Route) else route
            ends = [arguments.end("a position", it)[:2] for it in arguments.several(positions)]
            drawing, walks = replace(drawing, route=ends), drawing.routes
        medium = (format or Path(name or "").suffix).lower().removeprefix(".")
        if medium not in ("svg", "png", "pdf", "gif"):
            if drawing != Drawing(routes=()):
                raise MazeError(f"{medium} holds only the maze; draw it as svg, png, pdf or gif")
            data, notes = self._maze.encode(format and medium, name or Path())
        elif animate and medium not in ("svg", "gif"):
            raise MazeError("animate= saves a GIF or an SVG; end the name in .gif or .svg")
        else:
            if walks is None and (medium != "png" or on_picture or self.unit == "pixels"):
                drawing = replace(drawing, routes=CONTEST)
            data, notes = self._maze.draw(medium, drawing)
        warn(notes, depth=1)
        files.write(path, data)

    def __eq__(self, other: object) -> bool:
        return self._maze.equals(other._maze) if isinstance(other, Maze) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._maze.digest())

    def __repr__(self) -> str:
        (rows, cols), exits = self.shape, self.exits
        to = exits[0] if len(exits) == 1 else f"{len(exits)} exits"
        unit = self.unit if self.tiling == "square" else f"{self.tiling} cells"
        return f"<Maze of {rows} rows by {cols} columns of {unit}, {self.start} to {to}>"

    def __str__(self) -> str:
        with contextlib.suppress(MazeError):
            return self._maze.show(200, 130).rstrip("\n")
        return repr(self)

    def _is_small(self) -> bool:
        rows, cols = self._maze.shapes()[1]
        return rows * cols <= MOST_SVG_SQUARES

    def _repr_svg_(self) -> str | None:
        return self._maze.draw("svg", Drawing())[0].decode() if self._is_small() else None

    def _repr_png_(self) -> bytes | None:
        with contextlib.suppress(MazeError):
            return None if self._is_small() else self._maze.draw("png", Drawing(overlay=True))[0]
        return None

    def __getstate__(self) -> dict[str, Any]:
        if self.tiling != "square":
            return {"version": PICKLE_VERSION, "graph": self.to_text()}
        maze, picture = self._maze.to_json(), self._maze.picture()
        return {"version": PICKLE_VERSION, "maze": maze, "name": self.name, "picture": picture}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state.get("version") != PICKLE_VERSION:
            raise MazeError("this maze was pickled by a later candycorn; upgrade to load it")
        if "graph" in state:
            self._maze = _native.Maze.from_graph(state["graph"])
        else:
            self._maze = _native.Maze.restore(state["maze"], state["name"], state["picture"])
        self._source = None


@dataclass(frozen=True)
class Improvement:
    """The best layout that was found, its measures beside the draft's, and the walls to change.

    ``ceiling`` is what no layout can pass in the measure ``by``, where that is proven.

    >>> draft = candycorn.generate(width=5, height=5, unit="cells", start=(0, 0), exits=(4, 4))[0]
    >>> best = draft.improve(min_shortest=1)
    >>> best.after["lost"], best.ceiling
    (16, 16)
    """

    maze: Maze
    by: str
    before: dict[str, int | None]
    after: dict[str, int | None]
    ceiling: int | None
    tries: int
    changes: list[Change]


def _is_same_file(path: FilePath, source: Path | None) -> bool:
    with contextlib.suppress(OSError):
        return source is not None and source.samefile(path)
    return False


def _plane(name: str, value: ArrayLike) -> NDArray[Any]:
    array = arguments.numeric(name, value)
    if array.ndim != 2:
        hint = "for a batch, use candycorn.solve() and its like"
        raise MazeError(f"{name} must have the shape (rows, cols), not {array.shape}; {hint}")
    return array


def _ends(start: End, exits: Ends) -> tuple[NativeEnd, list[NativeEnd]]:
    others = [arguments.end("an exit", end) for end in arguments.several(exits)]
    return arguments.end("start", start), others


def _optional(name: str, value: int | None) -> int | None:
    return None if value is None else arguments.whole(name, value)

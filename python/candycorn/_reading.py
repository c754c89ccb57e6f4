"""Mazes from files, text and bytes, in any format that the command line reads."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _arguments as arguments
from . import _native
from ._arguments import End, Ends, FilePath, NativeEnd, Side
from ._errors import MazeError, warn
from ._maze import Maze


@dataclass(frozen=True)
class Reading:
    """What the user has said about a file."""

    format: str | None
    start: NativeEnd | str | None
    exits: list[NativeEnd | str]
    facing: str | None
    wall: str | None
    floor: str | None

    @classmethod
    def of(cls, format: str | None, start: Any, exits: Any, *others: str | None) -> Reading:
        def spot(name: str, value: Any) -> NativeEnd | str:
            return value if isinstance(value, str) else arguments.end(name, value)

        ends = [] if exits is None else [spot("an exit", end) for end in arguments.several(exits)]
        return cls(format, None if start is None else spot("start", start), ends, *others)


def read(
    path: FilePath,
    *,
    format: str | None = None,
    start: End | str | None = None,
    exits: Ends | str | None = None,
    facing: Side | None = None,
    wall: str | None = None,
    floor: str | None = None,
) -> Maze:
    """The one maze in a file: a picture, a grid, line art, a spreadsheet, an array and more.

    The content decides the ``format``. ``start`` and ``exits`` replace the file's marks, with
    positions, with symbols such as ``"@"``, or with a picture's pixels such as ``"113,54px"``.
    ``wall`` and ``floor`` name a grid's characters, or a picture's colours.
    Whatever had to be guessed is a ``MazeWarning``.

    >>> candycorn.read("samples/north-field.txt", start=(0, 0), exits=(2, 0)).solve().shortest
    3
    """
    options = Reading.of(format, start, exits, facing, wall, floor)
    return _only(_open(path, options), "read_all", Path(path).resolve())


def read_all(
    path: FilePath,
    *,
    format: str | None = None,
    start: End | str | None = None,
    exits: Ends | str | None = None,
    facing: Side | None = None,
    wall: str | None = None,
    floor: str | None = None,
) -> Iterator[Maze]:
    """Streams the mazes of a file, holding one at a time. The arguments are those of ``read``.

    >>> [maze.solve().left for maze in candycorn.read_all("samples/contest.in")]
    [37, 17]
    """
    options = Reading.of(format, start, exits, facing, wall, floor)
    return _all(_open(path, options), Path(path).resolve())


def parse(
    data: str | bytes | bytearray | memoryview,
    *,
    format: str | None = None,
    start: End | str | None = None,
    exits: Ends | str | None = None,
    facing: Side | None = None,
    wall: str | None = None,
    floor: str | None = None,
) -> Maze:
    """``read`` for text, a file's bytes or a PIL image. It opens no file.

    >>> candycorn.parse("XXXX\\nXa.b\\nXXXX", start="a", exits="b").solve().shortest
    3
    """
    options = Reading.of(format, start, exits, facing, wall, floor)
    return _only(_parse(data, options), "parse_all")


def parse_all(
    data: str | bytes | bytearray | memoryview,
    *,
    format: str | None = None,
    start: End | str | None = None,
    exits: Ends | str | None = None,
    facing: Side | None = None,
    wall: str | None = None,
    floor: str | None = None,
) -> Iterator[Maze]:
    """``read_all`` for text, or for a file's bytes.

    >>> [maze.shape for maze in candycorn.parse_all("2  2 1 SE  3 1 S.E")]
    [(1, 2), (1, 3)]
    """
    return _all(_parse(data, Reading.of(format, start, exits, facing, wall, floor)))


def _open(path: FilePath, options: Reading) -> _native.Reader:
    is_text = isinstance(path, str) and "\n" in path and not os.path.exists(path)
    if is_text or isinstance(path, bytes):
        raise MazeError("this looks like a maze and not a path; use candycorn.parse()")
    return _native.Reader.open(Path(path), options)


def _parse(data: str | bytes | bytearray | memoryview, options: Reading) -> _native.Reader:
    data = arguments.image_file(data) if arguments.is_image(data) else data
    if isinstance(data, str):
        return _native.Reader.parse(data.encode(errors="replace"), options)
    return _native.Reader.parse(bytes(memoryview(data)), options)


def _all(reader: _native.Reader, source: Path | None = None) -> Iterator[Maze]:
    for index, (maze, warnings) in enumerate(iter(reader.read, None)):
        warn((f"maze {index}: {warning}" for warning in warnings), depth=1)
        yield Maze._of(maze, source)


def _only(reader: _native.Reader, for_all: str, source: Path | None = None) -> Maze:
    first = reader.read()
    if first is None:
        raise MazeError("there is no maze in the input")
    if reader.read() is not None:
        raise MazeError(f"the input holds more than one maze; use candycorn.{for_all}()")
    warn(first[1], depth=2)
    return Maze._of(first[0], source)

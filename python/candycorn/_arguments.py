"""Checking what the user hands us, and putting it in the forms that the native module takes."""

import contextlib
import io
import operator
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._errors import MazeError

Unit: TypeAlias = Literal["squares", "cells", "pixels"]
Side: TypeAlias = Literal["north", "east", "south", "west"]
Walk: TypeAlias = Literal["left", "right", "shortest", "seeker"]
TextFormat: TypeAlias = Literal["grid", "lines", "judge", "graph"]
Tiling: TypeAlias = Literal["square", "hex", "triangle", "round"]
FilePath: TypeAlias = str | os.PathLike[str]
#: (row, col), or (row, col, side) for a door in a thin outer wall.
End: TypeAlias = Sequence[int | str] | NDArray[np.integer[Any]]
Ends: TypeAlias = End | Iterable[End]
NativeEnd: TypeAlias = tuple[int, int, str | None]
#: A file's path or its bytes, a PIL image, or an array.
MaskLike: TypeAlias = FilePath | bytes | ArrayLike

MOST = 2**64 - 1
#: No maze is wider, so a larger coordinate is as far outside as this one.
FAR = 2**31 - 1


def whole(name: str, value: int, least: int = 0, most: int = MOST) -> int:
    """``value`` as an int, if it is one in this range."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name}= must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise MazeError(f"{name}= must be from {least} to {most}, not {number}")
    return number


def thread_count(threads: int | None) -> int:
    """The most threads to use. The native module takes no more than there are cores."""
    return FAR if threads is None else whole("threads", threads, 1, FAR)


def walks(routes: Walk | Iterable[Walk]) -> list[Walk]:
    """The walks in ``routes``, which may be a single one."""
    return [routes] if isinstance(routes, str) else list(routes)


def image_shape(squares: tuple[int, ...], scale: int) -> tuple[int, ...]:
    """The shape of a picture of so many rows and columns of squares."""
    return *(side * whole("scale", scale, 1, FAR) for side in squares), 3


def empty(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """An array for results."""
    try:
        return np.empty(shape, dtype)
    except ValueError:
        raise MemoryError(f"an array of {shape} does not fit in memory; see chunks=") from None


def is_lazy(value: object) -> bool:
    """Whether it is a Dask array."""
    return _is_instance(value, "dask.array", "Array")


def is_image(value: object) -> bool:
    """Whether it is a PIL image."""
    return _is_instance(value, "PIL.Image", "Image")


def _is_instance(value: object, module: str, name: str) -> bool:
    """Nothing can be of a class unless the user has imported its module."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def image_file(image: Any) -> bytes:
    """A PIL image as a PNG."""
    file = io.BytesIO()
    (image if image.mode.startswith("I;16") else image.convert("RGBA")).save(file, "PNG")
    return file.getvalue()


def _checked(name: str, value: Any) -> Any:
    """Refuses, at any depth of a list, what NumPy would take for something that it is not."""
    if isinstance(value, list | tuple) and value and not np.isscalar(value[0]):
        return [_checked(name, item) for item in value]
    value = value.compute() if is_lazy(value) else value
    if np.ma.is_masked(value):
        raise MazeError(f"{name} has masked values; give them one with .filled()")
    if is_image(value):
        hint = "read it with candycorn.parse(), or compare it first, as in np.asarray(image) < 128"
        raise MazeError(f"{name} is a picture, whose white would be taken for wall; {hint}")
    return value


def numeric(name: str, value: ArrayLike) -> NDArray[Any]:
    """``value`` as an array of numbers, not copied if it is one."""
    value = _checked(name, value)
    try:
        array = np.asarray(value)
    except ValueError:
        raise MazeError(f"{name} is ragged; pad its rows, or its mazes, to one size") from None
    if array.dtype.kind not in "biufc":
        hint = "read text with candycorn.parse(), or compare it first, as in grid == '#'"
        raise MazeError(f"{name} must hold numbers or booleans, not {array.dtype}; {hint}")
    return array


def is_bytes(walls: NDArray[Any]) -> bool:
    """Whether the native module can read the array without a copy."""
    return walls.dtype.itemsize == 1 and bool(walls.flags.c_contiguous)


def wall_bytes(walls: NDArray[Any], first: int | None) -> NDArray[np.uint8]:
    """A contiguous byte for each square of (N, H, W). ``first`` is the index of its first maze."""
    if is_bytes(walls):
        return walls.view(np.uint8)
    if walls.dtype.kind in "fc" and (missing := np.isnan(walls)).any():
        index, row, col = map(int, np.unravel_index(missing.argmax(), walls.shape))
        text = f"walls is NaN at ({row}, {col}); put 1 for wall or 0 for floor in its place"
        if first is None:
            raise MazeError(text)
        raise MazeError(f"maze {first + index}: {text}", first + index)
    marked: NDArray[np.bool_] = np.not_equal(walls, 0, order="C")
    return marked.view(np.uint8)


@contextlib.contextmanager
def hint_at_walls(walls: NDArray[Any], unit: str) -> Iterator[None]:
    """Where an end turns out to be a wall, says so if the walls look more like costs or cells."""
    try:
        yield
    except MazeError as error:
        if "is a wall" not in str(error):
            raise
        if walls.size == 0:
            hint = "these are costs, in which 0 is wall, so for an array of walls give walls == 0"
        elif len(np.unique(walls.flat[:100_000])) > 2:
            hint = "every number but 0 is wall here, so if they are costs, use candycorn.route()"
        elif unit == "squares" and min(walls.shape[-2:]) > 3 and walls[..., ::2, ::2].all():
            hint = 'if the walls are thin and the ends count cells, give unit="cells"'
        else:
            raise
        raise MazeError(f"{error}; {hint}", error.index) from None


def coordinates(name: str, positions: NDArray[Any], first: int | None) -> NDArray[np.int64]:
    """Contiguous int64, from positions whose first axis is the mazes."""
    if positions.dtype.kind in "bc":
        raise MazeError(f"{name} must hold (row, col) as whole numbers, not {positions.dtype}")
    if positions.dtype.kind == "f" and (odd := positions != np.floor(positions)).any():
        index = int(np.unravel_index(odd.argmax(), odd.shape)[0])
        text = f"{name} has {positions[odd][0]}, but a position is two whole numbers"
        if first is None:
            raise MazeError(text)
        raise MazeError(f"maze {first + index}: {text}", first + index)
    if positions.dtype.kind == "f" or positions.dtype == np.uint64:
        positions = np.clip(positions.astype(np.float64), -FAR, FAR)
    return np.require(positions, np.int64, ["C", "A"])


def paired(name: str, value: Any) -> Any:
    """Positions as pairs, where they are a tuple of rows and columns such as ``np.where`` gives."""
    axes = value if isinstance(value, tuple) and len(value) in (2, 3) else [None]
    if not all(isinstance(axis, np.ndarray) and axis.ndim == 1 for axis in axes):
        return value
    if len(value) == 2 and len(value[0]) == len(value[1]) != 2:
        return np.stack(value, axis=1)
    raise MazeError(
        f"{name} is a tuple of arrays, which may be positions or the axes from np.where; "
        "use np.argwhere, or a list of positions"
    )


def end(name: str, value: Any) -> NativeEnd:
    """One end, given as (row, col) or (row, col, side)."""
    value = paired(name, value.compute() if is_lazy(value) else value)
    value = value[0] if isinstance(value, np.ndarray) and value.shape == (1, 2) else value
    parts = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else []
    side = parts.pop() if len(parts) == 3 and isinstance(parts[2], str | None) else None
    if len(parts) != 2 or not all(np.ndim(part) == 0 for part in parts):
        raise MazeError(f"{name} must be (row, col), or (row, col, side) for a door, not {value!r}")
    row, col = coordinates(name, numeric(name, parts), None).tolist()
    return row, col, side


def several(value: Any) -> list[Any]:
    """The ends in ``value``, which may be a single one."""
    value = value.compute() if is_lazy(value) else value
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [value]
    items = list(paired("exits", value))
    is_one = bool(items) and not isinstance(items[0], str) and np.isscalar(items[0])
    return [items] if is_one else items


def mask_file(name: str, value: MaskLike, symbol: str) -> bytes:
    """The file of an outline or of marks. What is true in an array becomes ``symbol``."""
    if isinstance(value, bytes):
        return value
    if isinstance(value, str | os.PathLike):
        return Path(value).read_bytes()
    if is_image(value):
        return image_file(value)
    array = numeric(name, value)
    if array.ndim != 2:
        raise MazeError(f"{name} must be a path or a 2-D array, not of shape {array.shape}")
    rows = np.where(wall_bytes(array[np.newaxis], None)[0], symbol, ".")
    return "\n".join("".join(row) for row in rows).encode()


def outline(value: MaskLike) -> bytes | str:
    """The name of an outline that is built in, unless a file has that name, or else its file."""
    if isinstance(value, str) and not Path(value).is_file() and _native.Mask.named(value):
        return value
    return mask_file("shape", value, "#")


def mask(file: bytes | str | None) -> _native.Mask | None:
    """The mask in a file, or of this name, if there is one."""
    if isinstance(file, str):
        return _native.Mask.named(file)
    return None if file is None else _native.Mask(file)

"""Writing a file so that a failure loses nothing."""

import io
import os
import secrets
import shutil
from pathlib import Path
from typing import IO, Any, TypeAlias

from ._arguments import FilePath
from ._errors import MazeError

#: A path, or a file that is open for writing.
Target: TypeAlias = FilePath | IO[Any]


def name_of(target: Target) -> Path | None:
    """The path of a target, if it has one."""
    name = target if isinstance(target, str | os.PathLike) else getattr(target, "name", None)
    return Path(name) if isinstance(name, str | os.PathLike) else None


def write(target: Target, data: bytes) -> None:
    """Writes ``data`` to an open file, or puts it at a path whole or not at all."""
    if isinstance(target, io.TextIOBase):
        try:
            target.write(data.decode())
        except UnicodeDecodeError:
            raise MazeError("this format is no text; open the file with 'wb'") from None
    elif not isinstance(target, str | os.PathLike):
        target.write(data)
    elif os.path.exists(target) and not os.path.isfile(target):
        # A pipe or a device cannot be replaced.
        Path(target).write_bytes(data)
    else:
        try:
            _replace(Path(os.path.realpath(target)), data)
        except OSError as error:
            # The user knows the file by the name that they gave, and not by its temporary one.
            raise OSError(error.errno, error.strerror, os.fspath(target)) from None


def _replace(path: Path, data: bytes) -> None:
    is_replacing = path.exists()
    if is_replacing:
        # Renaming would get round a file that is read-only, so this asks first.
        os.close(os.open(path, os.O_WRONLY))
    new = path.with_name(f".candycorn-{secrets.token_hex(8)}")
    try:
        with new.open("xb") as file:
            if is_replacing:
                shutil.copymode(path, new)
            file.write(data)
            file.flush()
            if is_replacing:
                os.fsync(file.fileno())
        new.replace(path)
    finally:
        new.unlink(missing_ok=True)

"""The package's one exception and its one warning."""

import warnings
from collections.abc import Iterable


class MazeError(ValueError):
    """A maze, an array or an argument that cannot be used. The message says what to do.

    ``index`` is the maze's place in its batch or file, from 0, if the fault is in one maze.

    >>> try:
    ...     candycorn.solve(np.ones((2, 3, 3)), (0, 0), (1, 1))
    ... except candycorn.MazeError as error:
    ...     print(error.index, str(error).split(";")[0])
    0 maze 0: the start 0,0 is a wall
    """

    def __init__(self, message: str, index: int | None = None) -> None:
        super().__init__(message)
        self.index = index


class MazeWarning(UserWarning):
    """Something was inferred or left out, and is worth checking.

    >>> import warnings
    >>> warnings.simplefilter("error", candycorn.MazeWarning)  # to refuse every guess
    """


def warn(messages: Iterable[str], depth: int) -> None:
    """Warns from the user's line, which is ``depth`` calls above the caller."""
    for message in messages:
        warnings.warn(message, MazeWarning, stacklevel=depth + 2)

"""Saving a maze loses nothing."""

import errno
import io
import os
import resource
from pathlib import Path

import candycorn
import pytest
from candycorn import MazeError


@pytest.fixture
def maze():
    return candycorn.generate(width=41, height=41, seed=1)[0]


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(maze):
    Path("a.txt").write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(OSError) as caught:
            maze.save("a.txt")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (caught.value.errno, caught.value.filename) == (errno.EFBIG, "a.txt")
    assert Path("a.txt").read_text() == "old" and sorted(os.listdir()) == ["a.txt", "samples"]


def test_a_link_is_followed_and_the_permissions_are_kept(maze):
    Path("a.txt").touch(0o600)
    os.symlink("a.txt", "link.txt")
    maze.save("link.txt")
    assert candycorn.read("a.txt") == maze and Path("a.txt").stat().st_mode & 0o777 == 0o600


def test_the_file_that_a_maze_came_from_is_never_replaced():
    path = Path("samples/north-field.txt")
    text, maze = path.read_text(), candycorn.read(path)
    os.link(path, "other.txt")
    for kin in [maze, next(candycorn.read_all(path)), maze.improve(effort=10).maze]:
        for name in [path, "samples/../samples/north-field.txt", "other.txt"]:
            with pytest.raises(MazeError, match="read from"):
                kin.save(name)
    assert path.read_text() == text


def test_an_open_file_takes_what_a_path_does(maze):
    maze.save("a.png", routes="left")
    file, text = io.BytesIO(), io.StringIO()
    maze.save(file, format="PNG", routes="left")
    with open("b.png", "wb") as named:
        maze.save(named, routes="left")
    assert file.getvalue() == Path("a.png").read_bytes() == Path("b.png").read_bytes()
    maze.save(text, format="grid")
    assert text.getvalue() == maze.to_text()


@pytest.mark.parametrize(
    ("target", "options", "message"),
    [
        (io.BytesIO(), {}, "format="),
        (io.StringIO(), {"format": "png"}, "'wb'"),
        ("a.txt", {"routes": "left"}, "only the maze"),
        ("a.png", {"routes": "left", "format": "picture"}, "only the maze"),
    ],
)
def test_what_cannot_be_saved_is_refused(maze, target, options, message):
    with pytest.raises(MazeError, match=message):
        maze.save(target, **options)


def test_a_pixel_is_an_end_and_waypoints_are_pixels(maze):
    maze.save("a.png")
    corners = candycorn.read("a.png").waypoints()
    start, exit = (f"{row},{col}px" for row, col in corners[[-1, 0]])
    turned = candycorn.read("a.png", start=start, exits=exit)
    assert (turned.start, turned.exits) == (maze.exits[0], [maze.start])
    with pytest.raises(MazeError, match="from a picture"):
        maze.waypoints()

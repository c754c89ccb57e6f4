import copy
import pickle
from pathlib import Path

import candycorn
import numpy as np
import pytest
from candycorn import Maze, MazeError, MazeWarning


def assorted():
    ell = np.array([[1, 0], [1, 1]])
    yield candycorn.read("samples/north-field.txt", facing="west")
    yield from candycorn.read_all("samples/contest.in")
    yield candycorn.generate(width=8, height=8, unit="cells", goal="centre", seed=1)[0]
    yield candycorn.generate(width=8, height=8, unit="cells", shape=ell, seed=1)[0]


def test_a_maze_survives_pickling_whole():
    for maze in assorted():
        for back in (pickle.loads(pickle.dumps(maze)), copy.deepcopy(maze)):
            assert back == maze and hash(back) == hash(maze)
            assert (back.name, back.ends, back.heading) == (maze.name, maze.ends, maze.heading)
            assert (back.outside == maze.outside).all()
    assert len(set(assorted())) == 5


def test_a_traced_maze_keeps_its_picture():
    with pytest.warns(MazeWarning, match="traced"):
        maze = candycorn.read("samples/round.jpg")
    maze.save("a.png", routes="shortest")
    pickle.loads(pickle.dumps(maze)).save("b.png", routes="shortest")
    assert Path("a.png").read_bytes() == Path("b.png").read_bytes()


def test_pickles_of_version_1_load():
    maze, batch = pickle.loads(Path(__file__).with_name("version-1.pickle").read_bytes())
    assert maze == candycorn.read("samples/north-field.txt") and maze.name == "North field"
    again = candycorn.generate(width=7, height=5, count=2, seed=3, first=4)
    assert list(batch) == list(again) and (batch.walls == again.walls).all()
    with pytest.raises(MazeError, match="later"):
        Maze.__new__(Maze).__setstate__({"version": 2})


def test_keys_never_change():
    maze = candycorn.read("samples/north-field.txt")
    assert (maze.key(), maze.key(symmetric=True)) == (0x43D957EE299382A2, 0x954F4E71775B509)


def test_a_maze_is_rebuilt_from_its_parts():
    for maze in assorted():
        assert Maze(maze.walls, *maze.ends, unit=maze.unit, facing=maze.heading) == maze


@pytest.mark.parametrize("name", ["a.txt", "a.in", "a.npy", "a.png"])
def test_what_is_saved_reads_back(name):
    maze = next(candycorn.read_all("samples/contest.in"))
    maze.save(name)
    assert candycorn.read(Path(name)) == candycorn.parse(Path(name).read_bytes()) == maze


def test_drawings_and_what_a_format_leaves_out():
    maze = candycorn.read("samples/north-field.txt")
    for name, sign in [("a.svg", b"Left hand: 13"), ("a.pdf", b"%PDF"), ("a.gif", b"GIF89a")]:
        maze.save(name, title="<&>")
        assert sign in Path(name).read_bytes()
    with pytest.warns(MazeWarning):
        maze.save("a.in")
    large = candycorn.generate(width=301, height=301, seed=1)[0]
    assert "<svg" in maze._repr_svg_() and maze._repr_png_() is None
    assert large._repr_svg_() is None and large._repr_png_().startswith(b"\x89PNG")
    assert "┌" in str(maze) and str(large) == repr(large)


def test_simulating_and_improving_agree_with_the_command_line(cli):
    maze = candycorn.generate(width=9, height=9, unit="cells", doors="far", seed=2)[0]
    maze.save("draft.txt")
    ours = maze.simulate(200, seed=4)
    for row in cli("simulate draft.txt --visitors 200 --seed 4 --to json"):
        assert (ours[row["visitor"]].mean, ours[row["visitor"]].p90) == (row["mean"], row["p90"])
    [report] = cli("improve draft.txt --effort 900 --changes 6 --to json --save b.txt")
    better = maze.improve(effort=900, changes=6)
    assert better.after == report["after"] and better.maze == candycorn.read("b.txt")


def test_a_mean_takes_in_walks_of_over_a_million_steps():
    maze = candycorn.generate(width=100, height=100, unit="cells", doors="far", seed=1)[0]
    wanderers = maze.simulate(5)["wanderer"]
    assert wanderers.gave_up == 0 and wanderers.p90 > 10**6
    assert wanderers.mean == pytest.approx(wanderers.heat.sum() / 5)


def test_an_array_says_what_to_keep():
    maze = candycorn.generate(width=9, height=9, unit="cells", seed=2)[0]
    keep = np.zeros(maze.shape, bool)
    keep[:5] = True
    changes = maze.improve(keep=keep, effort=2000).changes
    assert changes and all(change.position[0] >= 5 for change in changes)


def test_files_raise_os_errors_and_text_opens_none():
    with pytest.raises(FileNotFoundError) as caught:
        candycorn.read_all("missing.txt")
    assert caught.value.filename == "missing.txt"
    with pytest.raises(IsADirectoryError):
        candycorn.read("samples")
    with pytest.raises(FileNotFoundError):
        candycorn.parse("2 1 SE").save("missing/a.txt")
    Path("a.map").write_text("type octile\nheight 1\nwidth 2\nmap\n..\n")
    with pytest.raises(MazeError):
        candycorn.parse("version 1\n0 a.map 2 1 0 0 1 0 1\n")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: candycorn.read("samples/contest.in"), "read_all"),
        (lambda: candycorn.read("###\nS.E\n###"), "parse"),
        (lambda: candycorn.parse("###\n#.#\n###"), "start= and exits="),
        (lambda: candycorn.parse("2 1 SE", format="doc"), "format=.*judge"),
        (lambda: candycorn.parse("2 1 SE").route("middle"), "seeker"),
        (lambda: candycorn.parse("2 1 SE").save("a.doc"), r"end it in.*\.txt.*\.svg"),
        (lambda: Maze([[0, 1]], (0, 0), [(0, 1)]), "is a wall"),
        (lambda: Maze([[0, 0]], (0, -1), [(0, 1)]), "negative"),
        (lambda: Maze([[0, 0]], (0, 0), []), "needs an exit"),
        (lambda: Maze([[0, 0]], 0, (0, 1)), r"\(row, col\)"),
        (lambda: Maze([[0, np.nan]], (0, 0), (0, 0)), "NaN"),
        (lambda: Maze([[0, 0], [0]], (0, 0), (0, 1)), "ragged"),
        (lambda: Maze([["#", "."]], (0, 0), (0, 1)), "parse"),
        (lambda: Maze(np.zeros((4, 4)), (0, 0), (1, 1), unit="cells"), "2w.1"),
        (lambda: Maze.from_wall_bits([[16]], (0, 0), (0, 0)), "0 to 15"),
    ],
)
def test_bad_input_is_explained_in_pythons_terms(call, message):
    with pytest.raises(MazeError, match=message) as caught:
        call()
    assert "--" not in str(caught.value) and isinstance(caught.value, ValueError)


def test_a_letter_that_no_font_has_is_named(tmp_path):
    with pytest.warns(candycorn.MazeWarning, match="U[+]50000"):
        candycorn.parse("3 1 S.E").save(tmp_path / "maze.pdf", title="\U00050000")


def test_the_ends_of_a_maze_remember_their_unit():
    for maze in candycorn.generate(width=6, height=4, unit="cells", count=50, seed=1):
        start, exits = pickle.loads(pickle.dumps((maze.start, maze.exits)))
        assert Maze(maze.walls, start, exits).solve() == maze.solve()
        assert Maze(maze.walls, *maze.ends) == maze
        assert candycorn.solve(maze.walls, start, exits).tolist() == list(maze.solve())
    with pytest.raises(MazeError, match='give unit="cells"'):
        Maze(maze.walls, (0, 0), (3, 5))

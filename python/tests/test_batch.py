import os
import signal
import subprocess
import sys
import threading
import tracemalloc
from collections import deque

import candycorn
import numpy as np
import pytest
from candycorn import MazeError
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

WAYS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def plain_distances(walls, goal):
    field, queue = {goal: 0}, deque([goal])
    while queue:
        row, col = here = queue.popleft()
        for near in [(row + down, col + across) for down, across in WAYS]:
            is_inside = 0 <= near[0] < len(walls) and 0 <= near[1] < len(walls[0])
            if is_inside and not walls[near] and near not in field:
                field[near] = field[here] + 1
                queue.append(near)
    return field


@given(arrays(bool, st.tuples(st.integers(1, 4), st.integers(1, 9), st.integers(1, 70))))
def test_batches_agree_with_a_plain_search_and_with_single_mazes(walls):
    start, goal = (0, 0), (walls.shape[1] - 1, walls.shape[2] - 1)
    walls[:, 0, 0] = walls[:, -1, -1] = False
    counts = candycorn.solve(walls, start, goal)
    fields, moves = candycorn.distances(walls, goal), candycorn.next_moves(walls, goal)
    routes = candycorn.shortest_routes(walls, start, goal)
    measures, keys = candycorn.measures(walls, start, goal), candycorn.keys(walls, start, goal)
    for index, one in enumerate(walls):
        plain, maze = plain_distances(one, goal), candycorn.Maze(one, start, goal)
        for (row, col), distance in np.ndenumerate(fields[index]):
            assert distance == plain.get((row, col), -1)
            nearer = [plain.get((row + r, col + c)) == distance - 1 for r, c in WAYS]
            assert moves[index, row, col] == (nearer.index(True) if distance > 0 else -1)
        assert counts[index].tolist() == [-1 if it is None else it for it in maze.solve()]
        assert routes[index][routes[index, :, 0] >= 0].tolist() == maze.route().tolist()
        assert keys[index] == maze.key()
        for name, value in maze.measures().items():
            assert measures[name][index] == (-1 if value is None else value)


@pytest.mark.parametrize(
    ("options", "arguments"),
    [
        ({"width": 20, "height": 11}, "--size 20x11"),
        ({"width": 9, "height": 7, "algorithm": "scatter"}, "--size 9x7 --algorithm scatter"),
        ({"width": 6, "height": 5, "unit": "cells", "loops": 0.2}, "--cells 6x5 --loops 0.2"),
        ({"width": 6, "height": 6, "unit": "cells", "goal": "centre"}, "--cells 6x6 --goal centre"),
        (
            {"width": 9, "height": 9, "unit": "cells", "shape": "samples/pumpkin.txt"},
            "--cells 9x9 --shape samples/pumpkin.txt",
        ),
    ],
)
def test_generated_mazes_and_their_order_are_the_command_lines(cli, options, arguments):
    cli(f"generate {arguments} --count 60 --seed 5 -o a.txt")
    batch = candycorn.generate(**options, count=60, seed=5)
    assert list(batch) == list(candycorn.read_all("a.txt"))
    later = candycorn.generate(**options, count=20, seed=5, first=41, threads=1)
    assert (later.walls == batch.walls[40:]).all() and (later.exits == batch.exits[40:]).all()
    order = candycorn.rank(batch)
    assert (order + 1).tolist() == [row["maze"] for row in cli("rank a.txt --to json")]


def test_any_type_order_and_stride_gives_the_same_answers():
    batch = candycorn.generate(width=39, height=21, count=3000, seed=1)
    expected = candycorn.solve(batch.walls, batch.starts, batch.exits, threads=1)
    np.save("walls.npy", batch.walls)
    types = ["u1", "i1", ">i4", "u8", "f2", "f8", "c8"]
    for walls in [
        *(batch.walls.astype(dtype) for dtype in types),
        batch.walls * np.int16(256),
        batch.walls * -0.5,
        np.asfortranarray(batch.walls),
        np.repeat(batch.walls, 2, axis=2)[:, :, ::2],
        batch.walls[::-1].copy()[::-1],
        np.load("walls.npy", mmap_mode="r"),
    ]:
        starts, exits = batch.starts.astype(">u2"), np.asfortranarray(batch.exits, float)
        assert (candycorn.solve(walls, starts, exits) == expected).all()
    assert candycorn.solve(batch.walls[:0], (0, 0), (1, 1)).shape == (0, 3)
    assert (candycorn.solve(batch.walls[7], batch.starts[7], batch.exits[7]) == expected[7]).all()


@pytest.mark.parametrize(("dtype", "most"), [(bool, 1e5), (np.uint8, 1e5), (np.float32, 4e6)])
def test_input_is_not_copied_whole(dtype, most):
    walls = np.zeros((10_000, 39, 39), dtype)
    tracemalloc.start()
    counts = candycorn.solve(walls, (0, 0), (0, 1))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak - counts.nbytes < most


def test_symmetric_keys_ignore_every_turn_and_mirror_and_nothing_else():
    walls = candycorn.generate(width=71, height=9, count=50, seed=1).walls
    expected = candycorn.keys(walls, symmetric=True)
    assert len(set(expected)) == 50
    for turns in range(4):
        for turned in (np.rot90(it, turns, axes=(1, 2)) for it in (walls, walls[:, ::-1])):
            assert (candycorn.keys(turned, symmetric=True) == expected).all()


def test_a_fault_names_the_first_bad_maze():
    walls = np.zeros((5000, 20, 20), np.float32)
    walls[[3100, 4000], 1, 1] = 1
    for dtype in (bool, np.float32):
        with pytest.raises(MazeError, match=r"maze 3100: the start .* is a wall") as caught:
            candycorn.solve(walls.astype(dtype), (1, 1), (2, 2))
        assert caught.value.index == 3100
    walls[2900, 4, 5] = np.nan
    with pytest.raises(MazeError, match=r"maze 2900: walls is NaN at \(4, 5\)"):
        candycorn.distances(walls, (2, 2))


@pytest.mark.parametrize(
    ("walls", "starts", "exits", "message"),
    [
        (np.zeros(9), (0, 0), (1, 1), r"\(mazes, rows, cols\)"),
        (np.zeros((3, 0, 4)), (0, 0), (1, 1), r"\(mazes, rows, cols\)"),
        (np.zeros((3, 4, 4)), np.zeros((2, 2)), (1, 1), r"\(3, 2\)"),
        (np.zeros((3, 4, 4)), (0, 0), [(1, 1), (2, 2)], "k exits"),
        (np.zeros((3, 4, 4)), (0, 0), [(1, 1), (1, 1.5), (1, 1)], "maze 1: exits has 1.5"),
        (np.zeros((3, 4, 4)), (0, 0), (1e30, 0), "outside the maze"),
        (np.zeros((3, 4, 4)), None, (1, 1), "starts is None"),
        (np.zeros((1, 1, 70_000)), (0, 0), (0, 1), "size limit"),
    ],
)
def test_wrong_shapes_say_what_to_give(walls, starts, exits, message):
    with pytest.raises(MazeError, match=message):
        candycorn.solve(walls, starts, exits)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
def test_too_little_memory_is_a_memory_error():
    program = """
import resource, candycorn
size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (size + 300_000_000,) * 2)
for options in [{"count": 10**9}, {"count": 10**18}, {"algorithm": "kruskal"}]:
    try:
        candycorn.generate(width=14001, height=14001, seed=1, threads=1, **options)
    except MemoryError:
        print("refused")
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout, done.returncode) == ("refused\n" * 3, 0), done.stderr


@pytest.mark.parametrize(
    "endless",
    [
        lambda maze: maze.improve(effort=10**15),
        lambda maze: maze.simulate(10**8),
        lambda _: candycorn.generate(width=20_001, height=3, count=10**5, algorithm="wilson"),
    ],
)
def test_ctrl_c_is_answered_and_other_threads_run_meanwhile(endless):
    maze = candycorn.generate(width=60, height=60, unit="cells", loops=0.05, seed=1)[0]
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        endless(maze)
    signal.signal(signal.SIGINT, previous)


def test_a_slice_of_a_batch_is_the_batch_of_those_numbers():
    whole = candycorn.generate(width=9, height=7, count=6, seed=1, first=3)
    part, same = whole[-4:5], candycorn.generate(width=9, height=7, count=3, seed=1, first=5)
    assert (part.first, list(part), len(whole)) == (5, list(same), 6)
    for name in ["walls", "starts", "exits"]:
        assert np.array_equal(getattr(part, name), getattr(same, name))
    assert len(whole[4:2]) == 0
    assert whole[::2].first is None

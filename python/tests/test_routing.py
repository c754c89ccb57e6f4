"""Cheapest routes."""

import heapq
import math
from pathlib import Path

import candycorn
import dask.array as da
import numpy as np
import pytest
from candycorn import MazeError


def plain_field(costs, goal, diagonal):
    field, queue = np.full(costs.shape, np.inf), [(0.0, goal)]
    padded = np.pad(costs > 0, 1)
    while queue:
        total, (row, col) = heapq.heappop(queue)
        if field[row, col] < np.inf:
            continue
        field[row, col] = total
        for down, across in np.argwhere(np.ones((3, 3))) - 1:
            passed = padded[np.ix_([row + 1, row + 1 + down], [col + 1, col + 1 + across])]
            if passed.all() and (diagonal or not (down and across)):
                step = costs[row, col] * math.hypot(down, across)
                heapq.heappush(queue, (total + step, (row + down, col + across)))
    return field


def maps(count, seed=1):
    costs = np.random.default_rng(seed).integers(0, 6, (count, 7, 9))
    costs[:, 0, 0] = costs[:, -1, -1] = 2
    return costs


@pytest.mark.parametrize("diagonal", [False, True])
def test_many_maps_agree_with_a_plain_search(diagonal):
    costs = maps(30)
    expected = np.array([plain_field(it, (6, 8), diagonal) for it in costs])
    assert np.isinf(expected[:, 0, 0]).any()
    assert np.allclose(candycorn.cost_fields(costs, (6, 8), diagonal=diagonal), expected)
    found = candycorn.route_costs(costs, (0, 0), (6, 8), diagonal=diagonal)
    assert np.allclose(found, expected[:, 0, 0])
    for own, cost in zip(costs, found, strict=True):
        route = candycorn.route(own, (0, 0), (6, 8), diagonal=diagonal)
        lengths = np.hypot(*np.diff(route.positions, axis=0).T)
        assert route.cost == cost and route.arrives == (len(route.positions) > 0) == (cost < np.inf)
        assert np.isinf(cost) or np.isclose(own[tuple(route.positions[1:].T)] @ lengths, cost)


def test_one_map_takes_many_ends_and_any_type():
    [costs] = maps(1, seed=3)
    floor, field = np.argwhere(costs), plain_field(costs, (6, 8), False)
    for same in [
        *(costs.astype(dtype) for dtype in ["u1", "i1", ">i4", "f2", "f4", ">f8"]),
        np.asfortranarray(costs),
        np.where(costs, costs, -1),
        np.where(costs, costs, np.inf).tolist(),
    ]:
        assert np.array_equal(candycorn.route_costs(same, floor, (6, 8)), field[costs > 0])
    assert np.array_equal(candycorn.route_costs(costs * 300, floor, (6, 8)), 300 * field[costs > 0])
    assert candycorn.route_costs(costs, (0, 0), (6, 8)) == field[0, 0]
    assert candycorn.route_costs(costs, floor[:0], (6, 8)).shape == (0,)
    each = candycorn.cost_fields(costs, floor[:3, np.newaxis])
    assert np.array_equal(candycorn.cost_fields(costs, floor[:3]), each.min(axis=0))


def test_a_maze_and_a_batch_cost_one_a_move():
    batch = candycorn.generate(width=6, height=5, unit="cells", loops=0.3, count=40, seed=1)
    assert (candycorn.route_costs(batch) == candycorn.solve(batch)[:, 2] - 1).all()
    assert (candycorn.cost_fields(batch) == candycorn.distances(batch)).all()
    assert candycorn.route(batch[0], turn=2).cost == candycorn.route_costs(batch, turn=2)[0]


def test_turns_headings_corners_and_getting_near():
    room, shut = np.ones((3, 3)), [[1, 1, 0, 1]]
    assert candycorn.route(room, (0, 0), (2, 2), turn=10).cost == 14
    assert candycorn.route(room, (0, 0), (0, 2), turn=10, facing="west").turns == 2
    found = [candycorn.route(np.eye(2), (0, 0), (1, 1), diagonal=True, corners=it) for it in (1, 2)]
    assert [it.cost for it in found] == [np.inf, math.sqrt(2)]
    near = candycorn.route(shut, (0, 0), (0, 3), nearest=True)
    assert (near.cost, near.arrives, near.positions[-1].tolist()) == (1, False, [0, 1])


def test_dask_arrays_give_the_same_results_lazily():
    costs, ends = maps(30), np.tile([6, 8], (30, 1))
    lazy_costs, lazy_ends = da.from_array(costs, chunks=(7, 4, 9)), da.from_array(ends, chunks=11)
    for function, now, later in [
        (candycorn.route_costs, (costs, (0, 0), ends), (lazy_costs, (0, 0), lazy_ends)),
        (candycorn.route_costs, (costs[2], (0, 0), ends), (costs[2], (0, 0), lazy_ends)),
        (candycorn.route_costs, (costs[2], (0, 0), ends), (lazy_costs[2], (0, 0), ends)),
        (candycorn.cost_fields, (costs, (6, 8)), (lazy_costs, (6, 8))),
        (candycorn.cost_fields, (costs[2], (6, 8)), (lazy_costs[2], (6, 8))),
    ]:
        result = function(*later)
        assert isinstance(result, da.Array) and np.array_equal(result.compute(), function(*now))


def test_a_route_that_is_given_is_drawn():
    maze = candycorn.parse("3 3 S.. ... ..E")
    found = candycorn.route(maze, diagonal=True)
    for name, route in [("a.svg", found), ("b.svg", found.positions), ("c.svg", [(0, 0), (0, 2)])]:
        maze.save(name, route=route)
    a, b, c = (Path(f"{name}.svg").read_text() for name in "abc")
    assert a == b != c and "Left hand" not in a
    with pytest.raises(MazeError, match="outside"):
        maze.save("d.png", route=[(0, 0), (5, 5)])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: candycorn.route([[1, np.nan]], (0, 0), (0, 0)), "0,1 is NaN"),
        (lambda: candycorn.route_costs([[[1, 1]], [[1, np.nan]]], (0, 0), (0, 0)), "maze 1: .*NaN"),
        (lambda: candycorn.route([[1, 0]], (0, 0), (0, 1)), "is a wall"),
        (lambda: candycorn.cost_fields([[1, 0]], (0, 1)), "is a wall"),
        (lambda: candycorn.route([[1e308] * 3], (0, 0), (0, 2)), "overflows"),
        (lambda: candycorn.route([[1, 1]], (0, 0), (0, 1), turn=-1), "0 or more"),
        (lambda: candycorn.route([[1, 1]], (0, 0), (0, 1), corners=3), "corners="),
        (lambda: candycorn.route([[1, 1]], (0, 0), []), "at least one"),
        (lambda: candycorn.route(maps(2), (0, 0), (0, 1)), "route_costs"),
        (lambda: candycorn.route_costs(maps(2), np.zeros((3, 2)), (0, 0)), r"\(3, 2\).*\(2, 2\)"),
        (lambda: candycorn.Maze(maps(1)[0], (0, 0), (6, 8)), r"candycorn\.route"),
        (lambda: candycorn.solve(maps(1), (0, 0), (6, 8)), r"candycorn\.route"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(MazeError, match=message):
        call()


def test_mazes_are_taken_alone_or_in_a_list():
    batch = candycorn.generate(width=9, height=7, count=3, seed=1)
    costs = candycorn.route_costs(batch)
    assert candycorn.route_costs(list(batch)).tolist() == costs.tolist()
    assert candycorn.route_costs(batch[1]) == costs[1]
    assert candycorn.cost_fields(batch[1]).tolist() == candycorn.cost_fields(batch)[1].tolist()


def test_walls_that_are_given_as_costs_get_a_hint():
    with pytest.raises(MazeError, match="give walls == 0"):
        candycorn.route_costs(np.zeros((1, 3, 3), bool), (0, 0), (2, 2))

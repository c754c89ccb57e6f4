"""Tiled mazes, and what puzzles are made with."""

import json
import pickle

import candycorn
import networkx
import pytest
from candycorn import MazeError

SIZES = [
    {"tiling": "hex", "width": 6, "height": 5},
    {"tiling": "triangle", "width": 8, "height": 5},
    {"tiling": "round", "rings": 4, "goal": "edge"},
]


@pytest.fixture(params=SIZES, ids=lambda size: size["tiling"])
def mazes(request):
    return candycorn.generate(**request.param, count=3, seed=1)


def test_networkx_finds_the_same_shortest_route_and_gives_the_maze_back(mazes):
    for maze, (left, right, shortest) in zip(mazes, candycorn.solve(mazes), strict=True):
        graph = networkx.node_link_graph(json.loads(maze.to_text()), edges="edges")
        ends = graph.graph["start"], graph.graph["exits"][0]
        assert shortest == len(networkx.shortest_path(graph, *ends))
        assert networkx.is_tree(graph) and left + right == 2 * len(graph)
        assert candycorn.parse(json.dumps(networkx.node_link_data(graph, edges="edges"))) == maze


def test_they_are_saved_drawn_and_pickled(mazes):
    maze = mazes[0]
    for name in ["a.json", "a.svg", "a.png", "a.pdf"]:
        maze.save(name)
    assert (
        {maze, candycorn.read("a.json"), pickle.loads(pickle.dumps(maze))} == {maze} != {mazes[1]}
    )
    assert maze.measures()["shortest"] == maze.solve().shortest
    assert maze.tiling in str(maze) and "<svg" in maze._repr_svg_()


def test_nothing_answers_as_if_the_cells_were_square(mazes):
    maze = mazes[0]
    names = ["route", "distances", "next_moves", "best_moves", "key", "simulate", "improve"]
    calls = [getattr(maze, name) for name in [*names, "to_image"]]
    calls += [lambda name=name: getattr(maze, name) for name in ["walls", "outside", "ends"]]
    calls += [lambda: maze.key(doors=False), lambda: maze.save("a.txt")]
    calls += [lambda: candycorn.keys(mazes), lambda: candycorn.route(maze)]
    for call in calls:
        with pytest.raises(MazeError, match="square cells"):
            call()


@pytest.mark.parametrize(
    "options",
    [
        {"tiling": "round", "width": 3, "height": 3},
        {"rings": 3},
        {"tiling": "hex", "width": 3, "height": 3, "shape": "heart"},
        {"tiling": "kite", "width": 3, "height": 3},
    ],
)
def test_options_that_do_not_fit_are_refused(options):
    with pytest.raises(MazeError):
        candycorn.generate(**options)


def test_an_outline_has_a_name_and_a_route_a_least_length():
    made = candycorn.generate(
        width=15, height=15, unit="cells", shape="heart", doors="opposite", min_shortest=70, count=5
    )
    assert candycorn.solve(made)[:, 2].min() >= 70 and made[0].outside[-1, 0]

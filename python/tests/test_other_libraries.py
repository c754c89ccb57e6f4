"""The real mazelib and maze-dataset solve their own mazes, and we must agree."""

import candycorn
import numpy as np
from maze_dataset.generation import LatticeMazeGenerators
from mazelib import Maze
from mazelib.generate.Prims import Prims
from mazelib.solve.ShortestPath import ShortestPath


def test_mazelib():
    for seed in range(20):
        theirs = Maze(seed)
        theirs.generator, theirs.solver = Prims(7, 11), ShortestPath()
        theirs.generate()
        theirs.generate_entrances()
        theirs.solve()
        walls = theirs.grid.copy()
        walls[theirs.start] = walls[theirs.end] = 0
        route = candycorn.Maze(walls, theirs.start, [theirs.end]).route()
        assert list(map(tuple, route[1:-1].tolist())) == theirs.solutions[0]


def test_maze_dataset():
    for _ in range(20):
        theirs = LatticeMazeGenerators.gen_dfs(np.array([6, 9]))
        maze = candycorn.Maze.from_connections(theirs.connection_list, (0, 2), [(5, 8)])
        assert maze.shape == (6, 9)
        assert maze.route().tolist() == theirs.find_shortest_path((0, 2), (5, 8)).tolist()

"""Print the seconds that mazelib takes to make and solve one maze of 10x10 cells."""

import time

from mazelib import Maze
from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
from mazelib.solve.BacktrackingSolver import BacktrackingSolver
from mazelib.solve.ShortestPath import ShortestPath

SAMPLE = 300


def seconds_each(solver: object) -> float:
    began = time.perf_counter()
    for seed in range(1, SAMPLE + 1):
        maze = Maze(seed)
        maze.generator = BacktrackingGenerator(10, 10)
        maze.generate()
        maze.generate_entrances()
        maze.solver = solver
        maze.solve()
    return (time.perf_counter() - began) / SAMPLE


if __name__ == "__main__":
    print(min(seconds_each(solver) for solver in (ShortestPath(), BacktrackingSolver())))

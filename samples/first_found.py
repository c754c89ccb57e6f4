"""A solution of POJ 3083 that passes the sample and is wrong. See docs/learners.md."""

import sys

Spot = tuple[int, int]
WAYS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def follow(floor: set[Spot], here: Spot, end: Spot, turns: list[int]) -> int:
    heading, count = 0, 1
    while here != end:
        for turn in turns:
            way = (heading + turn) % 4
            ahead = (here[0] + WAYS[way][0], here[1] + WAYS[way][1])
            if ahead in floor:
                here, heading, count = ahead, way, count + 1
                break
    return count


def search(floor: set[Spot], start: Spot, end: Spot) -> int:
    stack, seen = [(start, 1)], set()
    while True:
        here, count = stack.pop()
        if here == end:
            return count
        seen.add(here)
        for down, across in WAYS:
            ahead = (here[0] + down, here[1] + across)
            if ahead in floor and ahead not in seen:
                stack.append((ahead, count + 1))


words = iter(sys.stdin.read().split())
for _ in range(int(next(words))):
    width, height = int(next(words)), int(next(words))
    grid = {(r, c): x for r in range(height) for c, x in enumerate(next(words))}
    floor = {spot for spot, x in grid.items() if x != "#"}
    start, end = (next(s for s in grid if grid[s] == mark) for mark in "SE")
    left = follow(floor, start, end, [3, 0, 1, 2])
    right = follow(floor, start, end, [1, 0, 3, 2])
    print(left, right, search(floor, start, end))

"""A right solution as a learner might write it. The tests make slips in it."""

import sys
from collections import deque

WAYS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def is_open(g: list[str], r: int, c: int) -> bool:
    return 0 <= r < len(g) and 0 <= c < len(g[0]) and g[r][c] != "#"


def walk(g: list[str], r: int, c: int, d: int, turn: int, steps: int) -> int:
    if g[r][c] == "E":
        return steps
    for k in range(4):
        way = (d + turn - k * turn) % 4
        if is_open(g, r + WAYS[way][0], c + WAYS[way][1]):
            return walk(g, r + WAYS[way][0], c + WAYS[way][1], way, turn, steps + 1)
    return 0


def search(g: list[str], r: int, c: int) -> int:
    queue, seen = deque([(r, c, 1)]), {(r, c)}
    while True:
        r, c, count = queue.popleft()
        if g[r][c] == "E":
            return count
        for down, across in WAYS:
            if is_open(g, r + down, c + across) and (r + down, c + across) not in seen:
                seen.add((r + down, c + across))
                queue.append((r + down, c + across, count + 1))


def main() -> None:
    sys.setrecursionlimit(10_000)
    for _ in range(int(input())):
        w, h = map(int, input().split())
        g = [input() for _ in range(h)]
        r, c = divmod("".join(g).index("S"), w)
        d = 2 if r == 0 else 0 if r == h - 1 else 1 if c == 0 else 3
        print(walk(g, r, c, d, -1, 1), walk(g, r, c, d, 1, 1), search(g, r, c))


main()

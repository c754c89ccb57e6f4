#!/usr/bin/env python3
"""Exits with 42 if standard input keeps the statement's guarantees, as the package format asks."""

import re
import sys


def require(is_so: object, rule: str) -> None:
    if not is_so:
        print(rule, file=sys.stderr)
        sys.exit(43)


def check_maze(rows: list[str]) -> None:
    height, width = len(rows), len(rows[0])
    squares = {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row) if x != "#"}
    doors = sorted((x, at) for at, x in squares.items() if x != ".")
    require([x for x, _ in doors] == ["E", "S"], "there must be one S and one E")
    for (r, c), x in squares.items():
        sides = (r in (0, height - 1)) + (c in (0, width - 1))
        require(sides == (x != "."), "only doors are on the border, and not in a corner")
    (_, end), (_, start) = doors
    require(abs(end[0] - start[0]) + abs(end[1] - start[1]) > 1, "S and E must be apart")
    waiting = [start]
    while waiting:
        r, c = waiting.pop()
        if squares.pop((r, c), None):
            waiting += [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
    require(end not in squares, "E must be reachable")


def main() -> None:
    lines = iter(sys.stdin.buffer.read().decode("latin-1").split("\n"))
    count = next(lines)
    require(re.fullmatch("[1-9][0-9]{0,5}", count), "the first line is the number of mazes")
    for _ in range(int(count)):
        size = next(lines, "")
        require(re.fullmatch("([3-9]|[123][0-9]|40) ([3-9]|[123][0-9]|40)", size), "a bad size")
        width, height = map(int, size.split())
        rows = [next(lines, "") for _ in range(height)]
        require(all(re.fullmatch("[#.SE]" * width, row) for row in rows), "a bad row")
        check_maze(rows)
    require(list(lines) == [""], "the input ends with the last row's newline")
    sys.exit(42)


main()

"""Generates, solves and ranks ten million mazes on a Dask cluster.

A maze depends only on its seed and its number, so each task makes its own range of them, and only
that range's best are ever moved. A task that is lost with its worker is simply run again.

    python best_of_many.py                           # two processes on this machine
    python best_of_many.py --scheduler tcp://HOST:8786
"""

import argparse
from typing import Any

import candycorn
import numpy as np
from distributed import Client, LocalCluster
from numpy.typing import NDArray

SIDE, SEED, BY = 39, 1, "lost"

#: Some mazes' numbers, and the mazes.
Numbered = tuple[NDArray[Any], candycorn.Batch]


def best(numbers: NDArray[Any], batch: candycorn.Batch, top: int) -> Numbered:
    order = candycorn.rank(batch, by=BY, top=top, threads=1)
    return numbers[order], batch[order]


def best_of_range(first: int, count: int, top: int) -> Numbered:
    batch = candycorn.generate(
        width=SIDE, height=SIDE, seed=SEED, first=first, count=count, threads=1
    )
    return best(np.arange(first, first + count), batch, top)


def submit(client: Client, count: int, each: int, top: int) -> list[Any]:
    """A future for each range of ``each`` mazes."""
    firsts = range(1, count + 1, each)
    return [client.submit(best_of_range, it, min(each, count + 1 - it), top) for it in firsts]


def gather(client: Client, futures: list[Any], top: int) -> list[int]:
    """The numbers of the best. The ranges stay in order, so ties fall as on the command line."""
    numbers, batches = zip(*client.gather(futures), strict=True)
    return [int(it) for it in best(np.concatenate(numbers), candycorn.Batch.join(batches), top)[0]]


def local_cluster() -> LocalCluster:
    return LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Rank many mazes on a Dask cluster.")
    parser.add_argument("--scheduler", help="the address of a running cluster")
    parser.add_argument("--count", type=int, default=10_000_000)
    parser.add_argument("--top", type=int, default=10)
    options = parser.parse_args()
    with Client(options.scheduler or local_cluster()) as client:
        futures = submit(client, options.count, 50_000, options.top)
        for number in gather(client, futures, options.top):
            maze = candycorn.generate(width=SIDE, height=SIDE, seed=SEED, first=number)[0]
            print(f"maze {number}: {BY} {maze.measures()[BY]}")


if __name__ == "__main__":
    main()

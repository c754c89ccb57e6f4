import os
import signal
import sys
from pathlib import Path

import candycorn
import dask.array as da
import numpy as np
import pytest
from distributed import Client, wait

EXAMPLES = Path(__file__).parents[1] / "examples"


def test_dask_arrays_give_the_same_results_lazily():
    options = {"width": 15, "height": 9, "count": 250, "seed": 1}
    now, later = candycorn.generate(**options), candycorn.generate(**options, chunks=100)
    split = da.from_array(now.walls.astype(float), chunks=(70, 4, 15))
    for function in [
        candycorn.solve,
        candycorn.keys,
        lambda *mazes: candycorn.rank(*mazes, by="wasted", top=9),
        lambda *mazes: candycorn.measures(*mazes)["seeker"],
        lambda *mazes: candycorn.shortest_routes(*mazes, length=80),
        lambda walls, _, exits: candycorn.distances(walls, exits),
        lambda walls, *_: candycorn.next_moves(walls, (1, 1)),
    ]:
        expected = function(now.walls, now.starts, now.exits)
        for mazes in [(later.walls, later.starts, later.exits), (split, now.starts, later.exits)]:
            result = function(*mazes)
            assert isinstance(result, da.Array)
            assert (result.shape, result.dtype) == (expected.shape, expected.dtype)
            assert (result.compute() == expected).all()


def test_nothing_runs_until_it_is_asked_for_and_a_fault_has_its_index_in_the_whole():
    walls = np.zeros((30, 3, 3), bool)
    walls[25] = True
    counts = candycorn.solve(da.from_array(walls, chunks=(10, 3, 3)), (0, 0), (2, 2))
    assert counts[:20].compute().shape == (20, 3)
    with pytest.raises(candycorn.MazeError, match="maze 25"):
        counts.compute()


def test_a_cluster_ranks_as_the_command_line_does_though_a_worker_is_killed(cli, monkeypatch):
    monkeypatch.setattr(sys, "path", [str(EXAMPLES), *sys.path])
    import best_of_many as example

    cli("generate --size 39x39 --count 60000 --seed 1 -o all.in")
    expected = [row["maze"] for row in cli("rank all.in --top 20 --to json")]
    with example.local_cluster() as cluster, Client(cluster) as client:
        futures = example.submit(client, 60_000, 700, 20)
        pids = client.run(os.getpid)
        wait(futures, return_when="FIRST_COMPLETED")
        # The worker takes a finished range with it.
        holder = next(workers[0] for workers in client.who_has(futures).values() if workers)
        os.kill(pids[holder], signal.SIGKILL)
        assert example.gather(client, futures, 20) == expected

        batch = candycorn.generate(width=39, height=39, count=60_000, seed=1, chunks=10_000)
        order = candycorn.rank(batch.walls, batch.starts, batch.exits, top=20)
        assert (order.compute() + 1).tolist() == expected

"""Making, splitting, drawing and scoring a batch."""

import io
import pickle
from pathlib import Path

import candycorn
import dask.array as da
import numpy as np
import pytest
from candycorn import Batch, Maze, MazeError
from PIL import Image

RECIPES = [
    {"width": 6, "height": 5, "unit": "cells", "start": (1, 1), "exits": [(3, 5)]},
    {"width": 3, "height": 3, "unit": "cells", "loops": 0.3},
    {"width": 4, "height": 4, "unit": "cells", "goal": "centre"},
    {"width": 9, "height": 9, "unit": "cells", "shape": "samples/pumpkin.txt"},
    {"width": 21, "height": 17, "shape": "samples/pumpkin.txt", "loops": 0.2},
    {"width": 10, "height": 8, "algorithm": "scatter"},
    {"width": 4, "height": 4, "unit": "cells", "start": (0, 0, "west"), "exits": (0, 0, "north")},
]
WAYS = {(-1, 0): "north", (0, 1): "east", (1, 0): "south", (0, -1): "west"}


def made(recipe, **options):
    return candycorn.generate(**{"count": 120, "seed": 4} | recipe | options)


def counts(mazes):
    return [[-1 if count is None else count for count in maze.solve()] for maze in mazes]


def words(route):
    return [WAYS[tuple(step)] for step in np.diff(route, axis=0)]


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_batch_gives_what_its_mazes_do(recipe):
    batch = made(recipe)
    mazes = list(batch)
    assert candycorn.solve(batch).tolist() == counts(mazes)
    assert candycorn.measures(batch)["seeker"].tolist() == [it.measures()["seeker"] for it in mazes]
    for doors in (True, False):
        assert candycorn.keys(batch, doors=doors).tolist() == [it.key(doors=doors) for it in mazes]
    for name in ["distances", "next_moves", "best_moves"]:
        assert (getattr(candycorn, name)(batch) == [getattr(it, name)() for it in mazes]).all()
    assert (batch.to_image("left", scale=2) == [it.to_image("left", scale=2) for it in mazes]).all()
    assert [candycorn.parse(text) for text in batch.to_text()] == mazes


@pytest.mark.parametrize("chunks", [None, 50])
def test_a_batchs_own_arrays_remember_their_unit(chunks):
    batch = made(RECIPES[0], chunks=chunks)
    walls, starts, exits = batch.walls, batch.starts, batch.exits
    assert counts(batch)[0] == [21, 39, 9]
    for change in [
        lambda array: array,
        lambda array: array[np.arange(120) % 3 == 0],
        lambda array: np.concatenate([array, array]).astype(np.int32),
        lambda array: pickle.loads(pickle.dumps(array)),
    ]:
        found = candycorn.solve(change(walls), change(starts), change(exits))
        assert np.array_equal(np.asarray(found), change(np.array(counts(batch))))
    assert Maze(walls[0], starts[0], exits[0]) == batch[0]
    in_squares = candycorn.solve(walls, 2 * starts + 1, 2 * exits + 1)
    assert ((in_squares[:, 2] + 1) // 2 == candycorn.solve(batch)[:, 2]).all()


def test_two_doors_of_one_cell_need_their_sides():
    batch = Batch.join([made(RECIPES[1], width=4, height=4, count=3), made(RECIPES[6])])
    assert candycorn.solve(batch)[3].tolist() == [1, 31, 1]
    with pytest.raises(MazeError, match=r"maze 3: .* door's side"):
        candycorn.solve(batch.walls, batch.starts, batch.exits)


@pytest.mark.parametrize("chunks", [None, 50])
@pytest.mark.parametrize("recipe", RECIPES)
def test_a_batch_is_indexed_joined_and_stored(recipe, chunks):
    batch, mazes = made(recipe, chunks=chunks), np.array(list(made(recipe)))
    for index in [slice(None, None, -7), np.arange(120) % 5 == 0, [7, -1, 7], [], np.where([0, 1])]:
        assert list(batch[index]) == list(mazes[index])
    assert batch[np.int64(-2)] == mazes[-2]
    joined = Batch.join([batch[:3], mazes[9], batch[[]], batch[100:]])
    assert list(joined) == [*mazes[:3], mazes[9], *mazes[100:]] and joined.seed is None
    batch[5:].save("a.npz")
    for back in (Batch.load("a.npz"), pickle.loads(pickle.dumps(batch[5:]))):
        assert list(back) == list(mazes[5:]) and (back.seed, back.first) == (4, 6)


def test_mazes_with_other_outlines_and_more_exits_can_be_joined():
    size = {"width": 21, "height": 17, "count": 2}
    parts = [made(RECIPES[4], count=2), made(size, count=2, exits=[(1, 0), (3, 0)])]
    assert list(Batch.join(parts)) == [*parts[0], *parts[1]]


def test_a_saved_batch_of_version_2_loads():
    batch = Batch.load(Path(__file__).with_name("version-2.npz"))
    assert list(batch) == list(made(RECIPES[1], count=30)) and batch.seed == 4


def test_what_is_no_saved_batch_is_refused():
    made(RECIPES[0]).save("a.npz")
    whole, state = Path("a.npz").read_bytes(), dict(np.load("a.npz"))
    np.save("b.npy", state["walls"])
    for damaged in [b"", b"words", whole[:500], Path("b.npy").read_bytes()]:
        with pytest.raises(MazeError, match="damaged"):
            Batch.load(io.BytesIO(damaged))
    for change, message in [({"version": 3}, "later"), ({"starts": state["starts"][1:]}, "agree")]:
        np.savez("c.npz", **state | change)
        with pytest.raises(MazeError, match=message):
            Batch.load("c.npz")


@pytest.mark.parametrize(("width", "height", "inner"), [(7, 7, 6), (8, 8, 6)])
def test_keys_without_doors_tell_interiors_apart_and_nothing_else(width, height, inner):
    batch = candycorn.generate(width=width, height=height, count=2000, seed=1)
    interiors = [walls.tobytes() for walls in batch.walls[:, 1:inner, 1:inner]]
    keys = candycorn.keys(batch, doors=False).tolist()
    assert len(set(zip(keys, interiors, strict=True))) == len(set(keys)) == len(set(interiors))
    assert len(set(keys)) < len(set(candycorn.keys(batch))) / 10


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_route_changes_only_its_own_squares_of_a_picture(recipe):
    maze = made(recipe, count=1)[0]
    bare, solved = maze.to_image(), maze.to_image(routes=["shortest"])
    is_cells = maze.unit == "cells"
    assert bare[~maze.walls].any(axis=1).all() and bare.shape == (*maze.walls.shape, 3)
    changed = (bare != solved).any(axis=2)[is_cells :: 1 + is_cells, is_cells :: 1 + is_cells]
    route = {tuple(position) for position in maze.route().tolist()}
    assert route - {maze.start, *maze.exits} <= set(zip(*np.nonzero(changed), strict=True)) <= route
    assert (maze.to_image("shortest", scale=3) == solved.repeat(3, 0).repeat(3, 1)).all()


@pytest.mark.parametrize("recipe", RECIPES)
def test_every_way_to_write_a_shortest_route_is_optimal(recipe):
    batch = made(recipe)
    routes = [maze.route() for maze in batch]
    plain = {"north": "Up", "east": "Right", "south": "Down", "west": "Left"}
    for answers in [
        routes,
        candycorn.shortest_routes(batch),
        (route.tolist() for route in routes),
        [" -> ".join(f"({row}, {col})" for row, col in route) for route in routes],
        [words(route) for route in routes],
        np.array(["".join(word[0] for word in words(route)) for route in routes]),
        [", ".join(plain[word] for word in words(route)) + "." for route in routes],
        [" ".join(plain[word][0] for word in words(route)) for route in routes],
        [[list(WAYS.values()).index(word) for word in words(route)] + [-1] for route in routes],
    ]:
        marks = candycorn.score(batch, answers)
        assert set(marks["verdict"]) == {"optimal"} and set(marks["bad_step"]) == {-1}
        assert (marks["length"] == candycorn.solve(batch)[:, 2]).all()


def test_best_moves_are_all_those_that_lead_nearer_and_any_of_them_is_optimal():
    batch, random = made(RECIPES[5]), np.random.default_rng(1)
    fields, best = candycorn.distances(batch), candycorn.best_moves(batch)
    padded = np.pad(fields, [(0, 0), (1, 1), (1, 1)], constant_values=-1)
    for way, step in enumerate(WAYS):
        beside = np.roll(padded, np.negative(step), axis=(1, 2))[:, 1:-1, 1:-1]
        assert (best[..., way] == (fields > 0) & (beside == fields - 1)).all()
    routes = [[start] for start in batch.starts]
    for route, moves in zip(routes, best, strict=True):
        while (ways := np.flatnonzero(moves[tuple(route[-1])])).size:
            route.append(route[-1] + list(WAYS)[random.choice(ways)])
    assert set(candycorn.score(batch, routes)["verdict"]) == {"optimal"}
    assert any((it != maze.route()).any() for it, maze in zip(routes, batch, strict=True))


@pytest.mark.parametrize(
    ("answer", "marks"),
    [
        ("EESS", ("optimal", 5, -1)),
        ("EWEESSWE", ("valid", 9, -1)),
        ("ESES", ("invalid", 5, 1)),
        ("NEESS", ("invalid", 6, 0)),
        ("EES", ("invalid", 4, 3)),
        ("EESSW", ("invalid", 6, 5)),
        ("", ("invalid", 1, 0)),
        ([(0, 0), (0, 1), (1, 2), (2, 2)], ("invalid", 4, 1)),
        ([(0, 1), (0, 2), (1, 2), (2, 2)], ("invalid", 4, 0)),
        ("(0,0) (-1,0) (2,2)", ("invalid", 3, 0)),
        ([(0, 0), (0, 0.5)], ("invalid", 2, 0)),
        *(
            (unreadable, ("invalid", -1, 0))
            for unreadable in [
                "go east",
                "0,0 0",
                "9" * 30 + ",1",
                "\ud800é",
                None,
                3.5,
                [7],
                {1: 2},
            ]
        ),
    ],
)
def test_an_answer_gets_its_verdict_its_length_and_its_first_bad_step(answer, marks):
    assert tuple(candycorn.score(candycorn.parse("3 3 S.. .#. ..E"), answer).values()) == marks


def test_a_thin_wall_and_a_door_are_no_way_through():
    maze = candycorn.parse("+---+---+\nS   |   E\n+   +   +\n|       |\n+---+---+\n")
    marks = candycorn.score([maze] * 3, ["SEN", "E", "SENE"])
    assert marks["bad_step"].tolist() == [-1, 0, 3]


def test_a_lazy_batch_is_drawn_and_scored_lazily():
    now, later = made(RECIPES[4]), made(RECIPES[4], chunks=50)
    answers = ["".join(word[0] for word in words(maze.route("left"))) for maze in now]
    for function in [
        candycorn.best_moves,
        Batch.to_text,
        lambda batch: batch.to_image("shortest"),
        lambda batch: candycorn.keys(batch, doors=False),
        lambda batch: candycorn.score(batch, answers)["verdict"],
        lambda batch: candycorn.score(batch, candycorn.shortest_routes(batch, length=99))["length"],
    ]:
        result = function(later)
        assert isinstance(result, da.Array) and np.array_equal(result.compute(), function(now))


def test_a_mask_is_never_dropped():
    masked = np.ma.masked_array(np.zeros((2, 3, 3)), np.eye(3)[::-1] * [[[0]], [[1]]])
    lazy = da.from_array(masked, chunks=(1, 2, 3))
    for walls in [masked, list(masked), [list(it) for it in masked], lazy, list(lazy)]:
        with pytest.raises(MazeError, match="masked"):
            np.asarray(candycorn.solve(walls, (0, 0), (0, 1)))
    with pytest.raises(MazeError, match="masked"):
        Maze(lazy[1], (0, 0), (0, 1))


@pytest.mark.parametrize("mode", ["1", "L", "RGB", "CMYK"])
def test_a_pil_image_is_read_as_its_file_is(mode):
    pixels = np.full((80, 80), 255, np.uint8)
    pixels[10:70, 10:40] = pixels[40:70, 10:70] = 0
    Image.fromarray(pixels).save("ell.png")
    image, size = Image.open("ell.png").convert(mode), {"width": 6, "height": 6, "unit": "cells"}
    assert made(size, shape=image)[0] == made(size, shape="ell.png")[0]
    with pytest.raises(MazeError, match="picture"):
        Maze(image, (0, 0), (0, 1))


@pytest.mark.parametrize("hits", [1, 2, 3])
def test_the_axes_from_where_are_never_taken_for_positions(hits):
    grid, exits = np.zeros((5, 5), int), [(0, 1), (2, 4), (3, 0)][:hits]
    grid[tuple(np.transpose(exits))], grid[4, 3] = 3, 2
    walls, start = grid == 1, np.where(grid == 2)
    expected = Maze(walls, (4, 3), exits)
    for works in [
        lambda given: Maze(walls, start, given) == expected,
        lambda given: (candycorn.distances(walls, given) == expected.distances()).all(),
    ]:
        assert works(np.argwhere(grid == 3))
        if hits == 2:
            with pytest.raises(MazeError, match="argwhere"):
                works(np.where(grid == 3))
        else:
            assert works(np.where(grid == 3))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda batch: candycorn.score(batch, ["N"] * 7), "7 answers for 120 mazes"),
        (lambda batch: candycorn.score(batch, "N" * 120), "one for each"),
        (lambda batch: candycorn.solve(batch, np.ones((7, 2))), r"\(7, 2\).*\(120, 2\)"),
        (lambda batch: candycorn.solve(batch, unit="squares"), "in cells"),
        (lambda batch: candycorn.solve(batch.walls), "starts is None"),
        (lambda batch: Batch.join([batch, made(RECIPES[1])]), r"\(11, 13\).*\(7, 7\)"),
        (lambda _: Batch.join([candycorn.parse("3 1 S.E", facing="west")]), "heading"),
        (lambda batch: batch.to_text("npy"), "'grid'"),
        (lambda batch: batch.to_image(scale=0), "scale="),
    ],
)
def test_what_does_not_fit_is_said(call, message):
    with pytest.raises(MazeError, match=message):
        call(made(RECIPES[0]))

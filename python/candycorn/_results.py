"""The small records that are handed back."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Counts(NamedTuple):
    """The positions that each walk visits, with repeats and both ends. ``None`` is never.

    >>> candycorn.parse("3 1 S#E").solve().shortest is None
    True
    """

    left: int | None
    right: int | None
    shortest: int | None


@dataclass(frozen=True)
class Outcome:
    """How far the visitors of one kind walked.

    ``mean`` is everyone's or ``None``; with ``patience=``, it is over those who arrived. ``median``
    and ``p90`` are over all, and ``None`` if too few arrived. ``heat`` has the visits to each
    position, for explorers and wanderers.

    >>> wanderers = candycorn.parse("3 1 S.E").simulate(visitors=10)["wanderer"]
    >>> wanderers.mean, wanderers.heat.tolist()
    (3.0, [[10, 10, 10]])
    """

    visitor: str
    visitors: int
    gave_up: int
    mean: float | None
    median: int | None
    p90: int | None
    heat: NDArray[np.uint64] | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True, eq=False)
class Route:
    """A cheapest route. If there is none, its ``cost`` is ``inf`` and it has no ``positions``.

    ``turns`` counts quarter turns, and ``expanded`` the places that the search went on from.

    >>> found = candycorn.route(np.ones((2, 3)), (0, 0), (1, 2), diagonal=True, turn=1)
    >>> round(found.cost, 3), found.positions.shape, found.arrives, found.turns
    (2.914, (3, 2), True, 0.5)
    """

    cost: float
    positions: NDArray[np.int32] = field(repr=False)
    arrives: bool
    turns: float
    expanded: int


class Change(NamedTuple):
    """One wall to open or to close. A thin wall is on the ``side`` of the cell at ``position``.

    >>> draft = candycorn.generate(width=6, height=6, unit="cells", seed=1)[0]
    >>> sorted(change.action for change in draft.improve(changes=2, effort=500).changes)
    ['close', 'open']
    """

    action: Literal["open", "close"]
    position: tuple[int, int]
    side: str | None
    reference: str

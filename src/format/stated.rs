//! Ends that a file gives as numbers, which seldom say what they count from or which comes first.

use crate::maze::{Layout, Position, Square};
use crate::message::{Advice, Error, Result, Setting};

/// The two numbers of a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pair {
    pub numbers: [usize; 2],
    pub order: Option<AxisOrder>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum AxisOrder {
    RowFirst,
    ColumnFirst,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Stated {
    pub start: Option<Pair>,
    pub exits: Vec<Pair>,
    /// Whether the file calls them ends. Bare numbers may be anything.
    pub is_labelled: bool,
    /// Whether it has numbers that may be ends, in a form that is not read.
    pub is_unclear: bool,
    /// Positions under names that mean nothing here, any of which may be an end.
    pub others: Vec<Pair>,
}

/// The squares that stated ends were taken for, and the warning if that took a guess.
pub(super) struct PlacedEnds {
    pub start: Option<Square>,
    pub exits: Vec<Square>,
    pub warning: Option<Advice>,
    pub counts_from_one: bool,
}

/// The ways to count: which number comes first, and whether from 0 or from 1.
const WAYS: [(AxisOrder, usize); 4] = [
    (AxisOrder::RowFirst, 0),
    (AxisOrder::ColumnFirst, 0),
    (AxisOrder::RowFirst, 1),
    (AxisOrder::ColumnFirst, 1),
];

impl Stated {
    /// As a draft holds it.
    pub fn boxed(&self) -> Option<Box<Self>> {
        (*self != Self::default()).then(|| Box::new(self.clone()))
    }

    /// Whether one of the other positions is on the floor, and so is a likelier end than a corner.
    pub fn has_other_end(&self, layout: &Layout) -> bool {
        let floor = layout.floor();
        let is_end = |square: Square| floor.get(square) && !floor.corners().contains(&square);
        let from_zero = || WAYS.into_iter().filter(|&(_, base)| base == 0);
        let positions =
            self.others.iter().flat_map(|pair| from_zero().filter_map(|it| pair.position(it)));
        positions.filter_map(|position| layout.square(position)).any(is_end)
    }

    fn pairs(&self) -> impl Iterator<Item = Pair> + '_ {
        self.start.iter().chain(&self.exits).copied()
    }

    /// Whether the end with this `role` may be at `position`, by any way of counting.
    pub fn allows(&self, role: Role, position: Position) -> bool {
        let pairs = if role == Role::Start { self.start.as_slice() } else { &self.exits };
        let is_there = |pair: &Pair| WAYS.iter().any(|&way| pair.position(way) == Some(position));
        pairs.is_empty() || pairs.iter().any(is_there)
    }

    /// Takes the first way of counting that puts every end on the floor, preferring one that puts
    /// them in the outer wall's gaps. `None` if there are no ends, or the numbers cannot be any.
    pub fn find(&self, layout: &Layout) -> Result<Option<PlacedEnds>> {
        let refuse = |error: Error| {
            error
                .see("mend the file, or give the ends as ROW,COL", &[Setting::Start, Setting::Exit])
        };
        if self.is_unclear {
            return Err(refuse(Error::ends(
                "the file has numbers that may be its ends, in a form that is not read",
            )));
        }
        let Some(first) = self.pairs().next() else { return Ok(None) };
        let squares = |way| {
            self.pairs().map(|it| layout.square(it.position(way)?)).collect::<Option<Vec<_>>>()
        };
        let is_floor = |square: &Square| layout.floor().get(*square);
        let mut ways: Vec<_> =
            WAYS.into_iter().filter_map(|way| Some((way, squares(way)?))).collect();
        let is_in_grid = !ways.is_empty();
        // One end on a wall is a fault in the maze, and no sign that the file counts from 1.
        if ways.first().is_some_and(|((_, base), ends)| *base == 0 && ends.iter().any(is_floor)) {
            ways.retain(|((_, base), _)| *base == 0);
        }
        ways.retain(|(_, ends)| ends.iter().all(is_floor));
        let is_named = self.pairs().all(|pair| pair.order.is_some());
        let in_gaps =
            ways.iter().find(|(_, ends)| !is_named && ends.iter().all(|&it| layout.on_border(it)));
        let Some(&((order, base), ref ends)) = in_gaps.or(ways.first()) else {
            let roles = self.start.iter().map(|_| "start").chain(self.exits.iter().map(|_| "exit"));
            let misfit = self
                .pairs()
                .zip(roles)
                .find_map(|(it, role)| layout.floor_at(it.position(WAYS[0])?, role).err());
            let misfit = misfit.filter(|_| self.is_labelled || is_in_grid);
            let said =
                |it: Error| Error::ends(format!("the file gives its ends, but {}", it.message()));
            return misfit.map_or(Ok(None), |misfit| Err(refuse(said(misfit))));
        };

        let is_alone = ways.iter().all(|(_, other)| other == ends);
        let is_sure =
            self.is_labelled && base == 0 && (is_named || order == AxisOrder::RowFirst && is_alone);
        let (start, exits) = ends.split_at(usize::from(self.start.is_some()));
        let warning = (!is_sure).then(|| {
            let order = if first.order.unwrap_or(order) == AxisOrder::RowFirst {
                "row and column"
            } else {
                "x and y"
            };
            let say = |role: &str, ends: &[Square]| {
                ends.first().map(|&it| format!("the {role} is {}", layout.position(it)))
            };
            let said = Vec::from_iter(say("start", start).into_iter().chain(say("exit", exits)))
                .join(" and ");
            Advice::new(format!("read the file's positions as {order} from {base}, so {said}"))
                .see(&[Setting::Start, Setting::Exit])
        });
        Ok(Some(PlacedEnds {
            start: start.first().copied(),
            exits: exits.to_vec(),
            warning,
            counts_from_one: base == 1,
        }))
    }
}

impl Pair {
    fn position(self, (order, base): (AxisOrder, usize)) -> Option<Position> {
        let [first, second] = self.numbers.map(|number| number.checked_sub(base));
        Some(match self.order.unwrap_or(order) {
            AxisOrder::RowFirst => Position::new(first?, second?),
            AxisOrder::ColumnFirst => Position::new(second?, first?),
        })
    }
}

/// What a label or a key says that its value is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Start,
    Exit,
}

impl Role {
    /// `word` is in lower case.
    pub fn of(word: &str) -> Option<Self> {
        const STARTS: &str = "start starting begin init initial entry entrance source src origin \
            player agent robot spawn inicio entrada depart départ entree entrée 入口 起点";
        const EXITS: &str = "end ending exit goal finish target destination dest fin meta salida saida \
            saída arrivee arrivée sortie ziel 出口 终点";
        let word = word.strip_suffix('s').unwrap_or(word);
        let is_among = |(words, _): &(&str, Self)| words.split(' ').any(|it| it == word);
        [(STARTS, Self::Start), (EXITS, Self::Exit)].into_iter().find(is_among).map(|it| it.1)
    }
}

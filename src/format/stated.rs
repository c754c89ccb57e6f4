//! Ends that a file gives as numbers, which seldom say what they count from or which comes first.

use crate::maze::{Layout, Position, Square};
use crate::message::{Advice, Setting};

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
    pub exit: Option<Pair>,
    /// Whether the file calls them ends. Bare numbers may be anything.
    pub is_labelled: bool,
}

/// The squares that stated ends were taken for, and the warning if that took a guess.
pub(super) struct PlacedEnds {
    pub start: Option<Square>,
    pub exit: Option<Square>,
    pub warning: Option<Advice>,
}

impl Stated {
    /// As a draft holds it.
    pub fn boxed(&self) -> Option<Box<Self>> {
        (self.start.is_some() || self.exit.is_some()).then(|| Box::new(self.clone()))
    }

    /// Takes the first way of counting that puts every end on the floor, preferring one that puts
    /// them in the outer wall's gaps. `None` if there is no such way.
    pub fn find(&self, layout: &Layout) -> Option<PlacedEnds> {
        let ways = [0, 1].map(|base| [(AxisOrder::RowFirst, base), (AxisOrder::ColumnFirst, base)]);
        let fit = |(order, base): (AxisOrder, usize)| {
            let square = |pair: Option<Pair>| match pair {
                None => Some(None),
                Some(pair) => pair.square(layout, order, base).map(Some),
            };
            Some(((order, base), [square(self.start)?, square(self.exit)?]))
        };
        let fits: Vec<_> = ways.into_iter().flatten().filter_map(fit).collect();
        let in_gaps =
            |ends: &[Option<Square>; 2]| ends.iter().flatten().all(|&it| layout.on_border(it));
        let is_named = self.start.iter().chain(&self.exit).all(|pair| pair.order.is_some());
        let best = fits.iter().find(|(_, ends)| !is_named && in_gaps(ends));
        let &((order, base), ends) = best.or(fits.first())?;

        let is_sure = self.is_labelled
            && base == 0
            && (is_named
                || order == AxisOrder::RowFirst
                    && fits.iter().all(|&((_, base), other)| base == 1 || other == ends));
        let [start, exit] = ends;
        let warning = (!is_sure).then(|| {
            let order = self.start.or(self.exit).and_then(|pair| pair.order).unwrap_or(order);
            let order = if order == AxisOrder::RowFirst { "row and column" } else { "x and y" };
            let say = |role: &str, square: Option<Square>| {
                square.map(|square| format!("the {role} is {}", layout.position(square)))
            };
            let said: Vec<String> =
                say("start", start).into_iter().chain(say("exit", exit)).collect();
            let said = said.join(" and ");
            Advice::new(format!("read the file's positions as {order} from {base}, so {said}"))
                .see(&[Setting::Start, Setting::Exit])
        });
        Some(PlacedEnds { start, exit, warning })
    }

    /// The warning for ends that [`Stated::find`] cannot place.
    pub fn misfit(&self) -> Option<Advice> {
        let text = "passed over the ends that the file gives, which are not on the floor";
        self.is_labelled
            .then(|| Advice::new(text).see(&[Setting::Wall, Setting::Start, Setting::Exit]))
    }
}

impl Pair {
    fn square(self, layout: &Layout, order: AxisOrder, base: usize) -> Option<Square> {
        let [first, second] = self.numbers.map(|number| number.checked_sub(base));
        let position = match self.order.unwrap_or(order) {
            AxisOrder::RowFirst => Position::new(first?, second?),
            AxisOrder::ColumnFirst => Position::new(second?, first?),
        };
        layout.square(position).filter(|&square| layout.floor().get(square))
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
        match word {
            "start" | "starting" | "begin" | "entry" | "entrance" | "source" | "src" | "origin"
            | "player" | "agent" | "robot" | "spawn" => Some(Self::Start),
            "end" | "ending" | "exit" | "goal" | "finish" | "target" | "destination" | "dest" => {
                Some(Self::Exit)
            }
            _ => None,
        }
    }
}

//! The gaps in a layout's outer wall, and which of them are its ends.

use std::collections::BTreeSet;

use super::compass::{Direction, Square};
use super::layout::{Layout, Unit};
use crate::message::{Advice, Error, Setting, plural};

/// The sides, in the order in which a gap on them is preferred as the start.
const SIDES: [&str; 4] = ["top", "left", "bottom", "right"];

/// A run of open border squares. The first is the one that comes first in the order of [`SIDES`].
pub(crate) struct Gap(pub Vec<Square>);

impl Gap {
    fn holds(&self, ends: &[Square]) -> bool {
        let is_end = |square| ends.binary_search(&square).is_ok();
        let beside = |square: Square| Direction::ALL.iter().any(|&way| is_end(square.step(way)));
        self.0.iter().any(|&square| is_end(square) || beside(square))
    }
}

pub(crate) struct Gaps<'a> {
    layout: &'a Layout,
    gaps: Vec<Gap>,
    /// The number of border squares that could be open. That leaves out the posts of thin walls.
    border: usize,
}

impl<'a> Gaps<'a> {
    pub fn of(layout: &'a Layout) -> Self {
        let border = || layout.border().filter(|it| layout.unit() != Unit::Cells || !it.is_post());
        let (mut runs, border) = if layout.outside().is_some() {
            (runs_of_outline(layout, border()), border().count())
        } else {
            let ring: Vec<Square> = border().collect();
            (runs_of_ring(layout, &ring), ring.len())
        };
        runs.retain(|run| !run.is_empty());
        let order = |square: &Square| (sides(layout, *square).iter().position(|&on| on), *square);
        for run in &mut runs {
            run.sort_by_key(order);
        }
        runs.sort_by_key(|run| order(&run[0]));
        Self { layout, gaps: runs.into_iter().map(Gap).collect(), border }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Gap> {
        self.gaps.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.gaps.is_empty()
    }

    pub fn is_mostly_open(&self) -> bool {
        2 * self.iter().map(|gap| gap.0.len()).sum::<usize>() > self.border
    }

    /// The gaps that hold none of the sorted `known` ends, with the start first, if there are
    /// exactly `wanted` of them.
    pub fn exactly(&self, wanted: usize, known: &[Square]) -> Option<Vec<&Gap>> {
        let free: Vec<&Gap> = self.iter().filter(|gap| !gap.holds(known)).collect();
        (free.len() == wanted && !self.is_mostly_open()).then_some(free)
    }

    /// Picks the `wanted` gaps from opposite sides when there are too many, with a warning.
    pub fn guess(&self, wanted: usize, known: &[Square]) -> Option<(Vec<&Gap>, Advice)> {
        let pair =
            self.opposite_pair().filter(|_| self.gaps.len() > 2 && !self.is_mostly_open())?;
        let free: Vec<&Gap> = pair.into_iter().filter(|gap| !gap.holds(known)).collect();
        if free.len() != wanted {
            return None;
        }
        let taken = free.iter().map(|gap| self.describe(gap)).collect::<Vec<_>>().join(" and ");
        let text = format!(
            "the outer wall has {} gaps; took {taken}, as only one pair of opposite sides has a gap \
             each",
            self.gaps.len()
        );
        Some((free, Advice::new(text).see(&[Setting::Start, Setting::Exit])))
    }

    /// The two gaps of the only pair of opposite sides that has one gap each.
    fn opposite_pair(&self) -> Option<[&Gap; 2]> {
        let only = |side: usize| {
            let touches = |gap: &&Gap| gap.0.iter().any(|&square| sides(self.layout, square)[side]);
            let mut gaps = self.iter().filter(touches);
            gaps.next().filter(|_| gaps.next().is_none())
        };
        let pair = |side: usize| Some([only(side)?, only(side + 2)?]);
        pair(0).xor(pair(1))
    }

    fn describe(&self, gap: &Gap) -> String {
        let side = sides(self.layout, gap.0[0]).iter().position(|&on| on).unwrap_or(0);
        format!("{} ({})", self.layout.position(gap.0[0]), SIDES[side])
    }

    /// The error that says why these gaps do not give the `missing` ends.
    pub fn refusal(&self, missing: &str) -> Error {
        const LISTED: usize = 8;
        if self.is_mostly_open() {
            return Error::ends(format!(
                "cannot tell the {missing}: most of the border is open, so there is no outer wall, \
                 or walls and floor are swapped"
            ))
            .see(
                "give the ends, or name the walls",
                &[Setting::Start, Setting::Exit, Setting::Wall],
            );
        }
        let listed: Vec<String> = self.iter().take(LISTED).map(|gap| self.describe(gap)).collect();
        let found = match self.gaps.len() {
            0 => "no gaps".to_owned(),
            count => {
                let more = if count > LISTED { ", and more" } else { "" };
                format!("{}, at {}{more}", plural(count, "gap"), listed.join(", "))
            }
        };
        Error::ends(format!("cannot tell the {missing}: the outer wall has {found}")).see(
            "give the ends as ROW,COL, or mark them in the file",
            &[Setting::Start, Setting::Exit],
        )
    }
}

/// The runs of floor in a rectangle's border, whose squares are in clockwise order.
fn runs_of_ring(layout: &Layout, ring: &[Square]) -> Vec<Vec<Square>> {
    let is_wall = |square: &Square| !layout.floor().get(*square);
    let mut runs: Vec<Vec<Square>> = ring.split(is_wall).map(<[Square]>::to_vec).collect();
    let is_loop = layout.floor().width() > 1 && layout.floor().height() > 1;
    if let ([first, .., last], true) = (runs.as_mut_slice(), is_loop) {
        first.append(last);
    }
    runs
}

/// The runs of floor in a border of any shape, whose squares are in no useful order.
fn runs_of_outline(layout: &Layout, border: impl Iterator<Item = Square>) -> Vec<Vec<Square>> {
    let mut open: BTreeSet<Square> = border.filter(|&it| layout.floor().get(it)).collect();
    let mut runs = Vec::new();
    while let Some(first) = open.pop_first() {
        let (mut run, mut done) = (vec![first], 0);
        while let Some(&square) = run.get(done) {
            for next in Direction::ALL.map(|way| square.step(way)) {
                // Two thin openings are in one run if they touch the same post.
                let is_post = layout.unit() == Unit::Cells && next.is_post();
                let touched =
                    if is_post { Direction::ALL.map(|way| next.step(way)) } else { [next; 4] };
                run.extend(touched.into_iter().filter(|square| open.remove(square)));
            }
            done += 1;
        }
        runs.push(run);
    }
    runs
}

/// Which of [`SIDES`] a square is on.
fn sides(layout: &Layout, square: Square) -> [bool; 4] {
    [Direction::North, Direction::West, Direction::South, Direction::East]
        .map(|way| layout.is_beyond(square.step(way)))
}

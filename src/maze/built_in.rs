//! The outlines that are built in. Seeds depend on them, so they may never change.

use super::bits::BitGrid;
use super::mask::Mask;
use crate::message::Result;

/// Each is drawn in a square of this side, with y pointing down.
const SIDE: i64 = 200;

/// A name, and whether a point is inside the outline.
type Outline = (&'static str, fn(i64, i64) -> bool);

const OUTLINES: [Outline; 5] = [
    ("heart", |x, y| {
        let (x, lobe) = ((x - 100).abs(), [48, 52]);
        in_oval(x, y, lobe, [52, 52]) || in_polygon(x, y, &[[-1, 50], [86, 88], [-1, 182]])
    }),
    ("star", |x, y| {
        in_polygon(
            (x - 100).abs(),
            y,
            &[[-1, 0], [32, 61], [100, 73], [52, 122], [62, 190], [-1, 160]],
        )
    }),
    ("pumpkin", |x, y| {
        let is_stem = in_polygon(x, y, &[[86, 50], [92, 0], [122, 4], [114, 50]]);
        is_stem
            || in_oval((x - 100).abs(), y, [42, 112], [58, 76])
            || in_oval(x, y, [100, 114], [44, 72])
    }),
    ("fish", |x, y| {
        in_oval(x, y, [78, 100], [78, 56])
            || in_polygon(x, y, &[[125, 100], [200, 48], [186, 100], [200, 152]])
    }),
    ("tree", |x, y| {
        let half = [
            [-1, 0],
            [48, 62],
            [28, 62],
            [70, 116],
            [46, 116],
            [90, 170],
            [20, 170],
            [20, 200],
            [-1, 200],
        ];
        in_polygon((x - 100).abs(), y, &half)
    }),
];

fn in_oval(x: i64, y: i64, [middle_x, middle_y]: [i64; 2], [across, down]: [i64; 2]) -> bool {
    ((x - middle_x) * down).pow(2) + ((y - middle_y) * across).pow(2) <= (across * down).pow(2)
}

/// A line from the point to the right crosses an odd number of sides if the point is inside.
fn in_polygon(x: i64, y: i64, corners: &[[i64; 2]]) -> bool {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let crosses = |(a, b): &(&[i64; 2], &[i64; 2])| {
        let is_left = (x - a[0]) * (b[1] - a[1]) < (b[0] - a[0]) * (y - a[1]);
        (a[1] > y) != (b[1] > y) && is_left == (b[1] > a[1])
    };
    sides.filter(crosses).count() % 2 == 1
}

impl Mask {
    /// The names of the outlines that are built in.
    pub fn names() -> impl Iterator<Item = &'static str> {
        OUTLINES.iter().map(|(name, _)| *name)
    }

    /// The outline that is built in under `name`, such as `heart`, if there is one.
    pub fn named(name: &str) -> Option<Result<Self>> {
        let (_, is_inside) = OUTLINES.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?;
        let draw = || {
            let side = SIDE as usize;
            let field = BitGrid::from_fn(side, side, |at| is_inside(at.col as i64, at.row as i64))?;
            Self { field, ..Self::empty(side, side, false)? }.trimmed()
        };
        Some(draw())
    }
}

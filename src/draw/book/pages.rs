//! The size of a book's pages, and the part of each that is printed on.

use std::str::FromStr;

use crate::draw::paint::{Point, Rect};
use crate::draw::scene::length::Length;
use crate::message::{Error, Result};

const USUAL_MARGIN: Length = Length::points(28.0);
/// The least room that holds a tiny maze, its title and the page's number.
const LEAST_ROOM: Length = Length::millimetres(25.0);
/// PDF readers open no larger page.
const LONGEST_SIDE: Length = Length::inches(200.0);

/// A size of paper that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210×297 mm.
    A4,
    /// 8.5×11 inches.
    Letter,
    /// 297×420 mm.
    A3,
    /// 148×210 mm.
    A5,
}

/// The size and the margins of a book's pages.
///
/// ```
/// use candycorn::draw::{Length, Pages};
///
/// let pages = "6x9in".parse::<Pages>()?.margin(Length::inches(0.25)).gutter(Length::inches(0.375));
/// # Ok::<(), candycorn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Pages {
    size: [Length; 2],
    margin: Length,
    gutter: Length,
}

impl Pages {
    /// The size of a page's number, in points.
    pub(super) const NUMBER_SIZE: f32 = 9.0;

    /// Pages of this size, with margins of about 10 mm.
    pub fn new(width: Length, height: Length) -> Self {
        Self { size: [width, height], margin: USUAL_MARGIN, gutter: Length::default() }
    }

    /// Leaves this much blank on every side.
    pub fn margin(self, margin: Length) -> Self {
        Self { margin, ..self }
    }

    /// Leaves this much more at the binding: on the left of odd pages, and the right of even ones.
    pub fn gutter(self, gutter: Length) -> Self {
        Self { gutter, ..self }
    }

    pub(super) fn size(self) -> Point {
        self.size.map(|side| side.0)
    }

    /// The part of the page with this number that may be printed on.
    pub(super) fn printable(self, number: usize) -> Rect {
        let ([width, height], margin, gutter) = (self.size(), self.margin.0, self.gutter.0);
        let [left, right] = if number % 2 == 1 { [gutter, 0.0] } else { [0.0, gutter] };
        [margin + left, margin, width - margin - right, height - margin]
    }

    /// The size of what a page has for its scenes, above its number.
    pub(super) fn room(self) -> Point {
        let [left, top, right, bottom] = self.printable(1);
        [right - left, bottom - top - 2.0 * Self::NUMBER_SIZE]
    }

    pub(super) fn check(self) -> Result<()> {
        let ([width, height], [left, top, right, bottom]) = (self.size, self.printable(1));
        if !(width <= LONGEST_SIDE && height <= LONGEST_SIDE) {
            let message =
                format!("a page of {width} by {height} is past the limit of 200 inches a side");
            return Err(Error::limit(message));
        }
        if !(self.margin.0 >= 0.0 && self.gutter.0 >= 0.0) {
            return Err(Error::invalid("a margin or a gutter cannot be negative"));
        }
        let [across, down] = [right - left, bottom - top].map(|side| Length(side.max(0.0)));
        if across < LEAST_ROOM || down < LEAST_ROOM {
            return Err(Error::unsupported(format!(
                "no room to print: the margins leave {across} by {down} of a page of {width} by {height}"
            ))
            .with_hint(format!("leave at least {LEAST_ROOM} each way")));
        }
        Ok(())
    }
}

impl From<Paper> for Pages {
    fn from(paper: Paper) -> Self {
        let [width, height] = match paper {
            Paper::A3 => [841.89, 1190.551],
            Paper::A4 => [595.276, 841.89],
            Paper::A5 => [419.528, 595.276],
            Paper::Letter => [612.0, 792.0],
        };
        Self::new(Length(width), Length(height))
    }
}

/// `a3`, `a4`, `a5` or `letter`, or a width and a height, such as `6x9in` or `148mmx210mm`.
impl FromStr for Pages {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named =
            [("a3", Paper::A3), ("a4", Paper::A4), ("a5", Paper::A5), ("letter", Paper::Letter)];
        if let Some(&(_, paper)) = named.iter().find(|it| it.0.eq_ignore_ascii_case(text.trim())) {
            return Ok(paper.into());
        }
        let unit = Length::split(text.trim()).1;
        for (at, sign) in text.match_indices(['x', 'X', '×']) {
            let (width, height) = (&text[..at], &text[at + sign.len()..]);
            let width = width.parse().or_else(|_| format!("{width}{unit}").parse());
            if let (Ok(width), Ok(height)) = (width, height.parse()) {
                return Ok(Self::new(width, height));
            }
        }
        Err(Error::invalid(
            "a paper is a3, a4, a5, letter, or a size with its unit, such as 6x9in or 148x210mm",
        ))
    }
}

//! The few shapes that every medium can draw.

use std::ops::Range;

pub type Colour = [u8; 3];
/// x to the right, y down.
pub type Point = [f32; 2];
/// Left, top, right, bottom.
pub type Rect = [f32; 4];

pub const WHITE: Colour = [0xFF; 3];
pub const BLACK: Colour = [0; 3];

#[derive(Clone, Copy)]
pub struct Pen {
    pub width: f32,
    pub colour: Colour,
    /// The length of a dash, and of the gap after it.
    pub dashes: Option<[f32; 2]>,
}

/// One step of a pen.
#[derive(Clone, Copy)]
pub enum Stroke {
    Move(Point),
    Line(Point),
    /// From the pen's place, which is at the first angle, to the second. Angles run clockwise from
    /// the right, and these two are at most half a turn apart.
    Arc {
        centre: Point,
        radius: f32,
        angles: [f32; 2],
    },
}

impl Stroke {
    /// Where it leaves the pen.
    pub fn end(self) -> Point {
        match self {
            Self::Move(point) | Self::Line(point) => point,
            Self::Arc { centre: [x, y], radius, angles: [_, to] } => {
                [x + radius * to.cos(), y + radius * to.sin()]
            }
        }
    }

    /// An arc as cubic curves, for a medium that has no arcs. Each is within a millionth of the radius.
    pub fn curves(self) -> impl Iterator<Item = [Point; 3]> {
        let Self::Arc { centre: [x, y], radius, angles: [from, to] } = self else {
            return None.into_iter().flatten();
        };
        let count = ((to - from).abs() * 2.0).ceil().max(1.0);
        let (step, handle) = ((to - from) / count, 4.0 / 3.0 * ((to - from) / count / 4.0).tan());
        let point = move |angle: f32, along: f32| {
            let (sin, cos) = angle.sin_cos();
            [x + radius * (cos - along * sin), y + radius * (sin + along * cos)]
        };
        let curve = move |angle: f32| {
            [point(angle, handle), point(angle + step, -handle), point(angle + step, 0.0)]
        };
        Some((0..count as usize).map(move |index| curve(from + step * index as f32)))
            .into_iter()
            .flatten()
    }
}

/// One line of text.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub text: &'a str,
    /// The left end of the baseline, or its middle if the label is centred.
    pub at: Point,
    pub size: f32,
    pub colour: Colour,
    pub is_centred: bool,
    /// Whether an emoji may be a picture in colour, and not an outline in the text's colour.
    pub has_colour_emoji: bool,
}

impl<'a> Label<'a> {
    /// Half the height of a capital letter, in ems.
    pub const HALF_CAPITAL: f32 = 0.36;

    pub fn left(text: &'a str, at: Point, size: f32, colour: Colour) -> Self {
        Self { text, at, size, colour, is_centred: false, has_colour_emoji: false }
    }

    pub fn centred(text: &'a str, at: Point, size: f32, colour: Colour) -> Self {
        Self { is_centred: true, ..Self::left(text, at, size, colour) }
    }

    /// A label that is centred on a point both across and down.
    pub fn over(text: &'a str, [x, y]: Point, size: f32, colour: Colour) -> Self {
        Self::centred(text, [x, y + Self::HALF_CAPITAL * size], size, colour)
    }
}

pub trait Canvas {
    fn rects(&mut self, rects: &mut dyn Iterator<Item = Rect>, colour: Colour);

    /// One line through the points, with round ends and corners.
    fn line(&mut self, points: &mut dyn Iterator<Item = Point>, pen: Pen);

    /// Lines and arcs, which begin with a move.
    fn strokes(&mut self, strokes: &mut dyn Iterator<Item = Stroke>, pen: Pen);

    fn triangles(&mut self, triangles: &mut dyn Iterator<Item = [Point; 3]>, colour: Colour);

    fn disc(&mut self, centre: Point, radius: f32, colour: Colour);

    fn text(&mut self, label: Label<'_>);

    #[cfg(feature = "pictures")]
    fn bitmap(&mut self, bitmap: &super::bitmap::Bitmap, rect: Rect);

    fn rect(&mut self, rect: Rect, colour: Colour) {
        self.rects(&mut std::iter::once(rect), colour);
    }

    /// Fills a unit square for each of the first `count` bits that equals `value`, in a row that
    /// starts at a whole-numbered point.
    fn bits(&mut self, [x, y]: Point, words: &[u64], count: usize, value: bool, colour: Colour) {
        let filled = (0..count).filter(|at| (words[at / 64] >> (at % 64) & 1 == 1) == value);
        self.rects(&mut filled.map(|at| x + at as f32).map(|x| [x, y, x + 1.0, y + 1.0]), colour);
    }

    /// The heights that can be seen, if the canvas is a band of pixels.
    fn band(&self) -> Option<Range<f32>> {
        None
    }

    /// Names the next path, for those who edit the drawing.
    fn name(&mut self, _name: &str) {}

    /// Offers to measure from `origin` in steps of `unit`, and returns whether the canvas does so
    /// from now until [`Canvas::end_units`].
    fn begin_units(&mut self, _origin: Point, _unit: f32) -> bool {
        false
    }

    fn end_units(&mut self) {}
}

/// An upper bound on the width of `text` in a usual sans-serif font. It cannot be exact, because
/// an SVG is shown in whatever font its viewer has.
pub fn text_width(text: &str, size: f32) -> f32 {
    let em = |c: char| match c {
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.0,
        'i' | 'l' | 't' | 'f' | 'r' | ' ' | ':' | '.' | ',' => 0.42,
        'A'..='Z' | '#' | '&' | '<' | '>' | '=' | '+' => 0.82,
        _ if c.is_ascii() => 0.65,
        '\u{80}'..'\u{2000}' => 0.8,
        _ => 1.05,
    };
    size * text.chars().map(em).sum::<f32>()
}

//! The few shapes that a figure is made of. SVG, PNG and PDF each know how to draw them.

use std::ops::Range;

use super::figure::View;
use super::trail::Grid;
use crate::maze::BitGrid;

pub(super) type Colour = [u8; 3];

/// x to the right, y down.
pub(super) type Point = [f32; 2];

/// Left, top, right, bottom.
pub(super) type Rect = [f32; 4];

pub(super) const PAPER: Colour = [0xFF; 3];
pub(super) const INK: Colour = [0x22; 3];

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub width: f32,
    pub colour: Colour,
    /// The length of a dash, and of the gap after it.
    pub dashes: Option<[f32; 2]>,
}

#[cfg(any(feature = "pdf", feature = "pictures"))]
impl Pen {
    pub fn solid(width: f32, colour: Colour) -> Self {
        Self { width, colour, dashes: None }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Anchor {
    Start,
    Middle,
}

#[derive(Clone, Copy)]
pub(super) struct Label<'a> {
    pub text: &'a str,
    /// On the baseline.
    pub at: Point,
    pub size: f32,
    pub anchor: Anchor,
    pub colour: Colour,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    FirstWalls,
    SameWalls,
    Route,
}

pub(super) trait Canvas {
    /// The heights that can be seen, for a canvas that is drawn a band at a time.
    fn band(&self) -> Option<Range<f32>> {
        None
    }

    /// Names the shapes that follow, for those who edit the drawing.
    fn name(&mut self, _name: &str) {}

    fn rects(&mut self, rects: &mut dyn Iterator<Item = Rect>, colour: Colour);

    /// Fills the squares of `view` whose bits are `value`, if the canvas has a quicker way than rectangles.
    fn fill_bits(
        &mut self,
        _grid: Grid,
        _bits: &BitGrid,
        _view: &View,
        _value: bool,
        _colour: Colour,
    ) -> bool {
        false
    }

    /// Paints what lies on a grid of so many squares. A canvas may give `paint` another grid that comes
    /// to the same, and may take what it painted before for a `part` that is the same in every panel.
    fn on_grid(
        &mut self,
        grid: Grid,
        _squares: usize,
        _part: Part,
        paint: &mut dyn FnMut(&mut dyn Canvas, Grid),
    ) {
        paint(self.as_dyn(), grid);
    }

    fn as_dyn(&mut self) -> &mut dyn Canvas;

    /// Fills `rect` with a picture. A PNG is painted over its picture's own rows instead.
    #[cfg(feature = "pictures")]
    fn picture(&mut self, _picture: &super::on_picture::Embedded, _rect: Rect) {}

    /// One line, with round corners.
    fn line(&mut self, points: &mut dyn Iterator<Item = Point>, pen: Pen);

    fn triangles(&mut self, triangles: &mut dyn Iterator<Item = [Point; 3]>, colour: Colour);

    fn disc(&mut self, centre: Point, radius: f32, colour: Colour);

    fn text(&mut self, label: Label<'_>);
}

/// No less than the width of `text` in a usual sans-serif font, since SVG does not know its font.
pub(super) fn text_width(text: &str, size: f32) -> f32 {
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

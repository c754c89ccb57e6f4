//! Where the parts of a scene go on a surface: the title, each panel with its legend beneath it, and
//! the footer.

use std::ops::Range;

use super::canvas::{Point, text_width};
use super::legend::Legend;
use super::scene::Scene;
use super::trail::Grid;
use crate::maze::{BitGrid, Square};

/// The sizes that a figure is drawn at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    /// As in [`Grid::sizes`].
    pub sizes: [f32; 2],
    pub font: f32,
    /// Panels in a row.
    pub columns: usize,
    /// Whether the unit is a pixel of a picture, or else a point of a page, which has margins of its own.
    pub is_picture: bool,
}

impl Scale {
    /// Whole pixels for a screen, with corridors `corridor` wide.
    pub fn of_pixels(scene: &Scene<'_>, corridor: usize) -> Self {
        let floor = scene.layout().floor();
        let sizes = match scene.look.line_width {
            _ if !scene.has_thin_walls() => [corridor as f32; 2],
            Some(width) => [width.in_pixels().round().max(1.0), corridor.max(2) as f32],
            None => [(corridor / 16 * 2).max(1) as f32, corridor.max(2) as f32],
        };
        let grid = Grid { origin: [0.0; 2], sizes };
        let (width, height) = (grid.reach(floor.width()), grid.reach(floor.height()));
        let columns = if width > 2.0 * height && width > 400.0 { 1 } else { scene.panels().len() };
        let font = ((width * height).sqrt() / 28.0).round().max(16.0);
        Self { sizes, font, columns, is_picture: true }
    }

    /// A corridor that makes a panel about 500 pixels, within what looks well.
    pub fn usual_corridor(scene: &Scene<'_>) -> usize {
        let least = if scene.look.has_grid { 24 } else { 16 };
        let corridor =
            (560 / scene.layout().width().max(scene.layout().height()) / 8 * 8).clamp(least, 40);
        let line = scene.look.line_width.filter(|_| scene.has_thin_walls());
        corridor.max(line.map_or(0, |width| 2 * width.in_pixels() as usize))
    }

    /// The thinnest line that shows.
    pub fn hairline(self) -> f32 {
        if self.is_picture { 1.0 } else { 0.3 }
    }
}

/// The squares that a figure shows. A part of a maze begins on an even row and column.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct View {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl View {
    pub fn of(grid: &BitGrid) -> Self {
        Self { rows: 0..grid.height(), cols: 0..grid.width() }
    }

    pub fn area(&self) -> usize {
        self.rows.len() * self.cols.len()
    }

    pub fn holds(&self, square: Square) -> bool {
        self.rows.contains(&square.row) && self.cols.contains(&square.col)
    }
}

#[derive(Clone)]
pub(super) struct Figure<'a> {
    pub scene: &'a Scene<'a>,
    pub legend: &'a Legend,
    pub scale: Scale,
    pub view: View,
    pub title: Option<String>,
    /// The width of the surface, if that is fixed. The panels are centred in it.
    pub width: Option<f32>,
}

impl<'a> Figure<'a> {
    pub fn new(scene: &'a Scene<'a>, legend: &'a Legend, scale: Scale) -> Self {
        let (view, title) = (View::of(scene.layout().floor()), scene.title.clone());
        Self { scene, legend, scale, view, title, width: None }
    }

    /// From one position to the next.
    pub fn pitch(&self) -> f32 {
        let [even, odd] = self.scale.sizes;
        if self.scene.layout().unit() == crate::maze::Unit::Cells {
            even + odd
        } else {
            (even + odd) / 2.0
        }
    }

    pub fn maze_size(&self) -> Point {
        if let Some(size) = self.scene.picture_size() {
            return size.map(|pixels| pixels as f32 * self.scale.sizes[1]);
        }
        let grid = Grid { origin: [0.0; 2], sizes: self.scale.sizes };
        [grid.reach(self.view.cols.len()), grid.reach(self.view.rows.len())]
    }

    /// The space beside a maze that the marks of thin-wall doors stand in.
    pub fn doorstep(&self) -> f32 {
        if self.scene.has_thin_walls() { 0.75 * self.scale.sizes[1] } else { 0.0 }
    }

    /// The size of the letters and numbers of a grid, which is never too small to read.
    pub fn reference_size(&self) -> f32 {
        let least = if self.scale.is_picture { 9.0_f32 } else { 5.0 };
        (0.55 * self.pitch()).clamp(least.min(self.scale.font), self.scale.font)
    }

    /// The width of the longest of a grid's references.
    pub fn reference_width(&self) -> f32 {
        let digits = self.scene.layout().height().ilog10() + 1;
        0.65 * self.reference_size() * digits.max(2) as f32
    }

    /// All the space around a maze.
    fn apron(&self) -> f32 {
        let references = if self.scene.look.has_grid {
            self.reference_width() + 0.3 * self.reference_size()
        } else {
            0.0
        };
        (self.doorstep()
            + references
            + self.scale.font / if self.scale.is_picture { 2.0 } else { 4.0 })
        .ceil()
    }

    fn padding(&self) -> f32 {
        if self.scale.is_picture { self.scale.font } else { 0.0 }
    }

    pub fn leading(&self) -> f32 {
        (1.5 * self.scale.font).ceil()
    }

    /// The width of a maze or of its legend, whichever is more.
    fn content_width(&self) -> f32 {
        self.maze_size()[0].max((self.legend.widths[0] * self.scale.font).ceil())
    }

    fn panel_size(&self) -> Point {
        let lines = self.legend.panels.iter().map(Vec::len).max().unwrap_or(0);
        [
            self.content_width() + 2.0 * self.apron(),
            self.maze_size()[1] + 2.0 * self.apron() + lines as f32 * self.leading(),
        ]
    }

    fn top(&self) -> f32 {
        self.padding() + if self.title.is_some() { self.leading() } else { 0.0 }
    }

    /// Where the panels end. A scale bar comes first in the footer, and takes two lines.
    pub fn footer_top(&self) -> f32 {
        self.top()
            + self.legend.panels.len().div_ceil(self.scale.columns) as f32 * self.panel_size()[1]
    }

    /// The size without the title's width, which shrinks to fit a surface that is fixed.
    pub fn body_size(&self) -> Point {
        let panels = self.scale.columns as f32 * self.panel_size()[0];
        let lines = self.legend.footer.len() + 2 * usize::from(self.scene.look.spacing.is_some());
        [
            panels.max(self.legend.widths[1] * self.scale.font) + 2.0 * self.padding(),
            self.footer_top() + lines as f32 * self.leading() + self.padding(),
        ]
    }

    pub fn size(&self) -> Point {
        let [width, height] = self.body_size();
        let title =
            self.title.as_deref().map_or(0.0, |title| text_width(title, 1.25 * self.scale.font));
        [self.width.unwrap_or(width.max(title + 2.0 * self.padding()).ceil()), height]
    }

    /// The middle of the title's baseline, and its size.
    pub fn title_place(&self, title: &str) -> (Point, f32) {
        let (width, wanted) = (self.size()[0], 1.25 * self.scale.font);
        let size = wanted * ((width - 2.0 * self.padding()) / text_width(title, wanted)).min(1.0);
        ([width / 2.0, self.padding() + 0.95 * wanted], size)
    }

    /// The top left of what a panel holds.
    fn content_origin(&self, panel: usize) -> Point {
        let ([width, height], columns) = (self.panel_size(), self.scale.columns);
        let left = ((self.size()[0] - columns as f32 * width) / 2.0).floor();
        [
            left + (panel % columns) as f32 * width + self.apron(),
            self.top() + (panel / columns) as f32 * height + self.apron(),
        ]
    }

    /// A panel's grid, whose origin is that of the whole maze even if only a part is in view.
    pub fn grid(&self, panel: usize) -> Grid {
        let ([x, y], sizes) = (self.content_origin(panel), self.scale.sizes);
        let x = x + ((self.content_width() - self.maze_size()[0]) / 2.0).floor();
        let reach = |squares: usize| Grid { origin: [0.0; 2], sizes }.reach(squares);
        Grid { origin: [x - reach(self.view.cols.start), y - reach(self.view.rows.start)], sizes }
    }

    /// The left of the baseline of one line of a panel's legend.
    pub fn legend_place(&self, panel: usize, line: usize) -> Point {
        let [x, y] = self.content_origin(panel);
        [x, y + self.maze_size()[1] + self.apron() + self.scale.font + line as f32 * self.leading()]
    }
}

/// The largest whole number up to `most` that `fits`, where all below one that fits do too.
#[cfg(any(feature = "pdf", feature = "pictures"))]
pub(super) fn largest(most: usize, mut fits: impl FnMut(usize) -> bool) -> Option<usize> {
    let (mut fitting, mut failing) = (0, most + 1);
    while failing - fitting > 1 {
        let middle = fitting.midpoint(failing);
        *if fits(middle) { &mut fitting } else { &mut failing } = middle;
    }
    Some(fitting).filter(|&fitting| fitting > 0)
}

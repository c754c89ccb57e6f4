//! Where the parts of a scene go: the title, each panel with its captions beneath it, and the footer.

use std::rc::Rc;

use super::Scene;
use super::grid::{Grid, View};
use super::legend::Legend;
use super::tiled::TiledPanel;
use crate::draw::paint::{Colour, Pen, Point, text_width};
use crate::maze::Unit;
use crate::message::Result;
use crate::solve::Walk;

/// The colours of a plan's rules, and of the letters and numbers around them.
pub const RULE_COLOUR: Colour = [0xC4; 3];
pub const REFERENCE_COLOUR: Colour = [0x58; 3];

/// In points.
pub const LEAST_PRINTED_LINE: f32 = 0.75;
pub const LEAST_PRINTED_FONT: f32 = 7.0;

/// The sizes that a figure is drawn at.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// The size of a thin wall and of a corridor. For blocks, the two are equal.
    pub sizes: [f32; 2],
    pub font: f32,
    /// The number of panels in a row.
    pub columns: usize,
    /// Whether the unit is a pixel. Otherwise it is a point on a page, which has its own margins.
    pub is_pixels: bool,
}

impl Scale {
    /// Whole pixels for a screen, with corridors `corridor` wide.
    pub fn of_pixels(scene: &Scene<'_>, corridor: usize) -> Self {
        let sizes = match scene.look.line_width {
            _ if !scene.has_thin_walls() => [corridor as f32; 2],
            Some(width) => [width.in_pixels().round().max(1.0), corridor.max(2) as f32],
            None => [(corridor / 16 * 2).max(1) as f32, corridor.max(2) as f32],
        };
        let [width, height] = maze_size(scene, sizes, &View::of(scene.layout().floor()));
        let columns = if width > 2.0 * height && width > 400.0 { 1 } else { scene.panels().len() };
        let font = ((width * height).sqrt() / 28.0).round().max(16.0);
        Self { sizes, font, columns, is_pixels: true }
    }

    /// The thinnest line that shows, or that print-on-demand shops accept.
    pub fn hairline(self) -> f32 {
        if self.is_pixels { 1.0 } else { LEAST_PRINTED_LINE }
    }

    /// The same for text.
    pub fn least_font(self) -> f32 {
        if self.is_pixels { 9.0 } else { LEAST_PRINTED_FONT }
    }
}

/// The size of the part of a scene's maze that is in `view`.
fn maze_size(scene: &Scene<'_>, sizes: [f32; 2], View { rows, cols }: &View) -> Point {
    match scene.entry.tiled() {
        Some(maze) => TiledPanel { maze, origin: [0.0; 2], sizes }.size(),
        None => [cols, rows].map(|squares| Grid::new(sizes).offset(squares.len())),
    }
}

/// A scene at a certain scale.
#[derive(Clone)]
pub struct Figure<'a> {
    pub scene: &'a Scene<'a>,
    pub legend: Rc<Legend>,
    pub scale: Scale,
    /// The squares that are shown. A part of a maze begins on an even row and column.
    pub view: View,
    pub title: Option<String>,
    /// The width that the figure must have, if that is fixed. The panels are centred in it.
    pub width: Option<f32>,
}

impl<'a> Figure<'a> {
    /// A figure for a screen, with panels of about 500 pixels unless its corridors would look wrong.
    pub fn new(scene: &'a Scene<'_>) -> Result<Self> {
        Self::of(scene, &scene.panels())
    }

    /// The same, with these walks in each panel.
    pub fn of(scene: &'a Scene<'_>, panels: &[&[Walk]]) -> Result<Self> {
        scene.check_look()?;
        let (layout, least) = (scene.layout(), if scene.look.has_grid { 24 } else { 16 });
        let corridor = (560 / scene.extent().into_iter().fold(1.0, f32::max) as usize / 8 * 8)
            .clamp(least, 40);
        let line = scene.look.line_width.filter(|_| scene.has_thin_walls());
        let corridor = corridor.max(line.map_or(0, |width| 2 * width.in_pixels() as usize));
        let (legend, view) = (Rc::new(Legend::of(scene, panels)?), View::of(layout.floor()));
        let (scale, title) = (Scale::of_pixels(scene, corridor), scene.title.clone());
        Ok(Self { scene, legend, scale, view, title, width: None })
    }

    /// Whether routes are lines and the ends have letters. In narrow corridors they fill squares.
    pub fn has_room_for_lines(&self) -> bool {
        !self.scale.is_pixels || self.scale.sizes[1] >= 8.0 || self.scene.entry.tiled().is_some()
    }

    /// Where a tiled maze is, in the panel that has this `grid`.
    pub(super) fn tiled(&self, Grid { origin, sizes }: Grid) -> Option<TiledPanel<'a>> {
        self.scene.entry.tiled().map(|maze| TiledPanel { maze, origin, sizes })
    }

    /// A walk's line in the units of `grid`. On paper it is no thinner than can be printed, and a
    /// lone one stands out from the walls, as long as that leaves room in a corridor.
    pub fn pen(&self, walk: Walk, grid: Grid) -> Pen {
        let pen = self.scene.look.pen(walk, grid.corridor());
        let points = if self.scene.walks.len() == 1 { 2.0 } else { LEAST_PRINTED_LINE };
        let least =
            if self.scale.is_pixels { 0.0 } else { (points / self.scale.sizes[1]).min(0.4) };
        Pen { width: pen.width.max(least * grid.corridor()), ..pen }
    }

    /// Every colour that is painted in, with the background's first.
    pub fn colours(&self) -> Vec<Colour> {
        let (scene, look, mut seen) =
            (self.scene, self.scene.look, std::collections::HashSet::new());
        let mut colours = vec![crate::draw::paint::WHITE, look.ink()];
        colours.extend(look.mark_colours());
        colours.extend(scene.walks.iter().map(|&walk| look.colour(walk)));
        colours.extend((scene.given_steps() > 0).then(|| look.colour(Walk::Shortest)));
        colours
            .extend(scene.layers.iter().flat_map(|it| &it.tints).map(|it| look.toned(it.colour)));
        colours.extend([RULE_COLOUR, REFERENCE_COLOUR].iter().filter(|_| look.has_grid));
        colours.retain(|&colour| seen.insert(colour));
        colours
    }

    /// The distance from one position to the next.
    pub fn pitch(&self) -> f32 {
        let two_squares = self.scale.sizes[0] + self.scale.sizes[1];
        if self.scene.layout().unit() == Unit::Cells { two_squares } else { two_squares / 2.0 }
    }

    pub fn maze_size(&self) -> Point {
        match self.scene.picture_size() {
            Some(size) => size.map(|pixels| pixels as f32 * self.scale.sizes[1]),
            None => maze_size(self.scene, self.scale.sizes, &self.view),
        }
    }

    /// The size of a plan's letters and numbers, which is never too small to read.
    pub fn reference_size(&self) -> f32 {
        let least = self.scale.least_font();
        (0.55 * self.pitch()).clamp(least.min(self.scale.font), self.scale.font)
    }

    /// The width of the longest of a plan's row numbers.
    pub fn reference_width(&self) -> f32 {
        0.65 * self.reference_size() * (self.scene.layout().height().ilog10() + 1).max(2) as f32
    }

    /// All the space on each side of a maze.
    fn margin(&self) -> f32 {
        let references = self.reference_width() + 0.3 * self.reference_size();
        let blank = self.scale.font / if self.scale.is_pixels { 2.0 } else { 4.0 };
        (self.door_margin() + if self.scene.look.has_grid { references } else { 0.0 } + blank)
            .ceil()
    }

    /// The space on each side of the whole figure.
    fn padding(&self) -> f32 {
        if self.scale.is_pixels { self.scale.font } else { 0.0 }
    }

    pub fn line_height(&self) -> f32 {
        (1.5 * self.scale.font).ceil()
    }

    /// The width of a maze or of its captions, whichever is more.
    fn content_width(&self) -> f32 {
        self.maze_size()[0].max((self.legend.widths[0] * self.scale.font).ceil())
    }

    fn panel_size(&self) -> Point {
        let lines = self.legend.panels.iter().map(Vec::len).max().unwrap_or(0) as f32;
        let margins = 2.0 * self.margin();
        [self.content_width() + margins, self.maze_size()[1] + margins + lines * self.line_height()]
    }

    /// Where the panels begin.
    fn top(&self) -> f32 {
        self.padding() + if self.title.is_some() { self.line_height() } else { 0.0 }
    }

    /// Where the panels end.
    pub fn footer_top(&self) -> f32 {
        let rows = self.legend.panels.len().div_ceil(self.scale.columns);
        self.top() + rows as f32 * self.panel_size()[1]
    }

    /// The size without the title's width, since a title can shrink to fit.
    pub fn body_size(&self) -> Point {
        let panels = self.scale.columns as f32 * self.panel_size()[0];
        // A scale bar takes two lines of the footer.
        let lines = self.legend.footer.len() + 2 * usize::from(self.scene.look.spacing.is_some());
        [
            panels.max(self.legend.widths[1] * self.scale.font) + 2.0 * self.padding(),
            self.footer_top() + lines as f32 * self.line_height() + self.padding(),
        ]
    }

    pub fn size(&self) -> Point {
        let [width, height] = self.body_size();
        let title = text_width(self.title.as_deref().unwrap_or(""), 1.25 * self.scale.font);
        [self.width.unwrap_or(width.max(title + 2.0 * self.padding()).ceil()), height]
    }

    /// The title as it fits, the middle of its baseline, and its size. On paper, one that would be
    /// too small to print is cut short instead.
    pub fn fitted_title(&self, title: &str) -> (String, Point, f32) {
        let (width, wanted) = (self.size()[0], 1.25 * self.scale.font);
        let least = if self.scale.is_pixels { 0.0 } else { LEAST_PRINTED_FONT };
        let (text, size) = fitted_text(title, width - 2.0 * self.padding(), [least, wanted]);
        (text, [width / 2.0, self.padding() + 0.95 * wanted], size)
    }

    /// The top left of what a panel holds.
    fn content_origin(&self, panel: usize) -> Point {
        let ([width, height], columns) = (self.panel_size(), self.scale.columns);
        let left = ((self.size()[0] - columns as f32 * width) / 2.0).floor();
        let [col, row] = [panel % columns, panel / columns].map(|it| it as f32);
        [left + col * width + self.margin(), self.top() + row * height + self.margin()]
    }

    /// A panel's grid, whose origin is that of the whole maze even if only a part is in view.
    pub fn grid(&self, panel: usize) -> Grid {
        let ([x, y], sizes) = (self.content_origin(panel), self.scale.sizes);
        let x = x + ((self.content_width() - self.maze_size()[0]) / 2.0).floor();
        let [left, top, ..] = Grid::new(sizes).rect(&self.view);
        Grid { origin: [x - left, y - top], sizes }
    }

    /// The left of the baseline of one of a panel's captions.
    pub fn caption_place(&self, panel: usize, number: usize) -> Point {
        let [x, y] = self.content_origin(panel);
        let first = y + self.maze_size()[1] + self.margin() + self.scale.font;
        [x, first + number as f32 * self.line_height()]
    }
}

/// `text` and the size, between these two, at which it fits in `width`.
pub fn fitted_text(text: &str, width: f32, [least, wanted]: [f32; 2]) -> (String, f32) {
    let (size, mut text) = ((width / text_width(text, 1.0)).clamp(least, wanted), text.to_owned());
    if text_width(&text, size) > width + 0.01 {
        while text_width(&text, size) + 1.05 * size > width && text.pop().is_some() {}
        text.push('…');
    }
    (text, size)
}

/// The largest whole number from 1 to `most` that `fits`, where all below one that fits do too.
pub fn largest(most: usize, mut fits: impl FnMut(usize) -> bool) -> Option<usize> {
    let (mut fitting, mut failing) = (0, most + 1);
    while failing - fitting > 1 {
        let middle = fitting.midpoint(failing);
        *if fits(middle) { &mut fitting } else { &mut failing } = middle;
    }
    Some(fitting).filter(|&fitting| fitting > 0)
}

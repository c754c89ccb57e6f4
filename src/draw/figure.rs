//! A scene laid out on a surface: the title, then each panel with its legend beneath it.

use super::canvas::{Anchor, Canvas, Colour, INK, Label, PAPER, Point, text_width};
use super::scene::Scene;
use super::trail::{self, Grid, moved};
use super::walls;
use crate::choice::Choice;
use crate::colours::{GREEN, RED};
use crate::error::Result;
use crate::maze::{BitGrid, Square, Unit};
use crate::solve::{Route, Walk};

/// Past this many exits they are plain squares, since a letter takes far more than a rectangle.
const MOST_LETTERED_EXITS: usize = 1000;

/// The sizes that a figure is drawn at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    /// As in [`Grid::sizes`].
    pub sizes: [f32; 2],
    pub font: f32,
    /// Panels in a row.
    pub columns: usize,
}

impl Scale {
    /// Whole pixels for a screen, with corridors `corridor` wide.
    pub fn of_pixels(scene: &Scene<'_>, corridor: usize) -> Self {
        let (layout, floor) = (scene.layout(), scene.layout().floor());
        let sizes = match layout.unit() {
            Unit::Squares | Unit::Pixels => [corridor as f32; 2],
            Unit::Cells if corridor < 16 => [1.0, corridor.max(2) as f32],
            Unit::Cells => [(corridor / 16 * 2) as f32, corridor as f32],
        };
        let grid = Grid { origin: [0.0; 2], sizes };
        let (width, height) = (grid.reach(floor.width()), grid.reach(floor.height()));
        let columns = if width > 2.0 * height && width > 400.0 { 1 } else { scene.panels().len() };
        Self { sizes, font: ((width * height).sqrt() / 28.0).round().max(16.0), columns }
    }

    /// A corridor that makes a panel about 500 pixels, within what looks well.
    pub fn usual_corridor(scene: &Scene<'_>) -> usize {
        (560 / scene.layout().width().max(scene.layout().height()) / 8 * 8).clamp(16, 40)
    }
}

/// How a route is shown.
enum Trail<'a> {
    Line(Route<'a>),
    /// Too small for a line, so its squares are filled.
    Squares(BitGrid),
    #[cfg(feature = "pictures")]
    OnPicture(super::on_picture::Stroke),
}

pub(super) struct Figure<'a> {
    scene: &'a Scene<'a>,
    scale: Scale,
    labels: Vec<String>,
    /// Whether the hands are in one panel and neither arrives, so that they may draw the same loop.
    hands_coincide: bool,
}

impl<'a> Figure<'a> {
    pub fn new(scene: &'a Scene<'a>, scale: Scale) -> Result<Self> {
        let counts = scene.solved()?.map(|(_, counts)| counts);
        let labels = counts
            .iter()
            .flat_map(|&counts| scene.walks.iter().map(move |&walk| scene.label(walk, counts)));
        let is_lost = |walk: Walk| {
            scene.walks.contains(&walk) && counts.is_some_and(|counts| counts.of(walk).is_none())
        };
        let hands_coincide = scene.overlay && is_lost(Walk::Left) && is_lost(Walk::Right);
        Ok(Self { scene, scale, labels: labels.collect(), hands_coincide })
    }

    #[cfg(any(feature = "pictures", feature = "pdf"))]
    pub fn rescaled(self, scale: Scale) -> Self {
        Self { scale, ..self }
    }

    #[cfg(any(feature = "pictures", feature = "pdf"))]
    pub fn scale(&self) -> Scale {
        self.scale
    }

    fn maze_size(&self) -> Point {
        if let Some(size) = self.scene.picture_size() {
            return size.map(|pixels| pixels as f32 * self.scale.sizes[1]);
        }
        let (grid, floor) =
            (Grid { origin: [0.0; 2], sizes: self.scale.sizes }, self.scene.layout().floor());
        [grid.reach(floor.width()), grid.reach(floor.height())]
    }

    /// The space around a maze, which the marks of thin-wall doors stand in.
    fn apron(&self) -> f32 {
        let marks =
            if self.scene.layout().unit() == Unit::Cells { self.scale.sizes[1] } else { 0.0 };
        (marks + self.scale.font / 2.0).ceil()
    }

    fn leading(&self) -> f32 {
        (1.5 * self.scale.font).ceil()
    }

    fn title_size(&self) -> f32 {
        1.25 * self.scale.font
    }

    fn panel_size(&self) -> Point {
        let ([width, height], font) = (self.maze_size(), self.scale.font);
        let legend = self
            .labels
            .iter()
            .map(|label| 2.0 * font + text_width(label, font))
            .fold(0.0, f32::max);
        let lines = self.scene.panels()[0].len() as f32;
        [
            width.max(legend.ceil()) + 2.0 * self.apron(),
            height + 2.0 * self.apron() + lines * self.leading(),
        ]
    }

    fn top(&self) -> f32 {
        self.scale.font + if self.scene.title.is_some() { self.leading() } else { 0.0 }
    }

    /// The size without the title's width, which a page shrinks to fit instead.
    pub fn body_size(&self) -> Point {
        let ([width, height], columns) = (self.panel_size(), self.scale.columns);
        let rows = self.scene.panels().len().div_ceil(columns);
        [
            columns as f32 * width + 2.0 * self.scale.font,
            self.top() + rows as f32 * height + self.scale.font,
        ]
    }

    pub fn size(&self) -> Point {
        let [width, height] = self.body_size();
        let title =
            self.scene.title.as_deref().map_or(0.0, |title| text_width(title, self.title_size()));
        [width.max(title + 2.0 * (self.scale.font + self.apron())).ceil(), height]
    }

    pub fn grid(&self, panel: usize) -> Grid {
        let ([width, height], columns) = (self.panel_size(), self.scale.columns);
        let x = self.scale.font + (panel % columns) as f32 * width + self.apron();
        Grid {
            origin: [x, self.top() + (panel / columns) as f32 * height + self.apron()],
            sizes: self.scale.sizes,
        }
    }

    /// Finds the routes once, for a figure that may be painted many times. `as_lines` is false
    /// where a square is only a few pixels.
    pub fn painter(&self, as_lines: bool) -> Result<Painter<'_>> {
        #[cfg(feature = "pictures")]
        if let Some(picture) = self.scene.picture {
            let trails = self.scene.strokes(picture)?.into_iter().map(Trail::OnPicture).collect();
            let picture = Some(super::on_picture::Embedded::of(picture)?);
            return Ok(Painter { figure: self, trails, as_lines, picture });
        }
        let mut trails = Vec::new();
        for &walk in &self.scene.walks {
            let maze = self.scene.entry.maze()?;
            trails.push(if as_lines {
                Trail::Line(maze.route(walk)?)
            } else {
                let mut visited = BitGrid::new(maze.floor().width(), maze.floor().height())?;
                for square in maze.route(walk)?.squares() {
                    visited.set(square, true);
                }
                Trail::Squares(visited)
            });
        }
        Ok(Painter {
            figure: self,
            trails,
            as_lines,
            #[cfg(feature = "pictures")]
            picture: None,
        })
    }
}

pub(super) struct Painter<'a> {
    figure: &'a Figure<'a>,
    /// One for each of the scene's walks.
    trails: Vec<Trail<'a>>,
    as_lines: bool,
    #[cfg(feature = "pictures")]
    picture: Option<super::on_picture::Embedded>,
}

impl Painter<'_> {
    /// Paints the figure on a surface `width` wide.
    pub fn paint(&self, canvas: &mut dyn Canvas, width: f32) {
        let Figure { scene, scale, labels, .. } = self.figure;
        if let Some(text) = &scene.title {
            let (x, wanted) = (self.figure.grid(0).origin[0], self.figure.title_size());
            let size = wanted * ((width - 2.0 * x) / text_width(text, wanted)).min(1.0);
            canvas.text(Label {
                text,
                at: [x, scale.font + wanted],
                size,
                anchor: Anchor::Start,
                colour: INK,
            });
        }
        let mut walks = scene.walks.iter().zip(labels).zip(&self.trails);
        for (panel, shown) in scene.panels().into_iter().enumerate() {
            let grid = self.figure.grid(panel);
            self.paint_walls(canvas, grid, panel);
            let mut baseline =
                grid.origin[1] + self.figure.maze_size()[1] + self.figure.apron() + scale.font;
            for ((&walk, text), trail) in walks.by_ref().take(shown.len()) {
                self.paint_trail(canvas, grid, walk, trail);
                let (x, y) = (grid.origin[0], baseline - 0.35 * scale.font);
                canvas.rects(
                    &mut [[x, y - scale.font / 8.0, x + 1.5 * scale.font, y + scale.font / 8.0]]
                        .into_iter(),
                    walk.colour(),
                );
                canvas.text(Label {
                    text,
                    at: [x + 2.0 * scale.font, baseline],
                    size: scale.font,
                    anchor: Anchor::Start,
                    colour: INK,
                });
                baseline += self.figure.leading();
            }
            if !scene.is_on_picture() {
                self.paint_ends(canvas, grid);
            }
        }
    }

    fn paint_walls(&self, canvas: &mut dyn Canvas, grid: Grid, panel: usize) {
        #[cfg(feature = "pictures")]
        if let Some(picture) = &self.picture {
            let ([x, y], [width, height]) = (grid.origin, self.figure.maze_size());
            return canvas.picture(picture, [x, y, x + width, y + height]);
        }
        canvas.name(&format!("walls-{}", panel + 1));
        self.paint_squares(canvas, grid, self.figure.scene.layout().floor(), false, INK);
    }

    fn paint_squares(
        &self,
        canvas: &mut dyn Canvas,
        grid: Grid,
        bits: &BitGrid,
        value: bool,
        colour: Colour,
    ) {
        let rect = |(first, last)| grid.rect(first, last);
        match canvas.band() {
            Some(band) => {
                let row = |y: f32| {
                    ((y - grid.origin[1]) * 2.0 / (grid.sizes[0] + grid.sizes[1])).max(0.0) as usize
                };
                let rows = row(band.start).saturating_sub(2)..bits.height().min(row(band.end) + 2);
                canvas.rects(&mut walls::level_runs(bits, rows, value).map(rect), colour);
            }
            None => canvas.rects(&mut walls::runs(bits).map(rect), colour),
        }
    }

    fn paint_trail(&self, canvas: &mut dyn Canvas, grid: Grid, walk: Walk, trail: &Trail<'_>) {
        let route = match trail {
            Trail::Line(route) => route.clone().squares(),
            Trail::Squares(visited) => {
                return self.paint_squares(canvas, grid, visited, true, walk.colour());
            }
            #[cfg(feature = "pictures")]
            Trail::OnPicture(stroke) => return stroke.paint(canvas, grid.origin, grid.corridor()),
        };
        canvas.name(walk.name());
        // Where two lines coincide, the second runs down the middle of the first.
        let first_hand = self.figure.scene.walks.iter().find(|walk| walk.hand().is_some());
        let sixteenths = match walk.hand().filter(|_| self.figure.hands_coincide) {
            Some(_) if first_hand == Some(&walk) => 3.0,
            Some(_) => 1.0,
            None => 2.0,
        };
        let width = grid.corridor() * sixteenths / 16.0;
        canvas.line(&mut trail::corners(grid, route.clone(), walk.hand()), width, walk.colour());
        let spacing = if self.figure.scene.layout().unit() == Unit::Cells { 6 } else { 4 };
        let spacing =
            if self.figure.scene.layout().area() > 10_000 { 4 * spacing } else { spacing };
        canvas.triangles(&mut trail::arrowheads(grid, route, walk.hand(), spacing), walk.colour());
    }

    /// A green disc with an S, and red squares with an E. The mark of a thin wall's door stands
    /// just outside it.
    fn paint_ends(&self, canvas: &mut dyn Canvas, grid: Grid) {
        let (layout, (start, exits)) = (self.figure.scene.layout(), self.figure.scene.entry.ends());
        // The start's mark stands alone, so that its rim does not blend with another colour.
        let is_lettered = exits.len() <= MOST_LETTERED_EXITS;
        let exits = exits.iter().copied().filter(|&exit| Some(exit) != start);
        if !self.as_lines {
            canvas.rects(&mut exits.map(|exit| grid.rect(exit, exit)), RED);
            canvas.rects(&mut start.iter().map(|&start| grid.rect(start, start)), GREEN);
            return;
        }
        let radius = grid.corridor() * 3.0 / 8.0;
        let centre = |square: Square| match layout.end(square).side() {
            Some(outward) => moved(grid.centre(square), outward, radius),
            None => grid.centre(square),
        };
        let letter = |text, [x, y]: Point| {
            /// Half the height of a capital, in ems, which centres it on the mark.
            const HALF_CAPITAL: f32 = 0.36;
            let size = 1.5 * radius;
            let at = [x, y + HALF_CAPITAL * size];
            Label { text, at, size, anchor: Anchor::Middle, colour: PAPER }
        };
        let around = |[x, y]: Point| [x - radius, y - radius, x + radius, y + radius];
        canvas.rects(&mut exits.clone().map(|exit| around(centre(exit))), RED);
        if is_lettered {
            for exit in exits {
                canvas.text(letter("E", centre(exit)));
            }
        }
        if let Some(start) = start {
            canvas.disc(centre(start), radius, GREEN);
            canvas.text(letter("S", centre(start)));
        }
    }
}

//! Painting a figure, in four coats: the ground, the routes, the captions and the ends. An animation
//! paints the first once, and the routes a stretch at a time.

use std::borrow::Cow;
use std::ops::Range;

use super::canvas::{Anchor, Canvas, Colour, Label, Part, Point, Rect};
use super::figure::{Figure, View};
use super::legend::{KEY_WIDTH, Key};
use super::scene::Scene;
use super::track::Track;
use super::trail::{self, Grid, moved};
use super::{plan, walls};
use crate::maze::{BitGrid, Square, Unit};
use crate::message::{Choice, Result};
use crate::solve::Walk;
use crate::system::threads;

/// Past this many exits they are plain squares, since a letter takes far more than a rectangle.
const MOST_LETTERED_EXITS: usize = 1000;
/// In narrower corridors, in points, an arrowhead is too small to see.
const LEAST_FOR_ARROWS: f32 = 1.0;
/// Half the height of a capital, in ems, which centres it on a point.
pub(super) const HALF_CAPITAL: f32 = 0.36;

/// How a route is held.
enum Trail {
    Track(Track),
    /// A still with no room for lines needs only to know which squares to fill.
    Squares(BitGrid),
    #[cfg(feature = "pictures")]
    OnPicture(super::on_picture::Stroke),
}

/// What a painter is for.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "pictures"), allow(dead_code, reason = "only pictures have pixels"))]
pub(super) enum Finish {
    Lines,
    /// A square is only a few pixels, so routes fill their squares.
    Filled,
    FilledInStretches,
}

/// The routes of a scene, found once for a figure that may be painted many times.
pub(super) struct Painter<'a> {
    unwalled: Cow<'a, BitGrid>,
    /// One for each of the scene's walks.
    trails: Vec<Trail>,
    as_lines: bool,
    #[cfg(feature = "pictures")]
    picture: Option<super::on_picture::Embedded>,
}

impl<'a> Painter<'a> {
    pub fn new(scene: &Scene<'a>, finish: Finish) -> Result<Self> {
        let mut painter = Self {
            unwalled: scene.layout().unwalled()?,
            trails: Vec::new(),
            as_lines: finish == Finish::Lines,
            #[cfg(feature = "pictures")]
            picture: None,
        };
        #[cfg(feature = "pictures")]
        if let Some(picture) = scene.picture {
            painter.trails = scene.strokes(picture)?.into_iter().map(Trail::OnPicture).collect();
            painter.picture = Some(super::on_picture::Embedded::of(picture, scene.look)?);
            return Ok(painter);
        }
        /// From this many squares, a thread for each route saves more than it costs.
        const WORTH_THREADS: usize = 1 << 20;
        let threads = if scene.layout().area() < WORTH_THREADS { 1 } else { scene.walks.len() };
        let mut trails: Vec<Option<Trail>> = scene.walks.iter().map(|_| None).collect();
        threads::each(trails.iter_mut().zip(&scene.walks), threads, |(trail, &walk)| {
            let maze = scene.entry.maze()?;
            *trail = Some(match finish {
                Finish::Lines | Finish::FilledInStretches => Trail::Track(Track::of(maze, walk)?),
                Finish::Filled => Trail::Squares(maze.visited_squares(walk)?),
            });
            Result::<()>::Ok(())
        })?;
        painter.trails = trails.into_iter().flatten().collect();
        Ok(painter)
    }

    /// The greatest number of positions on any route.
    pub fn steps(&self) -> usize {
        self.trails.iter().filter_map(Trail::track).map(Track::count).max().unwrap_or(0)
    }

    pub fn paint(&self, canvas: &mut dyn Canvas, figure: &Figure<'_>) {
        self.paint_ground(canvas, figure);
        self.paint_routes(canvas, figure, 0..usize::MAX);
        self.paint_captions(canvas, figure, usize::MAX);
        self.paint_ends(canvas, figure);
    }

    /// Each route with its panel, its line in that panel's legend, and its walk.
    fn routes<'f>(
        &'f self,
        figure: &'f Figure<'_>,
    ) -> impl Iterator<Item = ([usize; 2], Walk, &'f Trail)> {
        let is_one_panel = figure.legend.panels.len() == 1;
        let place = move |index: usize| if is_one_panel { [0, index] } else { [index, 0] };
        figure
            .scene
            .walks
            .iter()
            .zip(&self.trails)
            .enumerate()
            .map(move |(index, (&walk, trail))| (place(index), walk, trail))
    }

    /// All that does not change as the walkers go.
    pub fn paint_ground(&self, canvas: &mut dyn Canvas, figure: &Figure<'_>) {
        let (scene, colour, font) = (figure.scene, figure.scene.look.ink(), figure.scale.font);
        if let Some(text) = &figure.title {
            let (at, size) = figure.title_place(text);
            canvas.text(Label { text, at, size, anchor: Anchor::Middle, colour });
        }
        for (panel, lines) in figure.legend.panels.iter().enumerate() {
            self.paint_walls(canvas, figure, panel);
            for (number, line) in lines.iter().enumerate() {
                let [x, baseline] = figure.legend_place(panel, number);
                let (y, right) = (baseline - HALF_CAPITAL * font, x + (KEY_WIDTH - 0.6) * font);
                match line.key {
                    Some(Key::Route(walk)) => {
                        let pen = scene.look.pen(walk, 1.6 * font);
                        canvas.line(&mut [[x + pen.width / 2.0, y], [right, y]].into_iter(), pen);
                        continue;
                    }
                    Some(Key::Swatch(tint)) => {
                        canvas.rects(
                            &mut [[x, y - font / 2.0, right, y + font / 2.0]].into_iter(),
                            tint,
                        );
                    }
                    None => {}
                }
                let at = [x + line.key.map_or(0.0, |_| KEY_WIDTH * font), baseline];
                canvas.text(Label {
                    text: &line.text,
                    at,
                    size: font,
                    anchor: Anchor::Start,
                    colour,
                });
            }
        }
        plan::paint_footer(canvas, figure);
    }

    fn paint_walls(&self, canvas: &mut dyn Canvas, figure: &Figure<'_>, panel: usize) {
        let (scene, grid) = (figure.scene, figure.grid(panel));
        #[cfg(feature = "pictures")]
        if let Some(picture) = &self.picture {
            let ([x, y], [width, height]) = (grid.origin, figure.maze_size());
            return canvas.picture(picture, [x, y, x + width, y + height]);
        }
        // Thin walls lie on the grid's lines. Blocks lie between them, and would hide them.
        let (has_grid, is_thin) = (scene.look.has_grid, scene.has_thin_walls());
        if has_grid && is_thin {
            plan::paint_grid(canvas, figure, grid);
        }
        canvas.name(&format!("walls-{}", panel + 1));
        let view = visible(canvas, figure, grid);
        let (ink, part) =
            (scene.look.ink(), if panel == 0 { Part::FirstWalls } else { Part::SameWalls });
        if canvas.band().is_some() {
            fill_bits(canvas, grid, &self.unwalled, &view, false, ink);
        } else {
            canvas.on_grid(grid, view.area(), part, &mut |canvas, grid| {
                fill(canvas, grid, walls::runs(&self.unwalled, &view), 0.0, ink)
            });
        }
        if let Some(layer) = scene.layers.get(panel) {
            let swell = if layer.is_bold && is_thin { grid.corridor() / 10.0 } else { 0.0 };
            for tint in &layer.tints {
                fill(
                    canvas,
                    grid,
                    walls::level_runs(&tint.squares, &view, true),
                    swell,
                    scene.look.toned(tint.colour),
                );
            }
        }
        if has_grid && !is_thin {
            plan::paint_grid(canvas, figure, grid);
        }
    }

    /// What each walker covers after it has visited `steps.start` positions, until `steps.end`.
    pub fn paint_routes(&self, canvas: &mut dyn Canvas, figure: &Figure<'_>, steps: Range<usize>) {
        let look = figure.scene.look;
        for ([panel, _], walk, trail) in self.routes(figure) {
            let grid = figure.grid(panel);
            let view = visible(canvas, figure, grid);
            match trail {
                Trail::Track(track) => {
                    let [from, to] = [steps.start, steps.end].map(|count| track.walked(count));
                    if from < to {
                        let stretches = track.stretches(from.saturating_sub(1)..to, &view);
                        canvas.on_grid(grid, view.area(), Part::Route, &mut |canvas, grid| {
                            self.paint_track(canvas, figure, (grid, walk, track), &stretches);
                        });
                    }
                }
                Trail::Squares(visited) => {
                    fill_bits(canvas, grid, visited, &view, true, look.colour(walk))
                }
                #[cfg(feature = "pictures")]
                Trail::OnPicture(stroke) => stroke.paint(canvas, grid.origin, grid.corridor()),
            }
        }
    }

    fn paint_track(
        &self,
        canvas: &mut dyn Canvas,
        figure: &Figure<'_>,
        (grid, walk, track): (Grid, Walk, &Track),
        stretches: &[Range<usize>],
    ) {
        let (scene, indices) = (figure.scene, || stretches.iter().cloned().flatten());
        let mut pen = scene.look.pen(walk, grid.corridor());
        if !self.as_lines {
            let squares = indices().filter_map(|index| track.get(index));
            return fill(canvas, grid, squares.map(|square| (square, square)), 0.0, pen.colour);
        }
        // Two hands that never arrive may go round the same loop, and then the second runs down
        // the middle of the first.
        let is_lost = |track: &Track| {
            track
                .get(track.len().wrapping_sub(1))
                .is_some_and(|it| scene.entry.ends().1.binary_search(&it).is_err())
        };
        let mut hands = self
            .routes(figure)
            .filter(|route| route.1.hand().is_some() && route.2.track().is_some_and(is_lost));
        if let (true, Some(first), Some(_), Some(_)) =
            (scene.overlay, hands.next(), hands.next(), walk.hand())
        {
            pen.width *= if first.1 == walk { 1.5 } else { 0.5 };
        }
        canvas.name(walk.name());
        for stretch in stretches {
            canvas.line(&mut trail::corners(grid, track, stretch.clone(), walk), pen);
        }
        if figure.scale.sizes[1] < LEAST_FOR_ARROWS {
            return;
        }
        let spacing = if scene.layout().unit() == Unit::Cells { 6 } else { 4 };
        let spacing = if scene.layout().area() > 10_000 { 4 * spacing } else { spacing };
        let moves = stretches
            .iter()
            .flat_map(|it| it.start..it.end - 1)
            .filter(|index| index % spacing == 1);
        canvas.triangles(
            &mut moves.filter_map(|index| trail::arrowhead(grid, track, index, walk)),
            pen.colour,
        );
    }

    /// The routes' counts after `step` positions, and a dot for each walker that is still under way.
    pub fn paint_captions(&self, canvas: &mut dyn Canvas, figure: &Figure<'_>, step: usize) {
        let (scene, size) = (figure.scene, figure.scale.font);
        for ([panel, line], walk, trail) in self.routes(figure) {
            let mut text = Cow::from(&figure.legend.panels[panel][line].text);
            if let Some(track) = trail.track().filter(|track| step < track.count()) {
                text = format!("{}: {}", walk.caption(), scene.amount(step as u64)).into();
                let (grid, here) = (figure.grid(panel), track.walked(step) - 1);
                if let Some(at) = trail::corners(grid, track, here..here + 1, walk).last() {
                    canvas.disc(at, (grid.corridor() / 4.0).max(3.0), scene.look.colour(walk));
                }
            }
            let [x, y] = figure.legend_place(panel, line);
            let (at, colour) = ([x + KEY_WIDTH * size, y], scene.look.ink());
            canvas.text(Label { text: &text, at, size, anchor: Anchor::Start, colour });
        }
    }

    pub fn paint_ends(&self, canvas: &mut dyn Canvas, figure: &Figure<'_>) {
        if !figure.scene.is_on_picture() {
            for panel in 0..figure.legend.panels.len() {
                self.paint_marks(canvas, figure, figure.grid(panel));
            }
        }
    }

    /// A disc with an S, and squares with an E. The mark of a thin wall's door stands just outside it.
    fn paint_marks(&self, canvas: &mut dyn Canvas, figure: &Figure<'_>, grid: Grid) {
        let (layout, (start, exits)) = (figure.scene.layout(), figure.scene.entry.ends());
        let [start_colour, exit_colour, colour] = figure.scene.look.marks();
        let is_lettered = exits.len() <= MOST_LETTERED_EXITS;
        // The start's mark stands alone, so that its rim does not blend with another colour.
        let exits =
            exits.iter().copied().filter(|&exit| Some(exit) != start && figure.view.holds(exit));
        let start = start.filter(|&start| figure.view.holds(start));
        if !self.as_lines {
            fill(canvas, grid, exits.map(|exit| (exit, exit)), 0.0, exit_colour);
            return fill(
                canvas,
                grid,
                start.iter().map(|&start| (start, start)),
                0.0,
                start_colour,
            );
        }
        let radius = grid.corridor() * 3.0 / 8.0;
        let centre = |square: Square| match layout.end(square).side() {
            Some(outward) => moved(grid.centre(square), outward, radius),
            None => grid.centre(square),
        };
        let letter = |text, [x, y]: Point| {
            let size = 1.5 * radius;
            Label { text, at: [x, y + HALF_CAPITAL * size], size, anchor: Anchor::Middle, colour }
        };
        let around = |[x, y]: Point| [x - radius, y - radius, x + radius, y + radius];
        canvas.rects(&mut exits.clone().map(|exit| around(centre(exit))), exit_colour);
        for exit in exits.filter(|_| is_lettered) {
            canvas.text(letter("E", centre(exit)));
        }
        if let Some(start) = start {
            canvas.disc(centre(start), radius, start_colour);
            canvas.text(letter("S", centre(start)));
        }
    }
}

impl Trail {
    fn track(&self) -> Option<&Track> {
        match self {
            Self::Track(track) => Some(track),
            _ => None,
        }
    }
}

/// The part of the figure's view that can reach the canvas.
fn visible(canvas: &dyn Canvas, figure: &Figure<'_>, grid: Grid) -> View {
    /// A line reaches no more squares than these from its own.
    const SPILL: usize = 3;
    let View { mut rows, cols } = figure.view.clone();
    if let Some(band) = canvas.band() {
        let row = |y: f32| {
            ((y - grid.origin[1]) * 2.0 / (grid.sizes[0] + grid.sizes[1])).max(0.0) as usize
        };
        rows = rows.start.max(row(band.start).saturating_sub(SPILL))
            ..rows.end.min(row(band.end) + SPILL);
    }
    View { rows, cols }
}

fn fill_bits(
    canvas: &mut dyn Canvas,
    grid: Grid,
    bits: &BitGrid,
    view: &View,
    value: bool,
    colour: Colour,
) {
    if !canvas.fill_bits(grid, bits, view, value, colour) {
        fill(canvas, grid, walls::level_runs(bits, view, value), 0.0, colour);
    }
}

/// Fills rectangles of squares, each `swell` larger on every side.
fn fill(
    canvas: &mut dyn Canvas,
    grid: Grid,
    runs: impl Iterator<Item = walls::Run>,
    swell: f32,
    colour: Colour,
) {
    let swollen = |[left, top, right, bottom]: Rect| {
        [left - swell, top - swell, right + swell, bottom + swell]
    };
    canvas.rects(&mut runs.map(|(first, last)| swollen(grid.rect(first, last))), colour);
}

//! Painting a figure in four passes: the background, the routes, their captions and the ends. An
//! animation paints the background once, and the routes a stretch at a time.

use std::borrow::Cow;
use std::ops::Range;

use super::Scene;
use super::figure::Figure;
use super::grid::{Grid, View};
use super::legend::{self, SAMPLE_WIDTH, Sample};
use super::marks::paint_ends;
use super::track::Track;
use super::{line, plan};
use crate::draw::paint::{Canvas, Label, Rect};
use crate::maze::{BitGrid, Square, Unit, bits::EVEN_BITS};
use crate::message::{Choice, Result};
use crate::solve::Walk;
use crate::system::threads;
#[cfg(feature = "pictures")]
use {super::on_picture::OnPicture, crate::draw::paint::bitmap::Bitmap};

/// In narrower corridors, in points, an arrowhead is too small to see.
const LEAST_FOR_ARROWS: f32 = 1.0;
/// From this many squares, a thread for each route saves more than it costs.
const LEAST_FOR_THREADS: usize = 1 << 20;

enum RouteShape {
    Ordered(Track),
    /// A still that has no room for lines needs only to know which squares to fill.
    Visited(BitGrid),
    /// The cells of a tiled maze.
    Tiled(Vec<usize>),
}

/// The routes of a scene, found once for a figure that may be painted many times.
pub struct Painter<'a> {
    /// The squares that are not drawn as wall: the floor, and what is outside the maze's shape.
    open: Cow<'a, BitGrid>,
    /// One for each of the scene's walks, unless it is on a picture.
    routes: Vec<RouteShape>,
    given_steps: usize,
    /// False in mono, and where the picture has a palette of few colours.
    has_colour_emoji: bool,
    #[cfg(feature = "pictures")]
    picture: Option<(OnPicture<'a>, Bitmap)>,
}

impl<'a> Painter<'a> {
    pub fn new(figure: &Figure<'a>, is_animated: bool) -> Result<Self> {
        let (scene, keeps_order) = (figure.scene, is_animated || figure.has_room_for_lines());
        let walks = if scene.is_on_picture { &[] } else { &scene.walks[..] };
        let threads = if scene.layout().area() < LEAST_FOR_THREADS { 1 } else { walks.len() };
        let mut routes = Vec::from_iter(walks.iter().map(|_| None));
        threads::each(routes.iter_mut().zip(walks), threads, |(route, &walk)| {
            *route = Some(match scene.entry.tiled() {
                Some(maze) => RouteShape::Tiled(maze.route(walk)?.0),
                None if keeps_order => RouteShape::Ordered(Track::of(scene.entry.maze()?, walk)?),
                None => RouteShape::Visited(scene.entry.maze()?.visited_squares(walk)?),
            });
            Result::<()>::Ok(())
        })?;
        Ok(Self {
            open: without_lone_posts(scene)?,
            has_colour_emoji: figure.has_room_for_lines() && !is_animated && !scene.look.is_mono,
            given_steps: scene.given_steps(),
            routes: routes.into_iter().flatten().collect(),
            #[cfg(feature = "pictures")]
            picture: OnPicture::of(scene)?
                .map(|it| it.bitmap().map(|bitmap| (it, bitmap)))
                .transpose()?,
        })
    }

    fn tracks(&self) -> impl Iterator<Item = &Track> {
        self.routes.iter().filter_map(|route| match route {
            RouteShape::Ordered(track) => Some(track),
            _ => None,
        })
    }

    /// The greatest number of positions on any route.
    pub fn steps(&self) -> usize {
        self.tracks().map(Track::count).fold(self.given_steps, usize::max)
    }

    pub fn paint(&self, canvas: &mut dyn Canvas, figure: &Figure<'_>) {
        self.paint_background(canvas, figure);
        self.paint_routes(canvas, figure, 0..usize::MAX);
        self.paint_captions(canvas, figure, usize::MAX);
        paint_ends(canvas, figure);
    }

    /// All that does not change as the walkers go.
    pub fn paint_background(&self, canvas: &mut dyn Canvas, figure: &Figure<'_>) {
        let (look, ink, font) = (figure.scene.look, figure.scene.look.ink(), figure.scale.font);
        if let Some(title) = &figure.title {
            let (title, at, size) = figure.fitted_title(title);
            let label = Label::centred(&title, at, size, ink);
            canvas.text(Label { has_colour_emoji: self.has_colour_emoji, ..label });
        }
        for (panel, captions) in figure.legend.panels.iter().enumerate() {
            self.paint_walls(canvas, figure, panel);
            for (number, caption) in captions.iter().enumerate() {
                let [x, baseline] = figure.caption_place(panel, number);
                let y = baseline - Label::HALF_CAPITAL * font;
                let right = x + (SAMPLE_WIDTH - 0.6) * font;
                let text = |x| Label::left(&caption.text, [x, baseline], font, ink);
                match caption.sample {
                    Some(Sample::Route(walk)) => {
                        let pen = look.pen(walk, 1.6 * font);
                        canvas.line(&mut [[x + pen.width / 2.0, y], [right, y]].into_iter(), pen);
                    }
                    Some(Sample::Tint(tint)) => {
                        canvas.rect([x, y - font / 2.0, right, y + font / 2.0], tint);
                        canvas.text(text(x + SAMPLE_WIDTH * font));
                    }
                    None => canvas.text(text(x)),
                }
            }
        }
        plan::paint_footer(canvas, figure);
    }

    fn paint_walls(&self, canvas: &mut dyn Canvas, figure: &Figure<'_>, panel: usize) {
        let (scene, grid, ink) = (figure.scene, figure.grid(panel), figure.scene.look.ink());
        #[cfg(feature = "pictures")]
        if let Some((picture, bitmap)) = &self.picture {
            let ([x, y], [width, height]) = (grid.origin, figure.maze_size());
            canvas.bitmap(bitmap, [x, y, x + width, y + height]);
            return picture.paint_routes(canvas, grid.origin, grid.corridor());
        }
        if let Some(tiled) = figure.tiled(grid) {
            canvas.name(&format!("walls-{}", panel + 1));
            return tiled.paint_walls(canvas, ink);
        }
        // Thin walls cover the grid's rules. Blocks would hide them, so there the rules come last.
        let (has_grid, is_thin) = (scene.look.has_grid, scene.has_thin_walls());
        if has_grid && is_thin {
            plan::paint_grid(canvas, figure, grid);
        }
        canvas.name(&format!("walls-{}", panel + 1));
        let view = grid.visible(canvas, &figure.view);
        if canvas.band().is_some() {
            grid.fill_bits(canvas, &self.open, &view, false, ink);
        } else {
            grid.in_whole_numbers(canvas, |canvas, grid| {
                grid.fill(canvas, view.walls(&self.open), ink)
            });
        }
        if let Some(layer) = scene.layers.get(panel) {
            let by = if layer.is_bold && is_thin { grid.corridor() / 10.0 } else { 0.0 };
            let widened = |[x, y, right, bottom]: Rect| [x - by, y - by, right + by, bottom + by];
            for tint in &layer.tints {
                let mut rects = view.runs(&tint.squares, true).map(|run| widened(grid.rect(&run)));
                canvas.rects(&mut rects, scene.look.toned(tint.colour));
            }
        }
        if has_grid && !is_thin {
            plan::paint_grid(canvas, figure, grid);
        }
    }

    /// What each walker covers after it has visited `steps.start` positions, until `steps.end`.
    pub fn paint_routes(&self, canvas: &mut dyn Canvas, figure: &Figure<'_>, steps: Range<usize>) {
        for (panel, layer) in figure.scene.layers.iter().enumerate() {
            // Going back a square joins this stretch to the one before.
            let stretch = steps.start.saturating_sub(1)..steps.end.min(layer.route.len());
            paint_given(
                canvas,
                figure,
                figure.grid(panel),
                layer.route.get(stretch).unwrap_or_default(),
            );
        }
        for ((panel, _, walk), route) in figure.legend.routes().zip(&self.routes) {
            let (grid, colour) = (figure.grid(panel), figure.scene.look.colour(walk));
            let view = &grid.visible(canvas, &figure.view);
            let track = match route {
                RouteShape::Ordered(track) => track,
                RouteShape::Visited(squares) => {
                    grid.fill_bits(canvas, squares, view, true, colour);
                    continue;
                }
                RouteShape::Tiled(cells) => {
                    canvas.name(walk.name());
                    let pen = figure.pen(walk, grid);
                    figure.tiled(grid).inspect(|tiled| tiled.paint_route(canvas, walk, cells, pen));
                    continue;
                }
            };
            let [from, to] = [steps.start, steps.end].map(|count| track.walked(count));
            // Going back a square joins this stretch to the one before.
            let within = if from < to { from.saturating_sub(1)..to } else { continue };
            let stretches = || track.stretches(within.clone(), view);
            if !figure.has_room_for_lines() {
                let squares = stretches().flatten().flat_map(|index| track.get(index));
                grid.fill(canvas, squares.map(View::square), colour);
                continue;
            }
            let layout = figure.scene.layout();
            let spacing = if layout.unit() == Unit::Cells { 6 } else { 4 };
            let spacing = if layout.area() > 10_000 { 4 * spacing } else { spacing };
            let moves = stretches().flat_map(|it| it.start..it.end - 1);
            let arrows = moves.filter(|index| index % spacing == 1);
            grid.in_whole_numbers(canvas, |canvas, grid| {
                let mut pen = figure.pen(walk, grid);
                pen.width *=
                    if figure.legend.panels.len() == 1 { self.width_factor(walk) } else { 1.0 };
                canvas.name(walk.name());
                for stretch in stretches() {
                    canvas.line(&mut line::corners(grid, track, stretch).map(|it| it.1), pen);
                }
                if figure.scale.sizes[1] >= LEAST_FOR_ARROWS {
                    let mut heads = arrows.flat_map(|index| line::arrowhead(grid, track, index));
                    canvas.triangles(&mut heads, colour);
                }
            });
        }
    }

    /// Two hands that never arrive may go round the same loop. To let both show in one panel, the
    /// first one's line is widened by this factor and the second's narrowed.
    fn width_factor(&self, walk: Walk) -> f32 {
        let lost = self.tracks().filter(|it| it.walk.hand().is_some() && !it.arrives);
        match Vec::from_iter(lost.map(|it| it.walk))[..] {
            [first, _] if walk == first => 1.5,
            [_, second] if walk == second => 0.5,
            _ => 1.0,
        }
    }

    /// The routes' counts after `step` positions, and a dot for each walker that is still under way.
    pub fn paint_captions(&self, canvas: &mut dyn Canvas, figure: &Figure<'_>, step: usize) {
        let (scene, font) = (figure.scene, figure.scale.font);
        for (panel, number, walk) in figure.legend.routes() {
            let mut text = figure.legend.panels[panel][number].text.clone();
            if let Some(track) = self.tracks().find(|it| it.walk == walk && step < it.count()) {
                text = legend::counted(scene, walk, step as u64);
                let (grid, here) = (figure.grid(panel), track.walked(step) - 1);
                if let Some((_, at)) = line::corners(grid, track, here..here + 1).last() {
                    canvas.disc(at, (grid.corridor() / 4.0).max(3.0), scene.look.colour(walk));
                }
            }
            let [x, y] = figure.caption_place(panel, number);
            canvas.text(Label::left(&text, [x + SAMPLE_WIDTH * font, y], font, scene.look.ink()));
        }
    }
}

/// The squares that are not drawn as wall. Among thin walls, a post that no wall touches is one.
fn without_lone_posts<'a>(scene: &'a Scene<'_>) -> Result<Cow<'a, BitGrid>> {
    let open = scene.layout().unwalled()?;
    if !scene.has_thin_walls() {
        return Ok(open);
    }
    let (mut posts, stride) = (open.try_clone()?, open.stride());
    for row in (0..open.height()).step_by(2) {
        for (index, word) in posts.row_mut(row).iter_mut().enumerate() {
            let [north, east, south, west] = open.words_around((row + 1) * stride + index);
            *word |= north & east & south & west & EVEN_BITS;
        }
    }
    Ok(Cow::Owned(posts))
}

/// A line through the middles of `squares`, as far as they are in view.
fn paint_given(canvas: &mut dyn Canvas, figure: &Figure<'_>, grid: Grid, squares: &[Square]) {
    let (look, view) = (figure.scene.look, &figure.view);
    if !figure.has_room_for_lines() {
        let squares = squares.iter().copied().filter(|&square| view.holds(square));
        return grid.fill(canvas, squares.map(View::square), look.colour(Walk::Shortest));
    }
    for stretch in squares.split(|&square| !view.holds(square)).filter(|it| it.len() > 1) {
        let mut points = stretch.iter().map(|&square| grid.centre(square));
        canvas.line(&mut points, figure.pen(Walk::Shortest, grid));
    }
}

//! The marks of the start and the exits: letters, or arrows with words or the user's own pictures.

use super::figure::Figure;
use super::grid::{Grid, View};
use super::look::Marks;
use crate::draw::paint::{Canvas, Label, Pen, Point, text_width};
use crate::maze::{Direction, Square, Unit};

/// Past this many exits they are plain squares, since a letter costs far more than a rectangle.
const MOST_LETTERED_EXITS: usize = 1000;
const WORDS: [&str; 2] = ["Start", "Finish"];

/// The middle of an end and, for a door, the way out of it.
type Spot = (Point, Option<Point>);

fn moved([x, y]: Point, [across, down]: Point, distance: f32) -> Point {
    [x + across * distance, y + down * distance]
}

impl Figure<'_> {
    /// The spots of the start and of the exits, as far as they are in view.
    fn spots(&self, grid: Grid) -> [Vec<Spot>; 2] {
        if let Some(panel) = self.tiled(grid) {
            return [panel.maze.start, panel.maze.exit].map(|end| vec![panel.spot(end)]);
        }
        let (layout, (start, exits)) = (self.scene.layout(), self.scene.entry.ends());
        let spot = |square: Square| {
            // A block in the outer wall has its letter on it, and only an arrow stands outside.
            let is_outer =
                |way: &Direction| self.has_arrows() && layout.is_beyond(square.step(*way));
            let side =
                layout.end(square).side().or_else(|| Direction::ALL.into_iter().find(is_outer));
            let outward = side.map(|side| [side.offset().1 as f32, side.offset().0 as f32]);
            let depth = if layout.unit() == Unit::Cells { 0.0 } else { grid.corridor() / 2.0 };
            (moved(grid.centre(square), outward.unwrap_or_default(), depth), outward)
        };
        // An exit under the start is left out, so that the two colours do not blend at the disc's rim.
        let exits = exits.iter().copied().filter(|&it| Some(it) != start && self.view.holds(it));
        [
            Vec::from_iter(start.filter(|&it| self.view.holds(it)).map(spot)),
            exits.map(spot).collect(),
        ]
    }

    fn has_arrows(&self) -> bool {
        self.scene.look.marks == Marks::Arrows || self.scene.has_icons()
    }

    fn arrow_length(&self) -> f32 {
        (0.8 * self.scale.sizes[1]).clamp(1.3 * self.scale.font, 3.0 * self.scale.font)
    }

    /// The size of the word at a door. A picture is twice as high.
    fn word_size(&self) -> f32 {
        (0.75 * self.arrow_length()).clamp(self.scale.font, 1.5 * self.scale.font)
    }

    /// The width and height of what stands beyond an arrow.
    fn sign_size(&self, end: usize) -> Point {
        match self.scene.has_icon(end) {
            true => [3.0 * self.word_size(); 2],
            false => [text_width(WORDS[end], self.word_size()), 1.2 * self.word_size()],
        }
    }

    /// The radius of a letter's mark. Outside a door there is room for one that can be read,
    /// unless that would dwarf the maze.
    fn mark_radius(&self, is_outside: bool) -> f32 {
        let legible = self.scale.least_font() / 1.5;
        let least = if is_outside { legible.min(0.75 * self.scale.sizes[1]) } else { 0.0 };
        (self.scale.sizes[1] * 3.0 / 8.0).max(if self.scale.is_pixels { 0.0 } else { least })
    }

    /// The space beside a maze that the marks of its doors stand in.
    pub fn door_margin(&self) -> f32 {
        if !self.has_arrows() || self.scene.is_on_picture || !self.has_room_for_lines() {
            let has_letters = self.scene.has_thin_walls() && self.scene.look.marks != Marks::None;
            return if has_letters { 2.0 * self.mark_radius(true) } else { 0.0 };
        }
        let spots = self.spots(Grid::new(self.scale.sizes));
        let depths = (0..2).flat_map(|end| {
            spots[end].iter().filter_map(move |it| Some(self.sign_depth(end, it.1?)))
        });
        depths.map(|depth| 1.3 * self.arrow_length() + depth).fold(0.0, f32::max)
    }

    /// How far a sign reaches in the direction `outward`.
    fn sign_depth(&self, end: usize, [across, down]: Point) -> f32 {
        let [width, height] = self.sign_size(end);
        (width / across.abs()).min(height / down.abs())
    }
}

pub fn paint_ends(canvas: &mut dyn Canvas, figure: &Figure<'_>) {
    let is_unmarked = figure.scene.look.marks == Marks::None && !figure.scene.has_icons();
    for panel in
        (0..figure.legend.panels.len()).filter(|_| !figure.scene.is_on_picture && !is_unmarked)
    {
        let grid = figure.grid(panel);
        if !figure.has_room_for_lines() {
            fill_ends(canvas, figure, grid);
            continue;
        }
        let mut spots = figure.spots(grid);
        if figure.has_arrows() {
            for (end, spots) in spots.iter_mut().enumerate() {
                let mut has_sign = true;
                spots.retain(|&spot| {
                    !paint_sign(canvas, figure, end, spot, std::mem::take(&mut has_sign))
                });
            }
        }
        paint_letters(canvas, figure, &spots);
    }
}

fn fill_ends(canvas: &mut dyn Canvas, figure: &Figure<'_>, grid: Grid) {
    let ([start_colour, exit_colour, _], (start, exits)) =
        (figure.scene.look.mark_colours(), figure.scene.entry.ends());
    for (squares, colour) in [(exits, exit_colour), (start.as_slice(), start_colour)] {
        grid.fill(
            canvas,
            squares.iter().copied().filter(|&it| figure.view.holds(it)).map(View::square),
            colour,
        );
    }
}

/// A disc with an S, and squares with an E. The mark of a door stands just outside it.
fn paint_letters(canvas: &mut dyn Canvas, figure: &Figure<'_>, [starts, exits]: &[Vec<Spot>; 2]) {
    let [start_colour, exit_colour, letter_colour] = figure.scene.look.mark_colours();
    let placed = |&(at, outward): &Spot| {
        let radius = figure.mark_radius(outward.is_some());
        (moved(at, outward.unwrap_or_default(), radius), radius)
    };
    let write = |canvas: &mut dyn Canvas, text, (at, radius): (Point, f32)| {
        if figure.scale.is_pixels || 1.5 * radius >= figure.scale.least_font() - 0.01 {
            canvas.text(Label::over(text, at, 1.5 * radius, letter_colour));
        }
    };
    let around = |([x, y], radius): (Point, f32)| [x - radius, y - radius, x + radius, y + radius];
    canvas.rects(&mut exits.iter().map(placed).map(around), exit_colour);
    for exit in exits.iter().filter(|_| exits.len() <= MOST_LETTERED_EXITS) {
        write(canvas, "E", placed(exit));
    }
    for (at, radius) in starts.iter().map(placed) {
        canvas.disc(at, radius, start_colour);
        write(canvas, "S", (at, radius));
    }
}

/// An arrow at a door, with a word or a picture beyond it if it `has_sign`. An end inside the maze
/// gets those where they fit. Returns whether it painted anything.
fn paint_sign(
    canvas: &mut dyn Canvas,
    figure: &Figure<'_>,
    end: usize,
    (at, outward): Spot,
    has_sign: bool,
) -> bool {
    let (look, length) = (figure.scene.look, figure.arrow_length());
    let colour = if look.is_mono { look.ink() } else { look.mark_colours()[end] };
    let (centre, zoom) = match outward {
        Some(outward) => {
            let mut tips = [1.15, 0.15].map(|share| moved(at, outward, share * length));
            tips.rotate_left(end);
            paint_arrow(canvas, tips, Pen { width: length / 8.0, colour, dashes: None });
            (moved(at, outward, 1.3 * length + figure.sign_depth(end, outward) / 2.0), 1.0)
        }
        None => {
            let is_middle = figure
                .scene
                .entry
                .tiled()
                .is_some_and(|maze| maze.tiling() == crate::tiling::Tiling::Round);
            let room = figure.scale.sizes[1] * if is_middle { 1.7 } else { 0.9 };
            (at, (room / figure.sign_size(end)[0]).min(1.0))
        }
    };
    #[cfg(feature = "pictures")]
    if let Some(icon) = figure.scene.icons[end].as_ref().filter(|_| has_sign) {
        icon.paint(canvas, centre, zoom * figure.sign_size(end)[0], look);
        return true;
    }
    let is_written = has_sign && zoom * figure.word_size() >= figure.scale.least_font();
    if is_written {
        canvas.text(Label::over(WORDS[end], centre, zoom * figure.word_size(), colour));
    }
    is_written || outward.is_some()
}

fn paint_arrow(canvas: &mut dyn Canvas, [tail, tip]: [Point; 2], pen: Pen) {
    let back = [tail[0] - tip[0], tail[1] - tip[1]];
    let (neck, across) = (moved(tip, back, 0.5), [-back[1], back[0]]);
    canvas.line(&mut [tail, neck].into_iter(), pen);
    let head = [tip, moved(neck, across, 0.28), moved(neck, across, -0.28)];
    canvas.triangles(&mut [head].into_iter(), pen.colour);
}

//! From pixels to a layout.
//!
//! `fit` looks for an upright grid that explains every pixel, which gives exact counts in squares
//! or cells. Where there is none, or it is in doubt, `trace` takes the walls as they are drawn, and
//! each pixel is a square. Both stand on `pixels`, which decodes, on `palette` and `hue`, which tell
//! colours apart, and on `ends`, which chooses among marks and doors.

mod clearance;
mod ends;
mod fit;
mod given;
mod hue;
mod jpeg;
pub(crate) mod mask;
mod palette;
mod pixels;
mod reading;
pub(crate) mod smooth;
mod trace;
mod waypoints;

pub(crate) use fit::stamp::Stamp;
pub(crate) use given::{Given, GivenPlace, Tone};
pub(crate) use pixels::{Pixels, Rgba};
pub(crate) use reading::{Placement, Reading};

use std::sync::Arc;

use crate::maze::pieces::{Pieces, Touch};
use crate::maze::{Maze, Position, Square, Unit};
use crate::message::{Advice, ErrorKind, Result, Setting};
use fit::Fitted;
use palette::Palette;
use reading::in_pixels;

/// A picture's file, and where its maze lies on it.
#[derive(Clone)]
pub(crate) struct Picture {
    /// The file is decoded again for each drawing, since its pixels would take far more room.
    bytes: Arc<Vec<u8>>,
    pub size: [usize; 2],
    pub placement: Placement,
    pub title: Option<String>,
    is_stamped: bool,
}

impl Picture {
    /// Reads the maze in a picture's file.
    pub fn read(bytes: Vec<u8>, given: Given<'_>) -> Result<(Self, Reading)> {
        let bytes = Arc::new(bytes);
        let pixels = Pixels::decode(Arc::clone(&bytes))?;
        let (mut reading, placement) = find_maze(&pixels, given)?;
        let title = pixels.text("Title").map(str::to_owned);
        let is_stamped = Stamp::of(&pixels).is_some();
        let picture =
            Self { bytes, size: [pixels.width, pixels.height], placement, title, is_stamped };
        if !reading.has_both_ends() && picture.may_have_lost_marks() {
            let doubt =
                "the corridors are so narrow that JPEG may have erased the marks of the ends";
            reading.warnings.push(Advice::new(doubt).see(&[Setting::Start, Setting::Exit]));
        }
        Ok((picture, reading))
    }

    /// JPEG keeps colour more coarsely than brightness, so walls can survive where marks do not.
    fn may_have_lost_marks(&self) -> bool {
        /// A mark keeps its colour in a corridor that is at least this many pixels wide.
        const ROOM_FOR_COLOUR: f32 = 5.0;
        matches!(self.placement, Placement::Grid(_))
            && self.is_lossy()
            && self.corridor() < ROOM_FOR_COLOUR
    }

    /// The x of the lines between the squares, and their y.
    pub fn cuts(&self) -> [Vec<f32>; 2] {
        match &self.placement {
            Placement::Grid(cuts) => {
                cuts.each_ref().map(|it| it.iter().map(|&cut| cut as f32).collect())
            }
            Placement::Traced { .. } => {
                self.size.map(|side| (0..=side).map(|cut| cut as f32).collect())
            }
        }
    }

    /// The width of a corridor in pixels.
    pub fn corridor(&self) -> f32 {
        // The second square is a cell, if there are cells.
        let second =
            |cuts: &Vec<f64>| cuts.windows(2).take(2).next_back().map_or(1.0, |it| it[1] - it[0]);
        match &self.placement {
            Placement::Grid(cuts) => second(&cuts[0]).min(second(&cuts[1])) as f32,
            Placement::Traced { corridor } => *corridor,
        }
    }

    /// The corners of the shortest route through `maze`, which must have this picture's grid.
    pub fn waypoints(&self, maze: &Maze) -> Result<Vec<Position>> {
        waypoints::of(maze, &self.placement, self.size)
    }

    /// Refuses a fitted maze that may have no route only because its passages cross. Each crossing
    /// cuts the passage below it, so the floor is in many pieces. What we drew is never a weave.
    pub fn check_not_weave(&self, maze: &Maze) -> Result<()> {
        let may_be_weave = !self.is_stamped && maze.layout().unit() == Unit::Cells;
        if !may_be_weave || maze.shortest_squares()?.is_some() {
            return Ok(());
        }
        let pieces = Pieces::of(maze.floor(), true, Touch::Sides)?.all;
        let is_whole = pieces.iter().any(|it| 4 * it.area as u64 > 3 * maze.floor().count());
        if pieces.len() > 4 && !is_whole { Err(reading::weave(pieces.len())) } else { Ok(()) }
    }

    pub fn file(&self) -> &[u8] {
        &self.bytes
    }

    pub fn pixels(&self) -> Result<Pixels> {
        Pixels::decode(Arc::clone(&self.bytes))
    }

    /// Whether it is a JPEG, and so loses little by being saved as one again.
    pub fn is_lossy(&self) -> bool {
        self.bytes.starts_with(jpeg::SIGNATURE)
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Picture").field("size", &self.size).finish_non_exhaustive()
    }
}

fn find_maze(pixels: &Pixels, given: Given<'_>) -> Result<(Reading, Placement)> {
    for place in given.places().filter(|place| matches!(place, GivenPlace::Pixel(_))) {
        trace::check_pixel(place, pixels)?;
    }
    if let Some(stamp) = Stamp::of(pixels)
        && let Some(fitted) = stamp.read(pixels, given)?
    {
        return fitted.with_ends(given);
    }
    let palette = Palette::of(pixels)?;
    let trace = || trace::read(pixels, palette.unwrap_or(Palette::BLACK_ON_WHITE), given);
    let sure_trace = || trace().ok().filter(|(reading, _)| reading.refusal.is_none());
    match palette.map_or(Ok(None), |palette| fit::read(pixels, palette, given)) {
        Ok(None) => trace(),
        // A sheet on a dark table fits a grid too, as one square of floor.
        Ok(Some(fitted))
            if fitted.has_walls_at(given) || fitted.reading.layout.floor().count() == 1 =>
        {
            sure_trace().map_or_else(|| fitted.with_ends(given), Ok)
        }
        Ok(Some(fitted)) => match fitted.may_have_unread_marks.then(sure_trace).flatten() {
            Some((traced, _)) if traced.has_marks => with_traced_ends(fitted, &traced, given),
            _ => fitted.with_ends(given),
        },
        Err(doubt) if doubt.kind() == ErrorKind::Invalid => sure_trace().ok_or(doubt),
        Err(error) => Err(error),
    }
}

/// A fit that sees no ends of its own takes those of the tracing, which knows more kinds of mark.
fn with_traced_ends(
    mut fitted: Fitted,
    traced: &Reading,
    given: Given<'_>,
) -> Result<(Reading, Placement)> {
    let (Some(start), Some(&exit)) = (traced.start, traced.exits.first()) else {
        return fitted.with_ends(given);
    };
    let text =
        format!("took {} as the start and {} as the exit", in_pixels(start), in_pixels(exit));
    fitted.reading.warnings.push(Advice::new(text).see(&[Setting::Start, Setting::Exit]));
    let place = |at: Square| GivenPlace::Pixel(Position::new(at.row, at.col));
    fitted.with_ends(Given { start: Some(place(start)), exits: &[place(exit)], ..given })
}

//! How a scene is drawn: its colours, its lines and its size.

use super::length::Length;
use crate::draw::paint::{BLACK, Colour, Pen, WHITE};
use crate::maze::{EXIT_COLOUR, START_COLOUR};
use crate::message::{Error, Result, choices};
use crate::solve::Walk;

/// How the start and the exits are marked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Marks {
    /// An S on a disc, and an E on a square.
    #[default]
    Letters,
    /// Arrows outside the doors, with "Start" and "Finish".
    Arrows,
    /// Not at all.
    None,
}

choices! {
    Marks:
    Arrows = "arrows", "Start and Finish, with arrows outside the doors";
    Letters = "letters", "S and E";
    None = "none", "No marks";
}

/// How a scene is drawn into a file. A terminal takes no notice of it.
///
/// ```
/// use candycorn::draw::{Length, Look, Scene};
///
/// let entry = "#####\nS...E\n#####".parse::<candycorn::Maze>()?.into();
/// let plan = Look::new().mono().grid().spacing(2.5).line_width(Length::pixels(3.0));
/// let mut svg = Vec::new();
/// Scene::new(&entry).routes(&[]).look(plan).write_svg(&mut svg)?;
/// assert!(String::from_utf8_lossy(&svg).contains("Path to cut: 10 m"));
/// # Ok::<(), candycorn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Look {
    pub(crate) is_mono: bool,
    pub(crate) line_width: Option<Length>,
    pub(crate) width: Option<u32>,
    pub(crate) has_grid: bool,
    pub(crate) spacing: Option<f64>,
    pub(crate) marks: Marks,
}

impl Look {
    /// In colour, at a size that suits the maze.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses no colour. The routes differ by their greys, widths and dashes.
    pub fn mono(self) -> Self {
        Self { is_mono: true, ..self }
    }

    /// Sets the walls' thickness. Blocks are drawn as lines too, if they are laid out as cells.
    pub fn line_width(self, width: impl Into<Option<Length>>) -> Self {
        Self { line_width: width.into(), ..self }
    }

    /// Sets how the start and the exits are marked.
    pub fn marks(self, marks: Marks) -> Self {
        Self { marks, ..self }
    }

    /// Makes a picture exactly this many pixels wide.
    pub fn width(self, pixels: impl Into<Option<u32>>) -> Self {
        Self { width: pixels.into(), ..self }
    }

    /// Letters the columns and numbers the rows, over a light grid. In a book, a plan that is too
    /// large to read on one page goes onto several, after an overview.
    pub fn grid(self) -> Self {
        Self { has_grid: true, ..self }
    }

    /// Adds a scale bar, the field's size and the length of path to cut, for positions that are so
    /// many metres apart.
    pub fn spacing(self, metres: impl Into<Option<f64>>) -> Self {
        Self { spacing: metres.into(), ..self }
    }

    pub(crate) fn check(self) -> Result<()> {
        const THICKEST: Length = Length::inches(2.0);
        let message = match self {
            Self { line_width: Some(width), .. } if !(width.0 > 0.0 && width <= THICKEST) => {
                &format!("a line must be wider than 0 and at most {THICKEST}, not {width}")
            }
            Self { spacing: Some(metres), .. } if !(1e-6..=1e6).contains(&metres) => {
                "the spacing must be above 0, and at most a million metres"
            }
            Self { width: Some(0), .. } => "a picture must be at least one pixel wide",
            _ => return Ok(()),
        };
        Err(Error::invalid(message))
    }

    /// Whether nothing but its size and mono are set.
    pub(crate) fn is_plain(self) -> bool {
        Self { width: None, is_mono: false, ..self } == Self::new()
    }

    /// The colour of walls and text. In mono it is pure black, since a press prints greys as dots.
    pub(crate) fn ink(self) -> Colour {
        if self.is_mono { BLACK } else { [0x22; 3] }
    }

    /// `colour`, or its grey.
    #[inline]
    pub(crate) fn toned(self, colour: Colour) -> Colour {
        let [r, g, b] = colour.map(u32::from);
        if self.is_mono { [((3 * r + 6 * g + b) / 10) as u8; 3] } else { colour }
    }

    #[inline]
    pub(crate) fn toned_pixel(self, [r, g, b, alpha]: [u8; 4]) -> [u8; 4] {
        let [r, g, b] = self.toned([r, g, b]);
        [r, g, b, alpha]
    }

    /// The colours of the start's mark, of an exit's, and of their letters.
    pub(crate) fn mark_colours(self) -> [Colour; 3] {
        if self.is_mono {
            [[0xDC; 3], [0xDC; 3], self.ink()]
        } else {
            [START_COLOUR, EXIT_COLOUR, WHITE]
        }
    }

    /// Blue, orange, plum and teal are apart in lightness as well as in hue, for colour-blind readers.
    pub(crate) fn colour(self, walk: Walk) -> Colour {
        let (colour, grey) = match walk {
            Walk::Left => ([0x00, 0x72, 0xB2], 0x50),
            Walk::Right => ([0xE6, 0x9F, 0x00], 0x70),
            Walk::Shortest => ([0x5A, 0x0F, 0x50], 0xB0),
            Walk::Seeker => ([0x2B, 0xB5, 0xA0], 0x8C),
        };
        if self.is_mono { [grey; 3] } else { colour }
    }

    /// A walk's line in corridors of this width.
    pub(crate) fn pen(self, walk: Walk, corridor: f32) -> Pen {
        // In sixteenths of a corridor. A dash of no length is a dot.
        let (width, dashes) = match (self.is_mono, walk) {
            (_, Walk::Seeker) => (1.25, None),
            (false, _) => (2.0, None),
            (true, Walk::Left) => (1.5, Some([4.0, 4.0])),
            (true, Walk::Right) => (2.0, Some([0.01, 3.5])),
            (true, Walk::Shortest) => (4.5, None),
        };
        let scaled = |sixteenths: f32| corridor * sixteenths / 16.0;
        let dashes = dashes.map(|lengths| lengths.map(scaled));
        Pen { width: scaled(width), colour: self.colour(walk), dashes }
    }
}

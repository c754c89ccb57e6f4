//! What the user says about a picture: where its ends are, and which colours are wall and floor.

use super::palette::{Palette, Rgb, brightness, distance};
use crate::maze::{End, Position};

#[derive(Clone, Copy)]
pub(crate) struct Given<'a> {
    pub start: Option<GivenPlace>,
    pub exits: &'a [GivenPlace],
    pub wall: Option<Tone>,
    pub floor: Option<Tone>,
}

#[derive(Clone, Copy)]
pub(crate) enum GivenPlace {
    /// In the maze's own unit, which is pixels only if the picture is traced.
    Position(End),
    Pixel(Position),
}

impl GivenPlace {
    pub fn position(self) -> Position {
        match self {
            Self::Position(end) => end.position(),
            Self::Pixel(pixel) => pixel,
        }
    }
}

impl Given<'_> {
    pub fn has_both(self) -> bool {
        self.start.is_some() && !self.exits.is_empty()
    }

    /// The start, and then the exits.
    pub fn places(self) -> impl Iterator<Item = GivenPlace> {
        self.start.into_iter().chain(self.exits.iter().copied())
    }

    /// The ends that are in the maze's own unit.
    pub(super) fn positions(self) -> impl Iterator<Item = Position> {
        self.places().filter(|it| matches!(it, GivenPlace::Position(_))).map(GivenPlace::position)
    }

    /// Whether walls and floor of these colours agree with the tones that were given.
    pub(super) fn allows(self, wall: Rgb, floor: Rgb) -> bool {
        self.wall.is_none_or(|tone| tone.is_nearer(wall, floor))
            && self.floor.is_none_or(|tone| tone.is_nearer(floor, wall))
    }

    /// As [`Given::allows`], but a colour that is far from both of the palette's is that of neither.
    pub(super) fn describes(self, Palette { wall, floor, .. }: Palette) -> bool {
        let is_near = |tone: Option<Tone>, own: Rgb| {
            tone.and_then(Tone::colour)
                .is_none_or(|it| 2.0 * distance(it, own) < distance(wall, floor))
        };
        self.allows(wall, floor) && is_near(self.wall, wall) && is_near(self.floor, floor)
    }
}

/// A colour as the user describes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tone {
    Dark,
    Light,
    Colour(Rgb),
}

/// These are the colours as print and photographs have them, and not the purest ones.
const NAMES: [(&str, u32); 15] = [
    ("black", 0x10_10_10),
    ("white", 0xF0_F0_F0),
    ("grey", 0x80_80_80),
    ("gray", 0x80_80_80),
    ("red", 0xD0_20_28),
    ("orange", 0xF0_88_20),
    ("yellow", 0xF0_E0_30),
    ("green", 0x30_90_30),
    ("cyan", 0x40_C0_D0),
    ("blue", 0x20_40_C8),
    ("purple", 0x78_30_98),
    ("magenta", 0xE0_30_D0),
    ("pink", 0xF0_B0_C0),
    ("brown", 0x78_48_24),
    ("beige", 0xE0_D0_B0),
];

impl Tone {
    /// Reads `dark`, `light`, a colour's name, or hexadecimal digits such as `#c02020` or `#c22`.
    pub fn named(text: &str) -> Option<Self> {
        let text = text.to_ascii_lowercase();
        let digits = text.strip_prefix('#').unwrap_or(&text);
        let digits = match digits.len() {
            3 if text.starts_with('#') => digits.chars().flat_map(|digit| [digit; 2]).collect(),
            _ => digits.to_owned(),
        };
        let number = match NAMES.iter().find(|(name, _)| *name == text) {
            Some(&(_, number)) => number,
            None if text == "dark" => return Some(Self::Dark),
            None if text == "light" => return Some(Self::Light),
            None => u32::from_str_radix(&digits, 16).ok().filter(|_| digits.len() == 6)?,
        };
        let [_, channels @ ..] = number.to_be_bytes();
        Some(Self::Colour(channels.map(f32::from)))
    }

    pub(super) fn colour(self) -> Option<Rgb> {
        match self {
            Self::Colour(colour) => Some(colour),
            Self::Dark | Self::Light => None,
        }
    }

    /// Whether it describes `this` better than `other`.
    fn is_nearer(self, this: Rgb, other: Rgb) -> bool {
        match self {
            Self::Dark => brightness(this) < brightness(other),
            Self::Light => brightness(this) > brightness(other),
            Self::Colour(colour) => distance(colour, this) < distance(colour, other),
        }
    }
}

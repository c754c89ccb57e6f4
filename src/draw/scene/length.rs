//! Lengths on paper.

use std::fmt;
use std::str::FromStr;

use crate::message::{Error, Result};

const POINTS_AN_INCH: f32 = 72.0;
const POINTS_A_MILLIMETRE: f32 = POINTS_AN_INCH / 25.4;
/// A pixel is a 96th of an inch, as in SVG.
const POINTS_A_PIXEL: f32 = 0.75;

/// A length on paper, or in a picture at 96 pixels an inch.
///
/// ```
/// use candycorn::draw::Length;
///
/// assert_eq!("0.25in".parse::<Length>()?, Length::points(18.0));
/// assert_eq!("1 cm".parse::<Length>()?.to_string(), "10 mm");
/// # Ok::<(), candycorn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Length(pub(crate) f32);

impl Length {
    /// So many 72nds of an inch.
    pub const fn points(points: f32) -> Self {
        Self(points)
    }

    /// So many millimetres.
    pub const fn millimetres(millimetres: f32) -> Self {
        Self(millimetres * POINTS_A_MILLIMETRE)
    }

    /// So many inches.
    pub const fn inches(inches: f32) -> Self {
        Self(inches * POINTS_AN_INCH)
    }

    /// So many pixels.
    pub const fn pixels(pixels: f32) -> Self {
        Self(pixels * POINTS_A_PIXEL)
    }

    pub(crate) fn in_pixels(self) -> f32 {
        self.0 / POINTS_A_PIXEL
    }

    /// A number and the unit after it, which may be empty.
    pub(crate) fn split(text: &str) -> (&str, &str) {
        text.split_at(text.trim_end_matches(|c: char| c.is_alphabetic() || c == '"').len())
    }
}

/// In millimetres, to a hundredth.
impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let millimetres = self.0 / POINTS_A_MILLIMETRE;
        let steps = if millimetres.abs() < 10.0 { 100.0 } else { 1.0 };
        write!(f, "{} mm", (millimetres * steps).round() / steps)
    }
}

/// A number that is not negative, and `mm`, `cm`, `in`, `pt` or `px`. Only 0 needs no unit.
impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (number, unit) = Self::split(text.trim());
        let number = number.trim().parse::<f32>().ok().filter(|it| it.is_finite() && *it >= 0.0);
        match (number, &*unit.to_lowercase()) {
            (Some(number), "mm") => Ok(Self::millimetres(number)),
            (Some(number), "cm") => Ok(Self::millimetres(10.0 * number)),
            (Some(number), "in" | "inch" | "inches" | "\"") => Ok(Self::inches(number)),
            (Some(number), "pt") => Ok(Self::points(number)),
            (Some(number), "px") => Ok(Self::pixels(number)),
            (Some(0.0), "") => Ok(Self(0.0)),
            _ => Err(Error::invalid(
                "a length is a number with mm, cm, in, pt or px, such as 0.25in",
            )),
        }
    }
}

//! Parsers for the values of options, which say in plain words what they expect.

use std::ffi::OsStr;
use std::fmt::Display;
use std::str::FromStr;

use candycorn::{Choice, Format};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

/// A whole number that `T` can hold.
pub fn whole<T: Whole>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| {
        if text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_digit()) {
            format!("expected a whole number from {} to {}", T::LEAST, T::MOST)
        } else {
            format!("expected a whole number, {} or more", T::LEAST)
        }
    })
}

pub trait Whole: FromStr + Display {
    const LEAST: Self;
    const MOST: Self;
}

macro_rules! whole {
    ($($number:ty),*) => {$(
        impl Whole for $number {
            const LEAST: Self = Self::MIN;
            const MOST: Self = Self::MAX;
        }
    )*};
}

whole!(u32, u64, std::num::NonZeroU32, std::num::NonZeroU64, std::num::NonZeroUsize);

/// The library checks the range.
pub fn fraction(text: &str) -> Result<f64, &'static str> {
    text.parse().map_err(|_| "expected a fraction from 0 to 1, such as 0.25")
}

pub fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number| (1e-6..=1e6).contains(number));
    number.ok_or("expected a number above 0 and up to a million, such as 2.5")
}

pub fn cost(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number| (0.0..f64::INFINITY).contains(number));
    number.ok_or("expected a number, 0 or more")
}

pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    if let Some((width, height)) = text.split_once(['x', 'X', '×'])
        && let (Ok(width), Ok(height)) = (width.trim().parse(), height.trim().parse())
    {
        return Ok((width, height));
    }
    Err("expected a width and a height, such as 39x39")
}

/// The seed that was given, or else a new one.
pub fn seed(given: Option<u64>) -> anyhow::Result<u64> {
    let new = || getrandom::u32().map_err(|cause| anyhow::anyhow!("cannot pick a seed: {cause}"));
    given.map_or_else(|| new().map(u64::from), Ok)
}

pub fn characters(text: &str) -> Result<String, &'static str> {
    if text.is_empty() { Err("expected one character or more") } else { Ok(text.to_owned()) }
}

pub fn possible_value<T: Choice>(choice: T) -> PossibleValue {
    let value = PossibleValue::new(choice.name()).aliases(choice.aliases().iter().copied());
    value.help(choice.summary())
}

/// One of the library's names.
pub fn choice<T: Choice + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let values = T::choices().iter().copied().map(possible_value);
    PossibleValuesParser::new(values).try_map(|name| T::from_name(&name))
}

/// A format that can be written. The only picture that is written is a PNG, so that is its name.
pub fn written_format() -> impl TypedValueParser<Value = Format> {
    let value = |&format: &Format| match format {
        Format::Picture => {
            PossibleValue::new("png").alias("picture").help("A PNG of one pixel a square")
        }
        _ => possible_value(format),
    };
    let values = Format::choices().iter().filter(|format| format.is_writable()).map(value);
    PossibleValuesParser::new(values).try_map(|name| Format::from_name(&name))
}

/// `word` as it would be typed into a shell.
pub fn quoted(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    // A comma means nothing to a shell outside braces, and positions read better bare.
    if !word.is_empty() && word.chars().all(|c| c.is_ascii_digit() || c == ',') {
        return word.into_owned();
    }
    shlex::try_quote(&word).unwrap_or_default().into_owned()
}

//! The names of the values that an option takes.

use super::error::{Error, Result};
use super::words::listed;

/// One of a few values that a user picks by name. The names are the same in every face.
///
/// ```
/// use candycorn::Choice;
/// use candycorn::generate::Goal;
///
/// assert_eq!(Goal::from_name("center")?, Goal::Centre);
/// assert_eq!(Goal::Centre.name(), "centre");
/// assert_eq!(Goal::from_name("top").unwrap_err().message(), "expected edge or centre");
/// # Ok::<(), candycorn::Error>(())
/// ```
pub trait Choice: Copy + 'static {
    /// Every value, in the order to list them in. Later releases may add more.
    fn choices() -> &'static [Self];

    /// The name, in lower case.
    fn name(self) -> &'static str;

    /// Other names that are taken for it.
    fn aliases(self) -> &'static [&'static str];

    /// A few words for a menu or a help page, if the name needs any.
    fn summary(self) -> Option<&'static str>;

    /// The value with this name or alias, in either letter case.
    ///
    /// # Errors
    ///
    /// If there is none. The error lists the names.
    fn from_name(name: &str) -> Result<Self> {
        let is_it = |known: &&str| known.eq_ignore_ascii_case(name);
        for &choice in Self::choices() {
            if is_it(&choice.name()) || choice.aliases().iter().any(is_it) {
                return Ok(choice);
            }
        }
        let names: Vec<&str> = Self::choices().iter().map(|choice| choice.name()).collect();
        Err(Error::invalid(format!("expected {}", listed(&names, "or"))))
    }
}

/// Makes an enum a [`Choice`], from a row for each value: `Value = "name" | "alias", "summary";`.
/// It is then also displayed, parsed and serialised by its name.
macro_rules! choices {
    ($type:ty: $($value:ident = $name:literal $(| $alias:literal)* $(, $summary:literal)?;)+) => {
        impl $crate::Choice for $type {
            fn choices() -> &'static [Self] {
                &[$(Self::$value),+]
            }

            fn name(self) -> &'static str {
                match self { $(Self::$value => $name),+ }
            }

            fn aliases(self) -> &'static [&'static str] {
                match self { $(Self::$value => &[$($alias),*]),+ }
            }

            fn summary(self) -> Option<&'static str> {
                match self { $(Self::$value => None$(.or(Some($summary)))?),+ }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::Choice::name(*self))
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(name: &str) -> $crate::Result<Self> {
                $crate::Choice::from_name(name)
            }
        }

        #[cfg(feature = "serde")]
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str($crate::Choice::name(*self))
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use choices;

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
    fn aliases(self) -> &'static [&'static str] {
        &[]
    }

    /// A few words for a menu or a help page, if the name needs any.
    fn summary(self) -> Option<&'static str> {
        None
    }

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

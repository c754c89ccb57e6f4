//! The kinds of file that a drawing can be.

use std::path::Path;

use crate::choice::Choice;
use crate::error::{Error, Result};

/// A kind of file to draw into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Medium {
    /// One scene, in plain paths.
    Svg,
    /// One scene, in pixels.
    Png,
    /// A page a scene.
    Pdf,
}

impl Medium {
    /// The medium that the ending of a file's name asks for.
    ///
    /// # Errors
    ///
    /// If none has that ending. The error lists those that do.
    pub fn for_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::from_name(&path.extension().unwrap_or_default().to_string_lossy()).map_err(|_| {
            Error::unsupported(format!(
                "cannot tell what to draw from the name {}; end it in .svg, .png or .pdf",
                path.display()
            ))
        })
    }
}

impl Choice for Medium {
    fn choices() -> &'static [Self] {
        &[Self::Svg, Self::Png, Self::Pdf]
    }

    fn name(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Pdf => "pdf",
        }
    }
}

//! The kinds of file that a drawing can be.

use std::io::Write;
use std::path::Path;

use super::scene::Scene;

use crate::message::{Choice, Error, Result};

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
    /// One scene, animated.
    Gif,
}

impl Scene<'_> {
    /// Writes the scene in any medium that this build has. A PDF is on A4.
    ///
    /// # Errors
    ///
    /// As for [`Scene::write_svg`] and its like.
    pub fn write(&self, medium: Medium, out: impl Write) -> Result<()> {
        match medium {
            Medium::Svg => self.write_svg(out),
            #[cfg(feature = "pictures")]
            Medium::Png => self.write_png(out),
            #[cfg(feature = "pictures")]
            Medium::Gif => self.write_gif(out),
            #[cfg(feature = "pdf")]
            Medium::Pdf => {
                let mut book = super::Book::new(super::Paper::A4);
                book.add(self)?;
                book.write(out)
            }
            #[cfg(not(all(feature = "pdf", feature = "pictures")))]
            _ => Err(Error::unsupported(format!("this build cannot draw as {}", medium.name()))),
        }
    }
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
                "cannot tell what to draw from the name {}; end it in .svg, .png, .pdf or .gif",
                path.display()
            ))
        })
    }
}

impl Choice for Medium {
    fn choices() -> &'static [Self] {
        &[Self::Svg, Self::Png, Self::Pdf, Self::Gif]
    }

    fn name(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Pdf => "pdf",
            Self::Gif => "gif",
        }
    }
}

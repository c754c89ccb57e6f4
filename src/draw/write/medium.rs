//! The kinds of file that a drawing can be.

use std::io::Write;
use std::path::Path;

#[cfg(feature = "pdf")]
use crate::draw::book;
use crate::draw::scene::{Scene, check_vector_area};
use crate::message::{Advice, Choice, Error, Result, choices};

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

impl Medium {
    /// The medium that the ending of a file's name asks for.
    ///
    /// # Errors
    ///
    /// If none has that ending. The error lists those that do.
    pub fn for_path(path: impl AsRef<Path>) -> Result<Self> {
        let (path, endings) = (path.as_ref(), ".svg, .png, .pdf or .gif");
        let (name, ending) = (path.display(), path.extension().unwrap_or_default());
        let message = format!("cannot tell what to draw from the name {name}; end it in {endings}");
        Self::from_name(&ending.to_string_lossy()).map_err(|_| Error::unsupported(message))
    }

    /// Asks, before they are made, whether one file can hold `count` bare puzzles that are so many
    /// squares wide and high.
    ///
    /// # Errors
    ///
    /// If they are too large or too many.
    pub fn check_size(self, [width, height]: [usize; 2], count: u64) -> Result<()> {
        let area = width.saturating_mul(height);
        match self {
            #[cfg(feature = "pdf")]
            Self::Pdf => {
                check_vector_area(area)?;
                book::check_extent(count, count.saturating_mul(area as u64))
            }
            _ if count > 1 => {
                Err(Error::unsupported(format!("one {} file holds one maze", self.name()))
                    .with_hint("draw a PDF, or a file for each maze"))
            }
            Self::Png => super::pixels::PixelLimits::PNG.check([width as f32, height as f32]),
            _ => check_vector_area(area),
        }
    }
}

choices! {
    Medium:
    Svg = "svg";
    Png = "png";
    Pdf = "pdf";
    Gif = "gif";
}

impl Scene<'_> {
    /// Writes the scene in any medium that this build has. A PDF is on A4. It fails as
    /// [`Scene::write_svg`] and its like do.
    pub fn write(&self, medium: Medium, out: impl Write) -> Result<()> {
        match medium {
            Medium::Svg => self.write_svg(out),
            #[cfg(feature = "pictures")]
            Medium::Png => self.write_png(out),
            #[cfg(feature = "pictures")]
            Medium::Gif => self.write_gif(out),
            #[cfg(feature = "pdf")]
            Medium::Pdf => {
                let mut book = book::Book::new(book::pages::Paper::A4);
                book.add(self)?;
                book.write(out).map(drop)
            }
            #[cfg(not(all(feature = "pdf", feature = "pictures")))]
            _ => Err(Error::unsupported(format!("this build cannot draw as {}", medium.name()))),
        }
    }

    /// What will not come out as was asked in a medium: a line width that does not apply, or
    /// letters that no font has.
    pub fn warnings(&self, medium: Medium) -> Vec<Advice> {
        let warnings = self.look_warning().into_iter();
        // An SVG is shown in its viewer's fonts, and a PNG of a picture has no title.
        #[cfg(any(feature = "pdf", feature = "pictures"))]
        if medium != Medium::Svg && !(medium == Medium::Png && self.is_on_picture) {
            let title = [(&self.title, !self.look.is_mono && medium != Medium::Gif)].into_iter();
            return warnings.chain(crate::draw::paint::text::missing_letters(title)).collect();
        }
        warnings.collect()
    }
}

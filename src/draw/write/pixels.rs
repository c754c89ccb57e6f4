//! How many pixels a scene gets.

use crate::draw::scene::Scene;
use crate::draw::scene::figure::{Figure, Scale, largest};
use crate::message::{Error, Result, Setting};

/// Smaller letters cannot be read.
const LEAST_FONT: f32 = 7.0;

/// Each limit is a number of pixels in all, and the length of a side.
pub struct PixelLimits {
    /// Unless its width is given, a picture's scale comes down until it is within this, or has one
    /// pixel a square.
    usual: [f32; 2],
    most: [f32; 2],
}

fn is_within([width, height]: [f32; 2], [pixels, side]: [f32; 2]) -> bool {
    width * height <= pixels && width.max(height) <= side
}

impl PixelLimits {
    /// Many viewers stop at a side of 32,767.
    pub const PNG: Self = Self { usual: [48e6, 32_000.0], most: [1e9, 1e6] };
    /// The usual size suits a slide. At the most, the three pictures that are held take 770 MB.
    pub const GIF: Self = Self { usual: [4e6, 2600.0], most: [64e6, 65_535.0] };

    pub fn figure<'a>(&self, scene: &'a Scene<'_>) -> Result<Figure<'a>> {
        let mut figure = Figure::new(scene)?;
        if let Some(width) = scene.look.width {
            let stacked = Figure { scale: Scale { columns: 1, ..figure.scale }, ..figure.clone() };
            figure = of_width(figure, width as f32).or_else(|_| of_width(stacked, width as f32))?;
        }
        for corridor in [12, 8, 4, 3, 2, 1] {
            if figure.width.is_none() && !is_within(figure.size(), self.usual) {
                figure.scale = Scale::of_pixels(scene, corridor);
            }
        }
        self.check(figure.size()).map(|()| figure)
    }

    pub fn check(&self, size: [f32; 2]) -> Result<()> {
        if is_within(size, self.most) {
            return Ok(());
        }
        let (megapixels, side) =
            ((self.most[0] / 1e6).to_string().replace("1000", "1,000"), self.most[1]);
        let message = format!(
            "the picture would be past the limit of {megapixels} megapixels, and {side} pixels a side"
        );
        let hint = "draw fewer panels, or convert the maze to a PNG of one pixel a square";
        Err(Error::limit(message).see(hint, &[Setting::Overlay, Setting::Routes]))
    }
}

/// The figure with the most whole pixels a square that is no wider than `width`, and centred in that.
fn of_width(usual: Figure<'_>, width: f32) -> Result<Figure<'_>> {
    let zoom = width / usual.body_size()[0];
    let (font, columns) = ((usual.scale.font * zoom).round().max(LEAST_FONT), usual.scale.columns);
    let with = |corridor: usize| {
        let scale = Scale { font, columns, ..Scale::of_pixels(usual.scene, corridor) };
        let mut figure = Figure { scale, width: Some(width), ..usual.clone() };
        // Rounding may leave a legend that is wider than its maze a little too wide.
        while figure.scale.font > (0.8 * font).max(LEAST_FONT) && figure.body_size()[0] > width {
            figure.scale.font = (0.95 * figure.scale.font).floor();
        }
        figure
    };
    let most = ((usual.scale.sizes[1] * zoom) as usize + 1).max(2);
    largest(most, |corridor| with(corridor).body_size()[0] <= width).map(with).ok_or_else(|| {
        let least = with(1).body_size()[0].ceil();
        let message =
            format!("{width} pixels are too few for this drawing, which needs about {least}");
        let hint = "make it wider, or draw fewer panels";
        Error::unsupported(message).see(hint, &[Setting::Overlay, Setting::Routes])
    })
}

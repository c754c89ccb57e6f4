//! Which colour is wall and which is floor, and where any other colour lies between them.

use super::hue::{Hue, Paint};
use super::pixels::{PixelRow, Pixels, Rgba};
use crate::message::Result;

pub(crate) type Rgb = [f32; 3];

/// Two colours whose squared distance is under this are one colour with noise.
const LEAST_CONTRAST: f64 = 40.0 * 40.0;
/// A colour can be paint, which is a mark or a drawn route, only if its squared distance from every
/// blend of wall and floor is over this.
pub(super) const LEAST_PAINT_DISTANCE: f32 = 60.0 * 60.0;
/// Transparent pixels are shown on black only if that gives this many times the contrast of white.
const LEAST_GAIN_ON_BLACK: f64 = 2.0;
/// This many pixels are enough to show the main colours, so a larger picture is sampled by rows.
const ENOUGH_PIXELS: f64 = 4e6;
/// The multiplier of Fibonacci hashing: 2³² divided by the golden ratio.
pub(super) const FIBONACCI_HASH: u32 = 0x9E37_79B1;

#[derive(Clone, Copy, Debug)]
pub(super) struct Palette {
    pub floor: Rgb,
    pub wall: Rgb,
    /// The grey that shows through transparent pixels.
    pub backdrop: f32,
}

/// One bin of the histogram of colours: its pixels, the runs that they form, and their channels.
#[derive(Clone, Copy, Default)]
struct Bin {
    pixels: u64,
    runs: u64,
    sum: [u64; 4],
}

impl Bin {
    fn mean(&self) -> Rgba {
        self.sum.map(|sum| ((sum + self.pixels / 2) / self.pixels) as u8)
    }
}

/// The colour that a pixel shows on the grey `backdrop`.
pub(super) fn on_grey(backdrop: f32, [r, g, b, alpha]: Rgba) -> Rgb {
    [r, g, b].map(|channel| backdrop + (f32::from(channel) - backdrop) * (f32::from(alpha) / 255.0))
}

#[inline]
pub(super) fn minus(a: Rgb, b: Rgb) -> Rgb {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline]
pub(super) fn dot(a: Rgb, b: Rgb) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(super) fn distance(a: Rgb, b: Rgb) -> f32 {
    dot(minus(a, b), minus(a, b)).sqrt()
}

pub(super) fn brightness(colour: Rgb) -> f32 {
    /// How bright red, green and blue look.
    const LUMA: Rgb = [0.3, 0.59, 0.11];
    dot(colour, LUMA)
}

fn histogram(pixels: &Pixels) -> Result<Vec<Bin>> {
    // A bin's number is the top 2 bits of alpha, and the top 4 each of red, green and blue.
    let mut bins = vec![Bin::default(); 1 << 14];
    let index = |colour: Rgba| {
        let [r, g, b, alpha] = colour.map(usize::from);
        if alpha == 0 { 0 } else { (alpha >> 6 << 12) | (r >> 4 << 8) | (g >> 4 << 4) | (b >> 4) }
    };
    let mut add = |colour: Rgba, count: usize| {
        let bin = &mut bins[index(colour)];
        bin.pixels += count as u64;
        bin.runs += 1;
        for (sum, channel) in bin.sum.iter_mut().zip(colour) {
            *sum += u64::from(channel) * count as u64;
        }
    };
    // This is equal for two colours exactly when `index` is, and is quicker to compute.
    let coarse = |colour: &Rgba| match colour[3] {
        0 => 0,
        _ => u32::from_le_bytes(*colour) & 0xC0F0_F0F0,
    };
    let (width, mut row_hash) = (pixels.width, 0_u32);
    let share = ENOUGH_PIXELS / (width as f64 * pixels.height as f64);
    pixels.scan(|row| {
        // Rows are picked by a hash, since every nth row could hit the same part of every cell.
        let is_counted = f64::from(row_hash) <= share * f64::from(u32::MAX);
        row_hash = row_hash.wrapping_add(FIBONACCI_HASH);
        match row {
            PixelRow::Colours(_) if !is_counted => {}
            PixelRow::Colours(row) => row
                .chunk_by(|a, b| coarse(a) == coarse(b))
                .for_each(|run| add(run[run.len() / 2], run.len())),
            PixelRow::Bits(bytes, colours) => {
                let padding = bytes[bytes.len() - 1] & !(0xFF << (8 * bytes.len() - width));
                let ones = bytes.iter().map(|byte| byte.count_ones() as usize).sum::<usize>()
                    - padding.count_ones() as usize;
                add(colours[0], width - ones);
                add(colours[1], ones);
            }
        }
        Ok(())
    })?;
    bins.retain(|bin| bin.pixels > 0);
    Ok(bins)
}

impl Palette {
    pub const BLACK_ON_WHITE: Self = Self { floor: [255.0; 3], wall: [0.0; 3], backdrop: 255.0 };

    /// Finds the two main colours, if there are two, and takes the darker as wall.
    ///
    /// Colours are weighed by their runs as well as their area: walls and floor alternate all over
    /// a maze, which a margin or a large mark does not.
    pub fn of(pixels: &Pixels) -> Result<Option<Self>> {
        let bins = histogram(pixels)?;
        // Light walls on a transparent background can be seen only against a dark backdrop.
        let best = match (Self::on_backdrop(&bins, 255.0), Self::on_backdrop(&bins, 0.0)) {
            (Some((on_white, _)), Some(black)) if black.0 > LEAST_GAIN_ON_BLACK * on_white => {
                Some(black)
            }
            (white, black) => white.or(black),
        };
        Ok(best.map(|(_, palette)| palette))
    }

    /// A score for the picture's contrast when it is shown on `backdrop`, and its palette there.
    fn on_backdrop(bins: &[Bin], backdrop: f32) -> Option<(f64, Self)> {
        let colour = |bin: &Bin| on_grey(backdrop, bin.mean());
        let weight = |bin: &Bin| bin.pixels as f64 * bin.runs as f64;
        let commonest = colour(bins.iter().max_by(|a, b| weight(a).total_cmp(&weight(b)))?);
        let distance = |bin: &Bin| {
            let difference = minus(colour(bin), commonest);
            f64::from(dot(difference, difference))
        };
        // The other colour should be far from the commonest, and should occur in many runs.
        let score = |bin: &Bin| (bin.runs as f64).sqrt() * distance(bin);
        let others = bins.iter().filter(|bin| distance(bin) >= LEAST_CONTRAST);
        let other = others.max_by(|a, b| score(a).total_cmp(&score(b)))?;
        let palette = Self { wall: commonest, floor: colour(other), backdrop };
        let is_inverted = brightness(palette.wall) > brightness(palette.floor);
        Some((score(other), if is_inverted { palette.swapped() } else { palette }))
    }

    /// The same palette with wall and floor exchanged.
    pub fn swapped(self) -> Self {
        Self { floor: self.wall, wall: self.floor, ..self }
    }

    /// A pixel's level, from 0 for floor to 255 for wall, and its paint if it is a mark or a route.
    #[inline]
    pub fn level(&self, pixel: Rgba) -> (u8, Option<Paint>) {
        let colour = on_grey(self.backdrop, pixel);
        let (to_wall, offset) = (minus(self.wall, self.floor), minus(colour, self.floor));
        let wall_share = dot(offset, to_wall) / dot(to_wall, to_wall);
        let level = (wall_share * 255.0 + 0.5) as u8;
        // A colour near the line from floor to wall is a shade of those, so green walls are no mark.
        let off_line = minus(offset, to_wall.map(|channel| channel * wall_share));
        if dot(off_line, off_line) <= LEAST_PAINT_DISTANCE {
            return (level, None);
        }
        // JPEG makes the colours of wall and floor uneven, so a pixel of their hue is not paint
        // unless it is green or red.
        let is_main_hue = |hue: Hue| [self.wall, self.floor].map(Hue::of).contains(&Some(hue));
        let hue = Hue::of(colour).filter(|&hue| hue.marks_an_end() || !is_main_hue(hue));
        (level, hue.map(|hue| Paint { hue, colour: colour.map(|channel| channel as u8) }))
    }
}

//! Which colour is wall and which is floor, and where any other colour lies between them.

use super::hue::{Hue, Paint};
use super::pixels::{PixelRow, Pixels, Rgba};
use crate::message::Result;

type Rgb = [f32; 3];

/// Two colours whose squared distance is under this are one colour with noise.
const LEAST_CONTRAST: f64 = 40.0 * 40.0;
/// A colour is paint if its squared distance from every blend of wall and floor is over this.
pub(super) const LEAST_APART: f32 = 60.0 * 60.0;
/// Transparency is taken as black only if the walls are then this many times clearer than on white.
const BLACK_HANDICAP: f64 = 2.0;
/// This many pixels are enough to show the main colours, so a larger picture is sampled by rows.
const ENOUGH_PIXELS: f64 = 4e6;
/// This is 2³² divided by the golden ratio, whose multiples are spread evenly.
pub(super) const SPREAD: u32 = 0x9E37_79B1;

#[derive(Clone, Copy, Debug)]
pub(super) struct Palette {
    pub floor: Rgb,
    pub wall: Rgb,
    /// The grey that shows through transparent pixels.
    pub backdrop: f32,
}

/// Similar colours, taken together.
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

pub(super) fn over(backdrop: f32, [r, g, b, alpha]: Rgba) -> Rgb {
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

pub(super) fn brightness(colour: Rgb) -> f32 {
    /// How bright red, green and blue look.
    const LUMA: Rgb = [0.3, 0.59, 0.11];
    dot(colour, LUMA)
}

fn histogram(pixels: &Pixels) -> Result<Vec<Bin>> {
    let mut bins = vec![Bin::default(); 1 << 14];
    let index = |colour: Rgba| {
        let [r, g, b, alpha] = colour.map(usize::from);
        if alpha == 0 { 0 } else { alpha >> 6 << 12 | r >> 4 << 8 | g & 0xF0 | b >> 4 }
    };
    let mut add = |colour: Rgba, pixels: usize, runs: usize| {
        let bin = &mut bins[index(colour)];
        (bin.pixels, bin.runs) = (bin.pixels + pixels as u64, bin.runs + runs as u64);
        bin.sum = std::array::from_fn(|channel| {
            bin.sum[channel] + u64::from(colour[channel]) * pixels as u64
        });
    };
    // This is equal for two colours exactly when `index` is, and is quicker to compute.
    let coarse = |colour: &Rgba| match colour[3] {
        0 => 0,
        _ => u32::from_le_bytes(*colour) & 0xC0F0_F0F0,
    };
    let (width, mut turn) = (pixels.width, 0_u32);
    let share = ENOUGH_PIXELS / (width as f64 * pixels.height as f64);
    pixels.scan(|row| {
        // The rows are picked with no period, since in a grid every nth row may be alike.
        let is_counted = f64::from(turn) <= share * f64::from(u32::MAX);
        turn = turn.wrapping_add(SPREAD);
        match row {
            PixelRow::Colours(_) if !is_counted => {}
            PixelRow::Colours(row) => row
                .chunk_by(|a, b| coarse(a) == coarse(b))
                .for_each(|run| add(run[run.len() / 2], run.len(), 1)),
            PixelRow::Bits(bytes, two) => {
                let spare = bytes[bytes.len() - 1] & !(0xFF << (8 * bytes.len() - width));
                let ones = bytes.iter().map(|byte| byte.count_ones() as usize).sum::<usize>()
                    - spare.count_ones() as usize;
                add(two[0], width - ones, 1);
                add(two[1], ones, 1);
            }
        }
        Ok(())
    })?;
    bins.retain(|bin| bin.pixels > 0);
    Ok(bins)
}

impl Palette {
    /// Black walls on white.
    pub const PLAIN: Self = Self { floor: [255.0; 3], wall: [0.0; 3], backdrop: 255.0 };

    /// Finds the two main colours, if there are two, and takes the darker as wall.
    ///
    /// Colours are weighed by their runs as well as their area: walls and floor alternate all over
    /// a maze, which a margin or a large mark does not.
    pub fn of(pixels: &Pixels) -> Result<Option<Self>> {
        let bins = histogram(pixels)?;
        let with = |backdrop: f32| {
            let colour = |bin: &Bin| over(backdrop, bin.mean());
            let best = |score: &dyn Fn(&Bin) -> f64| {
                bins.iter().max_by(|a, b| score(a).total_cmp(&score(b)))
            };
            let first = colour(best(&|bin| bin.pixels as f64 * bin.runs as f64)?);
            let distance =
                |bin: &Bin| f64::from(dot(minus(colour(bin), first), minus(colour(bin), first)));
            let score = |bin: &Bin| (bin.runs as f64).sqrt() * distance(bin);
            let second =
                best(&|bin| if distance(bin) < LEAST_CONTRAST { 0.0 } else { score(bin) })?;
            let mut pair = [first, colour(second)];
            pair.sort_by(|a, b| brightness(*a).total_cmp(&brightness(*b)));

            (distance(second) >= LEAST_CONTRAST)
                .then_some((score(second), Self { wall: pair[0], floor: pair[1], backdrop }))
        };
        // Light walls on a transparent background can be seen only against a dark backdrop.
        Ok(match (with(255.0), with(0.0)) {
            (Some(white), Some(black)) if black.0 > BLACK_HANDICAP * white.0 => Some(black.1),
            (white, black) => white.or(black).map(|(_, palette)| palette),
        })
    }

    /// The same palette with wall and floor exchanged.
    pub fn swapped(self) -> Self {
        Self { floor: self.wall, wall: self.floor, ..self }
    }

    /// A pixel's level, from 0 for floor to 255 for wall, and its paint if it is a mark or a route.
    #[inline]
    pub fn level(&self, pixel: Rgba) -> (u8, Option<Paint>) {
        let colour = over(self.backdrop, pixel);
        let (axis, offset) = (minus(self.wall, self.floor), minus(colour, self.floor));
        let along = dot(offset, axis) / dot(axis, axis);
        let level = (along * 255.0 + 0.5) as u8;
        // The walls' own colour, lighter or darker, is no mark, even if it is a hedge's green.
        let aside = minus(offset, axis.map(|channel| channel * along));
        if dot(aside, aside) <= LEAST_APART {
            return (level, None);
        }
        // JPEG makes the colours of wall and floor uneven, so a pixel of their hue is not paint
        // unless it is green or red.
        let is_own = |hue: Hue| [self.wall, self.floor].map(Hue::of).contains(&Some(hue));
        let hue = Hue::of(colour).filter(|&hue| hue.has_role() || !is_own(hue));
        (level, hue.map(|hue| Paint { hue, colour: colour.map(|channel| channel as u8) }))
    }
}

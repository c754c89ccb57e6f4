//! Computing [`Palette::level`] for whole rows of pixels.
//!
//! Many pixels are placed between floor and wall at once. Only those that lie apart from both, and
//! so may be paint, are then looked at one by one.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i32x8, u8x32};

use crate::maze::bits::ones;
use crate::picture::hue::Paint;
use crate::picture::palette::{FIBONACCI_HASH, LEAST_PAINT_DISTANCE, Palette, dot, minus};
use crate::picture::pixels::Rgba;

const LANES: usize = 8;
/// Pixels are taken four vectors at a time, since their levels then fill one vector of bytes.
const GROUP: usize = 4 * LANES;
/// The cache of recent colours is indexed by a hash of this many bits.
const RECENT_BITS: u32 = 14;

pub(super) struct RowClassifier {
    palette: Palette,
    simd: Level,
    /// A cache of recent colours and their results, since a picture has few colours.
    recent: Vec<(Rgba, (u8, Option<Paint>))>,
    /// The level of each pixel in the last row.
    pub levels: Vec<u8>,
    /// The x and the paint of each painted pixel in the last row, from the left.
    pub painted: Vec<(usize, Paint)>,
}

impl RowClassifier {
    pub fn new(palette: Palette, simd: Level) -> Self {
        let recent = vec![([0; 4], palette.level([0; 4])); 1 << RECENT_BITS];
        Self { palette, simd, recent, levels: Vec::new(), painted: Vec::new() }
    }

    pub fn take_row(&mut self, row: &[Rgba]) {
        self.levels.resize(row.len(), 0);
        self.painted.clear();
        let (palette, (groups, rest)) = (self.palette, row.as_chunks::<GROUP>());
        dispatch!(self.simd, simd => for (index, group) in groups.iter().enumerate() {
            let (mut levels, mut apart) = ([i32x8::splat(simd, 0); 4], 0);
            for (part, pixels) in group.as_chunks().0.iter().enumerate() {
                let bits;
                (levels[part], bits) = place(simd, &palette, pixels);
                apart |= bits << (LANES * part);
            }
            let [a, b, c, d] = levels;
            let bytes: u8x32<_> = a.narrow(b).narrow(c.narrow(d)).bitcast();
            bytes.store_slice(&mut self.levels[GROUP * index..][..GROUP]);
            for at in ones(apart) {
                self.take_pixel(GROUP * index + at, group[at]);
            }
        });
        for (x, &pixel) in (row.len() - rest.len()..).zip(rest) {
            self.take_pixel(x, pixel);
        }
    }

    #[inline]
    fn take_pixel(&mut self, x: usize, pixel: Rgba) {
        let hash = u32::from_le_bytes(pixel).wrapping_mul(FIBONACCI_HASH) >> (32 - RECENT_BITS);
        let slot = &mut self.recent[hash as usize];
        if slot.0 != pixel {
            *slot = (pixel, self.palette.level(pixel));
        }
        let (level, paint) = slot.1;
        self.levels[x] = level;
        self.painted.extend(paint.map(|paint| (x, paint)));
    }
}

/// The pixels' levels, and a bit for each that lies apart from every blend of floor and wall.
#[inline(always)]
fn place<S: Simd>(simd: S, palette: &Palette, pixels: &[Rgba; LANES]) -> (i32x8<S>, u64) {
    let Palette { floor, wall, backdrop } = *palette;
    let pixels: i32x8<S> = u8x32::from_slice(simd, pixels.as_flattened()).bitcast();
    let channel = |index: u32| ((pixels >> (8 * index)) & 0xFF).to_float::<f32x8<S>>();
    let opacity = channel(3) / 255.0;
    let offset =
        |index: u32| (channel(index) - backdrop) * opacity + backdrop - floor[index as usize];
    let (axis, r, g, b) = (minus(wall, floor), offset(0), offset(1), offset(2));
    let along = (r * axis[0] + g * axis[1] + b * axis[2]) / dot(axis, axis);
    let (r, g, b) = (r - along * axis[0], g - along * axis[1], b - along * axis[2]);
    let levels: i32x8<S> = (along * 255.0 + 0.5).max(0.0).min(255.0).to_int();
    let apart = (r * r + g * g + b * b).simd_gt(LEAST_PAINT_DISTANCE).to_bitmask();
    (levels, apart)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::rng::Rng;

    #[test]
    fn rows_come_out_as_their_pixels_do_one_by_one() {
        let rng = &mut Rng::new(1, 0);
        let mut colour = || -> Rgba { std::array::from_fn(|_| rng.below(256) as u8) };
        for (simd, width) in crate::generate::samples::levels()
            .into_iter()
            .flat_map(|simd| [5, 32, 2003].map(|it| (simd, it)))
        {
            let [floor, wall] = [colour(), colour()].map(|[r, g, b, _]| [r, g, b].map(f32::from));
            for palette in [Palette::BLACK_ON_WHITE, Palette { floor, wall, backdrop: 0.0 }] {
                let row: Vec<Rgba> = (0..width).map(|_| colour()).collect();
                let mut classifier = RowClassifier::new(palette, simd);
                classifier.take_row(&row);
                let (levels, paints): (Vec<_>, Vec<_>) =
                    row.iter().map(|&pixel| palette.level(pixel)).unzip();
                let painted = paints.into_iter().enumerate().filter_map(|(x, it)| Some((x, it?)));
                assert_eq!((classifier.levels, classifier.painted), (levels, painted.collect()));
            }
        }
    }
}

//! Random numbers. The stream is xoshiro256++. The sampling is done here, so that no upgrade of a
//! dependency can change it.

use rand_xoshiro::rand_core::{Rng as _, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

pub(crate) struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// Stream number `number` of `seed`. The seed is hashed, so that nearby seeds share no streams.
    pub fn new(seed: u64, number: u64) -> Self {
        let hashed = SplitMix64::seed_from_u64(seed).next_u64();
        let mut filler = SplitMix64::seed_from_u64(hashed.wrapping_add(number));
        let state = [(); 4].map(|()| filler.next_u64().to_le_bytes());
        Self(Xoshiro256PlusPlus::from_seed(std::array::from_fn(|byte| state[byte / 8][byte % 8])))
    }

    /// A number from 0 up to `bound`. The bias is under `bound` in 2⁶⁴.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        ((self.0.next_u64() >> 11) as f64) < probability * (1_u64 << 53) as f64
    }

    /// Picks the index of one of the set bits of a four-bit mask, which must not be zero.
    #[inline]
    pub fn among_four(&mut self, mask: usize) -> usize {
        /// Each mask's set bits are repeated to fill 12 places, since 1, 2, 3 and 4 all divide 12.
        static CHOICES: [[u8; 12]; 16] = {
            let mut choices = [[0; 12]; 16];
            let (mut index, mut bit) = (12, 0);
            while index < 16 * 12 {
                if (index / 12) >> bit & 1 == 1 {
                    choices[index / 12][index % 12] = bit;
                    index += 1;
                }
                bit = (bit + 1) % 4;
            }
            choices
        };
        usize::from(CHOICES[mask][self.below(12)])
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Returns a function that is true for exactly `fraction` of its next `total` calls, at random.
    pub fn share(&mut self, fraction: f64, mut total: usize) -> impl FnMut() -> bool {
        let mut wanted = (fraction * total as f64).round() as usize;
        move || {
            let chosen = self.below(total) < wanted;
            total -= 1;
            wanted -= usize::from(chosen);
            chosen
        }
    }
}

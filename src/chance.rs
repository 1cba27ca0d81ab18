//! Seeded randomness that is the same on every platform and in every version.

use rand_core::Rng;
use rand_pcg::Pcg32;

/// A generator. Ranges and shuffles are done here, since `rand` may change how it does them.
#[derive(Clone, Debug)]
pub(crate) struct Chance(Pcg32);

impl Chance {
    /// The generator for a list of numbers. Lists that differ in any way give unrelated streams.
    pub fn new(key: &[u64]) -> Chance {
        let digest = |salt| key.iter().fold(salt, |sum: u64, &word| splitmix(sum ^ splitmix(word)));
        Chance(Pcg32::new(digest(1), digest(2)))
    }

    /// A number below `bound`, each equally likely.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u32;
        loop {
            let scaled = u64::from(self.0.next_u32()) * u64::from(bound);
            if scaled as u32 >= bound || scaled as u32 >= bound.wrapping_neg() % bound {
                return (scaled >> 32) as usize;
            }
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }
}

fn splitmix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}

//! A seeded random number generator whose output is stable across releases.
//!
//! Only the raw generator comes from `rand`, whose ranges and shuffles may change between versions.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A random number generator that yields the same sequence for a seed in every release.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeededRng(Xoshiro256PlusPlus);

impl SeededRng {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Returns a uniform integer in `0..bound`, by Lemire's multiply-and-reject method.
    pub fn next_below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u128::from(self.next_u64()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.partial_shuffle(items, items.len().saturating_sub(1));
    }

    /// Moves a uniform sample of `count` items to the front of `items`, in random order.
    pub fn partial_shuffle<T>(&mut self, items: &mut [T], count: usize) {
        for index in 0..count {
            items.swap(index, index + self.next_below(items.len() - index));
        }
    }
}

/// Returns a proptest configuration that generates the same cases on every run.
#[cfg(test)]
pub fn create_proptest_config() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashMap;

    #[test]
    fn generator_is_xoshiro_seeded_by_splitmix() {
        // Computed independently of `rand`, from the published algorithms.
        let mut rng = SeededRng::new(0);
        assert_eq!(rng.next_u64(), 5_987_356_902_031_041_503);
        assert_eq!(rng.next_u64(), 7_051_070_477_665_621_255);
    }

    #[test]
    fn ranges_and_shuffles_are_pinned() {
        let mut rng = SeededRng::new(7);
        let rolls: Vec<usize> = (0..6).map(|_| rng.next_below(100)).collect();
        let mut items = [0, 1, 2, 3, 4, 5];
        rng.shuffle(&mut items);
        assert_eq!((rolls, items), (vec![5, 17, 71, 42, 96, 46], [4, 2, 5, 3, 0, 1]));
    }

    #[test]
    fn shuffle_is_uniform() {
        let mut rng = SeededRng::new(1);
        let mut permutation_counts = HashMap::new();
        for _ in 0..24_000 {
            let mut items = [0, 1, 2, 3];
            rng.shuffle(&mut items);
            *permutation_counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(permutation_counts.len(), 24);
        assert!(permutation_counts.values().all(|count| (860..1140).contains(count)));
    }
}

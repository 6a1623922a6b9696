//! Sorts, an ordered set and map, and collection of results, which all compile to little code.
//!
//! The standard library instantiates thousands of lines for each comparison closure, and about ten
//! thousand for each kind of `BTreeMap`. Here every sort shares one instantiation, and the set and
//! the map are sorted vectors. A sort in a hot loop should still call the standard library.

mod sorted_map;

use std::cmp::Ordering;
use std::ops::Deref;

pub use sorted_map::SortedMap;

/// Sorts `items` by `compare`. The sort is stable.
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let order = sort_indices(items.len(), &|lhs, rhs| compare(&items[lhs], &items[rhs]));
    apply_permutation(order, &mut |lhs, rhs| items.swap(lhs, rhs));
}

/// Sorts `items` by `compute_key`, which is called once for each. The sort is stable.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], compute_key: impl Fn(&T) -> K) {
    if items.len() < 2 {
        return;
    }
    let mut keys = Vec::with_capacity(items.len());
    for item in &*items {
        keys.push(compute_key(item));
    }
    let order = sort_indices(keys.len(), &|lhs, rhs| keys[lhs].cmp(&keys[rhs]));
    apply_permutation(order, &mut |lhs, rhs| items.swap(lhs, rhs));
}

/// Returns the indices `0..count`, stably sorted by `compare`.
fn sort_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..count).collect();
    indices.sort_by(|&lhs, &rhs| compare(lhs, rhs));
    indices
}

/// Calls `swap` so that the item at `sources[index]` moves to `index`.
fn apply_permutation(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for cycle_start in 0..sources.len() {
        let mut index = cycle_start;
        loop {
            let source = std::mem::replace(&mut sources[index], index);
            if source == cycle_start || source == index {
                break;
            }
            swap(index, source);
            index = source;
        }
    }
}

/// Collects an iterator of results.
pub trait CollectResults<T, E>: Iterator<Item = Result<T, E>> + Sized {
    /// Equivalent to `collect::<Result<Vec<T>, E>>()`, but iterators with the same item type share
    /// the loop.
    fn collect_results(mut self) -> Result<Vec<T>, E> {
        collect_until_error(&mut || self.next())
    }
}

impl<T, E, I: Iterator<Item = Result<T, E>>> CollectResults<T, E> for I {}

fn collect_until_error<T, E>(
    get_next: &mut dyn FnMut() -> Option<Result<T, E>>,
) -> Result<Vec<T>, E> {
    let mut items = Vec::new();
    while let Some(result) = get_next() {
        items.push(result?);
    }
    Ok(items)
}

/// A set that dereferences to its items in ascending order. Collecting one takes O(n log n) time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SortedSet<T>(Vec<T>);

impl<T: Ord> SortedSet<T> {
    /// Up to this length, a new item is inserted at its position at once.
    const MAX_INSERTION_LENGTH: usize = 64;

    pub fn contains(&self, item: &T) -> bool {
        self.0.binary_search(item).is_ok()
    }

    pub fn into_vec(self) -> Vec<T> {
        self.0
    }

    /// Adds `item` to the set, or to `pending` until there are enough items to pay for a merge.
    fn add_or_defer(&mut self, item: T, pending: &mut Vec<T>) {
        match self.0.binary_search(&item) {
            Ok(_) => {}
            Err(index) if self.0.len() < Self::MAX_INSERTION_LENGTH => self.0.insert(index, item),
            Err(_) => {
                pending.push(item);
                if pending.len() > self.0.len() {
                    self.merge(pending);
                }
            }
        }
    }

    /// Moves the items of `pending` into the set.
    fn merge(&mut self, pending: &mut Vec<T>) {
        if !pending.is_empty() {
            self.0.append(pending);
            sort_by(&mut self.0, T::cmp);
            self.0.dedup();
        }
    }
}

impl<T: Ord> FromIterator<T> for SortedSet<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut set = Self(Vec::new());
        let mut pending = Vec::new();
        for item in items {
            set.add_or_defer(item, &mut pending);
        }
        set.merge(&mut pending);
        set
    }
}

impl<T> IntoIterator for SortedSet<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<T> Deref for SortedSet<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::SeededRng;
    use std::collections::{BTreeMap, BTreeSet};

    /// Returns lists of a random key and an index, with few and with many distinct keys.
    fn generate_entry_lists() -> Vec<Vec<(usize, usize)>> {
        let mut rng = SeededRng::new(1);
        let mut lists = Vec::new();
        for length in [0, 1, 2, 3, 10, 64, 65, 200, 3000] {
            for key_count in [1, 5, 100, 10_000] {
                lists.push((0..length).map(|index| (rng.next_below(key_count), index)).collect());
            }
        }
        lists
    }

    #[test]
    fn sorts_match_standard_stable_sort() {
        for entries in generate_entry_lists() {
            let [mut expected, mut by_key, mut by_comparison] = [(); 3].map(|()| entries.clone());
            expected.sort_by_key(|entry| entry.0);
            sort_by_key(&mut by_key, |entry| entry.0);
            sort_by(&mut by_comparison, |lhs, rhs| lhs.0.cmp(&rhs.0));
            assert_eq!(by_key, expected);
            assert_eq!(by_comparison, expected);
        }
    }

    #[test]
    fn collect_results_stops_at_first_error() {
        let mut results = [Ok(1), Ok(2), Err('a'), Err('b')].into_iter();
        assert_eq!(results.clone().take(2).collect_results(), Ok(vec![1, 2]));
        assert_eq!(results.by_ref().collect_results(), Err('a'));
        assert_eq!(results.next(), Some(Err('b')));
    }

    #[test]
    fn set_matches_btree_set() {
        for entries in generate_entry_lists() {
            let expected: BTreeSet<usize> = entries.iter().map(|entry| entry.0).collect();
            let set: SortedSet<usize> = entries.iter().map(|entry| entry.0).collect();
            assert!((0..200).all(|key| set.contains(&key) == expected.contains(&key)));
            assert_eq!(set.into_vec(), Vec::from_iter(expected));
        }
    }

    #[test]
    fn map_matches_btree_map() {
        for entries in generate_entry_lists() {
            let mut expected = BTreeMap::new();
            let mut inserted = SortedMap::default();
            let mut updated = SortedMap::default();
            for &(key, value) in &entries {
                expected.insert(key, value);
                inserted.insert(key, value);
                *updated.get_or_insert_with(key, || 0) = value;
            }
            assert!((0..200).all(|key| inserted.get(&key) == expected.get(&key)));
            assert_eq!(updated, inserted);
            assert_eq!(SortedMap::from(entries), inserted);
            assert_eq!(Vec::from_iter(inserted), Vec::from_iter(expected));
        }
    }
}

//! A process-wide cache of values that depend only on the house rules and a key.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use crate::games::twenty_one::rules::house::HouseRules;

type SharedValues<K, T> = HashMap<(HouseRules, K), Arc<T>>;

/// One shared value for each [`HouseRules`] and key.
pub struct RulesCache<K, T: ?Sized>(LazyLock<Mutex<SharedValues<K, T>>>);

impl<K: Copy + Eq + Hash, T: ?Sized> RulesCache<K, T> {
    pub const fn new() -> Self {
        Self(LazyLock::new(Mutex::default))
    }

    /// Returns the value for `house_rules` and `key`. On a miss, `compute` runs without the lock held.
    pub fn get_or_compute(
        &self,
        house_rules: HouseRules,
        key: K,
        compute: impl FnOnce() -> Arc<T>,
    ) -> Arc<T> {
        let lock_values = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = lock_values().get(&(house_rules, key)) {
            return value.clone();
        }
        let value = compute();
        lock_values().insert((house_rules, key), value.clone());
        value
    }
}

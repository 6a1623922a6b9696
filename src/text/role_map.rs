//! A map from roles to values, stored as an array.

use super::Role;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use std::fmt;

/// An optional value for each [`Role`]. It deserialises from a map whose keys are role names.
#[derive(Clone, Debug, PartialEq)]
pub struct RoleMap<T>([Option<T>; Role::ALL.len()]);

impl<T> RoleMap<T> {
    pub fn get(&self, role: Role) -> Option<&T> {
        self.0[role as usize].as_ref()
    }

    pub fn insert(&mut self, role: Role, value: T) {
        self.0[role as usize] = Some(value);
    }

    pub fn iter(&self) -> impl Iterator<Item = (Role, &T)> {
        Role::ALL.iter().filter_map(|&role| Some((role, self.get(role)?)))
    }
}

impl<T> Default for RoleMap<T> {
    fn default() -> Self {
        Self([const { None }; Role::ALL.len()])
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for RoleMap<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(RoleMapVisitor(Self::default()))
    }
}

struct RoleMapVisitor<T>(RoleMap<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for RoleMapVisitor<T> {
    type Value = RoleMap<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<RoleMap<T>, A::Error> {
        while let Some((role, value)) = entries.next_entry()? {
            self.0.insert(role, value);
        }
        Ok(self.0)
    }
}

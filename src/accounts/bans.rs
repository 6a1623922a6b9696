//! The names that no account may take: `bans.json`.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::identity::NameSkeleton;
use crate::store::{FormatVersion, Store, StoreError, Versioned};

pub(super) const FILE_NAME: &str = "bans.json";

/// The contents of `bans.json`.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BansFile {
    format: FormatVersion<Self>,
    names: Vec<String>,
}

impl Versioned for BansFile {}

/// Keeps `name`, and every name that looks like it, from being taken.
pub fn ban_name(store: &Store, name: &str) -> Result<(), StoreError> {
    let add_name = |file: &mut BansFile| {
        if !file.names.iter().any(|banned| banned == name) {
            file.names.push(name.into());
        }
        Ok(())
    };
    store.lock()?.update_file(Path::new(FILE_NAME), add_name).map(drop)
}

pub(super) fn is_banned(store: &Store, skeleton: &NameSkeleton) -> Result<bool, StoreError> {
    let file: BansFile = store.read(Path::new(FILE_NAME))?;
    Ok(file.names.iter().any(|banned| skeleton.matches_name(banned)))
}

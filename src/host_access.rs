//! The capability to access the host's files and programs.
//!
//! The menus read a named file, write one or start a program only through a [`HostAccess`], which
//! only the command line can create. A hosted visitor's menus have none. `tests/imports.rs` checks
//! that they have no other route.

use std::path::{Path, PathBuf};

use crate::engine::{BotLauncher, Options};
use crate::text::UserError;
use crate::text::format::format_path;
use crate::{process, store};

/// Proof that the player is the local user, and not a hosted visitor.
#[derive(Clone, Copy)]
pub struct HostAccess(());

impl HostAccess {
    pub const fn for_local_user() -> Self {
        Self(())
    }

    /// Reads a `file` named at a prompt. Returns its bytes, and its path formatted for a message.
    pub fn read_named_file(
        self,
        file: &str,
        max_bytes: usize,
    ) -> Result<(Vec<u8>, String), UserError> {
        let path = parse_path(file);
        Ok((store::read_file(&path, max_bytes)?, format_path(&path)))
    }

    /// Writes `value` to a new `file`. Returns its path formatted for a message.
    pub fn write_json(
        self,
        file: &str,
        value: &impl serde::Serialize,
    ) -> Result<String, UserError> {
        let path = parse_path(file);
        store::write_new_file(&path, value)?;
        Ok(format_path(&path))
    }

    /// Creates the launcher for the program that `flags` may name.
    pub fn create_launcher(self, flags: &Options) -> BotLauncher<'_> {
        process::create_launcher(flags)
    }
}

/// Converts prompt input to a path, removing quotes and expanding a leading `~/`.
fn parse_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim_matches(['"', '\'']));
    let expanded_path =
        path.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    expanded_path.unwrap_or_else(|| path.into())
}

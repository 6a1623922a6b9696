//! The data directory: versioned JSON files, replaced atomically under one lock.

mod directory;
mod error;
mod files;
mod format;
mod id;
mod journal;
mod json_limits;
mod lock;
mod lock_guard;

pub use directory::{Store, load_file};
pub use error::{FileDefect, StoreError};
#[cfg(unix)]
pub use files::open_lock_file;
pub use files::{create_private_options, read_file, read_limited, write_new_file};
pub use format::{FormatVersion, Migration, Versioned, parse_versioned};
pub use id::Id;
pub use journal::{ClaimedJournal, Journal, JournalState};
pub use lock::StoreLock;
pub use lock_guard::LockGuard;

/// The size limit of a stored file or record.
pub const MAX_FILE_BYTES: usize = 64 << 20;

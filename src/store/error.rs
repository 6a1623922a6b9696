//! The errors of stored files.

use crate::text::format::{are_paths_hidden, format_path, truncate_text};
use crate::text::{ErrorKind, UserError};
use crate::visitor::log::log_error;
use std::io;
use std::path::{Path, PathBuf};

const MAX_DETAIL_CHARS: usize = 200;

/// A failure to read or write a stored file.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("there is no home directory for the data: set --data-dir or PARLOUR_DATA_DIR")]
    NoHomeDirectory,
    #[error("cannot read {}: {}", format_path(path), format_io_error(error))]
    Read { path: PathBuf, error: io::Error },
    #[error("cannot write {}: {}", format_path(path), format_io_error(error))]
    Write { path: PathBuf, error: io::Error },
    #[error("{} is damaged: {}", format_path(path), defect.describe())]
    Damaged { path: PathBuf, defect: FileDefect, has_backup: bool },
    #[error(
        "{} has format {format}, from a newer Parlour, and is left untouched: install a newer version to use it",
        format_path(path)
    )]
    UnsupportedFormat { path: PathBuf, format: u64 },
    #[error("{} is left untouched: {error}", format_path(path))]
    UnsupportedRules { path: PathBuf, error: UserError },
}

impl ErrorKind for StoreError {}

/// What is wrong with the contents of a damaged file.
#[derive(Debug, thiserror::Error)]
pub enum FileDefect {
    #[error("it is missing")]
    Missing,
    #[error("it is empty")]
    Empty,
    #[error("there is no format 0")]
    FormatZero,
    #[error("its name is not its id")]
    NameMismatch,
    #[error(transparent)]
    TooLarge(io::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("entry {line_number}: {error}")]
    JournalEntry { line_number: usize, error: serde_json::Error },
    /// The JSON is valid, but its reader rejects a value in it.
    #[error(transparent)]
    Content(#[from] UserError),
}

impl FileDefect {
    /// Formats the defect for the user. A hosted visitor gets no quotation from the file, since it may
    /// belong to another player.
    fn describe(&self) -> String {
        if !are_paths_hidden() {
            return truncate_text(&self.to_string(), MAX_DETAIL_CHARS);
        }
        match self {
            Self::Missing
            | Self::Empty
            | Self::FormatZero
            | Self::NameMismatch
            | Self::TooLarge(_) => self.to_string(),
            Self::Json(error) if !error.is_data() => {
                format!("it is not valid JSON (line {}, column {})", error.line(), error.column())
            }
            Self::Json(_) => "a field is missing, unknown or of the wrong type".into(),
            Self::JournalEntry { line_number, .. } => format!("entry {line_number} is invalid"),
            Self::Content(_) => "it contains an invalid value".into(),
        }
    }
}

impl StoreError {
    /// Writes the error to the server's log, with the path that a visitor's message omits. The
    /// constructors call this, so an error is logged even if its caller recovers from it.
    #[must_use]
    pub fn log(self) -> Self {
        if let Self::Read { path, .. }
        | Self::Write { path, .. }
        | Self::Damaged { path, .. }
        | Self::UnsupportedFormat { path, .. }
        | Self::UnsupportedRules { path, .. } = &self
        {
            log_error(format_args!("storage error in {}: {self}", path.display()));
        }
        self
    }

    /// Returns a function that converts an I/O error from reading `path`.
    pub fn map_read_error(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::Read { path: path.into(), error }.log()
    }

    /// Returns a function that converts an I/O error from writing `path`.
    pub fn map_write_error(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::Write { path: path.into(), error }.log()
    }

    pub fn from_defect(path: &Path, defect: impl Into<FileDefect>) -> Self {
        Self::Damaged { path: path.into(), defect: defect.into(), has_backup: false }.log()
    }

    /// Returns whether a write exceeded one of Parlour's size limits, as opposed to the system's.
    pub fn is_too_large(&self) -> bool {
        matches!(self, Self::Write { error, .. } if error.kind() == io::ErrorKind::FileTooLarge && error.raw_os_error().is_none())
    }

    /// Formats the error with recovery instructions, for callers that cannot offer the repair menu.
    pub fn format_with_advice(&self) -> String {
        match self {
            Self::Damaged { .. } if are_paths_hidden() => {
                format!("{self}. Ask the host to repair it")
            }
            Self::Damaged { has_backup: true, .. } => format!(
                "{self}. It has not been changed. Repair it, or log in from the menus, which offer its last good copy"
            ),
            Self::Damaged { .. } => {
                format!("{self}. It has not been changed: repair it, or move it away")
            }
            _ => self.to_string(),
        }
    }
}

/// Formats `error` without the operating system's error number.
fn format_io_error(error: &io::Error) -> String {
    let message = error.to_string();
    match message.split_once(" (os error") {
        Some((description, _)) => description.to_lowercase(),
        None => message,
    }
}

//! The failures of the command line, by exit status.

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};

use crate::text::format::format_path;
use crate::text::{ErrorKind, UserError};

/// A failure of the command line. The variant determines the exit status.
pub enum CliError {
    /// Bad input or data: exit status 1.
    InvalidData(UserError),
    /// Wrong usage: exit status 2.
    Usage(UserError),
    Io(io::Error),
}

/// An `error` in the contents of the file at `path`.
#[derive(Debug, thiserror::Error)]
#[error("{}: {error}", format_path(.path))]
struct FileContentError {
    path: PathBuf,
    error: Box<dyn Error + Send + Sync>,
}

impl ErrorKind for FileContentError {}

impl CliError {
    pub fn from_usage(error: impl Into<UserError>) -> Self {
        Self::Usage(error.into())
    }

    pub fn from_file_error(path: &Path, error: impl Error + Send + Sync + 'static) -> Self {
        Self::InvalidData(FileContentError { path: path.into(), error: Box::new(error) }.into())
    }
}

impl From<io::Error> for CliError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<UserError> for CliError {
    fn from(error: UserError) -> Self {
        Self::InvalidData(error)
    }
}

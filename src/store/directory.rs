//! Locates the data directory, and reads from it.

use super::files::read_open_file;
use super::{FileDefect, MAX_FILE_BYTES, StoreError, Versioned, parse_versioned};
use crate::collections::sort_by;
use crate::text::decode_json;
use etcetera::BaseStrategy;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// An hour of live Tetris takes about half of this.
const MAX_HOSTED_GAME_BYTES: usize = 2 << 20;

/// The data directory. Reading creates nothing: the first [`Store::lock`] creates it.
#[derive(Clone, Debug)]
pub struct Store {
    root: Option<PathBuf>,
    /// Set on a server: the number of sign-ups that it accepts in ten minutes.
    max_sign_up_count: Option<u32>,
}

impl Store {
    /// Uses `data_directory`, or else the platform's default.
    pub fn new(data_directory: Option<PathBuf>) -> Self {
        let get_default_directory = || {
            Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("parlour"))
        };
        Self { root: data_directory.or_else(get_default_directory), max_sign_up_count: None }
    }

    /// Marks the store as shared by hosted visitors, which enables quotas and rate limits.
    pub fn into_hosted(self, max_sign_up_count: u32) -> Self {
        Self { max_sign_up_count: Some(max_sign_up_count), ..self }
    }

    pub const fn is_hosted(&self) -> bool {
        self.max_sign_up_count.is_some()
    }

    pub const fn max_sign_up_count(&self) -> Option<u32> {
        self.max_sign_up_count
    }

    /// Returns the size limit of one game's record or journal.
    pub(super) const fn max_game_bytes(&self) -> usize {
        if self.is_hosted() { MAX_HOSTED_GAME_BYTES } else { MAX_FILE_BYTES }
    }

    pub fn resolve_path(&self, name: impl AsRef<Path>) -> Result<PathBuf, StoreError> {
        Ok(self.root()?.join(name))
    }

    pub fn root(&self) -> Result<&Path, StoreError> {
        self.root.as_deref().ok_or(StoreError::NoHomeDirectory)
    }

    /// Reads the file `name`. A file that does not exist yields the default value.
    pub fn read<T: Versioned + Default>(&self, name: &Path) -> Result<T, StoreError> {
        let path = self.resolve_path(name)?;
        let result = load_file::<T>(&path);
        if let Ok(Some(value)) = result {
            return Ok(value);
        }
        let has_backup = || matches!(load_file::<T>(&get_backup_path(&path)), Ok(Some(_)));
        match result {
            Err(StoreError::Damaged { path, defect, .. }) => {
                Err(StoreError::Damaged { has_backup: has_backup(), path, defect })
            }
            Err(error) => Err(error),
            // Reading again handles a file that another process has just created.
            Ok(_) if has_backup() => load_file(&path)?.ok_or_else(|| {
                StoreError::Damaged {
                    path: path.clone(),
                    defect: FileDefect::Missing,
                    has_backup: true,
                }
                .log()
            }),
            Ok(_) => Ok(T::default()),
        }
    }

    /// Reads a file that has no backup. Returns `None` if it does not exist.
    pub fn read_without_backup<T: Versioned>(&self, name: &Path) -> Result<Option<T>, StoreError> {
        load_file(&self.resolve_path(name)?)
    }

    /// Lists the entries of `directory`, sorted by name.
    pub fn list_directory(&self, directory: &Path) -> Vec<PathBuf> {
        let entries = self.resolve_path(directory).ok().and_then(|path| fs::read_dir(path).ok());
        let mut paths: Vec<_> =
            entries.into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        sort_by(&mut paths, Ord::cmp);
        paths
    }

    /// Lists the files in `directory` that have `extension`, sorted by name.
    pub fn list_files(&self, directory: &Path, extension: &str) -> Vec<PathBuf> {
        let mut paths = self.list_directory(directory);
        paths.retain(|path| path.extension() == Some(extension.as_ref()));
        paths
    }
}

/// Reads a versioned JSON file. Returns `None` if it does not exist.
pub fn load_file<T: Versioned>(path: &Path) -> Result<Option<T>, StoreError> {
    match File::open(path).and_then(|file| read_open_file(&file, MAX_FILE_BYTES)) {
        Ok(bytes) => parse_versioned(&decode_json(&bytes), path).map(Some),
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            Ok(None)
        }
        Err(error) => Err(StoreError::map_read_error(path)(error)),
    }
}

pub(super) fn get_backup_path(path: &Path) -> PathBuf {
    path.with_added_extension("bak")
}

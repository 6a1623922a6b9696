//! Size-limited reading, and the creation of files that only their owner can read.

use super::StoreError;
use crate::platform;
use serde::Serialize;
use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::Path;

/// Reads `source` to its end. Returns an error if it exceeds `max_bytes`.
pub fn read_limited(source: impl Read, max_bytes: usize) -> io::Result<Vec<u8>> {
    read_with_capacity(source, max_bytes, 0)
}

fn read_with_capacity(
    source: impl Read,
    max_bytes: usize,
    expected_length: usize,
) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected_length + 1);
    source.take(max_bytes as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > max_bytes {
        return Err(create_size_error(max_bytes));
    }
    Ok(bytes)
}

/// Like [`read_limited`], but rejects a file by its metadata before reading it.
pub fn read_file(path: &Path, max_bytes: usize) -> Result<Vec<u8>, StoreError> {
    File::open(path)
        .and_then(|file| read_open_file(&file, max_bytes))
        .map_err(StoreError::map_read_error(path))
}

pub(super) fn read_open_file(file: &File, max_bytes: usize) -> io::Result<Vec<u8>> {
    match file.metadata()?.len() {
        length if length > max_bytes as u64 => Err(create_size_error(max_bytes)),
        length => read_with_capacity(file, max_bytes, length as usize),
    }
}

pub(super) fn create_size_error(max_bytes: usize) -> io::Error {
    let message = format!("it is larger than the limit of {} MiB", max_bytes >> 20);
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}

/// Writes `value` as JSON to a user-supplied `path`. Never overwrites an existing file.
pub fn write_new_file(path: &Path, value: &impl Serialize) -> Result<(), StoreError> {
    let try_io = || {
        let mut file = create_private_options().create_new(true).open(path).map_err(|error| {
            match error.kind() {
                io::ErrorKind::AlreadyExists => {
                    io::Error::other("it already exists, so choose another name")
                }
                _ => error,
            }
        })?;
        file.write_all(&super::format::serialize_line(value))
            .inspect_err(|_| drop(fs::remove_file(path)))
    };
    try_io().map_err(StoreError::map_write_error(path))
}

pub fn create_private_options() -> OpenOptions {
    let mut options = OpenOptions::new();
    platform::set_private_file_mode(options.write(true));
    options
}

/// Creates `path` and its missing ancestors. Each belongs to the owner of its parent.
pub fn create_private_directory(path: &Path) -> io::Result<()> {
    if path.is_dir() {
        return Ok(());
    }
    let parent = get_parent_directory(path);
    if parent != path {
        create_private_directory(parent)?;
    }
    let mut builder = DirBuilder::new();
    platform::set_private_directory_mode(&mut builder);
    match builder.create(path) {
        Ok(()) => platform::inherit_owner(path, parent),
        Err(_) if path.is_dir() => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            Err(io::Error::other("a component of the path is a file, not a directory"))
        }
        Err(error) => Err(error),
    }
}

pub(super) fn get_parent_directory(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Opens the file at `path` for locking. A missing one is created, and belongs to the owner of its
/// directory.
pub fn open_lock_file(path: &Path) -> io::Result<File> {
    let open_existing = || create_private_options().open(path);
    open_existing().or_else(|_| {
        let directory = get_parent_directory(path);
        create_private_directory(directory)?;
        match create_private_options().create_new(true).open(path) {
            Ok(file) => platform::inherit_owner(path, directory).map(|()| file),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => open_existing(),
            Err(error) => Err(error),
        }
    })
}

//! Format versions. Each kind of file has its own version, and migrations from older ones.

use super::json_limits::{check_json_size, check_untyped_json_size};
use super::{FileDefect, StoreError};
use crate::engine::Record;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use std::borrow::Cow;
use std::marker::PhantomData;
use std::path::Path;

/// The step from one format version to the next.
pub enum Migration {
    /// The next version only adds optional fields or values, so old files parse as they are.
    Additive,
    Convert(fn(&mut Value)),
}

/// A kind of stored file. Reading migrates it in memory only. The file is replaced atomically at
/// its next change.
pub trait Versioned: DeserializeOwned {
    /// From format 1 to 2, from 2 to 3, and so on. A released migration never changes.
    const MIGRATIONS: &[Migration] = &[];
    const LATEST_FORMAT: u64 = Self::MIGRATIONS.len() as u64 + 1;
}

impl Versioned for Record {
    /// Format 2 only adds values to `help`, and format 3 adds the optional `timing`.
    const MIGRATIONS: &[Migration] = &[Migration::Additive, Migration::Additive];
}

/// The `format` field of a `T`, which is always serialised as the latest version.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatVersion<T>(PhantomData<fn() -> T>);

impl<T> Default for FormatVersion<T> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<T: Versioned> Serialize for FormatVersion<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::LATEST_FORMAT.serialize(serializer)
    }
}

impl<'de, T> Deserialize<'de> for FormatVersion<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::deserialize(deserializer).map(|_| Self::default())
    }
}

/// Parses and migrates versioned `json`. `path` is used only in errors.
pub fn parse_versioned<T: Versioned>(json: &str, path: &Path) -> Result<T, StoreError> {
    let result = match apply_migrations(json, select_migrations::<T>(json, path)?, path)? {
        Cow::Borrowed(json) => serde_json::from_str(json),
        Cow::Owned(migrated) => serde_json::from_str(&migrated).map_err(strip_position),
    };
    result.map_err(|error| StoreError::from_defect(path, error))
}

/// Removes the line and column from `error`, which refer to migrated text and not to the file.
fn strip_position(error: serde_json::Error) -> serde_json::Error {
    let position = format!(" at line {} column {}", error.line(), error.column());
    serde::de::Error::custom(error.to_string().trim_suffix(&position))
}

/// Returns the migrations from the format of `json` to the latest.
pub(super) fn select_migrations<T: Versioned>(
    json: &str,
    path: &Path,
) -> Result<&'static [Migration], StoreError> {
    /// The `format` field of a file, which is read before the rest.
    #[derive(Deserialize)]
    #[serde(expecting = "an object with a format")]
    struct VersionHeader {
        format: u64,
    }
    if json.trim().is_empty() {
        return Err(StoreError::from_defect(path, FileDefect::Empty));
    }
    let header = serde_json::from_str::<VersionHeader>(json)
        .map_err(|error| StoreError::from_defect(path, error))?;
    match header.format {
        0 => Err(StoreError::from_defect(path, FileDefect::FormatZero)),
        format if format > T::LATEST_FORMAT => {
            Err(StoreError::UnsupportedFormat { path: path.into(), format }.log())
        }
        format => Ok(&T::MIGRATIONS[format as usize - 1..]),
    }
}

/// Returns `json` in the latest format, if it is within the limits of a parser. The result is text,
/// since `serde_json::from_value` would compile a second deserialiser for every stored type.
pub(super) fn apply_migrations<'a>(
    json: &'a str,
    migrations: &[Migration],
    path: &Path,
) -> Result<Cow<'a, str>, StoreError> {
    let to_size_error = |error| StoreError::from_defect(path, FileDefect::TooLarge(error));
    if migrations.iter().all(|migration| matches!(migration, Migration::Additive)) {
        check_json_size(json.as_bytes()).map_err(to_size_error)?;
        return Ok(json.into());
    }
    check_untyped_json_size(json.as_bytes()).map_err(to_size_error)?;
    // The caller's parser rejects the same text, and reports the position.
    let Ok(mut value) = serde_json::from_str::<Value>(json) else { return Ok(json.into()) };
    for migration in migrations {
        if let Migration::Convert(convert) = migration {
            convert(&mut value);
        }
    }
    Ok(value.to_string().into())
}

/// Serialises `value` as one line of JSON.
pub fn serialize_line(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = serde_json::to_vec(value).expect("stored values serialise to JSON");
    bytes.push(b'\n');
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Store;
    use serde_json::json;

    /// A hypothetical format 3 of `accounts.json`.
    #[derive(Default, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct FutureAccountsFile {
        format: FormatVersion<FutureAccountsFile>,
        people: Vec<Value>,
        count: usize,
    }

    impl Versioned for FutureAccountsFile {
        const MIGRATIONS: &[Migration] = &[
            Migration::Convert(|file| *file = json!({"format": 2, "people": file["accounts"]})),
            Migration::Convert(|file| {
                file["count"] = file["people"].as_array().map(Vec::len).into()
            }),
        ];
    }

    #[test]
    fn fixture_is_migrated_in_memory_and_replaced_atomically() {
        let fixture = include_str!("../../tests/fixtures/format-1/data/accounts.json");
        let directory = tempfile::tempdir().unwrap();
        let store = Store::new(Some(directory.path().into()));
        let name = Path::new("accounts.json");
        let read_stored = || std::fs::read_to_string(directory.path().join(name)).unwrap();
        let rewrite = || {
            store.lock()?.update_file(name, |_: &mut FutureAccountsFile| Ok::<_, StoreError>(()))
        };
        std::fs::write(directory.path().join(name), fixture).unwrap();

        let migrated: FutureAccountsFile = store.read(name).unwrap();
        assert_eq!(migrated.people[0]["name"], "Zoë");
        assert_eq!(migrated.count, migrated.people.len());

        let temporary_path = directory.path().join(".writing");
        std::fs::create_dir(&temporary_path).unwrap();
        assert!(rewrite().is_err());
        assert_eq!(read_stored(), fixture);

        std::fs::remove_dir(&temporary_path).unwrap();
        rewrite().unwrap();
        assert!(read_stored().starts_with(r#"{"format":3,"people""#));
        assert_eq!(store.read::<FutureAccountsFile>(name).unwrap().count, migrated.count);
    }

    #[test]
    fn only_missing_migrations_run_and_newer_format_is_rejected() {
        let parse_json = |json| parse_versioned::<FutureAccountsFile>(json, Path::new("file"));
        assert_eq!(parse_json(r#"{"format": 2, "people": [1, 2]}"#).unwrap().count, 2);
        std::assert_matches!(
            parse_json(r#"{"format": 4}"#).err(),
            Some(StoreError::UnsupportedFormat { format: 4, .. })
        );
    }
}

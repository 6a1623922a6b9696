//! Strict JSON deserialisation, in which an unknown field is an error.

use super::error::RecordError;
use crate::text::UserError;
use crate::text::format::quote_value;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// Deserialises `T`, rejecting unknown fields at any depth: they would be ignored in play, and
/// dropped at the next save.
pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    let mut unknown_field = None;
    let value = serde_ignored::deserialize(deserializer, |path| {
        unknown_field.get_or_insert_with(|| path.to_string().replace("?.", ""));
    })?;
    match unknown_field {
        Some(field) => Err(D::Error::custom(format!("unknown field {}", quote_value(&field)))),
        None => Ok(value),
    }
}

/// Deserialises the `setup` of a record.
pub fn deserialize_setup<T: DeserializeOwned>(setup: &Value) -> Result<T, UserError> {
    deserialize(setup).map_err(|error| RecordError::InvalidSetup { error }.into())
}

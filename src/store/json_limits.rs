//! Bounds the memory that parsing a JSON file takes, before anything is allocated.
//!
//! The file size is no such bound: the two bytes of `0,` take 72 in a `serde_json::Value`.

use std::io;

/// The limit on all values. A real record reaches the limit on file size first.
pub const MAX_VALUE_COUNT: usize = 10_000_000;
/// The limit on arrays, objects and fields, each of which may take hundreds of bytes.
const MAX_STRUCTURE_COUNT: usize = 2_000_000;

/// Returns an error if `json` has more values than a typed parser may allocate.
pub fn check_json_size(json: &[u8]) -> io::Result<()> {
    check_counts(json, MAX_VALUE_COUNT)
}

/// Like [`check_json_size`], for JSON that is parsed to a `serde_json::Value`.
pub fn check_untyped_json_size(json: &[u8]) -> io::Result<()> {
    check_counts(json, MAX_STRUCTURE_COUNT)
}

pub fn create_count_error(max_count: usize, noun: &str) -> io::Error {
    let message = format!("it has more than the limit of {} million {noun}", max_count / 1_000_000);
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}

fn check_counts(json: &[u8], max_value_count: usize) -> io::Result<()> {
    if json.len() <= MAX_STRUCTURE_COUNT {
        return Ok(());
    }
    let mut value_count = 0;
    let mut structure_count = 0;
    let mut is_in_string = false;
    let mut bytes = json.iter();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => is_in_string = !is_in_string,
            b'\\' if is_in_string => drop(bytes.next()),
            b',' if !is_in_string => value_count += 1,
            b'[' | b'{' | b':' if !is_in_string => structure_count += 1,
            _ => {}
        }
    }
    if value_count > max_value_count {
        Err(create_count_error(max_value_count, "values"))
    } else if structure_count > MAX_STRUCTURE_COUNT {
        Err(create_count_error(MAX_STRUCTURE_COUNT, "arrays, objects and fields"))
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn punctuation_counts_only_outside_strings() {
        let brackets = "[".repeat(MAX_STRUCTURE_COUNT + 1);
        assert!(check_json_size(format!(r#""\"{brackets}""#).as_bytes()).is_ok());
        assert!(check_json_size(format!(r#""\\"{brackets}"#).as_bytes()).is_err());
    }
}

//! Every level has a pinned record whose final state must be the same in every release.

use super::parse_view;
use super::player::iter_cases;
use crate::engine::Record;
use crate::games::CATALOGUE;
use serde_json::{Value, json};

fn load_format_1_records() -> Vec<Value> {
    let directory = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1/records");
    let files =
        std::fs::read_dir(directory).unwrap().map(|file| std::fs::read(file.unwrap().path()));
    files.map(|bytes| serde_json::from_slice(&bytes.unwrap()).unwrap()).collect()
}

#[test]
fn every_level_has_pinned_record_with_unchanged_result() {
    let mut records = load_format_1_records();
    for entry in CATALOGUE {
        for pinned in entry.contract.pinned_records {
            let pinned: Value = serde_json::from_str(pinned).unwrap();
            let record: Record = serde_json::from_value(pinned["record"].clone()).unwrap();
            let game = entry.restore_session(&record).unwrap();
            assert_eq!(json!(game.status()), pinned["status"], "{record:?}");
            // A later release may add fields to a view.
            for (field, value) in pinned["view"].as_object().unwrap() {
                assert_eq!(&parse_view(&game)[field], value, "{field} of {record:?}");
            }
            records.push(json!(record));
        }
        for level in entry.info.levels {
            let matches_level = |record: &Value| {
                record["game"] == entry.info.name && record["setup"]["level"] == level.name
            };
            assert!(records.iter().any(matches_level), "{} {}", entry.info.name, level.name);
        }
    }
}

#[test]
fn unknown_setup_field_is_named_in_error() {
    for case in iter_cases() {
        let mut record = case.start_game(1).history().to_record();
        record.setup["jokers"] = 2.into();
        let message = case.entry.restore_session(&record).err().unwrap().to_string();
        assert!(message.contains("jokers"), "{case}: {message}");
    }
}

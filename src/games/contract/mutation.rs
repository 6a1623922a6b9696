//! A mutated record is either rejected or restores to a valid game.

use super::player::{format_snapshot, generate_random_line, iter_cases};
use super::{PLAIN, capture_narration, round_trip_json};
use crate::engine::{GameInfo, Record, Status};
use crate::random::SeededRng;
use crate::text::Capabilities;
use serde_json::{Value, json};

fn mutate_record(record: &mut Record, info: &GameInfo, rng: &mut SeededRng) {
    let index = rng.next_below(record.moves.len() + 1);
    match rng.next_below(8) {
        0 => record.moves.insert(index, generate_random_line(info, rng)),
        1 => record.moves.truncate(index),
        2 => drop(record.moves.drain(rng.next_below(index + 1)..index)),
        3 => rng.shuffle(&mut record.moves[index..]),
        4 => record.seed = rng.next_u64(),
        _ => mutate_value(&mut record.setup, info, rng),
    }
}

fn mutate_value(value: &mut Value, info: &GameInfo, rng: &mut SeededRng) {
    let should_recurse = rng.next_below(10) > 0;
    match value {
        Value::Object(fields) if should_recurse && !fields.is_empty() => {
            let key = fields.keys().nth(rng.next_below(fields.len())).unwrap().clone();
            match rng.next_below(5) {
                0 => drop(fields.remove(&key)),
                _ => mutate_value(&mut fields[&key], info, rng),
            }
        }
        Value::Array(items) if should_recurse && !items.is_empty() => {
            let index = rng.next_below(items.len());
            mutate_value(&mut items[index], info, rng);
        }
        Value::Number(_) if should_recurse => {
            *value =
                [0, 1, 2, 5, 27, 100, 101, 1 << 32, 1 << 63, u64::MAX][rng.next_below(10)].into();
        }
        Value::String(text) if should_recurse => {
            *text = match rng.next_below(4) {
                0 => text.chars().rev().collect(),
                1 => text.replace('.', "*") + ["", "\n", "\x1b[2J"][rng.next_below(3)],
                _ => info.levels[rng.next_below(info.levels.len())].name.into(),
            };
        }
        _ => *value = json!([null, true, -1, 0.5, "", "given", [], {}])[rng.next_below(8)].take(),
    }
}

#[test]
fn mutated_record_never_panics() {
    let mut rng = SeededRng::new(10);
    let mut restored_count = 0;
    let mut rejected_count = 0;
    for case in iter_cases() {
        let mut original = case.play_to_end(10, |_| {}).history().to_record();
        original.moves.truncate(12);
        for _ in 0..60 {
            let mut record = original.clone();
            for _ in 0..=rng.next_below(3) {
                mutate_record(&mut record, case.entry.info, &mut rng);
            }
            let Ok(mut game) = case.entry.restore_session(&record) else {
                rejected_count += 1;
                continue;
            };
            restored_count += 1;
            let restored = case.restore_game(&round_trip_json(&game.history().to_record()));
            assert_eq!(format_snapshot(&restored), format_snapshot(&game), "{record:?}");
            let outputs = [
                game.position().render_position(Capabilities::PIPE).to_string(),
                capture_narration(&game, PLAIN),
                game.position().summarize_result().headline,
            ];
            assert!(!outputs.concat().contains('\x1b'), "{record:?}");
            assert!(game.evaluate_moves().is_ok(), "{record:?}");
            if game.status() == Status::Playing {
                case.play_random_move(&mut game, &mut rng);
            }
            assert_eq!(game.history().move_count() > 0, game.undo().is_ok(), "{record:?}");
        }
    }
    assert!(
        restored_count > 300 && rejected_count > 300,
        "{restored_count} restored, {rejected_count} rejected"
    );
}

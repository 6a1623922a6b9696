//! Invariants of every game and level in the catalogue, tested by seeded random play.

mod hidden_state;
mod mutation;
mod pinned;
mod player;
mod puzzles;
mod timelines;

use super::{CATALOGUE, find_game};
use crate::engine::{Options, Output, Record, Session, Status};
use crate::random::SeededRng;
use crate::text::{Capabilities, Role, Text};
use player::{ContractCase, format_snapshot, generate_random_line, iter_cases};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::HashMap;
use unicode_width::UnicodeWidthStr;

const PLAIN: Capabilities = Capabilities::PIPE.into_plain();

fn round_trip_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn parse_view(game: &Session) -> Value {
    serde_json::from_str(game.position().serialize_view().get()).unwrap()
}

fn capture_narration(game: &Session, capabilities: Capabilities) -> String {
    let mut output = Output::new();
    game.history().narrate_events(capabilities, &mut output);
    output.to_transcript()
}

#[test]
fn rejected_line_leaves_game_unchanged() {
    for case in iter_cases() {
        let mut game = case.start_game(1);
        let mut rng = SeededRng::new(1);
        let mut rejected_count = 0;
        for _ in 0..200 {
            let line = generate_random_line(game.info(), &mut rng);
            let before = (format_snapshot(&game), game.history().to_record());
            game.take_change();
            if let Err(error) = game.play_line(&line, false) {
                assert_eq!(
                    (format_snapshot(&game), game.history().to_record()),
                    before,
                    "{case}: {line}"
                );
                assert_eq!(game.take_change(), None, "{case}: {line}");
                assert!(!error.to_string().contains(char::is_control), "{case}: {error:?}");
                rejected_count += usize::from(game.status() == Status::Playing);
            }
            if game.status() != Status::Playing && game.undo().is_err() {
                game = case.start_game(rng.next_u64());
            }
        }
        assert!(rejected_count > 10, "{case}");
    }
}

#[test]
fn record_replays_to_identical_game() {
    for case in iter_cases() {
        case.play_to_end(2, |game| {
            let replayed = case.restore_game(&round_trip_json(&game.history().to_record()));
            assert_eq!(format_snapshot(&replayed), format_snapshot(game), "{case}");
            // Equal records imply that each move round-trips through its notation.
            assert_eq!(replayed.history().to_record(), game.history().to_record(), "{case}");
            assert_eq!(
                replayed.position().summarize_result(),
                game.position().summarize_result(),
                "{case}"
            );
            assert_eq!(
                replayed.position().leaderboard_category(),
                game.position().leaderboard_category(),
                "{case}"
            );
        });
    }
}

#[test]
fn undo_reverts_each_step_to_start() {
    let mut max_move_count = 0;
    let mut loss_count = 0;
    for case in iter_cases() {
        let mut game = case.play_to_end(3, |_| {});
        max_move_count = max_move_count.max(game.history().move_count());
        loss_count += usize::from(game.status() == Status::Lost);
        let record = game.history().to_record();
        let mut replayed = (case.entry.restore_initial_session)(&record).unwrap();
        let mut steps = vec![(0, format_snapshot(&case.start_game(3)))];
        for line in &record.moves {
            replayed.replay_entry(line).unwrap();
            if replayed.history().is_step_complete() {
                steps.push((replayed.history().move_count(), format_snapshot(&replayed)));
            }
        }
        for (move_count, expected) in steps.into_iter().rev().skip(1) {
            game.undo().unwrap();
            assert_eq!(format_snapshot(&game), expected, "{case}");
            assert_eq!(game.history().to_record().moves, record.moves[..move_count], "{case}");
        }
        assert!(game.undo().is_err(), "{case}");
    }
    assert!(max_move_count > 128 && loss_count > 3, "{max_move_count} moves, {loss_count} losses");
}

#[test]
fn undo_works_past_oldest_checkpoint() {
    let mut game = ContractCase::from_spec("mines", "level=beginner").start_game(1);
    let mut rng = SeededRng::new(1);
    let mut views = Vec::new();
    for _ in 0..17_000 {
        views.push(game.position().serialize_view());
        game.play_line(&format!("flag {} {}", rng.next_below(9), rng.next_below(9)), false)
            .unwrap();
    }
    for expected in views.iter().rev() {
        game.undo().unwrap();
        assert_eq!(game.position().serialize_view().get(), expected.get());
    }
}

#[test]
fn undo_reverts_entire_tetris_piece() {
    for case in iter_cases().filter(|case| case.entry.info.name == "tetris") {
        let mut game = case.start_game(1);
        game.play_line("left 4 drop", false).unwrap();
        let before = format_snapshot(&game);
        for lines in [&["cw", "wait 5", "wait 5", "right 2", "drop"][..], &["ccw drop left"]] {
            for line in lines {
                game.play_line(line, false).unwrap();
            }
            game.undo().unwrap();
            assert_eq!(format_snapshot(&game), before, "{case}");
        }
    }
}

#[test]
fn saved_changes_reproduce_game_after_any_undo() {
    for case in iter_cases() {
        let mut game = case.start_game(4);
        let mut rng = SeededRng::new(4);
        let mut saved_record: Record = game.history().to_record();
        let mut snapshots_by_moves = HashMap::new();
        for _ in 0..150 {
            let snapshot = format_snapshot(&game);
            assert_eq!(
                snapshots_by_moves
                    .entry(game.history().to_record().moves)
                    .or_insert(snapshot.clone()),
                &snapshot,
                "{case}"
            );
            if game.status() == Status::Playing && rng.next_below(8) > 0 {
                case.play_random_move(&mut game, &mut rng);
            } else {
                assert_eq!(game.history().move_count() > 0, game.undo().is_ok(), "{case}");
            }
            // Real-time play saves only periodically.
            if rng.next_below(3) > 0 {
                if let Some(change) = game.take_change() {
                    saved_record.apply_change(round_trip_json(&change));
                }
                assert_eq!(saved_record, game.history().to_record(), "{case}");
                let resumed = case.restore_game(&saved_record);
                assert_eq!(format_snapshot(&resumed), format_snapshot(&game), "{case}");
            }
        }
    }
}

#[test]
fn finished_game_is_reviewable() {
    let mut mistake_counts = HashMap::new();
    for case in iter_cases() {
        let mut game = case.play_to_end(5, |_| {});
        let verdicts = game.evaluate_moves().unwrap();
        assert!(verdicts.is_sorted_by(|lhs, rhs| lhs.0 < rhs.0), "{case}");
        for (move_number, verdict) in &verdicts {
            assert!((1..=game.history().move_count()).contains(move_number), "{case}");
            assert!(verdict.cost.is_finite() && verdict.cost >= 0.0, "{case}: {verdict:?}");
            assert!(verdict.comment.ends_with('.'), "{case}: {verdict:?}");
            *mistake_counts.entry(game.info().name).or_insert(0) += usize::from(verdict.cost > 0.0);
        }
        assert_eq!(game.compute_hint(PLAIN).is_ok(), case.is_endless(), "{case}");
    }
    assert!(
        CATALOGUE.iter().all(|entry| mistake_counts[entry.info.name] > 0),
        "{mistake_counts:?}"
    );
}

#[test]
fn flags_and_seed_reproduce_game() {
    for case in iter_cases() {
        let mut game = case.start_game(6);
        let has_initial_events = game.history().has_events();
        for _ in 0..6 {
            if let Ok(hint) = game.compute_hint(PLAIN) {
                game.play_line(&hint.line, false).unwrap();
            }
        }
        let Some(flags) = game.position().to_flags() else {
            assert!(case.options.get_text("board").is_some(), "{case}");
            continue;
        };
        let mut options = Options::default();
        // Simulates a terminal.
        options.runtime.supports_real_time = true;
        for (name, value) in &flags {
            options.set_text(name, value);
        }
        let mut reproduced = ContractCase { options, ..case }.start_game(game.seed());
        // The flags may include the first move.
        let initial_move_count =
            usize::from(reproduced.history().has_events() && !has_initial_events);
        for line in &game.history().to_record().moves[initial_move_count..] {
            reproduced.replay_entry(line).unwrap();
        }
        assert_eq!(parse_view(&reproduced), parse_view(&game), "{flags:?}");
        assert_eq!(
            reproduced.position().leaderboard_category(),
            game.position().leaderboard_category(),
            "{flags:?}"
        );
    }
}

#[test]
fn plain_style_narrates_every_move_without_box_drawing() {
    let is_box_drawing = |symbol| matches!(symbol, '\u{2500}'..='\u{259f}');
    for case in iter_cases() {
        case.play_to_end(7, |game| {
            let mut texts = vec![game.position().render_position(PLAIN).to_string()];
            if game.history().move_count() > 0 {
                texts.push(capture_narration(game, PLAIN));
            }
            for text in texts {
                assert!(text.ends_with('\n') && !text.contains(is_box_drawing), "{case}: {text:?}");
                assert!(text.contains(char::is_alphabetic), "{case}: {text:?}");
            }
        });
    }
}

#[test]
fn rendering_fits_80_columns() {
    let capability_sets = [
        Capabilities::PIPE,
        Capabilities { has_colour: true, is_animated: true, ..Capabilities::PIPE },
    ];
    for case in iter_cases() {
        let assert_fits = |rendering: &Text| {
            // The console wraps sentences, so they are exempt.
            let mut lines = rendering.as_str().lines().filter(|line| !line.ends_with('.'));
            assert!(lines.all(|line| line.width() <= 80), "{case}:\n{rendering}");
        };
        let mut game = case.play_to_end(8, |game| {
            for capabilities in capability_sets {
                assert_fits(&game.position().render_position(capabilities));
            }
            assert_fits(&Text::from_line(Role::Plain, game.position().build_prompt().label));
        });
        if game.undo().is_ok()
            && let Some(highlights) = &game.compute_hint(Capabilities::PIPE).unwrap().highlights
        {
            assert_fits(highlights);
        }
    }
}

#[test]
fn daily_challenges_start_and_aliases_resolve() {
    for entry in CATALOGUE {
        let game = entry
            .start_session(&Options::from_pairs(entry.info.daily_options), 20_270_101)
            .unwrap();
        assert_eq!(game.position().summarize_result().unranked_reason, None);
        for name in entry.info.aliases.iter().chain([&entry.info.name]) {
            assert_eq!(find_game(&name.to_uppercase()).unwrap().info.name, entry.info.name);
        }
    }
}

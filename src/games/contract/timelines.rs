//! Seeking and reviewing, for every game and level.

use super::player::iter_cases;
use super::{PLAIN, capture_narration};
use crate::engine::Output;
use crate::random::SeededRng;
use crate::text::Capabilities;
use unicode_width::UnicodeWidthStr;

#[test]
fn seek_in_either_direction_matches_sequential_replay() {
    for case in iter_cases() {
        let game = case.play_to_end(11, |_| {});
        let record = game.history().to_record();
        let mut replayed = (case.entry.restore_initial_session)(&record).unwrap();
        let mut expected_outputs = vec![(replayed.position().render_position(PLAIN), None)];
        for line in &record.moves {
            replayed.replay_entry(line).unwrap();
            expected_outputs.push((
                replayed.position().render_position(PLAIN),
                Some(capture_narration(&replayed, PLAIN)),
            ));
        }
        let mut timeline = replayed.history().build_timeline().unwrap();
        let mut rng = SeededRng::new(11);
        for _ in 0..40 {
            let nearby_index =
                (timeline.ply() + rng.next_below(5)).saturating_sub(2).min(timeline.move_count());
            let move_index =
                [nearby_index, rng.next_below(expected_outputs.len())][rng.next_below(2)];
            timeline.seek(move_index);
            let (rendering, narration) = &expected_outputs[move_index];
            assert!(
                timeline.render_position(0, PLAIN).as_str().starts_with(rendering.as_str()),
                "{case} at {move_index}"
            );
            if let Some(narration) = narration {
                let mut output = Output::new();
                timeline.narrate_step(PLAIN, &mut output);
                assert_eq!(&output.to_transcript(), narration, "{case} at {move_index}");
            }
        }
    }
}

#[test]
fn mistake_view_has_rendering_and_zero_cost_alternative() {
    let mut checked_count = 0;
    for case in iter_cases() {
        let game = case.play_to_end(12, |_| {});
        let timeline = game.history().build_timeline().unwrap();
        let verdicts = game.evaluate_moves().unwrap();
        for (move_number, _) in verdicts.iter().filter(|(_, verdict)| verdict.cost > 0.0).take(2) {
            let mistake_view = timeline.render_mistake(*move_number, Capabilities::PIPE);
            let lines: Vec<&str> = mistake_view.position.as_str().lines().collect();
            assert!(!lines.is_empty() && lines.iter().all(|line| line.width() <= 80), "{case}");

            let start = timeline.find_step_range(move_number - 1).start;
            let mut record = game.history().to_record();
            record.moves.truncate(start);
            let mut restored_game = case.restore_game(&record);
            // A Minesweeper flag may block the suggested move.
            if restored_game.play_line(&mistake_view.better_move, false).is_ok() {
                let verdicts = restored_game.evaluate_moves().unwrap();
                let new_verdicts = verdicts.iter().filter(|(move_number, _)| *move_number > start);
                assert_eq!(
                    new_verdicts.map(|(_, verdict)| verdict.cost).sum::<f64>(),
                    0.0,
                    "{case}: {}",
                    mistake_view.better_move
                );
                checked_count += 1;
            }
        }
    }
    assert!(checked_count > 30, "{checked_count}");
}

#[test]
fn review_stops_when_cancelled() {
    let game = iter_cases().next().unwrap().play_to_end(1, |_| {});
    assert!(game.history().build_timeline().unwrap().evaluate_moves(&|_| false).is_none());
}

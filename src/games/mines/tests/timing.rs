//! Tests of move timestamps, wasted clicks, and their use in a review.

use std::collections::HashSet;

use super::*;
use crate::engine::{GameEntry, Session};
use crate::games::mines::rules::zini::compute_zini;
use crate::games::mines::{coach, scoring};
use crate::text::Capabilities;

const ENTRY: GameEntry = GameEntry::new::<Mines>();

fn start_timed_game(board: &str) -> Session {
    let mut game = ENTRY
        .start_session(&Options::from_pairs(&[("board", &board.replace(' ', "\n"))]), 0)
        .unwrap();
    game.set_clock(Some(0));
    game
}

fn play_at_time(game: &mut Session, time_ms: u64, line: &str) {
    game.play_line(line, false).unwrap();
    game.set_clock(Some(time_ms));
}

#[test]
fn timed_game_changes_reproduce_record() {
    let mut game = start_timed_game("*.*. .... *..*");
    let mut saved_record = game.history().to_record();
    for (time_ms, line) in [(0, "0 1"), (400, "1 1"), (900, "undo"), (2500, "1 2"), (2600, "f 0 0")]
    {
        if line == "undo" {
            game.undo().unwrap()
        } else {
            play_at_time(&mut game, time_ms, line)
        }
        saved_record.apply_change(game.take_change().unwrap());
    }
    assert_eq!(saved_record.timing.as_ref().unwrap().elapsed_ms, [0, 2500, 2600]);
    assert_eq!(
        (ENTRY.restore_session(&saved_record).unwrap().history().to_record(), saved_record.format),
        (game.history().to_record(), 3)
    );
    let mut timeline = game.history().build_timeline().unwrap();
    timeline.seek(1);
    assert_eq!((timeline.next_delay_ms(), timeline.get_clock_ms(700)), (Some(2500), Some(700)));

    saved_record.timing.as_mut().unwrap().elapsed_ms.reverse();
    assert!(ENTRY.restore_session(&saved_record).is_err());
    game.set_clock(None);
    assert_eq!(game.history().to_record().timing, None);
}

#[test]
fn failed_chords_lower_efficiency() {
    let mut game = start_timed_game("*.*.");
    play_at_time(&mut game, 0, "0 1");
    for _ in 0..6 {
        assert!(game.play_line("chord 0 1", false).is_err());
    }
    play_at_time(&mut game, 9000, "0 3");
    assert_eq!(game.history().to_record().timing.unwrap().wasted_click_count, 6);
    let mut won_game = play_on_board("*.*.", &["0 1", "0 3"]);
    won_game.set_wasted_clicks(6);
    assert_eq!(scoring::compute_efficiency(&won_game, 2), 25.0);
    let summary = game.history().build_timeline().unwrap().format_review_summary().unwrap();
    assert!(summary.starts_with("You made 8 clicks, and 6 did nothing."), "{summary}");
}

#[test]
fn review_finds_hesitations_and_proves_played_cell() {
    let options = Options::from_pairs(&[("level", "beginner"), ("first", "4,4")]);
    for seed in 0..10 {
        let mut game = ENTRY.start_session(&options, seed).unwrap();
        game.set_clock(Some(0));
        let mut time_ms = 0;
        while game.is_bot_to_move() {
            let line = game.select_bot_line().unwrap();
            time_ms += if game.history().move_count() == 1 { 4000 } else { 100 };
            play_at_time(&mut game, time_ms, &line);
        }
        let timeline = game.history().build_timeline().unwrap();
        assert_eq!(
            timeline.find_hesitations(),
            [(2, 4000)][..usize::from(timeline.move_count() > 1)]
        );
    }
    let mut rng = SeededRng::new(2);
    for _ in 0..300 {
        let position = generate_small_position(&mut rng);
        let layouts = enumerate_layouts(&position);
        for cell in position.iter_hidden_cells() {
            let reason =
                coach::explain_move(&position, MinesMove::Open(position.grid.cell_at(cell)))
                    .unwrap();
            let mined_count = layouts.iter().filter(|&&mines| mines >> cell & 1 == 1).count();
            let is_determined = mined_count == 0 || mined_count == layouts.len();
            assert_eq!(
                !reason.explanation.contains("did not settle"),
                is_determined,
                "{}",
                reason.explanation
            );
        }
    }
    let mut game = start_timed_game("*.*.");
    play_at_time(&mut game, 0, "0 1");
    play_at_time(&mut game, 800, "0 3");
    assert!(
        game.history()
            .build_timeline()
            .unwrap()
            .render_available_deduction(2, Capabilities::PIPE)
            .is_some()
    );
}

/// Computes by breadth-first search the minimum number of opens, flags and chords that clear
/// `layout`.
fn compute_min_clicks(layout: &MineLayout) -> usize {
    let start = play_on_board(&layout.format_rows().join(" "), &[]);
    let mut visited = HashSet::new();
    let mut games = vec![start];
    for click_count in 1.. {
        let mut next_games = Vec::new();
        for (game, cell) in
            games.iter().flat_map(|game| (0..layout.grid.len()).map(move |cell| (game, cell)))
        {
            let coordinates = layout.grid.cell_at(cell);
            let moves = if layout.is_mine(cell) {
                [MinesMove::Flag(coordinates); 2]
            } else {
                [MinesMove::Open(coordinates), MinesMove::Chord(coordinates)]
            };
            for player_move in moves {
                let mut next_game = game.clone();
                if next_game.apply_move(&player_move).is_ok()
                    && visited.insert((
                        next_game.position.numbers.clone(),
                        next_game.position.flagged.clone(),
                    ))
                {
                    next_games.push(next_game);
                }
            }
        }
        if next_games.iter().any(|game| game.revealed_layout().is_some()) {
            return click_count;
        }
        games = next_games;
    }
    unreachable!("every board can be cleared")
}

#[test]
fn zini_is_between_true_minimum_and_3bv() {
    let mut rng = SeededRng::new(4);
    let mut improved_count = 0;
    for _ in 0..40 {
        let (_, layout) =
            generate_random_position(&Grid::new(3, 4), 1 + rng.next_below(3), 0, &mut rng);
        assert!(
            (compute_min_clicks(&layout)..=layout.compute_3bv()).contains(&compute_zini(&layout))
        );
        improved_count += usize::from(compute_zini(&layout) < layout.compute_3bv());
    }
    assert!(improved_count > 5, "{improved_count}");
}

use super::*;
use crate::engine::Rules;
use crate::games::tetris::rules::event::EndReason;
use crate::games::tetris::rules::fall::compute_gravity_us;
use crate::random::SeededRng;

fn play_and_detect_lock(game: &mut Tetris, line: &str) -> bool {
    Tetris::is_step_complete(&play_line(game, line))
}

#[test]
fn gravity_matches_formulas() {
    for level in 1..=25 {
        let steps = level.min(20) - 1;
        let exact = 1e6 * (0.8 - 0.007 * f64::from(steps)).powi(steps);
        assert_eq!(compute_gravity_us(Mode::Sprint, level as u64), exact.round() as u64);
    }
    let classic = [0, 1, 9, 10, 500].map(|level| compute_gravity_us(Mode::Classic, level) / 1000);
    assert_eq!(classic, [1000, 900, 100, 50, 50]);
}

#[test]
fn piece_falls_at_exact_millisecond() {
    for (mode, lines, interval_ms) in
        [(Mode::Classic, 0, 1000), (Mode::Classic, 15, 700), (Mode::Ultra, 10, 793)]
    {
        let mut game = create_game(mode, 1);
        game.player.score.line_count = lines;
        set_pieces(&mut game.player, "I");
        assert_eq!(game.player.ms_until_change(), interval_ms);
        play_line(&mut game, &format!("wait {} left", interval_ms - 1));
        assert_eq!(get_falling_cells(&game)[0][0], 0);
        play_line(&mut game, "wait 1");
        assert_eq!(get_falling_cells(&game)[0][0], 1);
    }
}

#[test]
fn classic_piece_locks_when_gravity_is_blocked() {
    let mut game = set_up_game(Mode::Classic, &[], "I");
    assert!(!play_and_detect_lock(&mut game, "wait 19000 wait 900 left wait 99"));
    assert!(play_and_detect_lock(&mut game, "wait 1"));
}

#[test]
fn lock_delay_resets_max_fifteen_times() {
    let mut game = set_up_game(Mode::Marathon, &[], "O");
    assert!(!play_and_detect_lock(&mut game, "down 99 wait 499"));
    assert!(
        play_and_detect_lock(&mut game.clone(), "down cw wait 1"),
        "a blocked move must not reset the lock delay"
    );
    for side in ["left", "right"].into_iter().cycle().take(15) {
        assert!(!play_and_detect_lock(&mut game, &format!("{side} wait 499")));
    }
    assert!(play_and_detect_lock(&mut game, "right wait 1"));
}

#[test]
fn new_lowest_row_restores_lock_resets() {
    let mut game = set_up_game(Mode::Marathon, &["######...."], "O");
    let repeat_shifts = |repeat_count| "left wait 400 right wait 400 ".repeat(repeat_count);
    assert!(!play_and_detect_lock(
        &mut game,
        &format!("down 99 {} right 3 down", repeat_shifts(7))
    ));
    assert!(!play_and_detect_lock(&mut game, &repeat_shifts(7)));
    assert!(play_and_detect_lock(&mut game, &repeat_shifts(1)));
}

#[test]
fn rotation_cannot_stall_lock_indefinitely() {
    for letter in ["I", "T", "S", "L"] {
        let mut game = set_up_game(Mode::Marathon, &[], letter);
        assert!(
            play_and_detect_lock(&mut game, &format!("down 99 {}", "cw wait 100 ".repeat(200))),
            "{letter}"
        );
    }
}

#[test]
fn long_wait_equals_many_short_waits() {
    let mut rng = SeededRng::new(2);
    for (mode, lines) in Mode::ALL.into_iter().flat_map(|mode| [(mode, 0), (mode, 35), (mode, 145)])
    {
        let mut long_wait_game =
            Tetris::new(TetrisSetup::new(mode, ClockMode::Timed), rng.next_u64());
        long_wait_game.player.score.line_count =
            if mode == Mode::Sprint { lines % 40 } else { lines };
        let mut short_wait_game = long_wait_game.clone();
        for _ in 0..30 {
            let line = ["left 3", "right 2", "cw", "down 30", "drop"][rng.next_below(5)];
            let mut events = play_line(&mut short_wait_game, line);
            events.extend((0..1000).flat_map(|_| play_line(&mut short_wait_game, "wait 1")));
            assert_eq!(play_line(&mut long_wait_game, &format!("{line} wait 1000")), events);
            assert_eq!(long_wait_game, short_wait_game);
        }
    }
}

#[test]
fn max_wait_runs_to_game_end() {
    for mode in Mode::ALL.into_iter().filter(|mode| mode.has_gravity()) {
        let mut game = create_game(mode, 4);
        play_line(&mut game, &format!("wait {}", u64::MAX));
        assert!(game.status() == Status::Over && game.player.elapsed_ms() < 300_000);
    }
}

#[test]
fn timed_ultra_lasts_two_minutes_regardless_of_pieces() {
    let mut game = Tetris::new(TetrisSetup::new(Mode::Ultra, ClockMode::Timed), 1);
    while game.player.elapsed_ms() < 119_500 {
        let piece_count = game.player.piece_count() + 1;
        play_line(&mut game, "wait 250");
        play_with_coach(&mut game, piece_count);
    }
    assert!(game.player.piece_count() > 200);
    play_line(&mut game, "wait 499");
    assert_eq!(game.status(), Status::Playing);
    play_line(&mut game, "wait 5000");
    assert_eq!(
        (game.player.end_reason, game.player.elapsed_ms()),
        (Some(EndReason::OutOfTime), 120_000)
    );
}

use super::*;
use crate::games::tetris::rules::score::{Clear, Score};
use crate::games::tetris::rules::stack::Spin;

/// Returns the points for each of `clears` in order, starting from `lines` cleared lines.
fn score_clears(mode: Mode, line_count: u64, clears: &[(u32, Spin)]) -> Vec<u64> {
    let mut score = Score { line_count, ..Score::default() };
    let score_clear = |&(lines, spin)| {
        let level = TetrisSetup::new(mode, ClockMode::TurnBased).compute_level(score.line_count);
        score.record_lock(mode, level, lines, spin, false).map_or(0, |clear| clear.points)
    };
    clears.iter().map(score_clear).collect()
}

fn play_and_get_clear(rows: &[&str], piece: &str, line: &str) -> Option<Clear> {
    let events = play_line(&mut set_up_game(Mode::Marathon, rows, piece), line);
    events
        .into_iter()
        .find_map(|event| if let TetrisEvent::Scored(clear) = event { Some(clear) } else { None })
}

#[test]
fn classic_scores_by_level_before_clear() {
    for (lines, expected_points) in [(1, 40), (2, 100), (3, 300), (4, 1200)] {
        assert_eq!(score_clears(Mode::Classic, 4, &[(lines, Spin::None)]), [expected_points]);
        assert_eq!(score_clears(Mode::Classic, 10, &[(lines, Spin::Full)]), [3 * expected_points]);
    }
}

#[test]
fn modern_points_match_table() {
    for (spin, row) in [
        (Spin::None, &[0, 100, 300, 500, 800][..]),
        (Spin::Mini, &[100, 200, 400]),
        (Spin::Full, &[400, 800, 1200, 1600]),
    ] {
        for (lines, &expected_points) in (0..).zip(row) {
            assert_eq!(score_clears(Mode::Marathon, 9, &[(lines, spin)]), [expected_points]);
            assert_eq!(score_clears(Mode::Marathon, 20, &[(lines, spin)]), [3 * expected_points]);
        }
    }
    for (lines, expected_points) in [(1, 900), (2, 1500), (3, 2300), (4, 2800)] {
        let clear = Score::default().record_lock(Mode::Sprint, 1, lines, Spin::None, true);
        assert_eq!(clear.unwrap().points, expected_points);
    }
}

#[test]
fn back_to_back_survives_non_clear_but_not_easy_clear() {
    let tetris = (4, Spin::None);
    let no_clear = (0, Spin::None);
    let spin = (1, Spin::Full);
    let unbroken_chain = [tetris, (0, Spin::Full), no_clear, spin];
    assert_eq!(score_clears(Mode::Ultra, 0, &unbroken_chain), [800, 400, 0, 1200]);
    let broken_chain = [tetris, no_clear, (1, Spin::None), no_clear, tetris];
    assert_eq!(score_clears(Mode::Ultra, 0, &broken_chain), [800, 0, 100, 0, 800]);
}

#[test]
fn combo_grows_until_piece_clears_nothing() {
    let clears = [1, 1, 2, 0, 1].map(|lines| (lines, Spin::None));
    assert_eq!(score_clears(Mode::Marathon, 10, &clears), [200, 300, 800, 0, 200]);
}

#[test]
fn drops_score_only_on_modern_levels() {
    for (mode, expected_points) in [(Mode::Classic, 0), (Mode::Marathon, 4 + 2 * 15)] {
        let mut game = set_up_game(mode, &[], "O");
        play_line(&mut game, "down 4 drop wait 3000");
        assert_eq!(game.player.score.points, expected_points);
    }
}

#[test]
fn spin_detection_uses_corners_and_last_movement() {
    let describe_clear =
        |rows: &[&str], line| play_and_get_clear(rows, "T", line).unwrap().list_labels().join(", ");
    let slot = ["####......", "###...####", "####.#####"];
    assert_eq!(describe_clear(&slot, "cw down 99 cw drop"), "T-spin double");
    assert_eq!(describe_clear(&slot, "cw drop"), "single");
    assert_eq!(describe_clear(&[".#########"], "left 9 down 99 cw drop"), "mini T-spin single");
    let tower = ["##........", "#.........", "#.########", "#..#######", "#.########"];
    assert_eq!(describe_clear(&tower, "down 99 left 9 cw drop"), "T-spin triple");
    // Only one front corner is filled, but the rotation used the last kick.
    let open = ["##........", "#.........", "#.########", "#..#######", "#..#######"];
    assert_eq!(describe_clear(&open, "down 99 left 9 cw drop"), "T-spin double");
}

#[test]
fn emptied_well_is_perfect_clear() {
    let clear = play_and_get_clear(&["###....###"], "I", "drop").unwrap();
    assert_eq!(
        (clear.list_labels().join(", "), clear.points),
        ("single, perfect clear".into(), 900)
    );
}

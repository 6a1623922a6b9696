//! Tests of dig, the starting level and the half turn.

use super::*;
use crate::engine::{Game, Options, Rules, SetupError};
use crate::games::tetris::rules::stack::Spin;

fn parse_setup(pairs: &[(&str, &str)]) -> Result<TetrisSetup, String> {
    TetrisSetup::from_options(&Options::from_pairs(pairs))
        .map_err(|error| SetupError::into_user_error(error).to_string())
}

#[test]
fn dig_has_ten_rows_with_unaligned_holes() {
    let mut hole_counts = [0; 10];
    for seed in 0..200 {
        let board = create_game(Mode::Dig, seed).to_json_view().board;
        assert!(board[..10].iter().all(|row| row == ".........."));
        assert!(board[10..].iter().all(|row| row.matches('G').count() == 9));
        let holes: Vec<usize> = board[10..].iter().map(|row| row.find('.').unwrap()).collect();
        assert!(holes.windows(2).all(|pair| pair[0] != pair[1]), "{holes:?}");
        for hole in holes {
            hole_counts[hole] += 1;
        }
    }
    assert!(hole_counts.iter().all(|count| (150..250).contains(count)), "{hole_counts:?}");
}

#[test]
fn dig_is_won_when_last_garbage_row_clears() {
    let mut game = create_game(Mode::Dig, 2);
    while game.status() == Status::Playing {
        assert!(game.to_json_view().board.concat().contains('G'));
        let piece_count = game.player.piece_count() + 1;
        play_with_coach(&mut game, piece_count);
    }
    assert_eq!(game.status(), Status::Won);
    assert!(!game.to_json_view().board.concat().contains('G'));
    assert_eq!(
        game.summarize_result().headline,
        format!("10 rows dug in {} pieces", game.player.piece_count())
    );
}

#[test]
fn start_level_sets_speed_points_and_category() {
    let setup = parse_setup(&[("level", "marathon"), ("start-level", "5")]).unwrap();
    let mut game = Tetris::new(setup, 1);
    assert_eq!((game.to_json_view().level, game.player.ms_until_change()), (5, 356));
    assert_eq!(game.leaderboard_category().to_string(), "marathon turn-based from level 5");
    game.player.score.line_count = 9;
    game.player.well = Well::from_text_rows(&["#.........", "###....###"]);
    set_pieces(&mut game.player, "I");
    play_line(&mut game, "drop");
    assert_eq!((game.to_json_view().score, game.to_json_view().level), (2 * 19 + 5 * 100, 6));
}

#[test]
fn only_version_2_features_require_version_2() {
    let default_setup = parse_setup(&[("level", "sprint"), ("start-level", "1")]).unwrap();
    assert_eq!(
        serde_json::to_string(&default_setup).unwrap(),
        r#"{"level":"sprint","clock":"turn-based"}"#
    );
    assert_eq!(default_setup.min_rules_version(), 1);
    for option in [("level", "dig"), ("opponent", "none"), ("start-level", "1")] {
        let setup = parse_setup(&[option]).unwrap();
        assert!(Tetris::start(&setup, 2, 0).is_ok() && Tetris::start(&setup, 1, 0).is_err());
    }
}

#[test]
fn incompatible_options_are_rejected() {
    for (option, expected) in [
        (("start-level", "0"), "sprint starts at a level from 1 to 20, not 0"),
        (("opponent", "easy"), "only versus has an opponent"),
    ] {
        assert_eq!(parse_setup(&[("level", "sprint"), option]).unwrap_err(), expected);
    }
}

#[test]
fn half_turn_kicks_max_one_row_up() {
    let mut game = set_up_game(Mode::Marathon, &[], "T");
    play_line(&mut game, "flip");
    assert_eq!(get_falling_cells(&game), [[0, 3], [0, 4], [0, 5], [1, 4]]);
    play_line(&mut game, "flip down 30 flip");
    assert_eq!(get_falling_cells(&game), [[18, 3], [18, 4], [18, 5], [19, 4]]);

    let mut game = set_up_game(Mode::Marathon, &["####.#####"; 4], "I");
    assert_eq!(
        play_line(&mut game, "ccw down 30 flip"),
        [TetrisEvent::Blocked { move_name: "flip" }]
    );
    let mut game = set_up_game(Mode::Marathon, &[], "O");
    assert_eq!(play_line(&mut game, "flip"), [TetrisEvent::Blocked { move_name: "flip" }]);
}

#[test]
fn half_turn_never_makes_t_spin() {
    let slot = ["...#......", "###...####", "####.#####"];
    for (line, spin) in [("cw down 30 cw", Spin::Full), ("cw down 30 ccw flip", Spin::None)] {
        let mut game = set_up_game(Mode::Marathon, &slot, "T");
        play_line(&mut game, line);
        assert_eq!(get_falling_cells(&game), [[18, 3], [18, 4], [18, 5], [19, 4]]);
        assert_eq!(game.player.well.stack().detect_spin(game.player.falling_piece.piece()), spin);
    }
}

#[test]
fn sprint_ends_at_its_line_goal_and_ranks_by_length() {
    for (line_goal, category) in [
        (20, "sprint 20 lines turn-based"),
        (40, "sprint turn-based"),
        (100, "sprint 100 lines turn-based"),
    ] {
        let mut game = Tetris::new(parse_setup(&[("lines", &line_goal.to_string())]).unwrap(), 1);
        assert_eq!(game.leaderboard_category().to_string(), category);
        game.player.score.line_count = line_goal - 2;
        for expected in [Status::Playing, Status::Won] {
            game.player.well = Well::from_text_rows(&["###....###"]);
            set_pieces(&mut game.player, "I");
            play_line(&mut game, "drop");
            assert_eq!(game.status(), expected, "{line_goal}");
        }
    }
}

#[test]
fn line_goal_requires_sprint_and_version_4() {
    for line_goal in ["20", "40"] {
        let message = parse_setup(&[("level", "marathon"), ("lines", line_goal)]).unwrap_err();
        assert_eq!(message, "only sprint has a choice of lines, and this level is marathon");
    }
    let sprint = parse_setup(&[("lines", "20")]).unwrap();
    assert!(Tetris::start(&TetrisSetup { line_goal: Some(0), ..sprint.clone() }, 4, 0).is_err());
    for setup in [sprint, parse_setup(&[("level", "zen")]).unwrap()] {
        assert!(Tetris::start(&setup, 4, 0).is_ok() && Tetris::start(&setup, 3, 0).is_err());
    }
}

#[test]
fn zen_has_no_gravity_and_empties_full_well() {
    let mut game = create_game(Mode::Zen, 1);
    for line in ["left", "down 30"] {
        play_line(&mut game, line);
        let cells = get_falling_cells(&game);
        assert_eq!(Tetris::evaluate_move(&game.observe(), &TetrisMove::Wait(u64::MAX)), None);
        assert_eq!(play_line(&mut game, &format!("wait {}", u64::MAX)), []);
        assert_eq!(get_falling_cells(&game), cells);
    }
    let mut emptied_count = 0;
    for line in ["drop", "hold drop", "left 9 drop"].repeat(100) {
        if play_line(&mut game, line).last() == Some(&TetrisEvent::WellEmptied) {
            assert!(game.player.well.stack().is_empty());
            emptied_count += 1;
        }
    }
    assert!(emptied_count > 5 && game.player.piece_count() == 300, "{emptied_count}");
    assert_eq!(game.status(), Status::Playing);
    assert!(game.summarize_result().unranked_reason.is_some());
}

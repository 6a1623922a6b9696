use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::{Mines, start_game};
use crate::engine::{Game, Options, Rules, SetupError};
use crate::games::mines::rules::files::{parse_board, parse_position};
use crate::games::mines::rules::notation::MinesMove;
use crate::games::mines::subcommands::analyse_position_text;
use crate::text::Capabilities;

fn get_setup_error_text(options: &[(&str, &str)]) -> String {
    match Mines::build_setup(&Options::from_pairs(options)).unwrap_err() {
        SetupError::Missing(question) => question.prompt,
        SetupError::Invalid(message) => message.to_string(),
    }
}

#[test]
fn options_select_level_and_deal_mode() {
    let category_name = |options| start_game(options, 0).leaderboard_category().to_string();
    assert_eq!(category_name(&[]), "easy classic");
    assert_eq!(category_name(&[("level", "medium")]), "medium fair");
    assert_eq!(category_name(&[("level", "expert"), ("deal", "classic")]), "expert classic");
    assert_eq!(category_name(&[("level", "expert"), ("mines", "170")]), "custom fair");
    assert_eq!(category_name(&[("board", "*."), ("deal", "fair")]), "custom given");
}

#[test]
fn missing_and_invalid_options_are_named() {
    assert_eq!(get_setup_error_text(&[("level", "custom")]), "Rows (1 to 100)");
    assert_eq!(get_setup_error_text(&[("rows", "1")]), "Columns (2 to 100)");
    assert_eq!(get_setup_error_text(&[("rows", "4"), ("cols", "5")]), "Mines (1 to 19)");
    assert!(
        get_setup_error_text(&[("rows", "4"), ("cols", "5"), ("mines", "20")])
            .contains("from 1 to 19")
    );
    assert!(get_setup_error_text(&[("level", "expert"), ("rows", "2")]).contains("one free cell"));
    assert!(get_setup_error_text(&[("first", "3,0")]).starts_with("row 3 is off the board"));
    assert!(get_setup_error_text(&[("board", "*."), ("first", "0,0")]).contains("0,0, is a mine"));
    assert!(
        get_setup_error_text(&[("board", "*."), ("level", "hard")])
            .starts_with("the layout is 1 by 2")
    );
}

#[test]
fn corrupt_setup_is_rejected() {
    let valid_setup = json!(start_game(&[("level", "medium"), ("first", "0,0")], 1).setup());
    let can_start = |setup| Mines::start(&serde_json::from_value(setup).unwrap(), 1, 1).is_ok();
    assert!(can_start(valid_setup.clone()));
    for (key, value) in [
        ("rows", json!(u64::MAX)),
        ("cols", json!(0)),
        ("mines", json!(7)),
        ("level", json!("expert")),
        ("first", json!([4, 0])),
        ("dealt_for", json!(null)),
        ("layout", json!(null)),
        ("layout", json!(["****", "**..", "....", "...."])),
        ("layout", json!(["..**", "..**", "..**"])),
    ] {
        let mut setup = valid_setup.clone();
        setup[key] = value;
        assert!(!can_start(setup), "{key}");
    }
}

#[test]
fn files_accept_bom_line_endings_and_spacing() {
    for text in ["\u{feff}*..\r\n..*\r\n", "\n# mine\n * . .\t\n. . *\n\n", "*..\r..*"] {
        assert_eq!(parse_board(text).unwrap().format_rows(), ["*..", "..*"]);
    }
    for text in ["\u{feff}3x2x1\r\n1HH\r\nF?H\r\n", " 3 X 2 × 1\n\n1 h h\n\nf ? ?"] {
        let position = parse_position(text).unwrap();
        assert_eq!(position.numbers, [Some(1), None, None, None, None, None]);
        assert_eq!(position.flagged, [false, false, false, true, false, false]);
    }
}

#[test]
fn invalid_file_error_states_cause() {
    for (text, expected) in [
        ("*..\n..", "line 2 has 2 cells, but the board is 3 wide"),
        ("*.\x1b", r#"line 1 has "\u{1b}""#),
        ("*.\n\n.*", "line 3 follows a blank line"),
        ("..", "at least one mine"),
        (&"*.\n".repeat(101), "at most 100 rows"),
    ] {
        assert!(parse_board(text).unwrap_err().to_string().contains(expected), "{expected}");
    }
    for (text, expected) in [
        ("1H\nHH", "line 1 should be COLSxROWSxMINES"),
        ("2x2x1\n1H", "has 1 row, but its header declares 2"),
        ("2x1x1\n1H\nHH", "line 3 is an extra row"),
        ("2x1x1\n9H", r#"line 2 has "9""#),
        ("2x2x3\n4H\nHH", "the 4 at 0,0 has 3 hidden neighbours"),
        ("3x1x1\n1H0", "the numbers near the 1 at 0,0 leave it too little room"),
        ("2x2x1\n2H\nHH", "need at least 2 mines, but the board has 1"),
        ("3x2x4\n1HH\nHHH", "room for at most 3 mines, but the board has 4"),
        ("2x3x2\nHH\n12\nHH", "no layout satisfies the 1 at 1,0 and the 2 at 1,1"),
    ] {
        let message = analyse_position_text(text, Capabilities::PIPE).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(1000)
    })]

    #[test]
    fn move_notation_round_trips(
        line in "(open|flag|chord|é)? ?\\(?[0-9-]{1,3}[, ]{1,2}[0-9]{1,22}\\)?"
    ) {
        if let Ok(moves) = MinesMove::parse_line(&line) {
            prop_assert_eq!(MinesMove::parse_line(&moves[0].to_string()), Ok(moves));
        }
    }

    #[test]
    fn board_file_round_trips(text in "([*.]{3}[ \r]?\n){1,3}.{0,1}") {
        if let Ok(layout) = parse_board(&text) {
            prop_assert_eq!(parse_board(&layout.format_rows().join("\n")).unwrap().format_rows(), layout.format_rows());
        }
    }

    #[test]
    fn position_is_rejected_iff_unsatisfiable(
        text in "4x3x[1-7](\n(H|H|H|H|F|[0-4]){4}){3}"
    ) {
        let is_satisfiable = !super::enumerate_layouts(&parse_position(&text).unwrap()).is_empty();
        prop_assert_eq!(analyse_position_text(&text, Capabilities::PIPE).is_ok(), is_satisfiable);
    }
}

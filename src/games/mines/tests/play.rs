use serde_json::json;

use super::{Mines, MinesEvent, generate_random_position, play_line, play_on_board, start_game};
use crate::engine::{Coach, Game, RecordedGame, Rules, Status};
use crate::games::mines::rules::grid::Grid;
use crate::games::mines::rules::notation::MinesMove;
use crate::input::Cell;
use crate::random::SeededRng;

const BOARD: &str = "*... .... ...* ..*.";

fn format_board(game: &Mines) -> String {
    game.to_json_view().board.join(" ")
}

#[test]
fn zero_opens_neighbours_and_removes_their_flags() {
    let game = play_on_board(BOARD, &["flag 1 2", "flag 0 0", "0 3"]);
    assert_eq!(format_board(&game), "F100 ?111 ???? ????");
    assert_eq!((game.flag_count, game.hidden_safe_count), (1, 7));
}

#[test]
fn opening_every_safe_cell_wins_and_reports_3bv() {
    let mut game = play_on_board(BOARD, &["0 3", "3 0", "2 2"]);
    let events = play_line(&mut game, "3 3").unwrap();
    assert_eq!(json!(events[1]), json!({"type": "cleared", "moves": 4, "3bv": 4}));
    assert_eq!((game.status(), format_board(&game)), (Status::Won, "*100 1111 012* 01*2".into()));
}

#[test]
fn illegal_move_states_cause_and_leaves_game_unchanged() {
    let mut game = play_on_board(BOARD, &["0 3", "flag 2 2", "flag 2 3"]);
    let before = (game.to_json_view(), game.move_count);
    for (line, expected) in [
        ("0 3", "0,3 is already open: choose a hidden cell"),
        ("flag 1 1", "1,1 is already open: choose a hidden cell"),
        ("2 2", "2,2 has a flag on it: to take that off, type flag 2 2"),
        ("chord 3 3", "3,3 is hidden: chord needs an open number"),
        ("chord 0 1", "the 1 at 0,1 has 0 flags around it: chord needs exactly 1"),
        ("chord 1 2", "the 1 at 1,2 has 2 flags around it: chord needs exactly 1"),
        ("chord 0 3", "the 0 at 0,3 has no neighbour left to open: choose another number"),
        ("0 4", "column 4 is off the board: columns go from 0 to 3"),
    ] {
        assert_eq!(play_line(&mut game, line).unwrap_err().to_string(), expected);
        assert_eq!((game.to_json_view(), game.move_count), before);
    }
}

#[test]
fn chord_relies_on_flags() {
    let correctly_flagged = play_on_board(BOARD, &["0 3", "flag 2 3", "chord 1 2"]);
    assert_eq!(format_board(&correctly_flagged), "?100 ?111 ?12F ????");
    let wrongly_flagged = play_on_board(BOARD, &["0 3", "flag 2 2", "chord 1 2"]);
    assert_eq!(
        (wrongly_flagged.status(), format_board(&wrongly_flagged)),
        (Status::Lost, "*100 ?111 ?1F* ??*?".into())
    );
}

#[test]
fn loss_event_reports_whether_safe_move_existed() {
    let safe_move = |board, first_move, losing_move| match play_line(
        &mut play_on_board(board, &[first_move]),
        losing_move,
    )
    .unwrap()[..]
    {
        [ref exploded @ MinesEvent::Exploded(_)] => serde_json::json!(exploded)["safe"].clone(),
        _ => panic!("{losing_move} is a mine"),
    };
    assert_eq!(safe_move(BOARD, "0 3", "2 3"), serde_json::json!([2, 0]));
    assert_eq!(safe_move("..* ...", "0 0", "0 2"), serde_json::Value::Null);
}

#[test]
fn verdict_cost_is_avoidable_risk() {
    let game = play_on_board(BOARD, &["0 3"]);
    let verdict =
        |line| Mines::evaluate_move(&game.observe(), &MinesMove::parse_line(line).unwrap()[0]);
    assert_eq!((verdict("flag 0 0"), verdict("0 3")), (None, None));
    assert_eq!(verdict("2 1").unwrap().cost, 0.0);
    let avoidable_guess = verdict("1 0").unwrap();
    assert_eq!(avoidable_guess.cost, 0.5);
    assert!(avoidable_guess.comment.contains("No guess was needed, since 2,0 was safe."));
    let forced_guess = Mines::evaluate_move(
        &play_on_board("..* ...", &["0 0"]).observe(),
        &MinesMove::parse_line("1 2").unwrap()[0],
    )
    .unwrap();
    assert_eq!(forced_guess.cost, 0.0);
}

#[test]
fn stored_layout_overrides_seed() {
    let mut game = start_game(&[("level", "beginner")], 1);
    play_line(&mut game, "4 4").unwrap();
    let mut replayed = Mines::start(game.setup(), 1, 999).unwrap().0;
    play_line(&mut replayed, "4 4").unwrap();
    assert_eq!(replayed.to_json_view(), game.to_json_view());
}

#[test]
fn first_move_is_safe_after_undo() {
    let initial_game = start_game(&[("level", "hard"), ("deal", "classic")], 3);
    let mut game = RecordedGame::<Mines>::start(initial_game.setup(), 1, 3).unwrap();
    for cell in 0..36 {
        game.play_moves(&MinesMove::parse_line(&Cell::from_index(cell, 6).to_string()).unwrap())
            .unwrap();
        assert_ne!(game.game().status(), Status::Lost);
        game.undo().unwrap();
    }
}

#[test]
fn game_flags_reproduce_layout() {
    let mut game = start_game(&[("rows", "7"), ("cols", "8"), ("mines", "12")], 5);
    play_line(&mut game, "2 6").unwrap();
    let flags = game.to_flags().unwrap();
    let flags: Vec<(&str, &str)> = flags.iter().map(|(key, value)| (*key, &value[..])).collect();
    assert_eq!(start_game(&flags, 5).setup().layout, game.setup().layout);
    assert_eq!(play_on_board(BOARD, &[]).to_flags(), None);
}

#[test]
fn impossible_fair_deal_emits_event_and_ranks_as_classic() {
    let mut game = start_game(&[("level", "easy"), ("deal", "fair")], 1);
    assert_eq!(game.leaderboard_category().to_string(), "easy fair");
    assert_eq!(
        play_line(&mut game, "1 1").unwrap()[0],
        MinesEvent::NoFairLayout { cell: Cell::new(1, 1) }
    );
    assert_eq!(game.leaderboard_category().to_string(), "easy classic");
}

#[test]
fn hints_win_fair_boards_and_match_bot_moves() {
    for (seed, level) in (0..20).zip(["easy", "medium", "hard", "beginner", "expert"].repeat(4)) {
        let mut game = start_game(&[("level", level), ("deal", "fair")], seed);
        play_line(&mut game, "flag 2 2").unwrap();
        while game.status() == Status::Playing {
            let hint = Mines::compute_hint(&game.observe());
            assert_eq!(
                MinesMove::parse_line(&hint.line).unwrap(),
                Mines::recommend_moves(&game.observe())
            );
            assert_eq!(hint.details["risk"], 0.0);
            play_line(&mut game, &hint.line).unwrap();
        }
        assert_eq!(game.status(), Status::Won);
    }
}

#[test]
fn explosion_reports_total_and_solved_3bv() {
    // The units are the opening on the left, the two 1s between the mines, and the last 1.
    for (safe_lines, solved_3bv) in
        [(&[][..], 0), (&["0 1"], 0), (&["0 0"], 1), (&["0 0", "0 3", "0 6"], 3)]
    {
        let mut game = play_on_board("..*..*.", safe_lines);
        let explosion = json!(play_line(&mut game, "0 2").unwrap().last());
        assert_eq!(
            [&explosion["3bv"], &explosion["3bv_solved"]],
            [4, solved_3bv],
            "{safe_lines:?}"
        );
    }
}

#[test]
fn visible_3bv_exceeds_solved_3bv_by_numbers_bordering_hidden_openings() {
    let mut rng = SeededRng::new(1);
    let grid = Grid::new(9, 9);
    for open_count in 0..=71 {
        let (position, layout) = generate_random_position(&grid, 10, open_count, &mut rng);
        let borders_only_hidden_zeros = |&cell: &usize| {
            let is_zero = |&neighbour: &usize| {
                !layout.is_mine(neighbour) && layout.adjacent_mine_count(neighbour) == 0
            };
            let zeros = Vec::from_iter(grid.iter_neighbours(cell).filter(is_zero));
            !position.is_hidden(cell)
                && !zeros.is_empty()
                && zeros.iter().all(|&zero| position.is_hidden(zero))
        };
        let excess = (0..grid.len()).filter(borders_only_hidden_zeros).count();
        assert_eq!(
            position.count_visible_3bv(),
            layout.measure_solved_3bv(&position.numbers).solved + excess
        );
    }
}

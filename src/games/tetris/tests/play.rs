use super::*;
use crate::engine::{Game, Options, RankedBy, RecordedGame, Rules};
use crate::games::tetris::rules::event::EndReason;
use crate::games::tetris::rules::illegal::TetrisMoveError;
use crate::games::tetris::rules::notation::TetrisMove;
use crate::games::tetris::rules::queue::PieceQueue;

fn generate_pieces(mode: Mode, seed: u64, count: usize) -> String {
    let mut queue = PieceQueue::new(mode, seed);
    (0..count).map(|_| queue.pop_piece().letter()).collect()
}

#[test]
fn piece_sequences_are_pinned() {
    assert_eq!(generate_pieces(Mode::Classic, 1, 21), "JJIJOZLSIILTITIOSSLZO");
    assert_eq!(generate_pieces(Mode::Marathon, 1, 21), "JITOZLSLZTSIJOISTOJZL");
    assert_eq!(generate_pieces(Mode::Sprint, u64::MAX, 21), "TLOZJSILSJITOZLOSZIJT");
}

#[test]
fn bags_hold_each_piece_once_and_classic_is_uniform() {
    for bag in generate_pieces(Mode::Ultra, 5, 700).as_bytes().chunks(7) {
        assert!(b"IOTSZJL".iter().all(|letter| bag.contains(letter)));
    }
    let classic = generate_pieces(Mode::Classic, 5, 49_000);
    for pair in ["II", "IO", "LS", "ZZ"] {
        let pair_count =
            classic.as_bytes().windows(2).filter(|window| *window == pair.as_bytes()).count();
        assert!((870..1130).contains(&pair_count), "{pair}: {pair_count}");
    }
}

#[test]
fn pieces_spawn_flat_side_down_and_descend_one_row() {
    let spawn_cells = |letter| get_falling_cells(&set_up_game(Mode::Classic, &[], letter));
    assert_eq!(spawn_cells("I"), [[0, 3], [0, 4], [0, 5], [0, 6]]);
    assert_eq!(spawn_cells("O"), [[-1, 4], [-1, 5], [0, 4], [0, 5]]);
    assert_eq!(spawn_cells("L"), [[-1, 5], [0, 3], [0, 4], [0, 5]]);
    let full_well = set_up_game(Mode::Classic, &["....#....."; 20], "T");
    assert_eq!(get_falling_cells(&full_well), [[-2, 4], [-1, 3], [-1, 4], [-1, 5]]);
}

#[test]
fn blocked_move_has_no_effect_and_down_never_locks() {
    let mut game = set_up_game(Mode::Marathon, &[], "O");
    assert_eq!(play_line(&mut game, "left 99 down 99"), []);
    let before = game.clone();
    let blocked = ["left", "down", "cw"].map(|move_name| TetrisEvent::Blocked { move_name });
    assert_eq!(play_line(&mut game, "left down cw"), blocked);
    assert_eq!((get_falling_cells(&game), game), ([[18, 0], [18, 1], [19, 0], [19, 1]], before));
}

#[test]
fn rotations_kick_off_walls_and_floor() {
    let mut game = set_up_game(Mode::Classic, &[], "I");
    play_line(&mut game, "down 5 cw left 9 ccw");
    assert_eq!(get_falling_cells(&game), [[5, 0], [5, 1], [5, 2], [5, 3]]);
    play_line(&mut game, "right 3 down 99 cw");
    assert_eq!(get_falling_cells(&game), [[16, 6], [17, 6], [18, 6], [19, 6]]);
}

#[test]
fn rows_above_clear_shift_down_with_their_kinds() {
    let mut game = set_up_game(Mode::Classic, &["#########.", "#.#######.", "#########."], "I");
    play_line(&mut game, "cw right 9 drop");
    assert_eq!(game.player.well.format_rows()[17..], ["..........", ".........I", "O.OOOOOOOI"]);
}

#[test]
fn hold_works_once_per_piece_and_not_in_classic() {
    let mut game = set_up_game(Mode::Sprint, &[], "TSZ");
    play_line(&mut game, "cw left hold");
    assert_eq!(
        (game.player.held_piece, game.player.falling_piece.piece().kind),
        (Some(PieceKind::T), PieceKind::S)
    );
    assert_eq!(game.apply_move(&TetrisMove::Hold), Err(TetrisMoveError::HoldAlreadyUsed));
    play_line(&mut game, "drop hold");
    assert_eq!(
        (game.player.held_piece, get_falling_cells(&game)),
        (Some(PieceKind::Z), [[-1, 4], [0, 3], [0, 4], [0, 5]])
    );
    assert_eq!(
        super::create_game(Mode::Classic, 1).apply_move(&TetrisMove::Hold),
        Err(TetrisMoveError::HoldUnavailable)
    );
}

#[test]
fn game_ends_on_block_out_or_lock_out() {
    for (rows, end_reason) in [(19, EndReason::BlockOut), (20, EndReason::LockOut)] {
        let mut game = set_up_game(Mode::Classic, &vec!["....#....."; rows], "OT");
        play_line(&mut game, "drop");
        assert_eq!((game.player.end_reason, game.status()), (Some(end_reason), Status::Over));
    }
    let mut off_centre = set_up_game(Mode::Classic, &["#........."; 19], "OT");
    play_line(&mut off_centre, "left 9 drop");
    assert_eq!(off_centre.status(), Status::Playing);
}

#[test]
fn each_level_ends_by_its_condition() {
    let play_to_end = |mode| {
        let mut game = create_game(mode, 3);
        play_with_coach(&mut game, 1000);
        game
    };
    let [marathon, sprint, ultra, survival] =
        [Mode::Marathon, Mode::Sprint, Mode::Ultra, Mode::Survival].map(play_to_end);
    assert!(
        marathon.status() == Status::Won && (150..154).contains(&marathon.player.score.line_count)
    );
    assert!(sprint.status() == Status::Won && (40..44).contains(&sprint.player.score.line_count));
    assert_eq!((ultra.status(), ultra.player.piece_count()), (Status::Over, 200));
    assert!(
        survival.status() == Status::Over && (400..=601).contains(&survival.player.piece_count())
    );
    let RankedBy::Score { key, is_timed: false, .. } = sprint.summarize_result().ranked_by else {
        panic!()
    };
    assert_eq!(key[0], -sprint.player.piece_count().cast_signed());
}

#[test]
fn survival_raises_floor_every_thirty_pieces() {
    let mut game = create_game(Mode::Survival, 1);
    for (pieces, rows) in [(29, 0), (30, 1), (59, 1), (60, 2)] {
        play_with_coach(&mut game, pieces);
        let board = game.player.well.format_rows();
        assert!(board[20 - rows..].iter().all(|row| row == "##########"));
        assert!(!board[19 - rows].contains('#'));
        assert_eq!(get_falling_cells(&game)[3][0], 0);
    }
}

#[test]
fn undo_reverts_entire_piece() {
    let mut recorded_game =
        RecordedGame::<Tetris>::start(&create_game(Mode::Marathon, 0).setup, 1, 9).unwrap();
    recorded_game.play_moves(&TetrisMove::parse_line("left 2 drop").unwrap()).unwrap();
    let before = recorded_game.game().clone();
    recorded_game
        .play_moves(&TetrisMove::parse_line("hold cw wait 70 wait 30 right drop").unwrap())
        .unwrap();
    assert_eq!(
        recorded_game.to_record("tetris").moves[2..],
        ["hold", "cw", "wait 100", "right", "drop"]
    );
    recorded_game.undo().unwrap();
    assert_eq!(*recorded_game.game(), before);
}

#[test]
fn clock_mode_follows_screen_and_flags() {
    for (level, supports_real_time, switches, category) in [
        ("sprint", true, &[][..], "sprint live"),
        ("sprint", false, &[], "sprint turn-based"),
        ("sprint", true, &["turn-based"], "sprint turn-based"),
        ("ultra", true, &["timed"], "ultra timed"),
        ("classic", true, &["timed"], "classic turn-based"),
    ] {
        let mut options = Options::from_pairs(&[("level", level)]);
        options.runtime.supports_real_time = supports_real_time;
        for switch in switches {
            options.set_text(switch, Options::ON);
        }
        let game = Tetris::new(Tetris::build_setup(&options).unwrap(), 1);
        assert_eq!(game.leaderboard_category().to_string(), category);
        assert_eq!(game.summarize_result().unranked_reason.is_some(), category.ends_with("timed"));
    }
}

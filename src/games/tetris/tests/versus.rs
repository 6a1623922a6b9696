use std::assert_matches;

use super::*;
use crate::engine::{GameEntry, Options, Presentation, Rules};
use crate::games::tetris::coach::players::{self, compute_opponent_delay_ms};
use crate::games::tetris::rules::attack::compute_attack;
use crate::games::tetris::rules::event::EndReason;
use crate::games::tetris::rules::playfield::Playfield;
use crate::games::tetris::rules::reply::{Forfeit, OpponentMove};
use crate::games::tetris::rules::setup::Opponent;
use crate::games::tetris::rules::stack::Spin;
use crate::random::SeededRng;
use crate::text::Capabilities;

const TETRIS_READY: [&str; 5] =
    ["#.........", "#########.", "#########.", "#########.", "#########."];
const TETRIS_MOVES: &str = "cw right 4 drop";

fn create_versus_game(clock: ClockMode) -> Tetris {
    Tetris::new(
        TetrisSetup { opponent: Some(Opponent::Easy), ..TetrisSetup::new(Mode::Versus, clock) },
        1,
    )
}

fn set_up_tetris(playfield: &mut Playfield) {
    playfield.well = Well::from_text_rows(&TETRIS_READY);
    set_pieces(playfield, "I");
}

fn get_opponent(game: &mut Tetris) -> &mut Playfield {
    game.opponent.as_mut().unwrap()
}

fn play_opponent_line(game: &mut Tetris, line: &'static str) -> Vec<TetrisEvent> {
    let reply =
        players::build_reply_move(get_opponent(game), Ok(TetrisMove::parse_line(line).unwrap()));
    game.apply_move(&reply).unwrap()
}

#[test]
fn attack_matches_table() {
    let table =
        [(Spin::None, &[0, 0, 1, 2, 4][..]), (Spin::Mini, &[0, 0, 1]), (Spin::Full, &[0, 2, 4, 6])];
    for (spin, row) in table {
        for (lines, &rows) in (0..).zip(row) {
            assert_eq!(compute_attack(lines, spin, false, 0, false), rows);
        }
    }
    let combos: Vec<u32> =
        (0..14).map(|combo| compute_attack(1, Spin::None, false, combo, false)).collect();
    assert_eq!(combos, [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]);
    assert_eq!(compute_attack(2, Spin::Full, true, 2, false), 6);
    assert_eq!(compute_attack(4, Spin::None, true, 11, true), 10);
}

#[test]
fn attack_cancels_pending_garbage_first() {
    for (pending_rows, remaining_rows, sent_rows) in [(0, 0, 4), (3, 0, 1), (6, 2, 0)] {
        let mut game = create_versus_game(ClockMode::TurnBased);
        set_up_tetris(&mut game.player);
        game.player.garbage.receive_attack(pending_rows);
        play_line(&mut game, TETRIS_MOVES);
        let view = game.to_json_view().versus.unwrap();
        assert_eq!((view.attack, view.incoming), (4, remaining_rows));
        assert_eq!(view.opponent.unwrap().versus.unwrap().incoming, sent_rows);
        assert_eq!(game.player.well.count_garbage_rows(), 0);
    }
}

#[test]
fn max_eight_rows_rise_and_each_batch_shares_hole() {
    let mut game = create_game(Mode::Versus, 1);
    for rows in [3, 7] {
        game.player.garbage.receive_attack(rows);
    }
    play_line(&mut game, "drop");
    assert_eq!((game.player.well.count_garbage_rows(), game.observe().incoming_rows), (8, 2));
    play_line(&mut game, "drop");
    let board = game.to_json_view().board;
    let (first, second) = board[10..].split_at(3);
    assert!(first[0] != second[0] && board[9].contains('J'), "{board:?}");
    for batch in [first, second] {
        assert!(batch.iter().all(|row| *row == batch[0] && row.matches('G').count() == 9));
    }
}

#[test]
fn opponent_sends_garbage_and_gets_same_pieces() {
    let mut game = create_versus_game(ClockMode::TurnBased);
    for line in ["left 4 drop", "right 4 drop", "hold drop", "drop"] {
        play_line(&mut game, line);
        assert_eq!(compute_opponent_delay_ms(&game), Some(0));
        play_opponent_line(&mut game, line);
        assert_eq!(compute_opponent_delay_ms(&game), None);
    }
    let opponent_view = get_opponent(&mut game).build_view(None);
    let view = game.to_json_view();
    assert_eq!(
        (view.board, view.next, view.score),
        (opponent_view.board, opponent_view.next, opponent_view.score)
    );

    set_up_tetris(get_opponent(&mut game));
    play_line(&mut game, "drop");
    assert_matches!(
        play_opponent_line(&mut game, TETRIS_MOVES)[..],
        [TetrisEvent::OpponentLocked { attack: 4, .. }]
    );
    assert_eq!(game.observe().incoming_rows, 4);
    assert_eq!(game.render_position(Capabilities::PIPE).as_str().matches('█').count(), 4);
}

#[test]
fn first_player_to_top_out_loses() {
    let mut lost_game = create_versus_game(ClockMode::TurnBased);
    play_line(&mut lost_game, &"drop ".repeat(30));
    let mut won_game = create_versus_game(ClockMode::Live);
    while won_game.status() == Status::Playing {
        play_opponent_line(&mut won_game, "drop");
    }
    assert_eq!([lost_game.status(), won_game.status()], [Status::Lost, Status::Won]);
}

#[test]
fn garbage_push_out_ends_game() {
    let mut game = set_up_game(Mode::Versus, &["#........."; 19], "O");
    game.player.garbage.receive_attack(8);
    play_line(&mut game, "drop");
    assert_eq!(game.end_reason(), Some(EndReason::PushOut));
}

#[test]
fn reply_without_single_placement_forfeits() {
    for line in ["left", "drop drop", "hold hold drop", "wait 99000 drop"] {
        let mut game = create_versus_game(ClockMode::Live);
        let events = play_opponent_line(&mut game, line);
        assert_eq!(
            events[0],
            TetrisEvent::OpponentForfeited { cause: Forfeit::IllegalPlacement },
            "{line}"
        );
        assert_eq!(game.status(), Status::Won);
    }
}

#[test]
fn real_time_opponent_moves_at_own_interval() {
    let mut game = create_versus_game(ClockMode::Live);
    play_line(&mut game, "drop drop wait 1000");
    assert_eq!(compute_opponent_delay_ms(&game), Some(1500));
    play_line(&mut game, "wait 1600");
    play_opponent_line(&mut game, "drop");
    assert_eq!(compute_opponent_delay_ms(&game), Some(2500));
}

#[test]
fn replies_are_recorded_and_never_parsed_from_input() {
    let entry = GameEntry::new::<Tetris>();
    let mut session =
        entry.start_session(&Options::from_pairs(&[("opponent", "easy")]), 1).unwrap();
    session.play_line("left 3 drop right 3 drop", false).unwrap();
    let mut record = session.history().to_record();
    let command_names: Vec<&str> =
        record.moves.iter().map(|entry| entry.split(' ').next().unwrap()).collect();
    assert_eq!(command_names, ["left", "drop", "opponent", "right", "drop", "opponent"]);
    for line in [&record.moves[2].to_lowercase(), "opponent forfeits slow", "drop opponent"] {
        assert!(session.play_line(line, false).unwrap_err().to_string().contains("not a move"));
    }
    session.undo().unwrap();
    assert_eq!(session.history().to_record().moves, record.moves[..3]);

    // No coach would place the J upright in the middle, so this shows that the record determines
    // the reply.
    record.moves.truncate(2);
    record.moves.push("opponent J 1 3 2".into());
    let view: serde_json::Value = serde_json::from_str(
        entry.restore_session(&record).unwrap().position().serialize_view().get(),
    )
    .unwrap();
    assert_eq!(view["opponent"]["board"][17], "....JJ....");
    for (reply, expected) in [
        ("J 1 3 9", "cannot rest"),
        ("T 1 3 2", "cannot rest"),
        ("J 4 3 2", "not a valid opponent move"),
    ] {
        record.moves[2] = format!("opponent {reply}");
        assert!(
            entry.restore_session(&record).err().unwrap().to_string().contains(expected),
            "{reply}"
        );
    }
}

#[test]
fn parsed_reply_round_trips_and_never_panics() {
    let mut rng = SeededRng::new(1);
    let mut game = create_versus_game(ClockMode::Live);
    let mut placed_count = 0;
    for _ in 0..30_000 {
        let hold = ["", "hold "][rng.next_below(2)];
        let kind = PieceKind::ALL[rng.next_below(7)];
        let [rotation, x, y] =
            [6, 16, 40].map(|bound| rng.next_below(bound) as i32 - bound as i32 / 5);
        let arrival = ["", " turned", " kicked", " flew"][rng.next_below(4)];
        let entry = format!("opponent {hold}{kind} {rotation} {x} {y}{arrival}");
        let Ok(moves) = TetrisMove::parse_recorded(&entry.to_lowercase()) else { continue };
        assert_matches!(moves[..], [TetrisMove::Opponent(OpponentMove::Placement { .. })]);
        assert_eq!(moves[0].to_string(), entry);
        let before = game.clone();
        match game.apply_move(&moves[0]) {
            Ok(_) => placed_count += 1,
            Err(_) => assert_eq!(game, before),
        }
        if game.status() != Status::Playing {
            game = create_versus_game(ClockMode::Live);
        }
    }
    assert!(placed_count > 20, "{placed_count}");
}

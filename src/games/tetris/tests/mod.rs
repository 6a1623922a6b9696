//! Tests of the rules against published values and manually computed positions.

mod finesse;
mod fumen;
mod keys;
mod levels;
mod play;
mod scoring;
mod time;
mod ui;
mod versus;

use super::rules::Tetris;
use super::rules::event::TetrisEvent;
use super::rules::notation::TetrisMove;
use super::rules::piece::PieceKind;
use super::rules::playfield::Playfield;
use super::rules::setup::{ClockMode, Mode, TetrisSetup};
use super::rules::well::Well;
use crate::engine::{Coach, Contract, Rules, Status};
use crate::games::tetris::rules::stack::PieceCells;

pub fn create_game(mode: Mode, seed: u64) -> Tetris {
    Tetris::new(TetrisSetup::new(mode, ClockMode::TurnBased), seed)
}

/// Creates a game with the bottom `rows`, whose first pieces are the letters of `pieces`.
pub fn set_up_game(mode: Mode, rows: &[&str], pieces: &str) -> Tetris {
    let mut game = create_game(mode, 1);
    game.player.well = Well::from_text_rows(rows);
    set_pieces(&mut game.player, pieces);
    game
}

/// Replaces the falling piece with the first of `pieces`, and queues the rest.
pub fn set_pieces(playfield: &mut Playfield, pieces: &str) {
    let kind = |letter| PieceKind::ALL.into_iter().find(|kind| kind.letter() == letter).unwrap();
    let kinds: Vec<PieceKind> = pieces.chars().map(kind).collect();
    playfield.queue.prepend_pieces(&kinds[1..]);
    playfield.spawn_piece(kinds[0], None, &mut Vec::new());
}

pub fn play_line(game: &mut Tetris, line: &str) -> Vec<TetrisEvent> {
    let mut events = Vec::new();
    for player_move in TetrisMove::parse_line(line).unwrap() {
        if game.status() == Status::Playing {
            events.extend(game.apply_move(&player_move).unwrap());
        }
    }
    events
}

/// Lets the coach play until `piece_count` pieces are placed or the game ends.
pub fn play_with_coach(game: &mut Tetris, piece_count: u64) {
    while game.status() == Status::Playing && game.player.piece_count() < piece_count {
        play_line(
            game,
            &super::rules::notation::format_moves(&Tetris::recommend_moves(&game.observe())),
        );
    }
}

fn get_falling_cells(game: &Tetris) -> PieceCells {
    game.player.well.stack().get_display_cells(game.player.falling_piece.piece())
}

pub const CONTRACT: Contract = Contract {
    variants: &[
        "level=classic live=on",
        "level=sprint live=on",
        "level=ultra live=on",
        "level=survival live=on",
        "level=sprint timed=on",
        "level=ultra timed=on",
        "level=dig live=on",
        "level=versus opponent=easy live=on",
        "level=classic start-level=9",
        "lines=20",
        "level=zen live=on",
        "board=v115@HhD8FeC8CeH8AeE8JeAgH",
    ],
    endless_levels: &["zen"],
    hides_secrets: |level, view| {
        view["next"].as_array().unwrap().len() == if level == "classic" { 1 } else { 5 }
    },
    indistinguishable_deals: &[("level=classic", "left"), ("level=marathon", "left")],
    pinned_records: &[
        include_str!("pinned/room.json"),
        include_str!("pinned/versus.json"),
        include_str!("pinned/dig.json"),
        include_str!("pinned/given.json"),
        include_str!("pinned/zen.json"),
        include_str!("pinned/sprint-20.json"),
    ],
};

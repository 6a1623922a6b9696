use super::*;
use crate::games::tetris::rules::piece::Piece;
use crate::games::tetris::ui::controls::KeyCommand;
use crate::games::tetris::ui::finesse::{find_optimal_keys, is_finesse_applicable};
use std::collections::HashMap;

const KEYS: [(KeyCommand, &str); 6] = [
    (KeyCommand::Left, "left"),
    (KeyCommand::Right, "right"),
    (KeyCommand::LeftWall, "left 9"),
    (KeyCommand::RightWall, "right 9"),
    (KeyCommand::Clockwise, "cw"),
    (KeyCommand::Counterclockwise, "ccw"),
];

fn find_landing_position(game: &Tetris) -> Piece {
    game.player.well.stack().hard_drop(game.player.falling_piece.piece())
}

/// Compares against every sequence of up to four keys, played under the real rules.
#[test]
fn finesse_keys_are_minimal_for_every_placement() {
    let placements = [("I", 17), ("O", 9), ("T", 34), ("S", 17), ("Z", 17), ("J", 34), ("L", 34)];
    for (letter, count) in placements {
        let initial_game = set_up_game(Mode::Sprint, &[], letter);
        let mut min_presses = HashMap::new();
        let mut games = vec![initial_game.clone()];
        for press_count in 0..=4 {
            for game in &games {
                min_presses
                    .entry(find_landing_position(game).to_canonical())
                    .or_insert(press_count);
            }
            let press_each_key = |game: &Tetris| {
                KEYS.map(|(_, line)| {
                    let mut game = game.clone();
                    play_line(&mut game, line);
                    game
                })
            };
            games = games.iter().filter(|_| press_count < 4).flat_map(press_each_key).collect();
        }
        assert_eq!(min_presses.len(), count, "{letter}");
        for (placement, press_count) in min_presses {
            let keys = find_optimal_keys(placement);
            let mut game = initial_game.clone();
            for key in &keys {
                play_line(&mut game, KEYS.iter().find(|(action, _)| action == key).unwrap().1);
            }
            assert_eq!(
                (find_landing_position(&game).to_canonical(), keys.len()),
                (placement, press_count)
            );
        }
    }
}

#[test]
fn tuck_is_exempt_from_finesse() {
    for (line, expected) in [("right", true), ("down 20 left 4", false)] {
        let mut game = set_up_game(Mode::Sprint, &["##........", "..........", ".........."], "O");
        play_line(&mut game, line);
        assert_eq!(
            is_finesse_applicable(game.player.well.stack(), find_landing_position(&game)),
            expected,
            "{line}"
        );
    }
}

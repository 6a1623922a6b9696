//! Finesse: the minimum key presses that bring a piece to its column and rotation.

use super::controls::KeyCommand;
use crate::games::tetris::rules::piece::{Piece, RotationDirection};
use crate::games::tetris::rules::stack::{Spin, Stack};

/// Each counts as one press. The half turn is omitted, so that no player needs a key for it.
const FINESSE_KEYS: [KeyCommand; 6] = [
    KeyCommand::Left,
    KeyCommand::Right,
    KeyCommand::LeftWall,
    KeyCommand::RightWall,
    KeyCommand::Clockwise,
    KeyCommand::Counterclockwise,
];

/// Finds a shortest key sequence from the spawn position of an empty well to above `placement`,
/// excluding the drop.
pub fn find_optimal_keys(placement: Piece) -> Vec<KeyCommand> {
    let position_key = |piece: Piece| (piece.to_canonical().rotation, piece.to_canonical().x);
    let mut paths = vec![(Stack::EMPTY.spawn_position(placement.kind), Vec::new())];
    let mut index = 0;
    while let Some((current, keys)) = paths.get(index).cloned() {
        if position_key(current) == position_key(placement) {
            return keys;
        }
        for key in FINESSE_KEYS {
            let successor = apply_key(current, key);
            if !paths.iter().any(|(visited, _)| {
                (visited.rotation, visited.x) == (successor.rotation, successor.x)
            }) {
                paths.push((successor, [&keys[..], &[key]].concat()));
            }
        }
        index += 1;
    }
    unreachable!("a piece in an empty well reaches every column in every rotation")
}

/// Returns whether finesse applies to `placement` in `stack`. It does not apply to a tuck or a
/// spin, which needs more keys.
pub fn is_finesse_applicable(stack: &Stack, placement: Piece) -> bool {
    let is_open = |(x, y): (i8, i8)| stack.columns[x as usize] >> y == 0;
    stack.detect_spin(placement) == Spin::None && placement.cells().into_iter().all(is_open)
}

fn apply_key(piece: Piece, key: KeyCommand) -> Piece {
    let stack = &Stack::EMPTY;
    let shift_to_wall = |right| {
        std::iter::successors(Some(piece), |&piece| stack.try_translate(piece, right, 0)).last()
    };
    let moved_piece = match key {
        KeyCommand::Left => stack.try_translate(piece, -1, 0),
        KeyCommand::Right => stack.try_translate(piece, 1, 0),
        KeyCommand::LeftWall => shift_to_wall(-1),
        KeyCommand::RightWall => shift_to_wall(1),
        KeyCommand::Clockwise => stack.try_rotate(piece, RotationDirection::Clockwise),
        KeyCommand::Counterclockwise => {
            stack.try_rotate(piece, RotationDirection::Counterclockwise)
        }
        _ => None,
    };
    moved_piece.unwrap_or(piece)
}

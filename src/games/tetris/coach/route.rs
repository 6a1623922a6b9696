//! Finds the shortest command sequence that moves a piece to a placement.

use crate::games::tetris::rules::notation::TetrisMove;
use crate::games::tetris::rules::piece::{Piece, RotationDirection};
use crate::games::tetris::rules::stack::Stack;

/// Returns the moves from `start_piece` to `target`, ending with `drop`, or `None` if it is
/// unreachable.
pub fn find_route(stack: &Stack, start_piece: Piece, target: Piece) -> Option<Vec<TetrisMove>> {
    // Most placements need no soft drop, and that search is much faster.
    search_route(stack, start_piece, target, false)
        .or_else(|| search_route(stack, start_piece, target, true))
}

/// Searches breadth-first. A run of steps in one direction is a single command.
fn search_route(
    stack: &Stack,
    start_piece: Piece,
    target: Piece,
    allows_soft_drop: bool,
) -> Option<Vec<TetrisMove>> {
    let outcome = |piece: Piece| (piece.to_canonical(), stack.detect_spin(piece));
    let target_outcome = outcome(target);
    let mut visited = [[[0_u32; 12]; 4]; 3];
    // Each position, with the index of its predecessor and the command that reached it.
    let mut queue = vec![(start_piece, 0, TetrisMove::Drop)];
    let mut index = 0;
    while let Some(&(current, ..)) = queue.get(index) {
        if outcome(stack.hard_drop(current)) == target_outcome {
            let mut moves = vec![TetrisMove::Drop];
            while index > 0 {
                moves.push(queue[index].2);
                index = queue[index].1;
            }
            moves.reverse();
            return Some(moves);
        }
        let mut visit = |successor: Piece, command| {
            let lane = &mut visited[successor.arrival as usize][usize::from(successor.rotation)];
            let heights = &mut lane[(successor.x + 2) as usize];
            if *heights >> successor.y & 1 == 0 {
                *heights |= 1 << successor.y;
                queue.push((successor, index, command));
            }
        };
        for direction in RotationDirection::BOTH {
            if let Some(successor) = stack.try_rotate(current, direction) {
                visit(successor, TetrisMove::Rotate(direction));
            }
        }
        let mut visit_run = |right, up, command: fn(u64) -> TetrisMove| {
            let steps = std::iter::successors(Some(current), |&piece| {
                stack.try_translate(piece, right, up)
            });
            for (count, successor) in (0..).zip(steps).skip(1) {
                visit(successor, command(count));
            }
        };
        visit_run(-1, 0, TetrisMove::Left);
        visit_run(1, 0, TetrisMove::Right);
        if allows_soft_drop {
            visit_run(0, -1, TetrisMove::Down);
        }
        index += 1;
    }
    None
}

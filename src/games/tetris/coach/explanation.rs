//! Describes the benefits and drawbacks of a placement.

use super::format::{compute_column_heights, format_piece_columns};
use super::plan_goal::find_plan_goal;
use super::position::{LockResult, PlacementStep, SearchPosition};
use super::search::{BeamSearch, Plan};
use crate::games::tetris::rules::garbage::MAX_RISING_ROWS;
use crate::games::tetris::rules::notation::TetrisMove;
use crate::games::tetris::rules::observation::Observation;
use crate::games::tetris::rules::piece::Piece;
use crate::games::tetris::rules::setup::Mode;
use crate::games::tetris::rules::stack::{Spin, Stack, column_height};
use crate::text::format::{capitalize, join_list, pluralize};

/// The effect of a placement on the stack.
pub struct PlacementOutcome {
    stack_after: Stack,
    lock_result: LockResult,
    line_count: u32,
    spin: Spin,
    /// The change in the number of holes. It is negative if holes are filled or uncovered.
    hole_delta: i32,
    /// The number of empty cells that the placement covers, regardless of those that it fills or
    /// uncovers.
    covered_count: i32,
    pub is_game_over: bool,
}

impl PlacementOutcome {
    pub fn simulate(position: &SearchPosition, placement: Piece) -> Self {
        let stack_before = &position.stack;
        let mut stack_after = position.stack;
        let cleared_rows = stack_after.lock_piece(placement);
        let mut state = position.to_state();
        let lock_result = state.lock_piece(placement, &position.pending_holes);
        let is_block_out =
            position.preview.first().is_some_and(|&kind| state.is_block_out(Some(kind)));
        Self {
            stack_after,
            lock_result,
            line_count: cleared_rows.count_ones(),
            spin: if position.is_modern { stack_before.detect_spin(placement) } else { Spin::None },
            hole_delta: stack_after.count_holes() as i32 - stack_before.count_holes() as i32,
            covered_count: count_covered_cells(stack_before, placement, cleared_rows) as i32,
            is_game_over: is_block_out || lock_result.is_top_out,
        }
    }

    pub const fn covers_cell(&self) -> bool {
        self.covered_count > 0
    }

    /// Describes the placement's main benefit.
    pub fn describe_benefit(&self) -> String {
        self.describe_clear().unwrap_or_else(|| self.describe_hole_change())
    }

    /// Describes how this placement is worse than `better`.
    pub fn describe_drawback(&self, better: &Self) -> String {
        if self.is_game_over {
            "topped out".into()
        } else if self.hole_delta > better.hole_delta.max(0) {
            format!("buried {}", format_hole_count(self.hole_delta))
        } else if self.hole_delta > better.hole_delta {
            format!("left {} covered", format_hole_count(self.hole_delta - better.hole_delta))
        } else if self.line_count < better.line_count {
            format!("passed up {}", pluralize(better.line_count - self.line_count, "line"))
        } else if self.stack_after.height() > better.stack_after.height() {
            format!("raised the stack to {}", self.describe_height())
        } else if compute_bumpiness(&self.stack_after) > compute_bumpiness(&better.stack_after) {
            "left the surface rough".into()
        } else {
            "left no good place for what came next".into()
        }
    }

    fn describe_clear(&self) -> Option<String> {
        let spin_suffix = match (self.spin, self.line_count) {
            (_, 0) => return None,
            (Spin::Full, _) => " with a T-spin",
            (Spin::Mini, _) => " with a mini T-spin",
            (Spin::None, _) => "",
        };
        Some(format!("clears {}{spin_suffix}", pluralize(self.line_count, "line")))
    }

    /// Describes the garbage exchange in versus, with `incoming_rows` pending.
    fn describe_exchange(&self, incoming_rows: u32) -> Option<String> {
        let attack = self.lock_result.compute_attack();
        let rows = |count: u32| pluralize(count, "row");
        Some(match (attack, incoming_rows) {
            (0, 1..) if self.line_count == 0 => {
                format!("lets {} of garbage rise", rows(incoming_rows.min(MAX_RISING_ROWS)))
            }
            (0, _) => return None,
            (_, 0) => format!("sends {}", rows(attack)),
            _ => format!("attacks with {} against the {incoming_rows} waiting", rows(attack)),
        })
    }

    fn describe_digging(&self, garbage_rows: u32) -> Option<String> {
        let rows = (self.lock_result.cleared_rows & ((1 << garbage_rows) - 1)).count_ones();
        (rows > 0).then(|| format!("digs out {} of garbage", pluralize(rows, "row")))
    }

    fn describe_hole_change(&self) -> String {
        match (self.covered_count, self.covered_count - self.hole_delta) {
            (0, 0) => "makes no hole".into(),
            (0, removed_count) => format!("removes {}", format_hole_count(removed_count)),
            (created_count, 0) => format!("makes {} for now", format_hole_count(created_count)),
            (created_count, removed_count) => {
                format!("removes {}, but makes {created_count}", format_hole_count(removed_count))
            }
        }
    }

    fn describe_height(&self) -> String {
        pluralize(compute_column_heights(&self.stack_after).into_iter().max().unwrap_or(0), "row")
    }
}

/// Returns the explanation of `plan`, and the name of the clear that it prepares if its first piece
/// clears nothing.
pub fn explain_plan(
    observation: &Observation,
    position: &SearchPosition,
    plan: &Plan,
    moves: &[TetrisMove],
) -> (String, Option<String>) {
    let step = plan.first_step().unwrap_or(position.hard_drop_step());
    let outcome = PlacementOutcome::simulate(position, step.placement);
    let action = capitalize(&describe_action(position, step, moves));
    if plan.first_step().is_none() {
        return (format!("{action}. Every placement tops out."), None);
    }
    let mut benefits: Vec<_> = outcome.describe_clear().into_iter().collect();
    if observation.mode == Mode::Versus {
        benefits.extend(outcome.describe_exchange(observation.incoming_rows));
    }
    benefits.extend(outcome.describe_digging(observation.garbage_rows));
    if outcome.stack_after.is_empty() {
        benefits.push("empties the well".into());
    } else if benefits.len() < 2 {
        benefits.push(outcome.describe_hole_change());
        benefits.push(format!("leaves the stack {} high", outcome.describe_height()));
    }
    let goal = find_plan_goal(position, plan, BeamSearch::for_review(observation).objective);
    let (goal_name, follow_up) = goal.map(|goal| (goal.name, goal.sentence)).unzip();
    let follow_up = follow_up.or_else(|| describe_next_placement(position, plan));
    let follow_up = follow_up.map_or_default(|sentence| format!(" {sentence}"));
    let explanation = format!("{action}: it {}.{follow_up}", join_list(benefits, "and"));
    (explanation, goal_name.filter(|_| outcome.line_count == 0))
}

/// Describes `step`, which `moves` play: `hold, then drop the J into columns 3 to 5`.
pub fn describe_action(
    position: &SearchPosition,
    step: PlacementStep,
    moves: &[TetrisMove],
) -> String {
    let prefix = if step.uses_hold { "hold, then " } else { "" };
    format!("{prefix}{}", describe_destination(position, step.placement, moves))
}

pub fn describe_destination(
    position: &SearchPosition,
    placement: Piece,
    moves: &[TetrisMove],
) -> String {
    let (verb, preposition) =
        if position.is_modern && position.stack.detect_spin(placement) != Spin::None {
            ("spin", "into")
        } else if moves.iter().any(|player_move| matches!(player_move, TetrisMove::Down(_))) {
            ("tuck", "under the overhang in")
        } else {
            ("drop", "into")
        };
    format!("{verb} the {} {preposition} {}", placement.kind, format_piece_columns(placement))
}

/// Describes the placement of the plan's second piece.
fn describe_next_placement(position: &SearchPosition, plan: &Plan) -> Option<String> {
    let [first, second] = plan.nodes.first_chunk()?;
    let placement = second.step.placement;
    let next_outcome = PlacementOutcome::simulate(
        &SearchPosition { stack: first.state.stack, ..position.clone() },
        placement,
    );
    Some(format!(
        "The {} can follow in {}, where it {}.",
        placement.kind,
        format_piece_columns(placement),
        next_outcome.describe_benefit()
    ))
}

fn format_hole_count(count: i32) -> String {
    if count == 1 { "a hole".into() } else { format!("{count} holes") }
}

/// Counts the uncovered cells of `stack_before` that are holes after `placement` clears
/// `cleared_rows`.
fn count_covered_cells(stack_before: &Stack, placement: Piece, cleared_rows: u32) -> u32 {
    let mut locked_columns = stack_before.columns;
    for (x, y) in placement.cells() {
        locked_columns[x as usize] |= 1 << y;
    }
    let mask_below_top = |column: u32| ((1u64 << column_height(column)) - 1) as u32;
    let columns = stack_before.columns.into_iter().zip(locked_columns);
    columns
        .map(|(old_column, new_column)| {
            (mask_below_top(new_column & !cleared_rows) & !new_column & !mask_below_top(old_column))
                .count_ones()
        })
        .sum()
}

fn compute_bumpiness(stack: &Stack) -> u32 {
    stack
        .columns
        .windows(2)
        .map(|pair| column_height(pair[0]).abs_diff(column_height(pair[1])))
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::tetris::rules::piece::PieceKind;
    use crate::games::tetris::rules::stack::WELL_WIDTH;
    use crate::random::SeededRng;

    /// Lists the holes of a well, each identified by its row before any clear.
    fn list_holes(rows: &[(i8, [bool; WELL_WIDTH])]) -> Vec<(usize, i8)> {
        let cells = (0..WELL_WIDTH).flat_map(|x| (0..rows.len()).map(move |y| (x, y)));
        let is_hole =
            |&(x, y): &(usize, usize)| !rows[y].1[x] && rows[y..].iter().any(|(_, row)| row[x]);
        cells.filter(is_hole).map(|(x, y)| (x, rows[y].0)).collect()
    }

    #[test]
    fn covered_cells_are_counted_despite_uncovered_holes() {
        let mut rng = SeededRng::new(3);
        let mut masked_case_count = 0;
        for _ in 0..3000 {
            let mut stack_before = Stack::EMPTY;
            for _ in 0..4 {
                stack_before.insert_garbage(1, rng.next_below(WELL_WIDTH));
            }
            let kind = [PieceKind::T, PieceKind::L, PieceKind::S, PieceKind::J][rng.next_below(4)];
            let start = Piece {
                rotation: rng.next_below(4) as u8,
                x: rng.next_below(8) as i8,
                ..stack_before.spawn_position(kind)
            };
            let placement = stack_before.hard_drop(start);
            let rows = |piece: &[(i8, i8)]| {
                let row = |y| {
                    std::array::from_fn(|x| {
                        stack_before.is_filled((x as i8, y)) || piece.contains(&(x as i8, y))
                    })
                };
                Vec::from_iter(
                    (0..10).map(|y| (y, row(y))).filter(|(_, row)| *row != [true; WELL_WIDTH]),
                )
            };
            let old_holes = list_holes(&rows(&[]));
            let new_holes = list_holes(&rows(&placement.cells()));
            let created_count = new_holes.iter().filter(|hole| !old_holes.contains(hole)).count();
            let cleared_rows = stack_before.clone().lock_piece(placement);
            assert_eq!(
                count_covered_cells(&stack_before, placement, cleared_rows) as usize,
                created_count,
                "{stack_before:?} {placement:?}"
            );
            masked_case_count +=
                usize::from(created_count > 0 && new_holes.len() <= old_holes.len());
        }
        assert!(masked_case_count > 0);
    }
}

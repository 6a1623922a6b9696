//! Describes the setup that a plan builds.

use super::format::{format_column_range, format_piece_columns};
use super::objective::Objective;
use super::position::{LockResult, SearchPosition};
use super::search::Plan;
use super::shaft::Shaft;
use super::skyline::{Skyline, SlotShape};
use crate::games::tetris::rules::piece::Piece;
use crate::games::tetris::rules::stack::{Spin, Stack};

/// The minimum combo that sends extra garbage.
const MIN_ATTACK_COMBO: u8 = 2;

/// The goal of a plan, as a name and as a sentence.
pub struct PlanGoal {
    /// Such as `a T-spin double`.
    pub name: String,
    pub sentence: String,
}

/// Finds the best clear that `plan` makes after its first piece, or leaves prepared at its end.
pub fn find_plan_goal(
    position: &SearchPosition,
    plan: &Plan,
    objective: Objective,
) -> Option<PlanGoal> {
    let first_node = plan.nodes.first().filter(|_| position.is_modern)?;
    let later_locks = plan.nodes.array_windows().map(|[previous, node]| {
        let mut state = previous.state;
        (node.step.placement, state.lock_piece(node.step.placement, &position.pending_holes))
    });
    let later_locks: Vec<_> = (1..).zip(later_locks).collect();
    let find_lock = |predicate: fn(&LockResult) -> bool| {
        later_locks.iter().find(|(_, (_, lock_result))| predicate(lock_result))
    };
    let best_lock = find_lock(|lock_result| lock_result.is_perfect_clear)
        .or_else(|| {
            find_lock(|lock_result| lock_result.line_count() == 4 || is_full_spin(lock_result))
        })
        .or_else(|| {
            find_lock(|lock_result| {
                lock_result.line_count() > 0 && lock_result.combo >= MIN_ATTACK_COMBO
            })
        });
    let shaft = Shaft::find_avoiding(first_node.step.placement, &first_node.state.stack);
    let Some((piece_count, (placement, lock_result))) = best_lock else {
        let stays_open =
            |shaft: &Shaft| plan.nodes.iter().all(|node| !shaft.overlaps(node.step.placement));
        return describe_remaining_slot(&first_node.state.stack)
            .or_else(|| describe_remaining_shaft(&shaft.filter(stays_open)?, objective));
    };

    let name = format_clear_name(lock_result);
    let delay = describe_delay(*piece_count);
    let sentence = if lock_result.is_perfect_clear
        || !is_full_spin(lock_result) && lock_result.line_count() < 4
    {
        match shaft.filter(|shaft| !lock_result.is_perfect_clear && shaft.overlaps(*placement)) {
            Some(shaft) => format!("{}, for {name}, {delay}.", describe_open_shaft(&shaft)),
            None => format!("This leads to {name}, {delay}."),
        }
    } else if lock_result.line_count() == 4 {
        format!("This keeps {} for the I, {delay}: {name}.", format_piece_columns(*placement))
    } else if is_slot(&first_node.state.stack, *placement) {
        format!(
            "This leaves a slot for the T, {delay}: {name} in {}.",
            format_piece_columns(*placement)
        )
    } else {
        format!(
            "This builds towards a slot for the T, {delay}: {name} in {}.",
            format_piece_columns(*placement)
        )
    };
    Some(PlanGoal { name, sentence })
}

/// Describes a T-slot whose T is not part of the plan.
fn describe_remaining_slot(stack: &Stack) -> Option<PlanGoal> {
    let slot = Skyline::from_stack(stack).find_best_slot(stack)?;
    (slot.line_count >= 2 && slot.shape != SlotShape::NoOverhang).then(|| PlanGoal {
        name: "a T-spin".into(),
        sentence: format!(
            "This leaves a slot for a later T in {}.",
            format_piece_columns(slot.placement)
        ),
    })
}

/// Describes a shaft that is filled only after the plan ends.
fn describe_remaining_shaft(shaft: &Shaft, objective: Objective) -> Option<PlanGoal> {
    let (name, method) = match (shaft.width(), objective) {
        (_, Objective::Survival) => return None,
        (1, _) => ("a Tetris", "an I can clear four lines there at once"),
        (_, Objective::Attack(_)) => ("a combo", "one piece after another can clear a line there"),
        _ => return None,
    };
    let sentence = format!("{}, for {name}: later, {method}.", describe_open_shaft(shaft));
    Some(PlanGoal { name: name.into(), sentence })
}

fn describe_open_shaft(shaft: &Shaft) -> String {
    format!("This keeps a shaft open in {}", format_column_range(*shaft.0.start(), *shaft.0.end()))
}

fn is_full_spin(lock_result: &LockResult) -> bool {
    lock_result.spin == Spin::Full && lock_result.line_count() > 0
}

fn is_slot(stack: &Stack, placement: Piece) -> bool {
    stack.can_fit(placement)
        && stack.hard_drop(placement) == placement
        && stack.detect_spin(placement) == Spin::Full
}

fn format_clear_name(lock_result: &LockResult) -> String {
    let prefix = if lock_result.is_back_to_back { "back-to-back " } else { "" };
    match lock_result.line_count() {
        _ if lock_result.is_perfect_clear => "a perfect clear".into(),
        4 => format!("a {prefix}Tetris"),
        lines if is_full_spin(lock_result) => {
            format!("a {prefix}T-spin {}", ["single", "double", "triple"][lines as usize - 1])
        }
        _ => format!("a combo of {} clears", u32::from(lock_result.combo) + 1),
    }
}

fn describe_delay(piece_count: usize) -> String {
    match ["two", "three", "four", "five"].get(piece_count.wrapping_sub(2)) {
        Some(count) => format!("{count} pieces on"),
        None => "one piece on".into(),
    }
}

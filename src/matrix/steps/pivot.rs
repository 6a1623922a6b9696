//! Finding or creating a pivot that clears its column without fractions.
//!
//! A multiple of one row is subtracted from another only where the quotient is exact, so nothing is
//! divided by an expression that may be zero.

use crate::collections::CollectResults;
use dashu_base::{Abs, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::row_operation::RowOperation;
use super::{Grid, RowOrColumn};
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError};

/// The next step of a reduction. It depends only on the matrix, so it also serves as a hint.
pub enum ReductionAction {
    /// Row operations, with their purpose where that is not obvious.
    ApplyOperations(Option<&'static str>, Vec<RowOperation>),
    /// The determinant is 0, for this reason.
    ConcludeZero(String),
    MultiplyDiagonal,
    /// The first `cleared_count` columns are cleared, and the remaining block is better expanded,
    /// for `reason`.
    ExpandBlock {
        cleared_count: usize,
        reason: &'static str,
    },
}

/// The limit on rounds of Euclid's algorithm on a column. Beyond it, fractions are simpler.
const MAX_EUCLID_ROUNDS: usize = 6;
/// The same limit for the last two rows, where ad − bc is available.
const MAX_FINAL_EUCLID_ROUNDS: usize = 2;

/// The nonzero entries of a column, from the diagonal down, each with its row index.
pub type ColumnEntries<T> = Vec<(usize, T)>;

/// Plans the next step for the first uncleared column, at `column_index`.
pub fn plan_pivot_step(
    grid: &Grid,
    column_index: usize,
    arithmetic: &Arithmetic,
) -> Result<ReductionAction, FormulaError> {
    let entries = (column_index..grid.len()).map(|row| (row, &grid[row][column_index]));
    let column: ColumnEntries<&Formula> = entries.filter(|(_, entry)| !entry.is_zero()).collect();
    let mut fractional_plan = None;
    for &(row, pivot) in &column {
        let Some(multiples) = compute_multiples(&column, row, pivot, arithmetic)? else { continue };
        if is_integral(&multiples) {
            return Ok(plan_clearing(column_index, row, &multiples));
        }
        fractional_plan.get_or_insert((row, multiples));
    }
    let is_last = column_index > 0 && column_index + 2 == grid.len();
    let pivot_plan = match to_integer_column(&column) {
        Some(numbers) => plan_euclid_step(
            numbers,
            if is_last { MAX_FINAL_EUCLID_ROUNDS } else { MAX_EUCLID_ROUNDS },
        ),
        None if fractional_plan.is_none() => match plan_difference_pivot(&column, arithmetic)? {
            None => plan_column_operation(grid, column_index, arithmetic)?,
            pivot_plan => pivot_plan,
        },
        None => plan_unit_pivot(&column),
    };
    let expand = |reason| Ok(ReductionAction::ExpandBlock { cleared_count: column_index, reason });
    match (pivot_plan, fractional_plan) {
        (Some(pivot_plan), _) => Ok(pivot_plan),
        (None, Some(_)) if is_last => expand("Another row operation would bring in fractions"),
        (None, Some((row, multiples))) => Ok(plan_clearing(column_index, row, &multiples)),
        (None, None) if arithmetic.modulus().is_some() => {
            expand("No pivot is sure to have an inverse")
        }
        (None, None) => expand("Every pivot that is left may be zero, so none is divided by"),
    }
}

/// Returns whether `multiples` contain no fractions.
pub fn is_integral(multiples: &ColumnEntries<Formula>) -> bool {
    let one = Formula::from_rational(1);
    Formula::find_common_factor(multiples.iter().map(|(_, multiple)| multiple).chain([&one]))
        .is_one()
}

pub fn to_integer_column(column: &ColumnEntries<&Formula>) -> Option<ColumnEntries<IBig>> {
    let to_integer = |&(row, entry): &(usize, &Formula)| {
        Some((row, entry.as_rational().filter(|entry| entry.is_int())?.numerator().clone()))
    };
    column.iter().map(to_integer).collect()
}

/// Divides each other entry of `column` by `pivot`. Returns `None` unless all quotients are exact.
pub fn compute_multiples(
    column: &ColumnEntries<&Formula>,
    pivot_row: usize,
    pivot: &Formula,
    arithmetic: &Arithmetic,
) -> Result<Option<ColumnEntries<Formula>>, FormulaError> {
    let quotient = |entry: &Formula| match entry.as_rational().zip(pivot.as_rational()) {
        // Modulo 26, 4 is twice 2, though 2 has no inverse.
        Some((entry, pivot)) if (entry / pivot).is_int() => {
            Ok(Some(Formula::from_rational(entry / pivot)))
        }
        _ => arithmetic.divide_exact(entry, pivot),
    };
    let others = column.iter().filter(|(row, _)| *row != pivot_row);
    others.map(|&(row, entry)| Ok(quotient(entry)?.map(|multiple| (row, multiple)))).collect()
}

fn plan_clearing(
    column_index: usize,
    pivot_row: usize,
    multiples: &ColumnEntries<Formula>,
) -> ReductionAction {
    if pivot_row != column_index {
        return ReductionAction::ApplyOperations(
            None,
            vec![RowOperation::Swap(RowOrColumn::row(column_index), pivot_row)],
        );
    }
    let subtract = |(row, multiple): &(usize, Formula)| {
        RowOperation::subtract_row(*row, multiple, column_index)
    };
    ReductionAction::ApplyOperations(None, multiples.iter().map(subtract).collect())
}

/// Plans one operation that leaves an entry dividing the others, or else one round of Euclid's
/// algorithm.
pub fn plan_euclid_step(
    mut column: ColumnEntries<IBig>,
    max_rounds: usize,
) -> Option<ReductionAction> {
    let subtract = |row, multiple: &IBig, other_index| {
        RowOperation::subtract_row(row, &Formula::from_rational(multiple.clone()), other_index)
    };
    if let Some((row, multiple, other_index, remainder)) = find_single_step(&column) {
        let goal = if remainder.abs().is_one() {
            "Make a pivot of 1, to keep clear of fractions"
        } else {
            "Make a pivot that divides its column"
        };
        return Some(ReductionAction::ApplyOperations(
            Some(goal),
            vec![subtract(row, &multiple, other_index)],
        ));
    }
    let (pivot_row, multiples) = run_euclid_round(&mut column);
    for _ in 1..max_rounds {
        if column.iter().any(|(_, entry)| is_common_divisor(entry, &column))
            || find_single_step(&column).is_some()
        {
            let operations =
                multiples.iter().map(|(row, multiple)| subtract(*row, multiple, pivot_row));
            let goal = "Make the column smaller, on the way to a pivot that divides it";
            return Some(ReductionAction::ApplyOperations(Some(goal), operations.collect()));
        }
        run_euclid_round(&mut column);
    }
    None
}

/// Plans a pivot of 1 or −1 from the column's integer entries. With symbolic entries in the column,
/// only such a pivot avoids fractions.
fn plan_unit_pivot(column: &ColumnEntries<&Formula>) -> Option<ReductionAction> {
    let constants = column.iter().filter(|(_, entry)| entry.degree() == 0).copied().collect();
    let are_coprime = |numbers: &ColumnEntries<IBig>| {
        numbers
            .iter()
            .fold(UBig::ZERO, |common_factor, (_, number)| common_factor.gcd(number))
            .is_one()
            && numbers.iter().all(|(_, number)| !number.unsigned_abs().is_one())
    };
    to_integer_column(&constants)
        .filter(are_coprime)
        .and_then(|numbers| plan_euclid_step(numbers, MAX_FINAL_EUCLID_ROUNDS))
}

/// Finds one subtraction that leaves an entry dividing the column. Returns the target row, the
/// multiple, the source row and the remainder.
fn find_single_step(column: &ColumnEntries<IBig>) -> Option<(usize, IBig, usize, IBig)> {
    let mut steps = Vec::new();
    for (row, entry) in column {
        for (other_index, divisor) in column.iter().filter(|(other_index, _)| other_index != row) {
            let quotient = RBig::from_parts_signed(entry.clone(), divisor.clone());
            for multiple in [quotient.floor(), quotient.ceil()] {
                let remainder = entry - &multiple * divisor;
                if is_common_divisor(&remainder, column) {
                    steps.push((*row, multiple, *other_index, remainder));
                }
            }
        }
    }
    // Prefer small multiples, then the top row, which needs no swap, and then 1 over −1.
    steps.into_iter().min_by_key(|(row, multiple, _, remainder)| {
        (multiple.unsigned_abs(), *row, *remainder < IBig::ZERO)
    })
}

/// Reduces `column` modulo its smallest entry. Returns that entry's row, and the multiple
/// subtracted from each other row.
fn run_euclid_round(column: &mut ColumnEntries<IBig>) -> (usize, ColumnEntries<IBig>) {
    let smallest = column.iter().min_by_key(|(_, entry)| entry.unsigned_abs());
    let (smallest, divisor) = smallest.cloned().expect("an uncleared column has a nonzero entry");
    let mut multiples = Vec::new();
    for (row, entry) in column.iter_mut().filter(|(row, _)| *row != smallest) {
        let multiple = RBig::from_parts_signed(entry.clone(), divisor.clone()).round();
        *entry -= &multiple * &divisor;
        multiples.push((*row, multiple));
    }
    column.retain(|(_, entry)| !entry.is_zero());
    (smallest, multiples)
}

fn is_common_divisor(divisor: &IBig, column: &ColumnEntries<IBig>) -> bool {
    !divisor.is_zero() && column.iter().all(|(_, entry)| (entry % divisor).is_zero())
}

/// Plans a nonzero pivot as a sum or difference of two entries. Either of k and k + 1 may be zero,
/// but their difference cannot.
fn plan_difference_pivot(
    column: &ColumnEntries<&Formula>,
    arithmetic: &Arithmetic,
) -> Result<Option<ReductionAction>, FormulaError> {
    for &(row, entry) in column {
        for &(other_index, other_entry) in column {
            for multiple in [1, -1].map(Formula::from_rational) {
                let remainder =
                    arithmetic.subtract(entry, &arithmetic.multiply(&multiple, other_entry)?)?;
                if row != other_index && arithmetic.try_invert(&remainder)?.is_some() {
                    let operation = RowOperation::subtract_row(row, &multiple, other_index);
                    return Ok(Some(ReductionAction::ApplyOperations(
                        Some("Make a pivot that cannot be zero"),
                        vec![operation],
                    )));
                }
            }
        }
    }
    Ok(None)
}

/// Plans a column operation when no row operation helps: sums the columns if every row has the same
/// sum, or swaps in a column with a constant.
fn plan_column_operation(
    grid: &Grid,
    column_index: usize,
    arithmetic: &Arithmetic,
) -> Result<Option<ReductionAction>, FormulaError> {
    let row_or_col = RowOrColumn::column(column_index);
    let later_columns = column_index + 1..grid.len();
    let sum = |row: &Vec<Formula>| {
        row[column_index..].iter().try_fold(Formula::ZERO, |sum, entry| arithmetic.add(&sum, entry))
    };
    let sums = grid[column_index..].iter().map(sum).collect_results()?;
    if arithmetic.modulus().is_none() && sums.iter().all(|sum| *sum == sums[0]) {
        let other_multiples =
            later_columns.map(|other_index| (Formula::from_rational(1), other_index)).collect();
        let operation = RowOperation::Combine {
            row_or_col,
            own_coefficient: Formula::from_rational(1),
            other_multiples,
        };
        return Ok(Some(ReductionAction::ApplyOperations(
            Some("The rows have the same sum"),
            vec![operation],
        )));
    }
    for other_index in later_columns {
        for row in &grid[column_index..] {
            if arithmetic.try_invert(&row[other_index])?.is_some() {
                let goal = "Bring over a pivot that cannot be zero";
                return Ok(Some(ReductionAction::ApplyOperations(
                    Some(goal),
                    vec![RowOperation::Swap(row_or_col, other_index)],
                )));
            }
        }
    }
    Ok(None)
}

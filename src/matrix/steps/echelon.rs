//! Reduction to reduced row echelon form, in the order that a person would use.
//!
//! The forward phase reaches an echelon form, keeping integers for as long as possible. The
//! backward phase scales each pivot to 1, from the last up, and clears above it. It divides by a
//! symbol only if there is no alternative.

use super::pivot::{self, ColumnEntries, ReductionAction};
use super::row_operation::RowOperation;
use super::{Grid, RowOrColumn};
use crate::matrix::analysis::find_single_symbol;
use crate::matrix::linalg::non_invertible_pivot_error;
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError};
use dashu_base::Gcd;
use dashu_int::IBig;
use dashu_ratio::RBig;

/// Row operations that are applied together, and their purpose.
pub struct OperationGroup {
    pub goal: String,
    pub operations: Vec<RowOperation>,
}

impl OperationGroup {
    fn new(goal: impl ToString, operations: Vec<RowOperation>) -> Self {
        Self { goal: goal.to_string(), operations }
    }
}

/// Returns the column of each row's first nonzero entry, up to the first row that has none in its
/// first `width` columns.
pub fn find_pivot_columns(grid: &Grid, width: usize) -> Vec<usize> {
    grid.iter().map_while(|row| row[..width].iter().position(|entry| !entry.is_zero())).collect()
}

/// Plans the next forward step on the first `width` columns. Returns `None` if they are in echelon
/// form.
pub fn plan_forward_step(
    grid: &Grid,
    width: usize,
    arithmetic: &Arithmetic,
) -> Result<Option<OperationGroup>, FormulaError> {
    let mut target_row = 0;
    for column_index in 0..width {
        let entries = (target_row..grid.len()).map(|row| (row, &grid[row][column_index]));
        let column: ColumnEntries<&Formula> =
            entries.filter(|(_, entry)| !entry.is_zero()).collect();
        match column[..] {
            [] => {}
            [(row, _)] if row == target_row => target_row += 1,
            _ => {
                return ColumnPlanner { grid, target_row, column_index, column, arithmetic }
                    .plan_next_step()
                    .map(Some);
            }
        }
    }
    Ok(None)
}

/// Plans the next backward step from an echelon form. Returns `None` if it is fully reduced.
pub fn plan_backward_step(
    grid: &Grid,
    width: usize,
    arithmetic: &Arithmetic,
) -> Result<Option<OperationGroup>, FormulaError> {
    for (row, column) in find_pivot_columns(grid, width).into_iter().enumerate().rev() {
        let pivot = &grid[row][column];
        if !pivot.is_one() {
            let factor = match (arithmetic.try_invert(pivot)?, arithmetic.modulus()) {
                (None, Some(modulus)) => {
                    return Err(non_invertible_pivot_error(pivot, modulus).into());
                }
                _ => arithmetic.divide(&Formula::from_rational(1), pivot)?,
            };
            let goal = format!("Make the pivot of row {} a 1", row + 1);
            return Ok(Some(OperationGroup::new(goal, vec![RowOperation::scale_row(row, factor)])));
        }
        let rows_above = (0..row).filter(|&other_row| !grid[other_row][column].is_zero());
        let operations = rows_above
            .map(|other_row| RowOperation::subtract_row(other_row, &grid[other_row][column], row));
        let operations: Vec<_> = operations.collect();
        if !operations.is_empty() {
            return Ok(Some(OperationGroup::new(
                format!("Make zeros above the pivot in column {}", column + 1),
                operations,
            )));
        }
    }
    Ok(None)
}

/// A column that is not yet cleared below its pivot.
struct ColumnPlanner<'a> {
    grid: &'a Grid,
    /// The row that will hold the pivot.
    target_row: usize,
    column_index: usize,
    column: ColumnEntries<&'a Formula>,
    arithmetic: &'a Arithmetic<'a>,
}

impl ColumnPlanner<'_> {
    fn plan_next_step(&self) -> Result<OperationGroup, FormulaError> {
        let mut fractional_plan = None;
        for &(row, pivot) in &self.column {
            match pivot::compute_multiples(&self.column, row, pivot, self.arithmetic)? {
                Some(multiples)
                    if pivot::is_integral(&multiples) || self.arithmetic.modulus().is_some() =>
                {
                    return Ok(self.plan_clearing(row, multiples));
                }
                other_multiples => {
                    fractional_plan =
                        fractional_plan.or(other_multiples.map(|multiples| (row, multiples)))
                }
            }
        }
        if let Some(modulus) = self.arithmetic.modulus() {
            return Err(non_invertible_pivot_error(self.column[0].1, modulus).into());
        } else if let Some(step) = self.plan_row_scaling() {
            return Ok(step);
        } else if let Some(numbers) = pivot::to_integer_column(&self.column) {
            return Ok(self.plan_integer_step(numbers));
        } else if let Some((row, multiples)) = fractional_plan {
            return Ok(self.plan_clearing(row, multiples));
        }
        let simplest_entry = self
            .column
            .iter()
            .min_by_key(|(_, entry)| (entry.degree(), entry.weighted_term_count()));
        let &(row, pivot) = simplest_entry.expect("an uncleared column has a nonzero entry");
        if let Some(step) = self.plan_degree_reduction(row, pivot)? {
            return Ok(step);
        }
        let multiple = |&(other_row, entry): &(usize, &Formula)| {
            Ok((other_row, self.arithmetic.divide(entry, pivot)?))
        };
        Ok(self.plan_clearing(
            row,
            self.other_entries(row).map(multiple).collect::<Result<_, FormulaError>>()?,
        ))
    }

    fn other_entries(&self, pivot_row: usize) -> impl Iterator<Item = &(usize, &Formula)> {
        self.column.iter().filter(move |(row, _)| *row != pivot_row)
    }

    fn plan_swap(&self, pivot_row: usize) -> OperationGroup {
        let goal = format!("Bring up a good pivot for column {}", self.column_index + 1);
        OperationGroup::new(
            goal,
            vec![RowOperation::Swap(RowOrColumn::row(self.target_row), pivot_row)],
        )
    }

    fn build_clearing_step(&self, operations: Vec<RowOperation>) -> OperationGroup {
        OperationGroup::new(
            format!("Make zeros below the pivot in column {}", self.column_index + 1),
            operations,
        )
    }

    fn plan_clearing(&self, pivot_row: usize, multiples: ColumnEntries<Formula>) -> OperationGroup {
        if pivot_row != self.target_row {
            return self.plan_swap(pivot_row);
        }
        let subtract =
            |(row, multiple)| RowOperation::subtract_row(row, &multiple, self.target_row);
        self.build_clearing_step(multiples.into_iter().map(subtract).collect())
    }

    /// Plans to scale each row to coprime integers.
    fn plan_row_scaling(&self) -> Option<OperationGroup> {
        let rows = self.column.iter().map(|(row, _)| (*row, &self.grid[*row]));
        let factors = rows
            .filter(|(_, entries)| !entries.iter().any(Formula::has_denominator))
            .map(|(row, entries)| {
                (
                    row,
                    RBig::ONE
                        / Formula::find_common_factor(entries)
                            .numerator_polynomial()
                            .compute_content(),
                )
            })
            .filter(|(_, factor)| !factor.is_one());
        let operations = Vec::from_iter(
            factors
                .map(|(row, factor)| RowOperation::scale_row(row, Formula::from_rational(factor))),
        );
        (!operations.is_empty())
            .then(|| OperationGroup::new("Make the numbers whole and small", operations))
    }

    /// Plans to create a pivot that divides the column in one step, or else to cross-multiply rows.
    fn plan_integer_step(&self, numbers: ColumnEntries<IBig>) -> OperationGroup {
        if let Some(ReductionAction::ApplyOperations(Some(goal), operations)) =
            pivot::plan_euclid_step(numbers.clone(), 1)
        {
            return OperationGroup::new(goal, operations);
        }
        let (pivot_row, pivot) = &numbers[0];
        if *pivot_row != self.target_row {
            return self.plan_swap(*pivot_row);
        }
        let cross_multiply = |(row, entry): &(usize, IBig)| {
            let common_factor = IBig::from(pivot.gcd(entry)) * pivot.signum();
            RowOperation::Combine {
                row_or_col: RowOrColumn::row(*row),
                own_coefficient: Formula::from_rational(pivot / &common_factor),
                other_multiples: vec![(
                    Formula::from_rational(-entry / common_factor),
                    self.target_row,
                )],
            }
        };
        self.build_clearing_step(numbers[1..].iter().map(cross_multiply).collect())
    }

    /// For polynomials in one symbol, plans to cancel the leading term of each other entry.
    fn plan_degree_reduction(
        &self,
        pivot_row: usize,
        pivot: &Formula,
    ) -> Result<Option<OperationGroup>, FormulaError> {
        let entries = || self.column.iter().map(|(_, entry)| *entry);
        let Some(symbol) =
            find_single_symbol(entries()).filter(|_| !entries().any(Formula::has_denominator))
        else {
            return Ok(None);
        };
        let arithmetic = self.arithmetic;
        let leading_term = |entry: &Formula| {
            let mut coefficients = arithmetic.extract_coefficients(entry, symbol)?;
            for lower in coefficients.iter_mut().rev().skip(1) {
                *lower = Formula::ZERO;
            }
            arithmetic.evaluate_polynomial(&coefficients, &Formula::from_symbol(symbol))
        };
        let cancel_leading_term = |&(row, entry): &(usize, &Formula)| {
            let multiple = arithmetic.divide(&leading_term(entry)?, &leading_term(pivot)?)?;
            Ok(RowOperation::subtract_row(row, &multiple, pivot_row))
        };
        let operations = self
            .other_entries(pivot_row)
            .map(cancel_leading_term)
            .collect::<Result<_, FormulaError>>()?;
        Ok(Some(OperationGroup::new(
            "Simplify the column, without dividing by what may be 0",
            operations,
        )))
    }
}

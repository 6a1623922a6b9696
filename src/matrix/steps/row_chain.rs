//! Sequences of row-equivalent matrices.

use super::Grid;
use super::echelon::{self, OperationGroup};
use super::row_operation::RowOperation;
use super::sentence::{Sentence, join_values, start_sentence};
use crate::matrix::MatrixError;
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError};

/// A safety limit. Every step makes progress, and 8 rows need far fewer.
const MAX_STEP_COUNT: usize = 400;

/// A matrix, and each matrix that row operations have derived from it.
#[derive(Clone)]
pub struct RowChain {
    pub lines: Vec<RowLine>,
    /// The number of columns to the right of the bar.
    pub columns_after_bar: usize,
}

/// One matrix of a chain, with the operations that derive it from the previous one.
#[derive(Clone)]
pub struct RowLine {
    pub reasons: Vec<Sentence>,
    pub operations: Vec<RowOperation>,
    pub grid: Grid,
}

impl RowChain {
    pub fn new(grid: Grid, columns_after_bar: usize) -> Self {
        Self {
            lines: vec![RowLine { reasons: Vec::new(), operations: Vec::new(), grid }],
            columns_after_bar,
        }
    }

    pub fn current_grid(&self) -> &Grid {
        &self.lines[self.lines.len() - 1].grid
    }

    pub fn width(&self) -> usize {
        self.current_grid().first().map_or(0, Vec::len)
    }

    /// Collects the formulas that the operations assume to be nonzero.
    pub fn collect_divisors(&self) -> Vec<Formula> {
        self.lines
            .iter()
            .flat_map(|line| &line.operations)
            .flat_map(find_operation_divisors)
            .collect()
    }

    /// Extends the chain to an echelon form of the first `width` columns.
    pub fn reduce_to_echelon(
        &mut self,
        width: usize,
        arithmetic: &Arithmetic,
    ) -> Result<(), MatrixError> {
        while let Some(group) = echelon::plan_forward_step(self.current_grid(), width, arithmetic)?
        {
            self.push_group(group, arithmetic)?;
        }
        Ok(())
    }

    /// Extends the chain to the reduced form of the first `width` columns.
    pub fn reduce_fully(
        &mut self,
        width: usize,
        arithmetic: &Arithmetic,
    ) -> Result<(), MatrixError> {
        self.reduce_to_echelon(width, arithmetic)?;
        while let Some(group) = echelon::plan_backward_step(self.current_grid(), width, arithmetic)?
        {
            self.push_group(group, arithmetic)?;
        }
        Ok(())
    }

    fn push_group(
        &mut self,
        OperationGroup { goal, operations }: OperationGroup,
        arithmetic: &Arithmetic,
    ) -> Result<(), MatrixError> {
        self.push_operations(Some(start_sentence(goal)), operations, arithmetic)
    }

    /// Applies `operations`, which must be row swaps and row combinations, and appends the result.
    pub fn push_operations(
        &mut self,
        goal: Option<Sentence>,
        operations: Vec<RowOperation>,
        arithmetic: &Arithmetic,
    ) -> Result<(), MatrixError> {
        if self.lines.len() > MAX_STEP_COUNT {
            return Err(MatrixError::too_large(format!(
                "the row reduction exceeds the limit of {MAX_STEP_COUNT} steps"
            )));
        }
        let mut grid = self.current_grid().clone();
        let mut reasons = Vec::from_iter(goal);
        for operation in &operations {
            apply_row_operation(operation, &mut grid, arithmetic)?;
            reasons.push(operation.to_notation().with_sentence(describe_nonzero_condition(
                ", where ",
                &find_operation_divisors(operation),
            )));
        }
        self.lines.push(RowLine { reasons, operations, grid });
        Ok(())
    }
}

/// Builds a condition such as `, where k is not 0`. It is empty if `formulas` is.
pub fn describe_nonzero_condition(prefix: &str, formulas: &[Formula]) -> Sentence {
    match formulas.len() {
        0 => Sentence::default(),
        1 => start_sentence(prefix).with_sentence(join_values(formulas)).with_text(" is not 0"),
        _ => start_sentence(prefix).with_sentence(join_values(formulas)).with_text(" are not 0"),
    }
}

/// Returns the formulas that must be nonzero for `operation` to be defined and invertible.
fn find_operation_divisors(operation: &RowOperation) -> Vec<Formula> {
    let RowOperation::Combine { own_coefficient, other_multiples, .. } = operation else {
        return Vec::new();
    };
    let denominators = other_multiples
        .iter()
        .map(|(multiple, _)| multiple)
        .chain([own_coefficient])
        .map(Formula::denominator);
    let mut divisors = Vec::from_iter(
        denominators
            .chain([own_coefficient.numerator()])
            .filter(Formula::can_be_zero)
            .map(|divisor| divisor.primitive_numerator()),
    );
    divisors.dedup();
    divisors
}

fn apply_row_operation(
    operation: &RowOperation,
    grid: &mut Grid,
    arithmetic: &Arithmetic,
) -> Result<(), FormulaError> {
    match operation {
        RowOperation::Swap(row, other_index) => grid.swap(row.index, *other_index),
        RowOperation::Combine { row_or_col, own_coefficient, other_multiples } => {
            grid[row_or_col.index] = row_or_col.compute_combination(
                grid,
                own_coefficient,
                other_multiples,
                arithmetic,
            )?;
        }
        _ => unreachable!("a row chain has only swaps and combinations"),
    }
    Ok(())
}

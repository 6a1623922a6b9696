//! Row and column operations, and the factor that preserves the determinant.

use super::chain::{ChainTerm, PendingFactor};
use super::sentence::{Sentence, start_sentence};
use super::{Grid, RowOrColumn, cofactors};
use crate::matrix::MatrixError;
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError, OutputFormat, transpose};

/// An operation on the rows, or on the columns, of a matrix or a determinant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RowOperation {
    /// Swaps with the row or column at this index.
    Swap(RowOrColumn, usize),
    /// The row or column becomes `own_coefficient` times itself, plus multiples of others.
    Combine {
        row_or_col: RowOrColumn,
        own_coefficient: Formula,
        other_multiples: Vec<(Formula, usize)>,
    },
    ExtractFactor(RowOrColumn, Formula),
    /// Expands along a row or column that has one nonzero entry.
    Expand(RowOrColumn),
    Transpose,
}

impl RowOperation {
    /// Creates the operation that subtracts `multiple` times row `other_index` from `row`.
    pub fn subtract_row(row: usize, multiple: &Formula, other_index: usize) -> Self {
        // Even under a modulus, R2 − 3 × R1 is easier to follow than R2 + 23 × R1.
        Self::Combine {
            row_or_col: RowOrColumn::row(row),
            own_coefficient: Formula::from_rational(1),
            other_multiples: vec![(multiple.negate(), other_index)],
        }
    }

    pub const fn scale_row(row: usize, own_coefficient: Formula) -> Self {
        Self::Combine {
            row_or_col: RowOrColumn::row(row),
            own_coefficient,
            other_multiples: Vec::new(),
        }
    }

    /// Describes the operation, with its effect on a determinant.
    pub fn describe_effect(&self, arithmetic: &Arithmetic) -> Result<Sentence, FormulaError> {
        let notation = self.to_notation();
        Ok(match self {
            Self::Swap(..) => notation.with_text(", which changes the sign"),
            Self::Combine { own_coefficient, .. }
                if !own_coefficient.is_one()
                    && let Some(reciprocal) = arithmetic.try_invert(own_coefficient)? =>
            {
                notation
                    .with_text(", so the factor ")
                    .with_value(&reciprocal)
                    .with_text(" goes in front")
            }
            _ => notation,
        })
    }

    /// Returns the operation in textbook notation, such as `R2 ← R2 − 3 × R1`.
    pub fn to_notation(&self) -> Sentence {
        match self {
            Self::Swap(row_or_col, other_index) => start_sentence(format_args!(
                "Swap {row_or_col} and {}",
                row_or_col.with_index(*other_index)
            )),
            Self::Combine { row_or_col, own_coefficient, other_multiples } => {
                let mut sum = start_sentence(format_args!("{row_or_col} ← "))
                    .with_multiplier(own_coefficient)
                    .with_text(row_or_col);
                for (multiple, other_index) in other_multiples {
                    let (is_negative, magnitude) = split_sign(multiple);
                    sum = sum
                        .with_text(if is_negative { " − " } else { " + " })
                        .with_multiplier(&magnitude)
                        .with_text(row_or_col.with_index(*other_index));
                }
                sum
            }
            Self::ExtractFactor(row_or_col, factor) => start_sentence("Take the factor ")
                .with_value(factor)
                .with_text(format_args!(" out of {row_or_col}")),
            Self::Expand(row_or_col) => start_sentence(format_args!(
                "Expand along {}, which has one entry besides zeros",
                row_or_col.format_long_name()
            )),
            Self::Transpose => start_sentence("Transpose, which changes nothing"),
        }
    }

    /// Formats the operation as a student would type it.
    pub fn to_input_text(&self, format: OutputFormat) -> String {
        let multiplier = |value: &Formula| {
            if value.is_one() { String::new() } else { value.format_as_factor(format) + "*" }
        };
        match self {
            Self::Swap(row_or_col, other_index) => {
                format!("swap {row_or_col} {}", row_or_col.with_index(*other_index))
            }
            Self::Combine { row_or_col, own_coefficient, other_multiples } => {
                let mut line =
                    format!("{row_or_col} = {}{row_or_col}", multiplier(own_coefficient));
                for (multiple, other_index) in other_multiples {
                    let (is_negative, magnitude) = split_sign(multiple);
                    let sign = if is_negative { '-' } else { '+' };
                    line += &format!(
                        " {sign} {}{}",
                        multiplier(&magnitude),
                        row_or_col.with_index(*other_index)
                    );
                }
                line
            }
            Self::ExtractFactor(row_or_col, factor) => {
                format!("take {} out of {row_or_col}", factor.format_with(format))
            }
            Self::Expand(row_or_col) => format!("expand {row_or_col}"),
            Self::Transpose => "transpose".into(),
        }
    }
}

fn split_sign(value: &Formula) -> (bool, Formula) {
    let is_negative = value.starts_with_minus();
    (is_negative, if is_negative { value.negate() } else { value.clone() })
}

/// A matrix, and the factor by which its determinant must be multiplied to give the original's.
#[derive(Clone, Debug)]
pub struct ScaledMatrix {
    prefix: ChainTerm,
    pub grid: Grid,
}

impl ScaledMatrix {
    pub fn new(grid: Grid) -> Self {
        Self { prefix: ChainTerm::default(), grid }
    }

    pub fn to_term(&self) -> ChainTerm {
        self.prefix.with_pending(PendingFactor::Determinant(self.grid.clone()))
    }

    pub fn diagonal_entries(&self) -> impl Iterator<Item = Formula> {
        self.grid.iter().enumerate().map(|(index, row)| row[index].clone())
    }

    /// Applies `operation`, whose indices must be in range, and returns the factor that it
    /// extracts.
    pub fn apply_operation(
        &mut self,
        operation: &RowOperation,
        arithmetic: &Arithmetic,
    ) -> Result<Formula, MatrixError> {
        let factor = match operation {
            RowOperation::Swap(row_or_col, other_index) => {
                let first = row_or_col.entries(&self.grid).cloned().collect();
                let second =
                    row_or_col.with_index(*other_index).entries(&self.grid).cloned().collect();
                self.replace_entries(*row_or_col, second);
                self.replace_entries(row_or_col.with_index(*other_index), first);
                Formula::from_rational(-1)
            }
            RowOperation::Combine { row_or_col, own_coefficient, other_multiples } => {
                let factor = row_or_col.compute_inverse_factor(own_coefficient, arithmetic)?;
                self.replace_entries(
                    *row_or_col,
                    row_or_col.compute_combination(
                        &self.grid,
                        own_coefficient,
                        other_multiples,
                        arithmetic,
                    )?,
                );
                factor
            }
            RowOperation::ExtractFactor(row_or_col, factor) => {
                let quotients = row_or_col
                    .entries(&self.grid)
                    .map(|entry| arithmetic.divide_exact(entry, factor));
                let Some(quotients) = quotients.collect::<Result<_, _>>()? else {
                    return Err(MatrixError::unsupported(format!(
                        "{factor} is not a factor of every entry of {row_or_col}, and dividing by a value that may be zero is not safe"
                    )));
                };
                self.replace_entries(*row_or_col, quotients);
                factor.clone()
            }
            RowOperation::Expand(row_or_col) => self.expand_along(*row_or_col, arithmetic)?,
            RowOperation::Transpose => {
                self.grid = transpose(std::mem::take(&mut self.grid));
                Formula::from_rational(1)
            }
        };
        self.multiply_prefix(&factor, arithmetic)?;
        Ok(factor)
    }

    fn expand_along(
        &mut self,
        row_or_col: RowOrColumn,
        arithmetic: &Arithmetic,
    ) -> Result<Formula, MatrixError> {
        let order = self.grid.len();
        let offset = row_or_col.entries(&self.grid).position(|entry| !entry.is_zero());
        let Some(offset) =
            offset.filter(|_| order > 1 && row_or_col.count_zeros(&self.grid) + 1 == order)
        else {
            return Err(MatrixError::unsupported(format!(
                "to expand along {row_or_col}, leave exactly one nonzero entry in it"
            )));
        };
        let (row, column) = row_or_col.entry_position(offset);
        let entry = self.grid[row][column].clone();
        self.grid = cofactors::extract_minor(&self.grid, row, column);
        Ok(ChainTerm::from_factors((row + column) % 2 == 1, [entry])
            .compute_coefficient(arithmetic)?)
    }

    fn replace_entries(&mut self, row_or_col: RowOrColumn, entries: Vec<Formula>) {
        for (offset, entry) in entries.into_iter().enumerate() {
            let (row, column) = row_or_col.entry_position(offset);
            self.grid[row][column] = entry;
        }
    }

    /// Multiplies the prefix by `factor`. Rationals are combined; other factors stay separate, as
    /// in (b − a)(c − a).
    fn multiply_prefix(
        &mut self,
        factor: &Formula,
        arithmetic: &Arithmetic,
    ) -> Result<(), FormulaError> {
        let factors = &mut self.prefix.factors;
        if factor.as_rational().is_none() {
            factors.push(factor.clone());
            return Ok(());
        }
        let (is_negative, mut magnitude) = split_sign(factor);
        self.prefix.is_subtracted ^= is_negative;
        if factors.first().is_some_and(|first| first.as_rational().is_some()) {
            magnitude = arithmetic.multiply(&factors.remove(0), &magnitude)?;
        }
        if !magnitude.is_one() {
            factors.insert(0, magnitude);
        }
        Ok(())
    }
}

//! The values of a rectangular matrix, stored as numbers if all are rational.

use super::limits::check_formula_count;
use crate::collections::CollectResults;
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError, Rows};
use crate::matrix::{Matrix, MatrixError, Number, all_entries, any_entry};
use dashu_ratio::RBig;

/// The values of a rectangular matrix.
#[derive(Clone, Debug)]
pub enum MatrixData {
    /// All entries are rational. A matrix without entries always has this form.
    Numbers(Matrix),
    Formulas(Rows),
}

impl MatrixData {
    /// Converts `rows`, to the numeric representation if all entries are rational.
    pub fn from_rows(rows: Rows) -> Self {
        collect_numbers(&rows, &Formula::as_rational).map_or(Self::Formulas(rows), Self::Numbers)
    }

    /// Like [`Self::from_rows`], for `rows` of `width` entries that may be none.
    pub fn from_rows_of_width(rows: Rows, width: usize) -> Self {
        if rows.is_empty() { Self::zeros(0, width) } else { Self::from_rows(rows) }
    }

    pub fn zeros(height: usize, width: usize) -> Self {
        Self::Numbers(Matrix { rows: vec![Vec::new(); height], width, notes: Vec::new() })
    }

    pub fn identity(order: usize) -> Self {
        let rows = (0..order as u32).map(|column| vec![(column, Number::ONE)]).collect();
        Self::Numbers(Matrix { rows, width: order, notes: Vec::new() })
    }

    /// Combines `parts`: the real part and, optionally, the imaginary part.
    pub fn from_complex_parts(mut parts: Vec<Self>) -> Result<Self, MatrixError> {
        let (height, width) = parts[0].size();
        let [Self::Numbers(real), Self::Numbers(imaginary)] = &parts[..] else {
            return Ok(parts.swap_remove(0));
        };
        if imaginary.rows.iter().all(Vec::is_empty) {
            return Ok(parts.swap_remove(0));
        }
        check_formula_count(height, width)?;
        let combine_row = |(real, imaginary): (Vec<_>, Vec<_>)| {
            real.into_iter()
                .zip(imaginary)
                .map(|(real, imaginary)| Formula::from_complex(real, imaginary))
                .collect()
        };
        Ok(Self::Formulas(
            real.to_dense().into_iter().zip(imaginary.to_dense()).map(combine_row).collect(),
        ))
    }

    /// Returns whether `other` has the same entries, in the same representation.
    pub fn has_same_entries(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Numbers(lhs), Self::Numbers(rhs)) => {
                (lhs.width, &lhs.rows) == (rhs.width, &rhs.rows)
            }
            (Self::Formulas(lhs), Self::Formulas(rhs)) => lhs == rhs,
            _ => false,
        }
    }

    /// Returns the row count and the column count.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::Numbers(matrix) => (matrix.rows.len(), matrix.width),
            Self::Formulas(rows) => (rows.len(), rows.first().map_or(0, Vec::len)),
        }
    }

    pub fn is_integral(&self) -> bool {
        match self {
            Self::Numbers(matrix) => all_entries(&matrix.rows, &|(_, number)| {
                matches!(number, Number::Small(_, 0)) || number.to_rational().is_int()
            }),
            Self::Formulas(rows) => {
                all_entries(rows, &|entry| entry.as_rational().is_some_and(RBig::is_int))
            }
        }
    }

    pub fn is_complex(&self) -> bool {
        matches!(self, Self::Formulas(rows) if any_entry(rows, &Formula::is_complex))
    }

    /// Lists the diagonal of a square matrix.
    pub fn list_diagonal(&self) -> Vec<Formula> {
        (0..self.size().0).map(|index| self.get_entry(index, index)).collect()
    }

    /// Returns the entry at the zero-based `row` and `column`.
    pub fn get_entry(&self, row: usize, column: usize) -> Formula {
        match self {
            Self::Numbers(matrix) => matrix
                .get_entry(row, column)
                .map_or_default(|number| Formula::from_rational(number.to_rational())),
            Self::Formulas(rows) => rows[row][column].clone(),
        }
    }

    /// Converts every entry to a formula, however many there are.
    pub fn into_rows(self) -> Rows {
        match self {
            Self::Numbers(matrix) => {
                let to_dense_row = |entries: Vec<(u32, Number)>| {
                    let mut row = vec![Formula::ZERO; matrix.width];
                    for (column, number) in entries {
                        row[column as usize] = Formula::from_rational(number.to_rational());
                    }
                    row
                };
                matrix.rows.into_iter().map(to_dense_row).collect()
            }
            Self::Formulas(rows) => rows,
        }
    }

    /// Converts every entry to a formula, reduced by the modulus of `arithmetic`.
    pub fn to_rows(&self, arithmetic: &Arithmetic) -> Result<Rows, MatrixError> {
        let (height, width) = self.size();
        check_formula_count(height, width)?;
        arithmetic.ring().charge_work(0)?;
        Ok(self.reduce(arithmetic)?.into_rows())
    }

    /// Returns a copy that is reduced by the modulus of `arithmetic`, if it has one.
    pub fn reduce(&self, arithmetic: &Arithmetic) -> Result<Self, MatrixError> {
        let Some(modulus) = arithmetic.modulus() else { return Ok(self.clone()) };
        let monitor = arithmetic.monitor();
        let reduce_entry = |entry: Formula, row: usize, column: usize, arithmetic: &Arithmetic| {
            arithmetic.ring().charge_work(0)?;
            arithmetic.reduce(entry).map_err(|error: FormulaError| {
                MatrixError::new(
                    error.kind(),
                    format!("row {}, entry {} {error}", row + 1, column + 1),
                )
            })
        };
        let (height, width) = self.size();
        let Self::Numbers(matrix) = self else {
            let reduce_row = |row| {
                (0..width)
                    .map(|column| {
                        reduce_entry(self.get_entry(row, column), row, column, arithmetic)
                    })
                    .collect_results()
            };
            return (0..height).map(reduce_row).collect_results().map(Self::from_rows);
        };
        let word_modulus = i64::try_from(modulus).ok();
        let reduce_row = |row: usize| {
            let arithmetic = Arithmetic::new(Some(modulus.clone()), monitor);
            let mut residues = vec![Number::default(); width];
            for (column, number) in &matrix.rows[row] {
                let column = *column as usize;
                residues[column] = match (number, word_modulus) {
                    (Number::Small(value, 0), Some(modulus)) => {
                        Number::Small(value.rem_euclid(modulus), 0)
                    }
                    _ => {
                        let residue = reduce_entry(
                            Formula::from_rational(number.to_rational()),
                            row,
                            column,
                            &arithmetic,
                        )?;
                        Number::new(residue.as_rational().cloned().unwrap_or_default(), 0)
                    }
                };
            }
            Ok::<_, MatrixError>(residues)
        };
        Matrix::try_from_row_fn(height, width, &reduce_row).map(Self::Numbers)
    }

    /// Like [`Self::reduce`], without a copy if there is no modulus.
    pub fn into_reduced(self, arithmetic: &Arithmetic) -> Result<Self, MatrixError> {
        if arithmetic.modulus().is_some() { self.reduce(arithmetic) } else { Ok(self) }
    }
}

/// Converts `rows` to a numeric matrix, if `as_rational` accepts every entry.
pub fn collect_numbers<T>(
    rows: &[Vec<T>],
    as_rational: &dyn Fn(&T) -> Option<&RBig>,
) -> Option<Matrix> {
    let to_number = |entry: &T| Some(Number::new(as_rational(entry)?.clone(), 0));
    let numbers =
        rows.iter().map(|row| row.iter().map(to_number).collect()).collect::<Option<_>>()?;
    Matrix::from_dense(numbers).ok()
}

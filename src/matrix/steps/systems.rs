//! The derivation of the rank, the reduced form, the null space, a system's solutions, and the
//! inverse by [A | I].

use super::Grid;
use super::derivation::DerivationPart;
use super::echelon::find_pivot_columns;
use super::row_chain::{RowChain, describe_nonzero_condition};
use super::sentence::{DeferredMath, ValueName, start_sentence};
use super::writer::DerivationWriter;
use crate::matrix::MatrixError;
use crate::matrix::linalg::ReducedEchelon;
use crate::matrix::ring::formula::{Formula, Symbol};
use crate::matrix::subspaces::zeros::{FactorRoots, collect_nonzero_conditions, solve_factor};
use crate::matrix::subspaces::{Algebraic, Solutions, format_linear_combination};
use crate::text::format::{join_list, pluralize};

/// Writes the steps for one matrix, and returns the formulas that they assume to be nonzero.
type CaseWriter<'a> = fn(&mut DerivationWriter<'a>, Grid) -> Result<Vec<Formula>, MatrixError>;

impl<'a> DerivationWriter<'a> {
    pub fn derive_rank(&mut self) -> Result<(), MatrixError> {
        let heading = "Bring the matrix to an echelon form, and count its pivots";
        self.write_all_cases(heading, Self::write_rank)
    }

    pub fn derive_rref(&mut self) -> Result<(), MatrixError> {
        self.write_all_cases("Reduce the matrix by row operations", Self::write_rref)
    }

    pub fn derive_null_space(&mut self) -> Result<(), MatrixError> {
        self.declare_unknowns();
        self.write_all_cases("Reduce the matrix, to solve Ax = 0", Self::write_null_space_basis)
    }

    pub fn derive_solutions(&mut self) -> Result<(), MatrixError> {
        self.declare_unknowns();
        self.write_all_cases("Reduce the augmented matrix", Self::write_solution)
    }

    /// Records that the steps name unknowns, which are formatted like the input's symbols.
    pub(super) const fn declare_unknowns(&mut self) {
        self.derivation.input_style.has_symbols = true;
    }

    /// Writes the general case, and then each value of the single symbol at which one of its steps
    /// fails.
    fn write_all_cases(
        &mut self,
        heading: &str,
        write_case: CaseWriter<'a>,
    ) -> Result<(), MatrixError> {
        let matrix = &self.exercise.matrix;
        let arithmetic = self.arithmetic;
        if let Some(method) = self.request.method.filter(|method| !method.is_row_reduction()) {
            return Err(MatrixError::unsupported(format!(
                "the method {} applies only to a determinant: the steps of this operation are always row operations",
                method.name()
            )));
        } else if matrix.rows().first().is_none_or(Vec::is_empty) {
            return Err(MatrixError::wrong_shape("a matrix with no entries has no steps"));
        }
        self.derivation.push_heading(start_sentence(heading));
        let divisors = write_case(self, matrix.rows().to_vec())?;
        let factors = collect_nonzero_conditions(&matrix.context, &divisors, arithmetic)?;
        if !factors.is_empty() {
            self.derivation
                .push_sentence(describe_nonzero_condition("These steps hold where ", &factors));
        }
        let Some(symbol) = matrix.context.single_symbol else {
            return Ok(());
        };
        for factor in factors {
            let FactorRoots::Formulas(values) = solve_factor(&factor, symbol, arithmetic)? else {
                self.derivation.push_heading(
                    start_sentence("The roots of ")
                        .with_value(&factor)
                        .with_text(" are too awkward to put in by hand. The answer covers them"),
                );
                continue;
            };
            for value in values {
                let case = Algebraic::from(value.clone());
                let case = DeferredMath::new(move |format| {
                    case.format_equation(&format.format_symbol(symbol), format)
                });
                self.derivation.push_heading(
                    start_sentence("For ")
                        .with_math(case)
                        .with_text(", put that value in and start again"),
                );
                write_case(self, arithmetic.substitute_symbol(matrix.rows(), symbol, &value)?)?;
            }
        }
        Ok(())
    }

    fn write_null_space_basis(&mut self, grid: Grid) -> Result<Vec<Formula>, MatrixError> {
        let (chain, solutions) = self.write_null_space(None, grid)?;
        if !solutions.basis().is_empty() {
            self.derivation.push_sentence(start_sentence(
                "Set one parameter to 1 and the others to 0, for each vector of a basis",
            ));
        }
        for (index, vector) in solutions.basis().iter().enumerate() {
            self.derivation
                .push_vector(index, vector.iter().cloned().map(Algebraic::from).collect());
        }
        Ok(chain.collect_divisors())
    }

    fn write_rref(&mut self, grid: Grid) -> Result<Vec<Formula>, MatrixError> {
        let mut chain = RowChain::new(grid, self.exercise.entries.columns_after_bar);
        chain.reduce_fully(chain.width(), self.arithmetic)?;
        let divisors = chain.collect_divisors();
        self.derivation.parts.push(DerivationPart::Rows(None, chain));
        self.derivation.push_sentence(start_sentence("This is the reduced row echelon form"));
        Ok(divisors)
    }

    fn write_rank(&mut self, grid: Grid) -> Result<Vec<Formula>, MatrixError> {
        let mut chain = RowChain::new(grid, self.exercise.entries.columns_after_bar);
        chain.reduce_to_echelon(chain.width(), self.arithmetic)?;
        let pivot_entries = collect_pivots(&chain, chain.width());
        let rank = pivot_entries.len();
        let divisors = [chain.collect_divisors(), pivot_entries].concat();
        self.derivation.parts.push(DerivationPart::Rows(None, chain));
        self.derivation.push_sentence(start_sentence(format_args!(
            "The echelon form has {}, so the rank is {rank}",
            pluralize(rank, "pivot")
        )));
        Ok(divisors)
    }

    fn write_solution(&mut self, grid: Grid) -> Result<Vec<Formula>, MatrixError> {
        let unknowns = self.exercise.entries.resolve_unknowns();
        let unknown_count = unknowns.len();
        let mut chain = RowChain::new(grid, 1);
        chain.reduce_to_echelon(unknown_count, self.arithmetic)?;
        let pivot_entries = collect_pivots(&chain, unknown_count);
        let right_sides = chain
            .current_grid()
            .iter()
            .map(|row| row[unknown_count].clone())
            .enumerate()
            .skip(pivot_entries.len());
        if let Some((row, side)) =
            right_sides.filter(|(_, side)| !side.is_zero()).min_by_key(|(_, side)| side.degree())
        {
            // That row remains inconsistent even where a pivot above it is zero.
            let divisors = [chain.collect_divisors(), vec![side.clone()]].concat();
            self.derivation.parts.push(DerivationPart::Rows(None, chain));
            let contradiction =
                DeferredMath::new(move |format| format!("0 = {}", side.format_with(format)));
            self.derivation.push_sentence(
                start_sentence(format_args!("Row {} says that ", row + 1))
                    .with_math(contradiction)
                    .with_text(", so there is no solution"),
            );
            return Ok(divisors);
        }
        chain.reduce_fully(unknown_count, self.arithmetic)?;
        self.derivation.parts.push(DerivationPart::Rows(None, chain.clone()));
        self.write_general_solution(chain.current_grid().clone(), &unknowns)?;
        Ok(chain.collect_divisors())
    }

    /// Reduces `grid`, and writes the solutions of its homogeneous system.
    pub(super) fn write_null_space(
        &mut self,
        name: Option<ValueName>,
        grid: Grid,
    ) -> Result<(RowChain, Solutions), MatrixError> {
        let mut chain = RowChain::new(grid, 0);
        chain.reduce_fully(chain.width(), self.arithmetic)?;
        self.derivation.parts.push(DerivationPart::Rows(name, chain.clone()));
        let system =
            chain.current_grid().iter().map(|row| [&row[..], &[Formula::ZERO]].concat()).collect();
        let unknowns =
            Symbol::generate_unknowns(chain.width(), &self.exercise.matrix.context.symbols);
        let solutions = self.write_general_solution(system, &unknowns)?;
        Ok((chain, solutions))
    }

    /// Writes the solutions of `system`, which is consistent and in reduced form.
    fn write_general_solution(
        &mut self,
        system: Grid,
        unknowns: &[Symbol],
    ) -> Result<Solutions, MatrixError> {
        let echelon_form =
            ReducedEchelon::from_rows(&system, find_pivot_columns(&system, unknowns.len()));
        let rank = echelon_form.pivots.len();
        let free_columns = echelon_form.list_free_columns();
        let solutions = Solutions::new(
            echelon_form,
            unknowns,
            &self.exercise.matrix.context.symbols,
            self.arithmetic,
        )?;
        if solutions.basis().is_empty() {
            self.derivation.push_sentence(start_sentence(
                "Every unknown has a pivot, so there is just one solution",
            ));
        } else {
            if rank > 0 {
                self.derivation.push_sentence(start_sentence("The rows say"));
            }
            for row in system.into_iter().take(rank) {
                let side = row[unknowns.len()].clone();
                let unknowns = unknowns.to_vec();
                let left = DeferredMath::new(move |format| {
                    let names = unknowns.iter().map(|&unknown| format.format_symbol(unknown));
                    format_linear_combination(
                        &Formula::ZERO,
                        row.iter().cloned().zip(names),
                        format,
                    )
                });
                self.derivation.push_equation(
                    left,
                    DeferredMath::new(move |format| format_linear_combination(&side, [], format)),
                );
            }
            let column_list = join_list(
                free_columns[..free_columns.len() - 1].iter().map(|column| column + 1),
                "and",
            );
            self.derivation.push_sentence(start_sentence(match solutions.basis().len() {
                1 => {
                    format!("Column {column_list} has no pivot, so its unknown is a free parameter")
                }
                _ => format!(
                    "Columns {column_list} have no pivot, so their unknowns are free parameters"
                ),
            }));
        }
        for (index, &unknown) in unknowns.iter().enumerate() {
            let solutions = solutions.clone();
            self.derivation.push_equation(
                DeferredMath::new(move |format| format.format_symbol(unknown)),
                DeferredMath::new(move |format| solutions.format_value(index, format)),
            );
        }
        Ok(solutions)
    }

    /// Writes the reduction of [A | I].
    pub(super) fn write_gauss_jordan_inverse(&mut self) -> Result<(), MatrixError> {
        let order = self.exercise.matrix.order();
        let mut grid = self.exercise.to_square_grid();
        for (index, row) in grid.iter_mut().enumerate() {
            row.extend((0..order).map(|column| Formula::from_rational(u8::from(column == index))));
        }
        self.derivation.push_heading(start_sentence(
            "Write the identity beside the matrix, and reduce the left half to the identity",
        ));
        let mut chain = RowChain::new(grid, order);
        chain.reduce_to_echelon(order, self.arithmetic)?;
        let rank = find_pivot_columns(chain.current_grid(), order).len();
        if rank < order {
            self.derivation.parts.push(DerivationPart::Rows(None, chain));
            self.derivation.push_sentence(start_sentence(format_args!(
                "The left half of row {} is all zeros, so the matrix has no inverse",
                rank + 1
            )));
            return Ok(());
        }
        chain.reduce_fully(order, self.arithmetic)?;
        let inverse = chain.current_grid().iter().map(|row| row[order..].to_vec()).collect();
        self.derivation.parts.push(DerivationPart::Rows(None, chain));
        self.derivation.push_heading(start_sentence("The right half is the inverse"));
        self.derivation.parts.push(DerivationPart::Matrix(Some(ValueName::Inverse), None, inverse));
        Ok(())
    }
}

/// Returns the pivots of an echelon form of the first `width` columns.
fn collect_pivots(chain: &RowChain, width: usize) -> Vec<Formula> {
    let grid = chain.current_grid();
    grid.iter()
        .zip(find_pivot_columns(grid, width))
        .map(|(row, column)| row[column].clone())
        .collect()
}

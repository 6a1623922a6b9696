//! Extracting the coefficients of the unknowns from a system's equations.

use crate::collections::SortedSet;
use crate::matrix::input::table::source::Source;
use crate::matrix::linalg::{MatrixData, check_formula_count};
use crate::matrix::ring::formula::{Arithmetic, Formula, Rows, Symbol};
use crate::matrix::ring::polynomial::{Polynomial, Term, Variable};
use crate::matrix::{Matrix, MatrixError, Number};
use crate::text::format::join_list;
use dashu_ratio::RBig;

pub const ADVICE: &str = "If some symbols are constants, end with the unknowns, as in: for x, y";

/// Equations whose sides have been parsed.
pub struct ParsedSystem<'a> {
    pub source: Source<'a>,
    /// The text of each equation.
    pub equations: Vec<&'a str>,
    /// The left and right side of each equation.
    pub sides: Rows,
    /// The symbols of all sides, sorted.
    pub symbols: Vec<Symbol>,
}

/// Returns the index in `symbols` of each of them that `term` has, with whether `term` is linear in
/// it.
fn find_term_symbols<'t>(
    term: &'t Term,
    symbols: &'t SortedSet<Symbol>,
) -> impl Iterator<Item = (usize, bool)> {
    term.monomial.powers().iter().flat_map(move |&(variable, exponent)| {
        let is_linear = exponent == 1 && variable.argument().is_none();
        variable
            .symbols()
            .filter_map(move |symbol| Some((symbols.binary_search(&symbol).ok()?, is_linear)))
    })
}

impl ParsedSystem<'_> {
    /// Returns one row per equation: the coefficients of `unknowns`, then the right-hand side.
    pub fn build_augmented_matrix(
        &self,
        unknowns: &[Symbol],
        arithmetic: &Arithmetic,
    ) -> Result<MatrixData, MatrixError> {
        check_formula_count(self.sides.len(), unknowns.len())?;
        let unknown_set = SortedSet::from_iter(unknowns.iter().copied());
        let mut sorted_columns = vec![0; unknowns.len()];
        for (column, unknown) in unknowns.iter().enumerate() {
            sorted_columns[unknown_set.binary_search(unknown).expect("it is an unknown")] = column;
        }
        // Each entry is its rational part in `rows`, plus its items in `other_parts`.
        let mut rows = Vec::new();
        let mut other_parts: Vec<(usize, usize, Formula)> = Vec::new();
        for (sides, text) in self.sides.iter().zip(&self.equations) {
            let not_linear_error = || {
                let names = join_list(unknowns.iter().take(10), "and");
                self.source.error_at(text, format_args!("is not linear in {names}. {ADVICE}"))
            };
            let mut row = vec![RBig::ZERO; unknowns.len() + 1];
            for (side, is_left) in sides.iter().zip([true, false]) {
                let denominator = side.denominator();
                if denominator.collect_symbols().iter().any(|symbol| unknown_set.contains(symbol)) {
                    return Err(not_linear_error());
                }
                for term in side.numerator_polynomial().terms() {
                    let mut symbols = find_term_symbols(term, &unknown_set);
                    let unknown = match (symbols.next(), symbols.next()) {
                        (None, _) => None,
                        (Some((index, true)), None) => Some(index),
                        _ => return Err(not_linear_error()),
                    };
                    let column = unknown.map_or(unknowns.len(), |index| sorted_columns[index]);
                    let keeps_sign = is_left == unknown.is_some();
                    let coefficient =
                        if keeps_sign { term.coefficient.clone() } else { -&term.coefficient };
                    let has_constant_factor = term.monomial.degree() > unknown.is_some().into()
                        || !term.monomial.surd.is_one();
                    if !has_constant_factor && !side.has_denominator() {
                        let entry = &mut row[column];
                        *entry = if entry.is_zero() { coefficient } else { coefficient + &*entry };
                        continue;
                    }
                    let monomial = unknown.map_or_else(
                        || term.monomial.clone(),
                        |index| {
                            term.monomial.with_exponent(Variable::Symbol(unknown_set[index]), 0)
                        },
                    );
                    let value =
                        Formula::from_polynomial(Polynomial::from_term(coefficient, monomial));
                    other_parts.push((
                        rows.len(),
                        column,
                        arithmetic.divide(&value, &denominator)?,
                    ));
                }
            }
            rows.push(row.into_iter().map(|entry| Number::new(entry, 0)).collect());
        }
        let numbers = MatrixData::Numbers(Matrix::from_dense(rows)?);
        if other_parts.is_empty() {
            return Ok(numbers);
        }
        let mut rows = numbers.into_rows();
        for (row, column, value) in other_parts {
            let entry = &mut rows[row][column];
            *entry = if entry.is_zero() { value } else { arithmetic.add(entry, &value)? };
        }
        Ok(MatrixData::from_rows(rows))
    }
}

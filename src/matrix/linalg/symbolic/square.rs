//! The determinant, the adjugate, Cramer's rule and the characteristic polynomial, for formulas.

use super::cleared::ClearedMatrix;
use super::echelon::{divide_entries, to_formulas};
use super::expansion::expand_by_minors;
use super::layers::{IntegerLayers, Scaling};
use super::packed::PackedLayout;
use super::{images, product};
use crate::collections::CollectResults;
use crate::matrix::linalg::{EchelonRequest, matrix_data, rational};
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError, Rows, transpose};
use crate::matrix::ring::polynomial::{Monomial, Polynomial, Ring, Surd, Symbol, Variable};
use crate::matrix::{any_entry, try_map_entries};
use dashu_ratio::RBig;

pub fn compute_determinant(
    rows: &[Vec<Formula>],
    arithmetic: &Arithmetic,
) -> Result<Formula, FormulaError> {
    let cleared = ClearedMatrix::from_rows(rows, arithmetic)?;
    let numerator = compute_polynomial_determinant(&cleared.rows, arithmetic.ring())?;
    arithmetic.divide_by_factors(numerator, cleared.scales.iter().flatten())
}

fn compute_polynomial_determinant(
    rows: &[Vec<Polynomial>],
    ring: &Ring,
) -> Result<Polynomial, FormulaError> {
    if let Some(numbers) = matrix_data::collect_numbers(rows, &Polynomial::as_rational) {
        let value = rational::compute_determinant(&numbers, ring.monitor())?;
        return ring.reduce(Polynomial::from_rational(value.0));
    } else if let Some(value) = images::compute_determinant(rows, ring)? {
        return ring.reduce(value);
    }
    match PackedLayout::from_rows(rows) {
        Some(packing) => packing.compute_determinant(rows, ring),
        None => expand_by_minors(rows, ring),
    }
}

pub fn compute_adjugate(
    rows: &[Vec<Formula>],
    arithmetic: &Arithmetic,
) -> Result<Rows, FormulaError> {
    let ring = arithmetic.ring();
    let ClearedMatrix { rows, scales } = ClearedMatrix::from_rows(rows, arithmetic)?;
    let adjugate = match images::compute_adjugate(&rows, ring)? {
        Some(adjugate) => try_map_entries(adjugate, &mut |entry| ring.reduce(entry))?,
        None => transpose(compute_cofactors(&rows, ring)?),
    };
    if scales.iter().all(Vec::is_empty) {
        return Ok(to_formulas(adjugate));
    }
    // Column k holds the minors that omit row k, so that row's scales do not apply.
    let unscale_entry = |(column, entry)| {
        let other_scales = scales.iter().enumerate().filter(|(row, _)| *row != column);
        arithmetic.divide_by_factors(entry, other_scales.flat_map(|(_, scales)| scales))
    };
    let unscale_row =
        |row: Vec<Polynomial>| row.into_iter().enumerate().map(unscale_entry).collect_results();
    adjugate.into_iter().map(unscale_row).collect_results()
}

fn compute_cofactors(
    rows: &[Vec<Polynomial>],
    ring: &Ring,
) -> Result<Vec<Vec<Polynomial>>, FormulaError> {
    let order = rows.len();
    ring.check_product_budget(order.pow(4), 0)?;
    let mut cofactors = vec![Vec::new(); order];
    let mut term_count = 0;
    for (row, cofactor_row) in cofactors.iter_mut().enumerate() {
        for column in 0..order {
            ring.charge_work(order * order)?;
            let mut submatrix = rows.to_vec();
            submatrix.remove(row);
            for entries in &mut submatrix {
                entries.remove(column);
            }
            let minor = compute_polynomial_determinant(&submatrix, ring)?;
            term_count += minor.weighted_term_count();
            ring.check_term_count(term_count)?;
            cofactor_row.push(if (row + column) % 2 == 0 { minor } else { ring.negate(&minor)? });
        }
    }
    Ok(cofactors)
}

/// Computes det(A) for the augmented matrix [A | B], and A⁻¹B if `is_invertible` accepts that.
pub fn solve_augmented(
    rows: &[Vec<Formula>],
    is_invertible: &dyn Fn(&Formula) -> bool,
    arithmetic: &Arithmetic,
) -> Result<(Option<Rows>, Formula), FormulaError> {
    let ring = arithmetic.ring();
    let order = rows.len();
    let cleared = ClearedMatrix::from_rows(rows, arithmetic)?;
    if let Some(echelon) = images::row_reduce(&cleared.rows, EchelonRequest::Entries, ring)? {
        if !echelon.pivots.iter().copied().eq(0..order) {
            return Ok((None, Formula::ZERO));
        }
        let denominator = ring.reduce(echelon.denominator)?;
        let minor = denominator.scale_by(&RBig::from_parts(1.into(), echelon.scale));
        let determinant = arithmetic.divide_by_factors(minor, cleared.scales.iter().flatten())?;
        if !is_invertible(&determinant) {
            return Ok((None, determinant));
        }
        let numerators =
            to_formulas(try_map_entries(echelon.numerators, &mut |entry| ring.reduce(entry))?);
        let solution =
            divide_entries(&numerators, &Formula::from_polynomial(denominator), arithmetic)?;
        return Ok((Some(solution), determinant));
    }
    let (square, right_sides): (Rows, Rows) =
        rows.iter().map(|row| (row[..order].to_vec(), row[order..].to_vec())).unzip();
    let determinant = compute_determinant(&square, arithmetic)?;
    if !is_invertible(&determinant) {
        return Ok((None, determinant));
    }
    let numerators = if right_sides.iter().all(|row| row.len() == 1) {
        let replace_column = |column: usize| {
            let mut replaced = square.clone();
            for (row, right_side) in replaced.iter_mut().zip(&right_sides) {
                row[column] = right_side[0].clone();
            }
            compute_determinant(&replaced, arithmetic).map(|value| vec![value])
        };
        (0..order).map(replace_column).collect_results()?
    } else {
        product::multiply(&compute_adjugate(&square, arithmetic)?, &right_sides, arithmetic)?
    };
    Ok((Some(divide_entries(&numerators, &determinant, arithmetic)?), determinant))
}

/// Returns about the largest bit length that a coefficient of det(λI − A) can have, with its
/// denominators cleared. Returns `None` if `rows` have too many symbols or square roots.
pub fn bound_characteristic_bits(
    rows: &[Vec<Formula>],
    arithmetic: &Arithmetic,
) -> Result<Option<usize>, FormulaError> {
    let cleared = ClearedMatrix::from_rows(rows, arithmetic)?;
    let layers = IntegerLayers::try_new(&cleared.rows, Scaling::Uniform, arithmetic.ring())?;
    Ok(layers.map(|layers| layers.bound_minor_bits(rows.len())))
}

/// Computes det(λI − A), with `unknown` as λ.
pub fn compute_characteristic_polynomial(
    rows: &[Vec<Formula>],
    unknown: Symbol,
    arithmetic: &Arithmetic,
) -> Result<Formula, FormulaError> {
    let ring = arithmetic.ring();
    if !any_entry(rows, &Formula::has_denominator)
        && let cleared = ClearedMatrix::from_rows(rows, arithmetic)?
        && let Some(coefficients) =
            images::compute_characteristic_coefficients(&cleared.rows, ring)?
    {
        let mut terms = Vec::new();
        for (degree, coefficient) in (0..).zip(coefficients) {
            let power = Monomial::new([(Variable::Symbol(unknown), degree)], Surd::ONE);
            terms.extend(coefficient.multiply_by_powers(&power).into_terms());
        }
        return ring.combine_terms(terms).map(Formula::from_polynomial);
    }
    compute_determinant(
        &arithmetic.build_characteristic_matrix(&Formula::from_symbol(unknown), rows)?,
        arithmetic,
    )
}

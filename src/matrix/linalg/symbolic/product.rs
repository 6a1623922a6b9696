//! The product of matrices of formulas.

use super::layers::index_monomials;
use crate::collections::{CollectResults, SortedMap};
use crate::matrix::linalg::rational;
use crate::matrix::monitor::check_cancelled;
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError, Rows};
use crate::matrix::ring::polynomial::{Monomial, Polynomial, Term};
use crate::matrix::{Matrix, Number, any_entry, sort_by_column, try_map_entries};
use crate::parallel;
use dashu_ratio::RBig;

/// The layers are multiplied if their product has this many times fewer entries than there are
/// products of terms.
const MIN_LAYER_GAIN: usize = 4;
const MAX_LAYER_COUNT: usize = 256;
const MAX_LAYER_PRODUCT_ENTRIES: usize = 1 << 23;

pub fn multiply(
    lhs: &[Vec<Formula>],
    rhs: &[Vec<Formula>],
    arithmetic: &Arithmetic,
) -> Result<Rows, FormulaError> {
    let width = rhs.first().map_or(0, Vec::len);
    let count_products = |(index, rhs_row): (usize, &Vec<Formula>)| {
        let column_term_count: usize = lhs.iter().map(|row| row[index].term_count()).sum();
        column_term_count.saturating_mul(rhs_row.iter().map(Formula::term_count).sum())
    };
    let product_count = rhs.iter().enumerate().map(count_products).fold(0, usize::saturating_add);
    if let Some(product) = multiply_layers(lhs, rhs, product_count / MIN_LAYER_GAIN, arithmetic)? {
        return Ok(product);
    }
    let compute_mean_bits = |rows: &[Vec<Formula>]| {
        let nonzero_entries = || rows.iter().flatten().filter(|entry| !entry.is_zero());
        nonzero_entries().map(Formula::max_coefficient_bits).sum::<usize>()
            / nonzero_entries().count().max(1)
    };
    let ring = arithmetic.ring();
    ring.check_product_budget(product_count, compute_mean_bits(lhs) + compute_mean_bits(rhs))?;
    let multiply_row = |row: &Vec<Formula>| {
        ring.charge_work(width)?;
        let pairs = Vec::from_iter(row.iter().zip(rhs).filter(|(entry, _)| !entry.is_zero()));
        let compute_entry = |column: usize| {
            arithmetic
                .sum_of_products(pairs.iter().map(|(entry, rhs_row)| (*entry, &rhs_row[column])))
        };
        (0..width).map(compute_entry).collect_results()
    };
    lhs.iter().map(multiply_row).collect_results()
}

/// Multiplies polynomial matrices as sums of monomials times rational matrices. With the layers of
/// `lhs` stacked, and those of `rhs` side by side, one rational product multiplies every pair.
/// Returns `None` if that would have over `max_entry_count` entries.
fn multiply_layers(
    lhs: &[Vec<Formula>],
    rhs: &[Vec<Formula>],
    max_entry_count: usize,
    arithmetic: &Arithmetic,
) -> Result<Option<Rows>, FormulaError> {
    let (height, width) = (lhs.len(), rhs.first().map_or(0, Vec::len));
    let to_polynomials = |rows: &[Vec<Formula>]| -> Vec<Vec<Polynomial>> {
        let to_polynomial = |entry: &Formula| entry.numerator_polynomial().clone();
        rows.iter().map(|row| row.iter().map(to_polynomial).collect()).collect()
    };
    if height * width > max_entry_count
        || [lhs, rhs].iter().any(|rows| any_entry(rows, &Formula::has_denominator))
    {
        return Ok(None);
    }
    let operands = [lhs, rhs].map(to_polynomials);
    let [Some(lhs_layers), Some(rhs_layers)] =
        operands.each_ref().map(|rows| index_monomials(rows, MAX_LAYER_COUNT))
    else {
        return Ok(None);
    };
    let (lhs_count, rhs_count) = (lhs_layers.len(), rhs_layers.len());
    if height * lhs_count * width * rhs_count > max_entry_count.min(MAX_LAYER_PRODUCT_ENTRIES) {
        return Ok(None);
    }
    let ring = arithmetic.ring();
    let monitor = ring.monitor();
    let product = rational::multiply(
        &gather_layers(&operands[0], &lhs_layers, (lhs_count, 1)),
        &gather_layers(&operands[1], &rhs_layers, (1, rhs_count)),
        monitor,
    )?;
    let mut monomial_products = vec![Polynomial::ZERO; lhs_count * rhs_count];
    let to_polynomial = |monomial: &Monomial| Polynomial::from_term(RBig::ONE, monomial.clone());
    for (lhs_monomial, lhs_layer) in lhs_layers.iter() {
        for (rhs_monomial, rhs_layer) in rhs_layers.iter() {
            monomial_products[lhs_layer * rhs_count + rhs_layer] =
                ring.multiply(&to_polynomial(lhs_monomial), &to_polynomial(rhs_monomial))?;
        }
    }
    let assemble_row = |row: usize| {
        check_cancelled(monitor)?;
        let mut terms: Vec<Vec<Term>> = vec![Vec::new(); width];
        for lhs_layer in 0..lhs_count {
            for (position, number) in &product.rows[row * lhs_count + lhs_layer] {
                let monomials =
                    &monomial_products[lhs_layer * rhs_count + *position as usize % rhs_count];
                terms[*position as usize / rhs_count]
                    .extend(monomials.scale_by(&number.to_rational()).into_terms());
            }
        }
        Ok::<_, FormulaError>(Vec::from_iter(terms.into_iter().map(Polynomial::from_terms)))
    };
    let rows = parallel::try_map(height, assemble_row)?;
    try_map_entries(rows, &mut |entry| arithmetic.reduce(Formula::from_polynomial(entry))).map(Some)
}

/// Replaces each entry of `rows` by a block of its coefficients, indexed by `layers`. The block is
/// one column or one row.
fn gather_layers(
    rows: &[Vec<Polynomial>],
    layers: &SortedMap<&Monomial, usize>,
    (block_height, block_width): (usize, usize),
) -> Matrix {
    let mut sparse_rows = vec![Vec::new(); rows.len() * block_height];
    for (row, entries) in rows.iter().enumerate() {
        for (column, entry) in entries.iter().enumerate() {
            for term in entry.terms() {
                let layer = layers[&&term.monomial];
                let position = column * block_width + layer % block_width;
                sparse_rows[row * block_height + layer % block_height]
                    .push((position as u32, Number::new(term.coefficient.clone(), 0)));
            }
        }
    }
    for row in &mut sparse_rows {
        sort_by_column(row);
    }
    Matrix { rows: sparse_rows, width: rows[0].len() * block_width, notes: Vec::new() }
}

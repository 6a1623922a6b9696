//! Row reduction at a root that is not a formula, such as a root of k³ − 2.
//!
//! Modulo the root's defining polynomial, of degree d, multiplying by an entry is a linear map on
//! the d coefficients. Each entry is replaced by the matrix of that map, and the result is reduced
//! as usual. If its pivots fill whole blocks, they give the reduced form at all the roots. A block
//! with fewer pivots gives a factor of the polynomial instead, and the two factors are then
//! processed separately.

use crate::collections::CollectResults;
use crate::matrix::MatrixError;
use crate::matrix::linalg::echelon::row_reduce;
use crate::matrix::linalg::{ClearedMatrix, EchelonRequest, MatrixData, ReducedEchelon};
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError, Symbol};
use crate::matrix::ring::primes::first_prime;

/// The limit on the order of the matrix of blocks, whose entries are built as formulas.
const MAX_BLOCK_ORDER: usize = 2000;

/// The result of a computation at all roots of a polynomial.
pub enum RootsResult<T> {
    /// The result that is common to all roots, in terms of the root's symbol.
    Uniform(T),
    /// The roots of these two factors have different results.
    Split([Formula; 2]),
}

/// Row-reduces `rows` with `unknown` as a root of `polynomial`, which must be square-free and have
/// no root at which an entry divides by zero.
pub fn row_reduce_at_roots(
    rows: &[Vec<Formula>],
    polynomial: &Formula,
    unknown: Symbol,
    arithmetic: &Arithmetic,
) -> Result<RootsResult<ReducedEchelon>, FormulaError> {
    let coefficients = arithmetic.extract_coefficients(polynomial, unknown)?;
    let degree = coefficients.len() - 1;
    let monic = coefficients
        .iter()
        .map(|value| arithmetic.divide(value, &coefficients[degree]))
        .collect_results()?;
    let entry_count = rows.len() * rows.first().map_or(0, Vec::len);
    if entry_count * degree * degree > MAX_BLOCK_ORDER.pow(2) {
        return Err(MatrixError::too_large(format!(
            "row reduction at a root takes an order times degree of up to {MAX_BLOCK_ORDER}, and here that is {} × {degree}",
            entry_count.isqrt()
        )).into());
    }
    let blocks = expand_to_blocks(rows, &monic, unknown, arithmetic)?;
    let echelon = reduce_blocks(blocks, degree, arithmetic)?;
    let to_formula = |coefficients: &[Formula]| {
        arithmetic.evaluate_polynomial(coefficients, &Formula::from_symbol(unknown))
    };
    // Extracts the entries of `count` rows from `first_row`, in the free column at `free_index`.
    let extract_entries = |first_row: usize, count: usize, free_index: usize| {
        Vec::from_iter(
            (first_row..first_row + count)
                .map(|row| echelon.free_columns.get_entry(row, free_index)),
        )
    };
    let mut pivots = Vec::new();
    for block in echelon.pivots.chunk_by(|lhs, rhs| lhs / degree == rhs / degree) {
        let column = block[0] / degree;
        if block.len() < degree {
            // The next power of the root is a combination of the lower ones.
            let weights = extract_entries(
                pivots.len() * degree,
                block.len(),
                (column - pivots.len()) * degree,
            );
            let mut factor = Vec::from_iter(weights.iter().map(Formula::negate));
            factor.push(Formula::from_rational(1));
            let cofactor = divide_by_monic(&mut monic.clone(), &factor, arithmetic)?;
            return Ok(RootsResult::Split([to_formula(&factor)?, to_formula(&cofactor)?]));
        }
        pivots.push(column);
    }
    let width = echelon.width / degree;
    let free_count = width - pivots.len();
    let build_row = |row: usize| {
        (0..free_count)
            .map(|column| to_formula(&extract_entries(row * degree, degree, column * degree)))
            .collect_results()
    };
    let free_columns = MatrixData::from_rows_of_width(
        (0..pivots.len()).map(build_row).collect_results()?,
        free_count,
    );
    let divisor = Formula::from_rational(1);
    Ok(RootsResult::Uniform(ReducedEchelon {
        height: rows.len(),
        width,
        pivots,
        free_columns,
        divisor,
    }))
}

/// Reduces `blocks`, which are `degree` columns wide. If the first column of a block has no pivot,
/// neither have the others, and their entries are not needed. So where a reduction modulo a prime
/// suggests that, the others are cleared first.
fn reduce_blocks(
    blocks: MatrixData,
    degree: usize,
    arithmetic: &Arithmetic,
) -> Result<ReducedEchelon, FormulaError> {
    let modular = Arithmetic::new(Some(first_prime().modulus().into()), arithmetic.monitor());
    if let MatrixData::Numbers(matrix) = &blocks
        && let Ok(guess) = row_reduce(&blocks, EchelonRequest::Rank, &modular)
    {
        let has_pivot = |column: usize| guess.pivots.binary_search(&column).is_ok();
        let mut pruned = matrix.clone();
        for row in &mut pruned.rows {
            row.retain(|&(column, _)| {
                (column as usize).is_multiple_of(degree)
                    || has_pivot(column as usize / degree * degree)
            });
        }
        let echelon =
            row_reduce(&MatrixData::Numbers(pruned), EchelonRequest::Entries, arithmetic)?;
        if echelon.pivots == guess.pivots {
            return Ok(echelon);
        }
    }
    row_reduce(&blocks, EchelonRequest::Entries, arithmetic)
}

/// Replaces each entry of `rows` by a block whose column j holds the coefficients of that entry
/// times `unknown`ʲ, modulo the polynomial `monic`.
fn expand_to_blocks(
    rows: &[Vec<Formula>],
    monic: &[Formula],
    unknown: Symbol,
    arithmetic: &Arithmetic,
) -> Result<MatrixData, FormulaError> {
    let degree = monic.len() - 1;
    let mut block_rows = Vec::new();
    for row in ClearedMatrix::from_rows(rows, arithmetic)?.rows {
        let mut band = vec![Vec::new(); degree];
        for entry in row {
            let mut multiple =
                arithmetic.extract_coefficients(&Formula::from_polynomial(entry), unknown)?;
            for _ in 0..degree {
                divide_by_monic(&mut multiple, monic, arithmetic)?;
                multiple.resize(degree, Formula::ZERO);
                for (block_row, coefficient) in band.iter_mut().zip(&multiple) {
                    block_row.push(coefficient.clone());
                }
                multiple.insert(0, Formula::ZERO);
            }
        }
        block_rows.append(&mut band);
    }
    Ok(MatrixData::from_rows(block_rows))
}

/// Returns the quotient's coefficients, and leaves the remainder's in `dividend`.
fn divide_by_monic(
    dividend: &mut Vec<Formula>,
    divisor: &[Formula],
    arithmetic: &Arithmetic,
) -> Result<Vec<Formula>, FormulaError> {
    let mut quotient = Vec::new();
    while let Some(shift) = dividend.len().checked_sub(divisor.len()) {
        let factor = dividend.pop().unwrap_or_default();
        if !factor.is_zero() {
            for (value, subtrahend) in dividend[shift..].iter_mut().zip(divisor) {
                *value = arithmetic.subtract(value, &arithmetic.multiply(&factor, subtrahend)?)?;
            }
        }
        quotient.insert(0, factor);
    }
    Ok(quotient)
}

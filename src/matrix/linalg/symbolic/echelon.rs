//! The reduced row echelon form of a matrix of formulas.

use super::cleared::ClearedMatrix;
use super::images::PolynomialEchelon;
use super::{bareiss, images};
use crate::collections::CollectResults;
use crate::matrix::linalg::EchelonRequest;
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError, Rows};
use crate::matrix::ring::polynomial::{Polynomial, Ring, Variable};
use crate::matrix::{MatrixError, any_entry};
use crate::parallel;

/// Below this many entries, starting threads costs more than it saves.
const MIN_PARALLEL_ENTRY_COUNT: usize = 20;
/// Up to this many rows, arithmetic on formulas is fast enough to be used for a simpler result.
const MAX_SIMPLIFIED_HEIGHT: usize = 6;

/// A reduced row echelon form of formulas.
pub struct SymbolicEchelon {
    pub pivots: Vec<usize>,
    /// For each pivot row, its entry in each non-pivot column.
    pub free_columns: Rows,
    /// The form holds wherever this is nonzero.
    pub divisor: Formula,
}

pub fn row_reduce(
    rows: &[Vec<Formula>],
    request: EchelonRequest,
    arithmetic: &Arithmetic,
) -> Result<SymbolicEchelon, FormulaError> {
    check_reducible(any_entry(rows, &|entry| entry.degree() > 0), arithmetic)?;
    let ring = arithmetic.ring();
    let ClearedMatrix { rows, scales } = ClearedMatrix::from_rows(rows, arithmetic)?;
    // Images would miss a minor that is zero only by sin² + cos² = 1, or modulo the modulus.
    let has_sine = |entry: &Polynomial| {
        entry.degree() > 0 && matches!(entry.collect_variables().last(), Some(Variable::Sin(_)))
    };
    let can_use_images = ring.modulus().is_none() && !any_entry(&rows, &has_sine);
    let from_images =
        can_use_images.then(|| images::row_reduce(&rows, request, ring)).transpose()?;
    let mut echelon = match from_images.flatten() {
        Some(echelon) if !may_have_simpler_minor(&echelon, rows.len()) => {
            rationalize_leading_coefficient(echelon, ring)?
        }
        _ => bareiss::row_reduce(rows, request, ring)?,
    };
    if request == EchelonRequest::Rank {
        echelon.numerators.clear();
    }
    let denominator = Formula::from_polynomial(echelon.denominator.clone());
    Ok(SymbolicEchelon {
        pivots: echelon.pivots,
        free_columns: divide_entries(&to_formulas(echelon.numerators), &denominator, arithmetic)?,
        // The matrix is undefined where a denominator is zero, so those factors are dropped.
        divisor: arithmetic
            .divide_by_factors(echelon.denominator, scales.iter().flatten())?
            .primitive_numerator(),
    })
}

/// Returns whether the condition of `echelon` is worth recomputing with Bareiss's choice of simple
/// pivots. With one symbol, each root of the minor is tested anyway.
fn may_have_simpler_minor(echelon: &PolynomialEchelon, height: usize) -> bool {
    height <= MAX_SIMPLIFIED_HEIGHT
        && echelon.pivots.len() < height
        && echelon.denominator.collect_variables().len() > 1
}

/// Scales the fractions of `echelon` so that their denominator's leading coefficient has no surd.
fn rationalize_leading_coefficient(
    mut echelon: PolynomialEchelon,
    ring: &Ring,
) -> Result<PolynomialEchelon, FormulaError> {
    let leading = echelon.denominator.extract_leading_constant();
    if echelon.denominator.degree() > 0
        && leading.has_surds()
        && let Some(reciprocal) = ring.try_invert(&leading)?
    {
        let factor = reciprocal.to_primitive();
        for entry in echelon.numerators.iter_mut().flatten().chain([&mut echelon.denominator]) {
            *entry = ring.with_fresh_budget().multiply(entry, &factor)?;
        }
    }
    Ok(echelon)
}

/// Rejects symbols under a modulus, where their quotients cannot be cancelled.
pub fn check_reducible(has_symbols: bool, arithmetic: &Arithmetic) -> Result<(), MatrixError> {
    if arithmetic.modulus().is_some() && has_symbols {
        return Err(MatrixError::unsupported(
            "row reduction takes symbols or a modulus, but not both: give each symbol a value",
        ));
    }
    Ok(())
}

pub fn to_formulas(rows: Vec<Vec<Polynomial>>) -> Rows {
    rows.into_iter().map(|row| row.into_iter().map(Formula::from_polynomial).collect()).collect()
}

/// Divides each of `numerators` by the nonzero `divisor`, in parallel.
pub fn divide_entries(
    numerators: &Rows,
    divisor: &Formula,
    arithmetic: &Arithmetic,
) -> Result<Rows, FormulaError> {
    // A constant reciprocal is applied in two parts, so that only the last step needs GCDs.
    let reciprocal_parts = arithmetic.try_invert(divisor)?.map(|reciprocal| {
        [
            reciprocal.primitive_numerator(),
            Formula::from_rational(reciprocal.numerator_polynomial().compute_content()),
        ]
    });
    let (modulus, monitor) = (arithmetic.modulus(), arithmetic.monitor());
    let divide_entry = |numerator: &Formula| {
        let arithmetic = Arithmetic::new(modulus.cloned(), monitor);
        match &reciprocal_parts {
            Some([primitive, content]) => {
                arithmetic.multiply(&arithmetic.multiply(numerator, primitive)?, content)
            }
            None => arithmetic.divide(numerator, divisor),
        }
    };
    let width = numerators.first().map_or(0, Vec::len);
    let min_batch_size =
        if numerators.len() * width < MIN_PARALLEL_ENTRY_COUNT { numerators.len() } else { 1 };
    parallel::try_map_batches(numerators.len(), min_batch_size, &|index| {
        numerators[index].iter().map(divide_entry).collect_results()
    })
}

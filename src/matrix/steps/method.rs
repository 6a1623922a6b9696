//! The derivation of one determinant, by the requested or the most suitable method.

use super::chain::EqualityChain;
use super::row_operation::ScaledMatrix;
use super::{DerivationMethod, DerivationRequest, Grid, cofactors, products, reduction};
use crate::matrix::linalg::square;
use crate::matrix::ring::formula::{Arithmetic, Formula};
use crate::matrix::{MatrixError, all_entries, any_entry};

/// The derivation of one determinant: its method, its lines and its value.
pub struct DeterminantDerivation {
    /// Such as "By cofactors".
    pub title: &'static str,
    pub method: DerivationMethod,
    pub chain: EqualityChain,
    pub value: Formula,
}

/// Derives the determinant of `grid`. `request` must already be validated for its order.
pub fn derive_determinant(
    grid: &Grid,
    request: DerivationRequest,
    arithmetic: &Arithmetic,
) -> Result<DeterminantDerivation, MatrixError> {
    let method = match request.method {
        _ if grid.len() < 2 => DerivationMethod::Formula,
        Some(method) => method,
        None => select_method(grid, arithmetic),
    };
    let mut chain = EqualityChain::new(grid.clone());
    let title = match method {
        DerivationMethod::Formula => products::expand_by_formula(grid, &mut chain),
        DerivationMethod::Permutations => {
            products::expand_by_permutations(grid, &mut chain);
            "By the sum over permutations"
        }
        DerivationMethod::Cofactors => {
            let expansion_line =
                request.expansion_line.filter(|row_or_col| row_or_col.index < grid.len());
            cofactors::expand_along(
                expansion_line.unwrap_or_else(|| cofactors::select_expansion_line(grid)),
                &mut chain,
            );
            cofactors::evaluate_determinants(&mut chain, arithmetic)?;
            "By cofactors"
        }
        DerivationMethod::Reduction | DerivationMethod::GaussJordan => {
            reduction::reduce_to_triangular(
                ScaledMatrix::new(grid.clone()),
                &mut chain,
                arithmetic,
            )?;
            "By row reduction"
        }
    };
    let value = chain.evaluate_last_line(arithmetic)?;
    Ok(DeterminantDerivation { title, method, chain, value })
}

/// Selects the method that a teacher would use for `grid`.
pub fn select_method(grid: &Grid, arithmetic: &Arithmetic) -> DerivationMethod {
    let order = grid.len();
    let has_symbols = any_entry(grid, &|entry| entry.degree() > 0);
    match order {
        0..=2 => DerivationMethod::Formula,
        _ if square::is_triangular(grid) => DerivationMethod::Reduction,
        3..=5 if cofactors::select_expansion_line(grid).count_zeros(grid) + 2 >= order.max(4) => {
            DerivationMethod::Cofactors
        }
        3..=5 if has_symbols && is_factored_by_reduction(grid, arithmetic) => {
            DerivationMethod::Reduction
        }
        3 => DerivationMethod::Formula,
        4..=5 if has_symbols && grid.iter().all(|row| row[0].degree() > 0) => {
            DerivationMethod::Cofactors
        }
        4..=5 if has_symbols && try_fraction_free_reduction(grid, arithmetic).is_none() => {
            DerivationMethod::Cofactors
        }
        _ => DerivationMethod::Reduction,
    }
}

/// Returns whether row reduction ends at 0 or in a product of sums, as for a Vandermonde matrix.
fn is_factored_by_reduction(grid: &Grid, arithmetic: &Arithmetic) -> bool {
    let is_sum = |factor: &&Formula| factor.degree() > 0 && factor.term_count() > 1;
    match &try_fraction_free_reduction(grid, arithmetic).map_or_default(|chain| chain.last_terms())
        [..]
    {
        [term] => term.factors == [Formula::ZERO] || term.factors.iter().filter(is_sum).count() > 1,
        _ => false,
    }
}

/// Returns the lines of a row reduction, unless it fails or introduces fractions into an integer
/// matrix.
fn try_fraction_free_reduction(grid: &Grid, arithmetic: &Arithmetic) -> Option<EqualityChain> {
    let mut chain = EqualityChain::new(grid.clone());
    reduction::reduce_to_triangular(
        ScaledMatrix::new(grid.clone()),
        &mut chain,
        &arithmetic.with_fresh_budget(),
    )
    .ok()?;
    let is_integral = |formula: &Formula| formula.numerator_polynomial().compute_content().is_int();
    let mut terms = chain.lines.iter().flat_map(|line| &line.terms);
    let is_fraction_free = terms.all(|term| {
        term.factors
            .iter()
            .chain(term.pending_matrix().into_iter().flatten().flatten())
            .all(is_integral)
    });
    (is_fraction_free || !all_entries(grid, &is_integral)).then_some(chain)
}

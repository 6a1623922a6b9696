//! The roots of a polynomial modulo M.

use crate::collections;
use crate::matrix::ring::field::ResidueRing;
use crate::matrix::ring::polynomial::monomial::Variable;
use crate::matrix::ring::polynomial::{FormulaError, Polynomial, Ring};
use crate::matrix::ring::primality::is_prime;
use crate::matrix::ring::residues::with_residue_ring;
use crate::matrix::ring::univariate::{divide_with_remainder, find_distinct_roots};
use dashu_base::BitTest;
use dashu_int::{IBig, UBig};

/// The roots modulo a composite number are found by trying every residue, up to this modulus.
const MAX_COMPOSITE_MODULUS: u32 = 100_000;
/// The number of products of words that count as one term multiplication.
const WORD_PRODUCTS_PER_WORK_UNIT: usize = 16;

/// Finds each root in ascending order, with its multiplicity. Returns `None` if the modulus is
/// large and composite. `polynomial` must be nonzero, and in `variable` alone.
pub fn find_residue_roots(
    polynomial: &Polynomial,
    variable: Variable,
    ring: &Ring,
) -> Result<Option<Vec<(IBig, u32)>>, FormulaError> {
    let modulus = get_modulus(ring);
    let mut roots = Vec::new();
    with_residue_ring!(modulus, |residues| {
        let coefficients = to_residues(residues, polynomial, variable);
        let Some(candidates) = list_candidates(residues, &coefficients, ring)? else {
            return Ok(None);
        };
        for root in candidates {
            ring.charge_work(0)?;
            let (_, multiplicity) = deflate_residues(residues, coefficients.clone(), &root);
            if multiplicity > 0 {
                roots.push((residues.to_integer(&root), multiplicity));
            }
        }
    });
    collections::sort_by(&mut roots, Ord::cmp);
    Ok(Some(roots))
}

/// Divides `polynomial` by x − `root` as many times as possible. Returns the quotient and the
/// multiplicity.
pub fn deflate_root(
    polynomial: &Polynomial,
    variable: Variable,
    root: &IBig,
    ring: &Ring,
) -> (Polynomial, u32) {
    with_residue_ring!(get_modulus(ring), |residues| {
        let coefficients = to_residues(residues, polynomial, variable);
        let (quotient, multiplicity) =
            deflate_residues(residues, coefficients, &residues.embed_integer(root));
        let integers = Vec::from_iter(quotient.iter().map(|value| residues.to_integer(value)));
        (Polynomial::from_coefficients(variable, integers), multiplicity)
    })
}

fn get_modulus<'a>(ring: &'a Ring) -> &'a UBig {
    ring.modulus().expect("residue roots are only searched under a modulus")
}

/// Lists residues that include every root of `coefficients`.
fn list_candidates<R: ResidueRing>(
    residues: &R,
    coefficients: &[R::Element],
    ring: &Ring,
) -> Result<Option<Vec<R::Element>>, FormulaError> {
    let modulus = get_modulus(ring);
    if is_prime(modulus) {
        let bits = modulus.bit_len();
        let product_count = coefficients.len().pow(2) * bits * bits.div_ceil(64).pow(2);
        ring.charge_work(product_count / WORD_PRODUCTS_PER_WORK_UNIT)?;
        return Ok(find_distinct_roots(residues, modulus, coefficients));
    }
    let count = u32::try_from(modulus).ok().filter(|&count| count <= MAX_COMPOSITE_MODULUS);
    Ok(count.map(|count| (0..count).map(|value| residues.embed_word(value.into())).collect()))
}

fn to_residues<R: ResidueRing>(
    residues: &R,
    polynomial: &Polynomial,
    variable: Variable,
) -> Vec<R::Element> {
    let to_residue = |coefficient: &Polynomial| {
        residues
            .embed_integer(coefficient.as_rational().expect("there is one variable").numerator())
    };
    polynomial.extract_coefficients(variable).iter().map(to_residue).collect()
}

fn deflate_residues<R: ResidueRing>(
    residues: &R,
    mut polynomial: Vec<R::Element>,
    root: &R::Element,
) -> (Vec<R::Element>, u32) {
    let factor = [residues.negate(root), residues.embed_word(1)];
    let mut multiplicity = 0;
    loop {
        let mut remainder = polynomial.clone();
        match divide_with_remainder(residues, &mut remainder, &factor) {
            Some(quotient) if remainder.is_empty() && !quotient.is_empty() => polynomial = quotient,
            _ => return (polynomial, multiplicity),
        }
        multiplicity += 1;
    }
}

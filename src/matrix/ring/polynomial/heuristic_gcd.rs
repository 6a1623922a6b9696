//! The GCD of integer polynomials from one GCD of integers (Char, Geddes and Gonnet).
//!
//! A variable is replaced by an integer that exceeds twice each coefficient of one operand. The GCD
//! of the results, written in that base, gives a candidate. If the candidate divides both operands,
//! it is proved to be the greatest divisor.

use super::value::Term;
use super::{FormulaError, Polynomial, Ring, Variable};
use crate::collections::CollectResults;
use dashu_base::{DivRemEuclid, Gcd};
use dashu_int::IBig;
use dashu_ratio::RBig;

/// Headroom in the base for a factor that only the cofactors' values share.
const MARGIN_BITS: usize = 24;
/// The integer GCD takes quadratic time, so longer values are left to other methods.
const MAX_VALUE_BITS: usize = 150_000;

/// Computes the GCD of `pair`, which must have integer coefficients and no surd. Returns `None` if
/// an operand is zero, the integers would be too long, or the candidate is not a divisor.
pub fn try_compute_gcd(
    pair: [&Polynomial; 2],
    ring: &Ring,
) -> Result<Option<Polynomial>, FormulaError> {
    if pair.iter().any(|part| part.is_zero()) {
        return Ok(None);
    }
    let [lhs_content, rhs_content] = pair.map(|part| part.compute_content().into_parts().0);
    let content = RBig::from(lhs_content.gcd(rhs_content));
    if pair.iter().any(|part| part.degree() == 0) {
        return Ok(Some(Polynomial::from_rational(content)));
    }
    let pair = pair.map(Polynomial::as_primitive);
    let (variable, _) = pair[0].terms()[0].monomial.powers()[0];
    let [lhs_bits, rhs_bits] =
        pair.each_ref().map(|part| part.terms().iter().map(Term::bit_length).fold(0, usize::max));
    let base_bits = lhs_bits.min(rhs_bits) + MARGIN_BITS;
    let degree = pair[0].degree_in(variable).max(pair[1].degree_in(variable));
    if base_bits * degree as usize + lhs_bits.max(rhs_bits) > MAX_VALUE_BITS {
        return Ok(None);
    }
    // Values at a power of two would often share another.
    let base = (IBig::ONE << base_bits) + 27;
    let substitute = |part: &Polynomial| {
        ring.substitute_variable(part, variable, &Polynomial::from_rational(IBig::clone(&base)))
    };
    let values: Vec<_> = pair.iter().map(|part| substitute(part)).collect_results()?;
    let Some(value) = try_compute_gcd([&values[0], &values[1]], ring)? else { return Ok(None) };
    let candidate = expand_in_base(&value, &base, variable).to_primitive();
    for part in &pair {
        if ring.divide_exact(part, &candidate)?.is_none() {
            return Ok(None);
        }
    }
    Ok(Some(candidate.into_scaled(&content)))
}

/// Writes each coefficient of `value` in `base` with signed digits, and makes the digit at each
/// index the coefficient of that power of `variable`.
fn expand_in_base(value: &Polynomial, base: &IBig, variable: Variable) -> Polynomial {
    let half = base >> 1;
    let mut terms = Vec::new();
    for term in value.terms() {
        let mut rest = term.coefficient.numerator().clone();
        for exponent in 0.. {
            if rest.is_zero() {
                break;
            }
            let (quotient, digit) = (rest + &half).div_rem_euclid(base);
            let monomial = term.monomial.with_exponent(variable, exponent);
            terms.push(Term { monomial, coefficient: (IBig::from(digit) - &half).into() });
            rest = quotient;
        }
    }
    Polynomial::from_terms(terms)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matrix::analysis::tests::parse_formula;
    use crate::matrix::monitor::Unmonitored;
    use crate::random::SeededRng;

    #[test]
    fn gcd_is_product_of_shared_irreducible_factors() {
        let factors = ["x+y", "x*y-7", "x^2+y^2*z+1", "3*x-10^20*z", "y", "z^3-2", "2", "3"];
        let ring = Ring::new(None, &Unmonitored);
        let mut rng = SeededRng::new(1);
        for _ in 0..40 {
            let exponents = factors.map(|_| [rng.next_below(5) / 2, rng.next_below(3) / 2]);
            let build_product = |select: fn([usize; 2]) -> usize| {
                let powers = factors
                    .iter()
                    .zip(exponents)
                    .map(|(factor, pair)| format!("({factor})^{}", select(pair)));
                parse_formula(&Vec::from_iter(powers).join("*")).numerator
            };
            let pair = [build_product(|[lhs, _]| lhs), build_product(|[_, rhs]| rhs)];
            let gcd = try_compute_gcd(pair.each_ref(), &ring).unwrap().unwrap();
            let expected = build_product(|[lhs, rhs]| lhs.min(rhs));
            assert!([expected.scale_by(&RBig::NEG_ONE), expected].contains(&gcd), "{exponents:?}");
        }
    }
}

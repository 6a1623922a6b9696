//! Square roots of rationals, with square factors extracted.

use super::Polynomial;
use super::monomial::{Monomial, Surd};
use dashu_base::{BitTest, SquareRootRem, UnsignedAbs};
use dashu_int::UBig;
use dashu_ratio::RBig;

const MAX_TRIAL_DIVISOR: u64 = 100_000;
/// Trial division is skipped for longer numbers, for which it is too slow.
const MAX_TRIAL_DIVISION_BITS: usize = 10_000;

/// The square root of a rational, simplified as far as trial division allows.
pub struct SquareRoot {
    pub value: Polynomial,
    /// False if the radicand may still have a square factor that is too large to find.
    pub is_square_free: bool,
}

pub fn simplify_square_root(number: &RBig) -> SquareRoot {
    if number.is_zero() {
        return SquareRoot { value: Polynomial::ZERO, is_square_free: true };
    }
    let numerator = extract_square_factors(number.numerator().unsigned_abs());
    let denominator = extract_square_factors(number.denominator().clone());
    let surd = Surd {
        is_imaginary: *number < RBig::ZERO,
        radicand: numerator.radicand * &denominator.radicand,
    };
    let coefficient = RBig::from_parts(
        numerator.coefficient.into(),
        denominator.coefficient * denominator.radicand,
    );
    SquareRoot {
        value: Polynomial::from_term(coefficient, Monomial::new([], surd)),
        is_square_free: numerator.is_square_free && denominator.is_square_free,
    }
}

/// A number as `coefficient`² × `radicand`.
struct SquareFreeSplit {
    coefficient: UBig,
    radicand: UBig,
    is_square_free: bool,
}

fn extract_square_factors(mut cofactor: UBig) -> SquareFreeSplit {
    let mut coefficient = UBig::ONE;
    let mut radicand = UBig::ONE;
    let mut divisor = 2u64;
    // Below the cube of the divisor, the cofactor is either a square or square-free.
    let is_fully_searched = |cofactor: &UBig, divisor: u64| *cofactor < UBig::from(divisor.pow(3));
    let is_small_enough = cofactor.bit_len() <= MAX_TRIAL_DIVISION_BITS;
    while is_small_enough && divisor <= MAX_TRIAL_DIVISOR && !is_fully_searched(&cofactor, divisor)
    {
        if &cofactor % (divisor * divisor) == 0 {
            cofactor /= divisor * divisor;
            coefficient *= divisor;
        } else if &cofactor % divisor == 0 {
            cofactor /= divisor;
            radicand *= divisor;
        } else {
            divisor += 1 + divisor % 2;
        }
    }
    let (root, remainder) = cofactor.sqrt_rem();
    if remainder.is_zero() {
        return SquareFreeSplit { coefficient: coefficient * root, radicand, is_square_free: true };
    }
    SquareFreeSplit {
        is_square_free: is_fully_searched(&cofactor, divisor),
        coefficient,
        radicand: radicand * cofactor,
    }
}

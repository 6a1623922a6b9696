//! The argument of a sine, a cosine or an exponential.

use super::symbol::Symbol;
use dashu_ratio::RBig;

/// A rational multiple of one symbol or of the product of two, such as `3t`, `x/2` or `ωt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Argument {
    first: Symbol,
    second: Option<Symbol>,
    numerator: i16,
    denominator: u16,
}

impl Argument {
    pub const fn new(first: Symbol, second: Option<Symbol>) -> Self {
        Self { first, second, numerator: 1, denominator: 1 }
    }

    pub fn symbols(self) -> impl Iterator<Item = Symbol> {
        [self.first].into_iter().chain(self.second)
    }

    pub fn coefficient(self) -> RBig {
        RBig::from_parts(self.numerator.into(), self.denominator.into())
    }

    /// Replaces the coefficient with `coefficient`. Returns `None` if that has too many digits.
    pub fn with_coefficient(self, coefficient: &RBig) -> Option<Self> {
        let numerator = coefficient.numerator().try_into().ok()?;
        Some(Self { numerator, denominator: coefficient.denominator().try_into().ok()?, ..self })
    }

    /// Returns the argument with coefficient 1.
    pub const fn without_coefficient(self) -> Self {
        Self::new(self.first, self.second)
    }

    pub const fn negate(self) -> Self {
        Self { numerator: -self.numerator, ..self }
    }
}

//! A term without its rational coefficient.

use super::Symbol;
use super::argument::Argument;
use dashu_base::{BitTest, Gcd};
use dashu_int::{IBig, UBig};
use std::cmp::{Ordering, Reverse};

/// An indeterminate of a polynomial.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    Symbol(Symbol),
    Exp(Argument),
    Cos(Argument),
    Sin(Argument),
}

impl Variable {
    /// Returns the function's argument, or `None` for a plain symbol.
    pub const fn argument(self) -> Option<Argument> {
        match self {
            Self::Symbol(_) => None,
            Self::Exp(argument) | Self::Cos(argument) | Self::Sin(argument) => Some(argument),
        }
    }

    const fn sort_key(self) -> (u8, Option<Argument>) {
        let variant = match self {
            Self::Symbol(_) => 0,
            Self::Exp(_) => 1,
            Self::Cos(_) => 2,
            Self::Sin(_) => 3,
        };
        (variant, self.argument())
    }

    pub fn symbols(self) -> impl Iterator<Item = Symbol> {
        let argument = match self {
            Self::Symbol(symbol) => Argument::new(symbol, None),
            Self::Exp(argument) | Self::Cos(argument) | Self::Sin(argument) => argument,
        };
        argument.symbols()
    }
}

/// Orders by variant first. Large results compare plain symbols millions of times, so that case is
/// inlined.
impl Ord for Variable {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Symbol(lhs), Self::Symbol(rhs)) => lhs.cmp(rhs),
            _ => self.sort_key().cmp(&other.sort_key()),
        }
    }
}

impl PartialOrd for Variable {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The square root of a square-free number, optionally times i. Distinct surds are linearly
/// independent over the rationals.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Surd {
    pub is_imaginary: bool,
    pub radicand: UBig,
}

impl Surd {
    pub const ONE: Self = Self { is_imaginary: false, radicand: UBig::ONE };

    pub fn is_one(&self) -> bool {
        !self.is_imaginary && self.radicand.is_one()
    }

    pub fn bit_length(&self) -> usize {
        self.radicand.bit_len()
    }

    /// Returns the product as an integer and a surd.
    pub fn multiply_by(&self, other: &Self) -> (IBig, Self) {
        if self.is_one() {
            return (IBig::ONE, other.clone());
        }
        let common_factor = (&self.radicand).gcd(&other.radicand);
        let radicand = &self.radicand / &common_factor * (&other.radicand / &common_factor);
        let integer_factor = if self.is_imaginary && other.is_imaginary {
            -common_factor
        } else {
            common_factor.into()
        };
        (integer_factor, Self { is_imaginary: self.is_imaginary != other.is_imaginary, radicand })
    }
}

/// A product of powers of variables and a surd. Monomials sort in output order, highest degree
/// first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Monomial {
    degree: u32,
    /// Sorted by variable. No exponent is zero.
    powers: Box<[(Variable, u32)]>,
    pub surd: Surd,
}

impl Monomial {
    /// Creates a monomial from `powers`, which must be sorted by variable.
    pub fn new(powers: impl IntoIterator<Item = (Variable, u32)>, surd: Surd) -> Self {
        let mut nonzero_powers = Vec::new();
        for power in powers {
            if power.1 > 0 {
                nonzero_powers.push(power);
            }
        }
        Self::from_power_vec(nonzero_powers, surd)
    }

    fn from_power_vec(powers: Vec<(Variable, u32)>, surd: Surd) -> Self {
        Self {
            degree: powers.iter().map(|(_, exponent)| exponent).sum(),
            powers: powers.into(),
            surd,
        }
    }

    /// Like [`Self::new`], for `powers` without zero exponents.
    pub fn from_powers(powers: &[(Variable, u32)], surd: Surd) -> Self {
        Self {
            degree: powers.iter().map(|(_, exponent)| exponent).sum(),
            powers: powers.into(),
            surd,
        }
    }

    pub fn degree(&self) -> u32 {
        self.degree
    }

    pub fn powers(&self) -> &[(Variable, u32)] {
        &self.powers
    }

    pub fn is_one(&self) -> bool {
        self.degree == 0 && self.surd.is_one()
    }

    pub fn get_exponent(&self, variable: Variable) -> u32 {
        let power = self.powers.iter().find(|(other, _)| *other == variable);
        power.map_or(0, |(_, exponent)| *exponent)
    }

    pub fn with_exponent(&self, variable: Variable, exponent: u32) -> Self {
        let start = self.powers.partition_point(|(other, _)| *other < variable);
        let end = self.powers.partition_point(|(other, _)| *other <= variable);
        let power = (exponent > 0).then_some((variable, exponent));
        let powers = [&self.powers[..start], power.as_slice(), &self.powers[end..]].concat();
        Self::from_power_vec(powers, self.surd.clone())
    }

    /// Returns the product as an integer and a monomial, which may contain a squared sine.
    pub fn multiply_by(&self, other: &Self) -> (IBig, Self) {
        let mut powers = Vec::with_capacity(self.powers.len() + other.powers.len());
        let mut rest = &other.powers[..];
        for &(variable, mut exponent) in &self.powers {
            let preceding_count = rest.iter().take_while(|(next, _)| *next < variable).count();
            powers.extend_from_slice(&rest[..preceding_count]);
            rest = &rest[preceding_count..];
            if let [(next, other_exponent), after @ ..] = rest
                && *next == variable
            {
                exponent += other_exponent;
                rest = after;
            }
            powers.push((variable, exponent));
        }
        powers.extend_from_slice(rest);
        let (integer_factor, surd) = self.surd.multiply_by(&other.surd);
        (integer_factor, Self { degree: self.degree + other.degree, powers: powers.into(), surd })
    }

    /// Divides by the powers of `divisor`. Returns `None` if an exponent would be negative.
    pub fn divide_by(&self, divisor: &Self) -> Option<Self> {
        if divisor.powers.iter().any(|&(variable, exponent)| self.get_exponent(variable) < exponent)
        {
            return None;
        }
        let subtract_exponent =
            |&(variable, exponent)| (variable, exponent - divisor.get_exponent(variable));
        Some(Self::new(self.powers.iter().map(subtract_exponent), self.surd.clone()))
    }

    /// Returns the greatest common divisor of the two monomials' powers.
    pub fn find_common_monomial(&self, other: &Self) -> Self {
        let min_exponent =
            |&(variable, exponent)| (variable, other.get_exponent(variable).min(exponent));
        Self::new(self.powers.iter().map(min_exponent), Surd::ONE)
    }

    /// Finds the argument of a sine whose exponent is at least 2.
    pub fn find_squared_sine(&self) -> Option<Argument> {
        // Sines sort last.
        let mut sines = self.powers.iter().rev().map_while(|power| match *power {
            (Variable::Sin(angle), exponent) => Some((angle, exponent)),
            _ => None,
        });
        sines.find(|(_, exponent)| *exponent > 1).map(|(angle, _)| angle)
    }
}

impl Ord for Monomial {
    fn cmp(&self, other: &Self) -> Ordering {
        let sort_key = |&(variable, exponent): &(Variable, u32)| (variable, Reverse(exponent));
        (other.degree.cmp(&self.degree))
            .then_with(|| self.powers.iter().map(sort_key).cmp(other.powers.iter().map(sort_key)))
            .then_with(|| self.surd.cmp(&other.surd))
    }
}

impl PartialOrd for Monomial {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

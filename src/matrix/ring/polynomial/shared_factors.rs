//! A fast probabilistic test for a common factor of two polynomials.
//!
//! Residues modulo a prime are substituted for all variables but one. A common factor that contains
//! this variable remains a common factor of the results, and univariate Euclid is fast. The
//! residues are a + bi modulo a prime of the form 4k + 3, where every integer has a square root. An
//! angle counts as one variable z, with cos = (z + 1/z)/2 and sin = (z − 1/z)/2i.
//!
//! The test misses a factor about once in a million times. A fraction is then not in lowest terms,
//! but still correct.

use super::error::FormulaError;
use super::monomial::Variable;
use super::ring::Ring;
use super::value::{Polynomial, Term};
use crate::collections::{SortedMap, SortedSet};
use crate::matrix::ring::field::Field;
use crate::matrix::ring::univariate::compute_gcd;
use crate::random::SeededRng;
use dashu_base::Gcd;
use dashu_int::UBig;
use num_modular::ModularUnaryOps;

use std::ops::{Add, Mul, Sub};

const PRIME: u64 = (1 << 31) - 1;

/// Estimates the degree of the GCD in each variable that it contains. The coefficients must be
/// integers. Unless `ring` has unreduced sines, a cosine represents its angle.
pub fn estimate_gcd_degrees(
    lhs: &Polynomial,
    rhs: &Polynomial,
    ring: &Ring,
) -> Result<SortedMap<Variable, u32>, FormulaError> {
    let point = EvaluationPoint::new([lhs, rhs], ring.has_unreduced_sines());
    let unknowns = |polynomial: &Polynomial| -> SortedSet<Variable> {
        polynomial
            .collect_variables()
            .into_iter()
            .map(|variable| point.to_unknown(variable))
            .collect()
    };
    let mut degrees = SortedMap::default();
    let rhs_unknowns = unknowns(rhs);
    for unknown in unknowns(lhs).into_iter().filter(|unknown| rhs_unknowns.contains(unknown)) {
        let pair = [lhs, rhs].map(|polynomial| point.to_univariate(polynomial, unknown));
        ring.charge_work(lhs.term_count() + rhs.term_count() + pair[0].len() * pair[1].len() / 64)?;
        let [lhs, rhs] = pair;
        let degree = compute_gcd(&GaussianField, lhs, rhs).map_or(0, |gcd| gcd.len() as u32 - 1);
        if degree > 0 {
            degrees.insert(unknown, degree);
        }
    }
    Ok(degrees)
}

/// a + bi modulo the prime.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Residue(u64, u64);

impl Add for Residue {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self((self.0 + other.0) % PRIME, (self.1 + other.1) % PRIME)
    }
}

impl Sub for Residue {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(Self(PRIME - other.0, PRIME - other.1))
    }
}

impl Mul for Residue {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let real = self.0 * other.0 + (PRIME - self.1) * other.1;
        Self(real % PRIME, (self.0 * other.1 + self.1 * other.0) % PRIME)
    }
}

impl Residue {
    const ZERO: Self = Self(0, 0);
    const ONE: Self = Self(1, 0);
    const HALF: Self = Self(PRIME.div_ceil(2), 0);
    const I: Self = Self(0, 1);

    fn from_square_root(number: &UBig) -> Self {
        let number = Self(number % PRIME, 0);
        let root = GaussianField.raise_to_power(&number, &PRIME.div_ceil(4).into());
        if root * root == number { root } else { root * Self::I }
    }
}

/// An evaluation point: a value for every variable and every square root.
struct EvaluationPoint {
    has_unreduced_sines: bool,
    /// The powers of each variable's value, from the zeroth.
    powers: SortedMap<Variable, Vec<Residue>>,
    roots: SortedMap<UBig, Residue>,
}

impl EvaluationPoint {
    fn new(polynomials: [&Polynomial; 2], has_unreduced_sines: bool) -> Self {
        let mut rng = SeededRng::new(1);
        let mut values = Vec::new();
        for variable in polynomials.into_iter().flat_map(Polynomial::collect_variables) {
            let z = Residue(1 + rng.next_below(PRIME as usize - 1) as u64, 0);
            match variable {
                Variable::Cos(angle) | Variable::Sin(angle) if !has_unreduced_sines => {
                    let inverse = GaussianField.try_invert(&z).expect("z is not zero");
                    values.push((Variable::Cos(angle), (z + inverse) * Residue::HALF));
                    values.push((Variable::Sin(angle), (inverse - z) * Residue::HALF * Residue::I));
                }
                _ => values.push((variable, z)),
            }
        }
        let one = UBig::ONE;
        let terms = polynomials.into_iter().flat_map(Polynomial::terms);
        let radicands = terms.map(|term| &term.monomial.surd.radicand);
        let radicands: SortedSet<&UBig> =
            radicands.filter(|radicand| !radicand.is_one()).chain([&one]).collect();
        // Choose signs for the coprime factors only, so that √2 × √3 equals √6.
        let parts = compute_coprime_basis(&radicands);
        let mut roots = SortedMap::default();
        for radicand in radicands {
            let dividing_parts = parts.iter().filter(|part| (radicand % *part).is_zero());
            roots.insert(
                radicand.clone(),
                dividing_parts.map(Residue::from_square_root).fold(Residue::ONE, Mul::mul),
            );
        }
        let degree = polynomials[0].degree().max(polynomials[1].degree()) as usize;
        let list_powers = |(variable, value): (Variable, Residue)| {
            let powers = std::iter::successors(Some(Residue::ONE), |power| Some(*power * value));
            (variable, powers.take(degree + 1).collect())
        };
        let powers = Vec::from_iter(values.into_iter().map(list_powers)).into();
        Self { has_unreduced_sines, powers, roots }
    }

    fn to_unknown(&self, variable: Variable) -> Variable {
        match variable {
            Variable::Sin(angle) if !self.has_unreduced_sines => Variable::Cos(angle),
            _ => variable,
        }
    }

    fn evaluate_without(&self, term: &Term, unknown: Variable) -> Residue {
        let residue = (term.coefficient.numerator() % PRIME as i64).rem_euclid(PRIME as i64) as u64;
        let surd = &term.monomial.surd;
        let number = if surd.is_imaginary { Residue(0, residue) } else { Residue(residue, 0) };
        let other_powers = term
            .monomial
            .powers()
            .iter()
            .filter(|(variable, _)| self.to_unknown(*variable) != unknown);
        other_powers.fold(number * self.roots[&surd.radicand], |value, (variable, exponent)| {
            value * self.powers[variable][*exponent as usize]
        })
    }

    /// Evaluates every variable but `unknown`, and returns the coefficients from the constant up.
    fn to_univariate(&self, polynomial: &Polynomial, unknown: Variable) -> Vec<Residue> {
        let length = polynomial.degree_in(unknown) as usize + 1;
        let sine = match unknown {
            Variable::Cos(angle) if !self.has_unreduced_sines => Some(Variable::Sin(angle)),
            _ => None,
        };
        // Indexed by the power of the unknown: the part without the sine, and the part with it.
        let mut parts = vec![[Residue::ZERO; 2]; length];
        for term in polynomial.terms() {
            let has_sine = sine.is_some_and(|sine| term.monomial.get_exponent(sine) > 0);
            let sum =
                &mut parts[term.monomial.get_exponent(unknown) as usize][usize::from(has_sine)];
            *sum = *sum + self.evaluate_without(term, unknown);
        }
        if sine.is_none() {
            return parts.iter().map(|[without_sine, _]| *without_sine).collect();
        }
        // Horner's rule in the cosine. The middle index holds the coefficient of z⁰.
        let middle_index = length + 1;
        let mut sum = vec![Residue::ZERO; 2 * middle_index + 1];
        for &[without_sine, with_sine] in parts.iter().rev() {
            let inner = sum.windows(3).map(|window| (window[0] + window[2]) * Residue::HALF);
            sum = [Residue::ZERO].into_iter().chain(inner).chain([Residue::ZERO]).collect();
            let sine_term = with_sine * Residue::HALF * Residue::I;
            sum[middle_index - 1] = sum[middle_index - 1] + sine_term;
            sum[middle_index] = sum[middle_index] + without_sine;
            sum[middle_index + 1] = sum[middle_index + 1] - sine_term;
        }
        // A power of z is not a factor, since z is invertible.
        sum.into_iter().skip_while(|coefficient| *coefficient == Residue::ZERO).collect()
    }
}

/// Computes a coprime basis: each of the square-free `numbers` is a product of its elements.
pub fn compute_coprime_basis(numbers: &[&UBig]) -> Vec<UBig> {
    let mut parts: Vec<UBig> = Vec::new();
    for &number in numbers {
        let mut rest = number.clone();
        for part in std::mem::take(&mut parts) {
            let common_factor = (&part).gcd(&rest);
            rest /= &common_factor;
            parts.extend([part / &common_factor, common_factor]);
        }
        parts.push(rest);
        parts.retain(|part| !part.is_one());
    }
    parts
}

/// The field of the residues a + bi.
struct GaussianField;

impl Field for GaussianField {
    type Element = Residue;

    fn embed_word(&self, value: i64) -> Residue {
        Residue(value.rem_euclid(PRIME as i64) as u64, 0)
    }

    fn negate(&self, value: &Residue) -> Residue {
        Residue::ZERO - *value
    }

    fn add_term(&self, sum: &mut Residue, lhs: &Residue, rhs: &Residue) {
        *sum = *sum + *lhs * *rhs;
    }

    fn normalize(&self, _: &mut Residue) {}

    fn try_invert(&self, value: &Residue) -> Option<Residue> {
        let norm = (value.0.pow(2) + value.1.pow(2)) % PRIME;
        Some(Residue(value.0, PRIME - value.1) * Residue(norm.invm(&PRIME)?, 0))
    }
}

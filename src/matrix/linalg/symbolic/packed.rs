//! Polynomials packed into machine words, which expand much faster than the general representation.
//!
//! A monomial is one integer, with a bit field for its degree and for each exponent. Multiplying
//! monomials adds these integers, and larger ones sort first. The fields and the coefficients are
//! checked in advance to be wide enough for every minor.

use super::expansion::{ExpansionEntry, expand_by_minors};
use crate::collections::SortedMap;
use crate::matrix::ring::polynomial::Limits;
use crate::matrix::ring::polynomial::Term;
use crate::matrix::ring::polynomial::{FormulaError, Polynomial, Ring};
use crate::matrix::ring::polynomial::{Monomial, Surd, Variable};
use crate::parallel;
use dashu_ratio::RBig;
use std::cmp::Reverse;

/// The number of packed products that count as one term multiplication.
const PRODUCTS_PER_WORK_UNIT: usize = 4;
/// Each variable needs at least one bit of a packed monomial.
const MAX_VARIABLE_COUNT: usize = u128::BITS as usize;

/// A packed polynomial: its monomials in descending order, with their coefficients.
#[derive(Default, PartialEq)]
struct PackedPolynomial(Vec<(u128, i128)>);

impl PackedPolynomial {
    fn combine_like_terms(&mut self, ring: &Ring) -> Result<(), FormulaError> {
        self.0.sort_by_key(|(monomial, _)| Reverse(*monomial));
        self.0.dedup_by(|next, previous| {
            let is_like_term = next.0 == previous.0;
            if is_like_term {
                previous.1 += next.1;
            }
            is_like_term
        });
        self.0.retain(|(_, coefficient)| *coefficient != 0);
        ring.check_term_count(self.0.len())
    }
}

impl ExpansionEntry for PackedPolynomial {
    fn one() -> Self {
        Self(vec![(0, 1)])
    }

    fn negate_in(&self, _: &Ring) -> Result<Self, FormulaError> {
        Ok(Self(self.0.iter().map(|&(monomial, coefficient)| (monomial, -coefficient)).collect()))
    }

    fn sum_of_products(pairs: &[(&Self, &Self)], ring: &Ring) -> Result<Self, FormulaError> {
        let mut sum = Self(Vec::with_capacity(pairs.iter().map(|(_, minor)| minor.0.len()).sum()));
        for (entry, minor) in pairs {
            for &(monomial, coefficient) in &entry.0 {
                ring.charge_work(1 + minor.0.len() / PRODUCTS_PER_WORK_UNIT)?;
                sum.0.extend(minor.0.iter().map(|term| (monomial + term.0, coefficient * term.1)));
                if sum.0.len() > 2 * Limits::RESULT.max_term_count {
                    sum.combine_like_terms(ring)?;
                }
            }
        }
        sum.combine_like_terms(ring)?;
        sum.0.shrink_to_fit();
        Ok(sum)
    }

    fn weighted_term_count(&self) -> usize {
        self.0.len()
    }
}

/// The bit layout of a packed monomial.
pub struct PackedLayout {
    /// The lowest bit of each variable's field.
    shifts: SortedMap<Variable, u32>,
    /// For each bit below the degree field, its variable and the lowest bit of that variable's
    /// field.
    bit_fields: Vec<(Variable, u32)>,
}

fn to_i64_coefficient(term: &Term) -> Option<i64> {
    let is_integer = term.coefficient.is_int() && term.monomial.surd.is_one();
    i64::try_from(term.coefficient.numerator()).ok().filter(|_| is_integer)
}

impl PackedLayout {
    /// Chooses a layout for `rows`. Returns `None` if they contain a fraction, a surd or a sine, or
    /// if a minor might overflow.
    pub fn from_rows(rows: &[Vec<Polynomial>]) -> Option<Self> {
        let mut degrees: SortedMap<Variable, u32> = SortedMap::default();
        let mut total_degree = 0;
        // No coefficient exceeds the product of the rows' absolute coefficient sums.
        let mut coefficient_bound = 1i128;
        for row in rows {
            let mut row_degrees: SortedMap<Variable, u32> = SortedMap::default();
            let mut sum = 0;
            for term in row.iter().flat_map(Polynomial::terms) {
                sum += i128::from(to_i64_coefficient(term)?).abs();
                for &(variable, exponent) in term.monomial.powers() {
                    let degree = row_degrees.get_or_insert_with(variable, || 0);
                    *degree = exponent.max(*degree);
                }
                if row_degrees.len() > MAX_VARIABLE_COUNT {
                    return None;
                }
            }
            coefficient_bound = coefficient_bound.checked_mul(sum.max(1))?;
            total_degree += row.iter().map(Polynomial::degree).max()?;
            for (&variable, &degree) in row_degrees.iter() {
                *degrees.get_or_insert_with(variable, || 0) += degree;
            }
            if degrees.len() > MAX_VARIABLE_COUNT {
                return None;
            }
        }
        let mut layout = Self { shifts: SortedMap::default(), bit_fields: Vec::new() };
        for (&variable, &degree) in degrees.iter().rev() {
            let shift = layout.bit_fields.len() as u32;
            layout.shifts.insert(variable, shift);
            layout.bit_fields.extend((0..=degree.ilog2()).map(|_| (variable, shift)));
        }
        let has_sine = degrees.iter().any(|(variable, _)| matches!(variable, Variable::Sin(_)));
        let bits = layout.bit_fields.len() as u32 + total_degree.checked_ilog2()? + 1;
        (bits <= u128::BITS && total_degree <= Limits::RESULT.max_degree && !has_sine)
            .then_some(layout)
    }

    pub fn compute_determinant(
        &self,
        rows: &[Vec<Polynomial>],
        ring: &Ring,
    ) -> Result<Polynomial, FormulaError> {
        let pack_entry = |entry: &Polynomial| {
            PackedPolynomial(entry.terms().iter().map(|term| self.pack_term(term)).collect())
        };
        let rows: Vec<Vec<PackedPolynomial>> =
            rows.iter().map(|row| row.iter().map(pack_entry).collect()).collect();
        let PackedPolynomial(terms) = expand_by_minors(&rows, ring)?;
        let mut unpacked_terms = Vec::new();
        unpacked_terms.resize_with(terms.len(), || Term {
            monomial: Monomial::from_powers(&[], Surd::ONE),
            coefficient: RBig::ZERO,
        });
        let chunk_size = Polynomial::PARALLEL_TERM_THRESHOLD;
        let chunks = unpacked_terms.chunks_mut(chunk_size).zip(terms.chunks(chunk_size));
        parallel::for_each(chunks, |(targets, sources)| {
            let mut powers = Vec::new();
            for (target, &(monomial, coefficient)) in targets.iter_mut().zip(sources) {
                self.unpack_monomial(monomial, &mut powers);
                target.monomial = Monomial::from_powers(&powers, Surd::ONE);
                target.coefficient = coefficient.into();
            }
        });
        ring.reduce(Polynomial::from_sorted_terms(unpacked_terms))
    }

    fn pack_term(&self, term: &Term) -> (u128, i128) {
        let field =
            |(variable, exponent): &(Variable, u32)| u128::from(*exponent) << self.shifts[variable];
        let degree = u128::from(term.monomial.degree()) << self.bit_fields.len();
        let coefficient =
            to_i64_coefficient(term).expect("the layout was validated for these terms");
        (degree + term.monomial.powers().iter().map(field).sum::<u128>(), coefficient.into())
    }

    fn unpack_monomial(&self, monomial: u128, powers: &mut Vec<(Variable, u32)>) {
        powers.clear();
        let mut rest = monomial & ((1 << self.bit_fields.len()) - 1);
        while let Some(highest_bit) = rest.highest_one() {
            let (variable, shift) = self.bit_fields[highest_bit as usize];
            powers.push((variable, (rest >> shift) as u32));
            rest &= (1 << shift) - 1;
        }
    }
}

//! A matrix of polynomials as a sum of monomials times integer matrices, which is quick to evaluate
//! modulo many primes.

use crate::collections::{self, SortedMap, SortedSet};
use crate::matrix::linalg::rational::clearing::{clear_denominator, include_denominator};
use crate::matrix::linalg::rational::hadamard::{compute_norm_bits, round_up_bits};
use crate::matrix::monitor::check_cancelled;
use crate::matrix::ring::compact_int::CompactInt;
use crate::matrix::ring::polynomial::{
    FormulaError, MAX_NUMBER_BITS, Monomial, Polynomial, Ring, Surd, compute_coprime_basis,
};
use crate::matrix::ring::prime_field::{PRODUCTS_PER_SUM, PrimeField};
use dashu_base::{BitTest, SquareRoot, UnsignedAbs};
use dashu_int::UBig;

/// Each generator at least doubles the number of points, and each surd halves the usable primes.
const MAX_GENERATOR_COUNT: usize = 14;
const MAX_SURD_COUNT: usize = 6;
const MAX_COEFFICIENT_COUNT: usize = 1 << 24;

/// How the coefficients are scaled to integers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scaling {
    EachRow,
    /// All rows by the same number, which a characteristic polynomial needs.
    Uniform,
}

/// The highest degree in each row, and in each column.
#[derive(Clone)]
pub struct LineDegrees([Vec<usize>; 2]);

impl LineDegrees {
    fn new((height, width): (usize, usize)) -> Self {
        Self([vec![0; height], vec![0; width]])
    }

    fn include_degree(&mut self, degree: usize, position: [usize; 2]) {
        for (degrees, line) in self.0.iter_mut().zip(position) {
            degrees[line] = degrees[line].max(degree);
        }
    }

    /// Returns an upper bound on the degree of any minor of up to `order` rows.
    pub fn bound_minor_degree(&self, order: usize) -> usize {
        let [row_bound, column_bound] = self.0.clone().map(|mut degrees| {
            degrees.sort_unstable();
            degrees.iter().rev().take(order).sum::<usize>()
        });
        row_bound.min(column_bound)
    }
}

/// A variable, `i`, or the square root of a number that is coprime to the other radicands.
pub struct Generator {
    pub monomial: Monomial,
    line_degrees: LineDegrees,
}

impl Generator {
    pub fn is_surd(&self) -> bool {
        self.monomial.degree() == 0
    }

    fn get_exponent(&self, monomial: &Monomial) -> usize {
        let surd = &self.monomial.surd;
        match self.monomial.powers() {
            [(variable, _)] => monomial.get_exponent(*variable) as usize,
            _ if surd.is_imaginary => monomial.surd.is_imaginary.into(),
            _ => (&monomial.surd.radicand % &surd.radicand).is_zero().into(),
        }
    }

    /// Returns an upper bound on the exponent in any minor of up to `order` rows.
    pub fn bound_minor_degree(&self, order: usize) -> usize {
        self.line_degrees.bound_minor_degree(order).min(if self.is_surd() { 1 } else { usize::MAX })
    }
}

/// A matrix of polynomials with integer coefficients, split by monomial.
pub struct IntegerLayers {
    pub size: (usize, usize),
    pub generators: Vec<Generator>,
    /// The degrees in all variables together.
    pub total_degrees: LineDegrees,
    /// For each layer, the exponent of each generator.
    pub exponents: Vec<Vec<usize>>,
    /// Each nonzero coefficient with its index: layer by layer, then row by row.
    pub coefficients: Vec<(usize, CompactInt)>,
    /// The number by which each row was multiplied.
    pub row_scales: Vec<UBig>,
    /// The base-2 logarithm of each row's largest norm, with variables on the unit circle and surds
    /// of either sign. A coefficient of a minor is an average of its values there.
    pub row_norm_bits: Vec<f64>,
}

impl IntegerLayers {
    /// Splits `rows`. Returns `None` if they have too many generators or monomials.
    pub fn try_new(
        rows: &[Vec<Polynomial>],
        scaling: Scaling,
        ring: &Ring,
    ) -> Result<Option<Self>, FormulaError> {
        let (height, width) = (rows.len(), rows.first().map_or(0, Vec::len));
        let Some(monomials) = index_monomials(rows, PRODUCTS_PER_SUM) else { return Ok(None) };
        let Some(mut generators) = find_generators(&monomials, (height, width)) else {
            return Ok(None);
        };
        if monomials.len() * height * width > MAX_COEFFICIENT_COUNT {
            return Ok(None);
        }
        let mut exponents = vec![Vec::new(); monomials.len()];
        for (monomial, &layer) in monomials.iter() {
            exponents[layer]
                .extend(generators.iter().map(|generator| generator.get_exponent(monomial)));
        }
        let row_scales = compute_row_scales(rows, scaling, ring)?;
        let mut coefficients = Vec::new();
        let mut row_norm_bits = Vec::new();
        let mut total_degrees = LineDegrees::new((height, width));
        for (row, entries) in rows.iter().enumerate() {
            check_cancelled(ring.monitor())?;
            let mut magnitudes = Vec::with_capacity(width);
            for (column, entry) in entries.iter().enumerate() {
                total_degrees.include_degree(entry.degree() as usize, [row, column]);
                let mut magnitude = UBig::ZERO;
                for term in entry.terms() {
                    let layer = monomials[&&term.monomial];
                    let integer = clear_denominator(term.coefficient.clone(), &row_scales[row]);
                    let root_bound = (&term.monomial.surd.radicand - 1u8).sqrt() + 1u8;
                    magnitude += (&integer).unsigned_abs() * root_bound;
                    coefficients
                        .push(((layer * height + row) * width + column, CompactInt::new(integer)));
                    for (generator, &exponent) in generators.iter_mut().zip(&exponents[layer]) {
                        generator.line_degrees.include_degree(exponent, [row, column]);
                    }
                }
                magnitudes.push(CompactInt::new(magnitude.into()));
            }
            row_norm_bits.push(compute_norm_bits(&magnitudes));
        }
        let size = (height, width);
        Ok(Some(Self {
            size,
            generators,
            total_degrees,
            exponents,
            coefficients,
            row_scales,
            row_norm_bits,
        }))
    }

    /// Returns an upper bound on the bit length of a coefficient of any minor of up to `order` rows.
    pub fn bound_minor_bits(&self, order: usize) -> usize {
        let mut bits = self.row_norm_bits.clone();
        collections::sort_by(&mut bits, f64::total_cmp);
        round_up_bits(bits.iter().rev().take(order).sum())
    }

    /// Returns all layers modulo a prime, one after another.
    pub fn to_residues(&self, field: PrimeField) -> Vec<f32> {
        let mut residues = vec![0.0; self.exponents.len() * self.size.0 * self.size.1];
        for (index, coefficient) in &self.coefficients {
            residues[*index] = field.reduce_integer(coefficient) as f32;
        }
        residues
    }
}

/// Numbers the distinct monomials of `rows`. Returns `None` if there are over `max_count`.
pub fn index_monomials(
    rows: &[Vec<Polynomial>],
    max_count: usize,
) -> Option<SortedMap<&Monomial, usize>> {
    let mut indices = SortedMap::default();
    for term in rows.iter().flatten().flat_map(Polynomial::terms) {
        let count = indices.len();
        if *indices.get_or_insert_with(&term.monomial, || count) == max_count {
            return None;
        }
    }
    Some(indices)
}

/// Finds generators of which each of `monomials` is a product. Returns `None` if there are too many.
fn find_generators(
    monomials: &SortedMap<&Monomial, usize>,
    size: (usize, usize),
) -> Option<Vec<Generator>> {
    let variables = SortedSet::from_iter(
        monomials.keys().flat_map(|monomial| monomial.powers()).map(|(variable, _)| *variable),
    );
    let radicands = SortedSet::from_iter(monomials.keys().map(|monomial| &monomial.surd.radicand));
    let parts = compute_coprime_basis(&radicands);
    // This fails only for a radicand that was too long to be made square-free.
    let is_product = |&radicand: &&UBig| {
        parts.iter().filter(|part| (radicand % *part).is_zero()).product::<UBig>() == *radicand
    };
    let mut surds =
        Vec::from_iter(parts.iter().map(|part| Surd { radicand: part.clone(), ..Surd::ONE }));
    if monomials.keys().any(|monomial| monomial.surd.is_imaginary) {
        surds.push(Surd { is_imaginary: true, ..Surd::ONE });
    }
    if surds.len() > MAX_SURD_COUNT
        || surds.len() + variables.len() > MAX_GENERATOR_COUNT
        || !radicands.iter().all(is_product)
    {
        return None;
    }
    let variables = variables.iter().map(|&variable| Monomial::new([(variable, 1)], Surd::ONE));
    let monomials = variables.chain(surds.into_iter().map(|surd| Monomial::new([], surd)));

    Some(
        monomials
            .map(|monomial| Generator { monomial, line_degrees: LineDegrees::new(size) })
            .collect(),
    )
}

fn compute_row_scales(
    rows: &[Vec<Polynomial>],
    scaling: Scaling,
    ring: &Ring,
) -> Result<Vec<UBig>, FormulaError> {
    let rows_per_scale = if scaling == Scaling::EachRow { 1 } else { rows.len() };
    let mut scales = Vec::new();
    for group in rows.chunks(rows_per_scale) {
        let mut scale = UBig::ONE;
        for term in group.iter().flatten().flat_map(Polynomial::terms) {
            check_cancelled(ring.monitor())?;
            if include_denominator(&mut scale, &term.coefficient)
                && scale.bit_len() > MAX_NUMBER_BITS / 4
            {
                return Err(FormulaError::DigitLimit);
            }
        }
        scales.resize(scales.len() + group.len(), scale);
    }
    Ok(scales)
}

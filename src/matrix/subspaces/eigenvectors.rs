//! The eigenvectors of one eigenvalue, or of all roots of one factor.

use super::algebraic::Algebraic;
use super::extension::{RootsResult, row_reduce_at_roots};
use crate::collections::CollectResults;
use crate::matrix::linalg::arithmetic::{add, add_to_diagonal, multiply, scale};
use crate::matrix::linalg::echelon::row_reduce;
use crate::matrix::linalg::{EchelonRequest, MatrixData};
use crate::matrix::monitor::check_cancelled;
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError, Precision, Rows, Symbol};
use crate::matrix::ring::polynomial::{
    Enclosures, Monomial, Polynomial, PolynomialVector, Surd, Variable, compute_univariate_gcd,
    round_normalized_vector, round_roots,
};
use crate::parallel;
use dashu_ratio::RBig;

const DEFAULT_DECIMAL_COUNT: usize = 10;

/// Each requested eigenvalue, with a basis of its eigenspace.
pub type EigenBases = Vec<(Algebraic, Vec<Vec<Algebraic>>)>;

/// Finds the eigenvectors of one matrix.
pub struct EigenvectorFinder<'a> {
    pub matrix: &'a MatrixData,
    /// det(λI − A).
    pub polynomial: &'a Formula,
    pub unknown: Symbol,
    pub arithmetic: &'a Arithmetic<'a>,
    /// The formulas that must be nonzero for the vectors found so far to be a basis.
    pub divisors: Vec<Formula>,
}

impl EigenvectorFinder<'_> {
    /// Finds a basis of the eigenspace of `value`, an eigenvalue that is a formula.
    pub fn find_exact_basis(
        &mut self,
        value: &Formula,
        multiplicity: usize,
    ) -> Result<Vec<Vec<Algebraic>>, FormulaError> {
        let arithmetic = &self.arithmetic.with_fresh_budget();
        let shifted = add_to_diagonal(self.matrix, &value.negate(), arithmetic)?;
        let echelon_form = row_reduce(&shifted, EchelonRequest::Entries, arithmetic)?;
        let basis = echelon_form.compute_null_space(arithmetic)?.into_rows();
        // Only a basis smaller than `multiplicity` can grow where the divisor is zero.
        if basis.len() < multiplicity {
            self.divisors.push(echelon_form.divisor);
        }
        let to_integral_vector = |vector| {
            Ok(self.scale_to_primitive_vector(vector)?.into_iter().map(Algebraic::from).collect())
        };
        basis.into_iter().map(to_integral_vector).collect_results()
    }

    /// Finds the eigenspaces of `values`, the two roots of the quadratic `factor`.
    pub fn find_radical_bases(
        &mut self,
        factor: &Formula,
        values: [Algebraic; 2],
    ) -> Result<RootsResult<EigenBases>, FormulaError> {
        let basis = match self.compute_null_space_by_reduction(factor)? {
            RootsResult::Uniform(basis) => basis,
            RootsResult::Split(factors) => return Ok(RootsResult::Split(factors)),
        };
        let build_space = |value: Algebraic| {
            let vectors = basis.iter().map(|vector| self.substitute_radical(vector, &value));
            Ok::<_, FormulaError>((value.clone(), vectors.collect_results()?))
        };
        values.into_iter().map(build_space).collect_results().map(RootsResult::Uniform)
    }

    /// Finds approximate eigenspaces for the roots of `factor`, of degree 3 or more, in a numeric
    /// matrix. Returns an empty list if the roots are outside the floating-point range.
    pub fn find_rounded_bases(
        &mut self,
        factor: &Formula,
        multiplicity: usize,
        precision: Precision,
    ) -> Result<RootsResult<EigenBases>, FormulaError> {
        let split_result = if multiplicity == 1 {
            self.compute_null_space_by_adjugate(factor)?
        } else {
            self.compute_null_space_by_reduction(factor)?
        };
        let basis = match split_result {
            RootsResult::Uniform(basis) => basis,
            RootsResult::Split(factors) => return Ok(RootsResult::Split(factors)),
        };
        let variable = Variable::Symbol(self.unknown);
        let Some(mut enclosures) =
            Enclosures::new(factor.numerator_polynomial(), variable, self.arithmetic.ring())?
        else {
            return Ok(RootsResult::Uniform(Vec::new()));
        };
        let decimal_count = match precision {
            Precision::Default => DEFAULT_DECIMAL_COUNT,
            Precision::Digits(digits) | Precision::AllRounded(digits) => digits,
        };
        let to_approximation =
            |number| Algebraic::from_approximation(Formula::from_polynomial(number));
        let values = round_roots(&mut enclosures, precision)?;
        let mut spaces: EigenBases =
            values.into_iter().map(|value| (to_approximation(value), Vec::new())).collect();
        let monitor = self.arithmetic.monitor();
        for (index, vector) in basis.into_iter().enumerate() {
            let vector: Vec<_> = self
                .scale_to_primitive_vector(vector)?
                .iter()
                .map(|entry| entry.numerator_polynomial().extract_coefficients(variable))
                .collect();
            while spaces.iter().any(|(_, vectors)| vectors.len() == index) {
                let vector = PolynomialVector::new(&vector, enclosures.precision_bits());
                let discs: Vec<_> =
                    (0..spaces.len()).map(|root_index| enclosures.get_disc(root_index)).collect();
                let mut pending =
                    spaces.iter_mut().zip(discs).filter(|((_, vectors), _)| vectors.len() == index);
                let round_vector =
                    |((_, vectors), disc): (&mut (Algebraic, Vec<Vec<Algebraic>>), _)| {
                        check_cancelled(monitor)?;
                        let entries = round_normalized_vector(&vector, disc, decimal_count);
                        vectors
                            .extend(entries.map(|entries| {
                                entries.into_iter().map(to_approximation).collect()
                            }));
                        Ok::<_, FormulaError>(vectors.len() > index)
                    };
                // If the first root needs a smaller disc, the others probably do too. Which discs are
                // used must not depend on the timing of threads.
                if pending.next().map(round_vector).transpose()? == Some(true) {
                    parallel::try_for_each(pending, |root| round_vector(root).map(drop))?;
                } else {
                    enclosures.tighten_discs()?;
                }
            }
        }
        Ok(RootsResult::Uniform(spaces))
    }

    /// Computes the null space of A − λI, where λ is a root of `factor`.
    fn compute_null_space_by_reduction(
        &self,
        factor: &Formula,
    ) -> Result<RootsResult<Rows>, FormulaError> {
        let arithmetic = &self.arithmetic.with_fresh_budget();
        let shifted_rows =
            add_to_diagonal(self.matrix, &Formula::from_symbol(self.unknown).negate(), arithmetic)?
                .into_rows();
        Ok(match row_reduce_at_roots(&shifted_rows, factor, self.unknown, arithmetic)? {
            RootsResult::Uniform(echelon_form) => {
                RootsResult::Uniform(echelon_form.compute_null_space(arithmetic)?.into_rows())
            }
            RootsResult::Split(factors) => RootsResult::Split(factors),
        })
    }

    /// Computes the same null space for simple roots, much faster: at an eigenvalue, each column of
    /// the adjugate of λI − A is an eigenvector or zero, and at a simple one not all are zero.
    fn compute_null_space_by_adjugate(
        &self,
        factor: &Formula,
    ) -> Result<RootsResult<Rows>, FormulaError> {
        for column in 0..self.matrix.size().0 {
            let ring = &self.arithmetic.ring().with_fresh_budget();
            let vector = self.compute_adjugate_column(column)?;
            let mut common_factor = factor.numerator_polynomial().clone();
            for entry in vector.iter().filter(|entry| !entry.is_zero()) {
                common_factor = compute_univariate_gcd(
                    &common_factor,
                    entry.numerator_polynomial(),
                    Variable::Symbol(self.unknown),
                    ring,
                )?;
            }
            if common_factor.degree() == 0 {
                return Ok(RootsResult::Uniform(vec![vector]));
            } else if common_factor.degree() < factor.degree() {
                let cofactor = ring
                    .divide_exact(factor.numerator_polynomial(), &common_factor)?
                    .expect("a common divisor divides");
                return Ok(RootsResult::Split(
                    [common_factor, cofactor].map(Formula::from_polynomial),
                ));
            }
        }
        unreachable!("the adjugate is not zero at a simple eigenvalue")
    }

    /// Computes one column of adj(λI − A). With cⱼ for the characteristic
    /// polynomial's coefficients, the adjugate is the sum of Bⱼλʲ, where the last B is I and Bⱼ₋₁ =
    /// ABⱼ + cⱼI.
    fn compute_adjugate_column(&self, column: usize) -> Result<Vec<Formula>, FormulaError> {
        let (order, _) = self.matrix.size();
        let coefficients = self.arithmetic.extract_coefficients(self.polynomial, self.unknown)?;
        let unit_vector = MatrixData::identity(order).take_columns(column..column + 1);
        let mut vector = unit_vector.clone();
        let mut terms = vec![Vec::new(); order];
        for power in (0..order).rev() {
            let monomial =
                Monomial::new([(Variable::Symbol(self.unknown), power as u32)], Surd::ONE);
            for (row, terms) in terms.iter_mut().enumerate() {
                terms.extend(
                    vector
                        .get_entry(row, 0)
                        .numerator_polynomial()
                        .multiply_by_powers(&monomial)
                        .into_terms(),
                );
            }
            let arithmetic = &self.arithmetic.with_fresh_budget();
            let addend = scale(&unit_vector, &coefficients[power], arithmetic)?;
            vector = add(&multiply(self.matrix, &vector, arithmetic)?, &addend, arithmetic)?;
        }
        Ok(terms
            .into_iter()
            .map(|terms| Formula::from_polynomial(Polynomial::from_terms(terms)))
            .collect())
    }

    /// Substitutes the radical `value` for the unknown in `vector`, whose entries have degree at
    /// most 1.
    fn substitute_radical(
        &mut self,
        vector: &[Formula],
        value: &Algebraic,
    ) -> Result<Vec<Algebraic>, FormulaError> {
        let (offset, radicand) = value.radical.as_ref().expect("the value has a radical");
        let mut parts = Vec::new();
        for entry in vector {
            let coefficients = self.arithmetic.extract_coefficients(entry, self.unknown)?;
            parts.push(self.arithmetic.evaluate_polynomial(&coefficients, &value.base)?);
            parts.push(
                self.arithmetic.multiply(coefficients.get(1).unwrap_or(&Formula::ZERO), offset)?,
            );
        }
        let entry = |pair: &[Formula]| {
            Algebraic::with_root(pair[0].clone(), pair[1].clone(), radicand.clone())
        };
        Ok(self.scale_to_primitive_vector(parts)?.chunks(2).map(entry).collect())
    }

    /// Scales `vector` to its smallest multiple that has no denominators, and appends any divisor
    /// to `self.divisors`.
    fn scale_to_primitive_vector(
        &mut self,
        mut vector: Vec<Formula>,
    ) -> Result<Vec<Formula>, FormulaError> {
        let arithmetic = &self.arithmetic.with_fresh_budget();
        if arithmetic.modulus().is_some() {
            return Ok(vector);
        }
        while let Some(scale) =
            vector.iter().find(|entry| entry.has_denominator()).map(Formula::denominator)
        {
            vector =
                vector.iter().map(|entry| arithmetic.multiply(entry, &scale)).collect_results()?;
            self.divisors.push(scale);
        }
        let scale = RBig::ONE
            / Formula::find_common_factor(&vector).numerator_polynomial().compute_content();
        Ok(vector
            .iter()
            .map(|entry| Formula::from_polynomial(entry.numerator_polynomial().scale_by(&scale)))
            .collect())
    }
}

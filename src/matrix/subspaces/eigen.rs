//! A matrix's eigenvalues and eigenspaces, and whether it is diagonalisable.

use super::algebraic::Algebraic;
use super::eigen_limits::check_eigen_limits;
use super::eigenvectors::EigenvectorFinder;
use super::extension::RootsResult;
use super::zeros::{FactorRoots, collect_nonzero_conditions, solve_factor};
use crate::collections;
use crate::matrix::linalg::{MatrixData, check_reducible, check_reduction_cost, square};
use crate::matrix::operand::Operand;
use crate::matrix::ring::formula::{
    Arithmetic, Formula, FormulaError, Precision, Symbol, transpose,
};
use crate::matrix::ring::polynomial::{Factorization, Limits};
use crate::matrix::{MatrixError, any_entry};

/// The eigenvalues of a square matrix, each with its eigenspace.
///
/// ```
/// let eigen = "[2 1; 1 2]".parse::<parlour::AnyMatrix>()?.eigen()?;
/// let space = &eigen.spaces()[1];
/// assert_eq!(space.value().to_string(), "3");
/// assert_eq!(Vec::from_iter(space.vectors()[0].iter().map(|entry| entry.to_string())), ["1", "1"]);
/// assert_eq!(eigen.is_diagonalisable(), Some(true));
/// # Ok::<(), parlour::MatrixError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Eigen {
    spaces: Vec<Eigenspace>,
    unsolved: Vec<Formula>,
    nonzero: Vec<Formula>,
    pub(crate) unknown: Symbol,
    /// With a modulus, the unsolved factors are known to have no roots.
    pub(crate) has_modulus: bool,
    /// Whether all entries of the matrix are real.
    pub(crate) is_real: bool,
}

/// One eigenvalue, with a basis of its eigenspace.
#[derive(Clone, Debug)]
pub struct Eigenspace {
    value: Algebraic,
    multiplicity: usize,
    vectors: Vec<Vec<Algebraic>>,
}

impl Eigenspace {
    /// Returns the eigenvalue.
    pub const fn value(&self) -> &Algebraic {
        &self.value
    }

    /// Returns the algebraic multiplicity.
    pub const fn multiplicity(&self) -> usize {
        self.multiplicity
    }

    /// Returns a basis. An exact vector has no fractions and no common factor. A rounded one is
    /// scaled so that its largest entry is 1.
    pub fn vectors(&self) -> &[Vec<Algebraic>] {
        &self.vectors
    }
}

impl Eigen {
    /// Returns one eigenspace per distinct eigenvalue, with the real ones first in ascending order.
    pub fn spaces(&self) -> &[Eigenspace] {
        &self.spaces
    }

    /// Returns the factors of the characteristic polynomial whose roots could not be found.
    pub fn unsolved(&self) -> &[Formula] {
        &self.unsolved
    }

    /// Returns the formulas that must be nonzero for a symbolic result to hold.
    pub fn nonzero(&self) -> &[Formula] {
        &self.nonzero
    }

    /// Returns whether the eigenvectors, including complex ones, form a basis. Returns `None` if
    /// that depends on roots that could not be found.
    pub fn is_diagonalisable(&self) -> Option<bool> {
        match self.find_defective_space() {
            None if self.unsolved.is_empty() => Some(true),
            None if !self.has_modulus => None,
            _ => Some(false),
        }
    }

    /// Returns P and D, row by row, such that the matrix is P·D·P⁻¹, if it is diagonalisable.
    pub fn diagonalisation(&self) -> Option<[Vec<Vec<Algebraic>>; 2]> {
        if self.is_diagonalisable() != Some(true) {
            return None;
        }
        let pairs = self
            .spaces
            .iter()
            .flat_map(|space| space.vectors.iter().map(|vector| (&space.value, vector.clone())));
        let (values, columns): (Vec<_>, Vec<_>) = pairs.unzip();
        let mut diagonal = vec![vec![Algebraic::from(Formula::ZERO); values.len()]; values.len()];
        for (index, value) in values.into_iter().enumerate() {
            diagonal[index][index] = value.clone();
        }
        Some([transpose(columns), diagonal])
    }

    /// Finds the first eigenspace whose dimension is less than its algebraic multiplicity.
    pub(crate) fn find_defective_space(&self) -> Option<&Eigenspace> {
        self.spaces.iter().find(|space| space.vectors.len() < space.multiplicity)
    }

    /// Rounds each number to `digits` significant digits.
    pub(crate) fn to_rounded(&self, digits: usize) -> Self {
        let mut result = self.clone();
        for Eigenspace { value, vectors, .. } in &mut result.spaces {
            for number in vectors.iter_mut().flatten().chain([value]) {
                *number = number.to_rounded(digits);
            }
        }
        result
    }

    pub(crate) fn from_matrix(
        operand: &Operand,
        precision: Precision,
    ) -> Result<Self, MatrixError> {
        let context = &operand.context;
        let monitor = operand.options.monitor;
        let matrix = &operand.input.values;
        let arithmetic = &operand.create_arithmetic();
        let unknown = context.choose_eigenvalue_symbol();
        check_eigen_limits(matrix, unknown, arithmetic)?;
        check_reducible(operand.has_symbols(), arithmetic)?;
        let polynomial = &square::compute_characteristic_polynomial(matrix, unknown, arithmetic)?;
        let mut eigen = Self {
            spaces: Vec::new(),
            unsolved: Vec::new(),
            nonzero: Vec::new(),
            unknown,
            has_modulus: arithmetic.modulus().is_some(),
            is_real: !matrix.is_complex(),
        };
        let mut finder =
            EigenvectorFinder { matrix, polynomial, unknown, arithmetic, divisors: Vec::new() };
        let values = if let Some(modulus) = arithmetic.modulus() {
            let roots = eigen.find_residue_roots(polynomial, arithmetic)?;
            check_reduction_cost(roots.chunk_by(PartialEq::eq).count(), matrix.size(), modulus)?;
            roots
        } else if square::is_triangular(&matrix.to_rows(arithmetic)?) {
            matrix.list_diagonal()
        } else {
            eigen.solve_factors(&mut finder, precision)?
        };
        for (index, value) in
            values.iter().enumerate().filter(|&(index, value)| !values[..index].contains(value))
        {
            monitor.report_progress("Finding eigenvectors", index, values.len());
            let multiplicity = values.iter().filter(|other| *other == value).count();
            let vectors = finder.find_exact_basis(value, multiplicity)?;
            eigen.spaces.push(Eigenspace { value: value.clone().into(), multiplicity, vectors });
        }
        collections::sort_by_key(&mut eigen.spaces, |space| space.value.sort_key());
        if operand.has_symbols() {
            let divisors = [finder.divisors, eigen.compute_eigenvalue_gaps(arithmetic)?].concat();
            eigen.nonzero = collect_nonzero_conditions(context, &divisors, arithmetic)?;
        }
        Ok(eigen)
    }

    /// Finds the roots of `polynomial` modulo a prime, repeated by multiplicity.
    fn find_residue_roots(
        &mut self,
        polynomial: &Formula,
        arithmetic: &Arithmetic,
    ) -> Result<Vec<Formula>, FormulaError> {
        let factored = Factorization::new(polynomial.numerator_polynomial(), arithmetic.ring())?;
        if !factored.is_complete {
            return Err(FormulaError::WorkLimit(Limits::RESULT.max_work));
        }
        let mut roots = Vec::new();
        for (factor, multiplicity) in factored.factors {
            let factor = Formula::from_polynomial(factor);
            match &arithmetic.extract_coefficients(&factor, self.unknown)?[..] {
                [constant, _] => {
                    roots.extend(vec![arithmetic.negate(constant)?; multiplicity as usize])
                }
                _ => self.unsolved.push(factor),
            }
        }
        Ok(roots)
    }

    /// Returns the roots that are formulas, repeated by multiplicity. Adds the eigenspaces of the
    /// other roots directly.
    fn solve_factors(
        &mut self,
        finder: &mut EigenvectorFinder,
        precision: Precision,
    ) -> Result<Vec<Formula>, FormulaError> {
        let arithmetic = &finder.arithmetic.with_fresh_budget();
        let (mut values, cofactor) = self.extract_diagonal_roots(finder)?;
        let factored = Factorization::new(cofactor.numerator_polynomial(), arithmetic.ring())?;
        let mut pending_factors: Vec<(Formula, usize)> = factored
            .factors
            .into_iter()
            .map(|(factor, count)| (Formula::from_polynomial(factor), count as usize))
            .collect();
        let has_symbols = matches!(finder.matrix, MatrixData::Formulas(rows) if any_entry(rows, &|entry| entry.degree() > 0));
        while let Some((factor, multiplicity)) = pending_factors.pop() {
            let split_result = match solve_factor(&factor, self.unknown, arithmetic)? {
                FactorRoots::Formulas(roots) => {
                    values.extend(roots.into_iter().flat_map(|root| vec![root; multiplicity]));
                    continue;
                }
                FactorRoots::Radicals(roots) => finder.find_radical_bases(&factor, *roots)?,
                FactorRoots::Rounded if factored.is_complete && !has_symbols => {
                    finder.find_rounded_bases(&factor, multiplicity, precision)?
                }
                FactorRoots::Rounded | FactorRoots::Unknown => RootsResult::Uniform(Vec::new()),
            };
            match split_result {
                RootsResult::Split(parts) => {
                    pending_factors.extend(parts.map(|part| (part, multiplicity)))
                }
                RootsResult::Uniform(bases) if bases.is_empty() => self.unsolved.push(factor),
                RootsResult::Uniform(bases) => {
                    self.spaces.extend(bases.into_iter().map(|(value, vectors)| Eigenspace {
                        value,
                        multiplicity,
                        vectors,
                    }))
                }
            }
        }
        Ok(values)
    }

    /// Returns the diagonal entries that are roots, and the polynomial deflated by them. Factoring
    /// misses some of these, such as k².
    fn extract_diagonal_roots(
        &self,
        finder: &EigenvectorFinder,
    ) -> Result<(Vec<Formula>, Formula), FormulaError> {
        let arithmetic = &finder.arithmetic.with_fresh_budget();
        let mut values = Vec::new();
        let mut cofactor = finder.polynomial.numerator();
        for entry in
            finder.matrix.list_diagonal().iter().filter(|entry| entry.as_rational().is_none())
        {
            let factor =
                arithmetic.subtract(&Formula::from_symbol(self.unknown), entry)?.numerator();
            while let Some(quotient) = arithmetic.divide_exact(&cofactor, &factor)? {
                cofactor = quotient;
                values.push(entry.clone());
            }
        }
        Ok((values, cofactor))
    }

    /// Computes formulas that are zero where two eigenvalues coincide.
    fn compute_eigenvalue_gaps(
        &self,
        arithmetic: &Arithmetic,
    ) -> Result<Vec<Formula>, FormulaError> {
        let mut gaps = Vec::new();
        let exact_values =
            Vec::from_iter(self.spaces.iter().filter_map(|space| space.value.as_formula()));
        for Eigenspace { value, .. } in &self.spaces {
            let square = match &value.radical {
                Some((offset, radicand)) => {
                    arithmetic.multiply(&arithmetic.multiply(offset, offset)?, radicand)?
                }
                None => Formula::ZERO,
            };
            for other in &exact_values {
                let gap = arithmetic.subtract(&value.base, other)?;
                gaps.push(if square.is_zero() {
                    gap
                } else {
                    arithmetic.subtract(&arithmetic.multiply(&gap, &gap)?, &square)?
                });
            }
            gaps.push(square);
        }
        for factor in &self.unsolved {
            let coefficients = arithmetic.extract_coefficients(factor, self.unknown)?;
            for value in &exact_values {
                gaps.push(arithmetic.evaluate_polynomial(&coefficients, value)?);
            }
        }
        Ok(gaps)
    }
}

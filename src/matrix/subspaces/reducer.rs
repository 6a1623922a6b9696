//! The general result of a row reduction, and the values of a symbol at which it differs.
//!
//! The reduced form holds wherever one minor is nonzero, so only that minor's roots are tested. At
//! such a root the general form remains valid if and only if the pivot columns are the same.

use super::algebraic::Algebraic;
use super::cases::{Cases, Rref, SpecialCase};
use super::extension::{RootsResult, row_reduce_at_roots};
use super::solutions::Solutions;
use super::zeros::{FactorRoots, collect_distinct_factors, solve_factor};
use crate::collections;
use crate::matrix::MatrixError;
use crate::matrix::linalg::echelon::row_reduce;
use crate::matrix::linalg::{EchelonRequest, MatrixData, ReducedEchelon};
use crate::matrix::operand::Operand;
use crate::matrix::ring::formula::{Formula, FormulaError, Symbol};
use crate::matrix::ring::polynomial::{Enclosures, Factorization, Variable, round_roots};

/// The roots of a factor of higher degree are too expensive, and are left to the general condition.
const MAX_FACTOR_DEGREE: u32 = 12;

/// Computes the results that follow from one row reduction.
pub struct Reducer<'a>(pub &'a Operand<'a>);

/// Given the general and a special case's pivot columns, returns whether their results differ.
type PivotComparator<'d> = &'d dyn Fn(&[usize], &[usize]) -> bool;

impl Reducer<'_> {
    pub fn compute_rank(&self) -> Result<Cases<usize>, MatrixError> {
        self.compute_cases(EchelonRequest::Rank, &|general, special| {
            general.len() != special.len()
        })?
        .try_map(|echelon_form| Ok(echelon_form.pivots.len()))
    }

    pub fn compute_rref(&self) -> Result<Cases<Rref>, MatrixError> {
        self.compute_cases(EchelonRequest::Entries, &|general, special| general != special)?
            .try_map(|echelon_form| Ok(Rref::from_echelon(echelon_form)))
    }

    pub fn compute_null_space(&self) -> Result<Cases<MatrixData>, MatrixError> {
        self.compute_cases(EchelonRequest::Entries, &|general, special| general != special)?
            .try_map(|echelon_form| echelon_form.compute_null_space(&self.0.create_arithmetic()))
    }

    /// Solves the system, whose last column is the right-hand side.
    pub fn solve_system(&self) -> Result<Cases<Solutions>, MatrixError> {
        self.0.input.require_system()?;
        let unknowns = self.0.input.resolve_unknowns();
        let used_symbols = &self.0.context.symbols;
        let is_inconsistent = |pivots: &[usize]| pivots.last() == Some(&unknowns.len());
        self.compute_cases(EchelonRequest::Entries, &|general, special| {
            general != special && !(is_inconsistent(general) && is_inconsistent(special))
        })?
        .try_map(|echelon_form| {
            Solutions::new(echelon_form, &unknowns, used_symbols, &self.0.create_arithmetic())
        })
    }

    fn compute_cases(
        &self,
        request: EchelonRequest,
        is_different: PivotComparator,
    ) -> Result<Cases<ReducedEchelon>, MatrixError> {
        let general = row_reduce(&self.0.input.values, request, &self.0.create_arithmetic())?;
        if self.0.input.is_numeric() {
            return Ok(Cases::from_general(general));
        }
        let factored = Factorization::new(
            general.divisor.numerator_polynomial(),
            self.0.create_arithmetic().ring(),
        )?;
        if let Some(symbol) = self.0.context.single_symbol
            && let Some((nonzero, cases)) =
                self.find_special_cases(&general, &factored, symbol, request, is_different)?
        {
            return Ok(Cases { general, nonzero, special: Some((symbol, cases)) });
        }
        Ok(Cases { general, nonzero: collect_distinct_factors([factored]), special: None })
    }

    /// Finds the special cases among the roots of `factored`, and the factors of which they are
    /// roots. Returns `None` if some root cannot be found.
    fn find_special_cases(
        &self,
        general: &ReducedEchelon,
        factored: &Factorization,
        symbol: Symbol,
        request: EchelonRequest,
        is_different: PivotComparator,
    ) -> Result<Option<SpecialCases>, FormulaError> {
        if !factored.is_complete
            || factored.factors.iter().any(|(factor, _)| factor.degree() > MAX_FACTOR_DEGREE)
        {
            return Ok(None);
        }
        let rows = self.0.input.values.to_rows(&self.0.create_arithmetic())?;
        let mut pending_factors = Vec::new();
        for (factor, exponent) in factored.factors.iter().cloned() {
            let factor = self.0.context.remove_undefined_factors(
                Formula::from_polynomial(factor),
                &self.0.create_arithmetic(),
            )?;
            pending_factors.push((factor, exponent));
        }
        let is_invertible = general.pivots.len() == general.height.max(general.width);
        let mut factors = Vec::new();
        let mut cases = Vec::new();
        while let Some((factor, exponent)) = pending_factors.pop() {
            let arithmetic = &self.0.create_arithmetic();
            let values = match solve_factor(&factor, symbol, arithmetic)? {
                FactorRoots::Formulas(values) => {
                    for value in values {
                        let substituted = MatrixData::from_rows(
                            arithmetic.substitute_symbol(&rows, symbol, &value)?,
                        );
                        let answer = row_reduce(&substituted, request, arithmetic)?;
                        if is_different(&general.pivots, &answer.pivots) {
                            factors
                                .push(arithmetic.subtract(&Formula::from_symbol(symbol), &value)?);
                            cases.push(SpecialCase { value: value.into(), root_of: None, answer });
                        }
                    }
                    continue;
                }
                FactorRoots::Radicals(values) => Some(values.to_vec()),
                FactorRoots::Rounded | FactorRoots::Unknown => None,
            };
            let result = if request == EchelonRequest::Rank && is_invertible && exponent == 1 {
                // The nullity at a root of the determinant is at most the root's multiplicity.
                RootsResult::Uniform(ReducedEchelon {
                    pivots: general.pivots[1..].to_vec(),
                    ..general.clone()
                })
            } else {
                row_reduce_at_roots(&rows, &factor, symbol, arithmetic)?
            };
            match result {
                RootsResult::Split(parts) => {
                    pending_factors.extend(parts.map(|part| (part, exponent)))
                }
                RootsResult::Uniform(answer) if is_different(&general.pivots, &answer.pivots) => {
                    let values = match values {
                        None => self.find_rounded_roots(&factor, symbol)?,
                        exact_values => exact_values,
                    };
                    let Some(values) = values else { return Ok(None) };
                    let factor = factor.primitive_numerator();
                    let case = |value| SpecialCase {
                        value,
                        root_of: Some(factor.clone()),
                        answer: answer.clone(),
                    };
                    cases.extend(values.into_iter().map(case));
                    factors.push(factor);
                }
                RootsResult::Uniform(_) => {}
            }
        }
        collections::sort_by_key(&mut cases, |case| case.value.sort_key());
        factors.reverse();
        Ok(Some((factors, cases)))
    }

    fn find_rounded_roots(
        &self,
        factor: &Formula,
        symbol: Symbol,
    ) -> Result<Option<Vec<Algebraic>>, FormulaError> {
        let arithmetic = self.0.create_arithmetic();
        let Some(mut enclosures) = Enclosures::new(
            factor.numerator_polynomial(),
            Variable::Symbol(symbol),
            arithmetic.ring(),
        )?
        else {
            return Ok(None);
        };
        let roots = round_roots(&mut enclosures, self.0.precision())?;
        Ok(Some(
            roots
                .into_iter()
                .map(|root| Algebraic::from_approximation(Formula::from_polynomial(root)))
                .collect(),
        ))
    }
}

/// The factors whose roots are special values, and the case for each root.
type SpecialCases = (Vec<Formula>, Vec<SpecialCase<ReducedEchelon>>);

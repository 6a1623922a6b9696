//! Roots, sines, cosines and exponentials of formulas.
//!
//! Each term of an argument gets its own variable: sin(a + 2b) is expanded in the sines and cosines
//! of a and of 2b. Initially sin(2t) and sin(t) are independent variables. Before any zero test,
//! [`Arithmetic::unify_arguments`] rewrites all multiples of t in terms of their greatest common
//! divisor. So sin(2t) becomes 2·sin(t)·cos(t) if sin(t) also occurs, and is otherwise unchanged.

use super::arithmetic::Arithmetic;
use super::value::Formula;
use crate::collections::CollectResults;
use crate::collections::SortedSet;
use crate::matrix::ring::polynomial::{
    Argument, FormulaError, Polynomial, Ring, Term, Variable, simplify_square_root,
};
use dashu_base::{Abs, UnsignedAbs};
use dashu_ratio::RBig;
use std::collections::HashMap;

/// The budget cost of a square root, in term multiplications.
const SQUARE_ROOT_COST: usize = 100;
const MULTIPLE_TOO_LARGE_ERROR: FormulaError = FormulaError::Unsupported(
    "has a multiple with a numerator or denominator over 32,767 inside sin, cos or exp",
);

impl Arithmetic<'_> {
    pub fn compute_square_root(&self, radicand: &Formula) -> Result<Formula, FormulaError> {
        let number = radicand.as_rational().ok_or(match radicand.degree() {
            0 => FormulaError::Unsupported("has a root or i under a root"),
            _ => FormulaError::Unsupported("takes the root of a symbol"),
        })?;
        self.ring().charge_work(SQUARE_ROOT_COST)?;
        let root = simplify_square_root(number);
        if !root.is_square_free {
            return Err(FormulaError::Unsupported("takes the root of a number of over 15 digits"));
        }
        Ok(Formula::from_polynomial(root.value))
    }

    pub fn compute_cos_sin(&self, angle: &Formula) -> Result<[Formula; 2], FormulaError> {
        if angle.is_complex() {
            return Err(FormulaError::Unsupported("takes the sine or cosine of a complex number"));
        }
        let mut sum = [Polynomial::from_rational(1), Polynomial::ZERO];
        for (argument, is_negative) in split_argument_terms(angle)? {
            let sine = Polynomial::from_variable(Variable::Sin(argument));
            let sine = if is_negative { self.ring().negate(&sine)? } else { sine };
            sum = add_angles(
                &sum,
                &[Polynomial::from_variable(Variable::Cos(argument)), sine],
                self.ring(),
            )?;
        }
        Ok(sum.map(Formula::from_polynomial))
    }

    /// Computes exp(`exponent`). The imaginary part becomes a cosine and a sine, by Euler's
    /// formula.
    pub fn compute_exp(&self, exponent: &Formula) -> Result<Formula, FormulaError> {
        let [real, imaginary] = exponent
            .numerator
            .split_complex_parts()
            .map(|numerator| Formula { numerator, denominator: exponent.denominator.clone() });
        let [cosine, sine] = self.compute_cos_sin(&imaginary)?;
        let mut product = self
            .add(&cosine, &self.multiply(&Formula::from_complex(RBig::ZERO, RBig::ONE), &sine)?)?;
        for (argument, is_negative) in split_argument_terms(&real)? {
            let factor =
                Formula::from_polynomial(Polynomial::from_variable(Variable::Exp(argument)));
            product = if is_negative {
                self.divide(&product, &factor)
            } else {
                self.multiply(&product, &factor)
            }?;
        }
        Ok(product)
    }

    /// Rewrites `formulas` in terms of common angles and exponentials.
    pub fn unify_arguments<'f>(
        &self,
        formulas: impl IntoIterator<Item = &'f mut Formula>,
    ) -> Result<(), FormulaError> {
        let mut symbolic_formulas = Vec::new();
        for formula in formulas {
            if formula.degree() > 0 {
                symbolic_formulas.push(formula);
            }
        }
        self.substitute_common_arguments(symbolic_formulas)
    }

    fn substitute_common_arguments(&self, formulas: Vec<&mut Formula>) -> Result<(), FormulaError> {
        let mut variables = Vec::new();
        for polynomial in formulas.iter().flat_map(|formula| formula.polynomials()) {
            let powers = polynomial.terms().iter().flat_map(|term| term.monomial.powers());
            variables.extend(
                powers.map(|power| power.0).filter(|variable| variable.argument().is_some()),
            );
        }
        let substitutions = self.build_argument_substitutions(&SortedSet::from_iter(variables))?;
        for formula in formulas.into_iter().filter(|_| !substitutions.is_empty()) {
            let substitute =
                |part| self.ring().substitute_all(part, &|variable| substitutions.get(&variable));
            *formula = self.divide_by_factors(
                substitute(&formula.numerator)?,
                &formula.denominator.as_ref().map(substitute).transpose()?,
            )?;
        }
        Ok(())
    }

    /// Computes a substitution for each of `variables` whose argument is a multiple of the greatest
    /// common divisor of its family's arguments.
    fn build_argument_substitutions(
        &self,
        variables: &SortedSet<Variable>,
    ) -> Result<HashMap<Variable, Polynomial>, FormulaError> {
        let ring = self.ring();
        let functions =
            || variables.iter().filter_map(|&variable| Some((variable, variable.argument()?)));
        let family_key = |variable, argument: Argument| {
            (matches!(variable, Variable::Exp(_)), argument.without_coefficient())
        };
        let mut divisors: HashMap<_, Polynomial> = HashMap::new();
        for (variable, argument) in functions() {
            let divisor = divisors.entry(family_key(variable, argument)).or_default();
            *divisor = Polynomial::find_common_factor([
                &*divisor,
                &Polynomial::from_rational(argument.coefficient()),
            ]);
        }
        let mut substitutions = HashMap::new();
        for (variable, argument) in functions() {
            let divisor = divisors[&family_key(variable, argument)].compute_content();
            let common_argument =
                argument.with_coefficient(&divisor).ok_or(MULTIPLE_TOO_LARGE_ERROR)?;
            let multiplier = (argument.coefficient() / divisor).numerator().unsigned_abs();
            if multiplier.is_one() {
                continue;
            }
            // This also checks the multiplier against the degree limit.
            let power = ring.raise_to_power(
                &Polynomial::from_variable(Variable::Exp(common_argument)),
                &multiplier,
            )?;
            let value = if let Variable::Exp(_) = variable {
                power
            } else {
                let angle = [Variable::Cos(common_argument), Variable::Sin(common_argument)]
                    .map(Polynomial::from_variable);
                let [cosine, sine] = (1..power.degree())
                    .try_fold(angle.clone(), |sum, _| add_angles(&sum, &angle, ring))?;
                if let Variable::Cos(_) = variable { cosine } else { sine }
            };
            substitutions.insert(variable, value);
        }
        Ok(substitutions)
    }
}

/// Applies the angle addition formulas. Each angle is given as its cosine and its sine.
fn add_angles(
    [cos_a, sin_a]: &[Polynomial; 2],
    [cos_b, sin_b]: &[Polynomial; 2],
    ring: &Ring,
) -> Result<[Polynomial; 2], FormulaError> {
    Ok([
        ring.sum_of_products([(cos_a, cos_b), (&ring.negate(sin_a)?, sin_b)])?,
        ring.sum_of_products([(sin_a, cos_b), (cos_a, sin_b)])?,
    ])
}

/// Splits a real argument into terms, each with whether it is negative.
fn split_argument_terms(formula: &Formula) -> Result<Vec<(Argument, bool)>, FormulaError> {
    const UNSUPPORTED_ARGUMENT_ERROR: FormulaError = FormulaError::Unsupported(
        "takes sin, cos or exp of something other than a sum of terms such as t, 3t, t/2 or a*t",
    );
    let argument = |Term { monomial, coefficient }: &Term| {
        let argument = match *monomial.powers() {
            _ if formula.has_denominator() || !monomial.surd.is_one() => {
                return Err(UNSUPPORTED_ARGUMENT_ERROR);
            }
            [(Variable::Symbol(symbol), 1)] if !symbol.is_pi() => Argument::new(symbol, None),
            [(Variable::Symbol(symbol), 2)] => Argument::new(symbol, Some(symbol)),
            [(Variable::Symbol(first), 1), (Variable::Symbol(second), 1)] => {
                Argument::new(first, Some(second))
            }
            _ => return Err(UNSUPPORTED_ARGUMENT_ERROR),
        };
        Ok((
            argument
                .with_coefficient(&coefficient.clone().abs())
                .ok_or(MULTIPLE_TOO_LARGE_ERROR)?,
            *coefficient < RBig::ZERO,
        ))
    };
    formula.numerator.terms().iter().map(argument).collect_results()
}

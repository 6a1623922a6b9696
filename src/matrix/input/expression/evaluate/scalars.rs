//! Quotients, powers and functions of scalars.

use super::evaluator::Evaluator;
use crate::matrix::input::expression::function::ScalarFunction;
use crate::matrix::ring::formula::{Formula, FormulaError};
use dashu_base::UnsignedAbs;
use dashu_ratio::RBig;

impl Evaluator<'_, '_> {
    pub(super) fn divide_scalars(
        &mut self,
        mut dividend: Formula,
        mut divisor: Formula,
    ) -> Result<Formula, FormulaError> {
        // Common arguments are needed to detect that a divisor such as sin(2t) − 2·sin(t)·cos(t) is
        // zero.
        self.scalar_arithmetic.unify_arguments([&mut dividend, &mut divisor])?;
        self.record_divisor(&divisor);
        self.scalar_arithmetic.divide(&dividend, &divisor)
    }

    pub(super) fn raise_scalar(
        &mut self,
        mut base: Formula,
        exponent: &Formula,
    ) -> Result<Formula, FormulaError> {
        let is_euler = |symbol: &_| {
            base == Formula::from_symbol(*symbol)
                && !self.diagnostics.declared_symbols.contains(symbol)
                && matches!(symbol.to_string().as_str(), "e" | "E")
        };
        if exponent.degree() > 0
            && base.degree() == 1
            && base.collect_symbols().iter().any(is_euler)
        {
            return self.scalar_arithmetic.compute_exp(exponent);
        }
        let exponent =
            exponent.as_rational().filter(|exponent| *exponent.denominator() <= 2u8.into());
        let exponent =
            exponent.ok_or(FormulaError::Unsupported("has an exponent that is not an integer"))?;
        if !exponent.is_int() {
            base = self.compute_square_root(&base)?;
        }
        if *exponent < RBig::ZERO {
            base = self.divide_scalars(Formula::from_rational(1), base)?;
        }
        self.scalar_arithmetic.raise_to_power(&base, &exponent.numerator().unsigned_abs())
    }

    fn compute_square_root(&self, radicand: &Formula) -> Result<Formula, FormulaError> {
        let language = self.diagnostics.language;
        if language.is_numeric() && radicand.as_rational().is_some_and(|value| *value < RBig::ZERO)
        {
            return Err(FormulaError::unsupported(format!(
                "takes the root of a negative number, which is NaN in {}",
                language.name()
            )));
        }
        self.scalar_arithmetic.compute_square_root(radicand)
    }

    pub(super) fn apply_scalar_function(
        &self,
        function: ScalarFunction,
        argument: &Formula,
    ) -> Result<Formula, FormulaError> {
        match function {
            ScalarFunction::Sqrt => self.compute_square_root(argument),
            ScalarFunction::Exp => self.scalar_arithmetic.compute_exp(argument),
            ScalarFunction::Cos => {
                self.scalar_arithmetic.compute_cos_sin(argument).map(|[cosine, _]| cosine)
            }
            ScalarFunction::Sin => {
                self.scalar_arithmetic.compute_cos_sin(argument).map(|[_, sine]| sine)
            }
        }
    }
}

//! The derivation of the characteristic polynomial.

use super::chain::{ChainTerm, EqualityChain};
use super::derivation::DerivationPart;
use super::sentence::{Sentence, ValueName, start_sentence};
use super::writer::DerivationWriter;
use super::{Grid, method};
use crate::matrix::analysis::AnalysisSubject;
use crate::matrix::linalg::MatrixData;
use crate::matrix::linalg::arithmetic::multiply;
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError};
use crate::matrix::{MatrixError, MatrixErrorKind};

impl DerivationWriter<'_> {
    pub fn derive_characteristic_polynomial(&mut self) -> Result<(), MatrixError> {
        let grid = self.get_validated_grid()?;
        let symbol = self.exercise.matrix.context.choose_eigenvalue_symbol();
        let unknown = Formula::from_symbol(symbol);
        let shifted = self.arithmetic.build_characteristic_matrix(&unknown, &grid)?;
        let heading = start_sentence("Change every sign, add ")
            .with_value(&unknown)
            .with_text(" down the diagonal, and take the determinant");
        let name = ValueName::Characteristic(unknown.clone());
        let polynomial =
            self.write_shifted_determinant(Some(heading), name, &shifted, &unknown, false)?;
        self.write_factorization(&polynomial, AnalysisSubject::Characteristic(symbol))
    }

    /// Writes and returns the determinant of `shifted`, which is λI − A or A − λI with `unknown` as
    /// λ. `is_negated` is true if that is minus the characteristic polynomial.
    ///
    /// Row reduction can leave a block in which every pivot may be zero, and which is too large to
    /// expand. Unless a method was requested, traces then replace the determinant and its `heading`.
    pub(super) fn write_shifted_determinant(
        &mut self,
        heading: Option<Sentence>,
        name: ValueName,
        shifted: &Grid,
        unknown: &Formula,
        is_negated: bool,
    ) -> Result<Formula, MatrixError> {
        let arithmetic = &self.arithmetic.with_fresh_budget();
        let (chain, polynomial) =
            match method::derive_determinant(shifted, self.request, arithmetic) {
                Ok(derivation) => {
                    self.derivation.parts.extend(heading.map(DerivationPart::Heading));
                    (derivation.chain, derivation.value)
                }
                Err(error)
                    if error.kind() == MatrixErrorKind::TooLarge
                        && self.request.method.is_none() =>
                {
                    let polynomial = self.write_faddeev_leverrier(unknown)?;
                    let mut chain = EqualityChain { lines: Vec::new() };
                    let reason = "These are the coefficients that follow the leading 1";
                    let sign_reason = is_negated.then_some("The order is odd, so change the sign");
                    chain.push_line(
                        [reason].into_iter().chain(sign_reason).map(start_sentence),
                        vec![ChainTerm::from_factors(is_negated, [polynomial])],
                    );
                    let polynomial = chain.evaluate_last_line(self.arithmetic)?;
                    (chain, polynomial)
                }
                Err(error) => return Err(error),
            };
        self.derivation.parts.push(DerivationPart::Chain(Some(name), chain));
        Ok(polynomial)
    }

    /// Writes the coefficients by the Faddeev-LeVerrier recurrence, and returns the polynomial in
    /// `unknown`. It divides by each number up to the order, so it ignores the modulus.
    fn write_faddeev_leverrier(&mut self, unknown: &Formula) -> Result<Formula, FormulaError> {
        self.derivation
            .push_heading(start_sentence("Find the coefficients by the Faddeev-LeVerrier method"));
        self.derivation.push_sentence(start_sentence(
            "Start from A. Coefficient k is minus the trace of matrix k, divided by k",
        ));
        let grid = self.exercise.to_square_grid();
        let mut matrix = grid.clone();
        let mut coefficients = vec![Formula::from_rational(1)];
        for index in 0..grid.len() {
            let arithmetic = &Arithmetic::new(None, self.arithmetic.monitor());
            if index > 0 {
                self.derivation.push_sentence(start_sentence(
                    "Add that coefficient down the diagonal, and multiply by A",
                ));
                let shifted =
                    arithmetic.subtract_from_diagonal(&matrix, &coefficients[0].negate())?;
                let [lhs, rhs] = [grid.clone(), shifted].map(MatrixData::from_rows);
                matrix = multiply(&lhs, &rhs, arithmetic)?.into_rows();
            }
            let diagonal = matrix.iter().enumerate().map(|(index, row)| row[index].negate());
            let [numerator, divisor] =
                [arithmetic.sum(diagonal.collect())?, Formula::from_rational(index + 1)];
            let coefficient = arithmetic.divide(&numerator, &divisor)?;
            coefficients.insert(0, coefficient.clone());
            self.derivation.parts.extend([
                DerivationPart::Matrix(Some(ValueName::Indexed("B", index)), None, matrix.clone()),
                DerivationPart::Fraction(
                    ValueName::Indexed("c", index),
                    [numerator, divisor],
                    coefficient,
                ),
            ]);
        }
        Arithmetic::new(None, self.arithmetic.monitor()).evaluate_polynomial(&coefficients, unknown)
    }
}

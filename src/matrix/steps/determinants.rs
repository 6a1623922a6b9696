//! The derivation of the determinant, and of the operations that are computed from determinants.

use super::chain::{ChainTerm, EqualityChain};
use super::derivation::DerivationPart;
use super::method::{self, DeterminantDerivation};
use super::sentence::{Sentence, ValueName, start_sentence};
use super::writer::DerivationWriter;
use super::{DerivationMethod, DerivationRequest, Grid, cofactors};
use crate::matrix::MatrixError;
use crate::matrix::analysis::{Analysis, AnalysisSubject};
use crate::matrix::ring::formula::{Formula, OutputFormat, Precision, transpose};

/// Order 5 has 25 minors of order 4, which is the most that is practical to write out.
const MAX_MINORS_ORDER: usize = 5;

impl DerivationWriter<'_> {
    pub fn derive_determinant(&mut self) -> Result<(), MatrixError> {
        let grid = self.get_validated_grid()?;
        let DeterminantDerivation { title, chain, value, .. } =
            method::derive_determinant(&grid, self.request, self.arithmetic)?;
        self.derivation
            .parts
            .extend([DerivationPart::Method(title), DerivationPart::Chain(None, chain)]);
        self.write_factorization(&value, AnalysisSubject::Determinant(None))
    }

    pub fn derive_minors(&mut self) -> Result<(), MatrixError> {
        self.write_minors(&self.get_grid_for_minors()?).map(drop)
    }

    pub fn derive_cofactors(&mut self) -> Result<(), MatrixError> {
        self.write_cofactors(&self.get_grid_for_minors()?).map(drop)
    }

    pub fn derive_adjugate(&mut self) -> Result<(), MatrixError> {
        self.write_adjugate(&self.get_grid_for_minors()?).map(drop)
    }

    /// Derives `inverse`, whose entries are in lowest terms. It is `None` for a singular matrix.
    pub fn derive_inverse(&mut self, inverse: Option<Grid>) -> Result<(), MatrixError> {
        let order = self.exercise.matrix.order();
        let method = self.request.method;
        if method.map_or(order > MAX_MINORS_ORDER, |method| method == DerivationMethod::GaussJordan)
        {
            return self.write_gauss_jordan_inverse();
        }
        check_minors_order(order)?;
        let grid = self.get_validated_grid()?;
        match inverse {
            Some(inverse) => self.write_inverse(&grid, inverse),
            None => self.write_singular(&grid),
        }
    }

    /// Derives `solution`, a column in lowest terms. It is `None` for a singular matrix.
    pub fn derive_cramer(&mut self, solution: Option<Grid>) -> Result<(), MatrixError> {
        let grid = self.get_validated_grid()?;
        match solution {
            Some(solution) => self.write_cramer(&grid, solution),
            None => self.write_singular(&grid),
        }
    }

    /// Returns the square matrix. Fails if the request cannot be met for its determinant.
    pub(super) fn get_validated_grid(&self) -> Result<Grid, MatrixError> {
        self.request.validate_order(self.exercise.matrix.order())?;
        Ok(self.exercise.to_square_grid())
    }

    /// Returns the square matrix. Fails if the request cannot be met for its minors.
    fn get_grid_for_minors(&self) -> Result<Grid, MatrixError> {
        let order = self.exercise.matrix.order();
        check_minors_order(order)?;
        DerivationRequest { method: None, ..self.request }.validate_order(order)?;
        DerivationRequest { expansion_line: None, ..self.request }
            .validate_order(order.saturating_sub(1))?;
        Ok(self.exercise.to_square_grid())
    }

    /// Appends the factored form of `value`, if it differs from the expanded form.
    pub(super) fn write_factorization(
        &mut self,
        value: &Formula,
        subject: AnalysisSubject,
    ) -> Result<(), MatrixError> {
        if value.degree() > 0 {
            let monitor = self.arithmetic.monitor();
            let analysis = Analysis::new(
                value,
                subject,
                &self.exercise.matrix.context,
                Precision::Default,
                monitor,
            )?;
            if analysis.format_factored(OutputFormat::PLAIN) != value.to_string() {
                self.derivation.parts.push(DerivationPart::Factored(analysis));
            }
        }
        Ok(())
    }

    fn write_determinant(&mut self, name: ValueName, grid: &Grid) -> Result<Formula, MatrixError> {
        let DeterminantDerivation { method, chain, value, .. } =
            method::derive_determinant(grid, self.request, &self.arithmetic.with_fresh_budget())?;
        let is_brief = method == DerivationMethod::Formula && grid.len() < 3;
        self.derivation.parts.push(if is_brief {
            DerivationPart::InlineChain(name, chain)
        } else {
            DerivationPart::Chain(Some(name), chain)
        });
        Ok(value)
    }

    fn write_matrix(&mut self, name: ValueName, divisor: Option<Formula>, grid: &Grid) {
        self.derivation.parts.push(DerivationPart::Matrix(Some(name), divisor, grid.clone()));
    }

    fn write_minors(&mut self, grid: &Grid) -> Result<Grid, MatrixError> {
        self.derivation.push_heading(start_sentence(
            "Each minor is the determinant left by striking out its row and column",
        ));
        let mut minors = grid.clone();
        for (row, entries) in minors.iter_mut().enumerate() {
            for (column, entry) in entries.iter_mut().enumerate() {
                *entry = self.write_determinant(
                    ValueName::Minor(row, column),
                    &cofactors::extract_minor(grid, row, column),
                )?;
            }
        }
        self.derivation.push_heading(start_sentence("The matrix of minors"));
        self.write_matrix(ValueName::Minors, None, &minors);
        Ok(minors)
    }

    fn write_cofactors(&mut self, grid: &Grid) -> Result<Grid, MatrixError> {
        let mut cofactors = self.write_minors(grid)?;
        self.derivation.push_heading(start_sentence(
            "A cofactor is its minor, with the sign changed where row + column is odd",
        ));
        for (row, entries) in cofactors.iter_mut().enumerate() {
            for (column, entry) in
                entries.iter_mut().enumerate().filter(|(column, _)| (row + column) % 2 == 1)
            {
                let mut chain = EqualityChain { lines: Vec::new() };
                chain.push_line([], vec![ChainTerm::from_factors(true, [entry.clone()])]);
                *entry = chain.evaluate_last_line(self.arithmetic)?;
                self.derivation
                    .parts
                    .push(DerivationPart::InlineChain(ValueName::Cofactor(row, column), chain));
            }
        }
        self.derivation.push_heading(start_sentence("The matrix of cofactors"));
        self.write_matrix(ValueName::Cofactors, None, &cofactors);
        Ok(cofactors)
    }

    fn write_adjugate(&mut self, grid: &Grid) -> Result<Grid, MatrixError> {
        let adjugate = transpose(self.write_cofactors(grid)?);
        self.derivation
            .push_heading(start_sentence("The adjugate is the transpose of the cofactors"));
        self.write_matrix(ValueName::Adjugate, None, &adjugate);
        Ok(adjugate)
    }

    fn write_singular(&mut self, grid: &Grid) -> Result<(), MatrixError> {
        self.derivation.push_heading(start_sentence("The determinant"));
        let determinant = self.write_determinant(ValueName::Determinant, grid)?;
        self.derivation.push_sentence(
            start_sentence("The next step would divide by ")
                .with_value(&determinant)
                .with_text(", which cannot be done"),
        );
        Ok(())
    }

    /// Describes the condition or the inverse that dividing by `determinant` requires.
    fn describe_division(&self, determinant: &Formula) -> Result<Sentence, MatrixError> {
        Ok(match (self.arithmetic.try_invert(determinant)?, self.arithmetic.modulus()) {
            (Some(reciprocal), Some(_)) => {
                start_sentence(": that is, multiply by its inverse, ").with_value(&reciprocal)
            }
            (Some(_), None) => Sentence::default(),
            (None, Some(_)) => start_sentence(", where that has an inverse"),
            (None, None) => start_sentence(", where that is not 0"),
        })
    }

    fn write_inverse(&mut self, grid: &Grid, inverse: Grid) -> Result<(), MatrixError> {
        self.derivation.push_heading(start_sentence("The determinant"));
        let determinant = self.write_determinant(ValueName::Determinant, grid)?;
        let adjugate = self.write_adjugate(grid)?;
        self.derivation.push_heading(
            start_sentence("Divide the adjugate by the determinant")
                .with_sentence(self.describe_division(&determinant)?),
        );
        self.write_matrix(ValueName::Inverse, Some(determinant), &adjugate);
        self.derivation.parts.push(DerivationPart::Matrix(None, None, inverse));
        Ok(())
    }

    fn write_cramer(&mut self, grid: &Grid, solution: Grid) -> Result<(), MatrixError> {
        self.derivation.push_heading(start_sentence("The determinant of the coefficients"));
        let determinant = self.write_determinant(ValueName::Determinant, grid)?;
        let mut numerators = Vec::new();
        for column in 0..grid.len() {
            let mut replaced_matrix = grid.clone();
            for (row, equation) in replaced_matrix.iter_mut().zip(self.exercise.matrix.rows()) {
                row[column] = equation[grid.len()].clone();
            }
            self.derivation.push_heading(start_sentence(format_args!(
                "With the right-hand sides in column {}",
                column + 1
            )));
            numerators.push(self.write_determinant(ValueName::Replaced(column), &replaced_matrix)?);
        }
        self.derivation.push_heading(
            start_sentence("By Cramer's rule, divide each by ")
                .with_name(ValueName::Determinant)
                .with_sentence(self.describe_division(&determinant)?),
        );
        for (index, (numerator, value)) in
            numerators.into_iter().zip(solution.into_iter().flatten()).enumerate()
        {
            self.derivation.parts.push(DerivationPart::Fraction(
                ValueName::Indexed("x", index),
                [numerator, determinant.clone()],
                value,
            ));
        }
        Ok(())
    }
}

fn check_minors_order(order: usize) -> Result<(), MatrixError> {
    if order <= MAX_MINORS_ORDER {
        return Ok(());
    }
    Err(MatrixError::too_large(format!(
        "the steps for every minor are shown up to order {MAX_MINORS_ORDER}, and this matrix has order {order}"
    )))
}

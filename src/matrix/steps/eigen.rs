//! The derivation of eigenvalues and eigenvectors.

use super::derivation::DerivationPart;
use super::sentence::{DeferredMath, ValueName, start_sentence};
use super::writer::DerivationWriter;
use crate::matrix::analysis::AnalysisSubject;
use crate::matrix::linalg::square;
use crate::matrix::ring::formula::{Formula, OutputFormat};
use crate::matrix::ring::polynomial::Factorization;
use crate::matrix::subspaces::zeros::{collect_distinct_factors, compute_discriminant};
use crate::matrix::subspaces::{Algebraic, Eigen, Eigenspace, format_linear_combination};
use crate::matrix::{MatrixError, all_entries};
use crate::text::format::pluralize;

impl DerivationWriter<'_> {
    /// Derives `eigen`. The request selects the method for the determinant.
    pub fn derive_eigen(&mut self, eigen: &Eigen) -> Result<(), MatrixError> {
        let arithmetic = self.arithmetic;
        let grid = self.get_validated_grid()?;
        self.declare_unknowns();
        let unknown = Formula::from_symbol(eigen.unknown);
        let name = ValueName::ShiftedDeterminant(unknown.clone());
        self.derivation.push_heading(
            start_sentence("The eigenvalues are the roots of ").with_name(name.clone()),
        );
        let shifted = arithmetic.subtract_from_diagonal(&grid, &unknown)?;
        let polynomial =
            self.write_shifted_determinant(None, name, &shifted, &unknown, grid.len() % 2 == 1)?;
        if !square::is_triangular(&grid) {
            self.write_factorization(&polynomial, AnalysisSubject::Determinant(None))?;
            let factored = Factorization::new(
                polynomial.numerator_polynomial(),
                &arithmetic.ring().with_fresh_budget(),
            )?;
            for factor in collect_distinct_factors([factored]).iter().filter(|_| !eigen.has_modulus)
            {
                self.write_factor_roots(factor, eigen)?;
            }
        }
        let mut vector_count = 0;
        for space in eigen.spaces() {
            self.write_eigenspace(eigen, space)?;
            for vector in space.vectors() {
                self.derivation.push_vector(vector_count, vector.clone());
                vector_count += 1;
            }
        }
        match (eigen.diagonalisation(), eigen.is_diagonalisable()) {
            (Some([p, d]), _) => {
                self.derivation.push_heading(start_sentence(
                    "With the eigenvectors in P and their eigenvalues in D, AP = PD",
                ));
                self.derivation.parts.extend(
                    [("P", p), ("D", d)]
                        .map(|(name, rows)| DerivationPart::Values(ValueName::Letter(name), rows)),
                );
            }
            (None, Some(_)) => self.derivation.push_heading(start_sentence(format_args!(
                "The matrix has order {}, but only {}, so it is not diagonalisable",
                grid.len(),
                pluralize(vector_count, "independent eigenvector")
            ))),
            (None, None) => {}
        }
        Ok(())
    }

    /// Describes how the roots of `factor` are found, unless it is linear.
    fn write_factor_roots(&mut self, factor: &Formula, eigen: &Eigen) -> Result<(), MatrixError> {
        let unknown = eigen.unknown;
        match &self.arithmetic.extract_coefficients(factor, unknown)?[..] {
            [] | [_] | [_, _] => {}
            [c, b, a] => {
                self.derivation.push_sentence(
                    start_sentence("Solve ")
                        .with_value(factor)
                        .with_text(" = 0 by the quadratic formula"),
                );
                let discriminant_value = compute_discriminant([a, b, c], self.arithmetic)?;
                let parts = [b.negate(), discriminant_value, self.arithmetic.add(a, a)?];
                self.derivation.push_equation(
                    DeferredMath::new(move |format| format.format_symbol(unknown)),
                    DeferredMath::new(move |format| format_quadratic_formula(&parts, format)),
                );
            }
            _ if !eigen.unsolved().is_empty() => {
                self.derivation.push_sentence(
                    start_sentence("The roots of ")
                        .with_value(factor)
                        .with_text(" could not all be found"),
                );
            }
            _ if eigen.spaces().iter().all(|space| space.value().is_exact()) => {}
            _ => self.derivation.push_sentence(
                start_sentence("The roots of ")
                    .with_value(factor)
                    .with_text(" are found numerically"),
            ),
        }
        Ok(())
    }

    /// Writes the derivation of `space`, without its basis vectors.
    fn write_eigenspace(&mut self, eigen: &Eigen, space: &Eigenspace) -> Result<(), MatrixError> {
        let value = space.value().clone();
        let unknown = eigen.unknown;
        let opening = start_sentence("For ").with_math(DeferredMath::new(move |format| {
            value.format_equation(&format.format_symbol(unknown), format)
        }));
        let name = ValueName::Shifted(Formula::from_symbol(unknown));
        let Some(value) = space.value().as_exact_formula() else {
            let qualifier =
                if all_entries(space.vectors(), &Algebraic::is_exact) { "" } else { ", rounded," };
            self.derivation.push_heading(
                opening
                    .with_text(", the null space of ")
                    .with_name(name)
                    .with_text(format_args!("{qualifier} has the basis")),
            );
            return Ok(());
        };
        self.derivation
            .push_heading(opening.with_text(", find the null space of ").with_name(name.clone()));
        self.write_null_space(
            Some(name),
            self.arithmetic.subtract_from_diagonal(&self.exercise.to_square_grid(), value)?,
        )?;
        self.derivation.push_sentence(start_sentence(match space.vectors().len() {
            1 => "Choose the parameter so that there are no fractions",
            _ => "Take each parameter in turn, with the others 0, so that there are no fractions",
        }));
        Ok(())
    }
}

/// Formats the quadratic formula from −b, b² − 4ac and 2a.
fn format_quadratic_formula(
    [minus_b, discriminant_value, twice_a]: &[Formula; 3],
    format: OutputFormat,
) -> String {
    let root = format!(
        "{} {}",
        format.plus_minus_sign(),
        format.format_square_root(&format_linear_combination(discriminant_value, [], format))
    );
    let numerator = if minus_b.is_zero() {
        root
    } else {
        format!("{} {root}", format_linear_combination(minus_b, [], format))
    };
    let denominator = twice_a.format_with(format);
    match (format.is_latex(), twice_a.as_rational()) {
        (true, _) => format!("\\frac{{{numerator}}}{{{denominator}}}"),
        (false, Some(_)) => format!("({numerator})/{denominator}"),
        (false, None) => format!("({numerator})/({denominator})"),
    }
}

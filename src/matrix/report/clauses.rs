//! The clauses that follow a result's values in text.

use super::Report;
use super::answer::{AnswerPart, ClauseKind, Value};
use crate::matrix::MatrixError;
use crate::matrix::analysis::{Analysis, AnalysisSubject, Equation};
use crate::matrix::linalg::MatrixData;
use crate::matrix::monitor::check_cancelled;
use crate::matrix::ring::formula::{Formula, OutputFormat, Precision};
use crate::matrix::ring::polynomial::Polynomial;

/// A clause without a capital or a full stop.
pub(super) struct Clause {
    pub text: String,
    /// Whether it is part of the answer, rather than a remark.
    pub is_qualification: bool,
}

impl Report<'_> {
    /// Formats the clauses in order. Without a `remark_format`, the remarks are omitted.
    pub(super) fn format_clauses(
        &self,
        qualification_format: OutputFormat,
        remark_format: Option<OutputFormat>,
    ) -> Result<Vec<Clause>, MatrixError> {
        let options = &self.operand.options;
        let equation =
            self.solve_equation(options.digits.map_or(Precision::Default, Precision::AllRounded))?;
        let mut clauses = Vec::new();
        for part in &self.answer.parts {
            let (texts, is_qualification) = match (part, remark_format) {
                (AnswerPart::Clauses(kind, format_clauses), _)
                    if self.is_qualification(kind)? =>
                {
                    (format_clauses(self.operand, qualification_format)?, true)
                }
                (AnswerPart::Clauses(_, format_clauses), Some(format)) => {
                    (format_clauses(self.operand, format)?, false)
                }
                (AnswerPart::Factors(polynomial, subject), Some(format)) => {
                    let texts = Analysis::describe_factors_and_roots(
                        polynomial,
                        // The roots of the left-hand side alone would be mistaken for the
                        // equation's solutions.
                        if equation.is_some() {
                            AnalysisSubject::Determinant(None)
                        } else {
                            *subject
                        },
                        &self.operand.context,
                        format,
                        options.digits,
                        options.monitor,
                    )?;
                    (texts, false)
                }
                _ => continue,
            };
            clauses.extend(texts.into_iter().map(|text| Clause { text, is_qualification }));
        }
        let result = equation.map(|equation| equation.describe_result(qualification_format));
        clauses.extend(result.map(|text| Clause { text, is_qualification: true }));
        Ok(clauses)
    }

    pub(super) fn is_qualification(&self, kind: &ClauseKind) -> Result<bool, MatrixError> {
        Ok(match kind {
            ClauseKind::Remark => false,
            ClauseKind::Qualification => true,
            ClauseKind::Assumption(nonzero) if nonzero.is_empty() => false,
            ClauseKind::Assumption(nonzero) => {
                let denominators = self.collect_denominators();
                let is_visible = |formula| self.is_in_denominators(formula, &denominators);
                let is_qualification = !nonzero.iter().all(is_visible);
                check_cancelled(self.operand.options.monitor)?;
                is_qualification
            }
        })
    }

    /// Collects the distinct denominators in the principal value.
    fn collect_denominators(&self) -> Vec<&Polynomial> {
        let entries: Vec<&Formula> =
            match self.answer.iter_values().next().map(|named| &named.value) {
                Some(
                    Value::Matrix(MatrixData::Formulas(rows))
                    | Value::Column(MatrixData::Formulas(rows))
                    | Value::Vectors(MatrixData::Formulas(rows)),
                ) => rows.iter().flatten().collect(),
                Some(Value::Scalar(formula)) => vec![formula],
                Some(Value::Solutions(solutions)) => {
                    let directions = solutions.basis().iter().flatten();
                    solutions.particular().into_iter().flatten().chain(directions).collect()
                }
                _ => Vec::new(),
            };
        let mut denominators = Vec::new();
        for denominator in entries.into_iter().filter_map(|entry| entry.denominator.as_ref()) {
            if !denominators.contains(&denominator) {
                denominators.push(denominator);
            }
        }
        denominators
    }

    /// Returns whether one of `denominators` is zero wherever `formula` is. Past a limit, it is
    /// assumed not to be.
    fn is_in_denominators(&self, formula: &Formula, denominators: &[&Polynomial]) -> bool {
        let arithmetic = self.operand.create_arithmetic();
        let mut remainder = formula.numerator.clone();
        for &denominator in denominators {
            while remainder != *denominator
                && let Ok([quotient, _]) = arithmetic.cancel_common_factors(&remainder, denominator)
                && quotient.degree() < remainder.degree()
            {
                remainder = quotient;
            }
            if remainder == *denominator {
                return true;
            }
        }
        !Formula::from_polynomial(remainder).can_be_zero()
    }

    /// Solves or checks the input's equation, if it has one and the answer is its left-hand side.
    pub(super) fn solve_equation(
        &self,
        precision: Precision,
    ) -> Result<Option<Equation>, MatrixError> {
        let operand = self.operand;
        let sides = self.answer.equation_lhs.as_ref().zip(operand.input.right_side.as_ref());
        sides
            .map(|(lhs, rhs)| {
                Equation::new(lhs, rhs, &operand.context, precision, operand.options.monitor)
            })
            .transpose()
    }
}
